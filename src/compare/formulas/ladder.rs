//! The built-in formulas for testing a SAT solver.
//!
//! They are a ladder, on which a faulty solver falls at the lowest rung that shows its fault. The
//! plainest DPLL, in a slow language, solves each well within a second.

use rand::RngExt;
use rand::seq::index;

use crate::base::error::Error;
use crate::formats::text::Cnf;
use crate::sat::cnf::{Amo, ClauseSink, Formula, Var};
use crate::sat::families::{pigeonhole, queens};
use crate::solve::generate::random_source;

/// Each of these asks one thing of a solver, or of its parser.
const SMALL: [(&str, &str); 13] = [
    ("a unit clause", "1 0"),
    ("a negative unit clause", "-1 0"),
    ("a contradiction", "1 0 -1 0"),
    ("a chain of implications", "1 0 -1 2 0 -2 3 0 -3 -4 0"),
    ("true is the wrong guess", "-1 2 0 -1 -2 0 1 3 0 1 -3 2 0"),
    ("false is the wrong guess", "1 2 0 1 -2 0 -1 -3 0 -1 3 -2 0"),
    (
        "every clause on two variables",
        "1 2 0 1 -2 0 -1 2 0 -1 -2 0",
    ),
    ("a repeated clause", "1 2 0 1 2 0 -1 0 -1 0"),
    ("a repeated literal", "1 1 0 -1 -2 -2 0"),
    ("a tautology", "1 -1 0 2 -2 -1 0 1 0"),
    ("gaps in the numbering", "3 -12 0 12 0 -3 -10 0"),
    ("no clause", "p cnf 0 0"),
    ("an empty clause", "p cnf 1 2\n1 0\n0"),
];

/// The formulas, each with its name.
pub fn ladder() -> Result<Vec<(String, Cnf)>, Error> {
    let mut formulas = Vec::new();
    for (name, text) in SMALL {
        formulas.push((name.to_string(), text.parse()?));
    }
    for n in [3, 4, 6] {
        formulas.push((format!("{n} queens"), queens(n, Amo::Pairwise)?.into()));
    }
    for holes in [2, 3, 4] {
        let name = format!("{} pigeons in {holes} holes", holes + 1);
        formulas.push((name, pigeonhole(holes, Amo::Pairwise)?.into()));
    }
    for vars in [6, 12, 20] {
        for number in 1..=4 {
            let name = format!("random 3-SAT on {vars} variables #{number}");
            formulas.push((name, random_3_sat(vars, number).into()));
        }
    }
    formulas.push(("a deep search".into(), deep_search().into()));
    Ok(formulas)
}

/// Clauses that share no variable, so that each needs a guess and no guess is wrong. There are more
/// of them than the 1,000 nested calls that Python allows by default.
fn deep_search() -> Formula {
    let lit = |index| Var::from_index(index).lit(true);
    (0..1024)
        .map(|pair| [lit(2 * pair), lit(2 * pair + 1)])
        .collect()
}

/// At a little over four clauses for each variable, about half of such formulas have a model.
fn random_3_sat(vars: usize, number: u64) -> Formula {
    let mut random = random_source(vars as u64, number);
    let mut formula = Formula::default();
    for _ in 0..vars * 9 / 2 {
        let mut clause = Vec::new();
        for index in index::sample(&mut random, vars, 3) {
            clause.push(Var::from_index(index).lit(random.random()));
        }
        formula.add_clause(&clause);
    }
    formula
}
