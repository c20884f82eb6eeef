//! Who is in a class, and which of their files may be solutions to this problem.

use std::{
    cmp::Ordering,
    ffi::OsString,
    path::{Component, Path, PathBuf},
};

use foldhash::{HashMap, HashSet};

use super::homework::{
    Content, Flaw, Homework, REPORT_ENDING, has_extension, is_archive, syntax_of, without_txt,
};

const PROBLEM_NAMES: [&str; 5] =
    ["transform", "transformation", "transformations", "1205", "方块转换"];
/// Files of these kinds come with a program, and are no attempt at one.
const BY_PRODUCTS: [&str; 10] = ["ans", "class", "h", "hpp", "in", "o", "obj", "out", "ppu", "pyc"];
/// A file's name may have 255 bytes, and this leaves room for a number and a report's ending.
const LONGEST_STEM: usize = 220;

/// One row of the marks.
#[derive(Default)]
pub struct Pupil {
    /// This is the name of their folder or their file, and more of its path if another has that too.
    pub name: PathBuf,
    /// This is their folder, their archive or their file.
    pub path: PathBuf,
    pub has_folder: bool,
    /// Those that are named for the problem come first.
    pub attempts: Vec<PathBuf>,
    /// So many of the attempts are.
    pub named: usize,
    /// These are all the files in their folder, as reached from it.
    pub holdings: Vec<PathBuf>,
    /// No two pupils have the same, even where capitals make no difference.
    pub report_name: OsString,
}

pub struct Roll {
    /// They are in roll order, in which 2 comes before 10.
    pub pupils: Vec<Pupil>,
    /// What is nobody's attempt, but may be homework all the same.
    pub passed_over: Vec<PathBuf>,
}

impl Roll {
    /// Each source is a pupil. A file that is given is taken whatever its name.
    pub fn of_files(homework: &Homework, given: &[PathBuf]) -> Self {
        let (mut sources, mut others) = (Vec::new(), Vec::new());
        for (path, content) in &homework.files {
            let is_folder = matches!(content, Content::Folder);
            if !is_folder && (given.contains(path) || syntax_of(path).is_some()) {
                sources.push(path.clone());
            } else if !given.contains(path) && homework.below(path).next().is_none() {
                others.push(path.clone());
            }
        }
        // A program that was built from a source lies beside it, under the same name.
        let stems = HashSet::from_iter(sources.iter().map(|it| it.with_extension("")));
        others.retain(|other| {
            let is_program = other.extension().is_none() || has_extension(other, &["exe"]);
            let is_file = matches!(homework.files[other], Content::Other);
            !(is_program && is_file && stems.contains(&other.with_extension("")))
        });
        Self::in_order(sources.into_iter().map(with_one_file).collect(), others)
    }

    /// Each folder, archive or source directly under a given folder is a pupil. `problem` is the name that a
    /// contest gives the problem.
    pub fn of_folders(homework: &Homework, given: &[PathBuf], problem: Option<&str>) -> Self {
        let (mut pupils, mut loose) = (Vec::new(), Vec::new());
        for class in given {
            let entries =
                |folder| homework.below(folder).filter(move |it| it.0.parent() == Some(folder));
            let mut folder = &**class;
            // Packing may have put one folder round another. A lone pupil's has no others in it.
            let is_a_class =
                |it| entries(it).filter(|it| matches!(it.1, Content::Folder)).count() > 1;
            while is_archive(class)
                && let [(lone, Content::Folder)] = Vec::from_iter(entries(folder))[..]
                && (folder == class || is_a_class(lone))
            {
                folder = lone;
            }
            for (path, content) in entries(folder) {
                match content {
                    Content::Folder => pupils.push(owner_of(homework, path, problem)),
                    Content::Refused(_) => pupils.push(with_one_file(path.into())),
                    _ if syntax_of(path).is_some() => pupils.push(with_one_file(path.into())),
                    _ => loose.push(path.into()),
                }
            }
        }
        Self::in_order(pupils, loose)
    }

