//! The `sudolab` program. Its commands are in `src/cli`.

fn main() -> std::process::ExitCode {
    sudolab::run_command_line()
}
