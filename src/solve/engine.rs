//! The catalogue of engines, and their names: `NAME[:key=value,...]`.

use std::fmt;
use std::str::FromStr;

use crate::cnf::Formula;
use crate::direct::mrv;
use crate::encode::{EncodeOptions, Reduce};
use crate::names::{NameError, look_up, unknown};
use crate::sat::Backend;
use crate::via_sat;

/// A way to solve, named as on the command line.
///
/// | name | what it is | keys |
/// |---|---|---|
/// | `auto` | The default: the best engine for the puzzle. | |
/// | `singles` | Fills forced cells, and never guesses. | `hidden` |
/// | `naive` | Backtracking row by row. | |
/// | `mrv` | Singles, then the cell with the fewest candidates. | `hidden`, `seed` |
/// | `dlx` | Exact cover by dancing links. | |
/// | `fast` | Tuned backtracking for classic 9×9. | |
/// | `sat` | A formula for a SAT solver. | `encoding`, `amo`, `reduce`, `backend`, `reuse` |
///
/// ```
/// let engine: sudolab::Engine = "sat:reduce=singles,encoding=minimal".parse()?;
/// assert_eq!(engine.to_string(), "sat:encoding=minimal,reduce=singles");
/// # Ok::<(), sudolab::NameError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Engine(pub(crate) Kind);

#[derive(Clone, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Kind {
    #[default]
    Auto,
    Singles {
        hidden: bool,
    },
    Naive,
    Mrv(mrv::Options),
    Dlx,
    Fast,
    Sat(via_sat::Options),
}

impl Kind {
    /// Every engine, with its keys at their defaults.
    fn catalogue() -> [Self; 7] {
        [
            Self::Auto,
            Self::Singles { hidden: false },
            Self::Naive,
            Self::Mrv(mrv::Options::default()),
            Self::Dlx,
            Self::Fast,
            Self::Sat(via_sat::Options::default()),
        ]
    }

    /// Each key, with its present value.
    fn keys(&self) -> Vec<(&'static str, String)> {
        match self {
            Self::Auto | Self::Naive | Self::Dlx | Self::Fast => Vec::new(),
            Self::Singles { hidden } => vec![("hidden", hidden.to_string())],
            Self::Mrv(mrv::Options { hidden_singles, seed }) => {
                vec![
                    ("hidden", hidden_singles.to_string()),
                    ("seed", seed.map(|seed| seed.to_string()).unwrap_or_default()),
                ]
            }
            Self::Sat(via_sat::Options {
                encode: EncodeOptions { encoding, amo, reduce, .. },
                backend,
                reuse,
                ..
            }) => vec![
                ("encoding", encoding.to_string()),
                ("amo", amo.to_string()),
                ("reduce", reduce.to_string()),
                ("backend", backend.to_string()),
                ("reuse", reuse.map(|reuse| reuse.to_string()).unwrap_or_default()),
            ],
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), NameError> {
        match (self, key) {
            (Self::Singles { hidden }, "hidden") => *hidden = parse_value(key, value, "true or false")?,
            (Self::Mrv(options), "hidden") => {
                options.hidden_singles = parse_value(key, value, "true or false")?
            }
            (Self::Mrv(options), "seed") => options.seed = Some(parse_value(key, value, "a whole number")?),
            (Self::Sat(options), "encoding") => options.encode.encoding = value.parse()?,
            (Self::Sat(options), "amo") => options.encode.amo = value.parse()?,
            (Self::Sat(options), "reduce") => options.encode.reduce = value.parse()?,
            (Self::Sat(options), "backend") => options.backend = value.parse()?,
            (Self::Sat(options), "reuse") => {
                options.reuse = Some(parse_value(key, value, "a number of puzzles, from 1")?)
            }
            (kind, _) => {
                let keys: Vec<&str> = kind.keys().into_iter().map(|(key, _)| key).collect();
                return Err(if keys.is_empty() {
                    NameError(format!("{kind} takes no keys, but was given {key:?}"))
                } else {
                    unknown(&format!("key of {kind}"), key, &keys)
                });
            }
        }
        Ok(())
    }
}

fn parse_value<T: FromStr>(key: &str, value: &str, expected: &str) -> Result<T, NameError> {
    value.parse().map_err(|_| NameError(format!("found {key}={value}, expected {expected}")))
}

impl Engine {
    /// Whether counters, or a time limit, may cost this engine time. They do cost varisat.
    pub(crate) fn is_slowed_by_counting(&self) -> bool {
        matches!(self.0, Kind::Auto | Kind::Sat(via_sat::Options { backend: Backend::Varisat, .. }))
    }

    /// Whether what it does on one puzzle depends on those before.
    pub(crate) fn has_memory(&self) -> bool {
        matches!(self.0, Kind::Sat(via_sat::Options { reuse: Some(_), .. }))
    }

    /// The engine with clauses of the user's own, if it can take them. `auto` then picks SAT.
    pub(crate) fn with_extra_clauses(&self, extra: Formula) -> Option<Self> {
        let options = match &self.0 {
            Kind::Auto => via_sat::Options {
                encode: EncodeOptions::default().reduce(Reduce::Singles),
                ..Default::default()
            },
            Kind::Sat(options) => options.clone(),
            _ => return None,
        };
        Some(Self(Kind::Sat(via_sat::Options { extra: Some(extra.into()), ..options })))
    }
}

impl FromStr for Engine {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let mut kind = look_up("engine", name, &Kind::catalogue())?;
        let mut seen = Vec::new();
        for setting in settings.split(',').map(str::trim).filter(|setting| !setting.is_empty()) {
            let (key, value) = setting
                .split_once('=')
                .ok_or_else(|| NameError(format!("found {setting:?}, expected key=value")))?;
            if seen.contains(&key) {
                return Err(NameError(format!("the key {key:?} is given twice")));
            }
            seen.push(key);
            kind.set(key.trim(), value.trim())?;
        }
        if let Kind::Sat(options) = &kind {
            options.check().map_err(NameError)?;
        }
        Ok(Self(kind))
    }
}

/// The name, with the keys that are not at their defaults.
impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.0.to_string();
        let defaults =
            look_up("engine", &name, &Kind::catalogue()).map(|kind| kind.keys()).unwrap_or_default();
        f.write_str(&name)?;
        for (i, (key, value)) in self.0.keys().into_iter().filter(|key| !defaults.contains(key)).enumerate() {
            write!(f, "{}{key}={value}", if i == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}
