//! How well a puzzle resists probing. The generator climbs by this measure, to puzzles that need search.
//!
//! A *round* tries every open candidate, and then removes all that were *refuted*: those from which
//! propagation reached a contradiction. A round that tries n candidates and refutes r scores n − 3r. The
//! puzzle's *resistance* is the total of its rounds, up to the first that scores nothing. If a round
//! refutes none, probing is stuck, and the resistance is infinite.
//!
//! **Example.** The first round refutes 20 of 250 candidates, and scores 190. The second refutes 50 of
//! the 220 that are then open, and scores 70. The third refutes over a third, so the resistance is 260.

use super::cell_id::CellId;
use super::domain::Domain;
use super::model::Reasoning;
use super::network::Network;
use super::options::Strength;
use super::outcome::Stop;
use super::store::Store;
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::Puzzle;

/// With a smaller penalty, a climb would prefer puzzles that merely have many candidates.
const PENALTY_PER_REFUTATION: usize = 3;

/// The puzzle must have exactly one solution, and a side of at most 32.
pub fn resistance(puzzle: &Puzzle, alarm: &Alarm) -> Result<f64, GaveUp> {
    let reasoning = Reasoning {
        strength: Some(Strength::Matching),
        uses_implied_sums: true,
    };
    let mut network = Network::<u32>::new(puzzle.rules(), reasoning, alarm)?;
    let mut store = network.new_store(puzzle);
    match score_rounds(&mut network, &mut store, alarm) {
        Ok(resistance) => Ok(resistance),
        Err(Stop::GaveUp(reason)) => Err(reason),
        Err(Stop::Failed(_)) => unreachable!("deduction keeps the puzzle's solution"),
    }
}

fn score_rounds(
    network: &mut Network<u32>,
    store: &mut Store<u32>,
    alarm: &Alarm,
) -> Result<f64, Stop> {
    store.check_start()?;
    let mut total = 0.0;
    loop {
        network.propagate(store, alarm)?;
        let candidates = open_candidates(store);
        let mut refuted = Vec::new();
        for &(cell, value) in &candidates {
            match network.try_value(cell, value, store, alarm) {
                Ok(()) => {}
                Err(Stop::Failed(_)) => refuted.push((cell, value)),
                Err(gave_up) => return Err(gave_up),
            }
            if PENALTY_PER_REFUTATION * refuted.len() >= candidates.len() {
                return Ok(total);
            }
        }
        if refuted.is_empty() {
            let is_solved = candidates.is_empty();
            return Ok(if is_solved { total } else { f64::INFINITY });
        }
        total += (candidates.len() - PENALTY_PER_REFUTATION * refuted.len()) as f64;
        for (cell, value) in refuted {
            store.remove(cell, u32::single(value))?;
        }
    }
}

/// The cells with fewest candidates come first, as theirs are the likeliest to be refuted.
fn open_candidates(store: &Store<u32>) -> Vec<(CellId, usize)> {
    let mut candidates = Vec::new();
    for cell in (0..store.domains().len()).map(CellId::new) {
        if !store.is_filled(cell) {
            candidates.extend(store[cell].values().map(|value| (cell, value)));
        }
    }
    candidates.sort_by_key(|&(cell, _)| store[cell].size());
    candidates
}
