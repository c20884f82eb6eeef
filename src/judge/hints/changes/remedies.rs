//! The changes that a warning calls for. They alter what a trial cannot, such as a declaration, or mend
//! a source that does not build at all. They are few, and so each is judged as a source of its own.

use std::ops::Range;

use super::remarks;
use crate::judge::{
    compiler::{dialect::windows, messages::Remark},
    diagnosis::source_checks::{Stray, is_invisible, strays},
    hints::{
        code::{Code, Node},
        edit::{Edit, Side},
        kind::Kind,
    },
    judgement::Judgement,
    source::{Source, splice::Splice},
    warning::Concern,
};

/// With this many, a row of ten can be counted from 1 and read as a string.
const ROOMY: &str = "12";

pub fn propose(code: &Code, judgement: &Judgement) -> Vec<Edit> {
    let mut edits = Vec::new();
    for warning in judgement.warnings.iter().filter(|it| judgement.is_explained_by(it)) {
        let on_line = |node: &Node| Some(node.line()) == warning.line;
        match &warning.concern {
            Concern::LineNumbers => {
                edits.extend(of_splices(code, Kind::LineNumbers, line_numbers(&code.text)))
            }
            Concern::FullWidth(_) => {
                edits.extend(of_splices(code, Kind::Punctuation, punctuation(code)))
            }
            Concern::LibraryName(name) => {
                let new = code.fresh_name(&format!("my_{name}"));
                let uses = code
                    .all(&["identifier"])
                    .into_iter()
                    .filter(|it| it.text() == name && !it.is_under(&["qualified_identifier"]));
                let edit = of_splices(
                    code,
                    Kind::Rename,
                    uses.map(|it| (it.range(), new.clone())).collect(),
                );
                edits.extend(edit.map(|it| Edit { lines: Vec::from_iter(warning.line), ..it }));
            }
            Concern::Optimize | Concern::WindowsOnly(_) => {
                edits.extend(of_splices(code, Kind::Refused, refused(code)))
            }
            Concern::Unsynced { .. } => {
                let calls = code
                    .statements()
                    .into_iter()
                    .filter(|it| on_line(it) && it.text().contains("sync_with_stdio"));
                edits.extend(calls.map(|it| Edit::new(Kind::Unsynced, it).remove(it)));
            }
            Concern::FileName(_) => edits.extend(file_names(code, judgement)),
            // An array that is overrun at a small N is not too short: the index is wrong.
            Concern::OutOfBounds(None | Some(9..)) | Concern::BadAddress(9..) => {
                edits.extend(larger_arrays(code, warning.line))
            }
            Concern::MissingReturn { .. } => {
                let is_meant =
                    |it: &Node| on_line(it) || it.field("body").is_some_and(|body| on_line(&body));
                for function in code.all(&["function_definition"]).into_iter().filter(is_meant) {
                    edits.extend(returns(function));
                }
            }
            _ => {}
        }
    }
    for remark in [Remark::EmptyBody, Remark::Uncalled, Remark::FallsThrough, Remark::Shadow] {
        let lines =
            Vec::from_iter(judgement.remarks.iter().filter(|it| it.1 == remark).map(|it| it.0));
        edits.extend(remarks::propose(code, remark, &lines).filter(|_| !lines.is_empty()));
    }
    if code.seen.patterns.is_empty() {
        edits.extend(cells_as_characters(code));
    }
    if judgement.last_words().is_some_and(|it| it.contains("TypeError")) {
        edits.extend(size_as_a_number(code));
    }
    edits
}

fn of_splices(code: &Code, kind: Kind, splices: Vec<Splice>) -> Option<Edit> {
    let lines = Vec::from_iter(splices.iter().map(|(bytes, _)| code.line_at(bytes.start)).take(3));
    (!splices.is_empty()).then(|| Edit { lines, splices, ..Edit::new(kind, code.root()) })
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
            _ if is_invisible(symbol) => {
                splices.push((bytes, String::new()));
                continue;
            }
            _ if symbol.is_whitespace() => Some(' '),
            '！'..='～' => char::from_u32(u32::from(symbol) - u32::from('！') + u32::from('!')),
            '\u{2010}'..='\u{2015}' | '−' => Some('-'),
            '“' | '”' => Some('"'),
            '‘' | '’' => Some('\''),
            '【' => Some('['),
            '】' => Some(']'),
            '《' => Some('<'),
            '》' => Some('>'),
            '。' => Some('.'),
            _ => None,
        };
        splices.extend(plain.map(|plain| (bytes, plain.into())));
    }
    splices
}

