//! Does a formula entail a clause? This is the one question that an audit puts to a SAT solver, and
//! it puts it many thousand times.
//!
//! A formula F *entails* a clause C if every model of F satisfies C, that is, if F ∧ ¬C has no
//! model. So we assume that each literal of C is false, and look for a conflict.
//!
//! For example, (¬a ∨ b) ∧ (¬b ∨ c) entails ¬a ∨ c: assume a and ¬c, and unit propagation reaches
//! a conflict. It does not entail a ∨ ¬c, as the model ¬a, ¬b, c shows.
//!
//! Unit propagation answers most questions. The others need a search, and some of those are hard
//! only until more have been answered. So each is first given a small allowance of conflicts, and
//! those that are left get a larger one. The search is `cdcl`'s, which keeps what it has learned
//! when it gives up.

use crate::base::search::{GaveUp, Meter, Silent};
use crate::sat::cdcl::{Cdcl, CdclOptions};
use crate::sat::cnf::auxiliaries::put_shown_first;
use crate::sat::cnf::{ClauseSink, Formula, Lit, Model, Propagator};

/// An allowance that leaves only the meter's own budget as a limit.
pub const UNLIMITED: u64 = u64::MAX;

/// The conflicts that one question may take, in each round over the questions that are still open.
pub const RISING_ALLOWANCES: [u64; 6] = [100, 1_000, 10_000, 100_000, 1_000_000, UNLIMITED];

/// The answer to whether the formula entails one clause.
pub enum Answer {
    /// Every model of the formula satisfies the clause.
    Entailed,
    /// This model of the formula makes the clause false.
    Countermodel(Model),
    /// The allowance ran out.
    Unknown,
}

/// A formula that can be asked what it entails. Clauses may be added between questions.
pub struct Entailment {
    /// Holds the formula as it was at first, without the clauses added since. It is `None` if unit
    /// propagation refutes that formula, which then entails everything.
    propagator: Option<Propagator>,
    /// The length of the propagator's trail without any assumption.
    root: usize,
    /// The first literal of the last clause asked about, which is still assumed to be false.
    /// Clauses come in runs that start alike, so this saves most of the propagation.
    assumed_false: Option<Lit>,
    /// How many variables the formula had at first. One propagation may set them all.
    var_count: usize,
    /// Holds the clauses until a search is needed, which may be never.
    unloaded: Formula,
    cdcl: Option<Cdcl>,
}

impl Entailment {
    pub fn new(formula: Formula, meter: &Meter) -> Result<Self, GaveUp> {
        meter.alarm().check()?;
        let propagator = Propagator::before(meter.alarm(), &formula)?;
        let root = propagator
            .as_ref()
            .map_or(0, |propagator| propagator.trail().len());
        Ok(Self {
            propagator,
            root,
            assumed_false: None,
            var_count: formula.var_count(),
            unloaded: formula,
            cdcl: None,
        })
    }

    /// Asks whether the formula entails the clause, with a search of at most `allowance` conflicts.
    /// It is an error if the meter's own budget runs out.
    pub fn ask(
        &mut self,
        clause: &[Lit],
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<Answer, GaveUp> {
        let starts_a_new_run = self.assumed_false.as_ref() != clause.first();
        if starts_a_new_run {
            meter.work(self.var_count)?;
        }
        if self.follows_by_propagation(clause) {
            return Ok(Answer::Entailed);
        }
        let cdcl = self.loaded_solver(meter)?;
        let negation = Vec::from_iter(clause.iter().map(|&lit| !lit));
        match meter.with_allowance(allowance, |meter| cdcl.solve(&negation, meter, &mut Silent)) {
            Ok(None) => {
                cdcl.add_clause(clause);
                Ok(Answer::Entailed)
            }
            Ok(Some(model)) => Ok(Answer::Countermodel(model)),
            Err(reason) if meter.outlasts(reason) => Ok(Answer::Unknown),
            Err(reason) => Err(reason),
        }
    }

    /// Whether unit propagation alone reaches a conflict once the clause is assumed to be false.
    pub fn follows_by_propagation(&mut self, clause: &[Lit]) -> bool {
        let Some(propagator) = &mut self.propagator else {
            return true;
        };
        let Some((&first, rest)) = clause.split_first() else {
            return false;
        };
        if self.assumed_false != Some(first) {
            propagator.undo_to(self.root);
            if propagator.assume(!first).is_err() {
                self.assumed_false = None;
                return true;
            }
            self.assumed_false = Some(first);
        }
        propagator.refutes(rest.iter().map(|&lit| !lit))
    }

    /// Returns the solver, and loads it if this is the first search.
    fn loaded_solver(&mut self, meter: &Meter) -> Result<&mut Cdcl, GaveUp> {
        if self.cdcl.is_none() {
            let formula = std::mem::take(&mut self.unloaded);
            let options = CdclOptions::default().belief(false);
            self.cdcl = Some(Cdcl::new(formula.into(), options, None, meter.alarm())?);
        }
        Ok(self.cdcl.as_mut().expect("the solver is loaded by now"))
    }
}

/// Whether a search of at most `allowance` conflicts shows that a few clauses have no model. They
/// are renumbered first, as they may be part of a large formula.
pub fn is_contradictory(
    clauses: &Formula,
    allowance: u64,
    meter: &mut Meter,
) -> Result<bool, GaveUp> {
    let (renumbered, _) = put_shown_first(clauses, 0, |_| None);
    let answer = Entailment::new(renumbered, meter)?.ask(&[], allowance, meter)?;
    Ok(matches!(answer, Answer::Entailed))
}

impl ClauseSink for Entailment {
    fn add_clause(&mut self, clause: &[Lit]) {
        match &mut self.cdcl {
            Some(cdcl) => cdcl.add_clause(clause),
            None => self.unloaded.add_clause(clause),
        }
    }
}
