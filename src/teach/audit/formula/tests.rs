//! Whole audits against a reference, held to truth tables and tried on the classic families.

use std::collections::{HashSet, VecDeque};

use proptest::prelude::*;
use strum::VariantArray;

use super::findings::Audit;
use super::propagation::Propagation;
use super::reference::Reference;
use super::unsatisfiable::Unsatisfiable;
use super::verdict::Verdict;
use super::{audit, counting};
use crate::base::search::{Budget, Meter};
use crate::base::wording::Wording;
use crate::encode::{EncodeOptions, Encoder, Encoding};
use crate::formats::text::Cnf;
use crate::puzzle::{Puzzle, Rules, Shape};
use crate::sat::cnf::{Amo, Formula, Lit, Variables};
use crate::sat::families::{Graph, colouring, pigeonhole, queens};
use crate::testing::seeded;

type Clauses = Vec<Vec<i32>>;

fn formula(clauses: &[Vec<i32>]) -> Formula {
    let lit = |&number: &i32| Lit::from_dimacs(number).unwrap();
    let lits = |clause: &Vec<i32>| Vec::from_iter(clause.iter().map(lit));
    clauses.iter().map(lits).collect()
}

fn numbers(lits: &[Lit]) -> Vec<i32> {
    lits.iter().map(|lit| lit.to_dimacs()).collect()
}

fn clauses_of(cnf: impl Into<Cnf>) -> Clauses {
    cnf.into().formula().clauses().map(numbers).collect()
}

/// Audits with far fewer conflicts than a proof without counting would take.
fn mark(submission: impl Into<Cnf>, reference: &Reference) -> Audit {
    let budget = Budget::default().max_steps(20_000);
    audit(&submission.into(), reference, &budget).unwrap()
}

fn reference(cnf: impl Into<Cnf>) -> Reference {
    Reference::new(cnf.into()).unwrap()
}

/// The shown variables are not the first, and both formulas use the same numbers for auxiliaries.
const SHOWN: [i32; 4] = [2, 3, 7, 5_000_000];
const AUXILIARIES: [i32; 3] = [1, 5, 9_000_000];

fn small_formulas() -> impl Strategy<Value = Clauses> {
    let vars = [&SHOWN[..], &AUXILIARIES].concat();
    let lits = Vec::from_iter(vars.iter().flat_map(|&var| [var, -var]));
    let clause = prop::collection::vec(prop::sample::select(lits), 1..5);
    prop::collection::vec(clause, 0..12)
}

/// Lists every way to give each variable one of the `signs`. A sign of 0 leaves it out.
fn assignments(vars: &[i32], signs: &[i32]) -> Vec<Vec<i32>> {
    let mut all = vec![Vec::new()];
    for var in vars {
        let extend = |start: &Vec<i32>, sign: &i32| [start, &[sign * var][..]].concat();
        let longer = |start| signs.iter().map(move |sign| extend(start, sign));
        all = all.iter().flat_map(longer).collect();
    }
    for assignment in &mut all {
        assignment.retain(|&lit| lit != 0);
    }
    all
}

/// Returns the assignments to the shown variables that extend to a model.
fn projection(clauses: &Clauses) -> HashSet<Vec<i32>> {
    let mut models = assignments(&[&SHOWN[..], &AUXILIARIES].concat(), &[1, -1]);
    models.retain(|model| {
        clauses
            .iter()
            .all(|clause| clause.iter().any(|lit| model.contains(lit)))
    });
    models
        .iter()
        .map(|model| model[..SHOWN.len()].to_vec())
        .collect()
}

fn accepts(clauses: &Clauses, values: &[Lit]) -> bool {
    let has_the_values = |model: &Vec<i32>| numbers(values).iter().all(|lit| model.contains(lit));
    projection(clauses).iter().any(has_the_values)
}

/// Returns what unit propagation derives, or `None` after a conflict.
fn propagated(clauses: &Clauses, assumed: &[i32]) -> Option<HashSet<i32>> {
    let mut derived = HashSet::<i32>::from_iter(assumed.iter().copied());
    loop {
        let count_before = derived.len();
        for clause in clauses {
            let not_false = clause.iter().filter(|&lit| !derived.contains(&-lit));
            let not_false = HashSet::<i32>::from_iter(not_false.copied());
            match not_false.len() {
                0 => return None,
                1 => derived.extend(not_false),
                _ => {}
            }
        }
        if derived.len() == count_before {
            return Some(derived);
        }
    }
}

fn is_a_gap(submission: &Clauses, reference: &Clauses, assumed: &[i32]) -> bool {
    match (
        propagated(submission, assumed),
        propagated(reference, assumed),
    ) {
        (None, _) => false,
        (Some(_), None) => true,
        (Some(own), Some(wanted)) => wanted
            .difference(&own)
            .any(|lit| SHOWN.contains(&lit.abs())),
    }
}

