//! Everything that `--json` prints. Keys may be added, but never changed or removed.

use std::{borrow::Cow, path::Path};

use serde::{Serialize, Serializer};

use crate::Transform;

/// A transform, by its name.
#[derive(Clone, Copy)]
pub struct Name(pub Transform);

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.name())
    }
}

pub fn names(transforms: impl IntoIterator<Item = Transform>) -> Vec<Name> {
    transforms.into_iter().map(Name).collect()
}

/// A path that is not Unicode is spelled as nearly as can be.
pub fn path(path: &Path) -> Cow<'_, str> {
    path.to_string_lossy()
}

#[derive(Serialize)]
pub struct Point {
    x: usize,
    y: usize,
}

impl From<(usize, usize)> for Point {
    fn from((x, y): (usize, usize)) -> Self {
        Self { x, y }
    }
}

#[derive(Serialize)]
pub struct Solve {
    pub n: u32,
    pub answer: u8,
    pub matches: Vec<Name>,
}

#[derive(Serialize)]
pub struct Judge<'a> {
    pub verdict: &'static str,
    pub passed: usize,
    pub total: usize,
    pub mistakes: Vec<&'static str>,
    pub counterexample: Option<Counterexample<'a>>,
    pub compiler_output: Option<&'a str>,
}

#[derive(Serialize)]
pub struct Counterexample<'a> {
    pub input: String,
    pub expected: u8,
    pub got: &'a str,
}

#[derive(Serialize)]
pub struct Which {
    pub matches: Vec<Name>,
    pub closest: Option<Closest>,
}

#[derive(Serialize)]
pub struct Closest {
    pub transform: Name,
    pub differing: usize,
    pub first: Option<Point>,
    pub mean_error: Option<f64>,
}

#[derive(Serialize)]
pub struct Tiles {
    pub tiles: usize,
    pub unique: Unique,
    pub near: Vec<Near>,
}

#[derive(Serialize)]
pub struct Unique {
    pub none: usize,
    pub lr: usize,
    pub tb: usize,
    pub flips: usize,
    pub all: usize,
}

#[derive(Serialize)]
pub struct Near {
    pub a: Point,
    pub b: Point,
    pub transform: Name,
    pub differing: usize,
}

#[derive(Serialize)]
pub struct Dupes<'a> {
    pub groups: Vec<Group<'a>>,
    pub skipped: Vec<Skipped<'a>>,
}

#[derive(Serialize)]
pub struct Group<'a> {
    pub files: Vec<Member<'a>>,
}

#[derive(Serialize)]
pub struct Member<'a> {
    pub path: Cow<'a, str>,
    pub transform: Name,
}

#[derive(Serialize)]
pub struct Skipped<'a> {
    pub path: Cow<'a, str>,
    pub reason: &'a str,
}
