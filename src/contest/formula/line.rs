//! From text to four index expressions, by recursive descent.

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
        let mut text = Cursor { symbols: text.chars().take(MAX_LEN).collect(), at: 0 };
        let (left_name, left) = text.cell()?;
        let is_comparison = text.relation()?;
        let (right_name, right) = text.cell()?;
        text.take(";");
        if text.peek().is_some() {
            return Err(text.unexpected());
        }
        if left_name == right_name {
            return Err(FormulaError::InPlace(left_name));
        }
        // An assignment writes to its left side. A comparison has no direction, so the names decide.
        let reads_left = is_comparison && (left_name == "a" || right_name == "b");
        let (target, source) = if reads_left { (right, left) } else { (left, right) };
        Ok(Self { target, source })
    }
}

/// A place in the text of a formula.
struct Cursor {
    symbols: Vec<char>,
    at: usize,
}

impl Cursor {
    fn skip_spaces(&mut self) {
        while self.symbols.get(self.at).is_some_and(|symbol| symbol.is_whitespace()) {
            self.at += 1;
        }
    }

    fn peek(&mut self) -> Option<char> {
        self.skip_spaces();
        self.symbols.get(self.at).copied()
    }

    fn unexpected(&mut self) -> FormulaError {
        let found = self.peek();
        FormulaError::Unexpected { column: self.at + 1, found }
    }

    fn take_one_of(&mut self, choices: &str) -> Option<char> {
        let next = self.peek().filter(|&next| choices.contains(next))?;
        self.at += 1;
        Some(next)
    }

    fn take(&mut self, symbol: &str) -> bool {
        self.take_one_of(symbol).is_some()
    }

    fn expect(&mut self, symbol: &str) -> Result<(), FormulaError> {
        if self.take(symbol) { Ok(()) } else { Err(self.unexpected()) }
    }

    /// Reads `=`, `==` or `!=`, and returns whether it compares.
    fn relation(&mut self) -> Result<bool, FormulaError> {
        let is_negated = self.take("!");
        self.expect("=")?;
        let is_doubled = self.take("=");
        Ok(is_negated || is_doubled)
    }

    /// A name or a number.
    fn word(&mut self) -> Result<String, FormulaError> {
        self.skip_spaces();
        let is_part = |symbol: &&char| symbol.is_ascii_alphanumeric() || "_.".contains(**symbol);
        let word: String = self.symbols[self.at..].iter().take_while(is_part).collect();
        self.at += word.len();
        if word.is_empty() { Err(self.unexpected()) } else { Ok(word) }
    }

    /// The name of an array, and its two indices.
    fn cell(&mut self) -> Result<(String, [Expression; 2]), FormulaError> {
        Ok((self.word()?, [self.enclosed("[", "]")?, self.enclosed("[", "]")?]))
    }

    fn enclosed(&mut self, open: &str, close: &str) -> Result<Expression, FormulaError> {
        self.expect(open)?;
        let sum = self.chain("+-", Self::product)?;
        self.expect(close)?;
        Ok(sum)
    }

    fn product(&mut self) -> Result<Expression, FormulaError> {
        self.chain("*/%", Self::operand)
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
            let zero = Expression::Number(0);
            return Ok(Expression::Binary(zero.into(), '-', self.operand()?.into()));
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
