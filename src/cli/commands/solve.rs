//! `gridsym solve`.

use std::{
    io::{self, BufWriter, IsTerminal, Read, StdoutLock, Write},
    path::{Path, PathBuf},
};

use anstream::AutoStream;
use anyhow::{Context, Result, anyhow, bail};
use clap::Args;

use crate::{
    cli::{
        Status,
        console::{self, STDOUT_FAILED},
        explain, input,
        load::Limit,
        output, read_ahead,
    },
    contest::{
        Answer, Case, ReadError, ReadErrorKind, Reader,
        buffer::{Buffer, CAPACITY, Refill},
        suite::MAX_SIZE,
    },
    kernel::Solved,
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
    limit: Limit,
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
        let dialogue = Dialogue { source, out: BufWriter::with_capacity(64 << 10, stdout) };
        let reader = Reader::over(CAPACITY, dialogue).max_cells(self.limit.max_cells);
        if self.usaco { answer_in_file(reader, &name) } else { self.answer_all(reader, &name) }?;
        Ok(Status::Yes)
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Refill>> {
        if !self.strict {
            return Ok(read_ahead::open(path)?);
        }
        Ok(Box::new(io::Cursor::new(read_strictly(input::open(path)?)?.to_string())))
    }

    fn answer_all(&self, mut reader: Reader<Dialogue>, name: &str) -> Result<()> {
        let (mut batch, mut text) = (Vec::new(), Vec::new());
        let ended = loop {
            text.clear();
            let read = if self.explain {
                reader.next_case().map(|case| {
                    text.extend(case.iter().flat_map(|it| explain::case(it).into_bytes()))
                })
            } else {
                reader.solve_some(&mut batch).map(|()| self.format(&batch, &mut text))
            };
            if text.is_empty() {
                break read;
            }
            warn_if_uneven(reader.uneven_line(), name);
            reader.source_mut().out.write_all(&text).context(STDOUT_FAILED)?;
        };
        reader.source_mut().out.flush().context(STDOUT_FAILED)?;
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
            let (answer, matches) = (Answer::of(matches).code(), console::names(matches));
            text.extend(
                format!(
                    "{}\n",
                    serde_json::json!({"n": size, "answer": answer, "matches": matches})
                )
                .bytes(),
            );
        }
    }
}

/// Input that sends off the answers so far before it waits, so that a typed case is answered at once.
struct Dialogue {
    source: Box<dyn Refill>,
    out: BufWriter<AutoStream<StdoutLock<'static>>>,
}

impl Refill for Dialogue {
    fn refill(&mut self, buffer: &mut Buffer) -> io::Result<usize> {
        // What cannot be written stays buffered, and the last flush reports it as what it is.
        if self.out.flush().is_err() {
            return Ok(0);
        }
        self.source.refill(buffer)
    }
}

fn answer_in_file(mut reader: Reader<Dialogue>, name: &str) -> Result<()> {
    let answer = reader.first_case().map_err(|error| with_cure(error, name))?.answer();
    warn_if_uneven(reader.uneven_line(), name);
    if let Err(extra) = reader.expect_end() {
        let line = extra.line();
        console::warn(format_args!("{name}: line {line}: all after the first case is ignored"));
    }
    output::write(Path::new("transform.out"), |file| Ok(writeln!(file, "{answer}")?))
}

fn warn_if_uneven(line: Option<u64>, name: &str) {
    if let Some(line) = line {
        console::warn(format_args!(
            "{name}: line {line}: its length is not that of a row; the cells are taken in order, as if lines did not matter"
        ));
    }
}

fn with_cure(error: ReadError, name: &str) -> anyhow::Error {
    let cure = match error.kind() {
        ReadErrorKind::TooLarge => "; --max-cells raises it",
        _ if error.is_foreign_symbol() => "; for grids of other symbols, use `gridsym which`",
        _ => return anyhow!(error).context(name.to_owned()),
    };
    anyhow!("{name}: {error}{cure}")
}

/// Input is strictly formatted if it is just what its case prints as.
fn read_strictly(mut source: impl Read) -> Result<Case> {
    const LONGER_THAN_ANY_CASE: u64 = 256;
    let mut given = Vec::new();
    source.by_ref().take(LONGER_THAN_ANY_CASE).read_to_end(&mut given)?;
    let case = match Reader::new(given.chain(source)).max_cells(MAX_SIZE.pow(2) as u64).first_case()
    {
        Err(error) if error.kind() == ReadErrorKind::TooLarge => {
            bail!(
                "line {}, column {}: --strict wants N from 1 to {MAX_SIZE}",
                error.line(),
                error.column()
            )
        }
        case => case?,
    };
    let wanted = case.to_string();
    let same =
        given.iter().zip(wanted.as_bytes()).take_while(|(given, wanted)| given == wanted).count();
    let describe = |byte: Option<&u8>| match byte {
        None => "the end of the file".into(),
        Some(b'\n') => "a line end (LF)".into(),
        Some(b'\r') => "a CR".into(),
        Some(b' ') => "a space".into(),
        Some(0x80..) => "a byte-order mark or other text that is not ASCII".into(),
        Some(&byte) => format!("{:?}", char::from(byte)),
    };
    if given != wanted.as_bytes() {
        let lines: Vec<_> = wanted[..same].split('\n').collect();
        let (line, column) = (lines.len(), lines[lines.len() - 1].len() + 1);
        let [wanted, given] = [wanted.as_bytes(), &given].map(|text| describe(text.get(same)));
        bail!("line {line}, column {column}: --strict wants {wanted} here, not {given}");
    }
    Ok(case)
}
