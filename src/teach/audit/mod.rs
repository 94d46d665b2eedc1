//! Marking somebody's own formula for the rules.
//!
//! It is right if it accepts only valid grids (*soundness*) and every valid grid (*completeness*).
//! Each half ends in a proof, a grid that shows the fault, or an admission of what was left open. A missing rule can hide
//! behind the givens, so the rules are also marked without them, and the givens on their own.
//!
//! ```
//! use sudolab::audit::{AuditOptions, Finding, Verdict, audit};
//! use sudolab::{Budget, EncodeOptions, Encoder, Puzzle, Rules, Shape};
//!
//! // The rules of a 4×4, with the boxes forgotten.
//! let latin = Puzzle::empty(Rules::new(Shape::latin(4)?));
//! let formula = Encoder::new(&latin, EncodeOptions::default())?.to_formula();
//!
//! let marked = audit(&formula.into(), &AuditOptions::default(), &Budget::default())?;
//! assert_eq!(marked.verdict, Verdict::TooWeak);
//! assert!(matches!(&marked.soundness, Finding::Refuted(fault) if fault.broken_rule.starts_with("box")));
//! # Ok::<(), sudolab::Error>(())
//! ```

mod cluster;
mod completeness;
mod demands;
mod feedback;
mod findings;
mod givens;
mod program;
mod sheet;
mod soundness;
mod submission;

pub use self::findings::{
    Audit, Blamed, Finding, Givens, GivensVerdict, Proofs, TooStrict, TooWeak, Verdict,
};
pub use self::program::run_encoder;
pub use self::sheet::{Row, Sheet};
use self::submission::Submission;
use crate::error::{Error, ErrorKind};
use crate::numbering::{Numbering, guess_side};
use crate::puzzle::Puzzle;
use crate::search::{Budget, Meter};
use crate::text::{Cnf, ReadOptions};
use crate::wording::{Message, Setting, message};

/// The rules to prove grow as the fourth power of the side, and here take two gigabytes.
const MAX_SIDE: usize = 64;

/// What a formula is marked against. The default is the plain rules, at whatever side and in whatever
/// numbering fit the formula best.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct AuditOptions {
    puzzle: Option<Puzzle>,
    reference: Option<(Cnf, Option<Numbering>)>,
    grid: ReadOptions,
}

impl AuditOptions {
    /// Takes the rules from a puzzle, and marks the formula's givens against its. Otherwise an export that has givens
    /// is marked against the puzzle in its header.
    pub fn puzzle(self, puzzle: Puzzle) -> Self {
        Self { puzzle: Some(puzzle), ..self }
    }

    /// Adds a rule of your own: a grid is valid only if this formula accepts it too. It may state the other rules again.
    /// Unless it does, its numbering is hard to tell, and it is an error to leave that open.
    pub fn reference(self, reference: Cnf, numbering: Option<Numbering>) -> Self {
        Self { reference: Some((reference, numbering)), ..self }
    }

    /// States the numbering and, where there is no puzzle, the side, boxes and variants.
    pub fn grid(self, grid: ReadOptions) -> Self {
        Self { grid, ..self }
    }
}

/// Marks a formula, which may have auxiliary variables. Each half has the budget to itself, and one
/// that runs out is left [open](Finding::Open).
pub fn audit(file: &Cnf, options: &AuditOptions, budget: &Budget) -> Result<Audit, Error> {
    file.check_has_a_variable_for_each_digit()?;
    let (raised, grid) = (file.counted_from_zero(), &options.grid);
    let cnf = raised.as_ref().unwrap_or(file);
    let (puzzle, is_named) = options.puzzle_for(cnf)?;
    let (side, guess) = (puzzle.rules().side(), cnf.numbering(grid.numbering, &puzzle)?);
    let mut marked = match guess.doubt {
        Some(doubt) => {
            let open = Proofs::new(Finding::Open(doubt.clone()), Finding::Open(doubt.clone()));
            Audit {
                doubt: Some(doubt),
                ..Audit::of(puzzle.without_givens(), guess.numbering, open.clone(), open)
            }
        }
        None => {
            let reference = options
                .reference
                .as_ref()
                .map(|(reference, numbering)| rules_of(reference, *numbering, &puzzle))
                .transpose()?;
            let submission = Submission::new(cnf, side, guess.numbering);
            mark(&submission, guess.numbering, &puzzle, is_named, reference.as_ref(), budget)?
        }
    };
    if raised.is_some() {
        // As DIMACS it has an empty clause, or worse.
        (marked.is_zero_based, marked.verdict) = (true, Verdict::TooStrict);
    }
    Ok(marked)
}

impl AuditOptions {
    /// And whether it is a puzzle whose givens are to be marked, or only the rules.
    fn puzzle_for(&self, cnf: &Cnf) -> Result<(Puzzle, bool), Error> {
        let described = cnf.described(&self.grid).ok().flatten().map(|entry| entry.puzzle);
        let known_side = self
            .puzzle
            .as_ref()
            .or(described.as_ref())
            .map(|puzzle| puzzle.rules().side())
            .or(self.grid.side());
        let side = known_side.unwrap_or_else(|| guess_side(cnf.formula(), self.grid.numbering));
        if side > MAX_SIDE {
            return Err(ErrorKind::Unsupported
                .because(format!("the grid has side {side}; audit goes up to {MAX_SIDE}, the limit")));
        }
        Ok(
            match self.puzzle.clone().or(described.filter(|puzzle| puzzle.givens().filled().next().is_some()))
            {
                Some(puzzle) => (puzzle, true),
                None => (Puzzle::empty(self.grid.rules(side, None)?), false),
            },
        )
    }
}

