//! Which step of an account is at fault.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{
    Account, Code, Image, Node, Test, cells,
    moves::{self, Move, Story},
};
use crate::{
    Transform::{self, *},
    TransformSet,
    contest::{Answer, explanation::CANDIDATES},
    judge::{Judgement, Run},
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

impl Fault {
    /// A fault of one statement, and of no one test.
    pub(super) fn at(slip: Slip, statement: Option<Node>) -> Self {
        let statements = Vec::from_iter(statement.map(Node::id));
        Self { slip, line: statement.map(Node::line), test: None, statements }
    }
}

#[derive(Clone, PartialEq)]
pub enum Slip {
    /// At this N it makes no test, and prints this.
    Shortcut(usize, String),
    /// A loop makes more tests when N is larger.
    Turns,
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
    // A pattern may be kept in a form that watching cannot see, such as one long row.
    let is_read_whole = tests.iter().any(|it| it.usual.is_some());
    let mut faults = Vec::from_iter(in_the_reading(code, story).filter(|_| !is_read_whole));
    faults.extend(stories.iter().find_map(|story| in_a_move(code, tests, story)));
    let mut skipped = tests.iter().enumerate().filter(|it| it.1.skipped_at.is_some());
    if let Some((_, test)) = skipped.find(|it| !account.is_repeated(it.0)) {
        let mut loops = test.path().rev().flat_map(|it| code.node(it).loops());
        let head = loops.find(|it| !account.over_cells.contains_key(&it.id()));
        faults.extend(head.map(|it| Fault::at(Slip::Turns, Some(it))));
    }
    let otherwise = account.otherwise.as_deref();
    // If every answer has something more in it, the first step to print is at fault, and no test.
    if otherwise.is_some_and(|it| it.contains('7') && it != "7")
        && !tests.iter().any(Test::is_right)
    {
        let is_simple = |it: &Node| it.descendants()[1..].iter().all(|part| !part.is_statement());
        let is_whole = |it: &Node| it.reads() || account.over_cells.contains_key(&it.id());
        let mut steps = story.statements.iter().map(|it| code.node(it.0)).filter(|it| it.prints());
        let first = steps.find(|it| is_simple(it) || it.is_loop() && is_whole(it));
        faults.push(Fault::at(Slip::Otherwise, first));
    }
    let is_explained = !faults.is_empty();
    let failed = Vec::from_iter(judgement.runs.iter().filter(|run| !run.passed()));
    let is_found = |it| tests.iter().any(|test| test.is_right() && test.usual == Some(it));
    let mut unfound = Vec::from_iter(CANDIDATES.into_iter().filter(|&it| !is_found(it)));
    // Tests that go wrong on many lines have one cause, and it lies on none of those.
    let wrong =
        tests.iter().enumerate().filter(|it| !it.1.is_right() && !account.is_repeated(it.0));
    let is_apart = BTreeSet::from_iter(wrong.map(|it| it.1.line)).len() < 3;
    for (index, test) in tests.iter().enumerate() {
        let Some(slip) = in_a_test(account, index, &mut unfound, &failed) else { continue };
        let step = match slip {
            Slip::Answer => {
                step_after(code, tests, test).filter(|it| is_apart || !gives_its_answer(*it, test))
            }
            Slip::Mixed => Some(code.node(test.statement)),
            _ => step_behind(code, account, index, story),
        };
        let line = step.map(Node::line).or(is_apart.then_some(test.line)).filter(|_| !is_explained);
        let mut statements = leading_to(code, test, index, story);
        statements.splice(..0, step.filter(|_| slip == Slip::Answer).map(Node::id));
        faults.push(Fault { slip, line, test: Some(index), statements });
    }
    unfound.retain(|&it| tests.iter().all(|test| test.usual != Some(it)));
    if !matches!(otherwise, Some("6" | "7")) && !unfound.is_empty() {
        // The tests that were not seen may be there, beyond the place at which it ends.
        faults.insert(usize::from(is_explained), at_the_end(code, story, true));
    } else {
        let fails_seven =
            otherwise != Some("7") && failed.iter().any(|it| it.case.answer().code() == 7);
        faults.extend(fails_seven.then(|| at_the_end(code, story, false)));
        let has_a_broken_test = faults.iter().any(|it| it.slip == Slip::Comparison);
        let may_hide_one = tests.iter().any(|it| it.leads_to_more && !it.is_right());
        unfound.retain(|_| account.is_true && !may_hide_one && !has_a_broken_test);
        faults.extend(unfound.into_iter().map(|it| missing(code, it, tests, story)));
    }
    faults.extend(in_the_order(code, tests, story, judgement));
    (faults, sound(code, tests, story))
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
    let is_free = |it| account.tests.iter().all(|other| other.is_right() || !other.is_for(it));
    let its_own =
        unfound.iter().position(|&it| Some(it) == test.usual && (is_silent || is_free(it)));
    let meant = if is_silent { its_own } else { unfound.iter().position(|&it| test.is_for(it)) };
    let is_heard = |run: &&Run| run.outcome.answer() == test.printed.as_deref();
    let does_harm = !is_silent
        && failed.iter().any(|run| is_heard(run) && test.succeeds_in(&run.case) == Some(true));
    let slip = match test.usual {
        _ if test.mixed.is_some() => Slip::Mixed,
        _ if test.is_right() && (!account.is_repeated(index) || meant.is_none()) => return None,
        _ if meant.is_none() && !does_harm => return None,
        None => Slip::Comparison,
        Some(_) if is_silent => Slip::Answer,
        Some(_) if meant.is_some() => Slip::Looks,
        Some(_) if its_own.is_some() => Slip::Answer,
        Some(_) => Slip::Extra,
    };
    meant.or(its_own).map(|at| unfound.remove(at));
    Some(slip)
}

/// What gives a test its wrong answer, of the steps that follow its success and that of no right test. It is the one
/// with a number in it, or else the last to use a name.
fn step_after<'a>(code: &'a Code, tests: &[Test], test: &Test) -> Option<Node<'a>> {
    let is_cleared = |id| tests.iter().any(|it| it.is_right() && it.sequel.contains(id));
    let steps = test.sequel.iter().filter(|it| !is_cleared(it)).map(|&it| code.node(it));
    let sites = code.sites();
    let has_a_number = |step: &Node| sites.iter().any(|it| it.node.statement() == Some(*step));
    steps.clone().find(has_a_number).or(steps.rev().find(|it| !it.names().is_empty()))
}

