//! Where the tiles of an image stand.

/// The widest margin or spacing that is worth a guess.
const WIDEST_GAP: usize = 8;

/// All in pixels, with the meanings that Tiled gives them.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub tile: (usize, usize),
    /// Before the first column and the first row.
    pub margin: usize,
    /// Between tiles.
    pub spacing: usize,
}

impl Lattice {
    /// The columns and rows of an image, if the tiles fit it.
    pub fn shape(self, (width, height): (usize, usize)) -> Option<(usize, usize)> {
        self.count(self.tile.0, width).zip(self.count(self.tile.1, height))
    }

    /// Sheets are saved with and without a last spacing, and with and without a far margin.
    fn count(self, tile: usize, side: usize) -> Option<usize> {
        let (count, rest) = self.fill(tile, side)?;
        let ends = [0, self.margin, self.spacing, self.margin.saturating_add(self.spacing)];
        ends.iter().any(|end| end % tile.saturating_add(self.spacing) == rest).then_some(count)
    }

    /// How many tiles a side holds, and the pixels that are left after the last.
    fn fill(self, tile: usize, side: usize) -> Option<(usize, usize)> {
        let after_first = side.checked_sub(self.margin)?.checked_sub(tile)?;
        let step = tile.saturating_add(self.spacing);
        Some((after_first / step + 1, after_first % step))
    }

    /// The top left pixel of a tile.
    pub fn corner(self, (column, row): (usize, usize)) -> (usize, usize) {
        let along = |index, tile: usize| self.margin + index * tile + index * self.spacing;
        (along(column, self.tile.0), along(row, self.tile.1))
    }

    /// The few sizes of tile nearest to `asked` that fit all of `sides`, in order.
    pub fn sizes_that_fit(self, sides: &[usize], asked: usize) -> Vec<usize> {
        let fits = |&tile: &usize| sides.iter().all(|&side| self.count(tile, side).is_some());
        let mut sizes = Vec::from_iter((1..=sides[0]).filter(fits));
        sizes.sort_by_key(|size| size.abs_diff(asked));
        sizes.truncate(6);
        sizes.sort_unstable();
        sizes
    }

    /// The few narrowest gaps with which this tile fits, and has the same margin all round.
    pub fn gaps_that_fit(self, (width, height): (usize, usize)) -> Vec<Self> {
        let mut found = Vec::new();
        for margin in 0..=WIDEST_GAP {
            for spacing in 0..=WIDEST_GAP {
                let other = Self { margin, spacing, ..self };
                let across = other.fill(self.tile.0, width);
                let down = other.fill(self.tile.1, height);
                let Some(((columns, right), (rows, bottom))) = across.zip(down) else { continue };
                let is_even = right == bottom && (right == margin || right == margin + spacing);
                if is_even && (spacing == 0 || columns.max(rows) > 1) {
                    found.push((right != margin, other));
                }
            }
        }
        found.sort_by_key(|(has_last_spacing, it)| {
            it.margin + it.spacing + usize::from(*has_last_spacing)
        });
        found.into_iter().take(3).map(|(_, lattice)| lattice).collect()
    }
}
