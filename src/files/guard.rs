//! Keeping a decoder's panic to its own file.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use super::error::{Error, Result};

thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });

pub fn without_panic<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() {
                usual(info);
            }
        }));
    });
    IS_GUARDED.set(true);
    // What a decoder leaves half done is dropped with it.
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_GUARDED.set(false);
    result.unwrap_or_else(|_| {
        Err(Error::Unsupported("its decoder failed on it; it may be damaged".into()))
    })
}

#[test]
fn a_panic_is_an_error() {
    let error = without_panic::<()>(|| panic!("a fault in a decoder")).unwrap_err();
    assert!(error.to_string().contains("decoder failed"));
    assert_eq!(without_panic(|| Ok(7)).unwrap(), 7);
}
