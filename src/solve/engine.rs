//! The catalogue of engines, and their names: `NAME[:key=value,...]`.

use std::fmt;
use std::fs::File;
use std::str::FromStr;

use crate::backtrack::{CpOptions, Direct, LocalOptions, MrvOptions, SinglesOptions};
use crate::base::error::{Error, ErrorKind};
use crate::base::names::{NameError, look_up, serde_as_text, unknown};
use crate::base::process::{join_words, split_words};
use crate::base::wording::printable;
use crate::encode::EncodeOptions;
use crate::encode::via_sat::SatOptions;
use crate::formats::text::Cnf;
use crate::puzzle::Puzzle;
use crate::sat::Backend;
use crate::sat::cdcl::CdclOptions;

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
/// | `cp` | Constraint programming. | `strength`, `implied`, `weights`, `places`, `restarts`, `seed` |
/// | `local` | Local search, for large grids. It cannot count. | `seed` |
/// | `sat` | A formula for a SAT solver. | `encoding`, `amo`, `reduce`, `pair`, `sum`, `backend`, `seed`, `args`, `reuse`, `branch`; and `cnf`, whose file is read when the name is parsed |
/// | `dpll`, `varisat`, `cdcl` | Short for `sat:backend=…`. | Those of `sat`; for `cdcl`, also those of [`CdclOptions`](crate::CdclOptions). |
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

    /// Constraint programming: strong propagation, failure weights and restarts.
    pub fn cp(options: CpOptions) -> Self {
        Self(Kind::Direct(Direct::Cp(options)))
    }

    /// Local search. It finds one solution or gives up, and cannot count.
    pub fn local(options: LocalOptions) -> Self {
        Self(Kind::Direct(Direct::Local(options)))
    }

    /// A formula for a SAT solver. It is an error if the options do not go together.
    pub fn sat(options: SatOptions) -> Result<Self, NameError> {
        options.check().map(|()| Self(Kind::Sat(options)))
    }

    /// For a `sat` engine, these options in place of any that it has left at their defaults. It is an error
    /// if both choose a formula.
    #[cfg(feature = "cli")]
    pub(crate) fn with_formula(self, encode: EncodeOptions) -> Result<Self, NameError> {
        let Kind::Sat(options) = self.0 else {
            return Ok(self);
        };
        let plain = EncodeOptions::default();
        let encode = match (
            options.encode == plain && !options.is_native,
            encode == plain.max_clauses(encode.max_clauses),
        ) {
            (_, true) => options.encode.max_clauses(encode.max_clauses),
            (true, false) => encode,
            (false, false) => {
                return Err(NameError(
                    "choose the formula by the engine's keys or by flags, not by both; each flag is also a key, as in cdcl:amo=native,pair=order".into(),
                ));
            }
        };
        Self::sat(SatOptions { encode, ..options })
    }

    /// Says why this engine cannot look for so many solutions of a puzzle, if it cannot.
    pub(crate) fn accept(&self, puzzle: &Puzzle, limit: u64) -> Result<(), Error> {
        match self.0 {
            Kind::Direct(Direct::Local(_)) if limit > 1 => Err(ErrorKind::Unsupported.because(
                "local finds one solution, and cannot count, list or compare them; try auto, cp or cdcl",
            )),
            Kind::Direct(direct) if let Some(reason) = direct.refusal(puzzle) => {
                Err(ErrorKind::Unsupported.because(format!("{direct} {reason}; try auto, mrv or sat")))
            }
            _ => Ok(()),
        }
    }

    /// Whether counters, or a time limit, may cost this engine time. They do cost varisat, which `auto` uses
    /// for classic puzzles.
    pub(crate) fn is_slowed_by_counting(&self, puzzle: &Puzzle) -> bool {
        match self.0 {
            Kind::Auto => puzzle.as_classic().is_some(),
            Kind::Sat(SatOptions {
                backend: Backend::Varisat,
                ..
            }) => true,
            _ => false,
        }
    }

    /// With this seed, if it takes one and has none of its own; and the seed that it then has.
    pub(crate) fn seeded(&self, seed: Option<u64>) -> (Self, Option<u64>) {
        let mut kind = self.0.clone();
        let seed = kind.seed().and_then(|own| {
            *own = own.or(seed);
            *own
        });
        match &kind {
            Kind::Sat(options) if options.check().is_err() => (self.clone(), None),
            _ => (Self(kind), seed),
        }
    }

    /// Whether what it does on one puzzle depends on those before.
    pub(crate) fn has_memory(&self) -> bool {
        matches!(self.0, Kind::Sat(SatOptions { reuse: Some(_), .. }))
    }
}

