//! Which edits may mend a fault, and which of them a teacher would think of first.
//!
//! Many changes pass every case by accident, or by going round the slip. So an edit must be of a kind that
//! suits the fault, must lie in the step at fault if one is known, and must not rewrite a sound step.

use super::{
    Account, Code, Edit, Fault, Judgement, Kind, Kind::*, Node, Reach, Slip, Test,
    account::promises, clues,
};
use crate::{Transform::Identity, contest::Answer};

/// These mend what a pattern is made of, and so may lie anywhere.
const ROWS: &[Kind] = &[LineEnds, ReadTarget, Sequence, Copy, OwnCopy, Reference];
/// Each of these changes one word or one formula.
const SMALL: &[Kind] =
    &[Counter, Arguments, Subscripts, Bound, OffByOne, Operator, Reversal, Variable, Truth];
/// Each of these changes one word, and none a formula for a cell.
const WORDS: &[Kind] = &[Counter, Bound, OffByOne, Operator, Variable, Truth];
const STEPS: &[Kind] = &[Turns, Digit, Step, StepRemoved, StepMoved];
const COMPARING: &[Kind] = &[ComparisonWritten, StepMoved, Rewritten];
const FLOW: &[Kind] = &[TestMoved, Stop, Else, Guard, Reset, EachCompared];
const PRINTING: &[Kind] = &[Stream, Digit, ExtraText];
const SIX: &[Kind] = &[Function, SavedEarlier, StepRemoved, Step, TestWritten(Identity)];
/// An edit that is odder than this is tried only where a fault calls for it.
const MOST_ODD: i32 = 8;
/// An edit costs this for each kind that suits the fault better, and one for each statement that is nearer to it.
const NEXT_KIND: i32 = 3;
const MOST_FOR_NEAR: i32 = 8;
const FAR: i32 = 20;
/// What a warning points to comes before all that an untrue account does.
const WARNED: i32 = 100;

pub struct Aim<'a> {
    code: &'a Code,
    pub account: &'a Account,
    /// There is none where the account does not tell what is wrong.
    pub fault: Option<&'a Fault>,
    kinds: Vec<Kind>,
    /// Where no fault is known, a repair is likeliest at these lines.
    warned: Vec<usize>,
}

impl<'a> Aim<'a> {
    /// The likeliest comes first.
    pub fn all(code: &'a Code, account: &'a Account, judgement: &Judgement) -> Vec<Self> {
        let mut aims = Vec::new();
        for fault in &account.faults {
            let mut kinds = kinds_for(fault, account);
            // The type of a row matters only to a test that compares the right cells, and still fails.
            let test = fault.test.map(|it| &account.tests[it]);
            kinds.retain(|it| *it != Sequence || test.is_some_and(|it| it.shown().is_some()));
            aims.push(Self { code, account, fault: Some(fault), kinds, warned: Vec::new() });
            // Every other fault may come of this one, and to mend those would be to go round it.
            if matches!(fault.slip, Slip::Reading(_) | Slip::Move { .. }) {
                break;
            }
        }
        if aims.is_empty() || account.reach < Reach::Everywhere {
            let others = &[StepMoved, ComparisonWritten, Turns, TestRepeated, Postponed, Rewritten];
            let kinds = [&[Function, TurnCount], ROWS, SMALL, FLOW, PRINTING, others, SIX].concat();
            let warned = clues::suspect_lines(judgement);
            aims.push(Self { code, account, fault: None, kinds, warned });
        }
        aims
    }

    pub fn is_sure(&self) -> bool {
        self.fault.is_some_and(|it| it.is_sure)
    }

    pub fn fault_to_tell(&self) -> Option<(Fault, Account)> {
        self.is_sure().then_some((self.fault?.clone(), self.account.clone()))
    }

    pub fn wants(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    /// The test that suffers from the fault.
    pub fn test(&self) -> Option<&'a Test> {
        Some(&self.account.tests[self.fault?.test?])
    }

