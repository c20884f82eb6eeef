use gridsym::Transform::{self, *};
use image::{DynamicImage, RgbImage, RgbaImage, imageops};
use serde_json::{Value, json};

use crate::support::{Folder, exif, moved, noise, npy, png_file};

/// Each group as "path transform, path transform".
fn groups(result: &Value) -> Vec<String> {
    let file = |file: &Value| {
        format!("{} {}", file["path"].as_str().unwrap(), file["transform"].as_str().unwrap())
    };
    let group = |group: &Value| {
        Vec::from_iter(group["files"].as_array().unwrap().iter().map(file)).join(", ")
    };
    result["groups"].as_array().unwrap().iter().map(|it| group(it).replace('\\', "/")).collect()
}

#[test]
fn copies_are_found_in_any_encoding_and_near_copies_are_not() {
    // Few enough colours for a palette, and too many.
    for picture in [noise(6, 4, 1), noise(30, 20, 1)] {
        let mut near = picture.clone();
        near[(1, 1)][2] ^= 1;
        let folder = Folder::new();
        folder
            .save("set/a.png", picture.clone())
            .save("set/near.png", near)
            .write("set/notes.txt", "No\ngrid");
        folder.save("set/deep/b.bmp", moved(&picture, Rot270Cw));
        folder
            .save("c.png", DynamicImage::from(moved(&picture, FlipTb)).to_rgb16())
            .write("set/unnamed", folder.read("c.png"));
        let expected = "set/a.png identity, set/deep/b.bmp rot270cw, set/unnamed flip-tb";
        assert_eq!(groups(&folder.json("dupes set set/a.png", 0)), [expected]);
    }
}

#[test]
fn a_large_group_stays_one_and_in_order() {
    let (folder, picture) = (Folder::new(), noise(3, 2, 1));
    let members = (100..200).zip(Transform::ALL.into_iter().cycle()).map(|(number, transform)| {
        folder.save(&format!("set/{number}.png"), moved(&picture, transform));
        format!("set/{number}.png {transform}")
    });
    let expected = Vec::from_iter(members).join(", ");
    assert_eq!(groups(&folder.json("dupes set", 0)), [expected]);
}

#[test]
fn named_text_and_exif_are_understood() {
    let folder = Folder::new();
    folder.write("a", "xy\nzz").write("b", "z,x\nz,y").write("c", "xw\nzz");
    assert_eq!(groups(&folder.json("dupes a b c", 0)), ["a identity, b rot90cw"]);
    folder.write("d", png_file((2, 2), &[1, 2, 3, 4], |_| ()));
    folder.write(
        "e",
        png_file((2, 2), &[1, 2, 3, 4], |info| info.exif_metadata = Some(exif(3).into())),
    );
    assert_eq!(groups(&folder.json("dupes d e", 0)), ["d identity, e rot180"]);
    assert_eq!(groups(&folder.json("dupes d e --stored", 0)), ["d identity, e identity"]);
}

#[test]
fn text_is_compared_by_value_only_when_it_is_called_numbers() {
    let folder = Folder::new();
    folder.write("a", "1 2\n3 4").write("b", "2.0 1.0\n4.0 3.0").run("dupes a b", 1);
    assert_eq!(groups(&folder.json("dupes a b --cells numbers", 0)), ["a identity, b flip-lr"]);
}

#[test]
fn across_keeps_only_leaks_and_a_bad_file_stops_nothing() {
    let folder = Folder::new();
    for (name, seed) in
        [("test/a.png", 1), ("train/a.png", 1), ("train/b.png", 2), ("train/c.png", 2)]
    {
        folder.save(name, noise(3, 3, seed));
    }
    let result =
        folder.write("train/bad.png", "<html>").json("dupes --across train test missing", 2);
    assert_eq!(groups(&result), ["test/a.png identity, train/a.png identity"]);
    assert_eq!(result["skipped"].as_array().unwrap().len(), 2);
    let counts = [("train", 3, 1), ("test", 1, 1), ("missing", 0, 0)]
        .map(|(path, files, copied)| json!({"path": path, "files": files, "copied": copied}));
    assert_eq!(result["across"], json!(counts));
    folder.refuses("dupes --across train", "two PATHs");
}

