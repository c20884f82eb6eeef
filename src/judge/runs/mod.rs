//! Running a program: what a front is asked for, the experiments that are made, and the mark.

pub mod examiner;
pub mod exception;
pub mod front;
pub mod rules;
pub mod run;
pub mod score;