    /// These hide a fault: another wrong number, the two patterns exchanged for all tests, or a test that is switched
    /// off by a cell, a step or its answer less.
    fn goes_round(&self, edit: &Edit, Fault { slip, statements, .. }: &Fault) -> bool {
        let (bytes, text) = &edit.splices[0];
        let place = self.code.root().around(bytes);
        let statement = place.statement().map(Node::id);
        let is_over_cells = |it| self.account.over_cells.contains_key(&it);
        // The loops of a comparison are sound if it finds one of the eight. Those of a move before it may not be.
        let compares = |it: &Test| {
            self.code.node(it.place.comparison).heads().iter().any(|it| it.holds(place))
        };
        let is_in_a_move = statements.iter().any(|&it| self.code.node(it).holds(place))
            && !self.test().is_some_and(compares);
        let due = self.test().and_then(|it| it.usual).map_or(7, |it| Answer::from(it).code());
        let tests = &self.account.tests;
        let own =
            place.ancestors().find_map(|node| tests.iter().find(|it| it.statement == node.id()));
        let own = own.and_then(Test::answer);
        let answer = self.test().and_then(Test::answer).unwrap_or(7);
        let is_sound = |it: &Test| self.account.sound.contains(&it.place.comparison);
        // Where the numbers come in their order, two tests that have each other's are numbered as they were meant.
        let is_exchanged = tests.is_sorted_by_key(Test::answer)
            && tests.iter().any(|it| it.answer() == Some(due) && !it.is_right());
        match edit.kind {
            // The test for 1 is right to use `rot90`, whatever that does.
            Function | Variable if promises(place.text(), own.unwrap_or(answer)) => true,
            // A function with another job would only hide a wrong formula, or undo a move before the test for 6.
            Function if edit.oddness == 0 || promises(text, answer) => false,
            Function => answer == 6 || !self.test().is_some_and(is_sound),
            Digit => is_exchanged || !text.contains(&due.to_string()),
            _ if *slip == Slip::Comparison => false,
            Arguments if self.code.seen.patterns.get(&place.id()) == Some(&false) => {
                tests.iter().all(|it| it.path().any(|it| Some(it) == statement))
            }
            Bound if *slip == Slip::Looks && is_in_a_move => false,
            Bound => statement.is_some_and(is_over_cells),
            StepRemoved if *slip == Slip::Looks && place.prints() => true,
            StepRemoved => place.loops().into_iter().map(Node::id).any(is_over_cells),
            _ => false,
        }
    }

    /// The place of the first statement that it bears on, among those of the fault.
    pub fn nearness(&self, edit: &Edit) -> Option<usize> {
        let mut steps = self.fault?.statements.iter().map(|&it| self.code.node(it));
        steps.position(|it| edit.touches(it) || edit.lines.contains(&it.line()))
    }

