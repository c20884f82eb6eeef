//! Working on two files at once.

use std::thread;

/// Does `work` on each of the two in a thread of its own. Nothing in `files` uses a pool of
/// threads, so a caller may wait for a reader while it holds a lock.
pub fn on_both<T: Send, U: Send>([a, b]: [T; 2], work: impl Fn(T) -> U + Sync) -> [U; 2] {
    thread::scope(|scope| {
        let b = scope.spawn(|| work(b));
        [work(a), b.join().expect("the work does not panic")]
    })
}
