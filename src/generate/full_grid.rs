//! A random full grid. It is not drawn uniformly from all of them.

use rand::{Rng, RngExt};

use super::with_rules;
use crate::direct::mrv;
use crate::puzzle::{Grid, Rules};
use crate::search::Budget;
use crate::solve::{Engine, Kind, Outcome, SolveError, Solver};

pub fn full_grid(rules: &Rules, random: &mut impl Rng) -> Result<Grid, SolveError> {
    let empty = with_rules(rules, Grid::blank(rules.shape()));
    loop {
        let engine =
            Engine(Kind::Mrv(mrv::Options { seed: Some(random.random()), ..mrv::Options::default() }));
        match Solver::new(engine).budget(Budget::default().max_steps(2_000)).solve(&empty)? {
            Outcome::Solved(grid) => return Ok(grid),
            Outcome::Unsolvable => return Err(SolveError::Unsupported("no grid keeps these rules".into())),
            Outcome::GaveUp(_) => {}
        }
    }
}
