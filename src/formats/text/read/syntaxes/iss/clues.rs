//! The items that are about some cells. Their meanings are those of ISS's `sudoku_builder.js`.
//!
//! An item that matches no pattern here is refused by its name. So a guard on a pattern says when the
//! item means exactly what our kind means.

use std::collections::HashSet;

use super::item::Item;
use crate::base::wording::quote;
use crate::formats::text::ReadError;
use crate::formats::text::read::syntaxes::editor::draft::Draft;
use crate::formats::text::read::syntaxes::editor::{restated, unsupported};
use crate::formats::text::read::syntaxes::lz_string::ALPHABET;
use crate::puzzle::{Cell, ConstraintKind as Kind, sorted};

pub fn read(item: &Item, draft: &mut Draft) -> Result<(), ReadError> {
    if let Some((kind, cells)) = as_one_constraint(item, draft.side())? {
        draft.add(kind, item.cells(cells)?);
        return Ok(());
    }
    let side = draft.side();
    match (item.name, &item.arguments[..]) {
        ("" | "Given", givens) => read_givens(item, givens, draft)?,
        ("WhiteDot", cells) => on_neighbours(item, cells, &Kind::Difference { by: 1 }, draft)?,
        ("BlackDot", cells) => on_neighbours(item, cells, &Kind::Ratio { by: 2 }, draft)?,
        ("X", cells) => on_neighbours(item, cells, &Kind::X, draft)?,
        ("V", cells) => on_neighbours(item, cells, &Kind::V, draft)?,
        ("GreaterThan", cells) => on_neighbours(item, cells, &Kind::LessThan, draft)?,
        // Above 9, ISS also keeps the pill's later digits below 10.
        ("PillArrow", [size @ ("2" | "3"), cells @ ..]) if side <= 9 => {
            let bulb: u8 = item.number(size)?;
            let mut cells = item.cells(cells)?;
            let pill = cells.len().min(bulb.into());
            cells[..pill].sort_unstable();
            draft.add(Kind::Arrow { bulb }, cells);
        }
        ("Quad", [corner, digits @ ..]) => {
            let corner = item.cell(corner)?;
            let digits = item.digits(digits.iter().copied())?;
            let square = Cell::rectangle(corner.row(), corner.column(), 2, 2);
            draft.add(Kind::Quadruple { digits }, square.collect());
        }
        ("LittleKiller", [sum, first]) => {
            let sum = item.number(sum)?;
            draft.add(Kind::LittleKiller { sum }, item.diagonal(first)?);
        }
        ("Sandwich", [sum, line]) => {
            let sum = item.number(sum)?;
            draft.add(Kind::Sandwich { sum }, item.row_or_column(line)?);
        }
        ("XSum" | "Skyscraper" | "NumberedRoom", [line, values @ ..]) if values.len() <= 2 => {
            at_both_ends(item, line, values, draft)?;
        }
        // Sets of several cells may hold their digits in any order, which no kind of ours says.
        ("SameValues", [sets, cells @ ..]) if sets.parse() == Ok(cells.len()) => {
            restated::all_equal(draft, &item.cells(cells)?);
        }
        ("EqualSum", cells) => {
            let parts = cells
                .split(|&text| text == "-")
                .map(|part| item.cells(part));
            restated::equal_sums(draft, &parts.collect::<Result<Vec<_>, _>>()?);
        }
        ("Pair" | "PairX" | "Binary" | "BinaryX", [key, lines @ ..]) => {
            read_table(item, key, lines, draft)?;
        }
        _ => return Err(unsupported(&format!("the rule {}", quote(item.text)))),
    }
    Ok(())
}

