//! What DPLL guesses next. The last three rules are compared in João Marques-Silva, "The Impact of Branching Heuristics
//! in Propositional Satisfiability Algorithms" (1999).

use crate::base::names::parse_by_name;
use crate::sat::cnf::{Formula, Lit, Propagator};

/// A rule by which [`Backend::Dpll`](crate::Backend::Dpll) picks a literal to make true. A clause is *open* until
/// it is true, and its length is its free literals. Of equals, the lowest variable wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Branching {
    /// The first literal of the shortest open clause that has no negation: the cell with the fewest candidates.
    #[default]
    Fewest,
    /// The lowest free variable.
    FirstFree,
    /// Maximum occurrences in clauses of minimum size: the variable that is in most of the shortest open clauses, the
    /// way that it is in more of them.
    Mom,
    /// Dynamic largest individual sum: the literal that is in most open clauses.
    Dlis,
    /// The literal with the most weight, where an open clause of length k weighs 2⁻ᵏ.
    JeroslowWang,
}

parse_by_name!(Branching, "branching rule");

impl Branching {
    /// `None` once every variable has a value. `choices` are the formula's clauses without a negation.
    pub(crate) fn choose(
        self,
        formula: &Formula,
        choices: &[&[Lit]],
        state: &Propagator,
    ) -> Option<Lit> {
        let is_free = |lit: &Lit| state.value(*lit).is_none();
        let best = match self {
            Self::Fewest => {
                let open = choices
                    .iter()
                    .filter_map(|clause| Some((open_length(clause, state)?, clause)));
                open.min_by_key(|&(length, _)| length)
                    .and_then(|(_, clause)| clause.iter().copied().find(is_free))
            }
            Self::FirstFree => state.vars().map(|var| var.lit(true)).find(is_free),
            Self::Mom | Self::Dlis | Self::JeroslowWang => {
                let scores = self.scores(formula, state);
                let lits = state
                    .vars()
                    .flat_map(|var| [var.lit(true), var.lit(false)])
                    .filter(|lit| scores[lit.code()] > 0.0);
                lits.reduce(|best, lit| {
                    if scores[lit.code()] > scores[best.code()] {
                        lit
                    } else {
                        best
                    }
                })
            }
        };
        best.or_else(|| state.vars().map(|var| var.lit(false)).find(is_free))
    }

    /// By literal, for the three rules that keep score.
    pub(crate) fn scores(self, formula: &Formula, state: &Propagator) -> Vec<f64> {
        let open = || {
            formula
                .clauses()
                .filter_map(|clause| Some((open_length(clause, state)?, clause)))
        };
        let shortest = if self == Self::Mom {
            open().map(|(length, _)| length).min()
        } else {
            None
        };
        let mut scores = vec![0.0; 2 * state.vars().count()];
        for (length, clause) in
            open().filter(|&(length, _)| shortest.is_none_or(|shortest| length == shortest))
        {
            let weight = if self == Self::JeroslowWang {
                0.5_f64.powi(length as i32)
            } else {
                1.0
            };
            clause
                .iter()
                .filter(|&&lit| state.value(lit).is_none())
                .for_each(|lit| scores[lit.code()] += weight);
        }
        if self == Self::Mom {
            for both in scores.chunks_exact_mut(2) {
                let sum = both[0] + both[1];
                both.copy_from_slice(&if both[0] >= both[1] {
                    [sum, 0.0]
                } else {
                    [0.0, sum]
                });
            }
        }
        scores
    }
}

fn open_length(clause: &[Lit], state: &Propagator) -> Option<usize> {
    clause
        .iter()
        .try_fold(0, |length, &lit| match state.value(lit) {
            Some(true) => None,
            Some(false) => Some(length),
            None => Some(length + 1),
        })
}
