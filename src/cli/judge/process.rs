//! Running a program within limits, and leaving nothing of it behind.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use anyhow::{Context, Result, bail};

use super::{platform, program::Program, watch::Watch};
use crate::{
    cli::interrupt::{self, Interrupted},
    contest::judging::{Ending, Limit, Limits, MAX_OUTPUT},
};

pub const INPUT_FILE: &str = "transform.in";
pub const OUTPUT_FILE: &str = "transform.out";

/// Standard error may be of any length. Beyond this, what came before is dropped.
const MAX_STDERR: u64 = 16 << 20;

/// A folder to run programs in, one at a time, and two files for their streams. Unlike pipes, files
/// never fill up, and need no reader to wait on a child that keeps them open.
pub struct Workplace {
    folder: PathBuf,
    temporary: PathBuf,
    /// Each run has streams of its own name, since a straggler of the last may still hold the old.
    latest_run: AtomicUsize,
}

impl Workplace {
    pub fn new(workspace: &Path, name: &str) -> io::Result<Self> {
        let folder = workspace.join(name);
        let temporary = folder.with_extension("tmp");
        fs::create_dir_all(&folder)?;
        fs::create_dir_all(&temporary)?;
        Ok(Self { folder, temporary, latest_run: AtomicUsize::new(0) })
    }

    /// A file beside the folder that belongs to the latest run, such as its "stdout".
    pub fn stream(&self, name: &str) -> PathBuf {
        self.temporary.with_extension(format!("{}.{name}", self.latest_run.load(Relaxed)))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Programs will run in `folder` instead.
    pub fn moved_to(self, folder: PathBuf) -> Self {
        Self { folder, ..self }
    }

    /// The command that starts a program here. Its streams are still to be set.
    pub fn command(&self, program: &Program) -> Command {
        let mut command = program.command();
        command.current_dir(&self.folder).env("ONLINE_JUDGE", "luogu");
        platform::set_temporary_folder(&mut command, &self.temporary);
        command
    }

    /// Makes the standard output and the standard error of a new run.
    pub fn new_streams(&self) -> io::Result<[File; 2]> {
        for name in ["stdout", "stderr"] {
            // If this fails, it goes with the workspace.
            let _ = fs::remove_file(self.stream(name));
        }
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
        let (mut command, [stdout, stderr]) = (self.command(program), self.new_streams()?);
        command.stdin(stdin.map_or(Stdio::null(), Stdio::from)).stdout(stdout).stderr(stderr);
        let mut child = platform::spawn(command).with_context(|| program.cannot_start())?;
        let mut watch = Watch::forgiving(limits);
        let give_up = || self.is_flooded() || unwanted();
        let overrun = watch.until(&mut child, platform::has_exited, give_up);
        let (status, usage) = platform::end(&mut child)?;
        if interrupt::has_happened() {
            bail!(Interrupted);
        }
        let usage = usage.unwrap_or(watch.latest_usage);
        let ending = match overrun? {
            _ if self.is_flooded() => Ending::Overran(Limit::Output),
            _ if usage.bytes > limits.bytes() => Ending::Overran(Limit::Memory),
            Some(limit) => Ending::Overran(limit),
            None if status.success() => Ending::Finished,
            None => Ending::Crashed(platform::crash(status)),
        };
        Ok((ending, usage.time))
    }

    /// Whether the latest run has printed too much. This also keeps its standard error in bounds.
    pub fn is_flooded(&self) -> bool {
        let len = |path: PathBuf| fs::metadata(path).map_or(0, |it| it.len());
        if len(self.stream("stderr")) > MAX_STDERR {
            // If this fails, the time limit still bounds the file.
            let _ = File::create(self.stream("stderr"));
        }
        len(self.stream("stdout")).max(len(self.folder.join(OUTPUT_FILE))) > MAX_OUTPUT as u64
    }

    /// A program that finds the disk full fails in any way at all, and often says nothing. So after a
    /// failure, this makes sure that there was room for so many bytes.
    pub fn check_room(&self, bytes: usize) -> io::Result<()> {
        let path = self.stream("room");
        let written = fs::write(&path, vec![1; bytes]);
        written.and(fs::remove_file(path))
    }

    pub fn stdout(&self) -> io::Result<String> {
        read_text(File::open(self.stream("stdout"))?)
    }

    pub fn start_of_stderr(&self) -> io::Result<String> {
        read_text(File::open(self.stream("stderr"))?)
    }

    /// Enough for a traceback, or the report of a run-time check.
    pub fn end_of_stderr(&self) -> io::Result<String> {
        let mut file = File::open(self.stream("stderr"))?;
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(32 << 10)))?;
        read_text(file)
    }
}

pub fn read_text(file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.take(MAX_OUTPUT as u64).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
