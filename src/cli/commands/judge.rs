//! `gridsym judge`.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Result, ensure};
use clap::Args;
use walkdir::WalkDir;

use crate::{
    cli::{
        console, escape,
        interrupt::Interrupted,
        json,
        judge::{self, Referee, class::Class, report},
        language::{self, Lang, tr},
        status::Status,
    },
    contest::judging::{Limits, Syntax, Verdict},
};

#[derive(Args)]
pub struct Judge {
    #[arg(help = tr!(
        "A .c, .cpp, .pas, .rs, .java or .py file, which is built and run unsandboxed. Several, or a \
         folder of them, are judged as a class",
        "C、C++、Pascal、Rust、Java 或 Python 源文件；给出文件夹就评测全班"
    ))]
    #[arg(value_name = "SOURCE", required_unless_present = "command", conflicts_with = "command")]
    sources: Vec<PathBuf>,
    #[arg(help = tr!("Any other program, with its arguments", "其他任何程序，连同它的参数"))]
    #[arg(last = true)]
    command: Vec<OsString>,
    #[arg(help = tr!(
        "The time that one case may take [default: 2]",
        "每个测试点的时间限制，单位是秒（默认 2）"
    ))]
    #[arg(long, value_name = "SECONDS", default_value = "2", hide_default_value = true, value_parser = seconds)]
    time_limit: Duration,
    #[arg(help = tr!(
        "The resident memory that one case may take [default: 125]",
        "每个测试点的内存限制，单位是 MB（默认 125）"
    ))]
    #[arg(long, value_name = "MB", default_value_t = Limits::LUOGU.megabytes, hide_default_value = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
    #[arg(help = tr!(
        "Build under this standard alone, such as c++17 [default: Luogu's, or else any that works]",
        "只按这个标准编译，如 c++17（默认先试洛谷的）"
    ))]
    #[arg(long = "std", value_name = "STANDARD", conflicts_with = "command")]
    #[arg(value_parser = standards(), ignore_case = true, hide_possible_values = true)]
    standard: Option<String>,
    #[arg(help = tr!("Print the result as JSON", "以 JSON 输出结果"))]
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lang: Lang,
}

fn standards() -> Vec<&'static str> {
    Syntax::ALL.iter().flat_map(|syntax| syntax.standards()).copied().collect()
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number above 0")
}

impl Judge {
    pub fn run(self) -> Result<Status> {
        self.lang.choose();
        let limits = Limits { time: self.time_limit, megabytes: self.memory_limit };
        let referee = Referee::new(limits, self.standard.as_deref());
        let judgement = match &self.sources[..] {
            [] => referee.judge_command(&self.command)?,
            [source] if !source.is_dir() => referee.judge_source(source)?,
            _ => return self.judge_class(referee),
        };
        if self.json {
            console::print_json(&json::Judge::from(&judgement))?;
        } else {
            console::print(report::text(language::current(), &judgement))?;
        }
        Ok((judgement.verdict() == Verdict::Accepted).into())
    }

    fn judge_class(&self, referee: Referee) -> Result<Status> {
        let paths = find_sources(&self.sources)?;
        let mut class = Class::new(language::current(), &paths);
        for path in &paths {
            let result = match referee.judge_source(path) {
                Err(error) if error.is::<Interrupted>() => return Err(error),
                result => result.map_err(|error| language::describe(&error)),
            };
            if let Err(reason) = &result {
                console::error(reason);
            }
            let row = class.add(path, result.as_ref().ok());
            if self.json {
                console::print_json(&json::Pupil {
                    path: json::path(path),
                    result: result.as_ref().into(),
                })?;
            } else {
                console::print(row)?;
            }
        }
        if !self.json {
            console::print(class.summary())?;
        }
        Ok(class.status())
    }
}

/// In path order. A file that is named is taken whatever its name; hidden ones in a folder are not.
fn find_sources(given: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for start in given {
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in WalkDir::new(start).into_iter().filter_entry(is_shown) {
            match entry {
                Ok(entry) if entry.path().is_dir() => {}
                Ok(entry) if entry.depth() > 0 && judge::syntax_of(entry.path()).is_none() => {}
                Ok(entry) => paths.push(entry.into_path()),
                // Judging it will say what is wrong, in its turn.
                Err(error) => paths.extend(error.path().map(Path::to_owned)),
            }
        }
    }
    paths.sort();
    paths.dedup();
    let (name, known) = (escape::path(&given[0]), judge::known_extensions("or"));
    ensure!(!paths.is_empty(), tr!("{name} holds no {known} file", "{name} 里没有 {known} 文件"));
    Ok(paths)
}
