//! What a formula is marked against, and how severely.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use super::submission::Submission;
use crate::base::error::{Error, ErrorKind};
use crate::base::wording::{Message, Setting, message};
use crate::encode::numbering::{Doubt, Numbering, guess_side};
use crate::formats::text::{Cnf, ReadOptions};
use crate::puzzle::{Puzzle, Rules, Shape};

/// The rules to prove grow as the fourth power of the side.
const MAX_SIDE: usize = 64;

/// What a formula is marked against. By default an export is marked against its own puzzle, and any other formula
/// against the plain rules, at whatever side and in whatever numbering fit it best.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct AuditOptions {
    /// If it is the same for every formula.
    task: Option<Task>,
    reference: Option<(Cnf, Option<Numbering>)>,
    pub(super) grid: ReadOptions,
    pub(super) is_strict: bool,
    pub(super) is_models_only: bool,
}

/// What a formula should state.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Task {
    pub puzzle: Puzzle,
    /// Only the rules are set, and the formula may have any givens that leave a model.
    pub allows_any_givens: bool,
}

impl AuditOptions {
    /// Takes the rules from a puzzle, and marks the formula's givens against its.
    pub fn puzzle(self, puzzle: Puzzle) -> Self {
        Self {
            task: Some(Task {
                puzzle,
                allows_any_givens: false,
            }),
            ..self
        }
    }

    /// Adds a rule of your own: a grid is valid only if this formula accepts it too. It may state the other rules again.
    /// Unless it does, its numbering is hard to tell, and it is an error to leave that open.
    pub fn reference(self, reference: Cnf, numbering: Option<Numbering>) -> Self {
        Self {
            reference: Some((reference, numbering)),
            ..self
        }
    }

    /// States the numbering and, where there is no puzzle, the side, boxes and variants.
    pub fn grid(self, grid: ReadOptions) -> Self {
        Self { grid, ..self }
    }

    /// Whether to demand an assignment's usual form too: each of the puzzle's givens as a positive unit clause, and the
    /// `dense` or `rcd` numbering unless another is stated.
    pub fn strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// Whether it is enough that the formula's models are the puzzle's solutions. That passes a formula that was
    /// simplified by its givens, and also a stored answer.
    pub fn models_only(self, is_models_only: bool) -> Self {
        Self {
            is_models_only,
            ..self
        }
    }

    /// Settles one target for a class's formulas, so that none chooses its own. If there is no puzzle yet, that is the
    /// puzzle of which all are exports, or else the rules at the side that most of them have.
    pub fn for_class(
        self,
        formulas: impl IntoIterator<Item = impl Borrow<Cnf>>,
    ) -> Result<Self, Error> {
        if self.task.is_some() {
            return Ok(self);
        }
        let own_task = |cnf: &Cnf| {
            self.task_for(cnf.counted_from_zero().as_ref().unwrap_or(cnf))
                .ok()
        };
        let tasks = Vec::from_iter(
            formulas
                .into_iter()
                .filter_map(|cnf| own_task(cnf.borrow())),
        );
        let mut votes = BTreeMap::<usize, usize>::new();
        for task in &tasks {
            *votes.entry(task.puzzle.rules().side()).or_default() += 1;
        }
        // Of sides that are as common as each other, 9 is the likeliest, and then the larger.
        let task = match votes
            .into_iter()
            .max_by_key(|&(side, count)| (count, side == 9))
        {
            Some(_) if tasks.iter().all(|task| *task == tasks[0]) => Some(tasks[0].clone()),
            Some((side, _)) => Some(self.rules_only(side)?),
            None => None,
        };
        Ok(Self { task, ..self })
    }

    /// The puzzle that every formula will be marked against, if that is settled.
    pub fn target(&self) -> Option<&Puzzle> {
        self.task.as_ref().map(|task| &task.puzzle)
    }

    pub(super) fn names_a_grid(&self) -> bool {
        self.task.is_some() || self.grid.side().is_some()
    }

