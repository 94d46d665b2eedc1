//! Holds the engines to each other, to the checker and to their budgets.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, Counters, GaveUp};
use crate::check::{check, clashes};
use crate::puzzle::{Digit, Grid, Predicate, Primitive, Puzzle, Rules, Shape, Variant};
use crate::testing::{classic_puzzles, puzzle, seeded, variant_puzzles};

const COMPLETE_ENGINES: [&str; 23] = [
    "auto",
    "fast",
    "mrv",
    "mrv:hidden=false",
    "mrv:seed=7",
    "dlx",
    "cp",
    "cp:strength=singles,implied=false,places=false",
    "cp:strength=matching,seed=7",
    "cp:strength=probing,weights=false,restarts=false",
    "lcg",
    "lcg:sets=false,locked=false,seed=7",
    "lcg:learn=false,implied=false,activity=false,places=false",
    "sat:backend=cdcl",
    "sat:amo=native,reduce=singles,backend=cdcl",
    "sat:encoding=triad,amo=native,backend=cdcl,seed=7",
    "sat:encoding=minimal,amo=native,backend=cdcl,activity=false,belief=false,phases=false,shorten=false",
    "sat",
    "sat:encoding=minimal",
    "sat:encoding=efficient,reduce=givens",
    "sat:encoding=minimal,reduce=singles",
    "sat:reduce=singles",
    "naive",
];

fn solver(engine: &str) -> Solver {
    Solver::new(engine.parse().unwrap())
}

fn built_in(name: &str) -> Puzzle {
    let first_line = sets::text(name).unwrap().lines().next();
    first_line.unwrap().parse().unwrap()
}

fn plain_rules(side: usize) -> Rules {
    Rules::new(Shape::new(side).unwrap())
}

fn steps(max_steps: u64) -> Budget {
    Budget::default().max_steps(max_steps)
}

/// The counters of a search for one solution.
fn counters(engine: &str, puzzle: &Puzzle) -> Counters {
    let answer = solver(engine).stats(true).answer(puzzle, Goal::First);
    answer.unwrap().stats().unwrap().counters
}

/// Whether the puzzle has a rule that the engine is known not to take.
fn is_beyond(engine: &str, puzzle: &Puzzle) -> bool {
    let primitives = puzzle.rules().primitives();
    let is_domain = |primitive: &Primitive| matches!(primitive.predicate, Predicate::Domain(..));
    match engine {
        "fast" => puzzle.as_classic().is_none(),
        "naive" | "singles" | "singles:hidden=true" => !primitives.is_empty(),
        "dlx" => !primitives.iter().all(is_domain),
        _ => false,
    }
}

/// Every engine that takes the puzzle gives the count, and the smallest solution, that `mrv` does.
fn assert_engines_agree(puzzle: &Puzzle) -> Result<(), TestCaseError> {
    let count = solver("mrv").count(puzzle, 20)?;
    let smallest = solver("mrv").smallest(puzzle)?;
    for engine in COMPLETE_ENGINES
        .into_iter()
        .chain(["singles", "singles:hidden=true"])
    {
        let found = solver(engine).count(puzzle, 20);
        if is_beyond(engine, puzzle) {
            prop_assert!(
                matches!(found, Err(SolveError::Unsupported(_))),
                "{}",
                engine
            );
        } else if engine.starts_with("singles") && found == Ok(Count::GaveUp(GaveUp::Stuck)) {
            // `mrv` fills the same singles. So it must have to guess, unless it sees a
            // contradiction that `singles` does not look for.
            let hidden = engine.ends_with("true");
            let guesses = counters(&format!("mrv:hidden={hidden}"), puzzle).guesses;
            prop_assert!(
                guesses > Some(0) || count == Count::Exactly(0),
                "{}",
                engine
            );
        } else {
            prop_assert_eq!(found?, count, "{}", engine);
            prop_assert_eq!(&solver(engine).smallest(puzzle)?, &smallest, "{}", engine);
        }
    }
    Ok(())
}

