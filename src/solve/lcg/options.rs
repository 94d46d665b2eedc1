//! The techniques of `lcg`, each of which can be switched off to measure it.

use crate::base::keys::{Key, Keyed};

/// The keys of [`Engine::lcg`](crate::Engine::lcg). By default every technique is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct LcgOptions {
    pub(crate) learn: bool,
    pub(crate) forget: bool,
    pub(crate) sets: bool,
    pub(crate) implied: bool,
    pub(crate) locked: bool,
    pub(crate) activity: bool,
    pub(crate) places: bool,
    pub(crate) seed: Option<u64>,
}

impl Default for LcgOptions {
    fn default() -> Self {
        Self {
            learn: true,
            forget: true,
            sets: true,
            implied: true,
            locked: true,
            activity: true,
            places: true,
            seed: None,
        }
    }
}

impl Keyed for LcgOptions {
    #[rustfmt::skip]
    const KEYS: &[Key<Self>] = &[
        Key::new("learn",    |lcg| &mut lcg.learn,    "Keep each conflict's clause"),
        Key::new("forget",   |lcg| &mut lcg.forget,   "Forget the less useful learned clauses"),
        Key::new("sets",     |lcg| &mut lcg.sets,     "Give a cage a variable for its digits"),
        Key::new("implied",  |lcg| &mut lcg.implied,  "Add the sums that units imply"),
        Key::new("locked",   |lcg| &mut lcg.locked,   "Find locked candidates"),
        Key::new("activity", |lcg| &mut lcg.activity, "Guess the digits of recent conflicts"),
        Key::new("places",   |lcg| &mut lcg.places,   "Prefer a digit with few places"),
        Key::new("seed",     |lcg| &mut lcg.seed,     "Break ties at random"),
    ];
}

impl LcgOptions {
    /// Whether to keep each conflict's clause. Otherwise a conflict only reverses the last guess.
    pub fn learn(self, learn: bool) -> Self {
        Self { learn, ..self }
    }

    /// Whether to forget all but the most useful clauses now and then.
    pub fn forget(self, forget: bool) -> Self {
        Self { forget, ..self }
    }

    /// Whether cells that only a few sets of digits suit, as in a cage, get a variable for their set.
    pub fn sets(self, sets: bool) -> Self {
        Self { sets, ..self }
    }

    /// Whether to add the sums that units imply.
    pub fn implied(self, implied: bool) -> Self {
        Self { implied, ..self }
    }

    /// Whether to find locked candidates, beside singles.
    pub fn locked(self, locked: bool) -> Self {
        Self { locked, ..self }
    }

    /// Whether to guess the cells and digits that took part in recent conflicts.
    pub fn activity(self, activity: bool) -> Self {
        Self { activity, ..self }
    }

    /// Whether a digit with few places in a unit is as good a guess as a cell with few candidates.
    pub fn places(self, places: bool) -> Self {
        Self { places, ..self }
    }

    /// Breaks ties between guesses at random instead of by order.
    pub fn seed(self, seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }
}
