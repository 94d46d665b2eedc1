//! The witness: a circuit that tries to extend values of some variables to a model of a formula.
//!
//! A *model* gives each variable a value, so that every clause is true. Two formulas are being
//! compared, and the variables that they have in common are the *shared* ones. An *input* gives
//! values to just those. A formula *accepts* an input that extends to a model, and *rejects* any
//! other. The caller wants to prove that this formula accepts every input that the other does.
//!
//! From an input, the circuit computes this formula's remaining variables, the *auxiliaries*. If
//! the result is a model, then the circuit bears witness that the formula accepts the input.
//! Logicians call such a circuit a *Skolem function*.
//!
//! Each auxiliary has a *gate*, whose *output* is that variable or its negation. The gates are
//! computed in a [fixed order](super::order), and a clause belongs to the gate of its last
//! auxiliary. A clause *forces* one of its literals when all its others are false. Some of a gate's
//! clauses are its *forcing clauses*, which all contain the output. The output is true exactly when
//! one of them forces it, so they always hold. All other clauses are *goals*, which may be false.
//!
//! There are three kinds of gate, and the first two never choose a wrong value:
//!
//! - *Determined*: one of its clauses always forces the output or its negation.
//! - *One-sided*: only its forcing clauses contain the output, so false suits every other clause.
//! - *Guessed*: neither is known, so it may leave its output false when a later clause needs it.
//!
//! The caller looks for an input on which a goal is false, which is a *conflict*. *Resolution* then
//! leads back to its cause: from the clauses A ∨ v and B ∨ ¬v follows their *resolvent* A ∨ B. The
//! cause is one of two things:
//!
//! - A guessed gate whose output nothing forced either way. It gains the resolvent as one more
//!   forcing clause, so it never makes that mistake again. This *refines* the circuit.
//! - The input itself. The formula rejects it, and the resolved clauses are to blame.
//!
//! # Example
//!
//! This formula has the shared variable x, and the auxiliaries a and b:
//!
//! ```text
//! (0) ¬x ∨ a ∨ b     (1) a ∨ ¬b     (2) ¬a ∨ b
//! ```
//!
//! Every clause has both auxiliaries, so neither can be computed from x alone. The lower-numbered
//! one, a, gets a guessed gate with no forcing clause, and is always false. Then b is determined:
//! (2) forces b if a is true, and (1) forces ¬b if a is false. Its gate has the output b and the
//! forcing clause (2), so b = a. That leaves the goals (0) and (1).
//!
//! On the input x = true, both a and b are false, and so is the goal (0). Its last auxiliary is b.
//! Clause (1) forces ¬b, and resolving (0) with (1) gives ¬x ∨ a. No clause forces ¬a, so the guess
//! is the cause. The gate of a gains the forcing clause ¬x ∨ a, and from now on a = x.

use std::collections::BTreeSet;

use super::order::{self, Gate};
use crate::base::search::{Alarm, GaveUp, Meter};
use crate::sat::cnf::{ClauseSink, Formula, FreshVars, Lit, Model};

/// Keeps [`Witness::cases`] cheap. It examines at most this many literals, and expands no OR that
/// has more inputs than this.
const MOST_CASES: usize = 64;

/// The circuit for one formula.
///
/// Clauses are named by position. The formula's own come first. After them come the *learned*
/// ones, which are the resolvents that gates have gained.
pub struct Witness<'a> {
    formula: &'a Formula,
    /// How many of the first variables are shared.
    shared_vars: usize,
    gates: Vec<Gate>,
    /// For each variable, the position of its gate, if it has one.
    gate_of: Vec<Option<usize>>,
    learned: Formula,
    /// For each learned clause, the clauses that were resolved to give it.
    parents: Vec<Vec<usize>>,
}

/// The result of refining the circuit for one input.
pub enum Refinement {
    /// The circuit now satisfies the formula on that input.
    Done,
    /// No circuit can, because these clauses of the formula together reject the input.
    Impossible { blamed: Vec<usize> },
}

/// Where resolution from a false clause ends.
enum Cause {
    /// The gate at this position guessed wrongly, and has gained a forcing clause.
    Gate(usize),
    /// These clauses, some of which may be learned, reject the input.
    Input(Vec<usize>),
}

