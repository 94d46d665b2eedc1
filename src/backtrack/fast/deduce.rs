//! Deduction on hundreds of 9×9 boards at once, as a circuit of AND, OR and NOT.
//!
//! Each board has a *lane*. A *plane* is a vector of bits that holds one fact about every board,
//! with bit *k* for lane *k*. So read each plane, of type `P`, as a `bool` about one board:
//! `P::splat(simd, 0)` is false, and `P::splat(simd, !0)` is true. As every lane runs the same
//! instructions, there is no `if` on those values: "if a then b is false" is written `b &= !a`.
//!
//! # The board
//!
//! A *band* is three boxes side by side, and a *stack* is three boxes one above another, so a band
//! and a stack name a box. A *line* is a row or a column of a box, numbered from 0 to 2. Its three
//! cells are a *segment*, so a box has six. A board records only which segments each digit may
//! still use, in `planes[number][digit][ROWS or COLUMNS]`. A segment's number is
//! `9 * band + 3 * stack + line`, so only the last index tells a box's row 0 from its column 0.
//!
//! A digit that is down to one row segment and one column segment is *placed* in its box, and
//! *owns* the cell where they cross. A cell that no digit owns is *open*, and its candidates are
//! the digits that may use both of its segments.
//!
//! # The rules
//!
//! These are the rules that `wide.rs` applies to a single board.
//!
//! - **Hidden single.** A digit loses any segment in which no cell is left to it. So a digit with
//!   one cell left in a box becomes placed. It *claims* the cell, which closes it to other digits.
//! - **Naked single.** If a cell has one candidate, that digit loses the box's other two rows and
//!   other two columns.
//! - **Matching.** The three boxes of a band must put a digit in three different rows. So a box
//!   keeps a row only if the other two boxes can take the other two rows. If one box has only row 2
//!   left, for example, the others lose row 2. Stacks and columns are alike.
//!
//! A *round* takes the digits in turn. For each, it strikes out segments and then lets the digit
//! claim the cells that it owns, so the next digit already gains from that. Naked singles need a
//! count over all digits, which is made between rounds. A *pass* is one call of [`Deduction::run`],
//! and has four rounds.
//!
//! A lane is *dead* if its board has a contradiction. It has *stalled* if it is neither dead nor
//! solved, and the rules remove nothing more. The caller must then guess.
//!
//! # Example
//!
//! Counting needs no numbers. These planes follow a cell in one lane, whose candidates are 2 and 4:
//!
//! ```text
//! after digit       1   2   3   4   5 .. 9
//! is a candidate    0   1   0   1   0
//! at least one      0   1   1   1   1        one |= candidate
//! at least two      0   0   0   1   1        two |= candidate & (one, as it was before)
//! ```
//!
//! The cell is a naked single in the lanes that end with "at least one" but not "at least two".

use fearless_simd::prelude::*;

use super::board::segment;
use super::plane::{BoxCells, Cells, Plane};
use super::threes::{at_least_one, at_least_two, each, others};
use super::transpose::{COLUMNS, Matrix, ROWS};

/// Whether one digit may use each of three parallel segments of a box.
type Lines<P> = [P; 3];

/// Whether one digit may use each of the six segments of a box.
#[derive(Clone, Copy)]
struct Segments<P> {
    rows: Lines<P>,
    columns: Lines<P>,
}

/// Facts that follow from the segments. They are worked out again in each pass.
pub struct Deduction<P: Plane> {
    /// The set of vector instructions in use. `simd.vectorize(f)` runs `f`, compiled for that set.
    simd: P::Level,
    /// The cells that no digit owns.
    pub open: Cells<P>,
    /// The cells that had at most one candidate when they were last counted. That stays true until
    /// the next count, as a cell never gains a candidate during a pass.
    at_most_one: Cells<P>,
    /// The cells that had at most two. Only a pass with [`Pairs::Find`] sets this.
    pub at_most_two: Cells<P>,
    /// `[digit][band][stack]`: whether the digit is down to one cell of the box, or, in a dead
    /// lane, to none.
    placed: [[[P; 3]; 3]; 9],
}

