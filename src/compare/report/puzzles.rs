//! The puzzles on a report's page, drawn and ready to copy.

use maud::{Markup, html};
use serde_json::{Map, Value};

use super::analysis::{Analysis, Row};
use super::selection::Selection;
use super::statistics::mean;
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

/// For the script, by row: as many as fit in half a megabyte.
pub fn texts(analysis: &Analysis, rows: impl IntoIterator<Item = Row>) -> Value {
    let mut room = 500_000_usize;
    let texts = rows
        .into_iter()
        .filter_map(|row| Some((row, as_text(&puzzle(analysis, row)?))));
    let fitting = texts.map_while(|(row, text)| {
        room = room.checked_sub(text.len())?;
        Some((row.0.to_string(), text.into()))
    });
    Map::from_iter(fitting).into()
}

pub fn copy_box(text: &str) -> Markup {
    html! { div.copy { textarea readonly rows="2" aria-label="The puzzle as text" { (text) } button type="button" { "Copy" } } }
}

/// By the geometric mean of the engines' costs, so that no one engine decides.
pub fn hardest(all: &Selection) -> Markup {
    const SHOWN: usize = 4;
    let hardness = |copies: &[Row]| {
        let costs = copies.iter().flat_map(|&row| {
            (0..all.analysis.engines().len()).filter_map(move |engine| all.cost(row, engine))
        });
        Some((mean(costs.map(f64::ln))?, copies[0]))
    };
    let mut hardest: Vec<(f64, Row)> = Vec::new();
    for (hardness, row) in all.puzzles().filter_map(hardness) {
        hardest.insert(
            hardest.partition_point(|&(other, _)| other >= hardness),
            (hardness, row),
        );
        hardest.truncate(SHOWN);
    }
    html! { div.grids { @for (_, row) in hardest { (figure(all.analysis, row)) } } }
}

fn figure(analysis: &Analysis, row: Row) -> Markup {
    const LARGEST_DRAWN: usize = 49;
    let puzzle = puzzle(analysis, row);
    html! {
        figure {
            @match &puzzle {
                Some(puzzle) if puzzle.rules().side() <= LARGEST_DRAWN => (Board::new(puzzle).svg(puzzle.givens())),
                Some(_) => p.note { "Too large to draw." },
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
