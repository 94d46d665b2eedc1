//! Running the chosen engine on one puzzle, or the engines of a schedule.

use std::sync::Arc;

use super::Solver;
use super::answer::Answer;
use super::engine::Kind;
use super::long_count::{self, FOUND_IN_ORDER};
use super::schedule::{MOVES_PER_STEP, Schedule, Turn, rounds};
use super::stats::Stats;
use super::threads::{IdleThreads, thread_count};
use crate::backtrack::candidates::Step;
use crate::backtrack::{Direct, Local, LocalOptions};
use crate::base::error::{Error, ErrorKind, Stop};
use crate::base::search::{Found, GaveUp, Halt, Meter, Observer, Silent};
use crate::check::clashes;
use crate::encode::via_sat::{Loaded, ReusedSolver, SatOptions, SatStats};
use crate::puzzle::{Grid, Puzzle};

/// One search of one puzzle.
pub(super) struct Search<'a> {
    solver: &'a Solver,
    puzzle: &'a Puzzle,
    /// How many solutions are wanted.
    limit: u64,
    reused: &'a mut ReusedSolver,
    /// Takes each solution as it is found. Some have not been checked yet.
    pub listener: Option<Found<'a, Grid>>,
    /// Where a schedule for several solutions has got to.
    pub last_engine: Kind,
}

/// What the engines of a search leave behind.
struct Findings {
    answer: Answer,
    sat: Option<SatStats>,
    reached: Option<Grid>,
}

impl<'a> Search<'a> {
    #[inline]
    pub fn new(
        solver: &'a Solver,
        puzzle: &'a Puzzle,
        limit: u64,
        reused: &'a mut ReusedSolver,
    ) -> Self {
        Self {
            solver,
            puzzle,
            limit,
            reused,
            listener: None,
            last_engine: Kind::Auto,
        }
    }

    /// The one way in to the engines. An observer sees the steps of a direct one.
    pub fn run(
        &mut self,
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
    ) -> Result<Answer, Error> {
        let (solver, puzzle) = (self.solver, self.puzzle);
        let mut findings = Findings {
            answer: Answer::NOTHING_FOUND,
            sat: None,
            reached: None,
        };
        // `fast` finds a clash before its first guess, sooner than the checker would.
        let has_clash =
            !solver.uses_fast(puzzle) && !clashes(puzzle.rules(), puzzle.givens()).is_empty();
        let stopwatch = (solver.stats.is_timed() && !has_clash).then(|| meter.stopwatch());
        let stop = match &solver.engine.0 {
            _ if has_clash => Ok(()),
            Kind::Auto => self.follow(
                &(solver.schedule)(puzzle, self.limit),
                &mut findings,
                meter,
                observer,
            ),
            Kind::Direct(direct) => self
                .direct(*direct, &mut findings, meter, observer)
                .map_err(Stop::from),
            Kind::Sat(options) => self.sat(options, &mut findings, meter),
        };
        let times = stopwatch.as_ref().map(Stats::timed_by);
        let end = match stop {
            Ok(()) => Ok(()),
            Err(Stop::Halted(halt)) => Err(halt),
            Err(Stop::Failed(error)) => return Err(error),
        };
        let Findings {
            mut answer,
            sat,
            reached,
        } = findings;
        answer.close(puzzle, end)?;
        if solver.stats.is_timed() {
            answer.details().stats = Some(Stats {
                counters: meter.counters,
                sat,
                ..times.unwrap_or_default()
            });
        }
        if end == Err(GaveUp::Stuck.into()) {
            answer.details().reached = reached;
        }
        Ok(answer)
    }

    /// Each engine starts its count afresh.
    fn follow(
        &mut self,
        schedule: &Schedule,
        findings: &mut Findings,
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
    ) -> Result<(), Stop> {
        for &(direct, allowance) in &schedule.backtracking {
            match meter.with_allowance(allowance, |meter| {
                self.direct(direct, findings, meter, observer)
            }) {
                Err(Halt::GaveUp(reason)) if meter.outlasts(reason) => {
                    std::mem::replace(&mut findings.answer, Answer::NOTHING_FOUND)
                        .close(self.puzzle, Ok(()))?;
                }
                end => return Ok(end?),
            }
        }
        if let Some(turns) = schedule.turns {
            return self.take_turns(turns, schedule, findings, meter);
        }
        match self.sat(&schedule.sat, findings, meter) {
            Err(Stop::Failed(error)) if error.kind() == ErrorKind::Unsupported => {
                findings.sat = None;
                Ok(self.direct(schedule.fallback, findings, meter, observer)?)
            }
            end => end,
        }
    }

