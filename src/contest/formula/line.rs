//! A formula as it stands in a program. Each token is read, or the whole line is declined.

use super::{
    cursor::{Cursor, Parsed},
    error::FormulaError,
    names::{roles, tell_order},
    pairing::{self, Cell},
    steps::{Lead, Step},
};
use crate::contest::Syntax;

/// Far longer than any formula, and short enough for its nesting to fit any stack.
const MAX_LEN: usize = 600;

/// An assignment of one cell to another. A comparison is taken too, since `a[i][j] != b[j][n-1-i]` says
/// the same.
pub struct Line {
    pub before: Cell,
    pub after: Cell,
    /// Whether nothing tells which of the two is before.
    pub is_a_guess: bool,
    pub assigns: bool,
    pub counters: [String; 2],
    /// The names that it has for N.
    pub sizes: Vec<String>,
    /// How many it has. They decide where counting starts.
    pub loops: usize,
    pub(super) steps: Vec<Step>,
    /// There is none if it could be C as well as Python.
    pub(super) is_python: Option<bool>,
}

impl Line {
    /// A comparison takes the array that was `chosen`, if it has it, for the pattern before.
    pub fn new(text: &str, chosen: &str) -> Parsed<Self> {
        if text.chars().nth(MAX_LEN).is_some() {
            return Err(FormulaError::TooLong(MAX_LEN));
        }
        let source = format!("\n{text}");
        let [mut c, mut python] = [Syntax::Cpp, Syntax::Python].map(|it| Cursor::new(it, &source));
        // Its language is the one that accounts for all of it, or else for more of it.
        match (Self::read(&mut c, chosen), Self::read(&mut python, chosen)) {
            (Ok(line), Ok(_)) => Ok(Self { is_python: None, ..line }),
            (Ok(line), _) | (_, Ok(line)) => Ok(line),
            (in_c, _) if c.rest().len() <= python.rest().len() => in_c,
            (_, in_python) => in_python,
        }
    }

    fn read(cursor: &mut Cursor, chosen: &str) -> Parsed<Self> {
        let lead = Lead::read(cursor)?;
        let (left, assigns, right) = pairing::read(cursor, !lead.counters.is_empty())?;
        while !cursor.is_python && cursor.take("}") {}
        if !cursor.rest().is_empty() {
            return cursor.decline(cursor.rest());
        } else if left.array == right.array {
            return Err(FormulaError::OneArray(left.array));
        }
        // An assignment writes to its left side. A comparison has no direction, so the names decide.
        let is_order = |one, other| one == chosen || other != chosen && tell_order(one, other);
        let is_left_after = assigns || is_order(&right.array, &left.array);
        let is_a_guess = !is_left_after && !is_order(&left.array, &right.array);
        let (before, after) = if is_left_after { (right, left) } else { (left, right) };
        let (counters, sizes) = roles([&before, &after], &lead, &cursor.used)?;
        let (loops, steps, is_python) = (lead.counters.len(), lead.steps, Some(cursor.is_python));
        Ok(Self { before, after, is_a_guess, assigns, counters, sizes, loops, steps, is_python })
    }
}
