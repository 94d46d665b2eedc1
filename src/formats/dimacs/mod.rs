//! Between a puzzle's formula and a DIMACS file, in both directions.

mod export;
mod own;

pub use self::export::{Export, ExportOptions, Family, Summary};
