//! Finding the formula in a line, as that stands in a program.
//!
//! Only two cells and their loops matter, so the rest is passed over, and may be unfinished. A grammar
//! of C++ would also take more room than the page's first view has.

use std::str::FromStr;

use super::{
    error::FormulaError,
    expression::{Expression, enclosed, skip, taken},
    loops::{self, Loop},
    names::{self, Variables},
};
use crate::contest::{
    syntax::Syntax,
    tokens::{self, Token},
};

/// Far longer than any formula, and short enough for its nesting to fit any stack.
const MAX_LEN: usize = 600;

/// One side of a formula.
pub struct Cell {
    /// It may be a member, or one of several, as in `g.cell` and `grids[0]`.
    pub array: String,
    pub(super) indices: [Expression; 2],
}

/// An assignment of one cell to another. A comparison is taken too, since `a[i][j] != b[j][n-1-i]` says
/// the same.
pub struct Line {
    pub before: Cell,
    pub after: Cell,
    /// Whether nothing but the order of the alphabet, or one name alone, told which is which.
    pub is_a_guess: bool,
    /// The array that is written to. A comparison has none.
    pub assigns: Option<String>,
    pub counters: [String; 2],
    /// The name that it has for N.
    pub size: String,
    /// The innermost two, or as many as it has.
    pub(super) loops: Vec<Loop>,
    /// There is none if it could be C as well as Python.
    pub(super) syntax: Option<Syntax>,
}

impl Line {
    /// Takes the other array for the pattern before.
    pub fn swap(&mut self) {
        std::mem::swap(&mut self.before, &mut self.after);
        self.is_a_guess = false;
    }

    /// If so, they decide where counting starts.
    pub fn has_loops(&self) -> bool {
        !self.loops.is_empty()
    }
}

impl FromStr for Line {
    type Err = FormulaError;

    fn from_str(text: &str) -> Result<Self, FormulaError> {
        if text.chars().nth(MAX_LEN).is_some() {
            return Err(FormulaError::TooLong(MAX_LEN));
        }
        let syntax = syntax_of(text);
        let mut tokens = tokens::cut(syntax.unwrap_or(Syntax::Cpp), text);
        // Blogs and Chinese input methods have spaces of their own.
        tokens.retain(|token| !token.text.trim().is_empty());
        let mut marks =
            tokens.iter().filter(|it| !it.is_word()).filter_map(|it| it.text.chars().next());
        if let Some(mark) = marks.find(|mark| !mark.is_ascii()) {
            return Err(FormulaError::ForeignMark(mark));
        }

        let (left, assigns, right) = two_cells(&tokens)?;
        if left.array == right.array {
            let error = if assigns { FormulaError::InPlace } else { FormulaError::ComparesItself };
            return Err(error(left.array));
        }
        // An assignment writes to its left side. A comparison has no direction, so the names decide.
        let (is_left_before, is_a_guess) =
            if assigns { (false, false) } else { names::is_before(&left.array, &right.array) };
        let assigns = assigns.then(|| left.array.clone());
        let (before, after) = if is_left_before { (left, right) } else { (right, left) };

        let mut loops = loops::find(&tokens)?;
        loops.drain(..loops.len().saturating_sub(2));
        // The plainer side shows which counter goes with the rows.
        let mut sides = [&before.indices, &after.indices];
        sides.sort_by_key(|side| side.iter().map(|index| index.names().len()).sum::<usize>());
        let Variables { counters, size } =
            Variables::of(&Vec::from_iter(sides.into_iter().flatten()), &loops)?;
        let size = size.unwrap_or("N".into());
        Ok(Self { before, after, is_a_guess, assigns, counters, size, loops, syntax })
    }
}

fn syntax_of(text: &str) -> Option<Syntax> {
    let tokens = tokens::cut(Syntax::Cpp, text);
    let has = |phrase: &&str| tokens::position(&tokens, phrase).is_some();
    if !has(&"?") && ["#", "in range", "len (", "] :", ") :", "False", "True"].iter().any(has) {
        return Some(Syntax::Python);
    }
    ([";", "{", "for (", "false"].iter().any(has) || text.contains("//")).then_some(Syntax::Cpp)
}

/// The left side, whether the right is assigned to it, and the right side.
fn two_cells(tokens: &[Token]) -> Result<(Cell, bool, Cell), FormulaError> {
    // Each cell is kept with the tokens before it and after it.
    let (mut cells, mut rest) = (Vec::new(), tokens);
    while !rest.is_empty() {
        let earlier = &tokens[..tokens.len() - rest.len()];
        if let Some(cell) = take_cell(&mut rest)? {
            cells.push((earlier, cell, rest));
        }
    }
    let [(earlier, left, between), (up_to_right, right, _)] = match <[_; 2]>::try_from(cells) {
        Ok(cells) => cells,
        Err(cells) if cells.len() > 2 => return Err(FormulaError::Several),
        Err(_) => return Err(FormulaError::NoFormula),
    };
    let is_in_test =
        matches!(earlier, [.., word, bracket] if word.text == "if" && bracket.text == "(");
    match &*taken(between, &tokens[up_to_right.len()..]) {
        "=" if is_in_test => Err(FormulaError::AssignsInTest),
        "=" => Ok((left, true, right)),
        "==" | "!=" => Ok((left, false, right)),
        _ => Err(FormulaError::NoFormula),
    }
}

/// Takes a name with its members and indices, or else one token. A cell is one that ends with two indices.
fn take_cell(tokens: &mut &[Token]) -> Result<Option<Cell>, FormulaError> {
    let start = *tokens;
    *tokens = &start[1..];
    // Each index is kept with the tokens from its bracket on.
    let mut indices = Vec::new();
    while start[0].is_word() {
        let from = *tokens;
        if let Some(index) = enclosed(tokens, "[") {
            indices.push((from, index));
        } else if (skip(tokens, ".") || skip(tokens, "- >")) && !tokens.is_empty() {
            *tokens = &tokens[1..];
            indices.clear();
        } else {
            break;
        }
    }
    let [.., (from, row), (_, column)] = indices[..] else { return Ok(None) };
    let indices = [Expression::of_all(row)?, Expression::of_all(column)?];
    Ok(Some(Cell { array: taken(start, from), indices }))
}
