//! Images of different encodings are made comparable, and nothing is lost on the way.

use image::{DynamicImage, ImageBuffer, Rgba};

use crate::support::{Folder, png_file};

type Deep = ImageBuffer<Rgba<u16>, Vec<u16>>;

/// It has more colours than a palette holds, and its rows are longer than a run that is decoded.
fn picture(colour: impl Fn(u16, u16) -> [u16; 4]) -> Deep {
    Deep::from_fn(1500, 2, |x, _| Rgba(colour((x % 256) as u16, (x / 256) as u16)))
}

#[test]
fn the_very_last_pixel_may_be_the_only_one_to_need_colour_alpha_or_sixteen_bits() {
    let opaque_colours = picture(|a, b| [a * 257, b * 257, 0, 65535]);
    let clear_greys = picture(|a, b| [a * 257, a * 257, a * 257, (b + 1) * 257]);
    let deep_greys = picture(|a, b| [256 * b + a, 256 * b + a, 256 * b + a, 65535]);
    let deep_clear_greys = picture(|a, b| [256 * b + a, 256 * b + a, 256 * b + a, 999]);
    let forms = [
        DynamicImage::from(deep_clear_greys).into_luma_alpha16().into(),
        DynamicImage::from(DynamicImage::from(opaque_colours).into_rgb8()),
        DynamicImage::from(clear_greys.clone()).into_luma_alpha8().into(),
        DynamicImage::from(clear_greys).into_luma_alpha16().into(),
        DynamicImage::from(deep_greys).into_luma16().into(),
    ];
    let folder = Folder::new();
    for form in forms {
        folder.save("a.png", form.clone()).save("b.png", form.to_rgba16());
        assert_eq!(folder.run("which a.png b.png", 0).out, "identity\nflip-tb\n");
        for channel in 0..4 {
            for step in [1, 257] {
                let mut changed = form.to_rgba16();
                let sample = &mut changed[(1499, 1)][channel];
                *sample = sample.checked_sub(step).unwrap_or(step);
                let result = folder.save("b.png", changed).json("which a.png b.png", 1);
                assert_eq!(result["closest"]["differing"], 1);
            }
        }
    }
}

#[test]
fn a_colour_that_is_named_transparent_is_like_any_other_transparent_one() {
    let keyed = |key: [u8; 3]| {
        png_file((2, 1), &[key, [7; 3]].concat(), |info| {
            info.color_type = png::ColorType::Rgb;
            info.trns = Some(key.iter().flat_map(|&sample| [0, sample]).collect());
        })
    };
    let folder = Folder::new();
    folder.write("a", keyed([1, 2, 3])).write("b", keyed([4, 5, 6]));
    assert_eq!(folder.run("which a b", 0).out, "identity\nflip-tb\n");
}

#[test]
fn hidden_colours_and_repeated_entries_do_not_count_in_one_encoding_either() {
    let folder = Folder::new();
    let with_alpha =
        |rows| png_file((2, 1), rows, |it| it.color_type = png::ColorType::GrayscaleAlpha);
    folder.write("a", with_alpha(&[1, 0, 9, 255])).write("b", with_alpha(&[2, 0, 9, 255]));
    folder.run("which a b", 0);
    let indexed = |rows| {
        png_file((2, 1), rows, |info| {
            info.color_type = png::ColorType::Indexed;
            info.palette = Some(vec![5, 5, 5, 6, 6, 6, 5, 5, 5].into());
        })
    };
    folder.write("a", indexed(&[0, 1])).write("b", indexed(&[2, 1])).run("which a b", 0);
}

#[test]
fn alpha_is_a_channel_of_the_error_only_where_there_is_transparency() {
    let folder = Folder::new();
    for (alpha, error) in [(255, 4.0), (254, 3.0)] {
        for (name, red) in [("a.png", 0), ("b.png", 12)] {
            folder.save(name, image::RgbaImage::from_pixel(1, 1, Rgba([red, 0, 0, alpha])));
        }
        let found = folder.json("which a.png b.png", 1)["closest"]["mean_error"].as_f64().unwrap();
        assert!((found - error).abs() < 0.02, "{found}");
    }
}

#[test]
fn the_mean_error_is_the_same_however_the_pictures_are_stored() {
    let folder = Folder::new();
    // Two of the eight pixels go from black to white, or to a fifth of it.
    let forms = [
        ("P1 8 1 11111111", "P1 8 1 00111111", 63.75),
        ("P2 8 1 255 0 0 0 0 0 0 0 0", "P2 8 1 255 51 51 0 0 0 0 0 0", 12.75),
        ("P2 8 1 5 0 0 0 0 0 0 0 0", "P2 8 1 5 1 1 0 0 0 0 0 0", 12.75),
        ("P2 8 1 65535 0 0 0 0 0 0 0 0", "P2 8 1 65535 13107 0 0 0 0 0 0 13107", 12.75),
    ];
    for (a, b, error) in forms {
        let result = folder.write("a", a).write("b", b).json("which a b", 1);
        assert_eq!(result["closest"]["mean_error"], error, "{b}");
    }
}
