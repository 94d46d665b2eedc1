//! Each cell's candidates. Every change goes on a trail, to be undone, and wakes the propagators of its cell.

use std::ops::Index;

use super::mask::Mask;
use crate::backtrack::candidates::left_by_givens;
use crate::puzzle::{Cell, Digit, Grid, Puzzle};

/// A cell's position in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellId(u16);

impl CellId {
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u16)
    }

    pub fn of(cell: Cell, side: usize) -> Self {
        Self::new(cell.index(side))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Why the candidates cannot be finished.
#[derive(Clone, Copy)]
pub enum Failure {
    EmptyCell(CellId),
    /// The acting propagator's unit has no place for this digit.
    NoPlace(u8),
    /// The acting propagator's rule cannot be met.
    Unmet,
}

/// Who is changing the candidates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Actor {
    Guess,
    /// A filled cell, striking its digit from its peers.
    Peer,
    Propagator(u32),
    FailedGuess,
    Probe,
}

#[derive(Clone, Copy)]
pub struct Change<M> {
    pub cell: CellId,
    pub removed: M,
    pub actor: Actor,
}

/// A moment to which [`Store::undo`] can return.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mark(usize);

/// A list for each cell, end to end.
pub struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Lists<T> {
    pub fn new() -> Self {
        Self {
            starts: vec![0],
            items: Vec::new(),
        }
    }

    /// Adds that of the next cell.
    pub fn push(&mut self, items: impl IntoIterator<Item = T>) {
        self.items.extend(items);
        self.starts.push(self.items.len() as u32);
    }

    #[inline]
    pub fn of(&self, cell: CellId) -> &[T] {
        &self.items[self.starts[cell.index()] as usize..self.starts[cell.index() + 1] as usize]
    }
}

pub struct Store<M> {
    pub side: usize,
    candidates: Vec<M>,
    trail: Vec<Change<M>>,
    pub actor: Actor,
    /// Cells that are down to one candidate, which their peers may still have.
    pub newly_filled: Vec<CellId>,
    /// A bit for each propagator that is to run.
    pub awake: Vec<u64>,
    /// Each cell's propagators, as words of `awake`, so that one OR wakes many.
    watchers: Lists<(u32, u64)>,
    pub placements: u64,
}

impl<M: Mask> Store<M> {
    /// `scopes` has the cells of each propagator. All start awake.
    pub fn new<'a>(puzzle: &Puzzle, scopes: impl Iterator<Item = &'a [CellId]>) -> Self {
        let (side, left) = (puzzle.rules().side(), left_by_givens(puzzle));
        let (mut by_cell, mut awake) = (
            vec![smallvec::SmallVec::<[(u32, u64); 4]>::new(); side * side],
            Vec::new(),
        );
        for (index, scope) in scopes.enumerate() {
            let (word, bit) = (index as u32 / 64, 1 << (index % 64));
            awake.resize(index / 64 + 1, 0);
            awake[index / 64] |= bit;
            for cell in scope {
                match by_cell[cell.index()].last_mut() {
                    Some((last, bits)) if *last == word => *bits |= bit,
                    _ => by_cell[cell.index()].push((word, bit)),
                }
            }
        }
        let mut watchers = Lists::new();
        by_cell.into_iter().for_each(|words| watchers.push(words));
        let candidates = Vec::from_iter(Cell::all(side).map(|cell| M::from_set(left[cell])));
        let blanks = puzzle.givens().blanks().map(|cell| CellId::of(cell, side));
        let newly_filled =
            Vec::from_iter(blanks.filter(|cell| candidates[cell.index()].has_at_most_one()));
        let placements = newly_filled.len() as u64;
        Self {
            side,
            candidates,
            trail: Vec::new(),
            actor: Actor::Peer,
            newly_filled,
            awake,
            watchers,
            placements,
        }
    }

    /// The givens alone may have left a cell with no candidate.
    pub fn check_start(&self) -> Result<(), Failure> {
        self.candidates
            .iter()
            .position(|digits| digits.is_empty())
            .map_or(Ok(()), |index| Err(Failure::EmptyCell(CellId::new(index))))
    }

    #[inline]
    pub fn all(&self) -> &[M] {
        &self.candidates
    }

    pub fn cell(&self, cell: CellId) -> Cell {
        Cell::new(cell.index() / self.side, cell.index() % self.side)
    }

    /// Says who makes the next changes.
    #[inline]
    pub fn act(&mut self, actor: Actor) -> &mut Self {
        self.actor = actor;
        self
    }

    /// Strikes out those of a cell's candidates that are not among these.
    #[inline]
    pub fn keep(&mut self, cell: CellId, digits: M) -> Result<(), Failure> {
        let removed = self[cell].without(digits);
        if removed.is_empty() {
            Ok(())
        } else {
            self.strike(cell, removed)
        }
    }

    #[inline]
    pub fn remove(&mut self, cell: CellId, digits: M) -> Result<(), Failure> {
        let removed = self[cell] & digits;
        if removed.is_empty() {
            Ok(())
        } else {
            self.strike(cell, removed)
        }
    }

    #[inline]
    fn strike(&mut self, cell: CellId, removed: M) -> Result<(), Failure> {
        let left = self[cell].without(removed);
        if left.has_at_most_one() {
            if left.is_empty() {
                return Err(Failure::EmptyCell(cell));
            }
            self.placements += 1;
            self.newly_filled.push(cell);
        }
        self.candidates[cell.index()] = left;
        self.trail.push(Change {
            cell,
            removed,
            actor: self.actor,
        });
        self.watchers
            .of(cell)
            .iter()
            .for_each(|&(word, bits)| self.awake[word as usize] |= bits);
        Ok(())
    }

    /// The present moment. Nothing may be waiting to run.
    pub fn mark(&self) -> Mark {
        Mark(self.trail.len())
    }

    pub fn changes_since(&self, mark: Mark) -> &[Change<M>] {
        &self.trail[mark.0..]
    }

    pub fn undo(&mut self, mark: Mark) {
        for Change { cell, removed, .. } in self.trail.drain(mark.0..) {
            self.candidates[cell.index()] = self.candidates[cell.index()] | removed;
        }
        self.newly_filled.clear();
        self.awake.fill(0);
    }

    /// Every cell must have one candidate.
    pub fn write_to(&self, grid: &mut Grid) {
        for (cell, digits) in Cell::all(self.side).zip(&self.candidates) {
            grid.set(cell, Some(Digit::from_index(digits.lowest())));
        }
    }
}

impl<M> Index<CellId> for Store<M> {
    type Output = M;

    #[inline]
    fn index(&self, cell: CellId) -> &M {
        &self.candidates[cell.index()]
    }
}
