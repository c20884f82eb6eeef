//! From a source or a command to its judgement. This is the command's side of [`Front`].

use std::{
    env,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    sync::RwLock,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail};
use pollster::block_on;

use super::{
    bait,
    build::Builder,
    confine::{Rights, Role},
    platform,
    precompiled::Precompiled,
    program::{Program, Solution},
    runner::Runner,
    scratch::Scratch,
    stage::{OutOfTime, Setting},
    tools::{Compiler, Tools},
};
use crate::{
    cli::{
        escape, interrupt,
        judge::help::{Lesson, Step},
        language::{self, tr},
        progress,
    },
    contest::words::grammar::list,
    judge::{
        self, Build, Company, Folder, Front, Input, Judgement, Outcome, Recipe, Rules, Run, Source,
        Syntax, hints::Hint,
    },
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
    scratch: Scratch,
}

/// What the user asked for.
pub struct Wishes {
    pub rules: Rules,
    pub standard: Option<String>,
    pub trusts: bool,
    pub step: Step,
    pub search_time: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sitting {
    Alone,
    /// The files beside a source are the pupil's own only if they have a folder.
    InClass {
        has_folder: bool,
    },
}

impl Referee {
    /// Unless the solutions are trusted, it confines them if the system can.
    pub fn new(wishes: Wishes) -> Result<Self> {
        interrupt::defer();
        platform::allow_stack(wishes.rules.limits.stack_bytes());
        let needs_confinement = !wishes.trusts || wishes.step > Step::Report;
        let scratch = Scratch::new()?;
        Ok(Self {
            wishes,
            can_confine: needs_confinement && scratch.in_workspace(bait::confinement_holds)?,
            tools: Tools::default(),
            precompiled: Precompiled::new(scratch.folder()?),
            turn: RwLock::default(),
            scratch,
        })
    }

    pub fn is_confined(&self) -> bool {
        self.can_confine && !self.wishes.trusts
    }

    pub fn judge_command(&self, words: &[OsString]) -> Result<Lesson> {
        let Wishes { rules, step, .. } = &self.wishes;
        let judgement = self.scratch.in_workspace(|workspace| {
            let setting = Setting {
                workspace: workspace.into(),
                rules: rules.clone(),
                rights: self.is_confined().then(|| Rights::new(Role::Command, Vec::new())),
                home: Some(env::current_dir()?),
                deadline: None,
            };
            let mut machine = Machine { builder: None, runner: Runner::new(setting, true) };
            let program = Program::from_command(words)?.into();
            block_on(judge::examine_program(&mut machine, &program, rules))
        })?;
        Ok(Lesson::unaided(judgement, *step))
    }

    /// Searches for as much of a hint as was asked for, and as there is time for.
    pub fn help(
        &self,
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
            return Ok(Lesson { judgement, step, hint, lacks_confinement: true });
        }
        // A search has every core, so that its time is its own.
        let _sole = self.turn.write();
        let _progress = matches!(sitting, Sitting::Alone)
            .then(|| progress::clock(tr!("looking for a change", "正在寻找改法")));
        // The pupil waits for the judgement and the clearing up too, so they count, up to a half.
        let spent = (judged_in + Duration::from_millis(500)).min(search_time / 2);
        let deadline = Instant::now().checked_add(search_time - spent);
        let ended = self.scratch.in_workspace(|workspace| {
            let compiler = self.tools.compiler(source, workspace)?;
            let mut machine = self.machine(compiler, source, workspace, Task::Search(deadline));
            block_on(hint.search(&mut machine, &judgement))
        });
        match ended {
            Err(error) if !error.is::<OutOfTime>() => Err(error),
            _ => Ok(Lesson { judgement, step, hint, lacks_confinement: false }),
        }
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
        let (mut source, standard) =
            (Source::of_file(syntax, &bytes), self.wishes.standard.as_deref());
        if sitting != (Sitting::InClass { has_folder: false }) {
            source.companions = judge::companions(&source, &Beside(path)).into();
        }
        // Only Linux gives back the time spent waiting for a core. Java and Python need threads, which
        // another pupil's program could use up.
        let can_share =
            cfg!(target_os = "linux") && !matches!(syntax, Syntax::Java | Syntax::Python);
        let _shared = can_share.then(|| self.turn.read());
        let _sole = (!can_share).then(|| self.turn.write());
        self.scratch.in_workspace(|workspace| {
            let compiler = self.tools.compiler(&source, workspace);
            let compiler =
                compiler.with_context(|| tr!("cannot build {name}", "无法编译 {name}"))?;
            let mut machine = self.machine(compiler, &source, workspace, Task::Judge(sitting));
            let file_name = source.file_name();
            let mut judgement = block_on(judge::examine_source(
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
            for Run { outcome, .. } in &mut judgement.runs {
                outcome.stderr =
                    outcome.stderr.replace(&format!("\"{file_name}\""), &format!("\"{name}\""));
            }
            Ok(judgement)
        })
    }

    fn machine(
        &self,
        compiler: Compiler,
        source: &Source,
        workspace: &Path,
        task: Task,
    ) -> Machine<'_> {
        let ours = [workspace, self.precompiled.folder()].map(PathBuf::from);
        let readable = [&ours[..], &compiler.installation].concat();
        // The user's trust is in the source as it stands, and not in thousands of changed ones.
        let (is_confined, deadline, shows_progress) = match task {
            Task::Judge(sitting) => (self.is_confined(), None, sitting == Sitting::Alone),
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
        let standard =
            source.syntax.standards_to_try(self.wishes.standard.as_deref()).first().copied();
        let builder =
            Builder::new(compiler, standard, &setting, rights(Role::Compiler), &self.precompiled);
        Machine { builder: Some(builder), runner: Runner::new(setting, shows_progress) }
    }
}

enum Task {
    Judge(Sitting),
    /// It ends at this moment.
    Search(Option<Instant>),
}

/// The folder that the source at this path lies in.
struct Beside<'a>(&'a Path);

impl Folder for Beside<'_> {
    fn entries(&self, path: &Path) -> Vec<(PathBuf, bool)> {
        let mut found = Vec::new();
        for entry in
            self.0.with_file_name(".").join(path).read_dir().into_iter().flatten().flatten()
        {
            let path = path.join(entry.file_name());
            let kind = entry.file_type().ok().filter(|it| it.is_file() || it.is_dir());
            if let Some(kind) = kind.filter(|_| Some(path.as_os_str()) != self.0.file_name()) {
                found.push((path, kind.is_dir()));
            }
        }
        found
    }

    fn read(&self, path: &Path) -> Option<Vec<u8>> {
        fs::read(self.0.with_file_name(path)).ok()
    }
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
        enough: Option<Duration>,
    ) -> Result<Vec<Outcome>> {
        self.runner.run(solution, inputs, company, enough)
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
