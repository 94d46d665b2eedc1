//! A new puzzle, with the labels that a data set wants.

use super::effort::effort_on;
use crate::base::error::Error;
use crate::base::search::Meter;
use crate::puzzle::{Grid, Puzzle};
use crate::solve::grade::{Grade, Uniqueness, in_passing, label_knowing};

/// A new puzzle, with what a data set needs to know of it. A label is `None` if it was not asked for, or
/// if it would take long to tell.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// A solution of it.
    pub solution: Grid,
    /// Its grade. [`Grade::Several`] says that there are other solutions.
    pub grade: Option<Grade>,
    /// Its [`effort`](super::effort()). Only a puzzle with one solution has it.
    pub effort: Option<f64>,
    /// Whether it has exactly one solution.
    pub unique: Option<bool>,
}

impl Sample {
    /// For a puzzle that may have other solutions.
    pub(super) fn solvable(puzzle: Puzzle, solution: Grid) -> Self {
        Self {
            puzzle,
            solution,
            grade: None,
            effort: None,
            unique: None,
        }
    }

    /// For a puzzle that was proved to have no other solution.
    pub(super) fn unique(puzzle: Puzzle, solution: Grid) -> Self {
        Self {
            unique: Some(true),
            ..Self::solvable(puzzle, solution)
        }
    }

    pub(super) fn set_grade(&mut self, grade: Grade) {
        self.grade = Some(grade);
        self.unique = Some(grade != Grade::Several);
    }

    pub(super) fn uniqueness(&self) -> Uniqueness {
        match self.unique {
            Some(true) => Uniqueness::Proved,
            Some(false) | None => Uniqueness::Unknown,
        }
    }

    /// Works out the labels that it lacks.
    pub(super) fn label(&mut self, meter: &mut Meter) -> Result<(), Error> {
        if self.grade.is_none()
            && let Some(grade) = label_knowing(&self.puzzle, self.uniqueness(), meter)?
        {
            self.set_grade(grade);
        }
        if self.unique == Some(true) {
            let puzzle = &self.puzzle;
            self.effort = in_passing(puzzle, meter, |meter| effort_on(puzzle, meter))?;
        }
        Ok(())
    }
}
