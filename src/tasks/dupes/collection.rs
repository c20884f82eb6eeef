//! The files in which copies are looked for, and the rules by which each is read.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, BufReader, Cursor, Read, Seek},
    path::PathBuf,
    sync::{Mutex, MutexGuard},
};

use super::{budget::Budget, thumbnail::LEAST_SIDE};
use crate::{
    Transform,
    files::{
        self, Content, Error, Flaw, Limit, Result, Spool,
        raster::{Raster, image::Format, text::Reading},
    },
};

pub struct Found {
    pub path: PathBuf,
    /// Which of the user's paths led to it.
    pub root: usize,
    /// Whether the user named this very file. Only then may it be text.
    pub is_named: bool,
    /// A pipe cannot be opened twice, so it is kept open.
    pub pipe: Option<Mutex<Spool<Box<dyn Read + Send>>>>,
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub reading: Option<Reading>,
    pub limit: Limit,
    /// Whether EXIF orientation is ignored.
    pub as_stored: bool,
}

/// Something that is told how the reading goes, such as a progress bar.
pub trait Progress: Sync {
    fn expect_reads(&self, count: usize);
    fn count_read(&self);
}

/// What the user should know about how the files were read. Each set holds the numbers of files.
#[derive(Default)]
pub struct Seen {
    pub has_jpeg: bool,
    pub turned_by_exif: BTreeSet<usize>,
    pub with_more: BTreeSet<usize>,
    pub tiny_images: BTreeSet<usize>,
    has_images: bool,
    numbers: BTreeSet<usize>,
}

/// Files are known by their number in `found`.
pub struct Collection<'a> {
    found: &'a [Found],
    settings: Settings,
    pub progress: &'a dyn Progress,
    pub(super) budget: Budget,
    images_as_samples: bool,
    seen: Mutex<Seen>,
}

impl<'a> Collection<'a> {
    pub fn new(found: &'a [Found], settings: Settings, progress: &'a dyn Progress) -> Self {
        let (budget, seen) = (Budget::default(), Mutex::default());
        Self { found, settings, progress, budget, images_as_samples: false, seen }
    }

    pub fn len(&self) -> usize {
        self.found.len()
    }

    pub fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().expect("nothing panics with the lock")
    }

    /// Waits until there is room for a file's cells. Then it shows `look` those cells as they are
    /// stored, and what turns them into the grid that is meant. `look` must not use rayon, nor call
    /// this again: [`Budget`] says why.
    pub fn look_at<T>(
        &self,
        file: usize,
        look: impl FnOnce(&Raster, Transform) -> Result<T>,
    ) -> Result<T> {
        // A reader that may take no cells stops at the header, and says how many it wanted.
        let cells = match self.open(file, Limit(0)).as_ref().map_err(Error::cause) {
            Err(&Error::TooLarge { width, height, .. }) => width.saturating_mul(height),
            _ => 0,
        };
        let _share = self.budget.take(cells);
        let (raster, orientation) = self.read(file)?;
        look(&raster, orientation)
    }

    /// Reads a file without waiting for room, for a caller that is looking at its twin already.
    pub(super) fn read(&self, file: usize) -> Result<(Raster, Transform)> {
        self.progress.count_read();
        let Settings { reading, limit, as_stored } = self.settings;
        let raster = match self.open(file, limit)? {
            Content::Text(_) if !self.found[file].is_named => return Err(Flaw::NotAsNamed.into()),
            text @ Content::Text(_) if reading == Some(Reading::Numbers) => {
                text.into_numbers(limit)?
            }
            binary @ Content::Binary(_) if self.images_as_samples => binary.into_numbers(limit)?,
            content => content.into_raster(reading, limit)?,
        };
        let orientation = raster.orientation_unless(as_stored);
        if !self.images_as_samples {
            self.seen().note(file, &raster, orientation);
        }
        Ok((raster, orientation))
    }

    fn open(&self, file: usize, limit: Limit) -> Result<Content> {
        let (Found { path, pipe, .. }, reading) = (&self.found[file], self.settings.reading);
        let Some(pipe) = pipe else {
            return files::read(&mut BufReader::new(File::open(path)?), path, reading, limit);
        };
        let mut pipe = pipe.lock().expect("nothing panics with the lock");
        pipe.rewind()?;
        files::read(&mut *pipe, path, reading, limit)
    }

    /// The file itself, not decoded.
    pub(super) fn bytes(&self, file: usize) -> io::Result<Box<dyn Read>> {
        let Found { path, pipe, .. } = &self.found[file];
        let Some(pipe) = pipe else { return Ok(Box::new(File::open(path)?)) };
        let (mut pipe, mut bytes) =
            (pipe.lock().expect("nothing panics with the lock"), Vec::new());
        pipe.rewind()?;
        pipe.read_to_end(&mut bytes)?;
        Ok(Box::new(Cursor::new(bytes)))
    }

    pub(super) fn has_images_and_numbers(&self) -> bool {
        let seen = self.seen();
        seen.has_images && !seen.numbers.is_empty()
    }

    /// For the time of `work`, an image is read as the numbers that it stores.
    pub(super) fn with_images_as_samples<T>(&mut self, work: impl FnOnce(&Self) -> T) -> T {
        self.images_as_samples = true;
        let result = work(self);
        self.images_as_samples = false;
        result
    }

    /// Two images with equal samples may still differ in their palettes. So samples make a group only
    /// if one of its files really holds numbers.
    pub(super) fn can_be_a_group(&self, files: &[usize]) -> bool {
        let has_numbers = || files.iter().any(|file| self.seen().numbers.contains(file));
        files.len() > 1 && (!self.images_as_samples || has_numbers())
    }
}

impl Seen {
    fn note(&mut self, file: usize, raster: &Raster, orientation: Transform) {
        self.has_jpeg |= raster.format() == Some(Format::Jpeg);
        self.has_images |= raster.image().is_some();
        let facts = [
            (&mut self.turned_by_exif, orientation != Transform::Identity),
            (&mut self.with_more, raster.more.is_some()),
            (
                &mut self.tiny_images,
                raster.image().is_some() && raster.cells.size().longer_side() < LEAST_SIDE,
            ),
            (&mut self.numbers, raster.array().is_some()),
        ];
        for (files, holds) in facts {
            if holds {
                files.insert(file);
            }
        }
    }
}
