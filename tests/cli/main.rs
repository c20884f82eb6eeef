//! The command line, tested from outside.

mod apply;
mod docs;
mod dupes;
mod files;
mod formats;
mod judge;
mod lessons;
mod solve;
mod support;
mod tiles;
mod which;
