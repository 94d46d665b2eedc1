//! An f-puzzles object, all of whose keys must be accounted for.

use serde_json::{Map, Value};

use crate::base::wording::{quote, quote_phrase};
use crate::formats::text::ReadError;
use crate::puzzle::{Cell, Digit};

pub struct Keys<'a> {
    object: &'a Map<String, Value>,
    /// What messages call it.
    name: String,
    asked: Vec<&'static str>,
}

impl<'a> Keys<'a> {
    pub fn of(value: &'a Value, name: impl ToString) -> Result<Self, ReadError> {
        let name = name.to_string();
        let object = value
            .as_object()
            .ok_or_else(|| found(value, "an object").about(&format!("for {name}")))?;
        Ok(Self {
            object,
            name,
            asked: Vec::new(),
        })
    }

    /// A key that is absent is null.
    pub fn take(&mut self, key: &'static str) -> &'a Value {
        self.asked.push(key);
        self.object.get(key).unwrap_or(&Value::Null)
    }

    /// Takes a key, and names it if its value is wrong.
    pub fn read<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&'a Value) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        read(self.take(key)).map_err(|error| error.about(&format!("in {key:?} of {}", self.name)))
    }

    pub fn flag(&mut self, key: &'static str) -> Result<bool, ReadError> {
        self.read(key, |value| {
            value
                .as_bool()
                .or(value.as_null().map(|()| false))
                .ok_or_else(|| found(value, "true or false"))
        })
    }

    pub fn list(&mut self, key: &'static str) -> Result<&'a [Value], ReadError> {
        self.read(key, list)
    }

    pub fn cells(&mut self, key: &'static str, side: usize) -> Result<Vec<Cell>, ReadError> {
        self.read(key, |value| cells(value, side))
    }

    pub fn digits(&mut self, key: &'static str, side: usize) -> Result<Vec<Digit>, ReadError> {
        self.read(key, |value| {
            list(value)?
                .iter()
                .map(|value| digit(value, side))
                .collect()
        })
    }

    /// The keys that have not been asked for and that hold something, each with its value as text.
    pub fn unknown(&self, harmless: &[&str]) -> impl Iterator<Item = (&'a str, String)> {
        let unasked = self.object.iter().filter(|(key, _)| {
            !self.asked.contains(&key.as_str()) && !harmless.contains(&key.as_str())
        });
        unasked
            .map(|(key, value)| {
                (
                    key.as_str(),
                    value
                        .as_str()
                        .map_or_else(|| value.to_string(), String::from),
                )
            })
            .filter(|(_, text)| !["", "null", "false", "[]", "{}"].contains(&text.trim()))
    }

    /// Refuses any key that has not been asked for.
    pub fn finish(self, harmless: &[&str]) -> Result<(), ReadError> {
        let is_known = |key: &str| self.asked.contains(&key) || harmless.contains(&key);
        match self.object.keys().find(|key| !is_known(key)) {
            Some(key) => Err(ReadError::new(format!(
                "unknown key {} in {}; it may change what that clue means",
                quote_phrase(key),
                self.name
            ))),
            None => Ok(()),
        }
    }
}

pub fn found(value: &Value, expected: &str) -> ReadError {
    let found = match value {
        Value::Null => "nothing".into(),
        Value::String(text) => quote(text),
        Value::Array(_) => "a list".into(),
        Value::Object(_) => "an object".into(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    };
    ReadError::new(format!("found {found}, expected {expected}"))
}

/// Null is an empty list.
pub fn list(value: &Value) -> Result<&[Value], ReadError> {
    value
        .as_array()
        .map(Vec::as_slice)
        .or(value.as_null().map(|()| &[][..]))
        .ok_or_else(|| found(value, "a list"))
}

/// A whole number, bare or in a string. Null and the empty string are none.
pub fn number<T: TryFrom<u64>>(value: &Value) -> Result<Option<T>, ReadError> {
    let number = match value {
        Value::Null => return Ok(None),
        Value::String(text) if text.trim().is_empty() => return Ok(None),
        Value::String(text) => text.trim().parse().ok(),
        other => other
            .as_f64()
            .filter(|number| *number >= 0.0 && number.fract() == 0.0)
            .map(|number| number as u64),
    };
    let number = number.ok_or_else(|| found(value, "a whole number"))?;
    T::try_from(number)
        .map(Some)
        .map_err(|_| found(value, "a smaller number"))
}

pub fn digit(value: &Value, side: usize) -> Result<Digit, ReadError> {
    let digit = number(value)
        .ok()
        .flatten()
        .and_then(Digit::new)
        .filter(|digit| digit.index() < side);
    digit.ok_or_else(|| found(value, &format!("a digit from 1 to {side}")))
}

/// The row and column of `R2C3`, from 1. A clue outside the grid is in row or column 0 or n + 1.
pub fn position(value: &Value) -> Result<(isize, isize), ReadError> {
    let coordinate = |text: &str| text.parse::<u16>().ok().map(|number| number as isize);
    let parts = value
        .as_str()
        .and_then(|text| text.strip_prefix(['R', 'r'])?.split_once(['C', 'c']));
    parts
        .and_then(|(row, column)| coordinate(row).zip(coordinate(column)))
        .ok_or_else(|| found(value, "a cell such as R4C7"))
}

pub fn cell_at((row, column): (isize, isize), side: usize) -> Option<Cell> {
    Cell::new(0, 0).shifted(row - 1, column - 1, side)
}

pub fn cell(value: &Value, side: usize) -> Result<Cell, ReadError> {
    let (row, column) = position(value)?;
    cell_at((row, column), side)
        .ok_or_else(|| ReadError::new(format!("R{row}C{column} is outside a {side}×{side} grid")))
}

pub fn cells(value: &Value, side: usize) -> Result<Vec<Cell>, ReadError> {
    let values = value
        .as_array()
        .ok_or_else(|| found(value, "a list of cells"))?;
    values.iter().map(|value| cell(value, side)).collect()
}
