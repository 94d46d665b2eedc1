//! The CPU time that one *run* of a solver has used, and its limit.
//!
//! The *wall clock* shows ordinary time. The *CPU clock* advances only while a processor works on
//! our code, and stands still while we sleep or wait for other programs. So solvers are compared by
//! CPU time. But reading that clock is a call into the kernel, which takes about 0.5 µs: half of a
//! whole run of the solver named `fast`. The wall clock is twenty times cheaper to read, and the
//! two keep step for as long as the thread is running.
//!
//! A thread that has to make way for another program usually waits far longer than
//! [`TRUSTED_STRETCH`]. So the account reads the CPU clock when it is opened, and again only if the
//! last reading is at least that old. In between, it adds what the wall clock says.
//!
//! For example, if the wall clock shows 30 µs since the last reading, 30 µs are added. If it shows
//! 5 ms, the thread may have been waiting for most of them, so the CPU clock is read again.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::cpu_clock::Scope;

/// For how long after a reading the wall clock stands in for the CPU clock. A reading of 0.5 µs in
/// every 100 µs costs a run 0.5% of its time.
const TRUSTED_STRETCH: Duration = Duration::from_micros(100);

/// The account of one run. It is shared between the run's alarm, which stops the run at its limit,
/// and the stopwatches that time it.
#[derive(Debug)]
pub(crate) struct CpuAccount {
    /// Whose time is counted: this thread's, or the whole process's.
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
    /// Whether somebody else's code takes part in the run. Such code could sleep for ever, and so
    /// never reach a limit on CPU time. It is therefore held to [`wall_limit`] as well.
    may_sleep: bool,
    /// Whether the run has ever passed [`wall_limit`]. That limit grows with the CPU time used, so
    /// without this flag the work of stopping a late run could bring it back within the limit.
    has_overslept: bool,
}

impl CpuAccount {
    /// Returns `None` on a platform that has no CPU clock.
    pub fn open(scope: Scope, limit: Option<Duration>) -> Option<Self> {
        let cpu_clock = scope.read()?;
        let opened = Instant::now();
        // The whole process is timed only for somebody else's solver, which may start threads.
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
        if wall_left.is_zero() {
            last.has_overslept = true;
        }
        if last.has_overslept {
            return Some(Duration::ZERO);
        }
        Some(cpu_left.min(wall_left))
    }

    /// Sets the time used so far. An outside program's time enters the account in this way, and
    /// replaces what this thread has spent on watching it. Such a program may sleep, so from now on
    /// the wall clock limits the run too.
    #[cfg(feature = "process")]
    pub fn set_used(&self, used: Duration) {
        let mut last = self.last();
        self.read_again(&mut last);
        last.used = used;
        last.may_sleep = true;
    }

    /// The time used so far, which costs a new reading only if the last one is too old to trust.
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

/// The limit by the wall clock for a run that may sleep, once it has used this much CPU time.
///
/// A run that only sleeps is ended after three times its limit, plus a second. Each second of CPU
/// time earns twenty more on the wall, so a run that gets even a twentieth of a processor's time
/// always reaches its limit on CPU time first.
pub(crate) fn wall_limit(limit: Duration, used: Duration) -> Duration {
    let for_sleeping = limit
        .saturating_mul(3)
        .saturating_add(Duration::from_secs(1));
    for_sleeping.saturating_add(used.saturating_mul(20))
}
