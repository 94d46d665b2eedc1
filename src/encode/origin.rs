//! What a formula's parts are for: the rule that each clause states, and the meaning of each
//! auxiliary variable. A solver needs neither. They let us explain a formula, and count its parts.

use crate::puzzle::{Cell, Digit, DigitSet, GroupId, Rules, Source};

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
    /// A sum that follows from the cages, over `size` cells that start with `first`.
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
    /// Names the kind of rule, under which a summary groups the clauses.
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
#[derive(Clone, Copy)]
pub enum Auxiliary {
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
    /// One of the open cells of a sum holds this digit.
    DigitInSum(Digit),
    /// The first so many of a sum's open cells add up to this total.
    RunningTotal(usize, i64),
    /// The cell holds this digit or a smaller one.
    AtMost(Cell, Digit),
    /// `count` terms of a sum, starting with the cell `first`, add up to `total` or more.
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
    Edge { cell: Cell, from: i64, to: i64 },
}
