//! What unit propagation deduces from one primitive, against what its file says.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::base::search::Alarm;
use crate::encode::{EncodeOptions, Encoder, PairEncoding, SumEncoding};
use crate::puzzle::{Cell, ConstraintKind as Kind, Digit, DigitSet, Linear, Puzzle, Rules};
use crate::sat::cnf::Propagator;
use crate::solve::generate::random_source;

const SIDE: usize = 9;

/// Each cell's candidates. `None` is a contradiction.
type Left = Option<Vec<DigitSet>>;

/// A constraint on cells that are no peers, and for each a few digits.
struct Case {
    kind: Kind,
    cells: Vec<Cell>,
    digits: Vec<DigitSet>,
}

impl Case {
    fn new(kind: Kind, count: usize, random: &mut ChaCha8Rng) -> Self {
        let cells = [(0, 0), (3, 3), (6, 6), (1, 4)].map(|(row, column)| Cell::new(row, column))
            [..count]
            .to_vec();
        let mut some = |_| {
            let share = random.random_range(0..4);
            let sure = Digit::from_index(random.random_range(0..SIDE));
            Digit::all(SIDE)
                .filter(|&digit| digit == sure || random.random_ratio(share, 4))
                .collect()
        };
        Self {
            kind,
            digits: cells.iter().map(&mut some).collect(),
            cells,
        }
    }

    fn puzzle(&self) -> Puzzle {
        Puzzle::empty(
            Rules::classic()
                .to_builder()
                .constraint(self.kind.clone(), self.cells.clone())
                .build()
                .unwrap(),
        )
    }

    fn propagated(&self, options: EncodeOptions) -> Left {
        let encoder = Encoder::new(&self.puzzle(), options).unwrap();
        let holds = |cell, digit| encoder.conditions(cell, digit).unwrap()[0];
        let mut propagator =
            Propagator::before(&Alarm::default(), &encoder.to_formula()).unwrap()?;
        for (&cell, &digits) in self.cells.iter().zip(&self.digits) {
            (DigitSet::all(SIDE) - digits)
                .iter()
                .try_for_each(|digit| propagator.assume(!holds(cell, digit)))
                .ok()?;
        }
        let left = |&cell| {
            Digit::all(SIDE)
                .filter(|&digit| propagator.value(holds(cell, digit)) != Some(false))
                .collect()
        };
        Some(self.cells.iter().map(left).collect())
    }

    /// The digits that are in some filling of the cells which the checker accepts.
    fn supported(&self) -> Left {
        let (puzzle, mut left) = (self.puzzle(), vec![DigitSet::EMPTY; self.cells.len()]);
        let extended = |starts: Vec<Vec<Digit>>, digits: &DigitSet| {
            starts
                .iter()
                .flat_map(|start| {
                    digits
                        .iter()
                        .map(move |digit| [start, &[digit][..]].concat())
                })
                .collect()
        };
        for filling in self.digits.iter().fold(vec![Vec::new()], extended) {
            let mut grid = puzzle.givens().clone();
            self.cells
                .iter()
                .zip(&filling)
                .for_each(|(&cell, &digit)| grid.set(cell, Some(digit)));
            if crate::check_givens(&puzzle.with_givens(grid)).is_ok() {
                left.iter_mut()
                    .zip(filling)
                    .for_each(|(left, digit)| left.insert(digit));
            }
        }
        Some(left).filter(|left| !left[0].is_empty())
    }

    /// Whether all cells but so many have one digit.
    fn is_filled_but_for(&self, last: usize) -> bool {
        self.digits[..self.digits.len() - last]
            .iter()
            .all(|digits| digits.len() == 1)
    }
}

fn cases(kind: impl Fn(&mut ChaCha8Rng) -> (Kind, usize)) -> impl Iterator<Item = Case> {
    (0..150).map(move |seed| {
        let random = &mut random_source(seed, 0);
        let (kind, count) = kind(random);
        Case::new(kind, count, random)
    })
}

fn tables() -> impl Iterator<Item = Case> {
    cases(|random| {
        let all = Digit::all(SIDE).flat_map(|a| Digit::all(SIDE).map(move |b| [a, b]));
        (
            Kind::Pairs {
                allowed: all.filter(|_| random.random_ratio(1, 3)).collect(),
            },
            2,
        )
    })
}

fn sums() -> impl Iterator<Item = Case> {
    // The heaviest first, which is the order in which they are added.
    cases(|random| {
        (
            Kind::Linear {
                weights: vec![3, -2, 1],
                sum: random.random_range(0..20),
            },
            3,
        )
    })
}

