//! Tests of what surrounds the propagators: domains, agenda, parts, implied sums and network.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::agenda::Agenda;
use super::cell_id::CellId;
use super::domain::Domain;
use super::implied::implied_sums;
use super::model::Reasoning;
use super::network::{Network, ProbeCost};
use super::options::Strength;
use super::parts::split;
use super::propagators::Peers;
use super::store::Store;
use crate::base::search::Alarm;
use crate::puzzle::{
    Cell, ConstraintKind, Digit, DigitSet, Linear, Predicate, Puzzle, Rules, Shape,
};
use crate::solve::Solver;
use crate::testing::{modern_puzzles, seeded, unlimited};

/// Holds one type of domain to an ordinary set of numbers.
fn check_operations<D: Domain>() {
    let random = &mut ChaCha8Rng::seed_from_u64(7);
    let capacity = D::CAPACITY as i64;
    let numbers = |domain: D| Vec::from_iter(domain.values().map(|value| value as i64));
    // This is the definition of a set, by a test for its members.
    let all_with = |test: &dyn Fn(i64) -> bool| Vec::from_iter((0..capacity).filter(|&n| test(n)));
    for _ in 0..300 {
        let size = random.random_range(1..6);
        let set = BTreeSet::from_iter((0..size).map(|_| random.random_range(0..capacity)));
        let domain = set.iter().fold(D::EMPTY, |all, &n| all | D::exactly(n));
        assert_eq!(numbers(domain), all_with(&|n| set.contains(&n)));
        assert_eq!(domain.size(), set.len());
        assert_eq!(domain.has_at_most_one(), set.len() == 1);
        assert_eq!(set.first(), Some(&(domain.lowest() as i64)));
        assert_eq!(set.last(), Some(&(domain.highest() as i64)));

        let a = random.random_range(-2 * capacity..=3 * capacity);
        let b = random.random_range(-2 * capacity..=3 * capacity);
        assert_eq!(numbers(D::between(a, b)), all_with(&|n| a <= n && n <= b));
        let sums = all_with(&|n| set.contains(&(n - a)));
        assert_eq!(numbers(domain.plus(a)), sums);
        let differences = all_with(&|n| set.contains(&(a - n)));
        assert_eq!(numbers(domain.subtracted_from(a)), differences);
    }
    assert_eq!(numbers(D::from_bits(0b1000_0000_0000_0101)), [0, 2, 15]);
}

#[test]
fn each_type_of_domain_acts_as_a_set() {
    check_operations::<u32>();
    check_operations::<u64>();
    check_operations::<DigitSet>();
}

#[test]
fn a_change_wakes_exactly_the_watchers_of_its_cell_in_order() {
    fn take_all(agenda: &mut Agenda) -> Vec<usize> {
        std::iter::from_fn(|| agenda.pop()).collect()
    }

    let random = &mut ChaCha8Rng::seed_from_u64(8);
    let cells = Vec::from_iter((0..16).map(CellId::new));
    // So many propagators fill more than two words of the agenda.
    let mut scopes = vec![cells.clone(); 150];
    for scope in &mut scopes {
        scope.retain(|_| random.random_ratio(1, 4));
    }
    let slices = Vec::from_iter(scopes.iter().map(Vec::as_slice));
    let mut agenda = Agenda::new(cells.len(), &slices);
    assert_eq!(take_all(&mut agenda), Vec::from_iter(0..scopes.len()));
    for cell in cells {
        agenda.wake_watchers_of(cell);
        let watchers = (0..scopes.len()).filter(|&number| scopes[number].contains(&cell));
        assert_eq!(take_all(&mut agenda), Vec::from_iter(watchers));
    }
}

fn cells(names: &str) -> Vec<Cell> {
    Cell::parse_list(names).unwrap()
}

/// Returns the statement that some cells, less some others, make a total.
fn difference(added: &str, subtracted: &str, total: i64) -> Linear {
    let added = cells(added).into_iter().map(|cell| (cell, 1));
    let subtracted = cells(subtracted).into_iter().map(|cell| (cell, -1));
    Linear::new(added.chain(subtracted), total)
}

fn sum(added: &str, total: i64) -> Linear {
    Linear::new(cells(added).into_iter().map(|cell| (cell, 1)), total)
}

