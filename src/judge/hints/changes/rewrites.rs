//! Writing one move, or one comparison, again in the pupil's own names.

use super::{Branch, Code, Edit, Kind, Node, Side, Transform, flow::joined, spliced};
use crate::judge::hints::{Fault, Slip, Syntax, watch::cells::moved};

/// Two loops over the cells of a pattern, with `i` and `j`.
pub struct Nest<'a> {
    code: &'a Code,
    size: String,
    origin: [usize; 2],
}

impl<'a> Nest<'a> {
    /// There is none where nothing stands for N.
    pub fn at(code: &'a Code, byte: usize) -> Option<Self> {
        Some(Self { code, size: code.size_at(byte)?, origin: code.seen.origin? })
    }

    /// The head of the loop over the rows, for 0, or over the columns, for 1.
    pub fn head(&self, axis: usize) -> String {
        let (Self { code, size, .. }, counter) = (self, ["i", "j"][axis]);
        code.styled(&match (code.is_python(), self.origin[axis]) {
            (true, 0) => format!("for {counter} in range({size})"),
            (true, _) => format!("for {counter} in range(1, {size} + 1)"),
            (false, 0) => format!("for·(int {counter}·=·0;·{counter}·<·{size};·{counter}++)"),
            (false, _) => format!("for·(int {counter}·=·1;·{counter}·<=·{size};·{counter}++)"),
        })
    }

    pub fn around(&self, statement: &str) -> String {
        let (outer, inner, tab) = (self.head(0), self.head(1), &self.code.style.indent);
        let under =
            |head: &str, body: &str| format!("{head}:\n{body}").replace('\n', &format!("\n{tab}"));
        match self.code.is_python() {
            true => under(&outer, &under(&inner, statement)),
            false => format!("{outer}\n{tab}{inner} {statement}"),
        }
    }

    /// The subscripts of the cell to which a transform takes `[i][j]`.
    pub fn subscripts(&self, transform: Transform) -> String {
        // In a pattern of four, row 0 and column 1 can be told apart wherever they go.
        let cell = moved(1, transform, 4);
        let subscript = |place| match place {
            0 => "i".into(),
            1 => "j".into(),
            2 => self.code.mirrored(&self.size, "j", self.origin[1] == 1),
            _ => self.code.mirrored(&self.size, "i", self.origin[0] == 1),
        };
        format!("[{}][{}]", subscript(cell / 4), subscript(cell % 4))
    }
}

/// The ways to write the move that a fault blames, the shortest first.
pub fn of_a_move(code: &Code, fault: &Fault) -> Vec<Edit> {
    let Slip::Move { should, source, target, .. } = fault.slip else { return Vec::new() };
    // To write it in place of a call would leave the function wrong.
    let [step] = fault.statements[..] else { return Vec::new() };
    let step = code.node(step);
    let [from, to] = [source, target].map(|it| code.node(it).cells());
    let (Some(from), Some(to), Some(nest)) = (from, to, Nest::at(code, step.start())) else {
        return Vec::new();
    };
    let write = if code.is_python() { in_python } else { in_c };
    let texts = write(&nest, step, [&from, &to], should);
    let new = Edit { lines: Vec::from_iter(fault.line), ..Edit::new(Kind::Rewritten, step) };
    (0..).zip(texts).map(|(index, text)| new.clone().rewrite(step, &text).odd(index)).collect()
}

fn in_c(nest: &Nest, step: Node, [from, to]: [&str; 2], should: Transform) -> Vec<String> {
    let (code, moved, mut texts) = (nest.code, nest.subscripts(should), Vec::new());
    let copy = |to: &str, subscripts: &str, from: &str| {
        nest.around(&code.styled(&format!("{to}{subscripts}·=·{from}[i][j];")))
    };
    if from != to {
        return vec![copy(to, &moved, from)];
    }
    if should == Transform::FlipLr && code.syntax == Syntax::Cpp {
        let rows =
            code.styled(&format!("{} reverse({to}[i].begin(),·{to}[i].end());", nest.head(0)));
        texts.extend(step.text().contains("reverse").then_some(rows));
        let half = Nest { size: code.styled(&format!("{}·/·2", nest.size)), ..*nest };
        let swap = code.styled(&format!("swap({to}[i][j],·{to}{moved});"));
        texts.push(format!("{}\n{}{} {swap}", nest.head(0), code.style.indent, half.head(1)));
    }
    let old = code.fresh_name("old");
    let [saved, back] = [copy(&old, "[i][j]", from), copy(to, &moved, &old)];
    texts.push(format!("char {old}[11][11];\n{saved}\n{back}"));
    texts
}

fn in_python(nest: &Nest, step: Node, [from, to]: [&str; 2], should: Transform) -> Vec<String> {
    let cells = format!("{from}{} {}", nest.subscripts(should.inverse()), nest.head(1));
    let rows = [format!("[{cells}]"), format!("\"\".join({cells})"), format!("tuple({cells})")];
    let mut values = rows.map(|row| format!("[{row} {}]", nest.head(0))).to_vec();
    if should == Transform::FlipLr {
        values.insert(0, format!("[row[::-1] for row in {from}]"));
    }
    let starts = match step.is(&["return_statement"]) {
        true => vec!["return".into()],
        false => vec![format!("{to} ="), format!("{to}[:] =")],
    };
    starts.iter().flat_map(|start| values.iter().map(move |it| format!("{start} {it}"))).collect()
}

