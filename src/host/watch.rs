//! Watching a running program, to see whether it keeps to its time and its memory.

use std::{
    io,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use super::platform::{self, Child};
use crate::judge::{Limit, Limits};

/// Once this is set, as by Ctrl-C, every program is ended.
pub static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// However busy the machine, a program gets no more than this many times its limit.
const MAX_STRETCH: u32 = 10;
/// A program can fill some tens of megabytes in this time.
const CENSUS_INTERVAL: Duration = Duration::from_millis(20);
/// Most runs are over within this time, and looking at their files would cost as much as they do.
const BRIEF: Duration = Duration::from_millis(3);

/// What a program has taken, together with all that it started.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// This is resident memory.
    pub bytes: u64,
    /// This is processor time.
    pub time: Duration,
}

pub struct Watch {
    limits: Limits,
    longest: Duration,
    /// What a removed file may hold, if it is to be counted.
    largest_file: u64,
    pub latest_usage: Usage,
}

impl Watch {
    /// Time that the program spends waiting for a busy core is given back to it.
    pub fn forgiving(limits: Limits, largest_file: u64) -> Self {
        Self {
            longest: limits.time.saturating_mul(MAX_STRETCH),
            ..Self::by_the_clock(limits, largest_file)
        }
    }

    pub fn by_the_clock(limits: Limits, largest_file: u64) -> Self {
        Self { limits, longest: limits.time, largest_file, latest_usage: Usage::default() }
    }

    /// Waits until `is_done`, or else returns the limit that was passed. To give up counts as the time.
    pub fn until(
        &mut self,
        child: &mut Child,
        mut is_done: impl FnMut(&mut Child) -> io::Result<bool>,
        give_up: impl Fn() -> bool,
    ) -> io::Result<Option<Limit>> {
        let (start, limit) = (Instant::now(), self.limits.time);
        let (mut allowed, mut next_census) = (limit, CENSUS_INTERVAL);
        while !is_done(child)? {
            let elapsed = start.elapsed();
            if elapsed >= next_census {
                let Usage { bytes, time } = platform::usage(child, self.largest_file);
                // Wine gives our own processor time for any process that it is asked about.
                self.latest_usage = Usage { bytes, time: time.min(elapsed) };
                if bytes > self.limits.bytes() {
                    return Ok(Some(Limit::Memory));
                }
                // Among thousands of processes a census is slow, and must not take over a core.
                next_census = elapsed
                    + (10 * (start.elapsed() - elapsed))
                        .clamp(CENSUS_INTERVAL, 50 * CENSUS_INTERVAL);
            }
            // A swarm of processes keeps itself waiting, and has had its time all the same.
            if elapsed >= limit && self.latest_usage.time >= limit {
                return Ok((!is_done(child)?).then_some(Limit::Time));
            }
            if elapsed >= allowed {
                allowed =
                    limit.saturating_add(platform::time_kept_waiting(child)).min(self.longest);
                // What is left shrinks without ever reaching nothing, so a little counts as none.
                if start.elapsed() + limit / 50 >= allowed {
                    return Ok((!is_done(child)?).then_some(Limit::Time));
                }
            }
            if elapsed > BRIEF && give_up() || INTERRUPTED.load(Relaxed) {
                return Ok(Some(Limit::Time));
            }
            // Most runs take a millisecond, so look often at first.
            thread::sleep(
                (elapsed / 8).clamp(Duration::from_micros(100), Duration::from_millis(5)),
            );
        }
        Ok(None)
    }
}
