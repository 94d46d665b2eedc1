//! Ways to say "at most one of these literals is true".

mod pairwise;

use super::{ClauseSink, FreshVars, Lit};
use crate::names::parse_by_name;

/// An at-most-one scheme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Amo {
    /// A clause for each pair, and no auxiliary variable.
    #[default]
    Pairwise,
}

parse_by_name!(Amo, "at-most-one scheme");

impl Amo {
    #[inline]
    pub(crate) fn encode(self, lits: &[Lit], _fresh: &mut FreshVars, sink: &mut impl ClauseSink) {
        match self {
            Self::Pairwise => pairwise::encode(lits, sink),
        }
    }
}
