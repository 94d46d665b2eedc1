//! Holds `local`'s reduction to `cp`'s, which reaches the same candidates in another way.

use super::reduce::reduced_slots;
use crate::backtrack::candidates::left_by_givens;
use crate::backtrack::cp::{Strength, candidates_left};
use crate::base::search::Alarm;
use crate::puzzle::{Rules, Shape, Variant};

#[test]
fn reduction_finds_exactly_the_singles_and_locked_candidates() {
    let diagonal = Rules::builder(Shape::new(6).unwrap()).variant(Variant::Diagonal);
    let mut needing_locked = 0;
    let mut refuted = 0;
    for rules in [Rules::classic(), diagonal.build().unwrap()] {
        for seed in 0..40 {
            let slips = usize::from(seed % 2 == 0);
            let (puzzle, _) = crate::testing::puzzle(&rules, seed, 30, slips);
            // The solver refuses givens that clash before any engine sees them.
            let by_givens = left_by_givens(&puzzle);
            if puzzle
                .givens()
                .filled()
                .any(|(cell, _)| by_givens[cell].is_empty())
            {
                continue;
            }
            let slots = reduced_slots(&puzzle, &Alarm::default()).unwrap();
            let found = slots.map(|slots| slots.placements);
            assert_eq!(found, candidates_left(&puzzle, Strength::Locked));
            needing_locked += usize::from(found != candidates_left(&puzzle, Strength::Singles));
            refuted += usize::from(found.is_none());
        }
    }
    assert!(needing_locked > 0 && refuted > 0);
}
