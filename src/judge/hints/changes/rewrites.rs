//! Writing one move, or one comparison, again in the pupil's own names.

use crate::{
    Transform,
    judge::hints::{
        account::{Fault, Slip},
        code::{Code, Node},
        edit::{Edit, Side},
        kind::Kind,
        watch::cells::moved,
    },
};

/// Two loops over the cells of a pattern, with `i` and `j`.
pub struct Nest<'a> {
    pub code: &'a Code,
    pub size: String,
    pub origin: [usize; 2],
}

impl Nest<'_> {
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
        format!("{}\n{}{} {statement}", self.head(0), self.code.style.indent, self.head(1))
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
    let step = code.node(fault.statements[0]);
    let ([Some(from), Some(to)], Some(size)) =
        ([source, target].map(|it| code.node(it).cells()), code.size_at(step.start()))
    else {
        return Vec::new();
    };
    let nest = Nest { code, size, origin: code.seen.origin.unwrap_or_default() };
    let texts = if code.is_python() {
        in_python(&nest, step, [&from, &to], should)
    } else {
        in_c(&nest, step, [&from, &to], should)
    };
    let new = Edit { lines: Vec::from_iter(fault.line), ..Edit::new(Kind::MoveWritten, step) };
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
    if should == Transform::FlipLr {
        let rows =
            code.styled(&format!("{} reverse({to}[i].begin(),·{to}[i].end());", nest.head(0)));
        texts.extend(step.text().contains("reverse").then_some(rows));
        let half = Nest { size: code.styled(&format!("{}·/·2", nest.size)), ..*nest };
        let swap = code.styled(&format!("swap({to}[i][j],·{to}{moved});"));
        texts.push(format!("{}\n{}{} {swap}", nest.head(0), code.style.indent, half.head(1)));
    }
    let old = code.fresh_name("old");
    texts.push(format!(
        "char {old}[11][11];\n{}\n{}",
        copy(&old, "[i][j]", from),
        copy(to, &moved, &old)
    ));
    texts
}

fn in_python(nest: &Nest, step: Node, [from, to]: [&str; 2], should: Transform) -> Vec<String> {
    let cells = format!("{from}{} {}", nest.subscripts(should.inverse()), nest.head(1));
    let rows = [format!("[{cells}]"), format!("\"\".join({cells})"), format!("tuple({cells})")];
    let mut values = Vec::from_iter(
        (should == Transform::FlipLr).then(|| format!("[row[::-1] for row in {from}]")),
    );
    values.extend(rows.map(|row| format!("[{row} {}]", nest.head(0))));
    let starts = if step.is(&["return_statement"]) {
        vec!["return".into()]
    } else {
        vec![format!("{to} ="), format!("{to}[:] =")]
    };
    starts
        .iter()
        .flat_map(|start| values.iter().map(move |value| format!("{start} {value}")))
        .collect()
}

/// A comparison that gives its yes within the loops is decided by one cell: the first, or the last. The yes
/// belongs after the loops if it is returned, and before them if it is stored.
pub fn comparisons(code: &Code, edits: &mut Vec<Edit>) {
    for branch in code.branches() {
        let (node, condition) = (branch.node, branch.condition.without_brackets());
        let ([left, sign, right], Some(outermost)) = (&condition.parts()[..], node.loops().pop())
        else {
            continue;
        };
        let only =
            |body: Node<'_>| Some(body.steps()).filter(|it| it.len() == 1).map(|it| it[0].id());
        let after = outermost
            .siblings()
            .into_iter()
            .find(|it| it.start() > outermost.start())
            .filter(|it| it.is(&["return_statement"]));
        let otherwise = node.field("alternative").and_then(|it| it.children().pop());
        let (Some(then), Some(other)) = (only(branch.body), otherwise.or(after).and_then(only))
        else {
            continue;
        };
        let [yes, no] = match sign.kind() {
            "==" => [then, other],
            "!=" if otherwise.is_some() => [other, then],
            _ => continue,
        }
        .map(|it| code.node(it));
        let test = match code.is_python() {
            true => format!(
                "if {} != {}:\n{}{}",
                left.text(),
                right.text(),
                code.style.indent,
                no.text()
            ),
            false => {
                code.styled(&format!("if·({}·!=·{}) {}", left.text(), right.text(), no.text()))
            }
        };
        let edit = Edit::new(Kind::ComparisonWritten, node).replace(node, node.indented(&test));
        edits.push(match after {
            _ if !yes.is(&["return_statement"]) => edit.insert(Side::Before, outermost, yes.text()),
            Some(after) => edit.replace(after, yes.text()),
            None => edit.insert(Side::After, outermost, yes.text()),
        });
    }
}
