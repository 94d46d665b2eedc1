//! A grid pasted from a program, or from MiniZinc data: cells inside nested brackets, with code round
//! them. Nothing is run.
//!
//! ```text
//! int[][] board = {
//!     {1, 0, 0, 0}, {0, 0, 1, 0},
//!     {0, 1, 0, 0}, {0, 0, 0, 1},  // any language
//! };
//! ```

use crate::base::wording::plural;
use crate::formats::text::lines::Lines;
use crate::formats::text::read::assembler::Square;
use crate::formats::text::read::beside::claim::{self, SOLUTIONS};
use crate::formats::text::read::beside::columns::PUZZLES;
use crate::formats::text::read::beside::words::Words;
use crate::formats::text::read::cells::literal::{Item, Literal};
use crate::formats::text::read::cells::row::LONGEST_UNSPACED_ROW;
use crate::formats::text::read::cells::split::{Word, characters};
use crate::formats::text::read::cells::symbol::{Placed, Symbol};
use crate::formats::text::read::context::Context;
use crate::formats::text::read::syntax::{Entries, Read, Syntax};
use crate::formats::text::read::upcoming::Upcoming;
use crate::formats::text::{Format, Layout, ReadError};

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Source, Format::Dzn],
    layout: Layout::Grid,
    starts,
    read: Read::Block(read),
};

const FEWEST_ROWS: usize = 4;

/// The rows of an array. A flat array has one, with all the cells in it.
type Rows = Vec<Vec<Placed>>;

/// Recognises an array of cells that is not plain JSON.
fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    if !upcoming.text.contains(['[', '{', '(']) {
        return Ok(false);
    }
    // If the caller has stated this format, it takes JSON too.
    let leaves_json = upcoming.options.format.is_none();
    let after_brace = upcoming.text.strip_prefix('{');
    let is_json_object = after_brace.is_some_and(|rest| rest.trim_start().starts_with('"'));
    if leaves_json && (upcoming.seen.has_json_lines || is_json_object) {
        return Ok(false);
    }
    match Literal::peek(upcoming.lines)? {
        Some(literal) if literal.is_json && leaves_json => Ok(false),
        Some(literal) => Ok(!grids_in(&literal.lists).is_empty()),
        None => Ok(false),
    }
}

fn read(lines: &mut Lines, context: &mut Context) -> Result<Entries, ReadError> {
    let Context {
        assembler,
        remarks,
        seen,
    } = context;
    let literal = Literal::peek(lines)?.unwrap_or_default();
    let line = lines.peek(0)?.map_or(1, |first| first.number);
    for taken in lines.take(literal.line_count.max(1)) {
        remarks.add_comment_of(&taken);
    }

    let name = literal.around.split(['=', ':']).next().unwrap_or_default();
    let is_solution_of_last = seen.is_in_source && names_a_solution(name);
    if is_solution_of_last && !assembler.options().prefers_solutions {
        return Ok(Vec::new());
    }
    seen.is_in_source = true;

    let arguments = arguments_in(&literal.lists);
    // A name such as `killer_board` may say what the grid is for.
    remarks.add(line, name, claim::of_words(name));
    for statement in literal.around.split(';').skip(1) {
        remarks.add(line, statement, claim::of_line(statement));
    }
    for keys in &arguments {
        remarks.add(line, keys, claim::of_line(keys));
    }

    let grids = grids_in(&literal.lists);
    let has_flat_array = grids.iter().any(|rows| rows.len() == 1);
    let is_transposed = transposes(&literal.around)
        || (has_flat_array && fills_by_column(&literal.around, &arguments.concat()));
    let mut entries = Vec::new();
    for rows in &grids {
        let entry = match side_of(rows) {
            Err(error) => Err(error),
            Ok(_) if is_transposed => Err(ReadError::new(
                "found an array that its program transposes, as R does without byrow = TRUE; give the rows themselves",
            )),
            Ok(side) => assembler.entry(Square {
                cells: &rows.concat(),
                side,
                drawn: None,
                layout: Layout::Grid,
            }),
        };
        entries.push(entry.map_err(|error| error.or_at(line, 1)));
    }
    Ok(entries)
}

/// The text of each outermost list that is no grid itself, such as a dictionary or a call's arguments.
fn arguments_in(lists: &[Item]) -> Vec<String> {
    let mut arguments = Vec::new();
    for list in lists {
        if let Item::List(items) = list
            && as_grid(items).is_none()
        {
            arguments.push(beside_the_grids(items));
        }
    }
    arguments
}

/// A cell, perhaps in brackets of its own, as in `Some(5)`.
fn as_cell(item: &Item) -> Option<&Placed> {
    match item {
        Item::Word(cell) => Some(cell),
        Item::List(items) if items.len() == 1 => as_cell(&items[0]),
        _ => None,
    }
}

