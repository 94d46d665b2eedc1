//! One board spread over six vectors, so that each step deduces for all boxes and digits at once.
//!
//! A *segment* is the three cells that a box shares with a row or a column, so a box has six. A
//! *line* is a row or a column of a box, numbered from 0 to 2. The board records only which
//! segments each digit may still use. A digit that is down to one row segment and one column
//! segment is *placed* in its box, and *owns* the cell where they cross. A cell that no digit owns
//! is *open*, and its candidates are the digits that may use both of its segments.
//!
//! A *vector* here is a row of numbers, its *elements*, on which one instruction works all at once
//! (SIMD). There is a vector for each of the six segments of a box. It has an element of 16 bits
//! for each box, which holds the set of digits that may use that segment there:
//!
//! ```text
//! element   0   1   2   3 |  4   5   6   7 |  8   9  10  11 | 12 .. 15
//! box       1   2   3   - |  4   5   6   - |  7   8   9   - |  -           "-" is always 0
//!
//! bit       15 .. 9   8   7   6   5   4   3   2   1   0
//! digit        -      9   8   7   6   5   4   3   2   1
//! ```
//!
//! So read the code as if it worked on sets of digits in one box: `&` is intersection, `|` is union
//! and `!` is complement. The vector does the same in the other eight. In place of an `if`, which
//! could not differ between boxes, `test.select(a, b)` takes `a` in the elements where the test
//! holds and `b` in the rest.
//!
//! Singles are found within a box. The other rule, *matching*, looks at a *band* (three boxes side
//! by side) or a *stack* (three boxes one above another). The boxes of a band must put a digit in
//! three different rows, and those of a stack in three different columns. To compare the boxes, the
//! elements are rotated, so that each box receives the set of its neighbour.
//!
//! Such rearranging is done by a *swizzle*, which picks bytes by their positions: `[a, b, c, d]`
//! swizzled by `[2, 0, 0, 3]` is `[c, a, a, d]`. The macros build arrays: `each!(|i| f(i))` is
//! `[f(0), f(1), f(2)]`, and `table!(n, blank, |i| f(i))` is the same with `n` entries.
//!
//! # Example
//!
//! In some box, `rows[0]` is {1, 4, 7} and `columns[2]` is {2, 4, 9}. Their intersection is {4}, so
//! the top right cell is a naked single. Then 4 is taken out of `rows[1]`, `rows[2]`, `columns[0]`
//! and `columns[1]`. Matching next takes it out of `rows[0]` in the other two boxes of the band,
//! and out of `columns[2]` in the other two of the stack.

use fearless_simd::{prelude::*, u8x32, u16x16, u64x4};

use super::board::{Board, Branch, Half, NINES, PackedCell, segment};
use super::cells;
use super::threes::{at_least_one, at_least_two, each, others, table};
use crate::puzzle::ClassicCells;

/// The set of all nine digits.
const ALL_DIGITS: u16 = 0x1ff;

/// All ones in the elements that stand for a box.
const BOXES: [u16; 16] = [!0, !0, !0, 0, !0, !0, !0, 0, !0, !0, !0, 0, 0, 0, 0, 0];

/// A board as six vectors, indexed by line. `S` is the set of vector instructions that is used.
#[derive(Clone, Copy)]
pub struct Wide<S: Simd> {
    rows: [u16x16<S>; 3],
    columns: [u16x16<S>; 3],
}

