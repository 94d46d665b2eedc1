//! The candidates of every cell, kept up to date as digits are placed, with a trail to undo by.
//!
//! Counts of the candidates in each cell, and of the places for each digit in each unit, change
//! with every removal. A single or a contradiction is then noticed the moment that it arises,
//! without a scan. All memory is reserved at the start.

use super::{Contradiction, Reason, Step};
use crate::base::search::Observer;
use crate::puzzle::{
    Cell, Digit, DigitSet, Grid, Group, GroupId, GroupIds, PerCell, Predicate, Puzzle,
};

/// Each cell's candidates once the givens have struck their digits from their peers. A given's own
/// cell keeps just its digit, or nothing if the same digit is given in one of its peers. Digits outside
/// a cell's domain are never candidates.
pub fn left_by_givens(puzzle: &Puzzle) -> PerCell<DigitSet> {
    let (rules, givens) = (puzzle.rules(), puzzle.givens());
    let all = DigitSet::all(rules.side());
    let mut sets = PerCell::from_fn(rules.side(), |cell| {
        givens
            .get(cell)
            .map_or(all, |given| [given].into_iter().collect())
    });
    for primitive in rules.primitives() {
        if let Predicate::Domain(cell, digits) = primitive.predicate {
            sets[cell] = sets[cell] & digits;
        }
    }
    for group in rules.groups() {
        let (mut used, mut repeated) = (DigitSet::EMPTY, DigitSet::EMPTY);
        for digit in group.cells.iter().filter_map(|&cell| givens.get(cell)) {
            if used.contains(digit) {
                repeated.insert(digit)
            } else {
                used.insert(digit)
            }
        }
        for &cell in &group.cells {
            sets[cell] = sets[cell]
                - if givens.get(cell).is_some() {
                    repeated
                } else {
                    used
                };
        }
    }
    sets
}

pub struct Candidates<'a> {
    groups: &'a [Group],
    groups_of: &'a PerCell<GroupIds>,
    /// The units in which to look for hidden singles; `None` if those are not wanted.
    units_of: Option<&'a PerCell<GroupIds>>,
    side: usize,
    grid: Grid,
    /// A filled cell keeps its own digit as its one candidate.
    sets: PerCell<DigitSet>,
    counts: PerCell<u8>,
    /// By unit, then digit.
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
    /// One of them holds it, so a count of 1 is no news.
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

/// A moment to which [`Candidates::undo`] can return.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mark(usize);

impl<'a> Candidates<'a> {
    /// The state after the givens. Singles are noticed, but wait for [`Self::fill_singles`].
    pub fn new(puzzle: &'a Puzzle, hidden_singles: bool) -> Result<Self, Contradiction> {
        let (rules, side) = (puzzle.rules(), puzzle.rules().side());
        let sets = left_by_givens(puzzle);
        let counts = PerCell::from_fn(side, |cell| sets[cell].len() as u8);
        let candidate_count = Cell::all(side).map(|cell| usize::from(counts[cell])).sum();
        let places = vec![
            Places::default();
            if hidden_singles {
                rules.units().len() * side
            } else {
                0
            }
        ];
        let mut this = Self {
            groups: rules.groups(),
            groups_of: rules.groups_by_cell(),
            units_of: hidden_singles.then(|| rules.units_by_cell()),
            side,
            grid: puzzle.givens().clone(),
            sets,
            counts,
            trail: Vec::with_capacity(candidate_count),
            pending: Vec::with_capacity(side * side + places.len()),
            places,
            placements: 0,
        };
        for cell in Cell::all(side) {
            let is_given = this.grid.get(cell).is_some();
            for digit in this.sets[cell].iter() {
                this.change_places(cell, digit, |places| {
                    places.count += 1;
                    places.is_placed |= is_given;
                });
            }
            this.notice_cell(cell)?;
        }
        for slot in 0..this.places.len() {
            this.notice_places(
                GroupId::from_index(slot / side),
                Digit::from_index(slot % side),
            )?;
        }
        // They are taken from the end, and reading order is the easiest to follow.
        this.pending.reverse();
        Ok(this)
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

    /// How many digits have been placed so far, including those since undone.
    pub fn placements(&self) -> u64 {
        self.placements
    }

    /// Places singles until none is left.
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

    /// The singles that can be seen now, without placing any. A cell may come more than once.
    pub fn singles(&self) -> impl Iterator<Item = (Cell, Digit, Reason)> {
        self.pending
            .iter()
            .rev()
            .filter_map(|&single| self.resolve(single))
    }

    /// `None` if the cell has been filled since the single was noticed.
    #[inline]
    fn resolve(&self, single: Single) -> Option<(Cell, Digit, Reason)> {
        let (cell, digit, reason) = match single {
            Single::Naked(cell) => (cell, self.sets[cell].smallest()?, Reason::NakedSingle),
            Single::Hidden(unit, digit) => {
                let mut cells = self.groups[unit.index()].cells.iter().copied();
                (
                    cells.find(|&cell| self.sets[cell].contains(digit))?,
                    digit,
                    Reason::HiddenSingle(unit),
                )
            }
        };
        self.grid
            .get(cell)
            .is_none()
            .then_some((cell, digit, reason))
    }

    /// Fills a blank cell with one of its candidates.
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
        // Every count is updated before a contradiction returns, so that undoing is exact.
        let mut result = self.notice_cell(cell);
        for &unit in self.units_of(cell) {
            self.places_in(unit, digit).count -= 1;
            result = result.and(self.notice_places(unit, digit));
        }
        result
    }

    /// The present moment. No single may be pending.
    pub fn mark(&self) -> Mark {
        Mark(self.trail.len())
    }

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

    #[inline]
    fn change_places(&mut self, cell: Cell, digit: Digit, change: impl Fn(&mut Places)) {
        for &unit in self.units_of(cell) {
            change(self.places_in(unit, digit));
        }
    }

    #[inline]
    fn notice_cell(&mut self, cell: Cell) -> Result<(), Contradiction> {
        match self.counts[cell] {
            0 => return Err(Contradiction::EmptyCell(cell)),
            1 if self.grid.get(cell).is_none() => self.pending.push(Single::Naked(cell)),
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn notice_places(&mut self, unit: GroupId, digit: Digit) -> Result<(), Contradiction> {
        match *self.places_in(unit, digit) {
            Places {
                is_placed: true, ..
            } => {}
            Places { count: 0, .. } => return Err(Contradiction::NoPlace(unit, digit)),
            Places { count: 1, .. } => self.pending.push(Single::Hidden(unit, digit)),
            _ => {}
        }
        Ok(())
    }
}
