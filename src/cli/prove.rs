use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::exit::Exit;
use super::flags::{EncodingFlags, GridFlags, parse_duration};
use super::input;
use super::output::{note, say, write_file};
use crate::cnf::{ClauseSink, Formula};
use crate::encode::{Encoder, ExportOptions, Reduce};
use crate::sat::{SatError, refute};
use crate::search::{Budget, Meter};
use crate::solve::{Goal, SolveError, Solver};

/// Write a proof that a puzzle has no solution, or no second one
///
/// DIR gets formula.cnf and proof.drat, which any DRAT checker can verify without trusting sudolab.
#[derive(clap::Args)]
#[command(after_help = "Example:
  sudolab prove @inkala-2012 --out-dir proof && rate proof/formula.cnf proof/proof.drat")]
pub struct Args {
    /// A file with one puzzle [default: standard input]
    file: Option<PathBuf>,
    /// Where to write the two files
    #[arg(long, value_name = "DIR")]
    out_dir: PathBuf,
    /// Give up after this long
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    encoding: EncodingFlags,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let puzzle = input::one_puzzle(input::or_stdin(args.file.as_ref()), args.grid.options()?)?.puzzle;
    let encoder = Encoder::new(&puzzle, args.encoding.options())?;
    let mut meter = Meter::start(&Budget { timeout: args.timeout, ..Budget::default() });
    let answer = Solver::default().answer_on(&puzzle, Goal::Count(2), &mut meter)?;
    answer.gave_up().map_or(Ok(()), Err).context("gave up")?;
    if answer.count > 1 {
        note("There is nothing to prove: the puzzle has several solutions. sudolab explain shows two.");
        return Ok(Exit::No);
    }

    let mut formula = Formula::default();
    encoder.write_to(&mut formula);
    answer
        .solution
        .iter()
        .filter_map(|solution| encoder.exclusion(solution))
        .for_each(|clause| formula.add_clause(&clause));
    let proof = match refute(&formula, &mut meter) {
        Ok(Some(proof)) => proof,
        Err(SatError::GaveUp(reason)) => return Err(reason).context("gave up"),
        other => {
            return Err(SolveError::Internal(format!("the engines disagree: varisat says {other:?}")).into());
        }
    };
    let export = encoder.export(ExportOptions { excluded: answer.solution, ..ExportOptions::default() })?;
    std::fs::create_dir_all(&args.out_dir)
        .with_context(|| format!("cannot create {}", args.out_dir.display()))?;
    let (formula_path, proof_path) = (args.out_dir.join("formula.cnf"), args.out_dir.join("proof.drat"));
    write_file(&formula_path, |out| export.write(out))?;
    write_file(&proof_path, |out| out.write_all(&proof))?;
    let (claim, content) = if answer.count == 0 {
        ("no solution", "the puzzle")
    } else {
        ("no second solution", "the puzzle, less its known solution")
    };
    say(format_args!(
        "Proved: {claim}.\n{} is {content}, and {} refutes it.",
        formula_path.display(),
        proof_path.display()
    ))?;
    if args.encoding.reduce != Reduce::None {
        note("The proof starts from the reduced formula, so it takes the reduction on trust.");
    }
    Ok(Exit::Success)
}
