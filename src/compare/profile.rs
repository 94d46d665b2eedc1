//! What a puzzle asks of a solver, found by running the plain engines on it.

use crate::backtrack::{MrvOptions, SinglesOptions};
use crate::base::search::{GaveUp, Meter};
use crate::base::wording::plural;
use crate::puzzle::Puzzle;
use crate::solve::{Count, Engine, Goal, Solver};

/// Past this many placements, a puzzle counts as built against row-major order.
const MANY_PLACEMENTS: u64 = 2_000_000;
/// Past this many wrong guesses, choosing the cell with the fewest candidates is no cure.
const MANY_GUESSES: u64 = 20_000;

/// Ordered from the simplest puzzle to the most demanding.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    NakedSingles,
    HiddenSingles,
    Guess,
}

impl Profile {
    pub fn of(puzzle: &Puzzle, meter: &mut Meter) -> Result<Self, GaveUp> {
        let mut count = |engine, limit, steps| {
            let answer = meter.with_allowance(steps, |meter| {
                Solver::new(engine).answer_on(puzzle, Goal::Count(limit), meter)
            });
            answer.ok().map(|answer| answer.count())
        };
        let singles = |hidden| Engine::singles(SinglesOptions::default().hidden(hidden));
        let need = [(Need::NakedSingles, false), (Need::HiddenSingles, true)]
            .into_iter()
            .find(|&(_, hidden)| {
                matches!(
                    count(singles(hidden), 1, u64::MAX),
                    Some(Count::AtLeast(1) | Count::Exactly(1))
                )
            });
        let (side, is_lost) = (puzzle.rules().side(), |count| {
            matches!(count, Some(Count::GaveUp(_)))
        });
        let profile = Self {
            large_side: (side > 9).then_some(side),
            defeats_fewest_candidates: is_lost(count(
                Engine::mrv(MrvOptions::default()),
                1,
                MANY_GUESSES + side.pow(2) as u64,
            )),
            defeats_row_major: is_lost(count(Engine::naive(), 1, MANY_PLACEMENTS)),
            need: need.map_or(Need::Guess, |(need, _)| need),
            blanks: puzzle.givens().blanks().count(),
            has_several_solutions: count(Engine::auto(), 2, 20_000) == Some(Count::AtLeast(2)),
        };
        meter.alarm().check().map(|()| profile)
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
