//! Solving and counting, held to brute force on formulas as untidy as people write them.

use std::collections::BTreeSet;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::base::search::GaveUp;
use crate::sat::cnf::{Amo, Formula, Variables};
use crate::sat::families::pigeonhole;

const ENGINES: [&str; 5] = [
    "cdcl",
    "cdcl:learn=false",
    "dpll",
    "dpll:branch=jeroslow-wang",
    "varisat",
];

fn solver(engine: &str) -> Solver {
    Solver::new(&engine.parse().unwrap()).unwrap()
}

/// A formula over a few variables, whose numbers may be far apart. A clause may be empty, repeat a
/// literal, or hold a literal and its negation, and a variable may be in no clause.
fn untidy_formula(random: &mut ChaCha8Rng) -> (Formula, Vec<Var>) {
    let spacing = [1, 3, 9_000_000][random.random_range(0..3)];
    let vars: Vec<Var> = (0..random.random_range(1..=9))
        .map(|position| Var::from_index(position * spacing))
        .collect();
    let mut clauses = Vec::new();
    for _ in 0..random.random_range(0..3 * vars.len()) {
        let length = match random.random_range(0..100) {
            0 => 0,
            1..6 => 1,
            _ => random.random_range(2..=5),
        };
        let lit = |_| vars[random.random_range(0..vars.len())].lit(random.random());
        clauses.push(Vec::from_iter((0..length).map(lit)));
    }
    (Formula::from_iter(clauses), vars)
}

/// The different ways in which the models set the shown variables, by trying every assignment.
fn projections(formula: &Formula, vars: &[Var], shown: &Variables) -> BTreeSet<Vec<Lit>> {
    let mut found = BTreeSet::new();
    for bits in 0..1_u32 << vars.len() {
        let lit = |(position, var): (usize, &Var)| var.lit(bits >> position & 1 == 1);
        let mut lits: Vec<Lit> = vars.iter().enumerate().map(lit).collect();
        let is_true = |clause: &[Lit]| clause.iter().any(|lit| lits.contains(lit));
        if formula.clauses().all(is_true) {
            lits.retain(|lit| shown.contains(lit.var()));
            found.insert(lits);
        }
    }
    found
}

#[test]
fn counts_agree_with_brute_force() {
    let mut counts = BTreeSet::new();
    for seed in 0..300 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let (formula, vars) = untidy_formula(random);
        let shown = Variables::from_iter(vars.iter().copied().filter(|_| random.random_bool(0.8)));
        let expected = projections(&formula, &vars, &shown).len() as u64;
        counts.insert(expected);

        let cnf = Cnf::from(formula).showing(shown);
        for engine in ENGINES {
            let count = |limit| solver(engine).count(&cnf, limit).unwrap();
            assert_eq!(
                count(expected + 1),
                Count::Exactly(expected),
                "{seed} {engine}"
            );
            assert_eq!(count(expected), Count::AtLeast(expected), "{seed} {engine}");
        }
    }
    assert!(
        counts.contains(&0) && counts.last() > Some(&100),
        "{counts:?}"
    );
}

#[test]
fn verdicts_agree_with_brute_force() {
    for seed in 0..200 {
        let (formula, vars) = untidy_formula(&mut ChaCha8Rng::seed_from_u64(seed));
        let has_model = !projections(&formula, &vars, &Variables::default()).is_empty();
        let cnf = Cnf::from(formula.clone());
        for engine in ENGINES {
            let mut proof = Vec::new();
            let plain = solver(engine).solve(&cnf).unwrap();
            let proved = solver(engine).solve_with_proof(&cnf, &mut proof).unwrap();
            assert_eq!(plain.outcome, proved.outcome, "{seed} {engine}");
            match plain.outcome {
                Outcome::Satisfiable(lits) => {
                    let is_true = |clause: &[Lit]| clause.iter().any(|lit| lits.contains(lit));
                    assert!(formula.clauses().all(is_true), "{seed} {engine}");
                }
                Outcome::Unsatisfiable => {
                    assert!(!has_model, "{seed} {engine}");
                    assert_eq!(str::from_utf8(&proof).unwrap().lines().last(), Some("0"));
                }
                Outcome::GaveUp(reason) => panic!("{reason}"),
            }
        }
    }
}

