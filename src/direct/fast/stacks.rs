//! Many stacks of boards in one pool.
//!
//! The slot that was freed last is used next, so the pool stays small and in the cache.

use super::board::Board;

/// A stack: the slot of its top board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stack(u32);

impl Stack {
    /// Past the end of any pool.
    pub const EMPTY: Self = Self(u32::MAX);
}

pub struct Stacks {
    boards: Vec<Board>,
    /// For each slot, the rest of its stack.
    below: Vec<Stack>,
    unused: Stack,
}

impl Stacks {
    pub fn new() -> Self {
        // Enough for most batches. What is not used is never touched, and costs nothing.
        const SLOTS: usize = 4096;
        Self { boards: Vec::with_capacity(SLOTS), below: Vec::with_capacity(SLOTS), unused: Stack::EMPTY }
    }

    #[inline(always)]
    pub fn push(&mut self, stack: &mut Stack, board: Board) {
        if self.unused == Stack::EMPTY {
            self.grow();
        }
        let slot = self.unused;
        self.unused = std::mem::replace(&mut self.below[slot.0 as usize], *stack);
        self.boards[slot.0 as usize] = board;
        *stack = slot;
    }

    #[inline(always)]
    pub fn pop(&mut self, stack: &mut Stack) -> Option<&Board> {
        let slot = *stack;
        *stack = std::mem::replace(self.below.get_mut(slot.0 as usize)?, self.unused);
        self.unused = slot;
        Some(&self.boards[slot.0 as usize])
    }

    #[cold]
    fn grow(&mut self) {
        self.unused = Stack(self.boards.len() as u32);
        self.boards.push(Board::default());
        self.below.push(Stack::EMPTY);
    }
}
