//! A pupil's own formula.

use gridsym::internal::web::{self as library, Effect, Language, Phrase};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::pattern::{self, cell_number};

/// Large enough to tell all eight apart at a glance, with a letter for each cell.
const SIZE: usize = 4;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Trial {
    size: usize,
    is_right: bool,
    sentences: String,
    /// For each cell of the second grid, the cells of the first that are written to it.
    landed: Vec<Vec<usize>>,
    faulty_sources: Vec<usize>,
    faulty_targets: Vec<usize>,
}

#[wasm_bindgen(js_name = tryFormula)]
pub fn try_formula(text: &str, base: u8, language: &str) -> Result<Ts<Trial>, JsError> {
    let language = Language::of_locale(language);
    let mut shown = Trial {
        size: SIZE,
        is_right: false,
        sentences: String::new(),
        landed: vec![Vec::new(); SIZE * SIZE],
        faulty_sources: Vec::new(),
        faulty_targets: Vec::new(),
    };
    match text.parse() {
        Err(error) => shown.sentences = language.say(Phrase::BadFormula(&error)),
        Ok(formula) => {
            let trial = library::Trial::new(&formula, SIZE, pattern::base(base));
            let cell = |index| trial.point(index).map(|point| cell_number(SIZE, point));
            for (from, to) in
                trial.moves.iter().filter_map(|step| cell(step.from).zip(cell(step.to)))
            {
                shown.landed[to].push(from);
            }
            shown
                .faulty_sources
                .extend(trial.effect.faulty_moves().iter().filter_map(|step| cell(step.from)));
            shown
                .faulty_targets
                .extend(trial.effect.faulty_moves().iter().filter_map(|step| cell(step.to)));
            shown.is_right = matches!(trial.effect, Effect::Is(_));
            shown.sentences = language.say(Phrase::Trial(&trial));
        }
    }
    Ok(shown.into_ts()?)
}
