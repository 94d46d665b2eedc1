//! The catalogue of engines, and their names: `NAME[:key=value,...]`.

use std::fmt;
use std::str::FromStr;

use crate::direct::{Direct, MrvOptions, SinglesOptions};
use crate::encode::EncodeOptions;
use crate::error::{Error, ErrorKind};
use crate::names::{NameError, look_up, serde_as_text, unknown};
use crate::process::{join_words, split_words};
use crate::puzzle::Puzzle;
use crate::sat::Backend;
use crate::via_sat::SatOptions;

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
/// | `sat` | A formula for a SAT solver. | `encoding`, `amo`, `reduce`, `pair`, `sum`, `backend`, `seed`, `args`, `reuse` |
/// | `dpll`, `varisat` | Short for `sat:backend=…`. | Those of `sat`. |
///
/// ```
/// use sudolab::{Encoding, Engine, MrvOptions, Reduce, SatOptions};
///
/// let engine: Engine = "sat:reduce=singles,encoding=minimal".parse()?;
/// assert_eq!(engine, Engine::sat(SatOptions::default().encoding(Encoding::Minimal).reduce(Reduce::Singles))?);
/// assert_eq!(engine.to_string(), "sat:encoding=minimal,reduce=singles");
/// assert_eq!(Engine::mrv(MrvOptions::default().seed(7)).to_string(), "mrv:seed=7");
/// # Ok::<(), sudolab::NameError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Engine(pub(crate) Kind);

#[derive(Clone, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Kind {
    #[default]
    Auto,
    #[strum(transparent)]
    Direct(Direct),
    Sat(SatOptions),
}

impl Engine {
    /// The best engine for each puzzle.
    pub fn auto() -> Self {
        Self(Kind::Auto)
    }

    /// Fills forced cells, and never guesses.
    pub fn singles(options: SinglesOptions) -> Self {
        Self(Kind::Direct(Direct::Singles(options)))
    }

    /// Backtracking row by row.
    pub fn naive() -> Self {
        Self(Kind::Direct(Direct::Naive))
    }

    /// Singles, then the cell with the fewest candidates.
    pub fn mrv(options: MrvOptions) -> Self {
        Self(Kind::Direct(Direct::Mrv(options)))
    }

    /// Exact cover by dancing links.
    pub fn dlx() -> Self {
        Self(Kind::Direct(Direct::Dlx))
    }

    /// Tuned backtracking for classic 9×9.
    pub fn fast() -> Self {
        Self(Kind::Direct(Direct::Fast))
    }

    /// A formula for a SAT solver. It is an error if the options do not go together.
    pub fn sat(options: SatOptions) -> Result<Self, NameError> {
        options.check().map(|()| Self(Kind::Sat(options)))
    }

    /// Says why this engine cannot take a puzzle, if it cannot.
    pub(crate) fn accept(&self, puzzle: &Puzzle) -> Result<(), Error> {
        match self.0 {
            Kind::Direct(direct) if let Some(reason) = direct.refusal(puzzle) => {
                Err(ErrorKind::Unsupported.because(format!("{direct} {reason}; try auto, mrv or sat")))
            }
            _ => Ok(()),
        }
    }

    /// Whether counters, or a time limit, may cost this engine time. They do cost varisat.
    pub(crate) fn is_slowed_by_counting(&self) -> bool {
        matches!(self.0, Kind::Auto | Kind::Sat(SatOptions { backend: Backend::Varisat, .. }))
    }

    /// Whether what it does on one puzzle depends on those before.
    pub(crate) fn has_memory(&self) -> bool {
        matches!(self.0, Kind::Sat(SatOptions { reuse: Some(_), .. }))
    }
}

impl Kind {
    /// Every engine, with its keys at their defaults.
    fn catalogue() -> [Self; 7] {
        [
            Self::Auto,
            Self::Direct(Direct::Singles(SinglesOptions::default())),
            Self::Direct(Direct::Naive),
            Self::Direct(Direct::Mrv(MrvOptions::default())),
            Self::Direct(Direct::Dlx),
            Self::Direct(Direct::Fast),
            Self::Sat(SatOptions::default()),
        ]
    }

