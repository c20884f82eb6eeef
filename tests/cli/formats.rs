//! The readers, on files that other programs wrote. `scripts/fixtures.py` makes them.

use std::{fs, io::Cursor, path::Path};

use crate::support::Folder;

/// A folder with a copy of the files of one grid, and their names but for the expected one.
fn fixtures(grid: &str) -> (Folder, Vec<String>) {
    let folder = Folder::new();
    for entry in Path::new("tests/files").join(grid).read_dir().unwrap() {
        let entry = entry.unwrap();
        folder.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    let mut names = folder.names("");
    names.retain(|name| !name.starts_with("expected."));
    assert!(!names.is_empty());
    (folder, names)
}

/// The `image` crate reads both the expected PNG and ours, so no reader of ours vouches for another.
fn worst_error(folder: &Folder, name: &str) -> u16 {
    folder.run(&format!("apply identity {name} -o out.png"), 0);
    let [ours, expected] =
        ["out.png", "expected.png"].map(|it| image::open(folder.path(it)).unwrap().into_rgba16());
    assert_eq!(ours.dimensions(), expected.dimensions(), "{name}");
    ours.iter().zip(expected.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn every_form_of_a_picture_gives_its_pixels() {
    for grid in ["rgb", "rgb16", "rgba", "grey-alpha", "grey", "bits", "palette"] {
        let (folder, names) = fixtures(grid);
        for name in &names {
            assert_eq!(worst_error(&folder, name), 0, "{grid}/{name}");
            assert_eq!(folder.run(&format!("which expected.png {name}"), 0).out, "identity\n");
        }
        let copies = folder.json(&format!("dupes expected.png {}", names.join(" ")), 0);
        assert_eq!(copies["groups"][0]["files"].as_array().unwrap().len(), 1 + names.len());
    }
}

#[test]
fn cmyk_is_compared_by_its_colours_but_not_written() {
    let (folder, names) = fixtures("cmyk");
    assert_eq!(folder.run("which expected.png tifffile.tif", 0).out, "identity\n");
    for name in names {
        assert_eq!(
            folder.run(&format!("which --tolerance 2 expected.png {name}"), 0).out,
            "identity\n"
        );
        folder.refuses(&format!("apply rot180 {name} -o out.png"), "PNG cannot hold CMYK");
    }
    folder.refuses("apply rot180 pillow.jpg -o out.jpg", "jpegtran");
}

#[test]
fn the_resolution_turns_with_the_picture() {
    let (folder, names) = fixtures("fax");
    for name in names {
        for (transform, expected) in [("rot180", [204, 98]), ("rot90cw", [98, 204])] {
            folder.run(&format!("apply {transform} {name} -o out.png"), 0);
            let file = png::Decoder::new(Cursor::new(folder.read("out.png"))).read_info().unwrap();
            let found = file.info().pixel_dims.expect(&name);
            let per_inch =
                [found.xppu, found.yppu].map(|it| (f64::from(it) * 0.0254).round() as u32);
            assert_eq!((per_inch, found.unit), (expected, png::Unit::Meter), "{name}");
        }
    }
    folder.refuses("apply rot180 pillow.jpg -o out.jpg", "jpegtran -copy");
    folder.refuses("apply rot90cw pillow.jpg -o out.jpg", "would not turn its resolution");
}

#[test]
fn a_palette_stays_a_palette() {
    let (folder, _) = fixtures("palette");
    for name in ["pillow.bmp", "pillow.gif", "true.tif"] {
        folder.run(&format!("apply rot180 {name} -o out.png"), 0);
        let file = png::Decoder::new(Cursor::new(folder.read("out.png"))).read_info().unwrap();
        assert_eq!(file.info().color_type, png::ColorType::Indexed, "{name}");
    }
}

#[test]
fn jpeg_at_its_best_quality_is_within_four_levels() {
    let (folder, names) = fixtures("lossy");
    for name in names {
        assert!(worst_error(&folder, &name) <= 4 * 257, "{name}");
    }
}

#[test]
fn every_form_of_an_array_gives_its_numbers() {
    for grid in ["floats", "bands", "unsigned-bands"] {
        let (folder, names) = fixtures(grid);
        for name in names {
            folder.run(&format!("apply rot90cw {name} -o out.npy"), 0);
            assert_eq!(folder.run("which expected.npy out.npy", 0).out, "rot90cw\n", "{name}");
        }
    }
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    let (folder, names) = fixtures("refused");
    for name in names {
        let cause = name.rsplit_once('.').unwrap().0;
        folder.write("a", folder.read(&name)).refuses("apply rot180 a", cause);
    }
}

#[test]
fn half_a_file_is_called_cut_off() {
    for grid in ["rgb", "palette", "lossy", "floats"] {
        let (folder, names) = fixtures(grid);
        for name in names {
            let file = folder.read(&name);
            folder.write(&name, &file[..file.len() / 2]);
            folder.refuses(&format!("apply rot180 {name}"), "cut off");
        }
    }
}

#[test]
fn the_limit_is_exact_in_every_format() {
    for grid in ["rgb", "palette", "lossy", "floats"] {
        let (folder, names) = fixtures(grid);
        for name in names {
            folder.run(&format!("apply rot180 {name} --max-cells 360"), 0);
            folder.refuses(&format!("apply rot180 {name} --max-cells 359"), "over the limit");
        }
    }
}
