//! Why a puzzle is unsolvable, ambiguous or unique, and why a cell has its digit.
//!
//! ```
//! use sudolab::Budget;
//! use sudolab::explain::{Verdict, explain, explain_cell};
//!
//! let explanation = explain(sudolab::sets::puzzle("small-several")?, &Budget::default())?;
//! assert!(matches!(&explanation.verdict, Verdict::Several { settling, .. } if settling.len() == 1));
//! assert!(explanation.to_string().ends_with("To make the first the only one, add: r1c2=2"));
//!
//! let cell = explain_cell(&sudolab::sets::puzzle("small-stuck")?, "r3c2".parse()?, &Budget::default())?;
//! assert!(cell.unwrap().to_string().starts_with("r3c2 is 5, in 1 step"));
//! # Ok::<(), sudolab::Error>(())
//! ```

mod cell;
mod chain;
mod inquiry;

use serde::{Serialize, Serializer};
use serde_json::json;

pub use self::cell::{CellExplanation, Means};
use self::inquiry::Inquiry;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, Meter};
use crate::base::wording::{Wording, display_as_text, plural};
use crate::formats::text::{Entry, as_line, picture};
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Unread};

/// A digit in a cell.
pub type Given = (Cell, Digit);

/// How many solutions a puzzle has, with the evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// None.
    #[non_exhaustive]
    Unsolvable {
        /// Givens that have no solution. Any fewer of them have one, under the basic rules and `constraints`,
        /// though perhaps not under the puzzle's other rules.
        conflict: Vec<Given>,
        /// The variants, cages and constraints that this takes, by name. Each is needed.
        constraints: Vec<String>,
    },
    /// More than one.
    #[non_exhaustive]
    Several {
        /// Two of them.
        solutions: Box<[Grid; 2]>,
        /// With these added, the first is the only one.
        settling: Vec<Given>,
    },
    /// One.
    #[non_exhaustive]
    Unique {
        /// That one.
        solution: Grid,
        /// Any one of these could go, though perhaps not two.
        redundant: Vec<Given>,
    },
}

impl Verdict {
    /// The solutions that it shows: none, one or two.
    pub fn solutions(&self) -> &[Grid] {
        match self {
            Self::Unsolvable { .. } => &[],
            Self::Several { solutions, .. } => &solutions[..],
            Self::Unique { solution, .. } => std::slice::from_ref(solution),
        }
    }
}

/// It displays as prose with drawn grids: about the cell if there is one, and otherwise about the
/// puzzle. Through serde it is the object that `sudolab explain --json` prints.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Of the whole puzzle.
    pub verdict: Verdict,
    /// Of the cell that was asked about, unless the puzzle is unsolvable.
    pub cell: Option<CellExplanation>,
    entry: Entry,
}

/// Explains a [`Puzzle`], or an [`Entry`] in its own alphabet. The budget is for the whole call.
pub fn explain(puzzle: impl Into<Entry>, budget: &Budget) -> Result<Explanation, Error> {
    let entry = puzzle.into();
    let verdict = Inquiry {
        puzzle: &entry.puzzle,
        meter: Meter::start(budget),
    }
    .verdict()?;
    Ok(Explanation {
        verdict,
        cell: None,
        entry,
    })
}

/// Explains only one cell, which can be much quicker. `None` is a puzzle without a solution.
pub fn explain_cell(
    puzzle: &Puzzle,
    cell: Cell,
    budget: &Budget,
) -> Result<Option<CellExplanation>, Error> {
    let mut inquiry = inquire_about(puzzle, cell, budget)?;
    let is_solvable = !inquiry
        .solutions(&Vec::from_iter(puzzle.givens().filled()), 1)?
        .is_empty();
    is_solvable
        .then(|| CellExplanation::new(&mut inquiry, cell))
        .transpose()
}

/// Explains both the puzzle and one of its cells.
pub fn explain_with_cell(
    puzzle: impl Into<Entry>,
    cell: Cell,
    budget: &Budget,
) -> Result<Explanation, Error> {
    let entry = puzzle.into();
    let mut inquiry = inquire_about(&entry.puzzle, cell, budget)?;
    let verdict = inquiry.verdict()?;
    let is_solvable = !matches!(verdict, Verdict::Unsolvable { .. });
    let cell = is_solvable
        .then(|| CellExplanation::new(&mut inquiry, cell))
        .transpose()?;
    Ok(Explanation {
        verdict,
        cell,
        entry,
    })
}

