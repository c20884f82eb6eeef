//! Running a program: what a front is asked for, the experiments that are made, and the mark.

mod examiner;
mod exception;
mod front;
mod rules;
mod run;
pub mod score;

pub use examiner::{Examiner, Suits};
pub use exception::Exception;
pub use front::{Build, Company, Front, Purpose, Recipe};
pub use rules::Rules;
pub use run::{Crash, Ending, Input, Limit, Limits, MAX_OUTPUT, Outcome, Run, number};
