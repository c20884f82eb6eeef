//! The files that a class has handed in. Only code is kept, and an archive is a folder like any other.

use std::{
    collections::BTreeMap,
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::archive::{self, MOST_ARCHIVE_BYTES, Room};
use crate::{
    contest::Syntax,
    judge::source::{
        Source,
        companions::{self, Folder},
    },
};

pub const MOST_SOURCE_BYTES: u64 = 1 << 20;
/// This ends the name of each report that is written for a pupil.
pub const REPORT_ENDING: &str = ".report.txt";
/// A system, an IDE or Python has made these.
const LITTER: [&str; 7] =
    ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "CMakeFiles", "site-packages", "venv"];
const FOREIGN_ARCHIVES: [&str; 5] = ["7z", "gz", "rar", "tar", "tgz"];

pub(super) enum Content {
    Code(Vec<u8>),
    /// What it holds lies below its path. That goes for an archive too.
    Folder,
    Other,
    Refused(Flaw),
}

/// Why a file is not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It could lead to a classmate's work, or to the teacher's own files.
    Link,
    /// This is what the system, or the reader of archives, said.
    Unreadable(String),
    NoSource,
    LongSource,
    ForeignArchive,
    LargeArchive,
    DeepArchive,
    /// An archive has this path, which leads out of it.
    Outside(String),
}

#[derive(Default)]
pub struct Homework {
    pub(super) files: BTreeMap<PathBuf, Content>,
    pub(super) room: Room,
}

impl Homework {
    pub fn add_folder(&mut self, path: PathBuf) {
        self.files.insert(path, Content::Folder);
    }

    pub fn refuse(&mut self, path: PathBuf, flaw: Flaw) {
        for inside in Vec::from_iter(self.below(&path).map(|it| it.0.to_owned())) {
            self.files.remove(&inside);
        }
        self.files.insert(path, Content::Refused(flaw));
    }

    /// `open` is called only for code and archives.
    pub fn add_file<R: Read>(
        &mut self,
        path: PathBuf,
        len: u64,
        open: impl FnOnce() -> io::Result<R>,
    ) {
        // An archive may understate a length, so no more than that is read.
        let read = |most, flaw| {
            if len > most {
                return Err(flaw);
            }
            let mut bytes = Vec::with_capacity(len as usize + 1);
            let read = open().and_then(|file| file.take(len + 1).read_to_end(&mut bytes));
            read.map(|_| bytes).map_err(|error| Flaw::Unreadable(error.to_string()))
        };
        let content = if is_archive(&path) {
            let bytes = read(MOST_ARCHIVE_BYTES, Flaw::LargeArchive);
            bytes.and_then(|it| archive::unpack(self, &path, &it)).map(|()| Content::Folder)
        } else if has_extension(&path, &FOREIGN_ARCHIVES) {
            Err(Flaw::ForeignArchive)
        } else if syntax_of(&path).is_some() || has_extension(&path, &companions::HEADERS) {
            read(MOST_SOURCE_BYTES, Flaw::LongSource).map(Content::Code)
        } else {
            Ok(Content::Other)
        };
        match content {
            Ok(content) => drop(self.files.insert(path, content)),
            Err(flaw) => self.refuse(path, flaw),
        }
    }

    pub fn flaw(&self, path: &Path) -> Option<&Flaw> {
        if let Some(Content::Refused(flaw)) = self.files.get(path) { Some(flaw) } else { None }
    }

    /// The files beside it are the pupil's own only if they have a folder.
    pub fn source(&self, path: &Path, has_folder: bool) -> Result<Source, Flaw> {
        let (Some(Content::Code(bytes)), Some(syntax)) = (self.files.get(path), syntax_of(path))
        else {
            return Err(self.flaw(path).cloned().unwrap_or(Flaw::NoSource));
        };
        let source = Source::of_file(syntax, bytes);
        Ok(if has_folder { source.with_companions(&Beside(self, path)) } else { source })
    }

    /// All that lies below a path.
    pub(super) fn below<'a>(
        &'a self,
        folder: &'a Path,
    ) -> impl Iterator<Item = (&'a Path, &'a Content)> {
        let following = self.files.range(folder.to_owned()..).map(|(path, it)| (&**path, it));
        following.take_while(move |it| it.0.starts_with(folder)).filter(move |it| it.0 != folder)
    }
}

/// The folder that the source at this path lies in.
struct Beside<'a>(&'a Homework, &'a Path);

impl Folder for Beside<'_> {
    fn entries(&self, path: &Path) -> Vec<(PathBuf, bool)> {
        let folder = self.1.with_file_name(path);
        let own =
            self.0.below(&folder).filter(|it| it.0.parent() == Some(&folder) && it.0 != self.1);
        own.filter_map(|(it, content)| {
            Some((path.join(it.file_name()?), matches!(content, Content::Folder)))
        })
        .collect()
    }

    fn read(&self, path: &Path) -> Option<Vec<u8>> {
        let Content::Code(bytes) = self.0.files.get(&self.1.with_file_name(path))? else {
            return None;
        };
        Some(bytes.clone())
    }
}

/// Notepad adds `.txt` to a name, and Windows then hides it.
pub fn syntax_of(path: &Path) -> Option<Syntax> {
    Syntax::of_extension(without_txt(path).extension()?.to_str()?)
}

pub(super) fn without_txt(path: &Path) -> PathBuf {
    if has_extension(path, &["txt"]) { path.with_extension("") } else { path.into() }
}

pub fn is_archive(path: &Path) -> bool {
    has_extension(path, &["zip"])
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|its| extensions.iter().any(|it| its.eq_ignore_ascii_case(it)))
}

/// Whether a file or a folder of this name is hidden, is ours, or was made by no pupil.
pub fn is_litter(name: &str) -> bool {
    let starts = [".", "cmake-build-", "tempCodeRunnerFile."];
    LITTER.contains(&name)
        || starts.iter().any(|it| name.starts_with(it))
        || name.ends_with(REPORT_ENDING)
}
