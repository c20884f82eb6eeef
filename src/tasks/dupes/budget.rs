//! A limit on the cells that all threads together have in memory.

use std::sync::{Condvar, Mutex};

/// Four photographs of 24 megapixels. A larger picture is read alone.
const CELLS: u64 = 100_000_000;

#[derive(Default)]
pub struct Budget {
    taken: Mutex<u64>,
    freed: Condvar,
}

/// It is given back when dropped.
#[must_use]
pub struct Share<'a> {
    budget: &'a Budget,
    cells: u64,
}

impl Budget {
    pub fn take(&self, cells: u64) -> Share<'_> {
        let cells = cells.min(CELLS);
        let taken = self.taken.lock().expect("nothing panics with the lock");
        let room = self.freed.wait_while(taken, |taken| *taken + cells > CELLS);
        *room.expect("nothing panics with the lock") += cells;
        Share { budget: self, cells }
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        *self.budget.taken.lock().expect("nothing panics with the lock") -= self.cells;
        self.budget.freed.notify_all();
    }
}

#[test]
fn threads_stay_within_the_budget_and_all_get_their_turn() {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
    let (budget, held) = (Budget::default(), AtomicU64::new(0));
    let work = |cells: u64| {
        for _ in 0..200 {
            let _share = budget.take(cells);
            let others = held.fetch_add(cells, SeqCst);
            assert!(others == 0 || others + cells <= CELLS);
            std::thread::yield_now();
            held.fetch_sub(cells, SeqCst);
        }
    };
    std::thread::scope(|scope| {
        for cells in [CELLS / 3, CELLS / 2, CELLS / 2, 2 * CELLS] {
            scope.spawn(move || work(cells));
        }
    });
}
