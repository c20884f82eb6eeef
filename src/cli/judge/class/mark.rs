//! How one pupil did.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    path::Path,
    sync::{Mutex, mpsc},
    thread,
    time::Duration,
};

use anyhow::Result;

use super::roll::{self, Pupil, Roll};
use crate::{
    cli::{
        interrupt::Interrupted,
        judge::help::Lesson,
        language::{self, tr},
    },
    host::referee::{Referee, Sitting, known_extensions, syntax_of},
    judge::{Judgement, Verdict},
};

/// One judgement uses every core, but not all the time. A second fills the gaps.
const AT_ONCE: usize = 2;
/// A folder may hold a whole project, and a row must stay a row.
const MOST_NAMED: usize = 12;

pub struct Mark<'a> {
    pub pupil: &'a Pupil,
    /// This is their best attempt or, if they have none, their folder.
    pub path: &'a Path,
    /// The error says why there is no judgement.
    pub result: Result<Lesson, String>,
    /// Why some of their attempts could not be judged. That is no fault of theirs.
    pub troubles: Vec<String>,
}

/// Marks the pupils, and hands each mark to `take` in their order. After an error, such as Ctrl-C, it still
/// hands over those that were finished.
pub fn all<'a>(
    roll: &'a Roll,
    referee: &Referee,
    mut take: impl FnMut(Mark<'a>) -> Result<()>,
) -> Result<()> {
    let waiting = Mutex::new(roll.pupils.iter().enumerate());
    let next = || waiting.lock().expect("nothing panics with the lock").next();
    thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        for sender in vec![sender; AT_ONCE] {
            scope.spawn(move || {
                // Sending fails once an error has ended the loop below.
                while let Some((index, pupil)) = next()
                    && sender.send((index, Mark::of(pupil, roll, referee))).is_ok()
                {
                }
            });
        }
        let (mut taken, mut early) = (0, BTreeMap::new());
        for (index, mark) in finished {
            match mark {
                Ok(mark) => early.insert(index, mark),
                Err(error) => return early.into_values().try_for_each(take).and(Err(error)),
            };
            while let Some(mark) = early.remove(&taken) {
                take(mark)?;
                taken += 1;
            }
        }
        Ok(())
    })
}

impl<'a> Mark<'a> {
    fn of(pupil: &'a Pupil, roll: &Roll, referee: &Referee) -> Result<Self> {
        let sitting = Sitting::InClass { has_folder: pupil.has_folder };
        let (mut judged, mut troubles) = (Vec::new(), Vec::new());
        for path in &pupil.attempts {
            match roll.refuse_links(path).and_then(|()| referee.judge_source(path, sitting)) {
                Ok(judgement) => judged.push((path, judgement)),
                Err(error) if error.is::<Interrupted>() => return Err(error),
                Err(error) => troubles.push(language::describe(&error)),
            }
        }
        let best = judged.into_iter().max_by_key(|(_, it)| {
            (it.score(), it.passed(), it.compile_error.is_none(), Reverse(it.warnings.len()))
        });
        let (path, result) = match (best, troubles.first()) {
            (Some((path, judgement)), _) => {
                (path, Ok(referee.help(sitting, judgement, Duration::ZERO)?))
            }
            (None, Some(trouble)) => (&pupil.attempts[0], Err(trouble.clone())),
            (None, None) => (&pupil.path, Err(why_there_is_no_attempt(pupil))),
        };
        Ok(Self { pupil, path, result, troubles })
    }

    /// One who handed nothing in has 0. One who could not be judged has no mark yet.
    pub fn score(&self) -> Option<u8> {
        match &self.result {
            Ok(lesson) => Some(lesson.judgement.score()),
            Err(_) => self.troubles.is_empty().then_some(0),
        }
    }

    pub fn judgement(&self) -> Option<&Judgement> {
        self.result.as_ref().ok().map(|lesson| &lesson.judgement)
    }

    pub fn is_accepted(&self) -> bool {
        self.judgement().is_some_and(|judgement| judgement.verdict() == Verdict::Accepted)
    }
}

fn why_there_is_no_attempt(pupil: &Pupil) -> String {
    let mut held = roll::listed(pupil.holdings.iter().take(MOST_NAMED).map(|it| it.as_path()));
    if pupil.holdings.len() > MOST_NAMED {
        held += " …";
    }
    let known = known_extensions("or");
    if pupil.holdings.is_empty() {
        tr!("the folder is empty", "文件夹是空的")
    } else if pupil.holdings.iter().any(|path| syntax_of(path).is_some()) {
        tr!(
            "no source is named for the problem; the folder holds {held}",
            "没有按题目命名的源文件；文件夹里有 {held}"
        )
    } else {
        tr!("no {known} file; the folder holds {held}", "没有 {known} 文件；文件夹里有 {held}")
    }
}
