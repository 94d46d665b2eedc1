//! One board spread over six vectors, one for each segment: all boxes and digits at once.
//!
//! ```text
//! element   0   1   2   3 |  4   5   6   7 |  8   9  10  11 | 12 .. 15
//! box       1   2   3   - |  4   5   6   - |  7   8   9   - |  -           "-" is always 0
//!                                                  16 bits each: one for each digit
//! ```
//!
//! A band fills 64 bits, so one shuffle brings up the next box in a band, or in a stack.

use fearless_simd::{prelude::*, u8x32, u16x16, u64x4};

use super::board::{Board, Branch, DIGITS, Spot};
use super::threes::{at_least_two, each, others};

#[derive(Clone, Copy)]
pub struct Wide<S: Simd> {
    rows: [u16x16<S>; 3],
    columns: [u16x16<S>; 3],
}

const BOXES: [u16; 16] = [!0, !0, !0, 0, !0, !0, !0, 0, !0, !0, !0, 0, 0, 0, 0, 0];

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub fn new(simd: S, board: &Board) -> Self {
        Self {
            rows: each!(|i| spread(simd, board.words[i])),
            columns: each!(|i| spread(simd, board.words[3 + i])),
        }
    }

    #[inline(always)]
    pub fn board(&self) -> Board {
        let ([r0, r1, r2], [c0, c1, c2]) = (self.rows, self.columns);
        Board { words: [gather(r0), gather(r1), gather(r2), gather(c0), gather(c1), gather(c2)] }
    }

    #[inline(always)]
    fn simd(&self) -> S {
        self.rows[0].simd
    }

    /// Confines a digit, given as a one-bit set, to a cell.
    #[inline(always)]
    pub fn place(&mut self, spot: Spot, digit: u16) {
        let simd = self.simd();
        let zero = u16x16::splat(simd, 0);
        let is_box = elements(simd).simd_eq(u16::from(4 * spot.band + spot.stack));
        let bit = is_box.select(u16x16::splat(simd, digit), zero);
        let unless = |is_kept: bool| u16::from(is_kept).wrapping_sub(1);
        for i in 0..3 {
            self.rows[i] &= !(bit & unless(i == usize::from(spot.row)));
            self.columns[i] &= !(bit & unless(i == usize::from(spot.column)));
        }
    }

    /// Deduces until nothing changes. False means a contradiction.
    #[inline(always)]
    pub fn propagate(&mut self) -> bool {
        let boxes = u16x16::simd_from(self.simd(), BOXES);
        loop {
            let before = *self;
            let smallest_cell = self.apply_singles();
            self.apply_matchings();
            let [r0, r1, r2] = self.rows;
            let lost_digit = (r0 | r1 | r2).simd_ne(DIGITS as u16);
            if ((lost_digit | smallest_cell.simd_eq(0)) & boxes.simd_ne(0)).any_true() {
                return false;
            }
            let [a, b, c] = each!(|i| before.rows[i] ^ self.rows[i] | before.columns[i] ^ self.columns[i]);
            if (a | b | c).simd_eq(0).all_true() {
                return true;
            }
        }
    }

    /// The digits that have more than one place in their box.
    #[inline(always)]
    fn unplaced(&self) -> u16x16<S> {
        at_least_two(self.rows) | at_least_two(self.columns)
    }

    /// Hidden and naked singles. Returns each box's numerically smallest candidate set, which is
    /// 0 if a cell has no candidate.
    #[inline(always)]
    fn apply_singles(&mut self) -> u16x16<S> {
        let zero = u16x16::splat(self.simd(), 0);
        let placed = !self.unplaced();
        let mut smallest = !zero;
        let (mut open_rows, mut open_columns) = ([zero; 3], [zero; 3]);
        let (mut single_rows, mut single_columns) = ([zero; 3], [zero; 3]);
        for row in 0..3 {
            for column in 0..3 {
                let crossing = self.rows[row] & self.columns[column];
                let owners = crossing & placed;
                let open = owners.simd_eq(0).select(crossing, zero);
                let candidates = open | owners;
                // Two owners are no single and not open either: both digits lose their last place.
                let single = (candidates & (candidates - 1)).simd_eq(0).select(candidates, zero);
                smallest = smallest.min(crossing);
                open_rows[row] |= open;
                open_columns[column] |= open;
                single_rows[row] |= single;
                single_columns[column] |= single;
            }
        }
        for i in 0..3 {
            let (a, b) = others(i);
            self.rows[i] = (open_rows[i] | single_rows[i]) & !(single_rows[a] | single_rows[b]);
            self.columns[i] =
                (open_columns[i] | single_columns[i]) & !(single_columns[a] | single_columns[b]);
        }
        smallest
    }

    /// A digit may use a segment only if the other two boxes can take the other two lines.
    #[inline(always)]
    fn apply_matchings(&mut self) {
        let (next, last) =
            (each!(|i| along_band::<S, 1>(self.rows[i])), each!(|i| along_band::<S, 2>(self.rows[i])));
        let (below, above) = (
            each!(|i| along_stack::<S, 1>(self.columns[i])),
            each!(|i| along_stack::<S, 2>(self.columns[i])),
        );
        for i in 0..3 {
            let (a, b) = others(i);
            self.rows[i] &= next[a] & last[b] | next[b] & last[a];
            self.columns[i] &= below[a] & above[b] | below[b] & above[a];
        }
    }

    #[inline(always)]
    pub fn is_solved(&self) -> bool {
        self.unplaced().simd_eq(0).all_true()
    }

    /// The branching rule, for an unsolved board at its fixpoint: fewest candidates, then most
    /// open peers, since a guess there reaches furthest.
    #[inline(always)]
    pub fn branch(&self) -> Branch {
        let simd = self.simd();
        let (zero, boxes) = (u16x16::splat(simd, 0), u16x16::simd_from(simd, BOXES));
        let placed = !self.unplaced();
        let crossing = each!(|row| each!(|column| self.rows[row] & self.columns[column]));
        // All ones, which is -1, in an open cell: the sums below count downward.
        let open =
            each!(|row| each!(|column| (crossing[row][column] & placed).simd_eq(0).select(boxes, zero)));
        let in_row = each!(|row| open[row][0] + open[row][1] + open[row][2]);
        let in_column = each!(|column| open[0][column] + open[1][column] + open[2][column]);
        let in_box = in_row[0] + in_row[1] + in_row[2] + 31;
        let beside = each!(|i| in_box + along_band::<S, 1>(in_row[i]) + along_band::<S, 2>(in_row[i]));
        let beyond = each!(|i| along_stack::<S, 1>(in_column[i]) + along_stack::<S, 2>(in_column[i]));

        // The smallest key wins: | candidates - 2: 3 | closed peers: 5 | element: 4 | row: 2 | column: 2 |
        let mut best = !zero;
        for row in 0..3 {
            for column in 0..3 {
                let rank = (crossing[row][column].count_ones() - 2) << 5 | (beside[row] + beyond[column]);
                let key = rank << 8 | elements(simd) << 4 | (row << 2 | column) as u16;
                best = best.min(key | !open[row][column]);
            }
        }
        let key = best.reduce_min() as u8;
        let spot = Spot { band: key >> 6, stack: key >> 4 & 3, row: key >> 2 & 3, column: key & 3 };
        let digits = crossing[usize::from(spot.row)][usize::from(spot.column)][usize::from(key >> 4)];
        Branch { spot, digits }
    }
}

