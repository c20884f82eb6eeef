//! Ctrl-C and SIGTERM.

use std::sync::{
    Once,
    atomic::{AtomicBool, Ordering::Relaxed},
};

static HAPPENED: AtomicBool = AtomicBool::new(false);

/// It travels as an error, so that everything is cleared up on the way.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// From now on a signal does not end the process, which must look at [`has_happened`] instead.
pub fn defer() {
    static HANDLER: Once = Once::new();
    // Without a handler the command still works, and only clears up less well.
    HANDLER.call_once(|| drop(ctrlc::set_handler(|| HAPPENED.store(true, Relaxed))));
}

pub fn has_happened() -> bool {
    HAPPENED.load(Relaxed)
}
