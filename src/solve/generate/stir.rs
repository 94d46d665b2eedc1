//! Making a grid more random by many small exchanges, none of which makes a digit repeat.
//!
//! Each exchange starts with one swap, and then swaps wherever that has made a repeat, until there
//! is none. Here two rows of one band are exchanged, starting at the first column:
//!
//! ```text
//! before          swap column 1    swap column 4
//! 1 2 3 4 5 6     4 2 3 4 5 6      4 2 3 1 5 6
//! 4 5 6 1 2 3     1 5 6 1 2 3      1 5 6 4 2 3
//!                 4 is repeated    nothing is
//! ```
//!
//! The swapped digits stay in their columns and their boxes, so only the rows needed mending.
//!
//! The same exchange, from the same cell, undoes it. So each change is as likely as its reverse, and the
//! longer the stirring, the nearer all the grids that it can reach come to being equally likely.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Cell, Digit, Grid, Rules};

const EXCHANGES_PER_CELL: usize = 10;

/// An exchange of digits can take a step for each cell, so the largest grids get fewer exchanges.
const MOST_STEPS: usize = 100_000_000;

/// Stirs a grid that was built from a pattern. The rules must only forbid repeats.
pub fn stir(
    rules: &Rules,
    grid: &mut Grid,
    random: &mut ChaCha8Rng,
    alarm: &Alarm,
) -> Result<(), GaveUp> {
    let cell_count = rules.side().pow(2);
    for _ in 0..(EXCHANGES_PER_CELL * cell_count).min(MOST_STEPS / cell_count) {
        alarm.check()?;
        exchange_one_of(
            &[Exchange::Rows, Exchange::Columns, Exchange::Digits],
            rules,
            grid,
            random,
        );
    }
    Ok(())
}

/// Stirs a grid that a random search found, to even out the search's likes and dislikes. It needs fewer
/// exchanges, and those of lines, which are ten times as quick, are enough.
pub fn stir_lightly(rules: &Rules, grid: &mut Grid, random: &mut ChaCha8Rng) {
    for _ in 0..3 * rules.side().pow(2) / 2 {
        exchange_one_of(&[Exchange::Rows, Exchange::Columns], rules, grid, random);
    }
}

#[derive(Clone, Copy)]
enum Exchange {
    Rows,
    Columns,
    Digits,
}

fn exchange_one_of(kinds: &[Exchange], rules: &Rules, grid: &mut Grid, random: &mut ChaCha8Rng) {
    let side = rules.side();
    // Without boxes, any two rows may be exchanged, as if they were in one band.
    let (box_height, box_width) = rules.shape().boxes().unwrap_or((side, side));
    // A variant's groups cut across the lines of a band.
    let may_exchange_lines = rules.variants().is_empty();
    let index = random.random_range(0..side * side);
    let start = Cell::new(index / side, index % side);
    // This picks the other row, the other column or the other digit.
    let pick = random.random_range(0..side);
    match kinds[random.random_range(0..kinds.len())] {
        Exchange::Rows if may_exchange_lines => {
            let top_of_band = start.row() / box_height * box_height;
            let rows = TwoLines::Rows(start.row(), top_of_band + pick % box_height);
            exchange_lines(grid, rows, start.column());
        }
        Exchange::Columns if may_exchange_lines => {
            let left_of_stack = start.column() / box_width * box_width;
            let columns = TwoLines::Columns(start.column(), left_of_stack + pick % box_width);
            exchange_lines(grid, columns, start.row());
        }
        _ => exchange_digits(rules, grid, start, Digit::from_index(pick)),
    }
}

/// Two rows of one band, or two columns of one stack.
#[derive(Clone, Copy)]
enum TwoLines {
    Rows(usize, usize),
    Columns(usize, usize),
}

impl TwoLines {
    /// Returns the cell of each line at a position along them.
    fn cells_at(self, position: usize) -> (Cell, Cell) {
        match self {
            Self::Rows(first, second) => (Cell::new(first, position), Cell::new(second, position)),
            Self::Columns(first, second) => {
                (Cell::new(position, first), Cell::new(position, second))
            }
        }
    }
}

/// Swaps the digits of two lines at a position, and then wherever the first line has a repeat.
fn exchange_lines(grid: &mut Grid, lines: TwoLines, start: usize) {
    let mut position = start;
    loop {
        let (first, second) = lines.cells_at(position);
        if first == second {
            return;
        }
        let outgoing = grid.get(first);
        let incoming = grid.get(second);
        grid.set(first, incoming);
        grid.set(second, outgoing);

        let is_repeat =
            |&other: &usize| other != position && grid.get(lines.cells_at(other).0) == incoming;
        match (0..grid.side()).find(is_repeat) {
            Some(repeat) => position = repeat,
            None => return,
        }
    }
}

/// Changes a cell's digit to `other`, and swaps those two digits in every cell that would then
/// clash. In graph colouring, those cells are called a *Kempe chain*.
fn exchange_digits(rules: &Rules, grid: &mut Grid, start: Cell, other: Digit) {
    let own = grid.get(start).expect("the grid is full");
    if own == other {
        return;
    }
    // The chain lists cells with their new digits. A cell is blanked as it joins, so it joins once.
    let mut chain = vec![(start, other)];
    grid.set(start, None);
    let mut visited = 0;
    while let Some(&(cell, incoming)) = chain.get(visited) {
        let outgoing = if incoming == own { other } else { own };
        for peer in rules.peers_by_group(cell) {
            if grid.get(peer) == Some(incoming) {
                grid.set(peer, None);
                chain.push((peer, outgoing));
            }
        }
        visited += 1;
    }
    for (cell, digit) in chain {
        grid.set(cell, Some(digit));
    }
}
