//! The shrinker, against failures whose smallest formulas are known.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::base::search::GaveUp;

fn formula(clauses: &[&[i32]]) -> Formula {
    let lit = |&number: &i32| Lit::from_dimacs(number).unwrap();
    let lits = |clause: &&[i32]| Vec::from_iter(clause.iter().map(lit));
    clauses.iter().map(lits).collect()
}

fn random_formula(seed: u64, vars: usize, clauses: usize) -> Formula {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut lit = || Var::from_index(random.random_range(0..vars)).lit(random.random());
    (0..clauses).map(|_| [lit(), lit(), lit()]).collect()
}

fn is_satisfiable(formula: &Formula) -> bool {
    (0..1_u32 << formula.var_count()).any(|values| {
        let is_true = |lit: &Lit| (values >> lit.var().index() & 1 == 1) == lit.is_positive();
        formula.clauses().all(|clause| clause.iter().any(is_true))
    })
}

fn minimal(formula: Formula, fails: impl Fn(&Formula) -> bool) -> Formula {
    assert!(fails(&formula));
    let mut test = |candidate: &Formula| {
        assert!(!candidate.is_empty() && candidate.clauses().all(|clause| !clause.is_empty()));
        Ok(match fails(candidate) {
            true => Trial::FailsAlike,
            false => Trial::Passes,
        })
    };
    let shrunk = shrink(formula, &mut test).unwrap();
    assert!(shrunk.is_minimal);
    shrunk.formula
}

#[test]
fn any_contradiction_shrinks_to_two_unit_clauses() {
    for seed in 0..20 {
        let shrunk = minimal(random_formula(seed, 6, 90), |part| !is_satisfiable(part));
        let expected = [formula(&[&[1], &[-1]]), formula(&[&[-1], &[1]])];
        assert!(expected.contains(&shrunk), "seed {seed}: {shrunk}");
    }
}

#[test]
fn the_example_shrinks_as_shown() {
    let first_guess_is_wrong = |part: &Formula| {
        let mut rest = part.clone();
        while let Some(&[forced]) = rest.clone().clauses().find(|clause| clause.len() == 1) {
            match with_true(&rest, &HashSet::from([forced])) {
                Some(simpler) => rest = simpler,
                None => return false,
            }
        }
        rest.add_clause(&[rest.vars()[0].lit(true)]);
        is_satisfiable(part) && !is_satisfiable(&rest)
    };
    let example = formula(&[&[-4, 7, 9], &[5, 7, 9], &[-4, -7], &[-9]]);
    let shrunk = minimal(example, first_guess_is_wrong);
    assert_eq!(shrunk, formula(&[&[-1, 2], &[-1, -2]]));
}

#[test]
fn a_number_that_matters_goes_as_low_as_it_can() {
    let has_two_digits = |part: &Formula| part.var_count() >= 10;
    let shrunk = minimal(formula(&[&[3, 700], &[-3, 5]]), has_two_digits);
    assert_eq!(shrunk, formula(&[&[10]]));
}

#[test]
fn a_repeated_literal_survives_renumbering() {
    let repeats = |part: &Formula| {
        part.clauses()
            .any(|clause| clause.windows(2).any(|pair| pair[0] == pair[1]))
    };
    let shrunk = minimal(formula(&[&[1, 2], &[4, -8, -8, 3]]), repeats);
    assert_eq!(shrunk, formula(&[&[-1, -1]]));
}

#[test]
fn a_second_bug_on_unused_variables_does_not_hide_the_first() {
    let mut test = |part: &Formula| {
        Ok(if has_gaps(part) {
            Trial::FailsOtherwise
        } else if is_satisfiable(part) {
            Trial::Passes
        } else {
            Trial::FailsAlike
        })
    };
    let shrunk = shrink(formula(&[&[1], &[2], &[3], &[-3]]), &mut test).unwrap();
    assert_eq!(shrunk.formula, formula(&[&[1], &[-1]]));
}

#[test]
fn giving_up_keeps_the_smallest_so_far() {
    let mut trials = 0;
    let mut test = |_: &Formula| {
        trials += 1;
        if trials > 1 {
            return Err(GaveUp::Time.into());
        }
        Ok(Trial::FailsAlike)
    };
    let shrunk = shrink(random_formula(1, 5, 40), &mut test).unwrap();
    assert_eq!((shrunk.formula.len(), shrunk.is_minimal), (20, false));
}
