//! The limit on the size of input.

/// The most cells that a grid read from a file may have, unless the user allows more.
pub const MAX_CELLS: u64 = 1 << 28;
