//! The tests that stated rules make sense. Rules that merely have no solution pass them.
//!
//! A *flaw* is the second half of an error message, such as "has no cells". Whoever knows the
//! rule's name puts that in front.

use super::blocks::{self, Blocks};
use super::cell::{each_once, sorted};
use super::constraint::Footprint;
use super::error::{MAX_CONSTRAINED_CELLS, MAX_CONSTRAINTS};
use super::stated::Stated;
use super::{Cage, Cell, Constraint, ConstraintKind as Kind, Digit, PerCell, PuzzleError, Variant};

/// The limit on a linear sum's weights, added up without their signs. Most encodings of a sum grow
/// with that total.
const MAX_TOTAL_WEIGHT: u64 = 100_000;

/// The limit on a product. Every program that reads JSON can hold a whole number of this size exactly.
const MAX_PRODUCT: u64 = 1_000_000_000_000_000;

type Flaw = String;

pub(super) fn validate(stated: &Stated) -> Result<(), PuzzleError> {
    let side = stated.shape.side();
    let is_square = side.isqrt().pow(2) == side;
    if stated.variants.contains(&Variant::Windoku) && !is_square {
        return Err(PuzzleError(format!(
            "windoku needs a side that is a square, such as 9, not {side}"
        )));
    }
    if !stated.regions.is_empty() {
        check_jigsaw(&stated.regions, side)?;
    }
    if !stated.cages.is_empty() {
        check_cages(&stated.cages, side)?;
    }
    if !stated.constraints.is_empty() {
        check_constraints(&stated.constraints, side)?;
        check_region_constraints(stated)?;
        check_constraints_about_blocks(stated)?;
    }
    Ok(())
}

/// A jigsaw's regions must split the grid into `side` parts of `side` cells.
fn check_jigsaw(regions: &[Vec<Cell>], side: usize) -> Result<(), PuzzleError> {
    for (number, cells) in (1..).zip(regions) {
        let blame = |flaw| PuzzleError(format!("region {number} {flaw}"));
        check_on_grid(cells, side).map_err(blame)?;
        check_no_cell_twice(cells).map_err(blame)?;
    }
    check_no_overlap("regions", regions.iter().map(Vec::as_slice), side)?;
    if let Some(uneven) = regions.iter().find(|cells| cells.len() != side) {
        return Err(PuzzleError(format!(
            "uneven regions: the region at {} has {} cells, expected {side}",
            uneven[0],
            uneven.len()
        )));
    }
    if regions.len() != side {
        return Err(PuzzleError(format!(
            "found {} regions, expected {side}",
            regions.len()
        )));
    }
    Ok(())
}

/// A killer's cages are constraints that may not overlap.
fn check_cages(cages: &[Cage], side: usize) -> Result<(), PuzzleError> {
    for cage in cages {
        check_constraint(cage.as_constraint(), side)?;
    }
    check_no_overlap("cages", cages.iter().map(Cage::cells), side)
}

fn check_constraints(constraints: &[Constraint], side: usize) -> Result<(), PuzzleError> {
    let cell_count: usize = constraints.iter().map(|each| each.cells.len()).sum();
    if constraints.len() > MAX_CONSTRAINTS || cell_count > MAX_CONSTRAINED_CELLS {
        return Err(PuzzleError::too_many_constraints());
    }
    for constraint in constraints {
        check_constraint(constraint, side)?;
    }
    Ok(())
}

/// Tests all that can be told from one constraint alone.
fn check_constraint(constraint: &Constraint, side: usize) -> Result<(), PuzzleError> {
    let Constraint { kind, cells } = constraint;
    let blame = |flaw| PuzzleError(format!("{constraint} {flaw}"));
    check_on_grid(cells, side).map_err(blame)?;
    check_footprint(kind.footprint(), cells, side).map_err(blame)?;
    check_kind(kind, cells, side).map_err(blame)
}

