//! What Linux says of processes under `/proc`. On other systems there seem to be none.

use std::{fs, os::unix::fs::MetadataExt, path::PathBuf, time::Duration};

use rustix::{param, process::Pid};

#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct Process {
    pub pid: Pid,
    pub parent: u32,
    pub group: u32,
    pub resident_bytes: u64,
    /// This is processor time, with that of the children that it has waited for.
    pub time: Duration,
    folder: PathBuf,
}

pub fn all() -> Vec<Process> {
    let Ok(entries) = fs::read_dir("/proc") else { return Vec::new() };
    entries.flatten().filter_map(|entry| Process::read(entry.path())).collect()
}

/// The most resident memory that this process has had.
pub fn own_peak_bytes() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    peak.and_then(|kilobytes| kilobytes.trim().parse::<u64>().ok()).unwrap_or(0) << 10
}

#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
impl Process {
    /// There is none if the folder is not a process's, or if the process has just gone.
    fn read(folder: PathBuf) -> Option<Self> {
        let pid = Pid::from_raw(folder.file_name()?.to_str()?.parse().ok()?)?;
        // The line reads "pid (name) state parent group ...", and the name may hold anything.
        let stat = String::from_utf8_lossy(&fs::read(folder.join("stat")).ok()?).into_owned();
        let mut fields = stat.rsplit_once(") ")?.1.split(' ').skip(1);
        let (parent, group) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        // The times are the 14th to the 17th field, and the pages the 24th. Five have been read.
        let ticks = fields.by_ref().skip(8).take(4).flat_map(str::parse::<u64>).sum::<u64>();
        let time = Duration::from_millis(ticks * 1000 / param::clock_ticks_per_second());
        let resident_bytes = fields.nth(6)?.parse::<u64>().ok()? * param::page_size() as u64;
        Some(Self { pid, parent, group, resident_bytes, time, folder })
    }

    /// The size of each file that it holds under no name, by its inode. The size of one that is only
    /// mapped cannot be asked for.
    pub fn nameless_files(&self) -> Vec<(u64, Option<u64>)> {
        let mut files = Vec::new();
        for thread in self.threads() {
            let open = thread.join("fd").read_dir().into_iter().flatten().flatten();
            let open = open.filter_map(|link| link.path().metadata().ok());
            let nameless = open.filter(|it| it.nlink() == 0);
            files.extend(nameless.map(|it| (it.ino(), Some(it.blocks() * 512))));
        }
        // A line reads "addresses permissions offset device inode path". Plain shared memory looks removed too.
        let maps = self.threads().last().and_then(|it| fs::read(it.join("maps")).ok());
        for line in String::from_utf8_lossy(&maps.unwrap_or_default()).lines() {
            if let [_, _, _, _, inode, path, .., "(deleted)"] =
                Vec::from_iter(line.split_whitespace())[..]
                && path != "/dev/zero"
            {
                files.extend(inode.parse().map(|inode| (inode, None)));
            }
        }
        files
    }

    fn threads(&self) -> impl Iterator<Item = PathBuf> {
        self.folder.join("task").read_dir().into_iter().flatten().flatten().map(|it| it.path())
    }

    /// The variables that it was started with, one after another.
    pub fn environment(&self) -> Vec<u8> {
        fs::read(self.folder.join("environ")).unwrap_or_default()
    }

    /// The longest that one of its threads has been ready, with no core to run on.
    pub fn time_kept_waiting(&self) -> Duration {
        let mut longest = 0;
        for thread in self.threads() {
            // The line reads "running waiting timeslices", with the times in nanoseconds.
            let line = fs::read_to_string(thread.join("schedstat")).unwrap_or_default();
            longest =
                longest.max(line.split(' ').nth(1).and_then(|it| it.parse().ok()).unwrap_or(0));
        }
        Duration::from_nanos(longest)
    }
}
