//! The arithmetic in an index, or in the bounds of a loop.

use super::error::FormulaError;
use crate::contest::tokens::{self, Token};

#[derive(Debug)]
pub enum Expression {
    Number(i64),
    /// A variable, or a length such as `len(a)`, as it was written.
    Name(String),
    Binary(Box<Expression>, char, Box<Expression>),
}

impl Expression {
    /// Reads one from the start of `tokens`, and leaves what follows it.
    pub fn take(tokens: &mut &[Token]) -> Result<Self, FormulaError> {
        chain(tokens, "+-", |tokens| chain(tokens, "*/%", operand))
    }

    /// Reads one that is all of `tokens`.
    pub fn of_all(mut tokens: &[Token]) -> Result<Self, FormulaError> {
        let expression = Self::take(&mut tokens)?;
        if tokens.is_empty() { Ok(expression) } else { Err(unexpected(tokens)) }
    }

    pub fn plus(self, number: i64) -> Self {
        Self::Binary(self.into(), '+', Self::Number(number).into())
    }

    /// A division by zero gives a value outside any grid.
    pub fn value(&self, of_name: &impl Fn(&str) -> i64) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Name(name) => of_name(name),
            Self::Binary(left, operator, right) => {
                let (left, right) = (left.value(of_name), right.value(of_name));
                match operator {
                    '+' => left.saturating_add(right),
                    '-' => left.saturating_sub(right),
                    '*' => left.saturating_mul(right),
                    '/' => left.checked_div(right).unwrap_or(i64::MAX),
                    _ => left.checked_rem(right).unwrap_or(i64::MAX),
                }
            }
        }
    }

    /// Its names, in order, each with whether it is subtracted.
    pub fn names(&self) -> Vec<(&str, bool)> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(name) => vec![(name, false)],
            Self::Binary(left, operator, right) => {
                let mut names = left.names();
                for (name, is_subtracted) in right.names() {
                    names.push((name, is_subtracted != (*operator == '-')));
                }
                names
            }
        }
    }
}

/// Drops `phrase` from the start of `tokens`, if it stands there.
pub fn skip(tokens: &mut &[Token], phrase: &str) -> bool {
    let is_there = tokens::start_with(tokens, phrase);
    if is_there {
        *tokens = &tokens[phrase.split(' ').count()..];
    }
    is_there
}

/// Takes the bracket that `tokens` start with, up to its partner, and returns what is between them.
pub fn enclosed<'a, 'b>(tokens: &mut &'a [Token<'b>], opening: &str) -> Option<&'a [Token<'b>]> {
    if !tokens::start_with(tokens, opening) {
        return None;
    }
    let mut depth = 0;
    let end = tokens.iter().position(|token| {
        depth += i32::from("([".contains(token.text)) - i32::from(")]".contains(token.text));
        depth == 0
    })?;
    let inside = &tokens[1..end];
    *tokens = &tokens[end + 1..];
    Some(inside)
}

/// The text of the tokens that were in `before` and are no longer in `after`, without spaces.
pub fn taken(before: &[Token], after: &[Token]) -> String {
    before[..before.len() - after.len()].iter().map(|token| token.text).collect()
}

fn unexpected(tokens: &[Token]) -> FormulaError {
    tokens.first().map_or(FormulaError::NoFormula, |it| FormulaError::Unexpected(it.text.into()))
}

/// Operands with any of `operators` between them, taken from the left.
fn chain(
    tokens: &mut &[Token],
    operators: &str,
    operand: fn(&mut &[Token]) -> Result<Expression, FormulaError>,
) -> Result<Expression, FormulaError> {
    let mut left = operand(tokens)?;
    while let Some(operator) = operators.chars().find(|it| skip(tokens, &it.to_string())) {
        // Python divides whole numbers with two strokes.
        if operator == '/' {
            skip(tokens, "/");
        }
        left = Expression::Binary(left.into(), operator, operand(tokens)?.into());
    }
    Ok(left)
}

fn operand(tokens: &mut &[Token]) -> Result<Expression, FormulaError> {
    if let Some(inside) = enclosed(tokens, "(") {
        return Expression::of_all(inside);
    }
    // `~i` is -1-i, which is how some count from the end in Python.
    for (sign, minuend) in [("-", 0), ("~", -1)] {
        if skip(tokens, sign) {
            let minuend = Expression::Number(minuend);
            return Ok(Expression::Binary(minuend.into(), '-', operand(tokens)?.into()));
        }
    }
    let start = *tokens;
    let mut word = start.first().filter(|it| it.is_word()).ok_or_else(|| unexpected(start))?.text;
    if word.starts_with(|symbol: char| symbol.is_ascii_digit()) {
        *tokens = &start[1..];
        return word.parse().map(Expression::Number).map_err(|_| unexpected(start));
    }
    *tokens = &start[1..];
    let mut is_plain = true;
    loop {
        if enclosed(tokens, "[").is_some() || enclosed(tokens, "(").is_some() {
            is_plain = false;
        } else if (skip(tokens, ".") || skip(tokens, "- >")) && !tokens.is_empty() {
            (word, *tokens) = (tokens[0].text, &tokens[1..]);
        } else {
            break;
        }
    }
    let name = taken(start, tokens);
    let is_length = ["len", "length", "size", "strlen"].contains(&word);
    if is_plain || is_length {
        Ok(Expression::Name(name))
    } else {
        Err(FormulaError::UnknownName(name))
    }
}
