//! Why a grid file cannot be read or written.

use std::{fmt::Display, io};

use crate::files::raster::{cells::OutOfMemory, image::Format};

pub type Result<T> = std::result::Result<T, Error>;

/// It gives the place and the cause. The caller adds the file's name.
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
    /// A valid array that is no grid of numbers.
    #[error("{0}")]
    NotAGrid(String),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// A valid file, of a kind that we do not read.
    #[error("{0}")]
    Unsupported(String),
    /// A file that breaks the rules of its format.
    #[error("{0}")]
    Malformed(String),
    #[error("cannot read this {}: {cause}", format.name())]
    Image { format: Format, cause: Box<Error> },
}

impl Error {
    pub fn malformed(cause: impl Display) -> Self {
        Self::Malformed(cause.to_string().trim().into())
    }

    pub fn at_line(line: usize, cause: impl Display) -> Self {
        Self::Malformed(format!("line {line}: {cause}"))
    }

    pub fn at_cell((x, y): (usize, usize), cause: impl Display) -> Self {
        Self::Malformed(format!("row {}, column {}: {cause}", y + 1, x + 1))
    }

    /// What went wrong, whichever format it was in.
    pub fn cause(&self) -> &Self {
        if let Self::Image { cause, .. } = self { cause } else { self }
    }
}

/// Decoders call a short file "failed to fill whole buffer".
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.downcast() {
            Ok(ours) => ours,
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Self::CutOff,
            Err(error) => Self::Io(error),
        }
    }
}

/// Each decoder has its own error, with a variant for those of its source.
macro_rules! from_decoders {
    ($($error:ty: $io:ident),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                type Theirs = $error;
                match error {
                    Theirs::$io(error) => error.into(),
                    other => Self::malformed(other),
                }
            }
        }
    )*};
}

from_decoders!(
    image::ImageError: IoError,
    image_webp::DecodingError: IoError,
    gif::DecodingError: Io,
    png::DecodingError: IoError
);
