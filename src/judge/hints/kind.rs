//! The kinds of change, and which of them a teacher would think of first.

use crate::{Transform, judge::diagnosis::mistake::Mistake};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The two subscripts of one access become another of the eight.
    Subscripts,
    /// A loop starts or ends elsewhere.
    Bound,
    /// A number or an index is one more, or one less.
    OffByOne,
    Operator,
    /// A yes becomes a no, or the reverse.
    Truth,
    /// An answer gets another number.
    Digit,
    Variable,
    Function,
    Arguments,
    Stream,
    /// A pattern is turned or mirrored once more, or once less.
    Turns,
    /// A statement that the program has elsewhere is added.
    Step,
    StepRemoved,
    StepMoved,
    /// A flag or a count is given its value.
    Reset,
    /// The program stops, or notes that it is done, once it has an answer.
    Stop,
    Else,
    /// An answer is given only where there is none yet.
    Guard,
    TestMoved,
    TestRepeated,
    /// The test for 6 is made before the pattern is overwritten.
    SavedEarlier,
    /// The test for 6 stays first, but its answer comes last.
    Postponed,
    /// A test for this transform is written.
    TestWritten(Transform),
    Reversal,
    /// A list becomes a tuple or a string, or the reverse.
    Sequence,
    /// Rows that two patterns shared are copied.
    Copy,
    LineEnds,
    /// A row is read to where the program looks for it.
    ReadTarget,
    /// Only the number is printed.
    ExtraText,
    ArraySize,
    CellType,
    FileName,
    Return,
    LineNumbers,
    Punctuation,
    Rename,
    /// Something that Luogu's compiler refuses is removed or replaced.
    Refused,
}

impl Kind {
    /// Of two changes that both pass, the cheaper is shown. Accidents pass every test too, so the
    /// kinds that make them easily cost most.
    pub fn cost(self, mistakes: &[Mistake]) -> i32 {
        use Kind::*;
        let alone = match self {
            // No program comes right by accident when its answer goes to the right place.
            Stream => 0,
            TestMoved => 16,
            Subscripts | Bound | Digit | Stop | Guard | Reversal | ExtraText => 20,
            SavedEarlier | Postponed => 22,
            Reset | Else | LineEnds | ReadTarget => 25,
            OffByOne | Operator | Truth | Variable | Arguments | Sequence | Copy => 30,
            TestWritten(Transform::Identity) => 33,
            Turns | Step | StepMoved | TestRepeated => 35,
            Function | StepRemoved => 40,
            TestWritten(_) => 60,
            ArraySize | CellType | FileName | Return | LineNumbers | Punctuation | Rename
            | Refused => 20,
        };
        if mistakes.iter().any(|mistake| self.is_called_for_by(mistake)) {
            alone - 15
        } else {
            alone
        }
    }

    pub fn adds_a_flag(self) -> bool {
        matches!(self, Self::SavedEarlier | Self::Postponed | Self::TestWritten(_))
    }

    fn is_called_for_by(self, mistake: &Mistake) -> bool {
        use Kind::*;
        let kinds: &[Self] = match mistake {
            Mistake::SizeAndOthers(_, others) => return self.is_called_for_by(&others[0]),
            Mistake::AnswerMissed(missed) if missed.transforms == Transform::Identity.into() => {
                return self.is_called_for_by(&Mistake::UnchangedMissed);
            }
            Mistake::LineEnds | Mistake::Constant(_) => &[LineEnds, ReadTarget, Sequence],
            Mistake::NoOutput => &[],
            Mistake::SeveralAnswers => &[Stop, Else, Guard],
            Mistake::Format(_) => &[ExtraText, StepRemoved],
            Mistake::Size(_) => &[Bound, Digit, StepRemoved],
            Mistake::Priority { .. } => &[TestMoved, Postponed, Stop, Else, Guard],
            Mistake::IncompleteCombination(_) => {
                &[Bound, Subscripts, Turns, Step, TestRepeated, Variable, Function]
            }
            Mistake::UnchangedMissed => {
                &[SavedEarlier, Copy, Sequence, Variable, Digit, TestWritten(Transform::Identity)]
            }
            Mistake::CounterClockwise | Mistake::MirrorAxis => &[Subscripts, Reversal],
            Mistake::WrongFormula(_) | Mistake::AnswerMissed(_) => &[
                Subscripts,
                Bound,
                Digit,
                Reset,
                Reversal,
                Copy,
                Sequence,
                Step,
                Turns,
                OffByOne,
                Variable,
                StepRemoved,
            ],
            Mistake::PartialComparison(_) => &[Bound, Reset, StepMoved],
        };
        kinds.contains(&self)
    }
}
