use super::{
    index::{Index, Keys},
    picture::Picture,
    *,
};
use crate::{
    Grid, Raster, Transform, apply,
    engine::{Point, Size},
};

type Photo = Grid<[u8; 3]>;

/// Waves of many lengths and colours, the longer ones stronger, as in a photograph.
fn scene(seed: u64, width: usize, height: usize) -> Photo {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut signed = || 2.0 * random.f32() - 1.0;
    let waves = Vec::from_iter((1..30).map(|nth| {
        let frequency = 4.0 * nth as f32;
        let tint = [(); 3].map(|()| (1.0 + 0.5 * signed()) * 20.0 / (nth as f32).sqrt());
        (frequency * signed(), frequency * signed(), 3.0 * signed(), tint)
    }));
    Grid::from_fn(width, height, |x, y| {
        let (x, y) = ((x as f32 + 0.5) / width as f32, (y as f32 + 0.5) / height as f32);
        let mut colour = [115.0; 3];
        for (across, down, phase, tint) in &waves {
            let wave = (across * x + down * y + phase).sin();
            (0..3).for_each(|channel| colour[channel] += wave * tint[channel]);
        }
        colour.map(|level| level as u8)
    })
}

fn edited(photo: &Photo, mut edit: impl FnMut(Point, [u8; 3]) -> [u8; 3]) -> Photo {
    Grid::from_fn(photo.width(), photo.height(), |x, y| edit(Point { x, y }, photo[(x, y)]))
}

fn picture(photo: &Photo) -> Picture {
    Picture::new(&photo.view().into()).unwrap()
}

fn is_copy(a: &Photo, transform: Transform, b: &Photo) -> bool {
    let rasters = [a, b].map(|it| Raster::from(it.view()));
    let [Some(a), Some(b)] = rasters.each_ref().map(Picture::new) else { return false };
    let reread = |nth: usize, part, detail| Picture::of_part(&rasters[nth], part, detail);
    pair::compare([&a, &b], transform, USUAL_LIKENESS, &reread) >= USUAL_LIKENESS
}

fn with_noise(photo: &Photo, seed: u64) -> Photo {
    let mut random = fastrand::Rng::with_seed(seed);
    edited(photo, |_, it| it.map(|it| it.saturating_add_signed(random.i8(-2..=2))))
}

#[test]
fn every_allowed_edit_is_a_copy_under_its_own_transform_only() {
    let (photo, mut random) = (scene(1, 240, 160), fastrand::Rng::with_seed(2));
    let edits = [
        ("noise", edited(&photo, |_, it| it.map(|it| it.saturating_add_signed(random.i8(-3..=3))))),
        ("brighter", edited(&photo, |_, it| it.map(|it| (f32::from(it) * 1.2) as u8))),
        ("darker", edited(&photo, |_, it| it.map(|it| (f32::from(it) * 0.8) as u8))),
        ("grey", edited(&photo, |_, [r, g, b]| [r / 4 + g / 2 + b / 4; 3])),
        ("smaller", scene(1, 96, 64)),
        ("stretched", scene(1, 200, 200)),
    ];
    for (name, edit) in edits {
        let copy = apply(Transform::Rot90Cw, &edit);
        for transform in Transform::ALL {
            assert_eq!(
                is_copy(&photo, transform, &copy),
                transform == Transform::Rot90Cw,
                "{name}"
            );
        }
    }
}

#[test]
fn an_edit_that_leaves_more_than_noise_is_excused() {
    let (photo, mut random) = (scene(1, 480, 320), fastrand::Rng::with_seed(2));
    let grain = Grid::from_fn(240, 160, |_, _| random.i8(-12..=12));
    let grainy =
        edited(&photo, |at, it| it.map(|it| it.saturating_add_signed(grain[(at.x / 2, at.y / 2)])));
    let blurred = edited(&grainy, |Point { x, y }, _| {
        let around = Size::square(3)
            .points()
            .map(|it| grainy[((x + it.x).clamp(1, 480) - 1, (y + it.y).clamp(1, 320) - 1)]);
        let around = Vec::from_iter(around);
        [0, 1, 2]
            .map(|channel| (around.iter().map(|it| u32::from(it[channel])).sum::<u32>() / 9) as u8)
    });
    let by_skipping = Grid::from_fn(160, 106, |x, y| photo[(3 * x, 3 * y)]);
    let pale = edited(&photo, |at, it| if at.y < 200 { it.map(|it| 200 + it / 5) } else { it });
    let bleached = edited(&pale, |_, it| it.map(|it| (f32::from(it) * 1.3) as u8));
    let vivid = edited(&photo, |at, [r, g, b]| [r.saturating_add((at.x / 6) as u8), g, b / 2]);
    let luma = |[r, g, b]: [f32; 3]| (0.299 * r + 0.587 * g + 0.114 * b) as u8;
    let grey = edited(&vivid, |_, it| [luma(it.map(f32::from)); 3]);
    let pairs = [
        ("blurred", &grainy, blurred),
        ("shrunk by skipping", &photo, by_skipping),
        ("bleached", &pale, bleached),
        ("made grey", &vivid, grey),
    ];
    for (name, original, copy) in pairs {
        assert!(is_copy(original, Transform::Identity, &copy), "{name}");
        assert!(is_copy(&copy, Transform::Identity, original), "{name}");
    }
}

