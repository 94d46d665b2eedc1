//! Proofs that a formula is unsatisfiable.
//!
//! A DRAT proof is the list of clauses that the solver learned, ending in the empty one. Each follows
//! from those before by unit propagation, so a small program can check it without trusting us.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use varisat::ProofFormat;

use super::varisat::Varisat;
use crate::cnf::Formula;
use crate::search::{Alarm, GaveUp, Meter};

/// A proof in DRAT's text form, or `None` if the formula is satisfiable.
pub fn refute(formula: &Formula, meter: &mut Meter) -> Result<Option<String>, GaveUp> {
    // Conflicts cannot be counted in DRAT. varisat searches the same way each time, so a first run counts them.
    if meter.steps_left().is_some() {
        Varisat::load(formula, false, meter)?.search(meter)?;
    }
    let proof = Rc::default();
    let recorder = Recorder { proof: Rc::clone(&proof), alarm: meter.alarm().clone() };
    if Varisat::with_proof(formula, Some((recorder, ProofFormat::Drat)), meter)?.search(meter)?.is_some() {
        return Ok(None);
    }
    let mut proof = String::from_utf8(proof.take()).expect("DRAT's text form is ASCII");
    // varisat leaves out the empty clause when two unit clauses contradict each other.
    if !proof.ends_with("\n0\n") && proof != "0\n" {
        proof += "0\n";
    }
    Ok(Some(proof))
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
