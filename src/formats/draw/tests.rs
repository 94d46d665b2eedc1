use strum::VariantArray;

use super::lettering::LABEL_HEIGHT;
use super::*;
use crate::puzzle::{Cell, KindName, RulesBuilder, Shape, Variant};
use crate::solve::generate::random_source;
use crate::testing::random_constraint;

fn latin_square() -> RulesBuilder {
    Rules::builder(Shape::latin(9).unwrap())
}

fn drawn(rules: RulesBuilder) -> String {
    let puzzle = Puzzle::empty(rules.build().unwrap());
    Board::new(&puzzle).svg(puzzle.givens()).0
}

#[test]
fn every_rule_shows_and_no_two_look_alike() {
    for seed in 0..20 {
        let mut drawings = vec![drawn(latin_square())];
        let mut assert_is_new = |name: &str, drawing: String| {
            assert!(!drawing.contains("NaN"), "{name}: {drawing}");
            assert!(!drawings.contains(&drawing), "{name}: {drawing}");
            drawings.push(drawing);
        };
        for &variant in Variant::VARIANTS {
            assert_is_new(variant.into(), drawn(latin_square().variant(variant)));
        }
        for &name in KindName::VARIANTS {
            let (kind, cells) = random_constraint(name, 9, &mut random_source(seed, 0));
            assert_is_new(name.into(), drawn(latin_square().constraint(kind, cells)));
        }
    }
}

#[test]
fn both_spellings_of_a_cage_look_alike() {
    let cells = [Cell::new(0, 0), Cell::new(0, 1)];
    let overlapping = ConstraintKind::OverlappingCage { sum: 3 };
    assert_eq!(
        drawn(latin_square().cage(3, cells)),
        drawn(latin_square().constraint(overlapping, cells))
    );
}

#[test]
fn a_line_that_stays_in_one_cell_is_drawn_with_real_numbers() {
    let cells = [Cell::new(0, 0), Cell::new(0, 0)];
    let drawing = drawn(latin_square().constraint(ConstraintKind::Arrow { bulb: 1 }, cells));
    assert!(!drawing.contains("NaN"), "{drawing}");
}

#[test]
fn candidates_stay_in_their_cell_and_clear_of_a_cage_s_sum() {
    for side in [4, 6, 9, 16, 25, 36] {
        let killer = Rules::builder(Shape::new(side).unwrap()).cage(1, [Cell::new(0, 0)]);
        let puzzle = Puzzle::empty(killer.build().unwrap());
        let lettering = Board::new(&puzzle).lettering();
        assert_eq!(lettering.candidate_at.len(), side);
        for baseline in &lettering.candidate_at {
            let top = baseline.y - 0.75 * lettering.candidate_size;
            assert!(top >= LABEL_HEIGHT, "{side}");
            assert!(baseline.x < CELL && baseline.y < CELL, "{side}");
        }
    }
}

#[test]
fn an_outline_turns_its_corners_inside_the_cells() {
    let ell = outline(&[Cell::new(0, 0), Cell::new(1, 0), Cell::new(1, 1)], 5.0);
    assert!(ell.starts_with("M5 5L55 5M55 5L55 65"), "{ell}");
    assert!(ell.contains("M55 65L115 65"), "{ell}");
}
