//! The eight symmetries of a square.

use std::{fmt, str::FromStr};

/// A rotation or mirror of a grid.
///
/// Each variant shows what it makes of this one:
///
/// ```text
/// abc
/// def
/// ```
///
/// Points are `(x, y)` from the top left, counted from 0, and sizes are `(width, height)`.
///
/// ```
/// use gridsym::Transform::{FlipLr, Rot90Cw, Rot270Cw, Transverse};
///
/// assert_eq!(FlipLr.then(Rot90Cw), Transverse);
/// assert_eq!(Rot90Cw.inverse(), Rot270Cw);
/// assert_eq!("rot90ccw".parse(), Ok(Rot270Cw));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Transform {
    /// No change: `abc/def`.
    #[default]
    Identity,
    /// A quarter turn clockwise: `da/eb/fc`.
    Rot90Cw,
    /// A half turn: `fed/cba`.
    Rot180,
    /// Three quarter turns clockwise, or one the other way: `cf/be/ad`.
    Rot270Cw,
    /// Left and right exchanged: `cba/fed`.
    FlipLr,
    /// Top and bottom exchanged: `def/abc`.
    FlipTb,
    /// The mirror in the diagonal through the top left: `ad/be/cf`.
    Transpose,
    /// The mirror in the diagonal through the top right: `fc/eb/da`.
    Transverse,
}

use Transform::*;

use crate::engine::{Point, Size};

/// A transform as three independent steps, taken in the order of the fields.
#[derive(Clone, Copy)]
pub(crate) struct Steps {
    pub transpose: bool,
    pub flip_lr: bool,
    pub flip_tb: bool,
}

impl Transform {
    /// All eight, in the order in which they sort and are reported.
    pub const ALL: [Self; 8] =
        [Identity, Rot90Cw, Rot180, Rot270Cw, FlipLr, FlipTb, Transpose, Transverse];

    pub(crate) const fn steps(self) -> Steps {
        Steps {
            transpose: matches!(self, Rot90Cw | Rot270Cw | Transpose | Transverse),
            flip_lr: matches!(self, Rot90Cw | Rot180 | FlipLr | Transverse),
            flip_tb: matches!(self, Rot270Cw | Rot180 | FlipTb | Transverse),
        }
    }

    /// The one transform that does `self` first and `next` after it.
    #[must_use]
    pub const fn then(self, next: Self) -> Self {
        const BY_STEPS: [Transform; 8] =
            [Identity, FlipTb, FlipLr, Rot180, Transpose, Rot270Cw, Rot90Cw, Transverse];
        let (Steps { transpose, flip_lr, flip_tb }, next) = (self.steps(), next.steps());
        // Seen from the other side of a transpose, each flip is the other.
        let (lr, tb) = if next.transpose { (flip_tb, flip_lr) } else { (flip_lr, flip_tb) };
        let (transpose, lr, tb) =
            (transpose ^ next.transpose, lr ^ next.flip_lr, tb ^ next.flip_tb);
        BY_STEPS[4 * transpose as usize + 2 * lr as usize + tb as usize]
    }

    /// The transform that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        match self {
            Rot90Cw => Rot270Cw,
            Rot270Cw => Rot90Cw,
            _ => self,
        }
    }

    /// This transform is between two grids as they are stored. The result is between them as they
    /// are shown, if `first` shows the one and `second` the other.
    pub(crate) const fn as_shown(self, first: Self, second: Self) -> Self {
        first.inverse().then(self).then(second)
    }

    /// Whether rows become columns.
    pub const fn swaps_axes(self) -> bool {
        self.steps().transpose
    }

    /// The size that a grid of `size` has afterwards.
    pub const fn map_size(self, size: (usize, usize)) -> (usize, usize) {
        let Size { width, height } = Size::new(size.0, size.1).after(self);
        (width, height)
    }

    /// Where the cell at `point` of a grid of `size` goes.
    ///
    /// ```
    /// # use gridsym::Transform;
    /// // The top left corner goes to the top right.
    /// assert_eq!(Transform::Rot90Cw.map_point((0, 0), (3, 2)), (1, 0));
    /// ```
    ///
    /// # Panics
    ///
    /// If the point is outside the grid.
    #[inline]
    pub const fn map_point(self, point: (usize, usize), size: (usize, usize)) -> (usize, usize) {
        let Point { x, y } = Point::new(point.0, point.1).after(self, Size::new(size.0, size.1));
        (x, y)
    }

    /// The name that `Display` prints and `FromStr` reads, such as `rot90cw` or `flip-lr`.
    pub const fn name(self) -> &'static str {
        match self {
            Identity => "identity",
            Rot90Cw => "rot90cw",
            Rot180 => "rot180",
            Rot270Cw => "rot270cw",
            FlipLr => "flip-lr",
            FlipTb => "flip-tb",
            Transpose => "transpose",
            Transverse => "transverse",
        }
    }

    /// The EXIF orientation, 1 to 8, that makes a viewer do this to the stored pixels.
    pub const fn exif(self) -> u8 {
        [1, 6, 3, 8, 2, 4, 5, 7][self as usize]
    }

    /// What a viewer does to pixels stored with this EXIF orientation, if it is 1 to 8.
    pub fn from_exif(orientation: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|transform| transform.exif() == orientation)
    }
}

impl Size {
    /// The size that a grid of this size has after `transform`.
    #[inline]
    pub const fn after(self, transform: Transform) -> Self {
        if transform.swaps_axes() { self.transposed() } else { self }
    }
}

impl Point {
    /// Where `transform` takes this cell of a grid of `size`.
    #[inline]
    pub const fn after(self, transform: Transform, size: Size) -> Self {
        assert!(self.x < size.width && self.y < size.height, "the point is outside the grid");
        let Steps { transpose, flip_lr, flip_tb } = transform.steps();
        let Self { x, y } = if transpose { self.transposed() } else { self };
        let Size { width, height } = size.after(transform);
        Self::new(if flip_lr { width - 1 - x } else { x }, if flip_tb { height - 1 - y } else { y })
    }
}

impl fmt::Display for Transform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a [name](Transform::name), `rot90ccw`, `rot270ccw`, `mirror` (left-right) or `exif:1` to
/// `exif:8`, in any letter case. Plain `rot90` is refused: tools disagree on its direction.
impl FromStr for Transform {
    type Err = ParseTransformError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_ascii_lowercase();
        let found = match text.as_bytes() {
            b"rot90" => return Err(ParseTransformError(Unparsed::NoDirection(90))),
            b"rot270" => return Err(ParseTransformError(Unparsed::NoDirection(270))),
            b"rot90ccw" => Some(Rot270Cw),
            b"rot270ccw" => Some(Rot90Cw),
            b"mirror" => Some(FlipLr),
            [b'e', b'x', b'i', b'f', b':', digit] => Self::from_exif(digit.wrapping_sub(b'0')),
            _ => Self::ALL.into_iter().find(|transform| transform.name() == text),
        };
        found.ok_or(ParseTransformError(Unparsed::Unknown))
    }
}

/// Text that names no [`Transform`], or not just one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseTransformError(Unparsed);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Unparsed {
    #[error(
        "tools disagree on its direction: say rot{0}cw (clockwise) or rot{0}ccw (the other way)"
    )]
    NoDirection(u16),
    #[error("expected {}, or exif:1 to exif:8", Transform::ALL.map(Transform::name).join(", "))]
    Unknown,
}

#[cfg(test)]
mod tests;
