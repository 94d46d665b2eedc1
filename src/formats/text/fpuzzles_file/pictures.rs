//! Drawings for the clues that SudokuPad does not draw by itself.
//!
//! Each drawing names its clue in `fromConstraint`, as those of David Clamage's solver do. That tells a
//! reader that it is only a picture, and no further rule.

use serde_json::{Value, json};

use super::clues::{Clue, name, names, place_before};
use crate::formats::text::ruleset::{colour_of, usual_whisper_gap};
use crate::puzzle::{Cell, ConstraintKind as Kind};

const BLACK: &str = "#000000";
const WHITE: &str = "#FFFFFF";

pub fn of(kind: &Kind, cells: &[Cell], side: usize) -> Vec<Clue> {
    let Some(source) = source_of(kind) else {
        return Vec::new();
    };
    let first = name(cells[0]);
    let ends = [first.clone(), name(cells[cells.len() - 1])];
    let mut pictures = Vec::new();
    let mut colour = BLACK;
    if let Some(of_line) = colour_of(kind, side) {
        colour = of_line.code;
        pictures.push((
            "line",
            json!({"lines": [names(cells)], "outlineC": colour, "width": 0.25}),
        ));
    }
    match *kind {
        Kind::SlowThermometer => pictures.push(("circle", shape(&first, colour, colour, 0.8))),
        Kind::DoubleArrow => {
            pictures.extend(ends.map(|end| ("circle", shape(&end, WHITE, colour, 0.8))))
        }
        Kind::Lockout { .. } => {
            for end in ends {
                let mut diamond = shape(&end, WHITE, colour, 0.6);
                diamond["angle"] = 45.into();
                pictures.push(("rectangle", diamond));
            }
        }
        Kind::Whisper { gap } if gap != usual_whisper_gap(side) => {
            // A drawing on two cells stands halfway between them.
            pictures.push(text(&names(&cells[..2]), gap, 0.4));
        }
        Kind::XSum { sum } => {
            let place = place_before(cells);
            pictures.push(("circle", shape(&place, WHITE, BLACK, 0.8)));
            pictures.push(text(&[place], sum, 0.7));
        }
        Kind::Skyscraper { count } => {
            let place = place_before(cells);
            pictures.push(("rectangle", shape(&place, WHITE, BLACK, 0.7)));
            pictures.push(text(&[place], count, 0.7));
        }
        Kind::RowIndexer => pictures.push(cage(cells, "#7C7CC7")),
        Kind::ColumnIndexer => pictures.push(cage(cells, "#C77C7C")),
        Kind::BoxIndexer => pictures.push(cage(cells, "#7CC77C")),
        _ => {}
    }
    for (_, picture) in &mut pictures {
        picture["fromConstraint"] = source.into();
    }
    pictures
}

/// What `fromConstraint` calls a kind that needs a picture.
fn source_of(kind: &Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::RowIndexer => "Row Indexer",
        Kind::ColumnIndexer => "Column Indexer",
        Kind::BoxIndexer => "Box Indexer",
        Kind::XSum { .. } => "X Sum",
        Kind::Skyscraper { .. } => "Skyscraper",
        Kind::SlowThermometer => "Slow Thermometer",
        Kind::DoubleArrow => "Double Arrow",
        Kind::Whisper { .. } => "Whispers",
        Kind::Renban => "Renban",
        Kind::Nabner => "Nabner",
        Kind::Zipper => "Zipper Line",
        Kind::Lockout { .. } => "Lockout",
        Kind::RegionSum => "Region Sum Line",
        Kind::Entropic => "Entropic Line",
        Kind::Modular => "Modular Line",
        _ => return None,
    })
}

/// A circle or a square. Its size is a fraction of a cell's.
fn shape(place: &str, fill: &str, outline: &str, size: f64) -> Value {
    json!({"cells": [place], "baseC": fill, "outlineC": outline, "fontC": BLACK, "width": size, "height": size})
}

fn text(places: &[String], value: impl ToString, size: f64) -> Clue {
    (
        "text",
        json!({"cells": places, "value": value.to_string(), "fontC": BLACK, "size": size}),
    )
}

fn cage(cells: &[Cell], colour: &str) -> Clue {
    (
        "cage",
        json!({"cells": names(cells), "outlineC": colour, "fontC": BLACK}),
    )
}
