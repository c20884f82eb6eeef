//! Running someone's solution over the suite.

mod build;
pub mod diagnose;
mod java;
mod platform;
mod process;
mod program;
pub mod report;

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
    time::Duration,
};

use anyhow::{Context, Result};

use super::progress;
use crate::contest::{Case, suite};
use build::Built;
pub use process::Interrupted;
use process::{Ending, Workspace};
use program::Program;

const INPUT_FILE: &str = "transform.in";
const OUTPUT_FILE: &str = "transform.out";

pub enum Solution {
    Source(PathBuf),
    Command(Vec<OsString>),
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

/// What a solution did with one case.
pub struct Run {
    pub case: Case,
    pub ending: Ending,
    /// The start of its answer, without the whitespace around it.
    pub got: String,
    /// Its standard error, where it crashed.
    pub complaint: String,
}

impl Run {
    /// What it printed, if it ran to a proper end.
    fn answer(&self) -> Option<&str> {
        matches!(self.ending, Ending::Exited(status) if status.success()).then_some(&self.got)
    }

    fn overran(&self) -> bool {
        !matches!(self.ending, Ending::Exited(_))
    }

    fn verdict(&self) -> Verdict {
        match self.ending {
            Ending::TimedOut => Verdict::TimeLimit,
            Ending::Exited(status) if !status.success() => Verdict::RuntimeError,
            _ if self.answer() == Some(&self.case.answer().to_string()) => Verdict::Accepted,
            _ => Verdict::WrongAnswer,
        }
    }

    fn passed(&self) -> bool {
        self.verdict() == Verdict::Accepted
    }
}

pub struct Judgement {
    /// What the compiler said, if it failed.
    pub compile_error: Option<String>,
    /// In the suite's order, up to and including the first that overran a limit.
    pub runs: Vec<Run>,
    pub total: usize,
    pub time_limit: Duration,
}

impl Judgement {
    pub fn first_failure(&self) -> Option<&Run> {
        self.runs.iter().find(|run| !run.passed())
    }

    /// As in a contest, the first failure decides.
    pub fn verdict(&self) -> Verdict {
        match self.compile_error {
            Some(_) => Verdict::CompileError,
            None => self.first_failure().map_or(Verdict::Accepted, Run::verdict),
        }
    }

    pub fn passed(&self) -> usize {
        self.runs.iter().filter(|run| run.passed()).count()
    }
}

pub fn judge(solution: &Solution, time_limit: Duration) -> Result<Judgement> {
    let workspace = Workspace::new().context("cannot make a temporary folder")?;
    let built = match solution {
        Solution::Source(source) => build::build(source, &workspace)?,
        Solution::Command(words) => Built::Program(Program::from_command(words)?),
    };
    let suite = suite::suite();
    let (compile_error, runs) = match built {
        Built::Program(program) => (None, run_all(&program, &suite, &workspace, time_limit)?),
        Built::Failed(message) => (Some(message), Vec::new()),
    };
    Ok(Judgement { compile_error, runs, total: suite.len(), time_limit })
}

/// Cases start in order, and only those after an overrun are dropped, so which thread is faster
/// cannot change the result.
fn run_all(
    program: &Program,
    suite: &[Case],
    workspace: &Workspace,
    limit: Duration,
) -> Result<Vec<Run>> {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(suite.len()));
    let progress = progress::bar("judging", suite.len());
    let work = || {
        let mut runs = Vec::new();
        loop {
            let index = next.fetch_add(1, Relaxed);
            let unwanted = || index >= end.load(Relaxed);
            if unwanted() {
                return runs;
            }
            let folder = workspace.path().join(index.to_string());
            let run = run_one(program, &suite[index], &folder, limit, unwanted);
            if run.as_ref().map_or(true, Run::overran) {
                end.fetch_min(index + 1, Relaxed);
            }
            runs.push((index, run));
            progress.inc(1);
        }
    };
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let mut runs: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().expect("workers do not panic"))
            .collect()
    });
    runs.sort_by_key(|&(index, _)| index);
    runs.into_iter().take(end.into_inner()).map(|(_, run)| run).collect()
}

fn run_one(
    program: &Program,
    case: &Case,
    folder: &Path,
    limit: Duration,
    unwanted: impl Fn() -> bool,
) -> Result<Run> {
    let (input, output) = (folder.join(INPUT_FILE), folder.join(OUTPUT_FILE));
    fs::create_dir(folder)?;
    fs::write(&input, case.to_string())?;
    let mut command = program.command_in(folder)?;
    command.stdin(fs::File::open(input)?);
    let done = process::run(&mut command, folder, limit, &output, unwanted)
        .with_context(|| program.cannot_start())?;
    let answer = if output.is_file() { process::read_output(&output)? } else { done.stdout };
    // Whatever cannot be removed now gets another try with the workspace.
    let _ = fs::remove_dir_all(folder);

    let crashed = matches!(done.ending, Ending::Exited(status) if !status.success());
    Ok(Run {
        case: case.clone(),
        ending: done.ending,
        got: answer.trim().chars().take(1000).collect(),
        complaint: if crashed { report::excerpt(&done.stderr, 3, 3) } else { String::new() },
    })
}
