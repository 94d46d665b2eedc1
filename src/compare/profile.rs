//! What a puzzle asks of a solver, found by running the plain engines on it.
//!
//! If somebody's program fails on a puzzle that defeats `naive` too, it probably fills the cells in
//! the same order. So each engine that fails here suggests a piece of advice.

use crate::backtrack::{MrvOptions, SinglesOptions};
use crate::base::search::{GaveUp, Meter};
use crate::base::wording::plural;
use crate::puzzle::Puzzle;
use crate::solve::{Count, Engine, Goal, Solver};

/// Past this many placements, a puzzle counts as built against row-major order.
const MANY_PLACEMENTS: u64 = 2_000_000;
/// Past this many wrong guesses, choosing the cell with the fewest candidates is no cure.
const MANY_GUESSES: u64 = 20_000;
/// The search for a second solution is given up after this many steps.
const STEPS_FOR_A_SECOND_SOLUTION: u64 = 20_000;

/// Profiles are ordered from the simplest puzzle to the most demanding, by their fields from the
/// top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Profile {
    /// The side, if that is above 9.
    large_side: Option<usize>,
    defeats_fewest_candidates: bool,
    defeats_row_major: bool,
    need: Need,
    blanks: usize,
    has_several_solutions: bool,
}

/// The simplest technique that is enough to solve a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    NakedSingles,
    HiddenSingles,
    Guess,
}

impl Profile {
    pub fn of(puzzle: &Puzzle, meter: &mut Meter) -> Result<Self, GaveUp> {
        let side = puzzle.rules().side();
        let naked_only = SinglesOptions::default().hidden(false);
        let hidden_too = SinglesOptions::default().hidden(true);
        let need = if singles_solve(naked_only, puzzle, meter) {
            Need::NakedSingles
        } else if singles_solve(hidden_too, puzzle, meter) {
            Need::HiddenSingles
        } else {
            Need::Guess
        };
        let mrv = Engine::mrv(MrvOptions::default());
        let mrv_steps = MANY_GUESSES + side.pow(2) as u64;
        let defeats_fewest_candidates = gives_up(mrv, mrv_steps, puzzle, meter);
        let defeats_row_major = gives_up(Engine::naive(), MANY_PLACEMENTS, puzzle, meter);
        let solutions = count(
            Engine::auto(),
            Goal::Count(2),
            STEPS_FOR_A_SECOND_SOLUTION,
            puzzle,
            meter,
        );
        // If the caller's time ran out, the engines gave up for that reason, which says nothing of
        // the puzzle.
        meter.alarm().check()?;
        Ok(Self {
            large_side: (side > 9).then_some(side),
            defeats_fewest_candidates,
            defeats_row_major,
            need,
            blanks: puzzle.givens().blanks().count(),
            has_several_solutions: solutions == Some(Count::AtLeast(2)),
        })
    }

    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if let Some(side) = self.large_side {
            remarks.push(format!(
                "It is {side}×{side}. Check that your program takes grids other than 9×9."
            ));
        }
        if self.defeats_fewest_candidates {
            remarks.push("Even guessing in the cell with the fewest candidates loses its way here. It takes failure weights and restarts, clause learning or local search.".into());
        } else if self.defeats_row_major {
            let cause = if self.large_side.is_some() {
                "too large for"
            } else {
                "built against"
            };
            remarks.push(format!("It is {cause} row-major order: trying digits cell by cell takes millions of placements. Guess in the cell with the fewest candidates instead."));
        }
        if self.has_several_solutions {
            remarks.push("It has several solutions. Print the first, and stop.".into());
        }
        remarks.push(match self.need {
            Need::NakedSingles => format!("With {}, it needs only cells that have one candidate left, and no guess. Check your tests of the row, column and box.", plural(self.blanks, "blank")),
            Need::HiddenSingles => "It needs a guess, or hidden singles: at some point no cell has just one candidate, and a loop that waits for one never ends.".into(),
            Need::Guess => "It needs a guess: at some point no single is left, and a loop that waits for one never ends.".into(),
        });
        remarks
    }
}

fn singles_solve(options: SinglesOptions, puzzle: &Puzzle, meter: &mut Meter) -> bool {
    let solutions = count(
        Engine::singles(options),
        Goal::Count(1),
        u64::MAX,
        puzzle,
        meter,
    );
    matches!(solutions, Some(Count::AtLeast(1) | Count::Exactly(1)))
}

fn gives_up(engine: Engine, steps: u64, puzzle: &Puzzle, meter: &mut Meter) -> bool {
    let solutions = count(engine, Goal::Count(1), steps, puzzle, meter);
    matches!(solutions, Some(Count::GaveUp(_)))
}

/// Counts solutions within this many steps. Returns `None` if the engine cannot take the puzzle.
fn count(
    engine: Engine,
    goal: Goal,
    steps: u64,
    puzzle: &Puzzle,
    meter: &mut Meter,
) -> Option<Count> {
    let answer = meter.with_allowance(steps, |meter| {
        Solver::new(engine)
            .on_one_thread()
            .answer_on(puzzle, goal, meter)
    });
    Some(answer.ok()?.count())
}
