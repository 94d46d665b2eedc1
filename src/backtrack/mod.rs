//! The engines that work on the grid itself, from the plainest to the fastest.
//!
//! | engine | its idea |
//! |---|---|
//! | [`singles`] | Fill the forced cells, and never guess. |
//! | [`naive`] | Try each digit in the next blank. |
//! | [`mrv`] | Fill the singles, then guess where the candidates are fewest. |
//! | [`dlx`] | Exact cover, by dancing links. |
//! | [`cp`] | Propagators, failure weights and restarts. |
//! | [`fast`] | Backtracking in bit masks and vectors, for classic puzzles. |
//! | [`local`] | Local search, which never backtracks. |
//!
//! Each reports every solution to a callback, as [`crate::base::search`] describes. Except for
//! `fast`, they may assume that the givens do not clash. Their names, and what each can take, are
//! in `solve/engines`.

pub mod candidates;
pub mod cp;
pub mod dlx;
pub mod fast;
pub mod local;
pub mod mrv;
pub mod naive;
pub mod singles;

pub use self::cp::{CpOptions, Deduced, Strength, deduce};
pub use self::local::{Local, LocalOptions};
pub use self::mrv::MrvOptions;
pub use self::singles::SinglesOptions;
