//! The one question that an audit puts to a SAT solver, many thousand times: can this clause be false?
//!
//! Unit propagation answers most of them. Of the others, some are hard only until more have been answered. So each is
//! first given a small allowance of conflicts, and those that are left get more. The search is `cdcl`'s, which keeps what
//! it has learned when it gives up.

use crate::base::search::{GaveUp, Meter, Silent};
use crate::sat::cdcl::{Cdcl, CdclOptions};
use crate::sat::cnf::{ClauseSink, Formula, Lit, Model, Propagator};

pub const RISING_ALLOWANCES: [u64; 6] = [100, 1_000, 10_000, 100_000, 1_000_000, u64::MAX];

pub enum Answer {
    /// Every model of the formula satisfies the clause.
    Implied,
    /// This one does not.
    Broken(Model),
    /// The allowance ran out.
    Unknown,
}

pub struct Solver {
    /// Has the first clauses only. `None` if it finds that they have no model.
    propagator: Option<Propagator>,
    /// The length of its trail without any assumption.
    root: usize,
    /// Clauses come in runs that start alike, so the assumption that the first literal is false is kept.
    first: Option<Lit>,
    /// The clauses, until a search is needed.
    unloaded: Formula,
    cdcl: Option<Cdcl>,
}

impl Solver {
    pub fn new(formula: Formula, meter: &Meter) -> Result<Self, GaveUp> {
        let propagator = Propagator::before(meter.alarm(), &formula)?;
        let root = propagator
            .as_ref()
            .map_or(0, |propagator| propagator.trail().len());
        Ok(Self {
            propagator,
            root,
            first: None,
            unloaded: formula,
            cdcl: None,
        })
    }

    /// It is an error if the meter's own budget runs out.
    pub fn try_to_break(
        &mut self,
        clause: &[Lit],
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<Answer, GaveUp> {
        if self.first.as_ref() != clause.first() {
            meter.alarm().check()?;
        }
        if self.follows_by_propagation(clause) {
            return Ok(Answer::Implied);
        }
        let cdcl = match &mut self.cdcl {
            Some(cdcl) => cdcl,
            None => {
                let formula = std::mem::take(&mut self.unloaded);
                self.cdcl.insert(Cdcl::new(
                    formula.into(),
                    CdclOptions::default().belief(false),
                    None,
                    meter.alarm(),
                )?)
            }
        };
        let negation = Vec::from_iter(clause.iter().map(|&lit| !lit));
        match meter.with_allowance(allowance, |meter| cdcl.solve(&negation, meter, &mut Silent)) {
            Ok(None) => {
                cdcl.add_clause(clause);
                Ok(Answer::Implied)
            }
            Ok(Some(model)) => Ok(Answer::Broken(model)),
            Err(reason) if meter.outlasts(reason) => Ok(Answer::Unknown),
            Err(reason) => Err(reason),
        }
    }

    pub fn follows_by_propagation(&mut self, clause: &[Lit]) -> bool {
        let Some(propagator) = &mut self.propagator else {
            return true;
        };
        let Some((&first, rest)) = clause.split_first() else {
            return false;
        };
        if self.first != Some(first) {
            propagator.undo_to(self.root);
            self.first = propagator.assume(!first).is_ok().then_some(first);
        }
        self.first.is_none() || propagator.refutes(rest.iter().map(|&lit| !lit))
    }
}

impl ClauseSink for Solver {
    fn add_clause(&mut self, clause: &[Lit]) {
        match &mut self.cdcl {
            Some(cdcl) => cdcl.add_clause(clause),
            None => self.unloaded.add_clause(clause),
        }
    }
}
