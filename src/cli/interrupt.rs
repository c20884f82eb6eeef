//! Ctrl-C and SIGTERM.

use std::{
    fs,
    path::PathBuf,
    process,
    sync::{
        Mutex, MutexGuard, Once, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use super::status::Status;

static DEFERRED: AtomicBool = AtomicBool::new(false);
static HAPPENED: AtomicBool = AtomicBool::new(false);
static LITTER: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// It travels as an error, so that everything is cleared up on the way.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// From now on a signal does not end the process, which must look at [`has_happened`] instead.
pub fn defer() {
    DEFERRED.store(true, Relaxed);
    listen();
}

pub fn has_happened() -> bool {
    HAPPENED.load(Relaxed)
}

/// The files that a signal removes before it ends the process. It waits while this is held.
pub fn litter() -> MutexGuard<'static, Vec<PathBuf>> {
    listen();
    LITTER.lock().unwrap_or_else(PoisonError::into_inner)
}

fn listen() {
    static HANDLER: Once = Once::new();
    // Without a handler the command still works, and only clears up less well.
    HANDLER.call_once(|| drop(ctrlc::set_handler(on_signal)));
}

fn on_signal() {
    HAPPENED.store(true, Relaxed);
    if !DEFERRED.load(Relaxed) {
        let litter = litter();
        for path in litter.iter() {
            let _ = fs::remove_file(path);
        }
        process::exit(Status::Interrupted as i32);
    }
}
