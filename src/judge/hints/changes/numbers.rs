//! Changing one number, one operator or one truth value.

use crate::judge::hints::{
    code::{Code, Node},
    edit::Edit,
    kind::Kind,
};

const OTHER_OPERATORS: [(&str, &[&str]); 15] = [
    ("<", &["<=", ">"]),
    ("<=", &["<"]),
    (">", &[">=", "<"]),
    (">=", &[">"]),
    ("==", &["!="]),
    ("!=", &["=="]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("and", &["or"]),
    ("or", &["and"]),
    ("is", &["=="]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("++", &["--"]),
    ("--", &["++"]),
];

pub fn propose(code: &Code, edits: &mut Vec<Edit>) {
    let sites = code.sites();
    for site in &sites {
        for digit in 1..=7 {
            // A pupil is likelier to have given a number twice than to have chosen a far one.
            let is_given = sites.iter().any(|other| other.digit == digit);
            edits.push(
                Edit::of(Kind::Digit, site.node, site.spelling(digit)).odd(5 * i32::from(is_given)),
            );
        }
    }
    for node in code.root().descendants().into_iter().filter(|it| it.statement().is_some()) {
        // Another number after `case` would mostly be one that the switch has already.
        if !node.is_under(&["case_statement"]) {
            literal(node, edits);
        }
        operators(node, edits);
        one_more_or_less(node, edits);
    }
    for branch in code.branches() {
        for part in branch.condition.operands(&["&&", "||", "and", "or"]) {
            if part.is(&Node::CALLS) || part.is(&["identifier"]) {
                let not = if code.is_python() { "not " } else { "!" };
                edits.push(Edit::of(Kind::Truth, part, format!("{not}{}", part.text())).odd(2));
            }
        }
    }
}

fn kind_at(node: Node, elsewhere: Kind) -> Kind {
    if node.is_in_a_loops_head() { Kind::Bound } else { elsewhere }
}

fn literal(node: Node, edits: &mut Vec<Edit>) {
    if node.is(&["true", "false"]) {
        let words =
            if node.text().starts_with(['T', 'F']) { ["True", "False"] } else { ["true", "false"] };
        edits.push(Edit::of(Kind::Truth, node, words[usize::from(node.is(&["true"]))]));
    }
    let Some(value) = node.text().parse::<u8>().ok().filter(|_| node.is(&Node::NUMBERS)) else {
        return;
    };
    let is_stored = node.is_under(&["return_statement", "init_declarator"])
        || node.is_under(&Node::ASSIGNMENTS);
    // A loop over the eight tests is often ended at the number of answers, and the reverse.
    if node.is_in_a_loops_head() && value >= 2 {
        for other in [value.saturating_add(2), value - 2].into_iter().filter(|&it| it > 1) {
            edits.push(Edit::of(Kind::Bound, node, other.to_string()).odd(4));
        }
    }
    for other in [value.checked_add(1), value.checked_sub(1)].into_iter().flatten() {
        let is_truth = is_stored && value.max(other) == 1;
        let kind = kind_at(node, if is_truth { Kind::Truth } else { Kind::OffByOne });
        // `n - 0` is better written as `n`, which is proposed too.
        if other > 0
            || !node.parent().is_some_and(|it| ["+", "-", "/", "//", "%"].contains(&it.operator()))
        {
            edits.push(Edit::of(kind, node, other.to_string()));
        }
    }
}

fn operators(node: Node, edits: &mut Vec<Edit>) {
    let kinds = [
        "binary_expression",
        "update_expression",
        "binary_operator",
        "boolean_operator",
        "comparison_operator",
    ];
    for part in node.parts().into_iter().filter(|_| node.is(&kinds)) {
        let others = OTHER_OPERATORS.iter().find(|(operator, _)| *operator == part.kind());
        for &other in others.map_or(&[][..], |it| it.1) {
            if !turns_a_loop_away(node, part.kind(), other) {
                edits.push(Edit::of(kind_at(node, Kind::Operator), part, other).odd(1));
            }
        }
        if part.kind() == "/" && node.code.is_python() {
            edits.push(Edit::of(Kind::Operator, part, "//"));
        }
    }
    if let Some(inner) =
        node.field("argument").filter(|_| node.is(&["not_operator"]) || node.operator() == "!")
    {
        edits.push(Edit::of(Kind::Truth, node, inner.text()));
    }
    let is_tested = node.ancestors().any(|it| it.is(&["condition_clause"]));
    match node.field("operator").map(|it| (it, it.text())) {
        Some((sign, "=")) if is_tested => edits.push(Edit::of(Kind::Operator, sign, "==").odd(-20)),
        Some((sign, "==")) if node.is_under(&["expression_statement"]) => {
            edits.push(Edit::of(Kind::Operator, sign, "=").odd(-20));
        }
        _ => {}
    }
}

/// Whether a loop would then count away from its end, and hardly stop.
fn turns_a_loop_away(node: Node, old: &str, new: &str) -> bool {
    let part = |name| node.statement().and_then(|it| it.field(name)).map_or("", Node::text);
    match (old, new) {
        ("<", ">") | ("++", "--") => {
            part("update").contains('+') && part("condition").contains('<')
        }
        (">", "<") | ("--", "++") => {
            part("update").contains('-') && part("condition").contains('>')
        }
        _ => false,
    }
}

/// An index, the end of a loop or a printed counter gains or loses a `+ 1`, a `- 1` or a `/ 2`.
fn one_more_or_less(node: Node, edits: &mut Vec<Edit>) {
    let (code, kind) = (node.code, kind_at(node, Kind::OffByOne));
    let has_one = matches!(node.operator(), "+" | "-")
        && node.field("right").is_some_and(|it| it.text() == "1");
    let is_halved = matches!(node.operator(), "/" | "//");
    if let Some(left) = node.field("left").filter(|_| has_one || is_halved) {
        edits.push(Edit::of(kind, node, left.text()));
    }
    let Some(role) = role_of(node).filter(|_| !node.is(&Node::NUMBERS) && !has_one) else { return };
    let mut endings = vec!["·+·1", "·-·1"];
    if role == Role::End && (node.is(&["identifier"]) || node.is(&Node::CALLS)) {
        endings.push(if code.is_python() { "·//·2" } else { "·/·2" });
    }
    let oddness = if role == Role::Index && node.is(&["identifier"]) { 12 } else { 3 };
    for ending in endings {
        edits.push(
            Edit::of(kind, node, format!("{}{}", node.text(), code.styled(ending))).odd(oddness),
        );
    }
    if let Some(left) =
        node.field("left").filter(|it| role == Role::End && is_halved && it.is(&["identifier"]))
    {
        edits.push(
            Edit::of(kind, left, code.styled(&format!("({}·+·1)", left.text()))).odd(oddness),
        );
    }
}

/// The places where a whole expression is often off by one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Index,
    /// It is where a loop starts or stops.
    End,
    /// It is a counter that is given as the answer, or a formula that is stored.
    Value,
}

fn role_of(node: Node) -> Option<Role> {
    let parent = node.parent()?;
    let owner = if parent.is(&["subscript_argument_list", "argument_list"]) {
        parent.parent()?
    } else {
        parent
    };
    let is_stored = node.is_field("value") && parent.is(&["init_declarator"])
        || node.is_field("right") && parent.is(&Node::ASSIGNMENTS);
    let is_compared = node.is_field("right") && ["<", "<=", ">", ">="].contains(&parent.operator());
    let is_an_argument = parent.is(&["argument_list"]);
    let is_printed =
        parent.operator() == "<<" || is_an_argument && owner.is_under(&["expression_statement"]);
    let is_a_counter = node.loops().iter().any(|it| it.counter() == Some(node.text()));
    if owner.subscript().is_some_and(|(_, index)| index == node && !node.is(&["slice"])) {
        Some(Role::Index)
    } else if is_an_argument && owner.callee() == "range"
        || node.is_in_a_loops_head() && (is_stored || is_compared)
    {
        Some(Role::End)
    } else if is_a_counter && (is_stored || is_printed || parent.is(&["return_statement"]))
        || is_stored && node.operator() == "-"
    {
        Some(Role::Value)
    } else {
        None
    }
}
