//! Adding, removing or moving one statement: a turn, a copy, or the setting of a flag.

use super::{Branch, Code, Edit, Kind, Node, Side};

/// A statement that is longer than this does more than copy or turn a pattern.
const MOST_LINES: usize = 8;
const LIBRARY_STEPS: [&str; 4] = ["memcpy", "memset", "swap", "reverse"];

pub fn propose(code: &Code, edits: &mut Vec<Edit>) {
    let (statements, sites) = (code.statements(), code.sites());
    let (mut known, mut noise) = (Vec::new(), Vec::new());
    for &statement in statements.iter().filter(|it| it.text().lines().count() <= MOST_LINES) {
        if !statement.is(&["declaration"]) && !statement.reads() {
            // A body's only statement goes with its `if` or its loop, which would have nothing left to do.
            let can_go = statement.siblings().len() > 1 || statement.is_under(&["else_clause"]);
            // What prints no answer, whatever the case, and yet can go, is left over from debugging.
            let is_noise = statement.prints()
                && statement.all(&["if_statement"]).is_empty()
                && sites.iter().all(|it| !statement.holds(it.node));
            let kind = if is_noise { Kind::ExtraText } else { Kind::StepRemoved };
            let removal = Edit::new(kind, statement).remove(statement).evident(statement.prints());
            let is_new = !noise.last().is_some_and(|it: &Edit| it.clashes_with(&removal));
            noise.extend((can_go && is_noise && is_new).then(|| removal.clone()));
            edits.extend(can_go.then_some(removal));
            moves(statement, edits);
        }
        for (kind, origin, text) in steps_of(statement) {
            let answers = sites.iter().any(|it| it.digit > 1 && origin.holds(it.node));
            if !answers && !known.contains(&(text.clone(), origin.function())) {
                add_elsewhere(kind, origin, &text, edits);
                known.push((text, origin.function()));
            }
        }
    }
    // All of it may have to go, but for the one step that prints the answer.
    for kept in 0..=noise.len() {
        let others = noise.iter().enumerate().filter(|it| it.0 != kept).map(|it| it.1.clone());
        edits.extend(others.reduce(Edit::and).map(|it| Edit { oddness: 0, ..it }));
    }
    for either in code.nodes().into_iter().filter(|it| Node::EITHER.contains(&it.operator())) {
        let alone = |operand: Node| Edit::of(Kind::StepRemoved, either, operand.text());
        edits.extend(either.children().into_iter().map(alone));
    }
    // A shortcut for some N is often the one thing that is wrong. So may be the condition of one step.
    for branch @ Branch { node, body, .. } in code.branches() {
        let edit = Edit::new(Kind::StepRemoved, node);
        if node.end() > body.end() {
            edits.push(edit.remove_branch(branch));
        } else if let [step] = body.steps()[..]
            && node.is_statement()
            && steps_of(step).iter().any(|it| it.0 == Kind::Step)
        {
            edits.push(edit.rewrite(node, &step.dedented(step.text())).odd(2));
        }
    }
}

