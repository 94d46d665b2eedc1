mod students;

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use strum::VariantArray;

use self::students::{
    Circuit, Clauses, extended, minimal, not_both, sets, struck, unit_clauses, var,
};
use super::inclusion::{Witness, counterexample};
use super::submission::digits_of;
use super::{Audit, AuditOptions, Finding, GivensVerdict, Strength, Verdict, audit};
use crate::base::search::{Budget, Meter};
use crate::encode::numbering::Numbering;
use crate::encode::{EncodeOptions, Encoder, Encoding, PairEncoding, SumEncoding};
use crate::formats::text::ReadOptions;
use crate::puzzle::{Grid, Puzzle};
use crate::sat::Oracle;
use crate::sat::cnf::{Amo, ClauseSink, Formula, Lit, Model, Var};
use crate::solve::Solver;
use crate::testing::{modern_puzzles, seeded};

/// Far fewer conflicts than a search by brute force would take.
fn budget() -> Budget {
    Budget::default().max_steps(100_000)
}

fn mark(formula: Formula, options: &AuditOptions) -> Audit {
    audit(&formula.into(), options, &budget()).unwrap()
}

fn against(puzzle: &Puzzle) -> AuditOptions {
    AuditOptions::default().puzzle(puzzle.clone())
}

fn wikipedia() -> Puzzle {
    crate::solve::sets::puzzle("wikipedia").unwrap()
}

fn verdict(parts: &[&[Vec<i32>]], options: &AuditOptions) -> Verdict {
    mark(students::formula(&parts.concat()), options).verdict
}

#[test]
fn auxiliaries_of_every_usual_kind_are_proved_right() {
    let givens = unit_clauses(&wikipedia());
    let with_givens = |rules: Clauses| [rules, givens.clone()].concat();
    for clauses in [
        with_givens(Circuit::two_way().of_options(&sets())),
        with_givens(Circuit::one_way().of_options(&sets())),
        with_givens(Circuit::two_way().nested(&extended())),
        Circuit::one_way().nested(&with_givens(minimal())),
        with_givens(students::selectors()),
        students::three_cnf(with_givens(minimal())),
    ] {
        assert_eq!(
            verdict(&[&clauses], &against(&wikipedia())),
            Verdict::Equivalent
        );
        assert_eq!(
            verdict(&[&clauses], &AuditOptions::default()),
            Verdict::Equivalent
        );
    }
}

fn renumbered(clauses: &[Vec<i32>], mut number: impl FnMut(i32) -> i32) -> Clauses {
    let mut renumber = |lit: &i32| lit.signum() * number(lit.abs());
    clauses
        .iter()
        .map(|clause| clause.iter().map(&mut renumber).collect())
        .collect()
}

#[test]
fn any_weighted_sum_is_a_numbering() {
    let dense = [extended(), unit_clauses(&wikipedia())].concat();
    for (weights, first) in [
        ([81, 9, 1], 91),
        ([100, 10, 1], 1),
        ([100, 10, 1], 110),
        ([1, 9, 81], 1),
    ] {
        let number = |var: i32| {
            first
                + (var - 1) / 81 * weights[0]
                + (var - 1) / 9 % 9 * weights[1]
                + (var - 1) % 9 * weights[2]
        };
        assert_eq!(
            verdict(&[&renumbered(&dense, number)], &against(&wikipedia())),
            Verdict::Equivalent,
            "{weights:?} {first}"
        );
    }
}

#[test]
fn numbers_handed_out_on_first_use_are_undecided_and_not_failed() {
    let boxes_first = [&sets()[243..], &extended()[..]].concat();
    for parts in [
        [unit_clauses(&wikipedia()), extended()],
        [boxes_first, unit_clauses(&wikipedia())],
    ] {
        let mut pool = std::collections::HashMap::new();
        let number = |var| {
            let next = pool.len() as i32 + 1;
            *pool.entry(var).or_insert(next)
        };
        assert_eq!(
            verdict(
                &[&renumbered(&parts.concat(), number)],
                &against(&wikipedia())
            ),
            Verdict::Undecided
        );
    }
}

#[test]
fn struck_digits_may_stand_in_place_of_at_most_one() {
    let givens = unit_clauses(&wikipedia()).concat();
    let open_sets = Vec::from_iter(
        sets()
            .into_iter()
            .enumerate()
            .filter(|(index, set)| *index >= 81 || !set.iter().any(|var| givens.contains(var)))
            .map(|(_, set)| set),
    );
    let parts = [
        &sets()[..81],
        &not_both(&open_sets[..51]),
        &sets()[81..],
        &struck(&wikipedia(), &sets()[..81]),
    ];
    assert_eq!(verdict(&parts, &against(&wikipedia())), Verdict::Equivalent);
}

