//! Every mix of options must give a formula with the puzzle's solutions, and the documented size.

use proptest::prelude::*;
use strum::VariantArray;

use super::{EncodeOptions, Encoder, Encoding, NarratedFormula, Reduce};
use crate::puzzle::{Puzzle, Rules, Shape};
use crate::sat::Backend;
use crate::sat::cnf::{Amo, Formula};
use crate::solve::{Count, Engine, SatOptions, Solver};
use crate::testing::{modern_puzzles, seeded};

fn every_combination() -> Vec<EncodeOptions> {
    let mut combinations = Vec::new();
    for &encoding in Encoding::VARIANTS {
        for &amo in Amo::VARIANTS {
            if encoding == Encoding::Binary && amo != Amo::Pairwise {
                continue;
            }
            let options = EncodeOptions::default().encoding(encoding).amo(amo);
            for &reduce in Reduce::VARIANTS {
                combinations.push(options.reduce(reduce));
            }
        }
    }
    combinations
}

fn count(puzzle: &Puzzle, encode: EncodeOptions, backend: Backend, limit: u64) -> Count {
    let options = SatOptions::default().encode_with(encode).backend(backend);
    Solver::new(Engine::sat(options).unwrap())
        .count(puzzle, limit)
        .unwrap()
}

fn empty(side: usize) -> Puzzle {
    let shape = Shape::new(side).unwrap();
    Puzzle::empty(Rules::new(shape))
}

#[test]
fn every_combination_has_288_solutions_on_the_empty_4x4() {
    // Four encodings take seven schemes, and `binary` takes one. Each takes three reductions.
    assert_eq!(every_combination().len(), (4 * 7 + 1) * 3);
    for options in every_combination() {
        let solutions = count(&empty(4), options, Backend::Varisat, 1000);
        assert_eq!(solutions, Count::Exactly(288), "{options:?}");
    }
}

#[test]
fn the_binary_encoding_refuses_an_at_most_one_scheme() {
    let binary = EncodeOptions::default().encoding(Encoding::Binary);
    assert!(Encoder::new(&empty(4), binary.amo(Amo::Ladder)).is_err());
}

#[test]
fn sizes_are_as_documented() {
    for (side, encoding, variables, clauses) in [
        (9, Encoding::Minimal, 729, 8_829),
        (9, Encoding::Efficient, 729, 11_745),
        (9, Encoding::Extended, 729, 11_988),
        (9, Encoding::Triad, 1_215, 7_695),
        (9, Encoding::Binary, 324, 9_315),
        (16, Encoding::Minimal, 4_096, 92_416),
        (16, Encoding::Efficient, 4_096, 123_136),
        (16, Encoding::Extended, 4_096, 123_904),
        (25, Encoding::Minimal, 15_625, 563_125),
        (25, Encoding::Efficient, 15_625, 750_625),
        (25, Encoding::Extended, 15_625, 752_500),
    ] {
        let options = EncodeOptions::default().encoding(encoding);
        let encoder = Encoder::new(&empty(side), options).unwrap();
        assert_eq!(encoder.var_count(), variables, "{encoding}, side {side}");
        assert_eq!(encoder.clause_count(), clauses, "{encoding}, side {side}");
    }
}

#[test]
fn the_clause_limit_is_exact() {
    let limited = |limit| Encoder::new(&empty(9), EncodeOptions::default().max_clauses(limit));
    assert!(limited(11_988).is_ok());
    assert!(limited(11_987).is_err());
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn every_sink_gets_the_same_formula(
        puzzle in modern_puzzles(),
        options in prop::sample::select(every_combination()),
    ) {
        let encoder = Encoder::new(&puzzle, options)?;
        let in_memory = encoder.to_formula();
        let mut forwarded = Formula::default();
        encoder.write_to(&mut forwarded);
        prop_assert_eq!(&forwarded, &in_memory);
        prop_assert_eq!(&NarratedFormula::new(&encoder).formula, &in_memory);
        prop_assert_eq!(encoder.size(), in_memory.size());
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_combination_counts_any_puzzle(
        puzzle in modern_puzzles(),
        options in prop::sample::select(every_combination()),
    ) {
        let expected = Solver::new("mrv".parse()?).count(&puzzle, 6)?;
        prop_assert_eq!(count(&puzzle, options, Backend::Varisat, 6), expected);
        // Without the redundant clauses, `dpll` is too slow on all but the smallest grids.
        if puzzle.rules().side() == 4 || options.encoding.says_somewhere() {
            prop_assert_eq!(count(&puzzle, options, Backend::Dpll, 6), expected);
        }
    }
}
