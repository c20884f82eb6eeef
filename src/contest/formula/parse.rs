//! From text to four index expressions.

use std::str::FromStr;

/// Far longer than any formula, and short enough for its nesting to fit any stack.
const MAX_LEN: usize = 200;

/// One line from inside two loops over `i` and `j`. Each side is a row and a column.
#[derive(Debug)]
pub struct Assignment {
    pub(super) target: [Expression; 2],
    pub(super) source: [Expression; 2],
}

#[derive(Debug, PartialEq, Eq)]
pub enum FormulaError {
    /// What stands at this column, counted from 1. `None` is the end.
    Unexpected { column: usize, found: Option<char> },
    /// An index has a name other than `i`, `j` and `n`.
    UnknownName(String),
    /// Both sides are this array, so cells would be overwritten before they are read.
    InPlace(String),
}

#[derive(Debug)]
pub(super) enum Expression {
    Number(i64),
    I,
    J,
    N,
    Binary(Box<Expression>, char, Box<Expression>),
}

impl Expression {
    /// A division by zero gives a value outside any grid.
    pub(super) fn value(&self, n: i64, i: i64, j: i64) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::I => i,
            Self::J => j,
            Self::N => n,
            Self::Binary(left, operator, right) => {
                let (left, right) = (left.value(n, i, j), right.value(n, i, j));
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
}

/// A comparison is taken too, since `a[i][j] != b[j][n-1-i]` says the same.
impl FromStr for Assignment {
    type Err = FormulaError;

    fn from_str(text: &str) -> Result<Self, FormulaError> {
        let mut text = Text { symbols: text.chars().take(MAX_LEN).collect(), at: 0 };
        let (left_name, left) = text.cell()?;
        let is_comparison = text.take("!") | (text.expect("=").map(|()| text.take("="))?);
        let (right_name, right) = text.cell()?;
        text.take(";");
        if text.peek().is_some() {
            return Err(text.unexpected());
        }
        if left_name == right_name {
            return Err(FormulaError::InPlace(left_name));
        }
        let (target, source) = if is_comparison && (left_name == "a" || right_name == "b") {
            (right, left)
        } else {
            (left, right)
        };
        Ok(Self { target, source })
    }
}

struct Text {
    symbols: Vec<char>,
    at: usize,
}

impl Text {
    fn peek(&mut self) -> Option<char> {
        while self.symbols.get(self.at).is_some_and(|symbol| symbol.is_whitespace()) {
            self.at += 1;
        }
        self.symbols.get(self.at).copied()
    }

    fn unexpected(&mut self) -> FormulaError {
        let found = self.peek();
        FormulaError::Unexpected { column: self.at + 1, found }
    }

    fn take_one_of(&mut self, choices: &str) -> Option<char> {
        self.peek().filter(|&next| choices.contains(next)).inspect(|_| self.at += 1)
    }

    fn take(&mut self, symbol: &str) -> bool {
        self.take_one_of(symbol).is_some()
    }

    fn expect(&mut self, symbol: &str) -> Result<(), FormulaError> {
        if self.take(symbol) { Ok(()) } else { Err(self.unexpected()) }
    }

    /// A name or a number.
    fn word(&mut self) -> Result<String, FormulaError> {
        self.peek();
        let is_part = |symbol: &&char| symbol.is_ascii_alphanumeric() || "_.".contains(**symbol);
        let word: String = self.symbols[self.at..].iter().take_while(is_part).collect();
        self.at += word.len();
        if word.is_empty() { Err(self.unexpected()) } else { Ok(word) }
    }

    fn cell(&mut self) -> Result<(String, [Expression; 2]), FormulaError> {
        Ok((self.word()?, [self.enclosed("[", "]")?, self.enclosed("[", "]")?]))
    }

    fn enclosed(&mut self, open: &str, close: &str) -> Result<Expression, FormulaError> {
        self.expect(open)?;
        let sum = self.chain("+-", |text| text.chain("*/%", Self::operand))?;
        self.expect(close).map(|()| sum)
    }

    /// Operands with any of `operators` between them, taken from the left.
    fn chain(
        &mut self,
        operators: &str,
        operand: fn(&mut Self) -> Result<Expression, FormulaError>,
    ) -> Result<Expression, FormulaError> {
        let mut left = operand(self)?;
        while let Some(operator) = self.take_one_of(operators) {
            left = Expression::Binary(left.into(), operator, operand(self)?.into());
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expression, FormulaError> {
        if self.peek() == Some('(') {
            return self.enclosed("(", ")");
        }
        if self.take("-") {
            return Ok(Expression::Binary(
                Expression::Number(0).into(),
                '-',
                self.operand()?.into(),
            ));
        }
        let word = self.word()?;
        match &*word {
            "i" => Ok(Expression::I),
            "j" => Ok(Expression::J),
            "n" | "N" => Ok(Expression::N),
            _ => word.parse().map(Expression::Number).map_err(|_| FormulaError::UnknownName(word)),
        }
    }
}
