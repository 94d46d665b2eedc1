//! What unit propagation deduces from one primitive, against what its file says.
//!
//! Each case leaves a few random candidates in a constraint's cells. Brute force then tells which of
//! them are *supported*, that is, part of some way to meet the constraint. Propagation that leaves
//! only those has reached generalised arc consistency.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::backtrack::candidates::combinations;
use crate::base::search::Alarm;
use crate::encode::{EncodeOptions, Encoder, PairEncoding, SumEncoding};
use crate::puzzle::{Cell, ConstraintKind as Kind, Digit, DigitSet, Linear, Puzzle, Rules};
use crate::sat::cnf::Propagator;
use crate::solve::generate::random_source;

const SIDE: usize = 9;

/// The rows and columns of cells that are no peers, so that only the constraint links them.
const APART: [(usize, usize); 4] = [(0, 0), (3, 3), (6, 6), (1, 4)];

/// The candidates left in each cell, or `None` after a contradiction.
type Left = Option<Vec<DigitSet>>;

/// A constraint, and some candidates for each of its cells.
struct Case {
    kind: Kind,
    cells: Vec<Cell>,
    candidates: Vec<DigitSet>,
}

/// Picks one digit for sure, and about none, a quarter, a half or three quarters of the others.
fn random_candidates(random: &mut ChaCha8Rng) -> DigitSet {
    let quarters = random.random_range(0..4);
    let sure = Digit::from_index(random.random_range(0..SIDE));
    Digit::all(SIDE)
        .filter(|&digit| digit == sure || random.random_ratio(quarters, 4))
        .collect()
}

impl Case {
    fn puzzle(&self) -> Puzzle {
        let builder = Rules::classic().to_builder();
        let builder = builder.constraint(self.kind.clone(), self.cells.clone());
        Puzzle::empty(builder.build().unwrap())
    }

    /// The candidates that unit propagation leaves.
    fn propagated(&self, options: EncodeOptions) -> Left {
        let encoder = Encoder::new(&self.puzzle(), options).unwrap();
        let holds = |cell, digit| encoder.conditions(cell, digit).unwrap()[0];
        let formula = encoder.to_formula();
        let mut propagator = Propagator::before(&Alarm::default(), &formula).unwrap()?;
        for (&cell, &candidates) in self.cells.iter().zip(&self.candidates) {
            for digit in (DigitSet::all(SIDE) - candidates).iter() {
                propagator.assume(!holds(cell, digit)).ok()?;
            }
        }
        let left_in = |&cell| {
            Digit::all(SIDE)
                .filter(|&digit| propagator.value(holds(cell, digit)) != Some(false))
                .collect()
        };
        Some(self.cells.iter().map(left_in).collect())
    }

    /// Every way to give each cell one of its candidates.
    fn fillings(&self) -> Vec<Vec<Digit>> {
        let mut fillings = vec![Vec::new()];
        for candidates in &self.candidates {
            let mut longer = Vec::new();
            for start in &fillings {
                for digit in candidates.iter() {
                    longer.push([&start[..], &[digit]].concat());
                }
            }
            fillings = longer;
        }
        fillings
    }

    /// The candidates that are in some filling which the checker accepts.
    fn supported(&self) -> Left {
        let puzzle = self.puzzle();
        let mut left = vec![DigitSet::EMPTY; self.cells.len()];
        for filling in self.fillings() {
            let mut grid = puzzle.givens().clone();
            for (&cell, &digit) in self.cells.iter().zip(&filling) {
                grid.set(cell, Some(digit));
            }
            if crate::check_givens(&puzzle.with_givens(grid)).is_ok() {
                for (digits, digit) in left.iter_mut().zip(filling) {
                    digits.insert(digit);
                }
            }
        }
        if left[0].is_empty() { None } else { Some(left) }
    }

    fn is_filled_but_for_the_last(&self) -> bool {
        let (_, others) = self.candidates.split_last().unwrap();
        others.iter().all(|digits| digits.len() == 1)
    }
}

fn cases(cell_count: usize, kind: fn(&mut ChaCha8Rng) -> Kind) -> Vec<Case> {
    let cells = APART.map(|(row, column)| Cell::new(row, column));
    let mut cases = Vec::new();
    for seed in 0..150 {
        let random = &mut random_source(seed, 0);
        cases.push(Case {
            kind: kind(random),
            cells: cells[..cell_count].to_vec(),
            candidates: (0..cell_count).map(|_| random_candidates(random)).collect(),
        });
    }
    cases
}

/// Relations that allow about a third of the pairs.
fn tables() -> Vec<Case> {
    cases(2, |random| {
        let pairs = Digit::all(SIDE).flat_map(|a| Digit::all(SIDE).map(move |b| [a, b]));
        let allowed = pairs.filter(|_| random.random_ratio(1, 3)).collect();
        Kind::Pairs { allowed }
    })
}

