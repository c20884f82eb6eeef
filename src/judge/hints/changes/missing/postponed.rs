//! Savers for a test for 6 that is made too early: first of all, or as the fourth turn of a loop.

use super::savers::{Place, Saver};
use crate::judge::{
    hints::{
        code::{Branch, Code, Node},
        edit::{Edit, Side},
        kind::Kind,
    },
    source::splice::spliced,
};

pub fn propose(code: &Code, flag: &str) -> Vec<Saver> {
    let set = code.styled(&format!(
        "{flag}·=·{}{}",
        code.truth(true),
        if code.is_python() { "" } else { ";" }
    ));
    let mut savers = Vec::new();
    for (test, _) in code.tests().into_iter().filter(|(_, site)| site.digit == 6) {
        savers.push(Place::new(Side::Before, test.chain()[0].node, flag).save(
            Kind::Postponed,
            test.condition.text(),
            "",
        ));
    }
    let mut changes = Vec::new();
    let sixes =
        Vec::from_iter(code.sites().into_iter().filter(|it| it.digit == 6).map(|it| it.node));
    for &six in &sixes {
        let body = six
            .ancestors()
            .find(|it| it.is_field("consequence") && !it.is_under(&["conditional_expression"]));
        match six.parent().filter(|it| it.is(&["conditional_expression"])).zip(body) {
            Some((choice, body)) => {
                let [first, second, otherwise] = choice.children()[..] else { continue };
                let condition = if code.is_python() { second } else { first };
                let without =
                    spliced(&code.text, body.range(), &[(choice.range(), otherwise.text().into())]);
                changes.push(either(
                    body,
                    condition.without_brackets().text(),
                    &set,
                    &without.unwrap_or_default(),
                ));
            }
            None => changes.extend(six.statement().map(|it| in_place_of_the_answer(it, &set))),
        }
    }
    // The 6 may come of a table or a formula, and then only the loop's counter tells the fourth turn.
    for Branch { node, body, .. } in
        code.branches().into_iter().filter(|it| it.body.prints() || !it.body.all(&JUMPS).is_empty())
    {
        for (counter, last) in node
            .loops()
            .first()
            .and_then(|it| it.counter())
            .into_iter()
            .flat_map(|it| [(it, 4), (it, 3), (it, 0)])
        {
            changes.push(
                either(body, &code.styled(&format!("{counter}·==·{last}")), &set, body.text())
                    .odd(8),
            );
        }
    }
    for change in changes {
        let first = code.root().around(&change.splices[0].0);
        let Some(outermost) = first
            .ancestors()
            .filter(|it| it.is_statement() && it.function() == first.function())
            .last()
        else {
            continue;
        };
        let mut saver =
            Place::new(Side::Before, outermost, flag).save(Kind::Postponed, code.truth(false), "");
        saver.edit.splices.extend(change.splices);
        saver.edit.switches.extend(change.switches);
        (saver.edit.lines, saver.edit.oddness) = (change.lines, change.oddness + 1);
        savers.push(saver);
    }
    savers
}

const JUMPS: [&str; 3] = ["return_statement", "break_statement", "goto_statement"];

/// The statement that gives 6 sets the flag instead, and those that end the program after it go.
fn in_place_of_the_answer(statement: Node, set: &str) -> Edit {
    let rest = statement.siblings().into_iter().filter(|it| it.start() > statement.start());
    let keeps = |it: &Node| it.is(&["break_statement"]) && it.is_under(&["case_statement"]);
    rest.filter(|it| !keeps(it)).fold(Edit::of(Kind::Postponed, statement, set), Edit::remove)
}

/// A body that sets the flag on this condition, and otherwise does as it did.
fn either(body: Node, condition: &str, set: &str, otherwise: &str) -> Edit {
    let code = body.code;
    let text = if code.is_python() {
        let tab = &code.style.indent;
        let otherwise = body.dedented(otherwise).replace('\n', &format!("\n{tab}"));
        body.indented(&format!("if {condition}:\n{tab}{set}\nelse:\n{tab}{otherwise}"))
    } else {
        format!("{{ {} {set} else {otherwise} }}", code.styled(&format!("if·({condition})")))
    };
    Edit::of(Kind::Postponed, body, text)
}
