//! A grid pasted from a program, or from MiniZinc data: cells inside nested brackets, with code round them.

use super::claim::{self, SOLUTIONS};
use super::columns::PUZZLES;
use super::context::Context;
use super::literal::{Item, Literal};
use super::row::{Word, characters};
use super::symbol::{Placed, Symbol};
use super::syntax::{Entries, Read, Syntax};
use super::upcoming::Upcoming;
use super::words::Words;
use crate::base::wording::plural;
use crate::formats::text::lines::Lines;
use crate::formats::text::{Entry, Format, Layout, ReadError};

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Source, Format::Dzn],
    layout: Layout::Grid,
    starts,
    read: Read::Block(read),
};

const FEWEST_ROWS: usize = 4;

/// An array of cells that is not plain JSON.
fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let is_stated = upcoming.context.options.format.is_some();
    let is_json_object = upcoming
        .text
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with('"'));
    if !upcoming.text.contains(['[', '{', '('])
        || ((upcoming.context.has_json_lines || is_json_object) && !is_stated)
    {
        return Ok(false);
    }
    Ok(Literal::peek(upcoming.lines)?.is_some_and(|literal| {
        (!literal.is_json || is_stated) && !grids_in(&literal.lists).is_empty()
    }))
}

/// A cell, perhaps in brackets of its own, as in `Some(5)`.
fn as_cell(item: &Item) -> Option<&Placed> {
    match item {
        Item::Word(cell) => Some(cell),
        Item::List(items) if items.len() == 1 => as_cell(&items[0]),
        _ => None,
    }
}

fn as_row(item: &Item) -> Option<Vec<Placed>> {
    match item {
        Item::List(items) if items.len() == 1 => as_row(&items[0]),
        Item::List(items) if items.len() > 1 => {
            items.iter().map(|item| as_cell(item).cloned()).collect()
        }
        Item::Text(text, line, column) if !text.contains(' ') && text.len() <= 35 => Some(
            characters(
                Word {
                    text,
                    column: *column,
                },
                *line,
            )
            .collect(),
        ),
        _ => None,
    }
}

/// The rows of a list that is a grid, or is meant to be one: a list of rows, or of all the cells.
fn as_grid(items: &[Item]) -> Option<Vec<Vec<Placed>>> {
    let rows: Vec<Vec<Placed>> = items
        .iter()
        .map(as_row)
        .collect::<Option<_>>()
        .or_else(|| {
            let parts = items
                .split(|item| matches!(item, Item::RowEnd))
                .filter(|part| !part.is_empty());
            parts
                .map(|part| part.iter().map(|item| as_cell(item).cloned()).collect())
                .collect()
        })?;
    let cells = || rows.iter().flatten();
    let is_large = match &rows[..] {
        // One list of 16 or 25 is likelier to be a row, unless its numbers are small.
        [all] => all.len() > 35 || (all.len() == 16 && cells().all(|cell| cell.symbol.fits(4))),
        rows => rows.len() >= FEWEST_ROWS && cells().count() >= rows.len() * FEWEST_ROWS,
    };
    let strays = cells()
        .filter(|cell| matches!(cell.symbol, Symbol::Other(_)))
        .count();
    (is_large && 5 * strays < cells().count()).then_some(rows)
}

fn grids_in(items: &[Item]) -> Vec<Vec<Vec<Placed>>> {
    let (mut grids, mut is_solution) = (Vec::new(), false);
    for item in items {
        match item {
            Item::List(_) if is_solution => {}
            Item::List(items) => {
                grids.extend(as_grid(items).map_or_else(|| grids_in(items), |grid| vec![grid]))
            }
            Item::Word(Placed {
                symbol: Symbol::Other(key),
                ..
            }) if key.len() > 1 => is_solution = names_a_solution(key),
            Item::Text(key, ..) => is_solution = names_a_solution(key),
            _ => {}
        }
    }
    grids
}

