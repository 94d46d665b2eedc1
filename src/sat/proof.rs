//! Proofs that a formula is unsatisfiable.
//!
//! A DRAT proof is the list of clauses that the solver learned, ending in the empty one. Each follows
//! from those before by unit propagation, so a small program can check it without trusting us.

use std::cell::RefCell;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::rc::Rc;

use varisat::ProofFormat;

use super::cdcl::{Cdcl, Step};
use super::varisat::Varisat;
use crate::base::search::{Alarm, GaveUp, Meter, Observer};
use crate::sat::cnf::Formula;

/// A proof in DRAT's text form, or `None` if the formula is satisfiable.
pub fn refute(formula: &Formula, meter: &mut Meter) -> Result<Option<String>, GaveUp> {
    // Conflicts cannot be counted in DRAT. varisat searches the same way each time, so a first run counts them.
    if meter.steps_left().is_some() {
        Varisat::load(formula, false, meter)?.search(meter)?;
    }
    let proof = Rc::default();
    let recorder = Recorder {
        proof: Rc::clone(&proof),
        alarm: meter.alarm().clone(),
    };
    if Varisat::with_proof(formula, Some((recorder, ProofFormat::Drat)), meter)?
        .search(meter)?
        .is_some()
    {
        return Ok(None);
    }
    let mut proof = String::from_utf8(proof.take()).expect("DRAT's text form is ASCII");
    // varisat leaves out the empty clause when two unit clauses contradict each other.
    if !proof.ends_with("\n0\n") && proof != "0\n" {
        proof += "0\n";
    }
    Ok(Some(proof))
}

/// As [`refute`], by our own solver. What it takes from a set follows from the pairwise clauses.
pub fn refute_by(mut solver: Cdcl, meter: &mut Meter) -> Result<Option<String>, GaveUp> {
    let mut drat = Drat(String::new());
    Ok(solver
        .solve(&[], meter, &mut drat)?
        .is_none()
        .then(|| drat.0 + "0\n"))
}

struct Drat(String);

impl Observer<Step> for Drat {
    fn see(&mut self, step: impl FnOnce() -> Step) {
        let (prefix, clause) = match step() {
            Step::Learn(clause, _) => ("", clause),
            Step::Forget(clause) => ("d ", clause),
            Step::Decide(_) | Step::Forced(_) | Step::Conflict(_) | Step::Restart => return,
        };
        self.0 += prefix;
        clause.iter().for_each(|lit| _ = write!(self.0, "{lit} "));
        self.0 += "0\n";
    }

    fn has_seen_enough(&self) -> bool {
        false
    }

    /// It has no use for each forced literal.
    fn is_watching(&self) -> bool {
        false
    }
}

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
