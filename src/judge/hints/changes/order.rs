//! Moving a test, with what it prints, to where its number belongs, or repeating or removing one.

use std::ops::Range;

use super::{Branch, Code, Edit, Kind, Node, Side, Site, flow::joined, spliced};

pub fn propose(code: &Code, edits: &mut Vec<Edit>) {
    let sites = code.sites();
    for first in code.branches().into_iter().filter(|it| it.chain()[0].node == it.node) {
        edits.extend(in_order(first, &sites));
    }
    for block in code.nodes().into_iter().filter(|it| it.is_block()) {
        let units = units(block, &sites);
        for (index, earlier) in units.iter().enumerate() {
            // A test that is one too many goes with as much as prepares for it alone.
            for (oddness, tail) in (-3..).zip(tails(earlier).into_iter().rev()) {
                let [.., step, _] = tail[..] else { continue };
                let new = Edit::new(Kind::StepRemoved, step).odd(oddness);
                edits.push(tail.iter().copied().fold(new, Edit::remove));
            }
            for later in &units[index + 1..] {
                let (first, second) = (earlier[earlier.len() - 1], later[later.len() - 1]);
                if digit_in(first, &sites) > digit_in(second, &sites) {
                    move_unit(earlier, Side::After, second, edits);
                    move_unit(later, Side::Before, first, edits);
                    move_unit(later, Side::Before, earlier[0], edits);
                }
            }
        }
    }
}

/// Sorts the branches of an `if` by their answers, and blames the first that has come too early.
fn in_order(first: Branch, sites: &[Site]) -> Option<Edit> {
    let (whole, mut chain) = (first.node, first.chain());
    chain.retain(|it| digit_in(it.body, sites).is_some());
    let mut sorted = chain.clone();
    sorted.sort_by_key(|it| digit_in(it.body, sites));
    let (early, _) = chain.iter().zip(&sorted).find(|(old, new)| old.node != new.node)?;
    let mut edit = Edit::new(Kind::TestMoved, early.node);
    edit.splices
        .extend(chain.iter().zip(sorted).map(|(old, new)| (old.range(), new.text().into())));
    let text = spliced(&whole.code.text, whole.range(), &edit.splices)?;
    Some(edit.switch(whole, Side::Instead, text))
}

fn digit_in(node: Node, sites: &[Site]) -> Option<u8> {
    sites.iter().find(|site| node.holds(site.node)).map(|site| site.digit)
}

/// Each statement of a block that gives an answer, after the statements that prepare for it.
fn units<'a>(block: Node<'a>, sites: &[Site]) -> Vec<Vec<Node<'a>>> {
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
fn tails<'a, 'b>(unit: &'b [Node<'a>]) -> [&'b [Node<'a>]; 3] {
    [unit.len() - 1, unit.len().saturating_sub(2), 0].map(|start| &unit[start..])
}

fn move_unit(unit: &[Node], side: Side, place: Node, edits: &mut Vec<Edit>) {
    let can_move = |it: &Node| it.means_the_same_at(place.start()) && !it.has_a_label();
    for (oddness, tail) in (i32::from(side == Side::Before)..).zip(tails(unit)) {
        let (first, test) = (tail[0], tail[tail.len() - 1]);
        if tail.iter().all(can_move) {
            let edit = tail.iter().copied().fold(Edit::new(Kind::TestMoved, test), Edit::remove);
            let text = first.dedented(&first.code.text[first.start()..test.end()]);
            edits.push(edit.insert(side, place, &text).odd(oddness));
        }
    }
}

/// Adds a part of 5 by repeating the last test for 5, as it is or with one of these `changes`.
pub fn repeats(code: &Code, changes: &[Edit]) -> Vec<Edit> {
    let Some((branch, _)) = code.tests().into_iter().rfind(|(_, site)| site.digit == 5) else {
        return Vec::new();
    };
    let variants = |part: Range<usize>| {
        let mut variants = vec![(code.text[part.clone()].to_owned(), 0)];
        // A change that lies elsewhere cannot be spliced into this part.
        for change in changes.iter().filter(|it| it.kind != Kind::Digit) {
            let text = spliced(&code.text, part.clone(), &change.splices);
            let oddness = if change.kind == Kind::Function { 0 } else { change.oddness };
            variants.extend(text.map(|it| (it, oddness + 1)));
        }
        variants
    };
    let (new, mut edits) = (Edit::new(Kind::TestRepeated, branch.node), Vec::new());
    let either = branch.condition.operands(&Node::EITHER);
    for (text, oddness) in variants(either[either.len() - 1].range()) {
        let longer = joined(branch.condition, true, &text);
        edits.push(new.clone().replace(branch.condition, longer).odd(oddness));
    }
    let units = units(branch.node.parent().unwrap_or(branch.node), &code.sites());
    for tail in units.iter().filter(|it| it.last() == Some(&branch.node)).flat_map(|it| tails(it)) {
        for (text, oddness) in variants(tail[0].start()..branch.node.end()) {
            let text = tail[0].dedented(&text);
            edits.push(new.clone().insert(Side::After, branch.node, &text).odd(oddness + 1));
        }
    }
    edits
}
