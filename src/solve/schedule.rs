//! How `auto` shares its time among the engines.
//!
//! Backtracking starts at once, but can lose its way. Clause learning is slow to start, but gets there in the
//! end. Local search fills large grids that defeat both, but can prove nothing. So `auto` backtracks first,
//! and then gives the other two turns that double. Every allowance is in steps and not in time, which keeps
//! the answer the same on every machine.

use crate::backtrack::{CpOptions, Direct, LocalOptions, MrvOptions};
use crate::encode::via_sat::SatOptions;
use crate::encode::{Encoding, Reduce};
use crate::puzzle::Puzzle;
use crate::sat::Backend;
use crate::sat::cdcl::CdclOptions;

/// The guesses that `fast` is allowed: about the time that SAT needs for a hard 9×9, and far more than any
/// proper puzzle takes.
pub const FAST_ALLOWANCE: u64 = 10_000;
const MRV_ALLOWANCE: u64 = 500;
/// Some seconds. On a small grid, what takes `cp` long seldom takes learning less.
const CP_ALLOWANCE: u64 = 300_000;
/// Backtracking lists solutions much faster than SAT, so each one wanted raises the allowance.
const ALLOWANCE_PER_SOLUTION: u64 = 20;
/// About as many moves of local search as take the time of one conflict.
pub const MOVES_PER_STEP: u64 = 256;

pub struct Schedule {
    /// Each in turn, with its guesses.
    pub backtracking: Vec<(Direct, u64)>,
    /// Takes SAT's place if the formula is too large.
    pub fallback: Direct,
    pub sat: SatOptions,
    /// If local search takes turns with SAT: each, with its steps in the first round.
    pub turns: Option<[(Turn, u64); 2]>,
}

#[derive(Clone, Copy)]
pub enum Turn {
    Local,
    Sat,
    /// No guess, only `cp`'s matching. It sees at once that some cells have too few digits between them, as
    /// neither of the others ever may.
    Matching,
}

impl Schedule {
    /// What the first release did. Which of several solutions that gives is still promised for classic
    /// puzzles, and the puzzles for a seed depend on it.
    pub fn released(puzzle: &Puzzle, limit: u64) -> Self {
        let (direct, allowance) = match puzzle.as_classic() {
            Some(_) => (Direct::Fast, FAST_ALLOWANCE),
            None => (Direct::Mrv(MrvOptions::default()), MRV_ALLOWANCE),
        };
        let sat = SatOptions::default()
            .encoding(Encoding::Triad)
            .reduce(Reduce::Singles);
        Self {
            backtracking: vec![(direct, raised(allowance, limit))],
            fallback: direct,
            sat,
            turns: None,
        }
    }

    pub fn of(puzzle: &Puzzle, limit: u64) -> Self {
        if puzzle.as_classic().is_some() {
            return Self::released(puzzle, limit);
        }
        let (rules, side, mut backtracking) = (puzzle.rules(), puzzle.rules().side(), Vec::new());
        // A solution that the release found this way is promised too. `cp` makes the same guesses faster,
        // except on the largest grids.
        if rules.primitives().is_empty() && rules.constraints().is_empty() {
            let plain = if side < 64 {
                Direct::Cp(CpOptions::PLAIN)
            } else {
                Direct::Mrv(MrvOptions::default())
            };
            backtracking.push((plain, raised(MRV_ALLOWANCE, limit)));
        }
        let walks = limit == 1
            && side > 16
            && Direct::Local(LocalOptions::default())
                .refusal(puzzle)
                .is_none();
        // A large, open grid takes a guess for most of its cells even if none is wrong.
        let guesses = if side <= 16 {
            CP_ALLOWANCE
        } else {
            2 * side.pow(2) as u64
        };
        let cp = Direct::Cp(CpOptions::default());
        backtracking.extend((!walks).then_some((cp, raised(guesses, limit))));

        let sat = SatOptions::default()
            .native_amo()
            .reduce(Reduce::Singles)
            .backend(Backend::Cdcl(CdclOptions::default()));
        // Up to about side 30, learning finishes more grids. Above that, local search does.
        // It needs some ten moves for each cell, even if all goes well.
        let turns = match side {
            ..30 => [(Turn::Sat, 2_000), (Turn::Local, 40)],
            _ => [
                (Turn::Local, (side.pow(2) as u64 / 16).max(800)),
                (Turn::Sat, 400),
            ],
        };
        Self {
            backtracking,
            fallback: cp,
            sat,
            turns: walks.then_some(turns),
        }
    }
}

/// The turns in order, without end. On a large grid matching is slow, so it waits for more rounds.
pub fn rounds(first: [(Turn, u64); 2], side: usize) -> impl Iterator<Item = (Turn, u64)> {
    (0_u32..).flat_map(move |round| {
        let doubled =
            first.map(|(turn, steps)| (turn, steps.saturating_mul(2_u64.saturating_pow(round))));
        doubled
            .into_iter()
            .chain((round as usize == side / 64).then_some((Turn::Matching, 0)))
    })
}

fn raised(allowance: u64, limit: u64) -> u64 {
    allowance.saturating_add(limit.saturating_mul(ALLOWANCE_PER_SOLUTION))
}
