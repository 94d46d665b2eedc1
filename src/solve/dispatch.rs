//! Running the chosen engine on one puzzle, and how `auto` chooses.

use super::Solver;
use super::answer::{Details, SolveError, Tally};
use super::engine::Kind;
use crate::direct::{dlx, fast, mrv, naive, singles};
use crate::encode::{EncodeOptions, Encoding, Reduce};
use crate::puzzle::{Grid, Puzzle};
use crate::sat::SatError;
use crate::search::{Counters, GaveUp, Halt, Meter, Silent};
use crate::via_sat::{self, Kept, Stop};

/// What a search of one puzzle adds to.
pub(super) struct Run<'a> {
    pub tally: Tally<'a>,
    pub details: Details,
    pub kept: &'a mut Kept,
}

/// How a search ended, unless it failed.
type Ending = Result<Result<(), Halt>, SolveError>;

/// The guesses that `auto` allows `fast` before it turns to SAT: about the time that SAT needs for
/// a hard 9×9, and far more than any proper puzzle takes.
pub(super) const FAST_ALLOWANCE: u64 = 10_000;
const MRV_ALLOWANCE: u64 = 500;
/// Backtracking lists solutions much faster than SAT, so each one wanted raises the allowance.
const ALLOWANCE_PER_SOLUTION: u64 = 20;

impl Kind {
    /// Says why this engine cannot take a puzzle, if it cannot.
    pub(crate) fn accept(&self, puzzle: &Puzzle) -> Result<(), SolveError> {
        let reason = match self {
            Self::Fast if puzzle.as_classic().is_none() => "takes only classic 9×9 puzzles".into(),
            Self::Singles { .. } | Self::Naive | Self::Dlx if !puzzle.rules().cages().is_empty() => {
                "cannot take the sums of cages".into()
            }
            Self::Dlx if puzzle.rules().side() > 36 && dlx::node_count(puzzle) > dlx::MAX_NODES => {
                format!("would need more than {} links, its limit, for so open a grid", dlx::MAX_NODES)
            }
            _ => return Ok(()),
        };
        Err(SolveError::Unsupported(format!("{self} {reason}; try auto, mrv or sat")))
    }
}

impl Solver {
    pub(super) fn dispatch(&self, kind: &Kind, run: &mut Run, meter: &mut Meter) -> Ending {
        let (puzzle, steps_before) = (run.tally.puzzle, meter.steps());
        let found = &mut |solution: &Grid| run.tally.take(solution);
        let end = match kind {
            Kind::Auto => return self.auto(run, meter),
            Kind::Sat(options) => return self.sat(options, run, meter),
            Kind::Singles { hidden } => {
                let mut grid = puzzle.givens().clone();
                let end = singles::search(puzzle.rules(), &mut grid, *hidden, meter, &mut Silent, found);
                run.details.partial = (end == Err(GaveUp::Stuck.into())).then_some(grid);
                end
            }
            Kind::Naive => naive::search(puzzle, meter, &mut Silent, found),
            Kind::Mrv(options) => mrv::search(puzzle, *options, meter, &mut Silent, found),
            Kind::Dlx => dlx::search(puzzle, meter, found),
            Kind::Fast => {
                let givens = puzzle.as_classic().expect("`fast` accepts only classic puzzles");
                fast::search(givens, meter, &mut |cells| found(&Grid::from_classic(cells)))
            }
        };
        if matches!(kind, Kind::Singles { .. } | Kind::Naive) {
            meter.counters.add(Counters { nodes: Some(meter.steps() - steps_before), ..Counters::default() });
        }
        Ok(end)
    }

    /// Backtracking starts at once, but can lose its way for hours; SAT is slow to start, but
    /// learns. So backtrack first, briefly. The allowance is in guesses and not in time, which
    /// keeps the answer the same on every machine.
    fn auto(&self, run: &mut Run, meter: &mut Meter) -> Ending {
        let (direct, allowance) = match run.tally.puzzle.as_classic() {
            Some(_) => (Kind::Fast, FAST_ALLOWANCE),
            None => (Kind::Mrv(mrv::Options::default()), MRV_ALLOWANCE),
        };
        let allowance = allowance.saturating_add(run.tally.limit.saturating_mul(ALLOWANCE_PER_SOLUTION));
        let end = meter.with_allowance(allowance, |meter| self.dispatch(&direct, run, meter))?;
        if end != Err(GaveUp::Steps.into()) || meter.steps_left() == Some(0) {
            return Ok(end);
        }
        run.tally.restart()?;
        let encode = EncodeOptions::default().encoding(Encoding::Triad).reduce(Reduce::Singles);
        self.sat(&via_sat::Options { encode, ..via_sat::Options::default() }, run, meter)
    }

    fn sat(&self, options: &via_sat::Options, run: &mut Run, meter: &mut Meter) -> Ending {
        let options =
            via_sat::Options { encode: options.encode.max_clauses(self.max_clauses), ..options.clone() };
        let (puzzle, wants_several) = (run.tally.puzzle, run.tally.limit > 1);
        let (report, found) =
            (run.details.sat.get_or_insert_default(), &mut |grid: &Grid| run.tally.take(grid));
        let end = match options.reuse {
            Some(_) => run.kept.search(puzzle, &options, meter, report, found),
            None => via_sat::search(puzzle, &options, wants_several, meter, report, found),
        };
        match end {
            Ok(()) => Ok(Ok(())),
            Err(Stop::Halt(halt)) => Ok(Err(halt)),
            Err(Stop::Refused(error)) => Err(SolveError::Unsupported(error.to_string())),
            Err(Stop::Backend(SatError::GaveUp(reason))) => Ok(Err(reason.into())),
            Err(Stop::Backend(SatError::Unavailable(message))) => Err(SolveError::Unavailable(message)),
            Err(Stop::Backend(SatError::Crashed(message))) => Err(SolveError::Crashed(message)),
            Err(Stop::Backend(SatError::Lied(message))) => Err(SolveError::Wrong(message)),
            Err(Stop::Undecodable(message)) => Err(SolveError::Internal(message)),
        }
    }
}
