//! Where clauses come from. An encoder names the rule before each run of clauses that states it.

use crate::cnf::{ClauseSink, Lit};
use crate::puzzle::{Cell, Digit, GroupId};

/// The rule that a run of clauses states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    CellHasDigit(Cell),
    CellHasOneDigit(Cell),
    DigitIsSomewhere(GroupId, Digit),
    DigitDoesNotRepeat(GroupId, Digit),
    Given(Cell, Digit),
    /// The reduction found that there is no solution.
    Contradiction,
}

/// A clause sink that is told each origin, and may stop the encoder there.
pub trait OriginSink: ClauseSink {
    type Stop;

    fn begin(&mut self, origin: Origin) -> Result<(), Self::Stop>;
}

/// Any sink, with a closure that sees it at each origin.
pub struct Watched<'a, S, F> {
    sink: &'a mut S,
    watch: F,
}

impl<'a, S: ClauseSink, Stop, F: FnMut(&mut S, Origin) -> Result<(), Stop>> Watched<'a, S, F> {
    pub fn new(sink: &'a mut S, watch: F) -> Self {
        Self { sink, watch }
    }
}

impl<S: ClauseSink, F> ClauseSink for Watched<'_, S, F> {
    #[inline]
    fn add_clause(&mut self, clause: &[Lit]) {
        self.sink.add_clause(clause);
    }
}

impl<S: ClauseSink, Stop, F: FnMut(&mut S, Origin) -> Result<(), Stop>> OriginSink for Watched<'_, S, F> {
    type Stop = Stop;

    #[inline]
    fn begin(&mut self, origin: Origin) -> Result<(), Stop> {
        (self.watch)(self.sink, origin)
    }
}
