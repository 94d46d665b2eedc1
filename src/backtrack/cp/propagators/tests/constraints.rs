//! Tests of the propagators for pairs, automata and sets, on constraints of every kind.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use strum::VariantArray;

use super::harness::{Constraint, Domains, Promise, Subject, Trials, set_of, tuples};
use crate::backtrack::cp::domain::Domain;
use crate::backtrack::cp::propagators::{Clique, Graph, PairTable, Propagator};
use crate::puzzle::{
    Automaton, Cell, ConstraintKind, Diagram, Digit, KindName, Predicate, Rules, Shape,
};
use crate::testing::random_constraint;

const SIDE: usize = 6;

/// Returns several rules for each kind of constraint. Each has one random constraint of that kind.
fn rules_of_every_kind(random: &mut ChaCha8Rng) -> Vec<Rules> {
    let mut all = Vec::new();
    for &name in KindName::VARIANTS {
        for _ in 0..8 {
            let (kind, cells) = random_constraint(name, SIDE, random);
            let builder = Rules::builder(Shape::new(SIDE).unwrap());
            all.extend(builder.constraint(kind, cells).build());
        }
    }
    all
}

fn plain_rules() -> Rules {
    Rules::new(Shape::new(SIDE).unwrap())
}

#[test]
fn pair_is_domain_consistent() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    let rules = &plain_rules();
    let mut trials = Trials::default();
    for stated in rules_of_every_kind(random) {
        let first = stated.primitives().first();
        let Some(Predicate::Pair(pair)) = first.map(|primitive| &primitive.predicate) else {
            continue;
        };
        let cells = &pair.cells;
        let is_met = &|values: &[usize]| {
            let partners = pair.partners(0, Digit::from_index(values[0]));
            partners.contains(Digit::from_index(values[1]))
        };
        let constraint = Constraint {
            rules,
            cells,
            is_met,
        };
        let round = |domains: &mut Domains| {
            domains.keep_supported(cells, &constraint.solutions_ignoring_peers(domains));
        };
        let table = Arc::new(PairTable::new(pair, SIDE));
        let subject = Subject::new(rules, cells, Propagator::Pair(table));
        trials.check(&constraint, subject, Promise::Everywhere(&round), random);
    }
    trials.assert_some_pruned_and_some_failed();
}

fn accepts(automaton: &Automaton, values: &[usize]) -> bool {
    let mut state = i64::from(Automaton::START);
    for (position, &value) in values.iter().enumerate() {
        match automaton.next(position, state, Digit::from_index(value)) {
            Some(next) => state = next,
            None => return false,
        }
    }
    state == i64::from(Automaton::END)
}

fn check_diagram(diagram: &Diagram, trials: &mut Trials, random: &mut ChaCha8Rng) {
    let rules = &plain_rules();
    let line = &diagram.cells;
    let cells = &Vec::from_iter(BTreeSet::from_iter(line.iter().copied()));
    let is_met = &|values: &[usize]| {
        let value_of = |cell| values[cells.binary_search(cell).unwrap()];
        let word = Vec::from_iter(line.iter().map(value_of));
        accepts(&diagram.automaton, &word)
    };
    // Each visit to a cell counts as a cell of its own.
    let round = |domains: &mut Domains| {
        let mut words = tuples(&domains.of_each(line), &|_, _| false);
        words.retain(|word| accepts(&diagram.automaton, word));
        domains.keep_supported(line, &words);
    };
    let constraint = Constraint {
        rules,
        cells,
        is_met,
    };
    let subject = Subject::new(rules, line, Propagator::Diagram(Graph::new(diagram)));
    trials.check(&constraint, subject, Promise::Everywhere(&round), random);
}

#[test]
fn diagram_is_domain_consistent_on_its_visits() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    let mut trials = Trials::default();
    let mut trials_with_a_cell_twice = Trials::default();
    for stated in rules_of_every_kind(random) {
        let first = stated.primitives().first();
        let Some(Predicate::Diagram(diagram)) = first.map(|primitive| &primitive.predicate) else {
            continue;
        };
        // Brute force would be slow on a longer line.
        if !(2..=SIDE).contains(&diagram.cells.len()) {
            continue;
        }
        check_diagram(diagram, &mut trials, random);
        let mut looped = diagram.clone();
        looped.cells[0] = diagram.cells[diagram.cells.len() - 1];
        check_diagram(&looped, &mut trials_with_a_cell_twice, random);
    }
    trials.assert_some_pruned_and_some_failed();
    trials_with_a_cell_twice.assert_some_pruned_and_some_failed();
}

