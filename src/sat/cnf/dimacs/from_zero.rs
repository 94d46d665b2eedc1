//! A beginner's file that has a variable 0. To DIMACS that ends a clause, so `0 1 2 3 0` is two: an empty one, and `1 2 3`.

use super::read::Parsed;
use crate::sat::cnf::{ClauseSink, Formula, Lit, Var};

impl Parsed {
    /// What its author meant, with a clause on each line and every number raised by one. `None` unless the file
    /// has an empty clause that shares its line, or a `-0`.
    pub fn counted_from_zero(&self) -> Option<Self> {
        if self.negated_zeros.is_empty() && !self.formula.clauses().any(<[Lit]>::is_empty) {
            return None;
        }
        let positions = Vec::from_iter(0..self.lines.len());
        let by_line = || positions.chunk_by(|&a, &b| self.lines[a] == self.lines[b]);
        let has_an_empty = |pieces: &[usize]| {
            pieces.len() > 1
                && pieces
                    .iter()
                    .any(|&piece| self.formula.clause(piece).is_empty())
        };
        // No clause has one variable twice, so no line has more than two pieces.
        let has_zero = by_line().all(|pieces| pieces.len() <= 2)
            && by_line().any(|pieces| {
                has_an_empty(pieces)
                    || (pieces.len() > 1 && self.negated_zeros.binary_search(&pieces[0]).is_ok())
            });
        if !has_zero {
            return None;
        }
        let (mut formula, raised) = (Formula::default(), |lit: &Lit| {
            Var::from_index(lit.var().index() + 1).lit(lit.is_positive())
        });
        for pieces in by_line() {
            let mut clause = Vec::from_iter(
                pieces
                    .iter()
                    .flat_map(|&piece| self.formula.clause(piece))
                    .map(raised),
            );
            if let [before, _] = *pieces {
                clause.push(Var::from_index(0).lit(self.is_zero_positive(before, &clause)));
            }
            formula.add_clause(&clause);
        }
        let lines = by_line().map(|pieces| self.lines[pieces[0]]).collect();
        let flaws =
            vec!["its variables start at 0, which DIMACS reads as the end of a clause".into()];
        Some(Self {
            formula,
            lines,
            declared: self.declared,
            flaws,
            ..Self::default()
        })
    }

    /// A program that negates the number, and not its text, prints no `-0`. The other literals must then tell.
    fn is_zero_positive(&self, position: usize, others: &[Lit]) -> bool {
        match self.negated_zeros[..] {
            [] => others.len() != 1 && others.iter().all(|lit| lit.is_positive()),
            _ => self.negated_zeros.binary_search(&position).is_err(),
        }
    }
}
