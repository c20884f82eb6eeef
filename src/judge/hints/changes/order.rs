//! Moving a test, with what it prints, to where its number belongs.

use crate::judge::hints::{
    code::{Code, Node, Site},
    edit::{Edit, Side},
    kind::Kind,
};

pub fn propose(code: &Code, edits: &mut Vec<Edit>) {
    let sites = code.sites();
    let tests = code.tests();
    // Where each answer overwrites the last, the right order is from 6 down to 1.
    let rises = tests.windows(2).filter(|pair| pair[0].1.digit < pair[1].1.digit).count();
    let falls = tests.windows(2).filter(|pair| pair[0].1.digit > pair[1].1.digit).count();
    let is_out_of_order = |earlier: Node, later: Node| {
        let digits = digit_in(earlier, &sites).zip(digit_in(later, &sites));
        digits.is_some_and(
            |(earlier, later)| if rises >= falls { earlier > later } else { earlier < later },
        )
    };
    for branch in code.branches() {
        let chain = branch.chain();
        let Some(from) = chain.iter().position(|it| it.node == branch.node) else { continue };
        for to in 0..chain.len() {
            if !is_out_of_order(chain[from.min(to)].body, chain[from.max(to)].body) {
                continue;
            }
            let mut texts = Vec::from_iter(chain.iter().map(|it| it.text()));
            let moved = texts.remove(from);
            texts.insert(to, moved);
            let (first, mut text, mut done) = (chain[0].node, String::new(), chain[0].node.start());
            for (place, new) in chain.iter().zip(texts) {
                text += &code.text[done..place.range().start];
                text += new;
                done = place.range().end;
            }
            let edit =
                Edit::new(Kind::TestMoved, branch.node).splice(first, first.start()..done, text);
            edits.push(edit.odd(i32::from(to < from)));
        }
    }
    for block in code.root().descendants().into_iter().filter(|it| it.is_block()) {
        let units = units(block, &sites);
        for (index, earlier) in units.iter().enumerate() {
            for later in &units[index + 1..] {
                let (first, second) = (earlier[earlier.len() - 1], later[later.len() - 1]);
                if is_out_of_order(first, second) {
                    move_unit(earlier, Side::After, second, edits);
                    move_unit(later, Side::Before, first, edits);
                    move_unit(later, Side::Before, earlier[0], edits);
                }
            }
        }
    }
}

fn digit_in(node: Node, sites: &[Site]) -> Option<u8> {
    sites.iter().find(|site| node.holds(site.node)).map(|site| site.digit)
}

/// Each statement of a block that gives an answer, after the statements that prepare for it.
pub fn units<'a>(block: Node<'a>, sites: &[Site]) -> Vec<Vec<Node<'a>>> {
    let (mut units, mut unit) = (Vec::new(), Vec::new());
    for statement in block.steps() {
        unit.push(statement);
        if statement.is(&["declaration"]) || statement.reads() {
            unit.clear();
        } else if digit_in(statement, sites).is_some() {
            units.push(std::mem::take(&mut unit));
        }
    }
    units
}

/// The test alone, with the statement before it, and with all that prepares for it.
pub fn tails<'a, 'b>(unit: &'b [Node<'a>]) -> Vec<&'b [Node<'a>]> {
    let mut starts = vec![unit.len() - 1, unit.len().saturating_sub(2), 0];
    starts.dedup();
    starts.into_iter().map(|start| &unit[start..]).collect()
}

fn move_unit(unit: &[Node], side: Side, place: Node, edits: &mut Vec<Edit>) {
    for (index, tail) in tails(unit).into_iter().enumerate() {
        let (first, test) = (tail[0], tail[tail.len() - 1]);
        let mut edit =
            Edit::new(Kind::TestMoved, test).odd(index as i32 + i32::from(side == Side::Before));
        for &statement in tail {
            edit = edit.remove(statement);
        }
        if tail.iter().all(|it| {
            it.means_the_same_at(place.start()) && it.all(&["labeled_statement"]).is_empty()
        }) {
            edits.push(edit.insert(
                side,
                place,
                &first.dedented(&first.code.text[first.start()..test.end()]),
            ));
        }
    }
}
