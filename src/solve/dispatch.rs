//! Running the chosen engine on one puzzle, and how `auto` chooses.

use web_time::Instant;

use super::Solver;
use super::answer::Answer;
use super::engine::Kind;
use super::stats::Stats;
use crate::candidates::Step;
use crate::check::clashes;
use crate::direct::{Direct, MrvOptions};
use crate::encode::{Encoding, Reduce};
use crate::error::{Error, ErrorKind, Stop};
use crate::puzzle::{Grid, Puzzle};
use crate::search::{Found, GaveUp, Halt, Meter, Observer};
use crate::via_sat::{self, ReusedSolver, SatOptions, SatStats};

/// The guesses that `auto` allows `fast` before it turns to SAT: about the time that SAT needs for
/// a hard 9×9, and far more than any proper puzzle takes.
pub(super) const FAST_ALLOWANCE: u64 = 10_000;
const MRV_ALLOWANCE: u64 = 500;
/// Backtracking lists solutions much faster than SAT, so each one wanted raises the allowance.
const ALLOWANCE_PER_SOLUTION: u64 = 20;

/// One search of one puzzle.
pub(super) struct Search<'a> {
    pub solver: &'a Solver,
    pub puzzle: &'a Puzzle,
    /// How many solutions are wanted.
    pub limit: u64,
    pub reused: &'a mut ReusedSolver,
    /// Takes each solution as it is found. Some have not been checked yet.
    pub listener: Option<Found<'a, Grid>>,
}

/// What the engines of a search leave behind.
struct Findings {
    answer: Answer,
    sat: Option<SatStats>,
    reached: Option<Grid>,
}

impl Search<'_> {
    /// The one way in to the engines. An observer sees the steps of a direct one.
    pub fn run(mut self, meter: &mut Meter, observer: &mut impl Observer<Step>) -> Result<Answer, Error> {
        let (solver, puzzle) = (self.solver, self.puzzle);
        let mut findings = Findings { answer: Answer::NOTHING_FOUND, sat: None, reached: None };
        // `fast` finds a clash before its first guess, sooner than the checker would.
        let has_clash = !solver.uses_fast(puzzle) && !clashes(puzzle.rules(), puzzle.givens()).is_empty();
        let start = (solver.stats.is_timed() && !has_clash).then(Instant::now);
        let stop = match &solver.engine.0 {
            _ if has_clash => Ok(()),
            Kind::Auto => self.auto(&mut findings, meter, observer),
            Kind::Direct(direct) => self.direct(*direct, &mut findings, meter, observer).map_err(Stop::from),
            Kind::Sat(options) => self.sat(options, &mut findings, meter),
        };
        let time = start.map(|start| start.elapsed()).unwrap_or_default();
        let end = match stop {
            Ok(()) => Ok(()),
            Err(Stop::Halted(halt)) => Err(halt),
            Err(Stop::Failed(error)) => return Err(error),
        };
        let Findings { mut answer, sat, reached } = findings;
        answer.close(puzzle, end)?;
        if solver.stats.is_timed() {
            answer.details().stats = Some(Stats { time, counters: meter.counters, sat });
        }
        if end == Err(GaveUp::Stuck.into()) {
            answer.details().reached = reached;
        }
        Ok(answer)
    }

    /// Backtracking starts at once, but can lose its way for hours; SAT is slow to start, but
    /// learns. So backtrack first, briefly. The allowance is in guesses and not in time, which
    /// keeps the answer the same on every machine.
    fn auto(
        &mut self,
        findings: &mut Findings,
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
    ) -> Result<(), Stop> {
        let (direct, allowance) = first_of_auto(self.puzzle, self.limit);
        match meter.with_allowance(allowance, |meter| self.direct(direct, findings, meter, observer)) {
            Err(Halt::GaveUp(reason)) if meter.outlasts(reason) => {
                std::mem::replace(&mut findings.answer, Answer::NOTHING_FOUND).close(self.puzzle, Ok(()))?;
                match self.sat(&second_of_auto(), findings, meter) {
                    // The formula is too large, which leaves backtracking to go on alone.
                    Err(Stop::Failed(error)) if error.kind() == ErrorKind::Unsupported => {
                        findings.sat = None;
                        Ok(self.direct(direct, findings, meter, observer)?)
                    }
                    end => end,
                }
            }
            end => Ok(end?),
        }
    }

    fn direct(
        &mut self,
        direct: Direct,
        Findings { answer, reached, .. }: &mut Findings,
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
    ) -> Result<(), Halt> {
        let (puzzle, limit, listener) = (self.puzzle, self.limit, &mut self.listener);
        direct.search(
            puzzle,
            meter,
            observer,
            &mut |grid| take(answer, puzzle, grid, limit, listener),
            reached,
        )
    }

    fn sat(&mut self, options: &SatOptions, findings: &mut Findings, meter: &mut Meter) -> Result<(), Stop> {
        let options =
            SatOptions { encode: options.encode.max_clauses(self.solver.max_clauses), ..options.clone() };
        let (puzzle, limit, listener) = (self.puzzle, self.limit, &mut self.listener);
        let stats = findings.sat.get_or_insert_default();
        let found = &mut |grid: &Grid| take(&mut findings.answer, puzzle, grid, limit, listener);
        match options.reuse {
            Some(_) => self.reused.search(puzzle, &options, meter, stats, found),
            None => via_sat::search(puzzle, &options, limit > 1, meter, stats, found),
        }
    }
}

#[inline]
fn take(
    answer: &mut Answer,
    puzzle: &Puzzle,
    grid: &Grid,
    limit: u64,
    listener: &mut Option<Found<'_, Grid>>,
) -> Result<(), Halt> {
    let wants_more = answer.take(puzzle, grid, limit);
    listener.as_mut().map_or(Ok(()), |listener| listener(grid)).and(wants_more)
}

/// The engine that `auto` tries first, and its allowance of guesses.
pub(super) fn first_of_auto(puzzle: &Puzzle, limit: u64) -> (Direct, u64) {
    let (direct, allowance) = match puzzle.as_classic() {
        Some(_) => (Direct::Fast, FAST_ALLOWANCE),
        None => {
            // A large, open grid takes a guess for most of its cells even if none is wrong.
            let side = puzzle.rules().side() as u64;
            (Direct::Mrv(MrvOptions::default()), if side > 25 { 2 * side * side } else { MRV_ALLOWANCE })
        }
    };
    (direct, allowance.saturating_add(limit.saturating_mul(ALLOWANCE_PER_SOLUTION)))
}

pub(super) fn second_of_auto() -> SatOptions {
    SatOptions::default().encoding(Encoding::Triad).reduce(Reduce::Singles)
}
