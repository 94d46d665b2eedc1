//! Where an *engine*, which is one method of solving, hands in its solutions.
//!
//! A [`Tally`] counts them in an [`Answer`], which keeps the first two and checks every one against
//! the puzzle. A caller that wants to see them all adds a [`Listing`], which passes each solution
//! to a callback as soon as it is found.
//!
//! The engine `auto` gives another engine a limited number of steps. If they run out, a different
//! engine takes over and starts from the beginning, so it may find the same solutions again. If the
//! first finds A and B, and the second finds B, C and A, the listing delivers A, B and C once each.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::answer::{Answer, verify};
use crate::base::error::Error;
use crate::base::search::Halt;
use crate::puzzle::{Grid, Puzzle};

/// Counts the solutions of one search, and passes them on if they are being listed.
pub struct Tally<'a> {
    puzzle: &'a Puzzle,
    /// How many solutions are wanted.
    pub limit: u64,
    pub answer: Answer,
    pub listing: Option<Listing<'a>>,
}

impl<'a> Tally<'a> {
    #[inline]
    pub fn new(puzzle: &'a Puzzle, limit: u64) -> Self {
        Self {
            puzzle,
            limit,
            answer: Answer::NOTHING_FOUND,
            listing: None,
        }
    }

    /// Takes a solution. Returns `Halt::Enough` if the search should end.
    #[inline]
    pub fn take(&mut self, solution: &Grid) -> Result<(), Halt> {
        let wants_more = self.answer.take(self.puzzle, solution, self.limit);
        if let Some(listing) = &mut self.listing {
            listing.add(self.puzzle, solution)?;
        }
        wants_more
    }

    /// Counts from zero again, as another engine takes over. What was found so far is still
    /// checked, so that a fault in the first engine cannot pass unseen.
    pub fn start_again(&mut self) -> Result<(), Error> {
        let mut abandoned = std::mem::replace(&mut self.answer, Answer::NOTHING_FOUND);
        abandoned.close(self.puzzle, Ok(()))
    }

    /// Sets whether a listing remembers what it delivers from now on. It must, for as long as
    /// another engine may take over and find the same solutions again.
    pub fn remember_listed(&mut self, is_needed: bool) {
        if let Some(listing) = &mut self.listing {
            listing.may_start_again = is_needed;
        }
    }

    /// Whether there is a listing whose caller wants no more.
    pub fn is_listing_over(&self) -> bool {
        self.listing.as_ref().is_some_and(|listing| listing.is_over)
    }

    /// Checks the solutions that the answer has kept, and returns it. `end` says how the search
    /// ended, and is `Ok` if it saw every solution.
    #[inline]
    pub fn close(mut self, end: Result<(), Halt>) -> Result<Answer, Error> {
        self.answer.close(self.puzzle, end)?;
        if let Some(listing) = &self.listing {
            // The answer's count covers only the last engine. The listing's covers them all.
            self.answer.count = listing.count;
        }
        Ok(self.answer)
    }
}

/// Hands each solution to the caller once, even if the search starts again with another engine.
pub struct Listing<'a> {
    deliver: &'a mut dyn FnMut(&Grid) -> ControlFlow<()>,
    limit: u64,
    /// How many solutions have been delivered.
    count: u64,
    /// Whether the caller wants no more.
    is_over: bool,
    /// Whether to remember delivered solutions, as another engine may find them again.
    may_start_again: bool,
    remembered: HashSet<Vec<u8>>,
}

impl<'a> Listing<'a> {
    pub fn new(limit: u64, deliver: &'a mut dyn FnMut(&Grid) -> ControlFlow<()>) -> Self {
        Self {
            deliver,
            limit,
            count: 0,
            is_over: false,
            may_start_again: false,
            remembered: HashSet::new(),
        }
    }

    fn add(&mut self, puzzle: &Puzzle, solution: &Grid) -> Result<(), Halt> {
        // A wrong solution just ends the search. The answer has kept it, so `close` will report it.
        if verify(puzzle, solution).is_err() {
            return Err(Halt::Enough);
        }
        if self.remembered.contains(solution.values()) {
            return Ok(());
        }
        if self.may_start_again {
            self.remembered.insert(solution.values().to_vec());
        }
        self.count += 1;
        self.is_over = (self.deliver)(solution).is_break() || self.count == self.limit;
        if self.is_over {
            return Err(Halt::Enough);
        }
        Ok(())
    }
}
