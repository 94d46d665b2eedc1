//! Writing f-puzzles JSON, and the SudokuPad link that holds it.
//!
//! ```text
//! {
//!   "size": 4,
//!   "grid": [[{"given": true, "value": 1}, {}, {}, {}], ...],
//!   "renban": [{"lines": [["R1C2", "R1C3"]]}],                        by `clues`, for a solver
//!   "line": [{"lines": [["R1C2", "R1C3"]], "outlineC": "#F067F0"}],   by `pictures`, for a player
//!   "ruleset": "Fill the grid with ..."
//! }
//! ```
//!
//! The rules are first restated in the kinds that f-puzzles has. A rule that is left over then is
//! *lost*: a `Writer` refuses to convert its puzzle.

mod clues;
mod pictures;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use serde_json::{Value, json};

use self::clues::Clue;
use super::read::is_leftover_title;
use super::{Entry, ruleset};
use crate::puzzle::{
    Cell, ConstraintKind as Kind, Digit, Grid, GroupName, PerCell, Rules, Shape, Variant,
};

/// A cell's name has at most two figures for its row, and two for its column.
const MAX_SIDE: usize = 99;

/// Returns the name of the first rule that f-puzzles cannot hold.
pub fn first_lost(rules: &Rules) -> Option<String> {
    if rules.side() > MAX_SIDE {
        return Some(format!("a side above {MAX_SIDE}"));
    }
    restated(rules).1.into_iter().next()
}

pub fn to_link(entry: &Entry, solution: Option<&Grid>) -> String {
    let packed = lz_str::compress_to_base64(&to_json(entry, solution));
    format!(
        "https://sudokupad.app/fpuzzles{}",
        packed.trim_end_matches('=')
    )
}

/// The JSON, on one line. A rule that is lost is at least named in the text of the rules, which then
/// reads back as a leftover.
pub fn to_json(entry: &Entry, solution: Option<&Grid>) -> String {
    let puzzle = &entry.puzzle;
    let (rules, lost) = restated(puzzle.rules());
    let side = rules.side();
    let mut file = json!({"size": side, "grid": grid(&rules, puzzle.givens())});
    for &variant in rules.variants() {
        add_variant(&mut file, variant);
    }
    for constraint in rules.constraints() {
        let kind = constraint.kind();
        let cells = constraint.cells();
        let stated = clues::of(kind, cells, side).unwrap_or_default();
        for clue in stated.into_iter().chain(pictures::of(kind, cells, side)) {
            add(&mut file, clue);
        }
    }

    let mut lines = ruleset::sentences(&rules);
    let mut seen = HashSet::new();
    lines.retain(|line| seen.insert(line.clone()));
    lines.extend(lost.iter().map(|rule| format!("Not shown: {rule}.")));
    for leftover in puzzle.unread() {
        lines.push(leftover.trim_start_matches("ruleset: ").into());
    }
    file["ruleset"] = lines.join("\n").into();

    // A title that seems to name a further rule would read back as a leftover.
    if let Some(title) = entry
        .title()
        .filter(|title| !is_leftover_title(title, &rules))
    {
        file["title"] = title.into();
    }
    let stored = puzzle
        .leftovers()
        .and_then(|unread| unread.solution.as_ref());
    if let Some(solution) = solution.or(stored) {
        file["solution"] = solution.values().into();
    }
    file.to_string()
}

