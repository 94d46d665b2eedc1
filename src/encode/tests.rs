use proptest::prelude::*;
use strum::VariantArray;

use super::{EncodeOptions, Encoder, Encoding, Reduce};
use crate::encode::via_sat::SatOptions;
use crate::puzzle::{Puzzle, Rules, Shape};
use crate::sat::Backend;
use crate::sat::cnf::Amo;
use crate::solve::{Count, Engine, Kind, Solver};
use crate::testing::{modern_puzzles, seeded};

fn every_combination() -> Vec<EncodeOptions> {
    let pairs = Encoding::VARIANTS
        .iter()
        .flat_map(|&encoding| Amo::VARIANTS.iter().map(move |&amo| (encoding, amo)));
    let meaningful =
        pairs.filter(|&(encoding, amo)| encoding != Encoding::Binary || amo == Amo::Pairwise);
    let with_reductions = |(encoding, amo)| {
        Reduce::VARIANTS.iter().map(move |&reduce| {
            EncodeOptions::default()
                .encoding(encoding)
                .amo(amo)
                .reduce(reduce)
        })
    };
    meaningful.flat_map(with_reductions).collect()
}

fn count(puzzle: &Puzzle, encode: EncodeOptions, backend: Backend, limit: u64) -> Count {
    Solver::new(Engine(Kind::Sat(SatOptions {
        encode,
        backend,
        ..Default::default()
    })))
    .count(puzzle, limit)
    .unwrap()
}

fn empty(side: usize) -> Puzzle {
    let shape = Shape::new(side).unwrap();
    Puzzle::empty(Rules::new(shape))
}

#[test]
fn every_combination_has_288_solutions_on_the_empty_4x4() {
    assert_eq!(every_combination().len(), (4 * 7 + 1) * 3);
    for options in every_combination() {
        assert_eq!(
            count(&empty(4), options, Backend::Varisat, 1000),
            Count::Exactly(288),
            "{options:?}"
        );
    }
    assert!(
        Encoder::new(
            &empty(4),
            EncodeOptions::default()
                .encoding(Encoding::Binary)
                .amo(Amo::Ladder)
        )
        .is_err()
    );
}

#[test]
fn sizes_are_as_documented() {
    let sizes = |side| {
        let size = |&encoding| {
            Encoder::new(&empty(side), EncodeOptions::default().encoding(encoding))
                .unwrap()
                .size()
        };
        Vec::from_iter(
            Encoding::VARIANTS
                .iter()
                .map(size)
                .map(|size| (size.vars, size.clauses)),
        )
    };
    assert_eq!(
        sizes(9),
        [
            (729, 8_829),
            (729, 11_745),
            (729, 11_988),
            (1_215, 7_695),
            (324, 9_315)
        ]
    );
    assert_eq!(
        sizes(16)[..3],
        [(4_096, 92_416), (4_096, 123_136), (4_096, 123_904)]
    );
    assert_eq!(
        sizes(25)[..3],
        [(15_625, 563_125), (15_625, 750_625), (15_625, 752_500)]
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_combination_counts_any_puzzle(puzzle in modern_puzzles(), options in prop::sample::select(every_combination())) {
        let expected = Solver::new("mrv".parse()?).count(&puzzle, 6)?;
        prop_assert_eq!(count(&puzzle, options, Backend::Varisat, 6), expected);
        if puzzle.rules().side() == 4 || options.encoding.says_somewhere() {
            prop_assert_eq!(count(&puzzle, options, Backend::Dpll, 6), expected);
        }
    }
}
