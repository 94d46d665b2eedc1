//! Deduction in bit planes: straight-line AND and OR for all lanes, with no shuffle and no branch.

use fearless_simd::prelude::*;

use super::board::segment;
use super::plane::{Cells, Plane};
use super::threes::{at_least_two, each, others};
use super::transpose::{COLUMNS, Matrix, ROWS};

type Lines<P> = [P; 3];

/// What follows from the segments, and is worked out again in each pass.
pub struct Deduction<P: Plane> {
    simd: P::Level,
    /// The cells that no digit has claimed.
    pub free: Cells<P>,
    /// The cells that had at most one candidate when they were last counted.
    naked: Cells<P>,
    /// Those that had at most two, if that was asked.
    pub few: Cells<P>,
    /// `[digit][band][stack]`: the digit is down to one cell of this box.
    placed: [[[P; 3]; 3]; 9],
}

/// What the last round of a pass saw. The earlier ones need not look, as a dead lane stays dead.
pub struct Seen<P: Plane> {
    pub alive: P,
    pub changed: P,
    pub unsolved: P,
}

impl<P: Plane> Seen<P> {
    /// For one band or stack: what changed in each of its boxes, and what is left to one of them.
    #[inline(always)]
    fn add(&mut self, [a, b, c]: [P; 3], left: Lines<P>) {
        self.changed |= a | b | c;
        self.alive &= left[0] | left[1] | left[2];
    }
}

impl<P: Plane> Deduction<P> {
    #[inline(always)]
    pub fn new(simd: P::Level) -> Self {
        let zero = P::splat(simd, 0);
        let cells = [[[[zero; 3]; 3]; 3]; 3];
        Self {
            simd,
            free: cells,
            naked: cells,
            few: cells,
            placed: [[[zero; 3]; 3]; 9],
        }
    }

    /// Four rounds. Five lost a little, on lanes that had already stalled or died, and three lost more, on
    /// transposing. Naked singles are the dearest rule, and running them in more rounds bought nothing.
    #[inline(always)]
    pub fn run(&mut self, planes: &mut Matrix<P>, counts_to_two: bool) -> Seen<P> {
        let zero = P::splat(self.simd, 0);
        let mut seen = Seen {
            alive: !zero,
            changed: zero,
            unsolved: zero,
        };
        self.find_free_cells(planes);
        self.round::<false, false>(planes, &mut seen);
        self.round::<false, false>(planes, &mut seen);
        self.count_candidates::<false>(planes);
        self.round::<true, false>(planes, &mut seen);
        seen.alive = match counts_to_two {
            true => self.count_candidates::<true>(planes),
            false => self.count_candidates::<false>(planes),
        };
        self.round::<true, true>(planes, &mut seen);
        self.look_over_cells(&mut seen);
        seen
    }