fn gives_its_answer(step: Node, test: &Test) -> bool {
    let due = test.usual.map(|it| Answer::from(it).code());
    step.code.sites().iter().any(|it| step.holds(it.node) && Some(it.digit) == due)
}

/// What makes a test look for the wrong thing: its comparison, or a loop around that which leaves cells out. Where no move
/// could be watched, it may be an assignment to cells that runs only on the way to wrong tests.
fn step_behind<'a>(
    code: &'a Code,
    account: &Account,
    index: usize,
    story: &Story,
) -> Option<Node<'a>> {
    let (tests, test) = (&account.tests, &account.tests[index]);
    // Neither a move nor a comparison is to blame where the first pattern is gone, though patterns can be watched.
    let is_gone = story.moves.is_empty() && story.tests.iter().all(|it| it.1.is_empty());
    if is_gone && !story.patterns.is_empty() && test.image().iter().all(Option::is_none) {
        return None;
    }
    // The test for 6 needs no move, so one that comes after moves has been given the wrong pattern.
    let is_late = test.answer() == Some(6) && !story.moves_behind(index, &test.image()).is_empty();
    let comparison = code.node(test.place.comparison);
    if is_suspect(tests, test) && !is_late && !comparison.heads().is_empty() {
        let is_short =
            |it: &Node| it.counter().is_some() && account.over_cells.get(&it.id()) == Some(&false);
        let is_over_cells = |it: &Node| account.over_cells.contains_key(&it.id());
        let outermost =
            comparison.heads().into_iter().rfind(is_over_cells).filter(|_| test.is_partial());
        return comparison.heads().into_iter().find(is_short).or(outermost).or(Some(comparison));
    }
    // The tests for 2 and 5 stay right with a quarter turn the wrong way, and so clear nothing.
    let clears = |it: &Test| it.is_right() && !matches!(it.answer(), Some(2 | 5));
    let is_cleared =
        |id| story.statements.iter().any(|it| it.0 == id && tests.get(it.1).is_none_or(clears));
    let is_blind = story.moves.iter().all(|it| it.effect.is_none());
    let steps = story.statements.iter().filter(|it| is_blind && it.1 == index).map(|it| it.0);
    let loops = steps.filter(|it| account.over_cells.contains_key(it) && !is_cleared(*it));
    let loops = loops.map(|it| code.node(it)).filter(|it| !it.reads() && !it.holds(comparison));
    let mut assignments = loops.flat_map(|it| it.all(&Node::ASSIGNMENTS));
    assignments.rfind(|it| !it.is_in_a_loops_head())
}

