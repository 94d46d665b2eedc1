//! Sums and automata, compared with a formula one at a time.
//!
//! A SAT solver needs minutes to see that an adder and a totalizer make the same sum. But a cage or a line has only a
//! few cells. The [witness](super::inclusion) makes each auxiliary a function of cells, so each of its goals is one too.
//! The goals about one primitive's cells, and the primitive itself, are turned into [decision diagrams](super::mdd),
//! where it is plain whether one implies another.
//!
//! All of this takes for granted that each cell has one digit, and that peers differ. What it leaves is for the solver.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::inclusion::Witness;
use super::mdd::{Diagrams, Function};
use crate::backtrack::candidates::implied_sums;
use crate::base::search::{Alarm, GaveUp};
use crate::encode::numbering::Numbering;
use crate::puzzle::{Automaton, Cell, Digit, DigitSet, Predicate, Rules};
use crate::sat::cnf::{Lit, Var};

/// No primitive with more cells is tried.
const MOST_CELLS: usize = 32;

/// The cells on which something depends.
type Support = BTreeSet<Cell>;

/// What a comparison has proved.
#[derive(Default)]
pub struct Local {
    /// The positions of the witness's goals that hold in every valid grid, if the others do.
    pub true_goals: HashSet<usize>,
    /// The positions of the primitives that every model of the formula keeps.
    pub kept_primitives: HashSet<usize>,
}

/// Positions in a witness.
#[derive(Default)]
struct Part {
    gates: Vec<usize>,
    goals: Vec<usize>,
}

pub fn compare(witness: &Witness, rules: &Rules, alarm: &Alarm) -> Result<Local, GaveUp> {
    let mut local = Local::default();
    let is_tried = |predicate: &Predicate| {
        matches!(predicate, Predicate::Linear(_) | Predicate::Diagram(_))
            && predicate.cells().len() <= MOST_CELLS
    };
    let stated = || {
        rules
            .primitives()
            .iter()
            .map(|primitive| &primitive.predicate)
    };
    if !stated().any(is_tried) {
        return Ok(local);
    }
    let parts = by_support(witness, rules.side());
    // A formula may state these too, as ours do.
    let implied = Vec::from_iter(
        implied_sums(rules)
            .iter()
            .map(|sum| Predicate::Linear(sum.to_linear())),
    );
    for (position, predicate) in stated()
        .chain(&implied)
        .enumerate()
        .filter(|(_, predicate)| is_tried(predicate))
    {
        let mut comparison = Comparison::new(witness, rules, predicate, alarm);
        match comparison.run(&parts, &mut local.true_goals) {
            Ok(true) => _ = local.kept_primitives.insert(position),
            Ok(false) | Err(GaveUp::Stuck) => {}
            Err(reason) => return Err(reason),
        }
    }
    Ok(local)
}

/// The gates and goals by their supports. Those that depend on many cells are left out, and so are those that depend on
/// a guess, as another guess might give them other values.
fn by_support(witness: &Witness, side: usize) -> BTreeMap<Support, Part> {
    let mut parts = BTreeMap::<Support, Part>::new();
    let mut supports = HashMap::<Var, Support>::new();
    let support_of = |lits: &mut dyn Iterator<Item = Lit>, supports: &HashMap<Var, Support>| {
        let mut support = Support::new();
        for lit in lits {
            match Numbering::Dense.meaning(side, lit.var()) {
                Some((cell, _)) => _ = support.insert(cell),
                None => support.extend(supports.get(&lit.var())?),
            }
        }
        (support.len() <= MOST_CELLS).then_some(support)
    };
    for (position, gate) in witness
        .gates()
        .iter()
        .enumerate()
        .filter(|(_, gate)| !gate.is_guess)
    {
        let lits = gate
            .forcing
            .iter()
            .flat_map(|&clause| witness.clause(clause).iter().copied());
        if let Some(support) = support_of(&mut lits.filter(|&lit| lit != gate.output), &supports) {
            supports.insert(gate.output.var(), support.clone());
            parts.entry(support).or_default().gates.push(position);
        }
    }
    for goal in witness.goals() {
        if let Some(support) = support_of(&mut witness.clause(goal).iter().copied(), &supports) {
            parts.entry(support).or_default().goals.push(goal);
        }
    }
    parts
}