#[test]
fn a_dash_with_a_slash_is_a_folder_and_not_standard_input() {
    let folder = Folder::new();
    for name in ["-/a.png", "-/b.png"] {
        folder.save(name, noise(3, 3, 1));
    }
    let result = folder.json("dupes -- -/", 0);
    assert_eq!(groups(&result).len(), 1, "{result}");
}

#[test]
fn an_array_joins_only_images_that_all_store_its_numbers() {
    let indexed = |indices: [u8; 4], greys: [u8; 4]| {
        png_file((2, 2), &indices, |info| {
            info.color_type = png::ColorType::Indexed;
            info.palette = Some(greys.map(|grey| [grey; 3]).concat().into());
        })
    };
    let folder = Folder::new();
    folder.write("a.png", indexed([1, 0, 3, 2], [10, 20, 30, 40]));
    folder.write("b.png", indexed([0, 1, 2, 3], [50, 60, 70, 80]));
    folder.write("c.png", indexed([3, 2, 1, 0], [50, 60, 70, 80]));
    folder.write("d.npy", npy("|u1", "2, 2", &[2, 0, 3, 1]));
    let expected = ["./a.png identity, ./d.npy transverse", "./b.png identity, ./c.png rot180"];
    assert_eq!(groups(&folder.json("dupes .", 0)), expected);

    // This shows what a.png shows, by other numbers.
    folder.write("e.png", indexed([0, 1, 3, 2], [20, 10, 30, 40]));
    let expected =
        ["./a.png identity, ./e.png identity", "./b.png identity, ./c.png rot180, ./d.npy rot90cw"];
    assert_eq!(groups(&folder.json("dupes .", 0)), expected);
}

#[test]
fn bins_and_caches_are_searched_only_if_they_are_named() {
    let folder = Folder::new();
    folder.save("drive/live.png", noise(3, 3, 1));
    let bins = "$RECYCLE.BIN $Recycle.Bin RECYCLER .Trash-1000 .Trashes .local/share/Trash #recycle \
                @Recycle #snapshot @eaDir .@__thumb .thumbnails .cache/thumbnails .stversions";
    for bin in bins.split(' ') {
        folder.save(&format!("drive/{bin}/deep/old.png"), noise(3, 3, 1));
        assert!(folder.run("dupes drive", 1).err.contains("recycle bin"), "{bin}");
        folder.run(&format!("dupes drive/live.png drive/{bin}"), 0);
    }
    for own in ["trash", "recycled", "thumbnails", "#1", "@2x", ".private"] {
        folder.save(&format!("own/{own}/a.png"), noise(3, 3, 1));
    }
    folder.save("own/$Trasha.png", noise(3, 3, 1));
    assert_eq!(folder.run("dupes own", 0).out.matches("a.png").count(), 7);
}

#[test]
fn a_stack_of_pictures_draws_a_warning() {
    let (folder, warning) = (Folder::new(), "a stack of pictures is not looked into");
    for (shape, status) in [("4, 6, 6", 1), ("4, 36", 1), ("4, 6, 6, 1", 2)] {
        folder.write("set/train.npy", npy("|u1", shape, &[1; 144]));
        folder.write("set/test.npy", npy("|u1", shape, &[2; 144]));
        let said = folder.run("dupes --across set/train.npy set/test.npy", status).err;
        assert!(said.contains(warning) && said.contains("gridsym.dupes("), "{shape}");
        // Among other files, two axes are a plain grid.
        assert_eq!(folder.run("dupes set", 1).err.contains(warning), shape != "4, 36");
    }
}

/// Smooth enough to survive JPEG, as a photograph does.
fn photo(width: u32, height: u32, seed: u64) -> RgbaImage {
    imageops::resize(&noise(12, 9, seed), width, height, imageops::FilterType::Triangle)
}

fn rgb(picture: RgbaImage) -> RgbImage {
    DynamicImage::from(picture).into_rgb8()
}

