//! The changes that are worth trying. Each file proposes a few kinds, and knows nothing of the search.

mod flow;
mod missing;
mod names;
mod numbers;
mod order;
mod python;
mod reading;
mod remarks;
pub mod remedies;
mod repeats;
mod rewrites;
mod steps;
mod subscripts;

use foldhash::HashSet;

use super::{aim::Aim, code::Code, edit::Edit, kind::Kind};
use crate::Transform;

/// The costlier kinds are proposed only if some aim wants them.
pub fn propose(code: &Code, aims: &[Aim]) -> Vec<Edit> {
    let is_wanted = |kind| aims.iter().any(|aim| aim.wants(kind));
    let mut edits = Vec::new();
    for propose in
        [subscripts::propose, numbers::propose, names::propose, reading::propose, python::propose]
    {
        propose(code, &mut edits);
    }
    if is_wanted(Kind::TestRepeated) {
        edits.extend(repeats::propose(code, &edits));
    }
    for propose in [steps::propose, flow::propose, order::propose, rewrites::comparisons] {
        propose(code, &mut edits);
    }
    edits.extend(
        aims.iter().flat_map(|aim| aim.fault).flat_map(|fault| rewrites::of_a_move(code, fault)),
    );
    let keeps_six = is_wanted(Kind::SavedEarlier) || is_wanted(Kind::Postponed);
    for transform in Transform::ALL {
        if is_wanted(Kind::TestWritten(transform)) || keeps_six && transform == Transform::Identity
        {
            edits.extend(missing::propose(code, transform));
        }
    }
    // Two ways may arrive at the same change, and any may arrive at the pupil's own text.
    let mut seen = HashSet::default();
    edits.retain(|edit| {
        edit.splices.iter().any(|(bytes, text)| code.text[bytes.clone()] != *text)
            && seen.insert((edit.kind, edit.splices.clone()))
    });
    edits
}
