//! What a solution was given, and what it did.

use std::time::Duration;

use crate::{contest::Case, judge::verdict::Verdict};

/// The most bytes that a solution may print for one case.
pub const MAX_OUTPUT: usize = 1 << 20;

/// What a program may take of the machine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub time: Duration,
    /// This is resident memory, in Luogu's megabytes of 2^20 bytes.
    pub megabytes: u32,
}

impl Limits {
    /// What P1205 allows for one case.
    pub const LUOGU: Self = Self { time: Duration::from_secs(1), megabytes: 125 };
    pub const BUILD: Self = Self { time: Duration::from_secs(30), megabytes: 1024 };

    pub fn bytes(self) -> u64 {
        u64::from(self.megabytes) << 20
    }

    /// On Luogu the stack is bounded only by the memory. With a little more than that, endless
    /// recursion passes the memory limit before it crashes, as it does there.
    pub fn stack_bytes(self) -> u64 {
        // Threads get as much, so it must stay within what a system will promise.
        (self.bytes() + (8 << 20)).min(512 << 20)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
    /// This is [`MAX_OUTPUT`].
    Output,
}

/// What a program is given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    pub stdin: String,
    /// This is the text of the input file, if there is to be one.
    pub file: Option<String>,
}

impl Input {
    pub fn new(text: String, on_stdin: bool, in_file: bool) -> Self {
        let file = in_file.then(|| text.clone());
        Self { stdin: if on_stdin { text } else { String::new() }, file }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Crashed(Crash),
    Overran(Limit),
}

impl Ending {
    /// Whether it passed a limit, which ends a whole run of cases.
    pub fn overran(self) -> bool {
        matches!(self, Self::Overran(_))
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
    /// Whether that came from the output file.
    pub in_file: bool,
    /// The answer on its standard output, if that is where the answer went.
    pub on_screen: Option<u8>,
    /// The end of its standard error.
    pub stderr: String,
    /// The processor time that it took or, for a quick run, perhaps the time by the clock.
    pub time: Duration,
}

impl Outcome {
    /// `file` is the output file, if the program made one.
    pub fn new(ending: Ending, stdout: &str, file: Option<&str>, stderr: String) -> Self {
        let answer = without_blanks(file.unwrap_or(stdout));
        let (printed, in_file) = (answer.chars().take(1000).collect(), file.is_some());
        let on_screen = number(without_blanks(stdout)).filter(|_| !in_file || answer.is_empty());
        Self { ending, printed, in_file, on_screen, stderr, time: Duration::ZERO }
    }

    /// What it printed, if it ran to a proper end.
    pub fn answer(&self) -> Option<&str> {
        (self.ending == Ending::Finished).then_some(&self.printed)
    }

    /// Whether a judge would see no difference.
    pub fn is_like(&self, other: &Self) -> bool {
        self.ending == other.ending && self.answer() == other.answer()
    }
}

/// Luogu's checker ignores these four after the answer, and no other: a tab is wrong.
fn without_blanks(output: &str) -> &str {
    output.trim_end_matches([' ', '\r', '\n', '\0'])
}

/// The answer that some output is, if it is one digit from 1 to 7 and nothing else.
pub fn number(printed: &str) -> Option<u8> {
    if let &[digit @ b'1'..=b'7'] = printed.as_bytes() { Some(digit - b'0') } else { None }
}

/// What a solution did with one case of the suite.
#[derive(Clone, Debug)]
pub struct Run {
    pub case: Case,
    pub outcome: Outcome,
}

impl Run {
    pub fn verdict(&self) -> Verdict {
        match self.outcome.ending {
            Ending::Overran(Limit::Time) => Verdict::TimeLimit,
            Ending::Overran(Limit::Memory) => Verdict::MemoryLimit,
            Ending::Crashed(_) => Verdict::RuntimeError,
            _ if self.number() == Some(self.case.answer().code()) => Verdict::Accepted,
            Ending::Finished | Ending::Overran(Limit::Output) => Verdict::WrongAnswer,
        }
    }

    pub fn passed(&self) -> bool {
        self.verdict() == Verdict::Accepted
    }

    /// What it printed, if that is one of the seven answers.
    pub fn number(&self) -> Option<u8> {
        self.outcome.answer().and_then(number)
    }
}
