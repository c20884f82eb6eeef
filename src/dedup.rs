//! Sorting grids into copies of one another. A hash only proposes; cells decide.

use std::{fmt, hash::BuildHasher, marker::PhantomData};

use foldhash::quality::RandomState;
use hashbrown::HashTable;

use crate::{
    Cell, GridRef, Transform, TransformSet,
    kernel::{CellSize, Plane, PlaneRef},
    orient::{blocks, compare},
};

/// Grids sorted into classes of copies, under a set of allowed transforms.
///
/// The first grid of each class is kept. A later grid joins the earliest class whose first grid
/// an allowed transform turns into it. Grids may have any size. A repeat costs one look-up, and
/// any other grid usually two more passes.
///
/// ```
/// use gridsym::{Classes, GridRef, Transform, TransformSet};
///
/// let mut classes = Classes::new(TransformSet::FLIPS);
/// classes.insert(GridRef::new(b"abcd", 2, 2)?);
///
/// let mirrored = classes.insert(GridRef::new(b"badc", 2, 2)?);
/// assert_eq!((mirrored.class, mirrored.transform), (0, Transform::FlipLr));
///
/// let turned = classes.insert(GridRef::new(b"cadb", 2, 2)?);
/// assert_eq!((turned.class, classes.len()), (1, 2));
/// # Ok::<(), gridsym::ShapeError>(())
/// ```
#[derive(Clone)]
pub struct Classes<C> {
    planes: PlaneClasses,
    cell: PhantomData<C>,
}

/// Where a grid belongs among [`Classes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// Its class. Classes are numbered from 0 as they appear.
    pub class: usize,
    /// The first allowed transform that turns the first grid of the class into it.
    pub transform: Transform,
}

impl<C: Cell> Classes<C> {
    /// No grids yet. The identity is allowed whether or not it is in `allowed`.
    pub fn new(allowed: TransformSet) -> Self {
        Self { planes: PlaneClasses::new(C::SIZE, allowed), cell: PhantomData }
    }

    /// Finds the class of `grid`, or starts one with a copy of it.
    pub fn insert<'a>(&mut self, grid: impl Into<GridRef<'a, C>>) -> Member {
        self.planes.insert(grid.into().plane)
    }

    /// The first grid of a class, if there is such a class.
    pub fn get(&self, class: usize) -> Option<GridRef<'_, C>> {
        (class < self.len()).then(|| GridRef::of(self.planes.first(class)))
    }

    /// The number of classes.
    pub fn len(&self) -> usize {
        self.planes.len()
    }

    /// Whether nothing has been inserted.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<C: Cell> fmt::Debug for Classes<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries((0..).map_while(|class| self.get(class))).finish()
    }
}

/// [`Classes`] for a cell type known only by its size.
#[derive(Clone)]
pub struct PlaneClasses<S = RandomState> {
    allowed: TransformSet,
    firsts: Firsts,
    /// The orientations that have been seen, by their hash.
    known: HashTable<(u64, Member)>,
    /// The classes, by the fingerprint of their first grid.
    by_fingerprint: HashTable<(u64, usize)>,
    /// The least group that holds the allowed transforms.
    group: TransformSet,
    hasher: S,
    scratch: [Vec<u8>; 2],
}

/// The first grid of each class, end to end in one buffer.
#[derive(Clone)]
struct Firsts {
    cell: CellSize,
    bytes: Vec<u8>,
    places: Vec<(usize, (usize, usize))>,
}

impl Firsts {
    #[inline]
    fn get(&self, class: usize) -> PlaneRef<'_> {
        let (start, size) = self.places[class];
        Plane::new(&self.bytes[start..], self.cell, size)
    }

    /// Whether the transform of `member` turns the first grid of its class into `grid`.
    #[inline]
    fn turns_into(&self, Member { class, transform }: Member, grid: &PlaneRef) -> bool {
        let first = self.get(class);
        transform.map_size(first.size()) == grid.size()
            && if transform == Transform::Identity {
                first.bytes().starts_with(grid.bytes())
            } else {
                compare::any_difference(transform, &first, grid).is_none()
            }
    }
}

impl PlaneClasses {
    pub fn new(cell: CellSize, allowed: TransformSet) -> Self {
        Self::with_hasher(cell, allowed, RandomState::default())
    }
}

