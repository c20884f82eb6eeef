//! Running a program on many inputs, on every core if it may.

use std::{
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
    time::Duration,
};

use anyhow::Result;

use super::{process::Program, stage::Stage};
use crate::{
    cli::{language::tr, progress},
    contest::judging::{Company, Input, Outcome},
};

pub struct Runner {
    workspace: PathBuf,
    /// The folder whose entries a command must find.
    home: Option<PathBuf>,
    limit: Duration,
    /// One for each thread.
    stages: Vec<Stage>,
}

impl Runner {
    pub fn new(workspace: &Path, home: Option<PathBuf>, limit: Duration) -> Self {
        Self { workspace: workspace.into(), home, limit, stages: Vec::new() }
    }

    /// Inputs start in order, and only those after an overrun are dropped, so which thread is
    /// faster cannot change the result.
    pub fn run(
        &mut self,
        program: &Program,
        inputs: &[Input],
        company: Company,
    ) -> Result<Vec<Outcome>> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = if company == Company::Alone { 1 } else { cores.min(inputs.len()) };
        for index in self.stages.len()..threads {
            self.stages.push(Stage::new(
                &self.workspace,
                &index.to_string(),
                self.home.as_deref(),
            )?);
        }

        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(inputs.len()));
        let progress = progress::bar(tr!("judging", "评测中"), inputs.len());
        let work = |stage: &Stage| {
            let mut outcomes = Vec::new();
            loop {
                let index = next.fetch_add(1, Relaxed);
                let unwanted = || index >= end.load(Relaxed);
                if unwanted() {
                    return outcomes;
                }
                let outcome = stage.run(program, &inputs[index], self.limit, unwanted);
                if !outcome.as_ref().is_ok_and(|outcome| !outcome.ending.overran()) {
                    end.fetch_min(index + 1, Relaxed);
                }
                outcomes.push((index, outcome));
                progress.inc(1);
            }
        };
        let mut outcomes: Vec<_> = thread::scope(|scope| {
            let workers: Vec<_> =
                self.stages[..threads].iter().map(|stage| scope.spawn(|| work(stage))).collect();
            workers
                .into_iter()
                .flat_map(|worker| worker.join().expect("workers do not panic"))
                .collect()
        });
        outcomes.sort_by_key(|&(index, _)| index);
        outcomes.into_iter().take(end.into_inner()).map(|(_, outcome)| outcome).collect()
    }
}
