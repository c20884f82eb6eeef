//! The folder in which a solution runs, made ready for one case after another.

use std::{
    ffi::OsString,
    fs::{self, File},
    io,
    path::PathBuf,
    time::Instant,
};

use super::{Error, Result, Rights, Solution, Workplace, mirror, warm::Warm};
use crate::judge::{Company, Ending, Input, Limits, Outcome, Purpose, Rules};
use foldhash::HashSet;

/// This is enough for the few small files of a case, and for those of others that are being removed.
const ROOM_FOR_A_CASE: usize = 128 << 10;

/// What all the builds of one solution have in common, or all its stages.
pub struct Setting {
    pub workspace: PathBuf,
    pub rules: Rules,
    pub rights: Option<Rights>,
    /// For a command, every relative path leads where it would from here, but for the two files.
    pub home: Option<PathBuf>,
    /// Whatever still runs at this moment is ended.
    pub deadline: Option<Instant>,
}

impl Setting {
    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn check_time(&self) -> Result<()> {
        if self.is_late() { Err(Error::OutOfTime) } else { Ok(()) }
    }
}

pub struct Stage {
    place: Workplace,
    stdin: PathBuf,
    input_file: PathBuf,
    /// The entries that stand for the user's own, and so outlast a case.
    mirrored: HashSet<OsString>,
    warm: Warm,
}

impl Stage {
    pub fn new(setting: &Setting, name: &str) -> io::Result<Self> {
        let Setting { workspace, rules, rights, home, .. } = setting;
        let place = Workplace::new(workspace, name, rights.as_ref())?;
        let (mut folder, mut mirrored) = (place.folder().to_owned(), HashSet::default());
        if let Some(home) = home {
            folder = mirror::folders_above(home, folder)?;
            let except = [rules.input_file(), rules.output_file()].map(OsString::from);
            if rights.is_some() {
                mirrored = mirror::copy_small_files(home, &folder, &except)?;
            }
            mirrored.extend(mirror::link_entries(home, &folder, &except, true));
        }
        let (stdin, input_file) = (place.stream("stdin"), folder.join(rules.input_file()));
        let place = place.for_cases(folder, &rules.output_file());
        Ok(Self { place, stdin, input_file, mirrored, warm: Warm::default() })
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
            if let Some((ending, time)) = self.warm.run(server, &self.place, &self.stdin, limits) {
                return Ok(Outcome { time, ..self.outcome(solution, ending)? });
            }
        }
        self.lay_out(input)?;
        let stdin = Some(File::open(&self.stdin)?);
        let (ending, time) = self.place.run(&solution.program, stdin, limits, unwanted)?;
        Ok(Outcome { time, ..self.outcome(solution, ending)? })
    }

    fn lay_out(&mut self, input: &Input) -> io::Result<()> {
        if self.remove_what_the_last_case_left().is_err() {
            // Windows removes no file that is open, and a server may have been left one.
            self.warm.stop();
            self.remove_what_the_last_case_left()?;
        }
        if let Some(text) = &input.file {
            fs::write(&self.input_file, text)?;
        }
        self.place.clear_streams();
        fs::write(&self.stdin, &input.stdin)
    }

    fn outcome(&self, solution: &Solution, ending: Ending) -> io::Result<Outcome> {
        let (place, in_file) = (&self.place, self.place.answer_in_file()?);
        // The smaller is enough for a traceback, or the report of a run-time check. A watched program tells more.
        let most_bytes = if solution.purpose == Purpose::Trial { 1 << 20 } else { 32 << 10 };
        let mut stderr = place.end_of_stderr(most_bytes)?;
        if let Some(folder) = &solution.folder {
            stderr = stderr.replace(&*folder.join("").to_string_lossy(), "");
        }
        let outcome = Outcome::new(ending, &place.read("stdout")?, in_file.as_deref(), stderr);
        if outcome.answer().is_none_or(str::is_empty) {
            place.check_room(ROOM_FOR_A_CASE)?;
        }
        Ok(outcome)
    }

    fn remove_what_the_last_case_left(&self) -> io::Result<()> {
        for entry in self.place.folder().read_dir()?.flatten() {
            if !self.mirrored.contains(&entry.file_name()) {
                fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()))?;
            }
        }
        Ok(())
    }
}
