//! A progress bar, shown on standard error if that is a terminal, and wiped when dropped.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::tasks::dupes::Progress;

pub fn bar(doing: impl Into<String>, steps: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {bar:40} {pos}/{len}").expect("a valid template");
    ProgressBar::new(steps as u64)
        .with_style(style)
        .with_message(doing.into())
        .with_finish(ProgressFinish::AndClear)
}

/// For work that has no known length. It shows the seconds so far.
pub fn clock(doing: String) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {spinner} {elapsed}").expect("a valid template");
    let clock = ProgressBar::new_spinner().with_style(style).with_message(doing);
    clock.enable_steady_tick(Duration::from_millis(200));
    clock.with_finish(ProgressFinish::AndClear)
}

impl Progress for ProgressBar {
    fn expect_reads(&self, count: usize) {
        self.inc_length(count as u64);
    }

    fn count_read(&self) {
        self.inc(1);
    }
}
