//! The library's errors, as Python's.

use std::{fmt::Display, io, path::Path};

use gridsym::FileError;
use pyo3::{exceptions::PyValueError, prelude::*};

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// A missing file, say, is the `OSError` that `open` would raise.
pub fn file_error(path: &Path, error: &FileError) -> PyErr {
    let message = format!("{}: {error}", path.display());
    match error.io_error() {
        Some(cause) => io::Error::new(cause.kind(), message).into(),
        None => value_error(message),
    }
}

pub fn choose<T: Copy>(named: &[(&str, T)], name: &str) -> PyResult<T> {
    match named.iter().find(|choice| choice.0 == name) {
        Some(choice) => Ok(choice.1),
        None => {
            let names = Vec::from_iter(named.iter().map(|choice| choice.0));
            Err(value_error(format!("{name:?} is not one of {}", names.join(", "))))
        }
    }
}
