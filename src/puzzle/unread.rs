//! What a puzzle's text said that may be a further rule.

use super::{Grid, Variant};
use crate::base::wording::quote_phrase;

/// The leftovers of a text that may state a rule which the reader could not read.
///
/// A puzzle carries them, so that they are neither lost when it is written out, nor overlooked when
/// it is solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unread {
    /// The leftovers, as the text has them. There is at least one.
    pub leftovers: Vec<String>,
    /// The rules for the whole grid that they name, which a solution can be checked against.
    pub variants: Vec<Variant>,
    /// The solution that the text stores. It may have blanks.
    pub solution: Option<Grid>,
}

impl Unread {
    /// Quotes the first few leftovers, for a message.
    pub fn quoted(&self) -> String {
        const MOST_QUOTED: usize = 3;
        let first: Vec<String> = self
            .leftovers
            .iter()
            .take(MOST_QUOTED)
            .map(|text| quote_phrase(text))
            .collect();
        first.join(" or ")
    }
}
