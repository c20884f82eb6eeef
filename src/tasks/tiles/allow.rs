//! The choices of `--allow`.

use crate::{
    Transform::*,
    TransformSet,
    engine::{Size, orient::compare},
};

/// What a console or a game engine can do to a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allow {
    /// Nothing.
    None,
    /// Mirror it left to right.
    Lr,
    /// Mirror it top to bottom.
    Tb,
    /// Either or both of those.
    Flips,
    /// Turn it too, if it is square.
    All,
}

impl Allow {
    /// Each choice, with the name that the command has for it.
    pub const NAMED: [(&str, Self); 5] = [
        ("none", Self::None),
        ("lr", Self::Lr),
        ("tb", Self::Tb),
        ("flips", Self::Flips),
        ("all", Self::All),
    ];

    /// What it allows for a square tile.
    pub fn transforms(self) -> TransformSet {
        match self {
            Self::None => Identity.into(),
            Self::Lr => [Identity, FlipLr].into(),
            Self::Tb => [Identity, FlipTb].into(),
            Self::Flips => TransformSet::FLIPS,
            Self::All => TransformSet::ALL,
        }
    }

    /// An oblong tile that is turned no longer fits its place.
    pub(crate) fn for_tile(self, size: Size) -> TransformSet {
        self.transforms() & compare::fitting(size, size)
    }
}
