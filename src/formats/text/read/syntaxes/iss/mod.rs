//! The strings of Interactive Sudoku Solver (ISS), as its `sudoku_parser.js` reads them.
//!
//! ```text
//! .Shape~4x4.~R1C1_1~R2C3_2_4
//! .Thermo~R3C1~R3C2~R4C2
//! ```
//!
//! A string is a series of *items*. Each is a dot, a name, and arguments that follow a `~` each. The
//! item with no name lists the givens. Spaces and line ends mean nothing, so a whole text is one puzzle.
//!
//! This file finds the items and reads those about the whole grid. `clues` reads the rest.

mod clues;
mod item;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use self::item::Item;
use super::editor::draft::Draft;
use super::editor::negative::{Bans, Marks, Relation};
use super::editor::{MAX_SIDE, unsupported};
use crate::base::wording::{Setting, message, quote};
use crate::formats::text::lines::Lines;
use crate::formats::text::read::beside::claim;
use crate::formats::text::read::cells::json_text::MAX_PUZZLE_BYTES;
use crate::formats::text::read::cells::split::{comment, uncommented};
use crate::formats::text::read::context::Context;
use crate::formats::text::read::syntax::{Entries, Read, Syntax};
use crate::formats::text::read::upcoming::Upcoming;
use crate::formats::text::{Entry, Format, Layout, ReadError};
use crate::puzzle::{Cell, ConstraintKind as Kind, Rules, Shape, Variant};

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Iss],
    layout: Layout::Grid,
    starts,
    read: Read::Block(read_text),
};

/// Recognises `.~R1C2_6`, `.X~R1C1~R1C2` or `.AntiKnight`. No row of cells has a tilde, or mixes cases.
fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let Some(rest) = upcoming.text.strip_prefix('.') else {
        return Ok(false);
    };
    let has_arguments = rest.contains('~') && rest.contains(char::is_alphabetic);
    let name = rest.split('.').next().unwrap_or_default().as_bytes();
    let is_name = matches!(name, [b'A'..=b'Z', b'a'..=b'z', _, _, ..])
        && name.iter().all(u8::is_ascii_alphabetic);
    let is_iss = has_arguments || is_name;
    if is_iss && upcoming.seen.has_puzzle() {
        let message = "found Interactive Sudoku Solver's constraints below a puzzle; give the whole puzzle as one string, in a file of its own";
        return Err(ReadError::at(upcoming.line.number, 1, message).fatal());
    }
    Ok(is_iss)
}

fn read_text(lines: &mut Lines, context: &mut Context) -> Result<Entries, ReadError> {
    let (first_line, text) = lines.rest()?;
    let locate = |error: ReadError| error.or_at(first_line, 1);
    let mut string = String::new();
    let mut lines_of_several_items = 0;
    for (number, line) in (first_line..).zip(text.lines()) {
        let comment = comment(line);
        context
            .remarks
            .add(number, comment, claim::of_comment(comment));
        string.push_str(uncommented(line));
        if uncommented(line).matches('.').count() > 1 {
            lines_of_several_items += 1;
        }
    }
    // ISS writes a puzzle on one line, or an item on each. Anything else may be a list of puzzles.
    if lines_of_several_items > 1 && context.assembler.options().format != Some(Format::Iss) {
        return Err(locate(ReadError::new(message![
            "found several lines of Interactive Sudoku Solver's constraints, which could be one puzzle or several; give each puzzle a file or a link of its own, or if they are one, say ",
            Setting::Format.at(Format::Iss)
        ])));
    }
    let entry = read(&string, first_line, context);
    Ok(vec![entry.map_err(locate)])
}

/// Reads one whole string.
pub fn read(string: &str, line: u64, context: &mut Context) -> Result<Entry, ReadError> {
    let draft =
        draft_of(string).map_err(|error| error.about("in Interactive Sudoku Solver's format"))?;
    let options = context.assembler.options();
    let rules = draft.rules(options)?;
    draft.into_entry(rules, line, options, &mut context.remarks)
}

