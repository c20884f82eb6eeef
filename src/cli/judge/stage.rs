//! The folder in which a solution runs, made ready for one case after another.

use std::{
    ffi::{OsStr, OsString},
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Result;
use foldhash::HashSet;

use super::{
    platform,
    process::{self, INPUT_FILE, OUTPUT_FILE, Program, Workplace},
};
use crate::contest::judging::{Input, Outcome};

pub struct Stage {
    place: Workplace,
    stdin: PathBuf,
    /// The entries that stand for the user's own, and so outlast a case.
    linked: HashSet<OsString>,
}

impl Stage {
    /// With a `home`, every relative path leads where it would from there, but for the two files.
    pub fn new(workspace: &Path, name: &str, home: Option<&Path>) -> io::Result<Self> {
        let place = Workplace::new(workspace, name)?;
        let (mut folder, mut linked) = (place.folder().to_owned(), HashSet::default());
        if let Some(home) = home {
            folder = mirror_folders_above(home, folder)?;
            linked = link_entries(home, &folder, &[INPUT_FILE, OUTPUT_FILE].map(OsStr::new), true);
        }
        let stdin = workspace.join(name).with_extension("stdin");
        Ok(Self { place: place.moved_to(folder), stdin, linked })
    }

    pub fn run(
        &self,
        program: &Program,
        input: &Input,
        limit: Duration,
        unwanted: impl Fn() -> bool,
    ) -> Result<Outcome> {
        let (place, folder) = (&self.place, self.place.folder());
        self.remove_what_the_last_case_left()?;
        if input.in_file {
            fs::write(folder.join(INPUT_FILE), &input.text)?;
        }
        fs::write(&self.stdin, if input.on_stdin { &input.text } else { "" })?;

        let ending = place.run(program, Some(File::open(&self.stdin)?), limit, unwanted)?;
        let answer_file = folder.join(OUTPUT_FILE);
        let in_file = match answer_file.is_file() {
            true => Some(process::read_text(File::open(answer_file)?)?),
            false => None,
        };
        Ok(Outcome::new(ending, &place.stdout()?, in_file.as_deref(), place.end_of_stderr()?))
    }

    fn remove_what_the_last_case_left(&self) -> io::Result<()> {
        for entry in self.place.folder().read_dir()?.flatten() {
            if !self.linked.contains(&entry.file_name()) {
                fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()))?;
            }
        }
        Ok(())
    }
}

/// Makes paths that start with `..` work. For a `home` of `/a/b`, this makes `root/a/b` and returns
/// it, while `root` gets a link to everything else in `/`, and `root/a` to everything else in `/a`.
fn mirror_folders_above(home: &Path, root: PathBuf) -> io::Result<PathBuf> {
    let mut mirror = root;
    for folder in Vec::from_iter(home.ancestors()).into_iter().rev() {
        let (Some(parent), Some(name)) = (folder.parent(), folder.file_name()) else { continue };
        link_entries(parent, &mirror, &[name], false);
        mirror.push(name);
        fs::create_dir_all(&mirror)?;
    }
    Ok(mirror)
}

/// Gives `mirror` a link to each entry of `original` but some, and returns the names of the links.
/// What cannot be listed or linked is left out, since few commands will need it.
fn link_entries(
    original: &Path,
    mirror: &Path,
    except: &[&OsStr],
    worth_a_copy: bool,
) -> HashSet<OsString> {
    let mut linked = HashSet::default();
    let Ok(entries) = original.read_dir() else { return linked };
    for entry in entries.flatten() {
        let name = entry.file_name();
        if !except.contains(&&*name)
            && platform::link(&entry.path(), &mirror.join(&name), worth_a_copy).is_ok()
        {
            linked.insert(name);
        }
    }
    linked
}
