use strum::VariantArray;

use super::*;
use crate::puzzle::{KindName, Rules, Shape, Variant};
use crate::solve::generate::random_source;
use crate::testing::random_constraint;

fn drawn(rules: Rules) -> String {
    let puzzle = Puzzle::empty(rules);
    Board::new(&puzzle).svg(puzzle.givens()).0
}

#[test]
fn every_rule_shows_and_no_two_look_alike() {
    let latin = || Rules::builder(Shape::latin(9).unwrap());
    let mut drawings = vec![drawn(latin().build().unwrap())];
    drawings.extend(
        Variant::VARIANTS
            .iter()
            .map(|&variant| drawn(latin().variant(variant).build().unwrap())),
    );
    for seed in 0..20 {
        let mut drawings = drawings.clone();
        for &name in KindName::VARIANTS {
            let (kind, cells) = random_constraint(name, 9, &mut random_source(seed, 0));
            let drawing = drawn(latin().constraint(kind, cells).build().unwrap());
            assert!(
                !drawing.contains("NaN") && !drawings.contains(&drawing),
                "{name}: {drawing}"
            );
            drawings.push(drawing);
        }
    }
}

#[test]
fn candidates_stay_in_their_cell_and_clear_of_a_cage_s_sum() {
    for side in [4, 6, 9, 16, 25, 36] {
        let puzzle = Puzzle::empty(
            Rules::builder(Shape::new(side).unwrap())
                .cage(1, [Cell::new(0, 0)])
                .build()
                .unwrap(),
        );
        let Lettering {
            candidate_size,
            candidate_at,
            ..
        } = Board::new(&puzzle).lettering();
        let is_clear =
            |&Point(x, y): &Point| y - 0.75 * candidate_size >= LABEL_BAND && y < CELL && x < CELL;
        assert!(
            candidate_at.len() == side && candidate_at.iter().all(is_clear),
            "{side}"
        );
    }
}

#[test]
fn an_outline_turns_its_corners_inside_the_cells() {
    let ell = outline(&[Cell::new(0, 0), Cell::new(1, 0), Cell::new(1, 1)], 5.0);
    assert!(
        ell.starts_with("M5 5L55 5M55 5L55 65") && ell.contains("M55 65L115 65"),
        "{ell}"
    );
}
