//! The round trip through any SAT solver: a puzzle to a DIMACS file, and the solver's answer back to
//! a checked grid.
//!
//! ```
//! use sudolab::dimacs::{Cnf, Export, ExportOptions, SolverOutput, decode};
//! use sudolab::{EncodeOptions, Outcome, ReadOptions, Reduce};
//!
//! let puzzle = sudolab::sets::puzzle("small-several")?;
//! let options = EncodeOptions::default().reduce(Reduce::Singles);
//! let file = Export::new(&puzzle, options, ExportOptions::default())?.to_string();
//!
//! // Later, and elsewhere: the file says what its variables mean.
//! let cnf: Cnf = file.parse()?;
//! let answer: SolverOutput = "s SATISFIABLE\nv 1 -2 -3 4 -5 6 7 -8 -9 10 11 -12 13 -14 -15 16 0".parse()?;
//! let decoded = decode(&answer, Some(&cnf), &ReadOptions::default())?;
//! assert_eq!(decoded.entry.puzzle(), &puzzle);
//! assert!(matches!(decoded.outcome, Ok(Outcome::Solved(_))));
//! # Ok::<(), sudolab::Error>(())
//! ```

mod decode;
mod unsatisfiable;
mod variable_map;

pub use self::decode::{Decoded, decode, decode_within};
pub use crate::cnf::dimacs::SolverOutput;
pub use crate::encode::{Export, ExportOptions, Family, Summary};
pub use crate::numbering::{LinearNumbering, Numbering};
pub use crate::text::Cnf;
