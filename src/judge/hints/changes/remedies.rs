//! The changes that a warning calls for, or a sure sign in the text. They alter what a trial cannot, such as a
//! declaration, or mend a source that does not build. They are few, and so each is judged as a source of its own.

use std::ops::Range;

use super::{Code, Edit, Kind, Node, Side, Splice, remarks};
use crate::judge::{
    Judgement, Source,
    compiler::{dialect::windows, messages::Remark},
    diagnosis::source_checks::{Stray, is_invisible, strays},
    hints::{Account, clues},
    warning::{Concern, Warning},
};

/// With this many, a row of ten can be counted from 1 and read as a string.
const ROOMY: &str = "12";
/// Chinese marks, and the English ones that they stand for.
const MARKS: [&str; 2] = ["−“”‘’【】《》。", "-\"\"''[]<>."];

/// The likely ones come before the search and the others after it, since a warning may well be harmless.
pub fn propose(code: &Code, account: &Account, judgement: &Judgement) -> [Vec<Edit>; 2] {
    let (mut edits, mut others) = (Vec::new(), Vec::new());
    for warning in &judgement.warnings {
        let is_likely = judgement.is_explained_by(warning)
            || warning.concern == Concern::MissingReturn { happened: true };
        let can_wait = clues::is_for_a_large_size(&warning.concern) && !account.faults.is_empty();
        let list = if is_likely && !can_wait { &mut edits } else { &mut others };
        list.extend(of_a_warning(code, judgement, warning));
    }
    for remark in [Remark::EmptyBody, Remark::Uncalled, Remark::FallsThrough, Remark::Shadow] {
        let lines = judgement.remarks.iter().filter(|it| it.1 == remark).map(|it| it.0);
        let edit = remarks::propose(code, remark, &Vec::from_iter(lines));
        // Most shadows are harmless, so at first it is not enough that more cases pass without them.
        others.extend(edit.clone().filter(|_| remark == Remark::Shadow));
        edits.extend(edit.map(|it| it.odd(i32::from(remark == Remark::Shadow))));
    }
    edits.extend(room_for_the_end(code));
    let loops = code.all(&["for_statement"]).into_iter().filter_map(own_counter);
    edits.extend(of_splices(code, Kind::SharedCounter, loops.collect()));
    edits.extend(rows_by_their_cells(code));
    if code.seen.patterns.is_empty() {
        edits.extend(cells_as_characters(code));
    }
    if judgement.last_words().is_some_and(|it| it.contains("TypeError")) {
        edits.extend(size_as_a_number(code));
    }
    [edits, others]
}

fn of_a_warning(code: &Code, judgement: &Judgement, warning: &Warning) -> Vec<Edit> {
    let on_line = |node: &Node| Some(node.line()) == warning.line;
    let (mut more, mut functions) = (Vec::new(), code.all(&["function_definition"]));
    let (kind, splices) = match &warning.concern {
        Concern::LineNumbers => (Kind::LineNumbers, line_numbers(&code.text)),
        Concern::FullWidth(_) => (Kind::Punctuation, punctuation(code)),
        Concern::LibraryName(name) => (Kind::Rename, renamed(code, name)),
        Concern::Optimize | Concern::WindowsOnly(_) => (Kind::Refused, refused(code)),
        Concern::Unsynced { .. } => {
            let mut calls = code.statements();
            calls.retain(|it| on_line(it) && it.text().contains("sync_with_stdio"));
            return Vec::from_iter(calls.pop().map(|it| Edit::new(Kind::Unsynced, it).remove(it)));
        }
        Concern::FileName(_) => return file_names(code, judgement),
        Concern::OutOfBounds(Some(size @ 6..)) | Concern::BadAddress(size @ 9..) => {
            (Kind::ArraySize, larger_arrays(code, warning.line, size - 1))
        }
        Concern::OutOfBounds(None) => (Kind::ArraySize, larger_arrays(code, warning.line, 9)),
        // An array that is overrun at a small N is not too short: the index is wrong, or the row is empty.
        Concern::OutOfBounds(_) | Concern::BadAddress(_) => {
            let cells = code.all(&Node::SUBSCRIPTS).into_iter();
            return Vec::from_iter(cells.filter_map(room_in_a_row).reduce(Edit::and));
        }
        Concern::MissingReturn { .. } => {
            let splices = functions.iter().filter_map(as_void).collect();
            functions.retain(|it| it.children().iter().any(on_line));
            more.extend(functions.into_iter().flat_map(returns));
            (Kind::Return, splices)
        }
        _ => return Vec::new(),
    };
    of_splices(code, kind, splices).into_iter().chain(more).collect()
}

