//! How far unit propagation alone gets under an encoding.
//!
//! ```
//! use sudolab::propagate::{Propagation, Summary};
//! use sudolab::{EncodeOptions, Encoding};
//!
//! let mut propagation = Propagation::new(EncodeOptions::default().encoding(Encoding::Triad));
//! let mut summary = Summary::default();
//! for puzzle in sudolab::sets::puzzles("medium")? {
//!     summary.add(propagation.run(puzzle)?);
//! }
//! assert_eq!((summary.solved, summary.puzzles), (14, 30));
//! # Ok::<(), sudolab::Error>(())
//! ```

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use crate::base::error::Error;
use crate::base::search::{Alarm, Budget, GaveUp, Meter};
use crate::base::wording::{Wording, display_as_text};
use crate::check::check;
use crate::encode::numbering::Numbering;
use crate::encode::{EncodeOptions, Encoder, OwnFormula, Reduce};
use crate::formats::text::{Cnf, Entry, picture_in};
use crate::puzzle::{Grid, Puzzle};
use crate::sat::cnf::{Conflict, Propagator};
use crate::solve::{Outcome, Solver, verify};

/// Unit propagation under one encoding. Keep it for a whole set, as it loads the rules only once.
#[must_use]
pub struct Propagation {
    options: EncodeOptions,
    own: Option<Arc<OwnFormula>>,
    probes: bool,
    budget: Budget,
    /// The last formula. Without a reduction it holds only rules, and serves every puzzle under them.
    loaded: Option<Loaded>,
}

struct Loaded {
    encoder: Encoder,
    /// `None` if the formula's own unit clauses conflict.
    propagator: Option<Propagator>,
}

/// What propagation made of one puzzle. It displays as the [`Summary`] of that one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Deduced {
    /// The givens, and the cells that were given a digit. If it is full, it has been checked.
    pub grid: Grid,
    /// A clause became false, which proves the puzzle unsolvable.
    pub has_conflict: bool,
    #[serde(skip)]
    entry: Entry,
}

impl Propagation {
    /// Propagation alone, without limits.
    pub fn new(options: EncodeOptions) -> Self {
        Self {
            options,
            own: None,
            probes: false,
            budget: Budget::default(),
            loaded: None,
        }
    }

    /// With a formula of your own for the rules. Without a numbering, that is worked out. If it deduces a broken
    /// grid, or refutes a solvable puzzle, the error is of the kind [`Wrong`](crate::ErrorKind::Wrong).
    pub fn of_cnf(cnf: &Cnf, numbering: Option<Numbering>) -> Result<Self, Error> {
        Ok(Self {
            own: Some(OwnFormula::new(cnf, numbering)?),
            ..Self::new(EncodeOptions::default())
        })
    }

    /// Whether to add the failed-literal rule: a literal that propagates to a conflict is false.
    pub fn probe(self, probes: bool) -> Self {
        Self { probes, ..self }
    }

    /// Limits the time for each puzzle. There is no search, so there are no steps.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Propagates a [`Puzzle`], or an [`Entry`], until nothing changes.
    pub fn run(&mut self, puzzle: impl Into<Entry>) -> Result<Deduced, Error> {
        let entry = puzzle.into();
        let puzzle = Solver::default()
            .budget(self.budget.clone())
            .confirm_reading(&entry.puzzle)?;
        let deduced = self.deduce(Entry { puzzle, ..entry })?;
        let (puzzle, is_full) = (
            &deduced.entry.puzzle,
            !deduced.has_conflict && deduced.grid.blanks().next().is_none(),
        );
        let is_solvable = || {
            matches!(
                Solver::default().budget(self.budget.clone()).solve(puzzle),
                Ok(Outcome::Solved(_))
            )
        };
        match &self.own {
            Some(own) if is_full => {
                check(puzzle, &deduced.grid).map_err(|broken| own.fault(&broken[0]))?
            }
            Some(own) if deduced.has_conflict && is_solvable() => {
                return Err(own.fault("it rejects a solution of this puzzle"));
            }
            None if is_full => verify(puzzle, &deduced.grid)?,
            _ => {}
        }
        Ok(deduced)
    }