fn inquire_about<'a>(
    puzzle: &'a Puzzle,
    cell: Cell,
    budget: &Budget,
) -> Result<Inquiry<'a>, Error> {
    let side = puzzle.rules().side();
    if !cell.is_within(side) {
        return Err(
            ErrorKind::Invalid.because(format!("the cell is outside this {side}×{side} grid"))
        );
    }
    Ok(Inquiry {
        puzzle,
        meter: Meter::start(budget),
    })
}

impl Explanation {
    /// The explanation, in a front's own words.
    pub fn text(&self, wording: &Wording) -> String {
        match &self.cell {
            Some(cell) => cell.text(wording),
            None => self.verdict_text(wording) + &unread_text(&self.entry.puzzle),
        }
    }

    fn verdict_text(&self, wording: &Wording) -> String {
        let puzzle = &self.entry.puzzle;
        let draw = |grid: &Grid, marked: &[Cell]| picture(puzzle, grid, marked, wording);
        match &self.verdict {
            Verdict::Unsolvable {
                conflict,
                constraints,
            } => {
                let listed =
                    String::from_iter(constraints.iter().map(|name| format!("\n  {name}")));
                let under = if listed.is_empty() {
                    listed
                } else {
                    format!("\nThe conflict needs each of:{listed}")
                };
                if conflict.is_empty() {
                    return format!(
                        "Unsolvable: the rules have no solution, whatever the givens.{under}"
                    );
                }
                // The rules that take no part in this conflict may well have another with the same givens.
                let proviso = if constraints.len() == puzzle.rules().sources().count() {
                    ""
                } else if constraints.is_empty() {
                    " if the variants, cages and constraints are set aside"
                } else {
                    " if the variants, cages and constraints that are not named below are set aside"
                };
                format!(
                    "Unsolvable. The givens in parentheses conflict; without any one of them, the others can be completed{proviso}.\n{}{under}\n{}",
                    names(conflict).join(" "),
                    draw(puzzle.givens(), &cells(conflict))
                )
            }
            Verdict::Several {
                solutions,
                settling,
            } => {
                let differing = differing(solutions);
                format!(
                    "Several solutions. These two differ in the {} in parentheses.\n{}\n{}\nTo make the first the only one, add: {}",
                    plural(differing.len(), "cell"),
                    draw(&solutions[0], &differing),
                    draw(&solutions[1], &differing),
                    names(settling).join(" ")
                )
            }
            Verdict::Unique { redundant, .. } => {
                let summary = match redundant.len() {
                    0 => "Unique, and minimal: every given is needed.".into(),
                    count => format!(
                        "Unique, with {} in parentheses: any one of them could go, though perhaps not two.\n{}",
                        plural(count, "redundant given"),
                        names(redundant).join(" ")
                    ),
                };
                format!("{summary}\n{}", draw(puzzle.givens(), &cells(redundant)))
            }
        }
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
            } if constraints.is_empty() => {
                json!({ "verdict": "unsolvable", "conflict": names(conflict) })
            }
            Verdict::Unsolvable {
                conflict,
                constraints,
            } => {
                json!({ "verdict": "unsolvable", "conflict": names(conflict), "constraints": constraints })
            }
            Verdict::Several {
                solutions,
                settling,
            } => json!({
                "verdict": "several",
                "solutions": solutions.each_ref().map(line),
                "differ": differing(solutions),
                "add": names(settling),
            }),
            Verdict::Unique {
                solution,
                redundant,
            } => {
                json!({ "verdict": "unique", "solution": line(solution), "redundant": names(redundant) })
            }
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

/// People explain drafts, so a puzzle is taken as it was read, and this line says what was not.
fn unread_text(puzzle: &Puzzle) -> String {
    let line = |unread: &Unread| {
        format!(
            "\nThis leaves out {}, which may state a rule.",
            unread.quoted()
        )
    };
    puzzle.leftovers().map(line).unwrap_or_default()
}

fn differing([first, second]: &[Grid; 2]) -> Vec<Cell> {
    first
        .cells()
        .filter(|&cell| first.get(cell) != second.get(cell))
        .collect()
}

fn names(givens: &[Given]) -> Vec<String> {
    givens
        .iter()
        .map(|(cell, digit)| format!("{cell}={digit}"))
        .collect()
}

fn cells(givens: &[Given]) -> Vec<Cell> {
    givens.iter().map(|&(cell, _)| cell).collect()
}