fn check_against_brute_force(own: &Clauses, wanted: &Clauses) {
    let shown: Variables = SHOWN.map(|var| var.to_string()).join(",").parse().unwrap();
    let Ok(against) = Reference::new(Cnf::from(formula(wanted)).showing(shown)) else {
        assert!(
            wanted
                .concat()
                .iter()
                .all(|lit| !SHOWN.contains(&lit.abs()))
        );
        return;
    };
    let marked = mark(formula(own), &against);

    let is_sound = projection(own).is_subset(&projection(wanted));
    let is_complete = projection(wanted).is_subset(&projection(own));
    assert_eq!(marked.soundness.is_proved(), is_sound);
    assert_eq!(marked.completeness.is_proved(), is_complete);
    assert_eq!(marked.passes(), Some(is_sound && is_complete));
    for (finding, accepting, rejecting) in [
        (&marked.soundness, own, wanted),
        (&marked.completeness, wanted, own),
    ] {
        let Some(found) = finding.fault() else {
            continue;
        };
        assert!(accepts(accepting, &found.values) && !accepts(rejecting, &found.cause));
        let as_written = found.blamed.iter().map(|blamed| numbers(&blamed.literals));
        assert!(!accepts(&as_written.collect(), &found.cause));
        for blamed in &found.blamed {
            assert_eq!(
                numbers(&blamed.literals),
                rejecting[blamed.line as usize - 1]
            );
        }
    }

    assert_eq!(marked.propagation.is_some(), is_sound && is_complete);
    match marked.propagation {
        Some(Propagation::Weaker(gap)) => {
            let assumed = numbers(&gap.assumed);
            let derived = propagated(own, &assumed).unwrap();
            assert!(
                gap.missed
                    .is_none_or(|lit| !derived.contains(&lit.to_dimacs()))
            );
            assert!(is_a_gap(own, wanted, &assumed));
        }
        Some(Propagation::AsStrong) => {
            let partial = assignments(&SHOWN, &[1, -1, 0]);
            assert!(!partial.iter().any(|assumed| is_a_gap(own, wanted, assumed)));
        }
        _ => {}
    }
}

/// Returns a formula with the same projection and no auxiliaries. It forbids each other assignment.
fn spelled_out(clauses: &Clauses) -> Clauses {
    let accepted = projection(clauses);
    let mut rejected = assignments(&SHOWN, &[1, -1]);
    rejected.retain(|values| !accepted.contains(values));
    let negation = |values: &Vec<i32>| values.iter().map(|lit| -lit).collect();
    rejected.iter().map(negation).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_two_formulas_are_marked_as_brute_force_would(
        own in small_formulas(),
        wanted in small_formulas(),
    ) {
        check_against_brute_force(&own, &wanted);
    }

    #[test]
    fn equivalent_formulas_propagate_as_is_claimed(clauses in small_formulas()) {
        check_against_brute_force(&clauses, &spelled_out(&clauses));
        check_against_brute_force(&spelled_out(&clauses), &clauses);
    }
}

#[test]
fn every_two_schemes_agree_on_queens_and_colourings() {
    let wheel = (1..=5).flat_map(|vertex| [(vertex, vertex % 5 + 1), (vertex, 6)]);
    let wheel = Graph::new(6, wheel).unwrap();
    for &wanted in Amo::VARIANTS {
        let board = reference(queens(6, wanted).unwrap());
        let colours = reference(colouring(5, &wheel, wanted).unwrap());
        for &own in Amo::VARIANTS {
            let marked = mark(queens(6, own).unwrap(), &board);
            assert_eq!(marked.verdict, Verdict::Equivalent, "{own} {wanted}");
            let marked = mark(colouring(5, &wheel, own).unwrap(), &colours);
            assert_eq!(marked.verdict, Verdict::Equivalent, "{own} {wanted}");
        }
    }
}

#[test]
fn that_each_column_has_a_queen_follows_by_counting() {
    const N: usize = 14;
    let mut clauses = clauses_of(queens(N, Amo::Pairwise).unwrap());
    let is_a_column = |clause: &Vec<i32>| clause.len() == N && clause[1] == clause[0] + N as i32;
    clauses.retain(|clause| !is_a_column(clause));
    let marked = mark(
        formula(&clauses),
        &reference(queens(N, Amo::Sequential).unwrap()),
    );
    assert_eq!(marked.verdict, Verdict::Equivalent);
    let Some(Propagation::Weaker(gap)) = marked.propagation else {
        panic!("nothing fills a column's last square");
    };
    assert_eq!(gap.assumed.len(), N - 1);
}

