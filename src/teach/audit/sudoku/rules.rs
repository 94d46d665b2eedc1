//! Does a formula keep each of a puzzle's rules? [`soundness`](super::soundness) lists them.
//!
//! A rule is a run of clauses, and each clause is a question of [`Entailment`]. A SAT solver cannot
//! answer them all, as some follow only by counting. A formula for any other problem has to be
//! [searched](crate::teach::audit::formula::counting) for such cases. For a Sudoku they are known, so
//! they are given as *arguments*, each of which says that one rule follows from some others. That is
//! much quicker, and an argument may also rest on a rule that took a search or another argument.
//!
//! Each question has an *allowance*: how many conflicts, or dead ends, the solver may meet. A rule
//! that is left open is tried again with a larger one, unless an argument has settled it by then.
//! Whatever is proved goes back into the formula, to help with the rest.
//!
//! # Example
//!
//! Twelve pigeons sit in twelve holes. The rules are (1) each hole has a pigeon, (2) each pigeon has
//! a hole, and (3) no two share one. An argument says that 1 follows from 2 and 3. Take a formula
//! that states only those two. In the first round the solver gives up on rule 1, and proves 2 and 3
//! at once. In the second round the argument settles rule 1.

use std::collections::BTreeMap;

use crate::base::search::{GaveUp, Meter};
use crate::sat::cnf::{Formula, Lit, Model};
use crate::teach::audit::formula::counting::at_most_one;
use crate::teach::audit::formula::entailment::{Answer, Entailment, RISING_ALLOWANCES};

/// The conflicts that may be spent on each question of [`Prover::clearest_model`].
const CLEARER_MODEL_ALLOWANCE: u64 = 5_000;

/// Something that a formula should entail. Sets take less room than their clauses.
pub enum Rule {
    /// Each of these sets has a true literal.
    AtLeastOne(Vec<Vec<Lit>>),
    /// None of these sets has two true literals.
    AtMostOne(Vec<Vec<Lit>>),
    Clauses(Formula),
}

impl Rule {
    pub fn clauses(&self) -> Formula {
        match self {
            Self::AtLeastOne(sets) => sets.iter().collect(),
            Self::AtMostOne(sets) => sets.iter().flat_map(|set| at_most_one(set)).collect(),
            Self::Clauses(clauses) => clauses.clone(),
        }
    }
}

/// The position of a rule in its rulebook.
pub type RuleId = usize;

/// Rules in the order in which they are tried, with the arguments for each.
#[derive(Default)]
pub struct Rulebook {
    rules: Vec<Rule>,
    /// For each rule, the lists of rules from which it follows.
    arguments: Vec<Vec<Vec<RuleId>>>,
}

impl Rulebook {
    pub fn add(&mut self, rule: Rule) -> RuleId {
        self.rules.push(rule);
        self.arguments.push(Vec::new());
        self.rules.len() - 1
    }

    /// Adds an argument. The prover takes it on trust.
    pub fn argue(&mut self, premises: &[RuleId], conclusion: RuleId) {
        self.arguments[conclusion].push(premises.to_vec());
    }
}

/// A model of the formula, and a clause of some rule that is false in it.
pub struct Violation {
    clause: Vec<Lit>,
    model: Model,
}

/// The state of a proof that a formula entails every rule.
pub struct Prover<'a> {
    rulebook: &'a Rulebook,
    /// Holds the formula, and what has been proved from it.
    entailment: Entailment,
    /// The rules that are not yet proved, each with the position of its first unproved clause.
    open: BTreeMap<RuleId, usize>,
}

impl<'a> Prover<'a> {
    pub fn new(formula: Formula, rulebook: &'a Rulebook, meter: &Meter) -> Result<Self, GaveUp> {
        Ok(Self {
            rulebook,
            entailment: Entailment::new(formula, meter)?,
            open: (0..rulebook.rules.len()).map(|rule| (rule, 0)).collect(),
        })
    }

    /// Returns `None` if the formula entails every rule.
    pub fn find_violation(&mut self, meter: &mut Meter) -> Result<Option<Violation>, GaveUp> {
        for allowance in RISING_ALLOWANCES {
            for rule in Vec::from_iter(self.open.keys().copied()) {
                if let Some(violation) = self.try_to_prove(rule, allowance, meter)? {
                    return Ok(Some(violation));
                }
            }
        }
        if self.open.is_empty() {
            Ok(None)
        } else {
            Err(GaveUp::Steps)
        }
    }

    /// Works on an open rule, and closes it if it is proved. Returns a violation if it finds one.
    fn try_to_prove(
        &mut self,
        rule: RuleId,
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<Option<Violation>, GaveUp> {
        let clauses = self.rulebook.rules[rule].clauses();
        if self.follows_by_an_argument(rule) {
            clauses.write_to(&mut self.entailment);
            self.open.remove(&rule);
            return Ok(None);
        }
        for position in self.open[&rule]..clauses.len() {
            let clause = clauses.clause(position);
            match self.entailment.ask(clause, allowance, meter)? {
                // If the proof took a search, `ask` has added the clause to the formula.
                Answer::Entailed => {}
                Answer::Countermodel(model) => {
                    let clause = clause.to_vec();
                    return Ok(Some(Violation { clause, model }));
                }
                Answer::Unknown => {
                    self.open.insert(rule, position);
                    return Ok(None);
                }
            }
        }
        self.open.remove(&rule);
        Ok(None)
    }

    fn follows_by_an_argument(&self, rule: RuleId) -> bool {
        let is_proved = |premise: &RuleId| !self.open.contains_key(premise);
        let mut arguments = self.rulebook.arguments[rule].iter();
        arguments.any(|premises| premises.iter().all(is_proved))
    }

    /// Looks for a model that violates the same clause, but keeps the `preferred` rules, or else
    /// the first few of them. It adds unproved rules, so it must be the last question.
    pub fn clearest_model(
        mut self,
        violation: Violation,
        preferred: &[RuleId],
        meter: &mut Meter,
    ) -> Model {
        let Violation { clause, mut model } = violation;
        for &rule in preferred {
            self.rulebook.rules[rule]
                .clauses()
                .write_to(&mut self.entailment);
            match self.entailment.ask(&clause, CLEARER_MODEL_ALLOWANCE, meter) {
                Ok(Answer::Countermodel(clearer)) => model = clearer,
                _ => break,
            }
        }
        model
    }
}
