//! Why a formula cannot be made.

use crate::base::error::{Error, ErrorKind};
use crate::base::wording::{Message, Setting, message};

/// A formula that cannot be made. The message says why, and the way round it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EncodeError(pub(crate) Message);

impl EncodeError {
    pub(crate) fn from_error(error: Error) -> Self {
        Self(error.message().clone())
    }

    pub(crate) fn too_large(limit: u64) -> Self {
        Self(message![
            format!("the formula has more than {limit} clauses, the limit; "),
            "shrink it with reduce=singles or amo=product, or raise ",
            Setting::MaxClauses
        ])
    }
}

impl From<EncodeError> for Error {
    fn from(EncodeError(message): EncodeError) -> Self {
        ErrorKind::Unsupported.because(message)
    }
}
