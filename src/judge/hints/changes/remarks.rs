//! The changes that a compiler's remarks call for.

use crate::judge::{
    compiler::messages::Remark,
    hints::{
        code::{Code, Node},
        edit::{Edit, Side},
        kind::Kind,
    },
};

/// The same slip is mended on each of the lines at which the compiler has met it.
pub fn propose(code: &Code, remark: Remark, lines: &[usize]) -> Option<Edit> {
    let mut edit = Edit { lines: Vec::new(), ..Edit::new(Kind::Remarked(remark), code.root()) };
    for node in code.root().descendants() {
        let is_named = lines.contains(&node.line());
        edit = match remark {
            Remark::EmptyBody
                if is_named
                    && node.text() == ";"
                    && node.is_under(&["if_statement", "else_clause"]) =>
            {
                edit.blame(node).replace(node, "")
            }
            Remark::Uncalled if is_named && is_uncalled(node) => {
                edit.blame(node).replace(node, format!("{}()", node.text()))
            }
            Remark::Shadow if is_named => match without_a_shadow(node) {
                Some(text) if text.is_empty() => edit.blame(node).remove(node),
                Some(text) => edit.blame(node).replace(node, text),
                None => edit,
            },
            Remark::FallsThrough => match falls_from(node) {
                Some(last) => edit.blame(last).insert(Side::After, last, "break;"),
                None => edit,
            },
            _ => edit,
        };
    }
    (!edit.splices.is_empty()).then_some(edit)
}

fn is_uncalled(name: Node) -> bool {
    let takes_nothing = name.code.function(name.text()).is_some_and(|it| it.parameters.is_empty());
    takes_nothing && name.statement().is_some() && !name.is_field("function")
}

/// A declaration, without the one local that hides a global which another function uses.
fn without_a_shadow(declaration: Node) -> Option<String> {
    let (code, written) =
        (declaration.code, declaration.field("type").filter(|_| declaration.is_statement())?);
    let hides_one = |declarator: &Node| {
        let name = declarator.all(&["identifier"]).first().map_or("", |it| it.text());
        let global = code
            .variable(name, declaration.start().saturating_sub(1))
            .filter(|it| it.scope.end == code.text.len());
        let means_it = |it: &Node| {
            it.text() == name
                && code.variable(name, it.start()).map(|it| &it.scope) == global.map(|it| &it.scope)
        };
        global.is_some()
            && code.all(&["identifier"]).iter().any(|it| it.statement().is_some() && means_it(it))
    };
    let (hiding, others): (Vec<_>, Vec<_>) = declaration
        .children()
        .into_iter()
        .filter(|it| it.is_field("declarator"))
        .partition(hides_one);
    let values =
        hiding.iter().filter(|it| it.field("value").is_some()).map(|it| format!("{};", it.text()));
    let kept = Vec::from_iter(others.iter().map(|it| it.text())).join(&code.styled(",·"));
    let kept = (!others.is_empty()).then(|| format!("{} {kept};", written.text()));
    (!hiding.is_empty()).then(|| Vec::from_iter(kept.into_iter().chain(values)).join(" "))
}

/// The last statement of a case that goes on into the next.
fn falls_from(case: Node<'_>) -> Option<Node<'_>> {
    let is_last = case.parent()?.children().last() == Some(&case);
    let last = case.steps().pop().filter(|_| case.is(&["case_statement"]) && !is_last)?;
    (!last.is(&["break_statement", "return_statement", "continue_statement", "goto_statement"]))
        .then_some(last)
}