/// Whether a test's comparison may be what is wrong. It may if it fails all the tests that it serves, or finds
/// the same for all, or is a formula for one wrong test that only the parts of 5 use too.
fn is_suspect(tests: &[Test], test: &Test) -> bool {
    let sharing =
        Vec::from_iter(tests.iter().filter(|it| it.place.comparison == test.place.comparison));
    let but_five = Vec::from_iter(sharing.iter().filter(|it| it.answer() != Some(5)));
    sharing.iter().all(|it| !it.is_right() && (it.usual.is_none() || sharing.len() == 1))
        || sharing.len() > 2 && sharing.iter().all(|it| it.usual == test.usual)
        || matches!(but_five[..], [only] if !only.is_right())
}

fn in_the_reading(code: &Code, story: &Story) -> Option<Fault> {
    let (node, image) = story.misread.clone()?;
    let readers = Vec::from_iter(code.statements().into_iter().filter(|it| it.reads()));
    let names_it = |it: &Node| it.names().iter().any(|it| it.text() == code.node(node).text());
    // A cell may be read into a variable of its own, and stored by the next statement.
    let fills_it = |it: &&Node| !it.is_loop() && names_it(it.loops().first().unwrap_or(it));
    let line = readers.iter().filter(fills_it).min_by_key(|it| !names_it(it)).map(|it| it.line());
    let statements = readers.iter().map(|it| it.id()).collect();
    Some(Fault { slip: Slip::Reading(image), line, test: None, statements })
}

/// If it ends too early, the last branch that it took has let it.
fn at_the_end(code: &Code, story: &Story, is_early: bool) -> Fault {
    let mut statements = Vec::from_iter(story.statements.iter().rev().map(|it| it.0));
    let last = statements.first().map(|&it| code.node(it));
    let branch =
        last.and_then(|it| it.ancestors().find(|it| it.is(&["if_statement", "elif_clause"])));
    statements.splice(..0, branch.map(Node::id));
    let line = branch.or(last).filter(|_| is_early).map(Node::line);
    Fault { slip: Slip::Otherwise, line, test: None, statements }
}

/// The test's own statements, the loops around them and the `if` that acts on what those found. Then come those
/// that ran since the test before it, the latest first.
fn leading_to(code: &Code, test: &Test, index: usize, story: &Story) -> Vec<usize> {
    let since = story.statements.iter().rev().filter(|it| it.1 == index).map(|it| it.0);
    let mut around = code.node(test.statement).loops();
    let after = around.iter().flat_map(|it| it.later().into_iter().take(1));
    around.extend(after.rev().find(|it| it.is(&["if_statement"])));
    let around = around.into_iter().map(Node::id);
    [test.statement].into_iter().chain(around).chain(test.path().rev()).chain(since).collect()
}

