//! Reading and writing puzzles.

mod alphabet;
mod error;
mod lines;
mod options;
mod read;
mod write;

pub(crate) use alphabet::{Alphabet, AlphabetRange};
pub use error::ReadError;
pub use options::ReadOptions;
pub use read::Reader;
pub(crate) use read::{Entry, only_entry};
pub(crate) use write::{Form, Style, write_grid};
