//! Every explanation is held to brute force, on one rule over a few cells with random domains.
//!
//! An explanation must follow from its rule, and must have forced its removal. A propagator must
//! also refuse every full assignment that breaks its rule.

use std::collections::HashSet;
use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::diagram::{Diagram, Marks};
use super::pair::PairArc;
use super::sets::Sets;
use super::sum::Sum;
use super::supports::Supports;
use crate::backtrack::cp::Domain;
use crate::puzzle::{Cell, ConstraintKind, Digit, Linear, Predicate, Rules, Shape};
use crate::solve::lcg::store::{Bound, Conflict, Inquiry, Reason, Store, Variable};

const SIDE: usize = 6;

type Explain<'a> = &'a dyn Fn(Reason, &mut Inquiry<u32>) -> u32;

fn plain_rules() -> Rules {
    Rules::new(Shape::new(SIDE).unwrap())
}

fn variable_of(cell: Cell) -> Variable {
    Variable::from_index(cell.index(SIDE))
}

fn random_cells(count: usize, rows: usize, random: &mut ChaCha8Rng) -> Vec<Cell> {
    let all = Vec::from_iter(Cell::all(SIDE).take(rows * SIDE));
    all.sample(random, count).copied().collect()
}

/// One rule over some variables.
struct Case<'a> {
    /// Each variable of the rule, with its number of values.
    scope: Vec<(Variable, usize)>,
    /// It gets a value for every variable of the store.
    keeps_the_rule: &'a dyn Fn(&[usize]) -> bool,
    /// The assignments that other propagators refuse, so that this one need not.
    is_refused_elsewhere: &'a dyn Fn(&[usize]) -> bool,
    propagate: &'a dyn Fn(&mut Store<u32>) -> Result<(), Conflict>,
    explain: Explain<'a>,
}

impl Case<'_> {
    fn assignments(&self) -> Vec<Vec<usize>> {
        let mut assignments = vec![vec![0; SIDE * SIDE + 1]];
        for &(variable, count) in &self.scope {
            let with = |assignment: &Vec<usize>, value| {
                let mut extended = assignment.clone();
                extended[variable.index()] = value;
                extended
            };
            let extend = |assignment| (0..count).map(move |value| with(assignment, value));
            assignments = assignments.iter().flat_map(extend).collect();
        }
        assignments
    }

    fn store_with(&self, mut domain_of: impl FnMut(Variable, usize) -> u32) -> Store<u32> {
        let mut root = vec![u32::below(SIDE); SIDE * SIDE + 1];
        for &(variable, count) in &self.scope {
            root[variable.index()] = u32::below(count);
        }
        let mut store = Store::new(root);
        for &(variable, count) in &self.scope {
            store.domains[variable.index()] = domain_of(variable, count);
        }
        store
    }

    /// Returns the reasons that it has checked.
    fn check(&self, random: &mut ChaCha8Rng) -> Vec<Reason> {
        let assignments = self.assignments();
        let is_solution = |values: &&Vec<usize>| {
            (self.keeps_the_rule)(values) && !(self.is_refused_elsewhere)(values)
        };
        let solutions = Vec::from_iter(assignments.iter().filter(is_solution));
        for values in assignments.sample(random, 50) {
            let store = &mut self.store_with(|variable, _| u32::single(values[variable.index()]));
            let is_accepted = (self.propagate)(store).is_ok();
            assert!(
                (self.is_refused_elsewhere)(values) || is_accepted == (self.keeps_the_rule)(values)
            );
        }

        let mut reasons = Vec::new();
        for _ in 0..20 {
            let mut store = self.store_with(|_, count| random.random_range(1..=u32::below(count)));
            if let Err(Conflict { variable, reason }) = (self.propagate)(&mut store) {
                self.check_explanation(
                    variable,
                    store.domain(variable),
                    reason,
                    &store,
                    &solutions,
                );
                reasons.push(reason);
            }
            while !store.trail.is_empty() {
                let removal = store.undo_last();
                // A set variable may also strike from cells that brute force does not go through.
                if !self
                    .scope
                    .iter()
                    .any(|&(variable, _)| variable == removal.variable)
                {
                    continue;
                }
                // The analysis of a conflict may ask about just some of the removed values.
                for removed in [removal.removed, u32::single(removal.removed.highest())] {
                    self.check_explanation(
                        removal.variable,
                        removed,
                        removal.reason,
                        &store,
                        &solutions,
                    );
                }
                reasons.push(removal.reason);
            }
        }
        reasons
    }

    fn check_explanation(
        &self,
        variable: Variable,
        removed: u32,
        reason: Reason,
        store: &Store<u32>,
        solutions: &[&Vec<usize>],
    ) {
        let mut blamed = Vec::new();
        let inquiry = &mut Inquiry {
            variable,
            removed,
            domains: &store.domains,
            root: &store.root,
            blamed: &mut blamed,
        };
        let allowed = (self.explain)(reason, inquiry);
        assert!(
            !allowed.intersects(removed),
            "{reason:?} does not force its removal"
        );
        for literal in &blamed {
            assert!(
                !literal.values.intersects(store.domain(literal.variable)),
                "{reason:?} blames a value that is there"
            );
        }
        for values in solutions {
            let holds = allowed.has(values[variable.index()])
                || blamed
                    .iter()
                    .any(|literal| literal.values.has(values[literal.variable.index()]));
            assert!(holds, "{reason:?} excludes a solution: {blamed:?}");
        }
    }
}

