//! The loops that a line starts with, in C or in Python.

use super::{
    error::FormulaError,
    expression::{Expression, enclosed, skip},
};
use crate::contest::tokens::Token;

/// A loop that counts in steps of one.
#[derive(Debug)]
pub struct Loop {
    pub counter: String,
    pub first: Expression,
    /// The first value that it does not take.
    pub end: Expression,
    /// It is 1 or -1.
    pub step: i64,
}

/// Every loop in `tokens`, from the outermost on.
pub fn find(tokens: &[Token]) -> Result<Vec<Loop>, FormulaError> {
    let mut loops = Vec::new();
    for at in (0..tokens.len()).filter(|&at| tokens[at].text == "for") {
        let mut rest = &tokens[at + 1..];
        let found = match enclosed(&mut rest, "(") {
            Some(header) => in_c(header),
            None => in_python(rest),
        };
        loops.push(found.ok_or(FormulaError::OddLoop)?);
    }
    Ok(loops)
}

/// `header` is as in `int i = 0; i < n; i++`.
fn in_c(header: &[Token]) -> Option<Loop> {
    let [start, mut test, change] = Vec::from_iter(header.split(|it| it.text == ";"))[..] else {
        return None;
    };
    let equals = start.iter().position(|token| token.text == "=")?;
    let counter = start[..equals].last()?.text;
    let change =
        String::from_iter(change.iter().map(|it| if it.text == counter { "i" } else { it.text }));
    let (step, towards) = match &*change {
        "i++" | "++i" | "i+=1" | "i=i+1" => (1, "<"),
        "i--" | "--i" | "i-=1" | "i=i-1" => (-1, ">"),
        _ => return None,
    };
    if !skip(&mut test, counter) {
        return None;
    }
    let takes_the_bound = skip(&mut test, &format!("{towards} ="));
    if !(takes_the_bound || skip(&mut test, towards) || skip(&mut test, "! =")) {
        return None;
    }
    let end = Expression::of_all(test).ok()?.plus(if takes_the_bound { step } else { 0 });
    let first = Expression::of_all(&start[equals + 1..]).ok()?;
    Some(Loop { counter: counter.into(), first, end, step })
}

/// `header` starts as in `i in range(1, n + 1)`.
fn in_python(header: &[Token]) -> Option<Loop> {
    let (counter, mut rest) = header.split_first()?;
    let arguments = skip(&mut rest, "in range").then(|| enclosed(&mut rest, "("))??;
    let arguments = arguments.split(|token| token.text == ",").map(Expression::of_all);
    let mut arguments: Vec<_> = arguments.collect::<Result<_, _>>().ok()?;
    let step = if arguments.len() == 3 { arguments.pop()?.value(&|_| 0) } else { 1 };
    let (end, first) = (arguments.pop()?, arguments.pop().unwrap_or(Expression::Number(0)));
    [1, -1].contains(&step).then(|| Loop { counter: counter.text.into(), first, end, step })
}
