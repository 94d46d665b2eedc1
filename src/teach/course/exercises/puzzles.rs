//! Exercises that ask for a puzzle.

use super::{Judgement, built_in, in_rows, items, solver, verdict};
use crate::base::search::Counters;
use crate::base::wording::{Message, message};
use crate::encode::{EncodeOptions, Encoding};
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::solve::sets;
use crate::solve::{Count, Goal, Solver};
use crate::teach::propagate::Propagation;

/// A proper 9×9 that the student has found: not a built-in one, with or without a few changes.
fn check_is_their_own(puzzle: &Puzzle) -> Result<(), Message> {
    puzzle.as_classic().ok_or("it is not a classic 9×9")?;
    match Solver::default().count(puzzle, 2) {
        Ok(Count::Exactly(1)) => {}
        Ok(Count::Exactly(_)) => {
            return Err("it has no solution; the answer must have exactly one".into());
        }
        _ => return Err("it has several solutions; the answer must have exactly one".into()),
    }
    let is_copied_from = |known: &Puzzle| {
        let shared = known
            .givens()
            .filled()
            .filter(|&(cell, digit)| puzzle.givens().get(cell) == Some(digit));
        known.as_classic().is_some()
            && known.givens().filled().count() > 8
            && 4 * shared.count() > 3 * known.givens().filled().count()
    };
    let source = sets::SETS
        .iter()
        .find(|set| sets::puzzles(set.name).is_ok_and(|known| known.iter().any(is_copied_from)));
    source.map_or(Ok(()), |set| {
        Err(format!(
            "it is, or nearly is, a puzzle of the built-in set {}; find your own",
            set.name
        )
        .into())
    })
}

/// What is wrong with the puzzle itself is said first.
fn if_their_own(puzzle: &Puzzle, judgement: Judgement) -> Judgement {
    judgement.and_then(|reason| check_is_their_own(puzzle).map(|()| reason))
}

pub fn needs_hidden_singles(puzzle: &Puzzle) -> Judgement {
    let solves = |engine| solver(engine, u64::MAX).count(puzzle, 2) == Ok(Count::Exactly(1));
    match (solves("singles"), solves("singles:hidden=true")) {
        (false, true) => if_their_own(
            puzzle,
            Ok("naked singles stall on it, and hidden singles finish it".into()),
        ),
        (true, _) => Err("naked singles alone finish it; take a given away".into()),
        (false, false) => Err("even hidden singles do not finish it; add a given".into()),
    }
}

/// An engine's work on a classic puzzle, up to a limit.
fn work(
    puzzle: &Puzzle,
    engine: &str,
    max_steps: u64,
    counter: fn(Counters) -> Option<u64>,
) -> Result<u64, Message> {
    puzzle.as_classic().ok_or("it is not a classic 9×9")?;
    let answer = solver(engine, max_steps)
        .stats(true)
        .answer(puzzle, Goal::First)
        .map_err(|error| error.message().clone())?;
    Ok(answer
        .stats()
        .and_then(|stats| counter(stats.counters))
        .unwrap_or(0))
}

pub fn defeats_naive(puzzle: &Puzzle) -> Judgement {
    let [naive, mrv] = [("naive", 5_000_000), ("mrv", 100_000)]
        .map(|(engine, limit)| work(puzzle, engine, limit, |counters| counters.nodes));
    let (naive, mrv) = (naive?, mrv?);
    let reason = format!("counting to a limit, naive places {naive} digits and mrv {mrv}");
    if_their_own(puzzle, verdict(naive >= 1000 * mrv.max(1), reason))
}

pub fn defeats_dpll(puzzle: &Puzzle) -> Judgement {
    let [dpll, varisat] = ["sat:encoding=minimal,backend=dpll", "sat:encoding=minimal"]
        .map(|engine| work(puzzle, engine, 100_000, |counters| counters.conflicts));
    let (dpll, varisat) = (dpll?, varisat?);
    let reason = format!("counting to a limit, DPLL meets {dpll} conflicts and varisat {varisat}");
    if_their_own(puzzle, verdict(dpll >= 10 * varisat.max(10), reason))
}

pub fn needs_triads(puzzle: &Puzzle) -> Judgement {
    let blanks_left = |encoding| {
        let deduced = Propagation::new(EncodeOptions::default().encoding(encoding))
            .run(puzzle)
            .map_err(|error| error.message().clone())?;
        Ok::<_, Message>(deduced.grid.blanks().count())
    };
    let (extended, triad) = (
        blanks_left(Encoding::Extended)?,
        blanks_left(Encoding::Triad)?,
    );
    verdict(
        extended > 0 && triad == 0,
        format!(
            "unit propagation leaves {extended} blanks under extended, and {triad} under triad"
        ),
    )
}

pub fn makes_it_unique(answer: &str) -> Judgement {
    let puzzle = built_in("small-open");
    let mut givens = puzzle.givens().clone();
    for given in items(answer) {
        let parsed = given.split_once('=').and_then(|(cell, digit)| {
            cell.parse::<Cell>()
                .ok()
                .zip(Digit::new(digit.parse().ok()?))
        });
        let is_addable = |&(cell, digit): &(Cell, Digit)| {
            cell.is_within(4) && digit.get() <= 4 && givens.get(cell).is_none()
        };
        let (cell, digit) = parsed
            .filter(is_addable)
            .ok_or("the answer is blank cells with their digits, as in r1c2=3,r4c4=2")?;
        givens.set(cell, Some(digit));
    }
    let added = puzzle.givens().blanks().count() - givens.blanks().count();
    let solutions = |puzzle: &Puzzle, limit| {
        Solver::default()
            .solutions(puzzle, limit)
            .map_err(|error| error.message().clone())
    };
    match &solutions(&puzzle.with_givens(givens), 2)?[..] {
        [] => Err("with those givens there is no solution".into()),
        [first, second, ..] => Err(message![
            "those givens leave both ",
            in_rows(first),
            " and ",
            in_rows(second)
        ]),
        [_] => {
            let all = solutions(&puzzle, usize::MAX)?;
            let fewest = all
                .iter()
                .filter_map(|wanted| fewest_givens(wanted, &Vec::from_iter(&all), added))
                .min()
                .unwrap_or(added);
            verdict(
                fewest == added,
                format!(
                    "it is unique with {added} more givens, and the fewest that will do are {fewest}"
                ),
            )
        }
    }
}

/// The fewest givens, if `most` are enough, that leave only `wanted` of some solutions.
fn fewest_givens(wanted: &Grid, left: &[&Grid], most: usize) -> Option<usize> {
    let Some(rival) = left.iter().find(|&&grid| grid != wanted) else {
        return Some(0);
    };
    // Some given must tell the two apart.
    let differences = wanted
        .filled()
        .filter(|&(cell, digit)| rival.get(cell) != Some(digit));
    let with_one_more = differences.filter_map(|(cell, digit)| {
        let left = Vec::from_iter(
            left.iter()
                .copied()
                .filter(|grid| grid.get(cell) == Some(digit)),
        );
        Some(1 + fewest_givens(wanted, &left, most.checked_sub(1)?)?)
    });
    with_one_more.min()
}
