//! The files that were found, as the search for copies sees them.

use std::{collections::BTreeSet, io::Cursor, sync::Mutex};

use indicatif::ProgressBar;

use super::walk::Found;
use crate::{
    Transform,
    cli::{
        console,
        load::{self, GridOptions},
        progress,
    },
    copies::Collection,
    format::{self, Content},
    lesson::english::count,
    raster::{Raster, image::Format},
};

pub struct Files<'a> {
    found: &'a [Found],
    options: GridOptions,
    across: bool,
    progress: ProgressBar,
    seen: Mutex<Seen>,
}

/// What the user should know about how the files were read.
#[derive(Default)]
struct Seen {
    jpeg: bool,
    turned: BTreeSet<usize>,
    with_more: BTreeSet<usize>,
}

impl<'a> Files<'a> {
    pub fn new(found: &'a [Found], options: GridOptions, across: bool) -> Self {
        Self {
            found,
            options,
            across,
            progress: progress::bar("reading", 0),
            seen: Mutex::default(),
        }
    }

    pub fn tell_how_they_were_read(self) {
        drop(self.progress);
        let seen = self.seen.into_inner().expect("nothing panics with the lock");
        seen.with_more.iter().for_each(|&file| load::warn_of_more(&self.found[file].path));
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
        let content = match &file.spooled {
            Some(bytes) => format::read(&mut Cursor::new(bytes), &file.path, limit),
            None => load::open(&file.path, limit),
        }?;
        if !file.named && matches!(content, Content::Text(_)) {
            return Err(format::Error::malformed("it is named as an image, but is empty or text"));
        }
        let raster = content.into_raster(self.options.cells, limit)?;
        let orientation = self.options.image.orientation(&raster);
        let mut seen = self.seen.lock().expect("nothing panics with the lock");
        seen.jpeg |= raster.format() == Some(Format::Jpeg);
        seen.turned.extend((orientation != Transform::Identity).then_some(index));
        seen.with_more.extend(raster.has_more().then_some(index));
        Ok((raster, orientation))
    }

    fn is_wanted(&self, files: &[usize]) -> bool {
        !self.across || files.iter().any(|&file| self.found[file].root != self.found[files[0]].root)
    }

    fn expect_reads(&self, count: usize) {
        self.progress.inc_length(count as u64);
    }
}
