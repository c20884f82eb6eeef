//! Adding a part of 5 by repeating a neighbouring test, with one small change or none.

use std::ops::Range;

use super::{flow::joined, order};
use crate::judge::{
    hints::{
        code::Code,
        edit::{Edit, Side},
        kind::Kind,
    },
    source::splice::spliced,
};

/// `changes` are the edits of single expressions.
pub fn propose(code: &Code, changes: &[Edit]) -> Vec<Edit> {
    let mut edits = Vec::new();
    let last_of_five = code.tests().into_iter().rfind(|(_, site)| site.digit == 5);
    let Some((branch, _)) = last_of_five else { return edits };
    let new = || Edit::new(Kind::TestRepeated, branch.node);

    let either = branch.condition.operands(&["||", "or"]);
    let last = either[either.len() - 1];
    for (text, oddness) in variants(code, last.range(), changes) {
        edits.push(
            new().replace(branch.condition, joined(branch.condition, true, &text)).odd(oddness),
        );
    }
    for list in branch.condition.all(&["tuple", "list"]) {
        for item in list.children().pop().into_iter() {
            for (text, oddness) in variants(code, item.range(), changes) {
                edits.push(new().replace(item, format!("{}, {text}", item.text())).odd(oddness));
            }
        }
    }
    let Some(block) = branch.node.parent().filter(|it| it.is_block()) else { return edits };
    let units = order::units(block, &code.sites());
    for unit in units.iter().filter(|unit| unit.last() == Some(&branch.node)) {
        for tail in order::tails(unit) {
            for (text, oddness) in variants(code, tail[0].start()..branch.node.end(), changes) {
                edits.push(
                    new()
                        .insert(Side::After, branch.node, &tail[0].dedented(&text))
                        .odd(oddness + 1),
                );
            }
        }
    }
    edits
}

/// Some text as it is, and with each change that lies within it.
fn variants(code: &Code, part: Range<usize>, changes: &[Edit]) -> Vec<(String, i32)> {
    let mut variants = vec![(code.text[part.clone()].to_owned(), 0)];
    let kinds = [
        Kind::Subscripts,
        Kind::Turns,
        Kind::Function,
        Kind::Variable,
        Kind::OffByOne,
        Kind::Truth,
        Kind::Reversal,
    ];
    for change in changes.iter().filter(|it| kinds.contains(&it.kind) && !it.splices.is_empty()) {
        if change
            .splices
            .iter()
            .all(|(bytes, _)| part.start <= bytes.start && bytes.end <= part.end)
        {
            variants.extend(
                spliced(&code.text, part.clone(), &change.splices)
                    .map(|it| (it, change.oddness + 1)),
            );
        }
    }
    variants
}
