//! What the moves of a formula amount to.

use super::{
    line::Line,
    names::is_surely_size,
    run::{self, Index, Move},
};
use crate::{
    Transform,
    contest::{explanation::Base, suite::MAX_SIZE},
    engine::{Point, Size},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// At every size.
    Is(Transform),
    OnlyAtThisSize,
    FromOutside(Move),
    ToOutside(Move),
    FromTwice([Move; 2]),
    ToTwice([Move; 2]),
    /// The loops never reach this cell of the pattern before.
    Skips(Index),
    /// Each cell goes to a place of its own, but the whole is none of the eight.
    Shuffles,
    /// The line could not be run to its end, and had no fault until then.
    Unfinished,
    /// It takes an array's length for N, but an array that counts from 1 is longer than that.
    UnknownLength,
}

pub struct Trial<'a> {
    pub line: &'a Line,
    pub size: usize,
    /// Where the rows of both arrays start, and where their columns do.
    pub bases: [Base; 2],
    pub moves: Vec<Move>,
    pub effect: Effect,
    /// Where the loops that a faulty line leaves out would have to start, for it to be right.
    pub right_from: Option<Base>,
    /// Whether it matters that Python counts an index below 0 from the end.
    pub wraps: bool,
}

impl<'a> Trial<'a> {
    /// `base` is where counting starts, unless the line has a loop that tells.
    pub fn new(line: &'a Line, size: usize, mut base: Base) -> Self {
        if line.loops > 0 {
            let (moves, _) = run::moves(line, size as i32, base as i32);
            base = if moves.iter().all(|it| it.turn[1] > 0) { Base::One } else { Base::Zero };
        }
        let counted_from = |base| {
            let [mut c, python] = [false, true].map(|it| Self::at_every_size(line, size, base, it));
            c.wraps = python.wraps && python.is_a_move();
            if line.is_python.unwrap_or(python.is_a_move()) { python } else { c }
        };
        let mut trial = counted_from(base);
        let other = counted_from(base.other());
        if !trial.is_a_move() && other.is_a_move() && (!other.wraps || line.is_python == Some(true))
        {
            trial.right_from = Some(base.other());
        }
        trial
    }

    /// There is no verdict where it would rest on something that the line does not tell.
    pub fn is_right(&self) -> Option<bool> {
        let Line { is_a_guess, sizes, is_python, .. } = self.line;
        let knows_size = sizes.iter().all(|name| is_surely_size(&name.to_ascii_lowercase()));
        match self.effect {
            Effect::Is(transform) if *is_a_guess && transform != transform.inverse() => None,
            Effect::Is(_) if self.wraps && is_python.is_none() => None,
            Effect::Is(_) => (self.moves.len() == self.size.pow(2)).then_some(true),
            Effect::Unfinished | Effect::UnknownLength => None,
            _ => (knows_size && self.right_from.is_none()).then_some(false),
        }
    }

    /// The cell that an index names, if it is inside the grid.
    pub fn point(&self, [row, column]: Index) -> Option<Point> {
        let inside = |index: i32, base: Base| {
            usize::try_from(index.checked_sub(base as i32)?).ok().filter(|&it| it < self.size)
        };
        Some(Point::new(inside(column, self.bases[1])?, inside(row, self.bases[0])?))
    }

    fn is_a_move(&self) -> bool {
        matches!(self.effect, Effect::Is(_))
    }

    fn at_every_size(line: &'a Line, size: usize, base: Base, is_python: bool) -> Self {
        let mut trial = Self::once(line, size, base, is_python);
        let differs = |size| Self::once(line, size, base, is_python).effect != trial.effect;
        if trial.is_a_move() && (2..=MAX_SIZE).any(differs) {
            trial.effect = Effect::OnlyAtThisSize;
        }
        if trial.bases.contains(&Base::One) && line.sizes.iter().any(|it| it.ends_with(')')) {
            trial.effect = Effect::UnknownLength;
        }
        trial
    }

    fn once(line: &'a Line, size: usize, base: Base, is_python: bool) -> Self {
        let (mut moves, has_ended) = run::moves(line, size as i32, base as i32);
        let (mut bases, mut wraps) = ([base; 2], false);
        for axis in [0, 1] {
            // Rows and columns need not count as a loop does. The end that they reach more often tells.
            let indices = moves.iter().flat_map(|step| [step.from[axis], step.to[axis]]);
            let count = |end| indices.clone().filter(|&index| index == end as i32).count();
            if line.loops > 0 && count(0) != count(size) {
                bases[axis] = if count(0) > count(size) { Base::Zero } else { Base::One };
            }
            let length = size as i32 + bases[axis] as i32;
            for index in moves.iter_mut().flat_map(|it| [&mut it.from[axis], &mut it.to[axis]]) {
                if is_python && (-length..0).contains(index) {
                    (*index, wraps) = (*index + length, true);
                }
            }
        }
        let effect = Effect::Unfinished;
        let trial = Self { line, size, bases, moves, effect, right_from: None, wraps };
        let whole = if has_ended { trial.whole() } else { effect };
        Self { effect: trial.first_fault().unwrap_or(whole), ..trial }
    }

    fn first_fault(&self) -> Option<Effect> {
        for (count, &step) in self.moves.iter().enumerate() {
            let shares_one_cell = |it: &&Move| (it.from == step.from) != (it.to == step.to);
            if self.point(step.from).is_none() {
                return Some(Effect::FromOutside(step));
            } else if self.point(step.to).is_none() {
                return Some(Effect::ToOutside(step));
            } else if let Some(&first) = self.moves[..count].iter().find(shares_one_cell) {
                let twice = if first.to == step.to { Effect::ToTwice } else { Effect::FromTwice };
                return Some(twice([first, step]));
            }
        }
        None
    }

    /// What the moves amount to, if each is sound.
    fn whole(&self) -> Effect {
        let (size, [top, left]) = (Size::square(self.size), self.bases.map(|base| base as i32));
        let mut all = size.points().map(|Point { x, y }| [top + y as i32, left + x as i32]);
        if let Some(index) = all.find(|&index| self.moves.iter().all(|step| step.from != index)) {
            return Effect::Skips(index);
        }
        let fits = |&transform: &Transform| {
            let moved = |step: &Move| self.point(step.from).map(|it| it.after(transform, size));
            self.moves.iter().all(|step| moved(step) == self.point(step.to))
        };
        Transform::ALL.into_iter().find(fits).map_or(Effect::Shuffles, Effect::Is)
    }
}
