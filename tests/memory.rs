//! `matches` and `closest` allocate nothing the size of a grid.

use gridsym::{Cell, Grid, Transform};

/// A blank grid takes every pass, noise ends most of them early, and a near miss is counted through.
fn check<C: Cell>(values: [C; 2], sizes: &[(usize, usize)], fraction: u64) {
    let mut random = fastrand::Rng::with_seed(1205);
    for &(width, height) in sizes {
        let blank = Grid::from_fn(width, height, |_, _| values[0]);
        let noise = Grid::from_fn(width, height, |_, _| values[random.usize(..2)]);
        for before in [blank, noise] {
            let after = gridsym::apply(Transform::Rot90Cw, &before);
            let mut near = after.clone();
            let (x, y) = (height / 3, width / 3);
            near.set(x, y, values[usize::from(after.get(x, y) == Some(values[0]))]);
            let taken = allocation_counter::measure(|| {
                assert!(gridsym::matches(&before, &before).contains(Transform::Identity));
                assert!(gridsym::matches(&before, &after).contains(Transform::Rot90Cw));
                assert!(gridsym::matches(&before, &near).is_empty());
                assert_eq!(gridsym::closest(&before, &near).unwrap().differing, 1);
            });
            let grid_bytes = before.as_bytes().len() as u64;
            assert!(taken.bytes_max < grid_bytes / fraction, "{width}×{height}: {taken:?}");
        }
    }
}

#[test]
fn comparing_takes_a_small_fraction_of_a_grid() {
    check([0_u8, 9], &[(2048, 2048), (1 << 19, 1), (1, 1 << 19)], 10);
    check([[0_u8; 3], [1, 2, 3]], &[(2048, 1536)], 10);
    // The one block that is held is no smaller for bits, though the grid is.
    check([false, true], &[(4096, 4096)], 5);
}