    pub(super) fn task_for(&self, cnf: &Cnf) -> Result<Task, Error> {
        let exported = || {
            cnf.described(&self.grid)
                .ok()
                .flatten()
                .map(|entry| entry.puzzle)
        };
        let task = match self.task.clone() {
            Some(task) => task,
            None => match exported() {
                Some(puzzle) => self.task_for_export(puzzle)?,
                None => self.rules_only(
                    self.grid
                        .side()
                        .unwrap_or_else(|| guess_side(cnf.formula(), self.grid.numbering)),
                )?,
            },
        };
        match task.puzzle.rules().side() {
            ..=MAX_SIDE => Ok(task),
            side => Err(ErrorKind::Unsupported.because(format!(
                "the grid has side {side}; audit goes up to {MAX_SIDE}, the limit"
            ))),
        }
    }

    /// An export with no clue of any kind is one of rules alone. Rules that the caller states then take their place,
    /// and so do the plain ones if it has no boxes.
    fn task_for_export(&self, puzzle: Puzzle) -> Result<Task, Error> {
        let rules = puzzle.rules();
        if puzzle.givens().filled().next().is_some()
            || !rules.cages().is_empty()
            || !rules.constraints().is_empty()
        {
            return Ok(Task {
                puzzle,
                allows_any_givens: false,
            });
        }
        let side = rules.side();
        let is_plain = |stated: &Task| {
            Shape::new(side).is_ok_and(|shape| *stated.puzzle.rules() == Rules::new(shape))
        };
        Ok(match self.rules_only(side) {
            Ok(stated) if !is_plain(&stated) || *rules == Rules::new(Shape::latin(side)?) => stated,
            _ => Task {
                puzzle,
                allows_any_givens: true,
            },
        })
    }

    fn rules_only(&self, side: usize) -> Result<Task, Error> {
        Ok(Task {
            puzzle: Puzzle::empty(self.grid.rules(side, None)?),
            allows_any_givens: true,
        })
    }

    /// The reference, less the puzzle's givens if it has them.
    pub(super) fn reference_for(&self, puzzle: &Puzzle) -> Result<Option<Submission<'_>>, Error> {
        let Some((reference, stated)) = &self.reference else {
            return Ok(None);
        };
        let whole = Submission::new(
            reference,
            puzzle.rules().side(),
            numbering_of(reference, *stated, puzzle)?,
        );
        let units = whole.unit_clauses();
        let givens = units.filter(|unit| {
            unit.lit.is_positive() && puzzle.givens().get(unit.cell) == Some(unit.digit)
        });
        Ok(Some(whole.without(&Vec::from_iter(givens))))
    }
}

fn numbering_of(
    reference: &Cnf,
    stated: Option<Numbering>,
    puzzle: &Puzzle,
) -> Result<Numbering, Error> {
    reference.check_has_a_variable_for_each_digit()?;
    let side = puzzle.rules().side();
    let formula = reference.formula();
    let guess = reference.numbering(stated, puzzle)?;
    let mut possible = if guess.is_founded {
        vec![guess.numbering]
    } else {
        vec![Numbering::Dense, Numbering::Rcd]
    };
    possible.retain(|numbering| numbering.clauses_without_a_cell(side, formula) < formula.len());
    let fault: Message = match (&possible[..], guess.doubt) {
        _ if reference.counted_from_zero().is_some() => "has a variable 0".into(),
        ([], _) => format!("names no cell of a {side}×{side}").into(),
        (_, Some(doubt @ Doubt::OtherSide { .. })) => format!("does not fit: {doubt}").into(),
        (&[numbering], doubt) if !guess.is_founded || doubt.is_none() => return Ok(numbering),
        _ => message![
            "can be read in more than one way; say ",
            Setting::ReferenceNumbering
        ],
    };
    Err(ErrorKind::Invalid.because(message![
        format!("the reference {} ", reference.name),
        fault
    ]))
}
