//! Finding the one move that puts several tests wrong.

use std::cmp::Reverse;

use super::{Answer, Code, Fault, Node, Slip, Story, Test, cells, moves};
use crate::{Transform, Transform::Identity, TransformSet, contest::explanation::CANDIDATES};
use moves::{Move, PLAIN};

/// The one move which, if it were another of the eight, would put the most tests right, and none for 1 to 4 wrong.
pub fn find(code: &Code, tests: &[Test], story: &Story) -> Option<Fault> {
    let mut chains = Vec::new();
    for (index, test) in tests.iter().enumerate() {
        // A test may ask for more than its cells, such as a type, and still show where they have gone.
        let image = test.demands_at(story.size)?.image();
        chains.push((test, cells::transform_of(&image), story.moves_behind(index, &image)));
    }
    let (step, should) = best_change(code, story, &chains).or_else(|| {
        // Two wrong turns may bring the pattern back. A test that starts afresh then seems to go on from the last.
        for (index, (_, _, chain)) in chains.iter_mut().enumerate() {
            let own = story.moves_just_before(index);
            if own.len() < chain.len() && own.first().is_some_and(|it| it.starts_afresh()) {
                *chain = own;
            }
        }
        best_change(code, story, &chains)
    })?;
    fault_of(code, tests, step, should)
}

/// A test, what it looks for, and the moves behind it.
type Chain<'a> = (&'a Test, Option<Transform>, Vec<&'a Move>);

/// What each test would look for, where that suits its answer, if each move `made` this.
fn found_if(chains: &[Chain], made: &dyn Fn(&Move) -> Option<Transform>) -> Vec<Option<Transform>> {
    let mut found = Vec::new();
    for (test, looks_for, chain) in chains {
        // The comparison may have a formula of its own. Behind a broken move it is taken to have none.
        let own = match whole(chain, &Move::transform) {
            Some(moved) => looks_for.map(|all| moved.inverse().then(all)),
            None => Some(Identity),
        };
        let looks_for = whole(chain, made).zip(own).map(|(moved, own)| moved.then(own));
        found.push(looks_for.filter(|&it| test.is_for(it)));
    }
    found
}

/// The transforms that a step may have been meant to make.
fn meanings(code: &Code, story: &Story, chains: &[Chain], step: &Move) -> &'static [Transform] {
    let statement = code.node(step.statement);
    // No broken move leads to a right test, so what seems one is none. It may fill a table of flat patterns.
    let mut behind_right = chains.iter().filter(|it| it.0.is_right()).flat_map(|it| &it.2);
    let is_false = step.is_broken() && behind_right.any(|it| it.effect == step.effect);
    // Where each of the eight is looked for, a true mirror is needed, whatever numbers are given.
    let is_found = |it| chains.iter().any(|chain| chain.1 == Some(it));
    let is_needed =
        step.transform() == Some(Transform::FlipLr) && CANDIDATES.into_iter().all(is_found);
    if step.effect.is_none() || is_false || is_needed || is_as_named(statement, step.transform()) {
        return &[];
    }
    // A step that makes a plain move on another occasion is not meant as a copy, unless it chooses among moves.
    let mut runs = story.moves.iter().filter(|it| it.statement == step.statement);
    let is_a_move = runs.any(Move::is_plain) && !statement.chooses();
    // Nor is the last step before the test for 4 meant to make up for turns that are left over.
    let mut fours = chains.iter().filter(|it| it.0.answer() == Some(4) && it.2.len() > 1);
    let is_the_mirror = fours.any(|it| it.2.last().is_some_and(|it| step.is_like(it)));
    if is_a_move || is_the_mirror && step.transform().is_some() { &PLAIN } else { &CANDIDATES }
}

