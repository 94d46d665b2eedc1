//! The choices that make a formula.

use super::error::EncodeError;
use crate::base::names::parse_by_name;
use crate::sat::cnf::Amo;

/// Which variables and clauses state the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Encoding {
    /// Each cell has a digit, and no digit is twice in a group.
    Minimal,
    /// Also, no cell has two digits.
    Efficient,
    /// Also, every digit is somewhere in each unit.
    #[default]
    Extended,
    /// As extended, through a variable for each digit in each box's part of a row or column.
    Triad,
    /// A cell's digit as a binary number.
    Binary,
}

impl Encoding {
    /// Whether it has the redundant clauses that every digit is somewhere in a unit.
    pub(super) fn says_somewhere(self) -> bool {
        matches!(self, Self::Extended | Self::Triad)
    }
}

/// How much is worked out before the formula is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Reduce {
    /// Nothing: the textbook formula, and a unit clause for each given.
    #[default]
    None,
    /// Givens, and the candidates that they strike out, get no variables.
    Givens,
    /// Naked and hidden singles are filled first, and then treated as givens.
    Singles,
}

/// How a relation between two cells, such as a step of a thermometer, becomes clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum PairEncoding {
    /// A clause against each pair that is not allowed.
    Direct,
    /// For each digit, a clause that the other cell holds one of its partners.
    #[default]
    Support,
    /// A clause against each rectangle of pairs, in literals that say "at most".
    Order,
}

/// How a sum, such as that of a cage or an arrow, becomes clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum SumEncoding {
    /// A variable for each set of different digits that makes the sum. A sum with weights, or whose
    /// digits may repeat, has no such sets, and is written as by `Totalizer`.
    #[default]
    Combinations,
    /// A variable for each total that the cells so far can have, which implies the next.
    RunningTotal,
    /// The same totals as a decision diagram, which also propagates backwards.
    Diagram,
    /// A tree of partial sums, each in literals that say "at most".
    Totalizer,
    /// Binary adders.
    Adder,
}

parse_by_name!(Encoding, "encoding");
parse_by_name!(Reduce, "reduce level");
parse_by_name!(PairEncoding, "pair encoding");
parse_by_name!(SumEncoding, "sum encoding");

/// Options for an [`Encoder`](super::Encoder). The default is the textbook's extended formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct EncodeOptions {
    pub(crate) encoding: Encoding,
    pub(crate) amo: Amo,
    pub(crate) reduce: Reduce,
    pub(crate) pair: PairEncoding,
    pub(crate) sum: SumEncoding,
    pub(crate) max_clauses: u64,
}

impl EncodeOptions {
    pub(crate) const DEFAULT_MAX_CLAUSES: u64 = 50_000_000;

    /// Chooses the encoding.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Chooses how "at most one" is written.
    pub fn amo(self, amo: Amo) -> Self {
        Self { amo, ..self }
    }

    /// Chooses how much is worked out first.
    pub fn reduce(self, reduce: Reduce) -> Self {
        Self { reduce, ..self }
    }

    /// Chooses how a relation between two cells is written.
    pub fn pair(self, pair: PairEncoding) -> Self {
        Self { pair, ..self }
    }

    /// Chooses how a sum is written.
    pub fn sum(self, sum: SumEncoding) -> Self {
        Self { sum, ..self }
    }

    /// Changes the size past which a formula is refused, 50 million clauses by default.
    pub fn max_clauses(self, max_clauses: u64) -> Self {
        Self {
            max_clauses,
            ..self
        }
    }

    /// Refuses a mix of options that has no meaning.
    pub(crate) fn check(&self) -> Result<(), EncodeError> {
        if self.encoding == Encoding::Binary && self.amo != Amo::Pairwise {
            let message = format!(
                "the binary encoding states no at-most-one, so amo={} has no meaning for it",
                self.amo
            );
            return Err(EncodeError(message.into()));
        }
        Ok(())
    }
}

impl Default for EncodeOptions {
    fn default() -> Self {
        Self {
            encoding: Encoding::default(),
            amo: Amo::default(),
            reduce: Reduce::default(),
            pair: PairEncoding::default(),
            sum: SumEncoding::default(),
            max_clauses: Self::DEFAULT_MAX_CLAUSES,
        }
    }
}