#[test]
fn nothing_is_counted_once_a_clause_of_the_table_is_gone() {
    let whole = clauses_of(pigeonhole(5, Amo::Pairwise).unwrap());
    let lemmas = |clauses: &Clauses| {
        let meter = &mut Meter::start(&Budget::default());
        counting::lemmas(&formula(clauses), &formula(&whole), 30, meter).unwrap()
    };
    assert!(lemmas(&whole).clauses().any(<[Lit]>::is_empty));
    for position in 0..whole.len() {
        let mut clauses = whole.clone();
        clauses.remove(position);
        let against = reference(pigeonhole(5, Amo::Pairwise).unwrap());
        assert_eq!(mark(formula(&clauses), &against).verdict, Verdict::TooWeak);
    }
}

#[test]
fn a_contradiction_is_told_from_the_pigeonhole_formula() {
    let against = reference(pigeonhole(12, Amo::Sequential).unwrap()).strict(true);
    let right = clauses_of(pigeonhole(12, Amo::Product).unwrap());
    let with = |clause: Vec<i32>| formula(&[right.clone(), vec![clause]].concat());

    let in_one_hole_only = mark(with(vec![-1, -2]), &against);
    assert_eq!(in_one_hole_only.verdict, Verdict::Equivalent);
    assert_eq!(
        in_one_hole_only.unsatisfiable,
        Some(Unsatisfiable::SameRules)
    );

    let with_a_stray_clause = mark(with(vec![-1, -14]), &against);
    assert_eq!(with_a_stray_clause.verdict, Verdict::Undecided);

    let contradiction = formula(&[vec![1], vec![-1]]);
    assert_eq!(
        mark(contradiction.clone(), &against).verdict,
        Verdict::Undecided
    );
    let marked = mark(contradiction.clone(), &against.strict(false));
    assert_eq!(marked.verdict, Verdict::Equivalent);
    assert!(
        marked
            .to_string()
            .contains("seems not to state the rule of the reference's")
    );

    let marked = mark(contradiction.clone(), &reference(contradiction));
    assert!(
        marked
            .to_string()
            .contains("any unsatisfiable formula would pass")
    );
}

fn feedback(marked: &Audit) -> String {
    marked.feedback(&Wording::default())
}

#[test]
fn only_a_false_clause_without_auxiliaries_is_said_to_state_no_rule() {
    let against = reference(formula(&[vec![1, 2]]));
    let told = |clauses: &[Vec<i32>]| feedback(&mark(formula(clauses), &against));
    let plain = told(&[vec![1, 2], vec![-1, -2]]);
    assert!(plain.contains("by line 2: -1 -2 0") && plain.contains("states no rule"));

    let chain = [vec![1, 2], vec![-1, 3], vec![-3, -2]];
    let stray_unit = [vec![1, 2], vec![-4, -2], vec![-3, 4], vec![3]];
    let padded = [vec![1, 2], vec![-1, 3], vec![-1, -3]];
    for (clauses, lines) in [
        (&chain[..], "2, 3"),
        (&stray_unit, "2, 4, 3"),
        (&padded, "2, 3"),
    ] {
        let told = told(clauses);
        assert!(
            told.contains(&format!("by lines {lines} together")),
            "{told}"
        );
        assert!(!told.contains("states no rule"));
    }
}

#[test]
fn a_forgotten_at_most_one_is_shown_by_two_queens() {
    let board = reference(queens(6, Amo::Pairwise).unwrap());
    let mut clauses = clauses_of(board.file().clone());
    let is_on_a_column = |clause: &Vec<i32>| clause.len() > 1 && (clause[0] - clause[1]) % 6 == 0;
    clauses.retain(|clause| !is_on_a_column(clause));
    let marked = mark(formula(&clauses), &board);
    let extra = marked.soundness.fault().unwrap();
    assert_eq!(extra.cause.len(), 2);
    assert_eq!(extra.blamed[0].literals.len(), 2);
}

#[test]
fn a_sudoku_s_boxes_are_found_as_tables() {
    let empty = Puzzle::empty(Rules::new(Shape::new(9).unwrap()));
    let encoded = |encoding| {
        let options = EncodeOptions::default().encoding(encoding);
        Encoder::new(&empty, options).unwrap().to_formula()
    };
    let marked = mark(
        encoded(Encoding::Minimal),
        &reference(encoded(Encoding::Extended)),
    );
    assert_eq!(marked.verdict, Verdict::Equivalent);
}

