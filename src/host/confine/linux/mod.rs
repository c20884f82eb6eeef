//! Confinement on Linux. Landlock guards the files, seccomp refuses the calls that Landlock does not
//! cover, and resource limits bound the rest. None of them needs a privilege.

#![allow(unsafe_code)]

mod calls;
mod privileges;

use std::{ffi::OsStr, fs, io, os::unix::process::CommandExt, path::Path, process::Command};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, make_bitflags, path_beneath_rules,
};
use rustix::process::{self, Resource, Rlimit};

use super::{Rights, Role, most_tasks};
use crate::host::platform::{self, Child};
use calls::Filter;

pub const STOPS_READING: bool = true;

/// This is the version of Landlock whose rights we know. An older kernel enforces those that it has.
const KNOWN: ABI = ABI::V6;
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

pub struct Cage {
    role: Role,
    files: RulesetCreated,
    calls: Filter,
    most_tasks: u64,
}

impl Cage {
    pub fn new(streams: &Path, folder: &Path, rights: &Rights) -> io::Result<Self> {
        let guards_signals = required().scope(Scope::Signal).is_ok();
        Ok(Self {
            role: rights.role,
            files: file_rules(streams, folder, rights).map_err(io::Error::other)?,
            calls: Filter::new(rights.role, !guards_signals).map_err(io::Error::other)?,
            most_tasks: most_tasks().into(),
        })
    }

    pub fn command(&self, executable: &OsStr) -> io::Result<Command> {
        Ok(Command::new(executable))
    }

    pub fn spawn(&self, mut command: Command) -> io::Result<Child> {
        let (role, mut files, mut calls) =
            (self.role, Some(self.files.try_clone()?), self.calls.clone());
        // The kernel counts all of the user's tasks against this limit. A compiler has none, or another
        // pupil's program could make it fail.
        let tasks = match role {
            Role::Compiler => u64::MAX,
            Role::Solution | Role::Command => tasks_running()? + self.most_tasks,
        };
        let limits = [
            (Resource::Fsize, role.largest_file()),
            (Resource::Nproc, tasks),
            // At 0 a crash would still be handed to the system's collector of core dumps.
            (Resource::Core, 1),
        ];
        let confine_self = move || {
            for (resource, most) in limits {
                let most = Some(most.min(process::getrlimit(resource).maximum.unwrap_or(most)));
                process::setrlimit(resource, Rlimit { current: most, maximum: most })?;
            }
            // SAFETY: Neither call takes a pointer. The first makes too large a file a failed write,
            // and the second keeps back any file that was left open to us.
            unsafe {
                libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
                libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC);
            }
            privileges::give_up(role)?;
            let files = files.take().ok_or(io::ErrorKind::InvalidInput)?;
            files.restrict_self().map_err(|_| io::Error::last_os_error())?;
            calls.apply()
        };
        // SAFETY: Between fork and exec, the closure only makes system calls. It takes no lock and
        // allocates nothing.
        unsafe { command.pre_exec(confine_self) };
        platform::spawn(command)
    }
}

/// Asking this for something that the kernel lacks is an error.
fn required() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

fn file_rules(
    streams: &Path,
    folder: &Path,
    rights: &Rights,
) -> Result<RulesetCreated, RulesetError> {
    let reading = AccessFs::from_read(KNOWN);
    let writing = reading | make_bitflags!(AccessFs::{WriteFile | Truncate});
    let in_its_folder = match rights.role {
        // We read and clear this folder with the user's rights. A link there could lead us to the
        // user's files, a pipe could block us, and a folder could hide how much has been written.
        Role::Solution => writing | make_bitflags!(AccessFs::{MakeReg | RemoveFile}),
        Role::Compiler | Role::Command => AccessFs::from_all(KNOWN),
    };
    required()
        .handle_access(AccessFs::from_all(ABI::V1))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::from_all(KNOWN))?
        .scope(Scope::Signal)?
        .create()?
        .add_rules(path_beneath_rules(&rights.readable, reading))?
        .add_rules(path_beneath_rules(DEVICES, writing))?
        .add_rules(path_beneath_rules([streams], writing))?
        .add_rules(path_beneath_rules([folder], in_its_folder))
}

/// How many processes and threads the whole machine has.
fn tasks_running() -> io::Result<u64> {
    // The line reads "0.2 0.1 0.1 running/existing latest".
    let line = fs::read_to_string("/proc/loadavg")?;
    let existing = line.split(['/', ' ']).nth(4).and_then(|count| count.parse().ok());
    existing.ok_or(io::ErrorKind::InvalidData.into())
}
