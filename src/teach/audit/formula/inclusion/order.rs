//! In which order to compute a formula's auxiliaries, and from which clauses.
//!
//! Two formulas are being compared. The variables that they have in common are *shared*, and a
//! formula's other variables are its *auxiliaries*. It *accepts* values of the shared variables if
//! some values of the auxiliaries then satisfy it. To prove that it does, we build a *witness*: a
//! circuit that computes the auxiliaries from the shared variables. This file plans that circuit.
//!
//! Each auxiliary gets a *gate*, which computes it from the shared variables and earlier gates. A
//! clause is *ready* for an auxiliary y when all its other variables are shared or have gates. It
//! *forces* its literal of y when its other literals are false. A gate satisfies some of the ready
//! clauses by construction. The rest are its *goals*, which remain to be proved.
//!
//! In two cases y can come next with a gate that is *safe*: if the earlier values can be extended
//! to satisfy the formula, then they still can with the value that the gate gives y.
//!
//! - **Determined.** Whatever the earlier variables are, some ready clause forces y or ¬y. This
//!   covers every definition that is stated in both directions, such as y ↔ a ∧ b.
//! - **One-sided.** Every clause with the literal y is ready. Then make y true only if one of them
//!   forces it. The other clauses have only ¬y, so a false y cannot harm them. The same holds with
//!   the signs exchanged. This covers definitions in one direction, such as a ∧ b → y.
//!
//! When no auxiliary is in either case, one gets a gate as a *guess*. If that gate later proves to
//! give a wrong value, `witness.rs` corrects it.
//!
//! # Example
//!
//! These clauses, a *sequential counter*, say that at most one of x₁, x₂ and x₃ is true. The
//! auxiliary s must be true if x₁ is, and t if x₁ or x₂ is.
//!
//! ```text
//! (0) ¬x₁ ∨ s     (1) ¬x₂ ∨ t     (2) ¬s ∨ t     (3) ¬x₂ ∨ ¬s     (4) ¬x₃ ∨ ¬t
//! ```
//!
//! At first every clause but (2) is ready. The only clause with ¬t is (4), and the only one with s
//! is (0), so both are one-sided, and either could go first. The gate of t makes ¬t true only if
//! (4) forces it, so ¬t = x₃. Likewise s = x₁. That leaves the goals (1), (2) and (3). With the
//! gates put in, they read ¬x₂ ∨ ¬x₃, ¬x₁ ∨ ¬x₃ and ¬x₂ ∨ ¬x₁.

use std::collections::{BTreeSet, HashSet, VecDeque};

use crate::base::search::{Alarm, GaveUp};
use crate::sat::cnf::{Formula, Lit, Var, plain_contradiction};

/// A rough cost of looking for a definition, which is a small search among the ready clauses.
/// The [`Alarm`] adds up such costs, to know when to check the time. One unit is about one look at
/// a literal.
const WORK_PER_READY_CLAUSE: usize = 100;

/// How one auxiliary is computed. Clauses are named by their positions in the formula. Each clause
/// with auxiliaries belongs to the gate of the one that is computed last.
pub struct Gate {
    /// This literal is true exactly when one of the `forcing` clauses would otherwise be false.
    pub output: Lit,
    /// Ready clauses that contain the output. The gate satisfies them by construction.
    pub forcing: Vec<usize>,
    /// The other ready clauses. It remains to be proved that they hold.
    pub goals: Vec<usize>,
    /// The auxiliary was neither determined nor one-sided, so the gate may not be safe. If a goal
    /// is false and depends on no guessed gate, the formula does not accept the shared values.
    pub is_guess: bool,
}

/// Returns a gate for each auxiliary in use, in the order in which they are computed. The first
/// `shared_vars` variables are the shared ones. Gives up if `alarm` says that time has run out.
pub fn gates(formula: &Formula, shared_vars: usize, alarm: &Alarm) -> Result<Vec<Gate>, GaveUp> {
    let mut order = Order::new(formula, shared_vars);
    if !order.unplaced.is_empty() {
        alarm.check()?;
    }
    let mut gates = Vec::new();
    while let Some(gate) = order.next_gate(alarm)? {
        order.place(gate.output.var());
        gates.push(gate);
    }
    Ok(gates)
}

/// The state of the ordering. An auxiliary is *placed* once it has a gate.
struct Order<'a> {
    formula: &'a Formula,
    shared_vars: usize,
    /// For each literal of an unplaced auxiliary, the clauses that contain it.
    occurrences: Vec<Vec<usize>>,
    /// For each literal, those of its clauses that are ready for it.
    ready: Vec<Vec<usize>>,
    /// For each clause, how many of its auxiliaries are unplaced.
    unplaced_count: Vec<u32>,
    unplaced: BTreeSet<Var>,
    /// The unplaced auxiliaries that have a ready clause.
    with_ready_clause: BTreeSet<Var>,
    /// The auxiliaries to examine next. One may be here several times.
    queue: VecDeque<Var>,
    /// For each variable, whether it has been examined since it last gained a ready clause.
    is_examined: Vec<bool>,
}

