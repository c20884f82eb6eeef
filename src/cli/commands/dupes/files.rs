//! The files that were found, as the search for copies sees them.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, Cursor, Read, Seek},
    sync::{Mutex, MutexGuard},
};

use indicatif::ProgressBar;

use super::walk::Found;
use crate::{
    Transform,
    cli::{console, input, load::GridOptions, progress},
    copies::{self, Collection, Copies},
    format::{self, Content},
    lesson::english::count,
    raster::{Raster, image::Format, text::Reading},
};

pub struct Files<'a> {
    found: &'a [Found],
    options: GridOptions,
    across: bool,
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
}

impl<'a> Files<'a> {
    pub fn new(found: &'a [Found], options: GridOptions, across: bool) -> Self {
        Self {
            found,
            options,
            across,
            as_samples: false,
            progress: progress::bar("reading", 0),
            seen: Mutex::default(),
        }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().expect("nothing panics with the lock")
    }

    pub fn find_copies(mut self) -> Copies {
        let mut copies = copies::find(&self);
        let is_mixed = {
            let seen = self.seen();
            seen.images && !seen.numbers.is_empty()
        };
        if is_mixed {
            self.as_samples = true;
            copies.join(copies::find(&self).groups);
        }
        self.tell_how_they_were_read();
        copies
    }

    fn tell_how_they_were_read(self) {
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
        if seen.jpeg {
            console::note(
                "only exact copies are found: a JPEG that was re-compressed, as most editors do on turning it, is not",
            );
        }
    }
}

impl Collection for Files<'_> {
    fn len(&self) -> usize {
        self.found.len()
    }

    fn read(&self, index: usize) -> Result<(Raster, Transform), format::Error> {
        self.progress.inc(1);
        let (file, limit) = (&self.found[index], self.options.image.limit());
        let content = match &file.pipe {
            Some(pipe) => {
                let mut pipe = pipe.lock().expect("nothing panics with the lock");
                pipe.rewind()?;
                format::read(&mut *pipe, &file.path, self.options.cells, limit)
            }
            None => self.options.open(&file.path),
        }?;
        let is_text = matches!(content, Content::Text(_));
        if !file.named && is_text {
            return Err(format::Error::malformed(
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
        let root = |file: usize| self.found[file].root;
        // Between themselves, images compare by colour.
        (!self.as_samples || files.iter().any(|file| self.seen().numbers.contains(file)))
            && (!self.across || files.iter().any(|&file| root(file) != root(files[0])))
    }

    fn expect_reads(&self, count: usize) {
        self.progress.inc_length(count as u64);
    }
}
