//! One pupil, while their attempts are judged and the best is searched.

use std::{path::Path, rc::Rc};

use gridsym::internal::web::{
    self as library, Hint, Judgement, Language, Source, Verdict,
    class::{Best, Pupil, Row, words},
    escape,
};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{
    HandedIn,
    lesson::{self, Slip},
};
use crate::{
    both::Both,
    help::Help,
    judge::{Tools, rules_within, to_page},
    report::Report,
};

#[derive(Serialize, Tsify)]
pub struct Attempt {
    path: String,
    extension: &'static str,
}

/// All that the page keeps of a pupil. Unlike a judgement, it holds no runs.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Marked {
    name: String,
    /// This is the attempt that counts, if they made several.
    counted: Option<String>,
    score: Option<u8>,
    is_accepted: bool,
    code: Option<String>,
    /// Whether each of the eight moves gets its answer. There are none if no program was run.
    right_moves: Option<[bool; 8]>,
    paper: Both<Paper>,
}

#[derive(Serialize, Tsify)]
pub struct Paper {
    heading: String,
    verdict: String,
    note: String,
    report: Option<Report>,
    help: Option<Help>,
}

#[wasm_bindgen]
pub struct Mark {
    handed_in: Rc<HandedIn>,
    place: usize,
    /// So many attempts have been taken up.
    taken: usize,
    /// This is the latest of them, until it is judged.
    source: Option<Source>,
    best: Best,
    could_be_better: bool,
    troubles: Vec<Both<String>>,
    hint: Option<Hint>,
}

impl Mark {
    pub(super) fn new(handed_in: Rc<HandedIn>, place: usize) -> Self {
        Self {
            handed_in,
            place,
            taken: 0,
            source: None,
            best: Best::default(),
            could_be_better: true,
            troubles: Vec::new(),
            hint: None,
        }
    }

    pub(super) fn place(&self) -> usize {
        self.place
    }

    pub(super) fn row(&self, language: Language) -> Row {
        let lines = self.hint.as_ref().map(Hint::lines).unwrap_or_default();
        let troubles = Vec::from_iter(self.troubles.iter().map(|it| it.get(language).clone()));
        words::row(language, self.pupil(), &self.best, &lines, &troubles)
    }

    fn pupil(&self) -> &Pupil {
        &self.handed_in.roll.pupils[self.place]
    }

    fn judgement(&self) -> Option<&Judgement> {
        self.best.0.as_ref().map(|(_, judgement)| judgement)
    }

    fn paper(&self, language: Language) -> Paper {
        let row = self.row(language);
        let help = |(judgement, hint)| Help::new(language, judgement, hint);
        Paper {
            heading: words::heading(language, &row),
            verdict: words::verdict(language, &row),
            note: row.note,
            report: self.judgement().map(|it| Report::new(language, it)),
            help: self.judgement().zip(self.hint.as_ref()).map(help),
        }
    }
}

#[wasm_bindgen]
impl Mark {
    /// The page must judge each attempt that this gives, or excuse it. After the last, the mark stands.
    #[wasm_bindgen(js_name = nextAttempt)]
    pub fn next_attempt(&mut self) -> Result<Option<Ts<Attempt>>, JsError> {
        let HandedIn { homework, roll } = &*self.handed_in;
        let pupil = &roll.pupils[self.place];
        while self.could_be_better
            && let Some(path) = pupil.attempts.get(self.taken)
        {
            self.taken += 1;
            match homework.source(path, pupil.has_folder) {
                Ok(source) => {
                    let extension = source.syntax.extension();
                    self.source = Some(source);
                    return to_page(Attempt { path: escape::path(path), extension }).map(Some);
                }
                Err(flaw) => self.troubles.push(Both::new(|it| words::flaw(it, path, &flaw))),
            }
        }
        if !self.troubles.is_empty() {
            self.best.doubt();
        }
        Ok(None)
    }

    pub async fn judge(&mut self, mut tools: Tools, time_limit_ms: u32) -> Result<(), JsValue> {
        let source = self.source.take().ok_or_else(|| JsError::new("no attempt is waiting"))?;
        let rules = library::Rules { is_for_marks: true, ..rules_within(time_limit_ms) };
        let mut judgement = library::examine_source(&mut tools, source, None, &rules).await?;
        let (pupil, attempt) = (&self.handed_in.roll.pupils[self.place], self.taken - 1);
        judgement.call_the_source(&escape::path(&pupil.attempts[attempt]));
        self.could_be_better = self.best.consider(pupil, attempt, judgement);
        Ok(())
    }

    /// Takes the reason why the page could not judge the attempt.
    pub fn excuse(&mut self, en: String, zh: String) {
        self.troubles.push(Both { en, zh });
    }

    /// The extension of the attempt that counts, if that is not accepted.
    #[wasm_bindgen(js_name = toSearch)]
    pub fn to_search(&self) -> Option<String> {
        let failed = self.judgement().filter(|it| it.verdict() != Verdict::Accepted)?;
        Some(failed.syntax()?.extension().into())
    }

    /// The tools stop it by throwing. What was found until then remains.
    pub async fn search(&mut self, mut tools: Tools) -> Result<(), JsValue> {
        let Some((_, judgement)) = &self.best.0 else { return Ok(()) };
        self.hint.insert(Hint::new(judgement)).search(&mut tools, judgement).await
    }

    pub fn marked(&self) -> Result<Ts<Marked>, JsError> {
        let (pupil, row) = (self.pupil(), self.row(Language::English));
        let counted = row.path.strip_prefix(&pupil.path).ok();
        let is_a_choice = |_: &&Path| pupil.attempts.len() > 1 && row.verdict.is_some();
        to_page(Marked {
            name: escape::path(&row.pupil),
            counted: counted.filter(is_a_choice).map(escape::path),
            score: row.score,
            is_accepted: row.verdict == Some(Verdict::Accepted),
            code: self.judgement().and_then(|it| Some(it.source.as_ref()?.text().into())),
            right_moves: self.judgement().and_then(library::class::right_moves),
            paper: Both::new(|language| self.paper(language)),
        })
    }

    /// What the lesson may show of this pupil. It ends the mark, and so frees its runs.
    #[wasm_bindgen(js_name = intoSlip)]
    pub fn into_slip(self) -> Result<Option<Ts<Slip>>, JsError> {
        let Some((_, judgement)) = self.best.0 else { return Ok(None) };
        let hint = self.hint.unwrap_or_else(|| Hint::new(&judgement));
        to_page(lesson::slip(judgement, hint)).map(Some)
    }
}
