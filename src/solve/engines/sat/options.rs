//! The keys of the `sat` engine, as a user gives them.

use std::num::NonZeroU32;

use crate::base::error::Error;
use crate::base::keys::{Assignment, Key, KeyValue, Keyed, Named, Value, unknown_key};
use crate::base::names::NameError;
use crate::base::process::{join_words, split_words};
use crate::encode::numbering::Numbering;
use crate::encode::{EncodeOptions, Encoding, PairEncoding, Reduce, SumEncoding};
use crate::formats::text::Cnf;
use crate::sat::cnf::Amo;
use crate::sat::{Backend, Branching};
use crate::solve::engines::formula_file::FormulaFile;

/// The keys of [`Engine::sat`](crate::Engine::sat). The default is varisat on the textbook's
/// extended formula.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct SatOptions {
    pub(super) encoding: Encoding,
    pub(super) amo: AmoChoice,
    pub(super) reduce: Reduce,
    pub(super) pair: PairEncoding,
    pub(super) sum: SumEncoding,
    pub(super) backend: Backend,
    pub(super) seed: Option<u64>,
    pub(super) branch: Branching,
    pub(super) cnf: Option<FormulaFile>,
    pub(super) numbering: Numbering,
    pub(super) args: Vec<String>,
    pub(super) reuse: Option<NonZeroU32>,
}

impl Keyed for SatOptions {
    #[rustfmt::skip]
    const KEYS: &[Key<Self>] = &[
        Key::new("encoding", |sat| &mut sat.encoding, "Which variables and clauses to use"),
        Key::new("amo",      |sat| &mut sat.amo,      "How to say \"at most one\""),
        Key::new("reduce",   |sat| &mut sat.reduce,   "What to work out first"),
        Key::new("pair",     |sat| &mut sat.pair,     "How to relate two cells"),
        Key::new("sum",      |sat| &mut sat.sum,      "How to add cells up"),
        Key::new("backend",  |sat| &mut sat.backend,  "The SAT solver: built in, or a program"),
        Key::new("seed",     |sat| &mut sat.seed,     "Seed cdcl, or a known outside solver"),
        Key::new("branch",   |sat| &mut sat.branch,   "How dpll guesses"),
        Key::new("cnf",      |sat| &mut sat.cnf,      "A file with your formula for the rules"),
        Key::new("numbering", |sat| &mut sat.numbering, "A puzzle's variables for an outside solver: dense or rcd"),
        Key::new("args",     |sat| &mut sat.args,     "An outside solver's arguments, with any {input} and {output}"),
        Key::new("reuse",    |sat| &mut sat.reuse,    "Keep one solver for this many puzzles"),
    ];
}

impl SatOptions {
    /// Chooses the encoding.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Chooses how "at most one" is written.
    pub fn amo(self, amo: Amo) -> Self {
        Self {
            amo: AmoChoice::Clauses(amo),
            ..self
        }
    }

    /// Hands "at most one" to the back end whole, and not as clauses. Only [`Backend::Cdcl`] takes
    /// that.
    pub fn native_amo(self) -> Self {
        Self {
            amo: AmoChoice::Native,
            ..self
        }
    }

    /// Chooses how much is worked out first.
    pub fn reduce(self, reduce: Reduce) -> Self {
        Self { reduce, ..self }
    }

    /// Chooses how a relation between two cells is written.
    pub fn pair(self, pair: PairEncoding) -> Self {
        Self { pair, ..self }
    }

    /// Chooses how a sum is written.
    pub fn sum(self, sum: SumEncoding) -> Self {
        Self { sum, ..self }
    }

    /// Chooses the SAT solver.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Chooses how [`Backend::Dpll`] guesses.
    pub fn branch(mut self, branching: Branching) -> Self {
        self.branch = branching;
        self
    }

    /// Seeds `cdcl`, or an outside solver of a known name.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Chooses the variable numbers in which an outside solver gets a puzzle's formula: `dense` or
    /// `rcd`. A formula that is no puzzle's keeps its own.
    pub fn numbering(self, numbering: Numbering) -> Self {
        Self { numbering, ..self }
    }

    /// Sets an outside solver's arguments. In them, `{input}` stands for the path of the formula,
    /// which otherwise comes last, and `{output}` for a file from which to read the answer.
    pub fn args(mut self, words: impl IntoIterator<Item: Into<String>>) -> Self {
        self.args = words.into_iter().map(Into::into).collect();
        self
    }

    /// Keeps one varisat or `cdcl` for this many puzzles of a batch, with their givens as
    /// assumptions. Otherwise each puzzle has a fresh one.
    pub fn reuse(mut self, puzzles: NonZeroU32) -> Self {
        self.reuse = Some(puzzles);
        self
    }

    /// Takes a formula of your own for the rules, in place of ours. Each puzzle's givens are added
    /// to it. Its side and numbering are worked out. A broken grid from it, or a solution that it
    /// misses, is an error of the kind [`Wrong`](crate::ErrorKind::Wrong).
    pub fn cnf(mut self, cnf: &Cnf) -> Result<Self, Error> {
        self.cnf = Some(FormulaFile::of(cnf)?);
        Ok(self)
    }

