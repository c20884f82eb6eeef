//! From a source or a command to its judgement.

use std::{ffi::OsString, path::Path, thread, time::Duration};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::{build::Builder, platform::Strays, process::Program, runner::Runner, tools::Tools};
use crate::{
    cli::{interrupt, language::tr},
    contest::judging::{self, Build, Judgement, Mode, Submission},
};

pub enum Solution<'a> {
    Source(&'a Path),
    Command(&'a [OsString]),
}

pub struct Referee {
    time_limit: Duration,
    standard: Option<String>,
    tools: Tools,
}

impl Referee {
    pub fn new(time_limit: Duration, standard: Option<&str>) -> Self {
        interrupt::defer();
        Self { time_limit, standard: standard.map(str::to_lowercase), tools: Tools::default() }
    }

    pub fn judge(&mut self, solution: Solution) -> Result<Judgement> {
        let workspace = std::path::absolute(std::env::temp_dir())
            .and_then(|parent| TempDir::with_prefix_in("gridsym-", parent))
            .with_context(|| tr!("cannot make a temporary folder", "无法创建临时文件夹"))?;
        // Dropped first, or a straggler could write to the folder while it is removed.
        let _strays = Strays::adopt();
        match solution {
            Solution::Source(path) => self.judge_source(path, workspace.path()),
            Solution::Command(words) => {
                let program = Program::from_command(words)?;
                let mut runner =
                    Runner::new(workspace.path(), Some(std::env::current_dir()?), self.time_limit);
                let submission = Submission {
                    source: None,
                    build: Build::default(),
                    time_limit: self.time_limit,
                };
                judging::examine(&submission, |batch| runner.run(&program, &batch))
            }
        }
    }

    fn judge_source(&mut self, path: &Path, workspace: &Path) -> Result<Judgement> {
        let builder = &Builder::new(path, self.standard.as_deref(), &mut self.tools, workspace)?;
        let mut runner = Runner::new(workspace, None, self.time_limit);
        thread::scope(|scope| {
            // The checked build is the slower one, so it starts at once, under the likeliest standard.
            let mut early = Some(scope.spawn(|| builder.build_checked(None)));
            let (build, program) = builder.build()?;
            let submission = Submission {
                source: Some(builder.source().clone()),
                build,
                time_limit: self.time_limit,
            };
            judging::examine(&submission, |batch| {
                if batch.mode != Mode::Checked {
                    return runner.run(&program, &batch);
                }
                let checked = match (early.take(), submission.build.other_standard.as_deref()) {
                    (Some(early), None) => early.join().expect("building does not panic"),
                    (_, standard) => builder.build_checked(standard),
                };
                checked?.map_or(Ok(Vec::new()), |checked| runner.run(&checked, &batch))
            })
        })
    }
}
