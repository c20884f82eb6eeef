//! Making one test early, while the patterns are whole, and giving its answer in its turn.
//!
//! Such an edit has two halves. A saver stores the result of a test in a new flag, and a user gives the
//! answer if the flag is set.

mod postponed;
mod savers;
mod users;

use crate::{
    Transform,
    contest::Answer,
    judge::hints::{code::Code, edit::Edit},
};

pub fn propose(code: &Code, transform: Transform) -> Vec<Edit> {
    let digit = Answer::from(transform).code();
    let flag =
        code.fresh_name(&if digit == 6 { "unchanged".into() } else { format!("fits{digit}") });
    let mut savers = savers::propose(code, transform, &flag);
    if digit == 6 {
        savers.extend(postponed::propose(code, &flag));
    }
    let mut edits = Vec::new();
    for user in users::propose(code, transform, &flag) {
        for saver in savers.iter().filter(|it| it.can_go_with(&user)) {
            let (edit, user) = (&saver.edit, user.clone());
            edits.push(Edit {
                kind: edit.kind,
                lines: if edit.lines.is_empty() { user.lines.clone() } else { edit.lines.clone() },
                splices: [&edit.splices[..], &user.splices].concat(),
                switches: [&edit.switches[..], &user.switches].concat(),
                flag: Some(flag.clone()),
                ..user.odd(edit.oddness)
            });
        }
    }
    edits
}