fn refused(code: &Code) -> Vec<Splice> {
    let mut splices = Vec::new();
    for node in code.root().descendants() {
        let text = node.text().trim_end();
        let new = match node.kind() {
            "preproc_call" if text.contains("optimize") => "",
            "preproc_include"
                if windows::HEADERS.iter().any(|it| text.to_lowercase().contains(it)) =>
            {
                ""
            }
            "expression_statement" if ["getch();", "_getch();"].contains(&text) => "",
            "identifier" if ["scanf_s", "printf_s"].contains(&text) => text.trim_end_matches("_s"),
            "primitive_type"
                if node.parent().is_some_and(|it| it.text().starts_with("void main")) =>
            {
                "int"
            }
            _ => continue,
        };
        splices.push((node.start()..node.start() + text.len(), new.into()));
    }
    splices
}

/// The files get their right names or, for Luogu, are not opened at all.
fn file_names(code: &Code, judgement: &Judgement) -> Vec<Edit> {
    let (rules, mut splices, mut reopenings) = (&judgement.rules, Vec::new(), Vec::new());
    for name in code
        .all(&Node::STRINGS)
        .into_iter()
        .filter(|it| it.text().contains('.') && it.is_under(&["argument_list"]))
    {
        let Some(statement) =
            name.statement().or(name.ancestors().find(|it| it.is(&["declaration"])))
        else {
            continue;
        };
        let call =
            name.ancestors().nth(2).filter(|it| it.is(&Node::CALLS)).unwrap_or(statement).text();
        let writes = ["\"w", "'w", "ofstream", "out"].iter().any(|sign| call.contains(sign));
        let (quote, right) = (
            &name.text()[name.text().len() - 1..],
            if writes { rules.output_file() } else { rules.input_file() },
        );
        if !name.text().contains(&format!("{quote}{right}{quote}")) {
            splices.push((name.range(), format!("{quote}{right}{quote}")));
        }
        reopenings.extend(call.starts_with("freopen").then_some(statement));
    }
    let mut edits = Vec::from_iter(of_splices(code, Kind::FileName, splices));
    if let Some(&first) = reopenings.first() {
        let removal = reopenings
            .iter()
            .fold(Edit::new(Kind::FileName, first), |edit, &it| edit.blame(it).remove(it));
        // A source with USACO's header means to use its files.
        edits.insert(if code.text.contains("LANG:") { edits.len() } else { 0 }, removal);
    }
    edits
}

/// First the arrays that the line names are enlarged, and then all that are as tight.
fn larger_arrays(code: &Code, line: Option<usize>) -> Vec<Edit> {
    let named = Vec::from_iter(
        code.all(&["identifier"]).into_iter().filter(|it| Some(it.line()) == line).map(Node::text),
    );
    let (mut near, mut all): (Vec<Splice>, Vec<Splice>) = (Vec::new(), Vec::new());
    for array in code.all(&["array_declarator"]) {
        let Some(bytes) = array.field("size").and_then(tight_number) else { continue };
        let declaration =
            array.ancestors().find(|it| it.kind().ends_with("declaration")).unwrap_or(array);
        let is_named = declaration
            .all(&["identifier", "field_identifier"])
            .iter()
            .any(|it| named.contains(&it.text()));
        for list in [Some(&mut all), is_named.then_some(&mut near)].into_iter().flatten() {
            if list.iter().all(|(known, _)| *known != bytes) {
                list.push((bytes.clone(), ROOMY.into()));
            }
        }
    }
    let mut choices = vec![near, all];
    choices.dedup();
    choices.into_iter().filter_map(|it| of_splices(code, Kind::ArraySize, it)).collect()
}

