//! Which of a pupil's attempts counts, and what is kept of it.

use std::{cmp::Reverse, path::PathBuf};

use super::roll::Pupil;
use crate::{
    contest::{Case, explanation::CANDIDATES, suite::suite},
    judge::{Judgement, Mistake, Verdict, warning::Concern},
};

/// A solution to another problem may get this much, by always printing one digit.
const BY_LUCK: u8 = 14;

/// The best of a pupil's attempts so far, with its place among them.
#[derive(Default)]
pub struct Best(pub Option<(usize, Judgement)>);

impl Best {
    /// Takes the judgement of the next attempt, and returns whether another could still be better.
    pub fn consider(&mut self, pupil: &Pupil, attempt: usize, judgement: Judgement) -> bool {
        let worth = |attempt: usize, it: &Judgement| {
            let is_meant = attempt < pupil.named || it.score() > BY_LUCK;
            let builds = it.compile_error.is_none();
            (is_meant, it.score(), it.passed(), builds, Reverse(it.warnings.len()))
        };
        let is_flawless = judgement.verdict() == Verdict::Accepted && judgement.warnings.is_empty();
        if self.0.as_ref().is_none_or(|(at, best)| worth(attempt, &judgement) > worth(*at, best)) {
            self.0 = Some((attempt, judgement));
        }
        !is_flawless
    }

    /// An attempt that could not be judged may be their real work. Only one that beats luck counts beside it.
    pub fn doubt(&mut self) {
        self.0.take_if(|(_, judgement)| judgement.score() <= BY_LUCK);
    }
}

/// A judgement holds every run, and a class may have hundreds of pupils.
#[derive(Default)]
pub struct Row {
    pub pupil: PathBuf,
    /// This is their best attempt or, if they have none, their folder.
    pub path: PathBuf,
    pub verdict: Option<Verdict>,
    /// One who handed nothing in has 0. One who could not be judged has no mark yet.
    pub score: Option<u8>,
    /// The cases that passed, and all cases.
    pub cases: Option<[usize; 2]>,
    pub mistakes: Vec<Mistake>,
    pub concerns: Vec<Concern>,
    /// A sentence for the teacher. Without a verdict it says why, or that they have no attempt.
    pub note: String,
}

impl Row {
    pub fn new(pupil: &Pupil, best: &Best, note: String) -> Self {
        let row = Self { pupil: pupil.name.clone(), note, ..Self::default() };
        let Best(Some((attempt, judgement))) = best else {
            let path = pupil.attempts.first().unwrap_or(&pupil.path).clone();
            return Self { path, score: pupil.attempts.is_empty().then_some(0), ..row };
        };
        Self {
            path: pupil.attempts[*attempt].clone(),
            verdict: Some(judgement.verdict()),
            score: Some(judgement.score()),
            cases: Some([judgement.passed(), judgement.total]),
            mistakes: judgement.mistakes.clone(),
            concerns: judgement.warnings.iter().map(|it| it.concern.clone()).collect(),
            ..row
        }
    }
}

/// For each of the eight, whether every case that it alone fits was passed. There are none without a program.
pub fn right_moves(judgement: &Judgement) -> Option<[bool; 8]> {
    let (suite, runs) = (suite(), judgement.runs.iter().chain(&judgement.later_runs));
    let is_passed = |case: &Case| runs.clone().any(|run| run.case == *case && run.passed());
    let is_right = |it| suite.iter().filter(|case| case.matches().iter().eq([it])).all(is_passed);
    judgement.compile_error.is_none().then(|| CANDIDATES.map(is_right))
}