fn best_change<'a>(
    code: &Code,
    story: &'a Story,
    chains: &[Chain],
) -> Option<(&'a Move, Transform)> {
    // These would be right if each started from the pattern as it was read. No sound move is bent to suit them.
    let is_unrestored = |&(index, (test, shown, _)): &(usize, &Chain)| {
        let made = whole(&story.moves_just_before(index), &Move::transform);
        made.is_some_and(|it| it != Identity && test.is_for(it))
            && !shown.is_some_and(|it| test.is_for(it))
    };
    let unrestored = chains.iter().enumerate().filter(is_unrestored).count();
    let right = chains.iter().filter_map(|(test, it, _)| it.filter(|&it| test.is_for(it)));
    let (right, plain) = (TransformSet::from_iter(right), TransformSet::from_iter(PLAIN));
    let found = TransformSet::from_iter(found_if(chains, &Move::transform).into_iter().flatten());
    // A test that asks for more than its cells may seem to be another part of 5 than it was meant for.
    let are_plain = chains.iter().all(|(test, shown, _)| shown.is_none() || test.usual.is_some());
    let mut changes = Vec::new();
    for step in &story.moves {
        for &should in meanings(code, story, chains, step) {
            let made = |it: &Move| if step.is_like(it) { Some(should) } else { it.transform() };
            let each = found_if(chains, &made);
            // A move that looks sound is blamed only if every test for a turn that rests on it would then be right.
            let is_left_wrong = |((test, _, chain), now): (&Chain, &Option<_>)| {
                now.is_none()
                    && matches!(test.answer(), Some(1..=3))
                    && chain.iter().any(|it| step.is_like(it))
            };
            if step.is_plain() && chains.iter().zip(&each).any(is_left_wrong) {
                continue;
            }
            let now = TransformSet::from_iter(each.into_iter().flatten());
            // A quarter turn the wrong way gives the parts of 5 in another order, so those may change. So may 6,
            // since a pattern that was kept cannot be told from one that wrong moves have brought back.
            let gains = |among| (now & among).len() > (found & among).len() + unrestored;
            let is_better = gains(plain) || are_plain && gains(TransformSet::ALL);
            if is_better && ((found - now) & plain).is_empty() && !(now - right).is_empty() {
                // Where a turn is made of two mirrors, either can be changed. The one to change then becomes plain.
                let oddness = (step.is_plain(), !plain.contains(should));
                let rank = (Reverse((now & plain).len()), oddness, Reverse(now.len()));
                changes.push((rank, step, should));
            }
        }
    }
    changes.into_iter().min_by_key(|it| it.0).map(|(_, step, should)| (step, should))
}

fn fault_of(code: &Code, tests: &[Test], step: &Move, should: Transform) -> Option<Fault> {
    let (&Move { statement, source, target, .. }, gives) = (step, step.effect.clone()?);
    let statement = code.node(statement);
    // A loop over the rows that is left at once is not seen to go over cells, but belongs to the step.
    let is_a_part = |it: &Node| tests.iter().all(|test| !it.holds(code.node(test.statement)));
    let step = statement.nest().find(is_a_part).unwrap_or(statement);
    // If each cell that it moves goes where it should, it is the loop that leaves some out.
    let due = cells::image_of(should, gives.len().isqrt());
    let strays = (0..due.len()).any(|at| ![due[at], Some(at), None].contains(&gives[at]));
    let writer = moves::writer(step, code.node(target)).filter(|_| strays && !step.chooses());
    let line = Some(writer.unwrap_or(step).line());
    let slip = Slip::Move { gives, should, source, target };
    // The move may be made in a function that the step calls, whose variables could not be watched.
    let mut called = code.all(&["function_definition"]);
    called.retain(|it| step.calls(*it));
    let statements = [step].into_iter().chain(called).map(Node::id).collect();
    Some(Fault::new(slip, line, statements))
}

/// What some moves come to, one after the other.
fn whole(chain: &[&Move], made: &dyn Fn(&Move) -> Option<Transform>) -> Option<Transform> {
    chain.iter().try_fold(Identity, |so_far, it| Some(so_far.then(made(it)?)))
}

/// If `rot270` turns by 270°, it is the call that is wrong.
pub fn is_as_named(step: Node, makes: Option<Transform>) -> bool {
    makes.is_some_and(|it| promises(step.function_name(), Answer::from(it).code()))
}

/// Whether a name has the number of a plain move in it, or its angle: `turn3` or `rot270` for 3.
pub fn promises(name: &str, answer: u8) -> bool {
    let number = name.trim_matches(|it: char| !it.is_ascii_digit()).parse::<u32>();
    matches!((number, answer), (Ok(1 | 90), 1) | (Ok(2 | 180), 2) | (Ok(3 | 270), 3) | (Ok(4), 4))
}
