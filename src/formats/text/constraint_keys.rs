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

fn keys_of(kind: &ConstraintKind) -> Map<String, Value> {
    serde_json::to_value(kind)
        .ok()
        .as_ref()
        .and_then(Value::as_object)
        .cloned()
        .unwrap_or_default()
}

impl ConstraintKeys {
    pub fn of(constraint: &Constraint) -> Self {
        let mut keys = keys_of(constraint.kind());
        keys.insert("cells".into(), spelt(constraint.cells()).into());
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
        let name = look_up(
            "kind of constraint",
            &take("kind", "thermometer")?,
            KindName::VARIANTS,
        )?;
        let cells = Cell::parse_list(&take("cells", "r1c1 r1c2")?)?;
        keys.insert("kind".into(), name.to_string().into());
        let kind = ConstraintKind::deserialize(&keys).map_err(|error| {
            ReadError::new(
                error
                    .to_string()
                    .replace("missing field", "missing key")
                    .replace("a nonzero u8", "a digit")
                    .replace("u8", "a number up to 255")
                    .replace("u32", "a whole number from 0")
                    .replace("i32", "a whole number"),
            )
        })?;

        // serde would pass over a key that the kind does not have.
        let known = Vec::from_iter(
            keys_of(&kind)
                .into_iter()
                .map(|(key, _)| key)
                .chain(["cells".into()]),
        );
        let is_empty_list =
            |value: &Value| name == KindName::Linear && value.as_array().is_some_and(Vec::is_empty);
        match keys
            .iter()
            .find(|(key, value)| !known.contains(key) && !is_empty_list(value))
        {
            Some((key, _)) => Err(unknown(&format!("key of {name}"), key, &known).into()),
            None => Ok((kind, cells)),
        }
    }

    /// The kind first, and the cells last.
    fn in_order(&self) -> Vec<(&String, &Value)> {
        let mut entries = Vec::from_iter(&self.0);
        entries.sort_by_key(|(key, _)| (*key != "kind", *key == "cells"));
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
        self.in_order()
            .into_iter()
            .try_for_each(|(key, value)| map.serialize_entry(key, value))?;
        map.end()
    }
}

/// As [`Cell::parse_list`] reads them, with a dash for each straight run of four or more.
fn spelt(mut cells: &[Cell]) -> String {
    let (mut words, has_a_pause) = (Vec::new(), cells.windows(2).any(|step| step[0] == step[1]));
    while let [first, ..] = *cells {
        let is_run = |&length: &usize| {
            first
                .line_to(cells[length - 1])
                .is_some_and(|line| line == cells[..length])
        };
        let length = (2..=cells.len())
            .take_while(is_run)
            .last()
            .filter(|&length| length >= 4 && !has_a_pause)
            .unwrap_or(1);
        words.push(if length == 1 {
            first.to_string()
        } else {
            format!("{first}-{}", cells[length - 1])
        });
        cells = &cells[length..];
    }
    words.join(" ")
}
