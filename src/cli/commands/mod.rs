//! A file a command: read, call the engine, print.

mod apply;
mod cases;
mod dupes;
mod judge;
mod manual;
mod solve;
mod tiles;
mod which;

use anyhow::Result;
use clap::{Parser, Subcommand};

use super::Status;

/// Solve, explain and judge USACO "Transformations" (洛谷 P1205 方块转换): start with
/// `gridsym solve`. The other commands ask the same question of any grid: which rotation or mirror
/// turns this one into that one?
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "Exit status: 0 done or yes, 1 no, 2 trouble. A file named - is standard input or output."
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Judge(judge::Judge),
    Cases(cases::Cases),
    Which(which::Which),
    Apply(apply::Apply),
    Tiles(tiles::Tiles),
    Dupes(dupes::Dupes),
    Completions(manual::Completions),
    /// Print the manual page, in roff
    Man,
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        match self.command {
            Command::Solve(command) => command.run(),
            Command::Judge(command) => command.run(),
            Command::Cases(command) => command.run(),
            Command::Which(command) => command.run(),
            Command::Apply(command) => command.run(),
            Command::Tiles(command) => command.run(),
            Command::Dupes(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Man => manual::print_page(),
        }
    }
}