/// One round of the three steps in the header of `sets.rs`.
pub fn deduce_from_sets(rules: &Rules, cells: &[Cell], sets: &[u64], domains: &mut Domains) {
    let fits = |set: &u64| {
        let has_a_place = |value| !domains.places(cells, value).is_empty();
        let can_take_one = |&cell: &Cell| domains.of(cell).intersects(*set);
        set.values().all(has_a_place) && cells.iter().all(can_take_one)
    };
    let fitting = Vec::from_iter(sets.iter().copied().filter(fits));
    for &cell in cells {
        domains.retain(cell, |value| fitting.iter().any(|set| set.has(value)));
    }
    let is_required = |&value: &usize| fitting.iter().all(|set| set.has(value));
    for value in (0..rules.side()).filter(is_required) {
        let places = domains.places(cells, value);
        if let [only] = places[..] {
            domains.retain(only, |other| other == value);
        }
        for cell in Cell::all(rules.side()) {
            let is_peer = |&place: &Cell| place != cell && rules.are_peers(place, cell);
            if places.iter().all(is_peer) {
                domains.remove(cell, value);
            }
        }
    }
}

#[test]
fn sets_takes_exactly_its_three_steps() {
    let random = &mut ChaCha8Rng::seed_from_u64(4);
    let rules = &plain_rules();
    let mut trials = Trials::default();
    // Only some of these cells are peers.
    let line = Cell::parse_list("r1c2 r1c3 r1c4 r2c5").unwrap();
    for _ in 0..100 {
        let cells = &line[random.random_range(0..=2)..];
        let of_right_size = (0..1_u64 << SIDE).filter(|set| set.size() == cells.len());
        let sets = Vec::from_iter(of_right_size.filter(|_| random.random_ratio(1, 6)));
        let is_met = &|values: &[usize]| sets.contains(&set_of(values.iter().copied()));
        let constraint = Constraint {
            rules,
            cells,
            is_met,
        };
        let round = |domains: &mut Domains| deduce_from_sets(rules, cells, &sets, domains);
        let propagator = Propagator::Sets(sets.iter().map(|&set| set as u16).collect());
        let subject = Subject::new(rules, cells, propagator);
        trials.check(&constraint, subject, Promise::Everywhere(&round), random);
    }
    trials.assert_some_pruned_and_some_failed();
}

#[test]
fn a_clique_lists_exactly_the_sets_that_its_pairs_allow() {
    let mut larger_than_a_pair = 0;
    for rules in rules_of_every_kind(&mut ChaCha8Rng::seed_from_u64(5)) {
        let Some(clique) = Clique::find(rules.primitives(), SIDE) else {
            continue;
        };
        let mut solutions = tuples(&vec![u64::below(SIDE); clique.cells.len()], &|_, _| false);
        for primitive in rules.primitives() {
            let Predicate::Pair(pair) = &primitive.predicate else {
                panic!("a clique must be made of pairs");
            };
            let positions = pair.cells.map(|c| clique.cells.binary_search(&c).unwrap());
            solutions.retain(|values| {
                let [a, b] = positions.map(|position| Digit::from_index(values[position]));
                pair.partners(0, a).contains(b)
            });
        }
        let expected = BTreeSet::from_iter(solutions.into_iter().map(set_of));
        let found = BTreeSet::from_iter(clique.sets.iter().map(|&set| u64::from(set)));
        assert_eq!(found, expected);
        larger_than_a_pair += usize::from(clique.cells.len() > 2);
    }
    assert!(larger_than_a_pair > 0);
}

#[test]
fn a_renban_is_a_clique_of_runs() {
    let line = Cell::parse_list("r1c1 r1c2 r1c3").unwrap();
    let builder = Rules::builder(Shape::new(SIDE).unwrap());
    let rules = builder.constraint(ConstraintKind::Renban, line).build();
    let clique = Clique::find(rules.unwrap().primitives(), SIDE).unwrap();
    assert_eq!(clique.sets, [0b000111, 0b001110, 0b011100, 0b111000]);
}
