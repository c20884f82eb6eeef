//! Everything that `--json` prints. Keys may be added, but never changed or removed.

use std::{borrow::Cow, collections::BTreeMap, path::Path};

use serde::{Serialize, Serializer};

use super::escape;
use crate::{
    Transform,
    engine::Point,
    judge::{
        Judgement, Mistake,
        hints::{self, Hint},
    },
    tiles::Allow,
};

pub fn names(transforms: impl IntoIterator<Item = Transform>) -> Vec<&'static str> {
    transforms.into_iter().map(Transform::name).collect()
}

/// A path that is Unicode stays as it is, so that a program can open it.
pub fn path(path: &Path) -> Cow<'_, str> {
    path.to_str().map_or_else(|| escape::spelled(path, str::to_owned).into(), Cow::from)
}

fn as_path<S: Serializer>(value: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path(value))
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("x", self.x), ("y", self.y)])
    }
}

#[derive(Serialize)]
pub struct Solve {
    pub n: u32,
    pub answer: u8,
    pub matches: Vec<&'static str>,
}

#[derive(Serialize)]
pub struct Judge<'a> {
    verdict: &'static str,
    passed: usize,
    total: usize,
    score: u8,
    mistakes: Vec<&'static str>,
    warnings: Vec<Warning>,
    counterexample: Option<Counterexample<'a>>,
    compiler_output: Option<&'a str>,
    #[serde(flatten)]
    help: Option<Help<'a>>,
}

#[derive(Serialize)]
struct Test {
    line: usize,
    transform: Option<&'static str>,
    answer: Option<u8>,
}

#[derive(Serialize)]
struct Help<'a> {
    account: Option<Vec<Test>>,
    lines: Vec<usize>,
    repair: Option<Repair<'a>>,
}

#[derive(Serialize)]
struct Repair<'a> {
    edits: usize,
    source: &'a str,
}

#[derive(Serialize)]
struct Warning {
    kind: &'static str,
    line: Option<usize>,
}

#[derive(Serialize)]
struct Counterexample<'a> {
    input: String,
    expected: u8,
    got: &'a str,
}

impl<'a> Judge<'a> {
    pub fn new(judgement: &'a Judgement, wants_help: bool, hint: Option<&'a Hint>) -> Self {
        let warnings =
            judgement.warnings.iter().map(|it| Warning { kind: it.concern.name(), line: it.line });
        let test = |it: &hints::Test| Test {
            line: it.line,
            transform: it.transform().map(Transform::name),
            answer: it.answer(),
        };
        let account = hint.and_then(|it| it.true_account());
        let repair = hint.and_then(|it| Some((it.mends.len(), it.repair.as_ref()?.source.text())));
        Self {
            verdict: judgement.verdict().name(),
            passed: judgement.passed(),
            total: judgement.total,
            score: judgement.score(),
            mistakes: judgement.mistakes.iter().map(Mistake::name).collect(),
            warnings: warnings.collect(),
            counterexample: judgement.first_failure().map(|run| Counterexample {
                input: run.case.to_string(),
                expected: run.case.answer().code(),
                got: &run.outcome.printed,
            }),
            compiler_output: judgement.compile_error.as_ref().map(|it| &*it.messages),
            help: wants_help.then(|| Help {
                account: account.map(|it| it.tests.iter().map(test).collect()),
                lines: hint.map(Hint::lines).unwrap_or_default(),
                repair: repair.map(|(edits, source)| Repair { edits, source }),
            }),
        }
    }
}

/// One row of a class.
#[derive(Serialize)]
pub struct Pupil<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pupil: Option<Cow<'a, str>>,
    pub path: Cow<'a, str>,
    #[serde(flatten)]
    pub result: Judged<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Judged<'a> {
    Yes(Box<Judge<'a>>),
    /// Its verdict is `null`.
    No {
        verdict: (),
        error: &'a str,
        score: Option<u8>,
    },
}

#[derive(Serialize)]
pub struct Which {
    pub matches: Vec<&'static str>,
    pub closest: Option<Closest>,
}

#[derive(Serialize)]
pub struct Closest {
    pub transform: &'static str,
    pub differing: usize,
    pub first: Option<Point>,
    pub mean_error: Option<f64>,
}

#[derive(Serialize)]
pub struct Tiles<'a> {
    pub tiles: usize,
    pub unique: Unique,
    pub each: Vec<Sheet<'a>>,
    pub near: Lazy<'a, Near<'a>>,
}

#[derive(Serialize)]
pub struct Sheet<'a> {
    pub path: Cow<'a, str>,
    pub tiles: usize,
    pub unique: Unique,
}

/// A count for each of [`Allow::NAMED`].
pub struct Unique(pub [usize; 5]);

impl Serialize for Unique {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Allow::NAMED.iter().map(|(name, _)| name).zip(self.0))
    }
}

/// A list that may be huge, so each item is made only as it is written.
pub struct Lazy<'a, T> {
    pub len: usize,
    pub item: &'a dyn Fn(usize) -> T,
}

impl<T: Serialize> Serialize for Lazy<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.len).map(self.item))
    }
}

#[derive(Serialize)]
pub struct Near<'a> {
    pub a: Point,
    pub b: Point,
    pub transform: &'static str,
    pub differing: usize,
    pub uses: Pair<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub images: Option<Pair<Cow<'a, str>>>,
}

#[derive(Serialize)]
pub struct Pair<T> {
    pub a: T,
    pub b: T,
}

#[derive(Serialize)]
pub struct Dupes<'a> {
    pub groups: Vec<Group<'a>>,
    pub skipped: &'a [Skipped<'a>],
    pub passed_over: &'a BTreeMap<String, usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub across: &'a [Leak<'a>],
}

/// How many of the files under a path have a copy under another.
#[derive(Serialize)]
pub struct Leak<'a> {
    #[serde(serialize_with = "as_path")]
    pub path: &'a Path,
    pub files: usize,
    pub copied: usize,
}

#[derive(Serialize)]
pub struct Group<'a> {
    pub files: Vec<Duplicate<'a>>,
}

#[derive(Serialize)]
pub struct Duplicate<'a> {
    pub path: Cow<'a, str>,
    pub transform: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub likeness: Option<f64>,
    pub width: usize,
    pub height: usize,
}

/// A path that could not be read.
#[derive(Serialize)]
pub struct Skipped<'a> {
    #[serde(serialize_with = "as_path")]
    pub path: &'a Path,
    pub reason: String,
}
