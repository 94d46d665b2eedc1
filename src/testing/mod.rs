//! What the tests of every layer share: random puzzles, and a few settings.

mod constraints;
mod puzzles;
mod settings;

pub use self::constraints::{constraint_kept_by, random_constraint};
pub use self::puzzles::{classic_puzzles, modern_puzzles, puzzle, variant_puzzles};
pub use self::settings::{no_results, seeded, simd_levels, unlimited};
