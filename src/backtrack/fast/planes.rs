//! Hundreds of 9×9 boards, and the *pass* that deduces on all of them at once.
//!
//! Each board has a numbered slot, called a *lane*. A lane is *busy* while a search is using it. A
//! *plane* is a vector of bits that holds one fact about every board, with bit *k* for lane *k*, so
//! one AND of two planes does the same work for all the boards.
//!
//! Deducing is the same for every lane, so it suits planes. Guessing and backtracking differ from
//! lane to lane, so they need each board's bits side by side. Picture a matrix of bits with a board
//! in each row: its columns are the planes. A pass transposes that matrix, deduces, chooses a cell
//! for each lane's next guess, and transposes back:
//!
//! ```text
//! boards --transpose--> planes --deduce--> planes --choose cells--> planes --transpose--> boards
//! ```
//!
//! A pass costs the same however few lanes are busy. It makes a fixed number of *rounds*, each of
//! which applies the rules of `deduce.rs`. The last round reports three planes, and they sort the
//! busy lanes into four kinds. Here is a lane of each kind:
//!
//!
//! ```text
//! lane                                     0      1        2         3
//! alive: no contradiction was found        0      1        1         1
//! unsolved: some cell has no digit yet     any    0        1         1
//! changed: the round ruled something out   any    any      0         1
//! so the lane is                           dead   solved   stalled   still deducing
//! ```
//!
//! A stalled lane needs a guess. One that is still deducing goes on in the next pass.

use fearless_simd::prelude::*;

use super::board::{Board, Branch, Half, PackedCell, SPARE};
use super::choice::{NO_CHOICE, choose};
use super::deduce::{Deduction, Pairs};
use super::guess::Guesses;
use super::lane_set::{Lane, LaneSet};
use super::plane::Plane;
use super::transpose::{Matrix, ROWS, to_boards, to_planes};
use super::wide::Wide;

/// With fewer stalled lanes than this, it is cheaper to choose their cells one by one.
const STALLS_WORTH_CHOOSING: usize = 24;

/// Evaluates `$body` with new [`Planes`] of the type that suits the instruction set `$S`. The
/// conditions are constants, so only one arm is compiled for each set.
///
/// A CPU with vectors of 64 bytes gets 512 lanes, and any other gets 256. If its vectors have only
/// 16 bytes, each plane takes two of them.
macro_rules! with_planes {
    ($simd:ident: $S:ty, |$planes:ident| $body:expr) => {
        if const { <$S as Simd>::u8s::LEN == 64 } {
            let $planes = &mut Planes::<fearless_simd::u8x64<$S>>::new($simd);
            $body
        } else if const { <$S as Simd>::u8s::LEN == 32 } {
            let $planes = &mut Planes::<fearless_simd::u8x32<$S>>::new($simd);
            $body
        } else {
            let level = super::instruction_sets::for_narrow_planes($simd);
            let $planes = &mut Planes::<fearless_simd::u8x32<_>>::new(level);
            $body
        }
    };
}
pub(super) use with_planes;

/// The boards of all the lanes. `P` is the type of one plane.
pub struct Planes<P: Plane> {
    /// The instruction set. Its `vectorize` runs a closure that is compiled for that set.
    simd: P::Level,
    /// It holds boards between passes, and planes during one. It has 32 *groups* of eight
    /// *members*, and each member is two vectors, one for each half of a board. A ninth member of
    /// each group is used only during a pass.
    matrix: Matrix<P>,
    deduction: Deduction<P>,
    /// How many lanes stalled in the last pass. About as many are likely to stall in the next.
    stalls: usize,
}

/// How the busy lanes stand after a pass. A lane that is in none of these sets is still deducing.
pub struct AfterPass {
    /// These have met a contradiction.
    pub dead: LaneSet,
    pub solved: LaneSet,
    /// These need a guess.
    pub stalled: LaneSet,
}

/// Where a lane's board lies: in one sheet of `matrix[group][member]`.
///
/// A *sheet* is 256 lanes, and has 32 bytes of each vector, which is room for half a board. So a
/// vector of 64 bytes serves two sheets.
struct Address {
    group: usize,
    member: usize,
    sheet: usize,
}

impl<P: Plane> Planes<P> {
    #[inline(always)]
    pub fn new(simd: P::Level) -> Self {
        Self {
            simd,
            matrix: [[[P::splat(simd, 0); 2]; 9]; 32],
            deduction: Deduction::new(simd),
            stalls: 0,
        }
    }

    #[inline(always)]
    pub fn all_lanes(&self) -> LaneSet {
        LaneSet::of(P::splat(self.simd, !0))
    }

