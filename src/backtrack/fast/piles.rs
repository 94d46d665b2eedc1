//! A pile of postponed boards for each lane, all in one pool.
//!
//! A *pile* is last in, first out. (In Sudoku, "stack" already means three boxes.) Each is a linked
//! list through the slots of the pool, so a whole pile changes lanes by copying one number. The
//! unused slots are one more such list. The slot that was freed last is used next, which keeps the
//! pool small and in the cache.
//!
//! ```text
//! slot     0      1      2      3         the pile that starts at slot 3 is C on top of A
//! board    A      B      -      C         the pile that starts at slot 1 is B
//! below    end    end    end    0         the unused list starts at slot 2
//! ```

use super::board::Board;

/// A pile, named by the slot of its top board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pile(u32);

impl Pile {
    /// This slot is past the end of any pool.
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
        /// This is enough for most batches. Memory that is never touched costs nothing.
        const SLOTS: usize = 4096;
        Self {
            boards: Vec::with_capacity(SLOTS),
            below: Vec::with_capacity(SLOTS),
            unused: Pile::EMPTY,
        }
    }

    /// Moves the top slot of the unused list onto a pile, and puts the board in it.
    #[inline(always)]
    pub fn push(&mut self, pile: &mut Pile, board: Board) {
        if self.unused == Pile::EMPTY {
            self.add_slot();
        }
        let top = self.unused;
        let slot = top.0 as usize;
        self.unused = self.below[slot];
        self.below[slot] = *pile;
        self.boards[slot] = board;
        *pile = top;
    }

    /// Moves the top slot of a pile onto the unused list, and returns its board. Returns `None` if
    /// the pile is empty.
    #[inline(always)]
    pub fn pop(&mut self, pile: &mut Pile) -> Option<&Board> {
        let top = *pile;
        let slot = top.0 as usize;
        let below = self.below.get_mut(slot)?;
        *pile = *below;
        *below = self.unused;
        self.unused = top;
        Some(&self.boards[slot])
    }

    #[cold]
    fn add_slot(&mut self) {
        self.unused = Pile(self.boards.len() as u32);
        self.boards.push(Board::default());
        self.below.push(Pile::EMPTY);
    }
}
