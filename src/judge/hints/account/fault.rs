//! Which step of an account is at fault.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{
    Account, Image, Test,
    moves::{self, Move, Story},
};
use crate::{
    Transform::{self, *},
    TransformSet,
    contest::{Answer, explanation::CANDIDATES},
    judge::{
        hints::{
            code::{Code, Node},
            watch::cells,
        },
        judgement::Judgement,
    },
};

/// The moves that the problem names. A step that makes one of them is meant to make one of them.
const PLAIN: [Transform; 4] = [Rot90Cw, Rot180, Rot270Cw, FlipLr];

#[derive(Clone)]
pub struct Fault {
    pub slip: Slip,
    /// There is none where no line can be named with any confidence.
    pub line: Option<usize>,
    /// The test that suffers from it.
    pub test: Option<usize>,
    /// The statements among which to look for a repair, the likeliest first.
    pub statements: Vec<usize>,
}

#[derive(Clone, PartialEq)]
pub enum Slip {
    /// The first pattern is never whole. This is the most of it that was stored.
    Reading(Image),
    /// A step gives this, where the tests need that transform. The nodes name what it reads and writes.
    Move {
        gives: Image,
        should: Transform,
        source: usize,
        target: usize,
    },
    /// A test compares only some cells, or the wrong ones.
    Comparison {
        is_partial: bool,
    },
    /// A test looks for another of the eight than its answer is for, or for the same as an earlier test.
    Looks,
    /// A test that succeeds does not lead to an answer of its own.
    Answer,
    /// Where this test and the one at that index both succeed, this is printed, and not the other's answer.
    Order {
        other: usize,
        printed: String,
    },
    Missing(Transform),
    /// It does not print 7 when no test succeeds.
    Otherwise,
}

/// Returns the faults, and the statements that are sound.
pub fn find(
    code: &Code,
    account: &Account,
    stories: &[Story],
    judgement: &Judgement,
) -> (Vec<Fault>, Vec<usize>) {
    let (tests, story) = (&account.tests, &stories[0]);
    let mut faults = Vec::new();
    if let Some((node, image)) = &story.misread {
        let readers = Vec::from_iter(code.statements().into_iter().filter(|it| it.reads()));
        let name = code.node(*node).text();
        let line = readers
            .iter()
            .find(|it| !it.is_loop() && it.all(&["identifier"]).iter().any(|it| it.text() == name));
        let statements = readers.iter().map(|it| it.id()).collect();
        faults.push(Fault {
            slip: Slip::Reading(image.clone()),
            line: line.map(|it| it.line()),
            test: None,
            statements,
        });
    }
    faults.extend(stories.iter().find_map(|story| in_a_move(code, tests, story)));
    let is_explained = !faults.is_empty();

    let found = TransformSet::from_iter(
        tests.iter().filter(|it| it.is_right()).flat_map(|it| it.transform),
    );
    let mut unfound = Vec::from_iter(CANDIDATES.into_iter().filter(|&it| !found.contains(it)));
    let fails_alone = |transform: Transform| {
        judgement.runs.iter().any(|run| run.case.matches() == transform.into() && !run.passed())
    };
    for (index, test) in tests.iter().enumerate() {
        let is_repeated = tests[..index].iter().any(|it| it.transform == test.transform);
        let is_for = |it: &Transform| Some(Answer::from(*it).code()) == test.answer();
        let is_silent =
            test.answer().is_none() || test.printed == account.otherwise && !test.is_right();
        let meant = unfound
            .iter()
            .position(|it| if is_silent { Some(*it) == test.transform } else { is_for(it) });
        let slip = match test.transform {
            None => Slip::Comparison { is_partial: is_partial(test) },
            Some(_) if test.is_right() && !is_repeated => continue,
            Some(it) if meant.is_none() && !(unfound.contains(&it) && fails_alone(it)) => continue,
            Some(_) if is_silent => Slip::Answer,
            Some(_) => Slip::Looks,
        };
        meant
            .or(unfound.iter().position(|it| Some(*it) == test.transform))
            .map(|at| unfound.remove(at));
        let comparison = code.node(test.place.comparison);
        let is_its_own =
            tests.iter().filter(|it| it.place.comparison == comparison.id()).count() == 1;
        let is_shared_rightly =
            tests.iter().any(|it| it.is_right() && it.place.comparison == comparison.id());
        let line = match slip {
            Slip::Comparison { .. } if !is_shared_rightly => comparison.line(),
            Slip::Looks if is_its_own => comparison.line(),
            _ => test.line,
        };
        let line = Some(line).filter(|_| !is_explained);
        faults.push(Fault {
            slip,
            line,
            test: Some(index),
            statements: leading_to(test, index, story),
        });
    }
    faults.extend(unfound.into_iter().map(|it| missing(code, it, tests, story)));
    if account.otherwise.as_deref() != Some("7") {
        faults.push(Fault {
            slip: Slip::Otherwise,
            line: None,
            test: None,
            statements: Vec::new(),
        });
    }
    faults.extend(in_the_order(code, tests, story, judgement));
    (faults, sound(code, tests, story))
}

