//! The constraint network: a puzzle's propagators, run until none has anything to remove.
//!
//! That state is a *fixpoint*. It is always reached, because a propagator is woken only by a
//! removal, and there are only so many values to remove.

use super::agenda::Agenda;
use super::cell_id::CellId;
use super::domain::Domain;
use super::model::{Posted, Reasoning, propagators_of};
use super::options::Strength;
use super::outcome::{Progress, Stop};
use super::propagators::Peers;
use super::store::{Actor, Store};
use crate::base::search::{Alarm, GaveUp, Meter};
use crate::puzzle::{Puzzle, Rules};

/// What one probe takes from the budget of steps.
#[derive(Clone, Copy, PartialEq)]
pub enum ProbeCost {
    Free,
    OneStep,
}

pub struct Network<D> {
    /// A propagator's number, in the agenda and on the trail, is its position here.
    pub propagators: Vec<Posted<D>>,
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
        let scopes = Vec::from_iter(self.propagators.iter().map(|posted| &posted.scope[..]));
        let cell_count = puzzle.rules().side().pow(2);
        Store::new(puzzle, Agenda::new(cell_count, &scopes))
    }

    /// Propagates, and then probes if the strength says so.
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

    /// Runs the propagators that are awake, until none is.
    fn propagate(&mut self, store: &mut Store<D>, alarm: &Alarm) -> Result<(), Stop> {
        loop {
            // Every propagator may rely on this having been done.
            self.peers.propagate(store)?;
            let Some(number) = store.agenda.pop() else {
                return Ok(());
            };
            // A run can look at as many domains as the grid has cells.
            alarm.work(store.domains().len())?;
            let posted = &mut self.propagators[number];
            store.actor = Actor::Propagator(number as u32);
            let progress = posted.propagator.run(&posted.scope, store, &self.peers)?;
            if progress == Progress::AtFixpoint {
                store.agenda.remove(number);
            }
        }
    }

    /// Tries each value of each open cell, and removes those for which propagation fails, until a
    /// whole round removes none. This is *singleton consistency*, also called shaving.
    fn probe(
        &mut self,
        store: &mut Store<D>,
        meter: &mut Meter,
        probe_cost: ProbeCost,
    ) -> Result<(), Stop> {
        loop {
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

    /// Tries one value of an open cell, and removes it if that fails.
    fn probe_value(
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
        match trial {
            Ok(()) | Err(Stop::GaveUp(_)) => trial,
            Err(Stop::Failed(_)) => {
                store.actor = Actor::Probe;
                store.remove(cell, D::single(value))?;
                self.propagate(store, alarm)
            }
        }
    }
}
