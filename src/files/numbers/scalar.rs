//! How a number is stored.

use std::fmt;

use half::f16;

use super::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Bool,
    Unsigned,
    Signed,
    Float,
    /// This is a [`Value`] as it is, for numbers that no one machine type holds.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scalar {
    kind: Kind,
    bytes: usize,
    big_endian: bool,
}

impl Scalar {
    pub const BYTE: Self = Self::little(Kind::Unsigned, 1);
    pub const ANY: Self = Self::little(Kind::Any, size_of::<Value>());

    pub(super) const fn little(kind: Kind, bytes: usize) -> Self {
        Self { kind, bytes, big_endian: false }
    }

    /// Returns `None` if there is no such type.
    pub fn new(kind: Kind, bytes: usize, big_endian: bool) -> Option<Self> {
        let exists = matches!(
            (kind, bytes),
            (Kind::Bool, 1)
                | (Kind::Unsigned | Kind::Signed, 1 | 2 | 4 | 8)
                | (Kind::Float, 2 | 4 | 8)
        );
        exists.then_some(Self { kind, bytes, big_endian: big_endian && bytes > 1 })
    }

    /// What holds the samples of an image, which have up to 16 bits.
    pub(crate) fn of_samples(depth: u8, big_endian: bool) -> Self {
        Self::new(Kind::Unsigned, depth.div_ceil(8).into(), big_endian).expect("one byte or two")
    }

    /// Reads NumPy's name for it, such as `<f4`, which is also how it prints.
    pub fn of_numpy(name: &str) -> Option<Self> {
        let kind = match name.get(1..2)? {
            "b" => Kind::Bool,
            "u" => Kind::Unsigned,
            "i" => Kind::Signed,
            "f" => Kind::Float,
            _ => return None,
        };
        let big_endian =
            name.starts_with('>') || name.starts_with('=') && cfg!(target_endian = "big");
        Self::new(kind, name[2..].parse().ok()?, big_endian)
    }

    pub fn bytes(self) -> usize {
        self.bytes
    }

    /// Appends the values that `stored` holds.
    pub fn decode(self, stored: &[u8], values: &mut Vec<Value>) {
        match self.bytes {
            1 => self.decode_words::<1>(stored, values),
            2 => self.decode_words::<2>(stored, values),
            4 => self.decode_words::<4>(stored, values),
            8 => self.decode_words::<8>(stored, values),
            _ => values.extend(
                stored.as_chunks().0.iter().map(|&bytes| Value(i128::from_le_bytes(bytes))),
            ),
        }
    }

    #[inline]
    fn words<const BYTES: usize>(self, stored: &[u8]) -> impl Iterator<Item = u64> {
        stored.as_chunks::<BYTES>().0.iter().map(move |bytes| {
            let mut word = [0; 8];
            word[..BYTES].copy_from_slice(bytes);
            if self.big_endian {
                u64::from_be_bytes(word) >> (64 - 8 * BYTES)
            } else {
                u64::from_le_bytes(word)
            }
        })
    }

    fn decode_words<const BYTES: usize>(self, stored: &[u8], values: &mut Vec<Value>) {
        let (words, unused) = (self.words::<BYTES>(stored), 64 - 8 * BYTES);
        match self.kind {
            Kind::Bool => values.extend(words.map(|word| Value::from(word.min(1)))),
            Kind::Signed => {
                values.extend(words.map(|word| Value::from((word << unused) as i64 >> unused)))
            }
            Kind::Float => values.extend(words.map(|word| {
                Value::from(match BYTES {
                    2 => f16::from_bits(word as u16).to_f64(),
                    4 => f32::from_bits(word as u32).into(),
                    _ => f64::from_bits(word),
                })
            })),
            Kind::Unsigned | Kind::Any => values.extend(words.map(Value::from)),
        }
    }

    /// Stores `values`. This type must be little-endian, not `f16`, and able to hold each of them.
    pub fn encode(self, values: &[Value], stored: &mut [u8]) {
        fn fill<const BYTES: usize>(
            values: &[Value],
            stored: &mut [u8],
            bytes: impl Fn(Value) -> [u8; BYTES],
        ) {
            for (slot, &value) in stored.as_chunks_mut().0.iter_mut().zip(values) {
                *slot = bytes(value);
            }
        }
        match (self.kind, self.bytes) {
            (Kind::Float, 4) => fill(values, stored, |value| (value.float() as f32).to_le_bytes()),
            (Kind::Float, _) => fill(values, stored, |value| value.float().to_le_bytes()),
            (_, 1) => fill(values, stored, |value| [value.0 as u8]),
            (_, 4) => fill(values, stored, |value| (value.0 as u32).to_le_bytes()),
            (_, 8) => fill(values, stored, |value| (value.0 as u64).to_le_bytes()),
            _ => fill(values, stored, |value| value.0.to_le_bytes()),
        }
    }

    /// Whether `stored` holds only values that can be stored in no other way: no zero with a sign,
    /// no NaN but the usual one, no `true` but 1.
    pub fn is_plain(self, stored: &[u8]) -> bool {
        match (self.kind, self.bytes) {
            (Kind::Bool, _) => stored.iter().fold(0, |all, byte| all | byte) <= 1,
            (Kind::Float, 2) => self.are_plain_floats::<2>(stored),
            (Kind::Float, 4) => self.are_plain_floats::<4>(stored),
            (Kind::Float, _) => self.are_plain_floats::<8>(stored),
            _ => true,
        }
    }

    fn are_plain_floats<const BYTES: usize>(self, stored: &[u8]) -> bool {
        let [infinity, nan] = match BYTES {
            2 => [f16::INFINITY, f16::NAN].map(|it| it.to_bits().into()),
            4 => [f32::INFINITY, f32::NAN].map(|it| it.to_bits().into()),
            _ => [f64::INFINITY, f64::NAN].map(f64::to_bits),
        };
        let sign = 1 << (8 * BYTES - 1);
        // A fold with no early exit is compiled to vector instructions.
        self.words::<BYTES>(stored).fold(true, |plain, word| {
            plain & (word != sign) & ((word & !sign <= infinity) | (word == nan))
        })
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let order = match (self.bytes, self.big_endian) {
            (1, _) => '|',
            (_, true) => '>',
            (_, false) => '<',
        };
        write!(f, "{order}{}{}", ['b', 'u', 'i', 'f', 'V'][self.kind as usize], self.bytes)
    }
}