impl Kind {
    /// Every engine, with its keys at their defaults.
    fn catalogue() -> [Self; 9] {
        [
            Self::Auto,
            Self::Direct(Direct::Singles(SinglesOptions::default())),
            Self::Direct(Direct::Naive),
            Self::Direct(Direct::Mrv(MrvOptions::default())),
            Self::Direct(Direct::Dlx),
            Self::Direct(Direct::Fast),
            Self::Direct(Direct::Cp(CpOptions::default())),
            Self::Direct(Direct::Local(LocalOptions::default())),
            Self::Sat(SatOptions::default()),
        ]
    }

    fn named(name: &str) -> Result<Self, NameError> {
        look_up("engine", name, &Self::catalogue()).map_err(|_| {
            let mut names = Vec::from(Self::catalogue().map(|kind| kind.to_string()));
            names.extend(Backend::built_in().map(|backend| backend.to_string()));
            unknown("engine", name, &names)
        })
    }

    /// The keys that are true or false, each with its switch.
    fn switches(&mut self) -> Vec<(&'static str, &mut bool)> {
        match self {
            Self::Direct(
                Direct::Singles(SinglesOptions { hidden_singles })
                | Direct::Mrv(MrvOptions { hidden_singles, .. }),
            ) => {
                vec![("hidden", hidden_singles)]
            }
            Self::Direct(Direct::Cp(options)) => options.switches().into(),
            Self::Sat(SatOptions {
                backend: Backend::Cdcl(options),
                ..
            }) => options.switches().into(),
            _ => Vec::new(),
        }
    }

    fn seed(&mut self) -> Option<&mut Option<u64>> {
        match self {
            Self::Direct(
                Direct::Mrv(MrvOptions { seed, .. })
                | Direct::Cp(CpOptions { seed, .. })
                | Direct::Local(LocalOptions { seed }),
            ) => Some(seed),
            Self::Sat(options) => Some(&mut options.arguments.seed),
            _ => None,
        }
    }

