//! Processes on Unix.

mod guardian;
mod proc;
mod strays;

pub use std::process::Child;
use std::{
    fs::{self, Permissions},
    io,
    os::unix::{
        fs::PermissionsExt,
        process::{CommandExt, ExitStatusExt},
    },
    path::Path,
    process::{Command, ExitStatus},
    time::Duration,
};

pub use guardian::Guardian;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
pub use strays::Strays;
use wait4::Wait4;

#[cfg(not(target_os = "linux"))]
pub use super::census::usage;
use super::watch::Usage;
use crate::judge::Crash;

/// Starts a process group, so that all of it can be ended at once.
pub fn spawn(mut command: Command) -> io::Result<Child> {
    let child = command.process_group(0).spawn()?;
    guardian::change_groups(|groups| groups.push(child.id()));
    Ok(child)
}

/// It does not reap the child, so the group's number cannot pass to another process yet.
pub fn has_exited(child: &mut Child) -> io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(process::waitid(WaitId::Pid(Pid::from_child(child)), options)?.is_some())
}

/// With the status comes what the child took, with its memory at its peak.
pub fn end(child: &mut Child) -> io::Result<(ExitStatus, Usage)> {
    // This fails if the group is gone already, or if the child has left it.
    let _ = process::kill_process_group(Pid::from_child(child), Signal::KILL);
    child.kill()?;
    guardian::change_groups(|groups| groups.retain(|&group| group != child.id()));
    let wait4::ResUse { status, rusage } = child.wait4()?;
    // Linux counts our own memory as a child's, since the child shared it before it became a program.
    let is_its_own = rusage.maxrss > proc::own_peak_bytes();
    let bytes = if is_its_own { rusage.maxrss } else { 0 };
    Ok((status, Usage { bytes, time: rusage.utime + rusage.stime }))
}

/// A file that is held under no name is in no folder, and so counts as memory. One that is only mapped
/// counts as `largest_file`.
#[cfg(target_os = "linux")]
pub fn usage(child: &Child, largest_file: u64) -> Usage {
    let (mut usage, mut files) = (Usage::default(), std::collections::BTreeMap::new());
    for member in proc::all().into_iter().filter(|it| it.group == child.id()) {
        usage.bytes += member.resident_bytes;
        usage.time += member.time;
        for (inode, bytes) in member.nameless_files() {
            files.entry(inode).or_insert(bytes.unwrap_or(largest_file));
        }
    }
    usage.bytes += files.values().sum::<u64>();
    usage
}

/// A confined linker cannot do this itself, since it could then change any file's permissions.
pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}

pub fn make_private(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(0o700))
}

/// Children inherit the limit. If it cannot be raised, they have the stack that is usual here.
pub fn allow_stack(bytes: u64) {
    let maximum = process::getrlimit(Resource::Stack).maximum;
    let current = Some(bytes.min(maximum.unwrap_or(u64::MAX)));
    let _ = process::setrlimit(Resource::Stack, Rlimit { current, maximum });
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
    let members = proc::all().into_iter().filter(|it| it.group == child.id());
    members.map(|it| it.time_kept_waiting()).max().unwrap_or_default()
}
