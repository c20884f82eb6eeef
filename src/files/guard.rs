//! Turning a decoder's panic into an error, so that one damaged file does not end a search of many.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
};

use super::{Error, Result};

thread_local!(static IS_GUARDING: Cell<bool> = const { Cell::new(false) });

pub fn without_panic<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    IS_GUARDING.set(true);
    // Whatever a decoder leaves half done is dropped with it, so nobody can see it.
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_GUARDING.set(false);
    result.unwrap_or(Err(Error::DecoderPanicked))
}

/// Whether a panic on this thread would now become an error. The panic hook belongs to the program,
/// which can ask this to keep such a panic off the screen.
pub fn is_guarding() -> bool {
    IS_GUARDING.get()
}

#[cfg(test)]
mod tests;
