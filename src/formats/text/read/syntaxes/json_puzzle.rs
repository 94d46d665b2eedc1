//! One puzzle in JSON: a grid as an array or a string, or an object that holds one beside its other keys.
//!
//! ```text
//! {
//!   "board": ["1...", "..1.", ".1..", "...1"],      the grid
//!   "cages": [{"sum": 7, "cells": "r1c2 r1c3"}],    a key of the variant file
//!   "options": {"diagonal": true},                  another documented key
//!   "rating": 2.5                                   a leftover
//! }
//! ```

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{foreign, fpuzzles, nested, sudokumaker};
use crate::base::wording::{plural, quote};
use crate::formats::text::read::assembler::{Assembler, Square};
use crate::formats::text::read::beside::claim::{self, Claim, SOLUTIONS};
use crate::formats::text::read::beside::columns::{PUZZLES, names_a_puzzle};
use crate::formats::text::read::beside::remarks::Remarks;
use crate::formats::text::read::beside::words::Words;
use crate::formats::text::read::cells::field::SHORTEST_PUZZLE;
use crate::formats::text::read::cells::json_text::as_text;
use crate::formats::text::read::cells::symbol::{Placed, Symbol};
use crate::formats::text::variant_file::RuleKeys;
use crate::formats::text::{Entry, Format, Layout, ReadError, ReadOptions};

type Object = Map<String, Value>;

/// A string shorter than this is a cell, and not a row.
const SHORTEST_ROW: usize = 4;

/// Where a puzzle starts. The parser keeps no places, so all its cells are said to be there.
#[derive(Clone, Copy)]
pub struct Position {
    pub line: u64,
    pub column: usize,
}

pub fn read(
    value: &Value,
    position: Position,
    assembler: &mut Assembler,
    remarks: &mut Remarks,
) -> Result<Entry, ReadError> {
    if let Some(format) = foreign::of_json(value) {
        return Err(foreign::refusal(format));
    }
    let options = assembler.options();
    if sudokumaker::is_sudokumaker(value) {
        options.check_format(Format::Sudokumaker)?;
    }
    if options.format == Some(Format::Sudokumaker) || sudokumaker::is_sudokumaker(value) {
        return sudokumaker::read(value, position.line, options, remarks);
    }
    if options.format == Some(Format::Fpuzzles) || fpuzzles::is_fpuzzles(value) {
        return fpuzzles::read(value, position.line, options, remarks);
    }
    match value {
        Value::Object(keys) => read_object(keys, position, options, remarks),
        Value::String(text) => nested::read(text, options, position.line, remarks),
        Value::Array(items) => match joined_rows(items) {
            Some(text) => {
                let mut entry = nested::read(&text, options, position.line, remarks)?;
                entry.style.layout = Layout::Grid;
                Ok(entry)
            }
            None => read_array(items, position, assembler),
        },
        other => Err(ReadError::new(format!(
            "found {}, expected a grid",
            quote(&other.to_string())
        ))),
    }
}

/// The text of an array that has a string for each row.
fn joined_rows(items: &[Value]) -> Option<String> {
    let rows: Vec<&str> = items.iter().map(Value::as_str).collect::<Option<_>>()?;
    let has_a_row = rows.iter().any(|row| row.len() >= SHORTEST_ROW);
    has_a_row.then(|| rows.join("\n"))
}

fn read_object(
    keys: &Object,
    position: Position,
    outer_options: &ReadOptions,
    remarks: &mut Remarks,
) -> Result<Entry, ReadError> {
    let grid_key = if outer_options.prefers_solutions
        && let Some(key) = solution_key(keys)
    {
        key
    } else {
        puzzle_key(keys)?
    };
    let rules = rule_keys(keys)?;
    let mut options = rules.options(outer_options)?;
    if options.alphabet.is_none()
        && let Some(Value::String(range)) = keys.get("alphabet")
    {
        options = options.alphabet(range)?;
    }

    // The object's options hold for its own grids only, so those have an assembler of their own.
    let mut assembler = Assembler::new(options);
    let mut grid_remarks = Remarks::default();
    let entry = read(&keys[grid_key], position, &mut assembler, &mut grid_remarks)?;
    remarks.add_nested(grid_remarks, position.line);
    let cell_count = entry.puzzle.rules().side().pow(2);
    read_other_keys(keys, grid_key, cell_count, position.line, remarks);
    if remarks.has_leftovers()
        && let Some(key) = solution_key(keys)
    {
        let stored = read(
            &keys[key],
            position,
            &mut assembler,
            &mut Remarks::default(),
        );
        remarks.solution = stored.ok().map(|stored| stored.puzzle.givens().clone());
    }

    let title = ["title", "name"]
        .iter()
        .find_map(|&key| keys.get(key)?.as_str());
    let puzzle = rules.apply(&entry.puzzle).map_err(|(_, error)| error)?;
    Ok(Entry {
        puzzle,
        title: title.map(|title| Box::new(title.into())),
        ..entry
    })
}