/// Whether it compares some cells as one of the eight would, and no others.
fn is_partial(test: &Test) -> bool {
    let (image, size) = (test.image(), test.image().len().isqrt());
    let fits = |transform| {
        cells::image_of(transform, size)
            .iter()
            .zip(&image)
            .all(|(due, it)| it.is_none() || it == due)
    };
    test.demands_at(size).is_some_and(|it| !it.are_odd()) && Transform::ALL.into_iter().any(fits)
}

/// The test's own statements, and then those that ran since the test before it, the latest first.
fn leading_to(test: &Test, index: usize, story: &Story) -> Vec<usize> {
    let since = story.statements.iter().rev().filter(|it| it.1 == index).map(|it| it.0);
    let own = test.place.path.iter().rev().map(|it| it.0);
    [test.statement].into_iter().chain(own).chain(since).collect()
}

/// The one move which, if it were another of the eight, would put the most tests right and none wrong.
fn in_a_move(code: &Code, tests: &[Test], story: &Story) -> Option<Fault> {
    let size = story.size;
    let demands = Vec::from_iter(tests.iter().filter_map(|it| it.demands_at(size)));
    let chains = Vec::from_iter(
        demands.iter().enumerate().map(|(index, it)| story.moves_behind(index, &it.image())),
    );
    let found_if = |change: Option<(&Move, Transform)>| {
        let mut found = TransformSet::EMPTY;
        for ((test, demands), chain) in tests.iter().zip(&demands).zip(&chains) {
            let whole = |change: Option<(&Move, Transform)>| {
                let made = |it: &Move| {
                    change
                        .filter(|(step, _)| step.is_like(it))
                        .map(|it| it.1)
                        .or(it.transform(size))
                };
                chain.iter().try_fold(Identity, |so_far, it| Some(so_far.then(made(it)?)))
            };
            // The comparison may have a formula of its own. Behind a broken move it is taken to have none.
            let own = match (whole(None), demands.transform()) {
                (Some(moved), Some(all)) => Some(moved.inverse().then(all)),
                (moved, _) => moved.is_none().then_some(Identity),
            };
            let looks_for = whole(change).zip(own).map(|(moved, own)| moved.then(own));
            found |= TransformSet::from_iter(
                looks_for.filter(|&it| Some(Answer::from(it).code()) == test.answer()),
            );
        }
        found
    };
    let (found, mut changes) = (found_if(None), Vec::new());
    for step in chains.iter().flatten().filter(|it| it.effect.is_some()) {
        let is_plain = step.transform(size).is_some_and(|it| PLAIN.contains(&it));
        for should in CANDIDATES.into_iter().filter(|it| !is_plain || PLAIN.contains(it)) {
            let now = found_if(Some((step, should)));
            // A quarter turn the wrong way gives the parts of 5 in another order, so those may change.
            if now.len() > found.len()
                && (found - now).iter().all(|it| Answer::from(it) == Answer::Combination)
            {
                changes.push((
                    Reverse(now.len()),
                    is_plain,
                    !PLAIN.contains(&should),
                    changes.len(),
                    step,
                    should,
                ));
            }
        }
    }
    let (_, _, _, _, step, should) =
        changes.into_iter().min_by_key(|it| (it.0, it.1, it.2, it.3))?;
    let statement = code.node(step.statement);
    let line = moves::writer(statement, code.node(step.target)).unwrap_or(statement).line();
    let slip = Slip::Move {
        gives: step.effect.clone()?,
        should,
        source: step.source,
        target: step.target,
    };
    let test = chains
        .iter()
        .zip(tests)
        .position(|(chain, test)| !test.is_right() && chain.iter().any(|it| it.is_like(step)));
    Some(Fault { slip, line: Some(line), test, statements: vec![step.statement] })
}

