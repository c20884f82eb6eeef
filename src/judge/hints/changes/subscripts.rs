//! Rewriting the two subscripts of an access, as any of the eight transforms.

use crate::judge::hints::{
    code::{Code, Node},
    edit::Edit,
    kind::Kind,
};

pub fn propose(code: &Code, edits: &mut Vec<Edit>) {
    let accesses = code.all(&Node::SUBSCRIPTS);
    let mut formulas =
        Vec::from_iter(accesses.iter().filter_map(|it| it.subscript()).map(|it| it.1));
    formulas.retain(|it| it.text().contains('-') && !it.is(&["slice"]));
    for access in accesses.into_iter().filter(|it| !it.is_under(&Node::SUBSCRIPTS)) {
        if let Some((inner, column)) = access.subscript().filter(|it| !it.1.is(&["slice"]))
            && let Some((_, row)) = inner.subscript()
        {
            rewrite(access, [row, column], &formulas, edits);
        }
    }
}

/// `formulas` are the program's subscripts that count from the other end.
fn rewrite(access: Node, old: [Node; 2], formulas: &[Node], edits: &mut Vec<Edit>) {
    let (code, counters) = (access.code, counters_at(access));
    let size = code.size_at(access.start());
    let indices = indices(old, size.as_deref(), &counters);
    let forms = |index: &str| {
        let uses_only_it = |formula: &&Node| {
            let names = formula.all(&["identifier"]);
            let counts = |name: &str| names.iter().any(|it| it.text() == name);
            counts(index) && counters.iter().all(|other| *other == index || !counts(other))
        };
        let theirs =
            formulas.iter().filter(uses_only_it).find(|it| it.means_the_same_at(access.start()));
        let mut forms = Vec::from_iter(theirs.map(|it| it.text().to_owned()));
        for first in code.seen.origin.unwrap_or([0, 1]) {
            forms.extend(size.as_ref().map(|size| code.mirrored(size, index, first == 1)));
        }
        forms.dedup_by(|a, b| is_the_same(a, b));
        forms.push(index.into());
        forms
    };
    // Of `t[j][n-1-i] = a[i][j]`, a teacher would correct the side that has the formula.
    let is_plain = old.iter().map(|it| it.text()).eq(counters.iter().take(2).rev().copied());
    for (first, second) in indices.iter().flat_map(|a| indices.iter().map(move |b| (a, b))) {
        for row in forms(first).iter().filter(|_| first != second) {
            for column in &forms(second) {
                let mut edit = Edit::new(Kind::Subscripts, access).odd(8 * i32::from(is_plain));
                for (old, new) in old.into_iter().zip([row, column]) {
                    if !is_the_same(old.text(), new) {
                        edit = edit.replace(old, new).odd(1);
                    }
                }
                edits.push(edit);
            }
        }
    }
}

/// The variables that the subscripts have, and then the counters that they might have had.
fn indices<'a>(old: [Node<'a>; 2], size: Option<&str>, counters: &[&'a str]) -> Vec<&'a str> {
    let mut indices = Vec::new();
    for name in old.into_iter().flat_map(|it| it.all(&["identifier"])) {
        let is_a_number =
            name.code.variable(name.text(), name.start()).is_none_or(|it| it.sort == "int");
        let is_in_the_size =
            size.is_some_and(|size| size.split(['.', '(', ')']).any(|it| it == name.text()));
        if is_a_number && !is_in_the_size && !indices.contains(&name.text()) {
            indices.push(name.text());
        }
    }
    for counter in counters.iter().take(2) {
        if !indices.contains(counter) {
            indices.push(counter);
        }
    }
    indices.truncate(3);
    indices
}

/// The innermost comes first.
fn counters_at(node: Node<'_>) -> Vec<&str> {
    let mut heads = Vec::new();
    for ancestor in node.ancestors() {
        heads.extend(ancestor.children().into_iter().rev().filter(|it| it.is(&["for_in_clause"])));
        heads.extend(ancestor.is(&["for_statement"]).then_some(ancestor));
    }
    heads.into_iter().filter_map(Node::counter).collect()
}

/// Whether two sums have the same terms, as `n-1-i` and `(n - i) - 1` have.
fn is_the_same(a: &str, b: &str) -> bool {
    let terms = |sum: &str| {
        let sum = sum.replace(' ', "");
        let plain = if sum.contains("-(") { sum } else { sum.replace(['(', ')'], "") };
        let mut terms = Vec::from_iter(plain.replace('-', "+-").split('+').map(String::from));
        terms.sort();
        terms
    };
    terms(a) == terms(b)
}
