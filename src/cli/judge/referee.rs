//! From a source or a command to its judgement. This is the command's side of [`Front`].

use std::{
    env,
    ffi::OsString,
    fs, io,
    path::{self, Path, PathBuf},
    sync::RwLock,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail};
use pollster::block_on;
use tempfile::TempDir;

use super::{
    build::Builder,
    confine::{Rights, Role},
    help::{Lesson, Searched, Step},
    platform::{self, Strays},
    precompiled::Precompiled,
    program::{Program, Solution},
    runner::Runner,
    stage::{OutOfTime, Setting},
    tools::{Compiler, Tools},
    trial,
};
use crate::{
    cli::{
        escape, interrupt,
        language::{self, tr},
        progress,
    },
    contest::hints::Hint,
    contest::judging::{
        self, Build, Company, Front, Input, Judgement, Outcome, Recipe, Rules, Source, Syntax,
    },
    contest::lesson::grammar::list,
};

pub fn syntax_of(path: &Path) -> Option<Syntax> {
    Syntax::of_extension(path.extension()?.to_str()?)
}

/// The usual extensions of the languages, as a list in words.
pub fn known_extensions(conjunction: &str) -> String {
    let extensions = Syntax::ALL.map(|syntax| format!(".{}", syntax.extension()));
    list(language::current(), extensions, conjunction)
}

/// It can judge several solutions at the same time, and keeps what they can share.
pub struct Referee {
    wishes: Wishes,
    /// Whether the system can confine a program, if that is of any interest.
    can_confine: bool,
    tools: Tools,
    precompiled: Precompiled,
    /// A judgement that can share the machine reads this lock, and any other writes it.
    turn: RwLock<()>,
}

/// What the user asked for.
pub struct Wishes {
    pub rules: Rules,
    pub standard: Option<String>,
    pub trusts: bool,
    pub step: Step,
    pub search_time: Duration,
}

/// What else of the pupil's a source may read, besides itself.
#[derive(Clone, Copy)]
pub enum Sitting<'a> {
    /// It may read the folder that it lies in.
    Alone,
    /// It may read this folder, if the pupil has one of their own.
    InClass(Option<&'a Path>),
}

impl Referee {
    /// Unless the solutions are trusted, it confines them if the system can.
    pub fn new(wishes: Wishes) -> Result<Self> {
        interrupt::defer();
        platform::allow_stack(wishes.rules.limits.stack_bytes());
        let needs_confinement = !wishes.trusts || wishes.step > Step::Report;
        Ok(Self {
            wishes,
            can_confine: needs_confinement && in_workspace(trial::confinement_holds)?,
            tools: Tools::default(),
            precompiled: Precompiled::new(temporary_folder()?),
            turn: RwLock::default(),
        })
    }

    pub fn is_confined(&self) -> bool {
        self.can_confine && !self.wishes.trusts
    }

    pub fn judge_command(&self, words: &[OsString]) -> Result<Lesson> {
        let Wishes { rules, step, .. } = &self.wishes;
        let judgement = in_workspace(|workspace| {
            let setting = Setting {
                workspace: workspace.into(),
                rules: rules.clone(),
                rights: self.is_confined().then(|| Rights::new(Role::Command, Vec::new())),
                home: Some(env::current_dir()?),
                deadline: None,
            };
            let mut machine = Machine { builder: None, runner: Runner::new(setting, true) };
            let program = Program::from_command(words)?.into();
            block_on(judging::examine_program(&mut machine, &program, rules))
        })?;
        Ok(Lesson::unaided(judgement, *step))
    }

    /// Searches for as much of a hint as was asked for, and as there is time for.
    pub fn help(
        &self,
        path: &Path,
        sitting: Sitting,
        judgement: Judgement,
        judged_in: Duration,
    ) -> Result<Lesson> {
        let Wishes { step, search_time, .. } = self.wishes;
        let Some(source) = judgement
            .source
            .as_ref()
            .filter(|_| step > Step::Report && Hint::is_offered(&judgement))
        else {
            return Ok(Lesson::unaided(judgement, step));
        };
        let mut hint = Hint::new(&judgement);
        if !self.can_confine {
            return Ok(Lesson { judgement, step, hint, searched: Searched::NotWithoutConfinement });
        }
        // A search has every core, so that its time is its own.
        let _sole = self.turn.write();
        let _progress = matches!(sitting, Sitting::Alone)
            .then(|| progress::clock(tr!("looking for a change", "正在寻找改法")));
        // The pupil waits for the judgement and the clearing up too, so they count, up to a half.
        let spent = (judged_in + Duration::from_millis(500)).min(search_time / 2);
        let deadline = Instant::now().checked_add(search_time - spent);
        let ended = in_workspace(|workspace| {
            let compiler = self.tools.compiler(source, workspace)?;
            let mut machine =
                self.machine(compiler, path, sitting, workspace, Task::Search(deadline))?;
            block_on(hint.search(&mut machine, &judgement))
        });
        let searched = match ended {
            Err(error) if error.is::<OutOfTime>() => Searched::UntilOutOfTime,
            ended => ended.map(|()| Searched::ToItsEnd)?,
        };
        Ok(Lesson { judgement, step, hint, searched })
    }

