//! Text for people: messages, numbers and tables.
//!
//! The library names no flag. Where a message points to a setting that would help, it holds a
//! [`Setting`], and each front spells that in its own way through a [`Wording`].

mod message;
mod numbers;
mod table;
mod untrusted;

pub(crate) use message::{Call, Message, display_as_text, message};
pub use message::{Setting, Wording};
pub(crate) use numbers::{duration, hexadecimal, plural, ratio, thousands};
pub(crate) use table::plain_table;
pub(crate) use untrusted::{printable, quote, quote_phrase, spreadsheet_text};