/// What the program does here and may need to do elsewhere too, or a flag, a count or a row that it may need to reset.
fn steps_of(statement: Node<'_>) -> Vec<(Kind, Node<'_>, String)> {
    let done = statement.children().pop().filter(|_| statement.is(&["expression_statement"]));
    let changes = |it: &Node| it.kind().contains("assignment") || it.is(&["update_expression"]);
    let target = done.filter(changes).and_then(|it| it.children().first().copied());
    // A flag that is never set is met only in its declaration.
    let declared = statement.names().into_iter().find(|it| it.is_field("declarator"));
    let flag = declared.filter(|it| it.sort() == "bool" && statement.is(&["declaration"]));
    if let Some(name) = target.or(flag).filter(|it| ["int", "bool"].contains(&it.sort())) {
        let plain = [false, true].map(|it| name.code.truth(it));
        let mut values = Vec::from(if name.sort() == "bool" { plain } else { ["0", "1"] });
        values.splice(..0, name.variable().and_then(|it| it.initial.as_deref()));
        let reset = |it| name.code.statement(&format!("{}·=·{it}", name.text()));
        return values.into_iter().map(|it| (Kind::Reset, name, reset(it))).collect();
    }
    // What grows a row at a time may need to be emptied first.
    let grown = match done.map(|it| (it.callee(), it.operator())) {
        Some(("push_back" | "append", _)) => done.and_then(Node::object),
        Some((_, "+=")) => target.filter(|it| it.rank() > 0 || it.code.is_python()),
        _ => None,
    };
    if let Some(name) = grown {
        let ways =
            if name.code.is_python() { &["·=·[]", "·=·\"\""][..] } else { &[".clear()"] };
        let emptied = |way| name.code.statement(&format!("{}{way}", name.text()));
        return ways.iter().map(|it| (Kind::Step, name, emptied(it))).collect();
    }
    let tests_nothing = |it: Node| it.all(&["if_statement", "return_statement"]).is_empty();
    let is_a_step = match (done, target) {
        _ if statement.prints() || statement.reads() => false,
        (_, Some(target)) => target.is(&["identifier"]) && statement.loops().len() < 2,
        (Some(call), _) => call.is_an_own_call() || LIBRARY_STEPS.contains(&call.callee()),
        // A whole pattern is copied by the outermost loop that tests nothing.
        _ if statement.loops().into_iter().any(tests_nothing) => false,
        _ => statement.is_loop() && tests_nothing(statement),
    };
    Vec::from_iter(is_a_step.then(|| (Kind::Step, statement, statement.dedented(statement.text()))))
}

/// A pattern is turned or copied as a whole. A flag is set there too, for each row, or before a loop is left.
fn add_elsewhere(kind: Kind, step: Node, text: &str, edits: &mut Vec<Edit>) {
    for place in step.code.statements() {
        let depth = place.loops().len();
        let is_an_inner_loop = place.is_loop() && depth > 0 && place.siblings().len() == 1;
        let is_likely = depth < 2 && !is_an_inner_loop && !place.is(&Node::JUMPS)
            || kind == Kind::Reset && (is_an_inner_loop || place.is(&["break_statement"]));
        let is_known = step.means_the_same_at(place.start());
        let is_possible = place.function() == step.function() && !place.is_under(&["else_clause"]);
        if is_likely && is_known && is_possible && !place.reads() {
            // A flag that may be set before a loop is not set within it.
            let edit = Edit::new(kind, place).odd(i32::from(kind == Kind::Reset && depth > 0));
            // The end of a block has no statement to be put before.
            if place.later().is_empty() && !place.is(&Node::JUMPS) {
                edits.push(edit.clone().insert(Side::After, place, text).odd(2));
            }
            edits.push(edit.insert(Side::Before, place, text));
        }
    }
}

/// A statement changes places with a neighbour, goes into a loop or an `if`, or comes out of a loop.
fn moves<'a>(statement: Node<'a>, edits: &mut Vec<Edit>) {
    let previous = statement.earlier().pop();
    let next = statement.later().first().copied();
    let body =
        |it: Option<Node<'a>>| it?.field("body").or(it?.field("consequence")).map(Node::steps);
    let around = statement.parent().and_then(Node::statement).filter(|it| it.is_loop());
    let closes = next.is_none() && previous.is_some();
    let places = [
        (Side::Before, previous.filter(|it| !it.is(&["declaration"]))),
        (Side::After, next),
        (Side::Before, body(next).and_then(|it| it.first().copied())),
        (Side::After, body(previous).and_then(|mut it| it.pop())),
        (Side::Before, around.filter(|_| previous.is_none() && next.is_some())),
        (Side::After, around.filter(|_| closes)),
        (Side::After, statement.loops().pop().filter(|_| closes)),
    ];
    let leaves_a_loop = !statement.all(&["break_statement", "continue_statement"]).is_empty();
    let can_go_at = |place: &Node| statement.means_the_same_at(place.start()) && !place.reads();
    for (side, place) in places {
        let Some(place) = place.filter(can_go_at) else { continue };
        // Where it is indented as if it were there already, only the braces are missing.
        let is_meant = previous.is_some_and(|it| {
            it != place && it.holds(place) && it.indent().len() < statement.indent().len()
        });
        if is_meant || !leaves_a_loop {
            let edit = Edit::new(Kind::StepMoved, statement).remove(statement).evident(is_meant);
            edits.push(edit.insert(side, place, &statement.dedented(statement.text())));
        }
    }
}
