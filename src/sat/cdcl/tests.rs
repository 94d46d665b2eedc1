//! The worked examples that span several files, and then formulas that are large enough for
//! restarts and clause deletion, against other solvers.

use rand::rngs::ChaCha8Rng;
use rand::seq::index;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::base::search::Budget;
use crate::sat::cnf::{ClauseSink, Formula, Var};
use crate::sat::tests::{is_refutation, pigeonhole};
use crate::sat::{Backend, Calls, ConfiguredBackend, Oracle, refute};
use crate::testing::unlimited;

/// Its limit on learned clauses is so low that it deletes often.
fn solver(problem: Problem, options: CdclOptions) -> Cdcl {
    let mut solver = Cdcl::new(problem, options, None, &Alarm::default()).unwrap();
    solver.deletion = ClauseDeletion::keeping(4);
    solver
}

struct Log(Vec<Step>);

impl Observer<Step> for Log {
    fn see(&mut self, step: impl FnOnce() -> Step) {
        self.0.push(step());
    }

    fn has_seen_enough(&self) -> bool {
        false
    }
}

/// What the solver does if these are its first decisions.
fn steps(problem: Problem, options: CdclOptions, decisions: &[Lit]) -> Vec<Step> {
    let mut log = Log(Vec::new());
    solver(problem, options)
        .solve(decisions, &mut unlimited(), &mut log)
        .unwrap();
    log.0
}

fn without_watches(mut steps: Vec<Step>) -> Vec<Step> {
    steps.retain(|step| !matches!(step, Step::MoveWatch(..)));
    steps
}

fn first_lits<const N: usize>() -> [Lit; N] {
    std::array::from_fn(|index| Var::from_index(index).lit(true))
}

#[test]
fn the_example_of_trail_analyze_and_minimize_runs_as_documented() {
    let [a, b, c, d, e, f, g] = first_lits();
    let formula = Formula::from_iter([
        vec![!a, b],
        vec![!d, e],
        vec![!a, !e, f],
        vec![!b, !e, g],
        vec![!f, !g],
    ]);
    let options = CdclOptions::default();
    let plain = steps(formula.clone().into(), options.minimize(false), &[a, c, d]);
    let expected = [
        Step::Decide(a),
        Step::Forced(vec![b, !a]),
        Step::Decide(c),
        Step::Decide(d),
        Step::Forced(vec![e, !d]),
        Step::Forced(vec![f, !e, !a]),
        Step::Forced(vec![g, !e, !b]),
        Step::Conflict(vec![!g, !f]),
        Step::Learn(vec![!e, !a, !b], 1),
        Step::Forced(vec![!e, !a, !b]),
    ];
    assert_eq!(without_watches(plain)[..expected.len()], expected);

    let minimized = without_watches(steps(formula.into(), options, &[a, c, d]));
    assert_eq!(minimized[8], Step::Learn(vec![!e, !a], 1));
}

#[test]
fn the_example_of_watches_runs_as_documented() {
    let [a, b, c, d] = first_lits();
    let formula = Formula::from_iter([[a, b, c, d]]);
    let steps = steps(formula.into(), CdclOptions::default(), &[!c, !a, !d]);
    let expected = [
        Step::Decide(!c),
        Step::Decide(!a),
        Step::MoveWatch(vec![b, d, c, a], a),
        Step::Decide(!d),
        Step::Forced(vec![b, d, c, a]),
    ];
    assert_eq!(steps, expected);
}

#[test]
fn the_example_of_sets_runs_as_documented() {
    let [a, b, c] = first_lits();
    let mut problem = Problem::default();
    problem.sets.add(&[a, b, c], true);

    let at_least_one = steps(problem.clone(), CdclOptions::default(), &[!a, !b]);
    assert_eq!(at_least_one[2..], [Step::Forced(vec![c, b, a])]);

    let at_most_one = steps(problem, CdclOptions::default(), &[a]);
    let expected = [Step::Forced(vec![!b, !a]), Step::Forced(vec![!c, !a])];
    assert_eq!(at_most_one[1..], expected);
}

fn random_lits(count: usize, vars: usize, random: &mut ChaCha8Rng) -> Vec<Lit> {
    index::sample(random, vars, count)
        .into_iter()
        .map(|var| Var::from_index(var).lit(random.random()))
        .collect()
}

struct Case {
    problem: Problem,
    /// The same problem, with its sets written as pairwise clauses.
    as_clauses: Formula,
}

/// Random 3-SAT, at the ratio of clauses to variables where half of the formulas are satisfiable
/// and all are hard. With an odd seed, some sets take the place of some of the clauses.
fn random_problem(seed: u64, vars: usize) -> Case {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let has_sets = !seed.is_multiple_of(2);
    let clause_count = if has_sets { vars * 3 } else { vars * 426 / 100 };
    let set_count = if has_sets { vars / 10 } else { 0 };

    let mut as_clauses: Formula = (0..clause_count)
        .map(|_| random_lits(3, vars, random))
        .collect();
    let mut problem = Problem::from(as_clauses.clone());
    for _ in 0..set_count {
        let set = random_lits(4, vars, random);
        let is_exact = random.random();
        problem.sets.add(&set, is_exact);
        for (position, &a) in set.iter().enumerate() {
            for &b in &set[..position] {
                as_clauses.add_clause(&[!a, !b]);
            }
        }
        if is_exact {
            as_clauses.add_clause(&set);
        }
    }
    Case {
        problem,
        as_clauses,
    }
}

