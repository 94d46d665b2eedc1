//! JSON: a grid as an array of rows or of cells, an object with a `puzzle`, an array of any of
//! these, or one of them on each line.

use std::collections::HashSet;

use serde::de::value::MapDeserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::context::Context;
use super::document::{Document, nested_grid};
use super::fpuzzles;
use super::remarks::Remarks;
use super::statement::Statement;
use super::symbol::{Placed, Symbol};
use super::upcoming::Upcoming;
use super::vocabulary::{OPAQUE, Words};
use crate::names::unknown;
use crate::text::lines::Lines;
use crate::text::variant_file::RuleKeys;
use crate::text::{Entry, Format, Layout, ReadError, Style};
use crate::wording::{plural, quote};

/// More than the largest grid takes, however it is indented.
pub const MAX_PUZZLE_BYTES: usize = 4 << 20;
const RULE_KEYS: [&str; 4] = ["box", "rules", "regions", "cages"];
const PUZZLE_KEYS: [&str; 4] = ["puzzle", "givens", "board", "grid"];

pub fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let is_stated = upcoming.is_stated(Format::Json)
        || (upcoming.is_stated(Format::Fpuzzles) && upcoming.text.starts_with(['{', '[']));
    let goes_on = (upcoming.context.has_json_lines || is_stated) && !upcoming.text.is_empty();
    Ok(goes_on || (upcoming.is_at_start() && is_json(upcoming.text)))
}

/// Not `[Puzzle]`, nor a row as Python or numpy prints it.
fn is_json(text: &str) -> bool {
    let Some(rest) = text.strip_prefix(['[', '{']).map(str::trim_start) else { return false };
    let commas = text.matches(',').count();
    let is_flat_row = text.starts_with('[')
        && !rest.starts_with('[')
        && text.trim_end_matches(',').ends_with(']')
        && (1..15).contains(&commas)
        && text.len() < 6 * commas + 6;
    let is_bare = rest.trim_start_matches(['[', ' ']).is_empty();
    let has_json_marks = if text.starts_with('{') {
        rest.starts_with('"')
    } else {
        commas > 0 || rest.starts_with(['"', '{'])
    };
    // Python's quotes, but not an apostrophe within a string.
    let has_single_quotes =
        text.contains('\'') && text.replace("\\\"", "").split('"').step_by(2).any(|bare| bare.contains('\''));
    is_bare || (has_json_marks && !is_flat_row && !has_single_quotes)
}

/// The puzzles of a document, parsed one at a time so that a long list costs only its text.
pub struct Puzzles {
    document: Document,
    offset: usize,
    /// The line and column of `offset`, kept as we go because counting afresh would be quadratic.
    position: (u64, usize),
    is_in_list: bool,
}

impl Puzzles {
    /// Takes the next line if that is whole JSON, or follows such a line; otherwise all the rest.
    pub fn open(lines: &mut Lines, context: &mut Context) -> Result<Self, ReadError> {
        let is_whole = |text: &str| serde_json::from_str::<IgnoredAny>(text).is_ok();
        context.has_json_lines |= lines.peek(0)?.is_some_and(|line| is_whole(&line.text));
        if !context.has_json_lines && lines.peek(0)?.is_some_and(|line| line.text.starts_with("{\"")) {
            // The first of several lines may be the damaged one.
            context.has_json_lines =
                lines.peek(1)?.is_some_and(|line| line.text.starts_with('{') && is_whole(&line.text));
        }
        let document = match if context.has_json_lines { lines.next()? } else { None } {
            Some(line) => Document { text: line.text, first_line: line.number },
            None => Document::rest_of(lines)?,
        };
        if let Some(error) = values::<IgnoredAny>(&document.text).find_map(Result::err) {
            let place = format!(" at line {} column {}", error.line(), error.column());
            let message = format!("not valid JSON: {}", error.to_string().trim_end_matches(&place));
            return Err(ReadError::at(
                document.first_line + (error.line() as u64).saturating_sub(1),
                error.column().max(1),
                message,
            ));
        }
        Ok(Self { position: (document.first_line, 1), document, offset: 0, is_in_list: false })
    }

    fn rest(&self) -> &str {
        &self.document.text[self.offset..]
    }

