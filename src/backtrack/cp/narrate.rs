//! Telling an observer what happened, from the trail. The propagators need know nothing of observers.

use super::mask::Mask;
use super::network::Network;
use super::propagators::Propagator;
use super::store::{Actor, Failure, Mark, Store};
use crate::backtrack::candidates::{Cause, Contradiction, Reason, Step};
use crate::base::search::Observer;
use crate::puzzle::{Cell, Digit, Grid};

/// The blanks that the givens leave one candidate.
pub fn start<M: Mask>(store: &Store<M>, givens: &Grid, observer: &mut impl Observer<Step>) {
    if !observer.is_watching() {
        return;
    }
    for (cell, digits) in Cell::all(store.side).zip(store.all()) {
        if givens.get(cell).is_none() && digits.count() == 1 {
            observer.see(|| {
                Step::Place(
                    cell,
                    Digit::from_index(digits.lowest()),
                    Reason::NakedSingle,
                )
            });
        }
    }
}

/// The changes since a mark, and the failure in which they ended.
#[inline]
pub fn changes<M: Mask>(
    store: &Store<M>,
    network: &Network<M>,
    mark: Mark,
    end: Result<(), Failure>,
    observer: &mut impl Observer<Step>,
) {
    if !observer.is_watching() {
        return;
    }
    let (mut candidates, changes) = (store.all().to_vec(), store.changes_since(mark));
    changes.iter().for_each(|change| {
        candidates[change.cell.index()] = candidates[change.cell.index()] | change.removed
    });
    let posted = |actor| {
        if let Actor::Propagator(index) = actor {
            Some(&network.propagators[index as usize])
        } else {
            None
        }
    };
    for change in changes {
        let (cell, left) = (
            store.cell(change.cell),
            &mut candidates[change.cell.index()],
        );
        *left = left.without(change.removed);
        let (cause, reason) = match (
            change.actor,
            posted(change.actor).map(|posted| (&posted.propagator, posted.cause)),
        ) {
            (_, Some((Propagator::HiddenSingles, Cause::Unit(unit)))) => {
                (None, Reason::HiddenSingle(unit))
            }
            (_, Some((_, cause))) => (Some(cause), Reason::NakedSingle),
            (Actor::Guess, _) => (None, Reason::Guess),
            (Actor::FailedGuess, _) => (Some(Cause::FailedGuess), Reason::NakedSingle),
            (Actor::Probe, _) => (Some(Cause::Probe), Reason::NakedSingle),
            (Actor::Peer | Actor::Propagator(_), _) => (None, Reason::NakedSingle),
        };
        if let Some(cause) = cause {
            for digit in change.removed.digits() {
                observer.see(|| Step::Eliminate(cell, Digit::from_index(digit), cause));
            }
        }
        if left.has_at_most_one() {
            observer.see(|| Step::Place(cell, Digit::from_index(left.lowest()), reason));
        }
    }
    let contradiction = match (
        end,
        posted(store.actor).map(|posted| (posted.cells.first(), posted.cause)),
    ) {
        (Ok(()), _) => return,
        (Err(Failure::NoPlace(digit)), Some((_, Cause::Unit(unit)))) => {
            Contradiction::NoPlace(unit, Digit::from_index(digit.into()))
        }
        (Err(_), Some((cell, cause))) => Contradiction::Unmet(
            cell.map_or(Cell::new(0, 0), |&cell| store.cell(cell)),
            cause,
        ),
        (Err(Failure::EmptyCell(cell)), None) => Contradiction::EmptyCell(store.cell(cell)),
        (Err(Failure::NoPlace(_) | Failure::Unmet), None) => {
            unreachable!("only a propagator fails so")
        }
    };
    observer.see(|| Step::DeadEnd(contradiction));
}
