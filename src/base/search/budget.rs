//! Limits on a call, and the ways to watch and cancel it.

use std::fmt;
use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::cpu_clock::Scope;

/// How much one puzzle may cost. By default there is no limit on time or steps, and a formula may
/// have 50 million clauses.
///
/// ```
/// use std::time::Duration;
/// use sudolab::Budget;
///
/// let budget = Budget::default().timeout(Duration::from_secs(10)).max_steps(1_000_000);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Budget {
    pub(crate) timeout: Option<Duration>,
    pub(crate) max_steps: Option<u64>,
    /// If this is `None`, the limit is that of the formula's own options.
    pub(crate) max_clauses: Option<u64>,
    /// Whose CPU time the limit and the timings count. If this is `None`, they go by the wall clock.
    pub(super) cpu_scope: Option<Scope>,
    pub(super) cancel: Cancel,
}

impl Budget {
    /// Gives up after this long by the wall clock. A [`Comparison`](crate::compare::Comparison)
    /// takes it as CPU time.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self {
            timeout: Some(timeout),
            ..self
        }
    }

    /// Gives up past this many steps. For most engines a step is a guess or a conflict;
    /// `sudolab solve --help` says what it is for each.
    pub fn max_steps(self, max_steps: u64) -> Self {
        Self {
            max_steps: Some(max_steps),
            ..self
        }
    }

    /// Refuses to solve, trace or prove with a formula of more than this many clauses.
    pub fn max_clauses(self, max_clauses: u64) -> Self {
        Self {
            max_clauses: Some(max_clauses),
            ..self
        }
    }

    /// Gives up soon after another thread, or a signal handler, sets this flag.
    pub fn interrupt(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel.flag = Some(flag);
        self
    }

    /// Calls `report` about ten times a second while work goes on, on a thread that is doing the
    /// work. Once it breaks, everything under this budget gives up as interrupted. So a program
    /// without threads can cancel too.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use sudolab::{Budget, Count, GaveUp, Puzzle, Rules, Solver};
    ///
    /// let budget = Budget::default().on_progress(|progress| match progress.steps {
    ///     ..1000 => ControlFlow::Continue(()),
    ///     _ => ControlFlow::Break(()),
    /// });
    /// let count = Solver::default().budget(budget).count(&Puzzle::empty(Rules::classic()), u64::MAX);
    /// assert_eq!(count, Ok(Count::GaveUp(GaveUp::Interrupted)));
    /// ```
    pub fn on_progress(
        mut self,
        report: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        let steps = Arc::<AtomicU64>::default();
        self.cancel.steps = Some(Arc::clone(&steps));
        self.cancel.listener = Some(Arc::new(Listener {
            report: AssertUnwindSafe(Box::new(report)),
            start: Instant::now(),
            intervals: AtomicU64::new(0),
            steps,
            has_cancelled: AtomicBool::new(false),
        }));
        self
    }

    /// Counts CPU time, where the platform tells it.
    pub(crate) fn on_cpu_time(self, scope: Scope) -> Self {
        Self {
            cpu_scope: Some(scope),
            ..self
        }
    }

    /// This budget in place of an earlier one, whose clause limit stays unless this has its own.
    pub(crate) fn replacing(self, earlier: &Self) -> Self {
        Self {
            max_clauses: self.max_clauses.or(earlier.max_clauses),
            ..self
        }
    }

    /// The same budget, with other limits on time and steps.
    pub(crate) fn with_limits(&self, timeout: Option<Duration>, max_steps: Option<u64>) -> Self {
        Self {
            timeout,
            max_steps,
            ..self.clone()
        }
    }

    /// Adds a flag by which a batch drops the searches whose answers nobody will read.
    pub(crate) fn abandon_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel.abandon = Some(flag);
        self
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.cancel.is_asked()
    }
}

/// How far the work under a [`Budget`] has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// The time since [`Budget::on_progress`].
    #[serde(serialize_with = "super::counters::as_seconds")]
    pub elapsed: Duration,
    /// The steps since then, roughly. Those of varisat, and of a batch of classic puzzles, are left
    /// out.
    pub steps: u64,
}

/// Why an engine stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum GaveUp {
    /// The time ran out.
    #[error("the time ran out")]
    Time,
    /// The steps ran out.
    #[error("the steps ran out")]
    Steps,
    /// The budget's flag was set, or its progress report broke.
    #[error("interrupted")]
    Interrupted,
    /// The engine has no way to go on, as when `singles` would have to guess.
    #[error("the engine is stuck")]
    Stuck,
}

/// The ways in which work can be cancelled from outside.
#[derive(Clone, Debug, Default)]
pub(super) struct Cancel {
    /// Set by the caller, or by a signal handler.
    flag: Option<Arc<AtomicBool>>,
    listener: Option<Arc<Listener>>,
    /// Set by a batch or a pool that will read no more answers.
    abandon: Option<Arc<AtomicBool>>,
    /// The steps so far, which the listener reports.
    steps: Option<Arc<AtomicU64>>,
}

impl Cancel {
    /// A helper's steps count as progress, but only the thread that it helps makes reports.
    pub fn for_helper(&self, is_over: Arc<AtomicBool>) -> Self {
        Self {
            flag: None,
            listener: None,
            abandon: Some(is_over),
            steps: self.steps.clone(),
        }
    }

    /// Whether a search must watch for being cancelled. Abandoning only saves time, so it does not
    /// count: watching for it would slow varisat.
    pub fn is_possible(&self) -> bool {
        self.flag.is_some() || self.listener.is_some()
    }

    /// Whether the work has been cancelled. This also reports progress, if a report is due.
    pub fn is_asked(&self) -> bool {
        let is_set = |flag: &Option<Arc<AtomicBool>>| {
            flag.as_ref()
                .is_some_and(|flag| flag.load(Ordering::Relaxed))
        };
        if is_set(&self.flag) || is_set(&self.abandon) {
            return true;
        }
        self.listener.as_deref().is_some_and(Listener::cancels)
    }

    pub fn add_steps(&self, steps: u64) {
        if let Some(total) = &self.steps {
            total.fetch_add(steps, Ordering::Relaxed);
        }
    }
}

/// The callback of [`Budget::on_progress`], with the progress so far.
struct Listener {
    /// The wrapper keeps budgets and solvers usable across `catch_unwind`.
    report: AssertUnwindSafe<Box<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync>>,
    start: Instant,
    /// How many intervals had passed at the last report.
    intervals: AtomicU64,
    steps: Arc<AtomicU64>,
    has_cancelled: AtomicBool,
}

impl Listener {
    const MILLISECONDS_BETWEEN_REPORTS: u64 = 100;

    /// Reports if a new interval has begun. Returns whether any report has cancelled the work.
    fn cancels(&self) -> bool {
        let elapsed = self.start.elapsed();
        let intervals = elapsed.as_millis() as u64 / Self::MILLISECONDS_BETWEEN_REPORTS;
        // Of several threads, only the first to see a new interval reports it.
        let is_due = self.intervals.fetch_max(intervals, Ordering::Relaxed) < intervals;
        if is_due && !self.has_cancelled.load(Ordering::Relaxed) {
            let steps = self.steps.load(Ordering::Relaxed);
            if (self.report.0)(Progress { elapsed, steps }).is_break() {
                self.has_cancelled.store(true, Ordering::Relaxed);
            }
        }
        self.has_cancelled.load(Ordering::Relaxed)
    }
}

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listener").finish_non_exhaustive()
    }
}