/// A part of 5 belongs beside the last that is tested. Any other test belongs where the next larger answer is given.
fn missing(code: &Code, transform: Transform, tests: &[Test], story: &Story) -> Fault {
    let digit = Answer::from(transform).code();
    let beside = tests.iter().enumerate().rfind(|(_, it)| it.answer() == Some(digit));
    let larger = code.sites().into_iter().filter(|it| it.digit > digit).min_by_key(|it| it.digit);
    let loop_of = |test: &Test| {
        code.node(test.statement)
            .loops()
            .into_iter()
            .find(|it| !it.holds(code.node(test.place.comparison)))
    };
    Fault {
        slip: Slip::Missing(transform),
        line: beside
            .map(|(_, it)| loop_of(it).map_or(it.line, Node::line))
            .or(larger.map(|it| it.node.line())),
        test: None,
        statements: beside.map(|(index, it)| leading_to(it, index, story)).unwrap_or_default(),
    }
}

/// Finds two right tests of which the one with the larger answer wins, or gives its answer too.
fn in_the_order(
    code: &Code,
    tests: &[Test],
    story: &Story,
    judgement: &Judgement,
) -> Option<Fault> {
    let mut found = Vec::new();
    for run in judgement.runs.iter().filter(|run| !run.passed() && run.case.size() > 2) {
        let succeeds = |it: &(usize, &Test)| {
            it.1.is_right() && it.1.transform.is_some_and(|it| run.case.matches().contains(it))
        };
        let succeeding = Vec::from_iter(tests.iter().enumerate().filter(succeeds));
        let due = succeeding.iter().find(|it| it.1.answer() == Some(run.case.answer().code()));
        let printed = run.outcome.answer().unwrap_or_default();
        let is_heard =
            |it: &&(usize, &Test)| it.1.printed.as_ref().is_some_and(|it| printed.contains(it));
        let rival = succeeding.iter().filter(|it| Some(it.0) != due.map(|it| it.0)).find(is_heard);
        if let Some((&(other, _), &(index, test))) = due.zip(rival) {
            found.push((succeeding.len(), index, other, test, printed));
        }
    }
    let (_, index, other, test, printed) = found.into_iter().min_by_key(|it| it.0)?;
    // If the right test came first, it is that which fails to stop the program.
    let (first, blamed) = if other < index { (other, &tests[other]) } else { (index, test) };
    let mut statements = leading_to(blamed, first, story);
    statements.retain(|&it| !code.node(it).reads());
    let slip = Slip::Order { other, printed: printed.into() };
    Some(Fault { slip, line: Some(blamed.line), test: Some(index), statements })
}

fn sound(code: &Code, tests: &[Test], story: &Story) -> Vec<usize> {
    let mut sound = BTreeSet::new();
    for (index, test) in tests.iter().enumerate() {
        let chain = story.moves_behind(index, &test.demands[0].1.image());
        let is_plain = |it: &&&Move| it.transform(story.size).is_some_and(|it| PLAIN.contains(&it));
        sound.extend(
            chain.iter().filter(|it| test.is_right() || is_plain(it)).map(|it| it.statement),
        );
        sound.extend(test.is_right().then(|| code.node(test.place.comparison).id()));
    }
    sound.into_iter().collect()
}
