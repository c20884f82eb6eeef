//! What a solution really does: the tests that it makes, what each looks for, and what it then answers.

mod blame;
mod fault;
mod learn;
mod moves;
mod survey;
mod wrong_move;

pub use fault::{Fault, Slip};
pub use learn::learn;
pub use moves::writer;
pub use wrong_move::promises;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    mem::discriminant,
};

use super::{
    Case, Code, Front, Judgement, Node, Run,
    code::Seen,
    watch::{self, Place, Record, Watch, Watched, cells},
};
use crate::{Transform, contest::Answer, judge::runs::number};
use cells::{Cell, Demands};
use moves::Story;

/// It is watched at an odd and an even size. Both are small enough to letter.
pub const SIZES: [usize; 2] = [3, 4];

fn is_lettered(run: &Run) -> bool {
    SIZES.contains(&run.case.size())
}

/// For each cell of a pattern in reading order, this is the cell of the lettered one that lies there.
pub type Image = Vec<Option<Cell>>;
type Answers<'a> = BTreeMap<Vec<usize>, Option<&'a str>>;

#[derive(Clone, Default)]
pub struct Test {
    pub line: usize,
    /// What it looks for. There is none unless that is the same one of the eight at each of [`SIZES`].
    pub usual: Option<Transform>,
    /// What the program prints if this test alone succeeds. There is none if it then crashes.
    pub printed: Option<String>,
    pub(super) place: Place,
    /// The node of the statement on its line.
    pub statement: usize,
    /// These are by size. There are none at a size at which the test is not made.
    demands: Vec<(usize, Option<Demands>)>,
    /// At this size the loop that makes it has too few turns for it.
    skipped_at: Option<usize>,
    /// Whether other tests are made only once this one has succeeded.
    leads_to_more: bool,
    /// Whether it is made of several comparisons, each for some of the cells.
    has_parts: bool,
    /// The statements that run if it alone succeeds, and not if none does.
    sequel: Vec<usize>,
    /// Tests are mixed if a cell need fit only one of them. This tells whose cells those are: 0 for the first pattern's.
    mixed: Option<usize>,
}

impl Test {
    /// What it looks for at every size.
    pub fn transform(&self) -> Option<Transform> {
        self.usual.filter(|_| self.differs_at().is_none())
    }

    /// At this other size it looks for something else.
    pub fn differs_at(&self) -> Option<usize> {
        let usual = self.usual?;
        self.skipped_at.or(self.made().find(|it| !it.1.are_of(usual)).map(|it| it.0))
    }

    /// What it demands at each size at which it is made. One of [`SIZES`] comes first.
    fn made(&self) -> impl Iterator<Item = (usize, &Demands)> {
        self.demands.iter().filter_map(|(size, demands)| Some((*size, demands.as_ref()?)))
    }

    pub fn answer(&self) -> Option<u8> {
        self.printed.as_deref().and_then(number)
    }

    pub fn is_right(&self) -> bool {
        self.usual.is_some_and(|it| self.is_for(it))
    }

    /// Whether it gives the answer that belongs to this transform.
    fn is_for(&self, transform: Transform) -> bool {
        Some(Answer::from(transform).code()) == self.answer()
    }

    /// What it compares with the second pattern, at the first size at which that is not one of the eight.
    pub fn image(&self) -> Image {
        let odd = self.made().find(|it| SIZES.contains(&it.0) && it.1.transform().is_none());
        odd.or(self.made().next()).map(|it| it.1.image()).unwrap_or_default()
    }

    /// Whether it compares any cell of the first pattern with one of the second.
    pub fn has_cells(&self) -> bool {
        self.image().iter().any(Option::is_some)
    }

    /// Such a test may compare a pattern with itself.
    pub fn always_succeeds(&self) -> bool {
        self.made().all(|it| it.1.image().iter().all(Option::is_none) && !it.1.ask_for_more())
    }

    /// Which of the eight its image is, though it may ask for more than that.
    pub fn shown(&self) -> Option<Transform> {
        cells::transform_of(&self.image())
    }