    /// There is none for an edit that misses the aim.
    pub fn cost(&self, edit: &Edit) -> Option<i32> {
        let kind = self.kinds.iter().position(|it| *it == edit.kind)? as i32;
        let Some(fault) = self.fault else {
            let spoils = |it: Node| it.reads() && edit.cuts_into(it) && !ROWS.contains(&edit.kind);
            let is_apt = self.account.endless.is_none_or(|it| edit.touches(self.code.node(it)))
                && !self.account.sound.iter().map(|&it| self.code.node(it)).any(spoils);
            let is_warned_of = edit.bears_on(self.code, &self.warned);
            let cost = kind + edit.oddness - if is_warned_of { WARNED } else { 0 };
            return (is_apt && edit.oddness <= MOST_ODD).then_some(cost);
        };
        let nodes = |ids: &[usize]| Vec::from_iter(ids.iter().map(|&it| self.code.node(it)));
        let (steps, cost) = (nodes(&fault.statements), NEXT_KIND * kind + edit.oddness);
        let function_of = |it| self.code.node(it).function().unwrap_or(self.code.root());
        let is_allowed = match (&fault.slip, self.test()) {
            _ if ROWS.contains(&edit.kind) => return Some(cost + MOST_FOR_NEAR),
            (Slip::Reading(_) | Slip::Move { .. } | Slip::Turns, _) => {
                steps.iter().any(|it| edit.touches(*it))
            }
            _ if self.goes_round(edit, fault) => false,
            (Slip::Extra, Some(_)) if edit.kind != Bound => true,
            // A new test takes the place of the wrong one.
            (Slip::Looks | Slip::Comparison, Some(test)) if edit.flag.is_some() => {
                let own = self.code.node(test.statement);
                let is_a_call = own.is(&["expression_statement"]);
                edit.touches(own) || is_a_call && edit.lines.contains(&own.line())
            }
            _ if edit.flag.is_some() => true,
            _ if nodes(&self.account.sound).into_iter().any(|it| edit.cuts_into(it)) => {
                // As a last resort, a sound step is given another pattern to work on.
                let name = self.code.root().around(&edit.splices[0].0);
                let is_a_pattern = self.code.seen.patterns.contains_key(&name.id());
                if edit.kind == Variable && is_a_pattern {
                    return Some(cost + 2 * FAR);
                }
                [TestMoved, TestRepeated, Guard, Bracket].contains(&edit.kind)
            }
            // A turn is added on the way to the test, and none is added or left out within another move.
            (Slip::Looks, Some(test)) if [Step, StepRemoved, StepMoved].contains(&edit.kind) => {
                let choices = steps.iter().filter(|it| it.chooses()).map(|it| it.id());
                test.path().chain(choices).any(|it| edit.touches(function_of(it)))
                    && (edit.kind != Step || steps.iter().any(|it| edit.lines.contains(&it.line())))
            }
            _ => true,
        };
        let nearness = self.nearness(edit).map_or(FAR, |it| MOST_FOR_NEAR.min(it as i32));
        is_allowed.then_some(cost + nearness)
    }
}

fn kinds_for(fault: &Fault, account: &Account) -> Vec<Kind> {
    let test = fault.test.map(|it| &account.tests[it]);
    let is_for_six = test.is_some_and(|it| it.answer() == Some(6));
    let is_again =
        |own: &Test| account.tests.iter().any(|it| it.is_right() && it.place.is_like(&own.place));
    let is_a_turn = test.is_some_and(|it| it.usual == Some(Identity) && is_again(it));
    // To write one test anew would go round a comparison that fails others too.
    let is_alone = account.tests.iter().filter(|it| it.usual.is_none()).count() < 4;
    match fault.slip {
        Slip::Shortcut(..) => vec![StepRemoved],
        Slip::Turns => vec![TurnCount],
        Slip::Mixed => vec![Unmixed],
        Slip::Reading(_) => [ROWS, SMALL].concat(),
        Slip::Move { .. } => [ROWS, SMALL, &[StepRemoved, StepMoved, Rewritten]].concat(),
        Slip::Comparison if is_for_six && is_alone => [ROWS, SMALL, COMPARING, SIX].concat(),
        Slip::Comparison => [ROWS, SMALL, &[Reset], COMPARING, &[Function], STEPS].concat(),
        Slip::Looks if is_for_six => [&[Copy, OwnCopy, Subscripts, Variable], SIX].concat(),
        Slip::Looks => [&[Copy, OwnCopy, Reference, Function], SMALL, STEPS].concat(),
        Slip::Extra => vec![Bound, StepRemoved, TurnUntested],
        // The turn of a loop that finds the pattern unchanged gives the loop's counter.
        Slip::Answer if is_a_turn => [PRINTING, WORDS, &[StepMoved, Postponed], SIX].concat(),
        Slip::Answer | Slip::Otherwise => {
            [PRINTING, FLOW, WORDS, &[StepRemoved, StepMoved, SavedEarlier]].concat()
        }
        Slip::Order { .. } => {
            let anew = if is_for_six { &[TestWritten(Identity)][..] } else { &[] };
            [&[StepRemoved], FLOW, &[Postponed, Operator, Bound], anew].concat()
        }
        // A test that leads to nothing may have been meant for it, and a new one would go round that.
        Slip::Missing(_) if account.has_an_idle_test() => [&[Reset], SMALL].concat(),
        Slip::Missing(it) if Answer::from(it) == Answer::Combination => {
            vec![Bracket, Bound, TestRepeated, TestWritten(it)]
        }
        Slip::Missing(it) => vec![Bound, TestWritten(it)],
    }
}