#[test]
fn a_fault_is_found_behind_auxiliaries() {
    let options = against(&wikipedia());
    let givens = unit_clauses(&wikipedia());
    assert_eq!(
        verdict(
            &[&Circuit::one_way().of_options(&sets()[..243]), &givens],
            &options
        ),
        Verdict::TooWeak
    );
    let without_root = Circuit::two_way()
        .of_options(&sets())
        .split_last()
        .unwrap()
        .1
        .to_vec();
    assert_eq!(
        verdict(&[&without_root, &givens], &options),
        Verdict::TooWeak
    );
    // The givens satisfy this clause, which is no rule.
    let nested = Circuit::two_way().nested(&[minimal(), vec![vec![-1, -729]]].concat());
    assert_eq!(verdict(&[&nested, &givens], &options), Verdict::TooStrict);
}

#[test]
fn givens_are_right_however_they_are_stated() {
    let puzzle = wikipedia();
    let positive = unit_clauses(&puzzle);
    let from_cells = struck(&puzzle, &sets()[..81]);
    let by_a_switch = Vec::from_iter(
        positive
            .iter()
            .map(|unit| vec![-730, unit[0]])
            .chain([vec![730]]),
    );
    for givens in [
        &from_cells,
        &struck(&puzzle, &sets()[81..]),
        &[&positive[..10], &from_cells[80..]].concat(),
        &by_a_switch,
    ] {
        assert_eq!(
            verdict(&[&minimal(), givens], &against(&puzzle)),
            Verdict::Equivalent
        );
        assert_eq!(
            verdict(&[&minimal(), givens], &against(&puzzle).strict(true)),
            Verdict::TooWeak
        );
    }
    assert_eq!(
        verdict(
            &[&minimal(), &positive, &from_cells],
            &against(&puzzle).strict(true)
        ),
        Verdict::Equivalent
    );

    // A given's unit clause may stand in for its cell's long clause, but one such clause may not just be forgotten.
    let is_of_a_given = |clause: &Vec<i32>| positive.iter().any(|unit| clause.contains(&unit[0]));
    let for_blanks = Vec::from_iter(
        minimal()
            .into_iter()
            .filter(|clause| !is_of_a_given(clause)),
    );
    assert_eq!(
        verdict(&[&for_blanks, &positive], &against(&puzzle)),
        Verdict::Equivalent
    );
    assert_eq!(
        verdict(&[&for_blanks, &from_cells], &against(&puzzle)),
        Verdict::TooWeak
    );
    assert_eq!(
        verdict(&[&minimal()[1..], &positive], &against(&puzzle)),
        Verdict::TooWeak
    );
}

#[test]
fn wrong_givens_fail() {
    let options = against(&wikipedia());
    let positive = unit_clauses(&wikipedia());
    let from_cells = struck(&wikipedia(), &sets()[..81]);
    for (givens, expected) in [
        (Vec::new(), Verdict::TooWeak),
        (positive[1..].to_vec(), Verdict::TooWeak),
        (from_cells[1..].to_vec(), Verdict::TooWeak),
        // A wrong digit, a digit of the solution, and a candidate that only solving strikes out.
        (
            [&positive[1..], &[vec![var(0, 0, 0)]]].concat(),
            Verdict::TooStrict,
        ),
        (
            [&positive[..], &[vec![var(0, 2, 3)]]].concat(),
            Verdict::TooStrict,
        ),
        (
            [&from_cells[..], &[vec![-var(0, 2, 0)]]].concat(),
            Verdict::TooStrict,
        ),
    ] {
        assert_eq!(verdict(&[&extended(), &givens], &options), expected);
    }
}

#[test]
fn without_a_puzzle_unit_clauses_need_only_leave_a_model() {
    let any = AuditOptions::default();
    assert_eq!(
        verdict(&[&extended(), &[vec![1], vec![-12]]], &any),
        Verdict::Equivalent
    );
    assert_eq!(
        verdict(&[&extended(), &[vec![1], vec![10]]], &any),
        Verdict::TooStrict
    );
    assert_eq!(
        verdict(&[&extended(), &[vec![1], vec![10]]], &any.models_only(true)),
        Verdict::TooStrict
    );
}

