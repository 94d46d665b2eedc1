//! Formulas as students write them, right and wrong.

use std::collections::{HashMap, HashSet};

use super::common::{against, encoded, mark};
use super::students::{
    Circuit, Clauses, all_sets, at_most_one_of_each, box_sets, cell_sets, column_sets, extended,
    formula, minimal, row_sets, selectors, struck, three_cnf, unit_clauses, unit_sets, var,
};
use crate::base::search::Budget;
use crate::encode::{EncodeOptions, Encoding};
use crate::puzzle::Puzzle;
use crate::solve::sets;
use crate::teach::audit::Verdict::{self, Equivalent, TooStrict, TooWeak, Undecided};
use crate::teach::audit::{AuditOptions, Strength, audit};

fn wikipedia() -> Puzzle {
    sets::puzzle("wikipedia").unwrap()
}

/// Returns the verdict on the formula that has all of these parts.
fn verdict_with(options: &AuditOptions, parts: &[&[Vec<i32>]]) -> Verdict {
    mark(formula(&parts.concat()), options).verdict
}

/// Returns that verdict against Wikipedia's puzzle.
fn verdict(parts: &[&[Vec<i32>]]) -> Verdict {
    verdict_with(&against(&wikipedia()), parts)
}

#[test]
fn auxiliaries_of_every_usual_kind_are_proved_right() {
    let with_givens = |rules: Clauses| [rules, unit_clauses(&wikipedia())].concat();
    let without_a_puzzle = AuditOptions::default();
    for clauses in [
        with_givens(Circuit::two_way().of_options(&all_sets())),
        with_givens(Circuit::one_way().of_options(&all_sets())),
        with_givens(Circuit::two_way().nested(&extended())),
        Circuit::one_way().nested(&with_givens(minimal())),
        with_givens(selectors()),
        three_cnf(with_givens(minimal())),
    ] {
        assert_eq!(verdict(&[&clauses]), Equivalent);
        assert_eq!(verdict_with(&without_a_puzzle, &[&clauses]), Equivalent);
    }
}

#[test]
fn one_counting_argument_may_rest_on_another() {
    // The rows leave one digit to a cell, and only then can no column or box repeat one.
    let no_repeat_in_a_row = at_most_one_of_each(&row_sets());
    let parts = [
        &cell_sets()[..],
        &no_repeat_in_a_row,
        &column_sets(),
        &box_sets(),
    ];
    assert_eq!(verdict_with(&AuditOptions::default(), &parts), Equivalent);
}

fn renumbered(mut clauses: Clauses, mut new_number: impl FnMut(i32) -> i32) -> Clauses {
    for lit in clauses.iter_mut().flatten() {
        *lit = lit.signum() * new_number(lit.abs());
    }
    clauses
}

#[test]
fn any_weighted_sum_is_a_numbering() {
    for (weights, first) in [
        ([81, 9, 1], 91),
        ([100, 10, 1], 1),
        ([100, 10, 1], 110),
        ([1, 9, 81], 1),
    ] {
        let new_number = |dense: i32| {
            let row = (dense - 1) / 81;
            let column = (dense - 1) / 9 % 9;
            let digit = (dense - 1) % 9;
            first + row * weights[0] + column * weights[1] + digit * weights[2]
        };
        let dense = [extended(), unit_clauses(&wikipedia())].concat();
        let clauses = renumbered(dense, new_number);
        assert_eq!(verdict(&[&clauses]), Equivalent, "{weights:?} {first}");
    }
}

#[test]
fn numbers_handed_out_on_first_use_are_undecided_and_not_failed() {
    let givens_first = [unit_clauses(&wikipedia()), extended()].concat();
    let boxes_first = [box_sets(), extended(), unit_clauses(&wikipedia())].concat();
    let one_given_first = [&unit_clauses(&wikipedia())[5..6], &minimal()].concat();
    let on_first_use = |dense| {
        let mut pool = HashMap::new();
        renumbered(dense, |var| {
            let next = pool.len() as i32 + 1;
            *pool.entry(var).or_insert(next)
        })
    };
    for dense in [givens_first, boxes_first.clone()] {
        assert_eq!(verdict(&[&on_first_use(dense)]), Undecided);
    }
    let without_a_puzzle = AuditOptions::default();
    let dual = [box_sets(), unit_sets(), at_most_one_of_each(&cell_sets())].concat();
    for dense in [boxes_first, one_given_first, dual] {
        let clauses = on_first_use(dense);
        assert_eq!(verdict_with(&without_a_puzzle, &[&clauses]), Undecided);
    }

    // A slip that puts one wrong pair in place of a right one is no renaming.
    let mut with_a_slip = minimal();
    let pair = vec![-var(0, 0, 0), -var(0, 8, 0)];
    with_a_slip.retain(|clause| *clause != pair);
    with_a_slip.push(vec![-var(0, 0, 0), -var(8, 8, 0)]);
    assert_eq!(verdict_with(&without_a_puzzle, &[&with_a_slip]), TooStrict);
    // Nor is a stray clause that changes no degree.
    let stray = vec![vec![var(0, 0, 0), var(4, 4, 4), var(8, 8, 8)]];
    let dual = [at_most_one_of_each(&cell_sets()), unit_sets()].concat();
    assert_eq!(verdict_with(&without_a_puzzle, &[&dual, &stray]), TooStrict);
}

