//! Changing one number, one operator or one truth value.

use super::{Code, Edit, Kind, Node};

/// Each of a pair is often written for the other.
const MISTAKEN: [[&str; 2]; 6] =
    [["<", "<="], [">", ">="], ["<", ">"], ["==", "!="], ["+", "-"], ["++", "--"]];
const JOINTS: [[&str; 2]; 2] = [["&&", "||"], ["and", "or"]];

pub fn propose(code: &Code, edits: &mut Vec<Edit>) {
    let sites = code.sites();
    // Among returns of answers, one may have no number, or pass on that of another test.
    let mut others = code.all(&["return_statement"]);
    others.retain(|it| it.children().iter().all(|value| value.sort() == "int"));
    others.retain(|other| sites.iter().any(|it| it.node.function() == other.function()));
    for digit in 1..=7 {
        edits.extend(sites.iter().map(|it| Edit::of(Kind::Digit, it.node, it.spelling(digit))));
        let text = code.statement(&format!("return {digit}"));
        edits.extend(others.iter().map(|&it| Edit::of(Kind::Digit, it, &text).odd(1)));
    }
    for node in code.nodes().into_iter().filter(|it| it.statement().is_some()) {
        // Another number after `case` would mostly be one that the switch has already, and an answer has its own kind.
        let is_an_answer = sites.iter().any(|it| it.node == node && it.digit > 1)
            && !node.ancestors().any(Node::is_an_own_call);
        // Another number in `n == 1` would only switch that shortcut off.
        let test = node.parent().map(Node::parts).unwrap_or_default();
        let is_a_size = matches!(test[..], [n, sign, _] if sign.is(&["=="]) && n.stands_for_n());
        if !node.is_under(&["case_statement"]) && !is_an_answer && !is_a_size {
            literal(node, edits);
        }
        operators(node, edits);
        edits.extend(closed_sooner(node).into_iter().chain(count_of_all_cells(node)));
        one_more_or_less(node, edits);
        loop_ends(node, edits);
    }
    for head in code.all(&["for_statement"]) {
        for ends in [["0", "<"], ["1", "<="]] {
            let nest = head.all(&["for_statement"]).into_iter();
            edits.extend(nest.map_while(|it| over_all_cells(it, ends)).reduce(Edit::and));
        }
    }
    for part in code.branches().iter().flat_map(|it| it.condition.operands(JOINTS.as_flattened())) {
        if part.is(&Node::CALLS) || part.is(&["identifier"]) {
            edits.push(Edit::of(Kind::Truth, part, code.not().to_owned() + part.text()).odd(2));
        } else if let Some(inner) = part.text().strip_prefix(code.not()) {
            edits.push(Edit::of(Kind::Truth, part, inner));
        }
    }
}

fn kind_at(node: Node, elsewhere: Kind) -> Kind {
    if node.is_in_a_loops_head() { Kind::Bound } else { elsewhere }
}

fn literal(node: Node, edits: &mut Vec<Edit>) {
    if node.is(&["true", "false"]) {
        edits.push(Edit::of(Kind::Truth, node, node.code.truth(node.is(&["false"]))));
    }
    let value = node.text().parse::<i32>().ok().filter(|_| node.is(&Node::NUMBERS));
    let Some(value @ -1..=360) = value else { return };
    // `n - 0` and `n / 1` are better written as `n`, which is proposed too.
    let least = match node.parent().map_or("", Node::operator) {
        "+" | "-" => 1,
        "/" | "//" => 2,
        // A `range` that counts down stops before its end.
        _ if node.code.is_python() && node.is_in_a_loops_head() => -1,
        _ => 0,
    };
    // A loop over the eight tests is often ended at the number of answers, and the reverse.
    let reach = if node.is_in_a_loops_head() && value > 1 { 2 } else { 1 };
    // Turns may be counted in degrees.
    let unit = if value > 0 && value % 90 == 0 { 90 } else { 1 };
    for count in (-reach..=reach).filter(|it| value + it * unit >= least) {
        let other = (value + count * unit).to_string();
        edits.push(Edit::of(kind_at(node, Kind::OffByOne), node, other).odd(4 * (count.abs() - 1)));
    }
}

fn operators(node: Node, edits: &mut Vec<Edit>) {
    let is_an_operation = node.kind().ends_with("_operator") || !node.operator().is_empty();
    let is_tested = node.ancestors().any(|it| it.is(&["condition_clause"]));
    for sign in node.parts().into_iter().filter(|_| is_an_operation) {
        let partner = |pair: &[&'static str; 2]| {
            pair.iter().position(|it| *it == sign.kind()).map(|at| pair[1 - at])
        };
        for other in MISTAKEN.iter().filter_map(partner) {
            // In a loop's head, a teacher would sooner mend `<` than a number, and a number than `-`.
            let kind = kind_at(node, Kind::Operator);
            let is_first = kind == Kind::Bound && !["+", "-"].contains(&other);
            edits.push(Edit::of(kind, sign, other).odd(if is_first { -1 } else { 1 }));
        }
        // One who takes "or" for "and" does so all along a condition.
        for other in JOINTS.iter().filter_map(partner) {
            let mut signs = Vec::from_iter(node.descendants().iter().flat_map(|it| it.parts()));
            signs.retain(|it| it.kind() == sign.kind());
            let change = |edit: Edit, it: Node| edit.replace(it, other);
            edits.push(signs.into_iter().fold(Edit::new(Kind::Operator, sign), change).odd(1));
        }
        let meant: &[&str] = match sign.kind() {
            "/" if node.code.is_python() => &["//"],
            "is" => &["=="],
            "=" if is_tested => &["==", "!="],
            "==" if node.is_under(&["expression_statement"]) => &["="],
            _ => continue,
        };
        edits.extend(meant.iter().map(|&it| Edit::of(Kind::Operator, sign, it).evident(true)));
    }
}

