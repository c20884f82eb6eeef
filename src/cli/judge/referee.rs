//! From a source or a command to its judgement. This is the command's side of [`Front`].

use std::{
    env,
    ffi::OsString,
    fs,
    path::{self, Path},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use pollster::block_on;
use tempfile::TempDir;

use super::{build::Builder, platform::Strays, process::Program, runner::Runner, tools::Tools};
use crate::{
    cli::{escape, interrupt, language::tr},
    contest::judging::{
        self, Build, Company, Front, Input, Judgement, Outcome, Recipe, Source, Syntax,
    },
};

pub fn syntax_of(path: &Path) -> Option<Syntax> {
    Syntax::of_extension(path.extension()?.to_str()?)
}

/// It can judge several solutions at the same time.
pub struct Referee {
    time_limit: Duration,
    standard: Option<String>,
    tools: Tools,
}

impl Referee {
    pub fn new(time_limit: Duration, standard: Option<&str>) -> Self {
        interrupt::defer();
        Self { time_limit, standard: standard.map(str::to_lowercase), tools: Tools::default() }
    }

    pub fn judge_command(&self, words: &[OsString]) -> Result<Judgement> {
        in_workspace(|workspace| {
            let runner = Runner::new(workspace, Some(env::current_dir()?), self.time_limit);
            let (mut machine, program) =
                (Machine { builder: None, runner }, Program::from_command(words)?);
            block_on(judging::examine_program(&mut machine, &program, self.time_limit))
        })
    }

    pub fn judge_source(&self, path: &Path) -> Result<Judgement> {
        let name = escape::path(path);
        let bytes = fs::read(path).with_context(|| name.clone())?;
        let Some(syntax) = syntax_of(path) else {
            bail!(tr!(
                "{name}: only .c, .cpp, .rs, .java and .py files can be built; for anything else, give the command that runs it: gridsym judge -- COMMAND",
                "{name}：只能编译 .c、.cpp、.rs、.java 和 .py 文件；其他程序请给出运行它的命令：gridsym judge -- 命令"
            ));
        };
        in_workspace(|workspace| {
            let compiler = self.tools.compiler(syntax, workspace);
            let compiler =
                compiler.with_context(|| tr!("cannot build {name}", "无法编译 {name}"))?;
            let mut machine = Machine {
                builder: Some(Builder::new(compiler, path, workspace)?),
                runner: Runner::new(workspace, None, self.time_limit),
            };
            let (source, standard) = (Source::of_file(syntax, bytes), self.standard.as_deref());
            block_on(judging::examine_source(&mut machine, source, standard, self.time_limit))
        })
    }
}

/// Gives `work` a temporary folder, and then removes the folder and ends whatever still runs in it.
fn in_workspace<T>(work: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    let workspace = path::absolute(env::temp_dir())
        .and_then(|parent| TempDir::with_prefix_in("gridsym-", parent))
        .with_context(|| tr!("cannot make a temporary folder", "无法创建临时文件夹"))?;
    // This is dropped first, or a stray could write to the folder while it is removed.
    let _strays = Strays::adopt(workspace.path());
    work(workspace.path())
}

struct Machine {
    /// A command needs none.
    builder: Option<Builder>,
    runner: Runner,
}

impl Front for Machine {
    type Program = Program;
    type Error = anyhow::Error;

    async fn build(&mut self, recipes: &[Recipe<'_>]) -> Result<Vec<Build<Program>>> {
        let builder = self.builder.as_ref().expect("only a source is built");
        thread::scope(|scope| {
            let builds =
                Vec::from_iter(recipes.iter().map(|&it| scope.spawn(move || builder.build(it))));
            builds.into_iter().map(|it| it.join().expect("building does not panic")).collect()
        })
    }

    async fn run(
        &mut self,
        program: &Program,
        inputs: &[Input],
        company: Company,
    ) -> Result<Vec<Outcome>> {
        self.runner.run(program, inputs, company)
    }
}