/// Where a size of about ten is written: in the brackets, or in the constant that they name.
fn tight_number(size: Node) -> Option<Range<usize>> {
    let is_defined_by = |it: &Node| {
        it.field("name").or(it.field("declarator")).is_some_and(|name| name.text() == size.text())
    };
    let definition =
        size.code.all(&["preproc_def", "init_declarator"]).into_iter().find(is_defined_by);
    let value = definition.and_then(|it| it.field("value")).unwrap_or(size);
    let number =
        value.text().split_whitespace().next().filter(|it| ["9", "10", "11"].contains(it))?;
    let start = value.start() + value.text().find(number)?;
    Some(start..start + number.len())
}

/// A function that never returns a value needs none. Any other gets one at its end.
fn returns(function: Node) -> Vec<Edit> {
    let (Some(written), Some(last)) =
        (function.field("type"), function.field("body").and_then(|it| it.steps().pop()))
    else {
        return Vec::new();
    };
    let given = Vec::from_iter(
        function
            .all(&["return_statement"])
            .into_iter()
            .filter_map(|it| it.children().pop())
            .map(Node::text),
    );
    let mut values = Vec::from_iter(
        function
            .code
            .visible(last.end())
            .into_iter()
            .filter(|it| {
                function.range().contains(&it.scope.start)
                    && it.sort == written.text().replace(' ', "")
            })
            .take(1)
            .map(|it| it.name.as_str()),
    );
    match given.first().copied() {
        Some("false") => values.insert(0, "true"),
        Some("true") => values.insert(0, "false"),
        Some("0") => values.insert(0, "1"),
        Some(_) => values = vec!["7", "0"],
        None => {}
    }
    let ending = |value| {
        Edit::new(Kind::Return, function).insert(Side::After, last, &format!("return {value};"))
    };
    let as_void = given.is_empty().then(|| Edit::of(Kind::Return, written, "void"));
    as_void.into_iter().chain(values.into_iter().map(ending)).collect()
}

/// Neither `cin >> cell` nor `%d` can read `@` into an `int`.
fn cells_as_characters(code: &Code) -> Option<Edit> {
    let is_a_cell = |it: &Node| it.subscript().is_some_and(|(row, _)| row.subscript().is_some());
    let holds_ints = |it: &Node| {
        code.variable(it.text(), it.start()).is_some_and(|it| it.sort.starts_with("int[][]"))
    };
    let reads_one = |it: &Node| {
        it.is(&["expression_statement"])
            && it.reads()
            && it
                .all(&Node::SUBSCRIPTS)
                .iter()
                .any(|it| is_a_cell(it) && it.descendants().iter().any(holds_ints))
    };
    let readers = Vec::from_iter(code.statements().into_iter().filter(reads_one));
    let formats = readers.iter().flat_map(|it| it.all(&["string_literal"]));
    let mut splices =
        Vec::from_iter(formats.map(|it| (it.range(), it.text().replace("%d", " %c"))));
    for declaration in code.all(&["declaration", "parameter_declaration"]) {
        let Some(written) = declaration.field("type").filter(|it| it.text() == "int") else {
            continue;
        };
        let is_a_pattern =
            |it: &Node| it.is(&["array_declarator"]) && it.children()[0].is(&["array_declarator"]);
        let (patterns, others): (Vec<_>, Vec<_>) = declaration
            .children()
            .into_iter()
            .filter(|it| it.is_field("declarator"))
            .partition(is_a_pattern);
        let [patterns, others] = [patterns, others]
            .map(|list| Vec::from_iter(list.iter().map(|it| it.text())).join(&code.styled(",·")));
        if others.is_empty() {
            splices.push((written.range(), "char".into()));
        } else if !patterns.is_empty() {
            splices.push((
                declaration.range(),
                declaration.indented(&format!("int {others};\nchar {patterns};")),
            ));
        }
    }
    let lines = vec![readers.first()?.line()];
    of_splices(code, Kind::CellType, splices).map(|edit| Edit { lines, ..edit })
}

/// The first thing that Python reads is N, and it comes as a string.
fn size_as_a_number(code: &Code) -> Option<Edit> {
    let value = code
        .all(&["assignment"])
        .into_iter()
        .filter_map(|it| it.field("right"))
        .find(|it| it.reads())?;
    (value.callee() != "int")
        .then(|| Edit::of(Kind::Number, value, format!("int({})", value.text())))
}