fn scope_of(cells: &[Cell]) -> Vec<(Variable, usize)> {
    cells
        .iter()
        .map(|&cell| (variable_of(cell), SIDE))
        .collect()
}

fn has_equal_peers(cells: &[Cell], values: &[usize], rules: &Rules) -> bool {
    let clash = |a: Cell, b: Cell| {
        a != b && values[a.index(SIDE)] == values[b.index(SIDE)] && rules.are_peers(a, b)
    };
    cells.iter().any(|&a| cells.iter().any(|&b| clash(a, b)))
}

#[test]
fn a_pair_explains_itself() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let mut checked = 0;
    for _ in 0..50 {
        let table = Vec::from_iter(
            (0..SIDE).map(|_| random.random::<u32>() & random.random::<u32>() & u32::below(SIDE)),
        );
        let forwards = Arc::new(Supports::new(table.clone()));
        let arc = PairArc {
            from: Variable::from_index(0),
            to: Variable::from_index(1),
            backwards: Arc::new(forwards.reversed(SIDE)),
            forwards,
        };
        let case = Case {
            scope: vec![(arc.from, SIDE), (arc.to, SIDE)],
            keeps_the_rule: &|values| table[values[0]].has(values[1]),
            is_refused_elsewhere: &|_| false,
            propagate: &|store| arc.propagate(0, store),
            explain: &|_, inquiry| arc.explain(inquiry),
        };
        checked += case.check(random).len();
    }
    assert!(checked > 500);
}

#[test]
fn a_sum_explains_itself() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    let rules = &plain_rules();
    let mut reasons = Vec::new();
    for _ in 0..200 {
        let cells = random_cells(random.random_range(1..=4), 3, random);
        let choices: [&[i64]; 3] = [&[1], &[1, 1, -1], &[1, -1, 2, -3, 10]];
        let weights = choices.choose(random).unwrap();
        let terms = Vec::from_iter(
            cells
                .iter()
                .map(|&cell| (cell, *weights.choose(random).unwrap())),
        );
        let total = terms
            .iter()
            .map(|(_, weight)| weight * random.random_range(1..=SIDE as i64))
            .sum();
        let sum = Sum::new(&Linear::new(terms.clone(), total), rules);
        let term = |values: &[usize], (cell, weight): (Cell, i64)| {
            weight * (values[cell.index(SIDE)] as i64 + 1)
        };
        let case = Case {
            scope: scope_of(&cells),
            keeps_the_rule: &|values| {
                terms.iter().map(|&each| term(values, each)).sum::<i64>() == total
            },
            is_refused_elsewhere: &|values| has_equal_peers(&cells, values, rules),
            propagate: &|store| sum.propagate(0, store),
            explain: &|reason, inquiry| match reason {
                Reason::Sum(_, bound) => sum.explain(bound, inquiry),
                other => panic!("{other:?}"),
            },
        };
        reasons.extend(case.check(random));
    }
    assert!(reasons.len() > 2000);
}

