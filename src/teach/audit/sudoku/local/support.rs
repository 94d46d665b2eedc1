//! Which cells each gate and each goal of a witness depends on.
//!
//! The *support* of a function is the set of its inputs. A cell's variable has that cell as its
//! support. A gate or a goal has the union of the supports of the variables that it reads.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::encode::numbering::Numbering;
use crate::puzzle::Cell;
use crate::sat::cnf::{Lit, Var};
use crate::teach::audit::formula::inclusion::Witness;

/// Nothing that depends on more cells is turned into a diagram.
pub const MOST_CELLS: usize = 32;

pub type Support = BTreeSet<Cell>;

/// The gates and goals that have one support, by their positions in the witness.
#[derive(Default)]
pub struct Part {
    pub gates: Vec<usize>,
    pub goals: Vec<usize>,
}

/// Groups the gates and goals by their supports.
///
/// Those with more than [`MOST_CELLS`] cells are left out. So are those that depend on a guessed
/// gate, because another guess might give them other values.
pub fn parts_by_support(witness: &Witness, side: usize) -> BTreeMap<Support, Part> {
    let mut parts = BTreeMap::<Support, Part>::new();
    let mut of_auxiliaries = HashMap::new();
    for (position, gate) in witness.gates().iter().enumerate() {
        if gate.is_guess {
            continue;
        }
        let clauses = gate.forcing.iter().map(|&clause| witness.clause(clause));
        let inputs = clauses.flatten().filter(|&&lit| lit != gate.output);
        if let Some(support) = support_of(inputs, side, &of_auxiliaries) {
            of_auxiliaries.insert(gate.output.var(), support.clone());
            parts.entry(support).or_default().gates.push(position);
        }
    }
    for goal in witness.goals() {
        if let Some(support) = support_of(witness.clause(goal).iter(), side, &of_auxiliaries) {
            parts.entry(support).or_default().goals.push(goal);
        }
    }
    parts
}

/// Returns `None` if the support is too large, or if one of the auxiliaries was left out.
fn support_of<'a>(
    lits: impl Iterator<Item = &'a Lit>,
    side: usize,
    of_auxiliaries: &HashMap<Var, Support>,
) -> Option<Support> {
    let mut support = Support::new();
    for lit in lits {
        if let Some((cell, _)) = Numbering::Dense.meaning(side, lit.var()) {
            support.insert(cell);
        } else {
            support.extend(of_auxiliaries.get(&lit.var())?);
        }
    }
    (support.len() <= MOST_CELLS).then_some(support)
}
