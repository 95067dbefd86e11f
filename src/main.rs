//! The `slidespace` command.

fn main() -> std::process::ExitCode {
    slidespace::run_command_line()
}
