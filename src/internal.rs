//! Each thing that our own fronts use beyond the library's interface. Any may change in any release.

#[cfg(feature = "cli")]
pub use crate::cli::run as run_command;

/// For `bindings/python`.
#[cfg(feature = "cli")]
pub mod python {
    pub use crate::{
        cli::spelling::Tool,
        engine::{
            Point, Size,
            classes::PlaneClasses,
            kernel::{CellSize, Plane},
            orient::blocks::apply,
        },
        files::{
            numbers::{Array, Scalar},
            raster::{Comparable, OutOfMemory, samples::of_array},
        },
        tasks::which::{
            layers::rank,
            measure::{Measurement, Tolerance, matches_by_value},
        },
    };
}

/// For `bindings/web`.
pub mod web {
    #[cfg(feature = "hints")]
    pub use crate::judge::{
        hints::{Account, DiffLine, Hint},
        words::{AccountRow, Drawing, Help, Pointer, lesson},
    };
    #[cfg(feature = "class")]
    pub mod class {
        pub use crate::judge::{class::*, words::class as words};
    }
    pub use crate::{
        contest::{
            explanation::{Base, CANDIDATES, Formula, candidates},
            formula::{Effect, Line, Trial},
            parser::Parser,
            suite::{MAX_SIZE, sample},
            words::{Language, Phrase},
        },
        engine::{Point, Size},
        judge::{
            Build, CLANG_FLAGS, Column, Company, Crash, Ending, Front, Input, Judgement, Limit,
            Limits, MAX_OUTPUT, Mistake, Outcome, Purpose, Recipe, Rules, Run, Source, Syntax,
            Table, Verdict, every_header, examine_source,
            words::{Finding, Label, Report, escape},
        },
    };
}

/// For the fuzzers in `.fuzz`.
#[cfg(feature = "fuzz")]
pub mod fuzz {
    pub use crate::{contest::fuzz_testing::*, files::fuzz_testing::*};
}
