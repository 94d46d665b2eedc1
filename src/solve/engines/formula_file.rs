//! The file that `sat:cnf=FILE` names.

use std::fs::File;
use std::sync::{Arc, OnceLock};

use crate::base::error::{Error, ErrorKind};
use crate::base::wording::printable;
use crate::encode::OwnFormula;
use crate::formats::text::Cnf;

/// A user's formula that may not have been read yet. The file is read once, when it is first
/// needed, and clones share the result.
#[derive(Clone, Debug)]
pub struct FormulaFile {
    name: String,
    /// Whether the name is a path. Otherwise the formula was handed over already read.
    is_path: bool,
    content: Arc<OnceLock<Result<Arc<OwnFormula>, Error>>>,
}

impl FormulaFile {
    /// Notes the path, and does not open it.
    pub fn at(path: &str) -> Self {
        Self {
            name: path.into(),
            is_path: true,
            content: Arc::default(),
        }
    }

    /// Takes a formula that has been read already.
    pub fn of(cnf: &Cnf) -> Result<Self, Error> {
        let formula = OwnFormula::new(cnf, None)?;
        Ok(Self {
            name: formula.name.clone(),
            is_path: false,
            content: Arc::new(OnceLock::from(Ok(formula))),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// A file that cannot be used is an error of the kind `Invalid`, like any other bad key.
    pub fn formula(&self) -> Result<Arc<OwnFormula>, Error> {
        let read = || read_formula(&self.name).map_err(as_invalid);
        self.content.get_or_init(read).clone()
    }
}

fn read_formula(path: &str) -> Result<Arc<OwnFormula>, Error> {
    let cannot_read = format!("cannot read {}", printable(path));
    let file = File::open(path).map_err(|error| Error::from(error).about(cannot_read))?;
    OwnFormula::new(&Cnf::read(file, path)?, None)
}

fn as_invalid(error: Error) -> Error {
    ErrorKind::Invalid.because(error.message().clone())
}

/// Two paths are compared as text, so that whether they have been read makes no difference.
impl PartialEq for FormulaFile {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && self.is_path == other.is_path
            && (self.is_path || self.content == other.content)
    }
}

impl Eq for FormulaFile {}
