//! `matches` and `closest` allocate nothing the size of a grid.

use gridsym::{Grid, Transform};

#[test]
fn comparing_takes_a_small_fraction_of_a_grid() {
    for (width, height) in [(2048, 2048), (1 << 19, 1), (1, 1 << 19)] {
        let before = Grid::<u8>::new(width, height);
        let after = gridsym::apply(Transform::Rot90Cw, &before);
        let taken = allocation_counter::measure(|| {
            assert!(!gridsym::matches(&before, &before).is_empty());
            assert!(!gridsym::matches(&before, &after).is_empty());
            assert!(gridsym::closest(&before, &after).is_some());
        });
        assert!(taken.bytes_max < (width * height / 10) as u64, "{taken:?}");
    }
}
