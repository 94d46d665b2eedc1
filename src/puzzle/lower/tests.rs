//! Holds each rule's lowering to its definition: every engine must count the solutions that the
//! checker accepts.
//!
//! Two counts also agree when a rule leaves no grid at all, or rules none out, and then they show
//! little. A case is *telling* if the rule keeps some of its grids and rejects others, and every
//! variant and kind must have several such cases.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};
use strum::VariantArray;

use crate::puzzle::{
    Automaton, Cell, ConstraintKind as Kind, Digit, Grid, KindName, Predicate, Puzzle, Rules,
    RulesBuilder, Shape, Variant,
};
use crate::solve::generate::{random_source, shuffled};
use crate::testing::{constraint_kept_by, puzzle, random_constraint};
use crate::{
    Count, Encoding, Engine, PairEncoding, Reduce, SatOptions, Solver, SumEncoding, check,
    check_givens,
};

const LEAST_TELLING_CASES: usize = 3;

/// Some givens, and all the solutions that they have before the rule under test is added.
struct Case {
    puzzle: Puzzle,
    grids: Vec<Grid>,
}

impl Case {
    /// Blanks the cells of a full grid in a random order, until it has 100 to 400 solutions or no
    /// more cells can go. The full grid is always one of the solutions.
    fn around(full: &Grid, rules: &Rules, random: &mut impl Rng) -> Self {
        let mut case = Self {
            puzzle: Puzzle::new(rules.clone(), full.clone()).unwrap(),
            grids: vec![full.clone()],
        };
        let mut cells: Vec<Cell> = full.cells().collect();
        cells.shuffle(random);
        for cell in cells {
            let mut puzzle = case.puzzle.clone();
            puzzle.givens_mut().set(cell, None);
            let grids = Solver::default().solutions(&puzzle, 400).unwrap();
            if grids.len() < 400 {
                case = Self { puzzle, grids };
            }
            if case.grids.len() >= 100 {
                break;
            }
        }
        case
    }

    /// A case with no rule beyond rows, columns and boxes.
    fn plain(side: usize, random: &mut impl Rng) -> Self {
        let rules = Rules::new(Shape::new(side).unwrap());
        Self::around(&random_full_grid(&rules, random), &rules, random)
    }

    /// Asserts that under stricter rules, every engine counts as many solutions as the checker
    /// accepts of the grids. Returns that number.
    fn assert_counts_agree(&self, stricter: Rules, random: &mut impl Rng) -> usize {
        let puzzle = Puzzle::new(stricter, self.puzzle.givens().clone()).unwrap();
        let is_accepted = |grid: &&Grid| check(&puzzle, grid).is_ok();
        let accepted = self.grids.iter().filter(is_accepted).count();

        let assert_count = |engine: Engine, puzzle: &Puzzle| {
            let count = Solver::new(engine.clone()).count(puzzle, 1000);
            let expected = Ok(Count::Exactly(accepted as u64));
            assert_eq!(count, expected, "{engine} on\n{puzzle}");
        };
        for engine in engines(puzzle.rules().side(), random) {
            assert_count(engine, &puzzle);
        }
        assert_count(Engine::auto(), &shuffled(&puzzle, random.random()));
        accepted
    }

    fn is_telling(&self, accepted: usize) -> bool {
        0 < accepted && accepted < self.grids.len()
    }
}

fn random_full_grid(rules: &Rules, random: &mut impl Rng) -> Grid {
    let (_, full) = puzzle(rules, random.random(), 0, 0);
    full
}

