//! The back ends on formulas that have nothing to do with Sudoku.

use proptest::prelude::*;

use super::*;
use crate::base::error::ErrorKind;
use crate::base::search::{Budget, GaveUp};
use crate::sat::cnf::Formula;
use crate::sat::cnf::{ClauseSink, Propagator, Var};
use crate::testing::{seeded, unlimited};

const VARS: usize = 7;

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
    let sits = |pigeon, hole| Var::from_index(pigeon * holes + hole).lit(true);
    let mut formula = Formula::from_iter(
        (0..=holes).map(|pigeon| Vec::from_iter((0..holes).map(|hole| sits(pigeon, hole)))),
    );
    for (hole, a) in (0..holes).flat_map(|hole| (0..=holes).map(move |a| (hole, a))) {
        (0..a).for_each(|b| formula.add_clause(&[!sits(a, hole), !sits(b, hole)]));
    }
    formula
}

/// Each added clause must follow by unit propagation from those before it, and the last be empty.
pub fn is_refutation(formula: &Formula, drat: &str) -> bool {
    let added: Formula = drat
        .lines()
        .filter(|line| !line.starts_with('d'))
        .collect::<Vec<_>>()
        .join("\n")
        .parse()
        .unwrap();
    let mut known = formula.clone();
    let follows = |clause: &[Lit]| {
        let follows = Propagator::before(&Default::default(), &known)
            .unwrap()
            .ok_or(())
            .map_or(true, |mut propagator| {
                propagator.refutes(clause.iter().map(|&lit| !lit))
            });
        known.add_clause(clause);
        follows
    };
    added.clauses().all(follows) && added.clauses().last() == Some(&[])
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn back_ends_list_the_models_of_the_truth_table(formula in small_formulas()) {
        // A tautology on the last variable makes every solver assign them all.
        let (mut formula, last) = (formula, Var::from_index(VARS - 1));
        formula.add_clause(&[last.lit(true), last.lit(false)]);
        let expected = assignments().filter(|model| formula.first_broken(model).is_none()).count();
        for backend in Backend::built_in() {
            let (meter, mut count) = (&mut unlimited(), 0);
            let mut session = backend.load(&Default::default(), formula.clone().into(), true, meter)?;
            while let Some(model) = session.solve(meter)? {
                prop_assert_eq!(formula.first_broken(&model), None);
                let vars = (0..VARS).map(Var::from_index);
                session.add_clause(&Vec::from_iter(vars.map(|var| var.lit(!model.holds(var.lit(true))))));
                count += 1;
            }
            prop_assert_eq!(count, expected, "{}", backend);
        }
    }

    #[test]
    fn an_oracle_keeps_to_its_assumptions(formula in small_formulas(), signs: [bool; VARS]) {
        let assumptions = Vec::from_iter((0..VARS).map(|var| Var::from_index(var).lit(signs[var])));
        let (mut oracle, meter) = (Oracle::new(formula.clone()), &mut unlimited());
        let is_possible = oracle.ask(&assumptions, meter)?.is_some();
        prop_assert_eq!(is_possible, is_satisfiable(&formula, &assumptions));
    }

    #[test]
    fn exactly_the_unsatisfiable_formulas_get_a_proof(formula in small_formulas()) {
        match refute(&formula, &mut unlimited())? {
            Some(drat) => prop_assert!(is_refutation(&formula, &drat), "{}", drat),
            None => prop_assert!(is_satisfiable(&formula, &[])),
        }
    }
}

#[test]
fn a_hard_formula_is_refuted_only_within_its_budget() {
    let (formula, few_steps) = (pigeonhole(6), || {
        Meter::start(&Budget::default().max_steps(20))
    });
    assert!(is_refutation(
        &formula,
        &refute(&formula, &mut unlimited()).unwrap().unwrap()
    ));
    assert!(!is_refutation(&formula, "0\n"));
    assert_eq!(refute(&formula, &mut few_steps()), Err(GaveUp::Steps));
    for backend in Backend::built_in() {
        let meter = &mut few_steps();
        let error = backend
            .load(&Default::default(), formula.clone().into(), false, meter)
            .unwrap()
            .solve(meter)
            .unwrap_err();
        assert_eq!(
            (error.kind(), meter.steps()),
            (ErrorKind::GaveUp(GaveUp::Steps), 20)
        );
    }
    // varisat cannot go on after it has given up, so the oracle must load it again.
    let mut oracle = Oracle::new(formula);
    assert_eq!(oracle.ask(&[], &mut few_steps()), Err(GaveUp::Steps));
    assert_eq!(oracle.ask(&[], &mut unlimited()), Ok(None));
}

#[test]
fn each_counted_conflict_has_its_learned_clause() {
    let (formula, meter) = (pigeonhole(5), &mut unlimited());
    let (learned, verdict) = learned_clauses(&formula, meter);
    assert_eq!(
        (verdict, Some(learned.len() as u64)),
        (Ok(None), meter.counters.conflicts)
    );
    assert!(learned.len() > 50);
}
