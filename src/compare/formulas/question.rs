//! A formula as a comparison stores it, shuffles it and puts it to a solver.

use std::collections::HashMap;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::base::error::Error;
use crate::formats::text::Cnf;
use crate::sat::cnf::{ClauseSink, Compact, Formula, Lit, Model, Var};

/// A solver keeps tables for every variable up to the highest. So a formula keeps its own numbers
/// only if they leave out no more than this many.
const MOST_UNUSED_NUMBERS: usize = 100_000;

/// A formula, and what makes two of its models different.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub formula: Formula,
    /// Models count as different if they differ on one of these, which all occur in the formula.
    pub shown: Vec<Var>,
    /// Some further shown variable is in no clause. So if there is one model, there are two.
    pub has_free_variable: bool,
}

impl Question {
    /// Its models are those that [`Solver::count`](crate::cnf::Solver::count) counts.
    pub fn new(cnf: &Cnf) -> Result<Self, Error> {
        let all_shown = cnf.shown()?.unwrap_or_else(|| cnf.variables());
        let mut shown = cnf.formula().vars();
        let unused_numbers = cnf.formula().var_count() - shown.len();
        shown.retain(|&var| all_shown.contains(var));
        let question = Self {
            formula: cnf.formula().clone(),
            has_free_variable: all_shown.len() > shown.len(),
            shown,
        };
        Ok(if unused_numbers > MOST_UNUSED_NUMBERS {
            question.compact()
        } else {
            question
        })
    }

    /// The same question without gaps in its numbers, and without repeated literals.
    pub fn compact(&self) -> Self {
        let Compact {
            formula,
            renumbering,
        } = Compact::new(&self.formula, []);
        let compact_var = |var: &Var| Some(renumbering.compact(var.lit(true))?.var());
        Self {
            formula,
            shown: self.shown.iter().filter_map(compact_var).collect(),
            has_free_variable: self.has_free_variable,
        }
    }

    /// The clause that forbids this model, and those that are not different from it.
    pub fn blocking_clause(&self, model: &Model) -> Vec<Lit> {
        let opposite = |var: &Var| var.lit(!model.holds(var.lit(true)));
        self.shown.iter().map(opposite).collect()
    }

    /// The same question in disguise: its variables swap their numbers and flip their signs at
    /// random, and its clauses and their literals change places. It has as many models as before.
    pub fn shuffled(&self, random: &mut impl Rng) -> Self {
        let vars = self.formula.vars();
        let mut new_vars = vars.clone();
        new_vars.shuffle(random);
        let mut images = HashMap::new();
        for (var, new_var) in vars.into_iter().zip(new_vars) {
            images.insert(var, new_var.lit(random.random()));
        }

        let mut order = Vec::from_iter(0..self.formula.len());
        order.shuffle(random);
        let mut formula = Formula::default();
        for position in order {
            let mut clause = Vec::new();
            for lit in self.formula.clause(position) {
                let image = images[&lit.var()];
                clause.push(if lit.is_positive() { image } else { !image });
            }
            clause.shuffle(random);
            formula.add_clause(&clause);
        }
        Self {
            formula,
            shown: self.shown.iter().map(|var| images[var].var()).collect(),
            has_free_variable: self.has_free_variable,
        }
    }

    /// One byte for `has_free_variable`, and then four for each number. The shown variables come
    /// first, as if they were a clause, and as in DIMACS a 0 ends each clause.
    pub fn to_bytes(&self) -> Vec<u8> {
        let shown: Vec<Lit> = self.shown.iter().map(|var| var.lit(true)).collect();
        let mut bytes = vec![u8::from(self.has_free_variable)];
        for clause in [&shown[..]].into_iter().chain(self.formula.clauses()) {
            for number in clause.iter().map(|lit| lit.to_dimacs()).chain([0]) {
                bytes.extend(number.to_le_bytes());
            }
        }
        bytes
    }

    /// Undoes [`Self::to_bytes`].
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (numbers, _) = bytes[1..].as_chunks::<4>();
        let lit = |number: &[u8; 4]| Lit::from_dimacs(i32::from_le_bytes(*number));
        let mut clauses = numbers
            .split_inclusive(|number| *number == [0; 4])
            .map(|clause| Vec::from_iter(clause.iter().filter_map(lit)));
        let shown = clauses.next().unwrap_or_default();
        Self {
            formula: clauses.collect(),
            shown: shown.into_iter().map(Lit::var).collect(),
            has_free_variable: bytes[0] == 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::formula::Solver;
    use crate::solve::generate::random_source;

    fn question(text: &str) -> Question {
        Question::new(&text.parse().unwrap()).unwrap()
    }

    #[test]
    fn a_question_reads_back() {
        for text in ["p cnf 0 0\n", "p cnf 9 3\nc p show 2 0\n0\n-2 7 7 0\n0\n"] {
            let question = question(text);
            assert_eq!(Question::from_bytes(&question.to_bytes()), question);
        }
    }

    #[test]
    fn only_very_sparse_numbers_are_changed() {
        assert_eq!(question("111 -999 0").formula.var_count(), 999);
        assert_eq!(question("111 -9000000 0").formula.var_count(), 2);
    }

    #[test]
    fn a_shuffle_keeps_the_number_of_models() {
        let original = question("1 2 0\n-1 3 4 0\n-2 -3 0\n4 5 -1 0\n");
        let models =
            |question: &Question| Solver::default().count(&question.formula.clone().into(), 100);
        for stream in 0..10 {
            let copy = original.shuffled(&mut random_source(1, stream));
            assert_ne!(copy, original);
            assert_eq!(models(&copy), models(&original));
        }
    }
}
