//! The engines that work on the grid itself, from the plainest to the fastest.
//!
//! Each reports every solution to a callback, as [`crate::search`] describes. Except for `fast`,
//! they may assume that the givens do not clash.

pub mod dlx;
pub mod fast;
pub mod mrv;
pub mod naive;
pub mod singles;
