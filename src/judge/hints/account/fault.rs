//! Which step of an account is at fault.

use std::collections::BTreeSet;

use super::{Account, Code, Image, Node, Reach, Run, Story, Test, blame, is_lettered, wrong_move};
use crate::{
    Transform,
    Transform::Identity,
    contest::{Answer, explanation::CANDIDATES},
};

#[derive(Clone)]
pub struct Fault {
    pub slip: Slip,
    /// There is none where no line can be named with any confidence.
    pub line: Option<usize>,
    /// The test that suffers from it.
    pub test: Option<usize>,
    /// The statements among which to look for a repair, the likeliest first.
    pub statements: Vec<usize>,
    /// Whether the suite bears it out. Only then is it told, though any may aim the search.
    pub is_sure: bool,
}

impl Fault {
    /// What it quotes of the program's output. A slide must hide that, since it may name the pupil.
    pub fn printed(&mut self) -> Option<&mut String> {
        match &mut self.slip {
            Slip::Shortcut(_, printed) | Slip::Order { printed, .. } => Some(printed),
            _ => None,
        }
    }

    pub(super) fn new(slip: Slip, line: Option<usize>, statements: Vec<usize>) -> Self {
        Self { slip, line, test: None, statements, is_sure: false }
    }

    /// A fault of one statement, and of no one test.
    pub(super) fn at(slip: Slip, statement: Option<Node>) -> Self {
        Self::new(slip, statement.map(Node::line), Vec::from_iter(statement.map(Node::id)))
    }
}

#[derive(Clone, PartialEq)]
pub enum Slip {
    /// At this N it makes no test, and prints this.
    Shortcut(usize, String),
    /// A loop makes more tests when N is larger.
    Turns,
    /// One of the two patterns is never whole. This is the most of it that was stored.
    Reading(Image),
    /// A step gives this, where the tests need that transform. The nodes name what it reads and writes.
    Move { gives: Image, should: Transform, source: usize, target: usize },
    /// A test compares only some cells, or the wrong ones.
    Comparison,
    /// A cell need fit only one of several tests, and the next cell may fit another.
    Mixed,
    /// A test looks for another of the eight than its answer is for, or for the same as an earlier test.
    Looks,
    /// A test gives a wrong answer, and neither that answer nor what it looks for lacks a test.
    Extra,
    /// A test that succeeds does not lead to an answer of its own.
    Answer,
    /// Where this test and the one at that index both succeed, this is printed, and not the other's answer.
    Order { other: usize, printed: String },
    /// No test looks for this one.
    Missing(Transform),
    /// It does not print 7 when no test succeeds.
    Otherwise,
}

/// The first is the one to mend first.
pub fn find(code: &Code, account: &Account, stories: &[Story], runs: &[Run]) -> Vec<Fault> {
    let (tests, story) = (&account.tests, &stories[0]);
    // A pattern may be kept in a form that watching cannot see, such as one long row.
    let is_read_whole = tests.iter().any(|it| it.usual.is_some());
    let mut faults = Vec::from_iter(in_the_reading(code, story).filter(|_| !is_read_whole));
    faults.extend(stories.iter().find_map(|story| wrong_move::find(code, tests, story)));
    let mut skipped = tests.iter().enumerate().filter(|it| it.1.skipped_at.is_some());
    if let Some((_, test)) = skipped.find(|it| !account.is_repeated(it.0)) {
        let mut loops = test.path().rev().flat_map(|it| code.node(it).loops());
        let head = loops.find(|it| !account.over_cells.contains_key(&it.id()));
        faults.extend(head.map(|it| Fault::at(Slip::Turns, Some(it))));
    }
    let otherwise = account.otherwise.as_deref();
    faults.extend(before_any_test(code, account, story));
    let is_explained = !faults.is_empty();
    let is_foretold = |it: &Run| account.reach != Reach::Partly || is_lettered(it);
    let failed = Vec::from_iter(runs.iter().filter(|run| !run.passed() && is_foretold(run)));
    let is_found = |it| tests.iter().any(|test| test.is_right() && test.usual == Some(it));
    let mut unfound = Vec::from_iter(CANDIDATES.into_iter().filter(|&it| !is_found(it)));
    for fault in in_the_tests(code, account, story, &mut unfound, &failed) {
        faults.push(Fault { line: fault.line.filter(|_| !is_explained), ..fault });
    }
    unfound.retain(|&it| tests.iter().all(|test| test.usual != Some(it)));
    if !matches!(otherwise, Some("6" | "7")) && !unfound.is_empty() {
        // The tests that were not seen may be there, beyond the place at which it ends.
        let last = story.statements.last().map(|it| code.node(it.0)).filter(|_| !is_explained);
        faults.insert(usize::from(is_explained), at_the_end(story, last));
    } else {
        let fails_seven =
            otherwise != Some("7") && failed.iter().any(|it| it.case.answer().code() == 7);
        faults.extend(fails_seven.then(|| at_the_end(story, None)));
        let has_a_broken_test = faults.iter().any(|it| it.slip == Slip::Comparison);
        let may_hide_one = tests.iter().any(|it| it.leads_to_more && !it.is_right());
        unfound.retain(|_| account.reach > Reach::Nowhere && !may_hide_one && !has_a_broken_test);
        faults.extend(unfound.into_iter().map(|it| missing(code, it, tests, story)));
    }
    faults.extend(in_the_order(code, tests, story, &failed));
    // A line that makes right tests for many answers only goes through a list, and the slip is in that.
    for fault in &mut faults {
        let right = tests.iter().filter(|it| Some(it.line) == fault.line && it.is_right());
        let is_shared = BTreeSet::from_iter(right.map(Test::answer)).len() > 2;
        fault.line.take_if(|_| is_shared && fault.slip != Slip::Extra);
    }
    faults
}

