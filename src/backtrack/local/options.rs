//! The keys of the `local` engine.

use crate::base::keys::{Key, Keyed};

/// The keys of [`Engine::local`](crate::Engine::local).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct LocalOptions {
    pub(crate) seed: Option<u64>,
}

impl Keyed for LocalOptions {
    #[rustfmt::skip]
    const KEYS: &[Key<Self>] = &[
        Key::new("seed", |local| &mut local.seed, "Choose the random walk"),
    ];
}

impl LocalOptions {
    /// Chooses the random walk.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed) }
    }
}
