//! `gridsym solve`.

use std::{
    cell::RefCell,
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anstream::AutoStream;
use anyhow::{Context, Result, anyhow};
use clap::Args;

use crate::{
    cli::{
        console::{self, STDOUT_FAILED},
        explain, input, json,
        load::MaxCells,
        output, read_ahead,
        status::Status,
    },
    contest::{
        Answer, ReadError,
        buffer::{Buffer, CAPACITY, Refill},
        error::{Fault, Place},
        parser::Parser,
        strict::{self, Invalid},
        suite::MAX_SIZE,
    },
    kernel::Solved,
    lesson::Language,
};

#[derive(Args, Default)]
pub struct Solve {
    /// The cases [default: standard input]
    file: Option<PathBuf>,
    /// Draw all eight candidates, with their index formulas, and say why the answer wins
    #[arg(long, conflicts_with = "json")]
    explain: bool,
    /// Print a line of JSON for each case
    #[arg(long)]
    json: bool,
    /// Read transform.in and write transform.out, as in the contest
    #[arg(long, conflicts_with_all = ["file", "explain", "json"])]
    usaco: bool,
    /// Refuse all but one case, N from 1 to 10, a row a line, with LF after every line
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    limit: MaxCells,
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        let default = Path::new(if self.usaco { "transform.in" } else { "-" });
        let path = self.file.as_deref().unwrap_or(default);
        let name = input::name(path);
        if input::is_dash(path) && io::stdin().is_terminal() {
            console::note("type or paste N and the two patterns; Ctrl-D ends");
        }
        let source = self.open(path).with_context(|| name.clone())?;
        let stdout = io::stdout().lock();
        let stdout =
            if self.explain { AutoStream::auto(stdout) } else { AutoStream::always(stdout) };
        let out = &RefCell::new(BufWriter::with_capacity(64 << 10, stdout));
        let reader = Parser::new(CAPACITY, FlushBeforeWaiting { source, out })
            .max_cells(self.limit.max_cells);
        if self.usaco {
            answer_in_file(reader, &name)
        } else {
            self.answer_all(reader, out, &name)
        }?;
        Ok(Status::Yes)
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Refill>> {
        if !self.strict {
            return Ok(read_ahead::open(path)?);
        }
        Ok(Box::new(io::Cursor::new(
            strict::validate(input::open(path)?).map_err(describe_invalid)?.to_string(),
        )))
    }

    fn answer_all(
        &self,
        mut reader: Parser<impl Refill>,
        out: &RefCell<impl Write>,
        name: &str,
    ) -> Result<()> {
        let (mut batch, mut text) = (Vec::new(), Vec::new());
        let ended = loop {
            text.clear();
            let read = if self.explain {
                reader.next_case().map(|case| {
                    text.extend(
                        case.iter()
                            .flat_map(|it| explain::case(Language::English, it).into_bytes()),
                    )
                })
            } else {
                reader.solve_some(&mut batch).map(|()| self.format(&batch, &mut text))
            };
            if text.is_empty() {
                break read;
            }
            warn_if_uneven(reader.uneven_line(), name);
            out.borrow_mut().write_all(&text).context(STDOUT_FAILED)?;
        };
        out.borrow_mut().flush().context(STDOUT_FAILED)?;
        ended.map_err(|error| with_cure(error, name))
    }

    fn format(&self, batch: &[Solved], text: &mut Vec<u8>) {
        if !self.json {
            text.resize(2 * batch.len(), b'\n');
            for (line, case) in text.chunks_exact_mut(2).zip(batch) {
                line[0] = b'0' + Answer::of(case.matches).code();
            }
            return;
        }
        for &Solved { size, matches } in batch {
            let line = json::Solve {
                n: size,
                answer: Answer::of(matches).code(),
                matches: json::names(matches),
            };
            serde_json::to_writer(&mut *text, &line).expect("numbers and names make JSON");
            text.push(b'\n');
        }
    }
}

/// Input that sends off the answers so far before it waits, so that a typed case is answered at once.
struct FlushBeforeWaiting<'a, W> {
    source: Box<dyn Refill>,
    out: &'a RefCell<W>,
}

impl<W: Write> Refill for FlushBeforeWaiting<'_, W> {
    fn refill(&mut self, buffer: &mut Buffer) -> io::Result<usize> {
        // What cannot be written stays buffered, and the last flush reports it as what it is.
        if self.out.borrow_mut().flush().is_err() {
            return Ok(0);
        }
        self.source.refill(buffer)
    }
}

fn answer_in_file(mut reader: Parser<impl Refill>, name: &str) -> Result<()> {
    let answer = reader.first_case().map_err(|error| with_cure(error, name))?.answer();
    warn_if_uneven(reader.uneven_line(), name);
    if let Err(extra) = reader.expect_end() {
        let line = extra.line();
        console::warn(format_args!("{name}: line {line}: all after the first case is ignored"));
    }
    output::write(Path::new("transform.out"), |file| writeln!(file, "{answer}"))
}

fn warn_if_uneven(line: Option<u64>, name: &str) {
    if let Some(line) = line {
        console::warn(format_args!(
            "{name}: line {line}: its length is not that of a row; the cells are taken in order, as if lines did not matter"
        ));
    }
}

fn with_cure(error: ReadError, name: &str) -> anyhow::Error {
    let cure = match error.fault() {
        Fault::TooLarge(_) => "; --max-cells raises it",
        Fault::Symbol(_) => "; for grids of other symbols, use `gridsym which`",
        _ => return anyhow!(error).context(name.to_owned()),
    };
    anyhow!("{name}: {error}{cure}")
}

fn describe_invalid(invalid: Invalid) -> anyhow::Error {
    let describe = |byte: Option<u8>| match byte {
        None => "the end of the file".into(),
        Some(b'\n') => "a line end (LF)".into(),
        Some(b'\r') => "a CR".into(),
        Some(b' ') => "a space".into(),
        Some(0x80..) => "a byte-order mark or other text that is not ASCII".into(),
        Some(byte) => format!("{:?}", char::from(byte)),
    };
    let (Place { line, column }, wish) = match invalid {
        Invalid::Unreadable(error) => return error.into(),
        Invalid::Size(place) => (place, format!("N from 1 to {MAX_SIZE}")),
        Invalid::Layout { place, wanted, given } => {
            (place, format!("{} here, not {}", describe(wanted), describe(given)))
        }
    };
    anyhow!("line {line}, column {column}: --strict wants {wish}")
}
