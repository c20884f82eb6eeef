//! The two things that judging asks of a front: to build a source, and to run a program.

use std::time::Duration;

use super::{Input, Limit, Outcome};
use crate::judge::source::Source;

/// Whatever has compilers and can run programs: the command, or the page.
///
/// The calls are `async` so that a browser can answer them later, while the judging waits where it
/// is. The command answers each at once.
#[allow(async_fn_in_trait, reason = "no judging moves from one thread to another")]
pub trait Front {
    type Program;
    /// Trouble of the front's own. It ends the judging, and is never a verdict.
    type Error;
    /// Whether a build takes seconds, so that none should be made on the off chance.
    const BUILDS_SLOWLY: bool = false;

    /// Makes one build for each recipe, in their order. They may be made side by side.
    async fn build(&mut self, recipes: &[Recipe])
    -> Result<Vec<Build<Self::Program>>, Self::Error>;

    /// Returns the outcomes in order, up to and including the first that overruns a limit.
    /// `enough` is a time in which any of these cases should end, so a front may end one then.
    async fn run(
        &mut self,
        program: &Self::Program,
        inputs: &[Input],
        company: Company,
        enough: Option<Duration>,
    ) -> Result<Vec<Outcome>, Self::Error>;

    /// Whether its compiler is a GCC that lacks much of C++20.
    fn has_an_old_gcc(&self) -> bool {
        false
    }

    /// The error for a source that Luogu's GCC may well take, but the compiler at hand cannot.
    fn needs_gcc(&self, messages: String) -> Self::Error;
}

#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    pub source: &'a Source,
    /// This is C++ that the compiler must read before the source, as `-include` makes it do.
    pub prelude: &'a str,
    /// Only C, C++ and Rust have one.
    pub standard: Option<&'static str>,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// The program that gets the verdict, built as Luogu builds it, with the compiler's warnings.
    Verdict,
    /// A program in C or C++ that reports its own undefined behaviour on standard error.
    Checks,
    /// A program full of edits for hints to try. It is built as fast as can be, and every error is wanted.
    Trial,
}

pub struct Build<P> {
    /// There is none if the build failed.
    pub program: Option<P>,
    /// All that the compiler said.
    pub messages: String,
    /// The limit at which the compiler was ended, if it was.
    pub overrun: Option<Limit>,
}

/// Whether the inputs of one call may run at the same time, and share a started interpreter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Company {
    Together,
    Alone,
}
