//! Processes on Unix.

use std::{
    fs, io,
    os::unix::process::{CommandExt, ExitStatusExt},
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus},
    time::Duration,
};

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

use crate::contest::judging::Crash;

/// Starts a process group, so that all of it can be ended at once.
pub fn spawn(command: &mut Command) -> io::Result<Child> {
    command.process_group(0).spawn()
}

pub fn set_temporary_folder(command: &mut Command, folder: &Path) {
    command.env("TMPDIR", folder);
}

/// It does not reap the child, so the group's number cannot pass to another process yet.
pub fn has_exited(child: &mut Child) -> io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(process::waitid(WaitId::Pid(Pid::from_child(child)), options)?.is_some())
}

pub fn end(child: &mut Child) -> io::Result<ExitStatus> {
    // This fails if the group is gone already, or if the child has left it.
    let _ = process::kill_process_group(Pid::from_child(child), Signal::KILL);
    child.kill()?;
    child.wait()
}

pub fn crash(status: ExitStatus) -> Crash {
    let Some(signal) = status.signal() else { return Crash::Status(status.code().unwrap_or(-1)) };
    match Signal::from_named_raw(signal) {
        Some(Signal::SEGV | Signal::BUS) => Crash::BadMemory,
        Some(Signal::ABORT) => Crash::Abort,
        Some(Signal::FPE) => Crash::DivisionByZero,
        Some(Signal::ILL | Signal::TRAP) => Crash::IllegalInstruction,
        _ => Crash::Signal(signal),
    }
}

pub fn link(original: &Path, link: &Path, _worth_a_copy: bool) -> io::Result<()> {
    std::os::unix::fs::symlink(original, link)
}

/// On Linux, the longest that any thread in the child's group has been ready, with no core to run on.
pub fn time_kept_waiting(child: &Child) -> Duration {
    let members = processes().filter(|it| it.group == child.id());
    let threads = members.flat_map(|it| it.folder.join("task").read_dir().into_iter().flatten());
    let waits = threads.filter_map(|thread| {
        fs::read_to_string(thread.ok()?.path().join("schedstat"))
            .ok()?
            .split(' ')
            .nth(1)?
            .parse()
            .ok()
    });
    Duration::from_nanos(waits.max().unwrap_or(0))
}

/// On Linux, ends the descendants that left their process group, as a daemon does.
pub struct Strays {
    /// A shell may have handed us children of its own.
    inherited: Vec<Pid>,
}

impl Strays {
    pub fn adopt() -> Self {
        // Without it, only process groups are ended.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self { inherited: children().collect() }
    }
}

impl Drop for Strays {
    fn drop(&mut self) {
        // As each dies, its own children become ours.
        let end = |&stray: &Pid| {
            process::kill_process(stray, Signal::KILL).is_ok()
                && process::waitpid(Some(stray), WaitOptions::empty()).is_ok()
        };
        while children().filter(|child| !self.inherited.contains(child)).filter(end).count() > 0 {}
    }
}

fn children() -> impl Iterator<Item = Pid> {
    processes().filter(|it| it.parent == std::process::id()).map(|it| it.pid)
}

struct Process {
    folder: PathBuf,
    pid: Pid,
    parent: u32,
    group: u32,
}

fn processes() -> impl Iterator<Item = Process> {
    fs::read_dir("/proc").into_iter().flatten().filter_map(|entry| {
        let folder = entry.ok()?.path();
        let pid = Pid::from_raw(folder.file_name()?.to_str()?.parse().ok()?)?;
        // The line reads "pid (name) state parent group ...", and the name may hold anything.
        let stat = String::from_utf8_lossy(&fs::read(folder.join("stat")).ok()?).into_owned();
        let mut fields = stat.rsplit_once(") ")?.1.split(' ').skip(1).map(str::parse);
        Some(Process { folder, pid, parent: fields.next()?.ok()?, group: fields.next()?.ok()? })
    })
}
