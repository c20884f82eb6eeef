//! Running a formula over a grid.

use super::line::{Cell, Line};
use crate::{
    Transform,
    contest::{explanation::Base, suite::MAX_SIZE, syntax::Syntax},
    engine::geometry::{Point, Size},
};

/// A row and a column, as the formula gives them.
pub type Index = [i64; 2];

/// One turn of the inner loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The values of the two counters.
    pub turn: Index,
    pub from: Index,
    pub to: Index,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// At every size.
    Is(Transform),
    OnlyAtThisSize(Transform),
    FromOutside(Move),
    ToOutside(Move),
    FromTwice([Move; 2]),
    ToTwice([Move; 2]),
    /// The loops never reach this cell of the pattern before.
    Skips(Index),
    /// Each cell goes to a place of its own, but the whole is none of the eight.
    Shuffles,
}

impl Effect {
    pub fn faulty_moves(&self) -> &[Move] {
        match self {
            Self::FromOutside(step) | Self::ToOutside(step) => std::slice::from_ref(step),
            Self::FromTwice(steps) | Self::ToTwice(steps) => steps,
            Self::Is(_) | Self::OnlyAtThisSize(_) | Self::Skips(_) | Self::Shuffles => &[],
        }
    }
}

/// What was made of an index below 0, which Python counts from the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Negative {
    FromTheEnd,
    /// It was taken to be outside. Python's way would give this transform, if any.
    Outside(Option<Transform>),
}

pub struct Trial<'a> {
    pub line: &'a Line,
    pub size: usize,
    pub base: Base,
    pub moves: Vec<Move>,
    pub effect: Effect,
    /// What a faulty formula would be, if indices were counted from the other base.
    pub from_other_base: Option<Transform>,
    pub negative: Option<Negative>,
}

impl<'a> Trial<'a> {
    /// `base` is where counting starts, unless the line has loops that tell.
    pub fn new(line: &'a Line, size: usize, mut base: Base) -> Self {
        let always = |base, wraps| {
            let effect = |size| Self::once(line, size, base, wraps).effect;
            let Effect::Is(transform) = effect(size) else { return None };
            (2..=MAX_SIZE).all(|size| effect(size) == Effect::Is(transform)).then_some(transform)
        };
        let wraps = |base| match line.syntax {
            Some(syntax) => syntax == Syntax::Python,
            None => always(base, true).is_some(),
        };
        if let Some(outer) = line.loops.first() {
            let lowest = if outer.step > 0 {
                outer.first.value(&|_| 0)
            } else {
                outer.end.value(&|_| 0).saturating_add(1)
            };
            base = if lowest > 0 { Base::One } else { Base::Zero };
            // Loops may count from 1 over arrays that count from 0.
            if always(base, wraps(base)).is_none() && always(base.other(), false).is_some() {
                base = base.other();
            }
        }

        let mut trial = Self::once(line, size, base, wraps(base));
        if always(base, wraps(base)).is_none() {
            trial.from_other_base = always(base.other(), wraps(base.other()));
            if let Effect::Is(transform) = trial.effect {
                trial.effect = Effect::OnlyAtThisSize(transform);
            }
        }
        let is_negative = |step: &Move| step.from.iter().chain(&step.to).any(|&index| index < 0);
        if !wraps(base) && trial.effect.faulty_moves().iter().any(is_negative) {
            trial.negative = Some(Negative::Outside(always(base, true)));
        }
        trial
    }

    /// The cell that an index names, if it is inside the grid.
    pub fn point(&self, [row, column]: Index) -> Option<Point> {
        let inside = |index: i64| {
            usize::try_from(index.checked_sub(self.base as i64)?).ok().filter(|&it| it < self.size)
        };
        Some(Point::new(inside(column)?, inside(row)?))
    }

    /// If it `wraps`, an index below 0 counts from the end.
    fn once(line: &'a Line, size: usize, base: Base, wraps: bool) -> Self {
        let (n, mut moves, mut negative) = (size as i64, Vec::new(), None);
        let end = n + base as i64;
        let of_name = |[outer, inner]: Index| {
            move |name: &str| match line.counters.iter().position(|it| it == name) {
                Some(0) => outer,
                Some(_) => inner,
                None => n,
            }
        };
        let values = |depth: usize, outer: i64| match line.loops.get(depth) {
            Some(it) => {
                let [first, end] = [&it.first, &it.end].map(|it| it.value(&of_name([outer, 0])));
                // One turn too many is enough to show a fault.
                let turns = end.saturating_sub(first).saturating_mul(it.step).min(n + 1);
                Vec::from_iter((0..turns).map(|turn| first + turn * it.step))
            }
            None => Vec::from_iter(base as i64..end),
        };
        for outer in values(0, 0) {
            for inner in values(1, outer) {
                let turn = [outer, inner];
                let index =
                    |cell: &Cell| cell.indices.each_ref().map(|it| it.value(&of_name(turn)));
                let (mut from, mut to) = (index(&line.before), index(&line.after));
                for index in from.iter_mut().chain(&mut to) {
                    if wraps && (-end..0).contains(index) {
                        *index += end;
                        negative = Some(Negative::FromTheEnd);
                    }
                }
                moves.push(Move { turn, from, to });
            }
        }
        let effect = Effect::Shuffles;
        let mut trial = Self { line, size, base, moves, effect, from_other_base: None, negative };
        trial.effect = trial.first_fault().or(trial.transform().map(Effect::Is)).unwrap_or(effect);
        trial
    }

    fn first_fault(&self) -> Option<Effect> {
        for (count, &step) in self.moves.iter().enumerate() {
            let earlier = &self.moves[..count];
            if self.point(step.from).is_none() {
                return Some(Effect::FromOutside(step));
            } else if self.point(step.to).is_none() {
                return Some(Effect::ToOutside(step));
            } else if let Some(&first) = earlier.iter().find(|first| first.to == step.to) {
                return Some(Effect::ToTwice([first, step]));
            } else if let Some(&first) = earlier.iter().find(|first| first.from == step.from) {
                return Some(Effect::FromTwice([first, step]));
            }
        }
        let index = |Point { x, y }| [y, x].map(|it| (it + self.base as usize) as i64);
        let mut all = Size::square(self.size).points().map(index);
        all.find(|&index| self.moves.iter().all(|step| step.from != index)).map(Effect::Skips)
    }

    fn transform(&self) -> Option<Transform> {
        let size = Size::square(self.size);
        Transform::ALL.into_iter().find(|&transform| {
            self.moves.iter().all(|step| {
                self.point(step.from).map(|from| from.after(transform, size)) == self.point(step.to)
            })
        })
    }
}