#[test]
fn it_agrees_with_varisat_under_assumptions_and_added_clauses() {
    const VARS: usize = 90;
    // Assumptions and added clauses may bring in new variables.
    const MORE_VARS: usize = 95;
    // The defaults get two turns in a row, so that they meet problems with sets and without.
    let mut all_options = CdclOptions::with_each_technique_off();
    all_options.push(CdclOptions::default());

    let mut satisfiable = 0;
    let mut unsatisfiable = 0;
    for (seed, &options) in (0..126).zip(all_options.iter().cycle()) {
        let Case {
            problem,
            mut as_clauses,
        } = random_problem(seed, VARS);
        let mut ours = solver(problem, options);
        let mut theirs = Oracle::new(as_clauses.clone());
        let random = &mut ChaCha8Rng::seed_from_u64(!seed);
        for round in 0..4 {
            let assumptions = random_lits(round, MORE_VARS, random);
            let our_model = ours
                .solve(&assumptions, &mut unlimited(), &mut Silent)
                .unwrap();
            let their_model = theirs.ask(&assumptions, &mut unlimited()).unwrap();
            assert_eq!(our_model.is_some(), their_model.is_some(), "seed {seed}");
            if let Some(model) = our_model {
                assert_eq!(as_clauses.first_broken(&model), None, "seed {seed}");
                assert!(assumptions.iter().all(|&lit| model.holds(lit)));
                satisfiable += 1;
            } else {
                unsatisfiable += 1;
            }

            let clause = random_lits(1 + round, MORE_VARS, random);
            ours.add_clause(&clause);
            theirs.add_clause(&clause);
            as_clauses.add_clause(&clause);
        }
    }
    assert!(satisfiable > 100, "only {satisfiable} were satisfiable");
    assert!(unsatisfiable > 100, "only {unsatisfiable} were not");
}

#[test]
fn its_proofs_hold_of_the_pairwise_formula() {
    let mut cases: Vec<Case> = (0..24).map(|seed| random_problem(seed, 60)).collect();
    cases.push(Case {
        problem: pigeonhole(5).into(),
        as_clauses: pigeonhole(5),
    });
    let mut proofs = Vec::new();
    for (case, options) in cases
        .into_iter()
        .zip(CdclOptions::with_each_technique_off().into_iter().cycle())
    {
        let cdcl = Backend::Cdcl(options).into();
        if let Some(drat) = refute(case.problem, &cdcl, &mut unlimited()).unwrap() {
            assert!(is_refutation(&case.as_clauses, &drat));
            proofs.push(drat);
        }
    }
    assert!(proofs.len() > 5);
}

#[test]
fn it_stops_at_its_limit_and_can_go_on() {
    let mut solver = solver(pigeonhole(7).into(), CdclOptions::default());
    let meter = &mut Meter::start(&Budget::default().max_steps(500));
    assert_eq!(solver.solve(&[], meter, &mut Silent), Err(GaveUp::Steps));
    assert_eq!(meter.counters.conflicts, Some(500));
    assert!(meter.counters.guesses > Some(400));
    assert!(meter.counters.propagations > meter.counters.guesses);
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
    let random = (0..40).map(|seed| random_problem(2 * seed, 170).as_clauses);
    for formula in random.chain([pigeonhole(7), parity_cycle(1000), parity_cycle(1001)]) {
        let is_satisfiable = |name: &str| {
            let backend: Backend = name.parse().unwrap();
            let meter = &mut unlimited();
            let mut session = ConfiguredBackend::from(backend)
                .load(formula.clone().into(), Calls::One, meter)
                .unwrap();
            let model = session.solve(&[], meter).unwrap();
            if let Some(model) = &model {
                assert_eq!(formula.first_broken(model), None);
            }
            model.is_some()
        };
        assert_eq!(is_satisfiable("cdcl"), is_satisfiable("cadical"));
    }
}

#[test]
fn only_a_large_problem_gets_priors_and_a_long_search_renews_them() {
    const HOLES: usize = 8;
    const PIGEONS: usize = HOLES + 1;
    let sits = |pigeon: usize, hole: usize| Var::from_index(pigeon * HOLES + hole).lit(true);
    let mut problem = Problem::default();
    for pigeon in 0..PIGEONS {
        let its_holes: Vec<Lit> = (0..HOLES).map(|hole| sits(pigeon, hole)).collect();
        problem.sets.add(&its_holes, true);
    }
    for hole in 0..HOLES {
        let its_pigeons: Vec<Lit> = (0..PIGEONS).map(|pigeon| sits(pigeon, hole)).collect();
        problem.sets.add(&its_pigeons, false);
    }
    let small = solver(problem.clone(), CdclOptions::default());
    assert!(
        small
            .brancher
            .activity
            .priors
            .iter()
            .all(|&prior| prior == 1.0)
    );

    // Belief propagation is only for large problems, so this adds many sets that have no bearing.
    for first in (PIGEONS * HOLES..).step_by(2).take(1100) {
        let pair = [first, first + 1].map(|index| Var::from_index(index).lit(true));
        problem.sets.add(&pair, true);
    }
    let mut solver = Cdcl::new(problem, CdclOptions::default(), None, &Alarm::default()).unwrap();
    let first_priors = solver.brancher.activity.priors.clone();
    assert!(first_priors.iter().all(|&prior| prior < 1.0));
    assert_eq!(solver.solve(&[], &mut unlimited(), &mut Silent), Ok(None));
    assert_ne!(solver.brancher.activity.priors, first_priors);
}

#[test]
fn it_gives_up_a_target_that_leads_nowhere() {
    let queens = crate::sat::families::queens(40, crate::Amo::Pairwise).unwrap();
    let problem = queens.formula().clone().into();
    let mut solver = Cdcl::new(problem, CdclOptions::default(), None, &Alarm::default()).unwrap();
    // Without rephasing, 300,000 conflicts are not enough.
    let meter = &mut Meter::start(&Budget::default().max_steps(30_000));
    assert!(solver.solve(&[], meter, &mut Silent).unwrap().is_some());
}