impl<S: BuildHasher> PlaneClasses<S> {
    fn with_hasher(cell: CellSize, allowed: TransformSet, hasher: S) -> Self {
        let firsts = Firsts { cell, bytes: Vec::new(), places: Vec::new() };
        let allowed = allowed.with(Transform::Identity);
        Self {
            allowed,
            firsts,
            known: HashTable::new(),
            by_fingerprint: HashTable::new(),
            group: allowed.closure(),
            hasher,
            scratch: Default::default(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.firsts.places.len()
    }

    pub fn first(&self, class: usize) -> PlaneRef<'_> {
        self.firsts.get(class)
    }

    pub fn insert(&mut self, grid: PlaneRef) -> Member {
        let Self {
            allowed,
            firsts,
            known,
            by_fingerprint,
            group,
            hasher,
            scratch: [scratch, other],
        } = self;
        let grid = packed(Transform::Identity, grid, scratch);
        let hash = hash_of(hasher, &grid);
        if let Some((_, member)) =
            known.find(hash, |old| old.0 == hash && firsts.turns_into(old.1, &grid))
        {
            return *member;
        }

        let fingerprint = fingerprint_under(*group, grid, hasher, other);
        let alike = by_fingerprint.iter_hash(fingerprint).filter(|old| old.0 == fingerprint);
        let join = |&(_, class): &(u64, usize)| {
            let transform = (compare::matches(&firsts.get(class), &grid) & *allowed).first()?;
            Some(Member { class, transform })
        };
        let member = alike
            .filter_map(join)
            .min_by_key(|member| member.class)
            .unwrap_or(Member { class: firsts.places.len(), transform: Transform::Identity });
        if member.class == firsts.places.len() {
            firsts.places.push((firsts.bytes.len(), grid.size()));
            firsts.bytes.extend_from_slice(grid.bytes());
            by_fingerprint.insert_unique(fingerprint, (fingerprint, member.class), |old| old.0);
        }
        known.insert_unique(hash, (hash, member), |old| old.0);
        member
    }
}

/// The transformed grid with no gaps and clean padding, so that equal grids have equal bytes.
#[inline]
pub(crate) fn packed<'a>(
    transform: Transform,
    grid: PlaneRef,
    scratch: &'a mut Vec<u8>,
) -> PlaneRef<'a> {
    let size = transform.map_size(grid.size());
    scratch.resize(grid.cell().bytes_for(size.0) * size.1, 0);
    let mut image = Plane::new(&mut scratch[..], grid.cell(), size);
    blocks::apply(transform, grid, image.view_mut());
    image.into_view()
}

#[inline]
fn hash_of(hasher: &impl BuildHasher, packed: &PlaneRef) -> u64 {
    hasher.hash_one((packed.width(), packed.bytes()))
}

/// A hash that all eight orientations of a grid share: for finding which grids are worth putting
/// into [`PlaneClasses`] together, when they cannot all be held at once.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn fingerprint(grid: PlaneRef) -> u64 {
    let hasher = foldhash::quality::FixedState::default();
    fingerprint_under(TransformSet::ALL, grid, &hasher, &mut Vec::new())
}

/// The least hash among the orientations that are greatest in size, and then at a few places. Copies
/// agree on which those are, and mostly there is only one to hash.
fn fingerprint_under(
    group: TransformSet,
    grid: PlaneRef,
    hasher: &impl BuildHasher,
    scratch: &mut Vec<u8>,
) -> u64 {
    const PROBES: usize = 8;
    let size = group.iter().map(|it| it.map_size(grid.size())).fold((0, 0), Ord::max);
    let mut leaders = group & compare::fitting(grid.size(), size);
    for probe in 1..=PROBES {
        if leaders.len() == 1 || grid.is_empty() {
            break;
        }
        // Off the diagonals, and inside, where pictures have their subject.
        let point = (size.0 * probe / (PROBES + 2), size.1 * (probe * 3 % 7 + 2) / 11);
        let cell = |it: Transform| grid.cell_at(it.inverse().map_point(point, size));
        let greatest = leaders.iter().map(cell).max();
        leaders = leaders.iter().filter(|&it| Some(cell(it)) == greatest).collect();
    }
    leaders.iter().map(|it| hash_under(it, grid, hasher, scratch)).fold(u64::MAX, u64::min)
}

/// A hash of the transformed grid. A large one is made a strip at a time, and never held whole.
#[inline]
fn hash_under(
    transform: Transform,
    grid: PlaneRef,
    hasher: &impl BuildHasher,
    scratch: &mut Vec<u8>,
) -> u64 {
    const STRIP: usize = 64;
    // Bits can be cut only between bytes.
    if grid.cell() == CellSize::BIT || grid.width().min(grid.height()) <= STRIP {
        return hash_of(hasher, &packed(transform, grid, scratch));
    }
    let (back, size) = (transform.inverse(), transform.map_size(grid.size()));
    let mut hash = 0;
    for top in (0..size.1).step_by(STRIP) {
        let rows = STRIP.min(size.1 - top);
        let [a, b] = [(0, top), (size.0 - 1, top + rows - 1)].map(|it| back.map_point(it, size));
        let source = grid.crop((a.0.min(b.0), a.1.min(b.1)), back.map_size((size.0, rows)));
        hash = hasher.hash_one((hash, hash_of(hasher, &packed(transform, source, scratch))));
    }
    hash
}

