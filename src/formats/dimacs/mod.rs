//! Between a puzzle's formula and a DIMACS file, in both directions.
//!
//! `export` writes our formula as `export_options` ask, and `summary` counts its parts. `directory`
//! writes many formulas, and lists each as `manifest` describes. `own` takes a user's file as the
//! formula for the rules. `graph` reads the other DIMACS format, for graphs.

mod directory;
mod export;
mod export_options;
mod graph;
mod manifest;
mod own;
mod summary;

pub use self::directory::ExportDirectory;
pub use self::export::Export;
pub use self::export_options::ExportOptions;
pub use self::manifest::{Expected, ManifestRow};
pub use self::summary::{Family, Summary};
