//! Exercises that ask for a puzzle, or for givens to add to one.

use super::{Judgement, built_in, in_rows, items, solver, verdict};
use crate::base::search::Counters;
use crate::base::wording::{Message, message};
use crate::encode::{EncodeOptions, Encoding};
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::solve::sets;
use crate::solve::{Count, Goal, Solver};
use crate::teach::propagate::Propagation;

/// The limits at which the engines are stopped, so that marking takes only a moment. `naive` gets
/// more steps, as it must take far more than `mrv`.
const MOST_STEPS: u64 = 100_000;
const MOST_NAIVE_STEPS: u64 = 5_000_000;

/// A built-in puzzle with fewer givens than this could be matched by chance.
const FEWEST_GIVENS_TO_COPY: usize = 9;

/// Find a puzzle that hidden singles finish, and naked singles do not.
pub fn needs_hidden_singles(puzzle: &Puzzle) -> Judgement {
    let finishes = |engine| solver(engine, u64::MAX).count(puzzle, 2) == Ok(Count::Exactly(1));
    if finishes("singles") {
        return Err("naked singles alone finish it; take a given away".into());
    }
    if !finishes("singles:hidden=true") {
        return Err("even hidden singles do not finish it; add a given".into());
    }
    check_is_their_own(puzzle)?;
    Ok("naked singles stall on it, and hidden singles finish it".into())
}

/// Find a puzzle on which `naive` places a thousand times as many digits as `mrv`.
pub fn defeats_naive(puzzle: &Puzzle) -> Judgement {
    const TIMES_AS_MANY: u64 = 1000;
    let naive = work(puzzle, "naive", MOST_NAIVE_STEPS)?.nodes.unwrap_or(0);
    let mrv = work(puzzle, "mrv", MOST_STEPS)?.nodes.unwrap_or(0);
    let reason = format!("counting to a limit, naive places {naive} digits and mrv {mrv}");
    if naive < TIMES_AS_MANY * mrv.max(1) {
        return Err(reason.into());
    }
    check_is_their_own(puzzle)?;
    Ok(reason.into())
}

/// Find a puzzle on which DPLL meets ten times as many conflicts as varisat, and at least a hundred.
pub fn defeats_dpll(puzzle: &Puzzle) -> Judgement {
    const TIMES_AS_MANY: u64 = 10;
    const FEWEST_CONFLICTS: u64 = 100;
    let dpll = work(puzzle, "sat:encoding=minimal,backend=dpll", MOST_STEPS)?;
    let dpll = dpll.conflicts.unwrap_or(0);
    let varisat = work(puzzle, "sat:encoding=minimal", MOST_STEPS)?;
    let varisat = varisat.conflicts.unwrap_or(0);
    let reason = format!("counting to a limit, DPLL meets {dpll} conflicts and varisat {varisat}");
    if dpll < TIMES_AS_MANY * varisat || dpll < FEWEST_CONFLICTS {
        return Err(reason.into());
    }
    check_is_their_own(puzzle)?;
    Ok(reason.into())
}

/// Find a puzzle that unit propagation finishes under the triad encoding, and not the extended.
pub fn needs_triads(puzzle: &Puzzle) -> Judgement {
    let extended = blanks_after_propagation(puzzle, Encoding::Extended)?;
    let triad = blanks_after_propagation(puzzle, Encoding::Triad)?;
    let reason = format!(
        "unit propagation leaves {extended} blanks under extended, and {triad} under triad"
    );
    verdict(extended > 0 && triad == 0, reason)
}

/// Add as few givens as possible to `small-open`, so that it has one solution.
pub fn makes_it_unique(answer: &str) -> Judgement {
    let puzzle = built_in("small-open");
    let mut givens = puzzle.givens().clone();
    let mut added = 0;
    for item in items(answer) {
        let (cell, digit) = read_new_given(item, &givens)
            .ok_or("the answer is blank cells with their digits, as in r1c2=3,r4c4=2")?;
        givens.set(cell, Some(digit));
        added += 1;
    }
    match &solutions(&puzzle.with_givens(givens), 2)?[..] {
        [] => return Err("with those givens there is no solution".into()),
        [_] => {}
        [first, second, ..] => {
            return Err(message![
                "those givens leave both ",
                in_rows(first),
                " and ",
                in_rows(second)
            ]);
        }
    }

    let all_solutions = solutions(&puzzle, usize::MAX)?;
    let all_solutions = Vec::from_iter(&all_solutions);
    let mut fewest = added;
    for wanted in &all_solutions {
        if let Some(count) = fewest_givens(wanted, &all_solutions, added) {
            fewest = fewest.min(count);
        }
    }
    let reason =
        format!("it is unique with {added} more givens, and the fewest that will do are {fewest}");
    verdict(fewest == added, reason)
}

