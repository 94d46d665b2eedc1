//! "Two cells are one of these pairs", three ways. Sizes are for cells with n digits each.

mod direct;
mod order;
mod support;

use super::statement::Statement;
use crate::base::names::parse_by_name;
use crate::encode::OriginSink;
use crate::puzzle::Pair;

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

parse_by_name!(PairEncoding, "pair encoding");

pub(super) fn write<S: OriginSink>(
    pair: &Pair,
    encoding: PairEncoding,
    out: &mut Statement<S>,
) -> Result<(), S::Stop> {
    match encoding {
        PairEncoding::Direct => direct::write(pair, out),
        PairEncoding::Support => support::write(pair, out),
        PairEncoding::Order => order::write(pair, out),
    }
}
