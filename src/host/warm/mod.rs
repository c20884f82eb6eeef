//! Running many cases from one confined process. Python and Java take far longer to start than a case
//! takes to run, and so do the confinement and the libraries of C and C++.
//!
//! A server says "ready". For each case it is then sent a line with the names of three files, which
//! are to be the standard streams. It runs the solution from fresh state, and answers with the exit
//! status. Only a small, quick run is believed. After anything else, or any other answer, the case is
//! left to a process of its own.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, PipeWriter, Write},
    path::Path,
    process::Stdio,
    time::{Duration, Instant},
};

use super::{
    Server, Workplace,
    platform::{self, Child},
    watch::Watch,
};
use crate::judge::{Crash, Ending, Limits};

pub const C_SERVER: &str = include_str!("forks.c");
pub const PYTHON_SERVER: &str = include_str!("forks.py");
pub const JAVA_SERVER: &str = include_str!("Loaders.java");

/// This is under the time that Luogu allows, so a case that is believed cannot have been slow.
const QUICK: Duration = Duration::from_millis(800);
const START: Duration = Duration::from_secs(10);
/// A server has failed if it ends before so many cases. After so many failures, no more are started.
const WORTH_A_START: usize = 5;
const MOST_FAILURES: usize = 3;

/// The server of one workplace.
#[derive(Default)]
pub struct Warm {
    session: Option<Session>,
    failures: usize,
}

impl Warm {
    /// Returns the ending, and the time by the clock. There is none if the case needs a process of its own.
    pub fn run(
        &mut self,
        server: &Server,
        place: &Workplace,
        stdin: &Path,
        limits: Limits,
    ) -> Option<(Ending, Duration)> {
        if self.failures >= MOST_FAILURES {
            return None;
        }
        // The server has memory of its own, and keeps its solution well under the limit itself.
        let limits =
            Limits { time: limits.time.min(QUICK), megabytes: limits.megabytes.saturating_mul(2) };
        let usable =
            self.session.take().filter(|it| it.server == *server && it.served < server.lifetime);
        // Any trouble of the machine's will be met again, and told, by the process of its own.
        let Some(mut session) = usable.or_else(|| Session::start(server, place, limits).ok())
        else {
            self.failures += 1;
            return None;
        };
        let start = Instant::now();
        let Ok(status) = session.serve(place, stdin, limits) else {
            self.failures += usize::from(session.served < WORTH_A_START);
            return None;
        };
        self.session = Some(session);
        let ending =
            if status == 0 { Ending::Finished } else { Ending::Crashed(Crash::Status(status)) };
        Some((ending, start.elapsed().min(QUICK)))
    }

    pub fn stop(&mut self) {
        self.session = None;
    }
}

struct Session {
    server: Server,
    child: Child,
    requests: PipeWriter,
    /// This is a file, since a pipe cannot be read with a time limit.
    replies: BufReader<File>,
    served: usize,
}

impl Session {
    fn start(server: &Server, place: &Workplace, limits: Limits) -> io::Result<Self> {
        // What the last case has left there must not count as a flood.
        place.new_streams()?;
        let (path, (reader, requests)) = (place.stream("replies"), io::pipe()?);
        let streams = [reader.into(), File::create(&path)?.into(), Stdio::null()];
        let replies = BufReader::new(File::open(path)?);
        let child = place.spawn(&server.program, streams)?;
        let mut session = Self { server: server.clone(), child, requests, replies, served: 0 };
        match &*session.reply(Limits { time: START, ..limits }, place)? {
            "ready" => Ok(session),
            other => Err(io::Error::other(other)),
        }
    }

    fn serve(&mut self, place: &Workplace, stdin: &Path, limits: Limits) -> io::Result<i32> {
        place.new_streams()?;
        // These lie beside the server's folder. Their own names are ASCII, and a whole path may not be.
        let name = |path: &Path| format!("../{}", path.file_name().unwrap_or_default().display());
        let names = [stdin, &place.stream("stdout"), &place.stream("stderr")].map(name);
        self.requests.write_all(format!("{}\n", names.join(" ")).as_bytes())?;
        self.served += 1;
        let reply = self.reply(limits, place)?;
        reply.parse().ok().filter(|_| !place.is_flooded()).ok_or(io::Error::other(reply))
    }

    /// It is empty if the server has ended, or has passed a limit.
    fn reply(&mut self, limits: Limits, place: &Workplace) -> io::Result<String> {
        let mut line = String::new();
        let is_done = |child: &mut Child| {
            self.replies.read_line(&mut line)?;
            Ok(line.ends_with('\n') || platform::has_exited(child)?)
        };
        let watch = Watch { limits, is_forgiving: false, largest_file: place.largest_file() };
        watch.until(&mut self.child, is_done, || place.is_flooded())?;
        Ok(line.strip_suffix('\n').unwrap_or_default().into())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // If this fails, it is ended as a stray.
        let _ = platform::end(&mut self.child);
    }
}