struct Comparison<'a> {
    witness: &'a Witness<'a>,
    rules: &'a Rules,
    predicate: &'a Predicate,
    /// The primitive's cells in its own order, each once. They are the variables of the diagrams.
    cells: Vec<Cell>,
    diagrams: Diagrams<'a>,
    /// What each variable of the formula is, as a function of those.
    functions: HashMap<Var, Function>,
}

impl<'a> Comparison<'a> {
    fn new(
        witness: &'a Witness,
        rules: &'a Rules,
        predicate: &'a Predicate,
        alarm: &'a Alarm,
    ) -> Self {
        let side = rules.side();
        let mut seen = HashSet::new();
        let cells = Vec::from_iter(
            predicate
                .cells()
                .into_iter()
                .filter(|&cell| seen.insert(cell)),
        );
        let mut diagrams = Diagrams::new(side, alarm);
        let mut functions = HashMap::new();
        for (variable, &cell) in cells.iter().enumerate() {
            for digit in Digit::all(side) {
                functions.insert(
                    Numbering::Dense.var(side, cell, digit),
                    diagrams.equals(variable, digit.index()),
                );
            }
        }
        Self {
            witness,
            rules,
            predicate,
            cells,
            diagrams,
            functions,
        }
    }

    /// Adds the goals that the primitive implies. Returns whether they imply it in turn.
    fn run(
        &mut self,
        parts: &BTreeMap<Support, Part>,
        true_goals: &mut HashSet<usize>,
    ) -> Result<bool, GaveUp> {
        let is_within = |support: &Support| support.iter().all(|cell| self.cells.contains(cell));
        let parts = Vec::from_iter(parts.iter().filter(|(support, _)| is_within(support)));
        for &gate in BTreeSet::from_iter(parts.iter().flat_map(|(_, part)| &part.gates)) {
            self.compute(gate)?;
        }
        // A sum may rely on another rule's having struck digits from a cell. So the goals about one cell are taken for
        // granted here, and left to the solver.
        let mut domains = Function::TRUE;
        let mut open = Vec::new();
        for (support, part) in parts {
            for &goal in &part.goals {
                if support.len() > 1 {
                    open.push(goal);
                } else {
                    let domain = self.any_of(self.witness.clause(goal).iter().copied())?;
                    domains = self.diagrams.and(domains, domain)?;
                }
            }
        }
        let primitive = self.primitive()?;

        // That peers differ can multiply a diagram's size by 2ⁿ, so it is first left out.
        let premise = self.diagrams.and(primitive, domains)?;
        let alone = self.prove_from(premise, &mut open, true_goals)?;
        let stated = self.diagrams.and(alone, domains)?;
        if self.diagrams.implies(stated, primitive)? {
            return Ok(true);
        }
        let peers_differ = self.peers_differ()?;
        let premise = self.diagrams.and(premise, peers_differ)?;
        let with_peers = self.prove_from(premise, &mut open, true_goals)?;
        let stated = self.diagrams.all([peers_differ, with_peers, stated])?;
        self.diagrams.implies(stated, primitive)
    }

    /// Moves the goals that follow from a premise out of `open`, and returns their conjunction.
    fn prove_from(
        &mut self,
        premise: Function,
        open: &mut Vec<usize>,
        true_goals: &mut HashSet<usize>,
    ) -> Result<Function, GaveUp> {
        let mut proved = Function::TRUE;
        for goal in std::mem::take(open) {
            let function = self.any_of(self.witness.clause(goal).iter().copied())?;
            if self.diagrams.implies(premise, function)? {
                true_goals.insert(goal);
                proved = self.diagrams.and(proved, function)?;
            } else {
                open.push(goal);
            }
        }
        Ok(proved)
    }

    fn any_of(&mut self, lits: impl Iterator<Item = Lit>) -> Result<Function, GaveUp> {
        let function = |lit: Lit| {
            if lit.is_positive() {
                self.functions[&lit.var()]
            } else {
                !self.functions[&lit.var()]
            }
        };
        self.diagrams.any(lits.map(function))
    }