fn in_the_tests(
    code: &Code,
    account: &Account,
    story: &Story,
    unfound: &mut Vec<Transform>,
    failed: &[&Run],
) -> Vec<Fault> {
    let (tests, mut faults) = (&account.tests, Vec::new());
    // Tests that go wrong on many lines have one cause, which lies on none of those, unless all are parts of 5.
    let is_spare = |at| account.is_repeated(at) && !matches!(tests[at].answer(), Some(1..=4));
    let wrong = tests.iter().enumerate().filter(|it| !it.1.is_right() && !is_spare(it.0));
    let is_apart = wrong.clone().all(|it| it.1.answer() == Some(5))
        || BTreeSet::from_iter(wrong.map(|it| it.1.line)).len() < 3;
    for (index, test) in tests.iter().enumerate() {
        let Some(slip) = in_a_test(account, index, unfound, failed) else { continue };
        let step = match slip {
            Slip::Answer => blame::step_after(code, tests, test, is_apart),
            Slip::Mixed => Some(code.node(test.statement)),
            _ => blame::step_behind(code, account, index, story),
        };
        // A function's type may have a line of its own, above its name.
        let name = step.map(|it| it.field("declarator").unwrap_or(it));
        let line = name.map(Node::line).or(is_apart.then_some(test.line));
        let mut statements = blame::leading_to(code, test, index, story);
        statements.splice(..0, step.map(Node::id));
        faults.push(Fault { test: Some(index), ..Fault::new(slip, line, statements) });
    }
    faults
}

/// What is printed where no test succeeds may spoil every answer, or leave later tests no say.
fn before_any_test(code: &Code, account: &Account, story: &Story) -> Option<Fault> {
    let (tests, otherwise) = (&account.tests, account.otherwise.as_deref()?);
    let steps = story.statements.iter().map(|it| code.node(it.0));
    // If every answer has something more in it, the first step to print is at fault, and no test.
    if otherwise.contains('7') && otherwise != "7" && !tests.iter().any(Test::is_right) {
        let is_simple = |it: &Node| it.descendants()[1..].iter().all(|part| !part.is_statement());
        let is_whole = |it: &Node| it.reads() || account.over_cells.contains_key(&it.id());
        let printers = Vec::from_iter(steps.filter(|it| it.prints()));
        // `print(solve())` begins before the steps of `solve`, and prints after them.
        let waits = |it: &Node| printers.iter().any(|other| it.calls(*other));
        let is_one = |it: &Node| is_simple(it) && !waits(it) || it.is_loop() && is_whole(it);
        let first = printers.iter().copied().find(is_one);
        return Some(Fault::at(Slip::Otherwise, first));
    }
    let digit = otherwise.parse().ok().filter(|&it| it < 6)?;
    let mut later =
        tests.iter().filter(|it| it.usual.is_some_and(|it| Answer::from(it).code() > digit));
    let sites = code.tests().into_iter().map(|it| it.1).filter(|it| it.digit == digit);
    let has_run = |it: &Node| steps.clone().any(|ran| ran == *it);
    let given = sites.filter_map(|it| it.node.statement()).rfind(has_run)?;
    later.all(|it| it.answer() == Some(digit)).then(|| at_the_end(story, Some(given)))
}

/// A wrong test is at fault if it was meant for one of the `unfound`, which it then takes, or if it does harm.
fn in_a_test(
    account: &Account,
    index: usize,
    unfound: &mut Vec<Transform>,
    failed: &[&Run],
) -> Option<Slip> {
    let test = &account.tests[index];
    let is_silent = test.answer().is_none() || test.printed == account.otherwise;
    // If another test gives the answer for what this one looks for, it is that one which was meant for it.
    let is_spare = |at| account.is_repeated(at) || !account.tests[at].is_right();
    let is_free = |it| (0..).zip(&account.tests).all(|(at, own)| !own.is_for(it) || !is_spare(at));
    let its_own = unfound.iter().position(|&it| Some(it) == test.usual && is_free(it));
    let meant = if is_silent { its_own } else { unfound.iter().position(|&it| test.is_for(it)) };
    let is_heard = |run: &&Run| run.outcome.answer() == test.printed.as_deref();
    let does_harm = test.printed.as_ref().is_some_and(|it| it.len() == 1)
        && test.printed != account.otherwise
        && failed.iter().any(|run| is_heard(run) && test.succeeds_in(&run.case) == Some(true));
    let slip = match test.usual {
        _ if test.mixed.is_some() => Slip::Mixed,
        _ if test.is_right() && (!account.is_repeated(index) || meant.is_none()) => return None,
        // It never comes to its end, and may have been meant for any.
        None if test.printed.is_none() && !unfound.is_empty() => Slip::Comparison,
        _ if meant.is_none() && !does_harm => return None,
        None => Slip::Comparison,
        Some(_) if meant.is_some() && !is_silent => Slip::Looks,
        Some(_) if its_own.is_some() => Slip::Answer,
        Some(_) => Slip::Extra,
    };
    meant.or(its_own).map(|at| unfound.remove(at));
    Some(slip)
}

