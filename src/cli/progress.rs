//! A progress bar, shown on standard error if that is a terminal, and wiped when dropped.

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

impl Progress for ProgressBar {
    fn expect_reads(&self, count: usize) {
        self.inc_length(count as u64);
    }

    fn count_read(&self) {
        self.inc(1);
    }
}
