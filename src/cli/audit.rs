use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{GridFlags, parse_duration};
use super::output::say;
use super::{input, progress, wording};
use crate::Budget;
use crate::audit::{AuditOptions, Verdict, audit};

/// Mark your own CNF for the rules
///
/// The first word is the verdict: equivalent (proved), too-weak (it accepts a broken grid),
/// too-strict (it rejects a valid one) or undecided. Auxiliary variables are allowed. The side and
/// the numbering are worked out from the variables, unless --size and --numbering say.
#[derive(clap::Args)]
#[command(after_help = "Example, which finds that the diagonals are missing:
  sudolab encode --rules-only --size 4 | sudolab audit - --rules diagonal")]
pub struct Args {
    /// The formula, in DIMACS
    cnf: PathBuf,
    /// Take the rules from this puzzle. Its givens count too, if the formula has them all
    #[arg(long, value_name = "FILE")]
    puzzle: Option<PathBuf>,
    /// How long to try each half of the proof
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "20s")]
    timeout: Duration,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (cnf, grid) = (input::cnf(&args.cnf)?, args.grid.options()?);
    let mut options = AuditOptions::default().grid(grid.clone());
    if let Some(path) = &args.puzzle {
        options = options.puzzle(input::one_puzzle(path, grid)?.puzzle().clone());
    }
    progress::start("auditing");
    let marked = audit(&cnf, &options, &Budget::default().timeout(args.timeout))?;
    say(marked.text(&wording::terminal()))?;
    Ok(match marked.verdict {
        Verdict::Equivalent => Exit::Success,
        Verdict::TooWeak | Verdict::TooStrict => Exit::No,
        Verdict::Undecided => Exit::GaveUp,
    })
}
