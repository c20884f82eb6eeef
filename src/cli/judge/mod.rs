//! Judgements, hints and a class's marks, for a terminal.

pub mod class;
pub mod help;
mod report;

pub use crate::host::referee::{Referee, Sitting, Wishes};