#[test]
fn rows_that_are_stated_in_binary_are_counted() {
    const BITS: i32 = 4;
    const N: i32 = 12;
    let board = reference(queens(N as usize, Amo::Pairwise).unwrap());
    let mut clauses = clauses_of(queens(N as usize, Amo::Sequential).unwrap());
    clauses.retain(|clause| clause.len() < N as usize);
    for row in 0..N {
        let first_bit = 10_000 + row * BITS;
        for column in 0..1 << BITS {
            let sign = |bit: i32| if column >> bit & 1 == 1 { 1 } else { -1 };
            let code = Vec::from_iter((0..BITS).map(|bit| sign(bit) * (first_bit + bit)));
            let mut unless_chosen = Vec::from_iter(code.iter().map(|lit| -lit));
            if column < N {
                let queen = row * N + column + 1;
                clauses.extend(code.iter().map(|&lit| vec![-queen, lit]));
                unless_chosen.push(queen);
            }
            clauses.push(unless_chosen);
        }
    }
    assert_eq!(mark(formula(&clauses), &board).verdict, Verdict::Equivalent);
}

#[test]
fn a_choice_may_be_stated_through_auxiliaries() {
    let against = reference(pigeonhole(6, Amo::Pairwise).unwrap()).strict(true);
    let mut clauses = Vec::new();
    for (clause, link) in clauses_of(against.file().clone()).into_iter().zip(100..) {
        let (front, back) = clause.split_at(clause.len() / 2);
        clauses.push([front, &[link]].concat());
        clauses.push([back, &[-link]].concat());
    }
    let marked = mark(formula(&clauses), &against);
    assert_eq!(marked.unsatisfiable, Some(Unsatisfiable::SameRules));
    let marked = mark(
        formula(&[clauses, vec![vec![1, 99], vec![-99, 2]]].concat()),
        &against,
    );
    assert!(matches!(
        marked.unsatisfiable,
        Some(Unsatisfiable::FurtherRule(_))
    ));
}

#[test]
fn propagation_that_was_not_compared_is_said_to_be_so() {
    let either = formula(&[vec![1, 2]]);
    let mut marked = mark(either.clone(), &reference(either));
    assert!(!marked.to_string().contains("not compared"));
    marked.propagation = None;
    assert!(marked.to_string().contains("not compared"));
    assert!(feedback(&marked).contains("not compared"));
}

/// A *modulo totalizer* counts its inputs in unary digits with carries, and no clause defines either.
/// This one has base 2, and says that at most `most` of the first `count` variables are true.
fn modulo_totalizer(count: i32, most: usize) -> Clauses {
    /// A count is twice the number of true `pairs`, and one more if it is `odd`.
    struct Count {
        pairs: Vec<i32>,
        odd: i32,
    }
    /// The literals that are false if a count has at least so many pairs.
    fn fewer_than(count: &Count, pairs: usize) -> Vec<i32> {
        Vec::from_iter(pairs.checked_sub(1).map(|index| -count.pairs[index]))
    }

    let mut fresh = count + 1..;
    let mut clauses = Vec::new();
    let mut counts = VecDeque::from_iter((1..=count).map(|odd| Count {
        pairs: Vec::new(),
        odd,
    }));
    while counts.len() > 1 {
        let left = counts.pop_front().unwrap();
        let right = counts.pop_front().unwrap();
        let odd = fresh.next().unwrap();
        let carry = fresh.next().unwrap();
        let pairs = Vec::from_iter(
            fresh
                .by_ref()
                .take(left.pairs.len() + right.pairs.len() + 1),
        );
        clauses.push(vec![-left.odd, odd, carry]);
        clauses.push(vec![-right.odd, odd, carry]);
        clauses.push(vec![-left.odd, -right.odd, carry]);
        for i in 0..=left.pairs.len() {
            for j in 0..=right.pairs.len() {
                let unless = [fewer_than(&left, i), fewer_than(&right, j)].concat();
                clauses.push([&unless[..], &[-carry, pairs[i + j]]].concat());
                if i + j > 0 {
                    clauses.push([&unless[..], &[pairs[i + j - 1]]].concat());
                }
            }
        }
        counts.push_back(Count { pairs, odd });
    }
    let total = &counts[0];
    clauses.extend(total.pairs[most / 2..].iter().map(|pair| vec![-pair]));
    if most.is_multiple_of(2) {
        clauses.push([fewer_than(total, most / 2), vec![-total.odd]].concat());
    }
    // The root's clauses come first, as libraries write them.
    clauses.reverse();
    clauses
}

#[test]
fn a_count_with_carries_is_proved_right() {
    let at_most_four = Cnf::from(formula(&modulo_totalizer(14, 4)));
    let against = reference(at_most_four.clone().showing("1-14".parse().unwrap()));
    assert_eq!(mark(at_most_four, &against).verdict, Verdict::Equivalent);
    let at_most_five = formula(&modulo_totalizer(14, 5));
    assert_eq!(mark(at_most_five, &against).verdict, Verdict::TooWeak);
}
