//! What is wrong with a solution: its mistakes from its answers, and warnings from its text.

pub mod answers;
pub mod habits;
pub mod mistake;
mod slips;
pub mod source_checks;
pub mod table;
