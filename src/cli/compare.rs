use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::exit::Exit;
use super::flags::{GridFlags, LimitFlags};
use super::input::Inputs;
use super::output::say;
use crate::compare::{Case, Mode, Plan, measure};
use crate::solve::Engine;

const DEFAULT_SETS: [&str; 4] = ["@easy", "@medium", "@hard", "@classics"];
const DEFAULT_ENGINES: [&str; 7] =
    ["naive", "mrv", "dlx", "fast", "sat:encoding=minimal", "sat", "sat:reduce=singles"];

/// Time engines on the same puzzles
#[derive(clap::Args)]
pub struct Args {
    /// Puzzle files, or @name for a built-in set
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// An engine to include; repeat it for each
    #[arg(short, long = "engine", value_name = "ENGINE", default_values = DEFAULT_ENGINES)]
    engines: Vec<Engine>,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let files =
        if args.files.is_empty() { DEFAULT_SETS.map(PathBuf::from).to_vec() } else { args.files.clone() };
    let LimitFlags { timeout, max_steps, max_clauses } = args.limits;
    let timeout = timeout.unwrap_or(Duration::from_secs(1));
    let plan = Plan {
        engines: args.engines.clone(),
        mode: Mode::First,
        timeout,
        max_steps,
        max_clauses,
        repeats: None,
    };
    let inputs = Inputs::new(&files, args.grid.options()?);
    let (names, mut records) = (inputs.names(), Vec::new());
    for (index, item) in (0..).zip(inputs) {
        let entry = item.entry.map_err(|invalid| anyhow!(invalid.message))?;
        let set = names[item.file].clone();
        records.extend(measure(
            &plan,
            &Case { index, name: format!("{set}:{}", entry.line), set, puzzle: entry.puzzle },
        )?);
    }
    say(crate::report::table(&records))?;
    Ok(Exit::Success)
}