    pub fn judge_source(&self, path: &Path, sitting: Sitting) -> Result<Judgement> {
        let name = escape::path(path);
        let bytes = fs::read(path).with_context(|| name.clone())?;
        let Some(syntax) = syntax_of(path) else {
            let known = known_extensions("and");
            bail!(tr!(
                "{name}: only {known} files can be built; for anything else, give the command that runs it: gridsym judge -- COMMAND",
                "{name}：只能编译 {known} 文件；其他程序请给出运行它的命令：gridsym judge -- 命令"
            ));
        };
        let (source, standard) = (Source::of_file(syntax, bytes), self.wishes.standard.as_deref());
        // Only Linux gives back the time spent waiting for a core. Java and Python need threads, which
        // another pupil's program could use up.
        let can_share =
            cfg!(target_os = "linux") && !matches!(syntax, Syntax::Java | Syntax::Python);
        let _shared = can_share.then(|| self.turn.read());
        let _sole = (!can_share).then(|| self.turn.write());
        in_workspace(|workspace| {
            let compiler = self.tools.compiler(&source, workspace);
            let compiler =
                compiler.with_context(|| tr!("cannot build {name}", "无法编译 {name}"))?;
            let mut machine = self.machine(compiler, path, sitting, workspace, Task::Judge)?;
            let file_name = source.file_name();
            let mut judgement = block_on(judging::examine_source(
                &mut machine,
                source,
                standard,
                &self.wishes.rules,
            ))?;
            // The compiler was given a copy under another name, which it puts before a line's number.
            if let Some(refusal) = &mut judgement.compile_error {
                for mark in [':', '(', '"'] {
                    refusal.messages = refusal
                        .messages
                        .replace(&format!("{file_name}{mark}"), &format!("{name}{mark}"));
                }
            }
            Ok(judgement)
        })
    }

    fn machine(
        &self,
        compiler: Compiler,
        path: &Path,
        sitting: Sitting,
        workspace: &Path,
        task: Task,
    ) -> io::Result<Machine<'_>> {
        let original = path::absolute(path)?;
        let own_folder = match sitting {
            Sitting::Alone => original.parent(),
            Sitting::InClass(folder) => folder,
        };
        let own = [&original, workspace, self.precompiled.folder()].into_iter().chain(own_folder);
        let readable = Vec::from_iter(own.map(PathBuf::from).chain(compiler.installation.clone()));
        // The user's trust is in the source as it stands, and not in thousands of changed ones.
        let (is_confined, deadline, shows_progress) = match task {
            Task::Judge => (self.is_confined(), None, matches!(sitting, Sitting::Alone)),
            Task::Search(deadline) => (true, deadline, false),
        };
        let rights = |role| is_confined.then(|| Rights::new(role, readable.clone()));
        let setting = Setting {
            workspace: workspace.into(),
            rules: self.wishes.rules.clone(),
            rights: rights(Role::Solution),
            home: None,
            deadline,
        };
        let builder =
            Builder::new(compiler, original, &setting, rights(Role::Compiler), &self.precompiled);
        Ok(Machine { builder: Some(builder), runner: Runner::new(setting, shows_progress) })
    }
}

enum Task {
    Judge,
    /// It ends at this moment.
    Search(Option<Instant>),
}

fn temporary_folder() -> Result<TempDir> {
    path::absolute(env::temp_dir())
        .and_then(|parent| TempDir::with_prefix_in("gridsym-", parent))
        .with_context(|| tr!("cannot make a temporary folder", "无法创建临时文件夹"))
}

/// Gives `work` a temporary folder, and then removes the folder and ends whatever still runs in it.
fn in_workspace<T>(work: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    let workspace = temporary_folder()?;
    // This is dropped first, or a stray could write to the folder while it is removed.
    let _strays = Strays::adopt(workspace.path());
    work(workspace.path()).map_err(|error| match is_lack_of_room(&error) {
        true => error.context(no_room()),
        false => error,
    })
}

fn is_lack_of_room(error: &anyhow::Error) -> bool {
    let kind = error.root_cause().downcast_ref().map(io::Error::kind);
    matches!(kind, Some(io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded))
}

fn no_room() -> String {
    let folder = escape::path(&env::temp_dir());
    let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
    tr!(
        "cannot judge: make room in {folder}, or name another temporary folder in {variable}",
        "没法评测：请清理 {folder}，或者用环境变量 {variable} 换一个临时文件夹"
    )
}

struct Machine<'a> {
    /// A command needs none.
    builder: Option<Builder<'a>>,
    runner: Runner,
}

impl Front for Machine<'_> {
    type Program = Solution;
    type Error = anyhow::Error;

    async fn build(&mut self, recipes: &[Recipe<'_>]) -> Result<Vec<Build<Solution>>> {
        let builder = self.builder.as_ref().expect("only a source is built");
        thread::scope(|scope| {
            let builds =
                Vec::from_iter(recipes.iter().map(|&it| scope.spawn(move || builder.build(it))));
            builds.into_iter().map(|it| it.join().expect("building does not panic")).collect()
        })
    }

    async fn run(
        &mut self,
        solution: &Solution,
        inputs: &[Input],
        company: Company,
    ) -> Result<Vec<Outcome>> {
        self.runner.run(solution, inputs, company)
    }

    fn needs_gcc(&self, messages: String) -> anyhow::Error {
        let error = messages.lines().find(|line| line.contains("error: ")).unwrap_or_default();
        let error = escape::text(error);
        anyhow!(tr!(
            "the source uses something that only GCC has, and Luogu may well take it; install GCC and name it in CC or CXX. This compiler said: {error}",
            "程序用到了只有 GCC 才有的写法，交洛谷多半没问题，但这里的编译器不支持；请安装 GCC，再用环境变量 CC 或 CXX 指定它。编译器的报错：{error}"
        ))
    }
}
