//! Writing out the pupil's own macros, so that the loops and the comparisons in them can be seen.

use std::ops::Range;

use super::{super::Splice, MOST_BYTES};
use crate::contest::{Syntax, tokens, tokens::Token};

/// A macro may use another, and that one more.
const MOST_PASSES: usize = 4;

/// A text with its macros written out, each on the line of its use.
#[derive(Default)]
pub struct Expanded {
    pub text: String,
    /// For each byte, where it is written in the source, and the bytes there that gave rise to it.
    origins: Vec<(usize, Range<usize>)>,
    /// Each use as it was written out, and as the pupil wrote it.
    uses: Vec<(String, String)>,
}

struct Macro<'a> {
    name: &'a str,
    parameters: Option<Vec<&'a str>>,
    body: Vec<Token<'a>>,
}

impl Expanded {
    /// There is none if it grows too long.
    pub fn of(syntax: Syntax, source: &str) -> Option<Self> {
        let origins = (0..source.len()).map(|at| (at, at..at + 1)).collect();
        let mut expanded = Self { text: source.into(), origins, uses: Vec::new() };
        for _ in 0..if syntax.is_c_family() { MOST_PASSES } else { 0 } {
            expanded = expanded.again()?;
        }
        Some(expanded)
    }

    fn again(&self) -> Option<Self> {
        let tokens = tokens::cut(Syntax::Cpp, &self.text);
        let lines = logical_lines(&tokens);
        let macros = Vec::from_iter(lines.iter().filter_map(|line| Macro::of(line)));
        let (mut next, mut done) = (Self { uses: self.uses.clone(), ..Self::default() }, 0);
        for line in lines.iter().filter(|line| line[0].text != "#") {
            for (at, token) in line.iter().enumerate() {
                let named = Vec::from_iter(macros.iter().filter(|it| it.name == token.text));
                let [known] = named[..] else { continue };
                let found = (token.start >= done).then(|| known.arguments(&line[at..]));
                let Some((arguments, end)) = found.flatten() else { continue };
                next.copy(self, done..token.start, None)?;
                let whole = self.origins[token.start].1.start..self.origins[end - 1].1.end;
                let start = next.text.len();
                for (index, part) in known.body.iter().enumerate() {
                    let gap = known.body[..index].last().map(|it| it.bytes().end..part.start);
                    let gap = gap.filter(|it| !self.text[it.clone()].contains('\n'));
                    next.copy(self, gap.unwrap_or_default(), Some(&whole))?;
                    let argument =
                        known.parameters.iter().flatten().position(|it| *it == part.text);
                    let bytes = argument.map_or(part.bytes(), |it| arguments[it].clone());
                    next.copy(self, bytes, Some(&whole))?;
                }
                next.uses.push((next.text[start..].into(), self.text[token.start..end].into()));
                done = end;
            }
        }
        next.copy(self, done..self.text.len(), None)?;
        Some(next)
    }

    fn copy(
        &mut self,
        old: &Self,
        bytes: Range<usize>,
        within: Option<&Range<usize>>,
    ) -> Option<()> {
        self.text += &old.text[bytes.clone()];
        let origin = |(at, own): &(usize, Range<usize>)| (*at, within.unwrap_or(own).clone());
        self.origins.extend(old.origins[bytes].iter().map(origin));
        (self.text.len() <= MOST_BYTES).then_some(())
    }

    /// The same change to the source. One within a macro's argument, or its definition, is made there.
    pub fn in_the_source(&self, (bytes, text): &Splice) -> Splice {
        let mut text = text.clone();
        for (long, short) in self.uses.iter().rev() {
            text = text.replace(long, short);
        }
        let (before, own) = (self.origins[..bytes.start].last(), &self.origins[bytes.clone()]);
        let after = self.origins.get(bytes.end);
        let is_inside = |a: Option<&(usize, Range<usize>)>, b: Option<&(usize, Range<usize>)>| {
            a.zip(b).is_some_and(|(a, b)| a.1 == b.1)
        };
        let is_a_part = is_inside(before, own.first().or(after)) || is_inside(own.last(), after);
        let range = match (own.first(), own.last()) {
            (Some(first), Some(last)) if is_a_part && first.0 + own.len() == last.0 + 1 => {
                first.0..last.0 + 1
            }
            (Some(first), Some(last)) => first.1.start..last.1.end,
            _ => {
                let at =
                    if is_a_part { before.map(|it| it.0 + 1) } else { after.map(|it| it.1.start) };
                let at = at.or(before.map(|it| it.1.end)).unwrap_or(0);
                at..at
            }
        };
        (range, text)
    }
}

/// A backslash joins a line to the next, and is left out.
fn logical_lines<'a>(tokens: &[Token<'a>]) -> Vec<Vec<Token<'a>>> {
    let lines = tokens.chunk_by(|a, b| a.line == b.line || a.text == "\\");
    let lines = lines.map(|line| Vec::from_iter(line.iter().copied().filter(|it| it.text != "\\")));
    lines.filter(|line| !line.is_empty()).collect()
}

impl<'a> Macro<'a> {
    /// One that is a plain name or number needs no writing out, and one that makes names or strings gets none.
    fn of(line: &[Token<'a>]) -> Option<Self> {
        let (name, rest) =
            line.get(2..).filter(|_| tokens::start_with(line, "# define"))?.split_first()?;
        let (mut parameters, mut body) = (None, rest);
        if rest.first().is_some_and(|it| it.text == "(" && it.start == name.bytes().end) {
            let end = rest.iter().position(|it| it.text == ")")?;
            parameters =
                Some(Vec::from_iter(rest[1..end].iter().map(|it| it.text).filter(|it| *it != ",")));
            body = &rest[end + 1..];
        }
        let has = |texts: &[&str]| body.iter().any(|it| texts.contains(&it.text));
        let is_code = has(&["for", "while", "if", ";", ",", "[", "=", "-"])
            && (parameters.is_some() || body.len() > 3);
        let is_plain = !has(&["#", "__VA_ARGS__", name.text]);
        (is_code && is_plain).then(|| Self { name: name.text, parameters, body: body.into() })
    }

    /// The bytes of each argument of the use that `tokens` start with, and where that use ends.
    fn arguments(&self, tokens: &[Token]) -> Option<(Vec<Range<usize>>, usize)> {
        let Some(parameters) = &self.parameters else {
            return Some((Vec::new(), tokens[0].bytes().end));
        };
        let (mut arguments, mut depth, mut first) = (Vec::new(), 0, 2);
        tokens.get(1).filter(|it| it.text == "(")?;
        for (at, token) in tokens.iter().enumerate().skip(1) {
            depth += isize::from(token.text == "(") - isize::from(token.text == ")");
            if depth == 0 || depth == 1 && token.text == "," {
                let end = tokens[at - 1].bytes().end;
                arguments.push(tokens[first].start.min(end)..end);
                first = at + 1;
            }
            if depth == 0 {
                return (arguments.len() == parameters.len().max(1))
                    .then_some((arguments, token.bytes().end));
            }
        }
        None
    }
}
