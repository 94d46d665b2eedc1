//! Where clauses come from. An encoder names the rule before each run of clauses that states it.

use crate::puzzle::{Cell, Digit, DigitSet, GroupId, Rules, Source};
use crate::sat::cnf::{ClauseSink, Lit, Var};

/// The rule that a run of clauses states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    CellHasDigit(Cell),
    CellHasOneDigit(Cell),
    DigitIsSomewhere(GroupId, Digit),
    DigitDoesNotRepeat(GroupId, Digit),
    /// The definition of a triad variable.
    Triad,
    /// The definition of a cell's order literals.
    Order(Cell),
    /// A primitive of this variant, cage or constraint.
    Stated(Source),
    ImpliedSum {
        first: Cell,
        size: usize,
        total: i64,
    },
    /// The clause on this line of the user's own formula.
    Own(u64),
    Given(Cell, Digit),
    /// The reduction found that there is no solution.
    Contradiction,
    /// A known solution is forbidden.
    Exclusion,
}

impl Origin {
    pub fn family(self, rules: &Rules) -> &'static str {
        match self {
            Self::CellHasDigit(_) => "a cell has a digit",
            Self::CellHasOneDigit(_) => "a cell has at most one digit",
            Self::DigitIsSomewhere(..) => "a digit is somewhere in a unit",
            Self::DigitDoesNotRepeat(..) => "a digit does not repeat",
            Self::Triad => "what the triads mean",
            Self::Order(_) => "what \"at most\" means",
            Self::Stated(Source::Variant(variant)) => variant.into(),
            Self::Stated(Source::Cage(_)) => "a cage has its sum",
            Self::Stated(Source::Constraint(index)) => rules.constraints()[index].kind().name(),
            Self::ImpliedSum { .. } => "sums that the cages imply",
            Self::Own(_) => "your own clauses",
            Self::Given(..) => "the givens",
            Self::Contradiction => "a contradiction among the givens",
            Self::Exclusion => "the excluded solution",
        }
    }
}

/// What an auxiliary variable stands for, within the rule being stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Helper {
    /// The digit is where this box or region meets this line.
    Triad {
        block: GroupId,
        line: GroupId,
        digit: Digit,
    },
    /// A cell's bits spell this digit.
    Holds(Cell, Digit),
    /// The open cells of a sum hold exactly these digits.
    Combination(DigitSet),
    DigitInSum(Digit),
    /// So many of a sum's open cells add up to this.
    RunningTotal(usize, i64),
    AtMost(Cell, Digit),
    /// So many of a sum's terms, from this cell on, add up to this or more.
    AtLeast {
        first: Cell,
        count: usize,
        total: i64,
    },
    /// This bit of a sum's term, less its least value, is set.
    TermBit(Cell, usize),
    /// An adder's output at this place is set.
    AdderBit(usize),
    /// After so many cells, an automaton is in this state.
    State(usize, i64),
    /// This cell takes an automaton from one state to another.
    Edge {
        cell: Cell,
        from: i64,
        to: i64,
    },
}

/// A clause sink that is told each origin, and may stop the encoder there.
pub trait OriginSink: ClauseSink {
    type Stop;

    fn begin(&mut self, origin: Origin) -> Result<(), Self::Stop>;

    /// Comes before the first clause that uses the variable.
    fn introduce(&mut self, _var: Var, _helper: Helper) {}

    /// Whether it takes "at most one" whole, through [`Self::add_set`], and not as clauses.
    const TAKES_SETS: bool = false;

    fn add_set(&mut self, _lits: &[Lit]) {}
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

impl<S: ClauseSink, Stop, F: FnMut(&mut S, Origin) -> Result<(), Stop>> OriginSink
    for Watched<'_, S, F>
{
    type Stop = Stop;

    #[inline]
    fn begin(&mut self, origin: Origin) -> Result<(), Stop> {
        (self.watch)(self.sink, origin)
    }
}
