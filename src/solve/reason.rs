//! Saying why a puzzle has no solution to show.

use super::answer::Answer;
use crate::backtrack::candidates::left_by_givens;
use crate::base::search::GaveUp;
use crate::base::wording::{Message, Setting, Wording, message};
use crate::check::clashes;
use crate::formats::text::{Entry, Layout, Style, write_grid};
use crate::puzzle::{Cell, Grid, Predicate, Puzzle, Unread};

impl Answer {
    /// Why the engine gave up on this puzzle, or why it has no solution; otherwise `None`.
    pub fn reason(&self, entry: &Entry, wording: &Wording) -> Option<String> {
        match self.gave_up() {
            Some(reason) => Some(self.why_it_gave_up(reason, entry, wording)),
            None if self.count == 0 => Some(why_unsolvable(&entry.puzzle)),
            None => None,
        }
    }

    fn why_it_gave_up(&self, reason: GaveUp, entry: &Entry, wording: &Wording) -> String {
        // Only an engine that is stuck leaves a grid behind.
        if let Some(details) = &self.details
            && let Some(reached) = &details.reached
        {
            return stuck_at(reached, entry, wording);
        }
        if self.count > 0 {
            return format!("gave up: {reason}, with {} found so far", self.count);
        }
        if reason == GaveUp::Stuck {
            let auto = wording.spell(Setting::Engine.at("auto"));
            return format!(
                "gave up: the engine is stuck, and cannot tell whether there is a solution; \
                 {auto} can"
            );
        }
        match entry.puzzle.leftovers() {
            Some(unread) => format!("gave up: {reason}{}", wording.spell(undecided(unread))),
            None => format!("gave up: {reason}"),
        }
    }
}

/// Tells how far the singles went, and draws the grid there.
fn stuck_at(reached: &Grid, entry: &Entry, wording: &Wording) -> String {
    let blanks = entry.puzzle.givens().blanks().count();
    let filled = blanks.saturating_sub(reached.blanks().count());
    let mrv = wording.spell(Setting::Engine.at("mrv"));
    let style = Style {
        layout: Layout::Grid,
        ..entry.style
    };
    let mut drawing = Vec::new();
    write_grid(&mut drawing, reached, style);
    format!(
        "gave up: stuck after filling {filled} of {blanks} blanks, as no single is left; \
         {mrv} guesses from here\n{}",
        String::from_utf8_lossy(&drawing).trim_end()
    )
}

fn why_unsolvable(puzzle: &Puzzle) -> String {
    if let Some(clash) = clashes(puzzle.rules(), puzzle.givens()).first() {
        format!("unsolvable: the givens clash: {clash}")
    } else if let Some(cell) = cell_without_a_digit(puzzle) {
        format!("unsolvable: the marks in {cell} leave it no digit")
    } else {
        "unsolvable: the givens do not clash, but no grid completes them".into()
    }
}

/// Finds a cell whose domain is empty, or has only digits that the givens strike out.
fn cell_without_a_digit(puzzle: &Puzzle) -> Option<Cell> {
    let mut with_a_domain = Vec::new();
    for primitive in puzzle.rules().primitives() {
        if let Predicate::Domain(cell, _) = primitive.predicate {
            with_a_domain.push(cell);
        }
    }
    if with_a_domain.is_empty() {
        return None;
    }
    let candidates = left_by_givens(puzzle);
    with_a_domain
        .into_iter()
        .find(|&cell| candidates[cell].is_empty())
}

/// What to add to "gave up" for a puzzle with leftovers. The search that gave up may have been no
/// more than the test in `reading.rs`.
pub(super) fn undecided(unread: &Unread) -> Message {
    let found = format!(
        "; {} may state a rule, so the solution must be shown to be the only one, ",
        unread.quoted()
    );
    message![found, "unless you say ", Setting::AsRead]
}
