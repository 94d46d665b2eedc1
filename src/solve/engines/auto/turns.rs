//! `auto`'s plan for filling a large grid: local search and `cdcl` take turns.
//!
//! Each goes on where it left off, for twice as long as before. So whichever suits the puzzle gets
//! a fixed share of the time, however long it needs.

use super::schedule::{LARGEST_SMALL_SIDE, best_cdcl, is_out_of_allowance};
use crate::backtrack::{CpOptions, Local, LocalOptions};
use crate::base::error::{ErrorKind, Stop};
use crate::base::search::{Meter, Silent};
use crate::encode::via_sat::Loaded;
use crate::puzzle::{Grid, Puzzle};
use crate::sat::Calls;
use crate::solve::engines::descriptor::Method;
use crate::solve::search::Search;

/// About this many moves of local search take the time of one conflict.
const MOVES_PER_STEP: u64 = 256;

/// Below about this side, clause learning finishes more grids. From here on, local search does.
const SIDE_FOR_LOCAL_FIRST: usize = 30;

/// Whether taking turns is the best way to find one solution of this puzzle.
pub fn suit(puzzle: &Puzzle) -> bool {
    puzzle.rules().side() > LARGEST_SMALL_SIDE && LocalOptions::default().refusal(puzzle).is_none()
}

#[derive(Clone, Copy)]
enum Turn {
    Local,
    Sat,
    /// `cp` with no guess, for its matching. That sees at once that some cells have too few digits
    /// between them, as neither of the others ever may.
    Matching,
}

/// The turns of a round, each with its steps. Rounds are numbered from 0.
fn turns_of_round(round: u32, side: usize) -> Vec<(Turn, u64)> {
    let doubled = |steps: u64| steps.saturating_mul(2_u64.saturating_pow(round));
    let mut turns = if side < SIDE_FOR_LOCAL_FIRST {
        vec![(Turn::Sat, doubled(2_000)), (Turn::Local, doubled(40))]
    } else {
        // Local search needs some ten moves for each cell, even if all goes well.
        let local_steps = (side.pow(2) as u64 / 16).max(800);
        vec![
            (Turn::Local, doubled(local_steps)),
            (Turn::Sat, doubled(400)),
        ]
    };
    // Matching runs once. On a larger grid it is slower, so it waits for a later round.
    if round as usize == side / 64 {
        turns.push((Turn::Matching, 0));
    }
    turns
}

/// Looks for one solution.
pub fn search(search: &mut Search, meter: &mut Meter) -> Result<(), Stop> {
    let mut local = None;
    let mut sat = Sat::NotLoaded;
    let mut round = 0;
    loop {
        for (turn, steps) in turns_of_round(round, search.puzzle.rules().side()) {
            let end = match turn {
                Turn::Local => walk(&mut local, steps, search, meter),
                Turn::Sat => sat.take_turn(steps, search, meter),
                Turn::Matching => backtrack(steps, search, meter),
            };
            if !is_out_of_allowance(&end, meter) {
                return end;
            }
        }
        round += 1;
    }
}

/// Gives local search a turn. It is set up at its first.
fn walk<'a>(
    local: &mut Option<Local<'a>>,
    steps: u64,
    search: &mut Search<'a>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let local = match local {
        Some(local) => local,
        None => local.insert(Local::new(search.puzzle, LocalOptions::default(), meter)?),
    };
    let found = &mut |grid: &Grid| search.tally.take(grid);
    let end = meter.with_small_steps(steps, MOVES_PER_STEP, |meter| {
        local.search(meter, &mut Silent, found)
    });
    Ok(end?)
}

/// Gives `cp` a turn. Unlike the others, it starts afresh each time.
fn backtrack(guesses: u64, search: &mut Search, meter: &mut Meter) -> Result<(), Stop> {
    meter.with_allowance(guesses, |meter| CpOptions::default().search(search, meter))
}

/// The SAT solver, between its turns.
enum Sat {
    NotLoaded,
    Loaded(Box<Loaded>),
    /// The formula would pass the limit on clauses, so `cp` takes its turns.
    TooLarge,
}

impl Sat {
    fn take_turn(
        &mut self,
        steps: u64,
        search: &mut Search,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if matches!(self, Self::NotLoaded) {
            *self = Self::load(search, meter)?;
        }
        let Self::Loaded(loaded) = self else {
            return backtrack(steps, search, meter);
        };
        let stats = search.sat_stats.get_or_insert_default();
        let found = &mut |grid: &Grid| search.tally.take(grid);
        meter.with_allowance(steps, |meter| loaded.search(meter, stats, found))
    }

    fn load(search: &mut Search, meter: &Meter) -> Result<Self, Stop> {
        let cdcl = best_cdcl();
        let formula = cdcl.formula(search.budget)?;
        let stats = search.sat_stats.get_or_insert_default();
        match Loaded::new(
            search.puzzle,
            &formula,
            cdcl.backend(),
            Calls::One,
            meter,
            stats,
        ) {
            Ok(loaded) => Ok(Self::Loaded(Box::new(loaded))),
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                search.sat_stats = None;
                Ok(Self::TooLarge)
            }
            Err(error) => Err(error.into()),
        }
    }
}
