//! What a run was: its options, inputs and machine. This is the first line of `results.jsonl`.

use std::fmt;
use std::num::NonZeroU16;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::cases::Cases;
use crate::error::{Error, ErrorKind};
use crate::names::{NameError, parse_by_name};
use crate::text::to_variant_file;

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
}

impl Plan {
    /// The values that a record's `trial` takes.
    pub(crate) fn trials(&self) -> RangeInclusive<u16> {
        self.seeds.map_or(0..=0, |seeds| 1..=seeds.get())
    }

    pub(super) fn timeout(&self) -> Duration {
        Duration::from_secs_f64(self.timeout_seconds)
    }
}

/// The puzzles of a run, in brief.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Inputs {
    /// How many there are, without their copies.
    pub puzzles: u64,
    /// The SHA-256 of the puzzles in order, each with its set's name.
    pub fingerprint: String,
}

impl Inputs {
    pub(super) fn of(cases: &Cases) -> Self {
        let mut hasher = Sha256::new();
        for case in cases.iter() {
            hasher.update(format!("{}\n{}", case.set, to_variant_file(&case.puzzle)));
        }
        Self {
            puzzles: cases.len() as u64,
            fingerprint: hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect(),
        }
    }
}

/// The computer that a run was timed on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Machine {
    /// The processor's name.
    pub cpu: String,
    /// How many cores the run could use.
    pub cores: usize,
    /// The operating system and architecture.
    pub system: String,
}

impl Machine {
    fn this() -> Self {
        let cpu_info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model = cpu_info
            .lines()
            .find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.trim()));
        Self {
            cpu: model.unwrap_or("unknown CPU").into(),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} cores, {}", self.cpu, self.cores, self.system)
    }
}

/// A share of a run's puzzles. As text, `2/8` is every 8th puzzle, starting with the 2nd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "StoredShard")]
pub struct Shard {
    pub(crate) index: u64,
    pub(crate) of: u64,
}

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

    pub(super) fn has(self, puzzle: u64) -> bool {
        puzzle % self.of + 1 == self.index
    }
}

impl FromStr for Shard {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard =
            text.split_once('/').and_then(|(index, of)| Self::new(index.parse().ok()?, of.parse().ok()?));
        shard.ok_or_else(|| NameError("expected I/N, with I from 1 to N".into()))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl Header {
    pub(super) fn new(command: String, options: Plan, inputs: Inputs, shard: Shard) -> Self {
        let now = UNIX_EPOCH + web_time::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            started: humantime::format_rfc3339_seconds(now).to_string(),
            command,
            machine: Machine::this(),
            other_machines: Vec::new(),
            options,
            inputs,
            shard,
        }
    }

    /// How many records the finished run has.
    pub fn expected_records(&self) -> u64 {
        let puzzles = self.inputs.puzzles.saturating_sub(self.shard.index - 1).div_ceil(self.shard.of);
        puzzles
            .saturating_mul(u64::from(self.options.shuffles) + 1)
            .saturating_mul(self.options.trials().len() as u64)
            .saturating_mul(self.options.engines.len() as u64)
    }

    /// Says why a run with this header cannot be finished by one with the other, if it cannot.
    pub(super) fn check_resumes_as(&self, new: &Self) -> Result<(), Error> {
        let shards =
            (self.shard != new.shard).then(|| format!("it is shard {}, not {}", self.shard, new.shard));
        let machines = (self.machine.cpu != new.machine.cpu)
            .then(|| format!("it was timed on another machine: {}", self.machine));
        match self.difference(new).or(shards).or(machines) {
            Some(difference) => Err(ErrorKind::Invalid.because(format!("cannot resume: {difference}"))),
            None => Ok(()),
        }
    }

    /// What keeps the two from being parts of one experiment.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let options = |header: &Self| {
            serde_json::to_value(&header.options)
                .ok()
                .and_then(|value| value.as_object().cloned())
                .unwrap_or_default()
        };
        let (ours, theirs) = (options(self), options(other));
        if let Some(name) = ours.keys().chain(theirs.keys()).find(|&name| ours.get(name) != theirs.get(name))
        {
            let [ours, theirs] =
                [&ours, &theirs].map(|options| options.get(name).cloned().unwrap_or_default());
            Some(format!("the options differ: {name} is {ours} against {theirs}"))
        } else if self.inputs != other.inputs {
            Some("the inputs differ: other puzzles, or the same under other file names".into())
        } else {
            (self.version != other.version).then(|| {
                format!("the versions of sudolab differ: {} against {}", self.version, other.version)
            })
        }
    }
}