/// The items as text again, without their grids: what is left is the keys of a dictionary or a call.
fn beside_the_grids(items: &[Item]) -> String {
    let as_text = |item: &Item| match item {
        Item::List(items) if as_grid(items).is_some() => "null".into(),
        Item::List(items) => format!("[{}]", beside_the_grids(items)),
        Item::Word(word) => word.symbol.to_string(),
        Item::Text(text, ..) => text.clone(),
        Item::RowEnd => String::new(),
    };
    let text = Vec::from_iter(items.iter().map(as_text)).join(", ");
    text.replace(", :", ":")
        .replace(":,", ":")
        .replace(", =", "=")
        .replace("=,", "=")
}

fn read(lines: &mut Lines, context: &mut Context) -> Result<Entries, ReadError> {
    let Literal {
        lists,
        around,
        line_count,
        ..
    } = Literal::peek(lines)?.unwrap_or_default();
    let taken = Vec::from_iter(lines.take(line_count.max(1)));
    taken.iter().for_each(|line| context.read_comment(line));
    let line = taken.first().map_or(1, |line| line.number);

    let name = around.split(['=', ':']).next().unwrap_or_default();
    if context.is_in_source && names_a_solution(name) && !context.options.prefers_solutions {
        return Ok(Vec::new());
    }
    context.is_in_source = true;
    // A name such as `killer_board` may say what the grid is for.
    context.remarks.add(line, name, claim::of_words(name));
    for statement in around.split(';').skip(1) {
        context
            .remarks
            .add(line, statement, claim::of_line(statement));
    }
    let mut beside = String::new();
    for list in &lists {
        if let Item::List(items) = list
            && as_grid(items).is_none()
        {
            let keys = beside_the_grids(items);
            context.remarks.add(line, &keys, claim::of_line(&keys));
            beside += &keys;
        }
    }
    let grids = grids_in(&lists);
    let is_transposed = is_transposed(&around, &beside, grids.iter().any(|rows| rows.len() == 1));
    let read = |rows| read_grid(rows, is_transposed, context).map_err(|error| error.or_at(line, 1));
    Ok(grids.into_iter().map(read).collect())
}

/// `solution` or `expectedGrid`, but not `to_be_solved`.
fn names_a_solution(declaration: &str) -> bool {
    let is_solution = |name: &str| {
        Words::of(name).has_any(SOLUTIONS)
            && Words::of(name).are_all(&[SOLUTIONS, PUZZLES].concat())
    };
    declaration.split_whitespace().any(is_solution)
}

/// Whether the code turns the rows into columns, as R's `matrix` does with a flat list unless told not to.
fn is_transposed(around: &str, beside: &str, is_flat: bool) -> bool {
    let (code, beside) = (around.replace([' ', ';'], ""), beside.replace(' ', ""));
    let is_r = is_flat
        && ["<-matrix", "=matrix"]
            .iter()
            .any(|call| code.ends_with(call));
    (is_r && !beside.contains("byrow=T"))
        || code.ends_with(".T")
        || code.ends_with("='")
        || code.contains("transpose")
}

fn read_grid(
    rows: Vec<Vec<Placed>>,
    is_transposed: bool,
    context: &mut Context,
) -> Result<Entry, ReadError> {
    let (count, cells) = (rows.len(), rows.concat());
    let side = if count == 1 {
        cells.len().isqrt()
    } else {
        count
    };
    if let Some((number, row)) = (1..)
        .zip(&rows)
        .find(|(_, row)| count > 1 && row.len() != side)
    {
        let message = format!(
            "found {} in row {number} of {side}, in a program's source; expected a square",
            plural(row.len(), "cell")
        );
        return Err(ReadError::at(row[0].line, row[0].column, message));
    } else if cells.len() != side * side {
        return Err(ReadError::new(format!(
            "found an array of {} cells in a program's source, expected a square number",
            cells.len()
        )));
    } else if is_transposed {
        return Err(ReadError::new(
            "found an array that its program transposes, as R does without byrow = TRUE; give the rows themselves",
        ));
    }
    context.entry(&cells, side, None, Layout::Grid)
}
