//! Limits on a search, and the meter that holds a running search to them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Counters;

/// How much one puzzle may cost. The default is no limit.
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
    pub(crate) interrupt: Option<Arc<AtomicBool>>,
}

impl Budget {
    /// Gives up after this long.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Gives up past this many steps. A step is a placement for `singles` and `naive`, a conflict
    /// for varisat, and a guess for the rest.
    pub fn max_steps(self, max_steps: u64) -> Self {
        Self { max_steps: Some(max_steps), ..self }
    }

    /// Gives up soon after another thread, or a signal handler, sets this flag.
    pub fn interrupt(self, flag: Arc<AtomicBool>) -> Self {
        Self { interrupt: Some(flag), ..self }
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        is_set(&self.interrupt)
    }
}

fn is_set(flag: &Option<Arc<AtomicBool>>) -> bool {
    flag.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
}

/// Why an engine stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GaveUp {
    /// The time ran out.
    #[error("the time ran out")]
    Time,
    /// The steps ran out.
    #[error("the steps ran out")]
    Steps,
    /// The budget's flag was set.
    #[error("interrupted")]
    Interrupted,
    /// The engine has no way to go on, as when `singles` would have to guess.
    #[error("the engine is stuck")]
    Stuck,
}

/// The limits that come from outside a search: its deadline and the interrupt flag.
#[derive(Clone, Debug)]
pub(crate) struct Alarm {
    deadline: Option<Instant>,
    interrupt: Option<Arc<AtomicBool>>,
}

impl Alarm {
    pub fn is_armed(&self) -> bool {
        self.deadline.is_some() || self.interrupt.is_some()
    }

    /// Reads the clock, so keep it out of inner loops.
    pub fn check(&self) -> Result<(), GaveUp> {
        if is_set(&self.interrupt) {
            Err(GaveUp::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(GaveUp::Time)
        } else {
            Ok(())
        }
    }
}

/// A budget being spent.
#[derive(Debug)]
pub(crate) struct Meter {
    alarm: Alarm,
    max_steps: Option<u64>,
    steps: u64,
    /// Set where counting costs time, so that an engine counts only when somebody asks.
    pub wants_counters: bool,
    pub counters: Counters,
}

impl Meter {
    const STEPS_BETWEEN_ALARM_CHECKS: u64 = 64;

    /// Starts the clock.
    pub fn start(budget: &Budget) -> Self {
        let deadline = budget.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self {
            alarm: Alarm { deadline, interrupt: budget.interrupt.clone() },
            max_steps: budget.max_steps,
            steps: 0,
            wants_counters: false,
            counters: Counters::default(),
        }
    }

    /// Pays for one step before it is taken.
    #[inline]
    pub fn step(&mut self) -> Result<(), GaveUp> {
        if self.max_steps == Some(self.steps) {
            return Err(GaveUp::Steps);
        }
        if self.steps.is_multiple_of(Self::STEPS_BETWEEN_ALARM_CHECKS) {
            self.alarm.check()?;
        }
        self.steps += 1;
        Ok(())
    }

    /// Pays for steps that a solver has already taken out of our sight.
    pub fn charge(&mut self, steps: u64) -> Result<(), GaveUp> {
        let allowed = steps.min(self.steps_left().unwrap_or(u64::MAX));
        self.steps += allowed;
        if allowed < steps { Err(GaveUp::Steps) } else { Ok(()) }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn steps_left(&self) -> Option<u64> {
        self.max_steps.map(|max| max - self.steps)
    }

    pub fn alarm(&self) -> &Alarm {
        &self.alarm
    }

    /// Runs `search` with at most `allowance` more steps.
    pub fn with_allowance<T>(&mut self, allowance: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, inner) = (self.max_steps, self.steps.saturating_add(allowance));
        self.max_steps = Some(outer.map_or(inner, |outer| outer.min(inner)));
        let result = search(self);
        self.max_steps = outer;
        result
    }
}
