use std::{
    error::Error,
    io::{BufReader, Read},
};

use proptest::prelude::*;

use super::{ReadErrorKind::*, *};
use crate::{
    TransformSet,
    engine::{
        Size,
        testing::{naive_matches, on_every_back_end, pair, pattern, seeded},
    },
};

const SAMPLE: &str = "3\n@-@\n---\n@@-\n@-@\n@--\n--@\n";

/// Gives its bytes in pieces of random length.
struct Trickle<'a> {
    bytes: &'a [u8],
    longest: usize,
    random: fastrand::Rng,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let len = self.random.usize(1..=self.longest).min(buffer.len());
        self.bytes.read(&mut buffer[..len])
    }
}

/// All that a user can see: the cases, the lines warned of, and the error.
type Outcome = (Vec<TransformSet>, Vec<u64>, Option<String>);

/// Checks that the outcome is the same on every back end and wherever reads cut the input.
fn outcome(bytes: &[u8]) -> Outcome {
    let mut outcomes = Vec::new();
    on_every_back_end(|| {
        for (longest, capacity) in [(1, 4), (300, 1 << 16), (1 << 20, 97), (1 << 20, 1 << 16)] {
            let source = Trickle { bytes, longest, random: fastrand::Rng::with_seed(1) };
            let source = BufReader::with_capacity(capacity, reader::decoded(source));
            let mut reader = parser::Parser::new(source);
            let (mut outcome, mut batch) = (Outcome::default(), Vec::new());
            loop {
                outcome.2 = reader.solve_some(&mut batch).err().map(|error| error.to_string());
                if batch.is_empty() {
                    break outcomes.push(outcome);
                }
                outcome.0.extend(batch.iter().map(|solved| solved.matches));
                outcome.1.extend(reader.uneven_line());
            }
        }
    });
    outcomes.dedup();
    assert_eq!(outcomes.len(), 1, "{outcomes:?}");
    outcomes.remove(0)
}

