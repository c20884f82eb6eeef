//! What the transforms are called.

use super::grammar::list;
use crate::Transform::{self, *};

/// A transform in the problem's words.
pub fn wording(transform: Transform) -> &'static str {
    match transform {
        Rot90Cw => "90° clockwise",
        Rot180 => "180°",
        Rot270Cw => "270° clockwise",
        FlipLr => "mirror",
        Transverse => "mirror, then 90°",
        FlipTb => "mirror, then 180°",
        Transpose => "mirror, then 270°",
        Identity => "unchanged",
    }
}

/// The same for a list, in which commas would mislead.
pub fn listed(
    transforms: impl IntoIterator<Item = Option<Transform>>,
    conjunction: &str,
) -> String {
    let name = |transform: Option<_>| {
        transform.map_or("no match", wording).replace(", then ", "+").replace(" clockwise", "")
    };
    list(transforms.into_iter().map(name), conjunction)
}