fn could_be_a_grid(value: &Value) -> bool {
    match value {
        Value::Array(_) => true,
        Value::String(text) => {
            (text.len() >= SHORTEST_ROW && text.contains(char::is_numeric)) || text.contains("...")
        }
        _ => false,
    }
}

fn solution_key(keys: &Object) -> Option<&str> {
    let (key, _) = keys
        .iter()
        .find(|(key, value)| could_be_a_grid(value) && Words::of(key).has_any(SOLUTIONS))?;
    Some(key)
}

/// The key that holds the puzzle: one of our own, or else one that data sets use, such as `question`.
fn puzzle_key(keys: &Object) -> Result<&str, ReadError> {
    const OURS: [&str; 4] = ["puzzle", "givens", "board", "grid"];
    let find_ours = |test: fn(&Value) -> bool| {
        OURS.into_iter()
            .find(|&key| keys.get(key).is_some_and(test))
    };
    // One of ours that holds no grid is taken too, so that its fault is reported.
    if let Some(key) = find_ours(could_be_a_grid).or_else(|| find_ours(|value| !value.is_object()))
    {
        return Ok(key);
    }

    let mut found = Vec::new();
    for (key, value) in keys {
        let is_short = value
            .as_str()
            .is_some_and(|text| text.len() < SHORTEST_PUZZLE);
        if could_be_a_grid(value) && !is_short && may_name_a_puzzle(key) {
            found.push(key.as_str());
        }
    }
    // `initialGrid` is surely the puzzle, and wins over `currentGrid`.
    if found.iter().any(|key| names_a_puzzle(key)) {
        found.retain(|key| names_a_puzzle(key));
    }
    match found[..] {
        [key] => Ok(key),
        [] => Err(ReadError::new(format!(
            "found an object with no grid under any of the keys {}",
            OURS.join(", ")
        ))),
        [first, second, ..] => Err(ReadError::new(format!(
            "found grids under both {} and {}; put the puzzle under the key \"puzzle\"",
            quote(first),
            quote(second)
        ))),
    }
}

fn may_name_a_puzzle(key: &str) -> bool {
    const STARTS: &[&str] = &[
        "unsolved", "input", "clue", "task", "mission", "original", "starting",
    ];
    let words = Words::of(key);
    let is_something_else = words.has_any(SOLUTIONS) || words.has_any(&["id"]);
    (words.has_any(PUZZLES) || words.has_any(STARTS)) && !is_something_else
}

/// Reads those keys of an object that are the variant file's.
fn rule_keys(keys: &Object) -> Result<RuleKeys, ReadError> {
    let mut ours = Object::new();
    for (key, value) in keys {
        if is_ours(key, value) {
            ours.insert(key.clone(), value.clone());
        }
    }
    RuleKeys::deserialize(&ours)
        .map_err(|error| ReadError::new(format!("in the keys for rules: {error}")))
}

/// Whether a key is one of the variant file's, and not another program's of the same name.
fn is_ours(key: &str, value: &Value) -> bool {
    match (key, value) {
        ("box" | "regions", Value::String(_)) | ("cages", Value::Array(_)) => true,
        ("constraints", Value::Array(items)) => items.iter().any(|item| item.get("kind").is_some()),
        // `claim` reads any spelling of a name. A list that it cannot read has a misspelt one, and the
        // variant file's reader has the better message for that.
        ("rules", Value::Array(items)) => {
            let is_name = |item: &Value| item.as_str().is_some_and(|name| !name.contains(' '));
            items.iter().all(is_name)
                && claim::of_key(key, &value.to_string()).contains(&Claim::Unknown)
        }
        _ => false,
    }
}