    fn deduce(&mut self, entry: Entry) -> Result<Deduced, Error> {
        let (probes, meter) = (self.probes, Meter::start(&self.budget));
        meter.alarm().check()?;
        let Loaded {
            encoder,
            propagator,
        } = self.load(&entry.puzzle, meter.alarm())?;
        let (puzzle, mut grid) = (&entry.puzzle, entry.puzzle.givens().clone());
        let Some(propagator) = propagator else {
            return Ok(Deduced {
                grid,
                has_conflict: true,
                entry,
            });
        };
        let start = propagator.trail().len();
        let end = match encoder
            .assumptions(puzzle.givens())
            .try_for_each(|lit| propagator.assume(lit))
        {
            Ok(()) if probes => probe(propagator, meter.alarm()),
            end => end.map_err(Obstacle::from),
        };
        if end.is_ok() {
            for cell in puzzle.givens().blanks() {
                grid.set(
                    cell,
                    encoder.digit_by(cell, |lit| propagator.value(lit) == Some(true)),
                );
            }
        }
        propagator.undo_to(start);
        if let Err(Obstacle::GaveUp(reason)) = end {
            return Err(reason.into());
        }
        Ok(Deduced {
            grid,
            has_conflict: end.is_err(),
            entry,
        })
    }

    fn load(&mut self, puzzle: &Puzzle, alarm: &Alarm) -> Result<&mut Loaded, Error> {
        let is_reusable = self.options.reduce == Reduce::None;
        let loaded = match self.loaded.take() {
            Some(loaded) if is_reusable && loaded.encoder.puzzle().rules() == puzzle.rules() => {
                loaded
            }
            _ => {
                let encoded = if is_reusable {
                    puzzle.without_givens()
                } else {
                    puzzle.clone()
                };
                let encoder = match &self.own {
                    Some(own) => Encoder::own(&encoded, own)?,
                    None => Encoder::before(alarm, &encoded, self.options)?,
                };
                Loaded {
                    propagator: Propagator::before(alarm, &encoder.to_formula_before(alarm)?)?,
                    encoder,
                }
            }
        };
        Ok(self.loaded.insert(loaded))
    }
}

/// What can end propagation before its fixpoint.
#[derive(Clone, Copy)]
enum Obstacle {
    Conflict,
    GaveUp(GaveUp),
}

impl From<Conflict> for Obstacle {
    fn from(_: Conflict) -> Self {
        Self::Conflict
    }
}

/// Probes every literal, until a whole round changes nothing.
fn probe(propagator: &mut Propagator, alarm: &Alarm) -> Result<(), Obstacle> {
    loop {
        let before = propagator.trail().len();
        for var in propagator.vars() {
            if propagator.value(var.lit(true)).is_none() {
                alarm.check().map_err(Obstacle::GaveUp)?;
                propagator.probe(var.lit(true))?;
                propagator.probe(var.lit(false))?;
            }
        }
        if propagator.trail().len() == before {
            return Ok(());
        }
    }
}

/// What propagation made of some puzzles. It displays as a few lines, which draw a lone puzzle.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// How many there were.
    pub puzzles: usize,
    /// How many it finished.
    pub solved: usize,
    /// How many it proved unsolvable.
    pub refuted: usize,
    /// Their blanks, in all.
    pub blanks: usize,
    /// How many of those it filled.
    pub filled: usize,
    #[serde(skip)]
    last: Option<Deduced>,
}

impl Summary {
    /// Counts one more puzzle.
    pub fn add(&mut self, deduced: Deduced) {
        let (before, after) = (
            deduced.entry.puzzle.givens().blanks().count(),
            deduced.grid.blanks().count(),
        );
        self.puzzles += 1;
        self.solved += usize::from(after == 0 && !deduced.has_conflict);
        self.refuted += usize::from(deduced.has_conflict);
        self.blanks += before;
        self.filled += before - after;
        self.last = Some(deduced);
    }

    /// The summary, in a front's own words.
    pub fn text(&self, wording: &Wording) -> String {
        let Self {
            puzzles,
            solved,
            refuted,
            blanks,
            filled,
            ..
        } = *self;
        let percent = |part: usize, whole: usize| 100.0 * part as f64 / whole.max(1) as f64;
        let mut lines = vec![match &self.last {
            Some(Deduced { entry, grid, .. }) if puzzles == 1 => {
                picture_in(entry.style, &entry.puzzle, grid, &[], wording)
            }
            _ => format!("{:.1}% of the puzzles solved", percent(solved, puzzles)),
        }];
        lines.push(format!(
            "filled {filled} of {blanks} blanks ({:.1}%)",
            percent(filled, blanks)
        ));
        if refuted > 0 {
            lines.push(format!(
                "reached a conflict, and so proved unsolvable, {refuted} of {puzzles}"
            ));
        }
        lines.push(format!("solved {solved} of {puzzles}"));
        lines.join("\n")
    }
}

display_as_text!(Summary);

impl fmt::Display for Deduced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut summary = Summary::default();
        summary.add(self.clone());
        summary.fmt(f)
    }
}

impl fmt::Debug for Propagation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Propagation")
            .field("options", &self.options)
            .field("probes", &self.probes)
            .finish_non_exhaustive()
    }
}
