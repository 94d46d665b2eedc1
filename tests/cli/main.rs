//! The program, run as its users run it. Tests that need outside programs or data are ignored by
//! default, and run by `.ci/run`.

mod audit;
mod compare;
mod decode;
mod docs;
mod encode;
mod generate;
mod harness;
mod public_sets;
mod release;
mod solve;
mod teach;