    /// For example, 300 = 1 × 256 + 5 × 8 + 4, so lane 300 is in sheet 1, group 5 and member 4.
    #[inline(always)]
    fn address(lane: Lane) -> Address {
        Address {
            group: lane.index() / 8 % 32,
            member: lane.index() % 8,
            sheet: lane.index() / 256 % P::SHEETS,
        }
    }

    /// Returns the two halves of a lane's board. A *segment* is the three cells that a box shares
    /// with a row or a column. One half says which row segments each digit may still use, and the
    /// other says the same of the column segments.
    #[inline(always)]
    fn halves(&self, lane: Lane) -> [&Half; 2] {
        let at = Self::address(lane);
        let [rows, columns] = &self.matrix[at.group][at.member];
        [
            &rows.as_slice().as_chunks().0[at.sheet],
            &columns.as_slice().as_chunks().0[at.sheet],
        ]
    }

    #[inline(always)]
    pub fn board(&self, lane: Lane) -> Board {
        let [&rows, &columns] = self.halves(lane);
        Board { rows, columns }
    }

    #[inline(always)]
    pub fn set_board(&mut self, lane: Lane, board: &Board) {
        let at = Self::address(lane);
        let [rows, columns] = &mut self.matrix[at.group][at.member];
        rows.as_mut_slice().as_chunks_mut().0[at.sheet] = board.rows;
        columns.as_mut_slice().as_chunks_mut().0[at.sheet] = board.columns;
    }

    /// Deduces in every lane, and says how the busy ones then stand.
    #[inline(never)]
    pub fn pass(&mut self, busy: LaneSet) -> AfterPass {
        self.simd.vectorize(
            #[inline(always)]
            || {
                // Choosing cells for all lanes at once needs the *pairs*, which are the cells with
                // two candidates.
                let pairs = if self.stalls >= STALLS_WORTH_CHOOSING {
                    Pairs::Find
                } else {
                    Pairs::Skip
                };
                to_planes(&mut self.matrix);
                let seen = self.deduction.run(&mut self.matrix, pairs);
                self.choose_cells(pairs);
                to_boards(&mut self.matrix);

                let stalled = busy & LaneSet::of(seen.alive & seen.unsolved & !seen.changed);
                self.stalls = stalled.len();
                AfterPass {
                    dead: busy & LaneSet::of(!seen.alive),
                    solved: busy & LaneSet::of(seen.alive & !seen.unsolved),
                    stalled,
                }
            },
        )
    }

    /// Notes the cell for each lane's next guess. A cell fits in a byte, and each half of a board
    /// has a byte to spare, at index [`SPARE`]. This writes the eight planes that the transposition
    /// will turn into that byte of the row half.
    #[inline(always)]
    fn choose_cells(&mut self, pairs: Pairs) {
        let bits = match pairs {
            Pairs::Find => choose(self.simd, &self.deduction.open, &self.deduction.at_most_two),
            // With every bit set, each lane reads `NO_CHOICE`.
            Pairs::Skip => [P::splat(self.simd, !0); 8],
        };
        for bit in 0..8 {
            self.matrix[SPARE][bit][ROWS] = bits[bit];
        }
    }

    /// Makes a guess in a stalled lane, which goes on with the smallest candidate of the chosen
    /// cell. The boards for the other candidates go to `postpone`, largest first, so that a stack
    /// gives them back in order. Returns how many were postponed.
    #[inline(always)]
    pub fn guess<S: Simd>(&mut self, simd: S, lane: Lane, mut postpone: impl FnMut(Board)) -> u64 {
        // The bytes are read where they lie. Reading them from a fresh copy would make the CPU wait
        // for the copy's stores to finish.
        let [rows, columns] = self.halves(lane);
        let Branch { cell, mut digits } = match PackedCell(rows[SPARE]) {
            NO_CHOICE => self.branch_alone(simd, lane),
            cell => Branch {
                cell,
                digits: cell.digits(rows, columns),
            },
        };
        let guesses = Guesses::new(simd, rows, columns, cell);
        let mut postponed = 0;
        // `digits` has a bit for each candidate. There are at least two, or deduction would have
        // filled the cell.
        loop {
            let largest = digits.ilog2();
            postpone(guesses.board_with(largest));
            postponed += 1;
            digits ^= 1 << largest;
            let is_one_left = digits & (digits - 1) == 0;
            if is_one_left {
                self.set_board(lane, &guesses.board_with(digits.trailing_zeros()));
                return postponed;
            }
        }
    }

    /// Chooses the cell for a lane that the pass left without one.
    #[inline(never)]
    fn branch_alone<S: Simd>(&self, simd: S, lane: Lane) -> Branch {
        simd.vectorize(
            #[inline(always)]
            || Wide::new(simd, &self.board(lane)).branch(),
        )
    }
}
