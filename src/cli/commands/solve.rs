//! `gridsym solve`.

use std::{
    io::{self, BufRead, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anstream::AutoStream;
use anyhow::{Context, Result, anyhow};
use clap::Args;

use crate::{
    cli::{
        Lang, MaxCells, Status, console, explain, input, json, language, output, read_ahead, tr,
    },
    contest::{
        Answer, ReadError,
        error::{Fault, Place},
        parser::Parser,
        strict::{self, Invalid},
        suite::MAX_SIZE,
        words::Phrase,
    },
    engine::kernel::Solved,
};

#[derive(Args, Default)]
pub struct Solve {
    #[arg(help = tr!("The cases [default: standard input]", "数据所在的文件（默认读标准输入）"))]
    file: Option<PathBuf>,
    #[arg(help = tr!(
        "Draw all eight candidates, with their index formulas, and say why the answer wins",
        "画出八种转换和下标公式，并说明为什么是这个答案"
    ))]
    #[arg(long, conflicts_with = "json")]
    explain: bool,
    #[arg(help = tr!("Print a line of JSON for each case", "每组数据输出一行 JSON"))]
    #[arg(long)]
    json: bool,
    #[arg(help = tr!(
        "Read transform.in and write transform.out, as in the contest",
        "像比赛那样，读 transform.in，写 transform.out"
    ))]
    #[arg(long, conflicts_with_all = ["file", "explain", "json"])]
    usaco: bool,
    #[arg(help = tr!(
        "Refuse all but one case, N from 1 to 10, a row a line, with LF after every line",
        "严格校验：一组数据，N 从 1 到 10，图案每行单独占一行，换行用 LF"
    ))]
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    limit: MaxCells,
    #[command(flatten)]
    lang: Lang,
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        self.lang.choose();
        let default = Path::new(if self.usaco { "transform.in" } else { "-" });
        let path = self.file.as_deref().unwrap_or(default);
        let name = input::name(path);
        if input::is_dash(path) && io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            console::note(tr!(
                "type or paste N and the two patterns; {end} ends",
                "请输入或粘贴 N 和两个图案；按 {end} 结束"
            ));
        }
        let source = self.open(path).with_context(|| name.clone())?;
        let reader = Parser::new(source).max_cells(self.limit.max_cells);
        if self.usaco { answer_in_file(reader, &name) } else { self.answer_all(reader, &name) }?;
        Ok(Status::Yes)
    }

    fn open(&self, path: &Path) -> Result<Box<dyn BufRead>> {
        if !self.strict {
            return Ok(read_ahead::open(path)?);
        }
        let case = strict::validate(input::open(path)?).map_err(describe_invalid)?;
        Ok(Box::new(io::Cursor::new(case.to_string())))
    }

    /// Each batch of answers is sent off at once, since the next read may wait for someone to type.
    fn answer_all(&self, mut reader: Parser<impl BufRead>, name: &str) -> Result<()> {
        let stdout = io::stdout().lock();
        let mut out =
            if self.explain { AutoStream::auto(stdout) } else { AutoStream::always(stdout) };
        let (mut batch, mut text) = (Vec::new(), Vec::new());
        loop {
            text.clear();
            let read = if self.explain {
                let explained = |case| explain::case(language::current(), &case).into_bytes();
                reader.next_case().map(|case| text = case.map(explained).unwrap_or_default())
            } else {
                reader.solve_some(&mut batch).map(|()| self.format(&batch, &mut text))
            };
            if text.is_empty() {
                return read.map_err(|error| with_cure(&error).context(name.to_owned()));
            }
            warn_if_uneven(reader.uneven_line(), name);
            out.write_all(&text).and_then(|()| out.flush()).with_context(console::stdout_failed)?;
        }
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
            let (answer, matches) = (Answer::of(matches).code(), json::names(matches));
            console::write_json(&mut *text, &json::Solve { n: size, answer, matches })
                .expect("numbers and names make JSON");
        }
    }
}

fn answer_in_file(mut reader: Parser<impl BufRead>, name: &str) -> Result<()> {
    let answer =
        reader.first_case().map_err(|error| with_cure(&error).context(name.to_owned()))?.answer();
    warn_if_uneven(reader.uneven_line(), name);
    if let Err(extra) = reader.expect_end() {
        let line = extra.line();
        console::warn(tr!(
            "{name}: line {line}: all after the first case is ignored",
            "{name}：第 {line} 行：只处理了第一组数据，后面的内容没有读"
        ));
    }
    output::write(Path::new("transform.out"), |file| writeln!(file, "{answer}"))
}

fn warn_if_uneven(line: Option<u64>, name: &str) {
    if let Some(line) = line {
        let warning = language::current().say(Phrase::UnevenLine(line));
        console::warn(tr!("{name}: {warning}", "{name}：{warning}"));
    }
}

fn with_cure(error: &ReadError) -> anyhow::Error {
    let fault = language::current().say(Phrase::BadInput(error));
    match error.fault() {
        Fault::TooLarge(_) => {
            anyhow!(tr!("{fault}; --max-cells raises it", "{fault}；可以用 --max-cells 提高上限"))
        }
        Fault::Symbol(_) => anyhow!(tr!(
            "{fault}; for grids of other symbols, use `gridsym which`",
            "{fault}；其他符号组成的图案，请用 `gridsym which`"
        )),
        Fault::Io(cause) => anyhow!(io::Error::new(cause.kind(), cause.to_string())).context(fault),
        _ => anyhow!(fault),
    }
}

fn describe_invalid(invalid: Invalid) -> anyhow::Error {
    let describe = |byte: Option<u8>| match byte.map(char::from) {
        None => tr!("the end of the file", "文件结尾"),
        Some('\n') => tr!("a line end (LF)", "换行（LF）"),
        Some('\r') => tr!("a CR", "回车（CR）"),
        Some(' ') => tr!("a space", "空格"),
        Some('\u{80}'..) => {
            tr!("a byte-order mark or other text that is not ASCII", "BOM 或其他非 ASCII 字符")
        }
        Some(symbol) => format!("{symbol:?}"),
    };
    let (Place { line, column }, wish) = match invalid {
        Invalid::Unreadable(error) if matches!(error.fault(), Fault::TooLarge(_)) => {
            let place = Place { line: error.line(), column: error.column() };
            (place, tr!("N from 1 to {MAX_SIZE}", " N 在 1 到 {MAX_SIZE} 之间"))
        }
        Invalid::Unreadable(error) => return with_cure(&error),
        Invalid::Layout { place, wanted, given } => {
            let (wanted, given) = (describe(wanted), describe(given));
            (place, tr!("{wanted} here, not {given}", "这里是{wanted}，而不是{given}"))
        }
    };
    anyhow!(tr!(
        "line {line}, column {column}: --strict wants {wish}",
        "第 {line} 行第 {column} 列：--strict 要求{wish}"
    ))
}
