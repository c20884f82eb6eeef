use std::{fs, sync::mpsc, thread, time::Duration};

use super::{budget::Budget, *};
use crate::files::Limit;

struct Unwatched;

impl Progress for Unwatched {
    fn expect_reads(&self, _: usize) {}
    fn count_read(&self) {}
}

/// With room for less than one file, nearly every thread of the pool waits for a share.
#[test]
fn a_tight_budget_stalls_no_pool_and_changes_no_group() {
    let (folder, mut found) = (tempfile::tempdir().unwrap(), Vec::new());
    for file in 0..48 {
        // Each picture is there four times: twice exactly, and twice a little brighter.
        let mut random = fastrand::Rng::with_seed(file % 12);
        let pixels = (0..64 * 64).map(|_| random.u8(..250) + (file / 24) as u8);
        let path = folder.path().join(format!("{file}.pgm"));
        fs::write(&path, b"P5 64 64 255\n".iter().copied().chain(pixels).collect::<Vec<_>>())
            .unwrap();
        found.push(Found { path, root: 0, is_named: false, pipe: None });
    }
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        for threads in [1, 2, 9] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let settings = Settings { reading: None, limit: Limit(1 << 20), as_stored: false };
            let mut collection = Collection::new(&found, settings, &Unwatched);
            collection.budget = Budget::new(1);
            for likeness in [None, Some(USUAL_LIKENESS)] {
                let groups = pool.install(|| find(&mut collection, likeness)).groups;
                sender.send(Vec::from_iter(groups.iter().map(Vec::len))).unwrap();
            }
        }
    });
    for expected in [vec![2; 24], vec![4; 12]].into_iter().cycle().take(6) {
        assert_eq!(receiver.recv_timeout(Duration::from_secs(120)), Ok(expected));
    }
}