fn of_splices(code: &Code, kind: Kind, splices: Vec<Splice>) -> Option<Edit> {
    let lines = Vec::from_iter(splices.iter().map(|(bytes, _)| code.line_at(bytes.start)));
    (!splices.is_empty()).then(|| Edit { lines, splices, ..Edit::nowhere(kind) })
}

fn line_numbers(text: &str) -> Vec<Splice> {
    let (mut splices, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let number = line.trim_start_matches([' ', '\t']);
        let rest = number.trim_start_matches(|it: char| it.is_ascii_digit());
        if rest.len() < number.len() {
            let rest = rest.strip_prefix(['.', ':', '|']).unwrap_or(rest);
            let rest = rest.strip_prefix([' ', '\t']).unwrap_or(rest);
            splices.push((start..start + line.len() - rest.len(), String::new()));
        }
        start += line.len();
    }
    splices
}

fn punctuation(code: &Code) -> Vec<Splice> {
    let mut splices = Vec::new();
    for Stray { symbol, bytes, .. } in strays(&Source::of_text(code.syntax, code.text.clone())) {
        let plain = match symbol {
            _ if symbol.is_whitespace() => Some(' '),
            '！'..='～' => char::from_u32(u32::from(symbol) - u32::from('！') + u32::from('!')),
            '\u{2010}'..='\u{2015}' => Some('-'),
            _ => MARKS[0].chars().zip(MARKS[1].chars()).find(|it| it.0 == symbol).map(|it| it.1),
        };
        let plain = is_invisible(symbol).then(String::new).or(plain.map(String::from));
        splices.extend(plain.map(|it| (bytes, it)));
    }
    splices
}

fn renamed(code: &Code, name: &str) -> Vec<Splice> {
    let mut uses = code.root().names();
    uses.retain(|it| it.text() == name && !it.is_under(&["qualified_identifier"]));
    uses.iter().map(|it| (it.range(), code.fresh_name(&format!("my_{name}")))).collect()
}

fn refused(code: &Code) -> Vec<Splice> {
    let mut splices = Vec::new();
    for node in code.nodes() {
        let text = node.text().trim_end();
        let is_for_windows = windows::HEADERS.iter().any(|it| text.to_lowercase().contains(it));
        let is_of_main = node.parent().is_some_and(|it| it.text().starts_with("void main"));
        let new = match node.kind() {
            "preproc_call" if text.contains("optimize") => "",
            "preproc_include" if is_for_windows => "",
            "expression_statement" if ["getch();", "_getch();"].contains(&text) => "",
            "identifier" if ["scanf_s", "printf_s"].contains(&text) => text.trim_end_matches("_s"),
            "primitive_type" if is_of_main => "int",
            _ => continue,
        };
        splices.push((node.start()..node.start() + text.len(), new.into()));
    }
    splices
}

