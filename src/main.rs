//! The `gridsym` command.

fn main() -> std::process::ExitCode {
    gridsym::cli::main()
}
