//! The changes that are worth trying. Each file proposes a few kinds, and knows nothing of the search.

mod flow;
pub mod missing;
mod names;
mod numbers;
mod order;
mod python;
mod reading;
pub mod remedies;
mod repeats;
mod steps;
mod subscripts;

use foldhash::HashSet;

use super::{code::Code, edit::Edit};
use crate::{TransformSet, judge::source::splice::spliced};

/// `missed` are the transforms that get a wrong answer when they alone match.
pub fn propose(code: &Code, missed: TransformSet) -> Vec<Edit> {
    let mut edits = Vec::new();
    let in_expressions =
        [subscripts::propose, numbers::propose, names::propose, reading::propose, python::propose];
    for propose in in_expressions {
        propose(code, &mut edits);
    }
    let repeats = repeats::propose(code, missed, &edits);
    edits.extend(repeats);
    for propose in [steps::propose, flow::propose, order::propose] {
        propose(code, &mut edits);
    }
    edits.retain(|edit| edit.can_be_switched || code.is_python());
    // Two kinds may arrive at the same text, and any may arrive at the pupil's own.
    let mut seen = HashSet::from_iter([code.text.clone()]);
    edits.retain(|edit| {
        spliced(&code.text, 0..code.text.len(), &edit.splices).is_some_and(|text| seen.insert(text))
    });
    edits
}
