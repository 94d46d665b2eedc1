//! The variant file: a puzzle with its own rules, in TOML. Our `jsonl` has the same keys.

use std::fmt::Write;
use std::ops::Range;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use toml::Spanned;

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
    givens: Spanned<String>,
    #[serde(rename = "box")]
    boxes: Option<Spanned<String>>,
    rules: Option<Spanned<Vec<String>>>,
    regions: Option<Spanned<String>>,
    cages: Option<Spanned<Vec<CageKeys>>>,
    constraints: Option<Spanned<Vec<Spanned<ConstraintKeys>>>>,
    #[serde(default)]
    unread: Vec<String>,
    solution: Option<String>,
}

/// A variant file, taken apart. The spans are of bytes in its text.
pub struct Parts {
    pub givens: Spanned<String>,
    pub keys: RuleKeys,
    pub spans: KeySpans,
    pub unread: Vec<String>,
    pub solution: Option<String>,
}

#[derive(Default)]
pub struct KeySpans {
    keys: [Option<Range<usize>>; 5],
    constraints: Vec<Range<usize>>,
}

#[derive(Clone, Copy)]
pub enum Key {
    Box,
    Rules,
    Regions,
    Cages,
    Constraints,
    /// One of them, by its position.
    Constraint(usize),
}

impl KeySpans {
    pub fn start(&self, key: Key) -> usize {
        let span = match key {
            Key::Box => self.keys[0].as_ref(),
            Key::Rules => self.keys[1].as_ref(),
            Key::Regions => self.keys[2].as_ref(),
            Key::Cages => self.keys[3].as_ref(),
            Key::Constraints => self.keys[4].as_ref(),
            Key::Constraint(index) => self.constraints.get(index),
        };
        span.map_or(0, |span| span.start)
    }
}

pub fn parse(text: &str) -> Result<Parts, toml::de::Error> {
    fn split<T>(value: Option<Spanned<T>>) -> (Option<Range<usize>>, Option<T>) {
        value
            .map(|value| (value.span(), value.into_inner()))
            .unzip()
    }
    let file: File = toml::from_str(text)?;
    let (boxes, rules, regions, cages) = (
        split(file.boxes),
        split(file.rules),
        split(file.regions),
        split(file.cages),
    );
    let (all_constraints, constraints) = split(file.constraints);
    let (spans, constraints) = constraints
        .into_iter()
        .flatten()
        .map(|keys| (keys.span(), keys.into_inner()))
        .unzip();
    let keys = RuleKeys {
        constraints,
        boxes: boxes.1,
        rules: rules.1.unwrap_or_default(),
        regions: regions.1,
        cages: cages.1.unwrap_or_default(),
    };
    Ok(Parts {
        givens: file.givens,
        keys,
        unread: file.unread,
        solution: file.solution,
        spans: KeySpans {
            keys: [boxes.0, rules.0, regions.0, cages.0, all_constraints],
            constraints: spans,
        },
    })
}

impl RuleKeys {
    /// The keys for some rules. Classic rules need none.
    pub fn of(rules: &Rules) -> Self {
        let name = |cells: &[Cell]| {
            cells
                .iter()
                .map(Cell::to_string)
                .collect::<Vec<_>>()
                .join(" ")
        };
        Self {
            boxes: (!rules.is_classic() && rules.regions().is_empty())
                .then(|| box_name(rules.shape())),
            rules: rules.variants().iter().map(ToString::to_string).collect(),
            regions: (!rules.regions().is_empty()).then(|| draw_regions(rules)),
            cages: rules
                .cages()
                .iter()
                .map(|cage| CageKeys {
                    sum: cage.sum(),
                    cells: name(cage.cells()),
                })
                .collect(),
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
            builder = builder.variant(
                name.parse::<Variant>()
                    .map_err(|error| (Key::Rules, error.into()))?,
            );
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
            let (kind, cells) = keys.read().map_err(|error| {
                (
                    Key::Constraint(index),
                    error.about(&format!("in constraint {}", index + 1)),
                )
            })?;
            builder = builder.constraint(kind, counted(cells, Key::Constraint(index))?);
        }
        if !self.constraints.is_empty() {
            rules = check(&builder, Key::Constraints)?;
        }
        Puzzle::new(rules, puzzle.givens().clone()).map_err(|error| (Key::Box, error.into()))
    }
}

/// A character a cell, or a word a cell where there are too many regions for that.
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
    let mut regions = std::collections::BTreeMap::<&str, Vec<Cell>>::new();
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
        region
            .iter()
            .for_each(|cell| numbers[cell.index(side)] = (index + 1).to_string());
    }
    numbers
        .chunks(side)
        .map(|row| row.join(" ") + "\n")
        .collect()
}

/// A puzzle as a variant file. Only its leftovers are not of our own making, and so need escaping.
pub fn to_variant_file(puzzle: &Puzzle) -> String {
    let RuleKeys {
        boxes,
        rules,
        regions,
        cages,
        constraints,
    } = RuleKeys::of(puzzle.rules());
    let (mut text, mut givens) = (String::new(), Vec::new());
    if let Some(boxes) = boxes {
        let _ = writeln!(text, "box = {boxes:?}");
    }
    if !rules.is_empty() {
        let _ = writeln!(text, "rules = {rules:?}");
    }
    write_grid(&mut givens, puzzle.givens(), Style::plain(Layout::Grid));
    let _ = writeln!(
        text,
        "givens = \"\"\"\n{}\"\"\"",
        String::from_utf8_lossy(&givens)
    );
    if let Some(regions) = regions {
        let _ = writeln!(text, "regions = \"\"\"\n{regions}\"\"\"");
    }
    if !cages.is_empty() {
        let rows: String = cages
            .iter()
            .map(|CageKeys { sum, cells }| format!("  {{ sum = {sum}, cells = {cells:?} }},\n"))
            .collect();
        let _ = writeln!(text, "cages = [\n{rows}]");
    }
    if !constraints.is_empty() {
        let rows = String::from_iter(
            constraints
                .iter()
                .map(|keys| format!("  {},\n", keys.to_inline_table())),
        );
        let _ = writeln!(text, "constraints = [\n{rows}]");
    }
    if let Some(unread) = puzzle.leftovers() {
        // They have no control characters, so a string in JSON is one in TOML too.
        let _ = writeln!(text, "unread = {}", serde_json::json!(unread.leftovers));
        if let Some(solution) = &unread.solution {
            let _ = writeln!(
                text,
                "solution = {:?}",
                as_line(solution, Style::plain(Layout::Line))
            );
        }
    }
    text
}
