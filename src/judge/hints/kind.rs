//! The kinds of change.

use crate::{Transform, judge::compiler::messages::Remark};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The row and the column of one access become another of the eight.
    Subscripts,
    /// A loop starts or ends elsewhere.
    Bound,
    /// A loop's head uses the counter of the loop around it, and gets its own.
    Counter,
    /// A loop gets a counter that no function which it calls can change.
    SharedCounter,
    /// A loop that turns the pattern N times turns it three times, or four.
    TurnCount,
    /// The first or the last turn of a loop is still made, but is no longer tested.
    TurnUntested,
    /// A number or an index is one more, or one less.
    OffByOne,
    Operator,
    /// A bracket closes sooner.
    Bracket,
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
    /// A statement that the program has elsewhere is added, or one that empties a row.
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
    /// The result of the test for 6 is kept before a later step spoils it.
    SavedEarlier,
    /// The test for 6 stays first, but its answer comes last.
    Postponed,
    /// A test for this transform is written.
    TestWritten(Transform),
    /// A move, or the body of a function that compares, is written again.
    Rewritten,
    /// A comparison says yes only once it has seen every cell.
    ComparisonWritten,
    /// Tests that were mixed cell by cell get a flag each.
    Unmixed,
    Reversal,
    /// A list becomes a tuple or a string, or the reverse.
    Sequence,
    /// Rows that two patterns shared are copied.
    Copy,
    /// A function leaves the pattern that it is given as it was.
    OwnCopy,
    /// A loop or a function changes the pattern itself, and not a copy.
    Reference,
    /// Two rows are compared by their cells, and not by their addresses.
    RowsCompared,
    /// Each operand of an `or` gets the comparison that only one had.
    EachCompared,
    LineEnds,
    /// A row is read to where the program looks for it.
    ReadTarget,
    /// Only the number is printed.
    ExtraText,
    ArraySize,
    RowLength,
    CellType,
    /// Python reads N as a number.
    Number,
    /// What the compiler has remarked on is mended.
    Remarked(Remark),
    Unsynced,
    FileName,
    Return,
    LineNumbers,
    Punctuation,
    Rename,
    /// Something that Luogu's compiler refuses is removed or replaced.
    Refused,
}
