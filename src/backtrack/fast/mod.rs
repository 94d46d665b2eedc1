//! `fast`: backtracking for classic 9×9, tuned for the CPU's vector instructions (SIMD).
//!
//! The search is that of `mrv`: deduce until nothing changes, guess in a cell with the fewest
//! candidates, and go back after a contradiction. It is faster because it deduces a little more,
//! and because one instruction works on hundreds of bits.
//!
//! # What it deduces
//!
//! A *segment* is the three cells that a box shares with a row or a column. A [`Board`] records
//! which segments each digit may still use, and three rules strike segments out:
//!
//! - **Hidden single.** If a digit has one cell left in a box, no other digit may use that cell.
//! - **Naked single.** If a cell has one candidate, that digit leaves the rest of the box.
//! - **Matching.** The three boxes of a band must put a digit in three different rows. So a box
//!   keeps a row only if the other two boxes can take the other two rows. Stacks and columns are
//!   alike. This covers locked candidates, and hidden singles in rows and columns.
//!
//! For example, these are the rows of a band in which each box may put its 5:
//!
//! ```text
//!             before                          after matching
//!          box 1  box 2  box 3              box 1  box 2  box 3
//! row 0      5      5      5                  5      5      .
//! row 1      5      5      5        -->       5      5      .
//! row 2      .      .      5                  .      .      5
//! ```
//!
//! Box 3 loses rows 0 and 1, because with either of them no box would be left to take row 2.
//!
//! The rules only ever remove, so they reach the same *fixpoint*, where nothing more changes, in
//! whatever order they are applied. A board there that is neither solved nor contradictory has
//! *stalled*. Only a stalled board gets a guess, always by the same rule, so a puzzle has the same
//! first solution alone and in any batch.
//!
//! # Three kernels
//!
//! | to search | call | kernel | a vector holds |
//! |---|---|---|---|
//! | one puzzle | [`search`] | `single` | one segment of every box, for all digits |
//! | many puzzles | [`search_many`] | `lanes` | one bit from each of 256 or 512 boards |
//! | one puzzle, in no order | [`search_unordered`] | `unordered` | the same |
//!
//! Read `board`, `wide` and `single` first, which make up the search for one puzzle. For batches,
//! go on with `plane`, `planes`, `deduce` and `lanes`. The other files serve those.
//!
//! Each kernel is written once, for any instruction set `S: Simd`. `instruction_sets` says how that
//! is compiled, and why so much here is `#[inline(always)]`.
//!
//! # Credit
//!
//! Deducing on segments is an idea from Tom Dillon's tdoku, which calls them triads. Matchings in
//! bands are from zhouyundong's solver, by way of JCZSolve.

// Rows, columns and boxes index several arrays at once, which iterators would obscure. Nor is `zip`
// inlined across the units in which the crate is compiled.
#![allow(clippy::needless_range_loop)]

mod board;
mod cells;
mod chains;
mod choice;
mod deduce;
mod feed;
mod guess;
mod instruction_sets;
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

use fearless_simd::Level;

pub use self::board::Board;
pub use self::feed::{Feed, Ticket};
use self::instruction_sets::dispatch;
pub use self::unordered::Census;
use crate::base::search::{Counters, Found, Halt, Meter};
use crate::puzzle::ClassicCells;

/// Searches one puzzle. Each guess is a step.
pub fn search(
    givens: &ClassicCells,
    meter: &mut Meter,
    found: Found<'_, ClassicCells>,
) -> Result<(), Halt> {
    search_at(Level::new(), givens, meter, found)
}

/// Searches puzzles until the feed runs low, and finishes every one that it took. It gives up on a
/// puzzle that needs more than `max_guesses`.
pub fn search_many(feed: &mut dyn Feed, max_guesses: u64) {
    search_many_at(Level::new(), feed, max_guesses);
}

/// Returns the board from which a puzzle's search starts.
pub fn start(givens: &ClassicCells) -> Board {
    start_at(Level::new(), givens)
}

/// Finds every solution of these boards, in no order.
pub fn search_unordered(boards: Vec<Board>, census: &mut dyn Census) -> Result<(), Halt> {
    search_unordered_at(Level::new(), boards, census)
}

// The functions below take the instruction set as an argument, so that tests can try each one.

fn search_at(
    level: Level,
    givens: &ClassicCells,
    meter: &mut Meter,
    found: Found<'_, ClassicCells>,
) -> Result<(), Halt> {
    let steps_before = meter.steps();
    let board = start_at(level, givens);
    let end = dispatch!(level, simd => single::search(simd, &board, meter, found));
    meter.count(Counters {
        guesses: Some(meter.steps() - steps_before),
        ..Counters::default()
    });
    end
}

fn search_many_at(level: Level, feed: &mut dyn Feed, max_guesses: u64) {
    dispatch!(level, simd => lanes::search(simd, feed, max_guesses));
}

fn start_at(level: Level, givens: &ClassicCells) -> Board {
    dispatch!(level, simd => cells::to_board(simd, givens))
}

fn search_unordered_at(
    level: Level,
    boards: Vec<Board>,
    census: &mut dyn Census,
) -> Result<(), Halt> {
    dispatch!(level, simd => unordered::search(simd, boards, census))
}