/// The heaviest term comes first, as that is the order in which the encodings add them.
const WEIGHTS: [i32; 3] = [3, -2, 1];

fn sums() -> Vec<Case> {
    cases(3, |random| Kind::Linear {
        weights: WEIGHTS.into(),
        sum: random.random_range(0..20),
    })
}

/// The cases in which unit propagation does not leave exactly the supported candidates.
fn shortfalls(mut cases: Vec<Case>, options: EncodeOptions) -> Vec<Case> {
    cases.retain(|case| case.propagated(options) != case.supported());
    cases
}

/// Each cell's least and greatest candidate.
fn bounds(left: Left) -> Option<Vec<[Option<Digit>; 2]>> {
    let ends = |digits: &DigitSet| [digits.smallest(), digits.largest()];
    Some(left?.iter().map(ends).collect())
}

fn union(sets: &[DigitSet]) -> DigitSet {
    sets.iter().fold(DigitSet::EMPTY, |all, &set| all | set)
}

#[test]
fn direct_only_checks_forwards() {
    let options = EncodeOptions::default().pair(PairEncoding::Direct);
    let short = shortfalls(tables(), options);
    assert!(short.len() > 20);
    assert!(!short.iter().any(Case::is_filled_but_for_the_last));
}

#[test]
fn support_is_arc_consistent() {
    let options = EncodeOptions::default().pair(PairEncoding::Support);
    assert!(shortfalls(tables(), options).is_empty());
}

#[test]
fn order_is_arc_consistent_for_an_inequality_and_otherwise_moves_bounds() {
    let options = EncodeOptions::default().pair(PairEncoding::Order);
    assert!(shortfalls(cases(2, |_| Kind::Thermometer), options).is_empty());
    assert!(shortfalls(tables(), options).len() > 20);
    for case in tables() {
        if case.is_filled_but_for_the_last() {
            assert_eq!(bounds(case.propagated(options)), bounds(case.supported()));
        }
    }
}

#[test]
fn a_diagram_leaves_only_digits_that_are_on_a_path() {
    let options = EncodeOptions::default();
    assert!(shortfalls(sums(), options.sum(SumEncoding::Diagram)).is_empty());
    assert!(shortfalls(cases(4, |_| Kind::Between), options).is_empty());
}

#[test]
fn a_running_total_forces_the_last_cell() {
    let options = EncodeOptions::default().sum(SumEncoding::RunningTotal);
    let short = shortfalls(sums(), options);
    assert!(short.len() > 20);
    assert!(!short.iter().any(Case::is_filled_but_for_the_last));
}

#[test]
fn adders_only_judge_a_filling() {
    let options = EncodeOptions::default().sum(SumEncoding::Adder);
    assert!(shortfalls(sums(), options).len() > 20);

    // Filling from the supported candidates makes some of the fillings right.
    let mut filled = sums();
    for case in &mut filled {
        let candidates = case.supported().unwrap_or(case.candidates.clone());
        let first_of = |digits: &DigitSet| digits.iter().take(1).collect();
        case.candidates = candidates.iter().map(first_of).collect();
    }
    assert!(shortfalls(filled, options).is_empty());
}

#[test]
fn a_totalizer_keeps_bounds_and_is_blind_to_gaps() {
    let options = EncodeOptions::default().sum(SumEncoding::Totalizer);
    assert!(shortfalls(sums(), options).len() > 10);
    for case in sums() {
        let Kind::Linear { sum, .. } = case.kind else {
            unreachable!("every case is a sum");
        };
        let Some(left) = case.propagated(options) else {
            assert_eq!(case.supported(), None);
            continue;
        };
        let mut least_sum = 0;
        let mut greatest_sum = 0;
        let mut widest_term = 0;
        for (weight, digits) in WEIGHTS.into_iter().zip(left) {
            let (least, greatest) = Linear::range(weight.into(), digits);
            least_sum += least;
            greatest_sum += greatest;
            widest_term = widest_term.max(greatest - least);
        }
        // With any one term at either end, the others can still make up the rest.
        let sum = i64::from(sum);
        assert!(least_sum + widest_term <= sum, "{:?}", case.candidates);
        assert!(greatest_sum - widest_term >= sum, "{:?}", case.candidates);
    }
}

#[test]
fn combinations_strike_out_a_digit_that_is_in_none() {
    let cages = cases(3, |random| Kind::OverlappingCage {
        sum: random.random_range(6..25),
    });
    for case in cages {
        let Kind::OverlappingCage { sum } = case.kind else {
            unreachable!("every case is a cage");
        };
        let Some(left) = case.propagated(EncodeOptions::default()) else {
            assert_eq!(case.supported(), None);
            continue;
        };
        let digits_left = union(&left);
        let combinations_left = combinations(3, sum.into(), digits_left).unwrap();
        assert_eq!(union(&combinations_left), digits_left);
    }
}