fn implied_by_cages(cages: &[(u32, &str)]) -> Vec<Linear> {
    let mut builder = Rules::builder(Shape::new(9).unwrap());
    for &(total, names) in cages {
        builder = builder.cage(total, cells(names));
    }
    implied_sums(&builder.build().unwrap(), &Alarm::default()).unwrap()
}

#[test]
fn the_rule_of_45_finds_innies_and_outies() {
    let found = implied_by_cages(&[
        (15, "r1c1 r1c2 r1c3"),
        (14, "r1c4 r1c5 r1c6"),
        (20, "r1c7 r1c8 r1c9 r2c9"),
    ]);
    assert!(found.contains(&sum("r1c7 r1c8 r1c9", 16)));
    assert!(found.contains(&sum("r2c9", 4)));
}

#[test]
fn the_rule_of_45_finds_an_innie_less_an_outie() {
    let found = implied_by_cages(&[
        (20, "r1c1 r1c2 r1c3 r1c4"),
        (23, "r1c5 r1c6 r1c7 r1c8 r2c8"),
    ]);
    assert!(found.contains(&difference("r1c9", "r2c8", 2)));
}

#[test]
fn the_rule_of_45_looks_at_two_rows_and_at_two_boxes() {
    // Each cage has cells in both rows, so neither row alone leaves a short sum.
    let in_two_rows = implied_by_cages(&[
        (40, "r1c1 r1c2 r1c3 r1c4 r2c1 r2c2 r2c3 r2c4"),
        (41, "r1c5 r1c6 r1c7 r1c8 r2c5 r2c6 r2c7 r2c8"),
    ]);
    assert!(in_two_rows.contains(&sum("r1c9 r2c9", 9)));
    let in_two_boxes = implied_by_cages(&[
        (30, "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6"),
        (30, "r2c1 r2c2 r2c3 r2c4 r2c5 r2c6"),
        (20, "r3c2 r3c3 r3c4 r3c5"),
    ]);
    assert!(in_two_boxes.contains(&sum("r3c1 r3c6", 10)));
}

#[test]
fn the_rule_of_45_subtracts_the_negation_of_a_sum() {
    let all_negative = ConstraintKind::Linear {
        weights: vec![-1; 7],
        sum: -35,
    };
    let builder = Rules::builder(Shape::new(9).unwrap());
    let builder = builder.constraint(all_negative, cells("r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7"));
    let found = implied_sums(&builder.build().unwrap(), &Alarm::default()).unwrap();
    assert!(found.contains(&sum("r1c8 r1c9", 10)));
}

#[test]
fn cages_that_compete_for_digits_are_joined() {
    let all_four = "r1c1 r1c2 r1c5 r1c6";
    let low = implied_by_cages(&[(5, "r1c1 r1c2"), (6, "r1c5 r1c6")]);
    assert!(low.contains(&sum(all_four, 11)));
    let high = implied_by_cages(&[(15, "r1c1 r1c2"), (14, "r1c5 r1c6")]);
    assert!(high.contains(&sum(all_four, 29)));
    let apart = implied_by_cages(&[(5, "r1c1 r1c2"), (6, "r5c5 r5c6")]);
    assert!(!apart.contains(&sum("r1c1 r1c2 r5c5 r5c6", 11)));
}

#[test]
fn a_sum_is_split_into_its_largest_parts() {
    let parts_of = |names| {
        let parts = split(&sum(names, 20), &Rules::classic());
        Vec::from_iter(parts.iter().map(|part| part.cells.to_vec()))
    };
    let row_and_one = [cells("r1c1 r1c2 r1c7"), cells("r5c5")];
    assert_eq!(parts_of("r1c1 r1c2 r1c7 r5c5"), row_and_one);
    let box_and_column = [cells("r1c1 r2c2 r3c3"), cells("r4c9 r8c9")];
    assert_eq!(parts_of("r1c1 r2c2 r3c3 r4c9 r8c9"), box_and_column);
}

