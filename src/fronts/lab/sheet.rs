//! The puzzle on the board: reading, making and changing it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::limits::{LARGEST_SIDE, MOST_FILE_BYTES, past_the_limit, too_large};
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, Meter};
use crate::formats::draw::Board;
use crate::formats::text::{Entry, Form, ReadOptions, Reader, RuleKeys, Writer};
use crate::fronts::keywords::GridSettings;
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Rules, Source};
use crate::solve::generate::Generator;
use crate::solve::sets;

/// A file comes as it was saved, for the library to decode.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Text {
    Typed(String),
    File(Vec<u8>),
}

impl Text {
    pub fn bytes(&self) -> Result<&[u8], Error> {
        let bytes = match self {
            Self::Typed(text) => match sets::named_by(text) {
                Some(name) => sets::text(name)?.as_bytes(),
                None => text.as_bytes(),
            },
            Self::File(bytes) => bytes,
        };
        if bytes.len() > MOST_FILE_BYTES {
            Err(too_large())
        } else {
            Ok(bytes)
        }
    }

    /// The lab works on drafts, so it goes on with a puzzle as it was read. The board's key shows what was not.
    pub fn entry(&self) -> Result<Entry, Error> {
        self.whole_entry().map(|entry| Entry {
            puzzle: entry.puzzle.as_read(),
            ..entry
        })
    }

    /// The puzzle with the parts of its text that were not read, and may be rules.
    pub fn whole_entry(&self) -> Result<Entry, Error> {
        within_limits(Reader::new(self.bytes()?, ReadOptions::default()).only()?)
    }
}

fn check_side(side: usize) -> Result<(), Error> {
    if side > LARGEST_SIDE {
        Err(past_the_limit(&format!("grids up to side {LARGEST_SIDE}")))
    } else {
        Ok(())
    }
}

fn within_limits(entry: Entry) -> Result<Entry, Error> {
    check_side(entry.puzzle.rules().side()).map(|()| entry)
}

/// One line that reads back as the same puzzle, for requests and the address.
pub fn line(entry: &Entry) -> Result<String, Error> {
    if entry.puzzle.is_only_givens() && entry.title().is_none() {
        return Ok(entry.puzzle.to_string());
    }
    let mut out = Vec::new();
    Writer::new(Form::Jsonl).convert(&mut out, entry)?;
    Ok(String::from_utf8_lossy(&out).trim_end().into())
}

fn sheet(entry: &Entry) -> Result<Value, Error> {
    let (puzzle, rules) = (&entry.puzzle, entry.puzzle.rules());
    let rule = |source| json!({ "name": rules.name_of(source), "cells": positions(cells_of(rules, source), rules.side()) });
    Ok(json!({
        "puzzle": line(entry)?,
        "title": entry.title(),
        "picture": Board::new(puzzle).picture(),
        "rules": Vec::from_iter(rules.sources().map(rule)),
    }))
}

/// None, for a rule of the whole grid.
pub fn cells_of(rules: &Rules, source: Source) -> &[Cell] {
    match source {
        Source::Variant(_) => &[],
        Source::Cage(index) => rules.cages()[index].cells(),
        Source::Constraint(index) => rules.constraints()[index].cells(),
    }
}

pub fn positions<'a>(cells: impl IntoIterator<Item = &'a Cell>, side: usize) -> Vec<usize> {
    cells.into_iter().map(|cell| cell.index(side)).collect()
}

/// The rule at a position of a sheet's list.
pub fn rule_at(rules: &Rules, position: usize) -> Result<Source, Error> {
    rules
        .sources()
        .nth(position)
        .ok_or_else(|| ErrorKind::Invalid.because("the puzzle has no such rule"))
}

#[derive(Deserialize)]
pub struct Read {
    text: Text,
    #[serde(default)]
    grid: GridSettings,
    /// Of several puzzles, from 0.
    #[serde(default)]
    position: usize,
}

