//! Formulas that are large enough for restarts and forgetting, against other solvers.

use rand::rngs::ChaCha8Rng;
use rand::seq::index;
use rand::{RngExt, SeedableRng};

use super::sets::Sets;
use super::*;
use crate::base::search::{Budget, Silent};
use crate::sat::cnf::Formula;
use crate::sat::cnf::{ClauseSink, Var};
use crate::sat::tests::{is_refutation, pigeonhole};
use crate::sat::{Backend, Oracle, refute_by};
use crate::testing::unlimited;

fn random_lits(count: usize, vars: usize, random: &mut ChaCha8Rng) -> Vec<Lit> {
    index::sample(random, vars, count)
        .into_iter()
        .map(|var| Var::from_index(var).lit(random.random()))
        .collect()
}

/// Three literals a clause, at the ratio where half are satisfiable and all are hard. One in two also
/// has some sets. It comes with the same thing as clauses alone.
fn random_problem(seed: u64, vars: usize) -> (Formula, Sets, Formula) {
    let (random, mut sets) = (&mut ChaCha8Rng::seed_from_u64(seed), Sets::default());
    let (set_count, clause_count) = if seed.is_multiple_of(2) {
        (0, vars * 426 / 100)
    } else {
        (vars / 10, vars * 3)
    };
    let formula = Formula::from_iter((0..clause_count).map(|_| random_lits(3, vars, random)));
    let mut whole = formula.clone();
    for _ in 0..set_count {
        let set = random_lits(4, vars, random);
        (0..4).for_each(|a| (0..a).for_each(|b| whole.add_clause(&[!set[a], !set[b]])));
        let is_exact = random.random();
        sets.add(&set, is_exact);
        if is_exact {
            whole.add_clause(&set);
        }
    }
    (formula, sets, whole)
}

/// Everything on, and then each technique off.
fn each_option() -> impl Iterator<Item = CdclOptions> + Clone {
    (0..=CdclOptions::default().switches().len()).map(|off| {
        let mut options = CdclOptions::default();
        options
            .switches()
            .into_iter()
            .skip(off)
            .take(1)
            .for_each(|(_, switch)| *switch = false);
        options
    })
}

/// With so little room, it forgets often.
fn solver(formula: &Formula, sets: Sets, options: CdclOptions) -> Cdcl {
    let mut solver = Cdcl::new(
        Problem {
            formula: formula.clone(),
            sets,
        },
        options,
        None,
        &Alarm::default(),
    )
    .unwrap();
    solver.clauses.room = 10;
    solver
}

#[test]
fn it_agrees_with_varisat_under_assumptions_and_added_clauses() {
    let mut verdicts = [0; 2];
    for (seed, options) in (0..126).zip(each_option().chain([CdclOptions::default()]).cycle()) {
        let ((formula, sets, mut whole), random) = (
            random_problem(seed, 90),
            &mut ChaCha8Rng::seed_from_u64(!seed),
        );
        let (mut ours, mut theirs) = (solver(&formula, sets, options), Oracle::new(whole.clone()));
        for round in 0..4 {
            let assumptions = random_lits(round, 95, random);
            let model = ours
                .solve(&assumptions, &mut unlimited(), &mut Silent)
                .unwrap();
            assert_eq!(
                model.is_some(),
                theirs
                    .ask(&assumptions, &mut unlimited())
                    .unwrap()
                    .is_some(),
                "{seed}"
            );
            verdicts[usize::from(model.is_some())] += 1;
            assert!(
                model.is_none_or(|model| whole.first_broken(&model).is_none()
                    && assumptions.iter().all(|&lit| model.holds(lit)))
            );
            let clause = random_lits(1 + round, 95, random);
            ours.add_clause(&clause);
            theirs.add_clause(&clause);
            whole.add_clause(&clause);
        }
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

#[test]
fn its_proofs_hold_of_the_pairwise_formula() {
    let random = (0..24).map(|seed| random_problem(seed, 60));
    let problems = random.chain([(pigeonhole(5), Sets::default(), pigeonhole(5))]);
    let proofs =
        problems
            .zip(each_option().cycle())
            .filter_map(|((formula, sets, whole), options)| {
                Some((
                    whole,
                    refute_by(solver(&formula, sets, options), &mut unlimited()).unwrap()?,
                ))
            });
    let proofs = Vec::from_iter(proofs);
    assert!(proofs.len() > 5 && proofs.iter().any(|(_, drat)| drat.contains("\nd ")));
    assert!(
        proofs
            .iter()
            .all(|(whole, drat)| is_refutation(whole, drat))
    );
}

#[test]
fn it_stops_at_its_limit_and_can_go_on() {
    let mut solver = solver(&pigeonhole(7), Sets::default(), CdclOptions::default());
    let meter = &mut Meter::start(&Budget::default().max_steps(500));
    assert_eq!(solver.solve(&[], meter, &mut Silent), Err(GaveUp::Steps));
    let Counters {
        conflicts,
        guesses,
        propagations,
        ..
    } = meter.counters;
    assert!(conflicts == Some(500) && guesses > Some(400) && propagations > guesses);
    assert_eq!(solver.solve(&[], &mut unlimited(), &mut Silent), Ok(None));
}

/// Each of a cycle's variables differs from the next, which an odd cycle cannot do.
fn parity_cycle(length: usize) -> Formula {
    let differ = |var, sign| {
        [
            Var::from_index(var).lit(sign),
            Var::from_index((var + 1) % length).lit(sign),
        ]
    };
    (0..length)
        .flat_map(|var| [differ(var, true), differ(var, false)])
        .collect()
}

#[test]
#[ignore = "needs cadical"]
fn it_agrees_with_cadical() {
    let random = (0..40).map(|seed| random_problem(2 * seed, 170).0);
    for formula in random.chain([pigeonhole(7), parity_cycle(1000), parity_cycle(1001)]) {
        let is_satisfiable = |name: &str| {
            let (backend, meter): (Backend, _) = (name.parse().unwrap(), &mut unlimited());
            let mut session = backend
                .load(&Default::default(), formula.clone().into(), false, meter)
                .unwrap();
            session
                .solve(meter)
                .unwrap()
                .inspect(|model| assert_eq!(formula.first_broken(model), None))
                .is_some()
        };
        assert_eq!(is_satisfiable("cdcl"), is_satisfiable("cadical"));
    }
}

#[test]
fn a_long_search_changes_its_beliefs_and_stays_right() {
    let (holes, mut sets) = (8, Sets::default());
    let sits = |pigeon: usize, hole: usize| {
        crate::sat::cnf::Var::from_index(pigeon * holes + hole).lit(true)
    };
    (0..=holes).for_each(|pigeon| {
        sets.add(
            &Vec::from_iter((0..holes).map(|hole| sits(pigeon, hole))),
            true,
        )
    });
    (0..holes).for_each(|hole| {
        sets.add(
            &Vec::from_iter((0..=holes).map(|pigeon| sits(pigeon, hole))),
            false,
        )
    });
    let mut solver = solver(&Formula::default(), sets, CdclOptions::default());
    assert_eq!(solver.solve(&[], &mut unlimited(), &mut Silent), Ok(None));
    assert!(!solver.options.phases, "it never came to a second belief");
}
