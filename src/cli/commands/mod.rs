//! A file a command: read, call the engine, print.

mod apply;
mod cases;
mod chinese_usage;
mod dupes;
mod judge;
mod manual;
mod solve;
mod tiles;
mod which;

use std::ffi::OsString;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use super::{console, escape, status::Status};

/// Solve, explain and judge USACO "Transformations" (洛谷 P1205 方块转换): start with
/// `gridsym solve`. The other commands ask the same question of any grid: which rotation or mirror
/// turns this one into that one?
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "Exit status: 0 done or yes, 1 no, 2 trouble. A file named - is standard input or output."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Only the chosen command's arguments are built, which shortens the start.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Answer the contest problem: N and two patterns in, a number from 1 to 7 out
    ///
    /// A case is N, then two N×N patterns of @ and -. The answer is the smallest number that applies:
    /// 1, 2, 3 turned 90°, 180°, 270° clockwise; 4 mirrored left to right; 5 mirrored, then turned;
    /// 6 unchanged; 7 none of these. Whitespace is free, and cases may follow one another.
    Solve(solve::Solve),
    /// Test a solution to the problem, and say what is wrong with it
    ///
    /// The solution may use standard input and output, or transform.in and transform.out. It runs
    /// unsandboxed, with all your rights: judge only programs that you trust.
    Judge(judge::Judge),
    /// Write the judge's test cases as 1.in, 1.out, 2.in, ...
    Cases(cases::Cases),
    /// Name every rotation or mirror that turns grid A into grid B
    ///
    /// A grid is text (characters, or fields as in CSV), an image (PNG, Netpbm, JPEG, GIF, BMP, WebP,
    /// TIFF) or a .npy array. Where nothing matches, it says what comes closest and where that differs.
    Which(which::Which),
    /// Rotate or mirror a grid, and lose nothing
    ///
    /// Text stays text, in its own form, and numbers come out as .npy. Netpbm stays Netpbm, unless OUT
    /// ends in .png. Any other image comes out as PNG, with its palette, depth and transparency.
    Apply(apply::Apply),
    /// Count the distinct tiles of images, up to flips and turns, and write Tiled maps
    Tiles(tiles::Tiles),
    /// Find files that are copies of one another, up to a rotation or mirror
    ///
    /// Copies are exact, unless --similar. Each file is listed with the transform that turns the first
    /// of its group into it. Nothing is changed or deleted.
    Dupes(dupes::Dupes),
    /// Print a completion script for a shell
    Completions(manual::Completions),
    /// Print the manual page, in roff
    Man,
}

pub fn run(arguments: &[OsString]) -> Result<Status> {
    // A judge starts this once for every test, and there is nothing in it to parse.
    if arguments.iter().skip(1).eq(["solve"]) {
        return solve::Solve::default().run();
    }
    let command = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command,
        Err(error) => return show_usage(arguments, error),
    };
    match command {
        Command::Solve(command) => command.run(),
        Command::Judge(command) => command.run(),
        Command::Cases(command) => command.run(),
        Command::Which(command) => command.run(),
        Command::Apply(command) => command.run(),
        Command::Tiles(command) => command.run(),
        Command::Dupes(command) => command.run(),
        Command::Completions(command) => command.run(Cli::command()),
        Command::Man => manual::print_page(Cli::command()),
    }
}

/// Prints the help that was asked for, or what is wrong with the arguments.
fn show_usage(arguments: &[OsString], error: clap::Error) -> Result<Status> {
    // The message may quote an argument, so it is made again from escaped ones.
    let escaped = arguments.iter().map(|word| escape::text(&word.to_string_lossy()));
    let error = Cli::try_parse_from(escaped).err().unwrap_or(error);
    match chinese_usage::translate(arguments, &error) {
        Some(message) if error.use_stderr() => console::error(message),
        Some(help) => console::print(help)?,
        // There is nowhere left to report a failure to.
        None => drop(error.print()),
    }
    Ok(if error.use_stderr() { Status::Trouble } else { Status::Yes })
}
