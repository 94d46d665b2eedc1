//! In which order to compute the auxiliaries, and from which clauses.
//!
//! A clause is *ready* for an auxiliary y when its other variables are shown, or come earlier. It *forces* y if those
//! make its other literals false. There are two cases in which y can come next, and nothing is lost:
//!
//! - **Determined.** Whatever the earlier variables are, some ready clause forces y or ¬y. This takes every gate that is
//!   defined in both directions, and so adders and totalizers.
//! - **One-sided.** Every clause with the literal y is ready. Make y true only if one of them forces it: the later
//!   clauses have ¬y, and can only gain. So too with the signs exchanged. This takes sequential counters, and Tseitin's
//!   definitions in one direction.
//!
//! When no auxiliary is in either case, one is taken on a guess, which the witness may have to mend.

use std::collections::{BTreeSet, HashSet, VecDeque};

use crate::base::search::{Alarm, GaveUp};
use crate::sat::cnf::{Formula, Lit, Var, plain_contradiction};

/// How one auxiliary is computed. Each clause with an auxiliary belongs to the gate of its last.
pub struct Gate {
    /// It is true exactly when one of the `forcing` clauses would otherwise be false.
    pub output: Lit,
    /// The positions of ready clauses that have the output.
    pub forcing: Vec<usize>,
    /// And of the other ready clauses. It remains to be proved that they hold.
    pub goals: Vec<usize>,
    /// If no gate that a goal depends on is a guess, then the goal holds wherever the formula has a model.
    pub is_guess: bool,
}

/// A gate for each auxiliary in use, whose inputs are shown variables and earlier gates.
pub fn gates(formula: &Formula, shown: usize, alarm: &Alarm) -> Result<Vec<Gate>, GaveUp> {
    let mut order = Order::new(formula, shown);
    let mut gates = Vec::new();
    while let Some(gate) = order.next_gate(alarm)? {
        order.place(gate.output.var());
        gates.push(gate);
    }
    Ok(gates)
}

struct Order<'a> {
    formula: &'a Formula,
    shown: usize,
    /// By literal of an auxiliary: the positions of the clauses that have it.
    occurrences: Vec<Vec<usize>>,
    /// By literal: those of them that are ready.
    ready: Vec<Vec<usize>>,
    /// By clause: how many of its auxiliaries have no gate yet.
    waiting_for: Vec<u32>,
    /// The auxiliaries that have no gate yet.
    unplaced: BTreeSet<Var>,
    /// Those of them that have a ready clause.
    started: BTreeSet<Var>,
    /// Those to look at. One may be here several times.
    queue: VecDeque<Var>,
    /// By variable: it has gained no ready clause since the last look.
    is_unchanged: Vec<bool>,
}

impl<'a> Order<'a> {
    fn new(formula: &'a Formula, shown: usize) -> Self {
        let var_count = formula.var_count();
        let mut occurrences = vec![Vec::new(); 2 * var_count];
        let mut waiting_for = vec![0; formula.len()];
        let mut unplaced = BTreeSet::new();
        for (position, clause) in formula.clauses().enumerate() {
            for lit in clause.iter().filter(|lit| lit.var().index() >= shown) {
                occurrences[lit.code()].push(position);
                waiting_for[position] += 1;
                unplaced.insert(lit.var());
            }
        }
        let mut order = Self {
            formula,
            shown,
            occurrences,
            ready: vec![Vec::new(); 2 * var_count],
            waiting_for,
            queue: unplaced.iter().copied().collect(),
            is_unchanged: vec![false; var_count],
            unplaced,
            started: BTreeSet::new(),
        };
        (0..formula.len()).for_each(|position| order.note_if_ready(position));
        order
    }

    fn note_if_ready(&mut self, position: usize) {
        if self.waiting_for[position] != 1 {
            return;
        }
        let mut lits = self.formula.clause(position).iter();
        let last = lits
            .find(|lit| self.unplaced.contains(&lit.var()))
            .expect("it waits for one");
        self.ready[last.code()].push(position);
        self.started.insert(last.var());
        self.is_unchanged[last.var().index()] = false;
        // An auxiliary that spells a shown variable should be defined by that, before a constraint gets to it.
        if self.has_a_shown_variable(position) {
            self.queue.push_front(last.var());
        } else {
            self.queue.push_back(last.var());
        }
    }

