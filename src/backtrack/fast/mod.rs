//! `fast`: tuned backtracking for classic 9×9.
//!
//! | kernel | spends | files |
//! |---|---|---|
//! | `single` | a few vectors on one board | `wide` |
//! | `lanes` | a bit of each vector on each of hundreds of puzzles | `planes`, and under it `transpose`, `deduce` and `choice` |
//! | `unordered` | those bits on hundreds of branches of one puzzle | the same |
//!
//! `plane`, `lane_set`, `piles` and `threes` are their small tools.
//!
//! All deduce the same things about a [`Board`]:
//!
//! - naked singles, and hidden singles in boxes;
//! - *matchings*: in a band, a digit takes one row in each box, all different, so a segment that is
//!   part of no such assignment goes; likewise in a stack. That covers locked candidates, and
//!   hidden singles in rows and columns.
//!
//! These rules only ever remove, so they reach one fixpoint in whatever order they are applied.
//! Every kernel guesses only at that fixpoint, by one rule. So a puzzle gets the same solution alone
//! or in any batch.
//!
//! Each kernel is written once, and compiled for every instruction set that `fearless_simd` knows.
//! Everything below a `dispatch!` is inlined, as only inlined code gets to use that set.
//!
//! Deducing on segments is an idea from Tom Dillon's tdoku, which calls them triads. Matchings in
//! bands are from zhouyundong's solver, by way of JCZSolve.

// Rows, columns and boxes index several arrays at once, which iterators would obscure. Nor is `zip`
// inlined across the units in which the crate is compiled.
#![allow(clippy::needless_range_loop)]

mod board;
mod choice;
mod deduce;
mod lane_set;
mod lanes;
mod piles;
mod plane;
mod planes;
mod single;
#[cfg(test)]
mod tests;
mod threes;
mod transpose;
mod unordered;
mod wide;

use fearless_simd::{Level, dispatch};

pub use self::board::Board;
use crate::base::search::{Counters, Found, Halt, Meter};
use crate::puzzle::ClassicCells;

/// Searches one puzzle.
pub fn search(
    givens: &ClassicCells,
    meter: &mut Meter,
    found: Found<'_, ClassicCells>,
) -> Result<(), Halt> {
    search_at(Level::new(), givens, meter, found)
}

fn search_at(
    level: Level,
    givens: &ClassicCells,
    meter: &mut Meter,
    found: Found<'_, ClassicCells>,
) -> Result<(), Halt> {
    let before = meter.steps();
    let end = dispatch!(level, simd => single::search(simd, &Board::from_givens(simd, givens), meter, found));
    meter.count(Counters {
        guesses: Some(meter.steps() - before),
        ..Counters::default()
    });
    end
}

/// A feed's name for one of its puzzles. The kernel only hands it back.
#[derive(Clone, Copy, Default)]
pub struct Ticket {
    pub chunk: u32,
    pub position: u32,
}

/// Supplies puzzles to the batch kernel and takes their results, which come in any order.
///
/// The kernel takes it as a trait object. It is the slowest code here to compile, and would otherwise
/// be compiled again for each kind of stream, in its users' crates too.
pub trait Feed {
    /// The next puzzle, if one is at hand. It may be asked again after `None`.
    fn next(&mut self) -> Option<(Ticket, &ClassicCells)>;

    /// Takes a solution, and may end that puzzle's search.
    fn found(&mut self, ticket: Ticket, solution: &ClassicCells) -> Result<(), Halt>;

    fn finish(&mut self, ticket: Ticket, end: Result<(), Halt>);
}

/// Searches puzzles until the feed runs low, and finishes every one that it took.
pub fn search_many(feed: &mut dyn Feed, max_guesses: u64) {
    search_many_at(Level::new(), feed, max_guesses);
}

fn search_many_at(level: Level, feed: &mut dyn Feed, max_guesses: u64) {
    dispatch!(level, simd => lanes::search(simd, feed, max_guesses));
}

/// Takes the solutions of one puzzle, in no order.
pub trait Census {
    /// Takes what one pass found and how many guesses it made, and may end the search. It may also take away
    /// some of the boards that are yet to be searched, of which the first are the largest.
    fn take(
        &mut self,
        solutions: &[ClassicCells],
        guesses: u64,
        pending: &mut Vec<Board>,
    ) -> Result<(), Halt>;
}

/// The board from which a puzzle's search starts.
pub fn start(givens: &ClassicCells) -> Board {
    dispatch!(Level::new(), simd => Board::from_givens(simd, givens))
}

/// Finds every solution of these boards, with all lanes at once.
pub fn search_unordered(boards: Vec<Board>, census: &mut dyn Census) -> Result<(), Halt> {
    search_unordered_at(Level::new(), boards, census)
}

fn search_unordered_at(
    level: Level,
    boards: Vec<Board>,
    census: &mut dyn Census,
) -> Result<(), Halt> {
    dispatch!(level, simd => unordered::search(simd, boards, census))
}
