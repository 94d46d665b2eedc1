//! An order with ties, of the rows, the columns or the digits.
//!
//! An item's *rank* is the number of items that are ahead of it, as in a race. So the ranks 1, 0, 1, 3
//! say that item 1 is first, items 0 and 2 are tied, and item 3 is last. Ties are only ever split, and
//! the items of a tie never overtake any others.

/// The most items in a ranking, and so the largest side that has classes.
pub const MAX_SIDE: usize = 16;

/// For each item, a hash of what is known about it.
pub type Signatures = [u64; MAX_SIDE];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ranking {
    ranks: [u8; MAX_SIDE],
    len: usize,
}

impl Ranking {
    pub fn all_tied(len: usize) -> Self {
        Self {
            ranks: [0; MAX_SIDE],
            len,
        }
    }

    pub fn ranks(&self) -> &[u8] {
        &self.ranks[..self.len]
    }

    /// Orders the items of each tie by their signatures. Those with equal signatures stay tied.
    pub fn split_ties(&mut self, signatures: &Signatures) {
        let before = self.ranks;
        for item in 0..self.len {
            for other in 0..self.len {
                if before[other] == before[item] && signatures[other] < signatures[item] {
                    self.ranks[item] += 1;
                }
            }
        }
    }

    /// Puts an item ahead of those with which it is tied.
    pub fn put_first(&mut self, item: usize) {
        let mut signatures = [1; MAX_SIDE];
        signatures[item] = 0;
        self.split_ties(&signatures);
    }

    /// The items of the largest tie, or of the last of several such. It is empty if nothing is tied.
    pub fn largest_tie(&self) -> Vec<usize> {
        let mut sizes = [0; MAX_SIDE];
        for &rank in self.ranks() {
            sizes[usize::from(rank)] += 1;
        }
        let shared_ranks = (0..self.len).filter(|&rank| sizes[rank] > 1);
        let Some(rank) = shared_ranks.max_by_key(|&rank| sizes[rank]) else {
            return Vec::new();
        };
        let has_that_rank = |&item: &usize| usize::from(self.ranks[item]) == rank;
        (0..self.len).filter(has_that_rank).collect()
    }

    /// Where each row goes, if the rows are sorted by rank as far as bands of `thickness` allow. A
    /// band is ranked by its first row. The same serves for columns in stacks.
    pub fn positions(&self, thickness: usize) -> [usize; MAX_SIDE] {
        let mut keys = Vec::with_capacity(self.len);
        for band in self.ranks().chunks(thickness) {
            let rank_of_band = band.iter().min();
            keys.extend(band.iter().map(|rank| (rank_of_band, rank)));
        }
        let mut lines: Vec<usize> = (0..self.len).collect();
        lines.sort_by_key(|&line| keys[line]);
        let mut positions = [0; MAX_SIDE];
        for (position, line) in lines.into_iter().enumerate() {
            positions[line] = position;
        }
        positions
    }
}
