//! A board in each lane, and the pass that deduces on all of them at once.
//!
//! A pass transposes the boards into planes, deduces for a few rounds, chooses a guess for the lanes that
//! have stalled, and transposes back. It costs the same however few lanes are busy.

use fearless_simd::prelude::*;

use super::board::{Board, Branch, Choices, Half, SPARE, Spot};
use super::choice::{NO_CHOICE, choose};
use super::deduce::Deduction;
use super::lane_set::{Lane, LaneSet};
use super::plane::Plane;
use super::transpose::{Matrix, ROWS, to_boards, to_planes};
use super::wide::Wide;

/// With fewer stalled lanes than this, choosing their guesses one by one is cheaper.
const STALLS_WORTH_CHOOSING: usize = 24;

pub struct Planes<P: Plane> {
    simd: P::Level,
    matrix: Matrix<P>,
    deduction: Deduction<P>,
    /// How many lanes stalled in the last pass, and so are likely to in the next.
    stalls: usize,
}

/// How the busy lanes stand after a pass. One that is in none of these is still deducing.
pub struct Standing {
    pub dead: LaneSet,
    pub solved: LaneSet,
    pub stalled: LaneSet,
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
    pub fn lanes(&self) -> LaneSet {
        LaneSet::of(P::splat(self.simd, !0))
    }

    /// A lane's line in the matrix, its place in that line, and its sheet.
    #[inline(always)]
    fn locate(lane: Lane) -> (usize, usize, usize) {
        (
            lane.index() / 8 % 32,
            lane.index() % 8,
            lane.index() / 256 % P::SHEETS,
        )
    }

    #[inline(always)]
    fn halves(&self, lane: Lane) -> [&Half; 2] {
        let (line, place, sheet) = Self::locate(lane);
        let [rows, columns] = &self.matrix[line][place];
        [
            &rows.as_slice().as_chunks().0[sheet],
            &columns.as_slice().as_chunks().0[sheet],
        ]
    }

    #[inline(always)]
    pub fn board(&self, lane: Lane) -> Board {
        let [&rows, &columns] = self.halves(lane);
        Board { rows, columns }
    }

    #[inline(always)]
    pub fn load(&mut self, lane: Lane, board: &Board) {
        let (line, place, sheet) = Self::locate(lane);
        let [rows, columns] = &mut self.matrix[line][place];
        rows.as_mut_slice().as_chunks_mut().0[sheet] = board.rows;
        columns.as_mut_slice().as_chunks_mut().0[sheet] = board.columns;
    }

    #[inline(never)]
    pub fn pass(&mut self, busy: LaneSet) -> Standing {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                to_planes(&mut self.matrix);
                let is_choosing = self.stalls >= STALLS_WORTH_CHOOSING;
                let seen = self.deduction.run(&mut self.matrix, is_choosing);
                let choice = match is_choosing {
                    true => choose(simd, &self.deduction.free, &self.deduction.few),
                    // Every bit set is `NO_CHOICE`.
                    false => [P::splat(simd, !0); 8],
                };
                // The choice rides through the transposition in a board's spare byte.
                for bit in 0..8 {
                    self.matrix[SPARE][bit][ROWS] = choice[bit];
                }
                to_boards(&mut self.matrix);
                let stalled = busy & LaneSet::of(seen.alive & seen.unsolved & !seen.changed);
                self.stalls = stalled.len();
                Standing {
                    dead: busy & LaneSet::of(!seen.alive),
                    solved: busy & LaneSet::of(seen.alive & !seen.unsolved),
                    stalled,
                }
            },
        )
    }

    /// Has a stalled lane go on with its first guess. The boards of the others are postponed, the last first.
    /// Returns how many those are.
    #[inline(always)]
    pub fn guess(&mut self, lane: Lane, mut postpone: impl FnMut(Board)) -> u64 {
        // Bytes are read where they lie. Taking them from a copy stalls the CPU, which cannot forward the stores.
        let (simd, [rows, columns]) = (self.simd, self.halves(lane));
        let Branch { spot, mut digits } = match Spot(rows[SPARE]) {
            NO_CHOICE => self.branch(lane),
            spot => Branch {
                spot,
                digits: spot.digits(rows, columns),
            },
        };
        let (choices, mut count) = (Choices::new(simd, rows, columns, spot), 0);
        loop {
            let largest = digits.ilog2();
            postpone(choices.with(largest));
            (digits, count) = (digits ^ 1 << largest, count + 1);
            if digits & (digits - 1) == 0 {
                self.load(lane, &choices.with(digits.trailing_zeros()));
                return count;
            }
        }
    }

    #[inline(never)]
    fn branch(&self, lane: Lane) -> Branch {
        self.simd.vectorize(
            #[inline(always)]
            || Wide::new(self.simd, &self.board(lane)).branch(),
        )
    }
}
