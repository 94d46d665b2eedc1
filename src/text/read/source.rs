//! A grid pasted from a program, or from MiniZinc data: cells inside nested brackets, with code round them.

use super::context::Context;
use super::literal::{Item, Literal};
use super::remarks::Remarks;
use super::row::{Word, characters};
use super::statement::{Statement, key_and_value};
use super::symbol::{Placed, Symbol};
use super::upcoming::Upcoming;
use super::vocabulary::{PUZZLES, Words};
use crate::text::lines::Lines;
use crate::text::{Entry, Layout, ReadError};
use crate::wording::plural;

const FEWEST_ROWS: usize = 4;

/// An array of cells that is not plain JSON.
pub fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let is_stated = upcoming.context.options.format.is_some();
    let is_json_object =
        upcoming.text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    if !upcoming.text.contains(['[', '{', '('])
        || ((upcoming.context.has_json_lines || is_json_object) && !is_stated)
    {
        return Ok(false);
    }
    Ok(Literal::peek(upcoming.lines)?
        .is_some_and(|literal| (!literal.is_json || is_stated) && !grids_in(&literal.lists).is_empty()))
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
        Item::List(items) if items.len() > 1 => items.iter().map(|item| as_cell(item).cloned()).collect(),
        Item::Text(text, line, column) if !text.contains(' ') && text.len() <= 35 => {
            Some(characters(Word { text, column: *column }, *line).collect())
        }
        _ => None,
    }
}

/// The rows of a list that is a grid, or is meant to be one: a list of rows, or of all the cells.
fn as_grid(items: &[Item]) -> Option<Vec<Vec<Placed>>> {
    let rows: Vec<Vec<Placed>> = items.iter().map(as_row).collect::<Option<_>>().or_else(|| {
        let parts = items.split(|item| matches!(item, Item::RowEnd)).filter(|part| !part.is_empty());
        parts.map(|part| part.iter().map(|item| as_cell(item).cloned()).collect()).collect()
    })?;
    let cells = || rows.iter().flatten();
    let is_large = match &rows[..] {
        // One list of 16 or 25 is likelier to be a row, unless its numbers are small.
        [all] => all.len() > 35 || (all.len() == 16 && cells().all(|cell| cell.symbol.fits(4))),
        rows => rows.len() >= FEWEST_ROWS && cells().count() >= rows.len() * FEWEST_ROWS,
    };
    let strays = cells().filter(|cell| matches!(cell.symbol, Symbol::Other(_))).count();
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
            Item::Word(Placed { symbol: Symbol::Other(key), .. }) if key.len() > 1 => {
                is_solution = names_a_solution(key)
            }
            Item::Text(key, ..) => is_solution = names_a_solution(key),
            _ => {}
        }
    }
    grids
}

/// The words and strings that stand in the brackets beside the grids, such as a dictionary's keys.
fn words_beside(items: &[Item], words: &mut String) {
    for item in items {
        match item {
            Item::List(items) if as_grid(items).is_none() => words_beside(items, words),
            Item::Word(Placed { symbol: Symbol::Other(word), .. }) => words.extend([word, " "]),
            Item::Text(text, ..) => words.extend([text, " "]),
            _ => {}
        }
    }
}

pub fn read(lines: &mut Lines, context: &mut Context) -> Result<Vec<Result<Entry, ReadError>>, ReadError> {
    let Literal { lists, around, line_count, .. } = Literal::peek(lines)?.unwrap_or_default();
    let taken = Vec::from_iter(lines.take(line_count.max(1)));
    taken.iter().for_each(|line| context.read_comment(line));
    let (line, mut beside) = (taken.first().map_or(1, |line| line.number), String::new());
    words_beside(&lists, &mut beside);

    let name = key_and_value(&around).map_or(around.as_str(), |(name, ..)| name);
    if context.is_in_source && names_a_solution(name) && !context.options.prefers_solutions {
        return Ok(Vec::new());
    }
    context.is_in_source = true;
    // A name such as `killer_board` says what the grid is for, and `cages` that it is no grid.
    let is_puzzle = Words::of(name).has_any(PUZZLES);
    let of_name = if is_puzzle { Statement::of_prose(name) } else { Statement::of_heading(name) };
    if !matches!(of_name, Statement::Unknown) {
        context.remarks.add(line, name, of_name);
    }
    for statement in around.split(';').skip(1) {
        context.remarks.add(line, statement, Statement::of_line(statement));
    }
    read_keys(&beside, line, &mut context.remarks);
    let grids = grids_in(&lists);
    let is_transposed = is_transposed(&around, &beside, grids.iter().any(|rows| rows.len() == 1));
    let read = |rows| read_grid(rows, is_transposed, context).map_err(|error| error.or_at(line, 1));
    Ok(grids.into_iter().map(read).collect())
}

/// `solution` or `expectedGrid`, but not `to_be_solved`.
fn names_a_solution(declaration: &str) -> bool {
    const SOLUTIONS: &[&str] = &["solution", "solved", "answer", "output", "expected"];
    let is_solution = |name: Words| name.has_any(SOLUTIONS) && name.are_all(&[SOLUTIONS, PUZZLES].concat());
    declaration.split_whitespace().map(Words::of).any(is_solution)
}

/// The keys and strings of a dictionary round the grid.
fn read_keys(beside: &str, line: u64, remarks: &mut Remarks) {
    let words = Vec::from_iter(beside.split([' ', ':', '=']).filter(|word| !word.is_empty()));
    let mut is_accounted_for = false;
    for (key, next) in words.iter().zip(words.iter().skip(1).chain(&[""])) {
        let is_flag = ["true", "false"].iter().any(|flag| next.eq_ignore_ascii_case(flag));
        let statement = if is_flag { Statement::of_key(key, next) } else { Statement::of_heading(key) };
        is_accounted_for |= matches!(statement, Statement::Denies(_));
        if statement.is_binding() || (is_flag && !key.eq_ignore_ascii_case("byrow")) {
            remarks.add(line, key, statement);
        }
    }
    if !is_accounted_for {
        remarks.add(line, beside, Statement::of_prose(beside));
    }
}

/// Whether the code turns the rows into columns, as R's `matrix` does with a flat list unless told not to.
fn is_transposed(around: &str, beside: &str, is_flat: bool) -> bool {
    let (code, beside) = (around.replace([' ', ';'], ""), beside.replace(' ', ""));
    let is_r = is_flat && ["<-matrix", "=matrix"].iter().any(|call| code.ends_with(call));
    (is_r && !beside.contains("byrow=T"))
        || code.ends_with(".T")
        || code.ends_with("='")
        || code.contains("transpose")
}

fn read_grid(rows: Vec<Vec<Placed>>, is_transposed: bool, context: &mut Context) -> Result<Entry, ReadError> {
    let (count, cells) = (rows.len(), rows.concat());
    let side = if count == 1 { cells.len().isqrt() } else { count };
    if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| count > 1 && row.len() != side) {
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
