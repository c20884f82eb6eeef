//! Which edits may mend a fault, and which of them a teacher would think of first.
//!
//! Many changes pass every case by accident, or by going round the slip. So an edit must be of a kind that
//! suits the fault, must lie in the step at fault if one is known, and must leave the sound steps alone.

use super::{
    account::{Account, Fault, Slip},
    code::{Code, Node},
    edit::Edit,
    kind::Kind::{self, *},
};
use crate::Transform::Identity;

const READING: [Kind; 2] = [LineEnds, ReadTarget];
/// Each of these changes one word or one formula.
const SMALL: [Kind; 9] =
    [Counter, Subscripts, Bound, OffByOne, Operator, Reversal, Variable, Arguments, Truth];
const FLOW: [Kind; 5] = [TestMoved, Stop, Else, Guard, Reset];

pub struct Aim<'a> {
    code: &'a Code,
    account: Option<&'a Account>,
    /// There is none where the account does not tell what is wrong.
    pub fault: Option<&'a Fault>,
    kinds: Vec<Kind>,
}

impl<'a> Aim<'a> {
    /// The likeliest comes first.
    pub fn all(code: &'a Code, account: Option<&'a Account>) -> Vec<Self> {
        let mut aims = Vec::new();
        for fault in account.iter().flat_map(|it| &it.faults) {
            aims.push(Self { code, account, fault: Some(fault), kinds: kinds_for(fault, account) });
            // Every other fault may come of this one, and to mend those would be to go round it.
            if matches!(fault.slip, Slip::Reading(_) | Slip::Move { .. }) {
                break;
            }
        }
        if aims.is_empty() || account.is_some_and(|it| !it.is_true) {
            let others = [
                Stream,
                ExtraText,
                Digit,
                Sequence,
                Copy,
                StepMoved,
                ComparisonWritten,
                StepRemoved,
            ];
            let six = [SavedEarlier, Postponed, TestWritten(Identity)];
            aims.push(Self {
                code,
                account,
                fault: None,
                kinds: [&READING[..], &SMALL, &FLOW, &others, &six].concat(),
            });
        }
        aims
    }

    pub fn wants(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    /// There is none for an edit that misses the aim.
    pub fn cost(&self, edit: &Edit) -> Option<i32> {
        let kind = self.kinds.iter().position(|it| *it == edit.kind)? as i32;
        let touches = |node: &Node| {
            edit.splices
                .iter()
                .any(|(bytes, _)| node.start() <= bytes.start && bytes.end <= node.end())
        };
        let Some((fault, account)) = self.fault.zip(self.account) else {
            return Some(kind + edit.oddness);
        };
        let statements = fault.statements.iter().map(|&it| self.code.node(it));
        let nearness =
            statements.clone().position(|it| touches(&it) || edit.lines.contains(&it.line()));
        let is_allowed = match fault.slip {
            _ if READING.contains(&edit.kind) || [Copy, Sequence].contains(&edit.kind) => true,
            Slip::Reading(_) | Slip::Move { .. } => statements.clone().any(|it| touches(&it)),
            _ if edit.kind == TestMoved || edit.flag.is_some() => true,
            // Only a change within a sound step can spoil it.
            _ => !account.sound.iter().map(|&it| self.code.node(it)).any(|it| {
                touches(&it)
                    && edit.splices.iter().any(|(bytes, _)| {
                        !bytes.is_empty()
                            || it.range().contains(&(bytes.start - 1)) && bytes.end < it.end()
                    })
            }),
        };
        is_allowed.then(|| 3 * kind + edit.oddness + nearness.map_or(20, |it| it.min(8) as i32))
    }
}

fn kinds_for(fault: &Fault, account: Option<&Account>) -> Vec<Kind> {
    let test = account.zip(fault.test).map(|(account, index)| &account.tests[index]);
    let is_for_six = test.is_some_and(|it| it.answer() == Some(6));
    let steps = [Function, Turns, Step, StepRemoved, StepMoved];
    match fault.slip {
        Slip::Reading(_) => [&READING[..], &SMALL].concat(),
        Slip::Move { .. } => {
            [&SMALL[..], &[Copy, Sequence, StepRemoved, StepMoved, MoveWritten]].concat()
        }
        Slip::Comparison { .. } => [
            &READING[..],
            &[Sequence],
            &SMALL,
            &[StepMoved, ComparisonWritten, Copy, Function, Step, SavedEarlier],
        ]
        .concat(),
        Slip::Looks if is_for_six => vec![
            Copy,
            Subscripts,
            Variable,
            SavedEarlier,
            Function,
            StepRemoved,
            Step,
            TestWritten(Identity),
        ],
        Slip::Looks => [&[Copy, Digit][..], &SMALL, &steps].concat(),
        Slip::Answer | Slip::Otherwise => {
            [&[Stream, Digit, ExtraText][..], &FLOW, &SMALL, &[StepMoved, StepRemoved]].concat()
        }
        Slip::Order { .. } => [&FLOW[..], &[Postponed, Operator, Bound]].concat(),
        Slip::Missing(transform) => {
            vec![Bound, OffByOne, Operator, TestRepeated, TestWritten(transform)]
        }
    }
}