    fn advance(&mut self, bytes: usize) {
        for character in self.document.text[self.offset..self.offset + bytes].chars() {
            self.position = if character == '\n' {
                (self.position.0 + 1, 1)
            } else {
                (self.position.0, self.position.1 + 1)
            };
        }
        self.offset += bytes;
    }

    pub fn next(&mut self, context: &mut Context) -> Option<Result<Entry, ReadError>> {
        loop {
            let character = self.rest().chars().next()?;
            match character {
                '[' if !self.is_in_list && is_list(self.rest()) => self.is_in_list = true,
                ']' => self.is_in_list = false,
                ',' | ' ' | '\t' | '\n' | '\r' => {}
                _ => break,
            }
            self.advance(1);
        }
        let (line, column) = self.position;
        let text = values::<&RawValue>(self.rest()).next()?.ok()?.get();
        let entry = match serde_json::from_str(if text.len() <= MAX_PUZZLE_BYTES { text } else { "" }) {
            // Only an object with a list in it can lose much that way, and most lines of a list have none.
            Ok(value @ Value::Object(_)) if text.contains('[') => {
                refuse_repeated_keys(text).and_then(|()| read_value(&value, self.position, context))
            }
            Ok(value) => read_value(&value, self.position, context),
            Err(_) => Err(ReadError::new(
                "found a JSON value too large or too deep to be a grid of side 255, the limit",
            )),
        };
        self.advance(text.len());
        Some(entry.map(|entry| Entry { line, ..entry }).map_err(|error| error.moved_to(line, column)))
    }
}

/// Of two equal keys in an object, a parser keeps only the last.
pub fn refuse_repeated_keys(object: &str) -> Result<(), ReadError> {
    struct FirstRepeat;
    impl<'de> Visitor<'de> for FirstRepeat {
        type Value = Option<String>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let (mut seen, mut repeat) = (HashSet::new(), None);
            while let Some((key, IgnoredAny)) = map.next_entry::<String, _>()? {
                repeat = repeat.or(seen.replace(key));
            }
            Ok(repeat)
        }
    }
    match serde_json::Deserializer::from_str(object).deserialize_map(FirstRepeat) {
        Ok(Some(key)) => Err(ReadError::new(format!("found the key {} twice; join the two", quote(&key)))),
        _ => Ok(()),
    }
}

fn values<'a, T: Deserialize<'a> + 'a>(text: &'a str) -> impl Iterator<Item = serde_json::Result<T>> {
    serde_json::Deserializer::from_str(text).into_iter()
}

/// Whether the array at the start of this text holds puzzles, rather than one's rows or cells.
fn is_list(text: &str) -> bool {
    let first = values::<&RawValue>(&text[1..]).next().and_then(Result::ok).map_or("", RawValue::get);
    let first =
        serde_json::from_str(if first.len() <= MAX_PUZZLE_BYTES { first } else { "" }).unwrap_or_default();
    let is_cell = |value: &Value| !value.is_array() && value.as_str().is_none_or(|text| text.len() < 4);
    // As many items as the first has cells make one square grid.
    let is_whole_grid = |cells: usize| {
        let count = || values::<Vec<IgnoredAny>>(text).next().and_then(Result::ok).map(|items| items.len());
        cells > 255 || (cells >= 16 && cells.isqrt().pow(2) == cells && count() != Some(cells))
    };
    match &first {
        Value::Object(_) => true,
        Value::String(line) => {
            line.contains('\n') || (!line.contains(' ') && (line.len() > 35 || is_whole_grid(line.len())))
        }
        Value::Array(items) => !items.iter().all(is_cell) || is_whole_grid(items.len()),
        _ => false,
    }
}