    fn in_order(mut pupils: Vec<Pupil>, mut passed_over: Vec<PathBuf>) -> Self {
        pupils.sort_by(|a, b| by_number(&a.path, &b.path));
        pupils.dedup_by(|a, b| a.path == b.path);
        let shared = shared_folder(&Vec::from_iter(pupils.iter().map(|it| &*it.path))).to_owned();
        let (mut namesakes, mut reports) = (HashMap::<_, usize>::default(), HashSet::default());
        for pupil in &pupils {
            *namesakes.entry(pupil.name.clone()).or_default() += 1;
        }
        for pupil in &mut pupils {
            let own = pupil.path.strip_prefix(&shared).unwrap_or(&pupil.path);
            if namesakes[&pupil.name] > 1 {
                pupil.name = own.into();
            }
            pupil.report_name = report_name(own, &mut reports);
        }
        passed_over.retain(|path| !has_extension(path, &BY_PRODUCTS));
        passed_over.sort_by(|a, b| by_number(a, b));
        Self { pupils, passed_over }
    }
}

/// The deepest folder that all these paths lie below.
pub fn shared_folder<'a>(paths: &[&'a Path]) -> &'a Path {
    let mut folders = paths.iter().take(1).flat_map(|first| first.ancestors().skip(1));
    folders.find(|folder| paths.iter().all(|it| it.starts_with(folder))).unwrap_or("".as_ref())
}

fn by_number(a: &Path, b: &Path) -> Ordering {
    alphanumeric_sort::compare_str(a.to_string_lossy(), b.to_string_lossy()).then(a.cmp(b))
}

fn with_one_file(path: PathBuf) -> Pupil {
    let name = without_txt(&path).file_stem().unwrap_or_default().into();
    Pupil { name, attempts: vec![path.clone()], path, ..Pupil::default() }
}

fn owner_of(homework: &Homework, folder: &Path, problem: Option<&str>) -> Pupil {
    let (mut holdings, mut attempts) = (Vec::new(), Vec::new());
    for (path, content) in homework.below(folder) {
        let is_attempt = match content {
            Content::Folder => continue,
            // An archive that cannot be opened may hold their solution.
            Content::Refused(flaw) => {
                syntax_of(path).is_some() || is_archive(path) || *flaw == Flaw::ForeignArchive
            }
            _ => syntax_of(path).is_some(),
        };
        holdings.extend(path.strip_prefix(folder).map(PathBuf::from));
        attempts.extend(is_attempt.then(|| path.to_owned()));
    }
    let is_the_contests =
        |path: &PathBuf| path.file_stem().is_some_and(|stem| stem.to_str() == problem);
    if problem.is_some() && attempts.iter().any(is_the_contests) {
        attempts.retain(is_the_contests);
    }
    let is_named = |path: &PathBuf| {
        let text = path.strip_prefix(folder).unwrap_or(path).to_string_lossy().to_lowercase();
        PROBLEM_NAMES.into_iter().chain(problem).any(|name| has_word(&text, &name.to_lowercase()))
    };
    holdings.sort_by(|a, b| by_number(a, b));
    attempts.sort_by(|a, b| is_named(b).cmp(&is_named(a)).then(by_number(a, b)));
    let name = if is_archive(folder) { folder.file_stem() } else { folder.file_name() };
    Pupil {
        name: name.unwrap_or_default().into(),
        path: folder.into(),
        has_folder: true,
        named: attempts.iter().filter(|it| is_named(it)).count(),
        attempts,
        holdings,
        ..Pupil::default()
    }
}

/// `p1205-v2` has the word `1205`, but `p12050` has not.
pub(super) fn has_word(text: &str, word: &str) -> bool {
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

/// The parts of a path with `_` between them, and a number if that is `taken`.
fn report_name(path: &Path, taken: &mut HashSet<Vec<u8>>) -> OsString {
    let parts = path.components().filter(|part| matches!(part, Component::Normal(_)));
    let mut stem = Vec::from_iter(parts.map(Component::as_os_str)).join("_".as_ref());
    if stem.len() > LONGEST_STEM {
        let mut text = stem.to_string_lossy().into_owned();
        while text.len() > LONGEST_STEM {
            text.pop();
        }
        stem = text.into();
    }
    let mut name = stem.clone();
    for number in 2.. {
        if taken.insert(name.as_encoded_bytes().to_ascii_lowercase()) {
            break;
        }
        name = stem.clone();
        name.push(format!(" ({number})"));
    }
    name.push(REPORT_ENDING);
    name
}
