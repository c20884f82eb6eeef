//! Collecting the homework from the disk.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use same_file::is_same_file;
use walkdir::{DirEntry, WalkDir};

use crate::{
    cli::language,
    judge::class::{Flaw, Homework, REPORT_ENDING, is_litter, shared_folder},
};

/// `ours` are the papers of an earlier run, which may lie among the homework.
pub fn homework(given: &[PathBuf], ours: &[&Path]) -> Homework {
    let is_wanted = |entry: &DirEntry| {
        let is_ours = |it: &&Path| {
            it.file_name() == Some(entry.file_name())
                && is_same_file(it, entry.path()).unwrap_or(false)
        };
        let is_litter = is_litter(&entry.file_name().to_string_lossy());
        entry.depth() == 0 || !is_litter && !ours.iter().any(is_ours) && !holds_only_reports(entry)
    };
    // A link is the teacher's own only if all of the homework lies behind it.
    let trusted = match given {
        [only] if only.is_dir() => only,
        _ => shared_folder(&Vec::from_iter(given.iter().map(PathBuf::as_path))),
    };
    let mut homework = Homework::default();
    for start in given {
        // With a slash at its end, a link would pass for the folder that it leads to.
        let without_slash = start.components().as_path();
        if without_slash.ancestors().take_while(|it| *it != trusted).any(Path::is_symlink) {
            homework.refuse(start.clone(), Flaw::Link);
            continue;
        }
        for entry in WalkDir::new(start).into_iter().filter_entry(is_wanted) {
            match entry.and_then(|it| Ok((it.metadata()?, it.depth(), it.into_path()))) {
                Ok((_, 1.., path)) if path.is_symlink() => homework.refuse(path, Flaw::Link),
                Ok((_, _, path)) if path.is_dir() => homework.add_folder(path),
                Ok((file, _, path)) if file.is_file() => {
                    homework.add_file(path.clone(), file.len(), || File::open(&path))
                }
                Ok((_, _, path)) => homework.refuse(path, Flaw::NoSource),
                Err(error) => {
                    let path = error.path().unwrap_or(start).to_owned();
                    let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                    homework.refuse(path, Flaw::Unreadable(language::describe(&cause.into())));
                }
            }
        }
    }
    homework
}

fn holds_only_reports(folder: &DirEntry) -> bool {
    let entries = Vec::from_iter(folder.path().read_dir().into_iter().flatten().flatten());
    let is_a_report = |it: &fs::DirEntry| it.file_name().to_string_lossy().ends_with(REPORT_ENDING);
    !entries.is_empty() && entries.iter().all(is_a_report)
}
