//! Clauses, gates and rules as decision diagrams over a few cells.
//!
//! The *scope* of a primitive is the cells that it is about. Each of them is one variable of the
//! diagrams, and the digits are its values.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::mdd::{Diagrams, Function};
use crate::base::search::{Alarm, GaveUp};
use crate::encode::numbering::Numbering;
use crate::puzzle::{Automaton, Cell, Digit, DigitSet, Predicate, Rules};
use crate::sat::cnf::{Lit, Var};
use crate::teach::audit::formula::inclusion::{Gate, Witness};

/// An automaton with more states than this at one position is not turned into a diagram.
const MOST_STATES: usize = 10_000;

/// Takes an automaton's position, its state and a digit to the next state, if there is one.
type Transition<'a> = &'a dyn Fn(usize, i64, Digit) -> Option<i64>;

pub struct Scope<'a> {
    rules: &'a Rules,
    /// The primitive's cells in its own order, each once.
    cells: Vec<Cell>,
    pub diagrams: Diagrams<'a>,
    /// The formula's variables that are known so far, each as a function of those cells.
    functions: HashMap<Var, Function>,
}

impl<'a> Scope<'a> {
    pub fn of(predicate: &Predicate, rules: &'a Rules, alarm: &'a Alarm) -> Self {
        let mut cells = Vec::new();
        for cell in predicate.cells() {
            if !cells.contains(&cell) {
                cells.push(cell);
            }
        }
        let side = rules.side();
        let mut diagrams = Diagrams::new(side, alarm);
        let mut functions = HashMap::new();
        for (variable, &cell) in cells.iter().enumerate() {
            for digit in Digit::all(side) {
                let var = Numbering::Dense.var(side, cell, digit);
                functions.insert(var, diagrams.equals(variable, digit.index()));
            }
        }
        Self {
            rules,
            cells,
            diagrams,
            functions,
        }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
    }

    /// Works out the function of a gate's auxiliary. Those of its inputs must be known already.
    pub fn add_gate(&mut self, gate: &Gate, witness: &Witness) -> Result<(), GaveUp> {
        let mut is_forced = Function::FALSE;
        for &position in &gate.forcing {
            let mut holds_without_output = Function::FALSE;
            for &lit in witness.clause(position) {
                if lit != gate.output {
                    let input = self.literal(lit);
                    holds_without_output = self.diagrams.or(holds_without_output, input)?;
                }
            }
            is_forced = self.diagrams.or(is_forced, !holds_without_output)?;
        }
        let function = is_forced.negated_if(!gate.output.is_positive());
        self.functions.insert(gate.output.var(), function);
        Ok(())
    }

    /// Returns the function that is true when the clause is.
    pub fn clause(&mut self, clause: &[Lit]) -> Result<Function, GaveUp> {
        let mut any = Function::FALSE;
        for &lit in clause {
            any = self.diagrams.or(any, self.literal(lit))?;
        }
        Ok(any)
    }

    fn literal(&self, lit: Lit) -> Function {
        self.functions[&lit.var()].negated_if(!lit.is_positive())
    }

    fn holds(&self, cell: Cell, digit: Digit) -> Function {
        self.functions[&Numbering::Dense.var(self.rules.side(), cell, digit)]
    }

    /// Returns the function that is true when a sum or an automaton is satisfied.
    pub fn primitive(&mut self, predicate: &Predicate) -> Result<Function, GaveUp> {
        match predicate {
            Predicate::Linear(linear) if linear.terms.is_empty() => {
                Ok(Function::constant(linear.total == 0))
            }
            Predicate::Linear(linear) => {
                // A sum is an automaton whose state is the running total.
                let all_digits = DigitSet::all(self.rules.side());
                let cells = Vec::from_iter(linear.cells());
                self.is_accepted(&cells, 0, &linear.running_totals(|_| all_digits))
            }
            Predicate::Diagram(diagram) => {
                let next = |position, state, digit| diagram.automaton.next(position, state, digit);
                self.is_accepted(&diagram.cells, Automaton::START.into(), &next)
            }
            Predicate::Domain(..) | Predicate::Pair(_) => {
                unreachable!("domains and pairs are left to the SAT solver")
            }
        }
    }

    /// Returns the function that is true when an automaton has a move for each cell's digit in turn.
    fn is_accepted(
        &mut self,
        cells: &[Cell],
        start: i64,
        next: Transition,
    ) -> Result<Function, GaveUp> {
        let side = self.rules.side();
        let layers = reachable_states(cells.len(), side, start, next)?;

        // We work backwards from the last cell. For each state of the current layer, `accepts_rest`
        // is true when the automaton gets from there through all the remaining cells.
        let final_states = layers[cells.len()].iter();
        let mut accepts_rest =
            BTreeMap::from_iter(final_states.map(|&state| (state, Function::TRUE)));
        for (position, &cell) in cells.iter().enumerate().rev() {
            let from_next_layer = std::mem::take(&mut accepts_rest);
            for &state in &layers[position] {
                let mut by_some_digit = Function::FALSE;
                for digit in Digit::all(side) {
                    if let Some(next_state) = next(position, state, digit) {
                        let rest = from_next_layer[&next_state];
                        let by_digit = self.diagrams.and(self.holds(cell, digit), rest)?;
                        by_some_digit = self.diagrams.or(by_some_digit, by_digit)?;
                    }
                }
                accepts_rest.insert(state, by_some_digit);
            }
        }
        Ok(accepts_rest[&start])
    }

    /// Returns the function that is true when no two peers in the scope have the same digit.
    pub fn peers_differ(&mut self) -> Result<Function, GaveUp> {
        let mut all_differ = Function::TRUE;
        for (position, &cell) in self.cells.iter().enumerate().rev() {
            let mut later_peers = self.cells[position + 1..].to_vec();
            later_peers.retain(|&other| self.rules.are_peers(cell, other));
            for digit in Digit::all(self.rules.side()) {
                let mut is_in_a_peer = Function::FALSE;
                for &peer in &later_peers {
                    is_in_a_peer = self.diagrams.or(is_in_a_peer, self.holds(peer, digit))?;
                }
                let repeats = self.diagrams.and(self.holds(cell, digit), is_in_a_peer)?;
                all_differ = self.diagrams.and(all_differ, !repeats)?;
            }
        }
        Ok(all_differ)
    }
}

/// Returns the states that an automaton can be in after 0, 1, … and `length` digits. It gives up as
/// `Stuck` if they are too many.
fn reachable_states(
    length: usize,
    side: usize,
    start: i64,
    next: Transition,
) -> Result<Vec<BTreeSet<i64>>, GaveUp> {
    let mut layers = vec![BTreeSet::from([start])];
    for position in 0..length {
        let mut layer = BTreeSet::new();
        for &state in &layers[position] {
            layer.extend(Digit::all(side).filter_map(|digit| next(position, state, digit)));
        }
        if layer.len() > MOST_STATES {
            return Err(GaveUp::Stuck);
        }
        layers.push(layer);
    }
    Ok(layers)
}
