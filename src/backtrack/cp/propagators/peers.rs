//! Which cells may not repeat each other's digit.

use crate::backtrack::cp::store::{CellId, Lists};
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Cell, Rules};

/// Up to this side, each cell's peers are also kept as bits.
pub const LARGEST_WITH_BITS: usize = 16;

pub struct Peers {
    /// Ascending.
    lists: Lists<CellId>,
    bits: Vec<[u64; 4]>,
}

impl Peers {
    pub fn new(rules: &Rules, alarm: &Alarm) -> Result<Self, GaveUp> {
        let (side, mut lists, mut bits) = (rules.side(), Lists::new(), Vec::new());
        let mut words = vec![0_u64; (side * side).div_ceil(64).max(4)];
        for cell in Cell::all(side) {
            if cell.column() == 0 && side > LARGEST_WITH_BITS {
                alarm.check()?;
            }
            rules
                .peers_by_group(cell)
                .for_each(|peer| words[peer.index(side) / 64] |= 1 << (peer.index(side) % 64));
            bits.extend(words.first_chunk().filter(|_| side <= LARGEST_WITH_BITS));
            lists.push(cells_of(&words));
            words.fill(0);
        }
        Ok(Self { lists, bits })
    }

    #[inline]
    pub fn of(&self, cell: CellId) -> &[CellId] {
        self.lists.of(cell)
    }

    #[inline]
    pub fn are_peers(&self, a: CellId, b: CellId) -> bool {
        match self.bits.get(a.index()) {
            Some(words) => words[b.index() / 64 % 4] >> (b.index() % 64) & 1 == 1,
            None => self.of(a).binary_search(&b).is_ok(),
        }
    }

    /// Visits the cells that are peers of all of these, of which there is at least one.
    #[inline]
    pub fn for_common<E>(
        &self,
        cells: impl Iterator<Item = CellId>,
        mut visit: impl FnMut(CellId) -> Result<(), E>,
    ) -> Result<(), E> {
        let both = |all: [u64; 4], cell: CellId| {
            std::array::from_fn(|word| all[word] & self.bits[cell.index()][word])
        };
        for (word, mut bits) in cells.fold([u64::MAX; 4], both).into_iter().enumerate() {
            while bits != 0 {
                visit(CellId::new(64 * word + bits.trailing_zeros() as usize))?;
                bits &= bits - 1;
            }
        }
        Ok(())
    }
}

fn cells_of(words: &[u64]) -> impl Iterator<Item = CellId> {
    words.iter().enumerate().flat_map(|(word, &(mut bits))| {
        std::iter::from_fn(move || {
            let lowest =
                (bits != 0).then(|| CellId::new(64 * word + bits.trailing_zeros() as usize));
            bits &= bits.wrapping_sub(1);
            lowest
        })
    })
}
