//! Tracing the solvers that work on clauses.

use super::frame::Recorder;
use super::learning::Learning;
use super::replay::Replay;
use crate::base::error::Error;
use crate::base::search::Meter;
use crate::encode::via_sat::SatOptions;
use crate::encode::{Encoder, NarratedFormula};
use crate::sat::cdcl::Cdcl;
use crate::sat::{Backend, dpll};
use crate::solve::{Outcome, verify};

pub fn record(
    encoder: &Encoder,
    options: &SatOptions,
    meter: &mut Meter,
    recorder: &mut Recorder,
) -> Result<Outcome, Error> {
    let narrated = &NarratedFormula::new(encoder);
    let mut replay = Replay::new(encoder, narrated, recorder);
    let verdict = match options.backend {
        Backend::Cdcl(keys) => {
            let problem = options.input(encoder, meter.alarm())?;
            Learning::new(replay, meter.alarm()).and_then(|mut learning| {
                Cdcl::new(problem, keys, options.arguments.seed, meter.alarm())?.solve(
                    &[],
                    meter,
                    &mut learning,
                )
            })
        }
        Backend::Dpll => dpll::solve(
            &narrated.formula,
            options.arguments.branching,
            meter,
            &mut replay,
        ),
        _ => replay.learning(meter),
    };
    Ok(match verdict {
        Ok(Some(model)) => {
            let solution = encoder.read_solution(&model)?;
            verify(encoder.puzzle(), &solution)?;
            Outcome::Solved(solution)
        }
        Ok(None) => Outcome::Unsolvable,
        Err(reason) => Outcome::GaveUp(reason),
    })
}
