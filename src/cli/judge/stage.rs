//! The folder in which a solution runs, made ready for one case after another.

use std::{
    ffi::{OsStr, OsString},
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use anyhow::Result;
use foldhash::HashSet;

use super::{
    platform,
    process::{self, INPUT_FILE, OUTPUT_FILE, Workplace},
    program::Solution,
    warm::Warm,
};
use crate::contest::judging::{Company, Ending, Input, Limits, Outcome};

/// This is enough for the few small files of a case, and for those of others that are being removed.
const ROOM_FOR_A_CASE: usize = 128 << 10;

pub struct Stage {
    place: Workplace,
    stdin: PathBuf,
    /// The entries that stand for the user's own, and so outlast a case.
    linked: HashSet<OsString>,
    warm: Warm,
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
        Ok(Self { place: place.moved_to(folder), stdin, linked, warm: Warm::default() })
    }

    /// In company, a case may share a started interpreter with others.
    pub fn run(
        &mut self,
        solution: &Solution,
        input: &Input,
        limits: Limits,
        company: Company,
        unwanted: impl Fn() -> bool,
    ) -> Result<Outcome> {
        if let (Some(server), Company::Together) = (&solution.server, company) {
            self.lay_out(input)?;
            if let Some(ending) = self.warm.run(server, &self.place, &self.stdin, limits) {
                return Ok(self.outcome(ending)?);
            }
        }
        self.lay_out(input)?;
        let stdin = Some(File::open(&self.stdin)?);
        let (ending, time) = self.place.run(&solution.program, stdin, limits, unwanted)?;
        Ok(Outcome { time, ..self.outcome(ending)? })
    }

    fn lay_out(&mut self, input: &Input) -> io::Result<()> {
        if self.remove_what_the_last_case_left().is_err() {
            // Windows removes no file that is open, and a server may have been left one.
            self.warm.stop();
            self.remove_what_the_last_case_left()?;
        }
        if input.in_file {
            fs::write(self.place.folder().join(INPUT_FILE), &input.text)?;
        }
        fs::write(&self.stdin, if input.on_stdin { &input.text } else { "" })
    }

    fn outcome(&self, ending: Ending) -> io::Result<Outcome> {
        let (place, answer_file) = (&self.place, self.place.folder().join(OUTPUT_FILE));
        let in_file = match answer_file.is_file() {
            true => Some(process::read_text(File::open(answer_file)?)?),
            false => None,
        };
        let outcome =
            Outcome::new(ending, &place.stdout()?, in_file.as_deref(), place.end_of_stderr()?);
        if outcome.answer().is_none_or(str::is_empty) {
            place.check_room(ROOM_FOR_A_CASE)?;
        }
        Ok(outcome)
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