/// A kind, and the arguments that name its cells.
type KindOn<'a> = (Kind, &'a [&'a str]);

/// Reads an item that is one constraint on the cells that it lists.
fn as_one_constraint<'a>(item: &'a Item, side: usize) -> Result<Option<KindOn<'a>>, ReadError> {
    Ok(Some(match (item.name, &item.arguments[..]) {
        ("Thermo", cells) => (Kind::Thermometer, cells),
        ("Arrow", cells) => (Kind::Arrow { bulb: 1 }, cells),
        ("DoubleArrow", cells) if cells.len() > 2 => (Kind::DoubleArrow, cells),
        ("Palindrome", cells) => (Kind::Palindrome, cells),
        ("Zipper", cells) => (Kind::Zipper, cells),
        ("Between", cells) if cells.len() > 2 => (Kind::Between, cells),
        ("RegionSumLine", cells) => (Kind::RegionSum, cells),
        // We count a cell once if the line comes back to it, but ISS counts it twice.
        ("Renban", cells) if !has_repeats(&item.cells(cells)?) => (Kind::Renban, cells),
        ("Entropic", cells) if side == 9 => (Kind::Entropic, cells),
        ("Modular", ["3", cells @ ..]) => (Kind::Modular, cells),
        ("Modular", ["2", cells @ ..]) => (restated::pairs(side, |a, b| a % 2 != b % 2), cells),
        // The gap may be left out. It is then 5 on every size.
        ("Whisper", cells @ [first, ..]) if first.starts_with(['R', 'r']) => {
            (Kind::Whisper { gap: 5 }, cells)
        }
        ("Whisper", [gap, cells @ ..]) => {
            let gap = item.number(gap)?;
            (Kind::Whisper { gap }, cells)
        }
        ("Lockout", [gap, cells @ ..]) if cells.len() > 1 => {
            let gap = item.number(gap)?;
            (Kind::Lockout { gap }, cells)
        }
        ("AllDifferent", cells) => (Kind::AllDifferent, cells),
        ("Cage", ["" | "0", cells @ ..]) => (Kind::SumlessCage, cells),
        ("Cage", [sum, cells @ ..]) => {
            let sum = item.number(sum)?;
            (Kind::OverlappingCage { sum }, cells)
        }
        ("Sum", [sum, cells @ ..]) => (linear_sum(item, sum)?, cells),
        ("ContainAtLeast", [digits, cells @ ..]) if cells.len() == 4 => {
            let digits = item.digits(digits.split('_'))?;
            (Kind::Quadruple { digits }, cells)
        }
        ("Indexing", ["R", cells @ ..]) => (Kind::RowIndexer, cells),
        ("Indexing", ["C", cells @ ..]) => (Kind::ColumnIndexer, cells),
        _ => return Ok(None),
    }))
}

fn has_repeats(cells: &[Cell]) -> bool {
    let in_order = sorted(cells.iter().copied());
    in_order.windows(2).any(|two| two[0] == two[1])
}

/// Reads `12`, or with a weight for each cell, `12_=_2_-1`.
fn linear_sum(item: &Item, text: &str) -> Result<Kind, ReadError> {
    let mut weights = Vec::new();
    let mut sum = text;
    if let Some((before, after)) = text.split_once("_=_") {
        sum = before;
        for weight in after.split('_') {
            weights.push(item.number(weight)?);
        }
    }
    let sum = item.number(sum)?;
    Ok(Kind::Linear { weights, sum })
}

/// `R1C2_6` is a given, and `R1C2_6_7` lists a cell's candidates.
fn read_givens(item: &Item, givens: &[&str], draft: &mut Draft) -> Result<(), ReadError> {
    for given in givens {
        let Some((cell, digits)) = given.split_once('_') else {
            return Err(item.found(given, "a cell and its digit, such as R1C2_6"));
        };
        let cell = item.cell(cell)?;
        let digits = item.digits(digits.split('_'))?;
        match digits[..] {
            [digit]
                if draft
                    .givens
                    .get(cell)
                    .is_some_and(|earlier| earlier != digit) =>
            {
                return Err(ReadError::new(format!(
                    "found two givens for {cell}, but a whole text is one puzzle"
                )));
            }
            [digit] => draft.givens.set(cell, Some(digit)),
            _ => draft.add(Kind::PencilMarks { digits }, vec![cell]),
        }
    }
    Ok(())
}