#[test]
fn a_count_is_over_every_declared_variable_unless_some_are_shown() {
    let count = |text: &str| Solver::default().count(&text.parse().unwrap(), u64::MAX);
    assert_eq!(count("p cnf 4 1\n1 2 0"), Ok(Count::Exactly(12)));
    assert_eq!(count("p cnf 1 1\n1 3 0"), Ok(Count::Exactly(6)));
    assert_eq!(count("p cnf 0 0"), Ok(Count::Exactly(1)));
    assert_eq!(
        count("p cnf 4 1\nc p show 1 4 0\n1 2 0"),
        Ok(Count::Exactly(4))
    );
    assert_eq!(count("c p show 0\n1 2 0"), Ok(Count::Exactly(1)));
    assert_eq!(count("p cnf 500 1\n1 0"), Ok(Count::AtLeast(u64::MAX)));
    assert_eq!(count("p cnf 500 2\n1 0 -1 0"), Ok(Count::Exactly(0)));
    assert!(count("c p show all\n1 2 0").is_err());
}

#[test]
fn a_model_lists_unused_variables_unless_they_would_fill_it() {
    let output = |text: &str| {
        let answer = Solver::default().solve(&text.parse().unwrap());
        answer.unwrap().outcome.to_string()
    };
    assert_eq!(output("p cnf 0 0"), "s SATISFIABLE\nv 0");
    assert_eq!(output("p cnf 4 1\n2 0"), "s SATISFIABLE\nv -1 2 -3 -4 0");
    assert_eq!(output("-7 0 99999999 0"), "s SATISFIABLE\nv -7 99999999 0");
    assert!(output("p cnf 500 0").lines().all(|line| line.len() <= 78));
}

#[test]
fn the_checker_refuses_a_false_model() {
    let formula: Formula = "1 2 0 -1 90 0".parse().unwrap();
    let check =
        |numbers: [i32; 3]| check_model(&formula, &numbers.map(|n| Lit::from_dimacs(n).unwrap()));
    assert_eq!(check([1, -2, 90]), Ok(()));
    assert_eq!(check([-1, -2, 90]), Err(checker::broken_clause(0)));
    assert_eq!(check([1, -2, -90]), Err(checker::broken_clause(1)));
}

#[test]
fn a_spent_budget_is_neither_a_verdict_nor_a_count() {
    let cnf = Cnf::from(pigeonhole(7, Amo::Pairwise).unwrap());
    for engine in ENGINES {
        let solver = solver(engine).budget(Budget::default().max_steps(20));
        let gave_up = Outcome::GaveUp(GaveUp::Steps);
        assert_eq!(solver.solve(&cnf).unwrap().outcome, gave_up);
        assert_eq!(solver.count(&cnf, 9), Ok(Count::GaveUp(GaveUp::Steps)));

        let mut proof = Vec::new();
        let answer = solver.solve_with_proof(&cnf, &mut proof).unwrap();
        assert_eq!(answer.outcome, gave_up);
        assert!(
            !str::from_utf8(&proof)
                .unwrap()
                .lines()
                .any(|line| line == "0")
        );
    }
}

#[test]
fn a_proof_that_cannot_be_written_is_an_error() {
    let cnf = Cnf::from(pigeonhole(6, Amo::Pairwise).unwrap());
    for engine in ENGINES {
        let error = solver(engine).solve_with_proof(&cnf, &mut [0; 10][..]);
        assert_eq!(error.unwrap_err().kind(), ErrorKind::Unavailable);
    }
}

#[test]
fn an_engine_that_needs_a_puzzle_is_refused() {
    for (engine, reason) in [
        ("mrv", "solves puzzles"),
        ("cdcl:amo=native", "amo says how to encode"),
        ("sat:reduce=singles", "reduce says how to encode"),
        ("sat:backend=./mine", "outside solver"),
    ] {
        let error = Solver::new(&engine.parse().unwrap()).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}