/// The engines that take every rule, with each way to encode a sum and each way to encode a pair.
fn engines(side: usize, random: &mut impl Rng) -> Vec<Engine> {
    let names = [
        "mrv",
        "cp",
        "cp:strength=matching",
        "lcg",
        "cdcl:amo=native",
    ];
    let mut engines: Vec<Engine> = names.iter().map(|name| name.parse().unwrap()).collect();

    // The first "reduction" is none. Whole formulas for a 9×9 are slow to load, so only the smaller
    // grids try those.
    let reductions = match side {
        9 => &Reduce::VARIANTS[1..],
        _ => Reduce::VARIANTS,
    };
    let pair_encodings = PairEncoding::VARIANTS.iter().cycle();
    for (&sum, &pair) in SumEncoding::VARIANTS.iter().zip(pair_encodings) {
        let options = SatOptions::default()
            .encoding(*Encoding::VARIANTS.choose(random).unwrap())
            .reduce(*reductions.choose(random).unwrap())
            .pair(pair)
            .sum(sum);
        engines.push(Engine::sat(options).unwrap());
    }
    engines
}

/// Whether a constraint rejects some of a case's grids. A sample of them is enough to tell.
fn rejects_some_grid(case: &Case, kind: &Kind, cells: &[Cell]) -> bool {
    let builder = case.puzzle.rules().to_builder();
    let Ok(rules) = builder.constraint(kind.clone(), cells.to_vec()).build() else {
        return false;
    };
    let puzzle = Puzzle::empty(rules);
    let mut sample = case.grids.iter().step_by(16);
    sample.any(|grid| check(&puzzle, grid).is_err())
}

#[test]
fn each_kind_has_the_solutions_that_the_checker_accepts() {
    let random = &mut random_source(0, 0);
    let cases = [4, 5, 6, 9].map(|side| Case::plain(side, random));
    for &name in KindName::VARIANTS {
        let mut telling = 0;
        for round in 0..24 {
            // A region needs a grid without boxes, which the 5×5 is.
            let case = match name {
                KindName::Region => &cases[1],
                _ => &cases[round % cases.len()],
            };
            // The later rounds have two constraints, to show how they bear on each other.
            let constraint_count = if round < 12 { 1 } else { 2 };
            // Every third round takes any constraints, which may leave no solution.
            let must_keep_a_grid = round % 3 != 0;

            let grid = case.grids.choose(random).unwrap();
            let mut rules = case.puzzle.rules().clone();
            for _ in 0..constraint_count {
                let mut kept = None;
                if must_keep_a_grid {
                    kept = constraint_kept_by(grid, &rules, name, random, |(kind, cells)| {
                        rejects_some_grid(case, kind, cells)
                    });
                }
                let (kind, cells) =
                    kept.unwrap_or_else(|| random_constraint(name, rules.side(), random));
                // A second region may overlap the first, and is then left out.
                if let Ok(stricter) = rules.to_builder().constraint(kind, cells).build() {
                    rules = stricter;
                }
            }
            let accepted = case.assert_counts_agree(rules, random);
            telling += usize::from(case.is_telling(accepted));
        }
        assert!(
            telling >= LEAST_TELLING_CASES,
            "only {telling} cases of {name} tell anything"
        );
    }
}

/// A case in which some grid keeps the variant.
///
/// Random grids will not do. No 4×4 keeps anti-king, and so few larger grids do that the hundreds
/// of solutions of a plain puzzle have none among them.
fn case_for(variant: Variant, side: usize, random: &mut impl Rng) -> Case {
    let plain = Rules::new(Shape::new(side).unwrap());
    match variant {
        Variant::NonConsecutive | Variant::NegativeXv | Variant::NegativeRatio => {
            let full = random_full_grid(&plain, random);
            let marked = with_marks_for(variant, &full, plain.to_builder(), random);
            Case::around(&full, &marked.build().unwrap(), random)
        }
        _ => {
            let with_variant = plain.to_builder().variant(variant).build().unwrap();
            Case::around(&random_full_grid(&with_variant, random), &plain, random)
        }
    }
}