#[test]
fn similar_finds_what_was_saved_again() {
    let folder = Folder::new();
    folder.save("a.png", photo(160, 120, 1)).save("other.jpg", rgb(photo(160, 120, 2)));
    folder.save("b.jpg", rgb(moved(&photo(160, 120, 1), Rot90Cw)));
    folder.save("c.jpg", rgb(moved(&photo(96, 96, 1), FlipTb)));
    folder.save("d.bmp", moved(&photo(160, 120, 1), Transpose));
    assert_eq!(folder.run("dupes .", 0).err.matches("--similar").count(), 1);

    let result = folder.json("dupes --similar a.png b.jpg c.jpg d.bmp other.jpg", 0);
    assert_eq!(groups(&result), ["a.png identity, b.jpg rot90cw, c.jpg flip-tb, d.bmp transpose"]);
    let likeness = |file: usize| result["groups"][0]["files"][file]["likeness"].as_f64().unwrap();
    assert!((0.9..1.0).contains(&likeness(1)) && likeness(0) == 1.0 && likeness(3) == 1.0);
    let strict = folder.json("dupes --likeness 1 a.png b.jpg c.jpg d.bmp", 0);
    assert_eq!(groups(&strict), ["a.png identity, d.bmp transpose"]);
    folder.refuses("dupes --likeness 90 .", "from 0 to 1");
}

#[test]
fn an_array_is_as_similar_to_a_picture_as_its_exact_copy_is() {
    let (folder, picture) = (Folder::new(), rgb(photo(160, 120, 1)));
    folder.write("c.npy", npy("|u1", "120, 160, 3", &picture));
    folder.save("a.jpg", picture.clone()).save("b.png", picture);
    let result = folder.json("dupes --similar a.jpg b.png c.npy", 0);
    assert_eq!(groups(&result), ["a.jpg identity, b.png identity, c.npy identity"]);
    let files = &result["groups"][0]["files"];
    assert_eq!(files[1]["likeness"], files[2]["likeness"]);
}

#[test]
fn a_tiny_picture_has_only_exact_copies() {
    let folder = Folder::new();
    folder
        .save("a.bmp", photo(64, 16, 100))
        .save("b.png", photo(96, 24, 100))
        .save("c.png", photo(64, 16, 100));
    assert_eq!(
        groups(&folder.json("dupes --similar a.bmp b.png c.png", 0)),
        ["a.bmp identity, c.png identity"]
    );
    assert!(folder.run("dupes --similar .", 0).err.contains("too small or too plain"));
}

#[test]
fn a_trimmed_copy_is_found_under_each_transform() {
    let whole = imageops::resize(&noise(40, 30, 1), 300, 200, imageops::FilterType::Triangle);
    let trimmed = imageops::crop_imm(&whole, 5, 0, 294, 197).to_image();
    for transform in Transform::ALL {
        let folder = Folder::new();
        folder.save("a.png", whole.clone()).save("b.jpg", rgb(moved(&trimmed, transform)));
        folder.save("deep.png", imageops::crop_imm(&whole, 15, 10, 285, 190).to_image());
        let result = folder.json("dupes --similar a.png b.jpg deep.png", 0);
        assert_eq!(groups(&result), [format!("a.png identity, b.jpg {transform}")]);
        let (copy, size) = (&result["groups"][0]["files"][1], transform.map_size((294, 197)));
        assert_eq!((&copy["width"], &copy["height"]), (&json!(size.0), &json!(size.1)));
    }
}

#[test]
fn transparency_is_compared_on_white_and_on_black() {
    let logo = |stripes: u32| {
        let white_word = |x, y| {
            [255, 255, 255, 255 * u8::from(x > 120 && y / 20 == 2 && x % (2 * stripes) < stripes)]
        };
        let mut logo = RgbaImage::from_fn(240, 100, |x, y| white_word(x, y).into());
        imageops::replace(&mut logo, &photo(100, 100, 1), 0, 0);
        logo
    };
    let folder = Folder::new();
    for (name, level) in [("black.jpg", 0), ("white.jpg", 255)] {
        let mut flat = RgbaImage::from_pixel(240, 100, [level, level, level, 255].into());
        imageops::overlay(&mut flat, &logo(6), 0, 0);
        folder
            .save("a.png", logo(6))
            .save(name, rgb(flat))
            .run(&format!("dupes --similar a.png {name}"), 0);
    }
    folder.save("b.png", logo(9)).run("dupes --similar a.png b.png", 1);
}