const REUSING_ENGINES: &[&str] = &[
    "sat:reuse=3",
    "sat:reuse=100,encoding=binary",
    "sat:reuse=100,amo=product",
    "cdcl:reuse=100,amo=native",
];

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn engines_agree_on_classic_puzzles(puzzle in classic_puzzles()) {
        assert_engines_agree(&puzzle)?;
    }

    #[test]
    fn engines_agree_at_other_sides(
        side in 2..=8_usize,
        seed: u64,
        percent in 35..70_u32,
        slips in 0..2_usize,
    ) {
        let (puzzle, _) = puzzle(&plain_rules(side), seed, percent, slips);
        assert_engines_agree(&puzzle)?;
    }

    #[test]
    fn engines_agree_under_any_rules(puzzles in prop::collection::vec(variant_puzzles(), 3)) {
        for puzzle in &puzzles {
            assert_engines_agree(puzzle)?;
        }
    }

    #[test]
    fn a_reused_solver_answers_as_fresh_ones_do(
        classics in prop::collection::vec(classic_puzzles(), 3),
        variant in variant_puzzles(),
        engine in prop::sample::select(REUSING_ENGINES),
    ) {
        // A puzzle that comes twice must not meet the clauses that forbade its solutions.
        let puzzles = [&classics[..], &classics, &[variant], &classics[..1]].concat();
        let reusing = solver(engine).threads(NonZeroUsize::MIN);
        prop_assert_eq!(reusing.count_all(&puzzles, 3), solver("mrv").count_all(&puzzles, 3));
    }

    #[test]
    fn a_list_has_each_counted_solution_once(
        puzzle in prop_oneof![classic_puzzles(), variant_puzzles()],
    ) {
        let count = solver("mrv").answer(&puzzle, Goal::Count(30))?.count as usize;
        for engine in ["auto", "mrv", "sat:amo=ladder"] {
            let listed = solver(engine).solutions(&puzzle, 30)?;
            prop_assert!(listed.iter().all(|grid| check(&puzzle, grid).is_ok()));
            prop_assert_eq!(listed.len(), count);
            prop_assert_eq!(HashSet::<Grid>::from_iter(listed).len(), count);
        }
    }

    #[test]
    fn a_budget_gives_the_true_answer_or_none(puzzle in classic_puzzles(), limit in 0..40_u64) {
        let allowed = [solver("dlx").count(&puzzle, 5)?, Count::GaveUp(GaveUp::Steps)];
        for engine in COMPLETE_ENGINES {
            let count = solver(engine).budget(steps(limit)).count(&puzzle, 5)?;
            prop_assert!(allowed.contains(&count), "{engine} says {count}");
        }
    }

    #[test]
    fn watching_varisat_does_not_change_its_solution(puzzle in classic_puzzles()) {
        let unwatched = solver("sat").solve(&puzzle)?;
        let an_hour = Budget::default().timeout(Duration::from_secs(3600));
        for budget in [steps(1 << 40), an_hour] {
            prop_assert_eq!(&solver("sat").budget(budget).solve(&puzzle)?, &unwatched);
        }
    }
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_shrink_iters: 50, ..seeded(4) })]

    #[test]
    fn a_batch_agrees_with_its_puzzles_alone(
        mut puzzles in prop::collection::vec(classic_puzzles(), 1500),
        max_steps in prop::sample::select(vec![2, u64::MAX]),
    ) {
        puzzles.insert(700, puzzle(&plain_rules(6), 1, 30, 0).0);
        puzzles.insert(100, built_in("norvig-impossible"));
        let few = &puzzles[..300];
        let solver = Solver::default().budget(steps(max_steps));
        let solved = Vec::from_iter(puzzles.iter().map(|puzzle| solver.solve(puzzle)));
        let counts = Vec::from_iter(puzzles.iter().map(|puzzle| solver.count(puzzle, 9)));
        let smallest = Vec::from_iter(few.iter().map(|puzzle| solver.smallest(puzzle)));
        for threads in [1, 3] {
            let solver = solver.clone().threads(threads.try_into()?);
            prop_assert_eq!(&solver.solve_all(&puzzles), &solved);
            prop_assert_eq!(&solver.count_all(&puzzles, 9), &counts);
            prop_assert_eq!(&solver.answer_all(few, Goal::Smallest, Answer::outcome), &smallest);
        }
    }
}