/// Whether a pass finds the cells with two candidates, which are needed only to choose guesses.
#[derive(Clone, Copy)]
pub enum Pairs {
    Find,
    Skip,
}

/// What the last round of a pass saw. Earlier rounds need not look, as a dead lane stays dead.
/// The lanes that have stalled are `alive & unsolved & !changed`.
pub struct Seen<P: Plane> {
    /// No contradiction was found.
    pub alive: P,
    /// The round struck out a segment.
    pub changed: P,
    /// Some cell is still open.
    pub unsolved: P,
}

// These name the constant argument of `round`.
const WITH_NAKED_SINGLES: bool = true;
const WITHOUT_NAKED_SINGLES: bool = false;

impl<P: Plane> Deduction<P> {
    #[inline(always)]
    pub fn new(simd: P::Level) -> Self {
        let zero = P::splat(simd, 0);
        let cells = [[[[zero; 3]; 3]; 3]; 3];
        Self {
            simd,
            open: cells,
            at_most_one: cells,
            at_most_two: cells,
            placed: [[[zero; 3]; 3]; 9],
        }
    }

    /// Deduces for four rounds. More would be wasted on lanes that have stalled or died. With
    /// fewer, too much of the time would go on turning boards into planes and back, which the
    /// caller does for each pass. Naked singles cost the most, so only two rounds have them.
    #[inline(always)]
    pub fn run(&mut self, planes: &mut Matrix<P>, pairs: Pairs) -> Seen<P> {
        self.find_open_cells(planes);
        self.round::<WITHOUT_NAKED_SINGLES>(planes, None);
        self.round::<WITHOUT_NAKED_SINGLES>(planes, None);
        self.count_candidates::<2>(planes);
        self.round::<WITH_NAKED_SINGLES>(planes, None);
        let every_cell_has_a_candidate = match pairs {
            Pairs::Find => self.count_candidates::<3>(planes),
            Pairs::Skip => self.count_candidates::<2>(planes),
        };
        let mut seen = Seen {
            alive: every_cell_has_a_candidate,
            changed: P::splat(self.simd, 0),
            unsolved: P::splat(self.simd, 0),
        };
        self.round::<WITH_NAKED_SINGLES>(planes, Some(&mut seen));
        self.check_cells(&mut seen);
        seen
    }

    /// Works out `open` and `placed` from nothing. It goes box by box, so that a box's cells stay
    /// in registers while all the digits make their claims.
    #[inline(always)]
    fn find_open_cells(&mut self, planes: &Matrix<P>) {
        for band in 0..3 {
            for stack in 0..3 {
                let mut open = [[P::splat(self.simd, !0); 3]; 3];
                for digit in 0..9 {
                    let segments = segments(planes, digit, band, stack);
                    self.placed[digit][band][stack] = claim(&mut open, segments);
                }
                self.open[band][stack] = open;
            }
        }
    }

