//! Proofs that a formula is unsatisfiable.
//!
//! A DRAT proof is a list of clauses, ending in the empty one. Each follows from the formula and the
//! clauses before it by unit propagation, so a small program can check it without trusting us. A
//! line that starts with `d` deletes a clause, which only saves the checker time.
//!
//! A clause-learning solver lists the clauses that it learns. DPLL learns nothing, but each of its
//! conflicts shows that the guesses in force cannot all be true, and that is a clause too. On the
//! four clauses of two variables, it guesses a, meets a conflict, and so writes ¬a. Then ¬a leads
//! to a conflict with no guess in force, and it writes the empty clause.

use std::io::{self, BufWriter, Write};

use varisat::ProofFormat;

use super::backend::ConfiguredBackend;
use super::cdcl::{self, Cdcl, Problem};
use super::dpll;
use super::incremental::Calls;
use super::varisat::LoadedVarisat;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Alarm, DynObserver, GaveUp, Meter, Observer};
use crate::sat::cnf::{Formula, Lit, Model};

/// Solves a problem, and writes a proof in DRAT's text form as the search goes on. If there is no
/// model, the proof ends in the empty clause.
///
/// Each literal of the proof goes through `rename`, so that the proof can be for a file that numbers
/// its variables otherwise. Whatever `cdcl` deduces from an at-most-one set also follows from the
/// pairwise clauses, so the proof is valid for those.
pub fn solve_with_proof(
    problem: Problem,
    backend: &ConfiguredBackend,
    rename: &dyn Fn(Lit) -> Lit,
    out: &mut dyn Write,
    meter: &mut Meter,
) -> Result<Option<Model>, Error> {
    let mut proof = Drat::new(out, rename);
    let answer = match *backend {
        ConfiguredBackend::Cdcl { options, seed } => {
            let mut solver = Cdcl::new(problem, options, seed, meter.alarm())?;
            solver.solve(&[], meter, &mut DynObserver::new(&mut proof))
        }
        ConfiguredBackend::Dpll(branching) => {
            let mut witness = DpllWitness {
                proof: &mut proof,
                negated_guesses: Vec::new(),
            };
            let observer = &mut DynObserver::new(&mut witness);
            dpll::solve(&problem.formula, branching, meter, observer)
        }
        ConfiguredBackend::Varisat => watch_varisat(&problem.formula, &mut proof, meter),
        ConfiguredBackend::External { ref program, .. } => {
            let fault = format!("{} writes no proof for us; try cdcl", program.name);
            return Err(ErrorKind::Unsupported.because(fault));
        }
    };
    if matches!(answer, Ok(None)) {
        proof.add(&[]);
    }
    // A failure to write stops the search, so it is the first thing to report.
    proof.finish()?;
    Ok(answer?)
}

/// A proof as text, or `None` if the problem has a model.
pub fn refute(
    problem: Problem,
    backend: &ConfiguredBackend,
    meter: &mut Meter,
) -> Result<Option<String>, Error> {
    let mut proof = Vec::new();
    match solve_with_proof(problem, backend, &|lit| lit, &mut proof, meter)? {
        Some(_model) => Ok(None),
        None => Ok(Some(String::from_utf8(proof).expect("a proof is ASCII"))),
    }
}

/// A proof that is being written. An observer cannot fail, so the first error waits for
/// [`Self::finish`].
struct Drat<'a> {
    out: BufWriter<&'a mut dyn Write>,
    rename: &'a dyn Fn(Lit) -> Lit,
    error: Option<io::Error>,
    /// The empty clause has been written, and nothing may follow it.
    is_complete: bool,
}

impl<'a> Drat<'a> {
    fn new(out: &'a mut dyn Write, rename: &'a dyn Fn(Lit) -> Lit) -> Self {
        Self {
            out: BufWriter::new(out),
            rename,
            error: None,
            is_complete: false,
        }
    }

    fn add(&mut self, clause: &[Lit]) {
        self.write_line("", clause);
        self.is_complete |= clause.is_empty();
    }

