//! What a run was: its options, inputs and machine. This is the first line of `results.jsonl`.

use std::fmt;
use std::num::NonZeroU16;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::cases::Cases;
use super::clock::Clock;
use super::description::Description;
use super::machine::Machine;
use super::problem::Problem;
use crate::base::error::{Error, ErrorKind};
use crate::base::names::{NameError, parse_by_name};
use crate::base::wording::{Setting, hexadecimal, message};
use crate::formats::text::to_variant_file;
use crate::solve::Goal;
use crate::solve::engines::Approach;

/// The version of `results.jsonl` that is written and read.
pub const FORMAT: u32 = 1;

/// What a run was: the first line of `results.jsonl`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header {
    /// The version of the file's format.
    pub format: u32,
    /// The version of sudolab.
    pub version: String,
    /// When the run began, in RFC 3339.
    pub started: String,
    /// How to repeat it.
    pub command: String,
    /// Where it ran.
    pub machine: Machine,
    /// In merged results: the machines of the other shards, where they differ.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_machines: Vec<Machine>,
    /// Its settings.
    pub options: Plan,
    /// What stood behind each name in the plan. Earlier releases did not record that.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub contenders: Vec<Description>,
    /// Its puzzles.
    pub inputs: Inputs,
    /// Which of those it ran.
    pub shard: Shard,
}

/// What the engines are asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Mode {
    /// To find a solution.
    #[default]
    First,
    /// To go on, and prove that there is no other.
    Unique,
}

parse_by_name!(Mode, "mode");

impl Mode {
    pub(super) fn goal(self) -> Goal {
        match self {
            Self::First => Goal::First,
            Self::Unique => Goal::Count(2),
        }
    }
}

/// Everything that can change a result. [`Comparison`](super::Comparison) describes each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// The contenders' names, in order.
    pub engines: Vec<String>,
    /// What they are asked.
    pub mode: Mode,
    /// The time limit on each run.
    pub timeout_seconds: f64,
    /// The limit on its steps.
    pub max_steps: Option<u64>,
    /// The limit on a formula.
    pub max_clauses: u64,
    /// The number of timed runs, if it was chosen.
    pub repeats: Option<u32>,
    /// The number of shuffled copies of each puzzle.
    pub shuffles: u32,
    /// For shuffles and the bootstrap.
    pub seed: u64,
    /// How many seeds each engine runs under, if that was chosen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seeds: Option<NonZeroU16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) clock: Option<Clock>,
}

impl Plan {
    /// What the times and the limit measure. Earlier releases name no clock, and went by the
    /// wall's.
    pub fn clock(&self) -> Clock {
        self.clock.unwrap_or(Clock::Wall)
    }

    /// The values that a record's `trial` takes.
    pub(crate) fn trials(&self) -> RangeInclusive<u16> {
        self.seeds.map_or(0..=0, |seeds| 1..=seeds.get())
    }

    /// The position in `engines` of the contender of this name.
    pub(super) fn position_of(&self, name: &str) -> Option<usize> {
        self.engines.iter().position(|engine| engine == name)
    }

    pub(super) fn timeout(&self) -> Duration {
        Duration::from_secs_f64(self.timeout_seconds)
    }

    /// Names the first option that differs.
    fn difference(&self, other: &Self) -> Option<String> {
        let ours = self.to_json();
        let theirs = other.to_json();
        // An option that was not chosen may be missing from either.
        for name in ours.as_object()?.keys().chain(theirs.as_object()?.keys()) {
            if ours[name] != theirs[name] {
                return Some(format!(
                    "the options differ: {name} is {} against {}",
                    ours[name], theirs[name]
                ));
            }
        }
        None
    }

    /// The options by name, with the clock even if the stored plan does not name it.
    fn to_json(&self) -> serde_json::Value {
        let with_clock = Self {
            clock: Some(self.clock()),
            ..self.clone()
        };
        serde_json::to_value(with_clock).unwrap_or_default()
    }
}

/// The puzzles and formulas of a run, in brief.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Inputs {
    /// How many there are, without their copies.
    pub puzzles: u64,
    /// How many of those are formulas.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub formulas: u64,
    /// The SHA-256 of the puzzles in order, each with its set's name.
    pub fingerprint: String,
}

impl Inputs {
    pub(super) fn of(cases: &Cases) -> Self {
        let mut hasher = Sha256::new();
        for task in (0..cases.len()).filter_map(|index| cases.task(index)) {
            hasher.update(format!("{}\n", task.set));
            match &task.problem {
                Problem::Puzzle(puzzle) => hasher.update(to_variant_file(puzzle)),
                Problem::Formula(question) => hasher.update(question.to_bytes()),
            }
        }
        Self {
            puzzles: cases.len() as u64,
            formulas: cases.formula_count() as u64,
            fingerprint: hexadecimal(&hasher.finalize()),
        }
    }

