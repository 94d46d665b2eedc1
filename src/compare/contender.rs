//! Who can take part in a comparison.

use std::fmt;
use std::str::FromStr;

use crate::names::NameError;
use crate::solve::Engine;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contender {
    Engine(Engine),
    /// Somebody's own solver: `cmd:PROGRAM ARGS`, split into words as a shell would, but run by none.
    Program {
        text: String,
        words: Vec<String>,
    },
}

impl FromStr for Contender {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let Some(command) = text.strip_prefix("cmd:") else { return text.parse().map(Self::Engine) };
        match shlex::split(command).filter(|words| !words.is_empty()) {
            Some(words) => Ok(Self::Program { text: super::printable(text), words }),
            None => Err(NameError(
                "expected a program and its arguments after cmd:, with every quote closed".into(),
            )),
        }
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Engine(engine) => engine.fmt(f),
            Self::Program { text, .. } => f.write_str(text),
        }
    }
}
