//! Tells an observer what happened, by reading the trail afterwards. So the propagators need to
//! know nothing of observers.

use super::cell_id::CellId;
use super::domain::Domain;
use super::network::Network;
use super::outcome::Failure;
use super::propagators::Propagator;
use super::store::{Actor, Mark, Store};
use crate::backtrack::candidates::{Cause, Contradiction, Reason, Step};
use crate::base::search::{GaveUp, Observer};
use crate::puzzle::{Cell, Digit, Grid};

/// Speaks to an observer, if there is one that watches.
///
/// It hides the observer's type, so that the search is not compiled again for each such type. A
/// search that nobody watches pays only for a test of this `Option`.
pub struct Narrator<'a> {
    listener: Option<&'a mut dyn Listener>,
}

impl<'a> Narrator<'a> {
    pub fn new(observer: &'a mut impl Observer<Step>) -> Self {
        let listener: Option<&mut dyn Listener> = if observer.is_watching() {
            Some(observer)
        } else {
            None
        };
        Self { listener }
    }

    /// Gives up if the observer has seen enough.
    pub fn check(&self) -> Result<(), GaveUp> {
        match &self.listener {
            Some(listener) => listener.check(),
            None => Ok(()),
        }
    }

    /// Reports the blanks that the givens leave with one candidate. They are not on the trail.
    pub fn start<D: Domain>(&mut self, store: &Store<D>, givens: &Grid) {
        let Some(listener) = &mut self.listener else {
            return;
        };
        for (cell, domain) in Cell::all(store.side).zip(store.domains()) {
            if givens.get(cell).is_none() && domain.size() == 1 {
                let digit = Digit::from_index(domain.lowest());
                listener.hear(Step::Place(cell, digit, Reason::NakedSingle));
            }
        }
    }

    /// Reports the changes since a mark.
    pub fn changes<D: Domain>(&mut self, mark: Mark, store: &Store<D>, network: &Network<D>) {
        if let Some(listener) = &mut self.listener {
            replay(mark, store, network, *listener);
        }
    }

    /// Reports a failure that has just happened.
    pub fn failure<D>(&mut self, failure: Failure, store: &Store<D>, network: &Network<D>) {
        if let Some(listener) = &mut self.listener {
            listener.hear(Step::DeadEnd(contradiction(failure, store, network)));
        }
    }

    /// Reports that the guess in a cell has been taken back.
    pub fn undo(&mut self, cell: CellId, side: usize) {
        if let Some(listener) = &mut self.listener {
            listener.hear(Step::Undo(cell.to_cell(side)));
        }
    }
}

/// An [`Observer`] in a form that can be `dyn`.
trait Listener {
    fn hear(&mut self, step: Step);
    fn check(&self) -> Result<(), GaveUp>;
}

impl<O: Observer<Step>> Listener for O {
    fn hear(&mut self, step: Step) {
        self.see(|| step);
    }

    fn check(&self) -> Result<(), GaveUp> {
        Observer::check(self)
    }
}

/// The trail does not say which change filled a cell. So this rewinds a copy of the domains to the
/// mark, and plays the changes again.
fn replay<D: Domain>(
    mark: Mark,
    store: &Store<D>,
    network: &Network<D>,
    listener: &mut dyn Listener,
) {
    let mut domains = store.domains().to_vec();
    for change in store.changes_since(mark) {
        let domain = &mut domains[change.cell.index()];
        *domain = *domain | change.removed;
    }
    for change in store.changes_since(mark) {
        let domain = &mut domains[change.cell.index()];
        *domain = domain.without(change.removed);
        let cell = change.cell.to_cell(store.side);
        let mut reason = Reason::NakedSingle;
        match shown_as(change.actor, network) {
            Shown::Placement(own_reason) => reason = own_reason,
            Shown::Eliminations(cause) => {
                for value in change.removed.values() {
                    listener.hear(Step::Eliminate(cell, Digit::from_index(value), cause));
                }
            }
        }
        if domain.has_at_most_one() {
            let digit = Digit::from_index(domain.lowest());
            listener.hear(Step::Place(cell, digit, reason));
        }
    }
}

/// How a trace shows a change.
enum Shown {
    /// It is shown only if it fills its cell, as a placement for this reason.
    Placement(Reason),
    /// Each removed value is shown with this cause. If one value is left, that is a naked single.
    Eliminations(Cause),
}

fn shown_as<D>(actor: Actor, network: &Network<D>) -> Shown {
    match actor {
        Actor::Guess => Shown::Placement(Reason::Guess),
        Actor::Peer => Shown::Placement(Reason::NakedSingle),
        Actor::FailedGuess => Shown::Eliminations(Cause::FailedGuess),
        Actor::Probe => Shown::Eliminations(Cause::Probe),
        Actor::Propagator(number) => {
            let posted = &network.propagators[number as usize];
            if let Propagator::HiddenSingles = posted.propagator
                && let Cause::Unit(unit) = posted.cause
            {
                Shown::Placement(Reason::HiddenSingle(unit))
            } else {
                Shown::Eliminations(posted.cause)
            }
        }
    }
}

/// Describes a failure that has just happened. If a propagator was running, its rule is named.
fn contradiction<D>(failure: Failure, store: &Store<D>, network: &Network<D>) -> Contradiction {
    let Actor::Propagator(number) = store.actor else {
        let Failure::EmptyCell(cell) = failure else {
            unreachable!("only a propagator fails in another way");
        };
        return Contradiction::EmptyCell(cell.to_cell(store.side));
    };
    let posted = &network.propagators[number as usize];
    if let Failure::NoPlace(value) = failure
        && let Cause::Unit(unit) = posted.cause
    {
        return Contradiction::NoPlace(unit, Digit::from_index(value.into()));
    }
    // A sum whose terms all cancel has no cell, and is reported at the first cell of the grid.
    let first = posted.scope.first().copied().unwrap_or_default();
    Contradiction::Unmet(first.to_cell(store.side), posted.cause)
}
