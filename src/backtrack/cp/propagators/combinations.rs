//! A table of *combinations*: the sets of different values of a given size and sum. It is what a
//! killer solver learns by heart, except that a value here is a digit less one.
//!
//! For example, the three values that add up to 5 are {0, 1, 4} or {0, 2, 3}. A set is kept with one
//! bit for each value, so those are `0b10011` and `0b01101`.

use std::sync::LazyLock;

use super::peers::LARGEST_SMALL_SIDE;
use crate::backtrack::cp::domain::Domain;

/// Making the full table takes longer than solving most 9×9 puzzles, so those have their own.
static UP_TO_9: LazyLock<Table> = LazyLock::new(|| Table::new(9));
static UP_TO_16: LazyLock<Table> = LazyLock::new(|| Table::new(LARGEST_SMALL_SIDE));

/// Returns the sets of `size` values whose sum is from `low` to `high`. Unless that range is empty,
/// both its ends must be sums that so many values can make.
///
/// The side must be at most 16. Grids share a table, so some sets may have values beyond the side.
#[inline]
pub fn combinations(side: usize, size: usize, low: i64, high: i64) -> &'static [u16] {
    if low > high {
        return &[];
    }
    let table: &Table = if side <= 9 { &UP_TO_9 } else { &UP_TO_16 };
    let row = &table.by_size[size];
    &row.sets[row.starts[low as usize]..row.starts[high as usize + 1]]
}

struct Table {
    by_size: Vec<Row>,
}

/// The sets of one size, in the order of their sums, so that a range of sums is one slice.
struct Row {
    sets: Vec<u16>,
    /// The sets with the sum `s` are `sets[starts[s]..starts[s + 1]]`.
    starts: Vec<usize>,
}

impl Table {
    fn new(side: usize) -> Self {
        let highest_sum = side * (side - 1) / 2;
        let mut by_size_and_sum = vec![vec![Vec::new(); highest_sum + 1]; side + 1];
        for set in 0..1_u64 << side {
            let sum: usize = set.values().sum();
            by_size_and_sum[set.size()][sum].push(set as u16);
        }
        let mut by_size = Vec::new();
        for by_sum in by_size_and_sum {
            let mut sets = Vec::new();
            let mut starts = vec![0];
            for list in by_sum {
                sets.extend(list);
                starts.push(sets.len());
            }
            by_size.push(Row { sets, starts });
        }
        Self { by_size }
    }
}