#[test]
fn every_limit_stops_every_engine() {
    let flag = Arc::new(AtomicBool::new(true));
    let budgets = [
        (steps(1), GaveUp::Steps),
        (Budget::default().timeout(Duration::ZERO), GaveUp::Time),
        (Budget::default().interrupt(flag), GaveUp::Interrupted),
    ];
    let hard = built_in("inkala-2012");
    for (budget, reason) in budgets {
        for engine in COMPLETE_ENGINES {
            let count = solver(engine).budget(budget.clone()).count(&hard, 2);
            assert_eq!(count, Ok(Count::GaveUp(reason)), "{engine}");
        }
        let outcome = solver("singles").budget(budget).solve(&built_in("easy"));
        assert_eq!(outcome, Ok(Outcome::GaveUp(reason)));
    }
}

#[test]
fn a_limit_on_clauses_is_part_of_the_budget() {
    let is_refused = |solver: Solver| {
        matches!(
            solver.solve(&built_in("easy")),
            Err(SolveError::Unsupported(_))
        )
    };
    let at_most = |clauses| Budget::default().max_clauses(clauses);
    assert!(is_refused(solver("sat").budget(at_most(10))));
    assert!(is_refused(
        solver("sat").max_clauses(10).budget(steps(1000))
    ));
    assert!(!is_refused(
        solver("sat").max_clauses(10).budget(at_most(100_000))
    ));
}

#[test]
fn varisat_is_allowed_exactly_its_conflicts() {
    let engine = "sat:encoding=minimal";
    let puzzle = built_in("inkala-2012");
    let conflicts = counters(engine, &puzzle).conflicts.unwrap();
    let outcome = |limit| {
        solver(engine)
            .stats(true)
            .budget(steps(limit))
            .solve(&puzzle)
    };
    assert!(matches!(outcome(conflicts), Ok(Outcome::Solved(_))));
    assert_eq!(outcome(conflicts - 1), Ok(Outcome::GaveUp(GaveUp::Steps)));
}

#[test]
fn an_answer_rejects_a_wrong_solution_in_any_position() {
    let empty = Puzzle::empty(Rules::classic());
    let right = solver("dlx").solutions(&empty, 4).unwrap();
    let close_after = |grids: &[Grid]| {
        let mut answer = Answer::NOTHING_FOUND;
        let end = grids
            .iter()
            .try_for_each(|grid| answer.take(&empty, grid, 10));
        answer.close(&empty, end)
    };
    assert_eq!(close_after(&right), Ok(()));
    for position in 0..right.len() {
        let mut grids = right.clone();
        grids[position] = Grid::from_classic(&[1; 81]);
        assert_eq!(close_after(&grids).unwrap_err().kind(), ErrorKind::Internal);
    }
}

#[test]
fn an_engine_prints_as_it_was_named() {
    for name in COMPLETE_ENGINES {
        assert_eq!(name.parse::<Engine>().unwrap().to_string(), name);
    }
}

/// `mrv` and `sat` share the code for sums, so here they answer to the checker alone.
#[test]
fn cages_keep_exactly_the_grids_that_the_checker_accepts() {
    let empty = Puzzle::empty(plain_rules(4));
    let grids = solver("dlx").solutions(&empty, 300).unwrap();
    let cage = |sum, cells: &str| format!("{{ sum = {sum}, cells = {cells:?} }},");
    for (a, b) in (2..=8).flat_map(|a| (5..=10).map(move |b| (a, b))) {
        let cages = [
            cage(a, "r1c1 r1c2"),
            cage(b, "r1c3 r2c3 r3c3"),
            cage(5, "r1c4 r2c4"),
        ]
        .concat();
        let killer: Puzzle = format!("givens = {:?}\ncages = [{cages}]", ".".repeat(16))
            .parse()
            .unwrap();
        let expected = grids
            .iter()
            .filter(|grid| check(&killer, grid).is_ok())
            .count() as u64;
        for engine in ["mrv", "sat", "sat:encoding=minimal", "sat:reduce=singles"] {
            assert_eq!(
                solver(engine).count(&killer, 300),
                Ok(Count::Exactly(expected)),
                "{engine} {cages}"
            );
        }
    }
}

