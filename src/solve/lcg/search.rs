//! The loop: propagate, and then guess, learn from a conflict, or report a solution.
//!
//! After a conflict, the search jumps back as far as the learned clause allows, and the clause then
//! forces a removal, as in `cdcl`. It never restarts, as it keeps too few clauses to find its way
//! back.
//!
//! **Counting.** A learned clause follows from the rules, so it says nothing of the solutions that
//! have been reported. To find each only once, the search *flips* its last guess after a solution: it
//! takes the guess back, and guesses the opposite. When that is finished too, it flips the guess
//! before. No jump goes back past a flipped guess (Gebser, Kaufmann, Neumann and Schaub,
//! "Conflict-Driven Answer Set Enumeration", 2007).
//!
//! ```text
//! guesses in force         what happens
//! a = 1,  b = 2            a solution, so the last guess is flipped
//! a = 1,  b ≠ 2 (flipped)  a conflict: both halves of "a = 1" are finished, so that is flipped
//! a ≠ 1 (flipped)          a conflict, with no guess left to flip: every solution has been seen
//! ```

use super::analyze::Analyzer;
use super::branch::Brancher;
use super::model::Model;
use super::narrate::{Narrator, Step};
use super::network::{Network, Setback};
use super::options::LcgOptions;
use super::store::{Conflict, Literal, Reason, Store};
use crate::backtrack::cp::Domain;
use crate::base::search::{Counters, DynObserver, Found, Halt, Meter};
use crate::puzzle::{Digit, DigitSet, Grid, Puzzle};

/// Passes each solution to `found`, until there are no more or `found` halts the search.
///
/// The meter holds the budget, and each guess costs one step of it. An observer is told what the
/// search does, and may also stop it.
pub fn search(
    puzzle: &Puzzle,
    options: LcgOptions,
    meter: &mut Meter,
    observer: Option<DynObserver<Step>>,
    found: Found<'_, Grid>,
) -> Result<(), Halt> {
    let narrator = &mut Narrator::new(puzzle.rules().side(), observer);
    // A domain has one bit for each value. Use the smallest type that has enough bits.
    if puzzle.rules().side() <= u32::CAPACITY {
        search_with::<u32>(puzzle, options, meter, narrator, found)
    } else {
        search_with::<DigitSet>(puzzle, options, meter, narrator, found)
    }
}

fn search_with<D: Domain>(
    puzzle: &Puzzle,
    options: LcgOptions,
    meter: &mut Meter,
    narrator: &mut Narrator,
    found: Found<'_, Grid>,
) -> Result<(), Halt> {
    let model = Model::<D>::of(puzzle, options, meter.alarm())?;
    if let Some(obstacle) = model.obstacle {
        narrator.obstacle(obstacle);
        return Ok(());
    }
    let (network, store) = Network::new(model, puzzle.rules(), options, meter.alarm())?;
    let mut search = Search {
        options,
        analyzer: Analyzer::new(store.domains.len()),
        brancher: Brancher::new(&network, &store, puzzle.rules().side(), options),
        network,
        store,
        flipped: Vec::new(),
        conflicts: 0,
        propagations: 0,
    };
    let steps_before = meter.steps();
    let end = search.run(puzzle.givens().clone(), meter, narrator, found);
    meter.count(Counters {
        guesses: Some(meter.steps() - steps_before),
        conflicts: Some(search.conflicts),
        propagations: Some(search.propagations),
        nodes: None,
    });
    end
}

struct Search<D> {
    options: LcgOptions,
    store: Store<D>,
    network: Network<D>,
    analyzer: Analyzer<D>,
    brancher: Brancher,
    /// The levels whose guesses have been flipped, in rising order.
    flipped: Vec<usize>,
    conflicts: u64,
    /// The removals that propagation has made.
    propagations: u64,
}

/// Whether any part of the search is left.
#[derive(PartialEq)]
enum Progress {
    GoesOn,
    Finished,
}