    /// Whether it compares some cells as one of the eight would, and no others.
    pub fn is_partial(&self) -> bool {
        let (image, size) = (self.image(), self.image().len().isqrt());
        let agrees = |(due, it): (&Option<Cell>, &Option<Cell>)| it.is_none() || it == due;
        let fits = |transform| cells::image_of(transform, size).iter().zip(&image).all(agrees);
        let is_plain = self.demands_at(size).is_some_and(|it| !it.ask_for_more());
        is_plain
            && image.contains(&None)
            && self.has_cells()
            && Transform::ALL.into_iter().any(fits)
    }

    /// The statement that it has reached in each running function.
    pub fn path(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.place.path.iter().map(|it| it.0)
    }

    /// That is not known if it has not been watched at this size, and is none of the eight.
    fn succeeds_in(&self, case: &Case) -> Option<bool> {
        match self.demands.iter().find(|it| it.0 == case.size()) {
            Some((_, demands)) => Some(demands.as_ref().is_some_and(|it| it.are_met_by(case))),
            None => self.usual.map(|it| case.matches().contains(it)),
        }
    }

    fn demands_at(&self, size: usize) -> Option<&Demands> {
        self.made().find(|it| it.0 == size).map(|it| it.1)
    }
}

/// Where an account foretells the answers that the program gave in the suite.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    #[default]
    Nowhere,
    /// At [`SIZES`] the tests decide the answer, and so their faults can be told. But an array is overrun at a larger N,
    /// say, or some answer needs several tests to succeed.
    Partly,
    /// Only such an account is listed.
    Everywhere,
}

#[derive(Clone, Default)]
pub struct Account {
    /// They are in the order in which they are made when none succeeds.
    pub tests: Vec<Test>,
    /// What it prints then.
    pub otherwise: Option<String>,
    pub reach: Reach,
    /// The first is the one to mend first.
    pub faults: Vec<Fault>,
    /// The statements that are known to do their part: the reading, and the moves and comparisons that right tests rest on.
    pub sound: Vec<usize>,
    /// The loops that go over cells, and whether each was seen to take as many as N turns.
    pub over_cells: BTreeMap<usize, bool>,
    /// A loop that does not end leaves nothing else to be seen.
    pub endless: Option<usize>,
}

