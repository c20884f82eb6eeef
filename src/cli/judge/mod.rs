//! Building and running someone's solution. What its answers mean is the library's business.

mod build;
pub mod class;
#[cfg_attr(unix, path = "platform/unix/mod.rs")]
#[cfg_attr(windows, path = "platform/windows.rs")]
mod platform;
mod process;
mod referee;
pub mod report;
mod runner;
mod stage;
mod tools;

pub use referee::{Referee, syntax_of};
