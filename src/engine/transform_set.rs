//! Sets of transforms.

use std::{fmt, iter::FusedIterator, ops};

use crate::Transform::{self, *};

/// A set of [`Transform`]s in one byte. It iterates in the order of [`Transform::ALL`].
///
/// ```
/// use gridsym::{Transform, TransformSet};
///
/// let both = TransformSet::FLIPS & TransformSet::ROTATIONS;
/// assert_eq!(both, [Transform::Identity, Transform::Rot180].into());
/// assert_eq!((TransformSet::FLIPS - both).to_string(), "{flip-lr, flip-tb}");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TransformSet(u8);

impl TransformSet {
    /// No transform.
    pub const EMPTY: Self = Self(0);
    /// All eight.
    pub const ALL: Self = Self(u8::MAX);
    /// The identity and the three turns.
    pub const ROTATIONS: Self =
        Self::EMPTY.with(Identity).with(Rot90Cw).with(Rot180).with(Rot270Cw);
    /// The four that keep rows as rows: the identity, either flip, and both, which is a half turn.
    pub const FLIPS: Self = Self::EMPTY.with(Identity).with(FlipLr).with(FlipTb).with(Rot180);

    /// Bit `i` stands for `Transform::ALL[i]`.
    pub(crate) const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    pub(crate) const fn bits(self) -> u8 {
        self.0
    }

    /// This set and one more transform.
    #[must_use]
    pub const fn with(self, transform: Transform) -> Self {
        Self(self.0 | 1 << transform as u8)
    }

    /// Whether `transform` is in the set.
    pub const fn contains(self, transform: Transform) -> bool {
        self.0 & 1 << transform as u8 != 0
    }

    /// How many transforms are in the set.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether none is.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The member that comes first in [`Transform::ALL`].
    pub const fn first(self) -> Option<Transform> {
        if self.is_empty() { None } else { Some(Transform::ALL[self.0.trailing_zeros() as usize]) }
    }

    /// The members, in order.
    pub const fn iter(self) -> Transforms {
        Transforms(self)
    }

    /// Each member followed by `next`.
    pub(crate) fn then(self, next: Transform) -> Self {
        self.iter().map(|member| member.then(next)).collect()
    }

    /// The smallest group that holds the set.
    pub(crate) fn closure(self) -> Self {
        let set = self.with(Identity);
        let products = set.iter().fold(set, |products, next| products | set.then(next));
        if products == set { set } else { products.closure() }
    }
}

impl fmt::Debug for TransformSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The names between braces, as in `{identity, flip-lr}`.
impl fmt::Display for TransformSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.iter().map(Transform::name).collect();
        f.pad(&format!("{{{}}}", names.join(", ")))
    }
}

/// Defines an operator on sets, and its assigning form, by what it does to their bits.
macro_rules! operator {
    ($trait:ident::$method:ident, $assign:ident::$assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl ops::$trait for TransformSet {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl ops::$assign for TransformSet {
            fn $assign_method(&mut self, other: Self) {
                *self = ops::$trait::$method(*self, other);
            }
        }
    };
}

operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

/// The transforms that are not in the set.
impl ops::Not for TransformSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl From<Transform> for TransformSet {
    fn from(transform: Transform) -> Self {
        Self::EMPTY.with(transform)
    }
}

impl<const N: usize> From<[Transform; N]> for TransformSet {
    fn from(transforms: [Transform; N]) -> Self {
        transforms.into_iter().collect()
    }
}

impl FromIterator<Transform> for TransformSet {
    fn from_iter<I: IntoIterator<Item = Transform>>(transforms: I) -> Self {
        transforms.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl IntoIterator for TransformSet {
    type Item = Transform;
    type IntoIter = Transforms;

    fn into_iter(self) -> Transforms {
        self.iter()
    }
}

/// The iterator over a [`TransformSet`].
#[derive(Clone, Debug)]
pub struct Transforms(TransformSet);

impl Iterator for Transforms {
    type Item = Transform;

    #[inline]
    fn next(&mut self) -> Option<Transform> {
        self.0.first().inspect(|&first| self.0 -= first.into())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Transforms {}
impl FusedIterator for Transforms {}

#[cfg(test)]
mod tests;
