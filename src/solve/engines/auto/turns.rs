//! `auto`'s plan for filling a large grid: local search and `cdcl` take turns.
//!
//! Each goes on where it left off, for twice as long as before. So whichever suits the puzzle gets
//! a fixed share of the time, however long it needs. The turns of a *round* are tasks for the [`Pool`],
//! so with a second core they run side by side. Their results still count in the order of the turns.

use std::sync::Arc;

use super::schedule::{LARGEST_SMALL_SIDE, best_cdcl};
use crate::backtrack::{CpOptions, Local, LocalOptions, cp};
use crate::base::error::{ErrorKind, Stop};
use crate::base::search::{Budget, Counters, Found, GaveUp, Halt, Meter, Silent};
use crate::encode::via_sat::{Loaded, SatStats};
use crate::puzzle::{Grid, Puzzle};
use crate::sat::cdcl::Cdcl;
use crate::solve::engines::descriptor::Method;
use crate::solve::pool::Pool;
use crate::solve::search::Search;

/// About this many moves of local search take the time of one conflict.
const MOVES_PER_STEP: u64 = 256;

/// Below about this side, clause learning finishes more grids. From here on, local search does.
const SIDE_FOR_LOCAL_FIRST: usize = 30;

/// Most grids are filled within this many rounds, which therefore start no thread.
const ROUNDS_ALONE: u32 = 1;

/// Whether taking turns is the best way to find one solution of this puzzle.
pub fn suit(puzzle: &Puzzle) -> bool {
    puzzle.rules().side() > LARGEST_SMALL_SIDE && LocalOptions::default().refusal(puzzle).is_none()
}

/// An engine, with what it keeps between its turns. Each is set up at its first.
enum Player<'a> {
    Local(Option<Box<Local<'a>>>),
    Sat(Option<Box<Loaded<Cdcl>>>, SatStats),
    /// `cp`, which starts afresh each time.
    Cp,
}

/// How one turn went.
struct Turn {
    end: Result<(), Stop>,
    solution: Option<Grid>,
    steps: u64,
    counters: Counters,
    sat_stats: Option<SatStats>,
}

/// Looks for one solution.
pub fn search(search: &mut Search, meter: &mut Meter) -> Result<(), Stop> {
    let side = search.puzzle.rules().side();
    let mut local = Player::Local(None);
    let mut sat = Player::Sat(None, SatStats::default());
    let mut matching = Player::Cp;
    let mut round = 0;
    loop {
        let doubled = |steps: u64| steps.saturating_mul(2_u64.saturating_pow(round));
        let mut turns = if side < SIDE_FOR_LOCAL_FIRST {
            vec![(&mut sat, doubled(2_000)), (&mut local, doubled(40))]
        } else {
            // Local search needs some ten moves for each cell, even if all goes well.
            let local_steps = (side.pow(2) as u64 / 16).max(800);
            vec![(&mut local, doubled(local_steps)), (&mut sat, doubled(400))]
        };
        // `cp` runs once with no guess, for its matching. That sees at once that some cells have too few
        // digits between them, as neither of the others ever may. On a larger grid it is slower, so it
        // waits for a later round.
        if round as usize == side / 64 {
            turns.push((&mut matching, 0));
        }
        if let Some(end) = play_round(round, turns, search, meter) {
            return end;
        }
        round += 1;
    }
}

/// Gives each player so many steps. Returns how the whole search has ended, if it has.
fn play_round<'a>(
    round: u32,
    turns: Vec<(&mut Player<'a>, u64)>,
    search: &mut Search<'a>,
    meter: &mut Meter,
) -> Option<Result<(), Stop>> {
    let Search { puzzle, budget, .. } = *search;
    let steps_left = meter.steps_left().unwrap_or(u64::MAX);
    let wants_counters = meter.wants_counters;
    let idle = if round < ROUNDS_ALONE {
        // No thread counts as idle, so none is started.
        Arc::default()
    } else {
        search.threads.idle()
    };
    let pool = Pool {
        idle: &idle,
        ahead_per_thread: usize::MAX,
        run: &|(player, steps): (&mut Player<'a>, u64), worker| {
            let mut meter = Meter::under(worker.alarm);
            meter.wants_counters = wants_counters;
            player.take_turn(steps.min(steps_left), puzzle, budget, meter)
        },
    };
    let mut last_end = None;
    let halted = pool.work_through(turns, &meter.alarm().clone(), &mut |turn| {
        meter.count(turn.counters);
        search.sat_stats = turn.sat_stats.or(search.sat_stats);
        meter.charge(turn.steps)?;
        if let Some(solution) = &turn.solution {
            search.tally.take(solution)?;
        }
        match turn.end {
            Err(Stop::Halted(Halt::GaveUp(GaveUp::Steps))) if meter.steps_left() != Some(0) => {
                Ok(())
            }
            end => {
                // The pool can only be told to halt, so the way that the search ended is kept aside.
                last_end = Some(end);
                Err(Halt::Enough)
            }
        }
    });
    last_end.or(halted.err().map(|halt| Err(halt.into())))
}

impl<'a> Player<'a> {
    fn take_turn(
        &mut self,
        steps: u64,
        puzzle: &'a Puzzle,
        budget: &Budget,
        mut meter: Meter,
    ) -> Turn {
        let mut solution = None;
        let found = &mut |grid: &Grid| {
            solution = Some(grid.clone());
            Err(Halt::Enough)
        };
        let end = self.search(steps, puzzle, budget, &mut meter, found);
        Turn {
            end,
            solution,
            steps: meter.steps(),
            counters: meter.counters,
            sat_stats: match self {
                Self::Sat(_, stats) => Some(*stats),
                Self::Local(_) | Self::Cp => None,
            },
        }
    }

    fn search(
        &mut self,
        steps: u64,
        puzzle: &'a Puzzle,
        budget: &Budget,
        meter: &mut Meter,
        found: Found<'_, Grid>,
    ) -> Result<(), Stop> {
        self.set_up(puzzle, budget, meter)?;
        match self {
            Self::Local(Some(local)) => {
                let walk = |meter: &mut Meter| local.search(meter, &mut Silent, found);
                Ok(meter.with_small_steps(steps, MOVES_PER_STEP, walk)?)
            }
            Self::Sat(Some(loaded), stats) => {
                meter.with_allowance(steps, |meter| loaded.search(meter, stats, found))
            }
            Self::Cp => {
                let options = CpOptions::default();
                let guess =
                    |meter: &mut Meter| cp::search(puzzle, options, meter, &mut Silent, found);
                Ok(meter.with_allowance(steps, guess)?)
            }
            Self::Local(None) | Self::Sat(None, _) => unreachable!("it has been set up"),
        }
    }

    /// If the formula would pass the limit on clauses, `cp` takes the turns of SAT.
    fn set_up(&mut self, puzzle: &'a Puzzle, budget: &Budget, meter: &Meter) -> Result<(), Stop> {
        match self {
            Self::Local(local @ None) => {
                *local = Some(Box::new(Local::new(
                    puzzle,
                    LocalOptions::default(),
                    meter,
                )?));
            }
            Self::Sat(loaded @ None, stats) => {
                let formula = best_cdcl().formula(budget)?;
                match Loaded::in_cdcl(puzzle, &formula, meter, stats) {
                    Ok(solver) => *loaded = Some(Box::new(solver)),
                    Err(error) if error.kind() == ErrorKind::Unsupported => *self = Self::Cp,
                    Err(error) => return Err(error.into()),
                }
            }
            Self::Local(Some(_)) | Self::Sat(Some(_), _) | Self::Cp => {}
        }
        Ok(())
    }
}
