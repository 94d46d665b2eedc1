//! One puzzle in JSON: a grid as an array or a string, or an object that holds one beside its other keys.

use serde::Deserialize;
use serde::de::value::MapDeserializer;
use serde_json::{Map, Value};

use super::claim::{self, Claim, SOLUTIONS};
use super::columns::{PUZZLES, names_a_puzzle};
use super::context::Context;
use super::remarks::Remarks;
use super::symbol::{Placed, Symbol};
use super::words::Words;
use super::{foreign, fpuzzles, nested};
use crate::base::wording::{plural, quote};
use crate::formats::text::variant_file::RuleKeys;
use crate::formats::text::{Entry, Format, Layout, ReadError, Style};

/// A line and a column.
type Position = (u64, usize);

pub fn read(value: &Value, position: Position, context: &mut Context) -> Result<Entry, ReadError> {
    let line = position.0;
    match value {
        _ if let Some(format) = foreign::of_json(value) => Err(foreign::refusal(format)),
        _ if context.options.format == Some(Format::Fpuzzles) || fpuzzles::is_fpuzzles(value) => {
            fpuzzles::read(value, line, context)
        }
        Value::Object(keys) => read_object(keys, position, context),
        Value::String(text) => {
            nested::read(text, context.options.clone(), line, &mut context.remarks)
        }
        Value::Array(items) => match items
            .iter()
            .map(Value::as_str)
            .collect::<Option<Vec<&str>>>()
        {
            Some(rows) if rows.iter().any(|row| row.len() >= 4) => {
                let entry = nested::read(
                    &rows.join("\n"),
                    context.options.clone(),
                    line,
                    &mut context.remarks,
                )?;
                Ok(Entry {
                    style: Style {
                        layout: Layout::Grid,
                        ..entry.style
                    },
                    ..entry
                })
            }
            _ => read_array(items, position, context),
        },
        other => Err(ReadError::new(format!(
            "found {}, expected a grid",
            quote(&other.to_string())
        ))),
    }
}

