//! From a puzzle to clauses, and from a model back to a grid.
//!
//! A SAT solver knows only variables that are true or false, and clauses over them. An *encoding*
//! therefore makes two choices: what the variables mean, and which clauses state the rules.
//!
//! ```text
//! puzzle ─→ variables ─→ clauses for the groups ─┬─→ sink ─→ SAT solver ─→ model ─→ grid
//!                        clauses for the rest   ─┤
//!                        clauses for the givens ─┘
//! ```
//!
//! Read the files in this order:
//!
//! 1. `options` lists the choices that a user has.
//! 2. `variables` gives each cell its variables.
//! 3. `one_hot` says "no digit repeats" as the textbooks do. `triad` adds variables so that unit
//!    propagation deduces more, and `binary` saves variables and deduces less.
//! 4. `primitives` states every other rule, as pairs, sums and automata.
//! 5. `encoder` calls those in turn, and adds the givens.
//! 6. `decode` reads the grid out of a model, and has it checked.
//! 7. `via_sat` joins it all to a SAT solver, which makes the `sat` engine.
//!
//! The encodings write through `clauses` into a `sink`, which may store the clauses, count them or
//! print them. So solving, counting and export all run the same code. Each clause has an `origin`,
//! the rule that it states, from which `narrator` and `excerpt` explain it in words.
//!
//! The rest deals with clauses that a user wrote. `numbering` says what their variables mean,
//! `extra` adds them to ours, and `own` puts them in the place of ours.

mod binary;
mod clauses;
mod decode;
mod encoder;
mod error;
#[cfg(any(feature = "cli", feature = "web"))]
pub(crate) mod excerpt;
mod extra;
mod narrator;
pub mod numbering;
mod one_hot;
mod options;
mod origin;
mod own;
mod places;
mod primitives;
mod sink;
#[cfg(test)]
mod tests;
mod triad;
mod variables;
pub mod via_sat;
#[cfg(test)]
mod worked_examples;

pub use self::decode::DecodeError;
pub(crate) use self::decode::{checked, fill_grid};
pub use self::encoder::Encoder;
pub(crate) use self::encoder::Part;
pub use self::error::EncodeError;
pub(crate) use self::extra::Extra;
pub(crate) use self::narrator::{NarratedFormula, Narrator, literal_in_words};
pub use self::options::{EncodeOptions, Encoding, PairEncoding, Reduce, SumEncoding};
pub(crate) use self::origin::{Auxiliary, Origin};
pub(crate) use self::own::OwnFormula;
pub(crate) use self::sink::{OriginSink, Stopped};