/// The files get their right names or, for Luogu, are not opened at all.
fn file_names(code: &Code, judgement: &Judgement) -> Vec<Edit> {
    let (rules, mut splices, mut reopenings) = (&judgement.rules, Vec::new(), Vec::new());
    for name in code.all(&Node::STRINGS).into_iter().filter(|it| it.text().contains('.')) {
        let call = name.ancestors().nth(2).filter(|_| name.is_under(&["argument_list"]));
        let Some(call) = call else { continue };
        let call = if call.is(&Node::CALLS) { call } else { call.parent().unwrap_or(call) };
        let writes = ["\"w", "'w", "ofstream", "out"].iter().any(|sign| call.text().contains(sign));
        let right = if writes { rules.output_file() } else { rules.input_file() };
        let right = format!("{0}{right}{0}", &name.text()[name.text().len() - 1..]);
        splices.extend((name.text() != right).then(|| (name.range(), right)));
        reopenings.extend(call.statement().filter(|_| call.callee() == "freopen"));
    }
    let mut edits = Vec::from_iter(of_splices(code, Kind::FileName, splices));
    if !reopenings.is_empty() {
        let remove = |edit: Edit, it: Node| edit.blame(it).remove(it);
        let removal = reopenings.into_iter().fold(Edit::nowhere(Kind::FileName), remove);
        // A source with USACO's header means to use its files.
        edits.insert(if code.text.contains("LANG:") { edits.len() } else { 0 }, removal);
    }
    edits
}

/// Patterns that are handed to one function must keep one shape, so all grow together. Any other array must be
/// named on the line of the warning.
fn larger_arrays<'a>(code: &'a Code, line: Option<usize>, least: usize) -> Vec<Splice> {
    let mut named = code.root().names();
    named.retain(|it| line.is_none_or(|line| it.line() == line));
    let may_be_short =
        |name: &Node| name.rank() > 1 || named.iter().any(|it| it.text() == name.text());
    let mut arrays = code.all(&["array_declarator"]);
    // A type or a member has a name of another kind, and is taken for a pattern.
    let name_of =
        |it: &Node<'a>| it.descendants().into_iter().find(|it| it.kind().ends_with("identifier"));
    arrays.retain(|it| {
        name_of(it).is_some_and(|name| !name.is(&["identifier"]) || may_be_short(&name))
    });
    let sizes = arrays.into_iter().filter_map(|it| tight_number(it.field("size")?, least));
    sizes.map(|it| (it, ROOMY.into())).collect()
}

/// A row that is read as a string needs a place after its N cells. The checks may not see the library write there.
/// Patterns that are handed to one function must keep one shape, so all grow together.
fn room_for_the_end(code: &Code) -> Option<Edit> {
    let is_a_row = |it: &Node| it.rank() == 1 && !it.is_under(&Node::SUBSCRIPTS);
    let takes_a_row = |it: Node| it.text().contains("%s") || it.descendants().iter().any(is_a_row);
    let mut readers = code.all(&["expression_statement"]);
    readers.retain(|it| it.reads() && takes_a_row(*it));
    let filled = Vec::from_iter(readers.into_iter().flat_map(Node::names).map(Node::variable));
    let is_filled = |it| rows_of_length(it).is_some_and(|rows| filled.contains(&rows.variable()));
    let mut lengths = code.root().names();
    lengths.retain(|it| rows_of_length(*it).is_some() && it.stands_for_n());
    lengths.sort_by_key(|it| !is_filled(*it));
    lengths.first().filter(|it| is_filled(**it))?;
    let longer = |name: Node| {
        let more = if name.is_under(&["binary_expression"]) { "(N·+·1)" } else { "N·+·1" };
        (name.range(), code.styled(more).replace('N', name.text()))
    };
    of_splices(code, Kind::ArraySize, lengths.into_iter().map(longer).collect())
}

