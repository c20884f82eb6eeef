//! Who is in a class, and which of their files are solutions to this problem.

use std::{
    cmp::Ordering,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use same_file::is_same_file;
use walkdir::{DirEntry, WalkDir};

use crate::{
    cli::{escape, language::tr},
    host::referee::syntax_of,
};

const PROBLEM_NAMES: [&str; 5] =
    ["transform", "transformation", "transformations", "1205", "方块转换"];
/// Files of these kinds come with a program, and are no attempt at one.
const BY_PRODUCTS: [&str; 10] = ["ans", "class", "h", "hpp", "in", "o", "obj", "out", "ppu", "pyc"];
/// This ends the name of each report that is written for a pupil.
pub const REPORT_ENDING: &str = ".report.txt";

/// One row of the marks.
pub struct Pupil {
    /// This is the name of their folder or their file, and more of its path if another has that too.
    pub name: PathBuf,
    /// This is their folder, or their file.
    pub path: PathBuf,
    pub has_folder: bool,
    pub attempts: Vec<PathBuf>,
    /// These are all the files in their folder, as reached from it.
    pub holdings: Vec<PathBuf>,
}

impl Pupil {
    /// Numbers go by their value, so that 2 comes before 10.
    pub fn roll_order(&self, other: &Self) -> Ordering {
        by_number(&self.path, &other.path)
    }

    /// A table has room for all of a file's path.
    pub fn shown(&self) -> &Path {
        if self.has_folder { &self.name } else { &self.path }
    }
}

fn by_number(a: &Path, b: &Path) -> Ordering {
    alphanumeric_sort::compare_str(a.to_string_lossy(), b.to_string_lossy()).then(a.cmp(b))
}

pub struct Roll {
    pub pupils: Vec<Pupil>,
    /// What is nobody's attempt, but may be homework all the same.
    pub passed_over: Vec<PathBuf>,
    /// The folder that holds all the pupils' work. A link within it may be a pupil's.
    pub shared: PathBuf,
}

impl Roll {
    /// Each source is a pupil. A file that is named is taken whatever its name.
    pub fn of_files(given: &[PathBuf], ours: &[&Path]) -> Self {
        let (mut sources, mut others) = (Vec::new(), Vec::new());
        for start in given {
            for path in contents(start, ours) {
                let is_named = path == *start && !path.is_dir();
                if is_named || is_source(&path) {
                    sources.push(path);
                } else if path != *start {
                    others.push(path);
                }
            }
        }
        // A program that was built from a source lies beside it, under the same name.
        others.retain(|other| {
            let is_program = other.extension().is_none_or(|it| it.eq_ignore_ascii_case("exe"));
            let is_beside =
                |source: &PathBuf| source.with_extension("") == other.with_extension("");
            !(is_program && other.is_file() && sources.iter().any(is_beside))
        });
        let pupil = |path: PathBuf| Pupil {
            name: path.file_stem().unwrap_or_default().into(),
            attempts: vec![path.clone()],
            path,
            has_folder: false,
            holdings: Vec::new(),
        };
        Self::in_order(sources.into_iter().map(pupil).collect(), others)
    }

    /// Each folder directly under a given one is a pupil.
    pub fn of_folders(given: &[PathBuf], problem: Option<&str>, ours: &[&Path]) -> Result<Self> {
        let names = Vec::from_iter(PROBLEM_NAMES.into_iter().chain(problem).map(str::to_lowercase));
        let (mut pupils, mut loose) = (Vec::new(), Vec::new());
        for class in given {
            let name = escape::path(class);
            let failure = || tr!("cannot list the pupils in {name}", "无法列出 {name} 里的学生");
            for entry in class.read_dir().with_context(failure)? {
                let path = entry.with_context(failure)?.path();
                if is_no_homework(&path, ours) {
                    continue;
                }
                if path.is_dir() {
                    pupils.push(owner_of(path, &names, ours));
                } else {
                    loose.push(path);
                }
            }
        }
        Ok(Self::in_order(pupils, loose))
    }

    pub fn refuse_links(&self, attempt: &Path) -> Result<()> {
        attempt.ancestors().take_while(|it| *it != self.shared).try_for_each(refuse_link)
    }

    fn in_order(mut pupils: Vec<Pupil>, mut passed_over: Vec<PathBuf>) -> Self {
        pupils.sort_by(Pupil::roll_order);
        pupils.dedup_by(|a, b| a.path == b.path);
        passed_over.retain(|path| {
            let extension = path.extension().unwrap_or_default();
            !BY_PRODUCTS.iter().any(|known| extension.eq_ignore_ascii_case(known))
        });
        passed_over.sort_by(|a, b| by_number(a, b));
        passed_over.dedup();
        let folders = pupils.iter().take(1).flat_map(|first| first.path.ancestors().skip(1));
        let holds_all = |folder: &&Path| pupils.iter().all(|it| it.path.starts_with(folder));
        let shared = folders.into_iter().find(holds_all).map(PathBuf::from).unwrap_or_default();
        let names = Vec::from_iter(pupils.iter().map(|it| it.name.clone()));
        for pupil in pupils.iter_mut() {
            if names.iter().filter(|name| **name == pupil.name).count() > 1 {
                pupil.name = pupil.path.strip_prefix(&shared).unwrap_or(&pupil.path).into();
            }
        }
        Self { pupils, passed_over, shared }
    }
}

/// A link could lead to a classmate's work, or to the teacher's own files.
pub fn refuse_link(path: &Path) -> Result<()> {
    let name = escape::path(path);
    ensure!(
        !path.is_symlink(),
        tr!(
            "{name} is a link, and in a class no link is followed",
            "{name} 是一个链接，评测全班时不会跟随链接"
        )
    );
    Ok(())
}

/// Their attempts are the sources that are named for the problem, or lie in a folder that is.
fn owner_of(folder: PathBuf, names: &[String], ours: &[&Path]) -> Pupil {
    let inside = |path: &PathBuf| path.strip_prefix(&folder).ok().map(Path::to_owned);
    let name = folder.file_name().unwrap_or_default().into();
    if folder.is_symlink() {
        // Judging it will say that it is a link.
        let attempts = vec![folder.clone()];
        return Pupil { name, path: folder, has_folder: true, attempts, holdings: Vec::new() };
    }
    let mut holdings = Vec::from_iter(contents(&folder, ours).iter().filter_map(inside));
    holdings.retain(|path| !path.as_os_str().is_empty());
    holdings.sort_by(|a, b| by_number(a, b));

    let sources = Vec::from_iter(holdings.iter().filter(|it| is_source(&folder.join(it))));
    let is_named = |source: &&&PathBuf| {
        let text = source.with_extension("").to_string_lossy().to_lowercase();
        names.iter().any(|name| has_word(&text, name))
    };
    let mut attempts = Vec::from_iter(sources.iter().filter(is_named).map(|it| folder.join(it)));
    if let ([], [only]) = (&attempts[..], &sources[..]) {
        attempts.push(folder.join(only));
    }
    Pupil { name, path: folder, has_folder: true, attempts, holdings }
}

/// `p1205-v2` has the word `1205`, but `p12050` has not.
fn has_word(text: &str, word: &str) -> bool {
    let runs_on = |a: Option<char>, b: Option<char>| match a.zip(b) {
        Some((a, b)) if a.is_ascii_digit() => b.is_ascii_digit(),
        Some((a, b)) => a.is_ascii_alphabetic() && b.is_ascii_alphabetic(),
        None => false,
    };
    text.match_indices(word).any(|(at, _)| {
        let (before, after) =
            (text[..at].chars().next_back(), text[at + word.len()..].chars().next());
        !runs_on(before, word.chars().next()) && !runs_on(word.chars().next_back(), after)
    })
}

/// A link counts too, since judging it will say what is wrong.
fn is_source(path: &Path) -> bool {
    syntax_of(path).is_some() && (path.is_symlink() || path.is_file())
}

/// All that has nothing to be walked beneath it: files, links, and empty or unreadable folders.
fn contents(start: &Path, ours: &[&Path]) -> Vec<PathBuf> {
    let is_wanted = |entry: &DirEntry| entry.depth() == 0 || !is_no_homework(entry.path(), ours);
    let mut paths: Vec<PathBuf> = Vec::new();
    for entry in WalkDir::new(start).into_iter().filter_entry(is_wanted) {
        let path = match &entry {
            Ok(entry) => entry.path(),
            Err(error) => error.path().unwrap_or(start),
        };
        // A folder comes just before its first entry.
        paths.pop_if(|last| path.starts_with(last));
        paths.push(path.into());
    }
    paths
}

/// These are hidden files, what a system or Python leaves behind, and our own outputs.
fn is_no_homework(path: &Path, ours: &[&Path]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_litter = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&&*name);
    let is_ours = |output: &&Path| {
        output.file_name() == path.file_name() && is_same_file(output, path).unwrap_or(false)
    };
    name.starts_with('.') || name.ends_with(REPORT_ENDING) || is_litter || ours.iter().any(is_ours)
}

pub fn listed<'a>(paths: impl Iterator<Item = &'a Path>) -> String {
    Vec::from_iter(paths.map(escape::path)).join(&tr!(", ", "、"))
}

#[test]
fn a_name_counts_only_as_a_whole_word() {
    for text in ["p1205", "1205(2)", "洛谷p1205_v2", "day1/p1205/main"] {
        assert!(has_word(text, "1205"), "{text}");
    }
    assert!(has_word("transform2", "transform") && has_word("2号方块转换改", "方块转换"));
    assert!(
        !has_word("p12050", "1205") && !has_word("p11205", "1205") && !has_word("summer", "sum")
    );
}