#[cfg(target_os = "linux")]
#[test]
fn names_in_gbk_stay_apart_in_json() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let folder = Folder::new();
    for name in [b"\xd5\xc5.png", b"\xc0\xee.png"] {
        noise(3, 3, 1).save(folder.path("").join(OsStr::from_bytes(name))).unwrap();
    }
    let files = &folder.json("dupes .", 0)["groups"][0]["files"];
    assert_eq!([&files[0]["path"], &files[1]["path"]], [r"./\xc0\xee.png", r"./\xd5\xc5.png"]);
}

#[test]
fn a_grey_picture_does_not_join_two_colours() {
    let (folder, grey) = (Folder::new(), imageops::grayscale(&photo(96, 96, 1)));
    for (name, tint) in [("grey", [0, 0, 0]), ("red", [40, -20, 0]), ("teal", [-40, 20, 0])] {
        let tinted = |x, y| tint.map(|by| (grey[(x, y)][0] / 2 + 64).saturating_add_signed(by));
        folder.save(
            &format!("set/{name}.png"),
            RgbImage::from_fn(96, 96, |x, y| tinted(x, y).into()),
        );
    }
    let expected = "set/grey.png identity, set/red.png identity";
    assert_eq!(groups(&folder.json("dupes --similar set", 0)), [expected]);
}

#[test]
fn a_first_that_is_no_longer_held_is_read_again() {
    let folder = Folder::new();
    for seed in 100..400 {
        folder.save(&format!("set/{seed}.bmp"), photo(64, 64, seed));
    }
    folder.save("set/copy.png", moved(&photo(96, 96, 100), Rot180));
    let expected = "set/100.bmp identity, set/copy.png rot180";
    assert_eq!(groups(&folder.json("dupes --similar set", 0)), [expected]);
}

/// `jpegtran` moves whole blocks. It leaves the ragged strip where it was, or with `-trim` drops it.
#[test]
fn a_lossless_turn_of_a_ragged_jpeg_is_a_copy() {
    let (folder, mut picture) = (Folder::new(), photo(103, 80, 1));
    let turned = moved(&imageops::crop_imm(&picture, 0, 0, 96, 80).to_image(), FlipLr);
    folder.save("a.jpg", rgb(picture.clone())).save("trimmed.jpg", rgb(turned.clone()));
    imageops::replace(&mut picture, &turned, 0, 0);
    let result =
        folder.save("kept.jpg", rgb(picture)).json("dupes --similar a.jpg kept.jpg trimmed.jpg", 0);
    assert_eq!(groups(&result), ["a.jpg identity, kept.jpg flip-lr, trimmed.jpg flip-lr"]);
}

#[test]
fn the_page_holds_its_pictures_and_shows_the_least_alike_first() {
    let folder = Folder::new();
    folder.save("a&b.png", photo(80, 80, 1)).save("exact.png", photo(80, 80, 1));
    folder.save("m.png", photo(80, 80, 2)).save("lossy.jpg", rgb(photo(80, 80, 2)));
    folder.run("dupes --similar --html page.html .", 0);
    let page = String::from_utf8(folder.read("page.html")).unwrap();
    assert_eq!(page.matches("src=\"data:image/").count(), 4);
    assert!(page.find("lossy.jpg").unwrap() < page.find("a&amp;b.png").unwrap());
    folder.refuses("dupes --html m.png .", "--html page.html");
}

#[cfg(unix)]
#[test]
fn links_make_no_copies() {
    let folder = Folder::new();
    folder.save("a.png", noise(3, 3, 1));
    std::fs::hard_link(folder.path("a.png"), folder.path("hard.png")).unwrap();
    for (target, link) in
        [("a.png", "soft.png"), (".", "loop"), ("self.png", "self.png"), ("gone", "broken")]
    {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    assert_eq!(folder.run("dupes .", 1).out, "0 groups of copies among 1 file\n");
}
