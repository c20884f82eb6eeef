//! This computer as the judge's front: it finds compilers, builds, confines and runs.
//!
//! It prints nothing. What a solution's answers mean is for `judge` to say.

mod bait;
mod build;
#[cfg(not(target_os = "linux"))]
mod census;
mod confine;
mod flags;
mod mirror;
#[cfg_attr(unix, path = "platform/unix/mod.rs")]
#[cfg_attr(windows, path = "platform/windows.rs")]
mod platform;
mod precompiled;
mod process;
mod program;
pub mod referee;
mod runner;
mod scratch;
mod stage;
mod tools;
mod warm;
mod watch;
