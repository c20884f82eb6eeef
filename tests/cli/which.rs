use gridsym::Transform::*;
use image::{DynamicImage, ImageEncoder, Rgba, RgbaImage, codecs::jpeg::JpegEncoder};
use serde_json::json;

use crate::support::{Folder, exif, moved, noise, png_file};

fn texts(a: &str, b: &str) -> Folder {
    let folder = Folder::new();
    folder.write("a", a).write("b", b);
    folder
}

#[test]
fn one_picture_is_one_grid_in_every_encoding() {
    let bilevel =
        RgbaImage::from_fn(13, 5, |x, y| Rgba(if x < 2 * y { [0, 0, 0, 255] } else { [255; 4] }));
    for picture in [bilevel, noise(23, 17, 1)] {
        let folder = Folder::new();
        folder.save("turned.png", moved(&picture, Transverse));
        let picture = DynamicImage::from(picture);
        let mut forms: Vec<(_, DynamicImage)> = vec![
            ("a.png", picture.to_rgba16().into()),
            ("b.png", picture.to_rgb8().into()),
            ("a.bmp", picture.to_rgb8().into()),
            ("a.webp", picture.to_rgba8().into()),
            ("a.tiff", picture.to_rgb16().into()),
        ];
        if picture.width() == 13 {
            forms.extend([
                ("c.png", picture.to_luma_alpha8().into()),
                ("b.tiff", picture.to_luma16().into()),
            ]);
            forms.extend([
                ("b.bmp", picture.to_luma8().into()),
                ("a.gif", picture.to_rgba8().into()),
            ]);
        }
        for (name, form) in forms {
            assert_eq!(
                folder.save(name, form).run(&format!("which {name} turned.png"), 0).out,
                "transverse\n"
            );
        }
    }
}

#[test]
fn netpbm_is_compared_by_colour() {
    let folder = Folder::new();
    folder.write("a", "P1\n# no blanks\n3 2\n100\n000");
    let far_apart = format!("P1{:5000}3 2 001000", "");
    let forms: [&[u8]; 5] = [
        far_apart.as_bytes(),
        b"P4 3#dirty padding\n2\n\x3f\x0a",
        b"P2 3 2 15 15 15 0 15 15 15",
        b"P5\r\n3 2\r\n255\r\n\xff\xff\0\xff\xff\xff",
        b"P3 3 2 1  1 1 1 1 1 1 0 0 0  1 1 1 1 1 1 1 1 1",
    ];
    for form in forms {
        assert_eq!(folder.write("b", form).run("which a b", 0).out, "flip-lr\n");
    }
}

#[test]
fn a_first_pixel_of_ten_is_not_taken_for_the_headers_line_feed() {
    let folder = Folder::new();
    folder.write("a", "P2 2 1 255 10 20");
    for form in ["P5 2 1 255\r\n\x14", "P5 2 1 255\r\n\n\x14", "P5 2 1 255\n\n\x14\n"] {
        assert_eq!(folder.write("b", form).run("which a b", 0).out, "identity\nflip-tb\n");
    }
}

/// An uncompressed 8×2 TIFF of one bit a pixel, with further tags of one short each.
fn tiff(rows: [u8; 2], photometric: u16, more: &[(u16, u16)]) -> Vec<u8> {
    let mut tags =
        [&[(256, 8), (257, 2), (258, 1), (262, photometric), (273, 8), (279, 2), (320, 10)], more]
            .concat();
    // A further tag replaces a usual one of the same number.
    tags.reverse();
    tags.sort_by_key(|&(tag, _)| tag);
    tags.dedup_by_key(|&mut (tag, _)| tag);
    let entry = |&(tag, value): &(u16, u16)| [tag, 3, if tag == 320 { 6 } else { 1 }, 0, value, 0];
    let white_then_black = [65535, 0, 65535, 0, 65535, 0];
    let header = [0x4949, 42, 22, 0, u16::from_le_bytes(rows)].into_iter().chain(white_then_black);
    let words = header.chain([tags.len() as u16]).chain(tags.iter().flat_map(entry)).chain([0, 0]);
    words.flat_map(u16::to_le_bytes).collect()
}