/// Regions that are stated as constraints stand in for boxes, so the grid may have no others.
fn check_region_constraints(stated: &Stated) -> Result<(), PuzzleError> {
    let is_region = |constraint: &&Constraint| constraint.kind == Kind::Region;
    let Some(first) = stated.constraints.iter().find(is_region) else {
        return Ok(());
    };
    if stated.shape.boxes().is_some() || !stated.regions.is_empty() {
        return Err(PuzzleError(format!(
            "{first} is for a grid with no boxes; beside them, use an extra-region"
        )));
    }
    let side = stated.shape.side();
    let regions = blocks::regions(stated);
    // A disjoint group takes a cell from each region, and cannot have more cells than digits.
    if regions.len() > side && stated.variants.contains(&Variant::DisjointGroups) {
        return Err(PuzzleError(format!(
            "disjoint groups need at most {side} regions"
        )));
    }
    check_no_overlap("regions", regions.iter().map(Vec::as_slice), side)
}

/// A constraint that speaks of a cell's box or region needs each of its cells to have one.
fn check_constraints_about_blocks(stated: &Stated) -> Result<(), PuzzleError> {
    let blocks = Blocks::new(stated);
    for constraint in &stated.constraints {
        let (least_size, needed) = match constraint.kind {
            Kind::RegionSum => (1, "region"),
            Kind::BoxIndexer => (stated.shape.side(), "region that holds every digit"),
            _ => continue,
        };
        for &cell in &constraint.cells {
            if blocks.of(cell).len() < least_size {
                return Err(PuzzleError(format!(
                    "{constraint} has {cell}, which is in no {needed}"
                )));
            }
        }
    }
    Ok(())
}

/// No cell may be in two of the sets, which must lie on the grid.
fn check_no_overlap<'a>(
    plural: &str,
    sets: impl Iterator<Item = &'a [Cell]>,
    side: usize,
) -> Result<(), PuzzleError> {
    let mut owner: PerCell<Option<u32>> = PerCell::from_fn(side, |_| None);
    for (number, cells) in (1..).zip(sets) {
        for &cell in cells {
            if let Some(earlier) = owner[cell] {
                return Err(PuzzleError(format!(
                    "{plural} {earlier} and {number} overlap at {cell}"
                )));
            }
            owner[cell] = Some(number);
        }
    }
    Ok(())
}

/// There must be some cells, and the grid must have them all.
fn check_on_grid(cells: &[Cell], side: usize) -> Result<(), Flaw> {
    if cells.is_empty() {
        return Err("has no cells".into());
    }
    match cells.iter().find(|cell| !cell.is_within(side)) {
        Some(cell) => Err(format!("has {cell}, which is outside a {side}×{side} grid")),
        None => Ok(()),
    }
}

fn check_no_cell_twice(cells: &[Cell]) -> Result<(), Flaw> {
    let in_order = sorted(cells.iter().copied());
    match in_order.windows(2).find(|two| two[0] == two[1]) {
        Some(two) => Err(format!("lists {} twice", two[0])),
        None => Ok(()),
    }
}

/// Cells whose digits must all differ cannot outnumber the digits.
fn check_enough_digits(cell_count: usize, side: usize) -> Result<(), Flaw> {
    if cell_count > side {
        return Err(format!(
            "has {cell_count} cells, but there are only {side} different digits"
        ));
    }
    Ok(())
}

fn check_footprint(footprint: Footprint, cells: &[Cell], side: usize) -> Result<(), Flaw> {
    match footprint {
        Footprint::Line => {}
        Footprint::TwoHalves => {
            if cells.len() % 2 == 1 {
                return Err(format!(
                    "has {} cells, which do not make two equal halves",
                    cells.len()
                ));
            }
        }
        Footprint::Set => check_no_cell_twice(cells)?,
        Footprint::Group => {
            check_no_cell_twice(cells)?;
            check_enough_digits(cells.len(), side)?;
        }
        Footprint::Exactly(count) => {
            check_no_cell_twice(cells)?;
            if cells.len() != count {
                return Err(format!("needs {count} cells, not {}", cells.len()));
            }
        }
        Footprint::RowOrColumn => {
            if !is_whole_row_or_column(cells, side) {
                return Err(format!(
                    "needs a whole row or column, in order from its clue, such as r1c1-r{side}c1"
                ));
            }
        }
        Footprint::Diagonal => {
            if !is_whole_diagonal(cells, side) {
                return Err(
                    "needs a diagonal from edge to edge, in order from its clue, such as r1c2-r2c1"
                        .into(),
                );
            }
        }
    }
    Ok(())
}