    fn delete(&mut self, clause: &[Lit]) {
        self.write_line("d ", clause);
    }

    fn write_line(&mut self, prefix: &str, clause: &[Lit]) {
        if self.is_complete || self.error.is_some() {
            return;
        }
        let mut line = String::from(prefix);
        for &lit in clause {
            line += itoa::Buffer::new().format((self.rename)(lit).to_dimacs());
            line += " ";
        }
        line += "0\n";
        self.error = self.out.write_all(line.as_bytes()).err();
    }

    fn finish(mut self) -> io::Result<()> {
        match self.error {
            Some(error) => Err(error),
            None => self.out.flush(),
        }
    }
}

/// Writes down each clause that `cdcl` learns or forgets.
impl Observer<cdcl::Step> for Drat<'_> {
    fn see(&mut self, step: impl FnOnce() -> cdcl::Step) {
        match step() {
            cdcl::Step::Learn(clause, _) => self.add(&clause),
            cdcl::Step::Forget(clause) => self.delete(&clause),
            _ => {}
        }
    }

    fn has_seen_enough(&self) -> bool {
        self.error.is_some()
    }

    /// A proof does not list the forced literals.
    fn is_watching(&self) -> bool {
        false
    }
}

/// Writes down, at each of DPLL's conflicts, that one of the guesses in force is wrong.
struct DpllWitness<'a, 'b> {
    proof: &'a mut Drat<'b>,
    negated_guesses: Vec<Lit>,
}

impl Observer<dpll::Step> for DpllWitness<'_, '_> {
    fn see(&mut self, step: impl FnOnce() -> dpll::Step) {
        match step() {
            dpll::Step::Guess(guess) => self.negated_guesses.push(!guess),
            dpll::Step::Conflict(_) => self.proof.add(&self.negated_guesses),
            // The flipped literal is no guess: the clause that was just written forces it.
            dpll::Step::Flip(_) => drop(self.negated_guesses.pop()),
            _ => {}
        }
    }

    fn has_seen_enough(&self) -> bool {
        self.proof.error.is_some()
    }

    fn is_watching(&self) -> bool {
        self.proof.is_watching()
    }
}

fn watch_varisat(
    formula: &Formula,
    proof: &mut Drat,
    meter: &mut Meter,
) -> Result<Option<Model>, GaveUp> {
    // Conflicts cannot be counted in DRAT. varisat searches the same way each time, so a first run
    // holds it to the limit on steps.
    if meter.steps_left().is_some() {
        LoadedVarisat::new(formula, Calls::One, meter)?.search(meter)?;
    }
    let relay = VarisatRelay {
        proof,
        alarm: meter.alarm().clone(),
        line: String::new(),
    };
    LoadedVarisat::with_proof(formula, relay, ProofFormat::Drat, meter)?.search(meter)
}

/// The file that varisat writes its own proof to. It passes each line on, and stops the search by
/// failing when the time is up.
struct VarisatRelay<'a, 'b> {
    proof: &'a mut Drat<'b>,
    alarm: Alarm,
    /// The part of a line that has arrived so far.
    line: String,
}

impl VarisatRelay<'_, '_> {
    fn pass_line_on(&mut self) {
        // Neither the `d` nor the closing 0 is a literal.
        let as_lit = |word: &str| Lit::from_dimacs(word.parse().ok()?);
        let clause: Vec<Lit> = self.line.split(' ').filter_map(as_lit).collect();
        if self.line.starts_with('d') {
            self.proof.delete(&clause);
        } else {
            self.proof.add(&clause);
        }
        self.line.clear();
    }
}

impl Write for VarisatRelay<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.alarm.check().map_err(io::Error::other)?;
        if self.proof.error.is_some() {
            return Err(io::Error::other("the proof cannot be written"));
        }
        for &byte in bytes {
            match byte {
                b'\n' => self.pass_line_on(),
                _ => self.line.push(byte.into()),
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
