//! The slips that only Python invites: a reversal on the wrong axis, a list compared with a tuple, and
//! rows that two patterns share.

use super::{Code, Edit, Kind, Node, Side, writer};

const REVERSED: &str = "[::-1]";

pub fn propose(code: &Code, edits: &mut Vec<Edit>) {
    for statement in code.statements().into_iter().filter(|_| code.is_python()) {
        let mut values = statement.descendants();
        values.retain(|it| it.statement() == Some(statement) && may_be_a_sequence(*it));
        reversals(&values, edits);
        for &value in &values {
            conversions(value, edits);
        }
    }
    // A function that changes the rows that it is given changes its caller's pattern too.
    for step in code.all(&["for_statement"]).into_iter().filter(|it| it.loops().is_empty()) {
        let parameters = step.function().and_then(|it| it.field("parameters"));
        for given in parameters.map(Node::children).unwrap_or_default() {
            if let Some(writer) = writer(step, given) {
                let copy = format!("{0} = [row[:] for row in {0}]", given.text());
                let edit = Edit::new(Kind::OwnCopy, writer).insert(Side::Before, step, &copy);
                edits.push(edit.evident(true));
            }
        }
    }
    edits.extend(code.all(&["call"]).into_iter().filter_map(clockwise).reduce(Edit::and));
    edits.extend(code.branches().iter().flat_map(|it| each_compared(it.condition)));
    for product in code.all(&["binary_operator"]).into_iter().filter(|it| it.operator() == "*") {
        if let (Some(list), Some(count)) = (product.field("left"), product.field("right"))
            && let [first_row] = list.children()[..]
            && list.is(&["list"])
        {
            let rows = format!("[{} for _ in range({})]", first_row.text(), count.text());
            edits.push(Edit::of(Kind::Copy, product, rows).evident(true));
        }
    }
}

/// NumPy turns anticlockwise, unless its count is negative.
fn clockwise(call: Node) -> Option<Edit> {
    let last = call.arguments().pop().filter(|_| call.callee() == "rot90")?;
    let last = last.field("value").filter(|_| last.is(&["keyword_argument"])).unwrap_or(last);
    let text = match call.arguments().len() {
        1 => format!("{}, -1", last.text()),
        _ => format!("-{}", last.text()).replace("--", ""),
    };
    (last.text() != "2").then(|| Edit::of(Kind::Reversal, last, text).evident(true))
}

/// `b == x or y` compares only one of the two with `b`. Either operand of its `==` may be that `b`.
fn each_compared(condition: Node) -> Vec<Edit> {
    let is_compared = |it: &Node| it.is(&["comparison_operator"]);
    let (own, bare): (Vec<_>, Vec<_>) =
        condition.operands(&["or"]).into_iter().partition(is_compared);
    let with = |shared: Node| {
        let text = |it: Node| format!("{} == {}", it.text(), shared.text());
        bare.iter().map(|&it| Edit::of(Kind::EachCompared, it, text(it))).reduce(Edit::and)
    };
    own.iter().take(1).flat_map(|it| it.children()).filter_map(with).collect()
}

fn may_be_a_sequence(node: Node) -> bool {
    let is_a_target =
        node.is_field("left") && !node.is_under(&["comparison_operator", "binary_operator"]);
    let is_a_part = node.is_field("function")
        || node.is_under(&["attribute", "subscript", "expression_statement", "keyword_argument"]);
    let is_of_a_kind = match node.kind() {
        "identifier" => node.variable().is_some_and(|it| it.sort.is_empty()),
        "call" => !["range", "len", "int", "open", "str"].contains(&node.callee()),
        "subscript" => !node.is_a_cell(),
        "list_comprehension" => true,
        _ => false,
    };
    is_of_a_kind && !is_a_target && !is_a_part
}

/// A reversal is removed, added, moved within its statement, or made in each row.
fn reversals(values: &[Node], edits: &mut Vec<Edit>) {
    let add =
        |edit: Edit, value: Node| edit.splice(value, value.end()..value.end(), REVERSED.into());
    for &value in values {
        let inner = match value.callee() {
            "reversed" => value.arguments().pop(),
            _ => value.subscript().map(|it| it.0).filter(|_| value.text().ends_with(REVERSED)),
        };
        let Some(inner) = inner else {
            edits.push(add(Edit::new(Kind::Reversal, value), value).odd(12));
            continue;
        };
        let removal = Edit::of(Kind::Reversal, value, inner.text());
        for &other in values.iter().filter(|it| !value.holds(**it)) {
            edits.push(add(removal.clone(), other).odd(2));
        }
        let each = format!("[row{REVERSED} for row in {}]", inner.text());
        edits.push(removal);
        edits.extend(value.heads().is_empty().then(|| Edit::of(Kind::Reversal, value, each)));
    }
}

fn conversions(value: Node, edits: &mut Vec<Edit>) {
    let text = value.text();
    let row = if text.contains("row") { "cells" } else { "row" };
    let is_made_here = !value.is(&["identifier"]) && !value.is_under(&["comparison_operator"]);
    let is_a_row = value.is_field("body") || value.callee() == "strip" || value.callee() == "input";
    // It is best to make a pattern in the right form, and next best to convert it where it is compared.
    let oddness = if is_made_here || is_a_row { 0 } else { 4 };
    for conversion in ["list", "tuple", "''.join"] {
        let name = value.field("function").filter(|it| ["list", "tuple"].contains(&it.text()));
        edits.extend(name.map(|it| Edit::of(Kind::Sequence, it, conversion)));
        if is_a_row || value.callee() == "zip" {
            edits.push(Edit::of(Kind::Sequence, value, format!("{conversion}({text})")));
        }
        if value.is_under(&["return_statement", "assignment", "comparison_operator"]) {
            let source = match value.arguments()[..] {
                [inner] if value.callee() == "list" => inner.text(),
                _ => text,
            };
            let rows = format!("[{conversion}({row}) for {row} in {source}]");
            edits.push(Edit::of(Kind::Sequence, value, rows).odd(1 + oddness));
        }
    }
    let shared = match value.callee() {
        "list" => value.arguments().pop(),
        "copy" => value.arguments().pop().or(value.object()),
        _ if text.ends_with("[:]") => value.field("value"),
        _ if !value.is_under(&["assignment", "argument_list"]) => None,
        _ => Some(value).filter(|it| it.is(&["identifier"])),
    };
    if let Some(shared) = shared {
        let copy = format!("[{row}[:] for {row} in {}]", shared.text());
        // One who made a shallow copy meant to make a copy.
        edits.push(Edit::of(Kind::Copy, value, copy).odd(2).evident(shared != value));
    }
}
