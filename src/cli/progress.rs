//! A progress bar. It is not `indicatif`'s, because that links the C maths library, and loading it
//! would slow every start of `solve`.

use std::{
    env,
    io::{self, IsTerminal, Write},
    sync::Mutex,
    time::{Duration, Instant},
};

const WIDTH: usize = 40;
const PAUSE: Duration = Duration::from_millis(100);

/// Shown on standard error if that is a terminal, and wiped when dropped.
pub struct Progress {
    doing: &'static str,
    total: usize,
    /// The steps done, and when the bar was last drawn. `None` if it is not shown.
    state: Option<Mutex<(usize, Instant)>>,
}

impl Progress {
    pub fn new(doing: &'static str, total: usize) -> Self {
        let shown =
            io::stderr().is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb");
        Self { doing, total, state: shown.then(|| Mutex::new((0, Instant::now()))) }
    }

    pub fn step(&self) {
        let Some(Ok(mut state)) = self.state.as_ref().map(Mutex::lock) else { return };
        state.0 += 1;
        if state.1.elapsed() >= PAUSE {
            state.1 = Instant::now();
            show(&self.line(state.0));
        }
    }

    fn line(&self, done: usize) -> String {
        let bar = "=".repeat(WIDTH * done.min(self.total) / self.total.max(1));
        format!("{} [{bar:WIDTH$}] {done}/{}", self.doing, self.total)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.state.is_some() {
            show(&" ".repeat(self.line(self.total).len()));
        }
    }
}

fn show(line: &str) {
    // A bar that cannot be drawn is no reason to stop.
    let _ = io::stderr().write_all(format!("\r{line}\r").as_bytes());
}
