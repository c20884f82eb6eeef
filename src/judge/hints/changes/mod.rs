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
mod rewrites;
mod steps;
mod subscripts;

use std::slice;

use foldhash::HashSet;

use super::{
    Aim, Code, Kind, Node, Splice,
    account::writer,
    code::{Branch, Site},
    edit::{Edit, Side},
    spliced,
};
use crate::Transform;

/// The costlier kinds are proposed only if some aim wants them.
pub fn propose(code: &Code, aims: &[Aim]) -> Vec<Edit> {
    let mut edits = Vec::new();
    subscripts::propose(code, &mut edits);
    numbers::propose(code, &mut edits);
    names::propose(code, &mut edits);
    reading::propose(code, &mut edits);
    python::propose(code, &mut edits);
    if aims.iter().any(|aim| aim.wants(Kind::TestRepeated)) {
        edits.extend(order::repeats(code, &edits));
    }
    steps::propose(code, &mut edits);
    flow::propose(code, &mut edits);
    order::propose(code, &mut edits);
    edits.extend(code.branches().into_iter().filter_map(rewrites::of_a_comparison));
    edits.extend(code.root().targets().into_iter().filter_map(rewrites::of_a_stored_result));
    for aim in aims {
        edits.extend(aim.fault.into_iter().flat_map(|fault| rewrites::of_a_move(code, fault)));
        let mixed = aim.test().filter(|_| aim.wants(Kind::Unmixed));
        edits.extend(mixed.and_then(|it| rewrites::of_mixed_tests(code.node(it.statement))));
        // Where no fault is known, any test's comparison may be the broken one.
        let tests = aim.test().map_or(&aim.account.tests[..], slice::from_ref);
        let comparisons = tests.iter().map(|it| code.node(it.place.comparison));
        edits.extend(comparisons.filter_map(rewrites::of_a_comparing_function).flatten());
        edits.extend(missing::propose(code, aim));
    }
    // Python's trial makes each edit in the text itself.
    edits.iter_mut().for_each(|it| it.can_be_switched |= code.is_python());
    // An array's size is a matter for the remedies.
    let arrays = code.all(&["array_declarator"]);
    edits.retain(|edit| !arrays.iter().any(|&it| edit.cuts_into(it)));
    // Two ways may arrive at the same change, and any may arrive at the pupil's own text.
    let mut seen = HashSet::default();
    edits.retain(|edit| {
        edit.splices.iter().any(|(bytes, text)| code.text[bytes.clone()] != *text)
            && !makes_a_step_idle(code, edit)
            && seen.insert((edit.kind, edit.splices.clone()))
    });
    edits
}

/// To copy a thing onto itself, or to compare it with itself, only switches that step off.
fn makes_a_step_idle(code: &Code, edit: &Edit) -> bool {
    let is_repeated = |part: Node| {
        let new = spliced(&code.text, part.range(), &edit.splices);
        let beside = part.parent().map(Node::children).unwrap_or_default();
        let first = new.as_deref().and_then(|it| it.split('=').next()).map(str::trim);
        beside.iter().any(|it| *it != part && Some(it.text()) == first)
    };
    let parts = code.root().around(&edit.splices[0].0).ancestors();
    [Kind::Variable, Kind::Subscripts].contains(&edit.kind)
        && parts.take_while(|it| !it.is_statement()).any(is_repeated)
}