#[test]
fn a_given_may_follow_by_a_case_split() {
    let mut by_cases = Vec::new();
    for (given, a) in unit_clauses(&wikipedia())
        .concat()
        .into_iter()
        .zip((730..).step_by(2))
    {
        let b = a + 1;
        if given % 2 == 0 {
            by_cases.extend([vec![a, b], vec![-a, given], vec![-b, given]]);
        } else {
            // Here no propagation refutes the given's negation either.
            by_cases.extend([
                vec![a, b],
                vec![a, -b],
                vec![-a, b, given],
                vec![-a, -b, given],
            ]);
        }
    }
    assert_eq!(verdict(&[&minimal(), &by_cases]), Equivalent);
    assert_eq!(verdict(&[&minimal(), &by_cases[1..]]), TooWeak);
    let strict = against(&wikipedia()).strict(true);
    assert_eq!(verdict_with(&strict, &[&minimal(), &by_cases]), TooWeak);
    let from_the_solution = [
        vec![900, 901],
        vec![-900, var(0, 2, 3)],
        vec![-901, var(0, 2, 3)],
    ];
    assert_eq!(
        verdict(&[&minimal(), &by_cases, &from_the_solution]),
        TooStrict
    );
}

/// Drops the clauses that have the variable of one of Wikipedia's givens.
fn for_blanks_only(mut clauses: Clauses) -> Clauses {
    let givens = unit_clauses(&wikipedia()).concat();
    clauses.retain(|clause| !clause.iter().any(|lit| givens.contains(lit)));
    clauses
}

#[test]
fn struck_digits_may_stand_in_place_of_at_most_one() {
    let at_most_one_in_blanks = at_most_one_of_each(&for_blanks_only(cell_sets()));
    let struck_digits = struck(&wikipedia(), &cell_sets());
    let rules = [cell_sets(), at_most_one_in_blanks, unit_sets()].concat();
    assert_eq!(verdict(&[&rules, &struck_digits]), Equivalent);
}

#[test]
fn a_fault_is_found_behind_auxiliaries() {
    let givens = unit_clauses(&wikipedia());
    let without_boxes = [cell_sets(), row_sets(), column_sets()].concat();
    let without_boxes = Circuit::one_way().of_options(&without_boxes);
    assert_eq!(verdict(&[&without_boxes, &givens]), TooWeak);

    let mut without_root = Circuit::two_way().of_options(&all_sets());
    without_root.pop();
    assert_eq!(verdict(&[&without_root, &givens]), TooWeak);

    // The givens satisfy this clause, which is no rule.
    let stray_clause = vec![-var(0, 0, 0), -var(8, 8, 8)];
    let nested = Circuit::two_way().nested(&[minimal(), vec![stray_clause]].concat());
    assert_eq!(verdict(&[&nested, &givens]), TooStrict);
}

#[test]
fn givens_are_right_however_they_are_stated() {
    let positive = unit_clauses(&wikipedia());
    let from_cells = struck(&wikipedia(), &cell_sets());
    let from_units = struck(&wikipedia(), &unit_sets());
    // Each given strikes eight digits from its cell.
    let mixed = [&positive[..10], &from_cells[10 * 8..]].concat();
    let switch = 730;
    let mut by_a_switch = Vec::from_iter(positive.iter().map(|unit| vec![-switch, unit[0]]));
    by_a_switch.push(vec![switch]);

    let strict = against(&wikipedia()).strict(true);
    for givens in [&from_cells, &from_units, &mixed, &by_a_switch] {
        assert_eq!(verdict(&[&minimal(), givens]), Equivalent);
        assert_eq!(verdict_with(&strict, &[&minimal(), givens]), TooWeak);
    }
    let both_ways = [positive, from_cells].concat();
    assert_eq!(verdict_with(&strict, &[&minimal(), &both_ways]), Equivalent);
}

#[test]
fn a_givens_unit_clause_may_stand_in_place_of_at_least_one() {
    let positive = unit_clauses(&wikipedia());
    let for_blanks = for_blanks_only(minimal());
    assert_eq!(verdict(&[&for_blanks, &positive]), Equivalent);

    // Struck digits do not say that the cell has the last one.
    let from_cells = struck(&wikipedia(), &cell_sets());
    assert_eq!(verdict(&[&for_blanks, &from_cells]), TooWeak);
    // Nor may the clause of just one given be forgotten.
    assert_eq!(verdict(&[&minimal()[1..], &positive]), TooWeak);
}