#[test]
fn tiff_bits_are_read_in_every_convention() {
    let folder = Folder::new();
    folder.write("a", b"P4 8 2\n\xc0\x10");
    let forms = [
        tiff([0xc0, 0x10], 0, &[]),
        tiff([0x3f, 0xef], 1, &[]),
        tiff([0xc0, 0x10], 3, &[]),
        tiff([0x03, 0x08], 0, &[(266, 2)]),
        tiff([0x10, 0xc0], 0, &[(274, 4)]),
    ];
    for form in forms {
        assert_eq!(folder.write("b", form).run("which a b", 0).out, "identity\n");
    }
}

#[test]
fn only_visible_colour_counts_and_all_sixteen_bits() {
    let folder = Folder::new();
    folder.save("a.png", RgbaImage::from_raw(2, 1, vec![9, 8, 7, 0, 5, 5, 5, 255]).unwrap());
    let keyed = |rows| {
        png_file((2, 1), rows, |info| {
            (info.bit_depth, info.trns) = (png::BitDepth::Sixteen, Some(vec![1, 2].into()))
        })
    };
    assert_eq!(
        folder.write("b", keyed(&[1, 2, 5, 5])).run("which a.png b", 0).out,
        "identity\nflip-tb\n"
    );
    assert_eq!(
        folder.write("b", keyed(&[1, 2, 5, 6])).json("which a.png b", 1)["closest"]["differing"],
        1
    );
}

#[test]
fn a_near_miss_is_measured_and_marked() {
    let (folder, before) = (Folder::new(), noise(200, 300, 2));
    let mut after = moved(&before, Rot270Cw);
    after.get_pixel_mut(150, 90)[1] ^= 0x80;
    let closest =
        folder.save("a.png", before).save("b.png", after).json("which a.png b.png --diff d.png", 1);
    let error = 128.0 / (3.0 * 200.0 * 300.0);
    let expected = json!({"transform": "rot270cw", "differing": 1, "first": {"x": 150, "y": 90}, "mean_error": error});
    assert_eq!(closest, json!({"matches": [], "closest": expected}));

    let diff = folder.open("d.png");
    let coloured =
        |colour| diff.enumerate_pixels().filter(move |it| it.2.0 == colour).map(|(x, y, _)| (x, y));
    assert_eq!(Vec::from_iter(coloured([255, 0, 0, 255])), [(150, 90)]);
    assert!(
        coloured([0, 80, 255, 255])
            .filter(|&(x, y)| x.abs_diff(150) < 9 && y.abs_diff(90) < 9)
            .count()
            > 30
    );
    folder.refuses("which a.png b.png --diff b.png", "would be overwritten");
}

fn jpeg(picture: &RgbaImage, orientation: u8) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 95);
    encoder.set_exif_metadata(exif(orientation)).unwrap();
    encoder.encode_image(&DynamicImage::from(picture.clone()).to_rgb8()).unwrap();
    file
}

#[test]
fn a_photograph_is_taken_as_shown() {
    let (folder, picture) = (
        Folder::new(),
        RgbaImage::from_fn(40, 24, |x, y| Rgba([6 * x as u8, 9 * y as u8, 0, 255])),
    );
    folder.write("a", jpeg(&picture, 6)).save("b.png", moved(&picture, Rot90Cw));
    assert!(folder.run("which a b.png", 1).err.contains("--tolerance"));
    let shown = folder.run("which a b.png --tolerance 4 --as numpy", 0);
    assert!(shown.out == "a\n" && shown.err.contains("warning: a: most tools ignore"));
    assert_eq!(folder.run("which a b.png --tolerance 4 --stored", 0).out, "rot90cw\n");
}

#[test]
fn a_wrong_guess_is_no_mismatch() {
    let pairs = [
        ("1 22 333", "1\n22\n333", "rot90cw\ntranspose\n"),
        ("a b\nc d", "ca\n  \ndb", "rot90cw\n"),
        ("ab \ncd \n", "ba\ndc\n", "flip-lr\n"),
        ("1,2,\n3,4,\n,,\n", "3;4\n1;2\n", "flip-tb\n"),
    ];
    for (a, b, expected) in pairs {
        let done = texts(a, b).run("which a b", 0);
        assert!(
            done.out == expected && done.err.starts_with("note:"),
            "{a:?}: {}{}",
            done.out,
            done.err
        );
    }
    assert_eq!(
        texts("abc\ndef", "abcd\nefgh").json("which a b", 1),
        json!({"matches": [], "closest": null})
    );
    assert_eq!(texts("ab", "cd").run("which a b --as contest", 1).out, "7\n");
}

