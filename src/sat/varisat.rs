//! varisat 0.2.2, a clause-learning solver, kept away from its ways to panic:
//!
//! - A proof must be attached before the first clause.
//! - A DRAT proof allows neither assumptions nor a clause added after solving.
//! - A solver whose search was aborted cannot be used again.
//!
//! A proof matters here because it is the only way to watch varisat: see `proof_monitor.rs`.

use std::io::Write;

use varisat::{ExtendFormula, ProofFormat, Solver};

use super::incremental::{Calls, IncrementalSolver};
use super::proof_monitor::ProofMonitor;
use crate::base::error::Error;
use crate::base::search::{Counters, GaveUp, Meter};
use crate::sat::cnf::{ClauseSink, Formula, Lit, Model, Var};

/// varisat with a copy of its clauses. Whenever the loaded solver cannot go on, another is loaded.
pub struct Varisat {
    formula: Formula,
    calls: Calls,
    loaded: Option<LoadedVarisat<'static>>,
}

impl Varisat {
    pub fn new(formula: Formula, calls: Calls) -> Self {
        Self {
            formula,
            calls,
            loaded: None,
        }
    }

    /// A solver that was loaded for one call may have a DRAT proof, so it must be loaded again.
    fn expect_many_calls(&mut self) {
        if self.calls == Calls::One {
            self.calls = Calls::Many;
            self.loaded = None;
        }
    }
}

impl IncrementalSolver for Varisat {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.expect_many_calls();
        self.formula.add_clause(clause);
        if let Some(loaded) = &mut self.loaded {
            loaded.add_clause(clause);
        }
    }

    fn solve(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<Option<Model>, Error> {
        if !assumptions.is_empty() {
            self.expect_many_calls();
        }
        self.prepare(meter)?;
        let loaded = self.loaded.as_mut().expect("it was just loaded");
        loaded.assume(assumptions);
        let answer = loaded.search(meter);
        loaded.is_aborted = answer.is_err();
        Ok(answer?)
    }

    fn prepare(&mut self, meter: &Meter) -> Result<(), GaveUp> {
        self.loaded.take_if(|loaded| !loaded.can_serve(meter));
        if self.loaded.is_none() {
            self.loaded = Some(LoadedVarisat::new(&self.formula, self.calls, meter)?);
        }
        Ok(())
    }
}

/// varisat itself, with a formula in it. The lifetime is that of the writer of its proof.
pub struct LoadedVarisat<'a> {
    solver: Solver<'a>,
    monitor: Option<ProofMonitor>,
    has_assumptions: bool,
    is_aborted: bool,
    /// Room for one clause in varisat's own literals, kept to save allocating it each time.
    buffer: Vec<varisat::Lit>,
}

impl<'a> LoadedVarisat<'a> {
    /// A proof slows the search, so this attaches the cheapest one that serves the meter, or none.
    pub fn new(formula: &Formula, calls: Calls, meter: &Meter) -> Result<Self, GaveUp> {
        if needs_conflicts(meter) {
            let monitor = ProofMonitor::of_conflicts(meter);
            Self::monitored(formula, monitor, ProofFormat::Varisat, meter)
        } else if meter.alarm().is_armed() {
            let format = match calls {
                Calls::One => ProofFormat::BinaryDrat,
                Calls::Many => ProofFormat::Varisat,
            };
            Self::monitored(formula, ProofMonitor::of_time(meter), format, meter)
        } else {
            Self::fill(Solver::new(), formula, meter)
        }
    }

    fn monitored(
        formula: &Formula,
        monitor: ProofMonitor,
        format: ProofFormat,
        meter: &Meter,
    ) -> Result<Self, GaveUp> {
        let mut loaded = Self::with_proof(formula, monitor.clone(), format, meter)?;
        loaded.monitor = Some(monitor);
        Ok(loaded)
    }

    pub fn with_proof(
        formula: &Formula,
        proof: impl Write + 'a,
        format: ProofFormat,
        meter: &Meter,
    ) -> Result<Self, GaveUp> {
        let mut solver = Solver::new();
        solver.write_proof(proof, format);
        Self::fill(solver, formula, meter)
    }

    fn fill(solver: Solver<'a>, formula: &Formula, meter: &Meter) -> Result<Self, GaveUp> {
        /// varisat takes about as long over a clause as a plain loop takes over this many items.
        const WORK_PER_CLAUSE: usize = 16;
        meter.alarm().check()?;
        let mut loaded = Self {
            solver,
            monitor: None,
            has_assumptions: false,
            is_aborted: false,
            buffer: Vec::new(),
        };
        for clause in formula.clauses() {
            meter.work(WORK_PER_CLAUSE)?;
            loaded.add_clause(clause);
        }
        Ok(loaded)
    }

    /// Whether it can search again, with the proof that it has, under this meter.
    fn can_serve(&self, meter: &Meter) -> bool {
        match &self.monitor {
            _ if self.is_aborted => false,
            Some(monitor) => monitor.counts_conflicts() || !needs_conflicts(meter),
            None => !needs_conflicts(meter) && !meter.alarm().is_armed(),
        }
    }

    #[inline]
    fn add_clause(&mut self, clause: &[Lit]) {
        self.buffer.clear();
        for &lit in clause {
            self.buffer.push(to_varisat(lit));
        }
        self.solver.add_clause(&self.buffer);
    }

    /// Replaces the assumptions. Under a DRAT proof varisat refuses even an empty list, so it is
    /// told only if there is something to add or to take away.
    fn assume(&mut self, assumptions: &[Lit]) {
        if self.has_assumptions || !assumptions.is_empty() {
            let lits: Vec<varisat::Lit> = assumptions.iter().copied().map(to_varisat).collect();
            self.solver.assume(&lits);
            self.has_assumptions = !lits.is_empty();
        }
    }

    /// Returns a model, or `None` if there is none. After giving up, it must not search again.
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
        // varisat fails only when its proof is refused. The steps did not run out, so the alarm
        // must be the cause.
        if verdict.is_err() {
            meter.alarm().check()?;
            return Err(GaveUp::Stuck);
        }
        let model = self.solver.model();
        Ok(model.map(|lits| lits.into_iter().map(from_varisat).collect()))
    }
}

/// Solves a formula. Returns the clause that was learned from each conflict, and the verdict.
pub fn learned_clauses(
    formula: &Formula,
    meter: &mut Meter,
) -> (Vec<Vec<Lit>>, Result<Option<Model>, GaveUp>) {
    let monitor = ProofMonitor::of_conflicts(meter);
    monitor.keep_learned_clauses();
    let loaded = LoadedVarisat::monitored(formula, monitor.clone(), ProofFormat::Varisat, meter);
    let verdict = loaded.and_then(|mut loaded| loaded.search(meter));
    let translate = |clause: Vec<varisat::Lit>| clause.into_iter().map(from_varisat).collect();
    let learned = monitor.take_learned_clauses().into_iter().map(translate);
    (learned.collect(), verdict)
}

fn needs_conflicts(meter: &Meter) -> bool {
    meter.wants_counters || meter.steps_left().is_some()
}

#[inline]
fn to_varisat(lit: Lit) -> varisat::Lit {
    varisat::Lit::from_index(lit.var().index(), lit.is_positive())
}

fn from_varisat(lit: varisat::Lit) -> Lit {
    Var::from_index(lit.index()).lit(lit.is_positive())
}
