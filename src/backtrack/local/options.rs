//! The keys of the `local` engine.

/// The keys of [`Engine::local`](crate::Engine::local).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct LocalOptions {
    pub(crate) seed: Option<u64>,
}

impl LocalOptions {
    /// Chooses the random walk.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed) }
    }
}
