//! This computer as the judge's front: it finds compilers, builds, confines and runs.
//!
//! It prints nothing. What a solution's answers mean is for `judge` to say.

mod bait;
mod build;
#[cfg(not(target_os = "linux"))]
mod census;
mod confine;
mod error;
mod flags;
mod mirror;
#[cfg_attr(unix, path = "platform/unix/mod.rs")]
#[cfg_attr(windows, path = "platform/windows.rs")]
mod platform;
mod precompiled;
mod process;
mod program;
mod referee;
mod runner;
mod scratch;
mod stage;
mod tools;
mod warm;
mod watch;

pub use confine::STOPS_READING;
pub use error::{Error, Flaw};
pub use referee::{Referee, Wishes};
pub use runner::Progress;
pub use scratch::temporary_folder;
pub use watch::INTERRUPTED;

use confine::{Rights, Role};
use error::Result;
use process::Workplace;
use program::{Program, Server, Solution};
use stage::Setting;
