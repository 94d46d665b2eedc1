//! The techniques of the `cdcl` back end, each of which can be switched off to measure it.

use crate::base::keys::{Key, Keyed};

/// The keys of [`Backend::Cdcl`](crate::Backend::Cdcl). By default every technique is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct CdclOptions {
    pub(crate) learn: bool,
    pub(crate) activity: bool,
    pub(crate) places: bool,
    pub(crate) belief: bool,
    pub(crate) phases: bool,
    pub(crate) shorten: bool,
    pub(crate) minimize: bool,
    pub(crate) restarts: bool,
    pub(crate) forget: bool,
}

impl Default for CdclOptions {
    fn default() -> Self {
        Self {
            learn: true,
            activity: true,
            places: true,
            belief: true,
            phases: true,
            shorten: true,
            minimize: true,
            restarts: true,
            forget: true,
        }
    }
}

impl Keyed for CdclOptions {
    #[rustfmt::skip]
    const KEYS: &[Key<Self>] = &[
        Key::new("learn",    |cdcl| &mut cdcl.learn,    "Keep each conflict's clause"),
        Key::new("activity", |cdcl| &mut cdcl.activity, "Decide on variables of recent conflicts"),
        Key::new("places",   |cdcl| &mut cdcl.places,   "Prefer few alternatives, with amo=native"),
        Key::new("belief",   |cdcl| &mut cdcl.belief,   "Prefer likely literals, with amo=native"),
        Key::new("phases",   |cdcl| &mut cdcl.phases,   "Reuse the values that came furthest"),
        Key::new("shorten",  |cdcl| &mut cdcl.shorten,  "Replace literals by their common cause"),
        Key::new("minimize", |cdcl| &mut cdcl.minimize, "Drop literals that the others imply"),
        Key::new("restarts", |cdcl| &mut cdcl.restarts, "Take back every decision now and then"),
        Key::new("forget",   |cdcl| &mut cdcl.forget,   "Forget the less useful learned clauses"),
    ];
}

impl CdclOptions {
    /// Whether a conflict's clause goes on to propagate. Otherwise it serves only for its own jump
    /// back.
    pub fn learn(self, learn: bool) -> Self {
        Self { learn, ..self }
    }

    /// Whether to decide on the variables of recent conflicts. Otherwise their order never changes.
    pub fn activity(self, activity: bool) -> Self {
        Self { activity, ..self }
    }

    /// Whether to prefer a cell with few candidates, or a digit with few places. It needs `amo=native`.
    pub fn places(self, places: bool) -> Self {
        Self { places, ..self }
    }

    /// Whether to prefer the literals that belief propagation finds likely. It needs `amo=native`, and runs
    /// only if there are more than 1,024 sets.
    pub fn belief(self, belief: bool) -> Self {
        Self { belief, ..self }
    }

    /// Whether a decision gives a variable the value that it had when the search last came
    /// furthest.
    pub fn phases(self, phases: bool) -> Self {
        Self { phases, ..self }
    }

    /// Whether a learned clause names, in place of several literals, the one that implied them all.
    pub fn shorten(self, shorten: bool) -> Self {
        Self { shorten, ..self }
    }

    /// Whether to drop from a learned clause the literals that the others imply.
    pub fn minimize(self, minimize: bool) -> Self {
        Self { minimize, ..self }
    }

    /// Whether to take back every decision now and then.
    pub fn restarts(self, restarts: bool) -> Self {
        Self { restarts, ..self }
    }

    /// Whether to forget the less useful learned clauses now and then.
    pub fn forget(self, forget: bool) -> Self {
        Self { forget, ..self }
    }

    /// The default options, and then those with each technique in turn switched off.
    #[cfg(test)]
    pub(crate) fn with_each_technique_off() -> Vec<Self> {
        let mut all = vec![Self::default()];
        for key in Self::KEYS {
            let mut options = Self::default();
            let off = crate::base::keys::Assignment {
                key: key.name,
                value: "false",
            };
            (key.field)(&mut options).read(off).unwrap();
            all.push(options);
        }
        all
    }
}
