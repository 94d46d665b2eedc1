//! An engine of your own, raced against `sat`: `cargo run --release --example own_engine`.

use sudolab::compare::{Cases, Comparison, Contender, Mode, OwnEngine};
use sudolab::{Digit, Error, ErrorKind, GaveUp, Grid, Meter, Puzzle, Rules, check_givens, sets};

/// Guesses in the cell with the fewest candidates, and works those out afresh each time.
struct FewestCandidates;

impl OwnEngine for FewestCandidates {
    fn solve(&self, puzzle: &Puzzle, limit: usize, meter: &mut Meter) -> Result<Vec<Grid>, Error> {
        if *puzzle.rules() != Rules::classic() {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "it takes only classic puzzles",
            ));
        }
        let mut solutions = Vec::new();
        if check_givens(puzzle).is_ok() {
            search(
                puzzle.rules(),
                &mut puzzle.givens().clone(),
                limit,
                meter,
                &mut solutions,
            )?;
        }
        Ok(solutions)
    }
}

fn search(
    rules: &Rules,
    grid: &mut Grid,
    limit: usize,
    meter: &mut Meter,
    solutions: &mut Vec<Grid>,
) -> Result<(), GaveUp> {
    let candidates = |cell| -> Vec<Digit> {
        let peers = rules.peers(cell);
        Digit::all(9)
            .filter(|&digit| peers.iter().all(|&peer| grid.get(peer) != Some(digit)))
            .collect()
    };
    let choice = grid
        .blanks()
        .map(|cell| (cell, candidates(cell)))
        .min_by_key(|(_, digits)| digits.len());
    let Some((cell, digits)) = choice else {
        solutions.push(grid.clone());
        return Ok(());
    };
    for digit in digits {
        if solutions.len() < limit {
            meter.step()?;
            grid.set(cell, Some(digit));
            search(rules, grid, limit, meter, solutions)?;
        }
    }
    grid.set(cell, None);
    Ok(())
}

fn main() -> Result<(), Error> {
    // The start of its name says which side it is on.
    let contenders = [
        Contender::own("backtracking:fewest-candidates", FewestCandidates),
        "sat".parse()?,
    ];
    let cases = Cases::of_set("medium", sets::puzzles("medium")?);
    println!(
        "{}",
        Comparison::new(contenders).mode(Mode::Unique).run(&cases)?
    );
    Ok(())
}
