//! The folder in which a solution runs, made ready for one case after another.

use std::{
    ffi::OsString,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Result;
use foldhash::HashSet;

use super::{
    platform,
    process::{self, INPUT_FILE, OUTPUT_FILE, Place, Program},
};
use crate::contest::judging::{Input, Outcome};

pub struct Stage {
    place: Place,
    stdin: PathBuf,
    /// The entries that stand for the user's own, and so outlast a case.
    linked: HashSet<OsString>,
}

impl Stage {
    /// With a `home`, every relative path leads where it would from there, but for the two files.
    pub fn new(workspace: &Path, name: &str, home: Option<&Path>) -> io::Result<Self> {
        let place = Place::new(workspace, name)?;
        let (mut folder, mut linked) = (place.folder().to_owned(), HashSet::default());
        // The folders above are mirrored too, from the root down, for paths that start with `..`.
        let originals = Vec::from_iter(home.into_iter().flat_map(Path::ancestors));
        for (depth, original) in originals.iter().enumerate().rev() {
            let below = depth.checked_sub(1).and_then(|next| originals[next].file_name());
            linked.clear();
            // What cannot be listed or linked is missed only by a command that needs it.
            for name in
                original.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name())
            {
                let is_ours =
                    below.map_or(name == INPUT_FILE || name == OUTPUT_FILE, |below| name == below);
                if !is_ours
                    && platform::link(&original.join(&name), &folder.join(&name), depth == 0)
                        .is_ok()
                {
                    linked.insert(name);
                }
            }
            folder.extend(below);
            fs::create_dir_all(&folder)?;
        }
        Ok(Self {
            place: place.moved_to(folder),
            stdin: workspace.join(name).with_extension("stdin"),
            linked,
        })
    }

    pub fn run(
        &self,
        program: &Program,
        input: &Input,
        limit: Duration,
        unwanted: impl Fn() -> bool,
    ) -> Result<Outcome> {
        let (place, folder) = (&self.place, self.place.folder());
        for entry in
            folder.read_dir()?.flatten().filter(|entry| !self.linked.contains(&entry.file_name()))
        {
            fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()))?;
        }
        if input.in_file {
            fs::write(folder.join(INPUT_FILE), &input.text)?;
        }
        fs::write(&self.stdin, if input.on_stdin { &input.text } else { "" })?;

        let ending = place.run(program, Some(File::open(&self.stdin)?), limit, unwanted)?;
        let answer_file = Some(folder.join(OUTPUT_FILE)).filter(|path| path.is_file());
        let file = answer_file.map(|path| process::read_text(File::open(path)?)).transpose()?;
        Ok(Outcome::new(ending, &place.stdout()?, file.as_deref(), place.end_of_stderr()?))
    }
}
