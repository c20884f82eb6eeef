//! What the cells of an image mean.

/// Red, green, blue and alpha, in 16 bits.
pub type Colour = [u16; 4];

pub const OPAQUE: u16 = u16::MAX;
pub const BLACK: Colour = [0, 0, 0, OPAQUE];
pub const WHITE: Colour = [u16::MAX; 4];
/// What every fully transparent pixel counts as.
pub const CLEAR: Colour = [0; 4];
/// A 16-bit sample is this many times the same 8-bit one.
pub const WIDEN: u16 = 257;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pixels {
    Palette(Vec<Colour>),
    /// A cell is grey, grey and alpha, RGB or RGBA. Samples go from 0 to `max`, and take two bytes,
    /// the high one first, where that is over 255.
    Samples {
        channels: usize,
        max: u16,
        /// The samples of the one colour that is transparent.
        key: Option<[u16; 3]>,
    },
}

impl Pixels {
    /// Samples that use all of `depth` bits.
    pub fn samples(channels: usize, depth: u8) -> Self {
        Self::Samples { channels, max: u16::MAX >> (16 - depth), key: None }
    }

    /// Makes a palette from 8-bit RGB entries, and alphas for the first of them.
    pub fn palette(rgb: &[u8], alphas: &[u8]) -> Self {
        let alphas = alphas.iter().chain(std::iter::repeat(&u8::MAX));
        let colour =
            |(&[r, g, b], &a): (&[u8; 3], &u8)| [r, g, b, a].map(|it| u16::from(it) * WIDEN);
        Self::Palette(rgb.as_chunks().0.iter().zip(alphas).map(colour).collect())
    }

    pub fn channels(&self) -> usize {
        match *self {
            Self::Palette(_) => 1,
            Self::Samples { channels, .. } => channels,
        }
    }

    pub fn is_grey(&self) -> bool {
        matches!(self, Self::Samples { channels: ..3, .. })
    }

    pub fn can_be_transparent(&self) -> bool {
        match self {
            Self::Palette(colours) => colours.iter().any(|colour| colour[3] != OPAQUE),
            Self::Samples { channels, key, .. } => key.is_some() || channels % 2 == 0,
        }
    }
}

/// Takes a sample from the scale of 0 to `max` to the nearest on the scale of 0 to `new_max`.
pub fn rescale(sample: u32, max: u32, new_max: u32) -> u32 {
    (sample * new_max + max / 2) / max
}
