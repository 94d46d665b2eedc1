//! What a formula is marked against, and how severely.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use super::reference::Reference;
use super::submission::Submission;
use crate::base::error::{Error, ErrorKind};
use crate::encode::numbering::{Numbering, guess_side};
use crate::formats::text::{Cnf, ReadOptions};
use crate::puzzle::{Puzzle, Rules, Shape};

/// The side is limited because the clauses to prove grow as its fourth power.
const MAX_SIDE: usize = 64;

/// What a formula is marked against. By default an export is marked against its own puzzle, and any
/// other formula against the plain rules, at whatever side and in whatever numbering fit it best.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct AuditOptions {
    /// The task, if it is the same for every formula.
    task: Option<Task>,
    reference: Option<Reference>,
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
    /// Takes the rules from a puzzle, and marks the formula's givens against the puzzle's.
    pub fn puzzle(self, puzzle: Puzzle) -> Self {
        Self {
            task: Some(Task {
                puzzle,
                allows_any_givens: false,
            }),
            ..self
        }
    }

    /// Adds a rule of your own: a grid is valid only if this formula accepts it too. It may state
    /// the other rules again. If it does not, its numbering is hard to tell, and it is an error to
    /// leave that open.
    pub fn reference(self, reference: Cnf, numbering: Option<Numbering>) -> Self {
        Self {
            reference: Some(Reference {
                file: reference,
                numbering,
            }),
            ..self
        }
    }

    /// States the numbering and, where there is no puzzle, the side, boxes and variants.
    pub fn grid(self, grid: ReadOptions) -> Self {
        Self { grid, ..self }
    }

    /// Whether to demand an assignment's usual form too: each of the puzzle's givens as a positive
    /// unit clause, and the `dense` or `rcd` numbering unless another is stated.
    pub fn strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// Whether it is enough that the formula's models are the puzzle's solutions. That passes a
    /// formula that was simplified by its givens, and also a stored answer.
    pub fn models_only(self, is_models_only: bool) -> Self {
        Self {
            is_models_only,
            ..self
        }
    }

    /// Settles one target for a class's formulas, so that none chooses its own. If there is no
    /// puzzle yet, that is the puzzle of which all are exports, or else the rules at the side that
    /// most of them have.
    pub fn for_class(
        self,
        formulas: impl IntoIterator<Item = impl Borrow<Cnf>>,
    ) -> Result<Self, Error> {
        if self.task.is_some() {
            return Ok(self);
        }
        let mut tasks = Vec::new();
        for file in formulas {
            let raised_by_one = file.borrow().counted_from_zero();
            let cnf = raised_by_one.as_ref().unwrap_or(file.borrow());
            // A formula that has no task of its own has no vote either.
            if let Ok(task) = self.task_for(cnf) {
                tasks.push(task);
            }
        }
        let task = self.common_task(&tasks)?;
        Ok(Self { task, ..self })
    }

    /// Returns `None` if there are no tasks to choose from.
    fn common_task(&self, tasks: &[Task]) -> Result<Option<Task>, Error> {
        if tasks.iter().all(|task| *task == tasks[0]) {
            return Ok(tasks.first().cloned());
        }
        let mut votes = BTreeMap::<usize, usize>::new();
        for task in tasks {
            *votes.entry(task.puzzle.rules().side()).or_default() += 1;
        }
        // Of sides that are as common as each other, 9 is the likeliest, and then the larger.
        let (side, _) = votes
            .into_iter()
            .max_by_key(|&(side, count)| (count, side == 9, side))
            .expect("there are at least two tasks");
        Ok(Some(self.rules_only(side)?))
    }

    /// The puzzle that every formula will be marked against, if that is settled.
    pub fn target(&self) -> Option<&Puzzle> {
        self.task.as_ref().map(|task| &task.puzzle)
    }

    pub(super) fn names_a_grid(&self) -> bool {
        self.task.is_some() || self.grid.side().is_some()
    }

    /// Returns the task that was set, or else the one that the formula suggests.
    pub(super) fn task_for(&self, cnf: &Cnf) -> Result<Task, Error> {
        let task = if let Some(task) = &self.task {
            task.clone()
        } else if let Ok(Some(exported)) = cnf.described(&self.grid) {
            self.task_for_export(exported.puzzle)?
        } else if let Some(side) = self.grid.side() {
            self.rules_only(side)?
        } else {
            self.rules_only(guess_side(cnf.formula(), self.grid.numbering))?
        };
        let side = task.puzzle.rules().side();
        if side > MAX_SIDE {
            return Err(ErrorKind::Unsupported.because(format!(
                "the grid has side {side}; audit goes up to {MAX_SIDE}, the limit"
            )));
        }
        Ok(task)
    }

    /// An export is marked against its own puzzle, unless that has no clue of any kind. Then it is
    /// an export of rules alone, and gives way to any rules that the caller states. If it has no
    /// boxes, it also gives way to the plain rules.
    fn task_for_export(&self, exported: Puzzle) -> Result<Task, Error> {
        let rules = exported.rules();
        let has_clues = exported.givens().filled().next().is_some()
            || !rules.cages().is_empty()
            || !rules.constraints().is_empty();
        if !has_clues && let Ok(stated) = self.rules_only(rules.side()) {
            let plain_rules = Shape::new(rules.side()).map(Rules::new);
            let are_stated_plain = plain_rules.is_ok_and(|plain| *stated.puzzle.rules() == plain);
            if !are_stated_plain || *rules == Rules::new(Shape::latin(rules.side())?) {
                return Ok(stated);
            }
        }
        Ok(Task {
            puzzle: exported,
            allows_any_givens: !has_clues,
        })
    }

    fn rules_only(&self, side: usize) -> Result<Task, Error> {
        Ok(Task {
            puzzle: Puzzle::empty(self.grid.rules(side, None)?),
            allows_any_givens: true,
        })
    }

    /// Returns the reference, if there is one, without the puzzle's givens.
    pub(super) fn reference_for(&self, puzzle: &Puzzle) -> Result<Option<Submission<'_>>, Error> {
        match &self.reference {
            Some(reference) => Ok(Some(reference.rules_for(puzzle)?)),
            None => Ok(None),
        }
    }
}
