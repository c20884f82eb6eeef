//! What our own fronts need beyond the library's interface. It may change in any release.

#[cfg(feature = "cli")]
pub use crate::cli::run as run_command;
pub use crate::{
    contest::{
        explanation::{Base, CANDIDATES, Candidate, Formula, candidates, in_order},
        formula::*,
        judging::*,
        parser::Parser,
        suite::{MAX_SIZE, most_telling_first, sample, suite},
    },
    kernel::{CellSize, Plane, PlaneMut, PlaneRef},
    lesson::*,
    orient::compare::Stretch,
};

#[cfg(feature = "cli")]
pub mod fuzz {
    pub use crate::fuzz::*;
}
