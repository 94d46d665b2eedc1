//! A circuit that computes a formula's auxiliaries from its shown variables, and how it is mended.
//!
//! The circuit fails on some input if a gate is forced both ways. As in a clause-learning solver, resolution then leads
//! back to the cause. That is either an earlier gate that nothing forced, which gains the resolvent as one more reason
//! to be true; or the input itself, which the formula therefore rejects.

use std::collections::BTreeSet;

use super::order::{self, Gate};
use crate::base::search::{Alarm, GaveUp, Meter};
use crate::sat::cnf::{ClauseSink, Formula, FreshVars, Lit, Model};

pub struct Witness<'a> {
    formula: &'a Formula,
    /// How many variables are shown.
    pub(super) shown: usize,
    gates: Vec<Gate>,
    /// By variable: the position of its gate.
    gate_of: Vec<Option<usize>>,
    /// Their positions go on from the formula's.
    learned: Formula,
    /// For each of those, the positions of the clauses that were resolved to give it.
    parents: Vec<Vec<usize>>,
}

/// Where resolution from a false clause ends.
enum Cause {
    /// This gate has gained a forcing clause.
    Gate(usize),
    /// The clauses at these positions reject the shown variables' values.
    Input(Vec<usize>),
}

impl<'a> Witness<'a> {
    /// No clause may have a variable twice.
    pub fn new(formula: &'a Formula, shown: usize, alarm: &Alarm) -> Result<Self, GaveUp> {
        let gates = order::gates(formula, shown, alarm)?;
        let mut gate_of = vec![None; formula.var_count()];
        for (position, gate) in gates.iter().enumerate() {
            gate_of[gate.output.var().index()] = Some(position);
        }
        Ok(Self {
            formula,
            shown,
            gates,
            gate_of,
            learned: Formula::default(),
            parents: Vec::new(),
        })
    }

    /// In the order in which they are computed.
    pub fn gates(&self) -> &[Gate] {
        &self.gates
    }

    pub fn clause(&self, position: usize) -> &[Lit] {
        match position.checked_sub(self.formula.len()) {
            Some(learned) => self.learned.clause(learned),
            None => self.formula.clause(position),
        }
    }

    fn without_auxiliaries(&self) -> impl Iterator<Item = usize> {
        let is_shown = |lit: &Lit| lit.var().index() < self.shown;
        (0..self.formula.len())
            .filter(move |&position| self.formula.clause(position).iter().all(is_shown))
    }

    /// The positions of the clauses that the circuit does not satisfy by construction, from its inputs onwards.
    pub fn goals(&self) -> impl Iterator<Item = usize> {
        self.without_auxiliaries().chain(
            self.gates
                .iter()
                .flat_map(|gate| gate.goals.iter().copied()),
        )
    }

    /// Literals of which one is true whenever this one is: the inputs of the ORs that it is made of.
    pub fn cases(&self, lit: Lit) -> Vec<Lit> {
        const MOST_CASES: usize = 64;
        let inputs_of = |lit: Lit| {
            let gate = &self.gates[self.gate_of[lit.var().index()]?];
            let input = |&position: &usize| match *self.clause(position) {
                [a, b] if gate.output == lit => Some(if a == lit { !b } else { !a }),
                _ => None,
            };
            gate.forcing
                .iter()
                .map(input)
                .collect::<Option<Vec<Lit>>>()
                .filter(|inputs| !inputs.is_empty())
        };
        let mut cases = Vec::new();
        let mut open = vec![lit];
        for _ in 0..MOST_CASES {
            let Some(next) = open.pop() else { break };
            match inputs_of(next).filter(|inputs| inputs.len() <= MOST_CASES) {
                Some(inputs) => open.extend(inputs),
                None => cases.push(next),
            }
        }
        [cases, open].concat()
    }

    /// The gates as clauses. They have exactly one model for any values of the shown variables.
    pub fn circuit(&self) -> Formula {
        let mut circuit = Formula::default();
        let mut fresh = FreshVars::after(self.gate_of.len().max(self.shown));
        for gate in &self.gates {
            let mut needs_a_reason = vec![!gate.output];
            for &position in &gate.forcing {
                let clause = self.clause(position);
                circuit.add_clause(clause);
                let others =
                    Vec::from_iter(clause.iter().copied().filter(|&lit| lit != gate.output));
                needs_a_reason.push(none_of(&others, &mut fresh, &mut circuit));
            }
            circuit.add_clause(&needs_a_reason);
        }
        circuit
    }

