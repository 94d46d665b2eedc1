//! A constraint in the variant file and in JSON: `{ kind = "sandwich", sum = 10, cells = "r1c3-r9c3" }`.
//!
//! The keys follow from [`ConstraintKind`] by serde, so a new kind needs nothing here.

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};
use strum::VariantArray;

use super::ReadError;
use crate::base::names::{look_up, unknown};
use crate::puzzle::{Cell, Constraint, ConstraintKind, KindName};

#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct ConstraintKeys(Map<String, Value>);

/// The key `kind`, and a key for each of that kind's parameters.
fn keys_of(kind: &ConstraintKind) -> Map<String, Value> {
    match serde_json::to_value(kind) {
        Ok(Value::Object(keys)) => keys,
        _ => Map::new(),
    }
}

/// Serde's message, with the words of a variant file in place of those of Rust.
fn in_plain_words(error: &serde_json::Error) -> String {
    error
        .to_string()
        .replace("missing field", "missing key")
        .replace("a nonzero u8", "a digit")
        .replace("u8", "a number up to 255")
        .replace("u32", "a whole number from 0")
        .replace("u64", "a whole number from 0")
        .replace("i32", "a whole number")
}

impl ConstraintKeys {
    pub fn of(constraint: &Constraint) -> Self {
        let mut keys = keys_of(constraint.kind());
        keys.insert("cells".into(), cell_list(constraint.cells()).into());
        Self(keys)
    }

    pub fn read(&self) -> Result<(ConstraintKind, Vec<Cell>), ReadError> {
        let mut keys = self.0.clone();
        let mut take = |key: &str, example: &str| match keys.remove(key) {
            Some(Value::String(text)) => Ok(text),
            _ => Err(ReadError::new(format!(
                "expected the key {key} with a string, such as {example:?}"
            ))),
        };
        let name = take("kind", "thermometer")?;
        let name = look_up("kind of constraint", &name, KindName::VARIANTS)?;
        let cells = Cell::parse_list(&take("cells", "r1c1 r1c2")?)?;
        // The name may have been spelt in another way than the one that serde knows.
        keys.insert("kind".into(), name.to_string().into());
        let kind = ConstraintKind::deserialize(&keys)
            .map_err(|error| ReadError::new(in_plain_words(&error)))?;

        // Serde passes over a key that the kind does not have. Writing the kind out shows which it has,
        // except that a linear constraint leaves out an empty list.
        let mut known = Vec::from_iter(keys_of(&kind).keys().cloned());
        known.push("cells".into());
        for (key, value) in &keys {
            let is_left_out =
                name == KindName::Linear && value.as_array().is_some_and(Vec::is_empty);
            if !known.contains(key) && !is_left_out {
                return Err(unknown(&format!("key of {name}"), key, &known).into());
            }
        }
        Ok((kind, cells))
    }

    /// The keys with their values: the kind first, and the cells last.
    fn in_order(&self) -> Vec<(&String, &Value)> {
        let mut entries = Vec::from_iter(&self.0);
        entries.sort_by_key(|(key, _)| match key.as_str() {
            "kind" => 0,
            "cells" => 2,
            _ => 1,
        });
        entries
    }

    /// Names, numbers and lists are the same in TOML as in JSON.
    pub fn to_inline_table(&self) -> String {
        let entries = self
            .in_order()
            .into_iter()
            .map(|(key, value)| format!("{key} = {value}").replace(',', ", "));
        format!("{{ {} }}", Vec::from_iter(entries).join(", "))
    }
}

impl Serialize for ConstraintKeys {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0.len()))?;
        for (key, value) in self.in_order() {
            map.serialize_entry(key, value)?;
        }
        map.end()
    }
}

/// Names cells as [`Cell::parse_list`] reads them, with a dash for each straight run of four or more.
fn cell_list(cells: &[Cell]) -> String {
    const SHORTEST_RUN: usize = 4;
    // `parse_list` takes the same cell twice running for a slip, if the list has dashes.
    let repeats_a_cell = cells.windows(2).any(|step| step[0] == step[1]);
    let mut words = Vec::new();
    let mut rest = cells;
    while let [first, ..] = *rest {
        let is_straight = |&length: &usize| {
            first
                .line_to(rest[length - 1])
                .is_some_and(|line| line == rest[..length])
        };
        let length = (2..=rest.len()).take_while(is_straight).last().unwrap_or(1);
        if length >= SHORTEST_RUN && !repeats_a_cell {
            words.push(format!("{first}-{}", rest[length - 1]));
            rest = &rest[length..];
        } else {
            words.push(first.to_string());
            rest = &rest[1..];
        }
    }
    words.join(" ")
}
