//! What a run was: its options, inputs and machine. This is the first line of `results.jsonl`.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Case;
use crate::names::parse_by_name;
use crate::text::to_variant_file;

pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub format: u32,
    pub version: String,
    pub started: String,
    pub command: String,
    pub machine: Machine,
    /// In merged results: the machines of the other shards, where they differ.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_machines: Vec<Machine>,
    pub options: Plan,
    pub inputs: Inputs,
    pub shard: Shard,
}

/// What the engines are asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Mode {
    First,
    Unique,
}

parse_by_name!(Mode, "mode");

/// Everything that can change a result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub engines: Vec<String>,
    pub mode: Mode,
    pub timeout_seconds: f64,
    pub max_steps: Option<u64>,
    pub max_clauses: u64,
    pub repeats: Option<u32>,
    pub shuffles: u32,
    pub seed: u64,
}

impl Plan {
    pub fn timeout(&self) -> Duration {
        Duration::from_secs_f64(self.timeout_seconds)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs {
    pub puzzles: u64,
    /// The SHA-256 of the puzzles in order, each with its set's name.
    pub fingerprint: String,
}

impl Inputs {
    pub fn of(cases: &[Case]) -> Self {
        let mut hasher = Sha256::new();
        for case in cases {
            hasher.update(format!("{}\n{}", case.set, to_variant_file(&case.puzzle)));
        }
        Self {
            puzzles: cases.len() as u64,
            fingerprint: hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    pub cpu: String,
    pub cores: usize,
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

/// Every `of`th puzzle, starting with the `index`th, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub of: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, of: 1 };

    pub fn is_valid(self) -> bool {
        (1..=self.of).contains(&self.index)
    }

    pub fn has(self, puzzle: u64) -> bool {
        puzzle % self.of + 1 == self.index
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text
            .split_once('/')
            .and_then(|(index, of)| Some(Self { index: index.parse().ok()?, of: of.parse().ok()? }));
        shard.filter(|shard| shard.is_valid()).ok_or("expected I/N, with I from 1 to N")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl Header {
    pub fn new(command: String, options: Plan, inputs: Inputs, shard: Shard) -> Self {
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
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
            .saturating_mul(self.options.engines.len() as u64)
    }

    /// What keeps the two from being parts of one experiment.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let options = |header: &Self| {
            serde_json::to_value(&header.options)
                .ok()
                .and_then(|value| value.as_object().cloned())
                .unwrap_or_default()
        };
        let (ours, theirs) = (options(self), options(other));
        if let Some((name, value)) = ours.iter().find(|&(name, value)| theirs.get(name) != Some(value)) {
            Some(format!("the options differ: {name} is {value} against {}", theirs[name]))
        } else if self.inputs != other.inputs {
            Some("the inputs differ: other puzzles, or the same under other file names".into())
        } else {
            (self.version != other.version).then(|| {
                format!("the versions of sudolab differ: {} against {}", self.version, other.version)
            })
        }
    }
}