fn bounds(left: &Left) -> Option<Vec<[Option<Digit>; 2]>> {
    left.as_ref().map(|left| {
        left.iter()
            .map(|digits| [digits.smallest(), digits.largest()])
            .collect()
    })
}

/// How many of the cases fall short of generalised arc consistency. None may do so where it is `owed`.
fn shortfalls(
    cases: impl Iterator<Item = Case>,
    options: EncodeOptions,
    is_owed: impl Fn(&Case) -> bool,
) -> usize {
    let short = Vec::from_iter(cases.filter(|case| case.propagated(options) != case.supported()));
    assert!(!short.iter().any(is_owed), "{options:?}");
    short.len()
}

#[test]
fn direct_checks_forwards_and_support_is_arc_consistent() {
    let options = |pair| EncodeOptions::default().pair(pair);
    assert!(
        shortfalls(tables(), options(PairEncoding::Direct), |case| case
            .is_filled_but_for(1))
            > 20
    );
    assert_eq!(
        shortfalls(tables(), options(PairEncoding::Support), |_| true),
        0
    );
}

#[test]
fn order_is_arc_consistent_for_an_inequality_and_otherwise_moves_bounds() {
    let options = EncodeOptions::default().pair(PairEncoding::Order);
    assert_eq!(
        shortfalls(cases(|_| (Kind::Thermometer, 2)), options, |_| true),
        0
    );
    assert!(shortfalls(tables(), options, |_| false) > 20);
    for case in tables().filter(|case| case.is_filled_but_for(1)) {
        assert_eq!(bounds(&case.propagated(options)), bounds(&case.supported()));
    }
}

#[test]
fn a_diagram_leaves_only_digits_that_are_on_a_path() {
    assert_eq!(
        shortfalls(
            sums(),
            EncodeOptions::default().sum(SumEncoding::Diagram),
            |_| true
        ),
        0
    );
    assert_eq!(
        shortfalls(
            cases(|_| (Kind::Between, 4)),
            EncodeOptions::default(),
            |_| true
        ),
        0
    );
}

#[test]
fn a_running_total_forces_the_last_cell_and_adders_only_judge_a_filling() {
    let options = |sum| EncodeOptions::default().sum(sum);
    assert!(
        shortfalls(sums(), options(SumEncoding::RunningTotal), |case| case
            .is_filled_but_for(1))
            > 20
    );
    let filled = sums().map(|case| {
        let digits = case.supported().unwrap_or(case.digits.clone());
        Case {
            digits: digits
                .iter()
                .map(|digits| digits.iter().take(1).collect())
                .collect(),
            ..case
        }
    });
    assert_eq!(shortfalls(filled, options(SumEncoding::Adder), |_| true), 0);
    assert!(shortfalls(sums(), options(SumEncoding::Adder), |_| false) > 20);
}

#[test]
fn a_totalizer_keeps_bounds_and_is_blind_to_gaps() {
    let options = EncodeOptions::default().sum(SumEncoding::Totalizer);
    assert!(shortfalls(sums(), options, |_| false) > 10);
    for case in sums() {
        let (Some(left), Kind::Linear { weights, sum }) = (case.propagated(options), &case.kind)
        else {
            continue;
        };
        let ranges = Vec::from_iter(
            weights
                .iter()
                .zip(left)
                .map(|(&weight, digits)| Linear::range(weight.into(), digits)),
        );
        let (least, most) = ranges.iter().fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        let slack = (i64::from(*sum) - least).min(most - i64::from(*sum));
        assert!(
            ranges.iter().all(|(low, high)| high - low <= slack),
            "{:?}",
            case.digits
        );
    }
}

#[test]
fn combinations_strike_out_a_digit_that_is_in_none() {
    for case in cases(|random| {
        (
            Kind::OverlappingCage {
                sum: random.random_range(6..25),
            },
            3,
        )
    }) {
        let (Some(left), Kind::OverlappingCage { sum }) =
            (case.propagated(EncodeOptions::default()), &case.kind)
        else {
            continue;
        };
        let offered = left
            .iter()
            .fold(DigitSet::EMPTY, |all, &digits| all | digits);
        let listed = crate::backtrack::candidates::combinations(3, (*sum).into(), offered).unwrap();
        assert_eq!(
            listed
                .into_iter()
                .fold(DigitSet::EMPTY, |all, digits| all | digits),
            offered
        );
    }
}
