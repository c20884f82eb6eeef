//! Finding the files under some paths, each once.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Mutex,
};

use foldhash::{HashMap, HashSet};
use walkdir::{DirEntry, WalkDir};

use crate::{
    cli::input,
    files::{self, Limit, Spool, name},
    tasks::dupes::Found,
};

pub struct Walk {
    /// In path order.
    pub found: Vec<Found>,
    pub skipped: Vec<Skipped>,
    pub passed_over: PassedOver,
}

/// A path that could not be read.
#[derive(Clone)]
pub struct Skipped {
    pub path: PathBuf,
    pub reason: String,
}

/// How many files were not read, by extension.
#[derive(Clone, Default)]
pub struct PassedOver(pub BTreeMap<String, usize>);

impl PassedOver {
    pub fn add(&mut self, path: &Path) {
        *self.0.entry(name::extension(path)).or_default() += 1;
    }
}

pub fn find(roots: &[PathBuf], limit: Limit) -> Walk {
    let (mut skipped, mut passed_over) = (Vec::new(), PassedOver::default());
    let (mut files, mut pipes) = (HashMap::default(), Vec::new());
    let mut others = HashMap::default();
    let mut skip =
        |path: &Path, reason: String| skipped.push(Skipped { path: path.into(), reason });
    for (root, start) in roots.iter().enumerate() {
        if input::is_dash(start) || !(start.is_dir() || start.is_file()) {
            match input::open(start) {
                Ok(stream) => pipes.push(Found {
                    path: start.clone(),
                    root,
                    is_named: true,
                    pipe: Some(Mutex::new(Spool::new(stream, limit))),
                }),
                Err(error) => skip(start, error.to_string()),
            }
            continue;
        }
        // Links can lead to one folder by exponentially many ways.
        let mut folders = HashSet::default();
        let is_new = |entry: &DirEntry| {
            !entry.file_type().is_dir()
                || identity(entry.path()).map_or(true, |id| folders.insert(id))
        };
        for entry in WalkDir::new(start)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_new)
        {
            match entry {
                Ok(entry)
                    if entry.file_type().is_file()
                        && (entry.depth() == 0 || is_grid(entry.path())) =>
                {
                    // Of several ways to one file, the most direct gives its name and its root.
                    let way =
                        (entry.path_is_symlink(), entry.depth(), entry.path().to_owned(), root);
                    match identity(entry.path()) {
                        Ok(id) => {
                            let best = files.entry(id).or_insert_with(|| way.clone());
                            *best = way.min(best.clone());
                        }
                        Err(error) => skip(entry.path(), error.to_string()),
                    }
                }
                Ok(entry) if entry.file_type().is_file() => {
                    others.extend(identity(entry.path()).map(|id| (id, entry.into_path())));
                }
                Ok(_) => {}
                Err(error) => {
                    // A loop of links is no error, nor is a broken link unless it promises an image.
                    let path = error.path().unwrap_or(start);
                    let matters =
                        !path.is_symlink() || path.is_dir() || !name::promised_by(path).is_empty();
                    if let Some(cause) = error.io_error().filter(|_| matters && !is_link_loop(path))
                    {
                        skip(path, cause.to_string());
                    }
                }
            }
        }
    }
    for (id, path) in &others {
        if !files.contains_key(id) {
            passed_over.add(path);
        }
    }
    let files = files.into_values().map(|(_, depth, path, root)| Found {
        path,
        root,
        is_named: depth == 0,
        pipe: None,
    });
    let mut found: Vec<_> = files.chain(pipes).collect();
    found.sort_by(|a, b| a.path.cmp(&b.path));
    Walk { found, skipped, passed_over }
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
    let mut head = Vec::new();
    File::open(path).and_then(|file| file.take(256).read_to_end(&mut head)).is_ok()
        && files::detect(&head).is_some()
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
