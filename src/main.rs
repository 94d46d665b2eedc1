//! The `sudolab` program. Its commands are in `src/fronts/cli`.

fn main() -> std::process::ExitCode {
    sudolab::run_command_line()
}
