//! The back ends on formulas that have nothing to do with Sudoku.

use proptest::prelude::*;

use super::*;
use crate::base::error::ErrorKind;
use crate::base::search::{Budget, GaveUp, Meter};
use crate::sat::cnf::{Amo, ClauseSink, Formula, Lit, Model, Propagator, Var};
use crate::testing::{seeded, unlimited};

const VARS: usize = 7;

fn built_in_back_ends() -> [ConfiguredBackend; 3] {
    Backend::built_in().map(ConfiguredBackend::from)
}

fn few_steps() -> Meter {
    Meter::start(&Budget::default().max_steps(20))
}

fn small_formulas() -> impl Strategy<Value = Formula> {
    let clause = prop::collection::btree_map(0..VARS, any::<bool>(), 1..4).prop_map(|lits| {
        Vec::from_iter(
            lits.into_iter()
                .map(|(var, sign)| Var::from_index(var).lit(sign)),
        )
    });
    prop::collection::vec(clause, 0..22).prop_map(Formula::from_iter)
}

fn assignments() -> impl Iterator<Item = Model> {
    (0..1 << VARS).map(|bits| {
        (0..VARS)
            .map(|var| Var::from_index(var).lit(bits >> var & 1 == 1))
            .collect()
    })
}

fn is_satisfiable(formula: &Formula, assumptions: &[Lit]) -> bool {
    assignments().any(|model| {
        formula.first_broken(&model).is_none() && assumptions.iter().all(|&lit| model.holds(lit))
    })
}

/// One pigeon more than there are holes. No solver refutes it without many conflicts.
pub fn pigeonhole(holes: usize) -> Formula {
    let named = families::pigeonhole(holes, Amo::Pairwise).unwrap();
    named.formula().clone()
}

/// Each added clause must follow by unit propagation from those before it, and the last be empty.
pub fn is_refutation(formula: &Formula, drat: &str) -> bool {
    let additions: Vec<&str> = drat.lines().filter(|line| !line.starts_with('d')).collect();
    let added: Formula = additions.join("\n").parse().unwrap();
    let mut known = formula.clone();
    for clause in added.clauses() {
        // There is no propagator if the known clauses already propagate to a conflict.
        if let Some(mut propagator) = Propagator::before(&Default::default(), &known).unwrap()
            && !propagator.refutes(clause.iter().map(|&lit| !lit))
        {
            return false;
        }
        known.add_clause(clause);
    }
    added.clauses().last() == Some(&[])
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn back_ends_list_the_models_of_the_truth_table(formula in small_formulas()) {
        // A tautology on the last variable makes every solver assign them all.
        let mut formula = formula;
        let last = Var::from_index(VARS - 1);
        formula.add_clause(&[last.lit(true), last.lit(false)]);
        let expected = assignments().filter(|model| formula.first_broken(model).is_none()).count();
        for backend in built_in_back_ends() {
            // A solver that was told to expect one call must still get many right.
            for calls in [Calls::One, Calls::Many] {
                let meter = &mut Meter::start(&Budget::default().interrupt(Default::default()));
                let mut solver = backend.load(formula.clone().into(), calls, meter)?;
                let mut count = 0;
                while let Some(model) = solver.solve(&[], meter)? {
                    prop_assert_eq!(formula.first_broken(&model), None);
                    let opposite = |var: Var| var.lit(!model.holds(var.lit(true)));
                    let exclusion: Vec<Lit> = (0..VARS).map(Var::from_index).map(opposite).collect();
                    solver.add_clause(&exclusion);
                    count += 1;
                }
                prop_assert_eq!(count, expected, "{:?}", backend);
            }
        }
    }

    #[test]
    fn assumptions_hold_for_one_call(formula in small_formulas(), signs: [bool; 3]) {
        let assumed = Vec::from_iter((0..3).map(|var| Var::from_index(var).lit(signs[var])));
        for backend in built_in_back_ends() {
            let meter = &mut unlimited();
            let mut solver = backend.load(formula.clone().into(), Calls::Many, meter)?;
            for assumptions in [&assumed[..], &[]] {
                let model = solver.solve(assumptions, meter)?;
                prop_assert_eq!(model.is_some(), is_satisfiable(&formula, assumptions));
                if let Some(model) = model {
                    prop_assert!(assumptions.iter().all(|&lit| model.holds(lit)), "{:?}", backend);
                }
            }
        }
    }

    #[test]
    fn exactly_the_unsatisfiable_formulas_get_a_proof(formula in small_formulas()) {
        for backend in built_in_back_ends() {
            match refute(formula.clone().into(), &backend, &mut unlimited())? {
                Some(drat) => prop_assert!(is_refutation(&formula, &drat), "{}", drat),
                None => prop_assert!(is_satisfiable(&formula, &[])),
            }
        }
    }
}

#[test]
fn a_hard_formula_is_refuted_only_within_its_budget() {
    let formula = pigeonhole(6);
    assert!(!is_refutation(&formula, "0\n"));
    for backend in built_in_back_ends() {
        let refute = |mut meter| refute(formula.clone().into(), &backend, &mut meter);
        let proof = refute(unlimited()).unwrap().unwrap();
        assert!(is_refutation(&formula, &proof));
        assert_eq!(refute(few_steps()), Err(GaveUp::Steps.into()));
    }
}

#[test]
fn a_solver_that_has_given_up_can_be_asked_again() {
    for backend in built_in_back_ends() {
        let meter = &mut few_steps();
        let mut solver = backend
            .load(pigeonhole(6).into(), Calls::One, meter)
            .unwrap();
        let error = solver.solve(&[], meter).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::GaveUp(GaveUp::Steps));
        assert_eq!(meter.steps(), 20);
        assert_eq!(solver.solve(&[], &mut unlimited()), Ok(None));
    }
    let mut oracle = Oracle::new(pigeonhole(6));
    assert_eq!(oracle.ask(&[], &mut few_steps()), Err(GaveUp::Steps));
    assert_eq!(oracle.ask(&[], &mut unlimited()), Ok(None));
}

#[test]
fn each_counted_conflict_has_its_learned_clause() {
    let meter = &mut unlimited();
    let (learned, verdict) = learned_clauses(&pigeonhole(5), meter);
    assert_eq!(verdict, Ok(None));
    assert_eq!(Some(learned.len() as u64), meter.counters.conflicts);
    assert!(learned.len() > 50);
}
