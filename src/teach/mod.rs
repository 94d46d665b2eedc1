//! Showing how and why. Everything here runs the real encoders and solvers, and stores no answer.

pub mod audit;
pub mod profile;
pub mod propagate;
