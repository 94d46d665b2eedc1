//! Many boards in bit planes: a vector for each segment of each box and digit, in which bit *k*
//! belongs to lane *k*. Deduction is then straight-line AND and OR, with no shuffle and no branch.
//!
//! The vector is the CPU's own, so there are 128, 256 or 512 lanes. The boards are kept in 18
//! blocks of 32 vectors, one block for each word of a [`Board`]. Transposing a block switches
//! between two views of it:
//!
//! ```text
//!            as boards (to guess and undo)           as planes (to deduce)
//! vector i   the words of lanes i, 32+i, 64+i ...    bit i of the word, for every lane
//! element e  the word of lane 32e+i                  lanes 32e to 32e+31
//! ```

use fearless_simd::prelude::*;

use super::board::{Board, Branch, DIGITS, Spot};
use super::choice::choose;
use super::threes::{Cells, at_least_two, each, others};

/// Rounds of deduction between transpositions. More rounds waste work on lanes that have already
/// stalled or died, and fewer spend it on transposing.
const ROUNDS: usize = 3;

/// With fewer stalled lanes than one in this many, choosing their guesses one by one is cheaper.
const LANES_PER_STALL: usize = 6;

/// A 33rd vector keeps the blocks from falling on the same cache sets.
type Block<V> = [V; 33];

pub struct Planes<S: Simd> {
    simd: S,
    /// `[segment][band]`, as in [`Board`].
    blocks: [[Block<S::u32s>; 3]; 6],
    /// The cells that no digit has claimed.
    free: Cells<S::u32s>,
    /// The cells that had at most one candidate when this round began.
    naked: Cells<S::u32s>,
    /// `[digit][band][stack]`: the digit has claimed its cell in this box.
    placed: [[[S::u32s; 3]; 3]; 9],
}

/// How each lane stands after a pass. A lane in none of these is still deducing.
pub struct Standing<V> {
    pub dead: V,
    pub solved: V,
    pub stalled: V,
}

