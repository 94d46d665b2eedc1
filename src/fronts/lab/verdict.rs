//! Whether the puzzle on the board has no solution, one, or several.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::sheet::{cells_of, positions};
use super::text::Text;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::Budget;
use crate::base::wording::plural;
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::solve::{Goal, Solver};
use crate::teach::explain::{Verdict, explain};

/// The page asks at every keystroke, and its other tasks wait for the answer, so this is short.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
pub struct Ask {
    puzzle: Text,
}

/// What the page says, and the cells that it shades.
struct Finding {
    text: String,
    cells: Vec<Cell>,
}

impl Finding {
    fn unshaded(text: String) -> Self {
        Self {
            text,
            cells: Vec::new(),
        }
    }
}

impl Ask {
    pub fn answer(self, budget: &Budget) -> Result<Value, Error> {
        let whole = self.puzzle.whole_entry()?.puzzle;
        let puzzle = whole.as_read();
        let budget = budget.clone().timeout(PATIENCE);
        let answer = Solver::default()
            .budget(budget.clone())
            .answer(&puzzle, Goal::Count(2))?;
        let solutions = Vec::from_iter(answer.solutions());
        let (kind, mut finding) = match solutions[..] {
            [first, second] => ("several", difference(first, second)),
            _ if answer.gave_up().is_some() => ("undecided", undecided(&solutions)),
            [_] => ("unique", Finding::unshaded("One solution.".into())),
            _ => {
                let mut finding = conflict(&puzzle, &budget)?;
                finding.text.insert_str(0, "No solution. ");
                ("unsolvable", finding)
            }
        };
        if !whole.unread().is_empty() {
            finding.text += " That is without the text that was not read.";
        }
        Ok(json!({
            "kind": kind,
            "text": finding.text,
            "cells": positions(&finding.cells, puzzle.rules().side()),
            "solutions": Vec::from_iter(solutions.into_iter().map(Grid::values)),
        }))
    }
}

fn difference(first: &Grid, second: &Grid) -> Finding {
    let differs = |&cell: &Cell| first.get(cell) != second.get(cell);
    let cells: Vec<Cell> = first.cells().filter(differs).collect();
    let count = plural(cells.len(), "cell");
    Finding {
        text: format!("Several solutions. Two differ in the {count} shaded."),
        cells,
    }
}

fn undecided(found: &[&Grid]) -> Finding {
    let known = if found.is_empty() {
        "Undecided"
    } else {
        "It has a solution, and perhaps others"
    };
    let seconds = PATIENCE.as_secs();
    Finding::unshaded(format!(
        "{known} after {seconds} s. A race can take longer."
    ))
}

/// Finds the givens and rules that are to blame for an unsolvable puzzle.
fn conflict(puzzle: &Puzzle, budget: &Budget) -> Result<Finding, Error> {
    /// More names than this would crowd out the board.
    const MOST_RULES_NAMED: usize = 2;

    let (givens, rules) = match explain(puzzle, budget).map(|explanation| explanation.verdict) {
        Ok(Verdict::Unsolvable {
            conflict,
            constraints,
        }) => (conflict, constraints),
        Err(error) if !matches!(error.kind(), ErrorKind::GaveUp(_)) => return Err(error),
        _ => {
            return Ok(Finding::unshaded(
                "The conflict was not found in time.".into(),
            ));
        }
    };
    let mut cells = Vec::from_iter(givens.iter().map(|&(cell, _)| cell));
    if rules.len() <= MOST_RULES_NAMED {
        return Ok(Finding {
            text: conflict_by_name(&givens, &rules),
            cells,
        });
    }
    let stated = puzzle.rules();
    for source in stated.sources() {
        if rules.contains(&stated.name_of(source)) {
            cells.extend(cells_of(stated, source));
        }
    }
    let mut text = format!("{} rules", rules.len());
    if !givens.is_empty() {
        text += &format!(" and {}", plural(givens.len(), "given"));
    }
    text += " conflict; their cells are shaded.";
    Ok(Finding { text, cells })
}

fn conflict_by_name(givens: &[(Cell, Digit)], rules: &[String]) -> String {
    let names = Vec::from_iter(givens.iter().map(|(cell, digit)| format!("{cell}={digit}")));
    let under = if rules.is_empty() {
        String::new()
    } else {
        format!(", under {}", Cell::list(rules))
    };
    match names.len() {
        0 => format!("Whatever the givens, the rules conflict{under}."),
        1 => format!("{} is impossible{under}.", names[0]),
        2..=4 => format!("{} conflict{under}.", Cell::list(&names)),
        count => format!("The {count} shaded givens conflict{under}."),
    }
}
