//! Test grids in plain byte buffers, as a caller would hold them.

use std::marker::PhantomData;

use gridsym::{Cell, GridMut, GridRef, Transform};

/// A cell type, with what the table needs to know of it.
pub trait Kind: Cell {
    const NAME: &str;
    const BITS: usize;
}

macro_rules! kinds {
    ($($cell:ty: $name:literal $bits:literal),*) => {$(
        impl Kind for $cell {
            const NAME: &str = $name;
            const BITS: usize = $bits;
        }
    )*};
}

kinds!(u8: "bytes" 8, [u8; 3]: "RGB" 24, u32: "u32" 32);

pub struct Sheet<C> {
    pub bytes: Vec<u8>,
    pub size: (usize, usize),
    cell: PhantomData<C>,
}

impl<C: Kind> Sheet<C> {
    /// Not zeros: untouched pages of those are all one page, which would stay in the cache.
    pub fn blank(size: (usize, usize)) -> Self {
        Self {
            bytes: vec![u8::MAX; (size.0 * C::BITS).div_ceil(8) * size.1],
            size,
            cell: PhantomData,
        }
    }

    pub fn noise(size: (usize, usize)) -> Self {
        let mut sheet = Self::blank(size);
        fastrand::Rng::with_seed(1).fill(&mut sheet.bytes);
        sheet
    }

    fn stride(&self) -> usize {
        (self.size.0 * C::BITS).div_ceil(8)
    }

    pub fn view(&self) -> GridRef<'_, C> {
        GridRef::from_bytes(&self.bytes, self.size.0, self.size.1, self.stride()).unwrap()
    }

    pub fn apply_into(&self, transform: Transform, target: &mut Self) {
        let ((width, height), stride) = (target.size, target.stride());
        let target = GridMut::from_bytes(&mut target.bytes, width, height, stride).unwrap();
        gridsym::apply_into(transform, self.view(), target).unwrap();
    }

    /// The transformed sheet, checked against the index formula along rows spread over it.
    pub fn transformed(&self, transform: Transform) -> Self {
        let mut result = Self::blank(transform.map_size(self.size));
        self.apply_into(transform, &mut result);
        let (before, after) = (self.view(), result.view());
        for y in (0..self.size.1).step_by(61).chain([self.size.1 - 1]) {
            for x in 0..self.size.0 {
                let moved = transform.map_point((x, y), self.size);
                assert_eq!(after.get(moved.0, moved.1), before.get(x, y));
            }
        }
        result
    }
}
