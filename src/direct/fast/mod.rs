//! `fast`: tuned backtracking for classic 9×9.
//!
//! There are two kernels: `single` spends a vector on one puzzle, and `lanes` spends a bit of each
//! vector on each of hundreds. Both deduce the same things:
//!
//! - naked singles, and hidden singles in boxes;
//! - *matchings*: in a band, a digit takes one row in each box, all different, so a segment that is
//!   part of no such assignment goes; likewise in a stack. That covers locked candidates, and
//!   hidden singles in rows and columns.
//!
//! These rules only ever remove, so they reach one fixpoint in whatever order they are applied.
//! Both kernels guess only at that fixpoint, by one rule. They therefore walk the same tree, and a
//! puzzle gets the same solution after the same number of guesses, alone or in any batch.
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
mod lanes;
mod planes;
mod single;
#[cfg(test)]
mod tests;
mod threes;
mod wide;

use fearless_simd::{Level, dispatch};

use self::board::Board;
use crate::puzzle::ClassicCells;
use crate::search::{Counters, Found, Halt, Meter};

/// Searches one puzzle.
pub fn search(givens: &ClassicCells, meter: &mut Meter, found: Found<'_, ClassicCells>) -> Result<(), Halt> {
    search_at(Level::new(), givens, meter, found)
}

fn search_at(
    level: Level,
    givens: &ClassicCells,
    meter: &mut Meter,
    found: Found<'_, ClassicCells>,
) -> Result<(), Halt> {
    let before = meter.steps();
    let end = dispatch!(level, simd => single::search(simd, &Board::from_givens(givens), &[], meter, found));
    meter.count(Counters { guesses: Some(meter.steps() - before), ..Counters::default() });
    end
}

/// A feed's name for one of its puzzles.
pub type Ticket = u64;

/// Supplies puzzles to the batch kernel and takes their results, which come in any order.
///
/// The kernel takes it as a trait object. It is the slowest code here to compile, and would otherwise
/// be compiled again for each kind of stream, in its users' crates too.
pub trait Feed {
    /// The next puzzle, if one is at hand. It may be asked again after `None`.
    fn next(&mut self) -> Option<(Ticket, &ClassicCells)>;

    /// Takes a solution, and may end that puzzle's search.
    fn found(&mut self, ticket: Ticket, solution: &ClassicCells) -> Result<(), Halt>;

    fn finish(&mut self, ticket: Ticket, end: Result<(), Halt>, guesses: u64);
}

/// Searches puzzles until the feed runs low, and finishes every one that it took.
pub fn search_many(feed: &mut dyn Feed, max_guesses: u64) {
    search_many_at(Level::new(), feed, max_guesses);
}

fn search_many_at(level: Level, feed: &mut dyn Feed, max_guesses: u64) {
    dispatch!(level, simd => lanes::search(simd, feed, max_guesses));
}
