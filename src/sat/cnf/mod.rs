//! Boolean formulas in conjunctive normal form. Knows no Sudoku.
//!
//! A **literal** is a variable or its negation. A **clause** is true if one of its literals is, and
//! a **formula** if all of its clauses are. A clause of one literal is a **unit clause**. A
//! **model** is a value for each variable that makes the formula true.
//!
//! | file | what it holds |
//! |---|---|
//! | `lit`, `variables`, `model` | Variables and literals, sets of variables, and values for them. |
//! | `sink`, `formula` | What an encoder writes its clauses to, and clauses in memory. |
//! | `named` | A formula with named variables, for a problem of your own. |
//! | `amo` | Seven ways to say "at most one of these is true". |
//! | `propagate` | Unit propagation. |
//! | `dimacs` | The text formats of a formula and of a solver's answer. |
//! | `compact`, `auxiliaries`, `contradiction` | Tools for reading a formula that somebody else has written. |

mod amo;
pub(crate) mod auxiliaries;
mod compact;
mod contradiction;
pub(crate) mod dimacs;
mod formula;
mod lit;
mod model;
mod named;
mod propagate;
mod sink;
mod variables;

pub use amo::Amo;
pub(crate) use compact::{Compact, Renumbering};
pub(crate) use contradiction::plain_contradiction;
pub use formula::Formula;
pub(crate) use lit::{FreshVars, bits_for};
pub use lit::{Lit, Var};
pub use model::Model;
pub use named::NamedFormula;
pub(crate) use propagate::{Conflict, PropagationStep, Propagator};
pub use sink::ClauseSink;
pub(crate) use sink::Size;
pub use variables::Variables;
