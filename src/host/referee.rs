//! From a source or a command to its judgement.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    sync::RwLock,
    time::{Duration, Instant},
};

use pollster::block_on;

use super::{
    Error, Program, Result, Rights, Role, Setting, Solution, bait,
    build::Builder,
    platform,
    precompiled::Precompiled,
    runner::{Progress, Runner},
    scratch::Scratch,
    tools::Tools,
};
use crate::judge::{self, Judgement, Purpose, Rules, Source, Syntax, hints::Hint};

/// What the user asked for.
pub struct Wishes {
    pub rules: Rules,
    pub standard: Option<String>,
    pub trusts: bool,
    /// There is none if no hint is wanted.
    pub search_time: Option<Duration>,
}

/// It can judge several solutions at the same time, and keeps what they can share.
pub struct Referee {
    wishes: Wishes,
    /// Whether the system can confine a program, if that is of any interest.
    pub can_confine: bool,
    tools: Tools,
    precompiled: Precompiled,
    /// A judgement that can share the machine reads this lock, and any other writes it.
    turn: RwLock<()>,
    scratch: Scratch,
}

impl Referee {
    pub fn new(wishes: Wishes) -> Result<Self> {
        platform::allow_stack(wishes.rules.limits.stack_bytes());
        #[cfg(windows)]
        super::confine::show_no_dialogs();
        let needs_confinement = !wishes.trusts || wishes.search_time.is_some();
        let scratch = Scratch::new().map_err(Error::NoTemporaryFolder)?;
        Ok(Self {
            wishes,
            can_confine: needs_confinement && scratch.in_workspace(bait::confinement_holds)?,
            tools: Tools::default(),
            precompiled: Precompiled::new(scratch.folder()?),
            turn: RwLock::default(),
            scratch,
        })
    }

    pub fn judge_command(&self, words: &[OsString], progress: Progress) -> Result<Judgement> {
        let Wishes { rules, trusts, .. } = &self.wishes;
        self.scratch.in_workspace(|workspace| {
            let setting = Setting {
                workspace: workspace.into(),
                rules: rules.clone(),
                rights: (!trusts).then(|| Rights::new(Role::Command, Vec::new())),
                home: Some(env::current_dir()?),
                deadline: None,
            };
            let mut runner = Runner::new(None, setting, progress);
            let program = Program::from_command(words)?;
            let solution =
                Solution { program, server: None, purpose: Purpose::Verdict, folder: None };
            block_on(judge::examine_program(&mut runner, &solution, rules))
        })
    }

    pub fn judge_source(&self, source: Source, progress: Progress) -> Result<Judgement> {
        let Wishes { rules, standard, trusts, .. } = &self.wishes;
        // Only Linux gives back the time spent waiting for a core. Java and Python need threads, which
        // another pupil's program could use up.
        let can_share =
            cfg!(target_os = "linux") && !matches!(source.syntax, Syntax::Java | Syntax::Python);
        let _shared = can_share.then(|| self.turn.read());
        let _sole = (!can_share).then(|| self.turn.write());
        self.scratch.in_workspace(|workspace| {
            let mut runner = self.runner(&source, workspace, !trusts, None, progress)?;
            block_on(judge::examine_source(&mut runner, source, standard.as_deref(), rules))
        })
    }

    /// Searches for as long as there is time. There is no hint if none is wanted or can be had: the user's
    /// trust is in the source as it stands, so changed ones are never run without confinement.
    pub fn search(&self, judgement: &Judgement, judged_in: Duration) -> Result<Option<Hint>> {
        let is_possible = self.can_confine && Hint::is_offered(judgement);
        let (Some(source), Some(time), true) =
            (&judgement.source, self.wishes.search_time, is_possible)
        else {
            return Ok(None);
        };
        // A search has every core, so that its time is its own.
        let _sole = self.turn.write();
        // The pupil waits for the judgement and the clearing up too, so they count, up to a half.
        let spent = (judged_in + Duration::from_millis(500)).min(time / 2);
        let (mut hint, deadline) = (Hint::new(judgement), Instant::now().checked_add(time - spent));
        let ended = self.scratch.in_workspace(|workspace| {
            let mut runner = self.runner(source, workspace, true, deadline, &|_, _| {})?;
            block_on(hint.search(&mut runner, judgement))
        });
        match ended {
            Ok(()) | Err(Error::OutOfTime) => Ok(Some(hint)),
            Err(error) => Err(error),
        }
    }

    fn runner<'a>(
        &'a self,
        source: &Source,
        workspace: &Path,
        is_confined: bool,
        deadline: Option<Instant>,
        progress: Progress<'a>,
    ) -> Result<Runner<'a>> {
        let compiler = self.tools.compiler(source, workspace)?;
        let ours = [workspace, self.precompiled.folder()].map(PathBuf::from);
        let readable = [&ours[..], &compiler.installation].concat();
        let setting = |role| Setting {
            workspace: workspace.into(),
            rules: self.wishes.rules.clone(),
            rights: is_confined.then(|| Rights::new(role, readable.clone())),
            home: None,
            deadline,
        };
        let builder = Some(Builder::new(compiler, setting(Role::Compiler), &self.precompiled));
        Ok(Runner::new(builder, setting(Role::Solution), progress))
    }
}