/// How a board stands when deduction can do no more.
pub enum Status {
    Contradiction,
    Solved,
    /// It needs a guess.
    Stalled,
}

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
        let board = Board {
            rows: pack_without_nines(self.rows),
            columns: pack_without_nines(self.columns),
        };
        cells::of_solved(self.simd(), &board)
    }

    #[inline(always)]
    fn simd(&self) -> S {
        self.rows[0].simd
    }

    /// Confines a digit, given as a set of one, to a cell of its box.
    #[inline(always)]
    pub fn place(&mut self, cell: PackedCell, digit: u16) {
        let simd = self.simd();
        let is_its_box = element_numbers(simd).simd_eq(cell.box_code() as u16);
        let digit = is_its_box.select(u16x16::splat(simd, digit), u16x16::splat(simd, 0));
        for line in 0..3 {
            self.rows[line] &= !(digit & all_ones_unless(line == cell.row()));
            self.columns[line] &= !(digit & all_ones_unless(line == cell.column()));
        }
    }

    /// Deduces until nothing changes.
    #[inline(always)]
    pub fn propagate(&mut self) -> Status {
        let is_a_box = u16x16::simd_from(self.simd(), BOXES).simd_ne(0);
        loop {
            let before = *self;
            let has_empty_cell = self.apply_singles().simd_eq(0);
            self.apply_matchings();
            let has_lost_a_digit = at_least_one(self.rows).simd_ne(ALL_DIGITS);
            if ((has_lost_a_digit | has_empty_cell) & is_a_box).any_true() {
                return Status::Contradiction;
            }
            if self.equals(&before) {
                break;
            }
        }
        if self.unplaced().simd_eq(0).all_true() {
            Status::Solved
        } else {
            Status::Stalled
        }
    }

    #[inline(always)]
    fn equals(&self, other: &Self) -> bool {
        let mut differences = u16x16::splat(self.simd(), 0);
        for line in 0..3 {
            differences |= self.rows[line] ^ other.rows[line];
            differences |= self.columns[line] ^ other.columns[line];
        }
        differences.simd_eq(0).all_true()
    }

    /// Returns the digits that still have two rows or two columns in their box.
    #[inline(always)]
    fn unplaced(&self) -> u16x16<S> {
        at_least_two(self.rows) | at_least_two(self.columns)
    }

    /// Applies hidden and naked singles. The result is 0 for a box that has a cell which no digit
    /// may use.
    ///
    /// A hidden single is a placed digit: it owns its cell, so no other digit counts as a candidate
    /// there. A naked single is the only candidate in a cell, so it leaves the parallel segments.
    #[inline(always)]
    fn apply_singles(&mut self) -> u16x16<S> {
        let none = u16x16::splat(self.simd(), 0);
        let placed = !self.unplaced();
        // Read as numbers, the least of several sets is 0 exactly if one of them is empty.
        let mut least = !none;
        // For each segment, these collect the candidates of its open cells, and the digits that are
        // the only candidate in one of its cells.
        let mut open_in_row = [none; 3];
        let mut open_in_column = [none; 3];
        let mut single_in_row = [none; 3];
        let mut single_in_column = [none; 3];
        for row in 0..3 {
            for column in 0..3 {
                let digits = self.rows[row] & self.columns[column];
                let owners = digits & placed;
                let open = owners.simd_eq(0).select(digits, none);
                // A cell with two owners is neither open nor a single. Both digits then lose their
                // last place, which shows the contradiction.
                let single = only_if_single(open | owners);
                least = least.min(digits);
                open_in_row[row] |= open;
                open_in_column[column] |= open;
                single_in_row[row] |= single;
                single_in_column[column] |= single;
            }
        }
        for line in 0..3 {
            self.rows[line] = digits_kept(&open_in_row, &single_in_row, line);
            self.columns[line] = digits_kept(&open_in_column, &single_in_column, line);
        }
        least
    }

    /// A digit keeps a segment only if the other two boxes of the band or stack can take the other
    /// two lines, one way round or the other. So it keeps row 0 if the box to the right can take
    /// row 1 and the box to the left row 2, or the reverse. Neighbours wrap round at the edges.
    #[inline(always)]
    fn apply_matchings(&mut self) {
        let right = each!(|line| along_band::<S, 1>(self.rows[line]));
        let left = each!(|line| along_band::<S, 2>(self.rows[line]));
        let below = each!(|line| along_stack::<S, 1>(self.columns[line]));
        let above = each!(|line| along_stack::<S, 2>(self.columns[line]));
        for line in 0..3 {
            let (a, b) = others(line);
            self.rows[line] &= (right[a] & left[b]) | (right[b] & left[a]);
            self.columns[line] &= (below[a] & above[b]) | (below[b] & above[a]);
        }
    }

    /// Chooses where a stalled board guesses. It takes a cell with the fewest candidates, and among
    /// those the one with the most open peers, since a guess there affects the most cells. A cell's
    /// *peers* are the other cells of its row, column and box.
    ///
    /// Each open cell gets a 16-bit key, and the smallest key wins. Its low byte is a
    /// [`PackedCell`], so it breaks ties and also names the winner.
    ///
    /// ```text
    /// bit   15 .. 13         12 .. 8                                  7 .. 4   3 2   1 0
    ///       candidates - 2   31 - open cells among it and its peers   box      row   column
    /// ```
    #[inline(always)]
    pub fn branch(&self) -> Branch {
        let simd = self.simd();
        let zero = u16x16::splat(simd, 0);
        let boxes = u16x16::simd_from(simd, BOXES);
        let placed = !self.unplaced();

        let digits = each!(|row| each!(|column| self.rows[row] & self.columns[column]));
        let open = each!(|row| each!(|column| {
            let owners = digits[row][column] & placed;
            owners.simd_eq(0).select(boxes, zero)
        }));

        // An open cell is marked by all ones, which is -1. So these sums are negated counts.
        let in_row = each!(|row| open[row][0] + open[row][1] + open[row][2]);
        let in_column = each!(|column| open[0][column] + open[1][column] + open[2][column]);
        let in_box = in_row[0] + in_row[1] + in_row[2];
        // The key's 31 is added here, once for each row and not for each cell.
        let in_box_and_row = each!(|row| {
            let in_segment = in_row[row];
            in_box + 31 + along_band::<S, 1>(in_segment) + along_band::<S, 2>(in_segment)
        });
        let in_rest_of_column = each!(|column| {
            let in_segment = in_column[column];
            along_stack::<S, 1>(in_segment) + along_stack::<S, 2>(in_segment)
        });

        let mut best = !zero;
        for row in 0..3 {
            for column in 0..3 {
                let candidates = digits[row][column].count_ones();
                let peer_rank = in_box_and_row[row] + in_rest_of_column[column];
                let rank = ((candidates - 2) << 5) | peer_rank;
                let cell = (element_numbers(simd) << 4) | ((row << 2) | column) as u16;
                let key = (rank << 8) | cell;
                // A cell that is not open gets the largest key.
                best = best.min(key | !open[row][column]);
            }
        }
        let cell = PackedCell(best.reduce_min() as u8);
        Branch {
            cell,
            digits: digits[cell.row()][cell.column()][cell.box_code()],
        }
    }
}

