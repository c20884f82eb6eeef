//! Changing how the input is read, and what is printed beside the answer.
//!
//! Both patterns are mostly read in the same wrong way, so one edit here mends every such place.

use super::{Code, Edit, Kind, Node};

pub fn propose(code: &Code, edits: &mut Vec<Edit>) {
    let mut everywhere = |kind, change: &dyn Fn(Node) -> Option<String>| {
        let mut edit = Edit::nowhere(kind);
        for (node, text) in code.nodes().into_iter().filter_map(|it| Some((it, change(it)?))) {
            edit = edit.blame(node).replace(node, text);
        }
        edits.push(edit);
    };
    everywhere(Kind::LineEnds, &space_before_a_character);
    // What reads N is sound more often than what reads the rows.
    everywhere(Kind::LineEnds, &|it| row_without_its_end(it).filter(|_| !it.heads().is_empty()));
    everywhere(Kind::LineEnds, &row_without_its_end);
    everywhere(Kind::ReadTarget, &row_from_one);
    everywhere(Kind::ReadTarget, &address);
    everywhere(Kind::ExtraText, &number_alone);
    edits.extend(characters_without_blanks(code));
    for printing in code.nodes().into_iter().filter(|it| it.operator() == "<<") {
        if let [left, right] = printing.children()[..]
            && (right.is(&Node::STRINGS) || right.text() == "endl")
        {
            edits.push(Edit::of(Kind::ExtraText, printing, left.text()));
        }
    }
}

fn call_around(node: Node<'_>) -> Option<Node<'_>> {
    node.parent().filter(|it| it.is(&["argument_list"]))?.parent()
}

fn is_scanned(node: Node) -> bool {
    call_around(node).is_some_and(|call| call.callee().ends_with("scanf"))
}

fn space_before_a_character(format: Node) -> Option<String> {
    let text = format.text();
    (is_scanned(format) && text.replace(" %c", "").contains("%c"))
        .then(|| text.replace(" %c", "%c").replace("%c", " %c"))
}

/// `cell = getchar()` takes line ends for cells. Once it skips them, no call need throw them away.
fn characters_without_blanks(code: &Code) -> Option<Edit> {
    let change = |call: Node| {
        let is_plain = |it: &Node| it.is(&["expression_statement", "declaration"]);
        let (statement, owner) = (call.statement().filter(is_plain)?, call.parent()?);
        let cell = owner.field("left").or(owner.field("declarator")).map_or("", Node::text);
        let mut text = code.styled(&match (call.callee(), call.object()) {
            ("get", Some(stream)) if call.arguments().is_empty() => {
                format!("{}·>>·{cell};", stream.text())
            }
            ("getchar", None) => format!("scanf(\" %c\",·&{cell});"),
            _ => return None,
        });
        if statement.is(&["declaration"]) {
            text = format!("char {cell}; {text}");
        }
        if owner == statement {
            return Some(Edit::nowhere(Kind::LineEnds).remove(statement));
        }
        owner.is_under(&[statement.kind()]).then(|| Edit::of(Kind::LineEnds, statement, text))
    };
    let edits = code.all(&Node::CALLS).into_iter().filter_map(change);
    edits.reduce(Edit::and).filter(|it| !it.lines.is_empty())
}

fn row_without_its_end(call: Node) -> Option<String> {
    let is_kept_whole =
        !call.is_under(&["attribute"]) && call_around(call).is_none_or(|it| it.callee() != "int");
    let arguments = call.object().into_iter().chain(call.arguments()).map(Node::text);
    let text = match (call.callee(), &Vec::from_iter(arguments)[..]) {
        ("readline" | "input", [] | [_]) if is_kept_whole => format!("{}.strip()", call.text()),
        ("readlines", [file]) => format!("{file}.read().split()"),
        ("getline", [stream, row, ..]) => format!("{stream}·>>·{row}"),
        ("gets", [row]) => format!("scanf(\"%s\",·{row})"),
        ("fgets", [row, _, file]) => format!("fscanf({file},·\"%s\",·{row})"),
        _ => return None,
    };
    Some(call.code.styled(&text))
}

/// A row is read to column 0, but the loops count from 1.
fn row_from_one(row: Node) -> Option<String> {
    let is_read = is_scanned(row) || row.is_field("right") && row.parent()?.operator() == ">>";
    let is_a_row = row.subscript()?.0.sort().starts_with("char[][]");
    (is_read && is_a_row).then(|| row.text().to_owned() + &row.code.styled("·+·1"))
}

fn address(target: Node) -> Option<String> {
    let is_a_value = target.sort() == "int" || target.is_a_cell();
    (is_scanned(target) && is_a_value).then(|| format!("&{}", target.text()))
}

/// Words in a format, and the prompt of Python's `input`, are printed too.
fn number_alone(text: Node) -> Option<String> {
    match call_around(text).filter(|_| text.is(&Node::STRINGS))?.callee() {
        "input" => Some(String::new()),
        "printf" | "fprintf" if text.text().contains("%d") => Some("\"%d\\n\"".into()),
        _ => None,
    }
}
