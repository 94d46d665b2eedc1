//! The CPU time that one run has used, and its limit.
//!
//! Reading the CPU clock is a call into the kernel, which takes about 0.5 µs. That is half of a whole run
//! of `fast`. The wall clock is twenty times cheaper, and the two keep step for as long as the thread has
//! its core. A thread that loses its core is away for far longer than [`TRUSTED_STRETCH`]. So the account
//! reads the CPU clock when it is opened, and again only once such a stretch has passed. In between, it
//! adds what the wall clock says.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::cpu_clock::Scope;

/// One reading in this long costs a run 0.5% of its time.
const TRUSTED_STRETCH: Duration = Duration::from_micros(100);

#[derive(Debug)]
pub(crate) struct CpuAccount {
    scope: Scope,
    limit: Option<Duration>,
    opened: Instant,
    last: Mutex<Reading>,
}

/// The last reading of the CPU clock.
#[derive(Debug)]
struct Reading {
    cpu_clock: Duration,
    taken: Instant,
    /// What the run had used by then.
    used: Duration,
    /// Somebody else's code takes part. It could sleep for ever, and so never reach a limit on CPU time.
    may_sleep: bool,
    /// Winding up is work too, and must not earn a run more time on the wall.
    has_overslept: bool,
}

impl CpuAccount {
    /// Returns `None` on a platform that has no CPU clock.
    pub fn open(scope: Scope, limit: Option<Duration>) -> Option<Self> {
        let cpu_clock = scope.read()?;
        let opened = Instant::now();
        let may_sleep = scope == Scope::Process;
        let first = Reading {
            cpu_clock,
            taken: opened,
            used: Duration::ZERO,
            may_sleep,
            has_overslept: false,
        };
        Some(Self {
            scope,
            limit,
            opened,
            last: Mutex::new(first),
        })
    }

    pub fn has_limit(&self) -> bool {
        self.limit.is_some()
    }

    /// The CPU time since the account was opened.
    pub fn used(&self) -> Duration {
        self.used_since(&mut self.last())
    }

    /// How long the run may still go on, or `None` if it has no limit.
    pub fn time_left(&self) -> Option<Duration> {
        let limit = self.limit?;
        let mut last = self.last();
        let used = self.used_since(&mut last);
        let cpu_left = limit.saturating_sub(used);
        if !last.may_sleep {
            return Some(cpu_left);
        }
        let wall_left = wall_limit(limit, used).saturating_sub(self.opened.elapsed());
        last.has_overslept |= wall_left.is_zero();
        Some(if last.has_overslept {
            Duration::ZERO
        } else {
            cpu_left.min(wall_left)
        })
    }

    /// Sets the time used so far. An outside program's time enters the account in this way, and replaces
    /// what this thread has spent on watching it. Such a program may sleep, so from now on the wall clock limits
    /// the run too.
    #[cfg(feature = "process")]
    pub fn set_used(&self, used: Duration) {
        let mut last = self.last();
        self.read_again(&mut last);
        last.used = used;
        last.may_sleep = true;
    }

    fn used_since(&self, last: &mut Reading) -> Duration {
        let stretch = last.taken.elapsed();
        if stretch < TRUSTED_STRETCH {
            return last.used + stretch;
        }
        self.read_again(last);
        last.used
    }

    fn read_again(&self, last: &mut Reading) {
        let cpu_clock = self.scope.read().unwrap_or(last.cpu_clock);
        last.used += cpu_clock.saturating_sub(last.cpu_clock);
        last.cpu_clock = cpu_clock;
        last.taken = Instant::now();
    }

    fn last(&self) -> MutexGuard<'_, Reading> {
        self.last.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// How long a run that may sleep is waited for, by the wall clock, once it has used this much CPU time.
///
/// One that only sleeps is ended after three times its limit, and a second. Work earns more time, so a run
/// that gets even a twentieth of a core always reaches its limit on CPU time first.
pub(crate) fn wall_limit(limit: Duration, used: Duration) -> Duration {
    let for_sleeping = limit
        .saturating_mul(3)
        .saturating_add(Duration::from_secs(1));
    for_sleeping.saturating_add(used.saturating_mul(20))
}
