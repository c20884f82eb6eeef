use std::{
    io::{Cursor, Write},
    path::{Path, PathBuf},
};

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::{roll::has_word, sheet::as_text, *};

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        archive.start_file(*name, options).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn handed_in(archive: &[u8]) -> Homework {
    let mut homework = Homework::default();
    homework.add_file("c.zip".into(), archive.len() as u64, || Ok(archive));
    homework
}

/// Each pupil's name, and then the names of their attempts.
fn roll(homework: &Homework, problem: Option<&str>) -> Vec<String> {
    let name = |path: &PathBuf| path.file_name().unwrap().display().to_string();
    let row =
        |it: &Pupil| Vec::from_iter([&it.name].into_iter().chain(&it.attempts).map(name)).join(" ");
    Roll::of_folders(homework, &["c.zip".into()], problem).pupils.iter().map(row).collect()
}

#[test]
fn homework_is_taken_as_it_is_handed_in() {
    let own = zipped(&[("work/b.c", b"")]);
    let names = [
        "10/P1205.cpp.txt",
        "2/apple.c",
        "2/square.c",
        "2/transform.c",
        "3/main.py",
        "3/venv/bin/activate_this.py",
        "3/cmake-build-debug/CMakeFiles/id.c",
        "5.c",
        "6/a.docx",
        "7.rar",
        "notes.docx",
    ]
    .map(|name| format!("all\\class/{name}"));
    let mut files = Vec::from_iter(names.iter().map(|name| (&**name, &b""[..])));
    files.extend([("all/class/4.zip", &own[..]), ("__MACOSX/a", b"")]);
    let homework = handed_in(&zipped(&files));
    let expected = [
        "2 transform.c apple.c square.c",
        "3 main.py",
        "4 b.c",
        "5 5.c",
        "6",
        "7 7.rar",
        "10 P1205.cpp.txt",
    ];
    assert_eq!(roll(&homework, None), expected);
    assert_eq!(roll(&homework, Some("square"))[0], "2 square.c");
}

#[test]
fn names_in_gbk_are_read() {
    let mut archive = zipped(&[("1234.c", b""), ("a.c", b"")]);
    while let Some(at) = archive.windows(4).position(|it| it == b"1234") {
        archive[at..at + 4].copy_from_slice(b"\xd5\xc5\xc8\xfd");
    }
    assert_eq!(roll(&handed_in(&archive), None), ["a a.c", "张三 张三.c"]);
}

#[test]
fn a_source_has_the_headers_that_it_names_only_in_a_folder_of_its_own() {
    let files: [(_, &[u8]); 4] =
        [("a.c", b"#include \"a.h\""), ("a.h", b"\"in/b.h\""), ("in/b.h", b""), ("in/c.h", b"")];
    let homework = handed_in(&zipped(&files));
    let companions = |has_folder| {
        let source = homework.source("c.zip/a.c".as_ref(), has_folder).unwrap();
        Vec::from_iter(source.companions.iter().map(|it| it.path.clone()))
    };
    assert_eq!(companions(true), ["a.h", "in/b.h"].map(Path::new));
    assert!(companions(false).is_empty());
}

#[test]
fn a_harmful_archive_is_refused_and_costs_no_other_pupil() {
    let mut huge = zipped(&[("a.c", b"")]);
    let directory = huge.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    huge[directory + 24..directory + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    let mut harmful =
        vec![(huge, Flaw::LargeArchive), (b"PK\x01\x02".repeat(100_001), Flaw::LargeArchive)];
    for path in ["../a.c", "/a.c", "a/../../a.c", "C:/a.c"] {
        harmful.push((zipped(&[(path, b"")]), Flaw::Outside(path.into())));
    }
    for (archive, flaw) in harmful {
        assert_eq!(handed_in(&archive).flaw("c.zip".as_ref()), Some(&flaw));
        let homework = handed_in(&zipped(&[("2.c", b""), ("1.zip", &archive)]));
        assert!(homework.source("c.zip/2.c".as_ref(), false).is_ok());
        assert_eq!(homework.flaw("c.zip/1.zip".as_ref()), Some(&flaw));
    }
    let deep = (0..9).fold(Vec::new(), |inner, _| zipped(&[("a.zip", &inner)]));
    assert_eq!(handed_in(&deep).flaw("c.zip/a.zip/a.zip/a.zip".as_ref()), Some(&Flaw::DeepArchive));
}

#[test]
fn a_name_counts_only_as_a_whole_word() {
    for text in ["p1205", "1205(2)", "洛谷p1205_v2", "day1/p1205/main"] {
        assert!(has_word(text, "1205"), "{text}");
    }
    assert!(has_word("transform2", "transform") && has_word("2号方块转换改", "方块转换"));
    assert!(
        !has_word("p12050", "1205") && !has_word("p11205", "1205") && !has_word("summer", "sum")
    );
}

#[test]
fn no_name_becomes_a_formula() {
    let shown = ["=1+1", " @a", "＝1", "a;-2", "a-2", "张三"].map(as_text);
    assert_eq!(shown, ["'=1+1", "' @a", "'＝1", "a;'-2", "a-2", "张三"]);
}
