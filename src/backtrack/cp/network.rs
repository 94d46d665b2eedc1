//! The constraint network: a puzzle's propagators, run until none has anything to remove.
//!
//! A cell's *domain* is the set of values that it may still take, and the [`Store`] holds all the
//! domains. A *propagator* removes the values that one constraint rules out. It *fails* if the
//! constraint cannot be met, as when a cell would lose its last value. The cells that it watches
//! are its *scope*. A removal from one of them *wakes* it: it joins the [`Agenda`] of propagators
//! that are waiting to run.
//!
//! Unless one fails, they reach a *fixpoint*, where none has anything to remove. They cannot run
//! for ever, because only a removal wakes one, and there are only so many values to remove.
//!
//! A *probe* goes further. It tries a value, propagates, and undoes all that followed. If
//! propagation failed, the value is removed.
//!
//! **Example.** Three cells of a row have the domains {1, 2}, {1, 2} and {1, 2, 3}. Suppose that
//! the only deduction is to remove a filled cell's value from the rest of the row. No cell is
//! filled, so this is a fixpoint. A probe of 1 in the third cell leaves both of the others with
//! only 2, and fails. A probe of 2 fails likewise, so the third cell is 3.

use super::agenda::Agenda;
use super::cell_id::CellId;
use super::domain::Domain;
use super::model::{Posted, Reasoning, propagators_of};
use super::options::Strength;
use super::outcome::{Progress, Stop};
use super::propagators::Peers;
use super::store::{Actor, Store};
use crate::backtrack::candidates::Cause;
use crate::base::search::{Alarm, GaveUp, Meter};
use crate::puzzle::{Linear, Puzzle, Rules};

/// What one probe takes from the budget of steps, which the [`Meter`] counts.
#[derive(Clone, Copy, PartialEq)]
pub enum ProbeCost {
    /// For a search, in which only guesses count as steps.
    Free,
    /// For deduction without search, which has no guesses to count.
    OneStep,
}

#[derive(Clone)]
pub struct Network<D> {
    /// Each propagator with its scope. A propagator's number is its position here.
    pub propagators: Vec<Posted<D>>,
    /// Removes a filled cell's value from its *peers*, the cells that must differ from it.
    peers: Peers,
    does_probe: bool,
}

impl<D: Domain> Network<D> {
    pub fn new(rules: &Rules, reasoning: Reasoning, alarm: &Alarm) -> Result<Self, GaveUp> {
        Ok(Self {
            peers: Peers::new(rules, alarm)?,
            propagators: propagators_of(rules, reasoning, alarm)?,
            does_probe: reasoning.strength == Some(Strength::Probing),
        })
    }

    /// Returns the puzzle's first domains, with all of these propagators waiting to run.
    pub fn new_store(&self, puzzle: &Puzzle) -> Store<D> {
        Store::new(puzzle, self.new_agenda(puzzle.rules()))
    }

    fn new_agenda(&self, rules: &Rules) -> Agenda {
        let scopes = Vec::from_iter(self.propagators.iter().map(|posted| &posted.scope[..]));
        Agenda::new(rules.side().pow(2), &scopes)
    }

    /// Adds implied sums in the middle of a search. They go last, so that the other propagators keep
    /// their numbers and run first.
    pub fn add_sums(&mut self, sums: &[Linear], rules: &Rules, store: &mut Store<D>) {
        if sums.is_empty() {
            return;
        }
        let posted = sums
            .iter()
            .map(|linear| Posted::sum(linear, Cause::Sum, rules));
        self.propagators.extend(posted);
        store.agenda = self.new_agenda(rules);
    }

    /// Propagates, and then probes if the network was made with [`Strength::Probing`].
    #[inline]
    pub fn deduce(
        &mut self,
        store: &mut Store<D>,
        meter: &mut Meter,
        probe_cost: ProbeCost,
    ) -> Result<(), Stop> {
        self.propagate(store, meter.alarm())?;
        if self.does_probe {
            self.probe(store, meter, probe_cost)?;
        }
        Ok(())
    }

    /// Runs the propagators that are awake, until none is. Gives up if the alarm says that time has
    /// run out or the search was cancelled.
    pub fn propagate(&mut self, store: &mut Store<D>, alarm: &Alarm) -> Result<(), Stop> {
        loop {
            // This goes first, so a propagator may assume that no filled cell's peer has its value.
            self.peers.propagate(store)?;
            let Some(number) = store.agenda.pop() else {
                return Ok(());
            };
            // A run can look at as many domains as the grid has cells.
            alarm.work(store.domains().len())?;
            let posted = &mut self.propagators[number];
            // The store records who makes each removal, so that a trace can explain it.
            store.actor = Actor::Propagator(number as u32);
            let progress = posted.propagator.run(&posted.scope, store, &self.peers)?;
            if progress == Progress::AtFixpoint {
                // Its own removals may have woken it again, but a second run would find nothing.
                store.agenda.remove(number);
            }
        }
    }

    /// Tries each value of each unfilled cell, and removes those for which propagation fails, until
    /// a whole round removes none. This is *singleton consistency*, also called shaving.
    fn probe(
        &mut self,
        store: &mut Store<D>,
        meter: &mut Meter,
        probe_cost: ProbeCost,
    ) -> Result<(), Stop> {
        loop {
            // The mark is the length of the store's list of removals that are still in force.
            let round_start = store.mark();
            for cell in (0..store.domains().len()).map(CellId::new) {
                for value in store[cell].values() {
                    // An earlier probe of this cell may have shrunk its domain.
                    if store.is_filled(cell) || !store[cell].has(value) {
                        continue;
                    }
                    if probe_cost == ProbeCost::OneStep {
                        meter.step()?;
                    }
                    self.probe_value(cell, value, store, meter.alarm())?;
                }
            }
            if store.mark() == round_start {
                return Ok(());
            }
        }
    }

    /// Propagates one value of an unfilled cell, to see whether that fails, and then takes it back.
    pub fn try_value(
        &mut self,
        cell: CellId,
        value: usize,
        store: &mut Store<D>,
        alarm: &Alarm,
    ) -> Result<(), Stop> {
        let before = store.mark();
        store.keep(cell, D::single(value))?;
        let trial = self.propagate(store, alarm);
        store.undo(before);
        trial
    }

    /// Tries one value of an unfilled cell, and removes it if that fails.
    fn probe_value(
        &mut self,
        cell: CellId,
        value: usize,
        store: &mut Store<D>,
        alarm: &Alarm,
    ) -> Result<(), Stop> {
        match self.try_value(cell, value, store, alarm) {
            trial @ (Ok(()) | Err(Stop::GaveUp(_))) => trial,
            Err(Stop::Failed(_)) => {
                store.actor = Actor::Probe;
                store.remove(cell, D::single(value))?;
                self.propagate(store, alarm)
            }
        }
    }
}
