use image::{GenericImageView, Rgb, RgbImage, metadata::Orientation};
use proptest::prelude::*;

use super::*;
use crate::engine::{
    Size,
    testing::{naive_apply, on_every_back_end, pair, seeded},
};

/// Small shapes, and long ones that end on or beside the edge of a block.
fn size() -> impl Strategy<Value = Size> {
    let long = prop::sample::select(vec![64_usize, 256, 1024, 2048, 4096]);
    let long = (long, 0..3_usize).prop_map(|(edge, past)| edge + past - 1);
    prop_oneof![
        (1..12_usize).prop_map(|side| (side, side)),
        (60..70_usize).prop_map(|side| (side, side)),
        (1..40_usize, 1..40_usize),
        (long.clone(), 1..4_usize),
        (1..4_usize, long),
    ]
    .prop_map(|(width, height)| Size { width, height })
}

/// `images` are those of a grid under each transform, in order.
fn naive_closest<C: Cell>(images: &[Grid<C>; 8], after: &Grid<C>) -> Option<Difference> {
    let mut differences = Vec::new();
    for (transform, image) in Transform::ALL.into_iter().zip(images) {
        if image.width() == after.width() {
            let points = (0..after.height()).flat_map(|y| (0..after.width()).map(move |x| (x, y)));
            let wrong = Vec::from_iter(points.filter(|&(x, y)| image.get(x, y) != after.get(x, y)));
            let first = wrong.first().copied();
            differences.push(Difference { transform, differing: wrong.len(), first });
        }
    }
    differences.into_iter().min_by_key(|difference| difference.differing)
}

fn check<C: Cell>(seed: u64, size: Size, values: [C; 2]) {
    let [before, after] = &pair(seed, size, values);
    let images = Transform::ALL.map(|transform| naive_apply(transform, before));
    let equal = Transform::ALL.into_iter().zip(&images).filter(|(_, image)| *image == after);
    let expected = (equal.map(|(transform, _)| transform).collect(), naive_closest(&images, after));
    on_every_back_end(|| {
        assert!(Transform::ALL.map(|transform| apply(transform, before)) == images);
        assert_eq!((matches(before, after), closest(before, after)), expected);
        assert_eq!(
            expected.1.and_then(|best| difference(best.transform, before, after)),
            expected.1
        );
        assert!(before.view().to_grid() == *before);
    });
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_cell_type_follows_the_index_formulas(seed: u64, size in size()) {
        check(seed, size, [false, true]);
        check(seed, size, [7_u8, 9]);
        check(seed, size, [0x0102_i16, 0x0202]);
        check(seed, size, [[1_u8, 2, 3], [1, 2, 4]]);
        check(seed, size, [0x0102_0304_u32, 0x0102_0404]);
        check(seed, size, [[1_u16, 2, 3], [1, 2, 0x103]]);
        check(seed, size, [1, 1_u64 << 63 | 1]);
    }

    #[test]
    fn the_canonical_form_is_the_least_image(seed: u64, width in 1..9_usize, height in 1..9_usize, allowed: u8) {
        let size = Size { width, height };
        let ([grid, _], allowed) = (pair(seed, size, [1_i16, -256]), TransformSet::from_bits(allowed));
        let images = allowed.closure().iter().map(|it| (naive_apply(it, &grid), it));
        let least = images.clone().min_by_key(|(image, _)| (image.height(), image.as_slice().to_vec())).unwrap();
        assert_eq!(&canonical(&grid, allowed), &least);
        for (image, _) in images {
            assert_eq!(&canonical(&image, allowed).0, &least.0);
        }
    }

    #[test]
    fn the_image_crate_agrees_on_a_cropped_view(seed: u64, size in size()) {
        let Size { width, height } = size;
        let mut random = fastrand::Rng::with_seed(seed);
        let photo = RgbImage::from_fn(width as u32 + 3, height as u32 + 2, |_, _| Rgb([0; 3].map(|_| random.u8(..))));
        let whole = GridRef::<[u8; 3]>::from_bytes(&photo, width + 3, height + 2, 3 * (width + 3)).unwrap();
        for transform in Transform::ALL {
            let mut theirs = image::DynamicImage::from(photo.view(2, 1, width as u32, height as u32).to_image());
            theirs.apply_orientation(Orientation::from_exif(transform.exif()).unwrap());
            let ours = apply(transform, whole.crop(2, 1, width, height).unwrap());
            assert!(ours.as_bytes() == theirs.as_bytes());
        }
    }
}

#[test]
fn grids_of_many_blocks_follow_them_too() {
    check(1, Size::new(8200, 265), [false, true]);
    check(2, Size::new(131_075, 2), [false, true]);
    check(3, Size::new(1025, 257), [0_u8, 1]);
    check(4, Size::new(16_385, 2), [0_u8, 1]);
    check(5, Size::new(513, 1025), [0_u64, 1]);
}

#[test]
fn empty_grids_match_by_shape() {
    let (wide, tall) = (Grid::<u8>::new(3, 0), Grid::<u8>::new(0, 3));
    assert_eq!(matches(&wide, &wide), TransformSet::FLIPS);
    assert_eq!(apply(Transform::Rot90Cw, &wide), tall);
    assert_eq!(closest(&tall, &tall).map(|closest| closest.differing), Some(0));
    assert_eq!(closest(&wide, &Grid::new(1, 1)), None);
    assert_eq!(difference(Transform::Identity, &wide, &tall), None);
    assert_eq!(canonical(&tall, TransformSet::ALL).0, wide);
    assert_eq!((tall.rows().len(), tall.view().rows().len()), (3, 3));
}

#[test]
fn buffers_of_the_wrong_shape_are_refused() {
    let cells = [0_u32; 6];
    assert!(GridRef::with_stride(&cells, 2, 2, 4).is_ok());
    for (width, height, stride) in
        [(2, 2, 5), (3, 2, 2), (1, 2, usize::MAX), (usize::MAX, 1, usize::MAX)]
    {
        assert!(GridRef::with_stride(&cells, width, height, stride).is_err());
    }
    assert_eq!(
        GridRef::new(&cells, 2, 2).unwrap_err().to_string(),
        "6 cells do not make a 2×2 grid"
    );

    let grid = GridRef::new(&cells, 3, 2).unwrap();
    assert!(grid.crop(1, 0, 3, 1).is_none());
    let error = apply_into(Transform::Transpose, grid, &mut Grid::new(3, 2)).unwrap_err();
    assert_eq!(error.to_string(), "the result is 2×3, but the target is 3×2");
}

#[test]
#[should_panic = "outside the grid"]
fn an_index_past_the_end_of_a_row_does_not_reach_the_next() {
    let mut grid = Grid::<u8>::new(2, 3);
    grid[(1, 2)] = 7;
    assert_eq!(
        (grid.get(1, 2), grid.view_mut().width(), grid.view_mut().height()),
        (Some(7), 2, 3)
    );
    grid[(2, 0)] = 7;
}