/// Takes in all that an object says beside its grid and the keys of the variant file.
fn read_other_keys(
    keys: &Object,
    grid_key: &str,
    cell_count: usize,
    line: u64,
    remarks: &mut Remarks,
) {
    // A name such as `sudoku_x` may say what the grid is for.
    remarks.add(line, grid_key, claim::of_words(grid_key));
    for (key, value) in keys {
        if key == grid_key || is_ours(key, value) {
            continue;
        }
        match (key.as_str(), value) {
            ("unread", Value::Array(leftovers)) => {
                for leftover in leftovers.iter().filter_map(Value::as_str) {
                    remarks.add(line, leftover, claim::of_unread(leftover));
                }
            }
            // Whoever wrote that list has looked at the title already.
            ("title", _) if keys.contains_key("unread") => {}
            _ => read_other_key(key, value, cell_count, line, remarks),
        }
    }
}

fn read_other_key(key: &str, value: &Value, cell_count: usize, line: u64, remarks: &mut Remarks) {
    let text = as_text(value);
    let mut claims = claim::of_key(key, &text);
    if let Value::Object(inner) = value
        && !claim::is_opaque(key)
    {
        // A rule may be nested in a key that states none itself, such as `options`.
        for (key, value) in inner {
            read_other_key(key, value, cell_count, line, remarks);
        }
        // The object may be a rule itself, if its own keys are cells, or if its key names one.
        claims.retain(|claim| *claim == Claim::Unknown);
        if !inner.is_empty() {
            claims.extend(claim::of_words(key));
        }
    } else if may_mark_cells(key, &text, cell_count) {
        claims.push(Claim::Unknown);
    }
    if !claims.is_empty() {
        remarks.add(line, &format!("{key}: {text}"), claims);
    }
}

/// Whether a value has a character for each cell, and so may mark some of them. Below 81 cells, an id
/// could be as long by chance.
fn may_mark_cells(key: &str, text: &str, cell_count: usize) -> bool {
    let is_cell_by_cell =
        text.len() == cell_count && cell_count >= 81 && !text.contains([' ', '/']);
    is_cell_by_cell && !claim::is_opaque(key) && !Words::of(key).has_any(SOLUTIONS)
}

/// Reads an array of rows, or of all the cells.
fn read_array(
    items: &[Value],
    position: Position,
    assembler: &mut Assembler,
) -> Result<Entry, ReadError> {
    let values = cells_of_square(items)?;
    let side = values.len().isqrt();
    assembler.options().check_side(side)?;
    let mut cells = Vec::with_capacity(values.len());
    for value in values {
        let symbol = match value {
            Value::Null => Symbol::EMPTY,
            Value::String(word) => Symbol::of_word(word.trim()),
            Value::Array(_) => {
                return Err(ReadError::new(
                    "found a list in a cell; state pencil marks as constraints, or on a line of 729",
                ));
            }
            other => Symbol::of_word(&other.to_string()),
        };
        cells.push(Placed {
            symbol,
            line: position.line,
            column: position.column,
        });
    }
    assembler.entry(Square {
        cells: &cells,
        side,
        drawn: None,
        layout: Layout::Grid,
    })
}

/// The cells of an array in reading order, if they make a square.
fn cells_of_square(items: &[Value]) -> Result<Vec<&Value>, ReadError> {
    let count = items.len();
    if !items.iter().all(Value::is_array) {
        if count < SHORTEST_PUZZLE || count.isqrt().pow(2) != count {
            let values = plural(count, "value");
            return Err(ReadError::new(format!(
                "found an array of {values}, expected rows, or 81 cells"
            )));
        }
        return Ok(items.iter().collect());
    }
    let mut cells = Vec::new();
    for (number, row) in (1..).zip(items.iter().filter_map(Value::as_array)) {
        if row.len() != count {
            return Err(ReadError::new(format!(
                "found {} in row {number} of {count}, expected as many cells as rows",
                plural(row.len(), "cell")
            )));
        }
        cells.extend(row);
    }
    Ok(cells)
}
