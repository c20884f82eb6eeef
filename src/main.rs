//! The `gridsym` command.

fn main() -> std::process::ExitCode {
    std::process::ExitCode::from(gridsym::internal::run_command(std::env::args_os().collect()))
}
