//! Making somebody else's formula fit for our solvers.
//!
//! A solver keeps tables with an entry for every variable up to the highest, so one clause with
//! variable 99,000,000 would cost gigabytes. The *compact* formula numbers the variables that occur
//! from 1 on, in their old order. It also drops a literal that a clause repeats. Every clause keeps
//! its position, so a deduction can still be traced to its line of the file.
//!
//! ```text
//! the original       the compact formula
//! 500 -70 500 0      2 -1 0
//! 70 9000 0          1 3 0
//! ```

use super::{ClauseSink, Formula, Lit, Var};

/// A formula without gaps in its numbering, and the way back to the original's numbers.
#[derive(Clone, Debug)]
pub(crate) struct Compact {
    pub formula: Formula,
    pub renumbering: Renumbering,
}

/// The translation between an original's variables and the compact ones.
#[derive(Clone, Debug)]
pub(crate) struct Renumbering {
    /// The original of each compact variable. They rise.
    originals: Vec<Var>,
}

impl Compact {
    /// Each of the `further` variables gets a number too, even if it is in no clause.
    pub fn new(original: &Formula, further: impl IntoIterator<Item = Var>) -> Self {
        let mut originals = original.vars();
        originals.extend(further);
        originals.sort();
        originals.dedup();
        let renumbering = Renumbering { originals };

        let mut formula = Formula::with_capacity(original.len());
        // For each compact literal, the position of the last clause that had it.
        let mut last_seen_in = vec![usize::MAX; 2 * renumbering.len()];
        let mut clause = Vec::new();
        for (position, lits) in original.clauses().enumerate() {
            clause.clear();
            for &lit in lits {
                let lit = renumbering.compact(lit).expect("it occurs in a clause");
                if last_seen_in[lit.code()] != position {
                    last_seen_in[lit.code()] = position;
                    clause.push(lit);
                }
            }
            formula.add_clause(&clause);
        }
        Self {
            formula,
            renumbering,
        }
    }
}

impl Renumbering {
    /// How many variables there are.
    pub fn len(&self) -> usize {
        self.originals.len()
    }

    /// The original variables, in the order of their compact numbers.
    pub fn originals(&self) -> &[Var] {
        &self.originals
    }

    /// The compact literal for an original one, or `None` if its variable got no number.
    #[inline]
    pub fn compact(&self, original: Lit) -> Option<Lit> {
        let var = original.var();
        // Most formulas have no gaps, and then every variable keeps its number.
        if self.originals.get(var.index()) == Some(&var) {
            return Some(original);
        }
        let index = self.originals.binary_search(&var).ok()?;
        Some(Var::from_index(index).lit(original.is_positive()))
    }

    #[inline]
    pub fn original(&self, compact: Lit) -> Lit {
        self.originals[compact.var().index()].lit(compact.is_positive())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_is_renumbered_and_translates_back() {
        let lit = |number| Lit::from_dimacs(number).unwrap();
        let clauses = [vec![lit(500), lit(-70), lit(500)], vec![lit(70), lit(9000)]];
        let compact = Compact::new(&Formula::from_iter(clauses), []);
        assert_eq!(compact.formula.to_string(), "p cnf 3 2\n2 -1 0\n1 3 0\n");
        assert_eq!(compact.renumbering.original(lit(-3)), lit(-9000));
        assert_eq!(compact.renumbering.compact(lit(-500)), Some(lit(-2)));
        assert_eq!(compact.renumbering.compact(lit(2)), None);
    }
}