impl<D: Domain> Search<D> {
    fn run(
        &mut self,
        mut grid: Grid,
        meter: &mut Meter,
        narrator: &mut Narrator,
        found: Found<'_, Grid>,
    ) -> Result<(), Halt> {
        let mut propagated = self.network.start(&mut self.store, meter.alarm());
        self.propagations += self.store.trail.len() as u64;
        loop {
            narrator.removals(&mut self.network, &self.store)?;
            let progress = match propagated {
                Err(Setback::GaveUp(reason)) => return Err(reason.into()),
                Err(Setback::Conflict(conflict)) => self.learn_from(conflict, narrator),
                Ok(()) => self.guess_or_report(&mut grid, meter, narrator, found)?,
            };
            if progress == Progress::Finished {
                return Ok(());
            }
            let length_before = self.store.trail.len();
            propagated = self.network.propagate(&mut self.store, meter.alarm());
            self.propagations += (self.store.trail.len() - length_before) as u64;
        }
    }

    fn guess_or_report(
        &mut self,
        grid: &mut Grid,
        meter: &mut Meter,
        narrator: &mut Narrator,
        found: Found<'_, Grid>,
    ) -> Result<Progress, Halt> {
        if self.options.forget && self.network.clauses.is_forgetting_due() {
            self.network.clauses.forget(&self.store);
        }
        meter.work(self.store.domains.len())?;
        if let Some(guess) = self.brancher.choose(&self.network, &self.store) {
            meter.step()?;
            self.network.guess(guess, &mut self.store);
            return Ok(Progress::GoesOn);
        }
        for (cell, domain) in grid.cells().zip(&self.store.domains) {
            grid.set(cell, Some(Digit::from_index(domain.lowest())));
        }
        found(grid)?;
        Ok(self.flip_last_guess(narrator))
    }

    fn learn_from(&mut self, conflict: Conflict, narrator: &mut Narrator) -> Progress {
        self.conflicts += 1;
        narrator.conflict(conflict, &mut self.network, &self.store);
        if self.store.level() == 0 {
            return Progress::Finished;
        }
        let Some(level) = self
            .analyzer
            .analyze(conflict, &mut self.network, &mut self.store)
        else {
            return Progress::Finished;
        };
        if self.options.activity {
            self.brancher
                .on_conflict(&self.analyzer.involved, &self.store.root);
        }
        let last_flipped = self.flipped.last().copied().unwrap_or(0);
        if self.store.level() <= last_flipped || !self.options.learn {
            return self.flip_last_guess(narrator);
        }

        let clause = &self.analyzer.clause;
        narrator.learned(clause, &self.network, &self.store);
        self.network
            .backtrack_to(level.max(last_flipped), &mut self.store);
        narrator.went_back(&self.store);
        let reason = Reason::Clause(self.network.clauses.learn(clause));
        let forced = self
            .store
            .keep(clause[0].variable, clause[0].values, reason);
        forced.expect("the jump has brought one of its values back");
        Progress::GoesOn
    }

    /// Ends the part of the search that is under the guesses in force, and starts the next.
    fn flip_last_guess(&mut self, narrator: &mut Narrator) -> Progress {
        let mut level = self.store.level();
        // The analysis of a conflict may have undone some flipped levels already.
        self.flipped.retain(|&flipped| flipped <= level);
        // Both halves of a flipped level are finished, so the level before it is the one to flip.
        while self.flipped.last() == Some(&level) {
            self.flipped.pop();
            level -= 1;
        }
        if level == 0 {
            return Progress::Finished;
        }
        let guess = self.store.trail[self.store.start_of(level)];
        self.network.backtrack_to(level - 1, &mut self.store);
        narrator.went_back(&self.store);
        self.flipped.push(level);
        let opposite = Literal {
            variable: guess.variable,
            values: guess.removed,
        };
        self.network.guess(opposite, &mut self.store);
        narrator.flipped(opposite, &self.network, &self.store);
        Progress::GoesOn
    }
}
