//! Reading and writing puzzles.

mod alphabet;
mod cnf_header;
mod error;
mod json_line;
mod lines;
mod options;
mod pretty;
mod read;
#[cfg(test)]
mod tests;
mod variant_file;
mod write;

pub(crate) use alphabet::{Alphabet, AlphabetRange};
pub(crate) use cnf_header::{CnfHeader, Condition};
pub use error::ReadError;
pub(crate) use error::plural;
pub(crate) use json_line::JsonLine;
pub(crate) use lines::Lines;
pub use options::ReadOptions;
pub(crate) use pretty::{Mark, draw};
pub use read::Reader;
pub(crate) use read::{Entry, only_entry};
pub(crate) use variant_file::to_variant_file;
pub(crate) use write::{Form, Style, as_line, write_grid};
