//! One suite for every scheme.

use strum::VariantArray;

use super::*;
use crate::base::search::Alarm;
use crate::sat::Oracle;
use crate::sat::cnf::{Formula, Propagator, Var};
use crate::testing::unlimited;

/// Literals of the first variables, of mixed sign.
fn inputs(count: usize) -> Vec<Lit> {
    (0..count)
        .map(|index| Var::from_index(index).lit(index % 3 != 0))
        .collect()
}

fn encoded(scheme: Amo, lits: &[Lit]) -> Formula {
    let mut formula = Formula::default();
    scheme.encode(lits, &mut FreshVars::after(lits.len()), &mut formula);
    formula
}

#[test]
fn every_input_is_accepted_exactly_if_at_most_one_is_true() {
    for &scheme in Amo::VARIANTS {
        for count in 0..=10 {
            let lits = inputs(count);
            let mut oracle = Oracle::new(encoded(scheme, &lits));
            for bits in 0..1_u32 << count {
                let value = |i: usize| {
                    if (bits >> i) & 1 == 1 {
                        lits[i]
                    } else {
                        !lits[i]
                    }
                };
                let assumptions: Vec<Lit> = (0..count).map(value).collect();
                let model = oracle.ask(&assumptions, &mut unlimited()).unwrap();
                assert_eq!(
                    model.is_some(),
                    bits.count_ones() <= 1,
                    "{scheme} on {bits:0count$b}"
                );
            }
        }
    }
}

#[test]
fn a_true_literal_makes_the_others_false_by_propagation() {
    for &scheme in Amo::VARIANTS {
        for count in 2..=30 {
            let lits = inputs(count);
            let formula = encoded(scheme, &lits);
            for &lit in &lits {
                let mut propagator = Propagator::before(&Alarm::default(), &formula)
                    .unwrap()
                    .unwrap();
                propagator.assume(lit).unwrap();
                for &other in &lits {
                    assert_eq!(
                        propagator.value(other),
                        Some(other == lit),
                        "{scheme} of {count}"
                    );
                }
            }
        }
    }
}

/// The clauses that a scheme's file shows under "# Example", in reading order.
fn documented_clauses(source: &str) -> Vec<&str> {
    let (_, example) = source.split_once("# Example").unwrap();
    let block = example.split("```").nth(1).unwrap();
    let mut clauses = Vec::new();
    // The first line has only the block's language.
    for line in block.lines().skip(1) {
        let columns = line.trim_start_matches("//!").split("  ");
        clauses.extend(columns.map(str::trim).filter(|text| !text.is_empty()));
    }
    clauses
}

/// Asserts that a scheme writes just the clauses of its file's example, in that order. `names` has
/// a name for each variable: the inputs, which start with x, and then the auxiliaries.
fn assert_example(scheme: Amo, source: &str, names: &str) {
    let names: Vec<&str> = names.split(' ').collect();
    let input_count = names.iter().filter(|name| name.starts_with('x')).count();
    let lits = FreshVars::after(0).lits(input_count);
    let lit_text = |lit: &Lit| {
        let sign = if lit.is_positive() { "" } else { "¬" };
        format!("{sign}{}", names[lit.var().index()])
    };
    let written: Vec<String> = encoded(scheme, &lits)
        .clauses()
        .map(|clause| Vec::from_iter(clause.iter().map(lit_text)).join(" ∨ "))
        .collect();
    assert_eq!(written, documented_clauses(source), "{scheme}");
}

#[test]
fn each_example_shows_the_clauses_that_are_written() {
    for &scheme in Amo::VARIANTS {
        let (source, names) = match scheme {
            Amo::Pairwise => (include_str!("pairwise.rs"), "x₀ x₁ x₂ x₃"),
            Amo::Sequential => (include_str!("sequential.rs"), "x₀ x₁ x₂ x₃ s₀ s₁ s₂"),
            Amo::Ladder => (include_str!("ladder.rs"), "x₀ x₁ x₂ r₀ r₁ r₂"),
            Amo::Binary => (include_str!("binary.rs"), "x₀ x₁ x₂ x₃ b₀ b₁"),
            Amo::Commander => (include_str!("commander.rs"), "x₀ x₁ x₂ x₃ x₄ c₀ c₁"),
            Amo::Product => (
                include_str!("product.rs"),
                "x₀ x₁ x₂ x₃ x₄ x₅ r₀ r₁ c₀ c₁ c₂",
            ),
            Amo::Bimander => (include_str!("bimander.rs"), "x₀ x₁ x₂ x₃ x₄ b₀ b₁"),
        };
        assert_example(scheme, source, names);
    }
}

/// How many auxiliary variables and how many clauses a scheme takes for `n` literals.
fn size(scheme: Amo, n: usize) -> (usize, usize) {
    let formula = encoded(scheme, &inputs(n));
    (formula.var_count() - n, formula.len())
}

#[test]
fn sizes_follow_the_documented_formulas() {
    let pairs = |n: usize| n * (n - 1) / 2;
    let log2_rounded_up = |n: usize| (n as f64).log2().ceil() as usize;
    for n in 3..=100 {
        assert_eq!(size(Amo::Pairwise, n), (0, pairs(n)));
        assert_eq!(size(Amo::Sequential, n), (n - 1, 3 * n - 4));
        assert_eq!(size(Amo::Ladder, n), (n, 4 * n - 2));

        let k = log2_rounded_up(n);
        assert_eq!(size(Amo::Binary, n), (k, n * k));

        let k = log2_rounded_up(n.div_ceil(2));
        assert_eq!(size(Amo::Bimander, n), (k, n * k + n / 2));

        let q = (n as f64).sqrt().ceil() as usize;
        let p = n.div_ceil(q);
        assert_eq!(size(Amo::Product, n), (p + q, 2 * n + pairs(p) + pairs(q)));
    }
    for n in [3, 9, 27, 81] {
        assert_eq!(size(Amo::Commander, n), ((n - 3) / 2, (7 * n - 15) / 2));
    }
}

#[test]
fn sizes_for_9_and_25_literals_are_as_documented() {
    for (scheme, for_9, for_25) in [
        (Amo::Pairwise, (0, 36), (0, 300)),
        (Amo::Sequential, (8, 23), (24, 71)),
        (Amo::Ladder, (9, 34), (25, 98)),
        (Amo::Binary, (4, 36), (5, 125)),
        (Amo::Commander, (3, 24), (12, 82)),
        (Amo::Product, (6, 24), (10, 70)),
        (Amo::Bimander, (3, 31), (4, 112)),
    ] {
        assert_eq!(size(scheme, 9), for_9, "{scheme}");
        assert_eq!(size(scheme, 25), for_25, "{scheme}");
    }
}