#[test]
fn nothing_comes_close_only_if_the_closest_is_far_and_does_not_stand_out() {
    let is_far = |a, b| texts(a, b).run("which a b", 1).out.contains("Nothing comes close");
    assert!(is_far("abcdefghi", "rstuvwxyz"));
    // It stands out; it differs in two cells; it differs in few of the cells that are drawn.
    assert!(!is_far("abcdefgh", "abcdexyz"));
    assert!(!is_far("ab", "cd"));
    assert!(!is_far(".########aaa########.", ".########bbb########."));
    // Masks that share only their background are unrelated.
    assert!(is_far("P1 16 1 0000001111000000", "P1 16 1 0110000000000110"));
    assert!(is_far("P1 16 1 1111110000111111", "P1 16 1 1001111111111001"));
    assert!(!is_far("P1 16 1 0111110000111110", "P1 16 1 0111111111111110"));
}

#[test]
fn a_tolerance_draws_a_warning_only_if_it_hides_every_difference() {
    let warns =
        |a, b| texts(a, b).run("which a b --tolerance 1", 0).err.contains("every candidate");
    assert_eq!(
        [warns("1 2", "1 2"), warns("1 9", "1 9"), warns("1 1", "1 1")],
        [true, false, false]
    );
    assert!(!texts("1 2", "3 4").run("which a b", 1).err.contains("--cells numbers"));
}

#[test]
fn cells_are_escaped_when_drawn() {
    let out = texts("a\x07\nbc", "ba\nc\x07").run("which a b --explain", 0).out;
    assert!(
        out.contains(r"\u{7}") && !out.contains('\x07') && out.ends_with("\nrot90cw\n"),
        "{out}"
    );
}

#[test]
fn bad_files_are_named_with_the_cause() {
    let folder = Folder::new();
    let cut = |name: &str| {
        let whole = folder.save(name, noise(30, 30, 3)).read(name);
        whole[..whole.len() / 2].to_vec()
    };
    let photograph = jpeg(&noise(30, 30, 3), 1);
    let indexed = |info: &mut png::Info| {
        (info.color_type, info.palette) = (png::ColorType::Indexed, Some(vec![0; 6].into()))
    };
    let thumbnail = [&[0xff, 0xd8, 0xff, 0xe2, 0, 6][..], &[0xff, 0xd8, 0xff, 0xd9]].concat();
    let mut huge_bitmap = cut("a.bmp");
    huge_bitmap[18..26].copy_from_slice(&[0, 0, 1, 0, 0, 0, 1, 0]);
    let bad: [(&[u8], _); 20] = [
        (&cut("a.png"), "cut off"),
        (&cut("a.webp"), "cut off"),
        (&cut("a.bmp"), "cut off"),
        (&cut("a.tiff"), "cut off"),
        (&photograph[..photograph.len() - 99], "cut off"),
        (&png_file((2, 1), &[1, 2], indexed), "row 1, column 2: the index is beyond the palette"),
        (&[&thumbnail, &photograph[2..photograph.len() - 99]].concat(), "cut off"),
        (&huge_bitmap, "--max-cells"),
        (&tiff([0, 0], 3, &[(256, 4), (258, 2)]), "too short"),
        (b"P5 0 5 255 ", "no cells"),
        (b"P2\n2 1\n\n9\n1 x", "line 5"),
        (b"P5 2 1 300 \x01\x2c\x01\x2d", "column 2: a sample is above the maximum"),
        (b"P6 2 1 9 \x09\x09\x09\x09\x0a\x09", "column 2: a sample is above the maximum"),
        (b"P6 1 1 255 xy", "cut off"),
        (b"P5 16000 16000 255 x", "cut off"),
        (b"P6 60000 60000 255 x", "--max-cells"),
        (b"P5 2 1 9 \x09\x0a", "column 2: a sample is above the maximum"),
        (b"P1 2 1\n1 0 1", "more follows"),
        (b"\0\x01\x02", "nor a PNG"),
        (b"ab\ncd", "is an image"),
    ];
    for (content, cause) in bad {
        let message = folder.write("bad", content).run("which bad a.png", 2).err;
        assert!(message.starts_with("error: bad") && message.contains(cause), "{message}");
    }
}