#[test]
fn wrong_givens_fail() {
    let rules = extended();
    let positive = unit_clauses(&wikipedia());
    let from_cells = struck(&wikipedia(), &cell_sets());
    assert_eq!(verdict(&[&rules]), TooWeak);
    assert_eq!(verdict(&[&rules, &positive[1..]]), TooWeak);
    assert_eq!(verdict(&[&rules, &from_cells[1..]]), TooWeak);

    let wrong_digit = [vec![var(0, 0, 0)]];
    assert_eq!(verdict(&[&rules, &positive[1..], &wrong_digit]), TooStrict);
    let from_the_solution = [vec![var(0, 2, 3)]];
    assert_eq!(verdict(&[&rules, &positive, &from_the_solution]), TooStrict);
    let struck_by_solving = [vec![-var(0, 2, 0)]];
    assert_eq!(
        verdict(&[&rules, &from_cells, &struck_by_solving]),
        TooStrict
    );
}

#[test]
fn without_a_puzzle_unit_clauses_need_only_leave_a_model() {
    let options = AuditOptions::default();
    let agreeing = [vec![var(0, 0, 0)], vec![-var(0, 1, 2)]];
    let clashing = [vec![var(0, 0, 0)], vec![var(0, 1, 0)]];
    assert_eq!(
        verdict_with(&options, &[&extended(), &agreeing]),
        Equivalent
    );
    assert_eq!(verdict_with(&options, &[&extended(), &clashing]), TooStrict);
    let options = options.models_only(true);
    assert_eq!(verdict_with(&options, &[&extended(), &clashing]), TooStrict);
}

#[test]
fn a_simplified_formula_passes_on_its_models_only() {
    let puzzle = wikipedia();
    let settled = [unit_clauses(&puzzle), struck(&puzzle, &all_sets())].concat();
    let true_lits = HashSet::<i32>::from_iter(settled.concat());
    let mut simplified = extended();
    simplified.retain(|clause| !clause.iter().any(|lit| true_lits.contains(lit)));
    for clause in &mut simplified {
        clause.retain(|lit| !true_lits.contains(&-lit));
    }
    simplified.extend(settled.clone());

    let marked = mark(formula(&simplified), &against(&puzzle));
    assert_eq!(marked.verdict, TooWeak);
    assert!(marked.to_string().contains("Its models are right"));
    assert!(marked.to_string().contains("models_only"));

    let models_only = against(&puzzle).models_only(true);
    assert_eq!(verdict_with(&models_only, &[&simplified]), Equivalent);
    assert_eq!(verdict_with(&models_only, &[&settled]), TooWeak);
}

#[test]
fn propagation_is_measured() {
    let strength = |formula| mark(formula, &AuditOptions::default()).propagation.unwrap();
    // No cell has two digits, and each unit has every digit.
    let dual = [at_most_one_of_each(&cell_sets()), unit_sets()].concat();
    assert_eq!(strength(formula(&dual)), Strength::None);
    assert_eq!(strength(formula(&minimal())), Strength::NakedSingles);
    assert_eq!(strength(formula(&extended())), Strength::HiddenSingles);
    let triad = EncodeOptions::default().encoding(Encoding::Triad);
    assert_eq!(strength(encoded(&wikipedia(), triad)), Strength::Locked);
}

#[test]
fn the_advice_names_the_limit_that_was_reached() {
    let too_weak = formula(&minimal()[1..]).into();
    let no_search = Budget::default().max_steps(0);
    let marked = audit(&too_weak, &AuditOptions::default(), &no_search).unwrap();
    assert_eq!(marked.passes(), None);
    let text = marked.to_string();
    assert!(text.ends_with("try a higher `max_steps`."), "{text}");
}

#[test]
fn the_feedback_names_every_line_that_may_hold_the_slip() {
    let told = |slip: &[Vec<i32>]| {
        let clauses = [slip, &minimal(), &unit_clauses(&wikipedia())].concat();
        mark(formula(&clauses), &against(&wikipedia())).feedback(&Default::default())
    };
    let (one, other) = (var(0, 2, 0), var(8, 0, 1));
    let plain = told(&[vec![-one, -other]]);
    assert!(plain.contains("by line 1: ") && plain.contains("states no rule"));
    let chain = told(&[vec![-one, 800], vec![-800, -other]]);
    assert!(chain.contains("by lines 1, 2 together") && !chain.contains("states no rule"));
    let stray_unit = told(&[vec![-one, -800], vec![800]]);
    assert!(stray_unit.contains("Line 1 is a unit clause only by line 2"));
}