impl<S: Simd> Planes<S> {
    pub const LANES: usize = 32 * S::u32s::LEN;

    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = S::u32s::splat(simd, 0);
        let cells = [[[[zero; 3]; 3]; 3]; 3];
        Self { simd, blocks: [[[zero; 33]; 3]; 6], free: cells, naked: cells, placed: [[[zero; 3]; 3]; 9] }
    }

    #[inline(always)]
    pub fn board(&self, lane: usize) -> Board {
        let mut words = [[0; 3]; 6];
        for segment in 0..6 {
            words[segment] = each!(|band| self.blocks[segment][band][lane % 32][lane / 32]);
        }
        Board { words }
    }

    #[inline(always)]
    pub fn set_board(&mut self, lane: usize, board: &Board) {
        for segment in 0..6 {
            for band in 0..3 {
                self.blocks[segment][band][lane % 32][lane / 32] = board.words[segment][band];
            }
        }
    }

    /// Confines a digit, given as a one-bit set, to a cell of one lane.
    #[inline(always)]
    pub fn place(&mut self, lane: usize, spot: Spot, digit: u16) {
        let (rows, columns) = (others(spot.row.into()), others(spot.column.into()));
        for segment in [rows.0, rows.1, 3 + columns.0, 3 + columns.1] {
            self.blocks[segment][usize::from(spot.band)][lane % 32][lane / 32] &=
                !(u32::from(digit) << (9 * spot.stack));
        }
    }

    /// Runs a few rounds of deduction on every lane.
    #[inline(always)]
    pub fn pass(&mut self) -> Standing<S::u32s> {
        let simd = self.simd;
        let zero = S::u32s::splat(simd, 0);
        self.transpose();
        self.free = [[[[!zero; 3]; 3]; 3]; 3];
        self.placed = [[[zero; 3]; 3]; 9];
        for digit in 0..9 {
            simd.vectorize(
                #[inline(always)]
                || self.claim_cells(digit),
            );
        }
        let (mut alive, mut changed) = (!zero, zero);
        for _ in 0..ROUNDS {
            changed = zero;
            alive &= simd.vectorize(
                #[inline(always)]
                || self.find_naked_singles(),
            );
            for digit in 0..9 {
                simd.vectorize(
                    #[inline(always)]
                    || {
                        self.narrow(digit, &mut changed);
                        alive &= self.claim_cells(digit);
                    },
                );
            }
        }
        let mut unsolved = zero;
        for &cell in self.free.as_flattened().as_flattened().as_flattened() {
            unsolved |= cell;
        }
        let stalled = alive & unsolved & !changed;
        let is_worth_choosing = stalled.count_ones().reduce_sum() as usize * LANES_PER_STALL > Self::LANES;
        let choice = if is_worth_choosing {
            simd.vectorize(
                #[inline(always)]
                || choose(&self.free, &self.cells_with_two(), zero),
            )
        } else {
            [zero; 9]
        };
        // The choice rides through the transposition in the five spare bits of two words.
        self.blocks[0][0][27..32].copy_from_slice(&choice[..5]);
        self.blocks[0][1][27..31].copy_from_slice(&choice[5..]);
        self.transpose();
        Standing { dead: !alive, solved: alive & !unsolved, stalled }
    }

    /// The guess that the last pass chose for a stalled lane's board, if it chose one.
    #[inline(always)]
    pub fn chosen_branch(board: &Board) -> Option<Branch> {
        let code = board.words[0][0] >> 27 | board.words[0][1] >> 27 << 5;
        let [band, stack, row, column] = [code & 3, code >> 2 & 3, code >> 4 & 3, code >> 6 & 3];
        if code >> 8 & 1 == 0 {
            return None;
        }
        let crossing =
            board.words[row as usize][band as usize] & board.words[3 + column as usize][band as usize];
        let spot = Spot { band: band as u8, stack: stack as u8, row: row as u8, column: column as u8 };
        Some(Branch { spot, digits: (crossing >> (9 * stack) & DIGITS) as u16 })
    }

    /// In a stalled lane, the free cells with exactly two candidates: none has fewer.
    #[inline(always)]
    fn cells_with_two(&self) -> Cells<S::u32s> {
        let (zero, mut cells) = (S::u32s::splat(self.simd, 0), self.free);
        for band in 0..3 {
            for stack in 0..3 {
                for row in 0..3 {
                    for column in 0..3 {
                        let (mut one, mut two, mut three) = (zero, zero, zero);
                        for digit in 0..9 {
                            let (rows, columns) = self.segments(digit, band, stack);
                            let candidate = rows[row] & columns[column];
                            three |= two & candidate;
                            two |= one & candidate;
                            one |= candidate;
                        }
                        cells[band][stack][row][column] &= !three;
                    }
                }
            }
        }
        cells
    }

    /// The row segments and the column segments of one box and digit.
    #[inline(always)]
    fn segments(&self, digit: usize, band: usize, stack: usize) -> ([S::u32s; 3], [S::u32s; 3]) {
        let bit = 9 * stack + digit;
        (each!(|i| self.blocks[i][band][bit]), each!(|i| self.blocks[3 + i][band][bit]))
    }

    /// Returns the lanes in which every cell has a candidate.
    #[inline(always)]
    fn find_naked_singles(&mut self) -> S::u32s {
        let zero = S::u32s::splat(self.simd, 0);
        let mut alive = !zero;
        for band in 0..3 {
            for stack in 0..3 {
                for row in 0..3 {
                    let (mut one, mut two) = ([zero; 3], [zero; 3]);
                    for digit in 0..9 {
                        let (rows, columns) = self.segments(digit, band, stack);
                        for column in 0..3 {
                            let candidate = rows[row] & columns[column];
                            two[column] |= one[column] & candidate;
                            one[column] |= candidate;
                        }
                    }
                    self.naked[band][stack][row] = each!(|column| !two[column]);
                    alive &= one[0] & one[1] & one[2];
                }
            }
        }
        alive
    }

    /// Drops the segments in which a digit has no cell left, those that a naked single rules out,
    /// and those that fit no matching of lines to boxes.
    #[inline(always)]
    fn narrow(&mut self, digit: usize, changed: &mut S::u32s) {
        assert!(digit < 9);
        let zero = S::u32s::splat(self.simd, 0);
        // Both are indexed by the boxes' common band or stack, then by box, then by line.
        let (mut in_band, mut in_stack) = ([[[zero; 3]; 3]; 3], [[[zero; 3]; 3]; 3]);
        for band in 0..3 {
            for stack in 0..3 {
                (in_band[band][stack], in_stack[stack][band]) = self.usable_segments(digit, band, stack);
            }
        }
        for i in 0..3 {
            let (rows, columns) = (matched(&in_band[i]), matched(&in_stack[i]));
            for j in 0..3 {
                for line in 0..3 {
                    update(&mut self.blocks[line][i][9 * j + digit], rows[j][line], changed);
                    update(&mut self.blocks[3 + line][j][9 * i + digit], columns[j][line], changed);
                }
            }
        }
    }

    #[inline(always)]
    fn usable_segments(&self, digit: usize, band: usize, stack: usize) -> ([S::u32s; 3], [S::u32s; 3]) {
        let (rows, columns) = self.segments(digit, band, stack);
        let (free, naked) = (&self.free[band][stack], &self.naked[band][stack]);
        let placed = self.placed[digit][band][stack];
        let candidates =
            each!(|row| each!(|column| rows[row] & columns[column] & (free[row][column] | placed)));
        let singles = each!(|row| each!(|column| candidates[row][column] & naked[row][column]));
        let ((open_rows, open_columns), (single_rows, single_columns)) =
            (project(&candidates), project(&singles));
        (
            each!(|i| open_rows[i] & !(single_rows[others(i).0] | single_rows[others(i).1])),
            each!(|i| open_columns[i] & !(single_columns[others(i).0] | single_columns[others(i).1])),
        )
    }

    /// Hidden singles: where a digit is down to one free cell of a box, it claims the cell. If
    /// another digit came first, the next round leaves this one without a segment. Returns the
    /// lanes in which the digit still has a segment in every box.
    #[inline(always)]
    fn claim_cells(&mut self, digit: usize) -> S::u32s {
        assert!(digit < 9);
        let mut alive = S::u32s::splat(self.simd, !0);
        for band in 0..3 {
            for stack in 0..3 {
                let (rows, columns) = self.segments(digit, band, stack);
                let several = at_least_two(rows) | at_least_two(columns);
                let mut placed = self.placed[digit][band][stack];
                for row in 0..3 {
                    for column in 0..3 {
                        let free = &mut self.free[band][stack][row][column];
                        let claimed = rows[row] & !several & columns[column] & *free;
                        *free ^= claimed;
                        placed |= claimed;
                    }
                }
                self.placed[digit][band][stack] = placed;
                alive &= (rows[0] | rows[1] | rows[2]) & (columns[0] | columns[1] | columns[2]);
            }
        }
        alive
    }

    #[inline(always)]
    fn transpose(&mut self) {
        for block in self.blocks.as_flattened_mut() {
            self.simd.vectorize(
                #[inline(always)]
                || transpose::<S>(block),
            );
        }
    }
}

