//! The command line, with a file for each command. Only this layer prints, exits or sees clap.
//!
//! A command's file declares its flags, makes one call to the library, and prints the result. The
//! `///` comments on a command's `Args` and their fields are the text of its `--help`.

mod answers;
mod audit;
mod batch;
mod case_files;
mod cases;
mod check;
mod cnf;
mod compare;
mod convert;
mod count;
mod decode;
mod encode;
mod engines;
mod exit;
mod explain;
mod extra_clauses;
mod flags;
mod folders;
mod generate;
mod grade;
mod input;
mod lab;
mod learn;
mod markdown;
mod output;
mod progress;
mod propagate;
mod prove;
mod report;
mod shell;
mod signals;
mod solve;
mod sources;
mod submissions;
mod trace;
mod wording;

use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::exit::Exit;

/// A Sudoku laboratory: solve by SAT and by backtracking, compare the two, and learn encodings.
#[derive(Parser)]
#[command(name = "sudolab", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Check(check::Args),
    Convert(convert::Args),
    Encode(encode::Args),
    Decode(decode::Args),
    Compare(compare::Args),
    Report(report::Args),
    Generate(generate::Args),
    Grade(grade::Args),
    Propagate(propagate::Args),
    Explain(explain::Args),
    Prove(prove::Args),
    Audit(audit::Args),
    Trace(trace::Args),
    Cnf(cnf::Args),
    Learn(learn::Args),
    Lab(lab::Args),
    Completions(shell::CompletionsArgs),
    Man(shell::ManArgs),
}

/// The definition with everything that help needs. A correct command line is parsed without most
/// of it, which saves a tenth of a short run.
fn whole_definition() -> clap::Command {
    let mut definition = Cli::command().after_help(overview());
    definition.build();
    definition
}

fn overview() -> String {
    let mut sets = String::new();
    for set in crate::sets::SETS {
        sets += &format!("  @{:<15}{}\n", set.name, set.about);
    }
    let puzzles: Vec<String> = crate::sets::puzzle_names()
        .map(|name| format!("@{name}"))
        .collect();
    format!(
        "Start with:\n  sudolab compare\n  sudolab lab\n  sudolab solve baekjoon-2580 --to grid\n\n\
         Built-in sets, for any FILE (in PowerShell, leave out the @):\n{sets}\nBuilt-in puzzles: {}\n\n\
         Exit codes: 0 success, 1 the answer is no, 2 bad usage or input, 3 gave up,\n            70 internal error, 130 interrupted; 10 and 20 from cnf solve",
        puzzles.join(", ")
    )
}

/// Runs the program on this process's arguments.
pub fn main() -> ExitCode {
    run_with(&Vec::from_iter(std::env::args_os())).into()
}

/// Runs the program and returns its exit code. The first argument is the program's name.
pub fn run_with(arguments: &[OsString]) -> u8 {
    let command = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command,
        Err(error) => return show_help_or_mistake(error, arguments).code(),
    };
    let result = catch_unwind(AssertUnwindSafe(|| run(command, arguments)));
    progress::stop();
    let exit = match result {
        Ok(Ok(exit)) => exit,
        Ok(Err(error)) => Exit::after(&error),
        // The panic has printed its own message.
        Err(_) => Exit::Internal,
    };
    exit.code()
}

/// Answers a command line that names nothing to run. For clap, `--help` is such an error too.
fn show_help_or_mistake(short_error: clap::Error, arguments: &[OsString]) -> Exit {
    let error = match whole_definition().try_get_matches_from(arguments) {
        Err(full_error) => full_error,
        Ok(_) => short_error,
    };
    // clap quotes an argument as it is, so a control character would reach the terminal.
    let has_control = |word: &OsString| word.to_string_lossy().contains(char::is_control);
    if error.use_stderr() && arguments.iter().any(has_control) {
        output::note(error.to_string().trim_end());
        return Exit::BadInput;
    }
    error.exit()
}

fn run(command: Command, arguments: &[OsString]) -> anyhow::Result<Exit> {
    signals::watch()?;
    match command {
        Command::Solve(args) => solve::run(&args),
        Command::Count(args) => count::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Encode(args) => encode::run(&args),
        Command::Decode(args) => decode::run(&args),
        Command::Propagate(args) => propagate::run(&args),
        Command::Audit(args) => audit::run(&args),
        Command::Report(args) => report::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Prove(args) => prove::run(&args),
        Command::Trace(args) => trace::run(&args),
        Command::Cnf(args) => cnf::run(&args),
        Command::Learn(args) => learn::run(&args),
        Command::Lab(args) => lab::run(&args),
        Command::Completions(args) => shell::completions(&args, whole_definition()),
        Command::Man(args) => shell::man(&args, whole_definition()),
        Command::Compare(args) => compare::run(&args, &arguments[1..]),
    }
}
