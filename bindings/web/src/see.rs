//! A case, and its explanation.

use gridsym::{
    Grid,
    contest::Case,
    internal::web::{self as library, Base, Formula, Language, MAX_SIZE, Phrase, Point, Size},
};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::pattern::{self, cell_number, cells};

#[derive(Serialize, Deserialize, Tsify)]
pub struct Drawing {
    size: usize,
    before: Vec<bool>,
    after: Vec<bool>,
}

impl Drawing {
    /// Cut, or filled with blanks, to `size`.
    fn case(&self, size: usize) -> Case {
        let size = size.clamp(1, MAX_SIZE);
        let pattern = |cells: &[bool]| {
            Grid::from_fn(size, size, |x, y| {
                x < self.size && cells.get(y * self.size + x) == Some(&true)
            })
        };
        Case::new(pattern(&self.before), pattern(&self.after)).expect("two squares of one size")
    }
}

impl From<&Case> for Drawing {
    fn from(case: &Case) -> Self {
        Self { size: case.size(), before: cells(case.before()), after: cells(case.after()) }
    }
}

#[derive(Serialize, Tsify)]
pub struct Reading {
    drawing: Drawing,
    /// A warning.
    remark: Option<String>,
}

#[wasm_bindgen]
pub fn sample() -> String {
    library::sample().to_string()
}

#[wasm_bindgen(js_name = readCase)]
pub fn read_case(input: &str, language: &str) -> Result<Ts<Reading>, JsError> {
    let language = Language::of_locale(language);
    let mut parser = library::Parser::new(input.as_bytes()).max_cells(MAX_SIZE.pow(2) as u64);
    let case = parser
        .only_case()
        .map_err(|error| JsError::new(&language.say(Phrase::BadInput(&error))))?;
    let remark = parser.uneven_line().map(|line| language.say(Phrase::UnevenLine(line)));
    Ok(Reading { drawing: (&case).into(), remark }.into_ts()?)
}

#[wasm_bindgen]
pub fn resized(drawing: Ts<Drawing>, size: usize) -> Result<Ts<Drawing>, JsError> {
    Ok(Drawing::from(&drawing.to_rust()?.case(size)).into_ts()?)
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Explanation {
    input: String,
    max_size: usize,
    before_title: String,
    after_title: String,
    answer: u8,
    reason: String,
    candidates: Vec<Candidate>,
    derivation: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Candidate {
    answer: u8,
    title: String,
    formula: String,
    pattern: Vec<bool>,
    first_wrong: Option<usize>,
    status: String,
    mirrored: bool,
    quarter_turns: u8,
    /// For each cell of the first pattern.
    steps: Vec<Step>,
}

#[derive(Serialize, Tsify)]
pub struct Step {
    to: usize,
    /// The formula, with this cell's numbers in it.
    worked: String,
}

#[wasm_bindgen]
pub fn explain(drawing: Ts<Drawing>, base: u8, language: &str) -> Result<Ts<Explanation>, JsError> {
    let (drawing, language) = (drawing.to_rust()?, Language::of_locale(language));
    let case = drawing.case(drawing.size);
    let (size, base) = (case.size(), pattern::base(base));
    let candidates = library::candidates(&case).map(|candidate| {
        let (transform, formula) = (candidate.transform, Formula(candidate.transform, base));
        let step = |point: Point| Step {
            to: cell_number(size, point.after(transform, Size::square(size))),
            worked: formula.worked(size, point),
        };
        let (mirrored, quarter_turns) = candidate.motion();
        Candidate {
            answer: gridsym::contest::Answer::from(transform).code(),
            title: language.say(Phrase::Title(transform)),
            formula: formula.to_string(),
            pattern: cells(&candidate.pattern),
            first_wrong: candidate.first_wrong.map(|point| cell_number(size, point)),
            status: language.say(
                candidate
                    .first_wrong
                    .map_or(Phrase::Matches, |point| Phrase::FirstWrong(point, base)),
            ),
            mirrored,
            quarter_turns,
            steps: Size::square(size).points().map(step).collect(),
        }
    });
    let derivation = [Phrase::WhyThisFormula, Phrase::Derivation];
    let explanation = Explanation {
        input: case.to_string(),
        max_size: MAX_SIZE,
        before_title: language.say(Phrase::Before),
        after_title: language.say(Phrase::After),
        answer: case.answer().code(),
        reason: language.say(Phrase::Reason(case.matches())),
        candidates: candidates.into(),
        derivation: match base {
            Base::Zero => language.join(&derivation.map(|it| language.say(it))),
            Base::One => language.say(Phrase::DerivationFromOne),
        },
    };
    Ok(explanation.into_ts()?)
}
