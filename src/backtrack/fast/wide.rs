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

use super::board::{Board, Branch, Half, NINES, Spot, segment};
use super::threes::{at_least_two, each, others, table};
use crate::puzzle::ClassicCells;

/// The nine digits of one box.
const DIGITS: u16 = 0x1ff;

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
            rows: spread(simd, board.rows),
            columns: spread(simd, board.columns),
        }
    }

    /// Writes out a solved board.
    #[inline(always)]
    pub fn solution(&self) -> ClassicCells {
        Board {
            rows: without_nines(self.rows),
            columns: without_nines(self.columns),
        }
        .solution(self.simd())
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
        let [band, stack, row, column] = spot.coordinates();
        let is_box = elements(simd).simd_eq((4 * band + stack) as u16);
        let bit = is_box.select(u16x16::splat(simd, digit), zero);
        let unless = |is_kept: bool| u16::from(is_kept).wrapping_sub(1);
        for i in 0..3 {
            self.rows[i] &= !(bit & unless(i == row));
            self.columns[i] &= !(bit & unless(i == column));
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
            let lost_digit = (r0 | r1 | r2).simd_ne(DIGITS);
            if ((lost_digit | smallest_cell.simd_eq(0)) & boxes.simd_ne(0)).any_true() {
                return false;
            }
            let [a, b, c] =
                each!(|i| before.rows[i] ^ self.rows[i] | before.columns[i] ^ self.columns[i]);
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
                let single = (candidates & (candidates - 1))
                    .simd_eq(0)
                    .select(candidates, zero);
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
        let (next, last) = (
            each!(|i| along_band::<S, 1>(self.rows[i])),
            each!(|i| along_band::<S, 2>(self.rows[i])),
        );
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
        let open = each!(|row| each!(|column| (crossing[row][column] & placed)
            .simd_eq(0)
            .select(boxes, zero)));
        let in_row = each!(|row| open[row][0] + open[row][1] + open[row][2]);
        let in_column = each!(|column| open[0][column] + open[1][column] + open[2][column]);
        let in_box = in_row[0] + in_row[1] + in_row[2] + 31;
        let beside =
            each!(|i| in_box + along_band::<S, 1>(in_row[i]) + along_band::<S, 2>(in_row[i]));
        let beyond =
            each!(|i| along_stack::<S, 1>(in_column[i]) + along_stack::<S, 2>(in_column[i]));

        // The smallest key wins: | candidates - 2: 3 | closed peers: 5 | element: 4 | row: 2 | column: 2 |
        let mut best = !zero;
        for row in 0..3 {
            for column in 0..3 {
                let rank =
                    (crossing[row][column].count_ones() - 2) << 5 | (beside[row] + beyond[column]);
                let key = rank << 8 | elements(simd) << 4 | (row << 2 | column) as u16;
                best = best.min(key | !open[row][column]);
            }
        }
        let spot = Spot(best.reduce_min() as u8);
        let [band, stack, row, column] = spot.coordinates();
        Branch {
            spot,
            digits: crossing[row][column][4 * band + stack],
        }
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
        table!(32, 0, |i| {
            let stack = i / 2 % 4;
            let source = if stack == 3 { 3 } else { (stack + STEP) % 3 };
            (i & 8 | source << 1 | i & 1) as u8
        })
    };
    boxes.swizzle_dyn_within_blocks(u8x32::simd_from(boxes.simd, bytes))
}

/// Gives each box the value of the box `STEP` below it, wrapping round.
#[inline(always)]
fn along_stack<S: Simd, const STEP: usize>(boxes: u16x16<S>) -> u16x16<S> {
    let bands: [u64; 4] = boxes.bitcast::<u64x4<S>>().into();
    u64x4::simd_from(
        boxes.simd,
        [
            bands[STEP % 3],
            bands[(STEP + 1) % 3],
            bands[(STEP + 2) % 3],
            bands[3],
        ],
    )
    .bitcast()
}

/// The segment that an element holds of a line.
const fn segment_at(element: usize, line: usize) -> usize {
    segment(element / 4, element % 4, line)
}

/// Gives each element its segment's byte, and above that the byte that has its 9, cut down to one bit.
#[inline(always)]
fn spread<S: Simd>(simd: S, half: Half) -> [u16x16<S>; 3] {
    const SOURCES: [Half; 3] = table!(3, [0; 32], |line| table!(32, 0, |i| {
        let segment = segment_at(i / 2, line) % 32;
        (if i % 2 == 0 {
            segment
        } else {
            NINES + segment / 8
        }) as u8
    }));
    const WANTED: [[u16; 16]; 3] = table!(3, [0; 16], |line| table!(16, 0, |i| (0x100
        << (segment_at(i, line) % 8)
        | 0xff)
        & BOXES[i]));
    let most: u8x32<S> = u16x16::splat(simd, DIGITS).bitcast();
    each!(|line| {
        let wanted: u8x32<S> = u16x16::simd_from(simd, WANTED[line]).bitcast();
        (u8x32::simd_from(simd, half).swizzle_dyn(SOURCES[line]) & wanted)
            .min(most)
            .bitcast()
    })
}

/// The reverse of [`spread`], for the digits 1 to 8.
#[inline(always)]
fn without_nines<S: Simd>(lines: [u16x16<S>; 3]) -> Half {
    const SOURCES: [Half; 3] = table!(3, [0; 32], |line| table!(32, 0, |s| {
        if s % 3 == line {
            2 * (4 * (s / 9) + s / 3 % 3) as u8
        } else {
            u8::MAX
        }
    }));
    let [a, b, c] = each!(|line| lines[line]
        .bitcast::<u8x32<S>>()
        .swizzle_dyn_precise(SOURCES[line]));
    (a | b | c).into()
}