#[test]
fn the_sum_of_the_example_removes_and_explains_as_documented() {
    let rules = Rules::classic();
    let cells = [0, 1, 2].map(|column| (Cell::new(0, column), 1));
    let sum = Sum::new(&Linear::new(cells, 12), &rules);
    let mut store = Store::new(vec![u32::below(9); 81]);
    store.domains[..2].fill(u32::between(3, 8));
    let before = store.domains.clone();
    sum.propagate(0, &mut store).unwrap();
    assert_eq!(store.domains[2], u32::below(3));

    let mut blamed = Vec::new();
    let inquiry = &mut Inquiry {
        variable: Variable::from_index(2),
        removed: u32::single(6),
        domains: &before,
        root: &store.root,
        blamed: &mut blamed,
    };
    assert_eq!(sum.explain(Bound::TooHigh, inquiry), u32::below(6));
    assert_eq!(
        Vec::from_iter(blamed.iter().map(|literal| literal.values)),
        [u32::below(1), u32::below(3)]
    );
}

#[test]
fn a_set_variable_explains_each_of_its_deductions() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    let rules = &plain_rules();
    let variable = Variable::from_index(SIDE * SIDE);
    let mut rules_seen = HashSet::new();
    for _ in 0..60 {
        // The cells lie in box 1, and one more cell is a peer of some of them.
        let in_a_box =
            Vec::from_iter(Cell::all(SIDE).filter(|cell| cell.row() < 2 && cell.column() < 3));
        let cells = Vec::from_iter(in_a_box.sample(random, 3).copied());
        let with_neighbour = [&cells[..], &[Cell::new(0, 5)]].concat();
        let of_three = Vec::from_iter((0..1_u32 << SIDE).filter(|set| set.size() == 3));
        let count = random.random_range(1..=4);
        let options = Vec::from_iter(of_three.sample(random, count).copied());
        let sets = Sets::new(variable, &cells, options.clone(), rules);
        let held = |values: &[usize]| {
            cells
                .iter()
                .fold(0, |set, cell| set | u32::single(values[cell.index(SIDE)]))
        };
        let case = Case {
            scope: [scope_of(&with_neighbour), vec![(variable, count)]].concat(),
            keeps_the_rule: &|values| held(values) == options[values[variable.index()]],
            is_refused_elsewhere: &|values| has_equal_peers(&with_neighbour, values, rules),
            propagate: &|store| sets.propagate(0, u32::below(SIDE), store),
            explain: &|reason, inquiry| match reason {
                Reason::Sets(_, rule) => sets.explain(rule, inquiry),
                other => panic!("{other:?}"),
            },
        };
        for reason in case.check(random) {
            if let Reason::Sets(_, rule) = reason {
                rules_seen.insert(std::mem::discriminant(&rule));
            }
        }
    }
    assert_eq!(rules_seen.len(), 5);
}

#[test]
fn a_diagram_explains_itself() {
    let random = &mut ChaCha8Rng::seed_from_u64(4);
    let mut checked = 0;
    for round in 0..40 {
        let cells = random_cells(4, SIDE, random);
        // Every other line comes back to a cell.
        let line = if round % 2 == 0 {
            cells.clone()
        } else {
            [&cells[..3], &cells[1..2], &cells[3..]].concat()
        };
        let rules = Rules::builder(Shape::new(SIDE).unwrap())
            .constraint(ConstraintKind::Between, line)
            .build()
            .unwrap();
        for primitive in rules.primitives() {
            let Predicate::Diagram(stated) = &primitive.predicate else {
                continue;
            };
            let diagram = Diagram::new(stated, SIDE);
            let accepts = |values: &[usize]| {
                let mut state = Some(0);
                for (position, cell) in stated.cells.iter().enumerate() {
                    let digit = Digit::from_index(values[cell.index(SIDE)]);
                    state = state.and_then(|state| stated.automaton.next(position, state, digit));
                }
                state.is_some()
            };
            let case = Case {
                scope: scope_of(&cells),
                keeps_the_rule: &accepts,
                is_refused_elsewhere: &|_| false,
                propagate: &|store| diagram.propagate(0, &mut Marks::default(), store),
                explain: &|reason, inquiry| match reason {
                    Reason::Diagram { layer, .. } => {
                        diagram.explain(layer, &mut Marks::default(), inquiry)
                    }
                    other => panic!("{other:?}"),
                },
            };
            checked += case.check(random).len();
        }
    }
    assert!(checked > 500);
}
