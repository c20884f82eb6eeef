use super::*;
use crate::{
    Grid, GridRef, Transform, TransformSet,
    engine::{
        Size,
        kernel::CellSize,
        testing::{naive_apply, naive_matches, pair, pattern},
    },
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
    let touches =
        move |x, y| filled(x - 1, y) || filled(x + 1, y) || filled(x, y - 1) || filled(x, y + 1);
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

#[test]
fn cells_decide_under_any_set_of_transforms() {
    let grids: Vec<_> = (0..24)
        .flat_map(|seed| pair(seed, Size::new(2 + seed as usize % 2, 2), [0_u8, 1]))
        .collect();
    for allowed in (0..=u8::MAX).map(TransformSet::from_bits) {
        let mut classes = PlaneClasses::new(CellSize::BYTES1, allowed);
        let mut firsts = Vec::new();
        for grid in &grids {
            firsts.push(grid);
            let expected = firsts.iter().enumerate().find_map(|(class, first)| {
                let usable = naive_matches(first, grid) & allowed.with(Transform::Identity);
                Some(Member { class, transform: usable.first()? })
            });
            // Every fingerprint collides.
            assert_eq!(Some(classes.insert_under(0, grid.view().plane)), expected);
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
    assert_eq!(Transform::ALL.map(|transform| of(&naive_apply(transform, &grid))), [of(&grid); 8]);
    assert_ne!(of(&grid), of(&Grid::from_fn(11, 3, |x, y| x <= 3 * y)));
}