/// The cells that agree may be counted, and that count be held against N and not N².
fn count_of_all_cells(test: Node) -> Option<Edit> {
    let [_, sign, due] = test.parts()[..] else { return None };
    let [size] = due.names()[..] else { return None };
    let all = test.code.styled(&format!("{0}·*·{0}", size.text()));
    (sign.is(&["==", "!=", ">="]) && size.stands_for_n())
        .then(|| Edit::of(Kind::OffByOne, due, all))
}

/// In `turn(a or b == c)` a bracket closes too late.
fn closed_sooner(call: Node) -> Option<Edit> {
    let either = call.arguments().pop().filter(|it| Node::EITHER.contains(&it.operator()))?;
    let (text, end) = (&call.code.text, either.operands(&Node::EITHER)[0].end());
    let new = format!("{}){}", &text[call.start()..end], &text[end..either.end()]);
    Some(Edit::of(Kind::Bracket, call, new))
}

/// A loop over the turns is headed like those over the cells, out of habit, or one over the cells ends too soon.
fn loop_ends(node: Node, edits: &mut Vec<Edit>) {
    let Some(head) = node.statement().filter(|_| node.is_in_a_loops_head()) else { return };
    let Some(size) = node.code.size_at(node.start()) else { return };
    if node.text() == size && head.own_call().is_some() {
        edits.extend(["3", "4"].map(|count| Edit::of(Kind::TurnCount, node, count)));
    } else if let Some(counter) = head.counter().filter(|_| node.is_field("condition")) {
        let ends = [format!("<·{size}"), format!("<=·{size}"), format!("<·{size}·*·{size}")];
        let whole = ends.map(|end| node.code.styled(&format!("{counter}·{end}")));
        edits.extend(whole.map(|it| Edit::of(Kind::Bound, node, it).odd(4)));
    }
}

/// A loop goes over all N cells, from 0 or from 1.
fn over_all_cells(head: Node, [first, sign]: [&str; 2]) -> Option<Edit> {
    let start = head.field("initializer")?.all(&Node::NUMBERS).pop()?;
    let end = format!("{}·{sign}·{}", head.counter()?, head.code.size_at(head.start())?);
    let edit = Edit::of(Kind::Bound, start, first).odd(1);
    Some(edit.replace(head.field("condition")?, head.code.styled(&end)))
}

/// An index, the end of a loop or a printed counter gains or loses a `+ 1`, a `- 1` or a `/ 2`.
fn one_more_or_less(node: Node, edits: &mut Vec<Edit>) {
    let (code, kind, left) = (node.code, kind_at(node, Kind::OffByOne), node.field("left"));
    let has_one = matches!(node.operator(), "+" | "-")
        && node.field("right").is_some_and(|it| it.text() == "1");
    let is_halved = matches!(node.operator(), "/" | "//");
    // `(n + 1) / 2` loses its brackets too.
    let is_a_term = |it: &Node| it.parent().is_some_and(|it| it.operator().starts_with('/'));
    let whole = node.parent().filter(|it| is_a_term(it) && it.descendants().len() == 4);
    let shorter = left.filter(|_| has_one || is_halved);
    let shorter = shorter.map(|it| Edit::of(kind, whole.unwrap_or(node), it.text()));
    // In a loop's head, `i < n - 1` had better lose its `- 1` than gain a `=`.
    let oddness = if is_halved { 5 } else { -2 * i32::from(kind == Kind::Bound) };
    edits.extend(shorter.map(|it| it.odd(oddness)));

    let is_a_list = |it: &Node| it.kind().ends_with("argument_list");
    let Some(owner) = node.ancestors().skip(1).find(|it| !is_a_list(it)) else { return };
    let is_last = node.is_field("value") || node.is_field("right");
    let is_stored = is_last && (owner.is(&["init_declarator"]) || owner.is(&Node::ASSIGNMENTS));
    let is_an_index = owner.subscript().is_some_and(|it| it.1 == node && !node.is(&["slice"]));
    let is_an_end = owner.callee() == "range" && !node.is_field("function")
        || node.is_in_a_loops_head() && is_last && !code.is_python();
    let is_given = is_stored || owner.is(&["return_statement"]) || owner.prints();
    let is_a_turn = is_given && node.loops().iter().any(|it| it.counter() == Some(node.text()));
    // The loop over the turns may have been copied for 5, with its answer.
    edits.extend(is_a_turn.then(|| Edit::of(Kind::Digit, node, "5")));
    let is_a_formula = node.operator() == "-" && left.is_some();
    let is_a_value = is_a_turn || is_a_formula && (is_stored || owner.operator().is_empty());
    if has_one || node.is(&Node::NUMBERS) || !(is_an_index || is_an_end || is_a_value) {
        return;
    }
    let half = if code.is_python() { "·//·2" } else { "·/·2" };
    let oddness = if is_an_index && node.is(&["identifier"]) { 12 } else { 3 };
    let mut add = |old: Node, new: String| edits.push(Edit::of(kind, old, new).odd(oddness));
    let halved = (is_an_end && left.is_none()).then_some(half);
    for ending in ["·+·1", "·-·1"].into_iter().chain(halved) {
        add(node, node.text().to_owned() + &code.styled(ending));
    }
    if let Some(left) = left.filter(|it| is_an_end && is_halved && it.is(&["identifier"])) {
        add(left, code.styled(&format!("({}·+·1)", left.text())));
    }
}