#[inline(always)]
fn update<S: Simd, V: SimdInt<S>>(plane: &mut V, value: V, changed: &mut V) {
    *changed |= *plane ^ value;
    *plane = value;
}

/// The rows and the columns of a box that contain one of these cells.
#[inline(always)]
fn project<S: Simd, V: SimdInt<S>>(cells: &[[V; 3]; 3]) -> ([V; 3], [V; 3]) {
    (each!(|i| cells[i][0] | cells[i][1] | cells[i][2]), each!(|i| cells[0][i] | cells[1][i] | cells[2][i]))
}

/// Keeps a segment only if the other two boxes can take the other two lines.
#[inline(always)]
fn matched<S: Simd, V: SimdInt<S>>(boxes: &[[V; 3]; 3]) -> [[V; 3]; 3] {
    each!(|own| each!(|line| {
        let ((next, last), (a, b)) = (others(own), others(line));
        boxes[own][line] & (boxes[next][a] & boxes[last][b] | boxes[next][b] & boxes[last][a])
    }))
}

/// Transposes the 32×32 bit matrix in each element, by swapping ever smaller squares across the
/// diagonal. The five steps are done in two sweeps whose vectors fit in registers.
#[inline(always)]
fn transpose<S: Simd>(block: &mut Block<S::u32s>) {
    for first in 0..8 {
        let mut v = [block[first], block[first + 8], block[first + 16], block[first + 24]];
        swap_squares(&mut v, 2, 16, 0x0000_ffff);
        swap_squares(&mut v, 1, 8, 0x00ff_00ff);
        [block[first], block[first + 8], block[first + 16], block[first + 24]] = v;
    }
    for eight in block.as_chunks_mut::<8>().0 {
        let mut v = *eight;
        swap_squares(&mut v, 4, 4, 0x0f0f_0f0f);
        swap_squares(&mut v, 2, 2, 0x3333_3333);
        swap_squares(&mut v, 1, 1, 0x5555_5555);
        *eight = v;
    }
}

#[inline(always)]
fn swap_squares<S: Simd, V: SimdInt<S, Element = u32>, const N: usize>(
    v: &mut [V; N],
    apart: usize,
    size: u32,
    low: u32,
) {
    for pair in 0..N / 2 {
        let i = pair / apart * 2 * apart + pair % apart;
        let difference = (v[i] >> size ^ v[i + apart]) & low;
        v[i + apart] ^= difference;
        v[i] ^= difference << size;
    }
}
