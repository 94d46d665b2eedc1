//! The candidates of every cell, kept up to date as digits are placed, with a trail to undo by.
//!
//! A *group* is a set of cells whose digits must differ, and cells that share one are *peers*. A
//! *unit* is a group that must hold every digit, such as a row. A digit's *places* in a unit are
//! the cells that have it as a candidate.
//!
//! A **naked single** is a cell with one candidate left. A **hidden single** is a digit with one
//! place left in a unit.
//!
//! The board counts the candidates of each cell, and the places of each digit in each unit. Every
//! removal lowers those counts. A count that falls to 1 is a single, and one that falls to 0 is a
//! contradiction, so both are noticed as they arise, without a scan.
//!
//! For example, placing a 5 in r1c1 (row 1, column 1) removes the 5 from r1c9. That lowers the
//! count of r1c9, and the counts of places for a 5 in row 1, column 9 and box 3. If column 9 had
//! two such places, the other is now a hidden single. It waits in a list until
//! [`Candidates::fill_singles`] places it.
//!
//! The *trail* lists every change, so that a search can take back a guess by undoing the changes
//! since a [`Mark`].

use super::givens::left_by_givens;
use super::step::{Contradiction, Reason, Step};
use crate::base::search::Observer;
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Group, GroupId, GroupIds, PerCell, Puzzle};

pub struct Candidates<'a> {
    /// The units come first, so a unit's [`GroupId`] is also its number among the units.
    groups: &'a [Group],
    groups_of: &'a PerCell<GroupIds>,
    /// Each cell's units, or `None` if hidden singles are not wanted.
    units_of: Option<&'a PerCell<GroupIds>>,
    side: usize,
    grid: Grid,
    /// A filled cell keeps its own digit as its one candidate.
    sets: PerCell<DigitSet>,
    /// The size of each of those sets.
    counts: PerCell<u8>,
    /// The entry for a unit and a digit is at `unit * side + digit`. There are none if hidden
    /// singles are not wanted.
    places: Vec<Places>,
    trail: Vec<Change>,
    /// Singles that have been noticed but not yet placed.
    pending: Vec<Single>,
    placements: u64,
}

/// Where a digit stands in a unit.
#[derive(Clone, Copy, Default)]
struct Places {
    /// How many of the unit's cells have it as a candidate.
    count: u8,
    /// Whether one of those cells is filled with it. If so, a count of 1 is not a new single.
    is_placed: bool,
}

#[derive(Clone, Copy)]
enum Change {
    Placed(Cell, Digit),
    Removed(Cell, Digit),
}

#[derive(Clone, Copy)]
enum Single {
    Naked(Cell),
    Hidden(GroupId, Digit),
}

/// A moment to which [`Candidates::undo`] can return: a length of the trail.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mark(usize);

