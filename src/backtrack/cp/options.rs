//! The parts of `cp`, each of which can be switched off to measure it.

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
    /// A digit whose places in a unit all lie in another group goes from the rest of that group.
    Locked,
    /// A candidate goes unless its unit can be filled with it. This finds every naked and hidden subset.
    Matching,
    /// A candidate goes if trying it leads the others to a contradiction.
    Probing,
}

parse_by_name!(Strength, "strength");

/// The keys of [`Engine::cp`](crate::Engine::cp). By default every part is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct CpOptions {
    pub(crate) strength: Option<Strength>,
    pub(crate) implied: bool,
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
            weights: true,
            places: true,
            restarts: true,
            seed: None,
        }
    }
}

impl CpOptions {
    /// With every part off it makes the very guesses that `mrv` does, if the rules only forbid repeats.
    pub(crate) const PLAIN: Self = Self {
        strength: Some(Strength::Singles),
        implied: false,
        weights: false,
        places: false,
        restarts: false,
        seed: None,
    };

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

    /// Whether to guess where the search has failed most. Otherwise it is where the candidates are fewest.
    pub fn weights(self, weights: bool) -> Self {
        Self { weights, ..self }
    }

    /// Whether a guess may be between a digit's two places in a unit, as well as among a cell's candidates.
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

    /// Each key that is true or false, with its switch.
    pub(crate) fn switches(&mut self) -> [(&'static str, &mut bool); 4] {
        let Self {
            implied,
            weights,
            places,
            restarts,
            ..
        } = self;
        [
            ("implied", implied),
            ("weights", weights),
            ("places", places),
            ("restarts", restarts),
        ]
    }
}