    /// Local search and `cdcl` look for one solution. Each goes on where it left off, for twice as long.
    fn take_turns(
        &mut self,
        turns: [(Turn, u64); 2],
        schedule: &Schedule,
        findings: &mut Findings,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (puzzle, options, listener) = (
            self.puzzle,
            self.with_clause_limit(&schedule.sat),
            &mut self.listener,
        );
        let found = &mut |grid: &Grid| take(&mut findings.answer, puzzle, grid, 1, listener);
        let backtrack = |guesses, meter: &mut Meter, found: Found<'_, Grid>| {
            let search = |meter: &mut Meter| {
                schedule
                    .fallback
                    .search(puzzle, meter, &mut Silent, found, &mut None)
            };
            meter.with_allowance(guesses, search).map_err(Stop::from)
        };
        let (mut local, mut loaded) = (None, None);
        for (turn, steps) in rounds(turns, puzzle.rules().side()) {
            let end = match turn {
                Turn::Local => {
                    let local = match &mut local {
                        Some(local) => local,
                        none => none.insert(Local::new(puzzle, LocalOptions::default(), meter)?),
                    };
                    let walk = |meter: &mut Meter| local.search(meter, &mut Silent, found);
                    meter
                        .with_small_steps(steps, MOVES_PER_STEP, walk)
                        .map_err(Stop::from)
                }
                Turn::Sat => {
                    let stats = findings.sat.get_or_insert_default();
                    match loaded
                        .get_or_insert_with(|| Loaded::new(puzzle, &options, false, meter, stats))
                    {
                        Ok(loaded) => {
                            meter.with_allowance(steps, |meter| loaded.search(meter, stats, found))
                        }
                        Err(error) if error.kind() == ErrorKind::Unsupported => {
                            findings.sat = None;
                            backtrack(steps, meter, found)
                        }
                        Err(error) => Err(error.clone().into()),
                    }
                }
                Turn::Matching => backtrack(steps, meter, found),
            };
            if !matches!(end, Err(Stop::Halted(Halt::GaveUp(reason))) if meter.outlasts(reason)) {
                return end;
            }
        }
        unreachable!("the rounds have no end")
    }

    fn with_clause_limit(&self, options: &SatOptions) -> SatOptions {
        SatOptions {
            encode: options.encode.max_clauses(self.solver.max_clauses),
            ..options.clone()
        }
    }

    fn direct(
        &mut self,
        direct: Direct,
        Findings {
            answer, reached, ..
        }: &mut Findings,
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
    ) -> Result<(), Halt> {
        self.last_engine = Kind::Direct(direct);
        let (solver, puzzle, limit) = (self.solver, self.puzzle, self.limit);
        let is_long = direct == Direct::Fast && self.may_count_in_any_order();
        let (in_order, listener) = (
            if is_long { FOUND_IN_ORDER } else { limit },
            &mut self.listener,
        );
        let found = &mut |grid: &Grid| take(answer, puzzle, grid, in_order, listener);
        let end = direct.search(puzzle, meter, observer, found, reached);
        if !is_long || end != Err(Halt::Enough) || answer.count < FOUND_IN_ORDER {
            return end;
        }
        let own = || Arc::new(IdleThreads::all_but_one(thread_count(solver.threads)));
        long_count::count(
            answer,
            puzzle,
            limit,
            &solver.idle_threads.clone().unwrap_or_else(own),
            meter,
        )
    }

    /// A listener would see the order, and counters or a limit on steps would depend on it. Under a
    /// low limit, counting the first solutions again would cost more than the lanes save.
    fn may_count_in_any_order(&self) -> bool {
        self.limit > 2 * FOUND_IN_ORDER
            && self.listener.is_none()
            && !self.solver.stats.is_timed()
            && self.solver.budget.max_steps.is_none()
    }

    fn sat(
        &mut self,
        options: &SatOptions,
        findings: &mut Findings,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let options = self.with_clause_limit(options);
        self.last_engine = Kind::Sat(options.clone());
        let (puzzle, limit, listener) = (self.puzzle, self.limit, &mut self.listener);
        let stats = findings.sat.get_or_insert_default();
        let found = &mut |grid: &Grid| take(&mut findings.answer, puzzle, grid, limit, listener);
        match options.reuse {
            Some(_) => self.reused.search(puzzle, &options, meter, stats, found),
            None => {
                let mut loaded = Loaded::new(puzzle, &options, limit > 1, meter, stats)?;
                let end = loaded.search(meter, stats, found);
                loaded.free(meter, stats);
                end
            }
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
    listener
        .as_mut()
        .map_or(Ok(()), |listener| listener(grid))
        .and(wants_more)
}
