use super::*;
use crate::engine::{Point, testing::on_every_back_end};

#[test]
fn a_thumbnail_is_the_mean_of_each_area() {
    on_every_back_end(check_means);
}

fn check_means() {
    let mut random = fastrand::Rng::with_seed(1);
    for [width, height, across, down] in
        [[23, 17, 5, 4], [9, 40, 9, 3], [4, 3, 8, 8], [31, 50, 7, 35]]
    {
        let (size, small) = (Size::new(width, height), Size::new(across, down));
        let photo = Grid::from_fn(width, height, |_, _| [(); 3].map(|()| random.u8(..)));
        let opaque = Grid::from_fn(width, height, |x, y| {
            let [red, green, blue] = photo[(x, y)];
            [red, green, blue, 255]
        });
        // Cut into this many parts, each pixel is a whole number of them, and so is each cell.
        let mean = |Point { x, y }, channel: usize| {
            let parts = size.points().map(|part| (x * width + part.x, y * height + part.y));
            let sum: f64 =
                parts.map(|(x, y)| f64::from(photo[(x / across, y / down)][channel])).sum();
            sum / size.area() as f64
        };
        for (plane, channels, error) in
            [(photo.view().plane, 3, 2.0), (opaque.view().plane, 4, 0.01)]
        {
            let found = of_image(&plane, &Pixels::samples(channels, 8), small, 0);
            for (at, sample) in found.as_slice().as_flattened().iter().enumerate() {
                let expected = mean(small.point(at / 3), at % 3);
                assert!((f64::from(*sample) / 257.0 - expected).abs() < error, "{size:?} at {at}");
            }
        }
    }
}

#[test]
fn a_very_long_image_has_a_thumbnail_too() {
    let strip = Grid::from_fn(70_000, 2, |x, y| [(x / 35_000) as u8, y as u8, 255]);
    let found = of_image(&strip.view().plane, &Pixels::samples(3, 8), Size::square(2), 0);
    for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        assert_eq!(found[(x, y)].map(|it| (f32::from(it) / 257.0).round() as usize), [x, y, 255]);
    }
}
