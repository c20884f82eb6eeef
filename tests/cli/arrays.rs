//! Grids of numbers.

use image::GrayImage;
use serde_json::json;

use crate::support::{Folder, npy};

fn floats(shape: &str, values: &[f64]) -> Vec<u8> {
    npy(">f8", shape, &Vec::from_iter(values.iter().flat_map(|value| value.to_be_bytes())))
}

#[test]
fn numbers_compare_by_value_in_any_form() {
    let folder = Folder::new();
    folder
        .write("a.npy", floats("2, 3", &[-0.0, 1.0, 2.0, 3.0, 4.0, 5.0]))
        .write("b.npy", npy("|u1", "3, 2", &[3, 0, 4, 1, 5, 2]))
        .write("b.txt", "# turned\n3.0 0\n4 1e0\n5 2\n")
        .save("b.png", GrayImage::from_raw(2, 3, vec![3, 0, 4, 1, 5, 2]).unwrap());
    for other in ["b.npy", "b.txt", "b.png"] {
        assert_eq!(folder.run(&format!("which a.npy {other}"), 0).out, "rot90cw\n");
    }
    let files = json!([
        {"path": "a.npy", "transform": "identity", "width": 3, "height": 2},
        {"path": "b.npy", "transform": "rot90cw", "width": 2, "height": 3},
        {"path": "b.png", "transform": "rot90cw", "width": 2, "height": 3},
    ]);
    assert_eq!(folder.json("dupes a.npy b.npy b.png", 0)["groups"], json!([{"files": files}]));

    folder.run("apply rot270cw b.npy -o c.npy", 0);
    assert!(folder.read("c.npy").ends_with(b"\n\0\x01\x02\x03\x04\x05"));
}

#[test]
fn large_integers_are_not_rounded_and_nan_equals_nan() {
    let (folder, odd) = (Folder::new(), (1_u64 << 53) + 1);
    folder
        .write("a.npy", npy("<u8", "1, 1", &odd.to_le_bytes()))
        .write("b.npy", floats("1, 1", &[odd as f64]));
    folder.run("which a.npy b.npy", 1);
    folder
        .write("a.npy", floats("1, 2", &[f64::NAN, 1.0]))
        .write("b.npy", floats("1, 2", &[-f64::NAN, 1.0]));
    assert_eq!(folder.run("which a.npy b.npy", 0).out, "identity\nflip-tb\n");
}

#[test]
fn a_bad_array_is_refused_with_its_cause() {
    let folder = Folder::new();
    for (file, cause) in [
        (npy("|u1", "2, 2", &[1, 2, 3]), "cut off"),
        (npy("|O", "2, 2", b"...."), "pickle"),
        (npy("|u1", "100000, 100000", &[]), "--max-cells"),
        (npy("|u1", "3,", &[1, 2, 3]), "its shape"),
    ] {
        folder.write("a.npy", file).refuses("apply rot180 a.npy", cause);
    }
}

#[test]
fn a_header_that_is_not_read_is_refused_with_its_cause() {
    let folder = Folder::new();
    folder.write("b", "2 1");
    let deep = "(".repeat(5000);
    for (shape, cause) in [(&*deep, "records"), ("1, -2", "not valid"), ("1L, 2L", "Python 2")] {
        folder.write("a.npy", npy("|u1", shape, &[])).refuses("apply rot180 a.npy", cause);
    }
    folder.write("a.npy", npy("|u1", "1, 2", &[1, 2, 3])).refuses("which a.npy b", "more follows");
}

#[test]
fn it_is_values_that_are_compared_and_not_their_bytes() {
    let folder = Folder::new();
    folder.write("a.npy", floats("1, 2", &[0.0, 0.5])).write("b.npy", floats("1, 2", &[0.5, -0.0]));
    assert_eq!(folder.run("which a.npy b.npy", 0).out, "rot180\nflip-lr\n");
    folder.write("a.npy", npy("|i1", "1, 1", &[255])).write("b.npy", npy("|u1", "1, 1", &[255]));
    folder.run("which a.npy b.npy", 1);
    folder.write("a.npy", npy("|b1", "1, 2", &[0, 1])).write("b.npy", npy("|b1", "1, 2", &[2, 0]));
    assert_eq!(folder.run("which a.npy b.npy", 0).out, "rot180\nflip-lr\n");
}

#[test]
fn an_error_is_in_the_numbers_own_units() {
    let folder = Folder::new();
    folder.write("a.npy", floats("1, 4", &[-3.0, 0.25, 10.0, 100.0])).write("b", "-1 0.75 10 100");
    assert_eq!(folder.json("which a.npy b", 1)["closest"]["mean_error"], 0.625);
    assert!(folder.run("which a.npy b --explain", 1).out.contains("0.25"));
    folder.run("which a.npy b --tolerance 0.625", 0);
    folder
        .write("c.npy", npy("|u1", "1, 1, 2", &[0, 0]))
        .write("d.npy", npy("|u1", "1, 1, 2", &[6, 0]));
    assert_eq!(folder.json("which c.npy d.npy", 1)["closest"]["mean_error"], 3.0);
    folder.write("b", "-3 0.25 10 nan").run("which a.npy b --tolerance 1000", 1);
}

#[test]
fn an_image_gives_its_stored_samples() {
    let folder = Folder::new();
    folder.write("a.npy", npy("|u1", "1, 3", &[1, 0, 0])).write("b.pbm", "P1 3 1 001");
    assert_eq!(folder.run("which a.npy b.pbm", 0).out, "rot180\nflip-lr\n");
    folder.write("b.pgm", "P2 3 1 999 0 0 1").run("which a.npy b.pgm", 0);
}

#[test]
fn the_numbers_of_a_written_array_start_at_a_multiple_of_64() {
    let folder = Folder::new();
    folder.write("a.npy", npy("|u1", "1, 2", &[1, 2])).run("apply flip-lr a.npy -o b.npy", 0);
    assert_eq!(folder.read("b.npy")[127..], *b"\n\x02\x01");
}
