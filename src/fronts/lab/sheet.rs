//! Putting a puzzle on the board, by reading it or by generating it.
//!
//! The reply is a *sheet*, which is all that the page needs to show a puzzle: its text, its title,
//! its picture and the list of its rules.

use serde::Deserialize;
use serde_json::{Value, json};

use super::limits::check_side;
use super::text::Text;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, Meter};
use crate::formats::draw::Board;
use crate::formats::text::{Entry, Form, Reader, Writer};
use crate::fronts::keywords::GridSettings;
use crate::puzzle::{Cell, Puzzle, Rules, Source};
use crate::solve::generate::Generator;
use crate::solve::sets;

/// One line that reads back as the same puzzle, for requests and the address.
pub fn line(entry: &Entry) -> Result<String, Error> {
    if entry.puzzle.is_only_givens() && entry.title().is_none() {
        return Ok(entry.puzzle.to_string());
    }
    let mut out = Vec::new();
    Writer::new(Form::Jsonl).convert(&mut out, entry)?;
    Ok(String::from_utf8_lossy(&out).trim_end().into())
}

pub fn sheet(entry: &Entry) -> Result<Value, Error> {
    let rules = entry.puzzle.rules();
    let mut listed = Vec::new();
    for source in rules.sources() {
        let cells = positions(cells_of(rules, source), rules.side());
        listed.push(json!({ "name": rules.name_of(source), "cells": cells }));
    }
    Ok(json!({
        "puzzle": line(entry)?,
        "title": entry.title(),
        "picture": Board::new(&entry.puzzle).picture(),
        "rules": listed,
    }))
}

/// The cells that a rule names. A rule for the whole grid names none.
pub fn cells_of(rules: &Rules, source: Source) -> &[Cell] {
    match source {
        Source::Variant(_) => &[],
        Source::Cage(index) => rules.cages()[index].cells(),
        Source::Constraint(index) => rules.constraints()[index].cells(),
    }
}

/// The page knows a cell by its position in reading order.
pub fn positions(cells: &[Cell], side: usize) -> Vec<usize> {
    cells.iter().map(|cell| cell.index(side)).collect()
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
    /// Which puzzle of the text to show, counting from 0. Past the end, the last is shown.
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
        let entry = chosen.ok_or_else(|| ErrorKind::Invalid.because("found no puzzle"))?;
        check_side(entry.puzzle.rules().side())?;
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
        if let Some(side) = self.grid.size {
            check_side(side)?;
        }
        let rules = self.grid.options()?.to_rules()?;
        check_side(rules.side())?;
        let Some(seed) = self.seed else {
            return sheet(&Puzzle::empty(rules).into());
        };
        let mut generator = Generator::new(rules).seed(seed);
        if let Some(fill) = self.fill {
            generator = generator.fill(fill);
        }
        if let Some(grade) = self.grade {
            generator = generator.grade(grade.parse()?);
        }
        sheet(&generator.puzzle(0, budget)?.into())
    }
}
