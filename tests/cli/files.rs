//! Tables, names, pipes and signals.

use std::path::Path;

use image::DynamicImage;
use serde_json::json;

use crate::support::{Folder, noise, npy};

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
fn a_table_of_many_different_words_compares_as_text() {
    let (folder, words) = (Folder::new(), Vec::from_iter((0..70_000).map(|it| it.to_string())));
    folder.write("a.csv", words.join(",")).write("b.csv", format!("\"{}\"", words.join("\"\n\"")));
    assert_eq!(folder.run("which a.csv b.csv", 0).out, "rot90cw\ntranspose\n");
    folder.write("b.csv", words.join(",") + ".0");
    assert_eq!(folder.json("which a.csv b.csv --diff c.png", 1)["closest"]["differing"], 1);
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
    folder.write("c", Vec::from_iter(from_powershell)).refuses("which a.pgm c", "read as text");
    folder.write("d", "P7\nWIDTH 1\n").refuses("apply flip-lr d", "PAM");
}

#[test]
fn text_that_starts_like_an_image_is_text() {
    let folder = Folder::new();
    for (text, mirrored) in [("BMW\n", "WMB\n"), ("GIF89a\n", "a98FIG\n")] {
        assert_eq!(folder.write("a", text).run("apply flip-lr a", 0).out, mirrored);
    }
}

#[test]
fn quotes_padding_and_composed_accents_make_no_difference() {
    let folder = Folder::new();
    folder.write("a.csv", "a,b\"c,é\n").write("b.csv", "\"a\" ,\"b\"\"c\",e\u{301}\n");
    assert_eq!(folder.run("which a.csv b.csv", 0).out, "identity\nflip-tb\n");
    folder.write("b.csv", "\"a\",\"b\",é\n").run("which a.csv b.csv", 1);
}

#[test]
fn a_name_that_promises_an_image_is_held_to_it() {
    let folder = Folder::new();
    let names = "png pbm pgm ppm pnm jpg gif bmp webp tif npy".split(' ');
    for extension in names.clone() {
        folder.write(&format!("set/a.{extension}"), "ab\n");
        folder.refuses(&format!("apply rot180 set/a.png -o b.{extension}"), "the result is text");
    }
    let result = folder.save("b.tif", noise(2, 2, 1)).write("set/b.nef", folder.read("b.tif"));
    let result = result.json("dupes set", 2);
    assert_eq!(result["skipped"].as_array().unwrap().len(), names.count());
    assert_eq!(result["passed_over"], json!({"nef": 1}));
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
        .map(|name| json!({"path": Path::new(".").join(name), "transform": "identity", "width": 1, "height": 1}));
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
        let mut child = folder.command("tiles a.png b.png -o maps --force").spawn().unwrap();
        while folder.names("maps").len() < 4 {
            assert_eq!(child.try_wait().unwrap(), None);
        }
        finish(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]), 0);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(folder.names("maps"), ["a.tmx", "b.tmx"]);
        assert_eq!(folder.read("maps/a.tmx"), b"old");
    }
}
