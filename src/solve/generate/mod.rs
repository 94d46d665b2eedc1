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

// Start with `draw`, which makes one puzzle to an `order`, and names the files for its steps. Its grid
// comes from `full_grid`, with the help of `pattern` and `stir`. `redraw` repeats a draw until
// the order is met, and `series` makes many puzzles.
mod batch;
mod climb;
mod clues;
mod counter;
mod draw;
mod effort;
mod equivalents;
mod fill;
mod full_grid;
mod generator;
mod order;
mod pattern;
mod random;
mod redraw;
mod sample;
mod series;
mod shuffle;
mod stir;
mod symmetry;
#[cfg(test)]
mod tests;
mod thin_out;

pub use self::clues::ClueKind;
pub use self::effort::effort;
pub use self::equivalents::Equivalents;
#[cfg(test)]
pub(crate) use self::full_grid::full_grid;
pub use self::generator::Generator;
pub(crate) use self::random::random_source;
pub use self::sample::Sample;
pub use self::series::Labels;
pub(crate) use self::shuffle::shuffle;
pub use self::shuffle::shuffled;
pub use self::symmetry::Symmetry;
pub use super::canonical::canonical;