impl<'a> Order<'a> {
    fn new(formula: &'a Formula, shared_vars: usize) -> Self {
        let var_count = formula.var_count();
        let mut occurrences = vec![Vec::new(); 2 * var_count];
        let mut unplaced_count = vec![0; formula.len()];
        let mut unplaced = BTreeSet::new();
        for (position, clause) in formula.clauses().enumerate() {
            for lit in clause.iter().filter(|lit| lit.var().index() >= shared_vars) {
                occurrences[lit.code()].push(position);
                unplaced_count[position] += 1;
                unplaced.insert(lit.var());
            }
        }
        let mut order = Self {
            formula,
            shared_vars,
            occurrences,
            ready: vec![Vec::new(); 2 * var_count],
            unplaced_count,
            queue: unplaced.iter().copied().collect(),
            unplaced,
            with_ready_clause: BTreeSet::new(),
            is_examined: vec![false; var_count],
        };
        for position in 0..formula.len() {
            order.note_if_ready(position);
        }
        order
    }

    /// Returns `None` when every auxiliary is placed.
    fn next_gate(&mut self, alarm: &Alarm) -> Result<Option<Gate>, GaveUp> {
        while let Some(var) = self.queue.pop_front() {
            if self.is_examined[var.index()] {
                continue;
            }
            self.is_examined[var.index()] = true;
            let ready_count =
                self.ready_with(var.lit(true)).len() + self.ready_with(var.lit(false)).len();
            alarm.work(1 + ready_count * WORK_PER_READY_CLAUSE)?;
            if let Some(gate) = self.determined(var).or_else(|| self.one_sided(var)) {
                return Ok(Some(gate));
            }
        }
        self.guess(alarm)
    }

    /// Returns a gate for `var` if a short search shows that its ready clauses always force it.
    fn determined(&self, var: Var) -> Option<Gate> {
        if self.ready_with(var.lit(true)).is_empty() || self.ready_with(var.lit(false)).is_empty() {
            return None;
        }
        let ready = self.ready_for(var);
        let definition = self
            .definition_among(var, &self.near_shared_variables(&ready))
            .or_else(|| self.definition_among(var, &ready))?;
        Some(self.gate_from_larger_side(var, &definition))
    }

    /// Looks for a *definition* of `var`: some of these clauses, of which one always forces it.
    ///
    /// The variable escapes being forced only if all of the clauses hold without it. So we delete
    /// it from each, and look for an *unsatisfiable core*: some that cannot all hold. For
    /// y = a ∧ b, the clauses ¬y ∨ a, ¬y ∨ b and y ∨ ¬a ∨ ¬b become the core a, b and ¬a ∨ ¬b.
    fn definition_among(&self, var: Var, positions: &[usize]) -> Option<Vec<usize>> {
        let mut without_var = Vec::with_capacity(positions.len());
        for &position in positions {
            let lits = self.formula.clause(position).iter().copied();
            without_var.push(Vec::from_iter(lits.filter(|lit| lit.var() != var)));
        }
        let core = plain_contradiction(&without_var)?;
        Some(core.into_iter().map(|index| positions[index]).collect())
    }

    /// Returns those of the clauses whose variables are all near. A variable is *near* if one of
    /// these clauses has both it and a shared variable. A definition among such clauses is
    /// preferred, as it is closest to the circuit's inputs.
    fn near_shared_variables(&self, positions: &[usize]) -> Vec<usize> {
        let vars_of = |position: usize| self.formula.clause(position).iter().map(|lit| lit.var());
        let mut near = HashSet::new();
        for &position in positions {
            if self.has_a_shared_variable(position) {
                near.extend(vars_of(position));
            }
        }
        let is_near = |&position: &usize| vars_of(position).all(|var| near.contains(&var));
        positions.iter().copied().filter(is_near).collect()
    }

    /// Returns a gate for `var` if every clause with one of its two literals is ready.
    fn one_sided(&self, var: Var) -> Option<Gate> {
        for output in [var.lit(true), var.lit(false)] {
            let ready = self.ready_with(output);
            if ready.len() == self.occurrences[output.code()].len() {
                return Some(self.gate(output, ready.to_vec()));
            }
        }
        None
    }

    /// Guesses a gate for a carry, if there is one. Otherwise it takes the lowest-numbered auxiliary,
    /// since programs mostly number an auxiliary after those that it depends on. One that has a
    /// ready clause is preferred.
    fn guess(&self, alarm: &Alarm) -> Result<Option<Gate>, GaveUp> {
        let mut gate = if let Some(carry) = self.find_carry(alarm)? {
            self.gate(carry, self.ready_with(carry).to_vec())
        } else if let Some(&var) = self.with_ready_clause.first().or(self.unplaced.first()) {
            self.gate_from_larger_side(var, &self.ready_for(var))
        } else {
            return Ok(None);
        };
        gate.is_guess = true;
        Ok(Some(gate))
    }

