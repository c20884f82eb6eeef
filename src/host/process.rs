//! Running a program within limits, and leaving nothing of it behind.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::{
    Error, Program, Result, Rights, Role,
    confine::{self, Cage},
    platform::{self, Child},
    watch::{INTERRUPTED, Watch},
};
use crate::judge::{Crash, Ending, Limit, Limits, MAX_OUTPUT, decode};

/// Standard error may be of any length. Beyond this, what came before is dropped.
const MAX_STDERR: u64 = 16 << 20;
/// A confined solution that writes more than this to its folder is ended, as if it had printed it.
const MAX_FILES: usize = 1000;
const MAX_FILE_BYTES: u64 = 128 << 20;

/// A folder to run programs in, one at a time, and two files for their streams. Unlike pipes, files
/// never fill up, and need no reader to wait on a child that keeps them open.
pub struct Workplace {
    /// It holds the streams, and the programs' own folder.
    root: PathBuf,
    folder: PathBuf,
    /// Without them, programs have all of the user's rights.
    confinement: Option<(Role, Cage)>,
    answer_file: Option<PathBuf>,
    /// Each run has streams of its own name, since a straggler of the last may still hold the old.
    latest_run: AtomicUsize,
}

impl Workplace {
    pub fn new(workspace: &Path, name: &str, rights: Option<&Rights>) -> io::Result<Self> {
        let root = workspace.join(name);
        let folder = root.join("work");
        fs::create_dir_all(&folder)?;
        let confinement = match rights {
            Some(rights) => Some((rights.role, Cage::new(&root, &folder, rights)?)),
            None => None,
        };
        Ok(Self { root, folder, confinement, answer_file: None, latest_run: 0.into() })
    }