    /// Mends the circuit until it satisfies the formula for the shown variables of this model. If no circuit can,
    /// returns the positions of the clauses to blame.
    pub fn mend_for(
        &mut self,
        model: &Model,
        meter: &mut Meter,
    ) -> Result<Option<Vec<usize>>, GaveUp> {
        let broken = Vec::from_iter(
            self.without_auxiliaries()
                .filter(|&clause| self.is_false(clause, model)),
        );
        if !broken.is_empty() {
            return Ok(Some(broken));
        }
        let mut values = model.clone();
        let mut next = 0;
        while let Some(gate) = self.gates.get(next) {
            let is_forced = self
                .reason_for(gate.output, &gate.forcing, &values)
                .is_some();
            values.set(if is_forced { gate.output } else { !gate.output });
            next += 1;
            if let Some(&conflict) = gate
                .goals
                .iter()
                .find(|&&goal| self.is_false(goal, &values))
            {
                meter.step()?;
                match self.resolve(conflict, &values) {
                    Cause::Gate(mended) => next = mended,
                    Cause::Input(clauses) => return Ok(Some(self.ancestors(clauses))),
                }
            }
        }
        Ok(None)
    }

    fn is_false(&self, clause: usize, values: &Model) -> bool {
        !self.clause(clause).iter().any(|&lit| values.holds(lit))
    }

    /// One of these clauses that has `lit`, and is false but for it.
    fn reason_for(&self, lit: Lit, clauses: &[usize], values: &Model) -> Option<usize> {
        let forces = |clause: &[Lit]| {
            clause.contains(&lit) && clause.iter().all(|&it| it == lit || !values.holds(it))
        };
        clauses
            .iter()
            .copied()
            .find(|&position| forces(self.clause(position)))
    }

    /// Replaces the last auxiliary of a false clause by its reason, for as long as it has one.
    fn resolve(&mut self, conflict: usize, values: &Model) -> Cause {
        let with_gate = |&lit: &Lit| (self.gate_of[lit.var().index()], lit);
        let mut resolvent = BTreeSet::from_iter(self.clause(conflict).iter().map(with_gate));
        let mut parents = vec![conflict];
        while let Some(&(Some(last), lit)) = resolvent.last() {
            let gate = &self.gates[last];
            let contrary = if lit == gate.output {
                &gate.goals
            } else {
                &gate.forcing
            };
            let Some(reason) = self.reason_for(!lit, contrary, values) else {
                // A true output always has a reason, so `lit` is the output, and was false for want of one.
                debug_assert!(gate.is_guess);
                self.gates[last]
                    .forcing
                    .push(self.formula.len() + self.learned.len());
                self.learned
                    .add_clause(&Vec::from_iter(resolvent.iter().map(|&(_, lit)| lit)));
                self.parents.push(parents);
                return Cause::Gate(last);
            };
            resolvent.pop_last();
            resolvent.extend(
                self.clause(reason)
                    .iter()
                    .filter(|&&other| other != !lit)
                    .map(with_gate),
            );
            parents.push(reason);
        }
        Cause::Input(parents)
    }

    /// The formula's own clauses from which these were derived, ascending.
    fn ancestors(&self, clauses: Vec<usize>) -> Vec<usize> {
        let mut found = BTreeSet::from_iter(clauses);
        // A clause comes after its parents, so each is replaced only once.
        while let Some(learned) = found
            .last()
            .and_then(|last| last.checked_sub(self.formula.len()))
        {
            found.pop_last();
            found.extend(&self.parents[learned]);
        }
        Vec::from_iter(found)
    }
}

/// A literal that is true exactly when all of these are false.
fn none_of(lits: &[Lit], fresh: &mut FreshVars, sink: &mut Formula) -> Lit {
    if let [only] = *lits {
        return !only;
    }
    let none = fresh.lit();
    lits.iter().for_each(|&lit| sink.add_clause(&[!none, !lit]));
    sink.add_clause(&[lits, &[none]].concat());
    none
}
