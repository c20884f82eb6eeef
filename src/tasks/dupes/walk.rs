//! Finding the files under some paths, each once.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Mutex,
};

use foldhash::{HashMap, HashSet};
use walkdir::{DirEntry, WalkDir};

use super::{Files, Found, files::Source};
use crate::{
    FileError, FileReader,
    files::{self, Spool, name},
};

/// One way to a file. Of several, the least gives the file its name and its root.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    is_link: bool,
    depth: usize,
    path: PathBuf,
    root: usize,
}

impl Files<'_> {
    /// The images and `.npy` files in some folders, and any files that are named, in path order.
    ///
    /// Links are followed, and a file that is reached twice is one file. `-` is standard input.
    /// Recycle bins and caches are searched only if they are named.
    pub fn under(paths: &[impl AsRef<Path>], reader: FileReader) -> Self {
        let mut this = Self::new(reader);
        let (mut grids, mut others) = (HashMap::<_, Way>::default(), HashMap::default());
        for (root, start) in paths.iter().map(AsRef::as_ref).enumerate() {
            if start.as_os_str() == "-" || !(start.is_dir() || start.is_file()) {
                this.add_pipe(start, root);
                continue;
            }
            for entry in walk(start, &mut this.skipped, &mut this.bins) {
                let (is_link, depth) = (entry.path_is_symlink(), entry.depth());
                let way = Way { is_link, depth, path: entry.into_path(), root };
                match identity(&way.path) {
                    Ok(id) if depth == 0 || is_grid(&way.path) => {
                        let best = grids.entry(id).or_insert_with(|| way.clone());
                        *best = way.min(best.clone());
                    }
                    Ok(id) => drop(others.insert(id, way.path)),
                    Err(error) => this.skipped.push((way.path, FileError::new(error))),
                }
            }
        }
        for (id, path) in &others {
            if !grids.contains_key(id) {
                *this.passed_over.entry(name::extension(path)).or_default() += 1;
            }
        }
        for Way { depth, path, root, .. } in grids.into_values() {
            this.found.push(Found { path, root, is_named: depth == 0, source: Source::File });
        }
        this.found.sort_by(|a, b| a.path.cmp(&b.path));
        this
    }

    fn add_pipe(&mut self, path: &Path, root: usize) {
        let pipe: Box<dyn Read + Send> = if path.as_os_str() == "-" {
            Box::new(io::stdin())
        } else {
            match File::open(path) {
                Ok(file) => Box::new(file),
                Err(error) => return self.skipped.push((path.into(), FileError::new(error))),
            }
        };
        let source = Source::Pipe(Mutex::new(Spool::new(pipe, self.reader.limit)));
        self.found.push(Found { path: path.into(), root, is_named: true, source });
    }
}

/// The regular files at and below `start`.
fn walk(
    start: &Path,
    skipped: &mut Vec<(PathBuf, FileError)>,
    bins: &mut Vec<PathBuf>,
) -> Vec<DirEntry> {
    // Links can lead to one folder by exponentially many ways.
    let (mut folders, mut files) = (HashSet::default(), Vec::new());
    let is_wanted = |entry: &DirEntry| {
        if entry.depth() > 0 && is_bin(entry.path()) {
            bins.push(entry.path().into());
            return false;
        }
        !entry.file_type().is_dir() || identity(entry.path()).map_or(true, |id| folders.insert(id))
    };
    let entries = WalkDir::new(start).follow_links(true).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry),
            Ok(_) => {}
            Err(error) => {
                // A loop of links is no error, nor is a broken link unless it promises an image.
                let path = error.path().unwrap_or(start).to_owned();
                let matters =
                    !path.is_symlink() || path.is_dir() || !name::promised_by(&path).is_empty();
                let cause = error.into_io_error().filter(|_| matters && !is_link_loop(&path));
                skipped.extend(cause.map(|cause| (path, FileError::new(cause))));
            }
        }
    }
    files
}

/// Whether a system keeps deleted files, old versions or thumbnails there. Such a copy must never be
/// the one that is kept. Nearly all start the name with a sign, which tells it from a user's own "trash".
fn is_bin(path: &Path) -> bool {
    const OTHERS: [&str; 4] = ["RECYCLER", "RECYCLED", "Network Trash Folder", "share/Trash"];
    const WORDS: [&str; 8] =
        ["recycle", "trash", "snapshot", "versions", "zfs", "cache", "thumb", "eadir"];
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    // The name of a picture may start with another sign, as in RPG Maker's `$TrashCan.png`.
    let has_a_sign = name.starts_with('.') || name.starts_with(['$', '#', '@']) && path.is_dir();
    has_a_sign && WORDS.iter().any(|word| name.contains(word))
        || OTHERS.iter().any(|it| path.ends_with(it))
}

/// Whether following a link only ever leads to further links.
fn is_link_loop(path: &Path) -> bool {
    let next = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).nth(64).is_some()
}

/// By its name or, failing that, its content.
fn is_grid(path: &Path) -> bool {
    if name::is_camera_raw(path) {
        return false;
    }
    // macOS keeps a file's attributes under its name with this prefix.
    let sidecar = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
    if !sidecar && !name::promised_by(path).is_empty() {
        return true;
    }
    let head = File::open(path).and_then(|file| files::read_up_to(file, 256));
    head.is_ok_and(|head| files::detect(&head).is_some())
}

#[cfg(unix)]
fn identity(path: &Path) -> io::Result<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).map(|metadata| (metadata.dev(), metadata.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path)
}