    /// Sets the five keys that choose our formula.
    pub(crate) fn encode_with(self, encode: EncodeOptions) -> Self {
        self.encoding(encode.encoding)
            .amo(encode.amo)
            .reduce(encode.reduce)
            .pair(encode.pair)
            .sum(encode.sum)
    }

    /// Whether any of those five keys is not at its default.
    pub(crate) fn chooses_a_formula(&self) -> bool {
        self.amo == AmoChoice::Native || self.encode_options() != EncodeOptions::default()
    }

    /// The first key that is set, and is about puzzles and not about the back end.
    pub(super) fn key_for_puzzles(&self) -> Option<&'static str> {
        let backend_alone = Self {
            backend: self.backend.clone(),
            seed: self.seed,
            branch: self.branch,
            numbering: self.numbering,
            args: self.args.clone(),
            ..Self::default()
        };
        let keys = self.key_values().into_iter();
        let mut pairs = keys.zip(backend_alone.key_values());
        let (key, _) = pairs.find(|(key, alone)| key.value != alone.value)?;
        Some(key.name)
    }

    /// Under `amo=native` these are the options of the pairwise formula, which means the same.
    pub(super) fn encode_options(&self) -> EncodeOptions {
        let amo = match self.amo {
            AmoChoice::Clauses(amo) => amo,
            AmoChoice::Native => Amo::Pairwise,
        };
        EncodeOptions::default()
            .encoding(self.encoding)
            .amo(amo)
            .reduce(self.reduce)
            .pair(self.pair)
            .sum(self.sum)
    }

    /// Lists the keys of the table, with those of the back end after `backend`.
    pub(super) fn all_keys(&self) -> Vec<KeyValue> {
        let mut keys = Vec::new();
        for key in self.key_values() {
            let is_backend = key.name == "backend";
            keys.push(key);
            if is_backend && let Backend::Cdcl(cdcl) = &self.backend {
                keys.extend(cdcl.key_values());
            }
        }
        keys
    }

    pub(super) fn assign(&mut self, assignments: &[Assignment]) -> Result<(), NameError> {
        // The back end is set first, as it decides which other keys there are.
        let (backend, others): (Vec<Assignment>, Vec<Assignment>) =
            assignments.iter().partition(|each| each.key == "backend");
        for assignment in backend.into_iter().chain(others) {
            if let Some(field) = self.field(assignment.key) {
                field.read(assignment)?;
            } else if let Backend::Cdcl(cdcl) = &mut self.backend
                && let Some(field) = cdcl.field(assignment.key)
            {
                field.read(assignment)?;
            } else {
                return Err(unknown_key("sat", assignment.key, &self.all_keys()));
            }
        }
        Ok(())
    }
}

/// The value of the key `amo`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AmoChoice {
    Clauses(Amo),
    Native,
}

impl Default for AmoChoice {
    fn default() -> Self {
        Self::Clauses(Amo::default())
    }
}

impl Named for Encoding {}
impl Named for Numbering {}
impl Named for Reduce {}
impl Named for PairEncoding {}
impl Named for SumEncoding {}

impl Value for AmoChoice {
    fn text(&self) -> String {
        match self {
            Self::Clauses(amo) => amo.to_string(),
            Self::Native => "native".into(),
        }
    }

    fn read(&mut self, assignment: Assignment) -> Result<(), NameError> {
        *self = match assignment.value.parse() {
            Ok(amo) => Self::Clauses(amo),
            Err(_) if assignment.value.eq_ignore_ascii_case("native") => Self::Native,
            Err(error) => return Err(NameError(format!("{error}; cdcl also takes native"))),
        };
        Ok(())
    }
}

/// The value of `cnf`.
impl Value for Option<FormulaFile> {
    fn text(&self) -> String {
        self.as_ref().map_or("", FormulaFile::name).into()
    }

    fn read(&mut self, assignment: Assignment) -> Result<(), NameError> {
        *self = Some(FormulaFile::at(assignment.value));
        Ok(())
    }
}

/// The value of `args`, which is split into words as a shell would.
impl Value for Vec<String> {
    fn text(&self) -> String {
        join_words(self)
    }

    fn read(&mut self, assignment: Assignment) -> Result<(), NameError> {
        let words = split_words(assignment.value);
        *self = words.ok_or_else(|| assignment.expected("every quote closed"))?;
        Ok(())
    }
}

/// The value of `reuse`.
impl Value for Option<NonZeroU32> {
    fn text(&self) -> String {
        self.map(|number| number.to_string()).unwrap_or_default()
    }

    fn read(&mut self, assignment: Assignment) -> Result<(), NameError> {
        let parsed = assignment.value.parse();
        *self = Some(parsed.map_err(|_| assignment.expected("a number of puzzles, from 1"))?);
        Ok(())
    }
}
