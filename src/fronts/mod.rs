//! The ways in for people: the command line, the lab in a browser, and Python.
//!
//! A front turns its input into the library's values, makes one call, and shows the result. It
//! decides nothing, so all three give the same answers.

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(any(feature = "cli", feature = "web"))]
mod keywords;
#[cfg(any(feature = "cli", feature = "web"))]
mod lab;
#[cfg(feature = "python")]
mod python;
