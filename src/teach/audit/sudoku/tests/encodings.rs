//! Our own encodings of cages and constraints, whole and damaged.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use strum::VariantArray;

use super::common::{against, encoded, mark};
use crate::base::search::{Budget, Meter};
use crate::encode::numbering::Numbering;
use crate::encode::{EncodeOptions, Encoding, PairEncoding, SumEncoding};
use crate::formats::text::ReadOptions;
use crate::puzzle::{Digit, Grid, Puzzle};
use crate::sat::Oracle;
use crate::sat::cnf::{Amo, ClauseSink, Formula, Lit};
use crate::solve::{Solver, sets};
use crate::teach::audit::sudoku::literals::holds;
use crate::teach::audit::{GivensVerdict, Verdict};
use crate::testing::{modern_puzzles, seeded};

#[test]
fn a_unit_clause_that_the_rules_imply_is_no_given() {
    // The first row leaves 4 for r1c4, which neither cage does alone.
    let text = "givens = '................'\n\
                cages = [{ sum = 3, cells = 'r1c1 r1c2' }, { sum = 3, cells = 'r1c3' }]";
    let killer: Puzzle = text.parse().unwrap();
    let verdict_with_unit_clause = |number| {
        let minimal = EncodeOptions::default().encoding(Encoding::Minimal);
        let mut formula = encoded(&killer, minimal);
        formula.add_clause(&[Lit::from_dimacs(number).unwrap()]);
        mark(formula, &against(&killer)).givens.unwrap().verdict
    };
    let r1c4_is_4 = 16;
    assert_eq!(verdict_with_unit_clause(r1c4_is_4), GivensVerdict::Exact);
    let r1c1_is_1 = 1;
    assert_eq!(verdict_with_unit_clause(r1c1_is_1), GivensVerdict::Wrong);
}

#[test]
fn large_sums_and_automata_are_proved_with_little_search() {
    let check = |name, sum| {
        let puzzle = sets::puzzle(name).unwrap();
        let formula = encoded(&puzzle, EncodeOptions::default().sum(sum));
        let marked = mark(formula, &against(&puzzle));
        assert_eq!(marked.verdict, Verdict::Equivalent, "{name} {sum}");
    };
    for &sum in SumEncoding::VARIANTS {
        check("modern-killer", sum);
    }
    check("modern-little-killer", SumEncoding::default());
    check("modern-between", SumEncoding::default());
}

/// Draws options for the encodings that have a variable for each cell and digit.
fn one_hot_options() -> impl Strategy<Value = EncodeOptions> {
    let encodings = vec![
        Encoding::Minimal,
        Encoding::Efficient,
        Encoding::Extended,
        Encoding::Triad,
    ];
    let choices = (
        select(encodings),
        select(Amo::VARIANTS),
        select(PairEncoding::VARIANTS),
        select(SumEncoding::VARIANTS),
    );
    choices.prop_map(|(encoding, amo, pair, sum)| {
        let options = EncodeOptions::default().encoding(encoding);
        options.amo(amo).pair(pair).sum(sum)
    })
}

/// A mistake in one clause.
#[derive(Clone, Copy, Debug)]
enum Slip {
    DropClause,
    DropLastLiteral,
    NegateFirstLiteral,
}

/// Draws a few slips, each with its place.
fn slips() -> impl Strategy<Value = Vec<(Index, Slip)>> {
    let slip = select(vec![
        Slip::DropClause,
        Slip::DropLastLiteral,
        Slip::NegateFirstLiteral,
    ]);
    prop::collection::vec((any::<Index>(), slip), 1..4)
}

/// Makes the slips in the second half of the formula, where the sums and the lines are.
fn damaged(formula: &Formula, slips: &[(Index, Slip)]) -> Formula {
    let mut clauses = Vec::from_iter(formula.clauses().map(<[Lit]>::to_vec));
    for (place, slip) in slips {
        let position = clauses.len() - 1 - place.index(clauses.len() / 2);
        match slip {
            Slip::DropClause => {
                clauses.remove(position);
            }
            Slip::DropLastLiteral => {
                clauses[position].pop();
            }
            Slip::NegateFirstLiteral => {
                if let Some(lit) = clauses[position].first_mut() {
                    *lit = !*lit;
                }
            }
        }
    }
    Formula::from_iter(clauses)
}

/// Returns a literal for every cell and digit, which together allow only this grid.
fn spelled_out(grid: &Grid) -> Vec<Lit> {
    let mut lits = Vec::new();
    for (cell, own_digit) in grid.filled() {
        for digit in Digit::all(grid.side()) {
            let lit = holds(grid.side(), cell, digit);
            lits.push(if digit == own_digit { lit } else { !lit });
        }
    }
    lits
}

fn accepts_all(formula: &Formula, grids: &[Grid]) -> bool {
    let mut oracle = Oracle::new(formula.clone());
    let meter = &mut Meter::start(&Budget::default());
    let is_accepted = |grid| oracle.ask(&spelled_out(grid), meter).unwrap().is_some();
    grids.iter().all(is_accepted)
}

fn accepts_only(formula: &Formula, grids: &[Grid]) -> bool {
    let mut oracle = Oracle::new(formula.clone());
    for grid in grids {
        let is_another_grid = Vec::from_iter(spelled_out(grid).into_iter().map(|lit| !lit));
        oracle.add_clause(&is_another_grid);
    }
    let meter = &mut Meter::start(&Budget::default());
    oracle.ask(&[], meter).unwrap().is_none()
}

fn check_against_brute_force(formula: Formula, puzzle: &Puzzle) {
    let valid_grids = Solver::default().solutions(puzzle, usize::MAX).unwrap();
    let is_sound = accepts_only(&formula, &valid_grids);
    let is_complete = accepts_all(&formula, &valid_grids);

    let options = against(puzzle).grid(ReadOptions::default().numbering(Numbering::Dense));
    let models = mark(formula.clone(), &options.clone().models_only(true));
    assert_eq!(models.soundness.is_proved(), is_sound);
    assert_eq!(models.completeness.is_proved(), is_complete);
    if mark(formula, &options).verdict == Verdict::Equivalent {
        assert!(is_sound && is_complete);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn our_own_formulas_pass(puzzle in modern_puzzles(), options in one_hot_options()) {
        let marked = mark(encoded(&puzzle, options), &against(&puzzle).strict(true));
        prop_assert_eq!(marked.verdict, Verdict::Equivalent, "{}", marked);
    }

    #[test]
    fn a_damaged_formula_is_marked_as_brute_force_would(
        puzzle in modern_puzzles().prop_filter("a 4×4", |puzzle| puzzle.rules().side() == 4),
        options in one_hot_options(),
        slips in slips(),
    ) {
        let puzzle = puzzle.without_givens();
        check_against_brute_force(damaged(&encoded(&puzzle, options), &slips), &puzzle);
    }
}
