//! Whether the puzzle on the board has no solution, one, or several.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::sheet::{Text, cells_of, positions};
use crate::base::error::{Error, ErrorKind};
use crate::base::search::Budget;
use crate::base::wording::plural;
use crate::puzzle::{Cell, Grid, Puzzle};
use crate::solve::{Goal, Solver};
use crate::teach::explain::{Verdict, explain};

/// It is asked at every keystroke, and the other tasks wait for it.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
pub struct Ask {
    puzzle: Text,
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
        let (kind, text, cells) = match solutions[..] {
            [first, second] => {
                let cells = Vec::from_iter(
                    first
                        .cells()
                        .filter(|&cell| first.get(cell) != second.get(cell)),
                );
                (
                    "several",
                    format!(
                        "Several solutions. Two differ in the {} shaded.",
                        plural(cells.len(), "cell")
                    ),
                    cells,
                )
            }
            _ if answer.gave_up().is_some() => {
                let known = if solutions.is_empty() {
                    "Undecided"
                } else {
                    "It has a solution, and perhaps others"
                };
                (
                    "undecided",
                    format!(
                        "{known} after {} s. A race can take longer.",
                        PATIENCE.as_secs()
                    ),
                    Vec::new(),
                )
            }
            [_] => ("unique", "One solution.".into(), Vec::new()),
            _ => {
                let (why, cells) = conflict(&puzzle, &budget)?;
                ("unsolvable", format!("No solution. {why}"), cells)
            }
        };
        let text = if whole.unread().is_empty() {
            text
        } else {
            format!("{text} That is without the text that was not read.")
        };
        let solutions = Vec::from_iter(solutions.into_iter().map(Grid::values));
        Ok(
            json!({ "kind": kind, "text": text, "cells": positions(&cells, puzzle.rules().side()), "solutions": solutions }),
        )
    }
}

fn conflict(puzzle: &Puzzle, budget: &Budget) -> Result<(String, Vec<Cell>), Error> {
    let (givens, rules) = match explain(puzzle, budget).map(|explanation| explanation.verdict) {
        Ok(Verdict::Unsolvable {
            conflict,
            constraints,
        }) => (conflict, constraints),
        Err(error) if !matches!(error.kind(), ErrorKind::GaveUp(_)) => return Err(error),
        _ => return Ok(("The conflict was not found in time.".into(), Vec::new())),
    };
    let mut cells = Vec::from_iter(givens.iter().map(|&(cell, _)| cell));
    // Their names would crowd out the board.
    if rules.len() > 2 {
        let stated = puzzle.rules();
        let blamed = stated
            .sources()
            .filter(|&source| rules.contains(&stated.name_of(source)));
        cells.extend(blamed.flat_map(|source| cells_of(stated, source)));
        let givens = if givens.is_empty() {
            String::new()
        } else {
            format!(" and {}", plural(givens.len(), "given"))
        };
        return Ok((
            format!(
                "{} rules{givens} conflict; their cells are shaded.",
                rules.len()
            ),
            cells,
        ));
    }
    let names = Vec::from_iter(givens.iter().map(|(cell, digit)| format!("{cell}={digit}")));
    let under = if rules.is_empty() {
        String::new()
    } else {
        format!(", under {}", Cell::list(&rules))
    };
    let why = match names.len() {
        0 => format!("Whatever the givens, the rules conflict{under}."),
        1 => format!("{} is impossible{under}.", names[0]),
        2..=4 => format!("{} conflict{under}.", Cell::list(&names)),
        count => format!("The {count} shaded givens conflict{under}."),
    };
    Ok((why, cells))
}
