//! The `sat` engine: encode, load, solve, decode; and to count, forbid that grid and solve again.

mod options;
mod reuse;

use std::time::Duration;

use web_time::Instant;

pub use self::options::SatOptions;
pub use self::reuse::ReusedSolver;
use crate::cnf::{Formula, Size};
use crate::encode::Encoder;
use crate::error::{Error, ErrorKind, Stop};
use crate::puzzle::{Grid, Puzzle};
use crate::sat::Session;
use crate::search::{Found, Meter, Phases};

/// What a run through a SAT solver can tell besides its solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct SatStats {
    /// Where the time went.
    pub phases: Phases,
    /// The number of the formula's highest variable.
    pub variables: usize,
    /// The number of its clauses.
    pub clauses: u64,
    /// The reduction left the solver nothing to do.
    pub is_settled_by_reduction: bool,
}

/// `wants_several` must be set unless `found` halts at the first solution.
pub fn search(
    puzzle: &Puzzle,
    options: &SatOptions,
    wants_several: bool,
    meter: &mut Meter,
    stats: &mut SatStats,
    found: Found<'_, Grid>,
) -> Result<(), Stop> {
    let phases = &mut stats.phases;
    let encoder = timed(&mut phases.encode, || Encoder::before(meter.alarm(), puzzle, options.encode))?;
    stats.is_settled_by_reduction = encoder.is_settled();
    let formula = timed(&mut phases.encode, || build(&encoder, options, meter))?;
    Size { vars: stats.variables, clauses: stats.clauses } = size_if_wanted(&formula, meter);
    let mut session =
        timed(&mut phases.load, || options.backend.load(&options.arguments, formula, wants_several, meter))?;
    let end = enumerate(&encoder, session.as_mut(), meter, phases, found);
    timed(&mut phases.load, || drop(session));
    end
}

/// Like the counters, the size is not worked out on the clock of a timed run.
fn size_if_wanted(formula: &Formula, meter: &Meter) -> Size {
    if meter.wants_counters { formula.size() } else { Size::default() }
}

fn build(encoder: &Encoder, options: &SatOptions, meter: &Meter) -> Result<Formula, Error> {
    let mut formula = encoder.to_formula_before(meter.alarm())?;
    if let Some(extra) = &options.extra {
        encoder.write_extra(extra, &mut formula)?;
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
            .map_err(|error| Error::new(ErrorKind::Internal, error))?;
        found(&grid)?;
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
