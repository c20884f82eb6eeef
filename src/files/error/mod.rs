//! Why a grid file cannot be read or written.

mod flaw;
mod unsupported;

use std::io;

pub use flaw::{Flaw, Ragged};
pub use unsupported::{NotAGrid, Unsupported};

use super::raster::{Format, OutOfMemory};

pub type Result<T> = std::result::Result<T, Error>;

/// It gives the place and the cause. The caller adds the file's name, and any flag that would help.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Io(io::Error),
    #[error("the file is cut off")]
    CutOff,
    #[error("{width}×{height} is over the limit of {limit} cells")]
    TooLarge { width: u64, height: u64, limit: u64 },
    /// Reading stopped before the size was known.
    #[error("it is over the limit of {limit} cells")]
    Endless { limit: u64 },
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error(transparent)]
    NotAGrid(#[from] NotAGrid),
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    #[error(transparent)]
    Malformed(#[from] Flaw),
    #[error("its decoder failed on it; it may be damaged")]
    DecoderPanicked,
    #[error("cannot read this {}: {cause}", format.name())]
    InFormat { format: Format, cause: Box<Error> },
}

impl Error {
    /// What went wrong, whichever format it was in.
    pub fn cause(&self) -> &Self {
        if let Self::InFormat { cause, .. } = self { cause } else { self }
    }
}

/// Why a file cannot be read. It gives the place and the cause, and leaves the path to the caller.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct FileError(#[from] pub(crate) Error);

impl FileError {
    pub(crate) fn new(cause: impl Into<Error>) -> Self {
        Self(cause.into())
    }

    /// The system's error, if the fault does not lie in the file's content.
    pub fn io_error(&self) -> Option<&io::Error> {
        if let Error::Io(error) = self.0.cause() { Some(error) } else { None }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.downcast() {
            // One of ours comes back when it has passed through a decoder.
            Ok(ours) => ours,
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Self::CutOff,
            Err(error) => Self::Io(error),
        }
    }
}

/// Each decoder has an error type of its own, with one variant for the errors of its stream.
macro_rules! from_decoders {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                type Theirs = $error;
                match error {
                    Theirs::IoError(error) => error.into(),
                    other => Flaw::FoundByDecoder(other.into()).into(),
                }
            }
        }
    )*};
}

from_decoders!(image::ImageError, image_webp::DecodingError, png::DecodingError);

impl From<gif::DecodingError> for Error {
    fn from(error: gif::DecodingError) -> Self {
        match error {
            gif::DecodingError::Io(error) => error.into(),
            gif::DecodingError::UnexpectedEof => Self::CutOff,
            other => Flaw::FoundByDecoder(other.into()).into(),
        }
    }
}

impl From<zune_jpeg::errors::DecodeErrors> for Error {
    fn from(error: zune_jpeg::errors::DecodeErrors) -> Self {
        Flaw::FoundByDecoder(error.to_string().trim().trim_matches('"').into()).into()
    }
}
