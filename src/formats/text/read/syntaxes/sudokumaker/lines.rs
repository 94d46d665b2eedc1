//! The lines whose meaning takes more than a kind's name.
//!
//! For a renban or a region-sum line, SudokuMaker joins an element's lines wherever they share a cell,
//! so `[[0, 1, 2], [1, 5]]` is one line with a branch.

use std::collections::BTreeMap;

use crate::formats::text::ReadError;
use crate::formats::text::read::syntaxes::editor::draft::Draft;
use crate::formats::text::read::syntaxes::editor::{restated, unsupported};
use crate::puzzle::{Cell, ConstraintKind as Kind, PerCell, sorted};

type Line = Vec<Cell>;

/// Sorts lines into the connected components that they form.
fn components(lines: Vec<Line>, side: usize) -> Vec<Vec<Line>> {
    // Connected cells have one label, which is one of those cells.
    let mut label = PerCell::from_fn(side, |cell| cell);
    for step in lines.iter().flat_map(|line| line.windows(2)) {
        let kept = label[step[0]];
        let replaced = label[step[1]];
        if kept != replaced {
            for cell in Cell::all(side) {
                if label[cell] == replaced {
                    label[cell] = kept;
                }
            }
        }
    }
    let mut by_label = BTreeMap::<Cell, Vec<Line>>::new();
    for line in lines {
        by_label.entry(label[line[0]]).or_default().push(line);
    }
    by_label.into_values().collect()
}

fn each_once(lines: &[Line]) -> Vec<Cell> {
    let mut cells = sorted(lines.concat());
    cells.dedup();
    cells
}

pub fn renban(lines: Vec<Line>, draft: &mut Draft) {
    for joined in components(lines, draft.side()) {
        draft.add(Kind::Renban, joined.concat());
    }
}

/// What has one sum on a region-sum line.
#[derive(Clone, Copy)]
pub enum Totals {
    /// Each stretch within one region.
    ByVisit,
    /// All the line's cells in one region, however often it comes back.
    ByRegion,
}

pub fn region_sum(lines: Vec<Line>, totals: Totals, draft: &mut Draft) -> Result<(), ReadError> {
    let side = draft.side();
    let mut region_of = PerCell::from_fn(side, |_| None);
    for (region, cells) in draft.regions.iter().enumerate() {
        for &cell in cells {
            region_of[cell] = Some(region);
        }
    }
    if lines
        .iter()
        .flatten()
        .any(|&cell| region_of[cell].is_none())
    {
        return Err(unsupported("a region sum line through a cell in no region"));
    }
    for joined in components(lines, side) {
        let mut runs = Vec::new();
        for line in &joined {
            let in_one_region = line.chunk_by(|&a, &b| region_of[a] == region_of[b]);
            runs.extend(in_one_region.map(<[Cell]>::to_vec));
        }
        let run_count = runs.len();
        let grouped = match totals {
            Totals::ByVisit => components(runs, side),
            Totals::ByRegion => {
                runs.sort_by_key(|run| region_of[run[0]]);
                let by_region = runs.chunk_by(|a, b| region_of[a[0]] == region_of[b[0]]);
                by_region.map(<[Line]>::to_vec).collect()
            }
        };
        let parts: Vec<Vec<Cell>> = grouped.iter().map(|runs| each_once(runs)).collect();
        // Our kind is for one plain line, each of whose runs is a part. A loop or a branch needs sums.
        match &joined[..] {
            [line] if parts.len() == run_count && each_once(&joined).len() == line.len() => {
                draft.add(Kind::RegionSum, line.clone());
            }
            _ => restated::equal_sums(draft, &parts),
        }
    }
    Ok(())
}

/// Successive digits have one difference: b − a = c − b, or a − 2b + c = 0.
pub fn sequence(line: &[Cell], draft: &mut Draft) {
    for three in line.windows(3) {
        let weights = vec![1, -2, 1];
        draft.add(Kind::Linear { weights, sum: 0 }, three.to_vec());
    }
}

/// The digits are in k groups, and any k successive cells are from different groups. A group is a
/// mask, with bit d for the digit d.
pub fn grouped(lines: Vec<Line>, groups: &[u32], draft: &mut Draft) -> Result<(), ReadError> {
    let side = draft.side();
    let groups_of = |digit: usize| groups.iter().filter(move |&mask| (mask >> digit) & 1 == 1);
    let is_empty = |mask: &u32| (1..=side).all(|digit| (mask >> digit) & 1 == 0);
    if groups.iter().any(is_empty) || (1..=side).any(|digit| groups_of(digit).count() != 1) {
        return Err(unsupported(
            "entropy lines whose groups do not hold each digit once",
        ));
    }
    let table = restated::pairs(side, |a, b| groups_of(a).ne(groups_of(b)));
    let has_three = groups.len() == 3;
    let is_modular = has_three && table == restated::pairs(side, |a, b| a % 3 != b % 3);
    let third = |digit: usize| (digit - 1) * 3 / side;
    let is_entropic = has_three
        && side.is_multiple_of(3)
        && table == restated::pairs(side, |a, b| third(a) != third(b));
    for line in lines {
        if is_modular {
            draft.add(Kind::Modular, line);
        } else if is_entropic {
            draft.add(Kind::Entropic, line);
        } else {
            for distance in 1..groups.len() {
                for stretch in line.windows(distance + 1) {
                    draft.add(table.clone(), vec![stretch[0], stretch[distance]]);
                    draft.check_size()?;
                }
            }
        }
    }
    Ok(())
}