#[cfg(test)]
mod tests {
    use std::hash::{BuildHasherDefault, Hasher};

    use super::*;
    use crate::{
        Grid,
        testing::{naive_apply, naive_matches, pair, pattern},
    };

    fn count_patterns(size: usize) -> usize {
        let mut classes = Classes::new(TransformSet::ALL);
        for bits in 0..1 << (size * size) {
            classes.insert(&pattern(size, bits));
        }
        classes.len()
    }

    #[test]
    fn counts_patterns_as_oeis_a054247_does() {
        assert_eq!([1, 2, 3, 4].map(count_patterns), [2, 6, 102, 8548]);
    }

    #[test]
    #[ignore = "33 million grids, in 2 GB: run it with --release"]
    fn counts_patterns_of_five_by_five() {
        assert_eq!(count_patterns(5), 4_211_744);
    }

    /// Every way to add a cell to a shape, each trimmed to its bounds.
    fn grown(shape: GridRef<bool>) -> impl Iterator<Item = Grid<bool>> {
        let (width, height) = (shape.width() as isize, shape.height() as isize);
        let filled = move |x: isize, y: isize| shape.get(x as usize, y as usize) == Some(true);
        let touches = move |x, y| {
            filled(x - 1, y) || filled(x + 1, y) || filled(x, y - 1) || filled(x, y + 1)
        };
        let around = (-1..=height).flat_map(move |y| (-1..=width).map(move |x| (x, y)));
        around.filter(move |&(x, y)| !filled(x, y) && touches(x, y)).map(move |new| {
            let (left, top) = (new.0.min(0), new.1.min(0));
            let (right, bottom) = (width.max(new.0 + 1), height.max(new.1 + 1));
            Grid::from_fn((right - left) as usize, (bottom - top) as usize, |x, y| {
                let point = (x as isize + left, y as isize + top);
                point == new || filled(point.0, point.1)
            })
        })
    }

    #[test]
    fn counts_free_polyominoes_as_oeis_a000105_does() {
        let mut shapes = Classes::new(TransformSet::ALL);
        shapes.insert(&pattern(1, 1));
        for expected in [1, 2, 5, 12, 35, 108, 369, 1285, 4655] {
            let mut larger = Classes::new(TransformSet::ALL);
            for shape in (0..).map_while(|class| shapes.get(class)).flat_map(grown) {
                larger.insert(&shape);
            }
            assert_eq!(larger.len(), expected);
            shapes = larger;
        }
    }

    #[derive(Default)]
    struct AlwaysCollides;

    impl Hasher for AlwaysCollides {
        fn write(&mut self, _: &[u8]) {}

        fn finish(&self) -> u64 {
            0
        }
    }

    #[test]
    fn cells_decide_under_any_set_of_transforms() {
        let grids: Vec<_> =
            (0..24).flat_map(|seed| pair(seed, (2 + seed as usize % 2, 2), [0_u8, 1])).collect();
        for allowed in (0..=u8::MAX).map(TransformSet::from_bits) {
            let hasher = BuildHasherDefault::<AlwaysCollides>::default();
            let mut classes = PlaneClasses::with_hasher(CellSize::BYTES1, allowed, hasher);
            let mut firsts = Vec::new();
            for grid in &grids {
                firsts.push(grid);
                let expected = firsts.iter().enumerate().find_map(|(class, first)| {
                    let usable = naive_matches(first, grid) & allowed.with(Transform::Identity);
                    Some(Member { class, transform: usable.first()? })
                });
                assert_eq!(Some(classes.insert(grid.view().plane)), expected);
                firsts.truncate(classes.len());
            }
        }
    }

    #[test]
    fn a_fingerprint_made_in_strips_covers_every_one() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut grid = Grid::from_fn(130, 70, |_, _| random.u8(..));
        let expected = fingerprint(grid.view().plane);
        for transform in Transform::ALL {
            assert_eq!(fingerprint(crate::apply(transform, &grid).view().plane), expected);
        }
        for corner in [(0, 0), (129, 0), (0, 69), (129, 69)] {
            grid[corner] ^= 1;
            assert_ne!(fingerprint(grid.view().plane), expected);
            grid[corner] ^= 1;
        }
    }

    #[test]
    fn a_fingerprint_is_shared_by_orientations_only() {
        let grid = Grid::from_fn(11, 3, |x, y| x < 3 * y);
        let of = |grid: &Grid<bool>| fingerprint(grid.view().plane);
        assert_eq!(
            Transform::ALL.map(|transform| of(&naive_apply(transform, &grid))),
            [of(&grid); 8]
        );
        assert_ne!(of(&grid), of(&Grid::from_fn(11, 3, |x, y| x <= 3 * y)));
    }
}
