//! Each constraint as the clues of an f-puzzles file. This is the reverse of the reader's `clues`.

use serde_json::{Value, json};

use crate::puzzle::{Cell, ConstraintKind as Kind};

/// A key of the file, and an item for the list under it.
pub type Clue = (&'static str, Value);

/// Returns `None` if f-puzzles has no clue that means exactly this.
pub fn of(kind: &Kind, cells: &[Cell], side: usize) -> Option<Vec<Clue>> {
    let on_cells = |key| (key, json!({"cells": names(cells)}));
    let on_line = |key| (key, json!({"lines": [names(cells)]}));
    let beside = |key| (key, json!({"cell": place_before(cells)}));
    let in_each_cell = |key| {
        cells
            .iter()
            .map(|&cell| (key, json!({"cell": name(cell)})))
            .collect()
    };
    let clue = match *kind {
        // These are keys of the grid's cells.
        Kind::PencilMarks { .. } | Kind::Region => return Some(Vec::new()),
        Kind::Odd => return Some(in_each_cell("odd")),
        Kind::Even => return Some(in_each_cell("even")),
        Kind::Minimum => return Some(in_each_cell("minimum")),
        Kind::Maximum => return Some(in_each_cell("maximum")),
        Kind::RowIndexer => on_cells("rowindexer"),
        Kind::ColumnIndexer => on_cells("columnindexer"),
        Kind::BoxIndexer => on_cells("boxindexer"),

        Kind::SumlessCage => on_cells("killercage"),
        // Except in a sandwich, a value of 0 would be read as no value.
        Kind::OverlappingCage { sum: sum @ 1.. } => with_value(on_cells("killercage"), sum),
        Kind::ExtraRegion => on_cells("extraregion"),

        Kind::Difference { by: 1 } => on_cells("difference"),
        Kind::Difference { by } => with_value(on_cells("difference"), by),
        Kind::Ratio { by: 2 } => on_cells("ratio"),
        Kind::Ratio { by } => with_value(on_cells("ratio"), by),
        Kind::X => with_value(on_cells("xv"), "X"),
        Kind::V => with_value(on_cells("xv"), "V"),
        Kind::Quadruple { ref digits } => (
            "quadruple",
            json!({"cells": names(cells), "values": digits}),
        ),
        Kind::Clone => {
            let (original, copy) = cells.split_at(cells.len() / 2);
            (
                "clone",
                json!({"cells": names(original), "cloneCells": names(copy)}),
            )
        }

        Kind::Sandwich { sum } => with_value(beside("sandwichsum"), sum),
        Kind::XSum { sum: sum @ 1.. } => with_value(beside("xsum"), sum),
        Kind::Skyscraper { count: count @ 1.. } => with_value(beside("skyscraper"), count),
        Kind::LittleKiller { sum: sum @ 1.. } => with_value(little_killer(cells), sum),

        Kind::Thermometer => on_line("thermometer"),
        Kind::SlowThermometer => on_line("slowthermometer"),
        Kind::Arrow { bulb } => arrow(cells, bulb.into()),
        Kind::DoubleArrow => on_line("doublearrow"),
        Kind::Whisper { gap } => with_value(on_line("whispers"), gap),
        Kind::Renban => on_line("renban"),
        Kind::Nabner => on_line("nabner"),
        Kind::Palindrome => on_line("palindrome"),
        Kind::Zipper => on_line("zipperline"),
        Kind::Between => on_line("betweenline"),
        Kind::Lockout { gap } if usize::from(gap) == side / 2 => on_line("lockout"),
        Kind::RegionSum => on_line("regionsumline"),
        Kind::Entropic => on_line("entropicline"),
        Kind::Modular => on_line("modularline"),
        _ => return None,
    };
    Some(vec![clue])
}

fn with_value((key, mut item): Clue, value: impl ToString) -> Clue {
    item["value"] = value.to_string().into();
    (key, item)
}

pub fn name(cell: Cell) -> String {
    cell.to_string().to_uppercase()
}

pub fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().copied().map(name).collect()
}

/// The step down and to the right along a row, a column or a diagonal.
fn step_along(cells: &[Cell]) -> (isize, isize) {
    let first = cells[0];
    if let Some(second) = cells.get(1) {
        let down = second.row() as isize - first.row() as isize;
        let right = second.column() as isize - first.column() as isize;
        return (down, right);
    }
    // A diagonal of one cell cuts across a corner.
    let down = if first.row() == 0 { 1 } else { -1 };
    let right = if first.column() == 0 { -1 } else { 1 };
    (down, right)
}

/// The place in the margin that looks along these cells, such as `R0C3`.
pub fn place_before(cells: &[Cell]) -> String {
    let (down, right) = step_along(cells);
    let row = cells[0].row() as isize + 1 - down;
    let column = cells[0].column() as isize + 1 - right;
    format!("R{row}C{column}")
}

fn little_killer(cells: &[Cell]) -> Clue {
    let direction = match step_along(cells) {
        (1, 1) => "DR",
        (1, _) => "DL",
        (_, 1) => "UR",
        _ => "UL",
    };
    let item = json!({"cell": place_before(cells), "direction": direction, "cells": names(cells)});
    ("littlekillersum", item)
}

/// The line starts in the cell of the bulb that is nearest to the shaft.
fn arrow(cells: &[Cell], bulb_size: usize) -> Clue {
    let (bulb, shaft) = cells.split_at(bulb_size);
    let distance = |cell: &Cell| {
        cell.row().abs_diff(shaft[0].row()) + cell.column().abs_diff(shaft[0].column())
    };
    let start = bulb.iter().copied().min_by_key(distance);
    let line: Vec<Cell> = start.into_iter().chain(shaft.iter().copied()).collect();
    (
        "arrow",
        json!({"cells": names(bulb), "lines": [names(&line)]}),
    )
}