    /// Each key, with its present value.
    fn keys(&self) -> Vec<(&'static str, String)> {
        fn shown(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let mut keys = match self {
            Self::Direct(Direct::Cp(options)) => vec![("strength", shown(options.strength))],
            Self::Sat(SatOptions {
                encode:
                    EncodeOptions {
                        encoding,
                        amo,
                        reduce,
                        pair,
                        sum,
                        ..
                    },
                backend,
                is_native,
                ..
            }) => vec![
                ("encoding", encoding.to_string()),
                (
                    "amo",
                    if *is_native {
                        "native".into()
                    } else {
                        amo.to_string()
                    },
                ),
                ("reduce", reduce.to_string()),
                ("pair", pair.to_string()),
                ("sum", sum.to_string()),
                ("backend", backend.to_string()),
            ],
            _ => Vec::new(),
        };
        let mut copy = self.clone();
        keys.extend(
            copy.switches()
                .into_iter()
                .map(|(key, is_on)| (key, is_on.to_string())),
        );
        keys.extend(copy.seed().map(|seed| ("seed", shown(*seed))));
        if let Self::Sat(SatOptions {
            arguments,
            reuse,
            own,
            ..
        }) = self
        {
            keys.extend([
                ("branch", arguments.branching.to_string()),
                ("cnf", shown(own.as_ref().map(|own| &own.name))),
            ]);
            keys.extend([
                ("args", join_words(&arguments.words)),
                ("reuse", shown(*reuse)),
            ]);
        }
        keys
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), NameError> {
        if let Some((_, switch)) = self.switches().into_iter().find(|&(name, _)| name == key) {
            *switch = parse_value(key, value, "true or false")?;
            return Ok(());
        } else if let Some(seed) = self.seed().filter(|_| key == "seed") {
            *seed = Some(parse_value(key, value, "a whole number")?);
            return Ok(());
        }
        match (self, key) {
            (Self::Direct(Direct::Cp(options)), "strength") => {
                options.strength = Some(value.parse()?)
            }
            (Self::Sat(options), "encoding") => options.encode.encoding = value.parse()?,
            (Self::Sat(options), "amo") if value.eq_ignore_ascii_case("native") => {
                options.is_native = true
            }
            (Self::Sat(options), "amo") => {
                let or_native =
                    |NameError(error)| NameError(format!("{error}; cdcl also takes native"));
                options.encode.amo = value.parse().map_err(or_native)?
            }
            (Self::Sat(options), "reduce") => options.encode.reduce = value.parse()?,
            (Self::Sat(options), "pair") => options.encode.pair = value.parse()?,
            (Self::Sat(options), "sum") => options.encode.sum = value.parse()?,
            (Self::Sat(options), "backend") => options.backend = value.parse()?,
            (Self::Sat(options), "branch") => options.arguments.branching = value.parse()?,
            (Self::Sat(options), "cnf") => {
                let file = File::open(value).map_err(|error| {
                    NameError(format!("cannot read {}: {error}", printable(value)))
                })?;
                let with_file = Cnf::read(file, value).and_then(|cnf| options.clone().cnf(&cnf));
                *options = with_file.map_err(|error| NameError(error.to_string()))?
            }
            (Self::Sat(options), "args") => {
                let unclosed =
                    || NameError(format!("found args={value}, expected every quote closed"));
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
    value
        .parse()
        .map_err(|_| NameError(format!("found {key}={value}, expected {expected}")))
}

impl FromStr for Engine {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        Self::parse(text, |_, _| Ok(()))
    }
}

impl Engine {
    /// An engine that reads no file and runs no program, with formulas of at most so many clauses.
    #[cfg(any(feature = "cli", feature = "web"))]
    pub(crate) fn self_contained(text: &str, max_clauses: u64) -> Result<Self, NameError> {
        let mut engine = Self::parse(text, |key, value| match key {
            "backend" => look_up("built-in back end", value, &Backend::built_in()).map(drop),
            "cnf" | "args" => Err(NameError(format!(
                "{key}= needs a file or a program, and so the command line"
            ))),
            _ => Ok(()),
        })?;
        if let Kind::Sat(options) = &mut engine.0 {
            options.encode.max_clauses = max_clauses;
        }
        Ok(engine)
    }

    /// `admit` sees each key and its value before they have any effect.
    fn parse(
        text: &str,
        admit: fn(&str, &str) -> Result<(), NameError>,
    ) -> Result<Self, NameError> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let (mut kind, mut seen) = match look_up("engine", name, &Backend::built_in()) {
            Ok(backend) => (
                Kind::Sat(SatOptions::default().backend(backend)),
                vec!["backend"],
            ),
            Err(_) => (Kind::named(name)?, Vec::new()),
        };
        // The back end says which other keys there are.
        let mut settings = Vec::from_iter(
            settings
                .split(',')
                .map(str::trim)
                .filter(|setting| !setting.is_empty()),
        );
        settings.sort_by_key(|setting| !setting.starts_with("backend"));
        for setting in settings {
            let (key, value) = setting
                .split_once('=')
                .ok_or_else(|| NameError(format!("found {setting:?}, expected key=value")))?;
            if seen.contains(&key) {
                return Err(NameError(format!("the key {key:?} is given twice")));
            }
            seen.push(key);
            admit(key.trim(), value.trim())?;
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
        let mut defaults = Kind::named(&name)
            .map(|kind| kind.keys())
            .unwrap_or_default();
        if matches!(self.0, Kind::Sat(_)) {
            let mut cdcl = CdclOptions::default();
            defaults.extend(cdcl.switches().map(|(key, is_on)| (key, is_on.to_string())));
        }
        f.write_str(&name)?;
        for (i, (key, value)) in self
            .0
            .keys()
            .into_iter()
            .filter(|key| !defaults.contains(key))
            .enumerate()
        {
            write!(f, "{}{key}={value}", if i == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}

serde_as_text!(Engine);
