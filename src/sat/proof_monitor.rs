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
    /// Present if conflicts are counted, which needs varisat's own proof format.
    parser: Option<Parser>,
    unparsed: Vec<u8>,
    /// A step can span many writes. Waiting for twice the bytes keeps the retries linear.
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
    pub fn new(counts_conflicts: bool, meter: &Meter) -> Self {
        Self(Rc::new(RefCell::new(State {
            alarm: meter.alarm().clone(),
            max_conflicts: None,
            parser: counts_conflicts.then(Parser::default),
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
        self.0
            .borrow_mut()
            .learned
            .take()
            .unwrap_or_default()
            .clauses
    }

    /// Holds the next search to what is left on a meter.
    pub fn limit_to(&self, meter: &Meter) {
        let mut state = self.0.borrow_mut();
        (state.alarm, state.max_conflicts) = (meter.alarm().clone(), meter.steps_left());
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
    fn parse(&mut self) {
        let Some(parser) = &mut self.parser else {
            return;
        };
        let (mut rest, mut left) = (self.unparsed.as_slice(), self.unparsed.len());
        while !rest.is_empty()
            && let Ok(step) = parser.parse_step(&mut rest)
        {
            left = rest.len();
            match (step, &mut self.learned) {
                // A clause derived from just one other is a simplification, not a conflict.
                (
                    ProofStep::AtClause {
                        clause,
                        propagation_hashes,
                        ..
                    },
                    learned,
                ) if propagation_hashes.len() > 1 || clause.is_empty() => {
                    self.conflicts += 1;
                    if let Some(Learned { our_names, clauses }) = learned {
                        clauses.push(
                            clause
                                .iter()
                                .map(|lit| lit.map_var(|var| our_names[&var]))
                                .collect(),
                        );
                    }
                }
                (
                    ProofStep::UserVarName {
                        global,
                        user: Some(user),
                    },
                    Some(learned),
                ) => _ = learned.our_names.insert(global, user),
                _ => {}
            }
        }
        self.unparsed.drain(..self.unparsed.len() - left);
        self.next_try = 2 * left;
    }
}

impl Write for ProofMonitor {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut state = self.0.borrow_mut();
        state.alarm.check().map_err(io::Error::other)?;
        // Checked before taking the bytes, which a buffer that is refused will offer again.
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
