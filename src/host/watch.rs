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
    pub limits: Limits,
    /// Whether time that the program spends waiting for a busy core is given back to it.
    pub is_forgiving: bool,
    /// What a removed file may hold, if it is to be counted.
    pub largest_file: u64,
}

impl Watch {
    /// Waits until `is_done`, or else returns the limit that was passed. To give up counts as the time.
    /// With that comes what the program had taken at the latest census.
    pub fn until(
        self,
        child: &mut Child,
        mut is_done: impl FnMut(&mut Child) -> io::Result<bool>,
        give_up: impl Fn() -> bool,
    ) -> io::Result<(Option<Limit>, Usage)> {
        let (start, limit) = (Instant::now(), self.limits.time);
        let longest = limit.saturating_mul(if self.is_forgiving { MAX_STRETCH } else { 1 });
        let (mut allowed, mut next_census, mut usage) = (limit, CENSUS_INTERVAL, Usage::default());
        while !is_done(child)? {
            let elapsed = start.elapsed();
            if elapsed >= next_census {
                usage = platform::usage(child, self.largest_file);
                if usage.bytes > self.limits.bytes() {
                    return Ok((Some(Limit::Memory), usage));
                }
                // Among thousands of processes a census is slow, and must not take over a core.
                let cost = start.elapsed() - elapsed;
                next_census = elapsed + (10 * cost).clamp(CENSUS_INTERVAL, 50 * CENSUS_INTERVAL);
            }
            // A swarm of processes keeps itself waiting, and has had its time all the same.
            if elapsed >= limit && usage.time >= limit {
                return Ok(((!is_done(child)?).then_some(Limit::Time), usage));
            }
            if elapsed >= allowed {
                allowed = limit.saturating_add(platform::time_kept_waiting(child)).min(longest);
                // What is left shrinks without ever reaching nothing, so a little counts as none.
                if start.elapsed() + limit / 50 >= allowed {
                    return Ok(((!is_done(child)?).then_some(Limit::Time), usage));
                }
            }
            if elapsed > BRIEF && give_up() || INTERRUPTED.load(Relaxed) {
                return Ok((Some(Limit::Time), usage));
            }
            // Most runs take a millisecond, so look often at first.
            let pause = (elapsed / 8).clamp(Duration::from_micros(100), Duration::from_millis(5));
            thread::sleep(pause);
        }
        Ok((None, usage))
    }
}