fn in_the_reading(code: &Code, story: &Story) -> Option<Fault> {
    let (node, image) = story.misread.clone()?;
    let readers = Vec::from_iter(code.statements().into_iter().filter(|it| it.reads()));
    let names_it = |it: &Node| it.names().iter().any(|it| it.text() == code.node(node).text());
    // A cell may be read into a variable of its own, and stored by the next statement.
    let fills_it = |it: &&Node| !it.is_loop() && names_it(it.loops().first().unwrap_or(it));
    let reader = readers.iter().filter(fills_it).min_by_key(|it| !names_it(it)).copied();
    // Or all may be read at once, and then be cut up.
    let step = reader.or(code.node(node).statement().filter(|_| code.node(node).is_field("left")));
    let statements = readers.into_iter().chain(step).map(Node::id).collect();
    Some(Fault { statements, ..Fault::at(Slip::Reading(image), step) })
}

/// If it has come to a step too early, the last branch that it took has let it.
fn at_the_end(story: &Story, early: Option<Node>) -> Fault {
    let branch =
        early.and_then(|it| it.ancestors().find(|it| it.is(&["if_statement", "elif_clause"])));
    let ran = story.statements.iter().rev().map(|it| it.0);
    let statements = branch.map(Node::id).into_iter().chain(ran).collect();
    Fault { statements, ..Fault::at(Slip::Otherwise, branch.or(early)) }
}

/// A part of 5 belongs beside the last that is tested, and 6 where 7 is given.
fn missing(code: &Code, transform: Transform, tests: &[Test], story: &Story) -> Fault {
    let beside = tests.iter().enumerate().rfind(|(_, it)| it.is_for(transform));
    let line_of = |(_, test): (usize, &Test)| {
        let mut loops = code.node(test.statement).loops();
        loops.retain(|it| !it.holds(code.node(test.place.comparison)));
        loops.first().map_or(test.line, |it| it.line())
    };
    let seven = code.sites().into_iter().rfind(|it| it.digit == 7 && transform == Identity);
    let line = beside.map(line_of).or(seven.map(|it| it.node.line()));
    let statements = beside.map(|(index, it)| blame::leading_to(code, it, index, story));
    Fault::new(Slip::Missing(transform), line, statements.unwrap_or_default())
}

/// Finds each right test that wins over one with a smaller answer, or gives its answer too.
fn in_the_order(code: &Code, tests: &[Test], story: &Story, failed: &[&Run]) -> Vec<Fault> {
    let mut found = Vec::new();
    for run in failed.iter().filter(|run| run.case.size() > 2) {
        let (printed, due) = (run.outcome.answer().unwrap_or_default(), run.case.answer().code());
        let fits = |it: &Test| it.usual.is_some_and(|it| run.case.matches().contains(it));
        let is_heard = |it: &Test| it.printed.as_ref().is_some_and(|it| printed.contains(it));
        let first = |is_wanted: &dyn Fn(&Test) -> bool| {
            tests.iter().position(|it| it.is_right() && fits(it) && is_wanted(it))
        };
        // A wrong test may have printed that number.
        let is_to_blame = |it: &Test| it.answer().is_some() && !it.is_right() && is_heard(it);
        if tests.iter().any(|it| is_to_blame(it) && it.succeeds_in(&run.case) == Some(true)) {
            continue;
        }
        let rival = first(&|it| it.answer() != Some(due) && is_heard(it));
        if let Some((other, index)) = first(&|it| it.answer() == Some(due)).zip(rival) {
            found.push((run.case.matches().len(), index, other, printed));
        }
    }
    // The case with the fewest matches shows it best.
    found.sort_by_key(|it| (it.1, it.0));
    found.dedup_by_key(|it| it.1);
    let mut faults = Vec::new();
    for (_, index, other, printed) in found {
        // If the right test came first, it is that which fails to stop the program.
        let first = index.min(other);
        let mut statements = blame::leading_to(code, &tests[first], first, story);
        statements.retain(|&it| !code.node(it).reads());
        // Where results are only stored, the order is that in which they are looked at.
        let later = blame::late_answer(code, tests, &tests[index]);
        statements.splice(..0, later.map(Node::id));
        let line = later.map_or(tests[first].line, Node::line);
        let slip = Slip::Order { other, printed: printed.into() };
        faults.push(Fault { test: Some(index), ..Fault::new(slip, Some(line), statements) });
    }
    faults
}
