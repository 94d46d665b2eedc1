//! Sums and automata, compared with a formula one at a time, as decision diagrams.
//!
//! A SAT solver needs minutes to see that an adder and a totalizer make the same sum. But the sum
//! or automaton of a cage or a line, which is called a *primitive*, has only a few cells.
//!
//! The [witness](crate::teach::audit::formula::inclusion) is a circuit whose *gates* compute the
//! formula's auxiliaries from the cells. Its *goals* are the clauses that it does not satisfy by
//! construction, so each goal is a function of cells too. We take the goals that depend only on one
//! primitive's cells, and turn them and the primitive into multi-valued decision diagrams. Between
//! diagrams, entailment is easy to decide, and we ask for it in both directions:
//!
//! - If the primitive entails a goal, the proof of completeness can skip that goal.
//! - If those goals together entail the primitive, the proof of soundness can skip the primitive.
//!
//! All of this takes for granted that each cell has one digit, and that peers differ. The SAT
//! solver proves those facts, and whatever else is not settled here.
//!
//! # Example
//!
//! In a 4×4, a cage says that the cells a and b add up to 4. Write a₁ for "a holds 1". A formula
//! states the cage with one auxiliary, y:
//!
//! ```text
//! ¬a₂     ¬a₄     ¬a₁ ∨ y     ¬y ∨ b₃     ¬a₃ ∨ b₁
//! ```
//!
//! The witness sets y = a₁, so the goal ¬y ∨ b₃ is the function "if a is 1, then b is 3". The sum
//! allows the pairs (1, 3), (2, 2) and (3, 1). Each satisfies that goal and ¬a₃ ∨ b₁, so both are
//! proved. In turn, those two and the unit clauses allow only (1, 3) and (3, 1), so they entail the
//! sum.
//!
//! | file | its idea |
//! |---|---|
//! | `support` | Which cells each gate and goal depends on. |
//! | `scope` | Clauses, gates and rules as diagrams over one primitive's cells. |
//! | `mdd` | The diagrams themselves. |

mod mdd;
mod scope;
mod support;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use self::mdd::Function;
use self::scope::Scope;
use self::support::{MOST_CELLS, Part, Support, parts_by_support};
use crate::backtrack::candidates::implied_sums;
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Predicate, Rules};
use crate::teach::audit::formula::inclusion::Witness;

/// What the diagrams have proved, so that the SAT solver need not.
#[derive(Default)]
pub struct Settled {
    /// The positions of the witness's goals that hold in every valid grid, if the other goals do.
    pub proved_goals: HashSet<usize>,
    /// The positions of the primitives that every model of the formula keeps.
    pub entailed_primitives: HashSet<usize>,
}

/// Compares each sum and automaton of the rules with the witness's formula.
pub fn compare(witness: &Witness, rules: &Rules, alarm: &Alarm) -> Result<Settled, GaveUp> {
    let mut settled = Settled::default();
    let primitives = rules.primitives().iter();
    let stated = primitives.map(|primitive| &primitive.predicate);
    if !stated.clone().any(suits_a_diagram) {
        return Ok(settled);
    }
    // A formula may also state sums that only follow from the rules, as ours do.
    let implied: Vec<Predicate> = implied_sums(rules)
        .iter()
        .map(|sum| Predicate::Linear(sum.to_linear()))
        .collect();

    let parts = parts_by_support(witness, rules.side());
    for (position, predicate) in stated.chain(&implied).enumerate() {
        if !suits_a_diagram(predicate) {
            continue;
        }
        let mut comparison = Comparison {
            witness,
            scope: Scope::of(predicate, rules, alarm),
            open_goals: Vec::new(),
            proved_goals: &mut settled.proved_goals,
        };
        match comparison.run(predicate, &parts) {
            Ok(Outcome::PrimitiveEntailed) => {
                settled.entailed_primitives.insert(position);
            }
            // `Stuck` means that the diagrams grew too large.
            Ok(Outcome::LeftToSolver) | Err(GaveUp::Stuck) => {}
            Err(reason) => return Err(reason),
        }
    }
    Ok(settled)
}

