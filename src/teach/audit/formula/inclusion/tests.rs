//! The worked examples of this folder, and a comparison with truth tables.

use std::collections::HashSet;

use proptest::prelude::*;

use super::{Counterexample, Witness, find_counterexample};
use crate::base::search::{Alarm, Budget, Meter};
use crate::sat::cnf::{Formula, Lit, Model, Var};
use crate::testing::seeded;

fn lit(number: i32) -> Lit {
    Lit::from_dimacs(number).unwrap()
}

fn formula(clauses: &[&[i32]]) -> Formula {
    let lits = |clause: &&[i32]| Vec::from_iter(clause.iter().copied().map(lit));
    clauses.iter().map(lits).collect()
}

fn witness(conclusion: &Formula, shared_vars: usize) -> Witness<'_> {
    Witness::new(conclusion, shared_vars, &Alarm::default()).unwrap()
}

fn counterexample(premise: &Formula, witness: &mut Witness) -> Option<Counterexample> {
    let meter = &mut Meter::start(&Budget::default().max_steps(100_000));
    find_counterexample(premise, witness, &HashSet::new(), meter).unwrap()
}

#[test]
fn a_counterexample_blames_the_clauses_that_reject_it() {
    let conclusion = formula(&[&[-1, 3], &[-3, 2]]);
    let witness = &mut witness(&conclusion, 2);
    assert!(counterexample(&formula(&[&[-1, 2]]), witness).is_none());

    let found = counterexample(&formula(&[&[1, 2]]), witness).unwrap();
    assert!(found.model.holds(lit(1)) && found.model.holds(lit(-2)));
    assert_eq!(found.blamed, [0, 1]);
}

#[test]
fn a_sequential_counter_needs_no_guess() {
    let counter = formula(&[&[-1, 4], &[-2, 5], &[-4, 5], &[-2, -4], &[-3, -5]]);
    let witness = witness(&counter, 3);
    let [t, s] = witness.gates() else {
        panic!("there are two auxiliaries");
    };
    assert_eq!((t.output, &t.forcing[..]), (lit(-5), &[4][..]));
    assert_eq!((s.output, &s.forcing[..]), (lit(4), &[0][..]));
    assert!(!t.is_guess && !s.is_guess);
}

#[test]
fn a_wrong_guess_gains_the_resolvent() {
    let conclusion = formula(&[&[-1, 2, 3], &[2, -3], &[-2, 3]]);
    let witness = &mut witness(&conclusion, 1);
    assert!(witness.gates()[0].is_guess && witness.gates()[0].forcing.is_empty());

    assert!(counterexample(&formula(&[&[1]]), witness).is_none());
    let [learned] = witness.gates()[0].forcing[..] else {
        panic!("one refinement is enough");
    };
    assert_eq!(witness.clause(learned), [lit(-1), lit(2)]);
}

const SHARED_VARS: usize = 4;
const ALL_VARS: usize = 9;

fn small_formulas() -> impl Strategy<Value = Formula> {
    let signs = prop::collection::btree_map(0..ALL_VARS, any::<bool>(), 2..4);
    let clause = signs.prop_map(|signs| {
        let lit = |(var, sign)| Var::from_index(var).lit(sign);
        Vec::from_iter(signs.into_iter().map(lit))
    });
    prop::collection::vec(clause, 0..20).prop_map(Formula::from_iter)
}

fn shared_values(model: &Model) -> [bool; SHARED_VARS] {
    std::array::from_fn(|var| model.holds(Var::from_index(var).lit(true)))
}

/// Returns the values of the shared variables that a formula accepts, by trying every assignment.
fn projection(formula: &Formula) -> HashSet<[bool; SHARED_VARS]> {
    let mut accepted = HashSet::new();
    for bits in 0..1 << ALL_VARS {
        let lit = |var| Var::from_index(var).lit((bits >> var) & 1 == 1);
        let model = Model::from_iter((0..ALL_VARS).map(lit));
        if formula.first_broken(&model).is_none() {
            accepted.insert(shared_values(&model));
        }
    }
    accepted
}

fn check_against_truth_tables(premise: &Formula, conclusion: &Formula) {
    let found = counterexample(premise, &mut witness(conclusion, SHARED_VARS));
    let is_included = projection(premise).is_subset(&projection(conclusion));
    assert_eq!(found.is_none(), is_included);
    if let Some(found) = found {
        let values = shared_values(&found.model);
        let blamed = found.blamed.iter().map(|&index| conclusion.clause(index));
        assert!(projection(premise).contains(&values));
        assert!(!projection(&blamed.collect()).contains(&values));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn inclusion_agrees_with_a_truth_table(
        premise in small_formulas(),
        conclusion in small_formulas(),
    ) {
        check_against_truth_tables(&premise, &conclusion);
    }
}
