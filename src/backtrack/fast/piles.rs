//! Many piles of postponed boards in one pool, each last in, first out.
//!
//! The slot that was freed last is used next, so the pool stays small and in the cache.

use super::board::Board;

/// A pile: the slot of its top board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pile(u32);

impl Pile {
    /// Past the end of any pool.
    pub const EMPTY: Self = Self(u32::MAX);
}

pub struct Piles {
    boards: Vec<Board>,
    /// For each slot, the rest of its pile.
    below: Vec<Pile>,
    unused: Pile,
}

impl Piles {
    pub fn new() -> Self {
        // Enough for most batches. What is not used is never touched, and costs nothing.
        const SLOTS: usize = 4096;
        Self {
            boards: Vec::with_capacity(SLOTS),
            below: Vec::with_capacity(SLOTS),
            unused: Pile::EMPTY,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, pile: &mut Pile, board: Board) {
        if self.unused == Pile::EMPTY {
            self.grow();
        }
        let slot = self.unused;
        self.unused = std::mem::replace(&mut self.below[slot.0 as usize], *pile);
        self.boards[slot.0 as usize] = board;
        *pile = slot;
    }

    #[inline(always)]
    pub fn pop(&mut self, pile: &mut Pile) -> Option<&Board> {
        let slot = *pile;
        *pile = std::mem::replace(self.below.get_mut(slot.0 as usize)?, self.unused);
        self.unused = slot;
        Some(&self.boards[slot.0 as usize])
    }

    #[cold]
    fn grow(&mut self) {
        self.unused = Pile(self.boards.len() as u32);
        self.boards.push(Board::default());
        self.below.push(Pile::EMPTY);
    }
}
