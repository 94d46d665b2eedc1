//! A queue that takes an item only if a condition holds, without a jump on that condition.
//!
//! Whether a variable or a propagator is waiting already is as good as random. A processor that has to
//! guess at it loses more time than it takes to write the item every time, and count it only then.

#[derive(Clone)]
pub struct Queue<T> {
    /// A ring, whose length is a power of two. Some slot is always free.
    slots: Vec<T>,
    /// How many items have been taken, and how many have been added.
    taken: usize,
    added: usize,
}

impl<T: Copy + Default> Queue<T> {
    /// At most so many items may wait at a time.
    pub fn new(capacity: usize) -> Self {
        Self {
            slots: vec![T::default(); (capacity + 1).next_power_of_two()],
            taken: 0,
            added: 0,
        }
    }

    #[inline(always)]
    pub fn push_if(&mut self, condition: bool, item: T) {
        let slot = self.slot_of(self.added);
        self.slots[slot] = item;
        self.added += usize::from(condition);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        if self.taken == self.added {
            return None;
        }
        self.taken += 1;
        Some(self.slots[self.slot_of(self.taken - 1)])
    }

    #[inline(always)]
    fn slot_of(&self, count: usize) -> usize {
        count & (self.slots.len() - 1)
    }
}
