//! Proofs that a formula is unsatisfiable.
//!
//! A DRAT proof is the list of clauses that the solver learned, ending in the empty one. Each
//! follows from those before by unit propagation, so a small program can check it without trusting us.

use std::cell::RefCell;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::rc::Rc;

use varisat::ProofFormat;

use super::cdcl::{Cdcl, Step};
use super::incremental::Calls;
use super::varisat::LoadedVarisat;
use crate::base::search::{Alarm, DynObserver, GaveUp, Meter, Observer};
use crate::sat::cnf::Formula;

/// A proof in DRAT's text form, or `None` if the formula is satisfiable.
pub fn refute(formula: &Formula, meter: &mut Meter) -> Result<Option<String>, GaveUp> {
    // Conflicts cannot be counted in DRAT. varisat searches the same way each time, so a first run
    // holds it to the limit on steps.
    if meter.steps_left().is_some() {
        LoadedVarisat::new(formula, Calls::One, meter)?.search(meter)?;
    }
    let proof = Rc::default();
    let recorder = Recorder {
        proof: Rc::clone(&proof),
        alarm: meter.alarm().clone(),
    };
    let mut solver = LoadedVarisat::with_proof(formula, recorder, ProofFormat::Drat, meter)?;
    if solver.search(meter)?.is_some() {
        return Ok(None);
    }
    let mut proof = String::from_utf8(proof.take()).expect("DRAT's text form is ASCII");
    // varisat leaves out the empty clause when two unit clauses contradict each other.
    if !proof.ends_with("\n0\n") && proof != "0\n" {
        proof += "0\n";
    }
    Ok(Some(proof))
}

/// As [`refute`], by our own solver. Whatever that deduces from an at-most-one set also follows
/// from the pairwise clauses, so the proof is valid for those.
pub fn refute_by(mut solver: Cdcl, meter: &mut Meter) -> Result<Option<String>, GaveUp> {
    let mut drat = Drat(String::new());
    match solver.solve(&[], meter, &mut DynObserver::new(&mut drat))? {
        Some(_model) => Ok(None),
        None => Ok(Some(drat.0 + "0\n")),
    }
}

/// Writes down each clause that `cdcl` learns or forgets.
struct Drat(String);

impl Observer<Step> for Drat {
    fn see(&mut self, step: impl FnOnce() -> Step) {
        let (prefix, clause) = match step() {
            Step::Learn(clause, _) => ("", clause),
            Step::Forget(clause) => ("d ", clause),
            Step::Decide(_) | Step::Forced(_) | Step::Conflict(_) | Step::Restart => return,
        };
        self.0 += prefix;
        for lit in clause {
            write!(self.0, "{lit} ").expect("a string takes any text");
        }
        self.0 += "0\n";
    }

    fn has_seen_enough(&self) -> bool {
        false
    }

    /// A proof does not list the forced literals.
    fn is_watching(&self) -> bool {
        false
    }
}

/// The file that varisat writes its proof to. It stops the search by failing when the time is up.
struct Recorder {
    proof: Rc<RefCell<Vec<u8>>>,
    alarm: Alarm,
}

impl Write for Recorder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.alarm.check().map_err(io::Error::other)?;
        self.proof.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
