//! The error of both readers: that of a formula, and that of a solver's answer.

/// What is wrong with a file, and where. Both numbers count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DimacsError {
    pub line: u64,
    pub column: usize,
    pub message: String,
}

impl DimacsError {
    /// An error that is about a whole line.
    pub(super) fn at(line: u64, message: impl Into<String>) -> Self {
        Self {
            line,
            column: 1,
            message: message.into(),
        }
    }
}
