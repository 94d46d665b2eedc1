//! The families are held to published counts, under every at-most-one scheme.

use strum::VariantArray;

use super::*;
use crate::base::error::{Error, ErrorKind};
use crate::cnf::{Cnf, Solver};
use crate::sat::cnf::{Amo, NamedFormula};
use crate::solve::Count;

/// Counts through the formula's text, as a user of the command line would.
fn models(formula: Result<NamedFormula, Error>) -> u64 {
    let cnf: Cnf = formula.unwrap().to_string().parse().unwrap();
    assert_eq!(cnf.parsed.flaws, [""; 0]);
    match Solver::default().count(&cnf, u64::MAX).unwrap() {
        Count::Exactly(count) => count,
        other => panic!("{other}"),
    }
}

#[test]
fn the_queens_have_their_known_numbers_of_solutions() {
    for &scheme in Amo::VARIANTS {
        let counts = (1..=8).map(|n| models(queens(n, scheme)));
        assert_eq!(Vec::from_iter(counts), [1, 0, 0, 2, 10, 4, 40, 92]);
    }
}

#[test]
fn a_queen_has_the_documented_number() {
    let cnf = Cnf::from(queens(4, Amo::Sequential).unwrap());
    let seventh = crate::Lit::from_dimacs(7).unwrap();
    assert_eq!(cnf.word(seventh), "queen(2,3)");
}

#[test]
fn the_pigeons_fit_only_if_one_stays_out() {
    for &scheme in Amo::VARIANTS {
        assert_eq!(models(pigeonhole(4, scheme)), 0);

        // Without the first pigeon's clause, the other four can be seated in 4! ways.
        let text = pigeonhole(4, scheme).unwrap().to_string();
        let relaxed: Cnf = text.replace("\n1 2 3 4 0\n", "\n").parse().unwrap();
        let count = Solver::default().count(&relaxed, 100).unwrap();
        assert_eq!(count, Count::Exactly(24));
    }
}

#[test]
fn the_colourings_agree_with_the_chromatic_polynomial() {
    // A cycle of n vertices has (k − 1)ⁿ + (−1)ⁿ(k − 1) colourings. The sixth vertex has no edge.
    let pentagon = Graph::new(6, [(1, 2), (2, 3), (3, 4), (4, 5), (5, 1), (2, 1)]).unwrap();
    for &scheme in Amo::VARIANTS {
        for k in 1..=4_u64 {
            let expected = ((k - 1).pow(5) - (k - 1)) * k;
            assert_eq!(models(colouring(k as usize, &pentagon, scheme)), expected);
        }
    }
    let with_a_loop = Graph::new(1, [(1, 1)]).unwrap();
    assert_eq!(models(colouring(3, &with_a_loop, Amo::Pairwise)), 0);
}

#[test]
fn a_formula_past_a_limit_is_refused() {
    let one_vertex = Graph::new(1, []).unwrap();
    let many_vertices = Graph::new(usize::MAX, []).unwrap();
    for formula in [
        queens(1001, Amo::Product),
        queens(usize::MAX, Amo::Product),
        pigeonhole(usize::MAX, Amo::Pairwise),
        colouring(10_000, &one_vertex, Amo::Pairwise),
        colouring(0, &many_vertices, Amo::Pairwise),
    ] {
        assert_eq!(formula.unwrap_err().kind(), ErrorKind::Unsupported);
    }
}
