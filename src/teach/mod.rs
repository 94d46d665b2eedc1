//! Showing how and why. Everything here runs the real encoders and solvers, and stores no answer.

pub mod audit;
pub mod course;
pub mod explain;
pub mod player;
pub mod propagate;
pub mod prove;
#[cfg(test)]
mod tests;
pub mod trace;
mod words;
