//! What a reader passed over that might have mattered.

use serde::Serialize;

use crate::wording::{Message, Wording, display_as_text};

/// A part of a text that was not used, and is not known to be harmless: a title that names a variant,
/// say, or an unknown key. [`Reader::on_note`](crate::Reader::on_note) hears of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Note {
    pub(super) line: u64,
    pub(super) message: Message,
}

impl Note {
    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What went unused, in a front's own words.
    pub fn text(&self, wording: &Wording) -> String {
        self.message.text(wording)
    }
}

display_as_text!(Note);