#[inline(always)]
fn elements<S: Simd>(simd: S) -> u16x16<S> {
    u16x16::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
}

/// Gives each box the value of the box `STEP` to its right, wrapping round.
#[inline(always)]
fn along_band<S: Simd, const STEP: usize>(boxes: u16x16<S>) -> u16x16<S> {
    let bytes = const {
        let mut bytes = [0; 32];
        let mut i = 0;
        while i < 32 {
            let stack = i / 2 % 4;
            let source = if stack == 3 { 3 } else { (stack + STEP) % 3 };
            bytes[i] = (i & 8 | source << 1 | i & 1) as u8;
            i += 1;
        }
        bytes
    };
    boxes.swizzle_dyn_within_blocks(u8x32::simd_from(boxes.simd, bytes))
}

/// Gives each box the value of the box `STEP` below it, wrapping round.
#[inline(always)]
fn along_stack<S: Simd, const STEP: usize>(boxes: u16x16<S>) -> u16x16<S> {
    let bands: [u64; 4] = boxes.bitcast::<u64x4<S>>().into();
    u64x4::simd_from(boxes.simd, [bands[STEP % 3], bands[(STEP + 1) % 3], bands[(STEP + 2) % 3], bands[3]])
        .bitcast()
}

const BOX: u64 = DIGITS as u64;

/// Moves each word's boxes from 9 bits apart to 16.
#[inline(always)]
fn spread<S: Simd>(simd: S, [a, b, c]: [u32; 3]) -> u16x16<S> {
    let bands = u64x4::simd_from(simd, [a.into(), b.into(), c.into(), 0]);
    (bands & BOX | bands << 7 & BOX << 16 | bands << 14 & BOX << 32).bitcast()
}

#[inline(always)]
fn gather<S: Simd>(boxes: u16x16<S>) -> [u32; 3] {
    let bands: u64x4<S> = boxes.bitcast();
    let words = bands & BOX | bands >> 7 & BOX << 9 | bands >> 14 & BOX << 18;
    [words[0] as u32, words[1] as u32, words[2] as u32]
}