    /// A file beside the folder that belongs to the latest run, such as its "stdout".
    pub fn stream(&self, name: &str) -> PathBuf {
        self.root.join(format!("{}.{name}", self.latest_run.load(Relaxed)))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Programs will run in `folder`, which is the present one or lies within it. What they write to
    /// `answer_file` there counts as printed.
    pub fn for_cases(self, folder: PathBuf, answer_file: &str) -> Self {
        Self { answer_file: Some(folder.join(answer_file)), folder, ..self }
    }

    /// Starts a program with these as its standard input, output and error.
    pub fn spawn(&self, program: &Program, streams: [Stdio; 3]) -> io::Result<Child> {
        let mut command = match &self.confinement {
            Some((_, cage)) => cage.command(&program.executable)?,
            None => Command::new(&program.executable),
        };
        if let Some((Role::Compiler | Role::Solution, _)) = self.confinement {
            // An older Python does not start without a home.
            command.env_clear().envs(confine::variables()).env("HOME", &self.folder);
        }
        command.args(&program.arguments).envs(program.variables.iter().cloned());
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, &self.folder)));
        let [stdin, stdout, stderr] = streams;
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        command.current_dir(&self.folder).env("ONLINE_JUDGE", "luogu");
        match &self.confinement {
            Some((_, cage)) => cage.spawn(command),
            None => platform::spawn(command),
        }
    }

    /// Removes the streams of earlier runs, and whatever a program has put beside them.
    pub fn clear_streams(&self) {
        for entry in self.root.read_dir().into_iter().flatten().flatten() {
            // This fails for the folder. A file for which it fails goes with the workspace.
            let _ = fs::remove_file(entry.path());
        }
    }

    /// Makes the standard output and the standard error of a new run.
    pub fn new_streams(&self) -> io::Result<[File; 2]> {
        static RUNS: AtomicUsize = AtomicUsize::new(1);
        self.latest_run.store(RUNS.fetch_add(1, Relaxed), Relaxed);
        let create = |name| File::options().create(true).append(true).open(self.stream(name));
        Ok([create("stdout")?, create("stderr")?])
    }

    /// Returns how it ended, and the processor time that it took. If `unwanted` says so, it is ended
    /// early, as if its time were up.
    pub fn run(
        &self,
        program: &Program,
        stdin: Option<File>,
        limits: Limits,
        unwanted: impl Fn() -> bool,
    ) -> Result<(Ending, Duration)> {
        let [stdout, stderr] = self.new_streams()?;
        let streams = [stdin.map_or(Stdio::null(), Stdio::from), stdout.into(), stderr.into()];
        let start = Instant::now();
        let mut child = self
            .spawn(program, streams)
            .map_err(|cause| Error::CannotStart(program.executable.clone().into(), cause))?;
        let watch = Watch { limits, is_forgiving: true, largest_file: self.largest_file() };
        let give_up = || self.is_flooded() || unwanted();
        let watched = watch.until(&mut child, platform::has_exited, give_up);
        let (status, usage) = platform::end(&mut child)?;
        if INTERRUPTED.load(Relaxed) {
            return Err(Error::Interrupted);
        }
        let (overrun, latest_usage) = watched?;
        // Wine gives our own processor time for any process that it is asked about.
        let time = usage.time.max(latest_usage.time).min(start.elapsed());
        let ending = match overrun {
            _ if self.is_flooded() => Ending::Overran(Limit::Output),
            _ if usage.bytes > limits.bytes() => Ending::Overran(Limit::Memory),
            Some(limit) => Ending::Overran(limit),
            None => match platform::crash(status) {
                Crash::Status(0) => Ending::Finished,
                crash => Ending::Crashed(crash),
            },
        };
        Ok((ending, time))
    }

    /// Whether a tool can be started, and ends well.
    pub fn succeeds(&self, tool: &Program) -> Result<bool> {
        let ended = self.run(tool, None, Limits::BUILD, || false);
        if let Err(Error::Interrupted) = ended {
            return Err(Error::Interrupted);
        }
        // On a full disk every tool would seem broken.
        self.check_room(1 << 16)?;
        Ok(matches!(ended, Ok((Ending::Finished, _))))
    }

    /// It is 0 for a program whose folder has no bound.
    pub fn largest_file(&self) -> u64 {
        match self.confinement {
            Some((Role::Solution, _)) => Role::Solution.largest_file(),
            _ => 0,
        }
    }

    /// Whether the latest run has printed too much. This also keeps its standard error in bounds.
    pub fn is_flooded(&self) -> bool {
        let len = |path: PathBuf| fs::metadata(path).map_or(0, |it| it.len());
        if len(self.stream("stderr")) > MAX_STDERR {
            // If this fails, the time limit still bounds the file.
            let _ = File::create(self.stream("stderr"));
        }
        if let Some((Role::Solution, _)) = self.confinement {
            // Under bubblewrap it can make files beside its streams too.
            let folders = [&self.folder, &self.root].into_iter().flat_map(fs::read_dir);
            let files = folders.flatten().flatten().take(MAX_FILES + 1);
            let sizes = Vec::from_iter(files.map(|file| len(file.path())));
            if sizes.len() > MAX_FILES || sizes.iter().sum::<u64>() > MAX_FILE_BYTES {
                return true;
            }
        }
        let in_file = self.answer_file.clone().map_or(0, len);
        len(self.stream("stdout")).max(in_file) > MAX_OUTPUT as u64
    }

    /// What the latest run wrote to the answer's file, if it made one.
    pub fn answer_in_file(&self) -> io::Result<Option<String>> {
        let made = self.answer_file.as_ref().filter(|path| path.is_file());
        made.map(|path| read_text(File::open(path)?)).transpose()
    }

    /// A program that finds the disk full fails in any way at all, and often says nothing. So after a
    /// failure, this makes sure that there was room for so many bytes.
    pub fn check_room(&self, bytes: usize) -> io::Result<()> {
        let path = self.stream("room");
        let written = fs::write(&path, vec![1; bytes]);
        written.and(fs::remove_file(path))
    }

    /// The start of one of the latest run's streams. It is empty if the program has removed it.
    pub fn read(&self, stream: &str) -> io::Result<String> {
        File::open(self.stream(stream)).map_or(Ok(String::new()), read_text)
    }

    pub fn end_of_stderr(&self, most_bytes: u64) -> io::Result<String> {
        let Ok(mut file) = File::open(self.stream("stderr")) else { return Ok(String::new()) };
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(most_bytes)))?;
        read_text(file)
    }
}

fn read_text(file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.take(MAX_OUTPUT as u64).read_to_end(&mut bytes)?;
    Ok(decode(&bytes))
}
