use std::collections::HashSet;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::base::search::GaveUp;
use crate::puzzle::{Grid, Rules, Shape};
use crate::testing::{classic_puzzles, puzzle, seeded, variant_puzzles};

const COMPLETE_ENGINES: [&str; 20] = [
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
    crate::solve::sets::text(name)
        .unwrap()
        .lines()
        .next()
        .unwrap()
        .parse()
        .unwrap()
}

/// Every engine that takes the puzzle gives the count, and the smallest solution, that `mrv` does.
fn assert_engines_agree(puzzle: &Puzzle, engines: &[&str]) -> Result<(), TestCaseError> {
    let answers = |engine| {
        Ok((
            solver(engine).count(puzzle, 20)?,
            solver(engine).smallest(puzzle)?,
        ))
    };
    let expected = answers("mrv")?;
    for &engine in engines {
        match answers(engine) {
            Err(SolveError::Unsupported(_)) => {
                prop_assert!(["fast", "dlx", "naive"].contains(&engine))
            }
            found => prop_assert_eq!(&found?, &expected, "{}", engine),
        }
    }
    for engine in ["singles", "singles:hidden=true"] {
        if let Ok(count @ Count::Exactly(_)) = solver(engine).count(puzzle, 20) {
            prop_assert_eq!(count, expected.0, "{}", engine);
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn engines_agree_on_classic_puzzles(puzzle in classic_puzzles()) {
        assert_engines_agree(&puzzle, &COMPLETE_ENGINES)?;
    }

    #[test]
    fn engines_agree_at_other_sides(side in 2..=8_usize, seed: u64, percent in 35..70_u32, slips in 0..2_usize) {
        let (puzzle, _) = puzzle(&Rules::new(Shape::new(side)?), seed, percent, slips);
        assert_engines_agree(&puzzle, &COMPLETE_ENGINES)?;
    }

    #[test]
    fn engines_agree_under_any_rules(puzzles in prop::collection::vec(variant_puzzles(), 3)) {
        puzzles.iter().try_for_each(|puzzle| assert_engines_agree(puzzle, &COMPLETE_ENGINES))?;
    }

    #[test]
    fn a_reused_solver_answers_as_fresh_ones_do(
        classics in prop::collection::vec(classic_puzzles(), 3),
        variant in variant_puzzles(),
        engine in prop::sample::select(vec!["sat:reuse=3", "sat:reuse=100,encoding=binary", "sat:reuse=100,amo=product", "cdcl:reuse=100,amo=native"]),
    ) {
        // The same puzzle twice would meet its own blocking clauses.
        let puzzles = [&classics[..], &classics, &[variant], &classics[..1]].concat();
        let reusing = solver(engine).threads(NonZeroUsize::MIN);
        prop_assert_eq!(reusing.count_all(&puzzles, 3), solver("mrv").count_all(&puzzles, 3));
    }

    #[test]
    fn a_list_has_each_counted_solution_once(puzzle in prop_oneof![classic_puzzles(), variant_puzzles()]) {
        let (Count::Exactly(count) | Count::AtLeast(count)) = solver("mrv").count(&puzzle, 30)? else { unreachable!() };
        for engine in ["auto", "mrv", "sat:amo=ladder"] {
            let listed = solver(engine).solutions(&puzzle, 30)?;
            prop_assert!(listed.iter().all(|grid| crate::check(&puzzle, grid).is_ok()));
            prop_assert_eq!([listed.len(), HashSet::<Grid>::from_iter(listed).len()], [count as usize; 2]);
        }
    }

    #[test]
    fn a_budget_gives_the_true_answer_or_none(puzzle in classic_puzzles(), steps in 0..40_u64) {
        let truth = solver("dlx").count(&puzzle, 5)?;
        for engine in COMPLETE_ENGINES {
            let count = solver(engine).budget(Budget::default().max_steps(steps)).count(&puzzle, 5)?;
            prop_assert!([truth, Count::GaveUp(GaveUp::Steps)].contains(&count), "{engine} says {count}");
        }
    }

    #[test]
    fn watching_varisat_does_not_change_its_solution(puzzle in classic_puzzles()) {
        let unwatched = solver("sat").solve(&puzzle)?;
        for budget in [Budget::default().max_steps(1 << 40), Budget::default().timeout(Duration::from_secs(3600))] {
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
        puzzles.insert(700, puzzle(&Rules::new(Shape::new(6)?), 1, 30, 0).0);
        puzzles.insert(100, built_in("norvig-impossible"));
        for threads in [1, 3] {
            let solver = Solver::default().budget(Budget::default().max_steps(max_steps)).threads(threads.try_into()?);
            prop_assert_eq!(solver.solve_all(&puzzles), Vec::from_iter(puzzles.iter().map(|puzzle| solver.solve(puzzle))));
            prop_assert_eq!(solver.count_all(&puzzles, 9), Vec::from_iter(puzzles.iter().map(|puzzle| solver.count(puzzle, 9))));
            let smallest = solver.answer_all(&puzzles[..300], Goal::Smallest, Answer::outcome);
            prop_assert_eq!(smallest, Vec::from_iter(puzzles[..300].iter().map(|puzzle| solver.smallest(puzzle))));
        }
    }
}

#[test]
fn every_limit_stops_every_engine() {
    let flag = Arc::new(AtomicBool::new(true));
    let budgets = [
        (Budget::default().max_steps(1), GaveUp::Steps),
        (Budget::default().timeout(Duration::ZERO), GaveUp::Time),
        (Budget::default().interrupt(flag), GaveUp::Interrupted),
    ];
    for (budget, reason) in budgets {
        for engine in COMPLETE_ENGINES {
            assert_eq!(
                solver(engine)
                    .budget(budget.clone())
                    .count(&built_in("inkala-2012"), 2),
                Ok(Count::GaveUp(reason)),
                "{engine}"
            );
        }
        assert_eq!(
            solver("singles").budget(budget).solve(&built_in("easy")),
            Ok(Outcome::GaveUp(reason))
        );
    }
}

#[test]
fn varisat_is_allowed_exactly_its_conflicts() {
    let (puzzle, counting) = (
        built_in("inkala-2012"),
        solver("sat:encoding=minimal").stats(true),
    );
    let conflicts = counting
        .answer(&puzzle, Goal::First)
        .unwrap()
        .stats()
        .unwrap()
        .counters
        .conflicts
        .unwrap();
    let outcome = |steps| {
        counting
            .clone()
            .budget(Budget::default().max_steps(steps))
            .solve(&puzzle)
            .unwrap()
    };
    assert!(matches!(outcome(conflicts), Outcome::Solved(_)));
    assert_eq!(outcome(conflicts - 1), Outcome::GaveUp(GaveUp::Steps));
}

#[test]
fn the_tally_rejects_a_wrong_solution_in_any_position() {
    let (puzzle, right) = puzzle(&Rules::classic(), 1, 0, 0);
    let grids = |seed| {
        if seed == 1 {
            right.clone()
        } else {
            crate::testing::puzzle(&Rules::classic(), seed, 0, 0).1
        }
    };
    for position in 0..4 {
        let mut tally = Answer::NOTHING_FOUND;
        let wrong = Grid::from_classic(&[1; 81]);
        let end = (0..4).try_for_each(|i| {
            tally.take(
                &puzzle,
                &if i == position {
                    wrong.clone()
                } else {
                    grids(i)
                },
                10,
            )
        });
        assert_eq!(
            tally.close(&puzzle, end).unwrap_err().kind(),
            ErrorKind::Internal
        );
    }
}

#[test]
fn engine_names_are_checked_and_canonical() {
    for name in COMPLETE_ENGINES {
        assert_eq!(name.parse::<Engine>().unwrap().to_string(), name);
    }
    let error = |name: &str| name.parse::<Engine>().unwrap_err().to_string();
    assert!(error("nave").contains(r#"did you mean "naive""#));
    assert!(error("sat:encodng=minimal").contains(r#"did you mean "encoding""#));
    assert!(error("sat:encoding=minimum").contains(r#"did you mean "minimal""#));
    assert_eq!(
        error("dlx:seed=1"),
        r#"dlx takes no keys, but was given "seed""#
    );
    assert_eq!(error("mrv:seed=x"), "found seed=x, expected a whole number");
    assert_eq!(
        error("mrv:seed=1,seed=2"),
        r#"the key "seed" is given twice"#
    );
}

/// `mrv` and `sat` share the code for sums, so here they answer to the checker alone.
#[test]
fn cages_keep_exactly_the_grids_that_the_checker_accepts() {
    let plain = Puzzle::new(
        Rules::new(Shape::new(4).unwrap()),
        Grid::blank(Shape::new(4).unwrap()),
    )
    .unwrap();
    let grids = solver("dlx").solutions(&plain, 300).unwrap();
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
            .filter(|grid| crate::check(&killer, grid).is_ok())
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
            Some(crate::Digit::from_index((cell.row() + cell.column()) % 30)),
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
            Some(crate::Digit::from_index(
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
    assert!(
        matches!(solver("sat").solve(&puzzle), Err(SolveError::Unsupported(why)) if why.ends_with("raise `max_clauses`"))
    );
}

#[test]
fn local_search_solves_or_gives_up_and_never_counts() {
    let local = |steps| solver("local:seed=3").budget(Budget::default().max_steps(steps));
    let diagonal = Rules::builder(Shape::new(12).unwrap())
        .variant(crate::Variant::Diagonal)
        .variant(crate::Variant::AntiKing);
    for rules in [
        Rules::classic(),
        Rules::new(Shape::latin(7).unwrap()),
        diagonal.build().unwrap(),
        Rules::new(Shape::new(36).unwrap()),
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
    let rules = Rules::new(Shape::new(25).unwrap());
    let mut restarted = 0;
    for seed in 0..8 {
        let (puzzle, _) = puzzle(&rules, seed, 50, seed as usize % 2);
        let cp = solver("cp:strength=singles").stats(true);
        restarted += usize::from(
            cp.answer(&puzzle, Goal::First)
                .unwrap()
                .stats()
                .unwrap()
                .counters
                .guesses
                > Some(150),
        );
        let (mut listed, limit) = (cp.solutions(&puzzle, 300).unwrap(), 300);
        listed.sort_by(|a, b| a.values().cmp(b.values()));
        listed.dedup();
        assert_eq!(
            listed.len(),
            solver("cdcl:amo=native,reduce=singles")
                .solutions(&puzzle, limit)
                .unwrap()
                .len()
        );
    }
    assert!(restarted > 0);
}

#[test]
fn auto_keeps_the_solutions_that_its_first_backtracking_gave() {
    let mut kept = 0;
    for (seed, side) in (0..40).zip([4, 6, 12, 16, 20, 25, 32, 36].into_iter().cycle()) {
        let (puzzle, _) = puzzle(
            &Rules::new(Shape::new(side).unwrap()),
            seed,
            if side > 25 { 58 } else { 25 },
            0,
        );
        let first = solver("mrv")
            .budget(Budget::default().max_steps(520))
            .solve(&puzzle)
            .unwrap();
        let auto = Solver::default().solve(&puzzle).unwrap();
        assert!(
            matches!(auto, Outcome::Solved(_))
                && (auto == first || matches!(first, Outcome::GaveUp(_)))
        );
        kept += usize::from(auto == first);
    }
    assert!((20..40).contains(&kept), "{kept}");
}

#[test]
fn auto_lists_by_sat_where_backtracking_is_lost() {
    let puzzle = crate::solve::generate::Generator::new(Rules::new(Shape::new(25).unwrap()))
        .fill(44.0)
        .puzzle(0, &Budget::default())
        .unwrap();
    let mut listed = HashSet::new();
    let impatient = |puzzle: &Puzzle, limit| Schedule {
        backtracking: vec![(Direct::Naive, 1)],
        ..Schedule::of(puzzle, limit)
    };
    let answer = Solver {
        schedule: impatient,
        ..Solver::default()
    }
    .stats(true)
    .for_each_solution(&puzzle, u64::MAX, |grid| {
        assert!(listed.insert(grid.clone()));
        if listed.len() < 3 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    assert!(answer.is_ok_and(
        |answer| answer.count() == Count::AtLeast(3) && answer.stats().unwrap().sat.is_some()
    ));
}

/// Each would wait for ever, or run for ever, if the stream did not close.
#[test]
fn a_panic_or_a_break_ends_an_endless_stream() {
    /// It panics in a worker that has taken it, and so will never deliver it.
    struct Faulty(Puzzle, std::sync::atomic::AtomicU32);
    impl Job for Faulty {
        fn puzzle(&self) -> Result<&Puzzle, Error> {
            assert!(
                self.1.fetch_sub(1, std::sync::atomic::Ordering::Relaxed) > 1,
                "a fault, for the test"
            );
            Ok(&self.0)
        }
    }
    let (puzzle, solver) = (
        built_in("easy"),
        Solver::default().threads(3.try_into().unwrap()),
    );
    let jobs = (0..).map(|i| Faulty(puzzle.clone(), if i == 700 { 4 } else { u32::MAX }.into()));
    assert!(
        catch_unwind(AssertUnwindSafe(|| solver.stream(
            jobs,
            Goal::First,
            |_, _| ControlFlow::Continue(())
        )))
        .is_err()
    );
    let endless = || std::iter::repeat(&puzzle);
    assert!(
        catch_unwind(|| solver.stream(endless(), Goal::First, |_, _| panic!(
            "a fault, for the test"
        )))
        .is_err()
    );

    // The other threads are deep in searches that nobody will read.
    let (empty, mut delivered) = (Puzzle::empty(Rules::new(Shape::new(6).unwrap())), 0);
    let small = built_in("small-easy");
    solver.stream(
        std::iter::once(&small).chain(std::iter::repeat(&empty)),
        Goal::Count(u64::MAX),
        |_, _| {
            delivered += 1;
            ControlFlow::Break(())
        },
    );
    assert_eq!(delivered, 1);
}

#[test]
fn typed_options_make_the_named_engines() {
    use crate::{Amo, Backend, Encoding, MrvOptions, SinglesOptions};
    let sat = SatOptions::default;
    for (engine, name) in [
        (Engine::auto(), "auto"),
        (
            Engine::singles(SinglesOptions::default().hidden(true)),
            "singles:hidden=true",
        ),
        (Engine::naive(), "naive"),
        (
            Engine::mrv(MrvOptions::default().hidden(false).seed(3)),
            "mrv:hidden=false,seed=3",
        ),
        (Engine::dlx(), "dlx"),
        (Engine::fast(), "fast"),
        (
            Engine::sat(sat().amo(Amo::Ladder).backend(Backend::Dpll)).unwrap(),
            "sat:amo=ladder,backend=dpll",
        ),
        (
            Engine::sat(sat().reuse(9.try_into().unwrap())).unwrap(),
            "sat:reuse=9",
        ),
    ] {
        assert_eq!(
            (engine.to_string(), name.parse()),
            (name.to_string(), Ok(engine))
        );
    }
    assert!(Engine::sat(sat().encoding(Encoding::Binary).amo(Amo::Ladder)).is_err());
}

#[test]
fn auto_sees_that_some_cells_of_a_large_grid_have_too_few_digits() {
    // Fifteen cells of the first row lie in three boxes, each of which has the same eleven digits already.
    let mut rows = vec![vec![0_u8; 25]; 25];
    for block in 0..3 {
        for given in 0..11 {
            rows[1 + (given / 5 + block) % 4][5 * block + given % 5] = 15 + given as u8;
        }
    }
    let puzzle = Puzzle::new(
        Rules::new(Shape::new(25).unwrap()),
        Grid::from_rows(&rows).unwrap(),
    )
    .unwrap();
    assert!(crate::check::clashes(puzzle.rules(), puzzle.givens()).is_empty());
    let solver = Solver::default().budget(Budget::default().max_steps(5_000));
    assert_eq!(solver.solve(&puzzle), Ok(Outcome::Unsolvable));
}

#[test]
fn auto_lists_from_the_first_solution_on_and_none_twice() {
    let empty = Puzzle::empty(Rules::new(Shape::new(6).unwrap()));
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
    let (count, listed) = list(
        Solver::default().budget(Budget::default().max_steps(100)),
        u64::MAX,
    );
    assert!(
        count == Count::GaveUp(GaveUp::Steps) && listed > 10,
        "{listed}"
    );
}
