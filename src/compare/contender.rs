//! Who can take part in a comparison.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::own_engine::OwnEngine;
use crate::names::NameError;
use crate::process::split_words;
use crate::solve::Engine;
use crate::wording::printable;

/// A baseline, a textbook engine and the best one of each kind.
#[cfg(feature = "cli")]
pub(crate) const DEFAULT_ENGINES: [&str; 9] = [
    "naive",
    "mrv",
    "dlx",
    "fast",
    "sat:encoding=minimal",
    "sat",
    "sat:reduce=singles",
    "cp",
    "cdcl:amo=native,reduce=singles",
];

/// An [`Engine`], an [`OwnEngine`], or an outside program.
///
/// It parses from an engine's name, or from `cmd:PROGRAM ARGS`. Such a program reads a grid and prints
/// its solution, both as in Baekjoon 2580. The command is split into words as a shell would, but run
/// by none. On Windows a backslash is kept.
#[derive(Clone)]
pub struct Contender {
    name: String,
    pub(super) kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    BuiltIn(Engine),
    Own(Arc<dyn OwnEngine>),
    Program(Vec<String>),
}

impl Contender {
    /// An engine of your own, under a name. A report counts a name that starts with `sat:` on SAT's
    /// side, and any other of your own as backtracking.
    pub fn own(name: &str, engine: impl OwnEngine + 'static) -> Self {
        Self { name: printable(name), kind: Kind::Own(Arc::new(engine)) }
    }

    /// Whether it is an outside program.
    pub fn is_program(&self) -> bool {
        matches!(self.kind, Kind::Program(_))
    }
}

impl From<Engine> for Contender {
    fn from(engine: Engine) -> Self {
        Self { name: printable(&engine.to_string()), kind: Kind::BuiltIn(engine) }
    }
}

impl FromStr for Contender {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let Some(command) = text.strip_prefix("cmd:") else { return text.parse::<Engine>().map(Self::from) };
        match split_words(command).filter(|words| !words.is_empty()) {
            Some(words) => Ok(Self { name: printable(text), kind: Kind::Program(words) }),
            None => Err(NameError(
                "expected a program and its arguments after cmd:, with every quote closed".into(),
            )),
        }
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl fmt::Debug for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Contender").field(&self.name).finish()
    }
}
