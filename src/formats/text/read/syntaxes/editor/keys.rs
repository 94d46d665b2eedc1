//! An object in an editor's JSON, all of whose keys must be accounted for.

use serde_json::{Map, Value};

use super::outside::{Place, cell_at};
use crate::base::wording::{quote, quote_phrase};
use crate::formats::text::ReadError;
use crate::formats::text::read::cells::json_text::as_text;
use crate::puzzle::{Cell, Digit};

pub struct Keys<'a> {
    object: &'a Map<String, Value>,
    /// What messages call the object.
    name: String,
    /// The keys that have been taken so far.
    asked: Vec<&'static str>,
}

impl<'a> Keys<'a> {
    pub fn of(value: &'a Value, name: String) -> Result<Self, ReadError> {
        let object = value
            .as_object()
            .ok_or_else(|| found(value, "an object").about(&format!("for {name}")))?;
        Ok(Self {
            object,
            name,
            asked: Vec::new(),
        })
    }

    /// Returns a key's value, which is null if the key is absent, and counts the key as known.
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
        read(self.take(key)).map_err(|error| self.about_key(key, error))
    }

    fn about_key(&self, key: &str, error: ReadError) -> ReadError {
        error.about(&format!("in {key:?} of {}", self.name))
    }

    pub fn flag(&mut self, key: &'static str) -> Result<bool, ReadError> {
        self.read(key, |value| match *value {
            Value::Bool(flag) => Ok(flag),
            Value::Null => Ok(false),
            _ => Err(found(value, "true or false")),
        })
    }

    pub fn list(&mut self, key: &'static str) -> Result<&'a [Value], ReadError> {
        self.read(key, list)
    }

    /// Reads each object in a list, and refuses any key of one that `read` does not take.
    pub fn each(
        &mut self,
        key: &'static str,
        mut read: impl FnMut(&mut Keys) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        for (number, value) in (1..).zip(self.list(key)?) {
            let mut item = Keys::of(value, format!("item {number} of {}", self.name))?;
            read(&mut item)?;
            item.finish(&[])?;
        }
        Ok(())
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
    pub fn unknown(&self, harmless: &[&str]) -> Vec<(&'a str, String)> {
        let mut unknown = Vec::new();
        for (key, value) in self.object {
            if !self.is_known(key, harmless) {
                let text = as_text(value);
                if !["", "null", "false", "[]", "{}"].contains(&text.trim()) {
                    unknown.push((key.as_str(), text));
                }
            }
        }
        unknown
    }

    fn is_known(&self, key: &str, harmless: &[&str]) -> bool {
        self.asked.contains(&key) || harmless.contains(&key)
    }

    /// Refuses any key that has not been asked for.
    pub fn finish(self, harmless: &[&str]) -> Result<(), ReadError> {
        match self.object.keys().find(|key| !self.is_known(key, harmless)) {
            Some(key) => Err(ReadError::new(format!(
                "unknown key {} in {}; it may change what that clue means",
                quote_phrase(key),
                self.name
            ))),
            None => Ok(()),
        }
    }
}

/// The error for a value that is not what was expected.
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
    match value {
        Value::Array(items) => Ok(items),
        Value::Null => Ok(&[]),
        _ => Err(found(value, "a list")),
    }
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

/// A cell's region. Null or −1 is none.
pub fn region_number(value: &Value) -> Result<Option<usize>, ReadError> {
    if *value == -1 || *value == "-1" {
        Ok(None)
    } else {
        number(value)
    }
}

pub fn digit(value: &Value, side: usize) -> Result<Digit, ReadError> {
    if let Ok(Some(number)) = number(value)
        && let Some(digit) = Digit::new(number)
        && digit.index() < side
    {
        return Ok(digit);
    }
    Err(found(value, &format!("a digit from 1 to {side}")))
}

/// The row and column of `R2C3`, from 1. A clue outside the grid is in row or column 0 or n + 1.
pub fn position(value: &Value) -> Result<Place, ReadError> {
    if let Value::String(name) = value
        && let Some(numbers) = name.strip_prefix(['R', 'r'])
        && let Some((row, column)) = numbers.split_once(['C', 'c'])
        && let Ok(row) = row.parse::<u16>()
        && let Ok(column) = column.parse::<u16>()
    {
        return Ok((row as isize, column as isize));
    }
    Err(found(value, "a cell such as R4C7"))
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
