//! What DPLL guesses next. The last three rules are compared in João Marques-Silva, "The Impact of
//! Branching Heuristics in Propositional Satisfiability Algorithms" (1999).
//!
//! For example, take (1 ∨ 2), (¬1 ∨ 3), (¬1 ∨ 3 ∨ 4) and (2 ∨ 3 ∨ ¬4), with nothing set.
//!
//! | rule | the best score | its guess |
//! |---|---|---|
//! | MOM | Variable 1 is in both of the shortest clauses, once each way. | 1 |
//! | DLIS | The literal 3 is in three clauses. | 3 |
//! | Jeroslow–Wang | The literal 3 weighs 1/4 + 1/8 + 1/8. | 3 |

use crate::base::keys::Named;
use crate::base::names::parse_by_name;
use crate::sat::cnf::{Formula, Lit, Propagator};

/// A rule by which [`Backend::Dpll`](crate::Backend::Dpll) picks a literal to make true. A clause
/// is *open* until it is true, and its length is the number of its free literals. In a tie, the
/// lowest variable wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Branching {
    /// The first literal of the shortest open clause that has no negation: the cell with the
    /// fewest candidates.
    #[default]
    Fewest,
    /// The lowest free variable.
    FirstFree,
    /// Maximum occurrences in clauses of minimum size: the variable that is in most of the shortest
    /// open clauses, with the sign that it has in more of them.
    Mom,
    /// Dynamic largest individual sum: the literal that is in most open clauses.
    Dlis,
    /// The literal with the most weight, where an open clause of length k weighs 2⁻ᵏ.
    JeroslowWang,
}

parse_by_name!(Branching, "branching rule");

impl Named for Branching {}

impl Branching {
    /// Returns `None` once every variable has a value. `choices` are the formula's clauses that
    /// have no negation.
    pub(crate) fn choose(
        self,
        formula: &Formula,
        choices: &[&[Lit]],
        state: &Propagator,
    ) -> Option<Lit> {
        let first_free = |sign: bool| {
            let mut lits = state.vars().map(|var| var.lit(sign));
            lits.find(|&lit| state.value(lit).is_none())
        };
        let best = match self {
            Self::Fewest => first_of_shortest(choices, state),
            Self::FirstFree => first_free(true),
            Self::Mom | Self::Dlis | Self::JeroslowWang => {
                highest_scoring(&self.scores(formula, state), state)
            }
        };
        // If the rule has no preference, any variable that is left is made false.
        best.or_else(|| first_free(false))
    }

    /// The score of each literal, at the index [`Lit::code`], for the three rules that keep score.
    pub(crate) fn scores(self, formula: &Formula, state: &Propagator) -> Vec<f64> {
        match self {
            Self::Mom => mom_scores(formula, state),
            Self::JeroslowWang => weigh(formula, state, |length| 0.5_f64.powi(length as i32)),
            Self::Dlis | Self::Fewest | Self::FirstFree => weigh(formula, state, |_| 1.0),
        }
    }
}

/// The first free literal of the shortest open clause.
fn first_of_shortest(clauses: &[&[Lit]], state: &Propagator) -> Option<Lit> {
    let mut shortest: &[Lit] = &[];
    let mut shortest_length = usize::MAX;
    for &clause in clauses {
        if let Some(length) = open_length(clause, state)
            && length < shortest_length
        {
            shortest = clause;
            shortest_length = length;
        }
    }
    let mut lits = shortest.iter().copied();
    lits.find(|&lit| state.value(lit).is_none())
}

/// Returns `None` if every score is zero.
fn highest_scoring(scores: &[f64], state: &Propagator) -> Option<Lit> {
    let mut best = None;
    let mut highest = 0.0;
    for var in state.vars() {
        for lit in [var.lit(true), var.lit(false)] {
            if scores[lit.code()] > highest {
                best = Some(lit);
                highest = scores[lit.code()];
            }
        }
    }
    best
}

/// Gives each free literal the total weight of its open clauses. A clause's weight depends on its
/// length.
fn weigh(formula: &Formula, state: &Propagator, weight_of: impl Fn(usize) -> f64) -> Vec<f64> {
    let mut scores = vec![0.0; 2 * state.vars().count()];
    for clause in formula.clauses() {
        let weight = open_length(clause, state).map_or(0.0, &weight_of);
        if weight == 0.0 {
            continue;
        }
        for &lit in clause {
            if state.value(lit).is_none() {
                scores[lit.code()] += weight;
            }
        }
    }
    scores
}

/// Counts each variable's places in the shortest open clauses. Its more frequent literal gets that
/// count, and the other gets zero.
fn mom_scores(formula: &Formula, state: &Propagator) -> Vec<f64> {
    let lengths = formula
        .clauses()
        .filter_map(|clause| open_length(clause, state));
    let shortest = lengths.min();
    let mut scores = weigh(formula, state, |length| f64::from(Some(length) == shortest));
    // The two literals of a variable have neighbouring codes.
    for pair in scores.chunks_exact_mut(2) {
        let total = pair[0] + pair[1];
        let more_frequent = if pair[0] >= pair[1] { 0 } else { 1 };
        pair.fill(0.0);
        pair[more_frequent] = total;
    }
    scores
}

/// The number of a clause's free literals, or `None` if the clause is already true.
fn open_length(clause: &[Lit], state: &Propagator) -> Option<usize> {
    let mut length = 0;
    for &lit in clause {
        match state.value(lit) {
            Some(true) => return None,
            Some(false) => {}
            None => length += 1,
        }
    }
    Some(length)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::search::Alarm;

    #[test]
    fn the_worked_example_is_right() {
        let formula: Formula = "1 2 0\n-1 3 0\n-1 3 4 0\n2 3 -4 0".parse().unwrap();
        let (state, _) = Propagator::start(&formula, &Alarm::default()).unwrap();
        let guess = |rule: Branching| rule.choose(&formula, &[], &state).unwrap().to_dimacs();
        let rules = [Branching::Mom, Branching::Dlis, Branching::JeroslowWang];
        assert_eq!(rules.map(guess), [1, 3, 3]);
    }
}
