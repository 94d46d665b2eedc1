//! What every other folder builds on. Nothing here knows about Sudoku or about SAT.
//!
//! | part | its job |
//! |---|---|
//! | [`names`] | Looks up a name that a user typed, and suggests one if it is misspelt. |
//! | [`keys`] | Reads and prints the `key=value` options of an engine, from a table. |
//! | [`wording`] | Builds messages that each front can put into its own words. |
//! | [`search`] | Holds a search to its budget, and counts and times its work. |
//! | [`error`] | The library's general error. |
//! | [`process`] | Runs an outside program under a limit, and leaves nothing behind. |

pub mod error;
pub mod keys;
pub mod names;
pub mod process;
pub mod search;
pub mod wording;
