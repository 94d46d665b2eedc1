//! [`Engine`], the public handle to any engine.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::descriptor::{Descriptor, Method};
use crate::base::error::{Error, ErrorKind};
use crate::base::keys::Assignment;
use crate::base::names::NameError;
use crate::puzzle::Puzzle;

/// A way to solve, named as on the command line: `NAME[:key=value,...]`.
///
/// Each engine has a constructor below, whose options are its keys. The names `dpll`, `cdcl` and
/// `varisat` are short for `sat:backend=…`. `sudolab solve --help` lists every engine and key.
///
/// ```
/// use sudolab::{Encoding, Engine, MrvOptions, Reduce, SatOptions};
///
/// let engine: Engine = "sat:reduce=singles,encoding=minimal".parse()?;
/// let options = SatOptions::default().encoding(Encoding::Minimal).reduce(Reduce::Singles);
/// assert_eq!(engine, Engine::sat(options)?);
/// assert_eq!(engine.to_string(), "sat:encoding=minimal,reduce=singles");
/// assert_eq!(Engine::mrv(MrvOptions::default().seed(7)).to_string(), "mrv:seed=7");
/// # Ok::<(), sudolab::NameError>(())
/// ```
#[derive(Clone)]
pub struct Engine {
    /// This is the method's own descriptor, kept at hand because a batch reads it for each puzzle.
    pub(crate) descriptor: &'static Descriptor,
    pub(crate) method: Arc<dyn Method>,
}

impl Engine {
    pub(crate) fn new(method: Arc<dyn Method>) -> Self {
        Self {
            descriptor: method.descriptor(),
            method,
        }
    }

    pub(super) fn with_keys(&self, assignments: &[Assignment]) -> Result<Self, NameError> {
        self.method.with_keys(assignments).map(Self::new)
    }

    /// The engine's method, if it is of this type.
    pub(crate) fn method_as<T: Method>(&self) -> Option<&T> {
        let method: &dyn Any = self.method.as_ref();
        method.downcast_ref()
    }

    /// Reads any file that the engine's keys name. It is read only once, however often this is
    /// called, and every clone of the engine shares it.
    pub(crate) fn read_files(&self) -> Result<(), Error> {
        if let Some(file) = self.method.formula_file() {
            file.formula()?;
        }
        Ok(())
    }

    /// Fails if this engine cannot look for so many solutions of a puzzle.
    pub(crate) fn accept(&self, puzzle: &Puzzle, limit: u64) -> Result<(), Error> {
        let name = self.descriptor.name;
        if limit > 1 && !self.descriptor.can_count() {
            return Err(ErrorKind::Unsupported.because(format!(
                "{name} finds one solution, and cannot count, list or compare them; \
                 try auto, cp or cdcl"
            )));
        }
        if let Some(reason) = self.method.refusal(puzzle) {
            let message = format!("{name} {reason}; try auto, mrv or sat");
            return Err(ErrorKind::Unsupported.because(message));
        }
        self.read_files()
    }

    /// The value of its key `seed`, if it has that key and the key is set.
    pub(crate) fn seed(&self) -> Option<u64> {
        let keys = self.method.keys();
        let key = keys.iter().find(|key| key.name == "seed")?;
        key.value.parse().ok()
    }

    /// A copy with this seed. An engine that takes no seed, or has one already, stays as it is.
    pub(crate) fn seeded(&self, seed: u64) -> Self {
        if self.seed().is_some() {
            return self.clone();
        }
        let assignment = Assignment {
            key: "seed",
            value: &seed.to_string(),
        };
        let seeded = self.with_keys(&[assignment]);
        seeded.unwrap_or_else(|_| self.clone())
    }
}

/// The name, with the keys that are not at their defaults.
impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.descriptor.printed_name())?;
        let mut separator = ':';
        for key in self.method.keys() {
            if key.value != key.default {
                write!(f, "{separator}{}={}", key.name, key.value)?;
                separator = ',';
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Engine").field(&self.to_string()).finish()
    }
}

impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        self.method.equals(other.method.as_ref())
    }
}

impl Eq for Engine {}
