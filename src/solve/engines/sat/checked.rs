//! The options of the `sat` engine, once they are known to go together.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::options::{AmoChoice, SatOptions};
use crate::base::error::Error;
use crate::base::names::NameError;
use crate::base::search::Budget;
use crate::encode::numbering::Numbering;
use crate::encode::via_sat::FormulaOptions;
use crate::encode::{EncodeOptions, Encoding, Extra, Reduce};
use crate::sat::{Backend, Branching, ConfiguredBackend, misspelt_placeholder};
use crate::solve::engines::formula_file::FormulaFile;

/// A formula and a back end that can take it. Only [`Self::check`] chooses them, so an illegal mix
/// cannot be built.
#[derive(Clone, Default, PartialEq)]
pub struct SatEngine {
    source: FormulaSource,
    backend: ConfiguredBackend,
    numbering: Numbering,
    reuse: Option<NonZeroU32>,
    /// Clauses of the user's own, which go with any formula and any back end.
    pub extra: Option<Arc<Extra>>,
}

/// Where the formula for the rules comes from.
#[derive(Clone, PartialEq)]
enum FormulaSource {
    /// Our encoder writes it as clauses.
    Clauses(EncodeOptions),
    /// Our encoder writes it, and hands over each "at most one" as a set.
    WithSets(EncodeOptions),
    /// The user wrote it.
    File(FormulaFile),
}

impl Default for FormulaSource {
    fn default() -> Self {
        Self::Clauses(EncodeOptions::default())
    }
}

impl SatEngine {
    /// The error says why the options do not go together.
    pub fn check(options: SatOptions) -> Result<Self, NameError> {
        let encode = options.encode_options();
        encode
            .check()
            .map_err(|error| NameError(error.to_string()))?;
        check_reuse(&options).map_err(NameError)?;
        check_numbering(&options).map_err(NameError)?;
        Ok(Self {
            numbering: options.numbering,
            source: formula_source(&options).map_err(NameError)?,
            reuse: options.reuse,
            backend: configured_backend(options).map_err(NameError)?,
            extra: None,
        })
    }

    /// For options that sudolab has chosen itself.
    pub fn built_in(options: SatOptions) -> Self {
        Self::check(options).expect("these options go together")
    }

    /// The options from which [`Self::check`] makes this engine.
    pub fn options(&self) -> SatOptions {
        let mut options = SatOptions::default();
        match &self.source {
            &FormulaSource::Clauses(encode) => options = options.encode_with(encode),
            &FormulaSource::WithSets(encode) => options = options.encode_with(encode).native_amo(),
            FormulaSource::File(file) => options.cnf = Some(file.clone()),
        }
        match self.backend.clone() {
            ConfiguredBackend::Varisat => options.backend = Backend::Varisat,
            ConfiguredBackend::Dpll(branching) => {
                options.backend = Backend::Dpll;
                options.branch = branching;
            }
            ConfiguredBackend::Cdcl {
                options: keys,
                seed,
            } => {
                options.backend = Backend::Cdcl(keys);
                options.seed = seed;
            }
            ConfiguredBackend::External {
                program,
                seed,
                arguments,
            } => {
                options.backend = Backend::External(program);
                options.seed = seed;
                options.args = arguments;
            }
        }
        options.numbering = self.numbering;
        options.reuse = self.reuse;
        options
    }

    pub fn backend(&self) -> &ConfiguredBackend {
        &self.backend
    }

    /// For how many puzzles a solver is kept, if it is kept at all.
    pub fn reuse(&self) -> Option<NonZeroU32> {
        self.reuse
    }

    /// The user's formula for the rules, if that replaces ours.
    pub fn file(&self) -> Option<&FormulaFile> {
        match &self.source {
            FormulaSource::File(file) => Some(file),
            FormulaSource::Clauses(_) | FormulaSource::WithSets(_) => None,
        }
    }

