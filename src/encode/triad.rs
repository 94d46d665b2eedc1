//! `triad`: the extended encoding, with variables that let unit propagation find *locked
//! candidates*.
//!
//! A triad is the cells that a box shares with a row or a column, three on a 9×9. Give each triad a
//! variable for each digit, "it is among these cells". A row then has each digit in exactly one of
//! its triads, and so has a box, across and down. If a box has only one triad left for a digit,
//! that variable becomes true, the row's other triads become false, and so do their cells: a
//! deduction that no clause over single cells can make.
//!
//! At side 9 that is 729 + 486 variables and 7,695 clauses. The idea is from Tom Dillon's essay on
//! tdoku. A jigsaw's regions take the place of boxes; a Latin square has no triads, and is written
//! as by `extended`.

use std::collections::BTreeMap;

use super::clauses::Clauses;
use super::one_hot::{Places, write_cells, write_groups};
use super::variables::Variables;
use super::{Encoding, Helper, Origin, OriginSink};
use crate::puzzle::{Cell, Digit, DigitSet, Group, GroupId, Rules};
use crate::sat::cnf::Lit;

pub fn write<S: OriginSink>(
    rules: &Rules,
    variables: &Variables,
    clauses: &mut Clauses<S>,
) -> Result<(), S::Stop> {
    write_cells(variables, Encoding::Triad, clauses)?;
    let [rows, columns, blocks] = rules.tilings();
    if blocks.is_empty() {
        return write_groups(rules, 0, variables, Encoding::Triad, clauses);
    }
    let mut places = Places::new(variables);
    for (first_line, line_of) in [
        (rows.start, Cell::row as fn(Cell) -> usize),
        (columns.start, Cell::column),
    ] {
        // For each line or block, and each digit, the literals of its triads in this direction.
        let mut triads_of: BTreeMap<(usize, Digit), Vec<Lit>> = BTreeMap::new();
        for block in blocks.clone() {
            let mut cells = rules.units()[block].cells.clone();
            cells.sort_by_key(|&cell| line_of(cell));
            for triad in cells.chunk_by(|&a, &b| line_of(a) == line_of(b)) {
                let line = first_line + line_of(triad[0]);
                for (digit, lits, _) in places.among(triad).filter(|(_, lits, _)| !lits.is_empty())
                {
                    let lit = define(
                        GroupId::from_index(block),
                        GroupId::from_index(line),
                        digit,
                        lits,
                        clauses,
                    )?;
                    for unit in [line, block] {
                        triads_of.entry((unit, digit)).or_default().push(lit);
                    }
                }
            }
        }
        for unit in (first_line..first_line + rules.side()).chain(blocks.clone()) {
            for digit in missing_from(&rules.units()[unit], variables).iter() {
                let (id, triads) = (
                    GroupId::from_index(unit),
                    triads_of.remove(&(unit, digit)).unwrap_or_default(),
                );
                clauses.state(Origin::DigitIsSomewhere(id, digit), &triads)?;
                clauses.at_most_one(Origin::DigitDoesNotRepeat(id, digit), &triads)?;
            }
        }
    }
    write_groups(rules, blocks.end, variables, Encoding::Triad, clauses)
}

/// The literal for "the digit is in one of these places", of which at most one is true.
fn define<S: OriginSink>(
    block: GroupId,
    line: GroupId,
    digit: Digit,
    places: &[Lit],
    clauses: &mut Clauses<S>,
) -> Result<Lit, S::Stop> {
    if let [only] = *places {
        return Ok(only);
    }
    let triad = clauses.helper(Helper::Triad { block, line, digit });
    clauses.define_as_any(Origin::Triad, triad, places)?;
    clauses.at_most_one(Origin::DigitDoesNotRepeat(line, digit), places)?;
    Ok(triad)
}

fn missing_from(unit: &Group, variables: &Variables) -> DigitSet {
    DigitSet::all(unit.cells.len())
        - unit
            .cells
            .iter()
            .filter_map(|&cell| variables.settled().get(cell))
            .collect()
}
