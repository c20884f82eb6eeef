use super::*;
use crate::{
    Transform,
    engine::Point,
    files::{
        Limit, Result,
        raster::{Legend, Raster, Reading},
    },
};

fn parse(bytes: impl Into<Vec<u8>>, extension: &str, reading: Option<Reading>) -> Result<Raster> {
    Document::decode(&bytes.into(), Spreadsheet::of(format!("a.{extension}").as_ref()))?
        .parse(reading, Limit(1000))
}

/// The grid as "a|b/c|d", or the error.
fn picture(parsed: Result<Raster>) -> String {
    let Raster { cells, legend: Legend::Text(text), .. } = (match parsed {
        Ok(raster) => raster,
        Err(error) => return error.to_string(),
    }) else {
        panic!("not text");
    };
    let values: Vec<_> = text.values().collect();
    let row = |y| {
        Vec::from_iter((0..cells.width()).map(|x| &*values[cells.get(Point { x, y }) as usize]))
            .join("|")
    };
    Vec::from_iter((0..cells.height()).map(row)).join("/")
}

fn guessed(text: &str) -> String {
    picture(parse(text, "txt", None))
}

#[test]
fn one_grid_in_many_forms() {
    let forms = [
        "ab\ncd",
        "\n\nab\r\ncd\r\n\r\n",
        "\u{feff}ab\rcd\r\x1a",
        "ab\ncd\n   \n",
        "  a   b \n  c\u{a0}d\n",
        "a\tb\nc\td\n \n",
        "a; b\nc ;d\n",
        "\"a\",\"b\"\nc, \"d\" \n",
        "\"a\" b\nc \"d\"",
        "a,b\r\r\nc,d\r\r\n",
        "a;b\n \nc;d\n",
        "sep=|\r\na|b\r\nc|d\r\n",
    ];
    for form in forms {
        assert_eq!(guessed(form), "a|b/c|d", "{form:?}");
    }
}

#[test]
fn separators_are_tried_in_order() {
    assert_eq!(guessed("1,5;2,5\n3,5;4,5"), "1,5|2,5/3,5|4,5");
    assert_eq!(guessed("a b,c\nd e,f"), "a b|c/d e|f");
    assert_eq!(guessed("x,\"a;b\"\ny,\"c;d\""), "x|a;b/y|c;d");
    assert_eq!(guessed("# #\n   \n#  "), "#| |#/ | | /#| | ");
}

#[test]
fn cells_are_what_people_see() {
    assert_eq!(guessed("e\u{301}👩‍🔬\né黑"), "é|👩‍🔬/é|黑");
    assert_eq!(guessed("\"a\"\"\",\"b\r\nc\"\n5\",\n"), "a\"|b\nc/5\"|");
}

#[test]
fn a_reading_can_be_insisted_on() {
    assert_eq!(picture(parse("a,b\nc,d", "txt", Some(Reading::Chars))), "a|,|b/c|,|d");
    assert_eq!(picture(parse("10\n200", "txt", Some(Reading::Fields))), "10/200");
    assert_eq!(picture(parse("New York\nOslo", "csv", None)), "New York/Oslo");
}

#[test]
fn faults_are_placed() {
    let faults = [
        ("\nabc\nde\n", "line 3 has 2, but line 2 has 3; every row needs the same number of char"),
        ("ab\n\ncd\n", "line 2 is blank"),
        (
            "10,2,3\n4,5,6\n7,8\n",
            "line 3 has 2, but line 1 has 3; every row needs the same number of fields between commas",
        ),
        ("\"a\nb\",c\nd,e\nf\n", "line 4 has 1"),
        (
            "a b\nc d\ne f g\n",
            "line 3 has 5, but line 1 has 3; every row needs the same number of char",
        ),
        (
            "a bb\nc d\ne f g\n",
            "line 3 has 3, but line 1 has 2; every row needs the same number of fields between spaces",
        ),
        (
            "a;b\nc;d\ne;f;g\n",
            "line 3 has 3, but line 1 has 2; every row needs the same number of fields between semicolons",
        ),
        ("My level\n1,2\n3,4\n", "commas; what stands above line 2 looks like a title"),
        (
            "# My level\n# By me\n1,2\n3,4\n5,6\n",
            "commas; what stands above line 3 looks like a title",
        ),
        ("sep=;\na;b\nc\n", "line 3 has 1, but line 2 has 2"),
        ("\r\n\r\n", "empty"),
        ("ab\nc\0", "line 2, column 2"),
        (&"a".repeat(1001), "over the limit"),
    ];
    for (text, words) in faults {
        assert!(guessed(text).contains(words), "{}", guessed(text));
    }
    assert!(picture(parse(*b"ab\n\xe9d", "txt", None)).contains("line 2, column 1"));
    assert!(picture(parse("1,2\n345\n", "csv", None)).contains("line 2 has 1"));
}

