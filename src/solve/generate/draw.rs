//! One try at making the kind of puzzle that an [`Order`] asks for.
//!
//! A *draw* starts from a random full grid, so what it makes is always solvable. Under a fill it just
//! blanks some cells. Otherwise it takes these steps, and skips those that the order has no use for:
//!
//! 1. Lay out clues (`clues`).
//! 2. Thin out the givens (`thin_out`), and then the clues.
//! 3. Climb to fewer givens, or to the grade `search` (`climb`).
//! 4. Put givens back, up to the number wanted.
//! 5. If the givens have changed, thin out the clues again.

use rand::rngs::ChaCha8Rng;

use super::climb::{Climb, Summit};
use super::clues::{ClueKind, Clues, lay_out, rules_for_the_grid};
use super::counter::{Counter, Patience};
use super::fill::{give_more, keep_at_random, keep_evenly};
use super::full_grid::full_grid;
use super::order::Order;
use super::sample::Sample;
use super::thin_out::thin_out;
use crate::base::error::Error;
use crate::base::search::Meter;
use crate::puzzle::{Grid, Puzzle};
use crate::solve::grade::{Grade, has_grade};
use crate::solve::{Goal, Solver};

/// Up to this side, a puzzle with clues is proved to need every one of them.
const LARGEST_SIDE_FOR_PROOFS: usize = 9;
/// Up to that side, one count of a puzzle's solutions may take this many steps.
const STEPS_FOR_A_PROOF: u64 = 5_000;
/// On a larger grid, a given or a clue stays unless a count of this many steps shows that it can go.
const STEPS_ON_A_LARGE_GRID: u64 = 300;

/// A 9×9 with clues should have fewer givens than any classic puzzle.
const MOST_GIVENS_ON_A_9X9: usize = 16;

/// A puzzle that meets the order.
pub struct Draft {
    pub sample: Sample,
    pub flaws: Flaws,
}

/// How far a puzzle with clues is from what a setter would make. The first field counts most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Flaws {
    missing_kinds: usize,
    excess_givens: usize,
}

/// Returns `None` if the puzzle misses its grade or its number of givens, or needs none of its clues.
pub fn draw(
    order: &Order,
    random: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Option<Draft>, Error> {
    meter.alarm().check()?;
    let grid_rules = rules_for_the_grid(&order.rules, &order.kinds)?;
    let grid = full_grid(&grid_rules, random, meter)?;
    let sample = match order.fill {
        Some(percent) => Some(filled(order, grid, percent, random, meter)?),
        None => match with_one_solution(order, grid, random, meter) {
            Err(error) if error.is_end_of_allowance(meter) => None,
            sample => sample?,
        },
    };
    let Some(mut sample) = sample else {
        return Ok(None);
    };
    if let Some(grade) = order.grade {
        if !has_grade(&sample.puzzle, grade, sample.uniqueness(), meter)? {
            return Ok(None);
        }
        sample.set_grade(grade);
    }
    let flaws = flaws(order, &sample.puzzle);
    let lost_every_clue = !order.kinds.is_empty() && flaws.missing_kinds == order.kinds.len();
    Ok((!lost_every_clue).then_some(Draft { sample, flaws }))
}

fn counter_for(order: &Order) -> Counter {
    Counter::new(if order.kinds.is_empty() {
        Patience::Endless
    } else if order.rules.side() <= LARGEST_SIDE_FOR_PROOFS {
        Patience::ThenGiveUp(STEPS_FOR_A_PROOF)
    } else {
        Patience::ThenAssumeSeveral(STEPS_ON_A_LARGE_GRID)
    })
}

fn filled(
    order: &Order,
    grid: Grid,
    percent: f64,
    random: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Sample, Error> {
    let full = Puzzle::new(order.rules.clone(), grid.clone())?;
    let puzzle = if order.is_even {
        keep_evenly(&full, percent, random, meter)?
    } else {
        keep_at_random(&full, percent, order.symmetry, random)
    };
    Ok(Sample::solvable(puzzle, grid))
}

fn with_one_solution(
    order: &Order,
    grid: Grid,
    random: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Option<Sample>, Error> {
    let counter = &counter_for(order);
    let mut clues = lay_out(&order.rules, &order.kinds, &grid, random, meter)?;
    // With many sums and few givens, a count can take minutes. Fewer clues leave more givens, and so
    // make the counts shorter.
    let minimal = loop {
        match thin_out_both(order, &grid, &mut clues, counter, random, meter) {
            Err(error) if error.is_end_of_allowance(meter) && !clues.is_empty() => {
                clues.drop_a_quarter(random)
            }
            thinned => break thinned?,
        }
    };

    let mut climb = Climb {
        summit: Summit {
            most_givens: order.givens,
            needs_search: order.grade == Some(Grade::Search),
        },
        symmetry: order.symmetry,
        counter,
        random,
        meter,
    };
    let Some(mut puzzle) = climb.start_at(minimal.clone())? else {
        return Ok(None);
    };
    let solution = if puzzle == minimal {
        grid
    } else {
        solve(&puzzle, meter)?
    };

    if let Some(wanted) = order.givens {
        give_more(&mut puzzle, &solution, wanted, order.symmetry, random);
        if puzzle.givens().filled().count() != wanted {
            return Ok(None);
        }
    }
    if puzzle != minimal {
        clues.thin_out(puzzle.givens(), counter, random, meter)?;
        puzzle = clues.with_givens(puzzle.givens())?;
    }
    Ok(Some(Sample::unique(puzzle, solution)))
}

fn thin_out_both(
    order: &Order,
    grid: &Grid,
    clues: &mut Clues,
    counter: &Counter,
    random: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Puzzle, Error> {
    let full = clues.with_givens(grid)?;
    let fewest = order.givens.unwrap_or(0);
    let thinned = thin_out(full, order.symmetry, fewest, counter, random, meter)?;
    clues.thin_out(thinned.givens(), counter, random, meter)?;
    clues.with_givens(thinned.givens())
}

fn solve(puzzle: &Puzzle, meter: &mut Meter) -> Result<Grid, Error> {
    let solver = Solver::default().on_one_thread();
    let answer = solver.answer_on(puzzle, Goal::First, meter)?.finished()?;
    let solution = answer.solutions().next();
    Ok(solution.expect("it was proved to have one").clone())
}

fn flaws(order: &Order, puzzle: &Puzzle) -> Flaws {
    let is_missing = |kind: &&ClueKind| !kind.is_in(puzzle.rules());
    // A number of givens or a grade that was asked for matters more than having few givens.
    let wants_few = order.givens.is_none() && order.grade.is_none() && !order.kinds.is_empty();
    let most_givens = match order.rules.side() {
        9 if wants_few => MOST_GIVENS_ON_A_9X9,
        _ => usize::MAX,
    };
    Flaws {
        missing_kinds: order.kinds.iter().filter(is_missing).count(),
        excess_givens: puzzle.givens().filled().count().saturating_sub(most_givens),
    }
}
