//! Confinement on macOS, through `sandbox-exec`. Other kinds of Unix lack it, and so fail the trial.

use std::{
    ffi::{OsStr, OsString},
    io,
    path::Path,
    process::Command,
};

use super::{Rights, Role};
use crate::host::platform::{self, Child};

pub const STOPS_READING: bool = true;

/// A later rule overrides an earlier one. The system's own folders differ with each version, so reading
/// is refused only where users keep files. Services are refused since they act for whoever asks.
const PROFILE: &str = r#"(version 1)
(allow default)
(deny network* file-write* file-link signal appleevent-send lsopen mach-lookup)
(allow signal (target same-sandbox))
(allow mach-lookup
    (global-name "com.apple.bsd.dirhelper")
    (global-name "com.apple.system.opendirectoryd.libinfo"))
(deny file-read-data
    (subpath "/Users") (subpath "/Volumes") (subpath "/private/tmp") (subpath "/private/var/folders"))
(allow file-read-data file-write-data
    (literal "/dev/null") (subpath "/dev/fd") (subpath (param "STREAMS")))
(allow file-write* (subpath (param "FOLDER")))
"#;
/// We read and clear a solution's folder with the user's rights, so it may make only plain files
/// there.
const FOR_A_SOLUTION: &str = "(deny file-write-create (require-not (vnode-type REGULAR-FILE)))
(deny file-write-unlink (vnode-type DIRECTORY))
";

pub struct Cage {
    role: Role,
    arguments: Vec<OsString>,
}

impl Cage {
    pub fn new(streams: &Path, folder: &Path, rights: &Rights) -> io::Result<Self> {
        let (mut profile, mut arguments) = (PROFILE.to_owned(), Vec::new());
        // A path is passed as a parameter, so that no name can become a rule.
        let mut define = |name: &str, path: &Path| {
            let parts = [name.into(), "=".into(), path.canonicalize()?.into_os_string()];
            arguments.extend(["-D".into(), OsString::from_iter(parts)]);
            io::Result::Ok(())
        };
        define("STREAMS", streams)?;
        define("FOLDER", folder)?;
        for (number, path) in rights.readable.iter().filter(|path| path.exists()).enumerate() {
            define(&format!("READ{number}"), path)?;
            profile += &format!("(allow file-read-data (subpath (param \"READ{number}\")))\n");
        }
        if rights.role == Role::Solution {
            profile += FOR_A_SOLUTION;
        }
        arguments.extend(["-p".into(), profile.into()]);
        Ok(Self { role: rights.role, arguments })
    }

    pub fn command(&self, executable: &OsStr) -> io::Result<Command> {
        // Otherwise a program that cannot be started would look like one that crashed.
        let executable = which::which(executable).map_err(|_| io::ErrorKind::NotFound)?;
        let blocks = self.role.largest_file() / 1024;
        let limited = format!("trap '' XFSZ; ulimit -c 0 -f {blocks}; exec \"$@\"");
        let mut command = Command::new("/usr/bin/sandbox-exec");
        command.args(&self.arguments).args(["/bin/bash", "-c", &limited, "bash"]).arg(executable);
        Ok(command)
    }

    pub fn spawn(&self, command: Command) -> io::Result<Child> {
        platform::spawn(command)
    }
}
