//! The operating system's count of CPU time: how long a processor has really spent on us.
//!
//! Unlike the clock on the wall, it stands still while other programs have their turn. So it gives the
//! same times on a busy machine as on a quiet one.

use std::time::Duration;

/// Whose CPU time is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The time of the calling thread, which is all that one of our own engines uses.
    Thread,
    /// The time of every thread, and of the child processes that have ended. Somebody else's engine may
    /// use both.
    Process,
}

impl Scope {
    /// The CPU time so far, or `None` on a platform that does not tell.
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    pub fn read(self) -> Option<Duration> {
        use nix::sys::resource::{UsageWho, getrusage};
        use nix::sys::time::TimeValLike;
        use nix::time::ClockId;

        match self {
            Self::Thread => Some(ClockId::CLOCK_THREAD_CPUTIME_ID.now().ok()?.into()),
            Self::Process => {
                let threads = Duration::from(ClockId::CLOCK_PROCESS_CPUTIME_ID.now().ok()?);
                let children = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
                let microseconds =
                    (children.user_time() + children.system_time()).num_microseconds();
                Some(threads + Duration::from_micros(microseconds.try_into().ok()?))
            }
        }
    }

    /// A browser has no such clock. Windows has one that ticks 64 times a second, and most runs are far
    /// shorter than a tick.
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    pub fn read(self) -> Option<Duration> {
        None
    }
}

/// Whether this machine has a CPU clock that can time a short run.
pub(crate) fn has_cpu_clock() -> bool {
    // Some sandboxes move the clock only every few milliseconds. These readings take less than one, so
    // such a clock would move once at the most.
    const READINGS: usize = 100;
    let mut readings: Vec<Duration> = (0..READINGS).filter_map(|_| Scope::Thread.read()).collect();
    readings.dedup();
    readings.len() > 2
}
