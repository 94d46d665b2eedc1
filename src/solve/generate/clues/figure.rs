//! The *figures* that clues are drawn as, and the room that each takes.
//!
//! A clue's figure takes some *spots*, and no two clues may take the same one. That is all that keeps
//! a drawing from tangling. For example, a line that steps from r1c1 to r2c2 takes the middles of both
//! cells and the corner between them. So no line can cross it from r1c2 to r2c1, and no quadruple can
//! sit on that corner. A cage takes only the rims of its cells, so the line may pass through cages.

use std::collections::HashSet;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::puzzle::{Cell, Grid, sorted};

/// A step of so many cells down and to the right.
type Step = (isize, isize);

const STRAIGHT_STEPS: [Step; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONAL_STEPS: [Step; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

#[derive(Clone, Copy)]
pub enum Figure {
    /// A mark in one cell.
    Mark,
    /// A mark on the edge between two cells.
    Domino,
    /// A mark on the corner between four cells.
    Square,
    /// A line through at least `shortest` cells.
    Line { shortest: usize, longest: usize },
    /// An outline round some cells that hang together, and whose digits differ.
    Cage { smallest: usize, largest: usize },
    /// A shaded area that hangs together, and holds every digit.
    Unit,
    /// Two shaded areas of the same shape.
    Twins,
    /// A number outside the grid, for a row or column. It stands on the left or at the top.
    RowOrColumn,
    /// The same, but on any side, as the direction matters.
    RowOrColumnFromAnyEnd,
    /// A number outside the grid, for a diagonal.
    Diagonal,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Spot {
    /// The middle of a cell, where lines and marks go.
    Middle(Cell),
    /// The rim of a cell, where a cage's outline goes.
    Rim(Cell),
    /// The edge or the corner halfway between two cells. Its row and column are the sums of theirs, so
    /// both diagonals of a square of cells give the same corner.
    Between(usize, usize),
    /// The square just outside the grid that has this row and column.
    Outside(isize, isize),
}

impl Spot {
    fn between(a: Cell, b: Cell) -> Self {
        Self::Between(a.row() + b.row(), a.column() + b.column())
    }
}

impl Figure {
    /// The numbers of cells to try, from the most to the fewest. The most is chosen at random, so that
    /// figures of one kind come in all sizes. A figure of fixed size has one entry, which it ignores.
    pub fn sizes(self, side: usize, random: &mut ChaCha8Rng) -> Vec<usize> {
        let (fewest, most) = match self {
            Self::Line { shortest, longest } => (shortest, longest.min(side)),
            Self::Cage { smallest, largest } => {
                (smallest.min(side - 1).max(2), largest.min(side - 1))
            }
            Self::Twins => (2, 5),
            _ => (1, 1),
        };
        let first = random.random_range(fewest..=most.max(fewest));
        (fewest..=first).rev().collect()
    }

    /// The spots that this figure takes, if it is drawn on these cells.
    pub fn spots(self, cells: &[Cell]) -> Vec<Spot> {
        let middles = cells.iter().map(|&cell| Spot::Middle(cell));
        match self {
            Self::Mark | Self::Unit | Self::Twins => middles.collect(),
            Self::Domino => vec![Spot::between(cells[0], cells[1])],
            Self::Square => vec![Spot::between(cells[0], cells[3])],
            Self::Line { .. } => {
                let steps = cells.windows(2).map(|two| Spot::between(two[0], two[1]));
                middles.chain(steps).collect()
            }
            Self::Cage { .. } => cells.iter().map(|&cell| Spot::Rim(cell)).collect(),
            Self::RowOrColumn | Self::RowOrColumnFromAnyEnd | Self::Diagonal => {
                let step_back = |first: usize, second: usize| 2 * first as isize - second as isize;
                let row = step_back(cells[0].row(), cells[1].row());
                let column = step_back(cells[0].column(), cells[1].column());
                vec![Spot::Outside(row, column)]
            }
        }
    }
}

/// Draws figures at random on the spots that are still free.
pub struct Sketcher<'a> {
    pub solution: &'a Grid,
    pub taken: &'a HashSet<Spot>,
    pub random: &'a mut ChaCha8Rng,
}

impl Sketcher<'_> {
    /// Makes one try at a figure of so many cells. Returns `None` if that runs into something.
    pub fn sketch(&mut self, figure: Figure, size: usize) -> Option<Vec<Cell>> {
        let side = self.solution.side();
        let start = self.any_cell();
        let cells = match figure {
            Figure::Mark => vec![start],
            Figure::Domino => {
                let step = self.any_of(&STRAIGHT_STEPS);
                vec![start, self.after(start, step)?]
            }
            Figure::Square => {
                self.after(start, (1, 1))?;
                Cell::rectangle(start.row(), start.column(), 2, 2).collect()
            }
            Figure::Line { .. } => self.line(start, size)?,
            Figure::Cage { .. } => self.area(start, size, Spot::Rim)?,
            Figure::Unit => self.area(start, side, Spot::Middle)?,
            Figure::Twins => self.twins(start, size)?,
            Figure::RowOrColumn => self.edge_to_edge(start, &STRAIGHT_STEPS[..2])?,
            Figure::RowOrColumnFromAnyEnd => self.edge_to_edge(start, &STRAIGHT_STEPS)?,
            Figure::Diagonal => self.edge_to_edge(start, &DIAGONAL_STEPS)?,
        };
        let is_free = figure.spots(&cells).iter().all(|&spot| self.is_free(spot));
        is_free.then_some(cells)
    }

    /// A random walk that never turns by more than a right angle, as sharper bends are hard to read.
    fn line(&mut self, start: Cell, length: usize) -> Option<Vec<Cell>> {
        if !self.is_free(Spot::Middle(start)) {
            return None;
        }
        let mut cells = vec![start];
        let mut last_step = (0, 0);
        while cells.len() < length {
            let last = cells[cells.len() - 1];
            let mut choices = Vec::new();
            // Straight steps are listed twice, as setters draw fewer diagonal ones.
            for step in [STRAIGHT_STEPS, STRAIGHT_STEPS, DIAGONAL_STEPS].concat() {
                let turns_back = step.0 * last_step.0 + step.1 * last_step.1 < 0;
                if !turns_back
                    && let Some(next) = self.after(last, step)
                    && self.can_extend(&cells, next)
                {
                    choices.push((step, next));
                }
            }
            let &(step, next) = choices.choose(self.random)?;
            cells.push(next);
            last_step = step;
        }
        Some(cells)
    }

    /// Whether a line can go on to this cell, and meet neither another clue nor itself.
    fn can_extend(&self, line: &[Cell], next: Cell) -> bool {
        let crossing = Spot::between(line[line.len() - 1], next);
        let is_the_crossing = |two: &[Cell]| Spot::between(two[0], two[1]) == crossing;
        let meets_itself = line.contains(&next) || line.windows(2).any(is_the_crossing);
        !meets_itself && self.is_free(Spot::Middle(next)) && self.is_free(crossing)
    }

    /// Grows an area a neighbour at a time, with no digit twice. Each cell must have that `spot` free.
    fn area(&mut self, start: Cell, size: usize, spot: fn(Cell) -> Spot) -> Option<Vec<Cell>> {
        if !self.is_free(spot(start)) {
            return None;
        }
        let solution = self.solution;
        let mut cells = vec![start];
        while cells.len() < size {
            let mut choices = Vec::new();
            for next in cells
                .iter()
                .flat_map(|cell| cell.neighbours(solution.side()))
            {
                let has_its_digit = |&cell: &Cell| solution.get(cell) == solution.get(next);
                if !cells.iter().any(has_its_digit) && self.is_free(spot(next)) {
                    choices.push(next);
                }
            }
            cells.push(*choices.choose(self.random)?);
        }
        Some(sorted(cells))
    }

    /// An area, followed by a copy of it that starts at another cell with the same digit.
    fn twins(&mut self, start: Cell, size: usize) -> Option<Vec<Cell>> {
        let original = self.area(start, size, Spot::Middle)?;
        let solution = self.solution;
        let has_same_digit = |&cell: &Cell| solution.get(cell) == solution.get(start);
        let twins_of_start: Vec<Cell> = solution.cells().filter(has_same_digit).collect();
        let twin = self.any_of(&twins_of_start);
        let down = twin.row() as isize - start.row() as isize;
        let right = twin.column() as isize - start.column() as isize;

        let mut cells = original.clone();
        for &cell in &original {
            let copy = self.after(cell, (down, right))?;
            if original.contains(&copy) {
                return None;
            }
            cells.push(copy);
        }
        Some(cells)
    }

    /// The straight line through a cell, from edge to edge. Returns `None` if it has only that cell.
    fn edge_to_edge(&mut self, through: Cell, directions: &[Step]) -> Option<Vec<Cell>> {
        let (down, right) = self.any_of(directions);
        let mut first = through;
        while let Some(before) = self.after(first, (-down, -right)) {
            first = before;
        }
        let onwards = std::iter::successors(Some(first), |&cell| self.after(cell, (down, right)));
        let cells: Vec<Cell> = onwards.collect();
        (cells.len() > 1).then_some(cells)
    }

    fn after(&self, cell: Cell, (down, right): Step) -> Option<Cell> {
        cell.shifted(down, right, self.solution.side())
    }

    fn is_free(&self, spot: Spot) -> bool {
        !self.taken.contains(&spot)
    }

    fn any_cell(&mut self) -> Cell {
        let side = self.solution.side();
        let row = self.random.random_range(0..side);
        let column = self.random.random_range(0..side);
        Cell::new(row, column)
    }

    fn any_of<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(self.random).expect("there is a choice")
    }
}