/// The kernel takes a case only if more follows, and if it was not cut by the look for a byte-order mark.
fn padded(case: &str) -> String {
    format!("   {case}{:32}", "")
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

fn cases() -> impl Strategy<Value = Vec<Case>> {
    let case = (any::<u64>(), prop_oneof![9 => 1..18_usize, 1 => 30..70_usize]).prop_map(
        |(seed, size)| {
            let [before, after] = pair(seed, Size::square(size), [false, true]);
            Case::new(before, after).unwrap()
        },
    );
    prop::collection::vec(case, 1..12)
}

#[test]
fn every_pair_up_to_three_by_three_gives_the_known_counts() {
    let known = [
        [2, 0, 0, 0, 0, 0, 2],
        [16, 14, 12, 2, 10, 0, 202],
        [512, 504, 480, 344, 1016, 288, 259_000],
    ];
    for (size, expected) in (1..).zip(known) {
        let patterns: Vec<_> = (0..1 << (size * size)).map(|bits| pattern(size, bits)).collect();
        let pairs =
            patterns.iter().flat_map(|a| patterns.iter().map(|b| Case::new(a.clone(), b.clone())));
        let text: String = pairs.map(|case| case.unwrap().to_string()).collect();
        on_every_back_end(|| {
            let mut counts = [0; 7];
            for answer in Reader::new(text.as_bytes()).answers() {
                counts[usize::from(answer.unwrap().code()) - 1] += 1;
            }
            assert_eq!(counts, expected);
        });
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_layout_gives_the_naive_answers(cases in cases(), seed: u64, encoding in 0..4) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = String::new();
        for case in &cases {
            let ends = ["\n", "\n", "\n", "\r\n", "\r\n", "\r", " ", "", " \n\n", "\u{a0}\u{200b}\n\t"];
            let marks = ["@", "@", "@", "@ ", "＠"];
            let blanks = ["-", "-", "- ", "-\t"];
            let laid_out = case.to_string().replace('\n', random.choice(ends).unwrap());
            let laid_out = laid_out.replace('-', random.choice(blanks).unwrap());
            text += &laid_out.replace('@', random.choice(marks).unwrap());
        }
        let bytes = match encoding {
            0 => utf16(&text, if random.bool() { u16::to_le_bytes } else { u16::to_be_bytes }),
            1 => format!("\u{feff}{text}\x1a").into_bytes(),
            _ => text.into_bytes(),
        };
        let expected = cases.iter().map(|case| naive_matches(case.before(), case.after())).collect();
        assert_eq!(outcome(&bytes), (expected, vec![], None));
        assert_eq!(Reader::new(&bytes[..]).collect::<Result<Vec<_>, _>>().unwrap(), cases);
    }

    #[test]
    fn damage_reads_the_same_on_every_path(cases in cases(), at: prop::sample::Index, end in prop::sample::select(vec!["\n", "\r\n", "\r", " "])) {
        let laid_out = |case: &Case| case.to_string().trim_end().replace('\n', end) + &end.replace(' ', "\n");
        let mut bytes = String::from_iter(cases.iter().map(laid_out)).into_bytes();
        let at = at.index(bytes.len());
        for byte in *b"@-\n\r 01\xe2x" {
            bytes[at] = byte;
            let (_, _, error) = outcome(&bytes);
            assert!(error.is_some() || byte != b'x');
        }
    }
}

#[test]
fn every_byte_of_a_clean_case_is_validated() {
    for end in ["\n", "\r\n", " "] {
        let rows = ["@-@-@-@-@@"; 20].join(end);
        let case = format!("10{end}{rows}{}", end.replace(' ', "\n"));
        for at in 0..case.len() {
            let mut bytes = padded(&case).into_bytes();
            bytes[3 + at] = b'A';
            assert!(outcome(&bytes).2.is_some_and(|error| error.contains("'A'")), "byte {at}");
        }
    }
}

#[test]
fn faults_are_placed_and_named() {
    let faults = [
        (String::new(), Size, (1, 1), "empty"),
        ("\n 0\n".into(), Size, (2, 2), "is 0"),
        ("-3\n".into(), Size, (1, 1), "not with '-'"),
        ("9".repeat(40), TooLarge, (1, 1), "limit"),
        (SAMPLE.replace("---", "-x-").replace('\n', "\r"), Symbol, (3, 2), "'x'"),
        (SAMPLE.replace("---", "—"), Symbol, (3, 1), "long dash"),
        (SAMPLE.replace("---", "--"), Incomplete, (3, 3), "2 cells, but a row has 3"),
        (SAMPLE.replace("---", "--") + SAMPLE, Incomplete, (3, 3), "a number comes after 17"),
        (SAMPLE.replace("---", "-0-"), Incomplete, (3, 2), "a number"),
        (SAMPLE.replace("--@\n", ""), Incomplete, (6, 4), "ends after 15 of the 18 cells"),
        (format!("2\n{SAMPLE}"), Incomplete, (2, 1), "a number"),
        (format!("{SAMPLE}\x1a\n1@@"), Symbol, (8, 1), "Ctrl-Z"),
        (SAMPLE.replace("---", "----"), Trailing, (3, 5), "4 cells, but a row has 3"),
        (SAMPLE.repeat(2), Trailing, (8, 1), "more follows"),
        ("3\0\n\0".into(), Encoding, (1, 2), "UTF-16"),
    ];
    for (input, kind, place, words) in faults {
        let error = solve(&input).unwrap_err();
        assert_eq!((error.kind(), (error.line(), error.column())), (kind, place), "{input:?}");
        assert!(error.to_string().contains(words), "{error}");
    }
    assert_eq!(solve(b"1 @ \xa3\xc0").unwrap_err().kind(), Encoding);
}

#[test]
fn only_uneven_lines_are_warned_of() {
    let warned = |text: &str| outcome(text.as_bytes()).1;
    assert_eq!(warned(&format!("{SAMPLE}3\n@-@\n--\n-@@-\n@-@\n@--\n--@\n{SAMPLE}")), [10]);
    assert_eq!(warned("2\n@\n@\n@\n@\n-\n-\n-\n-\n"), [0; 0]);
    assert_eq!(warned("2 @@\n@@ --\n--"), [0; 0]);
}

#[test]
fn a_case_is_returned_before_more_is_read() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::Error::other("unplugged"))
        }
    }
    let mut answers = Reader::new(SAMPLE.trim_end().as_bytes().chain(Broken)).answers();
    assert_eq!(answers.next().unwrap().unwrap(), Answer::Rot90);
    assert_eq!(answers.next().unwrap().unwrap_err().source().unwrap().to_string(), "unplugged");
    assert!(answers.next().is_none());
}

#[test]
fn the_limit_holds_on_every_path() {
    on_every_back_end(|| {
        let input = padded(SAMPLE);
        let first =
            |limit| Reader::new(input.as_bytes()).max_cells(limit).answers().next().unwrap();
        assert_eq!(first(9).unwrap(), Answer::Rot90);
        assert_eq!(first(8).unwrap_err().kind(), TooLarge);
    });
}
