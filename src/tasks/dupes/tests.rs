use std::{fs, sync::mpsc, thread, time::Duration};

use super::{budget::Budget, *};
use crate::FileReader;

/// With room for less than one file, nearly every thread of the pool waits for a share.
#[test]
fn a_tight_budget_stalls_no_pool_and_changes_no_group() {
    let (folder, mut files) = (tempfile::tempdir().unwrap(), Files::new(FileReader::default()));
    for file in 0..48 {
        // Each picture is there four times: twice exactly, and twice a little brighter.
        let mut random = fastrand::Rng::with_seed(file % 12);
        let pixels = (0..64 * 64).map(|_| random.u8(..250) + (file / 24) as u8);
        let path = folder.path().join(format!("{file}.pgm"));
        fs::write(&path, b"P5 64 64 255\n".iter().copied().chain(pixels).collect::<Vec<_>>())
            .unwrap();
        files.push(path);
    }
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        for threads in [1, 2, 9] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            for likeness in [None, Some(USUAL_LIKENESS)] {
                let mut collection = Collection::new(&files, &());
                collection.budget = Budget::new(1);
                let groups = pool.install(|| search(collection, likeness)).groups;
                sender.send(Vec::from_iter(groups.iter().map(Vec::len))).unwrap();
            }
        }
    });
    for expected in [vec![2; 24], vec![4; 12]].into_iter().cycle().take(6) {
        assert_eq!(receiver.recv_timeout(Duration::from_secs(120)), Ok(expected));
    }
}
