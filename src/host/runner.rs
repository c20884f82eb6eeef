//! This computer as the judge's [`Front`]: it builds and runs side by side, on every core if it may.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
    time::Duration,
};

use super::{Error, Result, Setting, Solution, build::Builder, stage::Stage};
use crate::{
    engine::threads::on_each,
    judge::{Build, Company, Front, Input, Limits, Outcome, Purpose, Recipe},
};

/// It is told how many inputs of a batch are done, and of how many.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

pub struct Runner<'a> {
    /// A command needs none.
    builder: Option<Builder<'a>>,
    setting: Setting,
    progress: Progress<'a>,
    /// One for each thread.
    stages: Vec<Stage>,
}

impl<'a> Runner<'a> {
    pub fn new(builder: Option<Builder<'a>>, setting: Setting, progress: Progress<'a>) -> Self {
        Self { builder, setting, progress, stages: Vec::new() }
    }
}

impl Front for Runner<'_> {
    type Program = Solution;
    type Error = Error;

    async fn build(&mut self, recipes: &[Recipe<'_>]) -> Result<Vec<Build<Solution>>> {
        let builder = self.builder.as_ref().expect("only a source is built");
        on_each(recipes.iter(), |&recipe| builder.build(recipe)).into_iter().collect()
    }

    fn has_an_old_gcc(&self) -> bool {
        let compiler = self.builder.as_ref().map(|it| &it.compiler);
        compiler.is_some_and(|it| !it.is_clang() && it.major_version() < Some(11))
    }

    fn needs_gcc(&self, messages: String) -> Error {
        Error::NeedsGcc(messages)
    }

    /// Inputs start in order, and only those after an overrun are dropped, so which thread is
    /// faster cannot change the result.
    async fn run(
        &mut self,
        solution: &Solution,
        inputs: &[Input],
        company: Company,
        enough: Option<Duration>,
    ) -> Result<Vec<Outcome>> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = if company == Company::Together { cores.min(inputs.len()) } else { 1 };
        for index in self.stages.len()..threads {
            self.stages.push(Stage::new(&self.setting, &index.to_string())?);
        }

        let mut limits = self.setting.rules.limits;
        limits.time = limits.time.min(enough.unwrap_or(Duration::MAX));
        match solution.purpose {
            Purpose::Verdict => {}
            // The compiler's checks need much memory of their own.
            Purpose::Checks => {
                limits.megabytes = limits.megabytes.saturating_add(Limits::BUILD.megabytes)
            }
            // A trial ends its own loops, so one that is slow is stuck in some other way.
            Purpose::Trial => limits.time = limits.time.min(Limits::LUOGU.time),
        }
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(inputs.len()));
        let work = |stage: &mut Stage| {
            let mut outcomes = Vec::new();
            loop {
                let index = next.fetch_add(1, Relaxed);
                let unwanted = || index >= end.load(Relaxed) || self.setting.is_late();
                if unwanted() {
                    return outcomes;
                }
                let outcome = stage.run(solution, &inputs[index], limits, company, unwanted);
                if !outcome.as_ref().is_ok_and(|outcome| !outcome.ending.overran()) {
                    end.fetch_min(index + 1, Relaxed);
                }
                outcomes.push((index, outcome));
                (self.progress)(index + 1, inputs.len());
            }
        };
        let by_thread = on_each(self.stages[..threads].iter_mut(), work);
        let mut outcomes = Vec::from_iter(by_thread.into_iter().flatten());
        self.setting.check_time()?;
        outcomes.sort_by_key(|&(index, _)| index);
        outcomes.into_iter().take(end.into_inner()).map(|(_, outcome)| outcome).collect()
    }
}
