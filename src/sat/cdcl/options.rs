//! The techniques of the `cdcl` back end, each of which can be switched off to measure it.

/// The keys of [`Backend::Cdcl`](crate::Backend::Cdcl). By default every technique is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct CdclOptions {
    pub(crate) learn: bool,
    pub(crate) activity: bool,
    pub(crate) belief: bool,
    pub(crate) phases: bool,
    pub(crate) shorten: bool,
    pub(crate) minimize: bool,
    pub(crate) restarts: bool,
    pub(crate) forget: bool,
}

impl Default for CdclOptions {
    fn default() -> Self {
        let on = true;
        Self {
            learn: on,
            activity: on,
            belief: on,
            phases: on,
            shorten: on,
            minimize: on,
            restarts: on,
            forget: on,
        }
    }
}

impl CdclOptions {
    /// Whether a conflict's clause goes on to propagate. Otherwise it serves only for its own jump back.
    pub fn learn(self, learn: bool) -> Self {
        Self { learn, ..self }
    }

    /// Whether to decide on the variables of recent conflicts. Otherwise their order never changes.
    pub fn activity(self, activity: bool) -> Self {
        Self { activity, ..self }
    }

    /// Whether to prefer the literals that belief propagation finds likely. It needs `amo=native`.
    pub fn belief(self, belief: bool) -> Self {
        Self { belief, ..self }
    }

    /// Whether a decision gives a variable the value that it had when the search last came furthest.
    pub fn phases(self, phases: bool) -> Self {
        Self { phases, ..self }
    }

    /// Whether a learned clause names, in place of a literal, the one literal that implied it.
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

    /// Each key, with its switch.
    pub(crate) fn switches(&mut self) -> [(&'static str, &mut bool); 8] {
        let Self {
            learn,
            activity,
            belief,
            phases,
            shorten,
            minimize,
            restarts,
            forget,
        } = self;
        [
            ("learn", learn),
            ("activity", activity),
            ("belief", belief),
            ("phases", phases),
            ("shorten", shorten),
            ("minimize", minimize),
            ("restarts", restarts),
            ("forget", forget),
        ]
    }
}
