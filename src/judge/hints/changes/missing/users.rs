//! The second half of a missing test: giving its answer if the flag is set.

use super::{
    super::flow::joined, Answer, Branch, Code, Edit, Kind, Node, Side, Site, Test, Transform,
    spliced,
};

pub fn propose(
    code: &Code,
    transform: Transform,
    flag: &str,
    own: &[Branch],
    test: Option<&Test>,
) -> Vec<Edit> {
    let digit = Answer::from(transform).code();
    let (kind, tests, mut users) = (Kind::TestWritten(transform), code.tests(), Vec::new());
    let mut parts = Vec::from_iter(own.iter().flat_map(|test| test.condition.conjuncts()));
    // Where no branch names the answer, watching has shown which call makes the test.
    let watched = test.filter(|_| own.is_empty()).map(|it| code.node(it.statement));
    parts.extend(watched.and_then(Node::own_call));
    for part in parts {
        // The pupil's test for 6 is replaced. One for 5 still finds its own part of 5.
        let text = if digit == 6 { flag.into() } else { joined(part, true, flag) };
        let user = Edit::of(kind, part, text);
        // The steps that made the pattern for that test are then of no use.
        let earlier =
            part.statement().filter(|_| digit == 6).map(Node::earlier).unwrap_or_default();
        let is_a_step = |it: &Node| it.is(&["expression_statement"]) || it.is_loop();
        let only_moves = |it: &Node| !it.reads() && !it.prints() && it.all(&Node::JUMPS).is_empty();
        let steps = earlier.into_iter().rev().take_while(|it| is_a_step(it) && only_moves(it));
        users.extend([steps.fold(user.clone(), Edit::remove), user.odd(1)]);
    }
    // A call may give its answer itself. If a step of its own comes just before, it is that which is to be mended.
    let callee = |it: Node| it.children().pop().map(|it| it.callee().to_owned());
    let call = watched.filter(|it| it.is(&["expression_statement"]));
    let call = call.filter(|it| it.earlier().pop().and_then(callee) == callee(*it));
    let sevens = code.sites().into_iter().filter_map(|it| in_place_of_seven(kind, it, flag));
    let answers = code.statements().into_iter().filter_map(|it| before_an_answer(kind, it, flag));
    for user in sevens.chain(answers).filter(|_| digit == 6) {
        for &test in own {
            users.push(Edit::new(kind, test.node).and(user.clone()).remove_branch(test).odd(1));
        }
        users.extend(call.map(|it| Edit::new(kind, it).remove(it).and(user.clone())));
        // Their own test may stay only if it is that which sets the flag.
        let kept = Edit { kind: Kind::Postponed, ..user.clone().odd(6) };
        users.push(if own.is_empty() { user } else { kept });
    }
    // The test for the next larger answer shows how to give this one.
    let larger = tests.iter().filter(|it| it.1.digit > digit).min_by_key(|it| it.1.digit);
    if let Some(&(test, site)) = larger {
        let kind = if own.is_empty() { kind } else { Kind::Postponed };
        let splices =
            [(test.condition.range(), flag.into()), (site.node.range(), site.spelling(digit))];
        let copy = spliced(&code.text, test.range(), &splices).unwrap_or_default();
        if let Some(outermost) = test.node.loops().pop() {
            let before = test.node.dedented(&copy);
            users.push(Edit::new(kind, outermost).insert(Side::Before, outermost, &before).odd(1));
        }
        let joint =
            test.chain()[0].node.indented(if code.is_python() { "\nel" } else { "\nelse " });
        let both = format!("{copy}{joint}{}", test.text());
        users.push(Edit::new(kind, test.node).splice(test.node, test.range(), both).odd(2));
    }
    users
}

/// Where the answer is a variable, such as a loop's counter, 6 takes the place of 7 just before it is given.
fn before_an_answer(kind: Kind, statement: Node, flag: &str) -> Option<Edit> {
    let gives = statement.is(&["return_statement"])
        || statement.is(&["expression_statement"]) && statement.prints();
    let is_a_number =
        |it: &Node| it.variable().is_some_and(|it| it.sort == "int" && !it.is_constant);
    let (code, answer) = (statement.code, statement.names().into_iter().rfind(is_a_number)?.text());
    let six = code.statement(&format!("{answer}·=·6"));
    let text = code.only_if(&format!("{answer}·==·7·&&·{flag}"), &six);
    let edit = Edit::new(kind, statement).insert(Side::Before, statement, &text).odd(1);
    (gives && statement.loops().is_empty()).then_some(edit)
}

fn in_place_of_seven(kind: Kind, site: Site, flag: &str) -> Option<Edit> {
    let (node, code, six, seven) = (site.node, site.node.code, site.spelling(6), site.node.text());
    // A variable may be given its 7 before any test is made.
    let is_stored = node.is_under(&["init_declarator"]) || node.is_under(&Node::ASSIGNMENTS);
    let is_a_start =
        is_stored && node.ancestors().all(|it| !it.is(&["if_statement"]) || it.reads());
    let choice = match code.is_python() {
        true => format!("{six} if {flag} else {seven}"),
        false => code.styled(&format!("{flag}·?·{six}·:·{seven}")),
    };
    let needs_brackets = node.is_under(&["binary_expression", "conditional_expression"]);
    let edit = Edit::of(kind, node, if needs_brackets { format!("({choice})") } else { choice });
    Some(edit).filter(|it| site.digit == 7 && !is_a_start && it.can_be_switched)
}
