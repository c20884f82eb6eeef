//! Rewriting the two subscripts of an access, as any of the eight transforms.

use crate::judge::hints::{
    code::{Code, Node},
    edit::Edit,
    kind::Kind,
};

/// A loop's counter, and whether it starts from 1.
type Counter<'a> = (&'a str, bool);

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
    let size = size_at(access, &counters);
    let indices = indices(old, size, &counters);
    let from_one = counters.first().is_some_and(|it| it.1);
    let forms = |index: &str| {
        let uses_only_it = |formula: &&Node| {
            let names = formula.all(&["identifier"]);
            let counts = |name: &str| names.iter().any(|it| it.text() == name);
            counts(index) && counters.iter().all(|(other, _)| *other == index || !counts(other))
        };
        let theirs =
            formulas.iter().filter(uses_only_it).find(|it| it.means_the_same_at(access.start()));
        let mut forms = Vec::from_iter(theirs.map(|it| it.text().to_owned()));
        forms.extend(size.map(|size| code.mirrored(size, index, from_one)));
        forms.dedup_by(|a, b| is_the_same(a, b));
        forms.push(index.into());
        forms
    };
    let statement = access.statement().unwrap_or(access);
    let old_shape = Shape::of(old.map(Node::text), &counters);
    // Of `t[j][n-1-i] = a[i][j]`, a teacher would correct the side that has the formula.
    let beside = access.parent().unwrap_or(access);
    let has_a_formula = formulas.iter().any(|it| beside.holds(*it));
    let mut oddness = if old_shape != Shape::Plain {
        0
    } else if has_a_formula {
        25
    } else {
        10
    };
    if !statement.is_loop() && statement.reads() {
        oddness += 30;
    }
    for (first, second) in indices.iter().flat_map(|a| indices.iter().map(move |b| (a, b))) {
        for row in forms(first).iter().filter(|_| first != second) {
            for column in &forms(second) {
                let mut edit = Edit::new(Kind::Subscripts, access).odd(oddness);
                for (old, new) in old.into_iter().zip([row, column]) {
                    if !is_the_same(old.text(), new) {
                        edit = edit.replace(old, new).odd(1);
                    }
                }
                edits.push(match Shape::of([row, column], &counters) {
                    Shape::Plain => edit.odd(-5),
                    // Spoiling a sound turn or mirror can make up for a step that is missing elsewhere.
                    Shape::OfFive
                        if old_shape != Shape::OfFive && !statement.is(&["if_statement"]) =>
                    {
                        edit.odd(22)
                    }
                    _ => edit,
                });
            }
        }
    }
}

/// What a pair of subscripts does, beside `[i][j]`.
#[derive(PartialEq, Eq)]
enum Shape {
    Plain,
    /// It is one of the three that only answer 5 needs.
    OfFive,
    Other,
}

impl Shape {
    fn of([row, column]: [&str; 2], counters: &[Counter]) -> Self {
        let [(inner, _), (outer, _), ..] = counters[..] else { return Self::Other };
        let has = |text: &str, name| {
            text.split(|it: char| !it.is_alphanumeric() && it != '_').any(|it| it == name)
        };
        match (row.contains('-'), column.contains('-')) {
            _ if (row, column) == (outer, inner) => Self::Plain,
            (true, false) if has(row, outer) && has(column, inner) => Self::OfFive,
            (true, true) | (false, false) if has(row, inner) && has(column, outer) => Self::OfFive,
            _ => Self::Other,
        }
    }
}

/// The variables that the subscripts have, and then the counters that they might have had.
fn indices<'a>(old: [Node<'a>; 2], size: Option<&str>, counters: &[Counter<'a>]) -> Vec<&'a str> {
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
    for (counter, _) in counters.iter().take(2) {
        if !indices.contains(counter) {
            indices.push(counter);
        }
    }
    indices.truncate(3);
    indices
}

/// What stands for N here: a variable, or else a length that the function asks for.
fn size_at<'a>(node: Node<'a>, counters: &[Counter]) -> Option<&'a str> {
    let is_no_counter = |size: &&str| counters.iter().all(|(counter, _)| counter != size);
    node.code.sizes(node.start()).into_iter().find(is_no_counter).or_else(|| {
        let calls = node.function().unwrap_or(node.code.root()).all(&Node::CALLS);
        let mut lengths =
            calls.into_iter().filter(|it| ["len", "size", "length"].contains(&it.callee()));
        lengths.find(|it| it.means_the_same_at(node.start())).map(Node::text)
    })
}

/// The innermost comes first.
fn counters_at(node: Node<'_>) -> Vec<Counter<'_>> {
    let mut heads = Vec::new();
    for ancestor in node.ancestors() {
        heads.extend(ancestor.children().into_iter().rev().filter(|it| it.is(&["for_in_clause"])));
        heads.extend(ancestor.is(&["for_statement"]).then_some(ancestor));
    }
    heads.into_iter().filter_map(|head| Some((head.counter()?, counts_from_one(head)))).collect()
}

fn counts_from_one(head: Node) -> bool {
    let mut text = head.head().to_owned();
    // For a macro, its definition may tell.
    let definition = format!("#define {}(", text.split('(').next().unwrap_or_default().trim());
    text.extend(head.code.text.lines().find(|line| line.starts_with(&definition)));
    ["=1;", "=1,", ",1,", "(1,", ">=1;", ">0;"]
        .iter()
        .any(|sign| text.replace(' ', "").contains(sign))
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
