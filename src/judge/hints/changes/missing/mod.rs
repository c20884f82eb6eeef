//! Making one test early, while the patterns are whole, and giving its answer in its turn.
//!
//! Such an edit has two halves. A saver stores the result of a test in a new flag, and a user gives the
//! answer if the flag is set.

mod postponed;
mod savers;
mod users;

use super::{Aim, Branch, Code, Edit, Kind, Node, Side, Site, Transform, spliced};
use crate::contest::Answer;

pub fn propose(code: &Code, aim: &Aim) -> Vec<Edit> {
    let is_wanted = |it: &Transform| aim.wants(Kind::TestWritten(*it));
    let six = aim.wants(Kind::SavedEarlier) || aim.wants(Kind::Postponed);
    let wanted = Transform::ALL.into_iter().find(is_wanted).or(six.then_some(Transform::Identity));
    let Some(transform) = wanted else { return Vec::new() };
    let digit = Answer::from(transform).code();
    let flag = if digit == 6 { "unchanged".into() } else { format!("fits{digit}") };
    let flag = code.fresh_name(&flag);
    let mut savers = savers::propose(code, transform, &flag);
    if aim.wants(Kind::Postponed) {
        savers.extend(postponed::propose(code, &flag, aim.turn()));
    }
    let mut edits = Vec::new();
    for user in users::propose(code, transform, digit, &flag) {
        for saver in savers.iter().filter(|it| it.can_go_with(&user)) {
            let edit = saver.edit.clone().and(user.clone());
            edits.push(Edit { flag: Some(flag.clone()), ..edit });
        }
    }
    edits
}
