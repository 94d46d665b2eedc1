//! What propagation made of one puzzle, and of many.

use std::fmt;

use serde::Serialize;

use crate::base::wording::{Wording, display_as_text};
use crate::formats::text::{Entry, picture_in};
use crate::puzzle::Grid;

/// What propagation made of one puzzle. It displays as the [`Summary`] of that one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Deduced {
    /// The givens, and the cells that propagation filled. If it is full, it has been checked.
    pub grid: Grid,
    /// A clause became false, which proves the puzzle unsolvable.
    pub has_conflict: bool,
    #[serde(skip)]
    pub(super) entry: Entry,
}

impl Deduced {
    pub(super) fn is_solved(&self) -> bool {
        !self.has_conflict && self.grid.blanks().next().is_none()
    }
}

impl fmt::Display for Deduced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut summary = Summary::default();
        summary.add(self.clone());
        summary.fmt(f)
    }
}

/// What propagation made of some puzzles. It displays as a few lines, which draw a lone puzzle.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// How many puzzles there were.
    pub puzzles: usize,
    /// How many it finished.
    pub solved: usize,
    /// How many it proved unsolvable.
    pub refuted: usize,
    /// How many blanks the puzzles had, in all.
    pub blanks: usize,
    /// How many of those it filled.
    pub filled: usize,
    /// The last puzzle, which is drawn if it is the only one.
    #[serde(skip)]
    last: Option<Deduced>,
}

impl Summary {
    /// Counts one more puzzle.
    pub fn add(&mut self, deduced: Deduced) {
        let blanks_before = deduced.entry.puzzle.givens().blanks().count();
        let blanks_after = deduced.grid.blanks().count();
        self.puzzles += 1;
        self.solved += usize::from(deduced.is_solved());
        self.refuted += usize::from(deduced.has_conflict);
        self.blanks += blanks_before;
        self.filled += blanks_before - blanks_after;
        self.last = Some(deduced);
    }

    /// The summary, in a front's own words.
    pub fn text(&self, wording: &Wording) -> String {
        let Self {
            puzzles,
            solved,
            refuted,
            blanks,
            filled,
            ..
        } = *self;
        let mut lines = Vec::new();
        if let Some(Deduced { entry, grid, .. }) = &self.last
            && puzzles == 1
        {
            lines.push(picture_in(entry.style, &entry.puzzle, grid, &[], wording));
        } else {
            let share = percent(solved, puzzles);
            lines.push(format!("{share:.1}% of the puzzles solved"));
        }
        let share = percent(filled, blanks);
        lines.push(format!("filled {filled} of {blanks} blanks ({share:.1}%)"));
        if refuted > 0 {
            lines.push(format!(
                "reached a conflict, and so proved unsolvable, {refuted} of {puzzles}"
            ));
        }
        lines.push(format!("solved {solved} of {puzzles}"));
        lines.join("\n")
    }
}

display_as_text!(Summary);

/// Returns 0 if the whole is nothing.
fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}
