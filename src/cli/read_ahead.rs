//! Reading a large file of cases on a second core: the system's copying takes as long as solving.

use std::{
    fs::File,
    io,
    path::Path,
    sync::mpsc::{self, Receiver, Sender},
    thread,
};

use super::input;
use crate::contest::{
    buffer::{Buffer, Refill},
    reader::decoded,
};

/// Large, since waking the other thread takes as long as solving hundreds of cases.
const CAPACITY: usize = 1 << 20;
const BUFFERS: usize = 3;

pub fn open(path: &Path) -> io::Result<Box<dyn Refill>> {
    let file = if input::is_dash(path) { stdin_as_file() } else { Some(File::open(path)?) };
    let Some(file) = file else { return Ok(Box::new(decoded(input::open(path)?))) };
    let large =
        file.metadata().is_ok_and(|it| it.is_file() && it.len() > (BUFFERS * CAPACITY) as u64);
    if large && thread::available_parallelism().is_ok_and(|cores| cores.get() > 1) {
        Ok(Box::new(ReadAhead::new(decoded(file), CAPACITY)?))
    } else {
        Ok(Box::new(decoded(file)))
    }
}

#[cfg(unix)]
fn stdin_as_file() -> Option<File> {
    std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().ok().map(File::from)
}

#[cfg(not(unix))]
fn stdin_as_file() -> Option<File> {
    None
}

/// A few buffers go round between two threads.
struct ReadAhead {
    filled: Receiver<io::Result<(Buffer, usize)>>,
    emptied: Sender<Buffer>,
}

impl ReadAhead {
    fn new(mut source: impl Refill + Send + 'static, capacity: usize) -> io::Result<Self> {
        let ((emptied, to_fill), (to_empty, filled)) = (mpsc::channel(), mpsc::channel());
        thread::Builder::new().spawn(move || {
            let buffers = (0..BUFFERS).map(|_| Buffer::new(capacity)).chain(to_fill);
            let fill = |mut buffer| source.refill(&mut buffer).map(|len| (buffer, len));
            buffers.map(fill).try_for_each(|buffer| to_empty.send(buffer))
        })?;
        Ok(Self { filled, emptied })
    }
}

impl Refill for ReadAhead {
    fn refill(&mut self, buffer: &mut Buffer) -> io::Result<usize> {
        let (next, len) = self.filled.recv().map_err(io::Error::other)??;
        self.emptied.send(std::mem::replace(buffer, next)).map_err(io::Error::other)?;
        Ok(len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::{Case, parser::Parser, suite::suite};

    #[test]
    fn cases_survive_being_cut_between_buffers() {
        let text: String = suite().iter().map(Case::to_string).collect();
        let mut reader = Parser::new(50, ReadAhead::new(io::Cursor::new(text), 333).unwrap());
        let (mut batch, mut solved) = (Vec::new(), Vec::new());
        while reader.solve_some(&mut batch).map(|()| !batch.is_empty()).unwrap() {
            solved.extend(batch.iter().map(|case| case.matches));
        }
        assert_eq!(solved, Vec::from_iter(suite().iter().map(Case::matches)));
    }
}
