//! Judging someone's solution, from what it printed.
//!
//! Nothing here starts a process. A front builds the source and runs the inputs that it is handed,
//! in a terminal or in a browser, and gets a [`Judgement`] back.

mod diagnose;
mod examine;
mod judgement;
mod messages;
mod mistake;
mod rule;
mod run;
mod source;
mod source_checks;
mod table;
#[cfg(test)]
mod tests;
mod warning;

pub use examine::{Batch, Build, Mode, Submission, examine};
pub use judgement::{Judgement, Suits};
pub use mistake::{Missed, Mistake, Shared};
pub use run::{Crash, Ending, Input, MAX_OUTPUT, Outcome, Run, Verdict};
pub use source::{Source, Syntax};
pub use table::{Column, Table};
pub use warning::{Concern, Warning};