/// A digit keeps a segment if it is a candidate in a cell there, and is no single in a parallel
/// segment.
#[inline(always)]
fn digits_kept<S: Simd>(open: &[u16x16<S>; 3], single: &[u16x16<S>; 3], line: usize) -> u16x16<S> {
    let (a, b) = others(line);
    (open[line] | single[line]) & !(single[a] | single[b])
}

/// Keeps each set that has one digit, and empties the others.
#[inline(always)]
fn only_if_single<S: Simd>(sets: u16x16<S>) -> u16x16<S> {
    // Subtracting 1 flips the lowest set bit and the zeros below it, so `&` removes just that bit.
    let without_smallest = sets & (sets - 1);
    without_smallest
        .simd_eq(0)
        .select(sets, u16x16::splat(sets.simd, 0))
}

/// Returns 0 if the condition holds, and all ones if not. It avoids an `if`, which is slow when the
/// CPU cannot predict its outcome.
#[inline(always)]
fn all_ones_unless(condition: bool) -> u16 {
    u16::from(condition).wrapping_sub(1)
}

#[inline(always)]
fn element_numbers<S: Simd>(simd: S) -> u16x16<S> {
    u16x16::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
}

/// Gives each box the value of the box `STEP` to its right, wrapping round. With a step of 1,
/// `a b c - | d e f - | ..` becomes `b c a - | e f d - | ..`.
#[inline(always)]
fn along_band<S: Simd, const STEP: usize>(boxes: u16x16<S>) -> u16x16<S> {
    // This swizzle counts bytes from the start of each block of 16, which is two bands.
    let sources = const {
        table!(32, 0, |byte| {
            let band_start = byte % 16 / 8 * 8;
            let stack = byte / 2 % 4;
            let source = if stack == 3 { 3 } else { (stack + STEP) % 3 };
            (band_start + 2 * source + byte % 2) as u8
        })
    };
    boxes.swizzle_dyn_within_blocks(u8x32::simd_from(boxes.simd, sources))
}

