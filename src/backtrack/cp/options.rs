//! The parts of `cp`, each of which can be switched off to measure it.

use crate::base::keys::{Key, Keyed, Named};
use crate::base::names::parse_by_name;

/// How much is deduced from "all different". Each includes those before it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Strength {
    /// Naked and hidden singles.
    Singles,
    /// If a digit's places in a unit all lie in another group, it is removed from the rest of that
    /// group.
    Locked,
    /// A candidate is removed unless its unit can be filled with it. This finds every naked and
    /// hidden subset.
    Matching,
    /// A candidate is removed if trying it leads the other deductions to a contradiction.
    Probing,
}

parse_by_name!(Strength, "strength");

impl Named for Strength {}

/// The keys of [`Engine::cp`](crate::Engine::cp). By default every part is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct CpOptions {
    pub(crate) strength: Option<Strength>,
    pub(crate) implied: bool,
    pub(crate) tight: bool,
    pub(crate) weights: bool,
    pub(crate) places: bool,
    pub(crate) restarts: bool,
    pub(crate) seed: Option<u64>,
}

impl Default for CpOptions {
    fn default() -> Self {
        Self {
            strength: None,
            implied: true,
            tight: true,
            weights: true,
            places: true,
            restarts: true,
            seed: None,
        }
    }
}

impl Keyed for CpOptions {
    #[rustfmt::skip]
    const KEYS: &[Key<Self>] = &[
        Key::new("strength", |cp| &mut cp.strength, "singles, locked, matching or probing"),
        Key::new("implied",  |cp| &mut cp.implied,  "Add the sums that units imply"),
        Key::new("tight",    |cp| &mut cp.tight,    "In a long search, combine long sums"),
        Key::new("weights",  |cp| &mut cp.weights,  "Guess where the search has failed most"),
        Key::new("places",   |cp| &mut cp.places,   "Also guess between a digit's two places"),
        Key::new("restarts", |cp| &mut cp.restarts, "Take back every guess now and then"),
        Key::new("seed",     |cp| &mut cp.seed,     "Break ties at random"),
    ];
}

impl CpOptions {
    /// Chooses the strength. By default it depends on the side.
    pub fn strength(self, strength: Strength) -> Self {
        Self {
            strength: Some(strength),
            ..self
        }
    }

    /// Whether to add the sums that units imply.
    pub fn implied(self, implied: bool) -> Self {
        Self { implied, ..self }
    }

    /// Whether a long search adds and subtracts long sums, such as little killers, to find tighter ones.
    pub fn tight(self, tight: bool) -> Self {
        Self { tight, ..self }
    }

    /// Whether to guess where the search has failed most. Otherwise the guess is where the
    /// candidates are fewest.
    pub fn weights(self, weights: bool) -> Self {
        Self { weights, ..self }
    }

    /// Whether a guess may be between a digit's two places in a unit, as well as among a cell's
    /// candidates.
    pub fn places(self, places: bool) -> Self {
        Self { places, ..self }
    }

    /// Whether to take back every guess now and then, until there is a solution.
    pub fn restarts(self, restarts: bool) -> Self {
        Self { restarts, ..self }
    }

    /// Breaks ties between cells, and between digits, at random instead of by order.
    pub fn seed(self, seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }
}
