//! The variant file: a puzzle with its own rules, in TOML. Our `jsonl` has the same keys.
//!
//! ```text
//! box = "2x2"
//! rules = ["diagonal"]
//! givens = "1..............."
//! cages = [{ sum = 7, cells = "r1c2 r1c3" }]
//! constraints = [{ kind = "thermometer", cells = "r2c1 r3c1" }]
//! ```

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use toml::de::{DeTable, DeValue};

use super::constraint_keys::ConstraintKeys;
use super::options::box_name;
use super::{Layout, ReadError, ReadOptions, Style, as_line, write_grid};
use crate::base::wording::plural;
use crate::puzzle::{
    Cell, MAX_CONSTRAINED_CELLS, Puzzle, PuzzleError, Rules, RulesBuilder, Variant,
};

/// The keys that state rules.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct RuleKeys {
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    boxes: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rules: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    cages: Vec<CageKeys>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    constraints: Vec<ConstraintKeys>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CageKeys {
    sum: u32,
    #[serde(deserialize_with = "cell_names")]
    cells: String,
}

/// Other programs list coordinates here, which may count from 0 or from 1, with either the row or the column first.
fn cell_names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    String::deserialize(deserializer).map_err(|_| {
        D::Error::custom("a cage's cells must be named in one string, as in \"r1c1 r1c2\"")
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    givens: String,
    #[serde(rename = "box")]
    boxes: Option<String>,
    #[serde(default)]
    rules: Vec<String>,
    regions: Option<String>,
    #[serde(default)]
    cages: Vec<CageKeys>,
    #[serde(default)]
    constraints: Vec<ConstraintKeys>,
    #[serde(default)]
    unread: Vec<String>,
    solution: Option<String>,
}

/// A variant file, taken apart.
pub struct Parts {
    pub givens: String,
    pub keys: RuleKeys,
    pub starts: KeyStarts,
    pub unread: Vec<String>,
    pub solution: Option<String>,
}

/// The byte of the text at which each key's value starts, so that an error can point there.
pub struct KeyStarts(Vec<(Key, usize)>);

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Givens,
    Box,
    Rules,
    Regions,
    Cages,
    Constraints,
    /// One of the constraints, by its position.
    Constraint(usize),
}

impl KeyStarts {
    fn find(table: &DeTable) -> Self {
        let mut starts = Vec::new();
        for (name, value) in table.iter() {
            let key = match name.get_ref().as_ref() {
                "givens" => Key::Givens,
                "box" => Key::Box,
                "rules" => Key::Rules,
                "regions" => Key::Regions,
                "cages" => Key::Cages,
                "constraints" => Key::Constraints,
                _ => continue,
            };
            starts.push((key, value.span().start));
            if key == Key::Constraints
                && let DeValue::Array(items) = value.get_ref()
            {
                for (index, item) in items.iter().enumerate() {
                    starts.push((Key::Constraint(index), item.span().start));
                }
            }
        }
        Self(starts)
    }

    /// Returns 0 for a key that the file does not have.
    pub fn of(&self, key: Key) -> usize {
        let found = self.0.iter().find(|(listed, _)| *listed == key);
        found.map_or(0, |&(_, start)| start)
    }
}

pub fn parse(text: &str) -> Result<Parts, toml::de::Error> {
    let table = DeTable::parse(text)?;
    let starts = KeyStarts::find(table.get_ref());
    let file = File::deserialize(toml::Deserializer::from(table))?;
    Ok(Parts {
        givens: file.givens,
        keys: RuleKeys {
            boxes: file.boxes,
            rules: file.rules,
            regions: file.regions,
            cages: file.cages,
            constraints: file.constraints,
        },
        starts,
        unread: file.unread,
        solution: file.solution,
    })
}

impl RuleKeys {
    /// The keys for some rules. Classic rules need none.
    pub fn of(rules: &Rules) -> Self {
        let mut cages = Vec::new();
        for cage in rules.cages() {
            let names: Vec<String> = cage.cells().iter().map(Cell::to_string).collect();
            cages.push(CageKeys {
                sum: cage.sum(),
                cells: names.join(" "),
            });
        }
        let has_regions = !rules.regions().is_empty();
        Self {
            boxes: (!rules.is_classic() && !has_regions).then(|| box_name(rules.shape())),
            rules: rules.variants().iter().map(ToString::to_string).collect(),
            regions: has_regions.then(|| draw_regions(rules)),
            cages,
            constraints: rules.constraints().iter().map(ConstraintKeys::of).collect(),
        }
    }

    /// The options under which to read the givens: those from outside, with the `box` key.
    pub fn options(&self, outside: &ReadOptions) -> Result<ReadOptions, ReadError> {
        match &self.boxes {
            _ if self.regions.is_some() => outside.joined_with_box("none"),
            Some(name) => outside.joined_with_box(name),
            None => Ok(outside.clone()),
        }
    }

