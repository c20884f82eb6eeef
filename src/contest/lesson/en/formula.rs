//! What a learner's own formula does.

use super::names::wording;
use crate::contest::{
    Answer,
    formula::{Effect, FormulaError, Move, Trial},
};

pub fn trial(trial: &Trial) -> String {
    let (n, first) = (trial.size, trial.base as usize);
    let when = |Move { turn: [i, j], .. }| format!("i = {i}, j = {j}");
    let outside = |step, verb, [row, column]: [i64; 2]| {
        format!(
            "At {} it {verb}[{row}][{column}], outside the grid: with n = {n}, indices go from {first} to {}.",
            when(step),
            first + n - 1
        )
    };
    let twice = |[a, b]: [Move; 2], verb, [row, column]: [i64; 2]| {
        format!(
            "It {verb}[{row}][{column}] twice: at {} and at {}. One index should follow i, and the other j.",
            when(a),
            when(b)
        )
    };
    let effect = match trial.effect {
        Effect::Is(transform) => {
            format!("This is {}: {}.", Answer::from(transform), wording(transform))
        }
        Effect::OnlyAtThisSize(transform) => format!(
            "With n = {n} this is \"{}\", but not at other sizes. Use n in place of a fixed number.",
            wording(transform)
        ),
        Effect::ReadsOutside(step) => outside(step, "reads a", step.from),
        Effect::WritesOutside(step) => outside(step, "writes b", step.to),
        Effect::ReadsTwice(steps) => twice(steps, "reads a", steps[0].from),
        Effect::WritesTwice(steps) => twice(steps, "writes b", steps[0].to),
        Effect::Shuffles => "Every cell gets a place, but this is none of the eight moves.".into(),
    };
    match trial.from_other_base {
        Some(transform) => format!(
            "{effect} Counted from {}, it would be right: {}.",
            trial.base.other() as u8,
            wording(transform)
        ),
        None => effect,
    }
}

pub fn error(error: &FormulaError) -> String {
    const FORM: &str = "Write it like b[j][n-1-i] = a[i][j].";
    match error {
        FormulaError::Unexpected { found: None, .. } => {
            format!("The formula is not finished. {FORM}")
        }
        FormulaError::Unexpected { column, found: Some(found) } => {
            format!("Character {column}, {found:?}, does not belong there. {FORM}")
        }
        FormulaError::UnknownName(name) => {
            format!("An index can use i, j, n and numbers, but not {name}.")
        }
        FormulaError::InPlace(name) => format!(
            "Both sides are {name}, so cells would be overwritten before they are read. Write to a second array."
        ),
    }
}
