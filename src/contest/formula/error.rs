//! Why a line cannot be tried. `lesson/formula.rs` puts it into words.

#[derive(Debug, PartialEq, Eq)]
pub enum FormulaError {
    /// It has more than this many characters.
    TooLong(usize),
    /// It has no two cells that are assigned or compared.
    NoFormula,
    /// It has more than two cells.
    Several,
    /// This is a mark of a Chinese input method, or one that a blog has put in.
    ForeignMark(char),
    /// This stands in an index or a loop's bounds, where it has no meaning.
    Unexpected(String),
    /// The line does not tell what this name holds.
    UnknownName(String),
    /// A loop does something else than count in steps of one.
    OddLoop,
    /// It has `=` where an `if` needs `==`.
    AssignsInTest,
    /// Both sides are this array, so cells would be overwritten before they are read.
    InPlace(String),
    /// Both sides of a comparison are this array.
    ComparesItself(String),
}
