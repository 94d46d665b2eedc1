//! The `sat` engine: encode, load, solve, decode; and to count, forbid that grid and solve again.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::cnf::{Formula, Size};
use crate::encode::{EncodeError, EncodeOptions, Encoder, Watched};
use crate::puzzle::{Grid, Puzzle};
use crate::sat::{Backend, SatError, Session};
use crate::search::{Found, Halt, Meter, Phases};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub encode: EncodeOptions,
    pub backend: Backend,
    /// Clauses of the user's own, in the dense numbering.
    pub extra: Option<Arc<Formula>>,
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
        match error {
            SatError::GaveUp(reason) => Self::Halt(reason.into()),
            other => Self::Backend(other),
        }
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
    report.size = Size { vars: encoder.var_count(), clauses: encoder.clause_count() };
    report.is_settled_by_reduction = encoder.is_settled();
    let mut formula = timed(&mut phases.encode, || build(&encoder, meter))?;
    if let Some(extra) = &options.extra {
        encoder.write_extra(extra, &mut formula).map_err(Stop::Refused)?;
    }
    let mut session = timed(&mut phases.load, || options.backend.load(formula, wants_several, meter))?;
    let end = enumerate(&encoder, session.as_mut(), meter, phases, found);
    timed(&mut phases.load, || drop(session));
    end
}

fn build(encoder: &Encoder, meter: &Meter) -> Result<Formula, SatError> {
    let (mut formula, mut next_check) = (Formula::default(), 0);
    let mut sink = Watched::new(&mut formula, |formula, _| {
        if formula.len() < next_check {
            return Ok(());
        }
        next_check = formula.len() + 50_000;
        meter.alarm().check()
    });
    encoder.write(&mut sink)?;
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
