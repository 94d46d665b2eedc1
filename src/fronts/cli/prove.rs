//! `sudolab prove` writes a formula, and a DRAT proof that it is unsatisfiable.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{EncodingFlags, GridFlags, budget, parse_duration};
use super::output::{create_directory, escaped, note, say, write_file, write_text};
use super::{input, progress};
use crate::Engine;
use crate::prove::{Claim, prove_with};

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
    /// The solver that writes the proof: varisat or cdcl, with any keys
    #[arg(short, long, value_name = "ENGINE", default_value = "varisat")]
    engine: Engine,
    /// Give up after this long
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    encoding: EncodingFlags,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let entry = input::one_puzzle(input::or_stdin(args.file.as_ref()), args.grid.options()?)?;
    let engine = args.engine.clone().with_formula(args.encoding.options())?;
    let budget = budget(args.timeout, None).max_clauses(args.encoding.max_clauses);
    progress::start("proving");
    let Some(proof) = prove_with(entry.puzzle(), &engine, &budget)? else {
        note(
            "There is nothing to prove: the puzzle has several solutions. sudolab explain shows two.",
        );
        return Ok(Exit::No);
    };
    create_directory(&args.out_dir)?;
    let formula_path = args.out_dir.join("formula.cnf");
    write_file(&formula_path, &mut |out| proof.formula().write(out))?;
    let proof_path = args.out_dir.join("proof.drat");
    write_text(&proof_path, proof.drat())?;
    let content = match proof.claim() {
        Claim::NoSolution => "the puzzle",
        Claim::NoSecondSolution => "the puzzle, less its known solution",
    };
    say(format_args!(
        "{proof}\n{} is {content}, and {} refutes it.",
        escaped(formula_path.display()),
        escaped(proof_path.display())
    ))?;
    if proof.trusts_reduction() {
        note("The proof starts from the reduced formula, so it takes the reduction on trust.");
    }
    Ok(Exit::Success)
}
