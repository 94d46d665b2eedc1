//! `cp`: backtracking as constraint programmers do it.
//!
//! The loop is that of `mrv.rs`. Three things make it strong, and each can be switched off:
//!
//! - **Propagators** strike out more, and run only when one of their cells has changed.
//! - **Failure weights** steer the guesses to where the search has gone wrong before.
//! - **Restarts** take back the early guesses, which were made before there were any weights.
//!
//! It learns no clauses. That is what sets it apart from `cdcl`.
//!
//! | file | its idea |
//! |---|---|
//! | `mask`, `store` | Each cell's candidates, with a trail to undo by. |
//! | `network` | Which propagators a puzzle gets, and running them until nothing changes. |
//! | `propagators/` | One for each primitive, and a ladder of them for "all different". |
//! | `parts`, `implied`, `crowded` | What sums gain from units: cells that must differ, and the sums that the two make together. |
//! | `branch` | What to guess. |
//! | `deduce` | Propagation with no search, for grading. |
//!
//! What lost: blaming a failure on the guessed cell or on the rule that failed, and trying a cell's digits in a row.

mod branch;
mod crowded;
mod deduce;
mod implied;
mod mask;
mod narrate;
mod network;
mod options;
mod parts;
mod propagators;
mod store;

use self::branch::Brancher;
pub use self::deduce::{Deduced, deduce};
use self::mask::Mask;
use self::network::Network;
pub use self::options::{CpOptions, Strength};
use self::store::{Actor, CellId, Mark, Store};
use crate::backtrack::candidates::Step;
use crate::base::search::{Counters, Found, Halt, Meter, Observer};
use crate::puzzle::{DigitSet, Grid, Puzzle};

/// The failures before the first restart.
const FIRST_RUN: u64 = 100;

pub fn search(
    puzzle: &Puzzle,
    options: CpOptions,
    meter: &mut Meter,
    observer: &mut impl Observer<Step>,
    found: Found<'_, Grid>,
) -> Result<(), Halt> {
    match puzzle.rules().side() {
        ..32 => Search::<u32>::run(puzzle, options, meter, observer, found),
        32..64 => Search::<u64>::run(puzzle, options, meter, observer, found),
        64.. => Search::<DigitSet>::run(puzzle, options, meter, observer, found),
    }
}

struct Search<M> {
    options: CpOptions,
    store: Store<M>,
    network: Network<M>,
    brancher: Brancher,
    /// Each guess in force, with the moment before it.
    guesses: Vec<(Mark, CellId, usize)>,
}

impl<M: Mask> Search<M> {
    fn run(
        puzzle: &Puzzle,
        options: CpOptions,
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
        found: Found<'_, Grid>,
    ) -> Result<(), Halt> {
        let steps_before = meter.steps();
        let usual = if puzzle.rules().side() > 16 {
            Strength::Matching
        } else {
            Strength::Locked
        };
        let network = Network::new(
            puzzle.rules(),
            options.strength.or(Some(usual)),
            options.implied,
            meter.alarm(),
        )?;
        let (store, brancher) = (
            Store::new(puzzle, network.scopes()),
            Brancher::new(&network, puzzle.rules().side(), options),
        );
        let mut search = Self {
            options,
            store,
            network,
            brancher,
            guesses: Vec::new(),
        };
        let end = search.explore(puzzle.givens().clone(), meter, observer, found);
        let (nodes, guesses) = (
            Some(search.store.placements),
            Some(meter.steps() - steps_before),
        );
        meter.count(Counters {
            nodes,
            guesses,
            ..Counters::default()
        });
        end
    }

    /// A run that finds a solution is never cut short, and the runs before it found none. So each solution
    /// comes once, and counting is exact. Each run may be twice as long as the last, so some run ends.
    fn explore(
        &mut self,
        mut grid: Grid,
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
        found: Found<'_, Grid>,
    ) -> Result<(), Halt> {
        let (mut failures, mut restart_at) = (0, self.options.restarts.then_some(FIRST_RUN));
        let (mut before, mut last_change) = (self.store.mark(), self.store.check_start());
        narrate::start(&self.store, &grid, observer);
        loop {
            observer.check()?;
            if last_change.is_ok() {
                last_change = self
                    .network
                    .deduce(&mut self.store, meter.alarm(), || Ok(()))?;
            }
            narrate::changes(&self.store, &self.network, before, last_change, observer);
            match last_change.map(|()| self.brancher.choose(&self.store, &self.network.units)) {
                Ok(Some((cell, digit))) => {
                    meter.step()?;
                    before = self.store.mark();
                    self.guesses.push((before, cell, digit));
                    last_change = self.store.act(Actor::Guess).keep(cell, M::of(digit));
                    continue;
                }
                Ok(None) => {
                    restart_at = None;
                    self.store.write_to(&mut grid);
                    found(&grid)?;
                }
                Err(_) => {
                    failures += 1;
                    self.brancher.blame(&self.store, before);
                }
            }
            if self.guesses.len() > 1 && restart_at.is_some_and(|limit| failures >= limit) {
                restart_at = Some(2 * failures + FIRST_RUN);
                while self.undo_guess(observer).is_some() {}
                (before, last_change) = (self.store.mark(), Ok(()));
            } else {
                let Some((cell, digit)) = self.undo_guess(observer) else {
                    return Ok(());
                };
                before = self.store.mark();
                last_change = self
                    .store
                    .act(Actor::FailedGuess)
                    .remove(cell, M::of(digit));
            }
        }
    }

    fn undo_guess(&mut self, observer: &mut impl Observer<Step>) -> Option<(CellId, usize)> {
        let (mark, cell, digit) = self.guesses.pop()?;
        self.store.undo(mark);
        observer.see(|| Step::Undo(self.store.cell(cell)));
        Some((cell, digit))
    }
}