    fn compute(&mut self, gate: usize) -> Result<(), GaveUp> {
        let gate = &self.witness.gates()[gate];
        let mut is_forced = Function::FALSE;
        for &clause in &gate.forcing {
            let others = self.any_of(
                self.witness
                    .clause(clause)
                    .iter()
                    .copied()
                    .filter(|&lit| lit != gate.output),
            )?;
            is_forced = self.diagrams.any([is_forced, !others])?;
        }
        self.functions.insert(
            gate.output.var(),
            if gate.output.is_positive() {
                is_forced
            } else {
                !is_forced
            },
        );
        Ok(())
    }

    fn holds(&self, cell: Cell, digit: Digit) -> Function {
        self.functions[&Numbering::Dense.var(self.rules.side(), cell, digit)]
    }

    fn primitive(&mut self) -> Result<Function, GaveUp> {
        let all = DigitSet::all(self.rules.side());
        match self.predicate {
            Predicate::Linear(linear) if linear.terms.is_empty() => Ok(if linear.total == 0 {
                Function::TRUE
            } else {
                Function::FALSE
            }),
            Predicate::Linear(linear) => self.has_a_path(
                &Vec::from_iter(linear.cells()),
                0,
                &linear.running_totals(|_| all),
            ),
            Predicate::Diagram(diagram) => {
                let next = |position, state, digit| diagram.automaton.next(position, state, digit);
                self.has_a_path(&diagram.cells, Automaton::START.into(), &next)
            }
            Predicate::Domain(..) | Predicate::Pair(_) => {
                unreachable!("the solver finds these easy")
            }
        }
    }

    /// The function that is true when an automaton has a move for each cell's digit in turn.
    fn has_a_path(
        &mut self,
        cells: &[Cell],
        start: i64,
        next: &dyn Fn(usize, i64, Digit) -> Option<i64>,
    ) -> Result<Function, GaveUp> {
        const MOST_STATES: usize = 10_000;
        let digits = Digit::all(self.rules.side());
        let mut layers = vec![BTreeSet::from([start])];
        for position in 0..cells.len() {
            let moves = layers[position]
                .iter()
                .flat_map(|&state| digits.clone().map(move |digit| (state, digit)));
            layers.push(
                moves
                    .filter_map(|(state, digit)| next(position, state, digit))
                    .collect(),
            );
            if layers[position + 1].len() > MOST_STATES {
                return Err(GaveUp::Stuck);
            }
        }
        // From the last cell back: for each state, when the rest of the way is open.
        let mut onwards = BTreeMap::from_iter(
            layers[cells.len()]
                .iter()
                .map(|&state| (state, Function::TRUE)),
        );
        for (position, &cell) in cells.iter().enumerate().rev() {
            let later = std::mem::take(&mut onwards);
            for &state in &layers[position] {
                let mut ways = Vec::new();
                for digit in digits.clone() {
                    let rest =
                        next(position, state, digit).map_or(Function::FALSE, |to| later[&to]);
                    ways.push(self.diagrams.and(self.holds(cell, digit), rest)?);
                }
                onwards.insert(state, self.diagrams.any(ways)?);
            }
        }
        Ok(onwards[&start])
    }

    fn peers_differ(&mut self) -> Result<Function, GaveUp> {
        let mut all_differ = Function::TRUE;
        for (position, &cell) in self.cells.clone().iter().enumerate().rev() {
            let peers = Vec::from_iter(
                self.cells[position + 1..]
                    .iter()
                    .copied()
                    .filter(|&other| self.rules.are_peers(cell, other)),
            );
            for digit in Digit::all(self.rules.side()) {
                let in_peers = Vec::from_iter(peers.iter().map(|&peer| self.holds(peer, digit)));
                let is_in_a_peer = self.diagrams.any(in_peers)?;
                let repeats = self.diagrams.and(self.holds(cell, digit), is_in_a_peer)?;
                all_differ = self.diagrams.and(all_differ, !repeats)?;
            }
        }
        Ok(all_differ)
    }
}
