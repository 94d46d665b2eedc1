//! Random constraints of every kind.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use crate::check::check;
use crate::puzzle::{Cell, ConstraintKind as Kind, Digit, Grid, KindName, Puzzle, Rules};

const EDGES: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const CORNERS: [(isize, isize); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// One that the builder takes, for a grid with boxes; a `Region` is for one without. One line in six
/// may come back to a cell.
pub fn random_constraint(name: KindName, side: usize, random: &mut impl Rng) -> (Kind, Vec<Cell>) {
    let (may_return, length) = (
        random.random_ratio(1, 6),
        random.random_range(1..=side.min(7)),
    );
    let line = walk(side, length, &[EDGES, CORNERS].concat(), may_return, random);
    let (area, two) = (
        walk(side, length, &EDGES, false, random),
        walk(side, 2, &EDGES, false, random),
    );
    let (one, longer) = (
        vec![two[0]],
        walk(
            side,
            length + 2,
            &[EDGES, CORNERS].concat(),
            may_return,
            random,
        ),
    );
    let (across, diagonal) = (
        from_the_edge(side, &EDGES, random),
        from_the_edge(side, &CORNERS, random),
    );
    let mut digits = Vec::from_iter(Digit::all(side).chain(Digit::all(side)));
    digits.shuffle(random);
    let small = random.random_range(1..=side.div_ceil(2)) as u8;
    let mut sum = |count: usize| {
        (0..count)
            .map(|_| random.random_range(1..=side as u32))
            .sum::<u32>()
    };
    match name {
        KindName::Odd => (Kind::Odd, one),
        KindName::Even => (Kind::Even, one),
        KindName::PencilMarks => (
            Kind::PencilMarks {
                digits: digits[..length].to_vec(),
            },
            one,
        ),
        KindName::Minimum => (Kind::Minimum, area[..area.len().min(2)].to_vec()),
        KindName::Maximum => (Kind::Maximum, area[..area.len().min(2)].to_vec()),
        KindName::RowIndexer => (Kind::RowIndexer, area),
        KindName::ColumnIndexer => (Kind::ColumnIndexer, area),
        KindName::BoxIndexer => (Kind::BoxIndexer, area),
        KindName::SumlessCage => (Kind::SumlessCage, area),
        KindName::OverlappingCage => (
            Kind::OverlappingCage {
                sum: sum(area.len()),
            },
            area,
        ),
        KindName::ExtraRegion => (Kind::ExtraRegion, walk(side, side, &EDGES, false, random)),
        KindName::Region => (Kind::Region, area),
        KindName::Difference => (
            Kind::Difference {
                by: small.div_ceil(3),
            },
            two,
        ),
        KindName::Ratio => (Kind::Ratio { by: 2 + small / 3 }, two),
        KindName::X => (Kind::X, two),
        KindName::V => (Kind::V, two),
        KindName::Quadruple => {
            let square = Cell::rectangle(
                one[0].row().min(side - 2),
                one[0].column().min(side - 2),
                2,
                2,
            );
            (
                Kind::Quadruple {
                    digits: digits[..1 + length % 4].to_vec(),
                },
                square.collect(),
            )
        }
        KindName::Clone => (
            Kind::Clone,
            [two, walk(side, 2, &EDGES, false, random)].concat(),
        ),
        KindName::Sandwich => (
            Kind::Sandwich {
                sum: sum(length - 1),
            },
            across,
        ),
        KindName::XSum => (Kind::XSum { sum: sum(length) }, across),
        KindName::Skyscraper => (Kind::Skyscraper { count: small }, across),
        KindName::LittleKiller => (
            Kind::LittleKiller {
                sum: sum(diagonal.len()),
            },
            diagonal,
        ),
        KindName::Thermometer => (Kind::Thermometer, line),
        KindName::SlowThermometer => (Kind::SlowThermometer, line),
        KindName::Arrow => (
            Kind::Arrow {
                bulb: 1 + u8::from(longer.len() > 4 && small == 1),
            },
            longer,
        ),
        KindName::DoubleArrow => (Kind::DoubleArrow, if small == 1 { line } else { longer }),
        KindName::Whisper => (
            Kind::Whisper {
                gap: side.div_ceil(2) as u8 - small % 2,
            },
            line,
        ),
        KindName::Renban => (Kind::Renban, line),
        KindName::Nabner => (Kind::Nabner, line),
        KindName::Palindrome => (Kind::Palindrome, line),
        KindName::Zipper => (Kind::Zipper, line),
        KindName::Between => (Kind::Between, line),
        KindName::Lockout => (
            Kind::Lockout {
                gap: (side / 2) as u8,
            },
            line,
        ),
        KindName::RegionSum => (Kind::RegionSum, line),
        KindName::Entropic => (Kind::Entropic, line),
        KindName::Modular => (Kind::Modular, line),
        KindName::Pairs => {
            let all = Digit::all(side).flat_map(|a| Digit::all(side).map(move |b| [a, b]));
            (
                Kind::Pairs {
                    allowed: all.filter(|_| random.random_ratio(2, 3)).collect(),
                },
                longer,
            )
        }
        KindName::Linear => {
            let weights = Vec::from_iter(line.iter().map(|_| random.random_range(-3..=5)));
            let sum = weights
                .iter()
                .map(|weight| weight * random.random_range(1..=side as i32))
                .sum();
            (Kind::Linear { weights, sum }, line)
        }
        KindName::AllDifferent => (
            Kind::AllDifferent,
            walk(side, length, &CORNERS, false, random),
        ),
    }
}

/// One that a full grid keeps under these rules, and whose cells are wanted; `None` if many tries find none.
pub fn constraint_kept_by(
    grid: &Grid,
    rules: &Rules,
    name: KindName,
    random: &mut impl Rng,
    is_wanted: impl Fn(&(Kind, Vec<Cell>)) -> bool,
) -> Option<(Kind, Vec<Cell>)> {
    let mut tries = (0..2_000)
        .map(|_| random_constraint(name, rules.side(), random))
        .filter(is_wanted);
    tries.find(|(kind, cells)| {
        let more = rules
            .to_builder()
            .constraint(kind.clone(), cells.clone())
            .build();
        more.is_ok_and(|rules| check(&Puzzle::empty(rules), grid).is_ok())
    })
}

/// It is shorter if it gets stuck.
fn walk(
    side: usize,
    length: usize,
    steps: &[(isize, isize)],
    may_return: bool,
    random: &mut impl Rng,
) -> Vec<Cell> {
    let mut cells = vec![Cell::new(
        random.random_range(0..side),
        random.random_range(0..side),
    )];
    while cells.len() < length {
        let next = steps
            .iter()
            .filter_map(|&(down, right)| cells[cells.len() - 1].shifted(down, right, side));
        let Some(&next) =
            Vec::from_iter(next.filter(|cell| may_return || !cells.contains(cell))).choose(random)
        else {
            break;
        };
        cells.push(next);
    }
    cells
}

/// The straight line through a cell, from edge to edge.
fn from_the_edge(side: usize, steps: &[(isize, isize)], random: &mut impl Rng) -> Vec<Cell> {
    let (cell, &(down, right)) = (
        walk(side, 1, &[], false, random)[0],
        steps.choose(random).unwrap(),
    );
    let steps = -(side as isize)..side as isize;
    steps
        .filter_map(|steps| cell.shifted(steps * down, steps * right, side))
        .collect()
}