impl<'a> Candidates<'a> {
    /// Returns the board after the givens. Singles are noticed, but wait for
    /// [`Self::fill_singles`]. Hidden singles are noticed only if `hidden_singles` is true.
    pub fn new(puzzle: &'a Puzzle, hidden_singles: bool) -> Result<Self, Contradiction> {
        let rules = puzzle.rules();
        let side = rules.side();
        let sets = left_by_givens(puzzle);
        let counts = PerCell::from_fn(side, |cell| sets[cell].len() as u8);
        let candidate_count = Cell::all(side).map(|cell| usize::from(counts[cell])).sum();
        let unit_count = if hidden_singles {
            rules.units().len()
        } else {
            0
        };
        let mut board = Self {
            groups: rules.groups(),
            groups_of: rules.groups_by_cell(),
            units_of: hidden_singles.then(|| rules.units_by_cell()),
            side,
            grid: puzzle.givens().clone(),
            sets,
            counts,
            places: vec![Places::default(); unit_count * side],
            // These two are reserved now, so that a search need not allocate.
            trail: Vec::with_capacity(candidate_count),
            pending: Vec::with_capacity(side * side + unit_count * side),
            placements: 0,
        };
        for cell in Cell::all(side) {
            let is_given = board.grid.get(cell).is_some();
            for digit in board.sets[cell].iter() {
                board.change_places(cell, digit, |places| {
                    places.count += 1;
                    places.is_placed |= is_given;
                });
            }
            board.notice_cell(cell)?;
        }
        for unit in (0..unit_count).map(GroupId::from_index) {
            for digit in Digit::all(side) {
                board.notice_places(unit, digit)?;
            }
        }
        // Singles are taken from the end of the list, and reading order is the easiest to follow.
        board.pending.reverse();
        Ok(board)
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    #[inline]
    pub fn of(&self, cell: Cell) -> DigitSet {
        self.sets[cell]
    }

    #[inline]
    pub fn count(&self, cell: Cell) -> usize {
        usize::from(self.counts[cell])
    }

    /// Returns how many digits have been placed so far, including those since undone.
    pub fn placements(&self) -> u64 {
        self.placements
    }

    /// Places singles until none is left. The observer is told of each, so that it can be shown.
    pub fn fill_singles(
        &mut self,
        observer: &mut impl Observer<Step>,
    ) -> Result<(), Contradiction> {
        while let Some(single) = self.pending.pop() {
            if let Some((cell, digit, reason)) = self.resolve(single) {
                observer.see(|| Step::Place(cell, digit, reason));
                self.place(cell, digit)?;
            }
        }
        Ok(())
    }

    /// Returns the singles that can be seen now, without placing any. A cell may come twice.
    pub fn singles(&self) -> impl Iterator<Item = (Cell, Digit, Reason)> {
        self.pending
            .iter()
            .rev()
            .filter_map(|&single| self.resolve(single))
    }

    /// Returns the placement that a single calls for, or `None` if its cell has since been filled.
    #[inline]
    fn resolve(&self, single: Single) -> Option<(Cell, Digit, Reason)> {
        let (cell, digit, reason) = match single {
            Single::Naked(cell) => (cell, self.sets[cell].smallest()?, Reason::NakedSingle),
            Single::Hidden(unit, digit) => {
                let mut cells = self.groups[unit.index()].cells.iter().copied();
                let place = cells.find(|&cell| self.sets[cell].contains(digit))?;
                (place, digit, Reason::HiddenSingle(unit))
            }
        };
        let is_blank = self.grid.get(cell).is_none();
        is_blank.then_some((cell, digit, reason))
    }

    /// Fills a blank cell with one of its candidates, and strikes that digit from its peers.
    pub fn place(&mut self, cell: Cell, digit: Digit) -> Result<(), Contradiction> {
        self.placements += 1;
        self.grid.set(cell, Some(digit));
        self.change_places(cell, digit, |places| places.is_placed = true);
        self.trail.push(Change::Placed(cell, digit));
        for other in self.sets[cell].iter().filter(|&other| other != digit) {
            self.remove(cell, other)?;
        }
        for group in &self.groups_of[cell] {
            for &peer in &self.groups[group.index()].cells {
                if self.sets[peer].contains(digit) && peer != cell {
                    self.remove(peer, digit)?;
                }
            }
        }
        Ok(())
    }

    /// Strikes out one of a cell's candidates.
    #[inline]
    pub fn remove(&mut self, cell: Cell, digit: Digit) -> Result<(), Contradiction> {
        self.sets[cell].remove(digit);
        self.counts[cell] -= 1;
        self.trail.push(Change::Removed(cell, digit));
        // Undoing raises every count, so all must be lowered even after a contradiction is found.
        // The first contradiction is the one that is returned.
        let mut result = self.notice_cell(cell);
        for &unit in self.units_of(cell) {
            self.places_in(unit, digit).count -= 1;
            let in_unit = self.notice_places(unit, digit);
            if result.is_ok() {
                result = in_unit;
            }
        }
        result
    }

    /// Returns the present moment. Call it when no single is pending, because [`Self::undo`]
    /// empties that list and would not notice those singles again.
    pub fn mark(&self) -> Mark {
        Mark(self.trail.len())
    }

    /// Takes back every change since the mark, the latest first.
    pub fn undo(&mut self, mark: Mark) {
        self.pending.clear();
        for position in (mark.0..self.trail.len()).rev() {
            match self.trail[position] {
                Change::Placed(cell, digit) => {
                    self.grid.set(cell, None);
                    self.change_places(cell, digit, |places| places.is_placed = false);
                }
                Change::Removed(cell, digit) => {
                    self.sets[cell].insert(digit);
                    self.counts[cell] += 1;
                    self.change_places(cell, digit, |places| places.count += 1);
                }
            }
        }
        self.trail.truncate(mark.0);
    }

    #[inline]
    fn units_of(&self, cell: Cell) -> &'a [GroupId] {
        self.units_of.map_or(&[], |units_of| &units_of[cell])
    }

    #[inline]
    fn places_in(&mut self, unit: GroupId, digit: Digit) -> &mut Places {
        &mut self.places[unit.index() * self.side + digit.index()]
    }

    /// Changes the entry for a digit in each of a cell's units.
    #[inline]
    fn change_places(&mut self, cell: Cell, digit: Digit, change: impl Fn(&mut Places)) {
        for &unit in self.units_of(cell) {
            change(self.places_in(unit, digit));
        }
    }

    /// Looks at a cell's count, for a contradiction or a naked single.
    #[inline(always)]
    fn notice_cell(&mut self, cell: Cell) -> Result<(), Contradiction> {
        match self.counts[cell] {
            0 => return Err(Contradiction::EmptyCell(cell)),
            1 if self.grid.get(cell).is_none() => self.pending.push(Single::Naked(cell)),
            _ => {}
        }
        Ok(())
    }

    /// Looks at a digit's count in a unit, for a contradiction or a hidden single.
    #[inline]
    fn notice_places(&mut self, unit: GroupId, digit: Digit) -> Result<(), Contradiction> {
        let places = *self.places_in(unit, digit);
        if places.is_placed {
            return Ok(());
        }
        match places.count {
            0 => return Err(Contradiction::NoPlace(unit, digit)),
            1 => self.pending.push(Single::Hidden(unit, digit)),
            _ => {}
        }
        Ok(())
    }
}