/// Marks every two neighbours among the cells. Of a `GreaterThan`, the one listed first is the greater.
fn on_neighbours(
    item: &Item,
    cells: &[&str],
    kind: &Kind,
    draft: &mut Draft,
) -> Result<(), ReadError> {
    let cells = item.cells(cells)?;
    let count_before = draft.constraints.len();
    let mut later: HashSet<Cell> = cells.iter().copied().collect();
    for cell in cells {
        later.remove(&cell);
        for neighbour in cell
            .neighbours(draft.side())
            .filter(|other| later.contains(other))
        {
            let pair = match kind {
                Kind::LessThan => vec![neighbour, cell],
                _ => vec![cell, neighbour],
            };
            draft.add(kind.clone(), pair);
        }
    }
    if draft.constraints.len() == count_before {
        return Err(item.found(&item.arguments.join("~"), "cells that share an edge"));
    }
    Ok(())
}

/// `XSum~R3~12~20` has a value for each end of row 3. Either may be empty.
fn at_both_ends(
    item: &Item,
    line: &str,
    values: &[&str],
    draft: &mut Draft,
) -> Result<(), ReadError> {
    let mut cells = item.row_or_column(line)?;
    for value in values {
        if !value.is_empty() {
            let number: u8 = item.number(value)?;
            if number == 0 {
                return Err(item.found(value, "a clue of at least 1"));
            }
            match item.name {
                "XSum" => draft.add(Kind::XSum { sum: number.into() }, cells.clone()),
                "Skyscraper" => draft.add(Kind::Skyscraper { count: number }, cells.clone()),
                _ => restated::numbered_room(draft, &cells, number.into()),
            }
        }
        cells.reverse();
    }
    Ok(())
}

/// Reads a table of pairs, and the lines that it is for. An empty argument ends a line, and so does a
/// label, which starts with `_`. A name that ends in X relates every two cells, not only successive ones.
fn read_table(item: &Item, key: &str, lines: &[&str], draft: &mut Draft) -> Result<(), ReadError> {
    let side = draft.side();
    let bits = bits_of(item, key)?;
    // The bits go through the pairs (1, 1), (1, 2) and so on, and any final zeros are left out.
    let is_allowed = |a: usize, b: usize| bits.get((a - 1) * side + (b - 1)) == Some(&true);
    let table = restated::pairs(side, is_allowed);
    let is_for_every_two = item.name.ends_with('X');
    if is_for_every_two && table != restated::pairs(side, |a, b| is_allowed(b, a)) {
        return Err(item.found(key, "a symmetric table"));
    }
    let lines = lines.split(|text| text.is_empty() || text.starts_with('_'));
    for line in lines.filter(|line| !line.is_empty()) {
        let cells = item.cells(line)?;
        if !is_for_every_two && cells.len() > 1 {
            draft.add(table.clone(), cells);
            draft.check_size()?;
            continue;
        }
        for (position, &a) in cells.iter().enumerate() {
            for &b in &cells[position + 1..] {
                draft.add(table.clone(), vec![a, b]);
                draft.check_size()?;
            }
        }
    }
    Ok(())
}

/// Each character of a key is six bits, lowest first. The last two characters of the alphabet are `-`
/// and `_`, which the older `Binary` has the other way round.
fn bits_of(item: &Item, key: &str) -> Result<Vec<bool>, ReadError> {
    let last_two = if item.name.starts_with("Binary") {
        "_-"
    } else {
        "-_"
    };
    let alphabet = ALPHABET.replace("+/", last_two);
    let mut bits = Vec::new();
    for character in key.chars() {
        let sextet = alphabet
            .find(character)
            .ok_or_else(|| item.found(key, "a table in base 64"))?;
        bits.extend((0..6).map(|place| (sextet >> place) & 1 == 1));
    }
    Ok(bits)
}
