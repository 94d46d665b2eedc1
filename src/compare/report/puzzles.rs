//! The puzzles on a report's page, drawn and ready to copy.

use std::collections::BTreeSet;

use maud::{Markup, html};
use serde_json::{Map, Value};

use super::analysis::{Analysis, Row};
use super::selection::Selection;
use super::statistics::mean;
use crate::base::wording::plural;
use crate::formats::draw::Board;
use crate::formats::text::Form;
use crate::puzzle::Puzzle;

fn puzzle(analysis: &Analysis, row: Row) -> Option<Puzzle> {
    analysis.record(row, 0)?.to_puzzle()
}

/// The form that carries every rule on one line.
fn as_text(puzzle: &Puzzle) -> String {
    puzzle.to_text(Form::Jsonl).trim_end().into()
}

/// The puzzles' texts by row, for `page.js`. It stops at half a megabyte, to keep the page small.
pub fn texts(analysis: &Analysis, rows: &BTreeSet<Row>) -> Value {
    let mut bytes_left = 500_000;
    let mut texts = Map::new();
    for &row in rows {
        let Some(puzzle) = puzzle(analysis, row) else {
            continue;
        };
        let text = as_text(&puzzle);
        if text.len() > bytes_left {
            break;
        }
        bytes_left -= text.len();
        texts.insert(row.0.to_string(), text.into());
    }
    texts.into()
}

pub fn copy_box(text: &str) -> Markup {
    html! {
        div.copy {
            textarea readonly rows="2" aria-label="The puzzle as text" { (text) }
            button type="button" { "Copy" }
        }
    }
}

/// Draws the few hardest puzzles, with the hardest first.
pub fn hardest(all: &Selection) -> Markup {
    const SHOWN: usize = 4;
    let mut hardest: Vec<(f64, Row)> = Vec::new();
    for rows in all.puzzles() {
        let Some(hardness) = hardness(all, rows) else {
            continue;
        };
        let rank = hardest.partition_point(|&(other, _)| other >= hardness);
        hardest.insert(rank, (hardness, rows[0]));
        hardest.truncate(SHOWN);
    }
    let has_text = hardest
        .iter()
        .any(|&(_, row)| puzzle(all.analysis, row).is_some());
    html! {
        @if has_text { p.note { "To run a puzzle again, save its text as a file, or paste it into " code { "sudolab solve" } ". The text holds every rule." } }
        div.grids { @for (_, row) in hardest { (figure(all.analysis, row)) } }
    }
}

/// The logarithm of the geometric mean of the engines' costs. In a plain mean, the slowest engine
/// would decide.
fn hardness(all: &Selection, rows: &[Row]) -> Option<f64> {
    let mut logarithms = Vec::new();
    for &row in rows {
        for engine in 0..all.analysis.engines().len() {
            if let Some(cost) = all.cost(row, engine) {
                logarithms.push(cost.ln());
            }
        }
    }
    mean(&logarithms)
}

/// A formula is not drawn, and the results hold only its size.
fn size_of_formula(analysis: &Analysis, row: Row) -> String {
    let record = analysis.record(row, 0).unwrap_or_default();
    let count = |count: Option<u64>, noun| plural(count.unwrap_or_default() as usize, noun);
    format!(
        "{}, {}",
        count(record.variables, "variable"),
        count(record.clauses, "clause")
    )
}

fn figure(analysis: &Analysis, row: Row) -> Markup {
    const LARGEST_DRAWN: usize = 49;
    let puzzle = puzzle(analysis, row);
    html! {
        figure {
            @match &puzzle {
                Some(puzzle) if puzzle.rules().side() <= LARGEST_DRAWN => (Board::new(puzzle).svg(puzzle.givens())),
                Some(_) => p.note { "Too large to draw." },
                None if analysis.stretch(row).side == 0 => p.note { (size_of_formula(analysis, row)) },
                None => p.note { "The results do not hold this puzzle." },
            }
            @if let Some(puzzle) = &puzzle { (copy_box(&as_text(puzzle))) }
            figcaption {
                strong { (analysis.row_name(row)) }
                @if let Some(grade) = analysis.grade(row) { ", graded " (grade) }
                @for (engine, name) in analysis.engines().iter().enumerate() {
                    @if let Some(run) = analysis.run(row, engine) { br; (name) ": " (run.describe()) }
                }
            }
        }
    }
}
