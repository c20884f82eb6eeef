//! Keeping a later test from giving its answer too: a `return`, a flag, an `else` or a guard.

use std::{collections::BTreeMap, iter};

use super::{Branch, Code, Edit, Kind, Node, Side};

/// One edit changes no more than these. There are eight transforms, and some programs test a few twice.
const MOST_TESTS: usize = 12;

pub fn propose(code: &Code, edits: &mut Vec<Edit>) {
    let (tests, mut answering) = (code.tests(), code.branches());
    answering.retain(|it| tests.iter().any(|(test, _)| test.node == it.node) || it.body.prints());
    let has_no_else = |it: &Branch| it.chain().iter().any(|last| last.body.end() == it.node.end());
    let open = Vec::from_iter(code.branches().into_iter().filter(has_no_else).map(|it| it.node));
    for branch in code.branches() {
        stops(branch, &answering, edits);
        with_else(branch.node, &open, edits);
        let guarded = ["<·3", "<·4", ">·0"].map(|it| but_for_a_turn(branch.condition, it));
        edits.extend(guarded.into_iter().flatten().flatten());
    }
    answering.iter().for_each(|&it| after_each_test(it, edits));
    // A guard may be needed by one test, or by that and all after it.
    let mut onwards = BTreeMap::<String, Edit>::new();
    for &(Branch { condition, .. }, site) in tests.iter().rev().take(MOST_TESTS) {
        let mut guards = BTreeMap::new();
        let stored = site.node.parent().filter(|it| it.is(&Node::ASSIGNMENTS));
        if let Some([answer, _, own]) = stored.map(Node::parts).as_deref() {
            let initial = answer.variable().and_then(|it| it.initial.as_deref()).unwrap_or("0");
            guards.insert(code.styled(&format!("{}·==·{initial}", answer.text())), false);
            guards.insert(code.styled(&format!("{}·>·{}", answer.text(), own.text())), false);
        }
        // If other tests have a guard that this one lacks, that is the pupil's way to stop.
        let conditions = tests.iter().map(|(other, _)| other.condition.conjuncts());
        for part in conditions.filter(|it| it.len() > 1).flatten() {
            let is_plain = part.names().len() == 1 && part.all(&Node::CALLS).is_empty();
            let is_known = part.means_the_same_at(condition.start());
            guards.extend((is_plain && is_known).then(|| (part.text().into(), true)));
        }
        guards.retain(|guard, _| condition.conjuncts().iter().all(|it| it.text() != guard));
        for (guard, is_theirs) in guards {
            let alone = Edit::of(Kind::Guard, condition, joined(condition, false, &guard));
            // `answer > 2` and `answer > 3` are the same guard.
            let form = guard.split_inclusive(|it| it == '>' && !is_theirs).next().unwrap_or("");
            let all = onwards.remove(form).into_iter().fold(alone.clone(), Edit::and);
            onwards.insert(form.into(), all.clone());
            edits.extend([alone.odd(2), all.odd(10)].map(|it| it.evident(is_theirs)));
        }
    }
}

/// The parts of 5 may share a flag that is looked at only after the last. The branch is then repeated after each
/// of the others, and the flag may have to be set again.
fn after_each_test<'a>(Branch { node, condition, .. }: Branch<'a>, edits: &mut Vec<Edit>) {
    let is_read = |flag: &Node| condition.descendants().iter().any(|it| it.text() == flag.text());
    let flag_of = |step: Node<'a>| step.targets().into_iter().find(is_read);
    let since = node.earlier().into_iter().rev().take_while(|it| !it.is(&["if_statement"]));
    let steps = since.filter(|it| it.is_loop() || it.own_call().is_some());
    let tests = Vec::from_iter(steps.filter_map(|it| Some((it, flag_of(it)?))));
    let [(_, flag), ref others @ ..] = tests[..] else { return };
    let set = |it| node.code.statement(&format!("\n{}·=·{}", flag.text(), node.code.truth(it)));
    for more in [String::new(), set(true), set(false)] {
        let text = node.dedented(node.text()) + &more;
        let repeat = |it| Edit::new(Kind::Stop, node).insert(Side::After, it, &text);
        edits.extend(others.iter().map(|it| repeat(it.0)).reduce(Edit::and));
    }
}

