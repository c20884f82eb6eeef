//! Running a program within limits, and leaving nothing of it behind.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
    process::{Child, Command, ExitStatus},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use tempfile::TempDir;

use super::platform;

/// For each of standard output, standard error and the answer file.
pub const MAX_OUTPUT: u64 = 1 << 20;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The user pressed Ctrl-C. It travels as an error, so that everything is cleared up on the way.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// A temporary folder. When it goes, so does every process started since it was made.
pub struct Workspace {
    // Dropped first, or a straggler could write to the folder while it is removed.
    _strays: platform::Strays,
    folder: TempDir,
}

impl Workspace {
    pub fn new() -> Result<Self> {
        ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed))?;
        let parent = std::path::absolute(std::env::temp_dir())?;
        Ok(Self {
            _strays: platform::Strays::adopt(),
            folder: TempDir::with_prefix_in("gridsym-", parent)?,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub struct Done {
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `command` in `folder`. It is ended early if `unwanted` says so.
///
/// Its streams go to files beside the folder. Unlike pipes they never fill up, and need no reader
/// to wait on a child that keeps them open.
pub fn run(
    command: &mut Command,
    folder: &Path,
    limit: Duration,
    answer_file: &Path,
    unwanted: impl Fn() -> bool,
) -> Result<Done> {
    let streams = ["stdout", "stderr"].map(|stream| folder.with_extension(stream));
    command.current_dir(folder).env("TMPDIR", folder);
    command.stdout(File::create(&streams[0])?).stderr(File::create(&streams[1])?);
    let flooded = || {
        let files = [&streams[0], &streams[1], answer_file];
        files.iter().any(|file| fs::metadata(file).is_ok_and(|it| it.len() > MAX_OUTPUT))
    };

    let mut child = platform::spawn(command)?;
    let exited = watch(&mut child, limit, || flooded() || unwanted() || INTERRUPTED.load(Relaxed));
    let status = platform::end(&mut child)?;
    if INTERRUPTED.load(Relaxed) {
        bail!(Interrupted);
    }
    let ending = match exited? {
        _ if flooded() => Ending::Flooded,
        true => Ending::Exited(status),
        false => Ending::TimedOut,
    };
    let done =
        Done { ending, stdout: read_output(&streams[0])?, stderr: read_output(&streams[1])? };
    streams.iter().try_for_each(fs::remove_file)?;
    Ok(done)
}

/// Whether the child exits in time, and before `give_up` says to.
fn watch(child: &mut Child, limit: Duration, give_up: impl Fn() -> bool) -> io::Result<bool> {
    let start = Instant::now();
    while !platform::has_exited(child)? {
        if start.elapsed() >= limit || give_up() {
            return Ok(false);
        }
        // Most runs take a millisecond, so look often at first.
        thread::sleep(
            (start.elapsed() / 8).clamp(Duration::from_micros(100), Duration::from_millis(5)),
        );
    }
    Ok(true)
}

pub fn read_output(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