impl Account {
    /// It is where more answers have a right test, or else where less is wrong.
    pub(super) fn is_better_than(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|Self { tests, faults, .. }| {
            let (right, wrong): (Vec<_>, Vec<_>) = tests.iter().partition(|it| it.is_right());
            let answers = BTreeSet::from_iter(right.iter().map(|it| it.answer()));
            (answers.len(), Reverse(wrong.len() + faults.len()))
        });
        // Less is wrong too where less is seen, which is no gain unless a test was one too many.
        let had_an_extra = other.faults.iter().any(|it| it.slip == Slip::Extra);
        let has_all = self.tests.len() >= other.tests.len().min(Transform::ALL.len());
        own > others && (has_all || had_an_extra) && (own.0 > others.0 || self.reach >= other.reach)
    }

    /// Whether a fault of an `earlier` account is one of this one too. An edit may add or remove tests, so each is known
    /// by its line and its place among those on that line.
    pub(super) fn still_has(&self, old: &Fault, earlier: &Self) -> bool {
        let mark = |Self { tests, .. }: &Self, Fault { slip, test, .. }: &Fault| {
            let rank = |at, line| tests.iter().take(at).filter(|it| it.line == line).count();
            let test = test.map(|at| (tests[at].line, rank(at, tests[at].line)));
            (discriminant(slip), test.ok_or_else(|| slip.clone()))
        };
        self.faults.iter().any(|it| mark(self, it) == mark(earlier, old))
    }

    /// The tests that succeed in a case. There are none if one of them has not been watched at its size, and must be.
    fn succeeding(&self, case: &Case) -> Option<Vec<usize>> {
        let mut succeeding = Vec::new();
        for (index, test) in self.tests.iter().enumerate() {
            let mixed = test.mixed.map(|it| self.fits_the_mixture(case, it));
            succeeding.extend(mixed.or(test.succeeds_in(case))?.then_some(index));
        }
        Some(succeeding)
    }

    /// `answers` has what was printed for each set of tests that succeed, and gets this run's if its set is new.
    fn foretells<'a>(&self, run: &'a Run, answers: &mut Answers<'a>) -> bool {
        let (set, answer) = (self.succeeding(&run.case), run.outcome.answer());
        let shortcut = Slip::Shortcut(run.case.size(), answer.unwrap_or("").into());
        self.faults.iter().any(|it| it.slip == shortcut)
            || set.is_some_and(|set| *answers.entry(set).or_insert(answer) == answer)
    }

    /// Where the account as a whole foretells nothing, one test may: wherever it is the first to succeed, its answer
    /// is given. Debugging output is plain to see, though nothing can foretell it.
    fn bears_out(&self, fault: &Fault, runs: &[Run]) -> bool {
        let prints_more = self.otherwise.as_ref().is_some_and(|it| it.len() > 1);
        let test = fault.test.map(|it| &self.tests[it]).filter(|it| it.usual.is_some());
        let is_first = |it: &Run| {
            self.succeeding(&it.case).is_some_and(|it| it.first() == fault.test.as_ref())
        };
        let own = Vec::from_iter(runs.iter().filter(|it| is_lettered(it) && is_first(it)));
        let is_heard =
            |it: &Test| own.iter().all(|run| run.outcome.answer() == it.printed.as_deref());
        self.reach > Reach::Nowhere
            || prints_more && fault.slip == Slip::Otherwise
            || !own.is_empty() && test.is_some_and(|it| it.answer().is_some() && is_heard(it))
    }

    /// Whether an answer is that of one of the tests which succeeded.
    fn explains(&self, set: &[usize], answer: Option<&str>) -> bool {
        let answer = answer.unwrap_or("");
        let is_heard = |it: &String| it == answer || !it.is_empty() && answer.contains(it);
        set.is_empty() || set.iter().flat_map(|&it| &self.tests[it].printed).any(is_heard)
    }

    /// A program may compare again what it has just found to fit, and forcing one test then misleads it. So a real
    /// case counts for more, if all the tests that succeed in it look for the same.
    fn correct_by(&mut self, answers: &Answers) {
        for (set, &answer) in answers {
            let own = Vec::from_iter(set.iter().map(|&it| &self.tests[it]));
            let are_alike = own.iter().all(|it| it.usual.is_some() && it.usual == own[0].usual);
            // Where a loop makes one test again and again, only its last turn may count.
            let is_overruled = own.len() > 1
                && own[0].printed == self.otherwise
                && own.iter().all(|it| it.place.is_like(&own[0].place));
            if are_alike && (is_overruled || !self.explains(set, answer)) {
                self.tests[set[0]].printed = Some(answer.unwrap_or("").into());
            }
        }
    }

    /// Whether each cell of one pattern fits some one of the tests that are mixed.
    fn fits_the_mixture(&self, case: &Case, pattern: usize) -> bool {
        let (size, mixed) = (case.size(), self.tests.iter().filter(|it| it.mixed.is_some()));
        let fits = |cell: Cell, it: Transform| {
            let from = if pattern == 0 { cell } else { cells::moved(cell, it.inverse(), size) };
            let to = cells::moved(from, it, size);
            case.before()[(from % size, from / size)] == case.after()[(to % size, to / size)]
        };
        (0..size * size).all(|cell| mixed.clone().flat_map(|it| it.usual).any(|it| fits(cell, it)))
    }

    /// Whether an earlier test looks for the same as this one, and is right or is an earlier turn of it.
    pub fn is_repeated(&self, index: usize) -> bool {
        let own = &self.tests[index];
        let is_alike = |it: &&Test| it.usual.is_some() && it.usual == own.usual;
        let mut alike = self.tests[..index].iter().filter(is_alike);
        alike.any(|it| it.is_right() || it.place.is_like(&own.place))
    }

    /// Whether some test, which repeats no other and has no fault of its own, changes nothing by succeeding.
    pub fn has_an_idle_test(&self) -> bool {
        self.tests.iter().enumerate().any(|(index, test)| {
            test.printed == self.otherwise
                && !self.is_repeated(index)
                && self.faults.iter().all(|it| it.test != Some(index))
        })
    }
}