impl<'a> Witness<'a> {
    /// Builds the first circuit, or gives up if `alarm` says to stop, as it does at a time limit.
    /// No clause of the formula may have a variable twice.
    pub fn new(formula: &'a Formula, shared_vars: usize, alarm: &Alarm) -> Result<Self, GaveUp> {
        let gates = order::gates(formula, shared_vars, alarm)?;
        let mut gate_of = vec![None; formula.var_count()];
        for (position, gate) in gates.iter().enumerate() {
            gate_of[gate.output.var().index()] = Some(position);
        }
        Ok(Self {
            formula,
            shared_vars,
            gates,
            gate_of,
            learned: Formula::default(),
            parents: Vec::new(),
        })
    }

    pub fn shared_vars(&self) -> usize {
        self.shared_vars
    }

    /// Returns the gates in the order in which they are computed.
    pub fn gates(&self) -> &[Gate] {
        &self.gates
    }

    pub fn clause(&self, position: usize) -> &[Lit] {
        match position.checked_sub(self.formula.len()) {
            Some(index) => self.learned.clause(index),
            None => self.formula.clause(position),
        }
    }

    pub fn has_an_auxiliary(&self, clause: &[Lit]) -> bool {
        let mut vars = clause.iter().map(|lit| lit.var());
        vars.any(|var| var.index() >= self.shared_vars)
    }

    /// Lists the goals: first those with no auxiliary, and then those of each gate in order.
    pub fn goals(&self) -> impl Iterator<Item = usize> {
        let of_gates = self.gates.iter().flat_map(|gate| &gate.goals);
        self.clauses_without_auxiliaries().chain(of_gates.copied())
    }

    fn clauses_without_auxiliaries(&self) -> impl Iterator<Item = usize> {
        (0..self.formula.len())
            .filter(|&position| !self.has_an_auxiliary(self.formula.clause(position)))
    }

    /// Returns literals of which one is true whenever `lit` is: the inputs of the ORs that it is
    /// made of. If u = a ∨ v and v = b ∨ c, the cases of u are a, b and c. To prove the goal
    /// ¬u ∨ w, the caller can then prove ¬a ∨ w, ¬b ∨ w and ¬c ∨ w, which is often easier.
    pub fn cases(&self, lit: Lit) -> Vec<Lit> {
        let mut cases = Vec::new();
        let mut unexpanded = vec![lit];
        for _ in 0..MOST_CASES {
            let Some(next) = unexpanded.pop() else { break };
            match self.inputs_of_or(next) {
                Some(inputs) if inputs.len() <= MOST_CASES => unexpanded.extend(inputs),
                _ => cases.push(next),
            }
        }
        cases.extend(unexpanded);
        cases
    }

    /// Returns `None` unless `lit` is the output of an OR gate. That is a gate whose forcing
    /// clauses each read `¬input ∨ lit`.
    fn inputs_of_or(&self, lit: Lit) -> Option<Vec<Lit>> {
        let gate = &self.gates[self.gate_of[lit.var().index()]?];
        if gate.output != lit || gate.forcing.is_empty() {
            return None;
        }
        let mut inputs = Vec::new();
        for &position in &gate.forcing {
            let &[first, second] = self.clause(position) else {
                return None;
            };
            let other = if first == lit { second } else { first };
            inputs.push(!other);
        }
        Some(inputs)
    }

    /// Writes the gates as clauses, which have exactly one model for any values of the shared
    /// variables.
    ///
    /// The forcing clauses make an output true when it must be. One more clause says that it is
    /// true only then. For example, the output u with the forcing clauses ¬a ∨ u and ¬b ∨ ¬c ∨ u
    /// also gets ¬u ∨ a ∨ t, where t is a new variable that is defined as b ∧ c.
    pub fn circuit(&self) -> Formula {
        let mut circuit = Formula::default();
        let mut fresh = FreshVars::after(self.gate_of.len().max(self.shared_vars));
        for gate in &self.gates {
            let mut only_if_forced = vec![!gate.output];
            for &position in &gate.forcing {
                let clause = self.clause(position);
                circuit.add_clause(clause);
                let others = clause.iter().copied().filter(|&lit| lit != gate.output);
                only_if_forced.push(none_of(&Vec::from_iter(others), &mut fresh, &mut circuit));
            }
            circuit.add_clause(&only_if_forced);
        }
        circuit
    }