/// A reference, less the puzzle's givens if it has them.
fn rules_of<'a>(
    reference: &'a Cnf,
    numbering: Option<Numbering>,
    puzzle: &Puzzle,
) -> Result<Submission<'a>, Error> {
    reference.check_has_a_variable_for_each_digit()?;
    let (side, guess, formula) =
        (puzzle.rules().side(), reference.numbering(numbering, puzzle)?, reference.formula());
    let possible =
        if guess.is_founded { vec![guess.numbering] } else { vec![Numbering::Dense, Numbering::Rcd] };
    let names_a_cell =
        |numbering: &Numbering| numbering.clauses_without_a_cell(side, formula) < formula.len();
    let numbering = match Vec::from_iter(possible.into_iter().filter(names_a_cell))[..] {
        _ if reference.counted_from_zero().is_some() => Err("has a variable 0".into()),
        [numbering] if !guess.is_founded || guess.doubt.is_none() => Ok(numbering),
        [] => Err(format!("names no cell of a {side}×{side}").into()),
        _ => Err(message!["can be read in more than one way; say ", Setting::ReferenceNumbering]),
    }
    .map_err(|fault: Message| {
        ErrorKind::Invalid.because(message![format!("the reference {} ", reference.name), fault])
    })?;
    let whole = Submission::new(reference, side, numbering);
    let givens = whole
        .units()
        .filter(|unit| unit.lit.is_positive() && puzzle.givens().get(unit.cell) == Some(unit.digit));
    Ok(whole.without(&Vec::from_iter(givens)))
}

fn mark(
    submission: &Submission,
    numbering: Numbering,
    puzzle: &Puzzle,
    is_named: bool,
    reference: Option<&Submission>,
    budget: &Budget,
) -> Result<Audit, Error> {
    let meter = &mut Meter::start(budget);
    let (units, target) =
        (givens::stated(submission, puzzle.rules(), reference, meter)?, givens::found_in(submission, puzzle));
    let (bare, rules) = (submission.without(&units), puzzle.without_givens());
    let has_givens = !units.is_empty() || target != rules;

    let accepts_all = |submission, target, meter: &mut Meter| {
        accepts_every_valid_grid(submission, target, reference, meter)
    };
    let completeness = accepts_all(submission, &target, meter)?;
    let of_rules = if has_givens { accepts_all(&bare, &rules, meter)? } else { completeness.clone() };

    let meter = &mut Meter::start(budget);
    let soundness = accepts_only_valid_grids(submission, &target, reference, meter)?;
    let rules = match has_givens {
        true => Proofs::new(accepts_only_valid_grids(&bare, &rules, reference, meter)?, of_rules),
        false => Proofs::new(soundness.clone(), of_rules),
    };
    let unexplained = units.iter().filter(|_| !is_named).map(|unit| submission.blame(unit.index)).collect();
    let givens = is_named.then(|| givens::mark(submission, &units, puzzle, &target));
    Ok(Audit {
        givens,
        unexplained,
        ..Audit::of(target, numbering, Proofs::new(soundness, completeness), rules)
    })
}

fn accepts_every_valid_grid(
    submission: &Submission,
    target: &Puzzle,
    reference: Option<&Submission>,
    meter: &mut Meter,
) -> Result<Finding<TooStrict>, Error> {
    let found = completeness::check(submission, target, reference, meter)?;
    Ok(found.map(|(grid, clauses)| TooStrict {
        grid,
        blamed: clauses.into_iter().map(|index| submission.blame(index)).collect(),
    }))
}

/// To keep a reference's rule is the other half turned round: the reference must accept every grid that the formula does.
fn accepts_only_valid_grids(
    submission: &Submission,
    target: &Puzzle,
    reference: Option<&Submission>,
    meter: &mut Meter,
) -> Result<Finding<TooWeak>, Error> {
    let usual = soundness::check(submission, target, meter);
    let Some(reference) = reference.filter(|_| !matches!(usual, Finding::Refuted(_))) else {
        return Ok(usual);
    };
    let own = completeness::check(reference, target, Some(submission), meter)?.map(|(grid, clauses)| {
        let lits = clauses.iter().take(1).flat_map(|&index| reference.formula.clause(index));
        let cells =
            lits.filter_map(|lit| Some(Numbering::Dense.meaning(reference.side, lit.var())?.0)).collect();
        let line = clauses.first().map(|&index| format!(", from its line {}", reference.blame(index).line));
        TooWeak { grid, broken_rule: format!("the reference rejects it{}", line.unwrap_or_default()), cells }
    });
    Ok(if own == Finding::Proved { usual } else { own })
}

impl Audit {
    fn of(
        target: Puzzle,
        numbering: Numbering,
        Proofs { verdict, soundness, completeness }: Proofs,
        rules: Proofs,
    ) -> Self {
        let (is_zero_based, doubt, givens, unexplained) = Default::default();
        Self {
            verdict,
            target,
            numbering,
            is_zero_based,
            doubt,
            soundness,
            completeness,
            rules,
            givens,
            unexplained,
        }
    }
}
