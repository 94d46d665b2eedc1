//! Timing a part of a run, on the clock of its budget.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::cpu_account::CpuAccount;

/// A stopwatch counts CPU time if the run has an account of that, and otherwise the time on the wall.
pub(crate) struct Stopwatch {
    started: Instant,
    /// The account, and what it stood at when the stopwatch started.
    cpu: Option<(Arc<CpuAccount>, Duration)>,
}

impl Stopwatch {
    #[inline]
    pub(super) fn start(account: Option<Arc<CpuAccount>>) -> Self {
        let started = Instant::now();
        let cpu = account.map(|account| {
            let used = account.used();
            (account, used)
        });
        Self { started, cpu }
    }

    #[inline]
    pub fn elapsed(&self) -> Duration {
        match &self.cpu {
            Some((account, at_start)) => account.used().saturating_sub(*at_start),
            None => self.elapsed_on_the_wall(),
        }
    }

    #[inline]
    pub fn elapsed_on_the_wall(&self) -> Duration {
        self.started.elapsed()
    }
}
