//! The `sat` engine: encode, load, solve, decode; and to count, forbid that grid and solve again.

mod reuse;

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use self::reuse::Kept;
use crate::cnf::{Formula, Size};
use crate::encode::{EncodeError, EncodeOptions, Encoder, Reduce, Watched};
use crate::puzzle::{Grid, Puzzle};
use crate::sat::{Backend, SatError, Session};
use crate::search::{Found, Halt, Meter, Phases};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub encode: EncodeOptions,
    pub backend: Backend,
    /// Clauses of the user's own, in the dense numbering.
    pub extra: Option<Arc<Formula>>,
    /// How many puzzles share one solver. Without it, each has a fresh one.
    pub reuse: Option<NonZeroU32>,
}

impl Options {
    /// Says why the options do not go together, if they do not.
    pub fn check(&self) -> Result<(), String> {
        self.encode.check().map_err(|error| error.to_string())?;
        let is_plain = self.encode.reduce == Reduce::None && self.backend == Backend::Varisat;
        if self.reuse.is_some() && !is_plain {
            return Err(
                "reuse keeps one varisat loaded with the rules alone, so it takes no other reduce or backend"
                    .into(),
            );
        }
        Ok(())
    }
}

/// What a run through SAT can tell besides its solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub phases: Phases,
    pub size: Size,
    /// The reduction left the solver nothing to do.
    pub is_settled_by_reduction: bool,
}

/// Why a run ended before it had seen every solution.
#[derive(Debug)]
pub enum Stop {
    Halt(Halt),
    Refused(EncodeError),
    Backend(SatError),
    /// A model of our formula is no grid.
    Undecodable(String),
}

impl From<SatError> for Stop {
    fn from(error: SatError) -> Self {
        Self::Backend(error)
    }
}

/// `wants_several` must be set unless `found` halts at the first solution.
pub fn search(
    puzzle: &Puzzle,
    options: &Options,
    wants_several: bool,
    meter: &mut Meter,
    report: &mut Report,
    found: Found<'_, Grid>,
) -> Result<(), Stop> {
    let phases = &mut report.phases;
    let encoder =
        timed(&mut phases.encode, || Encoder::new(puzzle, options.encode)).map_err(Stop::Refused)?;
    report.is_settled_by_reduction = encoder.is_settled();
    let formula = timed(&mut phases.encode, || build(&encoder, options, meter))?;
    report.size = size_if_wanted(&formula, meter);
    let mut session = timed(&mut phases.load, || options.backend.load(formula, wants_several, meter))?;
    let end = enumerate(&encoder, session.as_mut(), meter, phases, found);
    timed(&mut phases.load, || drop(session));
    end
}

/// Like the counters, the size is not worked out on the clock of a timed run.
fn size_if_wanted(formula: &Formula, meter: &Meter) -> Size {
    if meter.wants_counters { formula.size() } else { Size::default() }
}

fn build(encoder: &Encoder, options: &Options, meter: &Meter) -> Result<Formula, Stop> {
    let (mut formula, mut next_check) = (Formula::with_capacity(encoder.rough_clause_count()), 0);
    let mut sink = Watched::new(&mut formula, |formula, _| {
        if formula.len() < next_check {
            return Ok(());
        }
        next_check = formula.len() + 50_000;
        meter.alarm().check()
    });
    encoder.write(&mut sink).map_err(SatError::from)?;
    if let Some(extra) = &options.extra {
        encoder.write_extra(extra, &mut formula).map_err(Stop::Refused)?;
    }
    Ok(formula)
}

fn enumerate(
    encoder: &Encoder,
    session: &mut dyn Session,
    meter: &mut Meter,
    phases: &mut Phases,
    found: Found<'_, Grid>,
) -> Result<(), Stop> {
    while let Some(model) = timed(&mut phases.solve, || session.solve(meter))? {
        let grid = timed(&mut phases.encode, || encoder.read_grid(&model))
            .map_err(|error| Stop::Undecodable(error.to_string()))?;
        found(&grid).map_err(Stop::Halt)?;
        let exclusion = encoder.exclusion(&grid).expect("a decoded grid has only open and settled digits");
        timed(&mut phases.load, || session.add_clause(&exclusion));
    }
    Ok(())
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}
