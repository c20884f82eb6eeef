//! Building and running someone's solution. What its answers mean is the library's business.

mod build;
#[cfg(not(target_os = "linux"))]
mod census;
pub mod class;
mod confine;
mod flags;
pub mod help;
mod mirror;
#[cfg_attr(unix, path = "platform/unix/mod.rs")]
#[cfg_attr(windows, path = "platform/windows.rs")]
mod platform;
mod precompiled;
mod process;
mod program;
mod referee;
mod report;
mod runner;
mod scratch;
mod stage;
mod tools;
mod trial;
mod warm;
mod watch;

pub use referee::{Referee, Sitting, Wishes};
