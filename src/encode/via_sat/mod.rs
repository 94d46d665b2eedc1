//! Solving through a SAT solver: encode, load, solve and decode. To count, forbid the grid that was
//! found, and solve again.
//!
//! | file | its job |
//! |---|---|
//! | `options`, `input` | Which formula a back end gets, and making it. |
//! | `loaded` | A fresh solver for one puzzle. |
//! | `renumbered` | Other variable numbers, for an outside solver. |
//! | `reuse` | One solver for many puzzles. |
//! | `stats` | The formula's size, and where the time went. |

mod input;
mod loaded;
mod options;
mod renumbered;
mod reuse;
mod stats;

pub use self::loaded::Loaded;
pub use self::options::FormulaOptions;
pub use self::reuse::{Reuse, ReusedSolver};
pub use self::stats::{SatStats, timed};
