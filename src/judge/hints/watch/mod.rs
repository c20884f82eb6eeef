//! Running a solution with its comparisons and its steps watched.
//!
//! The switch of a loop says that it goes over cells. That of a comparison forces it to find a difference,
//! unless the switch of the test that it belongs to is on too. So one build serves every experiment.

pub mod cells;
mod text;

use super::{Case, Code, Front, Judgement, Node, Outcome, spliced, trial, trial::Switched};

/// With this switch, loops tell how far they count, and comparisons that are not forced what they compare.
pub const SURVEY: usize = 10_000;
/// With this, each statement outside the loops over cells tells what it names, before and after it runs.
pub const STEPS: usize = 10_001;
/// With the switch that is so many beyond this, that comparison of a test which succeeds finds a difference after all.
pub const DIFFERS: usize = 9_000;
/// The switches of tests come last, and are chosen by a hash.
const FIRST_TEST: usize = 10_002;
const TEST_SWITCHES: u64 = 89_989;
/// Each build that fails loses what was watched on the lines that the compiler has named.
const MOST_BUILDS: usize = 3;

/// What a watched program writes on standard error. Each starts with the number of a node.
#[derive(Clone, PartialEq, Eq)]
pub enum Record {
    /// A loop has come to its test so many times in a row.
    Turns(usize, u64),
    /// A loop has gone on for so long that the program was ended.
    Stuck(usize),
    /// A forced comparison belongs to a test that has not been met before.
    Test(Place),
    Compared(usize, [Vec<u64>; 2]),
    Begins(usize),
    Ends(usize),
    Integer(usize, u64),
    /// These are the first N + 1 cells of the first N + 1 rows.
    Grid(usize, Vec<u64>),
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Place {
    pub comparison: usize,
    /// Each running function has its statement, and a hash of all that led there. The outermost comes first.
    pub path: Vec<(usize, u64)>,
}

impl Place {
    pub fn switch(&self) -> usize {
        FIRST_TEST + self.path.last().map_or(0, |it| it.1 % TEST_SWITCHES) as usize
    }

    /// The call that it is made in. That has a switch too, which serves for all its comparisons.
    pub fn call(&self) -> Self {
        Self { path: self.path[..self.path.len().max(2) - 1].into(), ..*self }
    }

    pub fn holds(&self, other: &Self) -> bool {
        other.path.starts_with(&self.path)
    }

    /// Whether the two differ at most in the turn that some loop has come to.
    pub fn is_like(&self, other: &Self) -> bool {
        self.path.iter().map(|it| it.0).eq(other.path.iter().map(|it| it.0))
    }
}

/// One run.
pub struct Watched {
    pub records: Vec<Record>,
    pub outcome: Outcome,
}

impl Watched {
    pub fn tests<'a>(&'a self) -> Vec<&'a Place> {
        let place = |it: &'a Record| if let Record::Test(place) = it { Some(place) } else { None };
        self.records.iter().filter_map(place).collect()
    }

    pub fn statements(&self) -> Vec<usize> {
        let begun = |it: &Record| if let Record::Begins(id) = *it { Some(id) } else { None };
        self.records.iter().filter_map(begun).collect()
    }

    /// Each is a node, with its two operands.
    pub fn comparisons(&self) -> impl Iterator<Item = (usize, &[Vec<u64>; 2])> {
        self.records.iter().filter_map(|it| match it {
            Record::Compared(node, operands) => Some((*node, operands)),
            _ => None,
        })
    }
}

pub struct Watch<'a, F: Front>(pub Switched<'a, F>);

impl<'a, F: Front> Watch<'a, F> {
    pub async fn build(
        front: &'a mut F,
        judgement: &Judgement,
        code: &Code,
    ) -> Result<Option<Self>, F::Error> {
        let (mut refused, ours) = (Vec::new(), text::START_OF_C.concat().lines().count());
        let write = |_: &str, lines: &[usize]| {
            refused.extend(lines.iter().map(|it| it.saturating_sub(ours)));
            text::write(code, &refused)
        };
        Ok(Switched::build(front, judgement, MOST_BUILDS, write).await?.map(Self))
    }

    pub async fn run(
        &mut self,
        sets: &[Vec<usize>],
        cases: &[Case],
    ) -> Result<Vec<Watched>, F::Error> {
        let watched = |outcome: Outcome| Watched {
            records: outcome.stderr.split('\u{1}').skip(1).filter_map(parse).collect(),
            outcome,
        };
        Ok(self.0.run(sets, cases).await?.into_iter().map(|run| watched(run.outcome)).collect())
    }
}

fn parse(text: &str) -> Option<Record> {
    let (mark, text) = text.lines().next()?.split_at_checked(1)?;
    let number = |it| u64::from_str_radix(it, 16).ok();
    let numbers = |part| str::split_whitespace(part).map(number).collect::<Option<Vec<_>>>();
    let mut parts = text.split('|');
    let first = numbers(parts.next()?)?;
    let (node, rest) = first.split_first().map(|(&node, rest)| (node as usize, rest))?;
    Some(match (mark, rest) {
        ("T", &[count]) => Record::Turns(node, count),
        ("S", []) => Record::Stuck(node),
        ("K", [_, _, ..]) => {
            let path = rest.chunks_exact(2).map(|it| (it[0] as usize, it[1])).collect();
            Record::Test(Place { comparison: node, path })
        }
        ("C", _) => Record::Compared(node, [rest.into(), numbers(parts.next()?)?]),
        ("B", []) => Record::Begins(node),
        ("E", []) => Record::Ends(node),
        ("N", &[value]) => Record::Integer(node, value),
        ("G", _) => Record::Grid(node, rest.into()),
        _ => return None,
    })
}
