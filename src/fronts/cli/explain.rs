//! `sudolab explain` says why a puzzle, or one of its cells, has the answer that it has.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{GridFlags, budget, parse_duration};
use super::output::say;
use super::{input, progress, wording};
use crate::explain::{explain, explain_cell, explain_with_cell};
use crate::{Budget, Cell, Entry};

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
    let budget = budget(Some(args.timeout), args.max_steps);
    progress::start("explaining");
    if args.json {
        say(as_json(entry, args.cell, &budget)?)?;
    } else {
        say(as_text(entry, args.cell, &budget)?)?;
    }
    Ok(Exit::Success)
}

fn as_json(entry: Entry, cell: Option<Cell>, budget: &Budget) -> Result<String> {
    let explanation = match cell {
        Some(cell) => explain_with_cell(entry, cell, budget)?,
        None => explain(entry, budget)?,
    };
    Ok(serde_json::to_string(&explanation)?)
}

/// If the cell has no explanation of its own, the whole puzzle's takes its place.
fn as_text(entry: Entry, cell: Option<Cell>, budget: &Budget) -> Result<String> {
    let wording = wording::terminal();
    if let Some(cell) = cell
        && let Some(explanation) = explain_cell(entry.puzzle(), cell, budget)?
    {
        return Ok(explanation.text(&wording));
    }
    Ok(explain(entry, budget)?.text(&wording))
}
