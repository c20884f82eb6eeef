//! Running a formula over a grid.

use super::parse::Assignment;
use crate::{
    Transform,
    contest::{explanation::Base, suite::MAX_SIZE},
    engine::geometry::{Point, Size},
};

/// A row and a column, as the formula gives them.
pub type Index = [i64; 2];

/// One turn of the inner loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// `i` and `j`.
    pub turn: Index,
    pub from: Index,
    pub to: Index,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// At every size.
    Is(Transform),
    OnlyAtThisSize(Transform),
    ReadsOutside(Move),
    WritesOutside(Move),
    ReadsTwice([Move; 2]),
    WritesTwice([Move; 2]),
    /// Each cell goes to a place of its own, but the whole is none of the eight.
    Shuffles,
}

impl Effect {
    pub fn faulty_moves(&self) -> &[Move] {
        match self {
            Self::ReadsOutside(step) | Self::WritesOutside(step) => std::slice::from_ref(step),
            Self::ReadsTwice(steps) | Self::WritesTwice(steps) => steps,
            Self::Is(_) | Self::OnlyAtThisSize(_) | Self::Shuffles => &[],
        }
    }
}

pub struct Trial {
    pub size: usize,
    pub base: Base,
    pub moves: Vec<Move>,
    pub effect: Effect,
    /// What a faulty formula would be, if indices were counted from the other base.
    pub from_other_base: Option<Transform>,
}

impl Trial {
    pub fn new(formula: &Assignment, size: usize, base: Base) -> Self {
        let mut trial = Self::once(formula, size, base);
        let always = |base| {
            let Effect::Is(transform) = Self::once(formula, size, base).effect else { return None };
            (2..=MAX_SIZE)
                .all(|size| Self::once(formula, size, base).effect == Effect::Is(transform))
                .then_some(transform)
        };
        if always(base).is_none() {
            trial.from_other_base = always(base.other());
            if let Effect::Is(transform) = trial.effect {
                trial.effect = Effect::OnlyAtThisSize(transform);
            }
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

    fn once(formula: &Assignment, size: usize, base: Base) -> Self {
        let (n, mut moves) = (size as i64, Vec::new());
        for i in base as i64..n + base as i64 {
            for j in base as i64..n + base as i64 {
                let [from, to] = [&formula.source, &formula.target]
                    .map(|side| side.each_ref().map(|it| it.value(n, i, j)));
                moves.push(Move { turn: [i, j], from, to });
            }
        }
        let mut trial = Self { size, base, moves, effect: Effect::Shuffles, from_other_base: None };
        trial.effect =
            trial.first_fault().or(trial.transform().map(Effect::Is)).unwrap_or(Effect::Shuffles);
        trial
    }

    fn first_fault(&self) -> Option<Effect> {
        for (count, &step) in self.moves.iter().enumerate() {
            let earlier = &self.moves[..count];
            if self.point(step.from).is_none() {
                return Some(Effect::ReadsOutside(step));
            } else if self.point(step.to).is_none() {
                return Some(Effect::WritesOutside(step));
            } else if let Some(&first) = earlier.iter().find(|first| first.to == step.to) {
                return Some(Effect::WritesTwice([first, step]));
            } else if let Some(&first) = earlier.iter().find(|first| first.from == step.from) {
                return Some(Effect::ReadsTwice([first, step]));
            }
        }
        None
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
