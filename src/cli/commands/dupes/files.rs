//! The files that were found, as the search for copies sees them.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, BufReader, Cursor, Read, Seek},
    sync::{Mutex, MutexGuard},
};

use indicatif::ProgressBar;

use super::walk::Found;
use crate::{
    Transform,
    cli::{console, input, load::GridOptions, progress},
    contest::lesson::grammar::count,
    files::{
        self, Content, Limit,
        raster::{Raster, image::Format, text::Reading},
    },
    tasks::dupes::{
        self, Budget, Collection, Copies, Share, exact,
        similar::{LEAST_SIDE, search},
    },
};

pub struct Files<'a> {
    found: &'a [Found],
    options: GridOptions,
    budget: Budget,
    /// Whether images give their stored samples, as they do beside numbers.
    as_samples: bool,
    progress: ProgressBar,
    seen: Mutex<Seen>,
}

/// What the user should know about how the files were read.
#[derive(Default)]
struct Seen {
    jpeg: bool,
    turned: BTreeSet<usize>,
    with_more: BTreeSet<usize>,
    numbers: BTreeSet<usize>,
    images: bool,
    tiny_images: BTreeSet<usize>,
}

impl<'a> Files<'a> {
    pub fn new(found: &'a [Found], options: GridOptions) -> Self {
        Self {
            found,
            options,
            budget: Budget::default(),
            as_samples: false,
            progress: progress::bar("reading", 0),
            seen: Mutex::default(),
        }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().expect("nothing panics with the lock")
    }

    /// Exact ones, unless a likeness is given.
    pub fn find_copies(&mut self, least_likeness: Option<f64>) -> Copies {
        let mut copies = match least_likeness {
            Some(likeness) => search::find(self, likeness),
            None => exact::find(self),
        };
        let is_mixed = {
            let seen = self.seen();
            seen.images && !seen.numbers.is_empty()
        };
        if is_mixed {
            self.as_samples = true;
            copies.groups = dupes::join(copies.groups.into_iter().chain(exact::find(self).groups));
            self.as_samples = false;
        }
        copies
    }

    fn open(&self, index: usize, limit: Limit) -> Result<Content, files::Error> {
        let Found { path, pipe, .. } = &self.found[index];
        let Some(pipe) = pipe else {
            return files::read(
                &mut BufReader::new(File::open(path)?),
                path,
                self.options.cells,
                limit,
            );
        };
        let mut pipe = pipe.lock().expect("nothing panics with the lock");
        pipe.rewind()?;
        files::read(&mut *pipe, path, self.options.cells, limit)
    }

    pub fn tell_how_they_were_read(self, similar: bool) {
        drop(self.progress);
        let seen = self.seen.into_inner().expect("nothing panics with the lock");
        if let Some(&first) = seen.with_more.first() {
            console::warn(format_args!(
                "a file with further frames, pages or channels is a copy only if its bytes are the same: {} of that kind, such as {}",
                count(seen.with_more.len(), "file"),
                input::name(&self.found[first].path)
            ));
        }
        if !seen.turned.is_empty() {
            console::note(format_args!(
                "EXIF orientation was applied to {}; --stored takes pixels as stored",
                count(seen.turned.len(), "file")
            ));
        }
        if seen.jpeg && !similar {
            console::note(
                "only exact copies were looked for, and a JPEG changes whenever it is turned or saved; --similar finds those too",
            );
        }
        if similar && !seen.tiny_images.is_empty() {
            console::note(format_args!(
                "an image under {LEAST_SIDE} pixels is too small to judge by its looks, so only exact copies of it are found: {} of that kind",
                count(seen.tiny_images.len(), "file")
            ));
        }
    }
}

impl Collection for Files<'_> {
    fn len(&self) -> usize {
        self.found.len()
    }

    fn reserve(&self, index: usize) -> Share<'_> {
        // A reader that may take no cells stops at the header, and says how many it wanted.
        let cells = match self.open(index, Limit(0)).as_ref().map_err(files::Error::cause) {
            Err(&files::Error::TooLarge { width, height, .. }) => width.saturating_mul(height),
            _ => 0,
        };
        self.budget.take(cells)
    }

    fn read(&self, index: usize) -> Result<(Raster, Transform), files::Error> {
        self.progress.inc(1);
        let (file, limit) = (&self.found[index], self.options.image.limit());
        let content = self.open(index, limit)?;
        let is_text = matches!(content, Content::Text(_));
        if !file.named && is_text {
            return Err(files::Error::malformed(
                "it is named as an image or an array, but is empty or text",
            ));
        }
        let by_value =
            if is_text { self.options.cells == Some(Reading::Numbers) } else { self.as_samples };
        let raster = if by_value {
            content.into_numbers(limit)
        } else {
            content.into_raster(self.options.cells, limit)
        }?;
        let orientation = self.options.image.orientation(&raster);
        if !self.as_samples {
            let mut seen = self.seen();
            seen.jpeg |= raster.format() == Some(Format::Jpeg);
            seen.images |= raster.image().is_some();
            let is_tiny = raster.cells.width().max(raster.cells.height()) < LEAST_SIDE;
            seen.tiny_images.extend(raster.image().filter(|_| is_tiny).map(|_| index));
            seen.numbers.extend(raster.array().map(|_| index));
            seen.turned.extend((orientation != Transform::Identity).then_some(index));
            seen.with_more.extend(raster.more.map(|_| index));
        }
        Ok((raster, orientation))
    }

    fn bytes(&self, index: usize) -> io::Result<Box<dyn Read>> {
        let file = &self.found[index];
        let Some(pipe) = &file.pipe else { return Ok(Box::new(File::open(&file.path)?)) };
        let (mut pipe, mut bytes) =
            (pipe.lock().expect("nothing panics with the lock"), Vec::new());
        pipe.rewind()?;
        pipe.read_to_end(&mut bytes)?;
        Ok(Box::new(Cursor::new(bytes)))
    }

    fn is_wanted(&self, files: &[usize]) -> bool {
        // Between themselves, images compare by colour.
        !self.as_samples || files.iter().any(|file| self.seen().numbers.contains(file))
    }

    fn expect_reads(&self, count: usize) {
        self.progress.inc_length(count as u64);
    }
}