/// Puts a mark between any two neighbours of a full grid that a negative rule would forbid.
fn with_marks_for(
    variant: Variant,
    full: &Grid,
    mut builder: RulesBuilder,
    random: &mut impl Rng,
) -> RulesBuilder {
    let ratio = random.random_range(2..=3);
    for (cell, digit) in full.filled() {
        for neighbour in cell.neighbours(full.side()) {
            let low = digit.get();
            let high = full.get(neighbour).unwrap().get();
            if low > high {
                continue;
            }
            let white_dot = Kind::Difference { by: high - low };
            let black_dot = Kind::Ratio { by: high / low };
            // A dot of either colour lifts either rule about dots.
            let mark = match variant {
                Variant::NonConsecutive if (low, high) == (1, 2) && random.random() => black_dot,
                Variant::NonConsecutive if high == low + 1 => white_dot,
                Variant::NegativeRatio if high != ratio * low => continue,
                Variant::NegativeRatio if random.random_ratio(1, 4) => white_dot,
                Variant::NegativeRatio => black_dot,
                Variant::NegativeXv if low + high == 10 => Kind::X,
                Variant::NegativeXv if low + high == 5 => Kind::V,
                _ => continue,
            };
            builder = builder.constraint(mark, [cell, neighbour]);
        }
    }
    builder
}

#[test]
fn each_variant_has_the_solutions_that_the_checker_accepts() {
    let random = &mut random_source(1, 0);
    for &variant in Variant::VARIANTS {
        let sides: &[usize] = match variant {
            // Windows need a side that is a square.
            Variant::Windoku => &[4, 9],
            // No 4×4 keeps the rule.
            Variant::AntiKing => &[5, 6, 9],
            _ => &[4, 5, 6, 9],
        };
        let mut telling = 0;
        for &side in sides.iter().cycle().take(16) {
            let case = case_for(variant, side, random);
            let stricter = case.puzzle.rules().to_builder().variant(variant);
            let accepted = case.assert_counts_agree(stricter.build().unwrap(), random);
            telling += usize::from(case.is_telling(accepted));
        }
        assert!(
            telling >= LEAST_TELLING_CASES,
            "only {telling} cases of {variant} tell anything"
        );
    }
}

/// The test above takes its grids from an engine, so it might miss a group too many. This cannot.
#[test]
fn each_variant_makes_peers_of_just_the_cells_that_the_checker_keeps_apart() {
    for &variant in Variant::VARIANTS {
        let builder = Rules::builder(Shape::CLASSIC).variant(variant);
        let rules = builder.build().unwrap();
        for a in Cell::all(9) {
            for b in Cell::all(9).filter(|&b| a < b) {
                let mut puzzle = Puzzle::empty(rules.clone());
                puzzle.givens_mut().set(a, Digit::new(1));
                puzzle.givens_mut().set(b, Digit::new(1));
                let is_rejected = check_givens(&puzzle).is_err();
                assert_eq!(rules.are_peers(a, b), is_rejected, "{variant}: {a}, {b}");
            }
        }
    }
}

fn cells(text: &str) -> Vec<Cell> {
    Cell::parse_list(text).unwrap()
}

fn builder(side: usize) -> RulesBuilder {
    Rules::builder(Shape::new(side).unwrap())
}

/// A cage on a 4×4 in each of its two spellings.
fn both_spellings(sum: u32, text: &str) -> [RulesBuilder; 2] {
    [
        builder(4).cage(sum, cells(text)),
        builder(4).constraint(Kind::OverlappingCage { sum }, cells(text)),
    ]
}

#[test]
fn a_cage_with_a_cell_for_every_digit_is_a_unit() {
    let text = "r1c1 r1c2 r1c3 r2c3";
    for builder in both_spellings(10, text) {
        let rules = builder.build().unwrap();
        assert_eq!(rules.units().len(), 13);
        assert_eq!(rules.units()[12].cells, cells(text));
    }
    for builder in both_spellings(6, "r1c1 r1c2 r1c3") {
        let rules = builder.build().unwrap();
        assert_eq!(rules.units().len(), 12);
        assert_eq!(rules.groups().len(), 13);
    }
}