/// The one move which, if it were another of the eight, would put the most tests right, and none for 1 to 4 wrong.
fn in_a_move(code: &Code, tests: &[Test], story: &Story) -> Option<Fault> {
    let (size, mut chains) = (story.size, Vec::new());
    for (index, test) in tests.iter().enumerate() {
        let demands = test.demands_at(size)?;
        chains.push((test, demands.transform(), story.moves_behind(index, &demands.image())));
    }
    let found_if = |made: &dyn Fn(&Move) -> Option<Transform>| {
        let mut found = Vec::new();
        for (test, looks_for, chain) in &chains {
            // The comparison may have a formula of its own. Behind a broken move it is taken to have none.
            let own = match whole(chain, &|it| it.transform(size)) {
                Some(moved) => looks_for.map(|all| moved.inverse().then(all)),
                None => Some(Identity),
            };
            let looks_for = whole(chain, made).zip(own).map(|(moved, own)| moved.then(own));
            found.push(looks_for.filter(|&it| test.is_for(it)));
        }
        found
    };
    // These would be right if each started from the pattern as it was read. No sound move is bent to suit them.
    let is_unrestored = |(index, test): &(usize, &Test)| {
        let made = whole(&story.moves_just_before(*index), &|it| it.transform(size));
        !test.is_right() && made.is_some_and(|it| it != Identity && test.is_for(it))
    };
    let unrestored = tests.iter().enumerate().filter(is_unrestored).count();
    let right = chains.iter().filter_map(|(test, it, _)| it.filter(|&it| test.is_for(it)));
    let right = TransformSet::from_iter(right);
    let found = TransformSet::from_iter(found_if(&|it| it.transform(size)).into_iter().flatten());
    let mut changes = Vec::new();
    let is_meant = |it: &Move| is_as_named(code.node(it.statement), it.transform(size));
    for step in story.moves.iter().filter(|it| it.effect.is_some() && !is_meant(it)) {
        // A step that makes a plain move on another occasion is not meant as a copy.
        let mut runs = story.moves.iter().filter(|it| it.statement == step.statement);
        let is_a_move = runs.any(|it| is_plain(it, size));
        let is_plain = is_plain(step, size);
        for should in CANDIDATES.into_iter().filter(|it| !is_a_move || PLAIN.contains(it)) {
            let each =
                found_if(&|it| if step.is_like(it) { Some(should) } else { it.transform(size) });
            // A move that looks sound is blamed only if every test for a turn that rests on it would then be right.
            let is_left_wrong = |((test, _, chain), now): (&(&Test, _, Vec<&Move>), &Option<_>)| {
                now.is_none()
                    && matches!(test.answer(), Some(1..=3))
                    && chain.iter().any(|it| step.is_like(it))
            };
            if is_plain && chains.iter().zip(&each).any(is_left_wrong) {
                continue;
            }
            let now = TransformSet::from_iter(each.into_iter().flatten());
            // A quarter turn the wrong way gives the parts of 5 in another order, so those may change. So may 6,
            // since a pattern that was kept cannot be told from one that wrong moves have brought back.
            let plain = TransformSet::from_iter(PLAIN);
            let gains = |among| (now & among).len() > (found & among).len() + unrestored;
            let is_better = gains(TransformSet::ALL) || gains(plain);
            if is_better && ((found - now) & plain).is_empty() && !(now - right).is_empty() {
                let rank = (Reverse(now.len()), is_plain, !PLAIN.contains(&should));
                changes.push((rank, step, should));
            }
        }
    }
    let (_, step, should) = changes.into_iter().min_by_key(|it| it.0)?;
    let (&Move { statement, source, target, .. }, gives) = (step, step.effect.clone()?);
    let statement = code.node(statement);
    // A loop over the rows that is left at once is not seen to go over cells, but belongs to the step.
    let is_a_part = |it: &Node| {
        statement.names().iter().any(|name| Some(name.text()) == it.counter())
            && tests.iter().all(|test| !it.holds(code.node(test.statement)))
    };
    let step = statement.loops().into_iter().rfind(is_a_part).unwrap_or(statement);
    // If each cell that it moves goes where it should, it is the loop that leaves some out.
    let due = cells::image_of(should, size);
    let strays = (0..due.len()).any(|at| ![due[at], Some(at), None].contains(&gives[at]));
    let writer = moves::writer(step, code.node(target)).filter(|_| strays);
    let line = Some(writer.unwrap_or(step).line());
    let slip = Slip::Move { gives, should, source, target };
    // If the step is a call, the move is made in a function whose variables could not be watched.
    let calls = if step.is_loop() { Vec::new() } else { step.all(&Node::CALLS) };
    let mut called = code.all(&["function_definition"]);
    called.retain(|it| calls.iter().any(|call| call.callee() == it.function_name()));
    let statements = [step].into_iter().chain(called).map(Node::id).collect();
    Some(Fault { slip, line, test: None, statements })
}

