//! Choosing which tile of a near pair to redraw.

use foldhash::HashMap;

use super::{near::NearPair, tileset::Tileset};
use crate::Transform;

/// Every use of `tile` is to become `transform` of `model`, by a change of so many pixels.
pub struct Redraw {
    pub tile: usize,
    pub model: usize,
    pub transform: Transform,
    pub differing: usize,
    /// This is the number of an earlier redraw, if this one would undo or outdate it.
    pub instead_of: Option<usize>,
}

/// Gives one for each pair, in their order. The rarer tile changes, since that is less work.
pub fn redraws(tileset: &Tileset, pairs: &[NearPair]) -> Vec<Redraw> {
    // For each tile, these have the advice that changes it, and the first that takes it as a model.
    let (mut redrawn, mut copied) = (HashMap::default(), HashMap::default());
    let mut redraws = Vec::new();
    for (index, &NearPair { differing, a, transform, b }) in pairs.iter().enumerate() {
        let (tile, model, transform) = if tileset.uses(a).len() < tileset.uses(b).len() {
            (a, b, transform.inverse())
        } else {
            (b, a, transform)
        };
        let instead_of = redrawn.get(&tile).or(redrawn.get(&model)).or(copied.get(&tile)).copied();
        if instead_of.is_none() {
            redrawn.insert(tile, index);
            copied.entry(model).or_insert(index);
        }
        redraws.push(Redraw { tile, model, transform, differing, instead_of });
    }
    redraws
}