    /// Looks for a literal that is one-sided, except that it has [partners](Self::partners).
    ///
    /// An adder in unary says "this digit, or else the carry" for each digit. Once the carry has a
    /// gate, every digit is one-sided. If a digit were guessed first, the carry would be set in vain.
    /// The carry is the one with the most partners.
    ///
    /// For example, to add a and b in base 3, take the digits d₁ and d₂, and the carry c:
    ///
    /// ```text
    /// ¬a₁ ∨ d₁ ∨ c     ¬a₂ ∨ d₂ ∨ c     ¬a₂ ∨ ¬b₁ ∨ c     (and more of these kinds)
    /// ```
    ///
    /// The third clause is ready for c, and the other two give it the partners d₁ and d₂. A digit
    /// has only c for a partner. So c is guessed to be a₂ ∧ b₁, which makes the first two ready.
    fn find_carry(&self, alarm: &Alarm) -> Result<Option<Lit>, GaveUp> {
        for var in &self.with_ready_clause {
            alarm.work(1)?;
            for lit in [var.lit(true), var.lit(false)] {
                if let Some(mut candidates) = self.partners(lit) {
                    // Of those that tie, the last is taken.
                    candidates.push(lit);
                    let partner_count = |&lit: &Lit| self.partners(lit).map(|found| found.len());
                    return Ok(candidates.into_iter().max_by_key(partner_count));
                }
            }
        }
        Ok(None)
    }

    /// A *partner* of a literal has the same sign, and the two are the only unplaced auxiliaries of
    /// some clause. Returns `None` unless some of the literal's clauses are ready, and all the others
    /// have a partner.
    ///
    /// With x shared, ¬x ∨ c and ¬x ∨ d ∨ c give c the partner d. A further clause ¬d ∨ c or
    /// d ∨ e ∨ c would make the answer `None`.
    fn partners(&self, lit: Lit) -> Option<Vec<Lit>> {
        if self.ready_with(lit).is_empty() {
            return None;
        }
        let is_a_partner = |other: &&Lit| {
            **other != lit
                && other.is_positive() == lit.is_positive()
                && self.unplaced.contains(&other.var())
        };
        let mut partners = BTreeSet::new();
        for &position in &self.occurrences[lit.code()] {
            match self.unplaced_count[position] {
                1 => {}
                2 => partners.extend([*self.formula.clause(position).iter().find(is_a_partner)?]),
                _ => return None,
            }
        }
        Some(Vec::from_iter(partners))
    }

    /// Makes a gate from the clauses that have `var`, or from those that have its negation,
    /// whichever are more. For y = a ∧ b it takes ¬y ∨ a and ¬y ∨ b, which give ¬y = ¬a ∨ ¬b. A
    /// forcing clause of two literals feeds the gate directly, while a longer one needs an AND of
    /// its own, so this choice makes the smaller circuit.
    fn gate_from_larger_side(&self, var: Var, positions: &[usize]) -> Gate {
        let is_positive =
            |&position: &usize| self.formula.clause(position).contains(&var.lit(true));
        let (positive, negative): (Vec<usize>, Vec<usize>) =
            positions.iter().copied().partition(is_positive);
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

    /// Records that `var` has a gate, which may make clauses ready for other auxiliaries.
    fn place(&mut self, var: Var) {
        self.unplaced.remove(&var);
        self.with_ready_clause.remove(&var);
        for lit in [var.lit(true), var.lit(false)] {
            for position in std::mem::take(&mut self.occurrences[lit.code()]) {
                self.unplaced_count[position] -= 1;
                self.note_if_ready(position);
            }
        }
    }

    /// If the clause has just one unplaced auxiliary, it becomes ready for that one.
    fn note_if_ready(&mut self, position: usize) {
        if self.unplaced_count[position] != 1 {
            return;
        }
        let mut lits = self.formula.clause(position).iter();
        let last = lits
            .find(|lit| self.unplaced.contains(&lit.var()))
            .expect("one auxiliary of the clause is unplaced");
        self.ready[last.code()].push(position);
        self.with_ready_clause.insert(last.var());
        self.is_examined[last.var().index()] = false;
        // An auxiliary that restates shared variables, as a bit of a digit does, should be defined
        // by them, before the clauses of some constraint can define it. So it goes first.
        if self.has_a_shared_variable(position) {
            self.queue.push_front(last.var());
        } else {
            self.queue.push_back(last.var());
        }
    }

    fn ready_with(&self, lit: Lit) -> &[usize] {
        &self.ready[lit.code()]
    }

    fn ready_for(&self, var: Var) -> Vec<usize> {
        let positive = self.ready_with(var.lit(true));
        let negative = self.ready_with(var.lit(false));
        [positive, negative].concat()
    }

    fn has_a_shared_variable(&self, position: usize) -> bool {
        let mut lits = self.formula.clause(position).iter();
        lits.any(|lit| lit.var().index() < self.shared_vars)
    }
}
