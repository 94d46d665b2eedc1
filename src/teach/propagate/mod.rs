//! How far unit propagation alone gets under an encoding.
//!
//! The givens are assumed, and then *unit propagation* runs: whenever all but one of a clause's
//! literals are false, the last one is made true. For example, if r1c1 to r1c8 are given as 1 to 8,
//! the clauses against repeats make "r1c9 is 1" to "r1c9 is 8" false. The clause that r1c9 has a
//! digit then makes "r1c9 is 9" true.
//!
//! *Probing* goes one step further. It assumes each literal in turn, and if that propagates to a
//! conflict, the literal has *failed* and is made false.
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

mod summary;

use std::fmt;
use std::sync::Arc;

pub use self::summary::{Deduced, Summary};
use crate::base::error::Error;
use crate::base::search::{Alarm, Budget, GaveUp, Meter};
use crate::check::check;
use crate::encode::numbering::Numbering;
use crate::encode::{EncodeOptions, Encoder, OwnFormula, Reduce};
use crate::formats::text::{Cnf, Entry};
use crate::puzzle::{Grid, Puzzle};
use crate::sat::cnf::{Conflict, Propagator};
use crate::solve::{Outcome, Solver, verify};

/// Unit propagation under one encoding. Keep it for a whole set, as it loads the rules only once.
#[must_use]
pub struct Propagation {
    options: EncodeOptions,
    /// The caller's own formula for the rules, which takes the place of the encoding.
    own: Option<Arc<OwnFormula>>,
    probes: bool,
    budget: Budget,
    /// The last formula. Without a reduction it holds only rules, and so serves every puzzle that
    /// has those rules.
    loaded: Option<Loaded>,
}

struct Loaded {
    encoder: Encoder,
    /// This is `None` if the formula's own unit clauses conflict.
    propagator: Option<Propagator>,
}

impl Propagation {
    /// Sets up propagation with no probing and no limits.
    pub fn new(options: EncodeOptions) -> Self {
        Self {
            options,
            own: None,
            probes: false,
            budget: Budget::default(),
            loaded: None,
        }
    }

    /// Uses a formula of your own for the rules. If no numbering is given, it is worked out. If the
    /// formula deduces a broken grid, or refutes a solvable puzzle, the error is of the kind
    /// [`Wrong`](crate::ErrorKind::Wrong).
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
        let mut entry = puzzle.into();
        entry.puzzle = self.solver().confirm_reading(&entry.puzzle)?;
        let reached = self.propagate(&entry.puzzle)?;
        let deduced = Deduced {
            has_conflict: reached.is_none(),
            grid: reached.unwrap_or_else(|| entry.puzzle.givens().clone()),
            entry,
        };
        self.check_deduction(&deduced)?;
        Ok(deduced)
    }

    fn solver(&self) -> Solver {
        Solver::default().budget(self.budget.clone())
    }

    /// Returns the grid that propagation reaches, or `None` if it reaches a conflict.
    fn propagate(&mut self, puzzle: &Puzzle) -> Result<Option<Grid>, Error> {
        let meter = Meter::start(&self.budget);
        meter.alarm().check()?;
        let probes = self.probes;
        let loaded = self.load(puzzle, meter.alarm())?;
        let encoder = &loaded.encoder;
        let Some(propagator) = &mut loaded.propagator else {
            return Ok(None);
        };

        let without_givens = propagator.trail().len();
        let mut ending = encoder
            .assumptions(puzzle.givens())
            .try_for_each(|lit| propagator.assume(lit))
            .map_err(Obstacle::from);
        if probes && ending.is_ok() {
            ending = probe_to_fixpoint(propagator, meter.alarm());
        }
        let reached = match ending {
            Ok(()) => Ok(Some(read_grid(puzzle, encoder, propagator))),
            Err(Obstacle::Conflict) => Ok(None),
            Err(Obstacle::GaveUp(reason)) => Err(reason.into()),
        };
        // However it ended, the formula must be ready for the next puzzle.
        propagator.undo_to(without_givens);
        reached
    }

    /// Returns the formula for a puzzle. The last one is used again if it fits.
    fn load(&mut self, puzzle: &Puzzle, alarm: &Alarm) -> Result<&mut Loaded, Error> {
        let holds_only_rules = self.options.reduce == Reduce::None;
        let fits = |last: &Loaded| last.encoder.puzzle().rules() == puzzle.rules();
        let loaded = match self.loaded.take() {
            Some(last) if holds_only_rules && fits(&last) => last,
            _ if holds_only_rules => self.encode(&puzzle.without_givens(), alarm)?,
            _ => self.encode(puzzle, alarm)?,
        };
        Ok(self.loaded.insert(loaded))
    }

    fn encode(&self, puzzle: &Puzzle, alarm: &Alarm) -> Result<Loaded, Error> {
        let encoder = match &self.own {
            Some(own) => Encoder::own(puzzle, own)?,
            None => Encoder::before(alarm, puzzle, self.options)?,
        };
        let formula = encoder.to_formula_before(alarm)?;
        let propagator = Propagator::before(alarm, &formula)?;
        Ok(Loaded {
            encoder,
            propagator,
        })
    }

    /// Puts a full grid to the checker. A formula of the caller's own may be wrong either way, so
    /// its conflicts are checked too.
    fn check_deduction(&self, deduced: &Deduced) -> Result<(), Error> {
        let puzzle = &deduced.entry.puzzle;
        if deduced.is_solved() {
            match &self.own {
                Some(own) => {
                    check(puzzle, &deduced.grid).map_err(|broken| own.fault(&broken[0]))?
                }
                None => verify(puzzle, &deduced.grid)?,
            }
        }
        if deduced.has_conflict
            && let Some(own) = &self.own
            && let Ok(Outcome::Solved(_)) = self.solver().solve(puzzle)
        {
            return Err(own.fault("it rejects a solution of this puzzle"));
        }
        Ok(())
    }
}

/// Returns the givens, with each blank filled whose digit the propagator has found.
fn read_grid(puzzle: &Puzzle, encoder: &Encoder, propagator: &Propagator) -> Grid {
    let mut grid = puzzle.givens().clone();
    for cell in puzzle.givens().blanks() {
        let digit = encoder.digit_by(cell, |lit| propagator.value(lit) == Some(true));
        grid.set(cell, digit);
    }
    grid
}

/// What can end propagation before its fixpoint.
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
fn probe_to_fixpoint(propagator: &mut Propagator, alarm: &Alarm) -> Result<(), Obstacle> {
    // One probe may set every variable.
    let work_per_probe = propagator.vars().count();
    loop {
        let before = propagator.trail().len();
        for var in propagator.vars() {
            if propagator.value(var.lit(true)).is_none() {
                alarm.work(work_per_probe).map_err(Obstacle::GaveUp)?;
                propagator.probe(var.lit(true))?;
                propagator.probe(var.lit(false))?;
            }
        }
        if propagator.trail().len() == before {
            return Ok(());
        }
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