impl Read {
    pub fn answer(self, budget: &Budget) -> Result<Value, Error> {
        let meter = Meter::start(budget);
        let mut chosen = None;
        let mut count = 0;
        for entry in Reader::new(self.text.bytes()?, self.grid.options()?).entries() {
            meter.alarm().check()?;
            let entry = entry?;
            if count <= self.position {
                chosen = Some(entry);
            }
            count += 1;
        }
        let entry =
            within_limits(chosen.ok_or_else(|| ErrorKind::Invalid.because("found no puzzle"))?)?;
        let mut sheet = sheet(&entry)?;
        // A built-in puzzle's name makes a shorter address.
        if let (Text::Typed(text), Some(title)) = (&self.text, entry.title())
            && sets::named_by(text) == Some(title)
            && self.grid.rules.is_empty()
            && sets::puzzle(title).is_ok_and(|named| named == entry.puzzle)
        {
            sheet["puzzle"] = text.trim().into();
        }
        Ok(json!({ "sheet": sheet, "count": count }))
    }
}

#[derive(Deserialize)]
pub struct Generate {
    grid: GridSettings,
    /// Without one, the grid is left blank.
    seed: Option<u64>,
    grade: Option<String>,
    fill: Option<f64>,
}

impl Generate {
    pub fn answer(self, budget: &Budget) -> Result<Value, Error> {
        self.grid.size.map_or(Ok(()), check_side)?;
        let rules = self.grid.options()?.to_rules()?;
        check_side(rules.side())?;
        let Some(seed) = self.seed else {
            return sheet(&Puzzle::empty(rules).into());
        };
        let mut generator = self
            .fill
            .into_iter()
            .fold(Generator::new(rules).seed(seed), Generator::fill);
        if let Some(grade) = self.grade {
            generator = generator.grade(grade.parse()?);
        }
        sheet(&generator.puzzle(0, budget)?.into())
    }
}

#[derive(Deserialize)]
pub struct Edit {
    puzzle: Text,
    change: Change,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Change {
    Give {
        cells: Vec<Cell>,
        digit: Option<Digit>,
    },
    /// In the keys of a variant file.
    Add(RuleKeys),
    Remove(usize),
}

impl Edit {
    pub fn answer(self) -> Result<Value, Error> {
        let entry = self.puzzle.whole_entry()?;
        let (rules, givens) = (entry.puzzle.rules(), entry.puzzle.givens());
        let puzzle = match self.change {
            Change::Give { cells, digit } => {
                if let Some(cell) = cells.iter().find(|cell| !cell.is_within(rules.side())) {
                    return Err(ErrorKind::Invalid.because(format!("{cell} is outside the grid")));
                }
                let value = |(cell, &old)| {
                    if cells.contains(&cell) {
                        digit.map_or(0, Digit::get)
                    } else {
                        old
                    }
                };
                let values = Vec::from_iter(givens.cells().zip(givens.values()).map(value));
                Puzzle::new(
                    rules.clone(),
                    Grid::from_rows(&Vec::from_iter(values.chunks(rules.side())))?,
                )?
            }
            Change::Add(keys) => keys.apply(&entry.puzzle).map_err(|(_, error)| error)?,
            Change::Remove(position) => {
                Puzzle::new(without(rules, rule_at(rules, position)?)?, givens.clone())?
            }
        };
        let puzzle = puzzle.with_leftovers_of(&entry.puzzle);
        if puzzle.unread().is_empty() {
            // It is no longer the puzzle that had the title.
            return sheet(&Entry {
                puzzle,
                title: None,
                ..entry
            });
        }
        // Reading it back drops a leftover whose rule has just been added.
        sheet(&Text::Typed(line(&puzzle.into())?).whole_entry()?)
    }
}

fn without(rules: &Rules, removed: Source) -> Result<Rules, Error> {
    let mut builder = Rules::builder(rules.shape());
    for region in rules.regions() {
        builder = builder.region(region.clone());
    }
    for source in rules.sources().filter(|&source| source != removed) {
        builder = match source {
            Source::Variant(variant) => builder.variant(variant),
            Source::Cage(index) => builder.cage(
                rules.cages()[index].sum(),
                rules.cages()[index].cells().to_vec(),
            ),
            Source::Constraint(index) => {
                let constraint = &rules.constraints()[index];
                builder.constraint(constraint.kind().clone(), constraint.cells().to_vec())
            }
        };
    }
    Ok(builder.build()?)
}
