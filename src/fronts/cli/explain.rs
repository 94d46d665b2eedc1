use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{GridFlags, budget, parse_duration};
use super::output::say;
use super::{input, progress, wording};
use crate::Cell;
use crate::explain::{explain, explain_cell, explain_with_cell};

/// Say why a puzzle is unsolvable, ambiguous or unique, or why a cell has its digit
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab explain @norvig-impossible
  sudolab explain @wikipedia --cell r4c7")]
pub struct Args {
    /// A file with one puzzle [default: standard input]
    file: Option<PathBuf>,
    /// Explain this cell's digit, as in r4c7
    #[arg(long)]
    cell: Option<Cell>,
    /// Print a JSON object instead
    #[arg(long)]
    json: bool,
    /// Give up after this long
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "60s")]
    timeout: Duration,
    /// Give up after this many guesses and conflicts in all
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let entry = input::one_puzzle(input::or_stdin(args.file.as_ref()), args.grid.options()?)?;
    let (budget, wording) = (
        budget(Some(args.timeout), args.max_steps),
        wording::terminal(),
    );
    progress::start("explaining");
    say(match (args.cell, args.json) {
        (Some(cell), true) => serde_json::to_string(&explain_with_cell(entry, cell, &budget)?)?,
        (None, true) => serde_json::to_string(&explain(entry, &budget)?)?,
        (Some(cell), false)
            if let Some(explanation) = explain_cell(entry.puzzle(), cell, &budget)? =>
        {
            explanation.text(&wording)
        }
        (_, false) => explain(entry, &budget)?.text(&wording),
    })?;
    Ok(Exit::Success)
}
