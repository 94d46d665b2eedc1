//! The two clocks that a comparison can go by.

use crate::base::names::parse_by_name;
use crate::base::search::has_cpu_clock;

/// What a comparison's times and limits measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Clock {
    /// The time that a processor spent on the run, whatever else the machine was doing.
    Cpu,
    /// The time from the run's start to its end.
    Wall,
}

parse_by_name!(Clock, "clock");

impl Clock {
    /// CPU time wherever there is a clock for it.
    pub(super) fn best() -> Self {
        if has_cpu_clock() {
            Self::Cpu
        } else {
            Self::Wall
        }
    }

    /// What its times are called in a sentence.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Cpu => "CPU time",
            Self::Wall => "wall-clock time",
        }
    }
}
