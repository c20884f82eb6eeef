use gridsym::Transform::{self, *};
use image::DynamicImage;
use serde_json::Value;

use crate::support::{Folder, exif, moved, noise, png_file};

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
    folder.refuses("dupes --across train", "two PATHs");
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