/// This is `a` for the last `n` of `char a[n][n]`, and for that of `a[i] = new char[n]` or `a[i] = malloc(n)`.
fn rows_of_length(name: Node<'_>) -> Option<Node<'_>> {
    let owners = ["array_declarator", "init_declarator", "assignment_expression"];
    let owner = name.ancestors().find(|it| it.is(&owners))?;
    let (rows, text) = (*owner.names().first()?, owner.text().replace(' ', ""));
    let is_last = name.is_field("size") && !owner.is_under(&[owners[0], "pointer_declarator"]);
    let is_new = text.contains("newchar[") || text.contains("malloc(");
    let is_a_row = is_new && !text.contains("sizeof(char*");
    (rows.sort().starts_with("char[") && (is_last || is_a_row)).then_some(rows)
}

/// A string or a vector has no cells until it gets its length. One that has none was never seen to hold a pattern.
fn room_in_a_row(cell: Node) -> Option<Edit> {
    let (code, rows) = (cell.code, cell.subscript()?.0.subscript()?.0);
    let is_written = cell.is_field("left") && cell.is_under(&Node::ASSIGNMENTS)
        || cell.parent()?.operator() == ">>";
    let can_grow = ["char", "int", "bool"].iter().all(|it| !rows.sort().starts_with(it));
    let is_alike = |it: Node| it.text() == rows.text() && it.variable() == rows.variable();
    let was_whole = code.seen.patterns.keys().any(|&it| is_alike(code.node(it)));
    let outermost = cell.nest().next().filter(|_| is_written && can_grow && !was_whole)?;
    let head = code.text[outermost.start()..outermost.field("body")?.start()].trim_end();
    let size = code.size_at(cell.start())? + if head.contains("<=") { "·+·1" } else { "" };
    let text = format!("{head} {}[{}].resize({size});", rows.text(), outermost.counter()?);
    Some(Edit::new(Kind::RowLength, cell).insert(Side::Before, outermost, &code.styled(&text)))
}

/// A loop may count with a global, and call a function that counts with it too.
fn own_counter(head: Node) -> Option<Splice> {
    let name = head.field("initializer")?.field("left")?;
    let (own, others) = (name.variable()?, head.code.root().targets());
    let is_shared = others.iter().any(|&it| it.variable() == Some(own) && head.calls(it));
    is_shared.then(|| (name.start()..name.start(), "int ".into()))
}

/// `==` between two arrays of characters compares their addresses.
fn rows_by_their_cells(code: &Code) -> Option<Edit> {
    let compared = |it: Node| {
        let [left, sign, right] = it.parts()[..] else { return None };
        let (a, b, operator) = (left.text(), right.text(), sign.text());
        let call = match (left.rank(), right.rank()) {
            (1, 1) => format!("strcmp({a},·{b})·{operator}·0"),
            (2, 2) => format!("memcmp({a},·{b},·sizeof({b}))·{operator}·0"),
            _ => return None,
        };
        let is_one = sign.is(&["==", "!="]) && left.names().first()?.sort().starts_with("char[");
        is_one.then(|| (it.range(), code.styled(&call)))
    };
    let splices = code.nodes().into_iter().filter_map(compared).collect();
    let mut edit = of_splices(code, Kind::RowsCompared, splices)?;
    if !["string.h>", "cstring>", "stdc++.h>"].iter().any(|it| code.text.contains(it)) {
        let start = code.all(&["preproc_include"]).first().map_or(0, |it| it.start());
        edit.splices.push((start..start, format!("#include <string.h>{}", code.line_end())));
    }
    Some(edit)
}

/// Where a size from `least` to 11 is written: in the brackets, or in the constant that they name.
fn tight_number(size: Node, least: usize) -> Option<Range<usize>> {
    let definitions = size.code.all(&["preproc_def", "init_declarator"]);
    let definition = definitions.into_iter().find(|it| it.children()[0].text() == size.text());
    let value = definition.and_then(|it| it.field("value")).unwrap_or(size);
    let number = value.text().split_whitespace().next()?;
    number.parse().ok().filter(|it| (least..=11).contains(it))?;
    let start = value.start() + value.text().find(number)?;
    Some(start..start + number.len())
}

/// A function that never returns a value needs no type. One who forgets that does so in each.
fn as_void(function: &Node) -> Option<Splice> {
    let is_silent = function.all(&["return_statement"]).iter().all(|it| it.children().is_empty());
    let written = function.field("type").filter(|it| is_silent && it.text() != "void")?;
    (function.function_name() != "main").then(|| (written.range(), "void".into()))
}

/// Any other gets a value at its end.
fn returns(function: Node) -> Vec<Edit> {
    let last = function.field("body").and_then(|it| it.steps().pop());
    let (Some(written), Some(last)) = (function.field("type"), last) else { return Vec::new() };
    let given = function.all(&["return_statement"]).iter().rev().find_map(|it| it.children().pop());
    let mut locals = function.code.visible(last.end());
    let sort = written.text().replace(' ', "");
    locals.retain(|it| it.scope.start > function.start() && it.sort == sort);
    let mut values = match given.map(Node::text) {
        Some("false") => vec!["true"],
        Some("true") => vec!["false"],
        Some("0") => vec!["1"],
        Some(_) if function.code.sites().iter().any(|it| function.holds(it.node)) => vec!["7", "0"],
        Some(_) => vec!["0"],
        None => Vec::new(),
    };
    values.extend(locals.first().map(|it| &*it.name));
    let new = Edit::new(Kind::Return, function);
    let ending = |value| new.clone().insert(Side::After, last, &format!("return {value};"));
    values.into_iter().map(ending).collect()
}

/// Neither `cin >> cell` nor `%d` can read `@` into an `int`.
fn cells_as_characters(code: &Code) -> Option<Edit> {
    let array = |reader: &Node| {
        let name =
            reader.descendants().into_iter().find(|it| it.is_a_cell())?.names().first().copied()?;
        name.variable().filter(|it| it.sort.contains("int")).map(|it| code.line_at(it.scope.start))
    };
    let mut readers = code.all(&["expression_statement"]);
    readers.retain(|it| it.reads() && array(it).is_some());
    let formats = readers.iter().flat_map(|it| it.all(&["string_literal"]));
    let mut splices =
        Vec::from_iter(formats.map(|it| (it.range(), it.text().replace("%d", " %c"))));
    let rows = code.all(&["template_argument_list"]).into_iter().filter(|it| it.text() == "<int>");
    // A list of numbers is no row, unless some pattern is made of such lists.
    let rows = rows.filter(|_| code.variables.iter().any(|it| it.sort == "vector<vector<int>>"));
    splices.extend(rows.map(|it| (it.range(), "<char>".into())));
    for declaration in code.all(&["declaration", "parameter_declaration"]) {
        let Some(written) = declaration.field("type").filter(|it| it.text() == "int") else {
            continue;
        };
        let is_a_pattern =
            |it: &Node| it.is(&["array_declarator"]) && it.children()[0].is(&["array_declarator"]);
        let declarators = declaration.children().into_iter().filter(|it| it.is_field("declarator"));
        let (patterns, others): (Vec<_>, Vec<_>) = declarators.partition(is_a_pattern);
        if others.is_empty() && !patterns.is_empty() {
            splices.push((written.range(), "char".into()));
        } else if !patterns.is_empty() {
            let both = format!("int {};\nchar {};", code.listed(&others), code.listed(&patterns));
            splices.push((declaration.range(), declaration.indented(&both)));
        }
    }
    let lines = Vec::from_iter(readers.iter().filter_map(array));
    (!lines.is_empty()).then(|| Edit { lines, splices, ..Edit::nowhere(Kind::CellType) })
}

/// The first thing that Python reads is N, and it comes as a string.
fn size_as_a_number(code: &Code) -> Option<Edit> {
    let value = code.nodes().into_iter().find(|it| it.is_under(&["assignment"]) && it.reads())?;
    let number = format!("int({})", value.text());
    (value.callee() != "int").then(|| Edit::of(Kind::Number, value, number))
}