    /// Refines the circuit until it satisfies the formula on one input: the values that `model`,
    /// a model of the other formula, gives to the shared variables. Each conflict is counted as a
    /// step on `meter`, which gives up when the steps or the time run out.
    pub fn refine_for(&mut self, model: &Model, meter: &mut Meter) -> Result<Refinement, GaveUp> {
        let mut blamed: Vec<usize> = self
            .clauses_without_auxiliaries()
            .filter(|&position| self.is_false(position, model))
            .collect();
        if !blamed.is_empty() {
            // "Two queens share a column" shows a fault better than "another column is empty".
            blamed.sort_by_key(|&position| self.clause(position).len());
            return Ok(Refinement::Impossible { blamed });
        }

        // Evaluate the gates in order. After a conflict, go back to the gate that has changed.
        let mut values = model.clone();
        let mut next = 0;
        while let Some(gate) = self.gates.get(next) {
            match self.reason_for(gate.output, &gate.forcing, &values) {
                Some(_) => values.set(gate.output),
                None => values.set(!gate.output),
            }
            let mut goals = gate.goals.iter().copied();
            let Some(conflict) = goals.find(|&goal| self.is_false(goal, &values)) else {
                next += 1;
                continue;
            };
            meter.step()?;
            match self.analyze(conflict, &values) {
                Cause::Gate(changed) => next = changed,
                Cause::Input(clauses) => {
                    let blamed = self.original_clauses(clauses);
                    return Ok(Refinement::Impossible { blamed });
                }
            }
        }
        Ok(Refinement::Done)
    }

    fn is_false(&self, position: usize, values: &Model) -> bool {
        !self.clause(position).iter().any(|&lit| values.holds(lit))
    }

    /// Returns one of these clauses that forces `lit`: it contains `lit`, and is otherwise false.
    fn reason_for(&self, lit: Lit, positions: &[usize], values: &Model) -> Option<usize> {
        let forces = |&position: &usize| {
            let clause = self.clause(position);
            let mut others = clause.iter().filter(|&&other| other != lit);
            clause.contains(&lit) && others.all(|&other| !values.holds(other))
        };
        positions.iter().copied().find(forces)
    }

    /// Finds the cause of a conflict. It takes the false clause's last auxiliary, and resolves the
    /// clause with that auxiliary's *reason*: a clause that forces its value. The resolvent is
    /// false too, so this repeats, until an auxiliary has no reason or none is left.
    fn analyze(&mut self, conflict: usize, values: &Model) -> Cause {
        // Each literal is paired with the position of its gate, so that the set sorts them in the
        // order of computation. Shared variables have `None`, which sorts first.
        let with_gate = |&lit: &Lit| (self.gate_of[lit.var().index()], lit);
        let mut resolvent = BTreeSet::from_iter(self.clause(conflict).iter().map(with_gate));
        let mut parents = vec![conflict];
        while let Some(&(Some(last_gate), false_lit)) = resolvent.last() {
            // Only forcing clauses make an output true, and only goals can demand that it be false.
            let gate = &self.gates[last_gate];
            let possible_reasons = if false_lit == gate.output {
                &gate.goals
            } else {
                &gate.forcing
            };
            let Some(reason) = self.reason_for(!false_lit, possible_reasons, values) else {
                // A true output always has a reason, so this output was false merely by default.
                // Only a guessed gate gets here. A determined gate always has a reason, and the
                // output of a one-sided gate is in no clause that could bring it into a resolvent.
                debug_assert!(gate.is_guess);
                let clause = Vec::from_iter(resolvent.iter().map(|&(_, lit)| lit));
                self.learn(last_gate, &clause, parents);
                return Cause::Gate(last_gate);
            };
            resolvent.pop_last();
            let others = self.clause(reason).iter().filter(|&&lit| lit != !false_lit);
            resolvent.extend(others.map(with_gate));
            parents.push(reason);
        }
        Cause::Input(parents)
    }

    /// Gives a gate one more forcing clause.
    fn learn(&mut self, gate: usize, clause: &[Lit], parents: Vec<usize>) {
        let position = self.formula.len() + self.learned.len();
        self.gates[gate].forcing.push(position);
        self.learned.add_clause(clause);
        self.parents.push(parents);
    }

    /// Returns the formula's own clauses from which these were derived, ascending.
    fn original_clauses(&self, positions: Vec<usize>) -> Vec<usize> {
        let mut found = BTreeSet::from_iter(positions);
        // A learned clause comes after its parents, so each is replaced by them only once.
        while let Some(&last) = found.last()
            && last >= self.formula.len()
        {
            found.pop_last();
            found.extend(&self.parents[last - self.formula.len()]);
        }
        Vec::from_iter(found)
    }
}

/// Returns a literal that is true exactly when all of `lits` are false, and writes its definition.
fn none_of(lits: &[Lit], fresh: &mut FreshVars, circuit: &mut Formula) -> Lit {
    if let [only] = *lits {
        return !only;
    }
    let none = fresh.lit();
    for &lit in lits {
        circuit.add_clause(&[!none, !lit]);
    }
    circuit.add_clause(&[lits, &[none]].concat());
    none
}
