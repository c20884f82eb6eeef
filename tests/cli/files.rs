//! Tables, arrays, pipes and signals.

use std::path::Path;

use image::{DynamicImage, GrayImage};
use serde_json::json;

use crate::support::{Folder, noise};

fn npy(descr: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

fn floats(shape: &str, values: &[f64]) -> Vec<u8> {
    npy(">f8", shape, &Vec::from_iter(values.iter().flat_map(|value| value.to_be_bytes())))
}

#[test]
fn the_name_of_a_table_decides_where_it_is_cut() {
    let folder = Folder::new();
    folder.write("a.csv", "New York\nSan Jose\n").write("a.tsv", "1,5\n2,5\n");
    assert_eq!(folder.run("apply flip-lr a.csv", 0).out, "New York\nSan Jose\n");
    assert_eq!(folder.run("apply transpose a.tsv", 0).out, "1,5\t2,5\n");
    folder.write("saved.csv", "1.0e+00 2.0e+00\n").write("p.csv", "P1,P2\n");
    assert_eq!(folder.run("apply flip-lr saved.csv", 0).out, "2.0e+00 1.0e+00\n");
    assert_eq!(folder.run("apply flip-lr p.csv", 0).out, "P2,P1\n");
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
        {"path": "a.npy", "transform": "identity"},
        {"path": "b.npy", "transform": "rot90cw"},
        {"path": "b.png", "transform": "rot90cw"},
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
fn a_table_of_many_different_words_compares_as_text() {
    let (folder, words) = (Folder::new(), Vec::from_iter((0..70_000).map(|it| it.to_string())));
    folder.write("a.csv", words.join(",")).write("b.csv", format!("\"{}\"", words.join("\"\n\"")));
    assert_eq!(folder.run("which a.csv b.csv", 0).out, "rot90cw\ntranspose\n");
    folder.write("b.csv", words.join(",") + ".0");
    assert_eq!(folder.json("which a.csv b.csv --diff c.png", 1)["closest"]["differing"], 1);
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
fn an_array_from_python_2_is_read_and_a_hostile_header_is_not() {
    let folder = Folder::new();
    folder.write("a.npy", npy("|u1", "1L, 2L", &[1, 2])).write("b", "2 1");
    assert_eq!(folder.run("which a.npy b", 0).out, "rot180\nflip-lr\n");
    for (shape, cause) in [("(".repeat(5000), "records"), ("1, -2".into(), "not valid")] {
        folder.write("a.npy", npy("|u1", &shape, &[])).refuses("apply rot180 a.npy", cause);
    }
    folder.write("a.npy", npy("|u1", "1, 2", &[1, 2, 3])).refuses("which a.npy b", "more follows");
}

#[test]
fn text_that_starts_like_netpbm_is_text_only_on_the_users_word() {
    let folder = Folder::new();
    folder.write("a", "P1 2 3\nP2 4 5\n").refuses("apply flip-lr a", "say so with --cells");
    assert_eq!(folder.run("apply flip-lr a --cells fields", 0).out, "3 2 P1\n5 4 P2\n");
    folder.write("a.pgm", "P2 2 1 9\n4 5\n").write("b", b"P5 2 1 255\n\xfe\xff");
    for (name, start) in [("a.pgm", "P5\n2 1\n9\n"), ("b", "P5\n2 1\n255\n")] {
        assert!(
            folder.run(&format!("apply flip-lr {name} --cells fields"), 0).out.starts_with(start)
        );
    }
    let from_powershell = "\u{feff}P2 2 1 9\r\n4 5\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    folder.write("c", Vec::from_iter(from_powershell)).run("which a.pgm c", 0);
    folder.write("d", "P7\nWIDTH 1\n").refuses("apply flip-lr d", "PAM");
}

#[test]
fn which_says_why_an_answer_may_mislead() {
    let folder = Folder::new();
    folder
        .write("a", "1 2\n3 4\n")
        .write("b", "1.0 2.0\n3.0 4.0\n")
        .write("c", "[[1 2]\n [3 4]]\n");
    let told = folder.run("which a b", 1);
    assert!(told.err.contains("--cells numbers") && told.out.contains("Nothing comes close"));
    assert!(folder.run("which a b --tolerance 8", 0).err.contains("every candidate"));
    assert!(folder.run("apply rot180 c", 0).err.contains("row 1, column 1 is \"[[1\""));
}

#[test]
fn the_advice_for_a_jpeg_owns_up_to_trimming() {
    let folder = Folder::new();
    folder.save("a.jpg", DynamicImage::from(noise(20, 16, 1)).to_rgb8());
    folder.refuses("apply rot180 a.jpg -o b.jpg", "an edge: jpegtran -copy all -trim -rotate 180");
}

#[test]
fn dupes_claims_no_more_than_it_read() {
    let folder = Folder::new();
    folder
        .write("a.pbm", "P1 1 1 0 P1 1 1 1")
        .write("b.pbm", "P1 1 1 0 P1 1 1 0")
        .write("c.pbm", "P1 1 1 0 P1 1 1 1")
        .write("photo.HEIC", b"\0\0\0\x18ftypheic")
        .write("labels.npy", npy("|u1", "3,", &[1, 2, 3]));
    let result = folder.json("dupes .", 0);
    let files = ["a.pbm", "c.pbm"]
        .map(|name| json!({"path": Path::new(".").join(name), "transform": "identity"}));
    assert_eq!(result["groups"], json!([{"files": files}]));
    assert_eq!(result["passed_over"], json!({"heic": 1, "npy": 1}));
}

#[cfg(unix)]
#[test]
fn an_endless_pipe_is_refused() {
    use std::{io::Write, process::Stdio};
    let folder = Folder::new();
    let mut command = folder.command("apply rot180 - --max-cells 1000");
    let child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while child.stdin.as_ref().unwrap().write_all(b"abcdefg\n").is_ok() {}
    assert!(
        String::from_utf8_lossy(&child.wait_with_output().unwrap().stderr).contains("--max-cells")
    );
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_leaves_a_no_a_no() {
    let (folder, (_, writer)) = (Folder::new(), std::io::pipe().unwrap());
    folder.write("a", "ab").write("b", "ac");
    crate::support::finish(folder.command("which a b --diff -").stdout(writer), 1);
}

/// `tiles` writes all its files before it puts any in place. Its second map is a pipe that nobody
/// reads, so it is certain to be waiting there, with temporary files made, when the signal comes.
#[cfg(unix)]
#[test]
fn a_signal_leaves_no_temporary_file() {
    use std::process::Command;

    use crate::support::finish;
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        folder
            .save("a.png", noise(8, 8, 1))
            .save("b.png", noise(8, 8, 2))
            .write("maps/a.tmx", "old");
        finish(Command::new("mkfifo").arg(folder.path("maps/b.tmx")), 0);
        let mut child = folder.command("tiles a.png b.png -o maps").spawn().unwrap();
        while folder.names("maps").len() < 4 {
            assert_eq!(child.try_wait().unwrap(), None);
        }
        finish(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]), 0);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(folder.names("maps"), ["a.tmx", "b.tmx"]);
        assert_eq!(folder.read("maps/a.tmx"), b"old");
    }
}