#[test]
fn a_cage_that_is_a_unit_must_still_make_its_sum() {
    let random = &mut random_source(2, 0);
    let puzzle = Puzzle::empty(builder(4).build().unwrap());
    let grids = Solver::default().solutions(&puzzle, 400).unwrap();
    let case = Case { puzzle, grids };
    // Four different digits of a 4×4 always add up to 10.
    for sum in [9, 10, 11] {
        for builder in both_spellings(sum, "r1c2 r1c3 r2c2 r2c3") {
            let accepted = case.assert_counts_agree(builder.build().unwrap(), random);
            assert_eq!(case.is_telling(accepted), sum == 10);
        }
    }
}

#[test]
fn both_spellings_of_a_cage_are_refused_in_the_same_words() {
    let flaws = [
        ("", "has no cells"),
        ("r1c5", "at r1c5 has r1c5, which is outside a 4×4 grid"),
        ("r1c1 r1c1", "at r1c1 lists r1c1 twice"),
        (
            "r1c1-r1c4 r2c1",
            "at r1c1 has 5 cells, but there are only 4 different digits",
        ),
    ];
    for (text, flaw) in flaws {
        for builder in both_spellings(3, text) {
            let error = builder.build().unwrap_err();
            assert_eq!(error.to_string(), format!("the cage of sum 3 {flaw}"));
        }
    }
}

/// Whether the automaton of a constraint on the start of the first row accepts these digits.
fn automaton_accepts(kind: Kind, side: usize, row: &[u8]) -> bool {
    let cells = Cell::rectangle(0, 0, 1, row.len());
    let rules = builder(side).constraint(kind, cells).build().unwrap();
    let Predicate::Diagram(diagram) = &rules.primitives()[0].predicate else {
        panic!("the constraint has no automaton");
    };
    let mut state = i64::from(Automaton::START);
    for (position, cell) in diagram.cells.iter().enumerate() {
        let digit = Digit::new(row[cell.column()]).unwrap();
        match diagram.automaton.next(position, state, digit) {
            Some(next) => state = next,
            None => return false,
        }
    }
    state == i64::from(Automaton::END)
}

#[test]
fn the_automata_accept_their_worked_examples() {
    let assert_tells_apart = |kind: Kind, side, kept: &[u8], broken: &[u8]| {
        assert!(automaton_accepts(kind.clone(), side, kept), "{kind}");
        assert!(!automaton_accepts(kind.clone(), side, broken), "{kind}");
    };
    let sandwich = Kind::Sandwich { sum: 5 };
    assert_tells_apart(sandwich, 6, &[4, 1, 2, 3, 6, 5], &[3, 1, 2, 4, 6, 5]);
    assert_tells_apart(Kind::XSum { sum: 6 }, 4, &[3, 1, 2, 4], &[3, 1, 4, 2]);
    let skyscraper = Kind::Skyscraper { count: 2 };
    assert_tells_apart(skyscraper, 4, &[2, 1, 4, 3], &[2, 1, 3, 4]);
    let digits = [1, 1, 3].map(|value| Digit::new(value).unwrap()).to_vec();
    assert_tells_apart(Kind::Quadruple { digits }, 4, &[1, 4, 3, 1], &[1, 4, 3, 2]);
    assert_tells_apart(Kind::Between, 9, &[6, 4, 3, 2], &[6, 4, 7, 2]);
    assert_tells_apart(Kind::Lockout { gap: 4 }, 9, &[3, 9, 1, 7], &[3, 9, 5, 7]);
}

#[test]
fn constraints_that_would_take_too_long_to_work_out_are_refused() {
    let huge = builder(255).constraint(Kind::XSum { sum: 16_000 }, cells("r1c1-r255c1"));
    let message = huge.build().unwrap_err().to_string();
    assert!(message.contains("the X-sum of 16000 from r1c1 to r255c1, the constraints need"));
}