/// What some moves come to, one after the other.
fn whole(chain: &[&Move], made: &dyn Fn(&Move) -> Option<Transform>) -> Option<Transform> {
    chain.iter().try_fold(Identity, |so_far, it| Some(so_far.then(made(it)?)))
}

/// If `rot270` turns by 270°, it is the call that is wrong.
fn is_as_named(step: Node, makes: Option<Transform>) -> bool {
    makes.is_some_and(|it| promises(step.function_name(), Answer::from(it).code()))
}

/// Whether a name has the number of a plain move in it, or its angle: `turn3` or `rot270` for 3.
pub fn promises(name: &str, answer: u8) -> bool {
    let number = name.trim_matches(|it: char| !it.is_ascii_digit()).parse::<u32>();
    matches!((number, answer), (Ok(1 | 90), 1) | (Ok(2 | 180), 2) | (Ok(3 | 270), 3) | (Ok(4), 4))
}

fn is_plain(step: &Move, size: usize) -> bool {
    step.transform(size).is_some_and(|it| PLAIN.contains(&it))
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
    let statements =
        beside.map(|(index, it)| leading_to(code, it, index, story)).unwrap_or_default();
    Fault { slip: Slip::Missing(transform), line, test: None, statements }
}

/// Finds each right test that wins over one with a smaller answer, or gives its answer too.
fn in_the_order(code: &Code, tests: &[Test], story: &Story, judgement: &Judgement) -> Vec<Fault> {
    let mut found = Vec::new();
    for run in judgement.runs.iter().filter(|run| !run.passed() && run.case.size() > 2) {
        let (printed, due) = (run.outcome.answer().unwrap_or_default(), run.case.answer().code());
        let fits = |it: &Test| it.usual.is_some_and(|it| run.case.matches().contains(it));
        let is_heard = |it: &Test| it.printed.as_ref().is_some_and(|it| printed.contains(it));
        let first = |is_wanted: &dyn Fn(&Test) -> bool| {
            tests.iter().position(|it| it.is_right() && fits(it) && is_wanted(it))
        };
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
        let mut statements = leading_to(code, &tests[first], first, story);
        statements.retain(|&it| !code.node(it).reads());
        let slip = Slip::Order { other, printed: printed.into() };
        faults.push(Fault { slip, line: Some(tests[first].line), test: Some(index), statements });
    }
    faults
}

fn sound(code: &Code, tests: &[Test], story: &Story) -> Vec<usize> {
    let has_read_both = [false, true].iter().all(|it| story.patterns.values().any(|own| own == it));
    let only_reads = |it: &Node| it.is_loop() && it.reads() && !it.prints() && has_read_both;
    let mut sound = Vec::from_iter(code.statements().into_iter().filter(only_reads).map(Node::id));
    for (index, test) in tests.iter().enumerate() {
        let Some(demands) = test.demands_at(story.size) else { continue };
        let mut chain = story.moves_behind(index, &demands.image());
        chain.retain(|it| test.is_right() || is_plain(it, story.size));
        chain.retain(|it| !code.node(it.statement).holds(code.node(test.statement)));
        sound.extend(chain.iter().map(|it| it.statement));
        let comparison = test.place.comparison;
        let is_sound = test.is_right() && !is_suspect(tests, test)
            || is_as_named(code.node(comparison), test.usual);
        sound.extend(is_sound.then_some(comparison));
    }
    sound
}
