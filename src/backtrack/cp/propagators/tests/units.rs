//! Tests of the propagators for "all different".

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::harness::{Constraint, Domains, Promise, Subject, Trials};
use crate::backtrack::cp::agenda::Agenda;
use crate::backtrack::cp::cell_id::CellId;
use crate::backtrack::cp::domain::Domain;
use crate::backtrack::cp::propagators::{Crossings, Matching, Peers, Propagator};
use crate::backtrack::cp::store::Store;
use crate::base::search::Alarm;
use crate::puzzle::{Cell, GroupId, Puzzle, Rules, Shape, Variant};

/// Tries a propagator on each unit of a 6×6 grid with diagonals, and a cage that crosses units.
fn try_on_each_unit(
    make: fn(GroupId, &Rules) -> Propagator<u64>,
    round: fn(&Constraint, &mut Domains),
) -> Trials {
    let cage = Cell::parse_list("r1c3 r1c4 r2c4 r3c4").unwrap();
    let builder = Rules::builder(Shape::new(6).unwrap()).variant(Variant::Diagonal);
    let rules = &builder.cage(14, cage).build().unwrap();
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let mut trials = Trials::default();
    for (index, unit) in rules.units().iter().enumerate() {
        let constraint = Constraint {
            rules,
            cells: &unit.cells,
            // A unit's cells are peers, and a solution keeps peers different anyway.
            is_met: &|_| true,
        };
        for _ in 0..4 {
            let propagator = make(GroupId::from_index(index), rules);
            let subject = Subject::new(rules, &unit.cells, propagator);
            let promise = Promise::Everywhere(&|domains| round(&constraint, domains));
            trials.check(&constraint, subject, promise, random);
        }
    }
    trials
}

#[test]
fn hidden_singles_places_each_value_with_one_place() {
    let round = |unit: &Constraint, domains: &mut Domains| {
        for value in 0..unit.rules.side() {
            match domains.places(unit.cells, value)[..] {
                [] => domains.fail(),
                [only] => domains.retain(only, |other| other == value),
                _ => {}
            }
        }
    };
    let trials = try_on_each_unit(|_, _| Propagator::HiddenSingles, round);
    trials.assert_some_pruned_and_some_failed();
}

#[test]
fn locked_clears_each_group_that_has_all_the_places_of_a_value() {
    let round = |unit: &Constraint, domains: &mut Domains| {
        for group in unit.rules.groups() {
            let cells = group.cells.iter().copied();
            let (shared, outside): (Vec<Cell>, Vec<Cell>) =
                cells.partition(|cell| unit.cells.contains(cell));
            for value in 0..unit.rules.side() {
                let places = domains.places(unit.cells, value);
                if shared.len() > 1 && places.iter().all(|place| shared.contains(place)) {
                    for &cell in &outside {
                        domains.remove(cell, value);
                    }
                }
            }
        }
    };
    let make = |unit, rules: &Rules| Propagator::Locked(Crossings::new(unit, rules));
    try_on_each_unit(make, round).assert_some_pruned();
}

#[test]
fn matching_is_domain_consistent() {
    let round = |unit: &Constraint, domains: &mut Domains| {
        domains.keep_supported(unit.cells, &unit.solutions(domains));
    };
    let make = |_, rules: &Rules| Propagator::Matching(Matching::new(rules.side()));
    try_on_each_unit(make, round).assert_some_pruned_and_some_failed();
}

#[test]
fn matching_finds_the_naked_pair_of_its_example() {
    let rules = Rules::new(Shape::new(4).unwrap());
    let row = &rules.units()[0].cells;
    let mut subject = Subject::new(&rules, row, Propagator::Matching(Matching::new(4)));
    subject.run_once_on(&[&[1, 2], &[1, 2], &[2, 3, 4], &[1, 3, 4]]);
    assert_eq!(subject.digits_of(row[2]), [3, 4]);
    assert_eq!(subject.digits_of(row[3]), [3, 4]);
}

/// Side 16 is the last with peers as bits, and side 18 has only lists.
#[test]
fn a_filled_cell_takes_its_value_from_exactly_its_peers() {
    for side in [6, 16, 18] {
        let builder = Rules::builder(Shape::new(side).unwrap());
        let rules = builder.variant(Variant::AntiKnight).build().unwrap();
        let peers = Peers::new(&rules, &Alarm::default()).unwrap();
        let agenda = Agenda::new(side * side, &[]);
        let mut store = Store::<u64>::new(&Puzzle::empty(rules.clone()), agenda);
        let root = store.mark();
        for cell in Cell::all(side) {
            let id = CellId::of(cell, side);
            assert!(store.keep(id, u64::single(3)).is_ok());
            assert!(peers.propagate(&mut store).is_ok());
            for other in Cell::all(side).filter(|&other| other != cell) {
                let other_id = CellId::of(other, side);
                let is_peer = rules.are_peers(cell, other);
                assert_eq!(peers.are_peers(id, other_id), is_peer);
                let lost = u64::below(side).without(store[other_id]);
                assert_eq!(lost, u64::single(3).only_if(is_peer));
            }
            store.undo(root);
        }
    }
}
