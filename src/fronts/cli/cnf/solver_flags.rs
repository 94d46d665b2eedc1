//! The flags that choose a SAT solver for `cnf solve` and `cnf count`, and limit it.

use std::time::Duration;

use anyhow::Result;

use crate::Engine;
use crate::cnf::Solver;
use crate::fronts::cli::flags::{budget, parse_duration};

#[derive(clap::Args)]
pub struct SolverFlags {
    /// The solver: cdcl, dpll or varisat, with any keys, as in dpll:branch=mom
    #[arg(short, long, value_name = "ENGINE", default_value = "cdcl")]
    engine: Engine,
    /// Give up after searching this long, as in 10s or 500ms
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,
    /// Give up past this many conflicts, or for dpll guesses
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
}

impl SolverFlags {
    pub fn solver(&self) -> Result<Solver> {
        Ok(Solver::new(&self.engine)?.budget(budget(self.timeout, self.max_steps)))
    }
}