    /// Applies the rules once to each digit. If there is a `seen`, it notes what happened.
    #[inline(never)]
    fn round<const NAKED_SINGLES: bool>(
        &mut self,
        planes: &mut Matrix<P>,
        mut seen: Option<&mut Seen<P>>,
    ) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                // All digits share this working space, so that it is filled with zeros only once.
                let mut columns = [[[P::splat(self.simd, 0); 3]; 3]; 3];
                for digit in 0..9 {
                    self.narrow::<NAKED_SINGLES>(planes, digit, &mut columns, &mut seen);
                    self.claim_cells(planes, digit);
                }
            },
        );
    }

    /// Strikes out segments of one digit: first box by box, and then by matching each band and each
    /// stack. The column segments wait for their stack in `columns[stack][band]`.
    #[inline(always)]
    fn narrow<const NAKED_SINGLES: bool>(
        &self,
        planes: &mut Matrix<P>,
        digit: usize,
        columns: &mut [[Lines<P>; 3]; 3],
        seen: &mut Option<&mut Seen<P>>,
    ) {
        for band in 0..3 {
            // `each!(|i| f(i))` is `[f(0), f(1), f(2)]`.
            let rows = each!(|stack| {
                let usable = self.usable_segments::<NAKED_SINGLES>(planes, digit, band, stack);
                columns[stack][band] = usable.columns;
                usable.rows
            });
            let firsts = each!(|stack| segment(band, stack, 0));
            store(planes, digit, ROWS, firsts, &matched(&rows), seen);
        }
        for stack in 0..3 {
            let firsts = each!(|band| segment(band, stack, 0));
            store(
                planes,
                digit,
                COLUMNS,
                firsts,
                &matched(&columns[stack]),
                seen,
            );
        }
    }

    /// Returns the segments of a box in which a digit is still a candidate somewhere. With naked
    /// singles, a cell which only this digit can fill also rules out the other rows and columns.
    #[inline(always)]
    fn usable_segments<const NAKED_SINGLES: bool>(
        &self,
        planes: &Matrix<P>,
        digit: usize,
        band: usize,
        stack: usize,
    ) -> Segments<P> {
        let Segments { rows, columns } = segments(planes, digit, band, stack);
        let placed = self.placed[digit][band][stack];
        let open = &self.open[band][stack];
        let mut candidates = *open;
        for row in 0..3 {
            for column in 0..3 {
                // A placed digit has only the cell that it owns, and keeps it.
                let is_available = open[row][column] | placed;
                candidates[row][column] = rows[row] & columns[column] & is_available;
            }
        }
        let mut usable = segments_with(&candidates);
        if NAKED_SINGLES {
            let mut singles = candidates;
            for row in 0..3 {
                for column in 0..3 {
                    singles[row][column] &= self.at_most_one[band][stack][row][column];
                }
            }
            let with_a_single = segments_with(&singles);
            for line in 0..3 {
                let (a, b) = others(line);
                usable.rows[line] &= !(with_a_single.rows[a] | with_a_single.rows[b]);
                usable.columns[line] &= !(with_a_single.columns[a] | with_a_single.columns[b]);
            }
        }
        usable
    }

    /// Brings `open` and `placed` up to date for one digit.
    #[inline(always)]
    fn claim_cells(&mut self, planes: &Matrix<P>, digit: usize) {
        for band in 0..3 {
            for stack in 0..3 {
                let segments = segments(planes, digit, band, stack);
                self.placed[digit][band][stack] = claim(&mut self.open[band][stack], segments);
            }
        }
    }

    /// Counts each cell's candidates, as far as `UP_TO`, which is 2 or 3. Returns the lanes in
    /// which every cell has a candidate.
    ///
    /// It counts the digits that may use both of a cell's segments. That may be too many for an
    /// owned cell, which does no harm, as its digit is already placed.
    #[inline(never)]
    fn count_candidates<const UP_TO: usize>(&mut self, planes: &Matrix<P>) -> P {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut alive = P::splat(self.simd, !0);
                for band in 0..3 {
                    for stack in 0..3 {
                        for row in 0..3 {
                            alive &= self.count_in_row::<UP_TO>(planes, band, stack, row);
                        }
                    }
                }
                alive
            },
        )
    }

    /// Counts for the three cells of one row segment, whose counters fit in the registers.
    #[inline(always)]
    fn count_in_row<const UP_TO: usize>(
        &mut self,
        planes: &Matrix<P>,
        band: usize,
        stack: usize,
        row: usize,
    ) -> P {
        // These say whether each cell has at least one, two or three candidates so far.
        let mut one = [P::splat(self.simd, 0); 3];
        let mut two = one;
        let mut three = one;
        for digit in 0..9 {
            let in_row = planes[segment(band, stack, row)][digit][ROWS];
            for column in 0..3 {
                let is_candidate = in_row & planes[segment(band, stack, column)][digit][COLUMNS];
                if UP_TO == 3 {
                    three[column] |= two[column] & is_candidate;
                }
                two[column] |= one[column] & is_candidate;
                one[column] |= is_candidate;
            }
        }
        for column in 0..3 {
            self.at_most_one[band][stack][row][column] = !two[column];
            if UP_TO == 3 {
                self.at_most_two[band][stack][row][column] = !three[column];
            }
        }
        one[0] & one[1] & one[2]
    }

    /// Notes the lanes that have an open cell, and marks as dead those where two digits own one
    /// cell.
    ///
    /// Each placed digit closes one cell, so a box's placed digits and its open cells add up to
    /// nine. If two digits own one cell, the sum is higher. This tests only whether the sum is odd,
    /// as XOR is cheap, so it catches a sum of 10 but misses 11. A lane that it misses is never
    /// taken for solved, because a sum above nine means that a cell is open. The contradiction is
    /// then found after more guesses.
    #[inline(always)]
    fn check_cells(&self, seen: &mut Seen<P>) {
        for band in 0..3 {
            for stack in 0..3 {
                let mut is_odd = P::splat(self.simd, 0);
                // `i` runs over the nine cells and the nine digits together.
                for i in 0..9 {
                    let is_open = self.open[band][stack][i / 3][i % 3];
                    is_odd ^= is_open ^ self.placed[i][band][stack];
                    seen.unsolved |= is_open;
                }
                seen.alive &= is_odd;
            }
        }
    }
}

