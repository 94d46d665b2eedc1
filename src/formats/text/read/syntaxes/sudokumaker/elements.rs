//! The elements of a puzzle, by the number of their type. One that we cannot state is refused by its
//! name, and so is a custom constraint, whose code is never looked at.

use std::collections::BTreeMap;

use serde_json::Value;

use super::ids;
use super::lines::{self, Totals};
use super::marks::{Mark, Negatives};
use crate::base::wording::quote_phrase;
use crate::formats::text::ReadError;
use crate::formats::text::read::syntaxes::editor::draft::Draft;
use crate::formats::text::read::syntaxes::editor::keys::{
    Keys, found, list, number, region_number,
};
use crate::formats::text::read::syntaxes::editor::outside::{line_seen_from, ray};
use crate::formats::text::read::syntaxes::editor::{restated, unsupported};
use crate::puzzle::{Cell, ConstraintKind as Kind, Variant, sorted};

/// The rules that a puzzle has before its elements add any.
#[derive(Clone, Copy, PartialEq)]
pub enum Base {
    RowsAndColumns,
    Nothing,
}

const MAX_ELEMENTS: usize = 1_000;
const REGIONS: u32 = 1;
const ROWS_AND_COLUMNS: u32 = 2003;
/// Keys that only say how an element is shown.
const LOOKS: [&str; 2] = ["name", "style"];

pub fn read(elements: &[Value], base: Base, draft: &mut Draft) -> Result<(), ReadError> {
    if elements.len() > MAX_ELEMENTS {
        return Err(ReadError::new(format!(
            "found more than {MAX_ELEMENTS} constraints, the limit"
        )));
    }
    // The regions come first, as region-sum lines need them.
    let mut elements: Vec<(usize, &Value)> = (1..).zip(elements).collect();
    elements.sort_by_key(|(_, element)| element["type"] != REGIONS);

    let mut has_rows_and_columns = base == Base::RowsAndColumns;
    let mut negatives = Negatives::default();
    for (position, element) in elements {
        let mut keys = Keys::of(element, format!("constraint {position}"))?;
        let type_number = required(&mut keys, "type")?;
        let is_disabled = keys.flag("disabled")?;
        // The player sees such an element, but the setter has said that its usual rule may not hold.
        let is_only_drawn = keys.flag("solverIgnored")?;
        match type_number {
            0 if is_disabled && draft.givens.filled().next().is_some() => {
                return Err(unsupported("given digits that are switched off"));
            }
            _ if is_disabled => {}
            // Fog only hides cells from the player.
            4000 | 4001 => {}
            2000..=2002 => add_drawing(element, draft),
            _ if is_only_drawn => add_drawing(element, draft),
            _ => {
                has_rows_and_columns |= type_number == ROWS_AND_COLUMNS;
                read_element(type_number, &mut keys, &mut negatives, draft)?;
                keys.finish(&LOOKS)?;
                draft.check_size()?;
            }
        }
    }
    if !has_rows_and_columns {
        return Err(unsupported(
            "a custom grid without the rule for rows and columns",
        ));
    }
    negatives.add_to(draft);
    Ok(())
}

