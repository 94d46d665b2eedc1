//! Where random numbers come from.
//!
//! ChaCha gives the same numbers on every machine, and has many independent *streams* for one seed.
//! Each item of a series gets its own stream, so items can be made in any order, on any thread.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

/// Returns the random numbers for the item at `index` of a series.
pub fn random_source(seed: u64, index: u64) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(index);
    random
}