/// The same rules in the kinds that f-puzzles has, and the names of those that are lost.
fn restated(rules: &Rules) -> (Rules, Vec<String>) {
    let side = rules.side();
    let mut builder = Rules::builder(rules.shape());
    for region in rules.regions() {
        builder = builder.region(region.iter().copied());
    }
    for &variant in rules
        .variants()
        .iter()
        .filter(|&&variant| variant != Variant::Windoku)
    {
        builder = builder.variant(variant);
    }
    let mut constraints = Vec::new();
    for group in rules.groups() {
        if matches!(group.name, GroupName::Window(_)) {
            constraints.push((Kind::ExtraRegion, &group.cells[..]));
        }
    }
    for cage in rules.cages() {
        constraints.push((Kind::OverlappingCage { sum: cage.sum() }, cage.cells()));
    }
    for constraint in rules.constraints() {
        let kind = match constraint.kind() {
            Kind::LessThan => Kind::Thermometer,
            Kind::AllDifferent => Kind::SumlessCage,
            other => other.clone(),
        };
        constraints.push((kind, constraint.cells()));
    }

    let mut lost = Vec::new();
    for (kind, cells) in constraints {
        match clues::of(&kind, cells, side) {
            // A line of one cell says nothing, and SudokuPad cannot draw it.
            Some(clues)
                if cells.len() == 1
                    && clues.iter().any(|(_, clue)| clue.get("lines").is_some()) => {}
            Some(_) => builder = builder.constraint(kind, cells.iter().copied()),
            None => lost.push(format!("the {kind} at {}", cells[0])),
        }
    }
    let kept = builder.build().unwrap_or_else(|error| {
        lost.push(format!("these rules ({error})"));
        Rules::new(rules.shape())
    });
    let candidates = pencil_marks(&kept);
    for cell in Cell::all(side) {
        if candidates[cell].as_ref().is_some_and(Vec::is_empty) {
            lost.push(format!("pencil marks that leave {cell} no digit"));
        }
    }
    (kept, lost)
}

/// For each cell with pencil marks, the digits that all its lists allow.
fn pencil_marks(rules: &Rules) -> PerCell<Option<Vec<Digit>>> {
    let side = rules.side();
    let mut candidates = PerCell::from_fn(side, |_| None);
    for constraint in rules.constraints() {
        if let Kind::PencilMarks { digits } = constraint.kind() {
            for &cell in constraint.cells() {
                let allowed: &mut Vec<Digit> =
                    candidates[cell].get_or_insert_with(|| Digit::all(side).collect());
                allowed.retain(|digit| digits.contains(digit));
            }
        }
    }
    candidates
}

fn grid(rules: &Rules, givens: &Grid) -> Vec<Vec<Value>> {
    let side = rules.side();
    let mut rows = vec![vec![json!({}); side]; side];
    // Programs agree on the usual boxes only up to side 9.
    let is_usual = rules.shape().boxes().is_some() && Shape::new(side) == Ok(rules.shape());
    let lists_regions = !is_usual || side > 9;
    let candidates = pencil_marks(rules);
    for cell in Cell::all(side) {
        let keys = &mut rows[cell.row()][cell.column()];
        if let Some(digit) = givens.get(cell) {
            keys["value"] = json!(digit);
            keys["given"] = true.into();
        }
        if let Some(digits) = &candidates[cell] {
            keys["givenPencilMarks"] = json!(digits);
            // SudokuPad shows only these.
            keys["centerPencilMarks"] = json!(digits);
        }
        if lists_regions {
            keys["region"] = Value::Null;
        }
    }
    // A Latin square has no regions, unless a rule needs its rows to serve as them.
    if lists_regions && (ruleset::have_regions(rules) || ruleset::speak_of_regions(rules)) {
        for (region, cells) in rules.blocks().iter().enumerate() {
            for cell in cells {
                rows[cell.row()][cell.column()]["region"] = region.into();
            }
        }
    }
    rows
}

fn add_variant(file: &mut Value, variant: Variant) {
    match variant {
        Variant::Diagonal => {
            add_variant(file, Variant::RisingDiagonal);
            add_variant(file, Variant::FallingDiagonal);
        }
        Variant::RisingDiagonal => file["diagonal+"] = true.into(),
        Variant::FallingDiagonal => file["diagonal-"] = true.into(),
        Variant::AntiKnight => file["antiknight"] = true.into(),
        Variant::AntiKing => file["antiking"] = true.into(),
        Variant::DisjointGroups => file["disjointgroups"] = true.into(),
        Variant::NonConsecutive => file["nonconsecutive"] = true.into(),
        Variant::NegativeXv => add(file, ("negative", "xv".into())),
        Variant::NegativeRatio => add(file, ("negative", "ratio".into())),
        Variant::Windoku => unreachable!("its windows are restated as extra regions"),
    }
}

/// Adds an item to the list under a key.
fn add(file: &mut Value, (key, item): Clue) {
    match file[key].as_array_mut() {
        Some(items) => items.push(item),
        None => file[key] = json!([item]),
    }
}