fn read_element(
    type_number: u32,
    keys: &mut Keys,
    negatives: &mut Negatives,
    draft: &mut Draft,
) -> Result<(), ReadError> {
    let side = draft.side();
    match type_number {
        // The givens are in the cells.
        0 => {}
        REGIONS => regions(keys, draft)?,
        ROWS_AND_COLUMNS if keys.list("areas")?.is_empty() => {}
        10 => draft.variants.push(Variant::FallingDiagonal),
        11 => draft.variants.push(Variant::RisingDiagonal),
        12 => draft.variants.push(Variant::AntiKing),
        13 => draft.variants.push(Variant::AntiKnight),
        14 => draft.variants.push(Variant::DisjointGroups),
        15 => negatives.ban_consecutive(),

        100 => on_each_cell(keys, &Kind::Even, draft)?,
        101 => on_each_cell(keys, &Kind::Odd, draft)?,
        102 => fortress(keys, Kind::Maximum, draft)?,
        103 => fortress(keys, Kind::Minimum, draft)?,
        200 => negatives.read(Mark::WhiteDot, keys, draft)?,
        201 => negatives.read(Mark::BlackDot, keys, draft)?,
        202 => negatives.read(Mark::XOrV, keys, draft)?,

        300 if keys.flag("slow")? => on_lines(keys, "thermometers", &Kind::SlowThermometer, draft)?,
        300 => on_lines(keys, "thermometers", &Kind::Thermometer, draft)?,
        301 => keys.each("cages", |cage| {
            let sum = cage.read("value", number)?.filter(|&sum| sum > 0);
            let kind = sum.map_or(Kind::SumlessCage, |sum| Kind::OverlappingCage { sum });
            draft.add(kind, cells(cage, "cells", side)?);
            Ok(())
        })?,
        // Clones.
        302 => {
            for group in lists(keys, "groups", side)? {
                restated::all_equal(draft, &group);
            }
        }
        303 => keys.each("clues", |clue| {
            let digits = clue.digits("digits", side)?;
            let square = clue.read("corner", |id| ids::corner(id, side))?;
            draft.add(Kind::Quadruple { digits }, square);
            Ok(())
        })?,
        305 => draft.add(Kind::ExtraRegion, cells(keys, "cells", side)?),

        400 => lines::renban(lists(keys, "lines", side)?, draft),
        401 => {
            let gap = required(keys, "minDifference")?;
            on_lines(keys, "lines", &Kind::Whisper { gap }, draft)?;
        }
        402 => on_lines(keys, "lines", &Kind::Palindrome, draft)?,
        403 => on_lines(keys, "lines", &Kind::Between, draft)?,
        404 => {
            let totals = if keys.flag("singleRegionTotals")? {
                Totals::ByRegion
            } else {
                Totals::ByVisit
            };
            lines::region_sum(lists(keys, "lines", side)?, totals, draft)?;
        }
        // Sequence lines.
        405 => {
            for line in lists(keys, "lines", side)? {
                lines::sequence(&line, draft);
            }
        }
        // Entropic, modular and parity lines.
        406 => {
            let mut groups = Vec::new();
            for mask in keys.list("groups")? {
                groups.extend(number::<u32>(mask)?);
            }
            lines::grouped(lists(keys, "lines", side)?, &groups, draft)?;
        }
        407 => {
            let gap = (side / 2) as u8;
            on_lines(keys, "lines", &Kind::Lockout { gap }, draft)?;
        }
        408 => keys.each("bulbsWithArrows", |clue| arrows(clue, draft))?,
        409 => on_lines(keys, "lines", &Kind::DoubleArrow, draft)?,

        500 => keys.each("clues", |clue| little_killer(clue, draft))?,
        // Sandwiches, X-sums, skyscrapers and numbered rooms.
        501..=504 => keys.each("clues", |clue| beside_a_line(type_number, clue, draft))?,
        600 => draft.add(Kind::RowIndexer, cells(keys, "cells", side)?),
        601 => draft.add(Kind::ColumnIndexer, cells(keys, "cells", side)?),
        _ => return Err(unsupported(&name_of_unsupported(type_number, keys))),
    }
    Ok(())
}

fn name_of_unsupported(type_number: u32, keys: &mut Keys) -> String {
    match type_number {
        16 => "the rule Global entropy".into(),
        304 => "the rule Look-and-say cages".into(),
        306 => "the rule Counting circles".into(),
        1000 => {
            let name = keys.take("definition")["name"].as_str().unwrap_or_default();
            format!("the custom constraint {}", quote_phrase(name))
        }
        ROWS_AND_COLUMNS => "a rule for rows and columns that covers only some areas".into(),
        _ => format!("a constraint of the unknown type {type_number}"),
    }
}

/// A drawing may be a rule's only record, so it is a leftover.
fn add_drawing(element: &Value, draft: &mut Draft) {
    let lists = ["lines", "cages", "symbols"].map(|key| element[key].as_array());
    let lists: Vec<&Vec<Value>> = lists.into_iter().flatten().collect();
    let shows_nothing = !lists.is_empty() && lists.iter().all(|list| list.is_empty());
    if !shows_nothing {
        let name = element["name"].as_str().unwrap_or("no name");
        draft
            .leftovers
            .push(format!("drawings of type {}: {name}", element["type"]));
    }
}

fn required<T: TryFrom<u64>>(keys: &mut Keys, key: &'static str) -> Result<T, ReadError> {
    keys.read(key, |value| {
        number(value)?.ok_or_else(|| found(value, "a whole number"))
    })
}

fn cells(keys: &mut Keys, key: &'static str, side: usize) -> Result<Vec<Cell>, ReadError> {
    keys.read(key, |value| ids::cells(value, side))
}

fn lists(keys: &mut Keys, key: &'static str, side: usize) -> Result<Vec<Vec<Cell>>, ReadError> {
    keys.read(key, |value| ids::lines(value, side))
}

fn on_each_cell(keys: &mut Keys, kind: &Kind, draft: &mut Draft) -> Result<(), ReadError> {
    for cell in cells(keys, "cells", draft.side())? {
        draft.add(kind.clone(), vec![cell]);
    }
    Ok(())
}

