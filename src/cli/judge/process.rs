//! Running a program within limits, and leaving nothing of it behind.

use std::{
    env,
    ffi::{OsStr, OsString},
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::{self, Path, PathBuf},
    process::{Command, Stdio},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};

use super::platform::{self, Child};
use crate::{
    cli::{
        escape,
        interrupt::{self, Interrupted},
        language::tr,
    },
    contest::judging::{Ending, MAX_OUTPUT},
};

pub const INPUT_FILE: &str = "transform.in";
pub const OUTPUT_FILE: &str = "transform.out";

/// Standard error may be of any length. Beyond this, what came before is dropped.
const MAX_STDERR: u64 = 16 << 20;
/// However busy the machine, a program gets no more than this many times its limit.
const MAX_STRETCH: u32 = 10;

#[derive(Clone)]
pub struct Program {
    executable: OsString,
    arguments: Vec<OsString>,
    variables: Vec<(&'static str, OsString)>,
}

impl Program {
    pub fn new(executable: impl Into<OsString>) -> Self {
        Self { executable: executable.into(), arguments: Vec::new(), variables: Vec::new() }
    }

    /// Words as the user typed them.
    pub fn from_command(words: &[OsString]) -> io::Result<Self> {
        let (executable, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        // Systems differ on whose folder a relative path to a program starts from.
        let has_folder = Path::new(executable).components().count() > 1;
        Ok(Self::new(if has_folder {
            path::absolute(executable)?.into()
        } else {
            executable.clone()
        })
        .with(arguments))
    }

    pub fn executable(&self) -> &OsStr {
        &self.executable
    }

    pub fn with(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(|argument| argument.as_ref().into()));
        self
    }

    pub fn with_variable(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.variables.push((name, value.into()));
        self
    }

    /// Adds the folder of another program to the end of the PATH.
    pub fn with_path_to(self, other: &Self) -> Self {
        let path = env::var_os("PATH").unwrap_or_default();
        let folder =
            Path::new(&other.executable).parent().filter(|it| it.is_absolute()).map(Path::to_owned);
        let longer = env::join_paths(env::split_paths(&path).chain(folder));
        self.with_variable("PATH", longer.unwrap_or(path))
    }

    fn cannot_start(&self) -> String {
        let path = Path::new(&self.executable);
        let name = escape::path(path);
        if path.is_relative() && path.is_file() {
            tr!(
                "cannot start {name} (for the one in this folder, write ./{name})",
                "无法启动 {name}（如果是当前文件夹里的那个，请写 ./{name}）"
            )
        } else {
            tr!("cannot start {name}", "无法启动 {name}")
        }
    }
}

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

    /// The file of the latest run's "stdout" or "stderr".
    fn stream(&self, name: &str) -> PathBuf {
        self.temporary.with_extension(format!("{}.{name}", self.latest_run.load(Relaxed)))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Programs will run in `folder` instead.
    pub fn moved_to(self, folder: PathBuf) -> Self {
        Self { folder, ..self }
    }

    /// It is ended early if `unwanted` says so.
    pub fn run(
        &self,
        program: &Program,
        stdin: Option<File>,
        limit: Duration,
        unwanted: impl Fn() -> bool,
    ) -> Result<Ending> {
        let mut command = Command::new(&program.executable);
        command.args(&program.arguments).envs(program.variables.iter().cloned());
        command.current_dir(&self.folder).env("ONLINE_JUDGE", "luogu");
        platform::set_temporary_folder(&mut command, &self.temporary);
        for name in ["stdout", "stderr"] {
            // If this fails, it goes with the workspace.
            let _ = fs::remove_file(self.stream(name));
        }
        static RUNS: AtomicUsize = AtomicUsize::new(1);
        self.latest_run.store(RUNS.fetch_add(1, Relaxed), Relaxed);
        let (stdout, stderr) = (self.stream("stdout"), self.stream("stderr"));
        let create = |path| File::options().create(true).append(true).open(path);
        command
            .stdin(stdin.map_or(Stdio::null(), Stdio::from))
            .stdout(create(&stdout)?)
            .stderr(create(&stderr)?);

        let len = |path: &Path| fs::metadata(path).map_or(0, |it| it.len());
        let flooded = || len(&stdout).max(len(&self.folder.join(OUTPUT_FILE))) > MAX_OUTPUT as u64;
        let mut child = platform::spawn(command).with_context(|| program.cannot_start())?;
        let exited = watch(&mut child, limit, || {
            if len(&stderr) > MAX_STDERR {
                // If this fails, the time limit still bounds the file.
                let _ = File::create(&stderr);
            }
            flooded() || unwanted() || interrupt::has_happened()
        });
        let status = platform::end(&mut child)?;
        if interrupt::has_happened() {
            bail!(Interrupted);
        }
        Ok(match exited? {
            _ if flooded() => Ending::Flooded,
            false => Ending::TimedOut,
            true if status.success() => Ending::Finished,
            true => Ending::Crashed(platform::crash(status)),
        })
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

/// Whether the child exits in time, and before `give_up` says to.
fn watch(child: &mut Child, limit: Duration, give_up: impl Fn() -> bool) -> io::Result<bool> {
    let (start, mut allowed) = (Instant::now(), limit);
    while !platform::has_exited(child)? {
        if start.elapsed() >= allowed {
            allowed = limit
                .saturating_add(platform::time_kept_waiting(child))
                .min(limit.saturating_mul(MAX_STRETCH));
            // What is left shrinks without ever reaching nothing, so a little counts as none.
            if start.elapsed() + limit / 50 >= allowed {
                return platform::has_exited(child);
            }
        }
        if give_up() {
            return Ok(false);
        }
        // Most runs take a millisecond, so look often at first.
        thread::sleep(
            (start.elapsed() / 8).clamp(Duration::from_micros(100), Duration::from_millis(5)),
        );
    }
    Ok(true)
}

pub fn read_text(file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.take(MAX_OUTPUT as u64).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
