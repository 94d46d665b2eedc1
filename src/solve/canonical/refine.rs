//! Ranking the rows, columns and digits by the givens that they hold. This is *colour refinement*.
//!
//! At first all rows are tied, and so are all columns and all digits. A given is described by its
//! colour, and by the ranks of its row, its column and its digit. The *signature* of a row is a hash of
//! its givens' descriptions and of the ranks in its band. Tied rows with different signatures are no
//! longer tied, and likewise for columns and digits. That makes the descriptions sharper, so we repeat.
//!
//! ```text
//! 1 . | . .     Round 1: rows 1, 2 and 3 have one given each, so they part from row 4.
//! . . | 1 .              Digit 1 is given twice, so it parts from digit 2.
//! ----+----     Round 2: row 3 has the rarer digit, so it parts from rows 1 and 2.
//! . . | . 2              Column 3 is beside another used column, so it parts from column 1.
//! . . | . .     Round 3: row 1 parts from row 2, as their givens' columns now differ.
//! ```

use super::givens::{Givens, add_to_hash, scramble};
use super::ranking::{MAX_SIDE, Ranking, Signatures};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rankings {
    pub rows: Ranking,
    pub columns: Ranking,
    digits: Ranking,
}

impl Rankings {
    pub fn all_tied(side: usize) -> Self {
        Self {
            rows: Ranking::all_tied(side),
            columns: Ranking::all_tied(side),
            digits: Ranking::all_tied(side),
        }
    }

    /// Splits ties until a round splits none.
    pub fn refine(&mut self, givens: &Givens) {
        loop {
            let before = *self;
            self.run_round(givens);
            if *self == before {
                return;
            }
        }
    }

    fn run_round(&mut self, givens: &Givens) {
        let mut of_rows = signatures_of_bands(&self.rows, givens.box_height);
        let mut of_columns = signatures_of_bands(&self.columns, givens.box_width);
        let mut of_digits = [0; MAX_SIDE];
        for given in &givens.list {
            let ranks = [
                self.rows.ranks()[given.row],
                self.columns.ranks()[given.column],
                self.digits.ranks()[given.digit],
                0,
            ];
            let description = given.colour ^ u64::from(u32::from_le_bytes(ranks));
            add_to_hash(&mut of_rows[given.row], description);
            add_to_hash(&mut of_columns[given.column], description);
            add_to_hash(&mut of_digits[given.digit], description);
        }
        self.rows.split_ties(&of_rows);
        self.columns.split_ties(&of_columns);
        self.digits.split_ties(&of_digits);
    }
}

/// For each row, a hash of the ranks in its band. The same serves for columns in stacks.
fn signatures_of_bands(lines: &Ranking, thickness: usize) -> Signatures {
    let mut signatures = [0; MAX_SIDE];
    let bands = lines.ranks().chunks(thickness);
    for (ranks, signatures_of_band) in bands.zip(signatures.chunks_mut(thickness)) {
        let mut hash = 0;
        for &rank in ranks {
            add_to_hash(&mut hash, rank.into());
        }
        // Scrambled once more, it cannot be mistaken for the hash of some givens.
        signatures_of_band.fill(scramble(hash));
    }
    signatures
}
