//! Rewriting the two subscripts of an access, as any of the eight transforms.

use super::{Code, Edit, Kind, Node, spliced};

pub fn propose(code: &Code, edits: &mut Vec<Edit>) {
    let accesses = code.all(&Node::SUBSCRIPTS);
    let mut formulas = Vec::from_iter(accesses.iter().filter_map(|it| Some(it.subscript()?.1)));
    formulas.retain(|it| it.text().contains('-') && !it.is(&["slice"]));
    for (access, indices) in cells(code.root()) {
        rewrite(access, indices, &formulas, edits);
    }
    // With rows and columns exchanged throughout, a move of many assignments turns the other way, or mirrors on the other axis.
    for step in code.statements().into_iter().filter(|it| it.is_loop() && cells(*it).len() > 2) {
        let exchange = |edit: Edit, (_, [row, column]): (Node, [Node; 2])| {
            edit.blame(row).replace(row, column.text()).replace(column, row.text())
        };
        edits.push(cells(step).into_iter().fold(Edit::nowhere(Kind::Subscripts), exchange).odd(9));
    }
}

/// Each access to a cell, with its row and its column.
fn cells<'a>(node: Node<'a>) -> Vec<(Node<'a>, [Node<'a>; 2])> {
    let parts = |access: Node<'a>| {
        let (inner, column) = access.subscript().filter(|it| !it.1.is(&["slice"]))?;
        (!access.is_under(&Node::SUBSCRIPTS)).then_some((access, [inner.subscript()?.1, column]))
    };
    node.descendants().into_iter().filter_map(parts).collect()
}

/// `formulas` are the program's subscripts that count from the other end.
fn rewrite(access: Node, old: [Node; 2], formulas: &[Node], edits: &mut Vec<Edit>) {
    let (code, size) = (access.code, access.code.size_at(access.start()));
    let counters = Vec::from_iter(access.heads().into_iter().filter_map(Node::counter));
    // The pupil's own indices stay, or what worked them out would be left with nothing to do. A name that
    // starts a formula is likelier to be the last index.
    let own = old.iter().flat_map(|it| it.names()).filter(|it| it.sort() == "int");
    let (ends, own): (Vec<_>, Vec<_>) = own.partition(|it| it.is_field("left"));
    let mut indices = Vec::new();
    let [own, ends] = [own, ends].map(|names| names.into_iter().map(Node::text));
    for name in own.chain(counters.iter().copied()).chain(ends) {
        let is_new = !indices.contains(&name) && size.as_deref() != Some(name);
        indices.extend((is_new && indices.len() < 2).then_some(name));
    }
    let forms = |index: &str| {
        // A formula of theirs for one index serves for the other too, and the nearest is the likeliest.
        let for_this_index = |formula: &Node| {
            let mut names = formula.names();
            names.retain(|it| counters.contains(&it.text()) || it.text() == index);
            let [name] = names[..] else { return None };
            let distance = formula.start().abs_diff(access.start());
            let text = spliced(&code.text, formula.range(), &[(name.range(), index.into())])?;
            formula.means_the_same_at(access.start()).then_some((distance, text))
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
    // Of `t[j][n-1-i] = a[i][j]`, a teacher would correct the side that has the formula, and never the other.
    let is_plain = old[0].is(&["identifier"]) && counters.first() == Some(&old[1].text());
    indices.retain(|_| !is_plain || formulas.iter().all(|it| it.statement() != access.statement()));
    for (first, second) in indices.iter().flat_map(|a| indices.iter().map(move |b| (a, b))) {
        for row in forms(first).iter().filter(|_| first != second) {
            for column in &forms(second) {
                let mut edit = Edit::new(Kind::Subscripts, access).odd(20 * i32::from(is_plain));
                for (old, new) in old.into_iter().zip([row, column]) {
                    if terms(old.text()) != terms(new) {
                        edit = edit.replace(old, new).odd(1);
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
