//! A stopwatch for races.

use std::time::{Duration, Instant};

const ROUNDS: usize = 7;
const AT_LEAST: Duration = Duration::from_millis(150);

/// The best time, in seconds, of `run(0)` to `run(N - 1)`. They take turns, so that a slow spell of
/// the machine falls on all alike.
pub fn race<const N: usize>(mut run: impl FnMut(usize)) -> [f64; N] {
    let mut time = |runner: usize, calls: u32| {
        let start = Instant::now();
        (0..calls).for_each(|_| run(runner));
        start.elapsed().as_secs_f64() / f64::from(calls)
    };
    // Enough calls to fill a millisecond, which is long beside the clock's own cost.
    let calls: [u32; N] =
        std::array::from_fn(|runner| (1e-3 / time(runner, 1)).clamp(1.0, 1e5) as u32);
    let (mut best, start) = ([f64::INFINITY; N], Instant::now());
    for _ in (0..).take_while(|&round| round < ROUNDS || start.elapsed() < AT_LEAST) {
        for (runner, best) in best.iter_mut().enumerate() {
            *best = best.min(time(runner, calls[runner]));
        }
    }
    best
}
