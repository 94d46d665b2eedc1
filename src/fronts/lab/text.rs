//! A text that the page sends, such as a puzzle, a formula or a solver's output.

use serde::Deserialize;

use super::limits::{MOST_FILE_BYTES, check_side, too_large};
use crate::base::error::Error;
use crate::formats::text::{Entry, ReadOptions, Reader};
use crate::solve::sets;

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Text {
    /// The text itself, or the name of a built-in puzzle or set.
    Typed(String),
    /// A file comes as it was saved, for the library to decode.
    File(Vec<u8>),
}

impl Text {
    pub fn bytes(&self) -> Result<&[u8], Error> {
        let bytes = match self {
            Self::Typed(text) => match sets::named_by(text) {
                Some(name) => sets::text(name)?.as_bytes(),
                None => text.as_bytes(),
            },
            Self::File(bytes) => bytes,
        };
        if bytes.len() > MOST_FILE_BYTES {
            return Err(too_large());
        }
        Ok(bytes)
    }

    /// The puzzle as it was read. The lab works on drafts, so it goes on without any text that it
    /// could not read, which the board's key shows.
    pub fn entry(&self) -> Result<Entry, Error> {
        let mut entry = self.whole_entry()?;
        entry.puzzle = entry.puzzle.as_read();
        Ok(entry)
    }

    /// The puzzle with the parts of its text that were not read, and may be rules.
    pub fn whole_entry(&self) -> Result<Entry, Error> {
        let entry = Reader::new(self.bytes()?, ReadOptions::default()).only()?;
        check_side(entry.puzzle.rules().side())?;
        Ok(entry)
    }
}
