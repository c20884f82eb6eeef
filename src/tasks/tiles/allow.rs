//! What a console or a game engine can do to a tile.

use crate::{
    Transform::*,
    TransformSet,
    engine::{geometry::Size, orient::compare},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allow {
    None,
    Lr,
    Tb,
    Flips,
    All,
}

impl Allow {
    pub const NAMED: [(&str, Self); 5] = [
        ("none", Self::None),
        ("lr", Self::Lr),
        ("tb", Self::Tb),
        ("flips", Self::Flips),
        ("all", Self::All),
    ];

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
    pub fn for_tile(self, size: Size) -> TransformSet {
        self.transforms() & compare::fitting(size, size)
    }
}
