use super::*;
use crate::contest::Answer;

#[test]
fn the_order_is_the_problems() {
    let turns = [Rot90Cw, Rot180, Rot270Cw];
    assert_eq!(CANDIDATES[4..7], turns.map(|turn| FlipLr.then(turn)));
    assert_eq!(
        CANDIDATES.map(|transform| Answer::from(transform).code()),
        [1, 2, 3, 4, 5, 5, 5, 6]
    );
}

#[test]
fn a_motion_is_its_transform() {
    for candidate in candidates(&crate::contest::suite::sample()) {
        let (mirrored, turns) = candidate.motion();
        let start = if mirrored { FlipLr } else { Identity };
        assert_eq!((0..turns).fold(start, |so_far, _| so_far.then(Rot90Cw)), candidate.transform);
    }
    assert_eq!(
        Formula(Rot90Cw, Base::One).worked(3, Point::new(1, 0)),
        "a[1][2] → b[2][3+1-1] = b[2][3]"
    );
}

#[test]
fn formulas_move_a_cell_as_the_engine_does() {
    // With n = 7, i = 1 and j = 2.
    let values = [("n-1-i", "5"), ("n-1-j", "4"), ("i", "1"), ("j", "2")];
    for transform in Transform::ALL {
        let worked = values
            .iter()
            .fold(Formula(transform, Base::Zero).to_string(), |text, (a, b)| text.replace(a, b));
        let (x, y) = transform.map_point((2, 1), (7, 7));
        assert_eq!(worked, format!("b[{y}][{x}]"));
    }
}
