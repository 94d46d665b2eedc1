//! The *clause arena*: the long clauses, end to end in one vector.
//!
//! That saves an allocation for each clause, and keeps them close together in memory. Nothing
//! separates one clause from the next, as a [`ClauseRef`] holds both its start and its length.
//! Deleting clauses closes the gaps, so every later clause moves, and whatever refers to one must
//! then be updated.
//!
//! ```text
//! position   0  1  2   3  4  5  6   7  8  9
//! before   [ a  b  c | d  e  f  g | h  i  j ]    the last clause has start 7 and length 3
//! after    [ a  b  c | h  i  j ]                 with the second deleted, it has start 3
//! ```

use crate::sat::cnf::Lit;

/// Where a clause is in the arena. An older clause compares as less than a newer one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClauseRef {
    start: u32,
    length: u32,
}

#[derive(Default)]
pub struct Arena {
    lits: Vec<Lit>,
}

impl Arena {
    #[inline]
    pub fn push(&mut self, clause: &[Lit]) -> ClauseRef {
        let start = self.lits.len() as u32;
        self.lits.extend_from_slice(clause);
        ClauseRef {
            start,
            length: clause.len() as u32,
        }
    }

    #[inline]
    pub fn get(&self, clause: ClauseRef) -> &[Lit] {
        &self.lits[clause.start as usize..][..clause.length as usize]
    }

    #[inline]
    pub fn get_mut(&mut self, clause: ClauseRef) -> &mut [Lit] {
        &mut self.lits[clause.start as usize..][..clause.length as usize]
    }

    /// Deletes some clauses, which must be sorted, and closes the gaps.
    pub fn delete<'a>(&mut self, deleted: &'a [ClauseRef]) -> Relocation<'a> {
        let mut shift = 0;
        let mut shifts = vec![shift];
        for (position, clause) in deleted.iter().enumerate() {
            shift += clause.length;
            shifts.push(shift);
            // The clauses between this deleted one and the next all move by the same distance.
            let start = (clause.start + clause.length) as usize;
            let end = match deleted.get(position + 1) {
                Some(next) => next.start as usize,
                None => self.lits.len(),
            };
            self.lits.copy_within(start..end, start - shift as usize);
        }
        self.lits.truncate(self.lits.len() - shift as usize);
        Relocation {
            deleted,
            shifts,
            first_gap: deleted.first().map_or(u32::MAX, |clause| clause.start),
        }
    }
}

/// Where the clauses are after a deletion.
pub struct Relocation<'a> {
    deleted: &'a [ClauseRef],
    /// A clause with `k` deleted clauses before it has moved down by `shifts[k]`.
    shifts: Vec<u32>,
    /// The clauses that start before this have not moved.
    first_gap: u32,
}

impl Relocation<'_> {
    /// Returns the clause's new place, or `None` if it was deleted.
    #[inline]
    pub fn follow(&self, clause: ClauseRef) -> Option<ClauseRef> {
        if clause.start < self.first_gap {
            return Some(clause);
        }
        match self
            .deleted
            .binary_search_by_key(&clause.start, |deleted| deleted.start)
        {
            Ok(_) => None,
            Err(deleted_before) => Some(ClauseRef {
                start: clause.start - self.shifts[deleted_before],
                length: clause.length,
            }),
        }
    }
}
