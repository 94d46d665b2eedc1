//! A puzzle's propagators, and running them until none has anything to strike out.

use super::implied::implied_sums;
use super::mask::Mask;
use super::options::Strength;
use super::propagators::{Peers, Propagator, Propagators};
use super::store::{Actor, CellId, Failure, Store};
use crate::backtrack::candidates::Cause;
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{GroupId, Predicate, Rules};

/// The work between two looks at the clock. A propagator's run can cost as much as the grid has cells.
const WORK_BETWEEN_CHECKS: usize = 1 << 17;

pub struct Network<M> {
    strength: Option<Strength>,
    pub units: Vec<Vec<CellId>>,
    /// The cheapest first. The first that is awake runs next, so a dear one waits until it has all the news.
    pub propagators: Vec<Posted<M>>,
    peers: Peers,
    work: usize,
}

/// A propagator, with its cells and the rule that it stands for.
pub struct Posted<M> {
    pub cells: Vec<CellId>,
    pub cause: Cause,
    pub propagator: Propagator<M>,
}

/// Outside, whether there was time to deduce. Inside, whether the candidates survived it.
pub type Deduction = Result<Result<(), Failure>, GaveUp>;

enum Pause {
    Finished,
    ToReadTheClock,
}

impl<M: Mask> Network<M> {
    /// Without a strength, units deduce nothing: there are only naked singles.
    pub fn new(
        rules: &Rules,
        strength: Option<Strength>,
        implied: bool,
        alarm: &Alarm,
    ) -> Result<Self, GaveUp> {
        let side = rules.side();
        let peers = Peers::new(rules, alarm)?;
        let (mut make, mut propagators) = (Propagators::new(rules), Vec::new());
        let mut post = |cause, (cells, propagator)| {
            propagators.push(Posted {
                cells,
                cause,
                propagator,
            })
        };

        for stated in rules.primitives().chunk_by(|a, b| a.source == b.source) {
            alarm.check()?;
            let cause = Cause::from(stated[0].source);
            for primitive in stated {
                match &primitive.predicate {
                    // The candidates start without those digits.
                    Predicate::Domain(..) => {}
                    Predicate::Pair(pair) => post(cause, make.pair(pair)),
                    Predicate::Linear(linear) => post(cause, make.sum(linear)),
                    Predicate::Diagram(diagram) => post(cause, make.diagram(diagram)),
                }
            }
            make.clique(stated)
                .into_iter()
                .for_each(|clique| post(cause, clique));
        }
        if implied {
            implied_sums(rules, alarm)?
                .iter()
                .for_each(|linear| post(Cause::Sum, make.sum(linear)));
        }
        for unit in (0..rules.units().len()).map(GroupId::from_index) {
            alarm.check()?;
            if strength >= Some(Strength::Singles) {
                post(Cause::Unit(unit), make.hidden_singles(unit));
            }
            if strength >= Some(Strength::Locked) {
                post(Cause::Locked(unit), make.locked(unit));
            }
            if strength >= Some(Strength::Matching) {
                post(Cause::Unit(unit), make.matching(unit));
            }
        }
        propagators.sort_by_key(|posted| posted.propagator.cost(posted.cells.len()));
        let units = rules
            .units()
            .iter()
            .map(|unit| {
                unit.cells
                    .iter()
                    .map(|&cell| CellId::of(cell, side))
                    .collect()
            })
            .collect();
        Ok(Self {
            strength,
            units,
            propagators,
            peers,
            work: 0,
        })
    }

    pub fn scopes(&self) -> impl Iterator<Item = &[CellId]> {
        self.propagators.iter().map(|posted| &posted.cells[..])
    }

    /// All that its strength allows. `before_probe` may give up.
    #[inline]
    pub fn deduce(
        &mut self,
        store: &mut Store<M>,
        alarm: &Alarm,
        before_probe: impl FnMut() -> Result<(), GaveUp>,
    ) -> Deduction {
        match self.propagate(store, alarm)? {
            Ok(()) if self.strength == Some(Strength::Probing) => {
                self.probe(store, alarm, before_probe)
            }
            end => Ok(end),
        }
    }

    fn propagate(&mut self, store: &mut Store<M>, alarm: &Alarm) -> Deduction {
        loop {
            match self.run_some(store) {
                Ok(Pause::ToReadTheClock) => alarm.check()?,
                end => return Ok(end.map(drop)),
            }
        }
    }

    fn run_some(&mut self, store: &mut Store<M>) -> Result<Pause, Failure> {
        loop {
            while let Some(cell) = store.newly_filled.pop() {
                let digit = store.act(Actor::Peer)[cell];
                self.peers
                    .of(cell)
                    .iter()
                    .try_for_each(|&peer| store.remove(peer, digit))?;
            }
            let Some(word) = store.awake.iter().position(|&bits| bits != 0) else {
                return Ok(Pause::Finished);
            };
            self.work += store.all().len();
            if self.work > WORK_BETWEEN_CHECKS {
                self.work = 0;
                return Ok(Pause::ToReadTheClock);
            }
            let place = store.awake[word].trailing_zeros() as usize;
            let (index, bit) = (64 * word + place, 1 << place);
            store.awake[word] &= !bit;
            let Posted {
                cells, propagator, ..
            } = &mut self.propagators[index];
            let is_settled = propagator.run(
                cells,
                store.act(Actor::Propagator(index as u32)),
                &self.peers,
            )?;
            if is_settled {
                store.awake[word] &= !bit;
            }
        }
    }

    /// Tries each candidate, and strikes out those that fail, until a whole round strikes out none.
    fn probe(
        &mut self,
        store: &mut Store<M>,
        alarm: &Alarm,
        mut before_probe: impl FnMut() -> Result<(), GaveUp>,
    ) -> Deduction {
        loop {
            let before = store.mark();
            for cell in (0..store.all().len()).map(CellId::new) {
                for digit in store[cell].digits() {
                    if store[cell].has_at_most_one() || !store[cell].has(digit) {
                        continue;
                    }
                    before_probe()?;
                    let mark = store.mark();
                    let fails = store.keep(cell, M::of(digit)).is_err()
                        || self.propagate(store, alarm)?.is_err();
                    store.undo(mark);
                    if fails
                        && store.act(Actor::Probe).remove(cell, M::of(digit)).is_ok()
                        && let end @ Err(_) = self.propagate(store, alarm)?
                    {
                        return Ok(end);
                    }
                }
            }
            if store.mark() == before {
                return Ok(Ok(()));
            }
        }
    }
}
