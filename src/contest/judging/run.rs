//! What a solution was given, and what it did.

use crate::contest::case::Case;

/// The most bytes that a solution may print for one case.
pub const MAX_OUTPUT: usize = 1 << 20;

/// The text of a case, and the ways by which it can be had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    pub text: String,
    /// Otherwise standard input is empty.
    pub on_stdin: bool,
    /// Otherwise there is no `transform.in`.
    pub in_file: bool,
}

impl Input {
    pub(super) fn both_ways(text: String) -> Self {
        Self { text, on_stdin: true, in_file: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Crashed(Crash),
    TimedOut,
    /// It printed more than [`MAX_OUTPUT`].
    Flooded,
}

impl Ending {
    /// Whether it passed a limit, which ends a whole run of cases.
    pub fn overran(self) -> bool {
        matches!(self, Self::TimedOut | Self::Flooded)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    BadMemory,
    StackOverflow,
    Abort,
    DivisionByZero,
    IllegalInstruction,
    /// It ended itself, with this status.
    Status(i32),
    Signal(i32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub ending: Ending,
    /// The start of its answer, without the blanks after it.
    pub printed: String,
    /// Whether that came from `transform.out`.
    pub in_file: bool,
    /// The end of its standard error.
    pub stderr: String,
}

impl Outcome {
    /// `file` is `transform.out`, if the program made one.
    pub fn new(ending: Ending, stdout: &str, file: Option<&str>, stderr: String) -> Self {
        // Luogu's checker takes a NUL for a blank too.
        let answer = file
            .unwrap_or(stdout)
            .trim_end_matches(|it: char| it.is_ascii_whitespace() || it == '\0');
        Self {
            ending,
            printed: answer.chars().take(1000).collect(),
            in_file: file.is_some(),
            stderr,
        }
    }

    /// What it printed, if it ran to a proper end.
    pub fn answer(&self) -> Option<&str> {
        (self.ending == Ending::Finished).then_some(&self.printed)
    }

    /// Whether a judge would see no difference.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.ending == other.ending && self.answer() == other.answer()
    }

    pub(super) fn verdict(&self, case: &Case) -> Verdict {
        match self.ending {
            Ending::TimedOut => Verdict::TimeLimit,
            Ending::Crashed(_) => Verdict::RuntimeError,
            Ending::Finished if number(&self.printed) == Some(case.answer().code()) => {
                Verdict::Accepted
            }
            Ending::Finished | Ending::Flooded => Verdict::WrongAnswer,
        }
    }
}

/// The answer that some output is, if it is one digit from 1 to 7 and nothing else.
pub(super) fn number(printed: &str) -> Option<u8> {
    if let &[digit @ b'1'..=b'7'] = printed.as_bytes() { Some(digit - b'0') } else { None }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    RuntimeError,
    CompileError,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::TimeLimit => "time-limit",
            Self::RuntimeError => "runtime-error",
            Self::CompileError => "compile-error",
        }
    }
}

/// What a solution did with one case of the suite.
#[derive(Clone, Debug)]
pub struct Run {
    pub case: Case,
    pub outcome: Outcome,
}

impl Run {
    pub fn verdict(&self) -> Verdict {
        self.outcome.verdict(&self.case)
    }

    pub fn passed(&self) -> bool {
        self.verdict() == Verdict::Accepted
    }

    /// What it printed, if that is one of the seven answers.
    pub fn number(&self) -> Option<u8> {
        self.outcome.answer().and_then(number)
    }
}
