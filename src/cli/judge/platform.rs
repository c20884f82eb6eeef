//! All that the judge does differently on Unix. Elsewhere, a program's own children outlive it.

pub use imp::*;

#[cfg(unix)]
mod imp {
    use std::{
        fs, io,
        os::unix::process::{CommandExt, ExitStatusExt},
        path::Path,
        process::{Child, Command, ExitStatus},
    };

    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

    /// Starts a process group, so that all of it can be ended at once.
    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        command.process_group(0).spawn()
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

    /// What the signal that ended a program usually means.
    pub fn crash_cause(status: ExitStatus) -> Option<&'static str> {
        match Signal::from_named_raw(status.signal()?)? {
            Signal::SEGV | Signal::BUS => Some("it touched memory that is not its own"),
            Signal::ABORT => Some("a check failed or an exception was not caught"),
            Signal::FPE => Some("it divided by zero"),
            Signal::ILL | Signal::TRAP => Some("a function may end without its return"),
            _ => None,
        }
    }

    pub fn link(original: &Path, link: &Path) -> io::Result<()> {
        std::os::unix::fs::symlink(original, link)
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
            while children().filter(|child| !self.inherited.contains(child)).filter(end).count() > 0
            {
            }
        }
    }

    fn children() -> impl Iterator<Item = Pid> {
        fs::read_dir("/proc").into_iter().flatten().filter_map(|entry| {
            let entry = entry.ok()?;
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            // The line reads "pid (name) state parent ...", and the name may hold anything.
            let stat = fs::read(entry.path().join("stat")).ok()?;
            let parent =
                String::from_utf8_lossy(&stat).rsplit_once(") ")?.1.split(' ').nth(1)?.parse();
            (parent == Ok(std::process::id())).then_some(pid)
        })
    }
}

#[cfg(not(unix))]
mod imp {
    use std::{
        io,
        path::Path,
        process::{Child, Command, ExitStatus},
    };

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn has_exited(child: &mut Child) -> io::Result<bool> {
        Ok(child.try_wait()?.is_some())
    }

    pub fn end(child: &mut Child) -> io::Result<ExitStatus> {
        child.kill()?;
        child.wait()
    }

    pub fn crash_cause(_: ExitStatus) -> Option<&'static str> {
        None
    }

    /// Links may need privileges here, so files are copied and folders left out.
    pub fn link(original: &Path, link: &Path) -> io::Result<()> {
        if original.is_file() { std::fs::copy(original, link).map(drop) } else { Ok(()) }
    }

    pub struct Strays;

    impl Strays {
        pub fn adopt() -> Self {
            Self
        }
    }
}