    #[inline(never)]
    fn round<const NAKED: bool, const LAST: bool>(
        &mut self,
        planes: &mut Matrix<P>,
        seen: &mut Seen<P>,
    ) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                // Made once for all digits, as the compiler would clear it for each.
                let mut columns = [[[P::splat(self.simd, 0); 3]; 3]; 3];
                for digit in 0..9 {
                    self.narrow::<NAKED, LAST>(planes, digit, &mut columns, seen);
                    self.claim_cells(planes, digit);
                }
            },
        );
    }

    /// The row segments and the column segments of one box and digit.
    #[inline(always)]
    fn segments(
        &self,
        planes: &Matrix<P>,
        digit: usize,
        band: usize,
        stack: usize,
    ) -> (Lines<P>, Lines<P>) {
        (
            each!(|line| planes[segment(band, stack, line)][digit][ROWS]),
            each!(|line| planes[segment(band, stack, line)][digit][COLUMNS]),
        )
    }

    /// Returns the lanes in which every cell has a candidate.
    #[inline(never)]
    fn count_candidates<const TO_TWO: bool>(&mut self, planes: &Matrix<P>) -> P {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut alive = P::splat(self.simd, !0);
                for band in 0..3 {
                    for stack in 0..3 {
                        for row in 0..3 {
                            alive &= self.count_in_row::<TO_TWO>(planes, band, stack, row);
                        }
                    }
                }
                alive
            },
        )
    }

    #[inline(always)]
    fn count_in_row<const TO_TWO: bool>(
        &mut self,
        planes: &Matrix<P>,
        band: usize,
        stack: usize,
        row: usize,
    ) -> P {
        let [mut one, mut two, mut three] = [[P::splat(self.simd, 0); 3]; 3];
        for digit in 0..9 {
            let in_row = planes[segment(band, stack, row)][digit][ROWS];
            let (_, columns) = self.segments(planes, digit, band, stack);
            for column in 0..3 {
                let candidate = in_row & columns[column];
                three[column] |= two[column] & candidate;
                two[column] |= one[column] & candidate;
                one[column] |= candidate;
            }
        }
        self.naked[band][stack][row] = each!(|column| !two[column]);
        if TO_TWO {
            self.few[band][stack][row] = each!(|column| !three[column]);
        }
        one[0] & one[1] & one[2]
    }

    /// Drops the segments in which a digit has no cell left, those that a naked single rules out,
    /// and those that fit no matching of lines to boxes. `columns` is room to work in, by stack and band.
    #[inline(always)]
    fn narrow<const NAKED: bool, const LAST: bool>(
        &self,
        planes: &mut Matrix<P>,
        digit: usize,
        columns: &mut [[Lines<P>; 3]; 3],
        seen: &mut Seen<P>,
    ) {
        for band in 0..3 {
            let rows = each!(|stack| {
                let usable = self.usable_segments::<NAKED>(planes, digit, band, stack);
                columns[stack][band] = usable.1;
                usable.0
            });
            let rows = matched(&rows);
            let changes =
                each!(|stack| update(planes, segment(band, stack, 0), digit, ROWS, rows[stack]));
            if LAST {
                seen.add(changes, rows[0]);
            }
        }
        for stack in 0..3 {
            let columns = matched(&columns[stack]);
            let changes = each!(|band| update(
                planes,
                segment(band, stack, 0),
                digit,
                COLUMNS,
                columns[band]
            ));
            if LAST {
                seen.add(changes, columns[0]);
            }
        }
    }

    #[inline(always)]
    fn usable_segments<const NAKED: bool>(
        &self,
        planes: &Matrix<P>,
        digit: usize,
        band: usize,
        stack: usize,
    ) -> (Lines<P>, Lines<P>) {
        let (rows, columns) = self.segments(planes, digit, band, stack);
        let (free, naked) = (&self.free[band][stack], &self.naked[band][stack]);
        let placed = self.placed[digit][band][stack];
        let candidates =
            each!(|row| each!(|column| rows[row] & columns[column] & (free[row][column] | placed)));
        let (open_rows, open_columns) = project(&candidates);
        if !NAKED {
            return (open_rows, open_columns);
        }
        let (single_rows, single_columns) = project(&each!(|row| each!(|column| candidates[row]
            [column]
            & naked[row][column])));
        (
            each!(|i| open_rows[i] & !(single_rows[others(i).0] | single_rows[others(i).1])),
            each!(
                |i| open_columns[i] & !(single_columns[others(i).0] | single_columns[others(i).1])
            ),
        )
    }

    /// Box by box, so that a box's cells stay in registers while all digits make their claims.
    #[inline(always)]
    fn find_free_cells(&mut self, planes: &Matrix<P>) {
        for band in 0..3 {
            for stack in 0..3 {
                let mut free = [[P::splat(self.simd, !0); 3]; 3];
                for digit in 0..9 {
                    self.placed[digit][band][stack] =
                        claim(&mut free, self.segments(planes, digit, band, stack));
                }
                self.free[band][stack] = free;
            }
        }
    }

    #[inline(always)]
    fn claim_cells(&mut self, planes: &Matrix<P>, digit: usize) {
        for band in 0..3 {
            for stack in 0..3 {
                let segments = self.segments(planes, digit, band, stack);
                self.placed[digit][band][stack] = claim(&mut self.free[band][stack], segments);
            }
        }
    }

    /// A box's placed digits and free cells come to nine, unless two digits have claimed one cell. Only the
    /// parity is tested. What slips through can never fill its box, and dies after a few more guesses.
    #[inline(always)]
    fn look_over_cells(&self, seen: &mut Seen<P>) {
        for band in 0..3 {
            for stack in 0..3 {
                let mut is_odd = P::splat(self.simd, 0);
                for i in 0..9 {
                    let free = self.free[band][stack][i / 3][i % 3];
                    is_odd ^= free ^ self.placed[i][band][stack];
                    seen.unsolved |= free;
                }
                seen.alive &= is_odd;
            }
        }
    }
}

/// Hidden singles: where a digit is down to one cell of a box, it claims the cell. Returns those lanes.
#[inline(always)]
fn claim<P: Plane>(free: &mut [Lines<P>; 3], (rows, columns): (Lines<P>, Lines<P>)) -> P {
    let placed = !(at_least_two(rows) | at_least_two(columns));
    for row in 0..3 {
        for column in 0..3 {
            free[row][column] &= !(rows[row] & placed & columns[column]);
        }
    }
    placed
}

/// Stores three segments of a box, and returns the lanes in which that changed any.
#[inline(always)]
fn update<P: Plane>(
    planes: &mut Matrix<P>,
    first: usize,
    digit: usize,
    half: usize,
    lines: Lines<P>,
) -> P {
    let [a, b, c] = each!(|line| std::mem::replace(
        &mut planes[first + line][digit][half],
        lines[line]
    ) ^ lines[line]);
    a | b | c
}

/// The rows and the columns of a box that contain one of these cells.
#[inline(always)]
fn project<P: Plane>(cells: &[Lines<P>; 3]) -> (Lines<P>, Lines<P>) {
    (
        each!(|i| cells[i][0] | cells[i][1] | cells[i][2]),
        each!(|i| cells[0][i] | cells[1][i] | cells[2][i]),
    )
}

/// Keeps a segment only if the other two boxes can take the other two lines. So either every box keeps
/// one, or none does.
#[inline(always)]
fn matched<P: Plane>(boxes: &[Lines<P>; 3]) -> [Lines<P>; 3] {
    each!(|own| each!(|line| {
        let ((next, last), (a, b)) = (others(own), others(line));
        boxes[own][line] & (boxes[next][a] & boxes[last][b] | boxes[next][b] & boxes[last][a])
    }))
}