fn read_value(value: &Value, position: (u64, usize), context: &mut Context) -> Result<Entry, ReadError> {
    match value {
        _ if context.options.format == Some(Format::Fpuzzles) || fpuzzles::is_fpuzzles(value) => {
            fpuzzles::read(value, position.0, context)
        }
        Value::Object(keys) => {
            let solution = keys
                .get("solution")
                .filter(|solution| context.options.prefers_solutions && !solution.is_null());
            let puzzle_key = PUZZLE_KEYS.into_iter().find(|&key| keys.contains_key(key));
            let grid = solution.or_else(|| keys.get(puzzle_key?)).filter(|grid| !grid.is_object());
            let grid = grid.ok_or_else(|| {
                ReadError::new(format!(
                    "found an object with no grid under any of the keys {}",
                    PUZZLE_KEYS.join(", ")
                ))
            })?;
            let mut rule_keys = Vec::new();
            for (key, value) in keys.iter().filter(|&(key, _)| Some(key.as_str()) != puzzle_key) {
                if RULE_KEYS.contains(&key.as_str()) || (key == "constraints" && are_ours(value)) {
                    rule_keys.push((key.as_str(), value));
                } else {
                    check_spelling(key, value)?;
                    read_other_key(key, value, position.0, &mut context.remarks);
                }
            }
            let rules =
                RuleKeys::deserialize(MapDeserializer::<_, serde_json::Error>::new(rule_keys.into_iter()))
                    .map_err(|error| ReadError::new(error.to_string()))?;
            let mut options = rules.options(&context.options)?;
            if let (Some(range), None) = (keys.get("alphabet").and_then(Value::as_str), options.alphabet) {
                options = options.alphabet(range)?;
            }
            let mut inner = Context::new(options);
            let entry = read_value(grid, position, &mut inner)?;
            context.remarks.waiting.append(&mut inner.remarks.waiting);
            let title = ["title", "name"]
                .iter()
                .find_map(|&key| keys.get(key)?.as_str())
                .map(|title| Box::new(title.into()));
            Ok(Entry { puzzle: rules.apply(&entry.puzzle).map_err(|(_, error)| error)?, title, ..entry })
        }
        Value::String(text) => nested_grid(text, context.options.clone(), position.0, &mut context.remarks),
        Value::Array(items) => match items.iter().map(Value::as_str).collect::<Option<Vec<&str>>>() {
            Some(rows) if rows.iter().any(|row| row.len() >= 4) => {
                nested_grid(&rows.join("\n"), context.options.clone(), position.0, &mut context.remarks)
                    .map(|entry| Entry { style: Style { layout: Layout::Grid, ..entry.style }, ..entry })
            }
            _ => read_array(items, position, context),
        },
        other => Err(ReadError::new(format!("found {}, expected a grid", quote(&other.to_string())))),
    }
}

/// Other programs' files use the same key for a list of names, or for objects of their own.
fn are_ours(constraints: &Value) -> bool {
    constraints.as_array().is_some_and(|items| items.iter().any(|item| item.get("kind").is_some()))
}

/// A slip of one letter in a key for a rule.
fn check_spelling(key: &str, value: &Value) -> Result<(), ReadError> {
    let is_close = |known: &&str| strsim::damerau_levenshtein(&key.to_lowercase(), known) <= 1;
    let is_empty = value.is_null() || value.as_array().is_some_and(Vec::is_empty);
    if RULE_KEYS.iter().any(is_close) && !is_empty {
        Err(unknown("key for a rule", key, &RULE_KEYS).into())
    } else {
        Ok(())
    }
}

/// A rule may also be nested in a key that states none itself, such as `options`.
fn read_other_key(key: &str, value: &Value, line: u64, remarks: &mut Remarks) {
    let text = value.as_str().map_or_else(|| value.to_string(), String::from);
    let (statement, inner) =
        (Statement::of_key(key, &text), value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
    let objects = inner.iter().filter_map(Value::as_object).filter(|_| !Words::of(key).has_any(OPAQUE));
    let nested = Vec::from_iter(objects.flatten());
    if statement.is_binding() || nested.is_empty() || statement == Statement::Unknown {
        let is_brief = text.len() < 40 && !text.contains('"');
        let shown = if statement == Statement::Unknown || !(is_brief || value.is_string()) {
            key.into()
        } else {
            format!("{key}: {text}")
        };
        remarks.add(line, &shown, statement);
    }
    nested.into_iter().for_each(|(key, value)| read_other_key(key, value, line, remarks));
}

fn read_array(
    items: &[Value],
    (line, column): (u64, usize),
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
    let cells: Vec<Placed> =
        cells.into_iter().map(|value| Placed { symbol: symbol(value), line, column }).collect();
    context.entry(&cells, side, None, Layout::Grid)
}
