//! Judging someone's solution.
//!
//! Nothing here starts a process. A [`Front`] makes the builds and the runs that it is asked for, in
//! a terminal or in a browser, and gets a [`Judgement`] back.

mod braces;
mod building;
mod companions;
mod conditions;
mod diagnose;
mod dialect;
mod encoding;
mod examine;
mod examiner;
mod exception;
mod front;
mod habits;
mod java;
mod judgement;
mod messages;
mod mistake;
mod refusal;
mod rule;
mod rules;
mod run;
mod score;
mod source;
mod source_checks;
#[cfg(test)]
mod source_tests;
mod syntax;
mod table;
#[cfg(test)]
pub(super) mod tests;
pub(super) mod tokens;
mod typo;
mod warning;

#[cfg(feature = "hints")]
pub use building::build_trial;
pub use companions::{Folder, companions};
pub use dialect::{CLANG_FLAGS, EVERY_HEADER};
pub use encoding::decode;
pub use examine::{examine_program, examine_source};
pub use exception::Exception;
pub use front::{Build, Company, Front, Purpose, Recipe};
pub use habits::{base, character_reader};
pub use judgement::{Judgement, Suits};
pub use mistake::{Misnumbering, Missed, Mistake, Shared};
pub use refusal::Cause;
pub use rules::Rules;
pub use run::{Crash, Ending, Input, Limit, Limits, MAX_OUTPUT, Outcome, Run, Verdict};
pub use source::Source;
pub use source_checks::{Stray, is_invisible, strays};
pub use syntax::Syntax;
pub use table::{Column, Table};
pub use typo::Typo;
pub use warning::Concern;
