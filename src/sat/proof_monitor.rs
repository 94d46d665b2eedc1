//! A time limit and a conflict counter for varisat, which has neither.
//!
//! It does write a proof as it works, and stops if writing fails. So the monitor poses as the
//! proof file: it reads the conflicts out of the proof, and fails once the budget is spent.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Write};
use std::rc::Rc;

use varisat::{Lit, Var};
use varisat_internal_proof::ProofStep;
use varisat_internal_proof::binary_format::Parser;

use crate::base::search::{Alarm, GaveUp, Meter};

/// Clones share one state: varisat owns one, and we keep another.
#[derive(Clone)]
pub struct ProofMonitor(Rc<RefCell<State>>);

struct State {
    alarm: Alarm,
    max_conflicts: Option<u64>,
    /// This is present if conflicts are counted, which needs varisat's own proof format.
    parser: Option<Parser>,
    unparsed: Vec<u8>,
    /// How many unparsed bytes there must be before parsing is tried again. A step can span many
    /// writes, and waiting for twice the bytes each time keeps the cost of the retries linear.
    next_try: usize,
    conflicts: u64,
    learned: Option<Learned>,
}

#[derive(Default)]
struct Learned {
    /// The proof has its own names for variables, and says which of ours each stands for.
    our_names: HashMap<Var, Var>,
    clauses: Vec<Vec<Lit>>,
}

impl ProofMonitor {
    /// A monitor that only watches the clock, and so takes a proof in any format.
    pub fn of_time(meter: &Meter) -> Self {
        Self::new(None, meter)
    }

    /// A monitor that counts conflicts too.
    pub fn of_conflicts(meter: &Meter) -> Self {
        Self::new(Some(Parser::default()), meter)
    }

    fn new(parser: Option<Parser>, meter: &Meter) -> Self {
        Self(Rc::new(RefCell::new(State {
            alarm: meter.alarm().clone(),
            max_conflicts: None,
            parser,
            unparsed: Vec::new(),
            next_try: 0,
            conflicts: 0,
            learned: None,
        })))
    }

    pub fn counts_conflicts(&self) -> bool {
        self.0.borrow().parser.is_some()
    }

    pub fn keep_learned_clauses(&self) {
        self.0.borrow_mut().learned = Some(Learned::default());
    }

    pub fn take_learned_clauses(&self) -> Vec<Vec<Lit>> {
        let learned = self.0.borrow_mut().learned.take();
        learned.unwrap_or_default().clauses
    }

    /// Holds the next search to what is left on a meter.
    pub fn limit_to(&self, meter: &Meter) {
        let mut state = self.0.borrow_mut();
        state.alarm = meter.alarm().clone();
        state.max_conflicts = meter.steps_left();
    }

    /// The conflicts since the last call, if they are counted.
    pub fn take_conflicts(&self) -> Option<u64> {
        let mut state = self.0.borrow_mut();
        state.parse();
        state
            .parser
            .is_some()
            .then(|| std::mem::take(&mut state.conflicts))
    }
}

impl State {
    /// Reads every whole step that has been written, and keeps the bytes after them.
    fn parse(&mut self) {
        let Some(parser) = &mut self.parser else {
            return;
        };
        let mut rest = self.unparsed.as_slice();
        let mut bytes_left = rest.len();
        while !rest.is_empty()
            && let Ok(step) = parser.parse_step(&mut rest)
        {
            bytes_left = rest.len();
            if clause_of_conflict(&step).is_some() {
                self.conflicts += 1;
            }
            if let Some(learned) = &mut self.learned {
                learned.record(&step);
            }
        }
        self.unparsed.drain(..self.unparsed.len() - bytes_left);
        self.next_try = 2 * bytes_left;
    }
}

impl Learned {
    fn record(&mut self, step: &ProofStep) {
        if let ProofStep::UserVarName { global, user } = *step
            && let Some(user) = user
        {
            self.our_names.insert(global, user);
        } else if let Some(clause) = clause_of_conflict(step) {
            let rename = |lit: &Lit| lit.map_var(|var| self.our_names[&var]);
            self.clauses.push(clause.iter().map(rename).collect());
        }
    }
}

/// The clause that a step learns from a conflict, if it is such a step. A clause derived from just
/// one other is a simplification, and comes from no conflict.
fn clause_of_conflict<'a>(step: &ProofStep<'a>) -> Option<&'a [Lit]> {
    match *step {
        ProofStep::AtClause {
            clause,
            propagation_hashes,
            ..
        } if propagation_hashes.len() > 1 || clause.is_empty() => Some(clause),
        _ => None,
    }
}

impl Write for ProofMonitor {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut state = self.0.borrow_mut();
        state.alarm.check().map_err(io::Error::other)?;
        // The limit is checked before the bytes are taken, as refused bytes will be offered again.
        if state.max_conflicts.is_some_and(|max| state.conflicts > max) {
            return Err(io::Error::other(GaveUp::Steps));
        }
        if state.parser.is_some() {
            state.unparsed.extend_from_slice(bytes);
            if state.unparsed.len() >= state.next_try {
                state.parse();
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
