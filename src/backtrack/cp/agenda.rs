//! The agenda: which propagators are waiting to run.
//!
//! A propagator *watches* some cells, which are its *scope*. A change to any of them wakes it. The
//! propagators are numbered from the cheapest, and the lowest number that is awake runs next. So a
//! costly one runs only when the cheap ones have nothing more to remove.
//!
//! The set of those awake is kept as bits: propagator `p` is bit `p % 64` of word `p / 64`.

use smallvec::SmallVec;

use super::cell_id::{CellId, ListPerCell};

#[derive(Clone)]
pub struct Agenda {
    awake: Vec<u64>,
    watchers: ListPerCell<Watchers>,
}

/// Those of a cell's watchers that share a word of [`Agenda::awake`]. One OR wakes them all.
#[derive(Clone, Copy)]
struct Watchers {
    word: u32,
    bits: u64,
}

impl Agenda {
    /// Takes the scope of each propagator. They all start awake.
    pub fn new(cell_count: usize, scopes: &[&[CellId]]) -> Self {
        let mut awake = vec![0; scopes.len().div_ceil(64)];
        let mut by_cell = vec![SmallVec::<[Watchers; 4]>::new(); cell_count];
        for (propagator, &scope) in scopes.iter().enumerate() {
            let word = propagator as u32 / 64;
            let bit = 1 << (propagator % 64);
            awake[word as usize] |= bit;
            for cell in scope {
                let list = &mut by_cell[cell.index()];
                match list.last_mut() {
                    Some(last) if last.word == word => last.bits |= bit,
                    _ => list.push(Watchers { word, bits: bit }),
                }
            }
        }
        let mut watchers = ListPerCell::new();
        for list in &by_cell {
            watchers.push(list.iter().copied());
        }
        Self { awake, watchers }
    }

    #[inline]
    pub fn wake_watchers_of(&mut self, cell: CellId) {
        for watchers in self.watchers.of(cell) {
            self.awake[watchers.word as usize] |= watchers.bits;
        }
    }

    /// Takes the cheapest propagator off the agenda. Returns `None` if none is awake.
    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        for (word, bits) in self.awake.iter_mut().enumerate() {
            if *bits != 0 {
                let lowest = bits.trailing_zeros() as usize;
                *bits &= *bits - 1;
                return Some(64 * word + lowest);
            }
        }
        None
    }

    #[inline]
    pub fn remove(&mut self, propagator: usize) {
        self.awake[propagator / 64] &= !(1 << (propagator % 64));
    }

    pub fn clear(&mut self) {
        self.awake.fill(0);
    }
}
