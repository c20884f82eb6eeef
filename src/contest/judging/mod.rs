//! Judging someone's solution.
//!
//! Nothing here starts a process. A [`Front`] makes the builds and the runs that it is asked for, in
//! a terminal or in a browser, and gets a [`Judgement`] back.

mod building;
mod diagnose;
mod examine;
mod examiner;
mod front;
mod java;
mod judgement;
mod messages;
mod mistake;
mod rule;
mod run;
mod source;
mod source_checks;
mod syntax;
mod table;
#[cfg(test)]
mod tests;
mod warning;

pub use examine::{examine_program, examine_source};
pub use front::{Build, Company, Front, Purpose, Recipe};
pub use judgement::{Judgement, Suits};
pub use mistake::{Missed, Mistake, Shared};
pub use run::{Crash, Ending, Input, MAX_OUTPUT, Outcome, Run, Verdict};
pub use source::Source;
pub use syntax::Syntax;
pub use table::{Column, Table};
pub use warning::{Concern, Warning};