/// Returns the segments of a box that contain one of these cells.
#[inline(always)]
fn segments_with<P: Plane>(cells: &BoxCells<P>) -> Segments<P> {
    let mut rows = cells[0];
    let mut columns = cells[0];
    for line in 0..3 {
        rows[line] = cells[line][0] | cells[line][1] | cells[line][2];
        columns[line] = cells[0][line] | cells[1][line] | cells[2][line];
    }
    Segments { rows, columns }
}

/// Reads the six planes of one digit in one box.
#[inline(always)]
fn segments<P: Plane>(planes: &Matrix<P>, digit: usize, band: usize, stack: usize) -> Segments<P> {
    Segments {
        rows: each!(|line| planes[segment(band, stack, line)][digit][ROWS]),
        columns: each!(|line| planes[segment(band, stack, line)][digit][COLUMNS]),
    }
}

/// Applies hidden singles: a digit that is down to one cell of a box closes that cell to the
/// others. Returns the lanes in which the digit is placed.
#[inline(always)]
fn claim<P: Plane>(open: &mut BoxCells<P>, Segments { rows, columns }: Segments<P>) -> P {
    let is_placed = !(at_least_two(rows) | at_least_two(columns));
    for row in 0..3 {
        for column in 0..3 {
            open[row][column] &= !(rows[row] & is_placed & columns[column]);
        }
    }
    is_placed
}

/// Applies matching to the three boxes of a band or a stack. A box keeps a line only if the other
/// two boxes can take the other two lines. So either every box keeps a line, or none does.
#[inline(always)]
fn matched<P: Plane>(boxes: &[Lines<P>; 3]) -> [Lines<P>; 3] {
    let mut kept = *boxes;
    for own in 0..3 {
        // `others` returns the other two of 0, 1 and 2.
        let (next, last) = others(own);
        for line in 0..3 {
            let (a, b) = others(line);
            kept[own][line] &=
                (boxes[next][a] & boxes[last][b]) | (boxes[next][b] & boxes[last][a]);
        }
    }
    kept
}

/// Stores what matching left of a digit's segments in a band or a stack. `half` is [`ROWS`] or
/// [`COLUMNS`], and `firsts` has the number of each box's first segment.
#[inline(always)]
fn store<P: Plane>(
    planes: &mut Matrix<P>,
    digit: usize,
    half: usize,
    firsts: [usize; 3],
    boxes: &[Lines<P>; 3],
    seen: &mut Option<&mut Seen<P>>,
) {
    if let Some(seen) = seen {
        let mut changed = seen.changed;
        for own in 0..3 {
            for line in 0..3 {
                changed |= planes[firsts[own] + line][digit][half] ^ boxes[own][line];
            }
        }
        seen.changed = changed;
        // After matching, one box tells whether all three have a place for the digit.
        seen.alive &= at_least_one(boxes[0]);
    }
    for own in 0..3 {
        for line in 0..3 {
            planes[firsts[own] + line][digit][half] = boxes[own][line];
        }
    }
}