    fn has_a_shown_variable(&self, position: usize) -> bool {
        self.formula
            .clause(position)
            .iter()
            .any(|lit| lit.var().index() < self.shown)
    }

    fn next_gate(&mut self, alarm: &Alarm) -> Result<Option<Gate>, GaveUp> {
        while let Some(var) = self.queue.pop_front() {
            if !std::mem::replace(&mut self.is_unchanged[var.index()], true) {
                alarm.check()?;
                if let Some(gate) = self.determined(var).or_else(|| self.one_sided(var)) {
                    return Ok(Some(gate));
                }
            }
        }
        // Programs mostly number an auxiliary after those that it depends on.
        let guess = self.started.first().or(self.unplaced.first());
        Ok(guess.map(|&var| Gate {
            is_guess: true,
            ..self.by_larger_side(var, &self.ready_for(var))
        }))
    }

    fn ready_for(&self, var: Var) -> Vec<usize> {
        [
            &self.ready[var.lit(true).code()][..],
            &self.ready[var.lit(false).code()],
        ]
        .concat()
    }

    fn one_sided(&self, var: Var) -> Option<Gate> {
        let is_all_ready =
            |lit: &Lit| self.ready[lit.code()].len() == self.occurrences[lit.code()].len();
        let output = [var.lit(true), var.lit(false)]
            .into_iter()
            .find(is_all_ready)?;
        Some(self.gate(output, self.ready[output.code()].clone()))
    }

    /// The variable escapes being forced only where all of its ready clauses hold without it. The definition is just
    /// those that show this to be impossible, and if it can be, it is in the variables that come beside shown ones.
    fn determined(&self, var: Var) -> Option<Gate> {
        let vars_of = |&position: &usize| self.formula.clause(position).iter().map(|lit| lit.var());
        let definition_among = |clauses: &[usize]| {
            let without_it = |&position: &usize| {
                Vec::from_iter(
                    self.formula
                        .clause(position)
                        .iter()
                        .copied()
                        .filter(|lit| lit.var() != var),
                )
            };
            let needed = plain_contradiction(&Vec::from_iter(clauses.iter().map(without_it)))?;
            Some(Vec::from_iter(
                needed.into_iter().map(|index| clauses[index]),
            ))
        };
        if [true, false]
            .iter()
            .any(|&value| self.ready[var.lit(value).code()].is_empty())
        {
            return None;
        }
        let ready = self.ready_for(var);
        let near = HashSet::<Var>::from_iter(
            ready
                .iter()
                .filter(|&&it| self.has_a_shown_variable(it))
                .flat_map(vars_of),
        );
        let nearest = Vec::from_iter(
            ready
                .iter()
                .copied()
                .filter(|it| vars_of(it).all(|var| near.contains(&var))),
        );
        let definition = definition_among(&nearest).or_else(|| definition_among(&ready))?;
        Some(self.by_larger_side(var, &definition))
    }

    /// For an OR or an AND, the side with more clauses has those of two literals, which make the smaller circuit.
    fn by_larger_side(&self, var: Var, clauses: &[usize]) -> Gate {
        let is_positive =
            |position: &usize| self.formula.clause(*position).contains(&var.lit(true));
        let (positive, negative): (Vec<usize>, Vec<usize>) =
            clauses.iter().copied().partition(is_positive);
        if positive.len() >= negative.len() {
            self.gate(var.lit(true), positive)
        } else {
            self.gate(var.lit(false), negative)
        }
    }

    fn gate(&self, output: Lit, mut forcing: Vec<usize>) -> Gate {
        forcing.sort_unstable();
        let mut goals = self.ready_for(output.var());
        goals.retain(|position| forcing.binary_search(position).is_err());
        Gate {
            output,
            forcing,
            goals,
            is_guess: false,
        }
    }

    fn place(&mut self, var: Var) {
        self.unplaced.remove(&var);
        self.started.remove(&var);
        for lit in [var.lit(true), var.lit(false)] {
            for position in std::mem::take(&mut self.occurrences[lit.code()]) {
                self.waiting_for[position] -= 1;
                self.note_if_ready(position);
            }
        }
    }
}
