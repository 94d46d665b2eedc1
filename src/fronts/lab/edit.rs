//! Changing the puzzle on the board. A request holds the puzzle and one change, and the reply is
//! the sheet of the changed puzzle.

use serde::Deserialize;
use serde_json::Value;

use super::sheet::{line, rule_at, sheet};
use super::text::Text;
use crate::base::error::{Error, ErrorKind};
use crate::formats::text::{Entry, RuleKeys};
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Rules, Source};

#[derive(Deserialize)]
pub struct Edit {
    puzzle: Text,
    change: Change,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Change {
    /// Gives these cells a digit, or blanks them.
    Give {
        cells: Vec<Cell>,
        digit: Option<Digit>,
    },
    /// Adds a rule, which is stated in the keys of a variant file.
    Add(RuleKeys),
    /// Removes the rule at this position of the sheet's list.
    Remove(usize),
}

impl Edit {
    pub fn answer(self) -> Result<Value, Error> {
        let entry = self.puzzle.whole_entry()?;
        let old = &entry.puzzle;
        let changed = match self.change {
            Change::Give { cells, digit } => with_digit(old, &cells, digit)?,
            Change::Add(keys) => keys.apply(old).map_err(|(_, error)| error)?,
            Change::Remove(position) => {
                let removed = rule_at(old.rules(), position)?;
                Puzzle::new(without(old.rules(), removed)?, old.givens().clone())?
            }
        };
        let puzzle = changed.with_leftovers_of(old);
        if puzzle.unread().is_empty() {
            // It is no longer the puzzle that had the title.
            return sheet(&Entry {
                puzzle,
                title: None,
                ..entry
            });
        }
        // Reading it back drops a leftover whose rule has just been added.
        let text = Text::Typed(line(&puzzle.into())?);
        sheet(&text.whole_entry()?)
    }
}

fn with_digit(puzzle: &Puzzle, cells: &[Cell], digit: Option<Digit>) -> Result<Puzzle, Error> {
    let side = puzzle.rules().side();
    let mut values = puzzle.givens().values().to_vec();
    for cell in cells {
        if !cell.is_within(side) {
            return Err(ErrorKind::Invalid.because(format!("{cell} is outside the grid")));
        }
        values[cell.index(side)] = digit.map_or(0, Digit::get);
    }
    let rows: Vec<&[u8]> = values.chunks(side).collect();
    Ok(Puzzle::new(
        puzzle.rules().clone(),
        Grid::from_rows(&rows)?,
    )?)
}

/// Rules cannot be changed once they are built, so this states all the others again.
fn without(rules: &Rules, removed: Source) -> Result<Rules, Error> {
    let mut builder = Rules::builder(rules.shape());
    for region in rules.regions() {
        builder = builder.region(region.clone());
    }
    for source in rules.sources().filter(|&source| source != removed) {
        builder = match source {
            Source::Variant(variant) => builder.variant(variant),
            Source::Cage(index) => {
                let cage = &rules.cages()[index];
                builder.cage(cage.sum(), cage.cells().to_vec())
            }
            Source::Constraint(index) => {
                let constraint = &rules.constraints()[index];
                builder.constraint(constraint.kind().clone(), constraint.cells().to_vec())
            }
        };
    }
    Ok(builder.build()?)
}