/// Gives each box the value of the box `STEP` below it, wrapping round. With a step of 1, the
/// bands `A | B | C | -` become `B | C | A | -`.
#[inline(always)]
fn along_stack<S: Simd, const STEP: usize>(boxes: u16x16<S>) -> u16x16<S> {
    // A band is four elements, so it moves as one number of 64 bits.
    let bands: [u64; 4] = boxes.bitcast::<u64x4<S>>().into();
    let rotated = [
        bands[STEP % 3],
        bands[(STEP + 1) % 3],
        bands[(STEP + 2) % 3],
        bands[3],
    ];
    u64x4::simd_from(boxes.simd, rotated).bitcast()
}

/// Returns the number, from 0 to 26, of the segment that an element stands for in the vector of a
/// line. For an element that is no box, the number means nothing.
const fn segment_at(element: usize, line: usize) -> usize {
    segment(element / 4, element % 4, line)
}

/// Turns the row segments or the column segments of a [`Board`] into three vectors, one for each
/// line.
///
/// In a [`Half`], byte `s` holds the digits 1 to 8 of segment `s`. Digit 9 is kept apart, as bit
/// `s` of the four bytes from [`NINES`] on. Three steps bring the two parts into one element:
///
/// ```text
///                   high byte                        low byte
/// swizzle           the byte with the segment's 9    the segment's digits 1 to 8
/// mask              only that segment's bit          unchanged
/// min with 01 ff    1 if that bit is set             unchanged
/// ```
#[inline(always)]
fn spread<S: Simd>(simd: S, half: Half) -> [u16x16<S>; 3] {
    const SOURCES: [[u8; 32]; 3] = table!(3, [0; 32], |line| table!(32, 0, |byte| {
        // The remainder only matters to elements that are no box, which the mask then clears.
        let segment = (segment_at(byte / 2, line) % 32) as u8;
        let is_low_byte = byte.is_multiple_of(2);
        if is_low_byte {
            segment
        } else {
            NINES as u8 + segment / 8
        }
    }));
    const MASKS: [[u16; 16]; 3] = table!(3, [0; 16], |line| table!(16, 0, |element| {
        let nine = 0x100 << (segment_at(element, line) % 8);
        (nine | 0xff) & BOXES[element]
    }));

    let half = u8x32::simd_from(simd, half);
    let all_digits: u8x32<S> = u16x16::splat(simd, ALL_DIGITS).bitcast();
    each!(|line| {
        let mask: u8x32<S> = u16x16::simd_from(simd, MASKS[line]).bitcast();
        let bytes = half.swizzle_dyn(SOURCES[line]) & mask;
        bytes.min(all_digits).bitcast()
    })
}

/// Reverses [`spread`] for the digits 1 to 8. They are enough to write out a solution, as a cell
/// with none of them holds 9.
#[inline(always)]
fn pack_without_nines<S: Simd>(lines: [u16x16<S>; 3]) -> Half {
    /// A position outside the vector, for which `swizzle_dyn_precise` gives 0.
    const NOWHERE: u8 = u8::MAX;
    const SOURCES: [[u8; 32]; 3] = table!(3, [0; 32], |line| table!(32, 0, |segment| {
        let element = 4 * (segment / 9) + segment / 3 % 3;
        if segment % 3 == line {
            2 * element as u8
        } else {
            NOWHERE
        }
    }));

    let parts = each!(|line| {
        let bytes: u8x32<S> = lines[line].bitcast();
        bytes.swizzle_dyn_precise(SOURCES[line])
    });
    at_least_one(parts).into()
}