    fn named(name: &str) -> Result<Self, NameError> {
        look_up("engine", name, &Self::catalogue()).map_err(|_| {
            let mut names = Vec::from(Self::catalogue().map(|kind| kind.to_string()));
            names.extend([Backend::Dpll, Backend::Varisat].map(|backend| backend.to_string()));
            unknown("engine", name, &names)
        })
    }

    /// Each key, with its present value.
    fn keys(&self) -> Vec<(&'static str, String)> {
        match self {
            Self::Auto | Self::Direct(Direct::Naive | Direct::Dlx | Direct::Fast) => Vec::new(),
            Self::Direct(Direct::Singles(options)) => vec![("hidden", options.hidden_singles.to_string())],
            Self::Direct(Direct::Mrv(MrvOptions { hidden_singles, seed })) => {
                vec![
                    ("hidden", hidden_singles.to_string()),
                    ("seed", seed.map(|seed| seed.to_string()).unwrap_or_default()),
                ]
            }
            Self::Sat(SatOptions {
                encode: EncodeOptions { encoding, amo, reduce, pair, sum, .. },
                backend,
                arguments,
                reuse,
                ..
            }) => vec![
                ("encoding", encoding.to_string()),
                ("amo", amo.to_string()),
                ("reduce", reduce.to_string()),
                ("pair", pair.to_string()),
                ("sum", sum.to_string()),
                ("backend", backend.to_string()),
                ("seed", arguments.seed.map(|seed| seed.to_string()).unwrap_or_default()),
                ("args", join_words(&arguments.words)),
                ("reuse", reuse.map(|reuse| reuse.to_string()).unwrap_or_default()),
            ],
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), NameError> {
        match (self, key) {
            (Self::Direct(Direct::Singles(options)), "hidden") => {
                options.hidden_singles = parse_value(key, value, "true or false")?
            }
            (Self::Direct(Direct::Mrv(options)), "hidden") => {
                options.hidden_singles = parse_value(key, value, "true or false")?
            }
            (Self::Direct(Direct::Mrv(options)), "seed") => {
                options.seed = Some(parse_value(key, value, "a whole number")?)
            }
            (Self::Sat(options), "encoding") => options.encode.encoding = value.parse()?,
            (Self::Sat(options), "amo") => options.encode.amo = value.parse()?,
            (Self::Sat(options), "reduce") => options.encode.reduce = value.parse()?,
            (Self::Sat(options), "pair") => options.encode.pair = value.parse()?,
            (Self::Sat(options), "sum") => options.encode.sum = value.parse()?,
            (Self::Sat(options), "backend") => options.backend = value.parse()?,
            (Self::Sat(options), "seed") => {
                options.arguments.seed = Some(parse_value(key, value, "a whole number")?)
            }
            (Self::Sat(options), "args") => {
                let unclosed = || NameError(format!("found args={value}, expected every quote closed"));
                options.arguments.words = split_words(value).ok_or_else(unclosed)?
            }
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

impl FromStr for Engine {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let (mut kind, mut seen) = match look_up("engine", name, &[Backend::Dpll, Backend::Varisat]) {
            Ok(backend) => (Kind::Sat(SatOptions::default().backend(backend)), vec!["backend"]),
            Err(_) => (Kind::named(name)?, Vec::new()),
        };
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
            options.check()?;
        }
        Ok(Self(kind))
    }
}

/// The name, with the keys that are not at their defaults.
impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.0.to_string();
        let defaults = Kind::named(&name).map(|kind| kind.keys()).unwrap_or_default();
        f.write_str(&name)?;
        for (i, (key, value)) in self.0.keys().into_iter().filter(|key| !defaults.contains(key)).enumerate() {
            write!(f, "{}{key}={value}", if i == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}

serde_as_text!(Engine);