#[test]
fn a_simplified_formula_passes_on_its_models_only() {
    let puzzle = wikipedia();
    let settled = [unit_clauses(&puzzle), struck(&puzzle, &sets())].concat();
    let known = HashSet::<i32>::from_iter(settled.concat());
    let mut simplified = extended();
    simplified.retain(|clause| !clause.iter().any(|lit| known.contains(lit)));
    simplified
        .iter_mut()
        .for_each(|clause| clause.retain(|lit| !known.contains(&-lit)));

    let marked = mark(
        students::formula(&[&simplified[..], &settled].concat()),
        &against(&puzzle),
    );
    assert_eq!(marked.verdict, Verdict::TooWeak);
    assert!(
        marked.to_string().contains("Its models are right")
            && marked.to_string().contains("models_only")
    );
    let models_only = against(&puzzle).models_only(true);
    assert_eq!(
        verdict(&[&simplified, &settled], &models_only),
        Verdict::Equivalent
    );
    assert_eq!(verdict(&[&settled], &models_only), Verdict::TooWeak);
}

#[test]
fn a_unit_clause_that_the_rules_imply_is_no_given() {
    // The first row leaves 4 for r1c4, which neither cage does alone.
    let killer: Puzzle =
        "givens = '................'\ncages = [{ sum = 3, cells = 'r1c1 r1c2' }, { sum = 3, cells = 'r1c3' }]".parse().unwrap();
    let rules = Encoder::new(
        &killer,
        EncodeOptions::default().encoding(Encoding::Minimal),
    )
    .unwrap()
    .to_formula();
    for (unit, expected) in [(16, GivensVerdict::Exact), (1, GivensVerdict::Wrong)] {
        let mut formula = rules.clone();
        formula.add_clause(&[Lit::from_dimacs(unit).unwrap()]);
        assert_eq!(
            mark(formula, &against(&killer)).givens.unwrap().verdict,
            expected
        );
    }
}

#[test]
fn propagation_is_measured() {
    let triad = Encoder::new(
        &wikipedia(),
        EncodeOptions::default().encoding(Encoding::Triad),
    )
    .unwrap()
    .to_formula();
    let dual = students::formula(&[&not_both(&sets()[..81]), &sets()[81..]].concat());
    let formulas = [
        dual,
        students::formula(&minimal()),
        students::formula(&extended()),
        triad,
    ];
    assert_eq!(
        formulas.map(|formula| mark(formula, &AuditOptions::default()).propagation.unwrap()),
        [
            Strength::None,
            Strength::NakedSingles,
            Strength::HiddenSingles,
            Strength::Locked
        ]
    );
}

#[test]
fn the_advice_names_the_limit_that_was_reached() {
    let formula = students::formula(&minimal()[1..]).into();
    let marked = audit(
        &formula,
        &AuditOptions::default(),
        &Budget::default().max_steps(0),
    )
    .unwrap();
    assert_eq!(marked.passes(), None);
    assert!(
        marked.to_string().ends_with("try a higher `max_steps`."),
        "{marked}"
    );
}

#[test]
fn large_sums_and_automata_are_proved_with_little_search() {
    let each_sum = SumEncoding::VARIANTS
        .iter()
        .map(|&sum| ("modern-killer", sum));
    let others =
        ["modern-little-killer", "modern-between"].map(|name| (name, SumEncoding::default()));
    for (name, sum) in each_sum.chain(others) {
        let puzzle = crate::solve::sets::puzzle(name).unwrap();
        let formula = Encoder::new(&puzzle, EncodeOptions::default().sum(sum))
            .unwrap()
            .to_formula();
        assert_eq!(
            mark(formula, &against(&puzzle)).verdict,
            Verdict::Equivalent,
            "{name} {sum}"
        );
    }
}

fn one_hot_options() -> impl Strategy<Value = EncodeOptions> {
    let encodings = vec![
        Encoding::Minimal,
        Encoding::Efficient,
        Encoding::Extended,
        Encoding::Triad,
    ];
    (
        select(encodings),
        select(Amo::VARIANTS),
        select(PairEncoding::VARIANTS),
        select(SumEncoding::VARIANTS),
    )
        .prop_map(|(encoding, amo, pair, sum)| {
            EncodeOptions::default()
                .encoding(encoding)
                .amo(amo)
                .pair(pair)
                .sum(sum)
        })
}

const SHOWN: usize = 4;
const VARS: usize = 9;