    /// Adds the other keys to the puzzle that the givens made. An error comes with its key.
    pub fn apply(&self, puzzle: &Puzzle) -> Result<Puzzle, (Key, ReadError)> {
        let base = puzzle.rules();
        let mut builder = base.to_builder();
        // Building after each key tells which one is at fault.
        let check = |builder: &RulesBuilder, key| {
            builder.clone().build().map_err(|error| (key, error.into()))
        };
        for name in &self.rules {
            let variant = name
                .parse::<Variant>()
                .map_err(|error| (Key::Rules, error.into()))?;
            builder = builder.variant(variant);
        }
        check(&builder, Key::Rules)?;
        if let Some(drawing) = &self.regions {
            let regions =
                read_regions(drawing, base.side()).map_err(|error| (Key::Regions, error))?;
            builder = regions.into_iter().fold(builder, RulesBuilder::region);
            check(&builder, Key::Regions)?;
        }
        // A dash can stand for hundreds of cells, so they are counted as they come.
        let mut cell_count = 0;
        let mut counted = |cells: Vec<Cell>, key| {
            cell_count += cells.len();
            if cell_count > MAX_CONSTRAINED_CELLS {
                Err((key, PuzzleError::too_many_constraints().into()))
            } else {
                Ok(cells)
            }
        };
        for cage in &self.cages {
            let cells =
                Cell::parse_list(&cage.cells).map_err(|error| (Key::Cages, error.into()))?;
            builder = builder.cage(cage.sum, counted(cells, Key::Cages)?);
        }
        let mut rules = check(&builder, Key::Cages)?;
        for (index, keys) in self.constraints.iter().enumerate() {
            let key = Key::Constraint(index);
            let locate =
                |error: ReadError| (key, error.about(&format!("in constraint {}", index + 1)));
            let (kind, cells) = keys.read().map_err(locate)?;
            builder = builder.constraint(kind, counted(cells, key)?);
        }
        if !self.constraints.is_empty() {
            rules = check(&builder, Key::Constraints)?;
        }
        Puzzle::new(rules, puzzle.givens().clone()).map_err(|error| (Key::Box, error.into()))
    }
}

/// Reads a map of regions, such as `AAAB` and three more rows. It has a character for each cell, or a
/// word where there are too many regions for that. All the rows may be on one line.
fn read_regions(drawing: &str, side: usize) -> Result<Vec<Vec<Cell>>, ReadError> {
    let labels_of = |line: &str| -> Vec<String> {
        let words: Vec<String> = line.split_whitespace().map(String::from).collect();
        if words.len() == side {
            words
        } else {
            words.concat().chars().map(String::from).collect()
        }
    };
    let mut rows: Vec<Vec<String>> = drawing
        .lines()
        .map(labels_of)
        .filter(|row| !row.is_empty())
        .collect();
    if rows.len() == 1 && rows[0].len() == side * side {
        rows = rows[0].chunks(side).map(<[String]>::to_vec).collect();
    }
    if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| row.len() != side) {
        return Err(ReadError::new(format!(
            "found {} in row {number} of the regions, expected {side}",
            plural(row.len(), "cell")
        )));
    } else if rows.len() != side {
        return Err(ReadError::new(format!(
            "found {} of regions, expected {side}",
            plural(rows.len(), "row")
        )));
    }
    let mut regions = BTreeMap::<&str, Vec<Cell>>::new();
    for cell in Cell::all(side) {
        regions
            .entry(&rows[cell.row()][cell.column()])
            .or_default()
            .push(cell);
    }
    Ok(regions.into_values().collect())
}

fn draw_regions(rules: &Rules) -> String {
    let side = rules.side();
    let mut numbers = vec![String::new(); side * side];
    for (index, region) in rules.regions().iter().enumerate() {
        for cell in region {
            numbers[cell.index(side)] = (index + 1).to_string();
        }
    }
    numbers
        .chunks(side)
        .map(|row| row.join(" ") + "\n")
        .collect()
}

/// A puzzle as a variant file. Only its leftovers are not of our own making, and so need escaping.
pub fn to_variant_file(puzzle: &Puzzle) -> String {
    let keys = RuleKeys::of(puzzle.rules());
    let mut lines = Vec::new();
    if let Some(boxes) = &keys.boxes {
        lines.push(format!("box = {boxes:?}"));
    }
    if !keys.rules.is_empty() {
        lines.push(format!("rules = {:?}", keys.rules));
    }
    let mut givens = Vec::new();
    write_grid(&mut givens, puzzle.givens(), Style::plain(Layout::Grid));
    let givens = String::from_utf8_lossy(&givens);
    lines.push(format!("givens = \"\"\"\n{givens}\"\"\""));
    if let Some(regions) = &keys.regions {
        lines.push(format!("regions = \"\"\"\n{regions}\"\"\""));
    }
    if !keys.cages.is_empty() {
        lines.push("cages = [".into());
        for CageKeys { sum, cells } in &keys.cages {
            lines.push(format!("  {{ sum = {sum}, cells = {cells:?} }},"));
        }
        lines.push("]".into());
    }
    if !keys.constraints.is_empty() {
        lines.push("constraints = [".into());
        for constraint in &keys.constraints {
            lines.push(format!("  {},", constraint.to_inline_table()));
        }
        lines.push("]".into());
    }
    if let Some(unread) = puzzle.leftovers() {
        // They have no control characters, so a string in JSON is one in TOML too.
        lines.push(format!("unread = {}", serde_json::json!(unread.leftovers)));
        if let Some(solution) = &unread.solution {
            let solution = as_line(solution, Style::plain(Layout::Line));
            lines.push(format!("solution = {solution:?}"));
        }
    }
    lines.join("\n") + "\n"
}