/// Domains and pairs are easy for the SAT solver, so only sums and automata are compared here.
fn suits_a_diagram(predicate: &Predicate) -> bool {
    matches!(predicate, Predicate::Linear(_) | Predicate::Diagram(_))
        && predicate.cells().len() <= MOST_CELLS
}

/// What one comparison has shown about its primitive.
enum Outcome {
    PrimitiveEntailed,
    LeftToSolver,
}

/// One primitive beside the goals that depend only on its cells.
struct Comparison<'a> {
    witness: &'a Witness<'a>,
    scope: Scope<'a>,
    /// The goals within the scope that the primitive is not yet known to entail.
    open_goals: Vec<usize>,
    proved_goals: &'a mut HashSet<usize>,
}

impl Comparison<'_> {
    /// Proves the goals that the primitive entails, and says whether they entail it in turn.
    fn run(
        &mut self,
        predicate: &Predicate,
        parts: &BTreeMap<Support, Part>,
    ) -> Result<Outcome, GaveUp> {
        let domains = self.load(parts)?;
        let primitive = self.scope.primitive(predicate)?;

        // That n peers differ can multiply a diagram's size by 2ⁿ, so we first try without it.
        let premise = self.scope.diagrams.and(primitive, domains)?;
        let proved = self.prove_goals_from(premise)?;
        let stated = self.scope.diagrams.and(proved, domains)?;
        if self.scope.diagrams.implies(stated, primitive)? {
            return Ok(Outcome::PrimitiveEntailed);
        }

        let peers_differ = self.scope.peers_differ()?;
        let premise = self.scope.diagrams.and(premise, peers_differ)?;
        let proved = self.prove_goals_from(premise)?;
        let proved_with_peers = self.scope.diagrams.and(peers_differ, proved)?;
        let stated = self.scope.diagrams.and(proved_with_peers, stated)?;
        if self.scope.diagrams.implies(stated, primitive)? {
            Ok(Outcome::PrimitiveEntailed)
        } else {
            Ok(Outcome::LeftToSolver)
        }
    }

    /// Takes in the gates and goals that lie within the scope. Returns the cells' *domains*: the
    /// conjunction of the goals that are about a single cell.
    ///
    /// The clauses of a sum may rely on digits that another rule has struck from a cell. So the
    /// domains are taken for granted here, and left to the SAT solver to prove.
    fn load(&mut self, parts: &BTreeMap<Support, Part>) -> Result<Function, GaveUp> {
        let is_within = |support: &Support| support.iter().all(|&cell| self.scope.contains(cell));
        let parts = Vec::from_iter(parts.iter().filter(|(support, _)| is_within(support)));

        // The set sorts the gates, so that each comes after its inputs.
        let gates = BTreeSet::from_iter(parts.iter().flat_map(|(_, part)| &part.gates));
        for &position in gates {
            let gate = &self.witness.gates()[position];
            self.scope.add_gate(gate, self.witness)?;
        }

        let mut domains = Function::TRUE;
        for (support, part) in parts {
            if support.len() > 1 {
                self.open_goals.extend(&part.goals);
                continue;
            }
            for &goal in &part.goals {
                let domain = self.scope.clause(self.witness.clause(goal))?;
                domains = self.scope.diagrams.and(domains, domain)?;
            }
        }
        Ok(domains)
    }

    /// Proves the open goals that the premise entails, and returns their conjunction.
    fn prove_goals_from(&mut self, premise: Function) -> Result<Function, GaveUp> {
        let mut proved = Function::TRUE;
        for goal in std::mem::take(&mut self.open_goals) {
            let function = self.scope.clause(self.witness.clause(goal))?;
            if self.scope.diagrams.implies(premise, function)? {
                self.proved_goals.insert(goal);
                proved = self.scope.diagrams.and(proved, function)?;
            } else {
                self.open_goals.push(goal);
            }
        }
        Ok(proved)
    }
}