#[test]
fn the_form_is_kept() {
    let transposed = |bytes: &[u8]| {
        let raster = parse(bytes, "txt", None).unwrap().transformed(Transform::Transpose).unwrap();
        let Legend::Text(text) = &raster.legend else { panic!("not text") };
        encode(text, &raster.cells.view())
    };
    assert_eq!(transposed(b"1, \"2\"\r\n3, 4\r\n"), b"1, 3\r\n\"2\", 4\r\n");
    assert_eq!(transposed(b"sep=;\n1,5;2\n"), b"sep=;\n1,5\n2\n");
    assert_eq!(transposed(b"ab\r\ncd"), b"ac\r\nbd\r\n");
    assert_eq!(transposed(b"\"a\nb\",c\r\n"), b"\"a\nb\"\r\nc\r\n");
    assert_eq!(transposed(b"a,\nb,c\n"), b"a,b\n,c\n");
    assert_eq!(transposed(b"\xfe\xff\0a\0b"), b"\xfe\xff\0a\0\n\0b\0\n");
    assert_eq!(transposed(b"a;;b"), b"a\n\"\"\nb\n");
    assert_eq!(transposed(b"\xff\xfea\0b\0\r\0"), b"\xff\xfea\0\r\0b\0\r\0");
}

#[test]
fn a_long_text_is_read_only_until_it_is_sure_to_be_over_the_limit() {
    // A cell here takes several bytes, so that the bytes pass the limit long before the cells do.
    for row in ["aaaa,bbbb,cccc,dddd\n", "\"a\na\",bbbb,cccc,dddd\n"] {
        let bytes_left = |rows| {
            let mut stream = std::io::Cursor::new(row.repeat(rows));
            let is_read = Document::read(&mut stream, None, None, Limit(4000)).is_ok();
            (is_read, stream.get_ref().len() > stream.position() as usize)
        };
        assert_eq!([bytes_left(1000), bytes_left(10_000)], [(true, false), (false, true)], "{row}");
    }
}

#[test]
fn cells_widen_with_the_symbols() {
    let numbers = Vec::from_iter((0..300).map(|number| number.to_string()));
    assert_eq!(guessed(&numbers.join(",")), numbers.join("|"));
}

#[test]
fn a_name_decides_what_may_cut_a_table() {
    let tables = [
        ("csv", "New York\nSan Jose", "New York/San Jose"),
        ("csv", "1.5 2\n3 4e1", "1.5|2/3|4e1"),
        ("csv", "a b;c\nd e;f", "a b|c/d e|f"),
        ("tsv", "1,000\n2;0", "1,000/2;0"),
        ("tsv", "a,b\tc\nd,e\tf", "a,b|c/d,e|f"),
    ];
    for (extension, text, expected) in tables {
        assert_eq!(picture(parse(text, extension, None)), expected);
    }
    assert!(picture(parse("1 2\n3", "csv", None)).contains("line 2 has 1"));
}

#[test]
fn numbers_have_comments_but_a_spreadsheets_error_is_none() {
    let read = |text| parse(text, "txt", Some(Reading::Numbers));
    assert_eq!(picture(read("# a, b\n1 2 # c\n\n#d\n3 4")), "1|2/3|4");
    assert!(picture(read("#\n1 2\n#\n3\n")).contains("line 4 has 1, but line 2 has 2"));
    let error = numbers(&read("1,2\n#N/A,4").unwrap()).err().unwrap();
    assert_eq!(error.to_string(), "row 2, column 1: \"#N/A\" is not a number");
}

#[test]
fn numbers_are_read_as_spreadsheets_save_them() {
    let read = |text| numbers(&parse(text, "csv", Some(Reading::Numbers))?);
    let clean = read("1.5,2\n3,4").unwrap();
    for text in [
        "1.5,2,\r\n3,4,\r\n",
        "1.5,2,\n3,4",
        "1.5,2,,\n3,4,,\n,,,\n,,,\n",
        "sep=;\n1,5;2;\n3,0;4;\n",
        "1.5\t2\t\n3\t4\t\n",
    ] {
        let found = read(text).unwrap();
        assert_eq!(
            (found.cells.size(), found.cells.bytes()),
            (clean.cells.size(), clean.cells.bytes()),
            "{text:?}"
        );
    }
    for missing in ["1,2\n,\n3,4", "1,2,\n3,4,5", "1,,2\n3,4,5"] {
        assert!(read(missing).is_err(), "{missing:?}");
    }
}

#[test]
fn the_first_cell_that_is_no_number_is_found() {
    let stray = |text| first_stray(&parse(text, "txt", None).unwrap());
    assert_eq!(stray(",0,1\n0,5,6\n1,7,8"), Some((Point::ORIGIN, String::new())));
    assert_eq!(stray("[[1 2]\n [3 4]]"), Some((Point::ORIGIN, "[[1".into())));
    assert_eq!([stray("1,2\n3,4"), stray("a,b\nc,4"), stray("12\n3x")], [None, None, None]);
}