fn draft_of(string: &str) -> Result<Draft, ReadError> {
    if string.len() > MAX_PUZZLE_BYTES {
        let limit = MAX_PUZZLE_BYTES >> 20;
        return Err(ReadError::new(format!(
            "found more than {limit} MiB, the limit"
        )));
    }
    let string: String = string.split_whitespace().collect();
    let Some(string) = string.strip_prefix('.') else {
        let found = quote(&string);
        return Err(ReadError::new(format!(
            "found {found}, expected a string that starts with a dot"
        )));
    };
    let side = side_of(string)?;
    let items: Vec<Item> = string
        .split('.')
        .map(|text| Item::new(text, side))
        .collect();
    let has = |name| items.iter().any(|item| item.name == name);

    let mut draft = Draft::new(side)?;
    let usual = Shape::new(side)?;
    let has_boxes = usual.boxes().is_some() && !has("NoBoxes");
    if has_boxes {
        draft.regions = Rules::new(usual).blocks().to_vec();
    }
    for item in &items {
        match (item.name, &item.arguments[..]) {
            // These have been read already, or are read below, once all the marks are known.
            ("Shape", _) | ("NoBoxes" | "AntiConsecutive" | "StrictKropki" | "StrictXV", []) => {}
            // These only group other items, or steer the search.
            ("And" | "End", []) | ("SearchPriority", _) => {}
            ("RegionSize", [size]) if size.parse() == Ok(side) => {}
            ("Jigsaw", [layout] | [_, layout]) if has_boxes => {
                for cells in jigsaw_regions(layout, side)? {
                    draft.add(Kind::ExtraRegion, cells);
                }
            }
            ("Jigsaw", [layout] | [_, layout]) => {
                draft.regions.extend(jigsaw_regions(layout, side)?)
            }
            ("Diagonal", ["1"]) => draft.variants.push(Variant::RisingDiagonal),
            ("Diagonal", ["-1"]) => draft.variants.push(Variant::FallingDiagonal),
            ("AntiKnight", []) => draft.variants.push(Variant::AntiKnight),
            ("AntiKing", []) => draft.variants.push(Variant::AntiKing),
            ("Windoku", []) => draft.variants.push(Variant::Windoku),
            // ISS goes by the boxes even where there are none, whereas we would go by the regions.
            ("DisjointSets", []) if has_boxes => draft.variants.push(Variant::DisjointGroups),
            _ => clues::read(item, &mut draft)?,
        }
        draft.check_size()?;
    }

    let marks = Marks::of(&draft);
    let mut bans = Bans::default();
    if has("AntiConsecutive") {
        bans.add(Relation::Difference(1), &BTreeSet::new());
    }
    if has("StrictKropki") {
        let dots = marks.edges(Relation::is_dot);
        bans.add(Relation::Difference(1), &dots);
        bans.add(Relation::Ratio(2), &dots);
    }
    if has("StrictXV") {
        let sums = marks.edges(|mark| !mark.is_dot());
        bans.add(Relation::Sum(5), &sums);
        bans.add(Relation::Sum(10), &sums);
    }
    bans.add_to(&mut draft);
    Ok(draft)
}

/// Reads `Shape~6x6`. A range of digits and a type of grid may follow, but must be the usual ones.
fn side_of(string: &str) -> Result<usize, ReadError> {
    let shapes: BTreeSet<&str> = string
        .split('.')
        .filter(|item| item.split('~').next() == Some("Shape"))
        .collect();
    if shapes.len() > 1 {
        return Err(ReadError::new("found two different shapes for one puzzle"));
    }
    let Some(shape) = shapes.first() else {
        return Ok(9);
    };
    for side in 2..=MAX_SIDE {
        for digits in [String::new(), format!("{side}"), format!("1-{side}")] {
            let in_full = format!("Shape~{side}x{side}~{digits}~Sudoku");
            let in_short = in_full.trim_end_matches("Sudoku").trim_end_matches('~');
            if [&in_full, in_short].contains(shape) {
                return Ok(side);
            }
        }
    }
    Err(unsupported(&format!(
        "{}, a grid that is no square of side 2 to {MAX_SIDE} with the digits from 1 to its side",
        quote(shape)
    )))
}

/// A layout has a character for each cell. One character may stand for the cells in no region.
fn jigsaw_regions(layout: &str, side: usize) -> Result<Vec<Vec<Cell>>, ReadError> {
    let mut by_label = BTreeMap::<char, Vec<Cell>>::new();
    for (label, cell) in layout.chars().zip(Cell::all(side)) {
        by_label.entry(label).or_default().push(cell);
    }
    let label_count = by_label.len();
    let regions: Vec<Vec<Cell>> = by_label
        .into_values()
        .filter(|cells| cells.len() == side)
        .collect();
    if layout.chars().count() != side * side || label_count > regions.len() + 1 {
        return Err(ReadError::new(format!(
            "found a Jigsaw that is not {} cells in regions of {side}",
            side * side
        )));
    }
    Ok(regions)
}
