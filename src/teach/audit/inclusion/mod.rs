//! Does one formula accept all that another does? Knows no Sudoku.
//!
//! A *premise* P and a *conclusion* C share their first variables x, and each has auxiliaries of its own. The claim is
//!
//! ```text
//! for all x and z:   P(x, z)  →  there are y with C(x, y)
//! ```
//!
//! A SAT solver can prove "for all", but not "for all, there are". So we build a *witness*: a circuit that computes y
//! from x, which logicians call a Skolem function. With the circuit beside P, each clause of C is an ordinary question:
//! can it be false? If none can, the claim holds, however the circuit was arrived at. If one can, then either C rejects
//! that x, or the circuit chose badly and is mended.
//!
//! | file | its idea |
//! |---|---|
//! | `order` | In which order to compute the auxiliaries, and from which clauses. |
//! | `witness` | The circuit, and how it is mended. |
//!
//! The method follows Markus Rabe and Sanjit Seshia, "Incremental Determinization" (2016).

mod order;
mod witness;

use std::collections::HashSet;

pub use self::witness::Witness;
use super::solver::{Answer, RISING_ALLOWANCES, Solver};
use crate::base::search::{GaveUp, Meter};
use crate::sat::cnf::auxiliaries::conjoin;
use crate::sat::cnf::{ClauseSink, Formula, Lit, Model};

/// Values of the shown variables that the premise accepts, and the conclusion does not.
pub struct Counterexample {
    /// Only the shown variables mean anything in it.
    pub model: Model,
    /// The positions of clauses of the conclusion that together reject it, ascending.
    pub blamed: Vec<usize>,
}

/// How one attempt at a proof, with one witness, ended.
enum Attempt {
    Proved,
    Refuted(Counterexample),
    WitnessMended,
}

/// Returns `None` if the witness's formula, the conclusion, accepts all that the premise does. The goals in `proved`
/// are known to hold if the others do, and must depend on no guess.
pub fn counterexample(
    premise: &Formula,
    witness: &mut Witness,
    proved: &HashSet<usize>,
    meter: &mut Meter,
) -> Result<Option<Counterexample>, GaveUp> {
    loop {
        match attempt(premise, witness, proved, meter)? {
            Attempt::Proved => return Ok(None),
            Attempt::Refuted(found) => return Ok(Some(found)),
            Attempt::WitnessMended => {}
        }
    }
}

fn attempt(
    premise: &Formula,
    witness: &mut Witness,
    proved: &HashSet<usize>,
    meter: &mut Meter,
) -> Result<Attempt, GaveUp> {
    /// The solver goes on with the old circuit, so its models soon teach nothing new.
    const MOST_MODELS: usize = 20;

    let mut formula = witness.circuit();
    conjoin(&mut formula, premise, witness.shown);
    let mut solver = Solver::new(formula, meter)?;
    let mut goals = Vec::from_iter(witness.goals().filter(|goal| !proved.contains(goal)));
    let mut models = 0;
    for allowance in RISING_ALLOWANCES {
        let mut unproved = Vec::new();
        for goal in goals {
            let clause = witness.clause(goal);
            meter.alarm().check()?;
            let is_plain = solver.follows_by_propagation(clause)
                || follows_by_cases(clause, witness, &mut solver);
            let answer = if is_plain {
                Answer::Implied
            } else {
                solver.try_to_break(clause, allowance, meter)?
            };
            match answer {
                Answer::Implied => {
                    // What is proved of one auxiliary helps with those that are computed from it.
                    if clause.iter().any(|lit| lit.var().index() >= witness.shown) {
                        solver.add_clause(clause);
                    }
                }
                Answer::Unknown => unproved.push(goal),
                Answer::Broken(model) => {
                    if let Some(blamed) = witness.mend_for(&model, meter)? {
                        return Ok(Attempt::Refuted(Counterexample { model, blamed }));
                    }
                    models += 1;
                    if models == MOST_MODELS {
                        break;
                    }
                }
            }
        }
        if models > 0 {
            return Ok(Attempt::WitnessMended);
        } else if unproved.is_empty() {
            return Ok(Attempt::Proved);
        }
        goals = unproved;
    }
    Err(GaveUp::Steps)
}

/// Propagation cannot see that two ORs exclude each other, but it can for each input of one of them. A search would find
/// that too, but only after deciding much of a large formula.
fn follows_by_cases(clause: &[Lit], witness: &Witness, solver: &mut Solver) -> bool {
    let Some((&first, rest)) = clause.split_first() else {
        return false;
    };
    let cases = witness.cases(!first);
    cases != [!first]
        && cases
            .into_iter()
            .all(|case| solver.follows_by_propagation(&[&[!case], rest].concat()))
}
