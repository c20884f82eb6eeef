//! Clearing up after a judge that is killed, and so cannot do that itself.
//!
//! A shell is told of each change to the process groups that are running. However the judge ends, the
//! pipe to that shell closes. It then ends the groups, and removes the temporary folder.

use std::{
    io::{self, PipeWriter, Write},
    os::unix::process::CommandExt,
    path::Path,
    process::{Child, Command, Stdio},
    sync::{Mutex, PoisonError},
};

const SCRIPT: &str =
    r#"while read -r line; do groups=$line; done; kill -9 $groups; rm -rf -- "$1""#;

/// The groups that are running, and the pipe to the shell.
static WATCHED: Mutex<(Vec<u32>, Option<PipeWriter>)> = Mutex::new((Vec::new(), None));

pub struct Guardian(Child);

impl Guardian {
    pub fn start(folder: &Path) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT, "guardian"]).arg(folder);
        // In a group of its own, it is spared a signal from the terminal.
        shell.stdin(reader).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0);
        WATCHED.lock().unwrap_or_else(PoisonError::into_inner).1 = Some(writer);
        shell.spawn().map(Self)
    }
}

impl Drop for Guardian {
    fn drop(&mut self) {
        // The judge has cleared up by itself. If this fails, the shell finds nothing left to do.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn change_groups(change: impl FnOnce(&mut Vec<u32>)) {
    let (groups, pipe) = &mut *WATCHED.lock().unwrap_or_else(PoisonError::into_inner);
    change(groups);
    let line = String::from_iter(groups.iter().map(|group| format!("-{group} "))) + "\n";
    // If the shell has been ended, judging can still go on.
    let _ = pipe.as_mut().map(|pipe| pipe.write_all(line.as_bytes()));
}