fn read_object(
    keys: &Map<String, Value>,
    position: Position,
    context: &mut Context,
) -> Result<Entry, ReadError> {
    let solution_key = || {
        keys.keys()
            .find(|key| could_be_a_grid(&keys[*key]) && Words::of(key).has_any(SOLUTIONS))
    };
    let grid_key = match context
        .options
        .prefers_solutions
        .then(solution_key)
        .flatten()
    {
        Some(key) => key,
        None => puzzle_key(keys)?,
    };
    let stated = keys
        .iter()
        .filter(|(key, value)| is_ours(key, value))
        .map(|(key, value)| (key.as_str(), value));
    let rules = RuleKeys::deserialize(MapDeserializer::<_, serde_json::Error>::new(stated))
        .map_err(|error| ReadError::new(format!("in the keys for rules: {error}")))?;
    let mut options = rules.options(&context.options)?;
    if let (Some(range), None) = (
        keys.get("alphabet").and_then(Value::as_str),
        options.alphabet,
    ) {
        options = options.alphabet(range)?;
    }
    let mut inner = Context::new(options);
    let entry = read(&keys[grid_key], position, &mut inner)?;
    context
        .remarks
        .add_nested(std::mem::take(&mut inner.remarks), position.0);

    context
        .remarks
        .add(position.0, grid_key, claim::of_words(grid_key));
    let cell_count = entry.puzzle.rules().side().pow(2);
    for (key, value) in keys
        .iter()
        .filter(|&(key, value)| key != grid_key && !is_ours(key, value))
    {
        match (key.as_str(), value) {
            ("unread", Value::Array(leftovers)) => {
                for leftover in leftovers.iter().filter_map(Value::as_str) {
                    context
                        .remarks
                        .add(position.0, leftover, claim::of_unread(leftover));
                }
            }
            // Whoever wrote that list has looked at the title already.
            ("title", _) if keys.contains_key("unread") => {}
            _ => read_other_key(key, value, cell_count, position.0, &mut context.remarks),
        }
    }
    if context.remarks.has_leftovers()
        && let Some(key) = solution_key()
    {
        let stored = read(&keys[key], position, &mut inner);
        context.remarks.solution = stored.ok().map(|stored| stored.puzzle.givens().clone());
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
    value.is_array()
        || value.as_str().is_some_and(|text| {
            text.len() >= 4 && text.contains(char::is_numeric) || text.contains("...")
        })
}

/// One of our own keys, or else the one that data sets use: `question`, `initial_board` and the like.
fn puzzle_key(keys: &Map<String, Value>) -> Result<&str, ReadError> {
    const OURS: [&str; 4] = ["puzzle", "givens", "board", "grid"];
    const STARTS: &[&str] = &[
        "unsolved", "input", "clue", "task", "mission", "original", "starting",
    ];
    let is_a_grid = |key: &&str| keys.get(*key).is_some_and(could_be_a_grid);
    let present = || {
        OURS.into_iter()
            .filter(|key| keys.get(*key).is_some_and(|value| !value.is_object()))
    };
    if let Some(key) = present().find(is_a_grid).or(present().next()) {
        return Ok(key);
    }
    let is_long = |key: &&str| keys[*key].as_str().is_none_or(|text| text.len() >= 16);
    let names_one = |key: &&str| {
        Words::of(key).has_any(&[PUZZLES, STARTS].concat())
            && !Words::of(key).has_any(&[SOLUTIONS, &["id"]].concat())
    };
    let mut found: Vec<&str> = keys
        .keys()
        .map(String::as_str)
        .filter(is_a_grid)
        .filter(is_long)
        .filter(names_one)
        .collect();
    if found.len() > 1 && found.iter().any(|key| names_a_puzzle(key)) {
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

/// Whether a key is one of the variant file's, and not another program's of the same name.
fn is_ours(key: &str, value: &Value) -> bool {
    let items = || value.as_array().into_iter().flatten();
    match key {
        "box" | "regions" => value.is_string(),
        "cages" => value.is_array(),
        "constraints" => items().any(|item| item.get("kind").is_some()),
        // `claim` reads any spelling of a name. A list that it cannot read has a misspelt one, and the variant
        // file's reader has the better message for that.
        "rules" => {
            let are_names = value.is_array()
                && items().all(|item| item.as_str().is_some_and(|name| !name.contains(' ')));
            are_names && claim::of_key(key, &value.to_string()).contains(&Claim::Unknown)
        }
        _ => false,
    }
}

fn read_other_key(key: &str, value: &Value, cell_count: usize, line: u64, remarks: &mut Remarks) {
    // A rule may be nested in a key that states none itself, such as `options`.
    if let Value::Object(keys) = value
        && !claim::is_opaque(key)
    {
        keys.iter()
            .for_each(|(key, value)| read_other_key(key, value, cell_count, line, remarks));
        // The object may be a rule itself, if its key names one, or its own keys are cells.
        let mut claims = claim::of_key(key, &value.to_string());
        claims.retain(|claim| *claim == Claim::Unknown);
        claims.extend(claim::of_words(if keys.is_empty() { "" } else { key }));
        return remarks.add(line, &format!("{key}: {value}"), claims);
    }
    let text = value
        .as_str()
        .map_or_else(|| value.to_string(), String::from);
    let mut claims = claim::of_key(key, &text);
    // A character for each cell may mark some of them.
    if text.len() == cell_count
        && cell_count >= 81
        && !text.contains([' ', '/'])
        && !claim::is_opaque(key)
        && !Words::of(key).has_any(SOLUTIONS)
    {
        claims.push(Claim::Unknown);
    }
    if !claims.is_empty() {
        remarks.add(line, &format!("{key}: {text}"), claims);
    }
}

fn read_array(
    items: &[Value],
    (line, column): Position,
    context: &mut Context,
) -> Result<Entry, ReadError> {
    let rows: Option<Vec<&Vec<Value>>> = items.iter().map(Value::as_array).collect();
    let (side, cells): (usize, Vec<&Value>) = match rows {
        Some(rows) => {
            if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| row.len() != rows.len()) {
                let message = format!(
                    "found {} in row {number} of {}, expected as many cells as rows",
                    plural(row.len(), "cell"),
                    rows.len()
                );
                return Err(ReadError::new(message));
            }
            (rows.len(), rows.into_iter().flatten().collect())
        }
        None if items.len() >= 16 && items.len().isqrt().pow(2) == items.len() => {
            (items.len().isqrt(), items.iter().collect())
        }
        None => {
            return Err(ReadError::new(format!(
                "found an array of {}, expected rows, or 81 cells",
                plural(items.len(), "value")
            )));
        }
    };
    context.options.check_side(side)?;
    if cells.iter().any(|cell| cell.is_array()) {
        return Err(ReadError::new(
            "found a list in a cell; state pencil marks as constraints, or on a line of 729",
        ));
    }
    let symbol = |value: &Value| match value {
        Value::Null => Symbol::Blank(' '),
        Value::String(word) => Symbol::of_word(word.trim()),
        other => Symbol::of_word(&other.to_string()),
    };
    let cells: Vec<Placed> = cells
        .into_iter()
        .map(|value| Placed {
            symbol: symbol(value),
            line,
            column,
        })
        .collect();
    context.entry(&cells, side, None, Layout::Grid)
}