    pub(crate) fn are_all_formulas(&self) -> bool {
        self.formulas > 0 && self.formulas == self.puzzles
    }

    /// What a sentence calls one of them.
    pub(crate) fn noun(&self) -> &'static str {
        match self.formulas {
            0 => "puzzle",
            _ if self.are_all_formulas() => "formula",
            _ => "problem",
        }
    }
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// A share of a run's puzzles. As text, `2/8` is every 8th puzzle, starting with the 2nd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "StoredShard")]
pub struct Shard {
    pub(crate) index: u64,
    pub(crate) of: u64,
}

/// A shard as a file states it, before it has been checked.
#[derive(Deserialize)]
struct StoredShard {
    index: u64,
    of: u64,
}

impl TryFrom<StoredShard> for Shard {
    type Error = String;

    fn try_from(StoredShard { index, of }: StoredShard) -> Result<Self, String> {
        Self::new(index, of).ok_or_else(|| format!("the shard {index}/{of} makes no sense"))
    }
}

impl Shard {
    /// All the puzzles.
    pub const WHOLE: Self = Self { index: 1, of: 1 };

    /// Every `of`th puzzle, starting with the `index`th, which is from 1 to `of`.
    pub fn new(index: u64, of: u64) -> Option<Self> {
        (1..=of).contains(&index).then_some(Self { index, of })
    }

    /// Whether the puzzle at this index, counted from 0, is in the shard.
    pub(super) fn has(self, puzzle: u64) -> bool {
        puzzle % self.of + 1 == self.index
    }
}

impl FromStr for Shard {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text
            .split_once('/')
            .and_then(|(index, of)| Self::new(index.parse().ok()?, of.parse().ok()?));
        shard.ok_or_else(|| NameError("expected I/N, with I from 1 to N".into()))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl Header {
    pub(super) fn new(
        command: String,
        options: Plan,
        contenders: Vec<Description>,
        inputs: Inputs,
        shard: Shard,
    ) -> Self {
        let now = UNIX_EPOCH + web_time::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            started: humantime::format_rfc3339_seconds(now).to_string(),
            command,
            machine: Machine::this(),
            other_machines: Vec::new(),
            options,
            contenders,
            inputs,
            shard,
        }
    }

    /// How many records the finished run has.
    pub fn expected_records(&self) -> u64 {
        let puzzles = self
            .inputs
            .puzzles
            .saturating_sub(self.shard.index - 1)
            .div_ceil(self.shard.of);
        puzzles
            .saturating_mul(u64::from(self.options.shuffles) + 1)
            .saturating_mul(self.options.trials().len() as u64)
            .saturating_mul(self.options.engines.len() as u64)
    }

    /// The side of the engine at this position.
    pub(crate) fn approach(&self, engine: usize) -> Approach {
        match self.contenders.get(engine) {
            Some(description) => description.approach,
            None => Approach::of_built_in(&self.options.engines[engine]),
        }
    }

    /// Says why a run with this header cannot be finished by one with the other, if it cannot.
    pub(super) fn check_resumes_as(&self, new: &Self) -> Result<(), Error> {
        let clock = self.options.clock();
        // No setting overcomes a changed contender, so that is said before any advice about the
        // clock.
        let obstacle = if self.options.engines == new.options.engines
            && let Some(difference) = self.contender_difference(new)
        {
            difference.into()
        } else if clock != new.options.clock() {
            message![
                format!(
                    "it measured {}, and this run would measure {}; ",
                    clock.noun(),
                    new.options.clock().noun()
                ),
                "start afresh, or finish it with ",
                Setting::Clock.at(clock)
            ]
        } else if let Some(difference) = self.difference(new) {
            difference.into()
        } else if self.shard != new.shard {
            format!("it is shard {}, not {}", self.shard, new.shard).into()
        } else if self.machine.cpu != new.machine.cpu {
            format!("it was timed on another machine: {}", self.machine).into()
        } else {
            return Ok(());
        };
        Err(ErrorKind::Invalid.because(message!["cannot resume: ", obstacle]))
    }

    /// What keeps the two from being parts of one experiment.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        if let Some(difference) = self.options.difference(&other.options) {
            return Some(difference);
        }
        if self.inputs != other.inputs {
            return Some(format!(
                "the inputs differ: other {}s, or the same under other file names",
                self.inputs.noun()
            ));
        }
        if self.version != other.version {
            return Some(format!(
                "the versions of sudolab differ: {} against {}",
                self.version, other.version
            ));
        }
        self.contender_difference(other)
    }

    fn contender_difference(&self, other: &Self) -> Option<String> {
        for (position, name) in self.options.engines.iter().enumerate() {
            let ours = self.contenders.get(position);
            let theirs = other.contenders.get(position);
            if let Some(difference) = Description::difference(name, ours, theirs) {
                return Some(difference);
            }
        }
        None
    }
}