/// Deduces at one strength. Returns `None` if that fails.
fn deduced(puzzle: &Puzzle, strength: Strength) -> Option<(Network<u64>, Store<u64>)> {
    let reasoning = Reasoning {
        strength: Some(strength),
        uses_implied_sums: true,
    };
    let alarm = Alarm::default();
    let mut network = Network::new(puzzle.rules(), reasoning, &alarm).unwrap();
    let mut store = network.new_store(puzzle);
    store.check_start().ok()?;
    let meter = &mut unlimited();
    network.deduce(&mut store, meter, ProbeCost::Free).ok()?;
    Some((network, store))
}

/// Returns the candidates of the blanks, in reading order, after deducing at one strength. Returns
/// `None` if that fails. `local` holds its reduction to this.
pub fn candidates_left(puzzle: &Puzzle, strength: Strength) -> Option<Vec<(Cell, Digit)>> {
    let (_, store) = deduced(puzzle, strength)?;
    let mut candidates = Vec::new();
    for cell in puzzle.givens().blanks() {
        for value in store[CellId::of(cell, store.side)].values() {
            candidates.push((cell, Digit::from_index(value)));
        }
    }
    Some(candidates)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_solution_meets_every_implied_sum(puzzle in modern_puzzles()) {
        let sums = implied_sums(puzzle.rules(), &Alarm::default()).unwrap();
        // This encoding uses no implied sums of its own.
        let solver = Solver::new("sat:encoding=minimal".parse()?);
        for solution in solver.solutions(&puzzle, 3)? {
            for sum in &sums {
                prop_assert_eq!(sum.without(&solution).total, 0, "{:?}", sum);
            }
        }
    }

    #[test]
    fn the_parts_of_a_sum_are_peers_and_hold_each_term_once(puzzle in modern_puzzles()) {
        let rules = puzzle.rules();
        let mut sums = implied_sums(rules, &Alarm::default()).unwrap();
        for primitive in rules.primitives() {
            if let Predicate::Linear(linear) = &primitive.predicate {
                sums.push(linear.clone());
            }
        }
        for sum in sums {
            let mut terms = Vec::new();
            for part in split(&sum, rules) {
                for &cell in &part.cells {
                    prop_assert!(part.cells.iter().all(|&other| rules.are_peers(cell, other)));
                    terms.push((cell, part.weight));
                }
            }
            prop_assert_eq!(Linear::new(terms, sum.total), sum);
        }
    }

    #[test]
    fn propagation_ends_only_when_no_propagator_can_narrow_its_cells(puzzle in modern_puzzles()) {
        let Some((mut network, mut store)) = deduced(&puzzle, Strength::Matching) else {
            return Ok(());
        };
        let peers = Peers::new(puzzle.rules(), &Alarm::default()).unwrap();
        let fixpoint = store.mark();
        for posted in &mut network.propagators {
            prop_assert!(posted.propagator.run(&posted.scope, &mut store, &peers).is_ok());
            let changes = store.changes_since(fixpoint);
            prop_assert!(changes.iter().all(|change| !posted.scope.contains(&change.cell)));
            store.undo(fixpoint);
        }
    }
}

#[test]
fn probing_leaves_only_values_that_survive_a_trial() {
    let rules = Rules::classic();
    let mut removed_by_probing = 0;
    for seed in 0..10 {
        let (puzzle, solution) = crate::testing::puzzle(&rules, seed, 35, 0);
        let (_, probed) = deduced(&puzzle, Strength::Probing).unwrap();
        let (mut network, mut store) = deduced(&puzzle, Strength::Matching).unwrap();
        let mut deduce = |store: &mut Store<u64>| {
            let end = network.deduce(store, &mut unlimited(), ProbeCost::Free);
            end.is_ok()
        };
        for (cell, digit) in solution.filled() {
            let cell = CellId::of(cell, 9);
            assert!(probed[cell].has(digit.index()));
            removed_by_probing += store[cell].without(probed[cell]).size();
            assert!(store.keep(cell, probed[cell]).is_ok());
        }
        assert!(deduce(&mut store));
        let before = store.mark();
        for cell in (0..81).map(CellId::new) {
            for value in probed[cell].values() {
                assert!(store.keep(cell, u64::single(value)).is_ok() && deduce(&mut store));
                store.undo(before);
            }
        }
    }
    assert!(removed_by_probing > 0);
}
