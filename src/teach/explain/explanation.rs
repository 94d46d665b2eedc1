//! An explanation of a puzzle, as prose and as JSON.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::cell::CellExplanation;
use super::given::{Given, cells, names};
use super::leftovers::leftovers_line;
use super::verdict::Verdict;
use crate::base::wording::{Wording, display_as_text, plural};
use crate::formats::text::{Entry, as_line, picture};
use crate::puzzle::{Cell, Grid};

/// An explanation displays as prose with drawn grids: about the cell if there is one, and otherwise
/// about the puzzle. Through serde it is the object that `sudolab explain --json` prints.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The verdict on the whole puzzle.
    pub verdict: Verdict,
    /// The explanation of the cell that was asked about, unless the puzzle is unsolvable.
    pub cell: Option<CellExplanation>,
    pub(super) entry: Entry,
}

impl Explanation {
    /// The explanation, in a front's own words.
    pub fn text(&self, wording: &Wording) -> String {
        if let Some(cell) = &self.cell {
            return cell.text(wording);
        }
        let text = match &self.verdict {
            Verdict::Unsolvable {
                conflict,
                constraints,
            } => self.unsolvable_text(conflict, constraints, wording),
            Verdict::Several {
                solutions,
                settling,
            } => self.several_text(solutions, settling, wording),
            Verdict::Unique { redundant, .. } => self.unique_text(redundant, wording),
        };
        text + &leftovers_line(&self.entry.puzzle)
    }

    fn unsolvable_text(
        &self,
        conflict: &[Given],
        constraints: &[String],
        wording: &Wording,
    ) -> String {
        let mut needed = String::new();
        if !constraints.is_empty() {
            needed = format!(
                "\nThe conflict needs each of:\n  {}",
                constraints.join("\n  ")
            );
        }
        if conflict.is_empty() {
            return format!("Unsolvable: the rules have no solution, whatever the givens.{needed}");
        }
        // The rules that take no part in this conflict may have another with the same givens.
        let puzzle = &self.entry.puzzle;
        let proviso = if constraints.len() == puzzle.rules().sources().count() {
            ""
        } else if constraints.is_empty() {
            " if the variants, cages and constraints are set aside"
        } else {
            " if the variants, cages and constraints that are not named below are set aside"
        };
        let listed = names(conflict).join(" ");
        let drawing = picture(puzzle, puzzle.givens(), &cells(conflict), wording);
        format!(
            "Unsolvable. The givens in parentheses conflict; without any one of them, the others \
             can be completed{proviso}.\n{listed}{needed}\n{drawing}"
        )
    }

    fn several_text(&self, solutions: &[Grid; 2], settling: &[Given], wording: &Wording) -> String {
        let differing = differing_cells(solutions);
        let count = plural(differing.len(), "cell");
        let first = picture(&self.entry.puzzle, &solutions[0], &differing, wording);
        let second = picture(&self.entry.puzzle, &solutions[1], &differing, wording);
        let listed = names(settling).join(" ");
        format!(
            "Several solutions. These two differ in the {count} in parentheses.\n\
             {first}\n{second}\n\
             To make the first the only one, add: {listed}"
        )
    }

    fn unique_text(&self, redundant: &[Given], wording: &Wording) -> String {
        let puzzle = &self.entry.puzzle;
        let drawing = picture(puzzle, puzzle.givens(), &cells(redundant), wording);
        if redundant.is_empty() {
            return format!("Unique, and minimal: every given is needed.\n{drawing}");
        }
        let count = plural(redundant.len(), "redundant given");
        let listed = names(redundant).join(" ");
        format!(
            "Unique, with {count} in parentheses: any one of them could go, though perhaps not \
             two.\n{listed}\n{drawing}"
        )
    }
}

display_as_text!(Explanation);

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let line = |grid| as_line(grid, self.entry.style);
        let mut object = match &self.verdict {
            Verdict::Unsolvable {
                conflict,
                constraints,
            } => {
                let mut object = json!({ "verdict": "unsolvable", "conflict": names(conflict) });
                if !constraints.is_empty() {
                    object["constraints"] = json!(constraints);
                }
                object
            }
            Verdict::Several {
                solutions,
                settling,
            } => json!({
                "verdict": "several",
                "solutions": solutions.each_ref().map(line),
                "differ": differing_cells(solutions),
                "add": names(settling),
            }),
            Verdict::Unique {
                solution,
                redundant,
            } => json!({
                "verdict": "unique",
                "solution": line(solution),
                "redundant": names(redundant),
            }),
        };
        if let Some(cell) = &self.cell {
            object["cell"] = json!(cell);
        }
        if !self.entry.puzzle.unread().is_empty() {
            object["unread"] = json!(self.entry.puzzle.unread());
        }
        object.serialize(serializer)
    }
}

fn differing_cells([first, second]: &[Grid; 2]) -> Vec<Cell> {
    let differs = |&cell: &Cell| first.get(cell) != second.get(cell);
    first.cells().filter(differs).collect()
}