#[test]
fn a_cage_with_too_many_combinations_to_list_still_has_its_sum() {
    let shape = Shape::latin(30).unwrap();
    let mut givens = Grid::blank(shape);
    for cell in givens.cells().filter(|cell| cell.row() > 1) {
        givens.set(
            cell,
            Some(Digit::from_index((cell.row() + cell.column()) % 30)),
        );
    }
    // The first row is 1 to 30 or the same shifted by one, so this cage sums to 120 or 135.
    for (sum, count) in [(120, 1), (135, 1), (128, 0)] {
        let rules = Rules::builder(shape)
            .cage(sum, givens.cells().take(15))
            .build()
            .unwrap();
        let killer = Puzzle::new(rules, givens.clone()).unwrap();
        for engine in ["mrv", "sat:encoding=minimal"] {
            assert_eq!(
                solver(engine).count(&killer, 5),
                Ok(Count::Exactly(count)),
                "{engine} {sum}"
            );
        }
    }
}

#[test]
fn the_largest_grid_is_solved_without_recursion() {
    let shape = Shape::new(255).unwrap();
    let mut givens = Grid::blank(shape);
    for cell in givens.cells().filter(|cell| cell.row() != cell.column()) {
        givens.set(
            cell,
            Some(Digit::from_index(
                (cell.row() % 15 * 17 + cell.row() / 15 + cell.column()) % 255,
            )),
        );
    }
    let puzzle = Puzzle::new(Rules::new(shape), givens).unwrap();
    for engine in [
        "auto",
        "singles",
        "naive",
        "mrv",
        "dlx",
        "sat:reduce=givens",
    ] {
        assert_eq!(
            solver(engine).count(&puzzle, 2),
            Ok(Count::Exactly(1)),
            "{engine}"
        );
    }
    let Err(SolveError::Unsupported(reason)) = solver("sat").solve(&puzzle) else {
        panic!("the unreduced formula is too large");
    };
    assert!(reason.ends_with("raise `max_clauses`"));
}

#[test]
fn local_search_solves_or_gives_up_and_never_counts() {
    let local = |limit| solver("local:seed=3").budget(steps(limit));
    let diagonal = Rules::builder(Shape::new(12).unwrap())
        .variant(Variant::Diagonal)
        .variant(Variant::AntiKing);
    for rules in [
        Rules::classic(),
        Rules::new(Shape::latin(7).unwrap()),
        diagonal.build().unwrap(),
        plain_rules(36),
    ] {
        let (puzzle, _) = puzzle(&rules, 1, 30, 0);
        let solved = local(5_000_000).solve(&puzzle).unwrap();
        assert!(
            matches!(solved, Outcome::Solved(_)) && local(5_000_000).solve(&puzzle) == Ok(solved)
        );
        assert!(matches!(
            local(1).count(&puzzle, 1),
            Err(SolveError::Unsupported(_))
        ));
    }
    assert_eq!(
        local(10_000).solve(&built_in("norvig-impossible")),
        Ok(Outcome::GaveUp(GaveUp::Steps))
    );
}

/// Restarts begin after a hundred failures, which small grids never reach.
#[test]
fn counts_stay_exact_through_restarts() {
    let cp = "cp:strength=singles";
    let mut has_restarted = false;
    for seed in 0..8 {
        let (puzzle, _) = puzzle(&plain_rules(25), seed, 50, seed as usize % 2);
        has_restarted |= counters(cp, &puzzle).guesses > Some(150);
        let distinct = HashSet::<Grid>::from_iter(solver(cp).solutions(&puzzle, 300).unwrap());
        let expected = solver("cdcl:amo=native,reduce=singles").solutions(&puzzle, 300);
        assert_eq!(distinct.len(), expected.unwrap().len());
    }
    assert!(has_restarted);
}

