//! Savers for a test that is made too early, as that for 6 often is: first of all, or as the fourth turn of a loop.

use super::{
    Branch, Code, Edit, Kind, Node, Side,
    savers::{Place, Saver},
    spliced,
};

pub fn propose(code: &Code, digit: u8, flag: &str, own: &[Branch]) -> Vec<Saver> {
    let mut savers = Vec::new();
    let before = |it, value| Place::new(Side::Before, it, flag).save(Kind::Postponed, value, "");
    let set = code.statement(&format!("{flag}·=·{}", code.truth(true)));
    let sites = code.sites().into_iter().filter(|it| it.digit == digit);
    let sites = Vec::from_iter(sites.map(|it| it.node));
    let answers = sites.iter().filter_map(|it| it.statement());
    let mut changes = Vec::from_iter(answers.map(|it| in_place_of_the_answer(it, &set)));
    changes.extend(changes.iter().cloned().reduce(Edit::and).filter(|_| changes.len() > 1));
    for test in own {
        let (first, result) = (test.chain()[0].node, test.condition.text());
        savers.push(before(first, result));
        // A flag that is declared in an inner block is not known after it.
        let kept = code.statement(&format!("{flag}·=·{result}"));
        changes.push(Edit::nowhere(Kind::Postponed).insert(Side::Before, first, &kept));
    }
    // The answer may come of a table or a formula, and then only the loop's counter tells its turn.
    for Branch { node, body, .. } in code.branches() {
        let ends = body.prints() || !body.all(&Node::JUMPS).is_empty();
        let counter = node.loops().first().and_then(|it| it.counter());
        // Of `turns == 4 ? 6 : turns`, only `turns` is left. Any other branch for this answer would be left dead.
        let shortened = |site: &Node| {
            let choice = site.parent().filter(|it| it.is(&["conditional_expression"]))?;
            let [first, second, last] = choice.children()[..] else { return None };
            let then = if code.is_python() { first } else { second };
            Some((choice.range(), if last == *site { then } else { last }.text().into()))
        };
        let own: Option<Vec<_>> =
            sites.iter().filter(|it| body.holds(**it)).map(shortened).collect();
        let rest = own.and_then(|it| spliced(&code.text, body.range(), &it));
        let (Some(counter), Some(rest)) = (counter.filter(|_| ends), rest) else { continue };
        for value in [0, 3, 4, 5, 6, 7] {
            let condition = code.styled(&format!("{counter}·==·{value}"));
            changes.push(either(body, &condition, &set, &rest).odd(8));
        }
    }
    for change in changes {
        let first = code.root().around(&change.splices[0].0);
        let is_a_step = |it: &Node| it.is_statement() && it.function() == first.function();
        if let Some(outermost) = first.ancestors().filter(is_a_step).last() {
            let saver = before(outermost, code.truth(false));
            savers.push(Saver { edit: saver.edit.and(change.odd(1)), ..saver });
        }
    }
    savers
}

/// The statement that gives the answer sets the flag instead, and those that end the program after it go.
fn in_place_of_the_answer(statement: Node, set: &str) -> Edit {
    let mut rest = statement.later();
    rest.retain(|it| !it.is(&["break_statement"]) || !it.is_under(&["case_statement"]));
    rest.into_iter().fold(Edit::of(Kind::Postponed, statement, set), Edit::remove)
}

/// A body that sets the flag on this condition, and otherwise does as it did.
fn either(body: Node, condition: &str, set: &str, otherwise: &str) -> Edit {
    let (tab, first) = (&body.code.style.indent, body.code.only_if(condition, set));
    let text = if body.code.is_python() {
        let otherwise = body.dedented(otherwise).replace('\n', &format!("\n{tab}"));
        body.indented(&format!("{first}\nelse:\n{tab}{otherwise}"))
    } else {
        format!("{{ {first} else {otherwise} }}")
    };
    Edit::new(Kind::Postponed, *body.steps().first().unwrap_or(&body)).replace(body, text)
}
