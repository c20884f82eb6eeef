//! The changes that a compiler's remarks call for.

use super::{Code, Edit, Kind, Node, Side};
use crate::judge::compiler::messages::Remark;

/// The same slip is mended on each of the lines at which the compiler has met it.
pub fn propose(code: &Code, remark: Remark, lines: &[usize]) -> Option<Edit> {
    let mut edit = Edit::nowhere(Kind::Remarked(remark));
    for node in code.nodes().into_iter().filter(|_| !lines.is_empty()) {
        let own_lines = node.line()..=code.line_at(node.end()) + 1;
        let is_empty = node.text() == ";" && node.is_under(&["if_statement", "else_clause"]);
        edit = match (remark, falls_from(node), without_a_shadow(node)) {
            (Remark::FallsThrough, Some(last), _)
                if lines.iter().any(|it| own_lines.contains(it)) =>
            {
                edit.blame(last).insert(Side::After, last, "break;")
            }
            _ if !lines.contains(&node.line()) => edit,
            (Remark::EmptyBody, ..) if is_empty => edit.blame(node).replace(node, ""),
            (Remark::Uncalled, ..) if is_uncalled(node) => {
                edit.blame(node).replace(node, format!("{}()", node.text()))
            }
            (Remark::Shadow, _, Some(text)) if text.is_empty() => edit.blame(node).remove(node),
            (Remark::Shadow, _, Some(text)) => edit.blame(node).replace(node, text),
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
    let written = declaration.field("type").filter(|_| declaration.is_statement())?;
    let (code, mut declarators) = (declaration.code, declaration.children());
    let is_global = |it: &Node| it.variable().is_some_and(|it| it.scope.end == code.text.len());
    let mut globals = code.root().names();
    globals.retain(|it| is_global(it) && it.statement().is_some());
    let is_hidden = |name: &Node| globals.iter().any(|it| it.text() == name.text());
    let hides_one = |declarator: &Node| declarator.names().first().is_some_and(is_hidden);
    declarators.retain(|it| it.is_field("declarator"));
    let (hiding, others): (Vec<_>, Vec<_>) = declarators.into_iter().partition(hides_one);
    let values = hiding.iter().filter(|it| it.field("value").is_some());
    let values = values.map(|it| format!("{};", it.text()));
    let kept =
        (!others.is_empty()).then(|| format!("{} {};", written.text(), code.listed(&others)));
    (!hiding.is_empty()).then(|| Vec::from_iter(kept.into_iter().chain(values)).join(" "))
}

/// The last statement of a case that goes on into the next.
fn falls_from(case: Node<'_>) -> Option<Node<'_>> {
    let last = case.steps().pop().filter(|_| case.is(&["case_statement"]))?;
    (!last.is(&Node::JUMPS) && case.parent()?.children().last() != Some(&case)).then_some(last)
}