/// The body of the function that a comparison lies in is written again, for each of the eight. A function that
/// also makes a move would lose it.
pub fn of_a_comparing_function(comparison: Node) -> Option<Vec<Edit>> {
    let (code, body) = (comparison.code, comparison.function()?.field("body")?);
    let moves = body.own_call().is_some() || body.targets().iter().any(|it| it.is_a_cell());
    let steps = if moves { Vec::new() } else { body.steps() };
    let (first, last) = (*steps.first()?, *steps.last()?);
    let [left, right] = comparison.children()[..] else { return None };
    let [a, b] = [left, right].map(|operand| operand.names().first()?.cells());
    let (a, b, nest) = (a?, b?, Nest::at(code, first.start())?);
    let [no, yes] = [false, true].map(|it| code.statement(&format!("return {}", code.truth(it))));
    let written = |transform| {
        let differs = format!("{a}[i][j]·!=·{b}{}", nest.subscripts(transform));
        let text = format!("{}\n{yes}", nest.around(&code.only_if(&differs, &no)));
        let mut edit = Edit::new(Kind::Rewritten, comparison);
        edit.splices.push((first.start()..last.end(), first.indented(&text)));
        // It returns, so in a trial the old body can stay behind it.
        edit.switch(first, Side::Before, text)
    };
    Some(Transform::ALL.map(written).into())
}

/// With `same = a[i][j] == b[i][j]` in the loops, the last cell decides. With `five = same(a, b)` after another, the last test does.
pub fn of_a_stored_result(flag: Node) -> Option<Edit> {
    let value = flag.parent()?.field("right")?;
    let compares = value.without_brackets().parts().get(1)?.kind() == "==";
    let is_for_a_cell = compares && !value.loops().is_empty();
    let kind = if is_for_a_cell { Kind::ComparisonWritten } else { Kind::Stop };
    let (start, kept) = (value.start(), joined(flag, !is_for_a_cell, ""));
    let edit = Edit::new(kind, value).splice(value, start..start, kept);
    (compares || value.is_an_own_call() && flag.rank() == 0).then_some(edit)
}

/// A comparison that gives its yes within the loops is decided by one cell: the first, or the last. The yes
/// belongs after the loops if it is returned, and before them if it is stored.
pub fn of_a_comparison(branch: Branch<'_>) -> Option<Edit> {
    let (node, outermost) = (branch.node, branch.node.loops().pop()?);
    let [left, sign, right] = branch.condition.without_brackets().parts()[..] else { return None };
    let after = outermost.later().first().copied().filter(|it| it.is(&["return_statement"]));
    let otherwise = node.field("alternative").and_then(|it| it.children().pop());
    let (yes, no) = match (sign.kind(), otherwise) {
        ("==", _) => (branch.body, otherwise.or(after)?),
        ("!=", Some(otherwise)) => (otherwise, branch.body),
        _ => return None,
    };
    let [yes] = yes.steps()[..] else { return None };
    let no = if let [only] = no.steps()[..] { only } else { no };
    let differs = format!("{}·!=·{}", left.text(), right.text());
    let test = node.code.only_if(&differs, &node.dedented(no.text()));
    let edit = Edit::of(Kind::ComparisonWritten, node, node.indented(&test));
    let is_given = |text: &str| text == yes.text() || text.ends_with(&format!(" {}", yes.text()));
    let is_stored = !yes.is(&["return_statement"]);
    Some(match after {
        _ if is_stored && outermost.earlier().iter().any(|it| is_given(it.text())) => edit,
        _ if is_stored => edit.insert(Side::Before, outermost, yes.text()),
        Some(after) => edit.replace(after, yes.text()),
        None => edit.insert(Side::After, outermost, yes.text()),
    })
}

/// Each comparison of cells in a statement gets a flag, which one cell that differs clears for good.
pub fn of_mixed_tests(statement: Node) -> Option<Edit> {
    let (code, outermost) = (statement.code, statement.nest().next()?);
    let (mut flags, mut starts, mut lines) = (Vec::new(), Vec::new(), String::new());
    for comparison in statement.field("condition").unwrap_or(statement).descendants() {
        let [left, sign, right] = comparison.parts()[..] else { continue };
        if sign.is(&["==", "!="]) && [left, right].iter().all(|it| !it.names().is_empty()) {
            let flag = code.fresh_name(&format!("ok{}", flags.len() + 1));
            let set = |value| code.statement(&format!("{flag}·=·{}", code.truth(value)));
            starts.push(code.flag_sort().to_owned() + &set(true));
            lines += &(code.only_if(&format!("{}·!=·{}", left.text(), right.text()), &set(false))
                + "\n");
            let not = if sign.is(&["=="]) { "" } else { code.not() };
            flags.push((comparison.range(), not.to_owned() + &flag));
        }
    }
    lines += &statement.dedented(&spliced(&code.text, statement.range(), &flags)?);
    let edit = Edit::new(Kind::Unmixed, statement).rewrite(statement, &lines);
    // A trial declares the flags within the switch that holds their loop.
    let switched = starts.concat() + &spliced(&code.text, outermost.range(), &edit.splices)?;
    let edit = edit.insert(Side::Before, outermost, &starts.join("\n"));
    Some(Edit { switches: Vec::new(), ..edit }.switch(outermost, Side::Instead, switched))
}
