//! What a reader remembers from one puzzle to the next.
//!
//! The context has no behaviour of its own. It is three parts, which know nothing of one another. A
//! format's `read` function is handed all three, and passes on just the part that a helper needs. A
//! format's `starts` function gets only a read-only view, which is `Upcoming`.

use super::assembler::Assembler;
use super::beside::remarks::Remarks;
use super::seen::Seen;
use crate::formats::text::ReadOptions;

pub struct Context {
    /// The cells go here, and come back as a puzzle.
    pub assembler: Assembler,
    /// The keys and leftovers go here.
    pub remarks: Remarks,
    /// This records what kind of text it has been so far.
    pub seen: Seen,
}

impl Context {
    pub fn new(options: ReadOptions) -> Self {
        Self {
            assembler: Assembler::new(options),
            remarks: Remarks::default(),
            seen: Seen::default(),
        }
    }
}
