//! Judgements, hints and a class's marks, for a terminal.

pub mod class;
pub mod lesson;
mod report;
pub mod trouble;
pub mod tutor;
