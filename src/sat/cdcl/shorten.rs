//! *Shortening*: naming one cause in a learned clause, in place of several of its effects.
//!
//! Let the variable y say that a cell holds 5. Making it true makes dozens of variables false: the
//! cell's other digits, and 5 elsewhere in its row, column and box. Each such x is false by a clause
//! ¬x ∨ ¬y, and we call y its *cause*. A *learned clause*, which the solver derives from a conflict,
//! often has several literals with the same cause. Resolving with those binary clauses puts the one
//! literal ¬y in their place.
//!
//! The result is shorter, but also weaker: it applies only when y is true, and not whenever those
//! literals are false for other reasons. So a literal that is alone with its cause stays as it is.
//!
//! **Invariant.** A variable is false from the same level as its cause is true, because the solver
//! propagates before it decides again. So the clause keeps its levels, and its backjump.
//!
//! **Example.** y has made a and b false, and z has made c false. The learned clause ¬u ∨ a ∨ b ∨ c
//! becomes ¬u ∨ c ∨ ¬y.

use super::trail::{Reason, Trail};
use crate::sat::cnf::{Lit, Var};

/// The true variable that has made this one false by a binary clause, if there is one.
#[inline]
pub fn cause_of(var: Var, trail: &Trail) -> Option<Var> {
    match trail.reason(var) {
        Reason::Binary(antecedent)
            if !antecedent.is_positive() && trail.is_false(var.lit(true)) =>
        {
            Some(antecedent.var())
        }
        _ => None,
    }
}

/// The working memory, which is kept only so that it need not be allocated for each conflict.
#[derive(Default)]
pub struct Shortener {
    /// For each variable, how many of the clause's literals it has caused.
    effects: Vec<u32>,
    /// The variables that have caused any.
    causes: Vec<Var>,
}

impl Shortener {
    /// Shortens a clause whose literals are all false. The first is the one that the clause will
    /// force, so it stays.
    pub fn shorten(&mut self, clause: &mut Vec<Lit>, trail: &Trail) {
        self.effects.resize(trail.var_count(), 0);
        for lit in &clause[1..] {
            if let Some(cause) = cause_of(lit.var(), trail) {
                if self.effects[cause.index()] == 0 {
                    self.causes.push(cause);
                }
                self.effects[cause.index()] += 1;
            }
        }
        let first = clause[0];
        let has_several_effects = |cause: Var| self.effects[cause.index()] > 1;
        clause.retain(|&lit| {
            lit == first || !cause_of(lit.var(), trail).is_some_and(has_several_effects)
        });
        for cause in self.causes.drain(..) {
            let effects = std::mem::take(&mut self.effects[cause.index()]);
            if effects > 1 && !clause.contains(&cause.lit(false)) {
                clause.push(cause.lit(false));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_names_y_but_not_z() {
        let [y, z, u, a, b, c] = [0, 1, 2, 3, 4, 5].map(|index| Var::from_index(index).lit(true));
        let mut trail = Trail::new(6);
        trail.decide(y);
        trail.assign(!a, Reason::Binary(!y));
        trail.assign(!b, Reason::Binary(!y));
        trail.decide(z);
        trail.assign(!c, Reason::Binary(!z));
        trail.decide(u);

        let mut shortener = Shortener::default();
        for mut clause in [vec![!u, a, b, c], vec![!u, a, c, !y, b]] {
            shortener.shorten(&mut clause, &trail);
            assert_eq!(clause, [!u, c, !y]);
        }
    }
}