fn small_formulas() -> impl Strategy<Value = Formula> {
    let clause = prop::collection::btree_map(0..VARS, any::<bool>(), 2..4);
    let lits = clause.prop_map(|lits| {
        Vec::from_iter(
            lits.into_iter()
                .map(|(var, sign)| Var::from_index(var).lit(sign)),
        )
    });
    prop::collection::vec(lits, 0..20).prop_map(Formula::from_iter)
}

/// The values of the shown variables that a formula accepts, each as the bits of a number.
fn accepted(formula: &Formula) -> HashSet<usize> {
    let model = |bits: usize| {
        Model::from_iter((0..VARS).map(|var| Var::from_index(var).lit(bits >> var & 1 == 1)))
    };
    (0..1 << VARS)
        .filter(|&bits| formula.first_broken(&model(bits)).is_none())
        .map(|bits| bits % (1 << SHOWN))
        .collect()
}

/// Whether a formula accepts no other grid than these, and whether it accepts them all.
fn by_brute_force(formula: &Formula, grids: &[Grid]) -> (bool, bool) {
    let mut oracle = Oracle::new(formula.clone());
    let meter = &mut Meter::start(&Budget::default());
    let spellings = Vec::from_iter(grids.iter().map(|grid| {
        let spell = |(cell, digit): (_, crate::Digit)| {
            digits_of(4, cell)
                .into_iter()
                .enumerate()
                .map(move |(index, lit)| if index == digit.index() { lit } else { !lit })
        };
        Vec::from_iter(grid.filled().flat_map(spell))
    }));
    let accepts_all = spellings
        .iter()
        .all(|lits| oracle.ask(lits, meter).unwrap().is_some());
    spellings
        .iter()
        .for_each(|lits| oracle.add_clause(&Vec::from_iter(lits.iter().map(|&lit| !lit))));
    (oracle.ask(&[], meter).unwrap().is_none(), accepts_all)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn inclusion_agrees_with_a_truth_table(premise in small_formulas(), conclusion in small_formulas()) {
        let meter = &mut Meter::start(&budget());
        let mut witness = Witness::new(&conclusion, SHOWN, meter.alarm())?;
        let found = counterexample(&premise, &mut witness, &HashSet::new(), meter)?;
        prop_assert_eq!(found.is_none(), accepted(&premise).is_subset(&accepted(&conclusion)));
        if let Some(found) = found {
            let bits = (0..SHOWN).map(|var| usize::from(found.model.holds(Var::from_index(var).lit(true))) << var).sum();
            let blamed = found.blamed.iter().map(|&position| conclusion.clause(position)).collect();
            prop_assert!(accepted(&premise).contains(&bits) && !accepted(&blamed).contains(&bits));
        }
    }

    #[test]
    fn our_own_formulas_pass(puzzle in modern_puzzles(), options in one_hot_options()) {
        let marked = mark(Encoder::new(&puzzle, options)?.to_formula(), &against(&puzzle).strict(true));
        prop_assert_eq!(marked.verdict, Verdict::Equivalent, "{}", marked);
    }

    #[test]
    fn a_damaged_formula_is_marked_as_brute_force_would(
        puzzle in modern_puzzles().prop_filter("a 4×4", |puzzle| puzzle.rules().side() == 4),
        options in one_hot_options(),
        slips in prop::collection::vec((any::<Index>(), 0..3), 1..4),
    ) {
        let puzzle = puzzle.without_givens();
        let mut clauses = Vec::new();
        Encoder::new(&puzzle, options)?.write_to(&mut clauses);
        for (place, slip) in slips {
            // The sums and the lines come last.
            let position = clauses.len() - 1 - place.index(clauses.len() / 2);
            match slip {
                0 => _ = clauses.remove(position),
                1 => _ = clauses[position].pop(),
                _ => clauses[position].iter_mut().take(1).for_each(|lit| *lit = !*lit),
            }
        }
        let formula = Formula::from_iter(clauses);
        let (is_sound, is_complete) = by_brute_force(&formula, &Solver::default().solutions(&puzzle, usize::MAX)?);

        let options = against(&puzzle).grid(ReadOptions::default().numbering(Numbering::Dense));
        let models = mark(formula.clone(), &options.clone().models_only(true));
        prop_assert_eq!((models.soundness == Finding::Proved, models.completeness == Finding::Proved), (is_sound, is_complete));
        prop_assert!(mark(formula, &options).verdict != Verdict::Equivalent || (is_sound && is_complete));
    }
}
