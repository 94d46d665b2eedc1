//! The store: the domain of every cell.
//!
//! Domains only shrink, by [`Store::keep`] and [`Store::remove`]. Each change wakes the propagators
//! that watch its cell, and is recorded on a *trail*. To backtrack, [`Store::undo`] reads the end
//! of the trail and puts the removed values back.
//!
//! No change empties a domain. One that would is refused with a [`Failure`].

use std::ops::Index;

use super::agenda::Agenda;
use super::cell_id::CellId;
use super::domain::Domain;
use super::outcome::Failure;
use crate::backtrack::candidates::left_by_givens;
use crate::puzzle::{Cell, Digit, Grid, Puzzle};

/// Who is changing the domains. Only a trace needs to know.
#[derive(Clone, Copy)]
pub enum Actor {
    Guess,
    /// A filled cell is removing its value from its peers.
    Peer,
    /// The propagator with this number is running.
    Propagator(u32),
    /// The search is removing a value that it guessed, and has finished with.
    FailedGuess,
    /// Probing is removing a value that led to a failure.
    Probe,
}

/// An entry of the trail.
#[derive(Clone, Copy)]
pub struct Change<D> {
    pub cell: CellId,
    pub removed: D,
    pub actor: Actor,
}

/// A moment to which [`Store::undo`] can return: a length of the trail.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mark(usize);

#[derive(Clone)]
pub struct Store<D> {
    pub side: usize,
    domains: Vec<D>,
    trail: Vec<Change<D>>,
    /// The next changes are recorded as this actor's.
    pub actor: Actor,
    /// The filled cells whose values have not yet been removed from their peers.
    pub newly_filled: Vec<CellId>,
    pub agenda: Agenda,
    /// How many times a cell has been filled, including the times since undone.
    pub placements: u64,
}

impl<D: Domain> Store<D> {
    /// Starts from the candidates that the givens leave.
    pub fn new(puzzle: &Puzzle, agenda: Agenda) -> Self {
        let side = puzzle.rules().side();
        let candidates = left_by_givens(puzzle);
        let domains = Vec::from_iter(Cell::all(side).map(|cell| D::from_digits(candidates[cell])));
        let blanks = puzzle.givens().blanks().map(|cell| CellId::of(cell, side));
        let newly_filled =
            Vec::from_iter(blanks.filter(|cell| domains[cell.index()].has_at_most_one()));
        Self {
            side,
            domains,
            trail: Vec::new(),
            actor: Actor::Peer,
            placements: newly_filled.len() as u64,
            newly_filled,
            agenda,
        }
    }

    /// Fails if the givens alone have left a cell with no value. Call it before propagating.
    pub fn check_start(&self) -> Result<(), Failure> {
        match self.domains.iter().position(|domain| domain.is_empty()) {
            Some(index) => Err(Failure::EmptyCell(CellId::new(index))),
            None => Ok(()),
        }
    }

    /// Returns every cell's domain, in reading order.
    #[inline]
    pub fn domains(&self) -> &[D] {
        &self.domains
    }

    #[inline]
    pub fn is_filled(&self, cell: CellId) -> bool {
        self[cell].has_at_most_one()
    }

    /// Removes all but these values from a cell's domain.
    #[inline]
    pub fn keep(&mut self, cell: CellId, values: D) -> Result<(), Failure> {
        let removed = self[cell].without(values);
        if removed.is_empty() {
            return Ok(());
        }
        self.shrink(cell, removed)
    }

    /// Removes these values from a cell's domain. It need not have them.
    #[inline]
    pub fn remove(&mut self, cell: CellId, values: D) -> Result<(), Failure> {
        let removed = self[cell] & values;
        if removed.is_empty() {
            return Ok(());
        }
        self.shrink(cell, removed)
    }

    /// Removes one or more values, all of which the cell has.
    #[inline]
    fn shrink(&mut self, cell: CellId, removed: D) -> Result<(), Failure> {
        let left = self[cell].without(removed);
        if left.has_at_most_one() {
            if left.is_empty() {
                return Err(Failure::EmptyCell(cell));
            }
            self.placements += 1;
            self.newly_filled.push(cell);
        }
        self.domains[cell.index()] = left;
        self.trail.push(Change {
            cell,
            removed,
            actor: self.actor,
        });
        self.agenda.wake_watchers_of(cell);
        Ok(())
    }

    /// Returns the present moment. To undo to it later, nothing may be waiting to run now.
    pub fn mark(&self) -> Mark {
        Mark(self.trail.len())
    }

    pub fn changes_since(&self, mark: Mark) -> &[Change<D>] {
        &self.trail[mark.0..]
    }

    /// Puts back every value removed since the mark, and forgets what was waiting to run.
    pub fn undo(&mut self, mark: Mark) {
        for change in self.trail.drain(mark.0..) {
            let domain = &mut self.domains[change.cell.index()];
            *domain = *domain | change.removed;
        }
        self.newly_filled.clear();
        self.agenda.clear();
    }

    /// Copies a solution into a grid. Every cell must be filled.
    pub fn write_to(&self, grid: &mut Grid) {
        for (cell, domain) in Cell::all(self.side).zip(&self.domains) {
            grid.set(cell, Some(Digit::from_index(domain.lowest())));
        }
    }
}

/// `store[cell]` is the cell's domain.
impl<D> Index<CellId> for Store<D> {
    type Output = D;

    #[inline]
    fn index(&self, cell: CellId) -> &D {
        &self.domains[cell.index()]
    }
}
