//! Keeping a later test from giving its answer too: a `return`, a flag, an `else` or a guard.

use crate::judge::hints::{
    code::{Branch, Code, Node},
    edit::{Edit, Side},
    kind::Kind,
};

pub fn propose(code: &Code, edits: &mut Vec<Edit>) {
    let tests = code.tests();
    let is_a_test =
        |it: &Branch| tests.iter().any(|(test, _)| test.node == it.node) || it.body.prints();
    let answering = Vec::from_iter(code.branches().into_iter().filter(is_a_test));
    for branch in code.branches() {
        stops(branch, &answering, edits);
        add_else(branch, edits);
    }
    for &(branch, site) in &tests {
        let mut guards = Vec::new();
        let stored = site
            .node
            .parent()
            .filter(|it| it.is(&Node::ASSIGNMENTS))
            .and_then(|it| it.field("left"));
        if let Some(answer) = stored.map(Node::text) {
            let initial =
                code.variable(answer, site.node.start()).and_then(|it| it.initial.as_deref());
            guards.push(code.styled(&format!("{answer}·==·{}", initial.unwrap_or("0"))));
            guards.push(code.styled(&format!("{answer}·>·{}", site.digit)));
        }
        // Other tests may have the guard that this one lacks.
        for part in tests.iter().flat_map(|(other, _)| other.condition.conjuncts()) {
            if part.all(&Node::CALLS).is_empty()
                && part.means_the_same_at(branch.condition.start())
                && !guards.iter().any(|it| it == part.text())
                && part.text().len() < 20
            {
                guards.push(part.text().into());
            }
        }
        for guard in guards.into_iter().take(4) {
            edits.push(
                Edit::of(Kind::Guard, branch.condition, joined(branch.condition, false, &guard))
                    .odd(2),
            );
        }
    }
}

/// A condition with one more operand: either of the two, or else both.
pub fn joined(condition: Node, is_either: bool, more: &str) -> String {
    let operator = match (condition.code.is_python(), is_either) {
        (true, true) => " or ".into(),
        (true, false) => " and ".into(),
        (false, true) => condition.code.styled("·||·"),
        (false, false) => condition.code.styled("·&&·"),
    };
    let is_bracketed = condition.is_under(&["binary_expression", "boolean_operator"]) && is_either;
    match ["||", "or"].contains(&condition.operator()) && !is_either {
        true => format!("({}){operator}{more}", condition.text()),
        false if is_bracketed => format!("({}{operator}{more})", condition.text()),
        false => format!("{}{operator}{more}", condition.text()),
    }
}

fn stops(branch: Branch, answering: &[Branch], edits: &mut Vec<Edit>) {
    let code = branch.node.code;
    let Some(last) = branch.body.steps().pop().filter(|it| it.is(&["expression_statement"])) else {
        return;
    };
    let end = if code.is_python() { "" } else { ";" };
    let mut endings = Vec::new();
    if answering.iter().any(|it| it.node == branch.node) {
        // What the other tests do after their answer is what this one should.
        for other in answering.iter().filter(|it| it.node.function() == branch.node.function()) {
            let rest = Vec::from_iter(other.body.steps().into_iter().skip(1));
            let fits = |it: &Node| {
                it.means_the_same_at(last.start())
                    && (!it.is(&["break_statement"]) || !last.loops().is_empty())
            };
            if !rest.is_empty() && rest.iter().all(fits) {
                endings.push(
                    Vec::from_iter(rest.iter().map(|it| it.text()))
                        .join(if last.starts_its_line() { "\n" } else { " " }),
                );
            }
        }
        let result = branch.node.function().map(|it| it.field("type").map_or("void", Node::text));
        endings.push(match result {
            None => "exit()".into(),
            Some("void") => format!("return{end}"),
            Some(_) => "return 0;".into(),
        });
    }
    if !last.loops().is_empty() {
        endings.push(format!("break{end}"));
    }
    for (index, ending) in endings.into_iter().enumerate() {
        edits.push(
            Edit::new(Kind::Stop, last).insert(Side::After, last, &ending).odd(index.min(1) as i32),
        );
    }
}

fn add_else(branch: Branch, edits: &mut Vec<Edit>) {
    let (first, code) = (branch.node, branch.node.code);
    let siblings = first.siblings();
    let Some(&next) = siblings.iter().skip_while(|it| **it != first).nth(1) else { return };
    let has_else = branch.chain().last().is_some_and(|last| last.body.end() < first.end());
    if has_else || !next.is(&["if_statement", "expression_statement"]) {
        return;
    }
    let is_if = next.is(&["if_statement"]);
    let word = match code.is_python() {
        true if is_if => "el".into(),
        true => format!("else:{}{}{}", code.line_end(), next.indent(), code.style.indent),
        false => "else ".into(),
    };
    let mut edit = Edit::new(Kind::Else, next);
    edit.splices.push((next.start()..next.start(), word));
    let both = format!("{}\nelse {}", first.text(), next.text());
    edits.push(edit.switch(first, Side::Instead, both).switch(next, Side::Instead, String::new()));
}
