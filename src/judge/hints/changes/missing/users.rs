//! The second half of a missing test: giving its answer if the flag is set.

use crate::{
    Transform,
    contest::Answer,
    judge::{
        hints::{
            changes::flow::joined,
            code::{Code, Node, Site},
            edit::{Edit, Side},
            kind::Kind,
        },
        source::splice::spliced,
    },
};

pub fn propose(code: &Code, transform: Transform, flag: &str) -> Vec<Edit> {
    let (kind, digit) = (Kind::TestWritten(transform), Answer::from(transform).code());
    let (tests, mut users) = (code.tests(), Vec::new());
    let own = Vec::from_iter(tests.iter().filter(|(_, site)| site.digit == digit).map(|it| it.0));
    for part in own.iter().flat_map(|test| test.condition.conjuncts()) {
        // The pupil's test for 6 is replaced. One for 5 still finds its own part of 5.
        users.push(Edit::of(
            kind,
            part,
            if digit == 6 { flag.into() } else { joined(part, true, flag) },
        ));
    }
    let sevens = Vec::from_iter(
        code.sites().into_iter().filter(|site| site.digit == 7 && !is_a_start(site.node)),
    );
    let mut for_seven =
        Vec::from_iter(sevens.iter().filter_map(|&seven| in_place_of(kind, seven, flag)));
    for_seven.extend(before_the_answers(code, kind, flag));
    for user in for_seven.into_iter().filter(|_| digit == 6) {
        for &test in &own {
            users.push(
                Edit { lines: vec![test.node.line()], ..user.clone() }.remove_branch(test).odd(1),
            );
        }
        users.push(user.odd(if own.is_empty() { 0 } else { 6 }));
    }
    // Where no test gives this answer, the test for the next larger one shows how.
    let larger = tests.iter().filter(|(_, site)| site.digit > digit);
    if let Some(&(test, site)) =
        larger.min_by_key(|(_, site)| site.digit).filter(|_| own.is_empty())
    {
        let splices =
            [(test.condition.range(), flag.into()), (site.node.range(), site.spelling(digit))];
        let copy = spliced(&code.text, test.range(), &splices).unwrap_or_default();
        let both = format!("{copy}{}{}", test.joint(), test.text());
        users.push(Edit::new(kind, test.node).splice(test.node, test.range(), both).odd(2));
    }
    users
}

/// Whether a variable is given this value before any test is made.
fn is_a_start(value: Node) -> bool {
    let is_stored = value.is_under(&["init_declarator"]) || value.is_under(&Node::ASSIGNMENTS);
    is_stored && value.ancestors().all(|it| !it.is(&["if_statement"]) || it.reads())
}

/// Where the answer is a variable, such as a loop's counter, 6 takes the place of 7 just before it is given.
fn before_the_answers(code: &Code, kind: Kind, flag: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    for statement in code.statements().into_iter().filter(|it| it.loops().is_empty()) {
        let gives = statement.is(&["return_statement"])
            || statement.is(&["expression_statement"]) && statement.prints();
        let is_a_number = |it: &Node| {
            code.variable(it.text(), it.start())
                .is_some_and(|it| it.sort == "int" && !it.is_constant)
        };
        let Some(answer) = statement
            .all(&["identifier"])
            .into_iter()
            .rfind(|it| gives && is_a_number(it))
            .map(Node::text)
        else {
            continue;
        };
        let text = match code.is_python() {
            true => format!("if {answer} == 7 and {flag}:\n{}{answer} = 6", code.style.indent),
            false => code.styled(&format!("if·({answer}·==·7·&&·{flag}) {answer}·=·6;")),
        };
        edits.push(Edit::new(kind, statement).insert(Side::Before, statement, &text).odd(1));
    }
    edits
}

fn in_place_of(kind: Kind, site: Site, flag: &str) -> Option<Edit> {
    let (node, code) = (site.node, site.node.code);
    let (six, seven) = (site.spelling(6), node.text());
    let choice = match code.is_python() {
        true => format!("{six} if {flag} else {seven}"),
        false => code.styled(&format!("{flag}·?·{six}·:·{seven}")),
    };
    let needs_brackets = node.is_under(&["binary_expression", "conditional_expression"]);
    let edit = Edit::of(kind, node, if needs_brackets { format!("({choice})") } else { choice });
    Some(edit).filter(|it| it.can_be_switched || code.is_python())
}
