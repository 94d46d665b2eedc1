//! The keys of the `sat` engine.

use std::num::NonZeroU32;
use std::sync::Arc;

use crate::base::names::NameError;
use crate::encode::{
    EncodeOptions, Encoding, Extra, OwnFormula, PairEncoding, Reduce, SumEncoding,
};
use crate::sat::cnf::Amo;
use crate::sat::{Arguments, Backend, Branching};

/// The keys of [`Engine::sat`](crate::Engine::sat). The default is varisat on the textbook's extended formula.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct SatOptions {
    pub(crate) encode: EncodeOptions,
    /// `amo=native`, in place of the encoder's scheme.
    pub(crate) is_native: bool,
    pub(crate) backend: Backend,
    pub(crate) arguments: Arguments,
    /// Clauses of the user's own, beside ours.
    pub(crate) extra: Option<Arc<Extra>>,
    /// And in place of ours.
    pub(crate) own: Option<Arc<OwnFormula>>,
    pub(crate) reuse: Option<NonZeroU32>,
}

impl SatOptions {
    /// Chooses the encoding.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self {
            encode: self.encode.encoding(encoding),
            ..self
        }
    }

    /// Chooses how "at most one" is written.
    pub fn amo(self, amo: Amo) -> Self {
        Self {
            encode: self.encode.amo(amo),
            is_native: false,
            ..self
        }
    }

    /// Hands "at most one" to the back end whole, and not as clauses. Only [`Backend::Cdcl`] takes that.
    pub fn native_amo(self) -> Self {
        Self {
            is_native: true,
            ..self.amo(Amo::Pairwise)
        }
    }

    /// Chooses how much is worked out first.
    pub fn reduce(self, reduce: Reduce) -> Self {
        Self {
            encode: self.encode.reduce(reduce),
            ..self
        }
    }

    /// Chooses how a relation between two cells is written.
    pub fn pair(self, pair: PairEncoding) -> Self {
        Self {
            encode: self.encode.pair(pair),
            ..self
        }
    }

    /// Chooses how a sum is written.
    pub fn sum(self, sum: SumEncoding) -> Self {
        Self {
            encode: self.encode.sum(sum),
            ..self
        }
    }

    /// Chooses the SAT solver.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Chooses how [`Backend::Dpll`] guesses.
    pub fn branch(mut self, branching: Branching) -> Self {
        self.arguments.branching = branching;
        self
    }

    /// Seeds `cdcl`, or an outside solver of a known name.
    pub fn seed(mut self, seed: u64) -> Self {
        self.arguments.seed = Some(seed);
        self
    }

    /// Sets the arguments that an outside solver gets before its formula.
    pub fn args(mut self, words: impl IntoIterator<Item: Into<String>>) -> Self {
        self.arguments.words = words.into_iter().map(Into::into).collect();
        self
    }

    /// Keeps one varisat or `cdcl` for this many puzzles of a batch, with their givens as assumptions.
    /// Otherwise each puzzle has a fresh one.
    pub fn reuse(self, puzzles: NonZeroU32) -> Self {
        Self {
            reuse: Some(puzzles),
            ..self
        }
    }

    /// Says why the options do not go together, if they do not.
    pub(crate) fn check(&self) -> Result<(), NameError> {
        self.encode
            .check()
            .map_err(|error| NameError(error.to_string()))?;
        let is_plain = self.encode.reduce == Reduce::None
            && matches!(self.backend, Backend::Varisat | Backend::Cdcl(_));
        if self.reuse.is_some() && !is_plain {
            return Err(NameError(
                "reuse keeps one varisat or cdcl loaded with the rules alone, so it takes no other reduce or backend"
                    .into(),
            ));
        }
        let backend = &self.backend;
        let has_our_formula = self.is_native
            || self.encode != EncodeOptions::default().max_clauses(self.encode.max_clauses);
        Err(NameError(match backend {
            _ if self.own.is_some() && has_our_formula => {
                "cnf replaces our formula, so it takes no encoding, amo, reduce, pair or sum".into()
            }
            _ if self.arguments.branching != Branching::default() && *backend != Backend::Dpll => {
                format!("branch is for dpll; {backend} has its own way")
            }
            Backend::External(program)
                if self.arguments.seed.is_some() && !program.takes_seed() =>
            {
                format!("it is not known how {backend} takes a seed; pass it with args")
            }
            Backend::Varisat | Backend::Dpll | Backend::External(_) if self.is_native => {
                format!("amo=native is no clauses, so {backend} cannot take it; only cdcl can")
            }
            _ if self.is_native && self.encode.encoding == Encoding::Binary => {
                "the binary encoding states no at-most-one, so amo=native has no meaning for it"
                    .into()
            }
            Backend::Cdcl(_) if !self.arguments.words.is_empty() => {
                "args are for an outside solver; cdcl has keys".into()
            }
            Backend::Varisat | Backend::Dpll
                if self.arguments.seed.is_some() || !self.arguments.words.is_empty() =>
            {
                format!("seed and args are for an outside solver; {backend} takes neither")
            }
            _ if self
                .arguments
                .words
                .iter()
                .any(|word| word.contains([',', '\0'])) =>
            {
                "an argument cannot hold a comma, which would end args".into()
            }
            _ => return Ok(()),
        }))
    }
}