fn is_whole_row_or_column(cells: &[Cell], side: usize) -> bool {
    let directions = [(0, 1), (0, -1), (1, 0), (-1, 0)];
    directions
        .into_iter()
        .any(|step| runs_from_edge_to_edge(cells, step, side))
}

fn is_whole_diagonal(cells: &[Cell], side: usize) -> bool {
    let directions = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
    directions
        .into_iter()
        .any(|step| runs_from_edge_to_edge(cells, step, side))
}

/// Whether each cell is one step on from the cell before, and a further step at either end would
/// leave the grid.
fn runs_from_edge_to_edge(cells: &[Cell], (down, right): (isize, isize), side: usize) -> bool {
    let next = |cell: Cell| cell.shifted(down, right, side);
    let before_first = cells[0].shifted(-down, -right, side);
    let after_last = next(cells[cells.len() - 1]);
    let is_straight = cells.windows(2).all(|two| next(two[0]) == Some(two[1]));
    is_straight && before_first.is_none() && after_last.is_none()
}

/// Tests what a kind needs beyond its footprint, such as that its digits fit the grid.
fn check_kind(kind: &Kind, cells: &[Cell], side: usize) -> Result<(), Flaw> {
    let count = cells.len();
    match kind {
        Kind::Quadruple { digits } if digits.len() > 4 => {
            Err(format!("has {} digits for 4 cells", digits.len()))
        }
        Kind::PencilMarks { digits } | Kind::Quadruple { digits } => check_digits(digits, side),
        Kind::Arrow { bulb } if !(1..=4).contains(bulb) => {
            Err("needs a bulb of 1 to 4 cells".into())
        }
        Kind::Arrow { bulb } if count <= usize::from(*bulb) => {
            Err("has no cells after its bulb".into())
        }
        Kind::Renban | Kind::Nabner => check_enough_digits(each_once(cells).len(), side),
        Kind::Pairs { .. } if count < 2 => Err("needs at least 2 cells".into()),
        Kind::Pairs { allowed } => check_digits(allowed.as_flattened(), side),
        Kind::LessThan if count < 2 => Err("needs at least 2 cells".into()),
        Kind::Product { product } if *product > MAX_PRODUCT => {
            Err(format!("is above {MAX_PRODUCT}, the limit"))
        }
        Kind::Table { allowed } => check_tuples(allowed, count, side),
        Kind::Linear { weights, .. } => check_weights(weights, count),
        _ => Ok(()),
    }
}

fn check_digits(digits: &[Digit], side: usize) -> Result<(), Flaw> {
    match digits.iter().find(|digit| digit.index() >= side) {
        Some(digit) => Err(format!("has the digit {digit}, expected 1 to {side}")),
        None => Ok(()),
    }
}

fn check_tuples(tuples: &[Vec<Digit>], cell_count: usize, side: usize) -> Result<(), Flaw> {
    for (number, tuple) in (1..).zip(tuples) {
        if tuple.len() != cell_count {
            return Err(format!(
                "needs a digit for each of its cells, but tuple {number} has {} for {cell_count}",
                tuple.len()
            ));
        }
        check_digits(tuple, side)?;
    }
    Ok(())
}

fn check_weights(weights: &[i32], cell_count: usize) -> Result<(), Flaw> {
    if !weights.is_empty() && weights.len() != cell_count {
        return Err(format!(
            "needs a weight for each of its cells, but has {} for {cell_count}",
            weights.len()
        ));
    }
    let sizes = weights.iter().map(|weight| weight.unsigned_abs());
    if sizes.map(u64::from).sum::<u64>() > MAX_TOTAL_WEIGHT {
        return Err(format!(
            "has weights whose sizes add up to more than {MAX_TOTAL_WEIGHT}, the limit"
        ));
    }
    Ok(())
}