#[test]
fn a_faint_picture_is_judged_by_its_own_contrast() {
    let faint = edited(&scene(1, 480, 320), |_, it| it.map(|it| 100 + it / 8));
    let in_word = |Point { x, y }| (200..224).contains(&x) && (100..108).contains(&y);
    let marked = edited(&faint, |at, it| it.map(|it| it - 2 * u8::from(in_word(at))));
    assert!(!is_copy(&faint, Transform::Identity, &marked));
}

#[test]
fn lookalikes_are_no_copies() {
    let photo = scene(1, 480, 320);
    let in_word = |Point { x, y }| (200..224).contains(&x) && (100..108).contains(&y);
    let lookalikes = [
        ("a word", edited(&photo, |at, it| if in_word(at) && at.x % 8 < 4 { [20; 3] } else { it })),
        ("another colour", edited(&photo, |_, [r, g, b]| [r.saturating_add(40), g, b / 2])),
        ("the next frame", edited(&photo, |Point { x, y }, _| photo[((x + 3).min(479), y)])),
        ("a shaken camera", edited(&photo, |Point { x, y }, _| photo[((x + 1).min(479), y)])),
        ("a tint", edited(&photo, |_, [r, g, b]| [r, g, b.saturating_add(10)])),
        ("night", edited(&photo, |_, it| it.map(|it| it / 2))),
    ];
    for (name, other) in lookalikes {
        assert!(!is_copy(&photo, Transform::Identity, &other), "{name}");
    }
    let mask = edited(&photo, |_, it| [it[0] & 0x80; 3]);
    let other_mask =
        edited(&mask, |at, it| if at == Point::new(9, 9) { [it[0] ^ 0x80; 3] } else { it });
    assert!(!is_copy(&mask, Transform::Identity, &other_mask));
}

#[test]
fn two_clear_skies_are_no_copies() {
    let sky = |seed| {
        let clouds = scene(seed, 200, 80);
        with_noise(
            &edited(&clouds, |at, it| {
                [100, 140, 200].map(|level| level + (at.y / 3) as u8 + it[0] / 32)
            }),
            seed,
        )
    };
    assert!(!is_copy(&sky(1), Transform::Identity, &sky(2)));
}

#[test]
fn a_drawing_is_a_copy_only_if_no_stroke_can_have_changed() {
    // Lines of small print, in which each letter is 6×8 pixels.
    let mut random = fastrand::Rng::with_seed(1);
    let ink = Grid::from_fn(400, 300, |_, _| random.bool());
    let is_print = |x: usize, y: usize| x % 8 < 6 && y % 24 < 8;
    let page = Grid::from_fn(800, 600, |x, y| {
        [if is_print(x, y) && ink[(x / 2, y / 2)] { 30 } else { 240 }; 3]
    });
    assert!(is_copy(&page, Transform::Identity, &with_noise(&page, 1)));

    let in_letter = |Point { x, y }| (400..402).contains(&x) && (240..244).contains(&y);
    let other = edited(
        &page,
        |at, it| if in_letter(at) { [(270 - u16::from(it[0])) as u8; 3] } else { it },
    );
    let smaller = Grid::from_fn(400, 300, |x, y| other[(2 * x, 2 * y)]);
    for lookalike in [other, smaller] {
        assert!(!is_copy(&page, Transform::Identity, &with_noise(&lookalike, 1)));
    }
}

