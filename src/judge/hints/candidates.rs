//! What the search chooses among: single edits, and the same edit at several places.

use std::{cmp::Reverse, collections::BTreeMap};

use foldhash::HashMap;

use super::{Edit, Kind, aim::Aim, changes, code::Code, trial::Choice};

/// A build with more would be slow. The dearest edits are the ones left out.
const MOST_IN_A_TRIAL: usize = 450;
/// Any more of one kind are kept only if there is room, or they would crowd the later kinds out.
const SHARE_OF_A_KIND: usize = 70;
/// An edit for a later fault is tried only after those for the one before.
const NEXT_FAULT: i32 = 40;
const SEVERAL_PLACES: i32 = 25;

/// An edit as the pupil sees it, and the switches that turn it on in a trial.
#[derive(Clone)]
pub struct Candidate {
    pub choice: Choice,
    /// It has one of these for each place.
    pub edits: Vec<Edit>,
    /// This is the place of its aim among all.
    pub aim: usize,
    cost: i32,
}

/// Returns all that a trial is built with, and the candidates with the cheapest first.
pub fn find(code: &Code, aims: &[Aim]) -> (Vec<Edit>, Vec<Candidate>) {
    let mut aimed = Vec::new();
    for edit in changes::propose(code, aims) {
        let cost = |(index, aim): (usize, &Aim)| {
            Some((aim.cost(&edit)? + NEXT_FAULT * index as i32, index))
        };
        // An edit that lies in the step of one fault must not be told as the mend of another.
        let costs = Vec::from_iter(aims.iter().enumerate().filter_map(cost));
        let own = costs.iter().min_by_key(|it| (aims[it.1].nearness(&edit).is_none(), it.0));
        aimed.extend(costs.iter().min().zip(own).map(|(least, own)| (least.0, own.1, edit)));
    }
    // Of two places that are alike, the later is likelier to be a copy that was left unchanged.
    aimed.sort_by_key(|it| (it.0, it.2.flag.is_none().then(|| Reverse(it.2.splices[0].0.start))));
    let mut counts = HashMap::default();
    let (mut aimed, spare): (Vec<_>, Vec<_>) = aimed.into_iter().partition(|it| {
        *counts.entry(it.2.kind).and_modify(|count| *count += 1).or_insert(1) <= SHARE_OF_A_KIND
    });
    aimed.extend(spare);
    aimed.truncate(MOST_IN_A_TRIAL);
    let mut candidates = Vec::new();
    for (number, &(cost, aim, ref edit)) in aimed.iter().enumerate() {
        candidates.push(Candidate { choice: vec![number], edits: vec![edit.clone()], aim, cost });
    }
    // Where no fault is known, only a slip in a loop's head is likely to be repeated. Others pass by accident.
    let is_aimed = |it: &Candidate| it.edits[0].kind == Kind::Bound || aims[it.aim].is_sure();
    candidates.extend(twins(code, &candidates).into_iter().filter(is_aimed));
    candidates.sort_by_key(|it| it.cost);
    (aimed.into_iter().map(|it| it.2).collect(), candidates)
}

/// A slip is often made again and again, as in both loops of a pair, and then no edit alone mends anything.
fn twins(code: &Code, singles: &[Candidate]) -> Vec<Candidate> {
    let mut groups = BTreeMap::<_, Vec<&Candidate>>::new();
    for single in singles {
        let Edit { kind, splices, switches, .. } = &single.edits[0];
        // A wrong formula may be copied. A plain index is the same at many places that have nothing in common.
        if let ([(bytes, new)], Some(switch)) = (&splices[..], switches.first())
            && (*kind != Kind::Subscripts || code.text[bytes.clone()].contains('-'))
        {
            // A statement that is added for each row is no twin of one that is added once.
            let node = code.root().around(&switch.node);
            let place =
                (node.kind(), switch.side as u8, bytes.is_empty().then(|| node.loops().len()));
            let change = (format!("{kind:?}"), &code.text[bytes.clone()], new.trim(), place);
            groups.entry(change).or_default().push(single);
        }
    }
    let mut twins = Vec::new();
    for group in groups.values_mut() {
        group.sort_by_key(|it| it.edits[0].splices[0].0.start);
        let whole = group.windows(group.len()).filter(|it| it.len() > 2);
        for alike in group.windows(2).chain(whole) {
            let clash = |pair: &[&Candidate]| pair[0].edits[0].clashes_with(&pair[1].edits[0]);
            let best = alike.iter().min_by_key(|it| it.cost);
            if let Some(best) = best.filter(|_| !alike.windows(2).any(clash)) {
                twins.push(Candidate {
                    choice: alike.iter().map(|it| it.choice[0]).collect(),
                    edits: alike.iter().map(|it| it.edits[0].clone()).collect(),
                    cost: best.cost + SEVERAL_PLACES,
                    ..**best
                });
            }
        }
    }
    twins
}