/// The cells, if every item is one.
fn as_cells(items: &[Item]) -> Option<Vec<Placed>> {
    items.iter().map(|item| as_cell(item).cloned()).collect()
}

/// A row is a list of cells, or a string such as `"53..7...."`.
fn as_row(item: &Item) -> Option<Vec<Placed>> {
    match *item {
        Item::List(ref items) if items.len() == 1 => as_row(&items[0]),
        Item::List(ref items) if items.len() > 1 => as_cells(items),
        Item::Text {
            ref text,
            line,
            column,
        } if !text.contains(' ') && text.len() <= LONGEST_UNSPACED_ROW => {
            Some(characters(Word { text, column }, line).collect())
        }
        _ => None,
    }
}

/// The rows of a list of rows, or of a list of cells with or without a mark after each row.
fn as_rows(items: &[Item]) -> Option<Rows> {
    if let Some(rows) = items.iter().map(as_row).collect() {
        return Some(rows);
    }
    let parts = items.split(|item| matches!(item, Item::RowEnd));
    parts
        .filter(|part| !part.is_empty())
        .map(as_cells)
        .collect()
}

/// The rows of a list that is a grid, or is meant to be one. Up to a fifth of it may be no cells, so
/// that a slip is reported.
fn as_grid(items: &[Item]) -> Option<Rows> {
    let rows = as_rows(items)?;
    let symbols = || rows.iter().flatten().map(|cell| &cell.symbol);
    let cell_count = symbols().count();
    let is_large_enough = if rows.len() == 1 {
        // One list of 16 or 25 is likelier to be a row, unless its numbers are small.
        let is_four_by_four = cell_count == 16 && symbols().all(|symbol| symbol.fits(4));
        cell_count > LONGEST_UNSPACED_ROW || is_four_by_four
    } else {
        rows.len() >= FEWEST_ROWS && cell_count >= rows.len() * FEWEST_ROWS
    };
    let strays = symbols()
        .filter(|symbol| matches!(symbol, Symbol::Other(_)))
        .count();
    (is_large_enough && 5 * strays < cell_count).then_some(rows)
}

/// The grids at any depth, but for those under a key such as `solution`.
fn grids_in(items: &[Item]) -> Vec<Rows> {
    let mut grids = Vec::new();
    let mut is_solution = false;
    for item in items {
        match item {
            Item::List(_) if is_solution => {}
            Item::List(items) => match as_grid(items) {
                Some(grid) => grids.push(grid),
                None => grids.extend(grids_in(items)),
            },
            // A word of one character is only the `:` or `=` after a key.
            Item::Word(Placed {
                symbol: Symbol::Other(key),
                ..
            }) if key.len() > 1 => is_solution = names_a_solution(key),
            Item::Text { text: key, .. } => is_solution = names_a_solution(key),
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
        Item::Text { text, .. } => text.clone(),
        Item::RowEnd => String::new(),
    };
    let text = Vec::from_iter(items.iter().map(as_text)).join(", ");
    // No comma belongs between a key and its value.
    text.replace(", :", ":")
        .replace(":,", ":")
        .replace(", =", "=")
        .replace("=,", "=")
}

/// Whether a name is like `solution` or `expectedGrid`. `to_be_solved` is not.
fn names_a_solution(declaration: &str) -> bool {
    let is_solution = |name: &str| {
        let words = Words::of(name);
        words.has_any(SOLUTIONS) && words.are_all(&[SOLUTIONS, PUZZLES].concat())
    };
    declaration.split_whitespace().any(is_solution)
}

/// Whether the code round an array transposes it, as NumPy's `.T` and MATLAB's `'` do.
fn transposes(around: &str) -> bool {
    let code = around.replace([' ', ';'], "");
    code.ends_with(".T") || code.ends_with("='") || code.contains("transpose")
}

/// Whether the code is a call of R's `matrix`, which fills in columns unless it is told not to.
fn fills_by_column(around: &str, arguments: &str) -> bool {
    let code = around.replace([' ', ';'], "");
    let calls_matrix = code.ends_with("<-matrix") || code.ends_with("=matrix");
    calls_matrix && !arguments.replace(' ', "").contains("byrow=T")
}

/// The side of the square that the rows make.
fn side_of(rows: &Rows) -> Result<usize, ReadError> {
    if let [cells] = &rows[..] {
        let side = cells.len().isqrt();
        if side * side != cells.len() {
            return Err(ReadError::new(format!(
                "found an array of {} cells in a program's source, expected a square number",
                cells.len()
            )));
        }
        return Ok(side);
    }
    let side = rows.len();
    for (number, row) in (1..).zip(rows) {
        if row.len() != side {
            let message = format!(
                "found {} in row {number} of {side}, in a program's source; expected a square",
                plural(row.len(), "cell")
            );
            return Err(ReadError::at(row[0].line, row[0].column, message));
        }
    }
    Ok(side)
}