/// Reads `r1c2=3`. Returns `None` unless that is a blank of the grid, and a digit that fits it.
fn read_new_given(text: &str, grid: &Grid) -> Option<(Cell, Digit)> {
    let (cell, digit) = text.split_once('=')?;
    let cell: Cell = cell.parse().ok()?;
    let digit = Digit::new(digit.parse().ok()?)?;
    let fits = cell.is_within(grid.side()) && digit.index() < grid.side();
    (fits && grid.get(cell).is_none()).then_some((cell, digit))
}

/// Returns the fewest givens that leave only `wanted` of these solutions, or `None` if that takes
/// more than `most`.
///
/// This is a smallest *hitting set*. Some given must tell `wanted` from the first rival, so we try
/// each cell in which the two differ, and go on with the solutions that it leaves.
fn fewest_givens(wanted: &Grid, solutions: &[&Grid], most: usize) -> Option<usize> {
    let Some(rival) = solutions.iter().find(|&&grid| grid != wanted) else {
        return Some(0);
    };
    if most == 0 {
        return None;
    }
    let mut counts = Vec::new();
    for (cell, digit) in wanted.filled() {
        if rival.get(cell) == Some(digit) {
            continue;
        }
        let mut left = solutions.to_vec();
        left.retain(|grid| grid.get(cell) == Some(digit));
        if let Some(further) = fewest_givens(wanted, &left, most - 1) {
            counts.push(1 + further);
        }
    }
    counts.into_iter().min()
}

/// Checks that the answer is a classic puzzle with one solution, which the student has found: not a
/// built-in one, with or without a few changes. An exercise asks this last, since what is wrong
/// with the puzzle itself is of more use.
fn check_is_their_own(puzzle: &Puzzle) -> Result<(), Message> {
    check_is_classic(puzzle)?;
    match Solver::default().count(puzzle, 2) {
        Ok(Count::Exactly(1)) => {}
        Ok(Count::Exactly(_)) => {
            return Err("it has no solution; the answer must have exactly one".into());
        }
        _ => return Err("it has several solutions; the answer must have exactly one".into()),
    }
    for set in sets::SETS.iter() {
        let known = sets::puzzles(set.name).unwrap_or_default();
        if known.iter().any(|known| is_copied_from(known, puzzle)) {
            let name = set.name;
            let reason =
                format!("it is, or nearly is, a puzzle of the built-in set {name}; find your own");
            return Err(reason.into());
        }
    }
    Ok(())
}

fn check_is_classic(puzzle: &Puzzle) -> Result<(), Message> {
    match puzzle.as_classic() {
        Some(_) => Ok(()),
        None => Err("it is not a classic 9×9".into()),
    }
}

/// Whether the answer has more than three quarters of the givens of a known classic puzzle.
fn is_copied_from(known: &Puzzle, answer: &Puzzle) -> bool {
    let count = known.givens().filled().count();
    if known.as_classic().is_none() || count < FEWEST_GIVENS_TO_COPY {
        return false;
    }
    let is_shared = |&(cell, digit): &(Cell, Digit)| answer.givens().get(cell) == Some(digit);
    let shared = known.givens().filled().filter(is_shared).count();
    4 * shared > 3 * count
}

/// Counts an engine's work on a classic puzzle, up to its first solution or the limit.
fn work(puzzle: &Puzzle, engine: &str, max_steps: u64) -> Result<Counters, Message> {
    check_is_classic(puzzle)?;
    let answer = solver(engine, max_steps)
        .stats(true)
        .answer(puzzle, Goal::First)
        .map_err(|error| error.message().clone())?;
    let counters = answer.stats().map(|stats| stats.counters);
    Ok(counters.unwrap_or_default())
}

fn blanks_after_propagation(puzzle: &Puzzle, encoding: Encoding) -> Result<usize, Message> {
    let deduced = Propagation::new(EncodeOptions::default().encoding(encoding))
        .run(puzzle)
        .map_err(|error| error.message().clone())?;
    Ok(deduced.grid.blanks().count())
}

fn solutions(puzzle: &Puzzle, limit: usize) -> Result<Vec<Grid>, Message> {
    let found = Solver::default().solutions(puzzle, limit);
    found.map_err(|error| error.message().clone())
}
