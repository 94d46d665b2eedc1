//! varisat 0.2.2, a clause-learning solver, kept away from its ways to panic:
//!
//! - A proof must be attached before the first clause.
//! - A DRAT proof allows neither assumptions nor a clause added after solving.
//! - A solver whose search was aborted cannot be used again.

use std::io::Write;

use varisat::{ExtendFormula, ProofFormat, Solver};

use super::Session;
use super::proof_monitor::ProofMonitor;
use crate::base::error::Error;
use crate::base::search::{Counters, GaveUp, Meter};
use crate::sat::cnf::{Formula, Lit, Model, Var};

pub struct Varisat {
    solver: Solver<'static>,
    monitor: Option<ProofMonitor>,
    clause: Vec<varisat::Lit>,
}

impl Varisat {
    /// A proof slows the search, so the cheapest one that serves the meter is attached, or none.
    pub fn load(formula: &Formula, is_incremental: bool, meter: &Meter) -> Result<Self, GaveUp> {
        let counts = needs_conflicts(meter);
        let monitor =
            (counts || meter.alarm().is_armed()).then(|| ProofMonitor::new(counts, meter));
        let format = if counts || is_incremental {
            ProofFormat::Varisat
        } else {
            ProofFormat::BinaryDrat
        };
        let proof = monitor.clone().map(|monitor| (monitor, format));
        Ok(Self {
            monitor,
            ..Self::with_proof(formula, proof, meter)?
        })
    }

    /// Whether the proof that was attached is enough for another meter.
    pub fn can_serve(&self, meter: &Meter) -> bool {
        match &self.monitor {
            Some(monitor) => monitor.counts_conflicts() || !needs_conflicts(meter),
            None => !needs_conflicts(meter) && !meter.alarm().is_armed(),
        }
    }

    /// Assumptions hold until the next call. The solver must have been loaded as incremental.
    pub fn assume(&mut self, assumptions: &[Lit]) {
        self.solver.assume(
            &assumptions
                .iter()
                .copied()
                .map(to_varisat)
                .collect::<Vec<_>>(),
        );
    }

    /// A model, or `None` if there is none. After giving up, the solver must be dropped.
    pub fn search(&mut self, meter: &mut Meter) -> Result<Option<Model>, GaveUp> {
        if let Some(monitor) = &self.monitor {
            monitor.limit_to(meter);
        }
        let verdict = self.solver.solve();
        if let Some(conflicts) = self.monitor.as_ref().and_then(ProofMonitor::take_conflicts) {
            meter.count(Counters {
                conflicts: Some(conflicts),
                ..Counters::default()
            });
            meter.charge(conflicts)?;
        }
        // It fails only when its proof is refused, and only the alarm is left to do that.
        if verdict.is_err() {
            return Err(meter.alarm().check().err().unwrap_or(GaveUp::Stuck));
        }
        Ok(self
            .solver
            .model()
            .map(|lits| lits.into_iter().map(from_varisat).collect()))
    }

    pub(super) fn with_proof(
        formula: &Formula,
        proof: Option<(impl Write + 'static, ProofFormat)>,
        meter: &Meter,
    ) -> Result<Self, GaveUp> {
        let mut this = Self {
            solver: Solver::new(),
            monitor: None,
            clause: Vec::new(),
        };
        if let Some((target, format)) = proof {
            this.solver.write_proof(target, format);
        }
        for (index, clause) in formula.clauses().enumerate() {
            if index % 4096 == 0 {
                meter.alarm().check()?;
            }
            this.add_clause(clause);
        }
        Ok(this)
    }
}

/// Solves a formula, and returns with the verdict the clause learned from each conflict.
pub fn learned_clauses(
    formula: &Formula,
    meter: &mut Meter,
) -> (Vec<Vec<Lit>>, Result<Option<Model>, GaveUp>) {
    let monitor = ProofMonitor::new(true, meter);
    monitor.keep_learned_clauses();
    let verdict = Varisat::with_proof(
        formula,
        Some((monitor.clone(), ProofFormat::Varisat)),
        meter,
    )
    .and_then(|solver| {
        Varisat {
            monitor: Some(monitor.clone()),
            ..solver
        }
        .search(meter)
    });
    (
        monitor
            .take_learned_clauses()
            .into_iter()
            .map(|clause| clause.into_iter().map(from_varisat).collect())
            .collect(),
        verdict,
    )
}

fn needs_conflicts(meter: &Meter) -> bool {
    meter.wants_counters || meter.steps_left().is_some()
}

impl Session for Varisat {
    fn solve(&mut self, meter: &mut Meter) -> Result<Option<Model>, Error> {
        Ok(self.search(meter)?)
    }

    #[inline]
    fn add_clause(&mut self, clause: &[Lit]) {
        self.clause.clear();
        self.clause.extend(clause.iter().copied().map(to_varisat));
        self.solver.add_clause(&self.clause);
    }
}

#[inline]
fn to_varisat(lit: Lit) -> varisat::Lit {
    varisat::Lit::from_index(lit.var().index(), lit.is_positive())
}

fn from_varisat(lit: varisat::Lit) -> Lit {
    Var::from_index(lit.index()).lit(lit.is_positive())
}