#[test]
fn auto_gives_the_same_solution_each_time_under_each_plan() {
    for (side, percent) in [(6, 25), (16, 25), (20, 25), (32, 58)] {
        let (puzzle, _) = puzzle(&plain_rules(side), 1, percent, 0);
        let outcome = Solver::default().solve(&puzzle);
        assert!(matches!(outcome, Ok(Outcome::Solved(_))), "{side}");
        assert_eq!(Solver::default().solve(&puzzle), outcome);
        // With no room for a formula, backtracking takes SAT's place.
        let outcome = Solver::default().max_clauses(10).solve(&puzzle);
        assert!(matches!(outcome, Ok(Outcome::Solved(_))), "{side}");
    }
}

/// A job that panics in a worker that has taken it, and so will never deliver it.
struct Faulty {
    puzzle: Puzzle,
    calls_until_panic: AtomicU32,
}

impl Job for Faulty {
    fn puzzle(&self) -> Result<&Puzzle, Error> {
        let calls_left = self.calls_until_panic.fetch_sub(1, Ordering::Relaxed);
        assert!(calls_left > 1, "a fault, for the test");
        Ok(&self.puzzle)
    }
}

fn on_three_threads() -> Solver {
    Solver::default().threads(3.try_into().unwrap())
}

/// This test, like the next two, would never end if the stream did not close.
#[test]
fn a_panic_in_a_job_ends_an_endless_stream() {
    let puzzle = built_in("easy");
    let jobs = (0..).map(|position| Faulty {
        puzzle: puzzle.clone(),
        calls_until_panic: AtomicU32::new(if position == 700 { 4 } else { u32::MAX }),
    });
    let stream = || on_three_threads().stream(jobs, Goal::First, |_, _| ControlFlow::Continue(()));
    assert!(catch_unwind(AssertUnwindSafe(stream)).is_err());
}

#[test]
fn a_panic_in_delivery_ends_an_endless_stream() {
    let puzzle = built_in("easy");
    let solver = on_three_threads();
    let jobs = std::iter::repeat(&puzzle);
    let stream = || solver.stream(jobs, Goal::First, |_, _| panic!("a fault, for the test"));
    assert!(catch_unwind(stream).is_err());
}

#[test]
fn a_break_ends_the_searches_that_nobody_will_read() {
    let small = built_in("small-easy");
    let empty = Puzzle::empty(plain_rules(6));
    let jobs = std::iter::once(&small).chain(std::iter::repeat(&empty));
    let mut delivered = 0;
    on_three_threads().stream(jobs, Goal::Count(u64::MAX), |_, _| {
        delivered += 1;
        ControlFlow::Break(())
    });
    assert_eq!(delivered, 1);
}

#[test]
fn auto_sees_that_some_cells_of_a_large_grid_have_too_few_digits() {
    // Fifteen cells of the first row lie in three boxes, each of which has the same eleven digits
    // already.
    let mut rows = vec![vec![0_u8; 25]; 25];
    for block in 0..3 {
        for given in 0..11 {
            rows[1 + (given / 5 + block) % 4][5 * block + given % 5] = 15 + given as u8;
        }
    }
    let puzzle = Puzzle::new(plain_rules(25), Grid::from_rows(&rows).unwrap()).unwrap();
    assert!(clashes(puzzle.rules(), puzzle.givens()).is_empty());
    let solver = Solver::default().budget(steps(5_000));
    assert_eq!(solver.solve(&puzzle), Ok(Outcome::Unsolvable));
}

#[test]
fn auto_lists_from_the_first_solution_on_and_none_twice() {
    let empty = Puzzle::empty(plain_rules(6));
    let list = |solver: Solver, limit| {
        let mut listed = Vec::new();
        let answer = solver.for_each_solution(&empty, limit, |grid| {
            listed.push(grid.values().to_vec());
            ControlFlow::Continue(())
        });
        assert_eq!(HashSet::<&Vec<u8>>::from_iter(&listed).len(), listed.len());
        (answer.unwrap().count(), listed.len())
    };
    assert_eq!(
        list(Solver::default(), 2_500),
        (Count::AtLeast(2_500), 2_500)
    );
    let (count, listed) = list(Solver::default().budget(steps(100)), u64::MAX);
    assert!(
        count == Count::GaveUp(GaveUp::Steps) && listed > 10,
        "{listed}"
    );
}
