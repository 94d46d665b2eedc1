//! Reading and writing puzzles as text.
//!
//! A [`Reader`] turns a text in any [`Format`] into [`Entry`] values. An entry is a puzzle together
//! with the `Style` in which its text wrote it, so that a [`Writer`] can answer in the same style,
//! or in any [`Form`] that is asked for. Every form but a drawing reads back as the same puzzle.
//!
//! | job | files |
//! |---|---|
//! | reading puzzles | `read` (start there), `lines`, `options`, `format`, `note`, `error` |
//! | writing them | `writer`, `style`, `pretty` |
//! | what both sides use | `entry`, `alphabet` |
//! | our own formats, which hold every rule | `variant_file`, `constraint_keys`, `json_line` |
//! | writing f-puzzles JSON and links | `fpuzzles_file`, `ruleset` |
//! | formulas in DIMACS | `cnf_file`, `cnf_header` |
//! | matching answers with their puzzles | `pairing` |

mod alphabet;
mod cnf_file;
mod cnf_header;
mod constraint_keys;
mod entry;
mod error;
mod format;
mod fpuzzles_file;
mod json_line;
mod lines;
mod note;
mod options;
mod pairing;
mod pretty;
mod read;
mod ruleset;
mod style;
#[cfg(test)]
mod tests;
mod variant_file;
mod writer;

pub(crate) use alphabet::{Alphabet, AlphabetRange};
pub use cnf_file::Cnf;
pub(crate) use cnf_header::{CnfHeader, Condition};
pub use entry::Entry;
pub use error::ReadError;
pub use format::Format;
pub(crate) use json_line::JsonLine;
#[cfg(feature = "cli")]
pub(crate) use json_line::Rating;
pub(crate) use lines::{Line, LineLimit, Lines};
pub use note::Note;
pub use options::ReadOptions;
pub use pairing::{Pair, Pairs};
pub(crate) use pretty::{Mark, draw, picture, picture_in};
pub use read::Reader;
#[cfg(feature = "cli")]
pub(crate) use read::is_link;
pub(crate) use style::{Layout, Style, as_line, write_grid};
#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) use variant_file::RuleKeys;
pub(crate) use variant_file::to_variant_file;
pub use writer::{Form, StandIn, Writer};