    /// How to make a puzzle's formula, within the budget's limit on clauses. This reads the user's
    /// file, if nothing has yet.
    pub fn formula(&self, budget: &Budget) -> Result<FormulaOptions, Error> {
        let encode = match self.source {
            FormulaSource::Clauses(encode) | FormulaSource::WithSets(encode) => encode,
            FormulaSource::File(_) => EncodeOptions::default(),
        };
        Ok(FormulaOptions {
            is_native: matches!(self.source, FormulaSource::WithSets(_)),
            extra: self.extra.clone(),
            own: self.file().map(FormulaFile::formula).transpose()?,
            numbering: self.numbering,
            ..FormulaOptions::within(budget, encode)
        })
    }
}

fn check_reuse(options: &SatOptions) -> Result<(), String> {
    // A reduction depends on the givens, and the other back ends keep nothing between calls.
    let can_be_kept = options.reduce == Reduce::None
        && matches!(options.backend, Backend::Varisat | Backend::Cdcl(_));
    if options.reuse.is_some() && !can_be_kept {
        let fault = "reuse keeps one varisat or cdcl loaded with the rules alone, \
                     so it takes no other reduce or backend";
        return Err(fault.into());
    }
    Ok(())
}

fn check_numbering(options: &SatOptions) -> Result<(), String> {
    let backend = &options.backend;
    match options.numbering {
        Numbering::Dense => Ok(()),
        Numbering::Rcd if !matches!(backend, Backend::External(_)) => Err(format!(
            "numbering is for an outside solver; {backend} has its own"
        )),
        Numbering::Rcd if options.reduce != Reduce::None => Err(
            "a reduced formula is numbered without gaps, so numbering=rcd takes no reduce".into(),
        ),
        Numbering::Rcd if options.encoding == Encoding::Binary => {
            Err("the binary encoding has no variable for a cell and digit to number by rcd".into())
        }
        Numbering::Rcd => Ok(()),
        other => Err(format!(
            "a solver is given dense or rcd numbers, not {other}"
        )),
    }
}

fn formula_source(options: &SatOptions) -> Result<FormulaSource, String> {
    let backend = &options.backend;
    if let Some(file) = &options.cnf {
        if options.chooses_a_formula() {
            let fault =
                "cnf replaces our formula, so it takes no encoding, amo, reduce, pair or sum";
            return Err(fault.into());
        }
        return Ok(FormulaSource::File(file.clone()));
    }
    if options.amo != AmoChoice::Native {
        return Ok(FormulaSource::Clauses(options.encode_options()));
    }
    if !matches!(backend, Backend::Cdcl(_)) {
        return Err(format!(
            "amo=native is no clauses, so {backend} cannot take it; only cdcl can"
        ));
    }
    if options.encoding == Encoding::Binary {
        let fault =
            "the binary encoding states no at-most-one, so amo=native has no meaning for it";
        return Err(fault.into());
    }
    Ok(FormulaSource::WithSets(options.encode_options()))
}

/// Gives the back end the keys that it takes. It is an error if any other is set.
fn configured_backend(options: SatOptions) -> Result<ConfiguredBackend, String> {
    let SatOptions {
        backend,
        branch,
        seed,
        args,
        ..
    } = options;
    if branch != Branching::default() && backend != Backend::Dpll {
        return Err(format!("branch is for dpll; {backend} has its own way"));
    }
    match backend {
        Backend::Varisat | Backend::Dpll if seed.is_some() || !args.is_empty() => Err(format!(
            "seed and args are for an outside solver; {backend} takes neither"
        )),
        Backend::Varisat => Ok(ConfiguredBackend::Varisat),
        Backend::Dpll => Ok(ConfiguredBackend::Dpll(branch)),

        Backend::Cdcl(_) if !args.is_empty() => {
            Err("args are for an outside solver; cdcl has keys".into())
        }
        Backend::Cdcl(options) => Ok(ConfiguredBackend::Cdcl { options, seed }),

        Backend::External(ref program) if seed.is_some() && !program.takes_seed() => Err(format!(
            "it is not known how {backend} takes a seed; pass it with args"
        )),
        Backend::External(_)
            if let Some(fault) = args.iter().find_map(|word| misspelt_placeholder(word)) =>
        {
            Err(fault)
        }
        Backend::External(_) if args.iter().any(|word| word.contains([',', '\0'])) => {
            Err("an argument cannot hold a comma, which would end args".into())
        }
        Backend::External(program) => Ok(ConfiguredBackend::External {
            program,
            seed,
            arguments: args,
        }),
    }
}
