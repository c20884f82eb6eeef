//! Opening a grid file by its path.

use std::{
    fs::File,
    io::{BufReader, Read},
    path::Path,
};

use super::{
    FileError, Flaw, Limit, Result, Spool,
    raster::{Raster, Reading},
    read::{self, Content},
};
use crate::engine::MAX_CELLS;

/// Reads an image as a viewer shows it, or a `.npy`. It needs the feature `files`.
///
/// ```
/// let pond = gridsym::read("examples/pond.png")?.samples()?;
/// let pixels = pond.grid::<[u8; 3]>().unwrap();
/// assert_eq!((pixels.width(), pixels.height()), (80, 48));
/// # Ok::<(), gridsym::FileError>(())
/// ```
///
/// # Errors
///
/// If the file cannot be read, is damaged, is in no format that is known, or has over 2²⁸ cells.
pub fn read(path: impl AsRef<Path>) -> std::result::Result<Raster, FileError> {
    FileReader::default().read(path)
}

/// Settings for reading files. The default ones are those of [`read`].
#[derive(Clone, Copy, Debug)]
pub struct FileReader {
    pub(crate) as_stored: bool,
    pub(crate) limit: Limit,
    /// What the user has said that the cells of any text are.
    pub(crate) reading: Option<Reading>,
}

impl Default for FileReader {
    fn default() -> Self {
        Self { as_stored: false, limit: Limit(MAX_CELLS), reading: None }
    }
}

impl FileReader {
    /// Whether to take pixels as they are stored, not turned by their EXIF orientation.
    #[must_use]
    pub fn stored(self, as_stored: bool) -> Self {
        Self { as_stored, ..self }
    }

    /// A grid of more cells is refused before its memory is taken.
    #[must_use]
    pub fn max_cells(self, cells: u64) -> Self {
        Self { limit: Limit(cells), ..self }
    }

    /// As [`read`], with the same errors.
    pub fn read(self, path: impl AsRef<Path>) -> std::result::Result<Raster, FileError> {
        let Content::Binary(raster) = self.open(path.as_ref())? else {
            return Err(FileError::new(Flaw::NoImage));
        };
        let orientation = raster.orientation_unless(self.as_stored);
        let shown = raster.transformed(orientation).map_err(FileError::new)?;
        Ok(Raster { orientation: crate::Transform::Identity, ..shown })
    }

    /// The content as it is stored.
    pub(crate) fn open(self, path: &Path) -> Result<Content> {
        let file = File::open(path)?;
        if !file.metadata()?.is_file() {
            return self.open_pipe(file, path);
        }
        read::read(&mut BufReader::new(file), path, self.reading, self.limit)
    }

    pub(crate) fn open_pipe(self, pipe: impl Read, name: &Path) -> Result<Content> {
        read::read(&mut Spool::new(pipe, self.limit), name, self.reading, self.limit)
    }
}
