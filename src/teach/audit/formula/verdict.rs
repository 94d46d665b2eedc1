//! The words in which every audit gives its result: a finding for each half, and one verdict.

use serde::Serialize;

use crate::base::error::{Error, ErrorKind};
use crate::base::search::GaveUp;
use crate::sat::cnf::Lit;

/// The verdict on a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// It is proved right.
    Equivalent,
    /// It accepts what it should reject, such as a broken grid, and may be too strict as well.
    TooWeak,
    /// It rejects what it should accept, such as a valid grid.
    TooStrict,
    /// No fault was found, and no proof.
    Undecided,
    /// A solver would refuse the file, or read it otherwise.
    Malformed,
}

/// The result of one half of an audit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding<Fault> {
    /// This half holds.
    Proved,
    /// It does not, as this shows.
    Refuted(Fault),
    /// Neither is known. The text says what was tried.
    Open(String),
}

/// A clause, as the file has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Blamed {
    /// The line on which it ends.
    pub line: u64,
    /// Its literals.
    pub literals: Vec<Lit>,
}

impl<Fault> Finding<Fault> {
    /// Makes a finding of a search for a fault. If its budget ran out, that is noted in `limit`,
    /// and `why` puts it into words.
    pub(crate) fn of(
        search: Result<Option<Fault>, Error>,
        limit: &mut Option<GaveUp>,
        why: fn(GaveUp) -> String,
    ) -> Result<Self, Error> {
        match search {
            Ok(Some(fault)) => Ok(Self::Refuted(fault)),
            Ok(None) => Ok(Self::Proved),
            Err(error) => Ok(Self::Open(why(note_limit(error, limit)?))),
        }
    }

    pub(crate) fn is_proved(&self) -> bool {
        matches!(self, Self::Proved)
    }

    pub(crate) fn fault(&self) -> Option<&Fault> {
        if let Self::Refuted(fault) = self {
            Some(fault)
        } else {
            None
        }
    }
}

impl Verdict {
    /// Whether it is a pass. Returns `None` if it is undecided.
    pub fn passes(self) -> Option<bool> {
        match self {
            Self::Equivalent => Some(true),
            Self::TooWeak | Self::TooStrict | Self::Malformed => Some(false),
            Self::Undecided => None,
        }
    }

    pub(crate) fn of<Weak, Strict>(
        soundness: &Finding<Weak>,
        completeness: &Finding<Strict>,
    ) -> Self {
        match (soundness, completeness) {
            (Finding::Proved, Finding::Proved) => Self::Equivalent,
            (Finding::Refuted(_), _) => Self::TooWeak,
            (_, Finding::Refuted(_)) => Self::TooStrict,
            _ => Self::Undecided,
        }
    }

    /// Returns the verdict on a whole, from those on its parts. The gravest fault decides.
    pub(crate) fn worst(parts: &[Self]) -> Self {
        let gravest_first = [
            Self::Malformed,
            Self::TooWeak,
            Self::TooStrict,
            Self::Undecided,
        ];
        for fault in gravest_first {
            if parts.contains(&fault) {
                return fault;
            }
        }
        Self::Equivalent
    }
}

/// Running out of budget is no error of an audit's. So this keeps the first such limit in `limit`,
/// and returns it. Any other error is passed on.
pub fn note_limit(error: Error, limit: &mut Option<GaveUp>) -> Result<GaveUp, Error> {
    let ErrorKind::GaveUp(reason) = error.kind() else {
        return Err(error);
    };
    limit.get_or_insert(reason);
    Ok(reason)
}
