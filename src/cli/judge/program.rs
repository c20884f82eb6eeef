//! A command that works from any folder.

use std::{
    collections::BTreeSet,
    env,
    ffi::{OsStr, OsString},
    io,
    path::{self, Component, Path, PathBuf},
    process::Command,
};

use super::{INPUT_FILE, OUTPUT_FILE, platform};
use crate::cli::escape;

pub struct Program {
    executable: OsString,
    arguments: Vec<OsString>,
    /// Entries of the user's folder that the arguments mention.
    mentioned: BTreeSet<PathBuf>,
}

impl Program {
    /// For paths that are absolute already.
    pub fn new(executable: impl AsRef<OsStr>, arguments: &[&OsStr]) -> Self {
        let arguments = arguments.iter().map(OsString::from).collect();
        Self { executable: executable.as_ref().into(), arguments, mentioned: BTreeSet::new() }
    }

    /// What the user typed after `--`.
    ///
    /// A word may be a path or only look like one, and a path may stand inside a word, as in
    /// `sh -c './a.out'`. So whatever it mentions is linked into each case's folder, and the word
    /// stays. Only what no link can stand for, such as `..`, is made absolute.
    pub fn from_command(words: &[OsString]) -> io::Result<Self> {
        let here = env::current_dir()?;
        let (executable, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let has_folder = Path::new(executable).components().count() > 1;
        let executable =
            if has_folder { path::absolute(executable)?.into() } else { executable.clone() };

        let mut mentioned = BTreeSet::new();
        for argument in arguments {
            let text = argument.to_string_lossy();
            let pieces = text
                .split(['\'', '"'])
                .chain(text.split([' ', '\'', '"', '=', ':', ';', '<', '|']));
            let paths = pieces.map(Path::new).chain([Path::new(argument)]);
            mentioned.extend(
                paths.filter_map(entry).map(|name| here.join(name)).filter(|it| it.exists()),
            );
        }
        let anchor = |word: &OsString| {
            let path = Path::new(word);
            let outside = path.is_relative() && entry(path).is_none() && !is_contest_file(path);
            if outside && path.exists() { here.join(path).into() } else { word.clone() }
        };
        Ok(Self { executable, arguments: arguments.iter().map(anchor).collect(), mentioned })
    }

    pub fn command_in(&self, folder: &Path) -> io::Result<Command> {
        for original in &self.mentioned {
            platform::link(original, &folder.join(original.file_name().unwrap_or_default()))?;
        }
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments);
        Ok(command)
    }

    pub fn cannot_start(&self) -> String {
        let path = Path::new(&self.executable);
        let name = escape::path(path);
        if path.is_relative() && path.is_file() {
            format!("cannot start {name} (for the one in this folder, write ./{name})")
        } else {
            format!("cannot start {name}")
        }
    }
}

/// The entry of the current folder that a relative path starts with.
fn entry(path: &Path) -> Option<&OsStr> {
    match path.components().find(|part| *part != Component::CurDir)? {
        Component::Normal(name) if !is_contest_file(Path::new(name)) => Some(name),
        _ => None,
    }
}

/// These two are always the case's own, even if the user's folder has them too.
fn is_contest_file(path: &Path) -> bool {
    path.ends_with(INPUT_FILE) || path.ends_with(OUTPUT_FILE)
}
