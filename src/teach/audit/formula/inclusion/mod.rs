//! Does one formula accept all that another does? This folder knows no Sudoku.
//!
//! A *premise* P and a *conclusion* C have their first variables x in common. Those are the
//! *shared* variables, and the rest are each formula's own auxiliaries. A formula *accepts* values
//! of x if they extend to one of its models. The set of all such values is its *projection* onto x.
//! The claim is that the projection of P is included in that of C:
//!
//! ```text
//! for all x and z:   P(x, z)  →  there are y with C(x, y)
//! ```
//!
//! A SAT solver can prove "for all", but not "for all, there are". So we build a *witness*: a
//! circuit that computes y from x, which logicians call a *Skolem function*. The circuit satisfies
//! some clauses of C by construction, and we call the others its *goals*. Each goal is now an
//! ordinary question of [entailment](super::entailment): do P and the circuit entail it? If they
//! entail every goal, the claim holds, however the circuit was arrived at. If a model makes a goal
//! false, then either C rejects that x, or the circuit chose y badly and is refined.
//!
//! # Example
//!
//! Let C be (¬x₁ ∨ y) ∧ (¬y ∨ x₂). The witness y = x₁ satisfies the first clause, which leaves the
//! goal ¬y ∨ x₂.
//!
//! - Let P be ¬x₁ ∨ x₂. Together with y = x₁ it entails the goal, so the claim holds.
//! - Let P be x₁ ∨ x₂. The model x₁, ¬x₂ makes the goal false. No other y would do better, as the
//!   first clause forces y. So this is a counterexample, and both clauses are to blame.
//!
//! | file | its idea |
//! |---|---|
//! | `order` | In which order to compute the auxiliaries, and from which clauses. |
//! | `witness` | The circuit, and how it is refined. |
//!
//! The method follows Markus Rabe and Sanjit Seshia, "Incremental Determinization" (2016).

mod order;
#[cfg(test)]
mod tests;
mod witness;

use std::collections::HashSet;

pub use self::order::Gate;
use self::witness::Refinement;
pub use self::witness::Witness;
use super::entailment::{Answer, Entailment, RISING_ALLOWANCES};
use crate::base::search::{GaveUp, Meter};
use crate::sat::cnf::auxiliaries::conjoin;
use crate::sat::cnf::{ClauseSink, Formula, Lit, Model};

/// How often the witness is refined before an attempt starts afresh. The solver goes on with the
/// circuit as it was at the start of the attempt, so its models soon teach nothing new.
const MOST_REFINEMENTS: usize = 20;

/// Values of the shared variables that the premise accepts, and the conclusion does not.
pub struct Counterexample {
    /// Only the shared variables mean anything in this model.
    pub model: Model,
    /// The positions of clauses of the conclusion that together reject those values. They are an
    /// *unsatisfiable core*, though not always a minimal one. If some clauses without auxiliaries
    /// are false, they are just those, and the shortest is the first.
    pub blamed: Vec<usize>,
}

/// How one attempt at a proof, with one circuit, ended.
enum Attempt {
    Proved,
    Refuted(Counterexample),
    WitnessRefined,
}

/// Returns `None` if the conclusion, which is the witness's formula, accepts all that the premise
/// does.
///
/// The goals in `proved` are skipped. They must be known to hold if the other goals do, and must
/// depend on no guessed gate, since refinement changes those.
pub fn find_counterexample(
    premise: &Formula,
    witness: &mut Witness,
    proved: &HashSet<usize>,
    meter: &mut Meter,
) -> Result<Option<Counterexample>, GaveUp> {
    loop {
        match attempt(premise, witness, proved, meter)? {
            Attempt::Proved => return Ok(None),
            Attempt::Refuted(found) => return Ok(Some(found)),
            Attempt::WitnessRefined => {}
        }
    }
}

/// Tries to prove every goal for the circuit as it now stands.
fn attempt(
    premise: &Formula,
    witness: &mut Witness,
    proved: &HashSet<usize>,
    meter: &mut Meter,
) -> Result<Attempt, GaveUp> {
    let mut formula = witness.circuit();
    conjoin(&mut formula, premise, witness.shared_vars());
    let work_per_goal = formula.var_count();
    let mut entailment = Entailment::new(formula, meter)?;

    let mut open_goals = Vec::from_iter(witness.goals().filter(|goal| !proved.contains(goal)));
    for allowance in RISING_ALLOWANCES {
        let mut refinements = 0;
        for goal in std::mem::take(&mut open_goals) {
            meter.work(work_per_goal)?;
            match prove_goal(goal, witness, &mut entailment, allowance, meter)? {
                Answer::Entailed => {}
                Answer::Unknown => open_goals.push(goal),
                Answer::Countermodel(model) => match witness.refine_for(&model, meter)? {
                    Refinement::Done => refinements += 1,
                    Refinement::Impossible { blamed } => {
                        return Ok(Attempt::Refuted(Counterexample { model, blamed }));
                    }
                },
            }
            if refinements == MOST_REFINEMENTS {
                break;
            }
        }
        if refinements > 0 {
            return Ok(Attempt::WitnessRefined);
        }
        if open_goals.is_empty() {
            return Ok(Attempt::Proved);
        }
    }
    Err(GaveUp::Steps)
}

/// Asks whether one goal is entailed, by the cheapest means first.
fn prove_goal(
    goal: usize,
    witness: &Witness,
    entailment: &mut Entailment,
    allowance: u64,
    meter: &mut Meter,
) -> Result<Answer, GaveUp> {
    let clause = witness.clause(goal);
    let needs_no_search =
        entailment.follows_by_propagation(clause) || follows_by_cases(clause, witness, entailment);
    let answer = if needs_no_search {
        Answer::Entailed
    } else {
        entailment.ask(clause, allowance, meter)?
    };
    // What is proved of one auxiliary helps with those that are computed from it.
    if matches!(answer, Answer::Entailed) && witness.has_an_auxiliary(clause) {
        entailment.add_clause(clause);
    }
    Ok(answer)
}

/// Tries a case split on the clause's first literal.
///
/// Suppose that the clause is ¬u ∨ ¬v, where u = a ∨ b and v = c ∨ d. Assuming u and v propagates
/// nothing. But u is true only if a or b is, so it is enough that ¬a ∨ ¬v and ¬b ∨ ¬v follow. A
/// search would find that too, but only after deciding much of a large formula.
fn follows_by_cases(clause: &[Lit], witness: &Witness, entailment: &mut Entailment) -> bool {
    let Some((&first, rest)) = clause.split_first() else {
        return false;
    };
    let cases = witness.cases(!first);
    if cases == [!first] {
        return false;
    }
    cases.into_iter().all(|case| {
        let clause_for_case = [&[!case], rest].concat();
        entailment.follows_by_propagation(&clause_for_case)
    })
}
