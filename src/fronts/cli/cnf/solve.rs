//! `sudolab cnf solve` is a SAT solver, by the SAT Competition's conventions.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::solver_flags::SolverFlags;
use crate::cnf::{Answer, Cnf, Outcome, Solver};
use crate::fronts::cli::exit::Exit;
use crate::fronts::cli::output::{say, write_file};
use crate::fronts::cli::{input, progress};

/// Find a model, or show that there is none
///
/// It prints `s` and `v` lines, as SAT solvers do. The exit code is 10 if the formula is
/// satisfiable, 20 if it is not, and 3 if the solver gave up.
#[derive(clap::Args)]
#[command(after_help = "Example:
  sudolab cnf make pigeonhole 6 > pigeons.cnf
  sudolab cnf solve pigeons.cnf --proof pigeons.drat")]
pub struct Args {
    /// A formula in DIMACS CNF [default: standard input]
    file: Option<PathBuf>,
    /// Write a DRAT proof, with which a checker such as rate can verify "unsatisfiable"
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    solver: SolverFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let solver = args.solver.solver()?;
    let path = input::or_stdin(args.file.as_ref());
    let cnf = input::cnf(path)?;
    progress::start("solving");
    let answer = match &args.proof {
        Some(proof) if input::is_same_file(path, proof) => {
            bail!("--proof would overwrite the formula")
        }
        Some(proof) if proof == Path::new("-") => {
            bail!("--proof needs a file, as standard output is for the answer")
        }
        Some(proof) => solve_with_proof(&solver, &cnf, proof)?,
        None => solver.solve(&cnf)?,
    };
    say(&answer)?;
    Ok(match answer.outcome {
        Outcome::Satisfiable(_) => Exit::Satisfiable,
        Outcome::Unsatisfiable => Exit::Unsatisfiable,
        Outcome::GaveUp(reason) => reason.into(),
    })
}

fn solve_with_proof(solver: &Solver, cnf: &Cnf, path: &Path) -> Result<Answer> {
    // A formula that is refused must not cost the proof that is there already.
    cnf.check_is_a_formula()?;
    write_file(path, &mut |out| {
        solver.solve_with_proof(cnf, out).map_err(io::Error::other)
    })
}
