//! A leftover that may be a rule, as a reader reports it.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::base::wording::{Message, Setting, Wording, display_as_text, message, quote_phrase};
use crate::puzzle::Variant;

/// A part of a text that was not read, and may state a rule: a title that names a variant, say, or a drawing.
/// [`Reader::on_note`](crate::Reader::on_note) hears of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub(super) line: u64,
    /// The leftover, as the text has it.
    pub(super) leftover: String,
    /// The rules for the whole grid that it names.
    pub(super) variants: Vec<Variant>,
}

impl Note {
    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What went unread, in a front's own words.
    pub fn text(&self, wording: &Wording) -> String {
        let advice = match self.variants.first() {
            Some(variant) => message!["; to apply it, say ", Setting::Variant.at(variant)],
            None => Message::default(),
        };
        let found = format!(
            "{} may state a rule, which is not applied",
            quote_phrase(&self.leftover)
        );
        wording.spell(message![found, advice])
    }
}

display_as_text!(Note);

impl Serialize for Note {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Note", 2)?;
        fields.serialize_field("line", &self.line)?;
        fields.serialize_field("message", &self.to_string())?;
        fields.end()
    }
}
