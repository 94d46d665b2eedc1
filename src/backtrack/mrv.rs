//! `mrv`: fill the singles, then guess in the cell with the fewest candidates ("minimum remaining
//! values"). A guess there is the likeliest to be right, and the soonest found out if wrong.
//!
//! A wrong guess is undone from the trail and its digit struck out, which may itself make singles.
//! The search allocates nothing.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::backtrack::candidates::{Candidates, Cause, Contradiction, Filter, Mark, Reason, Step};
use crate::base::search::{Alarm, Counters, Found, GaveUp, Halt, Meter, Observer};
use crate::puzzle::{Cell, Digit, Grid, Puzzle};

/// The keys of [`Engine::mrv`](crate::Engine::mrv).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct MrvOptions {
    pub(crate) hidden_singles: bool,
    pub(crate) seed: Option<u64>,
}

impl MrvOptions {
    /// Whether to fill hidden singles as well as naked ones. By default it does.
    pub fn hidden(self, hidden_singles: bool) -> Self {
        Self {
            hidden_singles,
            ..self
        }
    }

    /// Breaks ties between cells, and between digits, at random instead of by order.
    pub fn seed(self, seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }
}

impl Default for MrvOptions {
    fn default() -> Self {
        Self {
            hidden_singles: true,
            seed: None,
        }
    }
}

pub fn search(
    puzzle: &Puzzle,
    options: MrvOptions,
    meter: &mut Meter,
    observer: &mut impl Observer<Step>,
    found: Found<'_, Grid>,
) -> Result<(), Halt> {
    let steps_before = meter.steps();
    let (end, nodes) = match Candidates::new(puzzle, options.hidden_singles) {
        Ok(candidates) => {
            let mut search = Search {
                candidates,
                filter: Filter::new(puzzle.rules(), meter.alarm())?,
                random: options.seed.map(ChaCha8Rng::seed_from_u64),
            };
            (
                search.run(meter, observer, found),
                search.candidates.placements(),
            )
        }
        Err(contradiction) => {
            observer.see(|| Step::DeadEnd(contradiction));
            (Ok(()), 0)
        }
    };
    meter.count(Counters {
        nodes: Some(nodes),
        guesses: Some(meter.steps() - steps_before),
        ..Counters::default()
    });
    end
}

struct Search<'a> {
    candidates: Candidates<'a>,
    filter: Filter<'a>,
    random: Option<ChaCha8Rng>,
}

impl Search<'_> {
    fn run(
        &mut self,
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
        found: Found<'_, Grid>,
    ) -> Result<(), Halt> {
        let mut guesses: Vec<(Mark, Cell, Digit)> =
            Vec::with_capacity(self.candidates.grid().side().pow(2));
        let mut last_change = Ok(());
        loop {
            observer.check()?;
            if last_change.is_ok() {
                last_change = self.deduce(meter.alarm(), observer)?;
            }
            match last_change.map(|()| self.choose()) {
                Ok(Some((cell, digit))) => {
                    meter.step()?;
                    guesses.push((self.candidates.mark(), cell, digit));
                    observer.see(|| Step::Place(cell, digit, Reason::Guess));
                    last_change = self.candidates.place(cell, digit);
                    continue;
                }
                Ok(None) => found(self.candidates.grid())?,
                Err(contradiction) => observer.see(|| Step::DeadEnd(contradiction)),
            }
            let Some((mark, cell, digit)) = guesses.pop() else {
                return Ok(());
            };
            self.candidates.undo(mark);
            observer.see(|| Step::Undo(cell));
            observer.see(|| Step::Eliminate(cell, digit, Cause::FailedGuess));
            last_change = self.candidates.remove(cell, digit);
        }
    }

    /// Singles and the other primitives in turn, until neither changes anything.
    fn deduce(
        &mut self,
        alarm: &Alarm,
        observer: &mut impl Observer<Step>,
    ) -> Result<Result<(), Contradiction>, GaveUp> {
        // Such rounds can be so slow that the meter alone would read the clock too seldom.
        let is_slow = self.candidates.grid().side() > 25 || !self.filter.is_empty();
        loop {
            if is_slow {
                alarm.check()?;
            }
            let singles = self.candidates.fill_singles(observer);
            let before = self.candidates.mark();
            let end = singles.and_then(|()| self.filter.apply(&mut self.candidates, observer));
            if end.is_err() || self.candidates.mark() == before {
                return Ok(end);
            }
        }
    }

    /// The next guess, or `None` if the grid is full.
    fn choose(&mut self) -> Option<(Cell, Digit)> {
        let (mut best, mut fewest, mut ties) = (None, usize::MAX, 0_u32);
        for cell in self.candidates.grid().cells() {
            let count = self.candidates.count(cell);
            if count < 2 || count > fewest {
                continue;
            }
            ties = if count < fewest { 1 } else { ties + 1 };
            fewest = count;
            // Replacing the choice with chance 1/ties leaves every tied cell equally likely.
            if ties == 1
                || self
                    .random
                    .as_mut()
                    .is_some_and(|random| random.random_ratio(1, ties))
            {
                best = Some(cell);
            }
            if fewest == 2 && self.random.is_none() {
                break;
            }
        }
        let cell = best?;
        let position = self
            .random
            .as_mut()
            .map_or(0, |random| random.random_range(0..fewest));
        Some((cell, self.candidates.of(cell).iter().nth(position)?))
    }
}
