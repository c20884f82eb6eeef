//! Rewriting the row and the column of one access, as any of the eight transforms.

use std::ops::Range;

use super::{Code, Edit, Kind, Node, spliced};

/// The row or the column of an access. It need not be a node: `i * n + n - 1 - j` has none for its column.
#[derive(Clone)]
struct Index<'a> {
    text: &'a str,
    bytes: Range<usize>,
    names: Vec<Node<'a>>,
}

pub fn propose(code: &Code, edits: &mut Vec<Edit>) {
    let accesses = Vec::from_iter(code.nodes().into_iter().filter_map(access));
    let mut formulas = Vec::from_iter(accesses.iter().flat_map(|it| it.1.clone()));
    formulas.retain(|it| it.text.contains('-'));
    for (access, indices) in &accesses {
        rewrite(*access, indices, &formulas, edits);
    }
}

/// A cell is written as `a[i][j]`, as `a[i * n + j]` or as `get(i, j)`.
fn access(node: Node<'_>) -> Option<(Node<'_>, [Index<'_>; 2])> {
    let code = node.code;
    let counters = Vec::from_iter(node.heads().into_iter().filter_map(Node::counter));
    let is_counted = |part: &Node| part.names().iter().any(|it| counters.contains(&it.text()));
    let places = if let Some((inner, column)) = node.subscript() {
        let is_whole = !column.is(&["slice"]) && !node.is_under(&Node::SUBSCRIPTS);
        [inner.subscript().filter(|_| is_whole)?.1.range(), column.range()]
    } else if node.operator() == "*" {
        let sums = node.ancestors().skip(1).take_while(|it| ["+", "-"].contains(&it.operator()));
        let end = sums.last()?.end();
        let column = code.text[node.end()..end].trim_start().strip_prefix('+')?.trim_start();
        let factors = node.children();
        let row = factors.iter().find(|it| is_counted(it)).or(factors.first())?;
        [row.range(), end - column.len()..end]
    } else {
        let mut arguments = node.arguments();
        arguments.retain(|it| is_counted(it) && it.all(&Node::SUBSCRIPTS).is_empty());
        [arguments.first()?.range(), arguments.get(1)?.range()]
    };
    let index = |bytes: Range<usize>| {
        let mut names = code.root().around(&bytes).names();
        names.retain(|it| bytes.contains(&it.start()));
        Index { text: &code.text[bytes.clone()], bytes, names }
    };
    Some((node, places.map(index)))
}

/// `formulas` are the program's indices that count from the other end.
fn rewrite(access: Node, old: &[Index; 2], formulas: &[Index], edits: &mut Vec<Edit>) {
    let (code, size) = (access.code, access.code.size_at(access.start()));
    let counters = Vec::from_iter(access.heads().into_iter().filter_map(Node::counter));
    // Of `t[j][n-1-i] = a[i][j]`, a teacher would correct the side that has the formula, and never the other.
    let is_plain = counters.starts_with(&[old[1].text, old[0].text])
        || counters == [old[1].text] && !old[0].text.contains(['-', '+']);
    let statement = access.statement().unwrap_or(access).range();
    if is_plain && formulas.iter().any(|it| statement.contains(&it.bytes.start)) {
        return;
    }
    // The pupil's own indices stay, or what worked them out would be left with nothing to do. A name that
    // starts a formula is likelier to be the last index.
    let own = old.iter().flat_map(|it| it.names.clone()).filter(|it| it.sort() == "int");
    let (ends, own): (Vec<_>, Vec<_>) = own.partition(|it| it.is_field("left"));
    let mut indices = Vec::new();
    let [own, ends] = [own, ends].map(|names| names.into_iter().map(Node::text));
    // A function of `(i, j)` has no loop, and may have used one of the two twice.
    let others = formulas.iter().flat_map(|it| &it.names).filter(|_| counters.is_empty());
    let others = others.filter(|it| it.means_the_same_at(access.start())).map(|it| it.text());
    for name in own.chain(counters.iter().copied()).chain(ends).chain(others) {
        let is_new = !indices.contains(&name) && size.as_deref() != Some(name);
        indices.extend(is_new.then_some(name));
    }
    let [a, b, ..] = indices[..] else { return };
    let forms = |index: &str| {
        // A formula of theirs for one index serves for the other too, and the nearest is the likeliest.
        let for_this_index = |Index { bytes, names, .. }: &Index| {
            let is_known = names.iter().all(|it| it.means_the_same_at(access.start()));
            let mut names = names.iter().filter(|it| [a, b].contains(&it.text()));
            let (Some(name), None, true) = (names.next(), names.next(), is_known) else {
                return None;
            };
            let text = spliced(&code.text, bytes.clone(), &[(name.range(), index.into())])?;
            Some((bytes.start.abs_diff(access.start()), text))
        };
        let mut forms =
            Vec::from_iter(formulas.iter().filter_map(for_this_index).min().map(|it| it.1));
        for first in code.seen.origin.unwrap_or([0, 1]) {
            forms.extend(size.as_ref().map(|size| code.mirrored(size, index, first == 1)));
        }
        forms.dedup_by(|a, b| terms(a) == terms(b));
        forms.push(index.into());
        forms
    };
    for (first, second) in [(a, b), (b, a)] {
        for mut row in forms(first) {
            if access.operator() == "*" && row != first && !row.starts_with('(') {
                row = format!("({row})");
            }
            for column in &forms(second) {
                let mut edit = Edit::new(Kind::Subscripts, access).odd(25 * i32::from(is_plain));
                for (old, new) in old.iter().zip([&row, column]) {
                    if terms(old.text) != terms(new) {
                        edit = edit.splice(access, old.bytes.clone(), new.clone()).odd(1);
                    }
                }
                edits.push(edit);
            }
        }
    }
}

/// These are the same for `n-1-i` and `(n - i) - 1`.
fn terms(sum: &str) -> Vec<String> {
    let sum = sum.replace(' ', "");
    let plain = if sum.contains("-(") { sum } else { sum.replace(['(', ')'], "") };
    let mut terms = Vec::from_iter(plain.replace('-', "+-").split('+').map(String::from));
    terms.sort();
    terms
}