/// Writes a 6 or an 8 of 6×10 pixels. They differ in one stroke of 2×2.
fn with_digit(photo: &Photo, corner: Point, is_eight: bool, ink: [u8; 3]) -> Photo {
    let rows = ["###", if is_eight { "#.#" } else { "#.." }, "###", "#.#", "###"];
    edited(photo, |at, colour| {
        let (x, y) = (at.x.wrapping_sub(corner.x) / 2, at.y.wrapping_sub(corner.y) / 2);
        if x < 3 && y < 5 && rows[y].as_bytes()[x] == b'#' { ink } else { colour }
    })
}

#[test]
fn one_digit_tells_two_pictures_apart_wherever_it_lies() {
    let mut random = fastrand::Rng::with_seed(1);
    let print = Grid::from_fn(120, 80, |x, y| {
        (5..115).contains(&x) && y % 16 > 10 && y < 70 && random.bool()
    });
    let form = Grid::from_fn(240, 160, |x, y| [if print[(x / 2, y / 2)] { 30 } else { 232 }; 3]);
    let in_lamplight =
        edited(&form, |at, it| it.map(|it| (usize::from(it) * (600 - at.x) / 600) as u8));
    let photo = scene(1, 240, 160);
    let pale = edited(&photo, |_, it| it.map(|it| 140 + it / 3));
    let materials = [
        ("a scan", &form, [30; 3], 12),
        ("a photographed page", &in_lamplight, [30; 3], 8),
        ("a caption", &photo, [255; 3], 4),
        ("a yellow date", &pale, [255, 190, 0], 2),
    ];
    for (name, ground, ink, grain) in materials {
        for (x, y) in [(0, 0), (234, 0), (117, 69), (0, 150), (234, 150)] {
            let [six, six_again, eight] = [false, false, true].map(|is_eight| {
                edited(&with_digit(ground, Point::new(x, y), is_eight, ink), |_, it| {
                    let by = random.i8(-grain..=grain);
                    it.map(|it| it.saturating_add_signed(by))
                })
            });
            assert!(is_copy(&six, Transform::Identity, &six_again), "{name} at {x}, {y}");
            assert!(!is_copy(&six, Transform::Identity, &eight), "{name} at {x}, {y}");
        }
    }
}

#[test]
fn shrinking_hides_no_digit_of_print() {
    let mut random = fastrand::Rng::with_seed(1);
    let print = Grid::from_fn(160, 120, |_, y| y % 16 > 12 && y < 100 && random.bool());
    let form = Grid::from_fn(640, 480, |x, y| [if print[(x / 4, y / 4)] { 30 } else { 232 }; 3]);
    let [six, eight] =
        [false, true].map(|it| with_digit(&form, Point::new(320, 440), it, [130; 3]));
    let quarter = Grid::from_fn(160, 120, |x, y| {
        let sum: u32 = (0..16).map(|it| u32::from(six[(4 * x + it % 4, 4 * y + it / 4)][0])).sum();
        [(sum / 16) as u8; 3]
    });
    assert!(!is_copy(&with_noise(&quarter, 1), Transform::Identity, &with_noise(&eight, 2)));
}

#[test]
fn edits_do_not_add_up_to_an_excuse_for_anything() {
    let disc =
        |side: usize, inside: &dyn Fn(usize, usize) -> [u8; 3]| {
            let radius =
                |x: usize, y: usize| (2 * x).abs_diff(side).pow(2) + (2 * y).abs_diff(side).pow(2);
            Grid::from_fn(side, side, |x, y| {
                if radius(x, y) < side * side { inside(x, y) } else { [0; 3] }
            })
        };
    let smooth = disc(300, &|x, y| [(x / 2) as u8, (y / 2) as u8, 150]);
    let rough = disc(200, &|x, y| [[20, 170][(x / 8 + y / 8) % 2] + (x / 4) as u8; 3]);
    assert!(!is_copy(&smooth, Transform::Identity, &rough));
}

#[test]
fn the_index_proposes_the_right_picture_and_transform_first() {
    let keys = |photo: &Photo| Keys::new(&picture(photo).sketches[0]);
    let mut index = Index::for_at_most(40);
    for id in 0..40 {
        index.insert(id, &keys(&scene(id as u64, 64, 64)));
    }
    for (id, transform) in (0..40).step_by(5).zip(Transform::ALL) {
        let copy = [keys(&apply(transform, &scene(id as u64, 90, 70)))];
        let best = index.propose(&copy, 0)[0];
        assert_eq!((best.id, best.transform), (id, transform));
        assert!(index.propose(&copy, id + 1).iter().all(|it| it.id > id));
    }
}
