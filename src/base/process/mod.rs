//! Running an outside program under a limit. No shell is involved.

#[cfg(feature = "process")]
mod child;
#[cfg(feature = "process")]
mod family;
mod leftovers;
mod words;

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

#[cfg(feature = "process")]
pub use self::child::run;
#[cfg(feature = "cli")]
pub use self::leftovers::sweep;
pub use self::leftovers::{Leftover, Tracked};
pub use self::words::{join_words, split_words};
use crate::base::search::GaveUp;

pub struct Finished {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
    /// On the clock of its alarm.
    pub time: Duration,
}

impl Finished {
    /// How the program ended, with the line of its output that is likeliest to say why.
    pub fn describe_ending(&self) -> String {
        // Java puts its exception first, and Python its error last.
        let names_fault = |line: &&str| line.contains("Error") || line.contains("Exception");
        let mut lines = self
            .stderr
            .lines()
            .filter(names_fault)
            .chain(self.stderr.lines())
            .chain(self.stdout.lines().rev());
        let said = lines.find(|line| !line.trim().is_empty());
        format!(
            "{}{}",
            self.status,
            said.map_or(String::new(), |line| format!(
                "; it said {:?}",
                format!("{:.200}", line.trim())
            ))
        )
    }
}

#[cfg_attr(not(feature = "process"), expect(dead_code))]
pub enum Unfinished {
    GaveUp(GaveUp),
    TooMuchOutput,
    Io(io::Error),
}

impl From<io::Error> for Unfinished {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

#[cfg(not(feature = "process"))]
pub fn run(
    _: &mut std::process::Command,
    _: &[u8],
    _: u64,
    _: &crate::base::search::Alarm,
) -> Result<Finished, Unfinished> {
    Err(io::Error::new(
        io::ErrorKind::Unsupported,
        "sudolab was built without its `process` feature",
    )
    .into())
}
