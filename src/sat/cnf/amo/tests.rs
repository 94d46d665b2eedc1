//! One suite for every scheme.

use strum::VariantArray;

use super::*;
use crate::base::search::{Budget, Meter};
use crate::sat::Oracle;
use crate::sat::cnf::{Formula, Propagator};

/// The inputs, of mixed sign, and the formula over them.
fn encoded(scheme: Amo, count: usize) -> (Vec<Lit>, Formula) {
    let (mut fresh, mut formula) = (FreshVars::after(0), Formula::default());
    let lits: Vec<Lit> = (0..count)
        .map(|i| fresh.lit().var().lit(i % 3 != 0))
        .collect();
    scheme.encode(&lits, &mut fresh, &mut formula);
    (lits, formula)
}

#[test]
fn every_input_is_accepted_exactly_if_at_most_one_is_true() {
    for (&scheme, count) in Amo::VARIANTS
        .iter()
        .flat_map(|scheme| (0..=10).map(move |count| (scheme, count)))
    {
        let (lits, formula) = encoded(scheme, count);
        let (mut oracle, mut meter) = (Oracle::new(formula), Meter::start(&Budget::default()));
        for input in 0..1_u32 << count {
            let values: Vec<Lit> = (0..count)
                .map(|i| {
                    if input >> i & 1 == 1 {
                        lits[i]
                    } else {
                        !lits[i]
                    }
                })
                .collect();
            assert_eq!(
                oracle.ask(&values, &mut meter).unwrap().is_some(),
                input.count_ones() <= 1,
                "{scheme} on {input:0count$b}"
            );
        }
    }
}

#[test]
fn a_true_literal_makes_the_others_false_by_propagation() {
    for (&scheme, count) in Amo::VARIANTS
        .iter()
        .flat_map(|scheme| (2..=30).map(move |count| (scheme, count)))
    {
        let (lits, formula) = encoded(scheme, count);
        for &lit in &lits {
            let mut propagator = Propagator::before(&Default::default(), &formula)
                .unwrap()
                .unwrap();
            propagator.assume(lit).unwrap();
            assert!(
                lits.iter()
                    .all(|&other| propagator.value(other) == Some(other == lit)),
                "{scheme} of {count}"
            );
        }
    }
}

#[test]
fn sizes_are_as_documented() {
    let sizes = |count| {
        Vec::from_iter(
            Amo::VARIANTS
                .iter()
                .map(|&scheme| encoded(scheme, count).1)
                .map(|formula| (formula.var_count() - count, formula.len())),
        )
    };
    assert_eq!(
        sizes(9),
        [
            (0, 36),
            (8, 23),
            (9, 34),
            (4, 36),
            (3, 24),
            (6, 24),
            (3, 31)
        ]
    );
    assert_eq!(
        sizes(25),
        [
            (0, 300),
            (24, 71),
            (25, 98),
            (5, 125),
            (12, 82),
            (10, 70),
            (4, 112)
        ]
    );
}