/// A loop's first or last turn may be needed, and yet has the pattern as it was read. The guard comes first,
/// unless it is the condition that makes the turn.
fn but_for_a_turn(condition: Node, bound: &str) -> Option<[Edit; 2]> {
    let head = condition.loops().into_iter().next().filter(|it| it.own_call().is_some())?;
    let guard = condition.code.styled(&format!("{}·{bound}", head.counter()?));
    let (and, after) = (condition.code.styled("·&&·"), joined(condition, false, &guard));
    let before = format!("{guard}{and}{}", after.strip_suffix(&(and.clone() + &guard))?);
    Some([before, after].map(|it| Edit::of(Kind::TurnUntested, condition, it)))
}

/// A condition with one more operand: either of the two, or else both.
pub fn joined(condition: Node, is_either: bool, more: &str) -> String {
    let operator = condition.code.styled(if is_either { "·||·" } else { "·&&·" });
    let old = condition.text();
    if !is_either && Node::EITHER.contains(&condition.operator()) {
        format!("({old}){operator}{more}")
    } else if is_either && condition.is_under(&["binary_expression", "boolean_operator"]) {
        format!("({old}{operator}{more})")
    } else {
        format!("{old}{operator}{more}")
    }
}

fn stops(branch: Branch, answering: &[Branch], edits: &mut Vec<Edit>) {
    let (code, function) = (branch.node.code, branch.node.function());
    let is_an_ending =
        |it: &Node| it.is(&["expression_statement"]) || it.is(&["if_statement"]) && it.prints();
    let Some(last) = branch.body.steps().pop().filter(is_an_ending) else { return };
    let mut add = |ending: &str, oddness| {
        edits.push(Edit::new(Kind::Stop, last).insert(Side::After, last, ending).odd(oddness));
    };
    if !last.loops().is_empty() {
        add(&code.statement("break"), 1);
    }
    if answering.iter().all(|it| it.node != branch.node) {
        return;
    }
    // What the other tests do after their answer is what this one should.
    for other in answering.iter().filter(|it| it.node.function() == function) {
        let rest = other.body.steps().first().map(|it| it.later()).unwrap_or_default();
        if !rest.is_empty() && rest.iter().all(|it| it.means_the_same_at(last.start())) {
            let gap = if last.starts_its_line() { "\n" } else { " " };
            add(&Vec::from_iter(rest.iter().map(|it| it.text())).join(gap), 0);
        }
    }
    let ending = match function.map(|it| it.field("type").map_or("void", Node::text)) {
        None => "exit()",
        Some("void") => "return",
        Some(_) => "return 0",
    };
    add(&code.statement(ending), 1);
}

/// The next statement becomes an `else`, and then each one after that too.
fn with_else(first: Node, open: &[Node], edits: &mut Vec<Edit>) {
    let (code, mut whole, mut edit) =
        (first.code, first.text().to_owned(), Edit::nowhere(Kind::Else));
    for (last, next) in iter::once(first).chain(first.later()).zip(first.later()).take(MOST_TESTS) {
        let word = match next.kind() {
            _ if !open.contains(&last) => return,
            "if_statement" | "expression_statement" if !code.is_python() => "else ".into(),
            "if_statement" => "el".into(),
            "expression_statement" => next.indented(&format!("else:\n{}", code.style.indent)),
            _ => return,
        };
        whole += &format!("\nelse {}", next.text());
        edit = edit.blame(next).switch(next, Side::Instead, String::new());
        edit.splices.push((next.start()..next.start(), word));
        // One who has joined other tests with an `else` has left this one out.
        let is_usual = first.field("alternative").or(next.field("alternative")).is_some();
        edits.push(edit.clone().switch(first, Side::Instead, whole.clone()).evident(is_usual));
        edit = edit.odd(1);
    }
}
