//! What our own fronts need beyond the library's interface. It may change in any release.

#[cfg(feature = "cli")]
pub use crate::{
    cli::{run as run_command, spelling::Tool},
    files::{
        numbers::{Array, Scalar},
        raster::{cells::OutOfMemory, comparable::Comparable},
    },
    tasks::tiles::Allow,
};
pub use crate::{
    contest::{
        explanation::{Base, CANDIDATES, Candidate, Formula, candidates, in_order},
        formula::*,
        judging::*,
        lesson::*,
        parser::Parser,
        suite::{MAX_SIZE, most_telling_first, sample, suite},
    },
    engine::{
        classes::PlaneClasses,
        kernel::{CellSize, Plane, PlaneMut, PlaneRef},
        orient::{blocks::apply, compare::Stretch},
    },
};

#[cfg(feature = "cli")]
pub mod measure {
    pub use crate::tasks::which::measure::{Candidate, candidates, matches_by_value};
}

#[cfg(feature = "cli")]
pub mod fuzz {
    pub use crate::fuzz::*;
}