fn on_lines(
    keys: &mut Keys,
    key: &'static str,
    kind: &Kind,
    draft: &mut Draft,
) -> Result<(), ReadError> {
    for line in lists(keys, key, draft.side())? {
        draft.add(kind.clone(), line);
    }
    Ok(())
}

/// Reads a region's number for each cell, with −1 for none.
fn regions(keys: &mut Keys, draft: &mut Draft) -> Result<(), ReadError> {
    if !draft.regions.is_empty() {
        return Err(unsupported("a second set of regions"));
    }
    let side = draft.side();
    draft.regions = keys.read("regions", |value| {
        let numbers = list(value)?;
        if numbers.len() != side * side {
            return Err(found(value, "a number for each cell"));
        }
        let mut regions = BTreeMap::<usize, Vec<Cell>>::new();
        for (cell, number) in Cell::all(side).zip(numbers) {
            if let Some(region) = region_number(number)? {
                regions.entry(region).or_default().push(cell);
            }
        }
        Ok(regions.into_values().collect())
    })?;
    Ok(())
}

/// SudokuMaker compares a maximum with a neighbouring maximum of another element, but we never would.
fn fortress(keys: &mut Keys, kind: Kind, draft: &mut Draft) -> Result<(), ReadError> {
    let side = draft.side();
    let mut marked = sorted(cells(keys, "cells", side)?);
    marked.dedup();
    let touches = |cell: &Cell| {
        cell.neighbours(side)
            .any(|other| marked.binary_search(&other).is_ok())
    };
    for (earlier_kind, earlier_cells) in &draft.constraints {
        if *earlier_kind == kind && earlier_cells.iter().any(touches) {
            return Err(unsupported(&format!("two sets of {kind} cells that touch")));
        }
    }
    draft.add(kind, marked);
    Ok(())
}

/// A pill is read in reading order, however it is listed. Each arrow starts in the bulb.
fn arrows(clue: &mut Keys, draft: &mut Draft) -> Result<(), ReadError> {
    let side = draft.side();
    let bulb = sorted(cells(clue, "bulbCells", side)?);
    if !(1..=4).contains(&bulb.len()) {
        return Err(unsupported(&format!(
            "an arrow whose bulb has {} cells",
            bulb.len()
        )));
    }
    let kind = Kind::Arrow {
        bulb: bulb.len() as u8,
    };
    for line in lists(clue, "arrows", side)? {
        if line.len() > 1 {
            draft.add(kind.clone(), [&bulb, &line[1..]].concat());
        }
    }
    Ok(())
}

/// The clue gives its diagonal's slope. Only one way along that leads into the grid.
fn little_killer(clue: &mut Keys, draft: &mut Draft) -> Result<(), ReadError> {
    let side = draft.side();
    let steps = clue.read("diagonal", |value| match value.as_i64() {
        Some(1) => Ok([(1, -1), (-1, 1)]),
        Some(-1) => Ok([(1, 1), (-1, -1)]),
        _ => Err(found(value, "1 or -1")),
    })?;
    let diagonal = clue.read("outerCell", |id| {
        let place = ids::margin(id, side)?;
        let mut rays = steps.into_iter().map(|step| ray(place, step, side));
        rays.find(|cells| !cells.is_empty())
            .ok_or_else(|| found(id, "a place that looks into the grid"))
    })?;
    if let Some(sum) = clue.read("value", number)? {
        draft.add(Kind::LittleKiller { sum }, diagonal);
    }
    Ok(())
}

/// A sandwich, an X-sum, a skyscraper or a numbered room. Without a value it says nothing.
fn beside_a_line(type_number: u32, clue: &mut Keys, draft: &mut Draft) -> Result<(), ReadError> {
    let side = draft.side();
    if !clue.take("diagonal").is_null() {
        return Err(unsupported(
            "a clue for a row or a column that looks along a diagonal",
        ));
    }
    let line = clue.read("outerCell", |id| {
        line_seen_from(ids::margin(id, side)?, side)
            .ok_or_else(|| found(id, "a place beside a row or a column"))
    })?;
    let Some(value) = clue.read("value", number::<u8>)? else {
        return Ok(());
    };
    match type_number {
        501 => draft.add(Kind::Sandwich { sum: value.into() }, line),
        502 => draft.add(Kind::XSum { sum: value.into() }, line),
        503 => draft.add(Kind::Skyscraper { count: value }, line),
        _ => restated::numbered_room(draft, &line, value.into()),
    }
    draft.check_size()
}
