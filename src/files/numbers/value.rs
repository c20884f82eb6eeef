//! A number, whatever type it was stored in.

use std::fmt;

/// Two are equal just when they are the same number, or both NaN.
///
/// A whole number that an integer type can hold is kept as itself. Any other is kept as the bits of
/// an `f64`, above a flag that no such integer reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(pub(super) i128);

const NOT_AN_INTEGER: i128 = 1 << 100;
const INTEGERS: std::ops::RangeInclusive<i128> = i64::MIN as i128..=u64::MAX as i128;

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Self(integer.into())
    }
}

impl From<u64> for Value {
    fn from(integer: u64) -> Self {
        Self(integer.into())
    }
}

impl From<f64> for Value {
    #[inline]
    fn from(float: f64) -> Self {
        const TWO_TO_THE_63: f64 = (1_u64 << 63) as f64;
        if float < TWO_TO_THE_63 && float as i64 as f64 == float {
            Self::from(float as i64)
        } else if (TWO_TO_THE_63..2.0 * TWO_TO_THE_63).contains(&float) {
            Self::from(float as u64)
        } else {
            let bits = if float.is_nan() { f64::NAN } else { float }.to_bits();
            Self(NOT_AN_INTEGER | i128::from(bits))
        }
    }
}

impl Value {
    /// A whole number in digits is taken exactly, and any other number as the nearest `f64`.
    pub fn parse(text: &str) -> Option<Self> {
        match text.parse() {
            Ok(integer) if INTEGERS.contains(&integer) => Some(Self(integer)),
            _ => text.parse::<f64>().ok().map(Self::from),
        }
    }

    #[inline]
    pub fn integer(self) -> Option<i128> {
        (self.0 < NOT_AN_INTEGER).then_some(self.0)
    }

    /// A large integer is rounded.
    #[inline]
    pub fn float(self) -> f64 {
        match self.integer() {
            Some(..0) => self.0 as i64 as f64,
            Some(_) => self.0 as u64 as f64,
            None => f64::from_bits(self.0 as u64),
        }
    }

    /// A NaN is infinitely far from any number.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        match (self.integer(), other.integer()) {
            _ if self == other => 0.0,
            (Some(a), Some(b)) => a.abs_diff(b) as f64,
            _ if self.float().is_nan() || other.float().is_nan() => f64::INFINITY,
            _ => (self.float() - other.float()).abs(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.integer() {
            Some(integer) => integer.fmt(f),
            None => write!(f, "{:?}", self.float()),
        }
    }
}

#[cfg(test)]
mod tests;
