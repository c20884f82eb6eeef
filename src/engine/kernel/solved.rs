//! What the kernel for contest cases hands back.

use crate::TransformSet;

/// What the problem asks about one contest case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solved {
    pub size: u32,
    pub matches: TransformSet,
}

/// How much text a kernel got through.
#[derive(Default)]
pub struct Consumed {
    pub bytes: usize,
    pub lines: u64,
}
