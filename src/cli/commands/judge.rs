//! `gridsym judge`.

use std::{ffi::OsString, path::PathBuf, time::Duration};

use anyhow::Result;
use clap::Args;

use crate::cli::{
    console, json,
    judge::{self, Interrupted, Solution, Verdict, diagnose, report},
    status::Status,
};

#[derive(Args)]
pub struct Judge {
    /// A .c, .cpp, .rs, .java or .py file, which is built and run unsandboxed
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Any other program, with its arguments
    #[arg(last = true)]
    command: Vec<OsString>,
    /// The time that one case may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number above 0")
}

impl Judge {
    pub fn run(self) -> Result<Status> {
        let solution = self.source.map_or(Solution::Command(self.command), Solution::Source);
        let judgement = match judge::judge(&solution, self.time_limit) {
            Err(error) if error.is::<Interrupted>() => return Ok(Status::Interrupted),
            judgement => judgement?,
        };
        let mistakes = diagnose::mistakes(&judgement.runs);
        if self.json {
            let counterexample = judgement.first_failure().map(|run| json::Counterexample {
                input: run.case.to_string(),
                expected: run.case.answer().code(),
                got: &run.got,
            });
            console::print_json(&json::Judge {
                verdict: judgement.verdict().name(),
                passed: judgement.passed(),
                total: judgement.total,
                mistakes: mistakes.iter().map(|mistake| mistake.name()).collect(),
                counterexample,
                compiler_output: judgement.compile_error.as_deref(),
            })?;
        } else {
            console::print(report::text(&judgement, &mistakes))?;
        }
        Ok((judgement.verdict() == Verdict::Accepted).into())
    }
}
