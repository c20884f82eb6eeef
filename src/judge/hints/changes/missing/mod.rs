//! Making one test early, while the patterns are whole, and giving its answer in its turn.
//!
//! Such an edit has two halves. A saver stores the result of a test in a new flag, and a user gives the
//! answer if the flag is set. The text does not tell which variables hold N and the two patterns, or
//! whether they count from 0 or 1. So there is a saver for each guess, and runs show which is right.

mod guesses;
mod savers;
mod users;

pub use savers::Saver;

use crate::{
    Transform,
    contest::Answer,
    judge::hints::{code::Code, edit::Edit},
};

pub struct MissingTest {
    pub transform: Transform,
    pub flag: String,
    pub savers: Vec<Saver>,
    pub users: Vec<Edit>,
}

pub fn propose(code: &Code, transform: Transform) -> MissingTest {
    let digit = Answer::from(transform).code();
    let flag =
        code.fresh_name(&if digit == 6 { "unchanged".into() } else { format!("fits{digit}") });
    let (savers, users) =
        (savers::propose(code, transform, &flag), users::propose(code, transform, &flag));
    MissingTest { transform, flag, savers, users }
}
