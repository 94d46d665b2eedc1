//! New puzzles. Within a release, the same seed gives the same ones on any machine.
//!
//! ```
//! use sudolab::generate::{Generator, Symmetry};
//! use sudolab::{Budget, Count, Rules, Solver};
//!
//! let generator = Generator::new(Rules::classic()).seed(1).symmetry(Symmetry::Rotate180);
//! let puzzle = generator.puzzle(0, &Budget::default())?;
//! assert_eq!(puzzle, generator.puzzle(0, &Budget::default())?);
//! assert_eq!(Solver::default().count(&puzzle, 2)?, Count::Exactly(1));
//! # Ok::<(), sudolab::Error>(())
//! ```

// Start with `generator`. It gets a grid from `full_grid`, which builds large ones with `pattern`
// and `stir`. Then `thin_out` or `fill` chooses the givens.
#[cfg(feature = "cli")]
mod batch;
mod equivalents;
mod fill;
mod full_grid;
mod generator;
mod pattern;
mod random;
mod shuffle;
mod stir;
mod symmetry;
mod thin_out;

pub use self::equivalents::Equivalents;
#[cfg(test)]
pub(crate) use self::full_grid::full_grid;
pub use self::generator::{Generator, Sample};
pub(crate) use self::random::random_source;
pub(crate) use self::shuffle::shuffle;
pub use self::shuffle::shuffled;
pub use self::symmetry::Symmetry;
pub use super::canonical::canonical;
