//! The checks that stated rules make sense. Rules that merely have no solution pass.

use super::constraint::Footprint;
use super::stated::{Stated, each_once};
use super::{Cage, Cell, Constraint, ConstraintKind as Kind, Digit, PerCell, PuzzleError, Variant};

/// Enough for pencil marks in every cell of the largest grid, and as much again.
pub(crate) const MAX_CONSTRAINTS: usize = 150_000;
/// For all constraints together.
pub(crate) const MAX_CONSTRAINED_CELLS: usize = 1_000_000;
/// Of a linear sum's weights, without their signs. Most encodings of a sum grow with it.
const MAX_TOTAL_WEIGHT: u64 = 100_000;

impl Stated {
    pub fn validate(&self) -> Result<(), PuzzleError> {
        let side = self.shape.side();
        if self.variants.contains(&Variant::Windoku) && side.isqrt().pow(2) != side {
            return Err(PuzzleError(format!(
                "windoku needs a side that is a square, such as 9, not {side}"
            )));
        }
        if !self.regions.is_empty() {
            self.check_regions()?;
        }
        self.check_cages()?;
        self.check_constraints()
    }

    fn check_regions(&self) -> Result<(), PuzzleError> {
        let side = self.shape.side();
        check_disjoint("region", side, self.regions.iter().map(Vec::as_slice))?;
        if let Some(uneven) = self.regions.iter().find(|cells| cells.len() != side) {
            let (first, size) = (uneven[0], uneven.len());
            return Err(PuzzleError(format!(
                "uneven regions: the region at {first} has {size} cells, expected {side}"
            )));
        }
        match self.regions.len() {
            count if count == side => Ok(()),
            count => Err(PuzzleError(format!(
                "found {count} regions, expected {side}"
            ))),
        }
    }

    fn check_cages(&self) -> Result<(), PuzzleError> {
        let side = self.shape.side();
        check_disjoint("cage", side, self.cages.iter().map(Cage::cells))?;
        match self.cages.iter().find(|cage| cage.cells.len() > side) {
            Some(Cage { cells, .. }) => Err(PuzzleError(format!(
                "the cage at {} has {} cells, but there are only {side} different digits",
                cells[0],
                cells.len()
            ))),
            None => Ok(()),
        }
    }

    fn check_constraints(&self) -> Result<(), PuzzleError> {
        let cell_count: usize = self
            .constraints
            .iter()
            .map(|constraint| constraint.cells.len())
            .sum();
        if self.constraints.is_empty() {
            return Ok(());
        } else if self.constraints.len() > MAX_CONSTRAINTS || cell_count > MAX_CONSTRAINED_CELLS {
            return Err(PuzzleError::too_many_constraints());
        }
        let side = self.shape.side();
        let blame = |constraint: &Constraint, fault| PuzzleError(format!("{constraint} {fault}"));
        for constraint in &self.constraints {
            let fault =
                fault_of_cells(constraint, side).or_else(|| fault_of_fields(constraint, side));
            fault.map_or(Ok(()), |fault| Err(blame(constraint, fault)))?;
        }

        let blocks = self.blocks();
        if let Some(region) = self
            .constraints
            .iter()
            .find(|constraint| constraint.kind == Kind::Region)
        {
            if self.shape.boxes().is_some() || !self.regions.is_empty() {
                let fault = "is for a grid with no boxes; beside them, use an extra-region";
                return Err(blame(region, fault.into()));
            } else if blocks.len() > side && self.variants.contains(&Variant::DisjointGroups) {
                return Err(PuzzleError(format!(
                    "disjoint groups need at most {side} regions"
                )));
            }
            check_disjoint("region", side, blocks.iter().map(Vec::as_slice))?;
        }
        let mut block_size = PerCell::from_fn(side, |_| 0);
        blocks.iter().for_each(|block| {
            block
                .iter()
                .for_each(|&cell| block_size[cell] = block.len())
        });
        for constraint in &self.constraints {
            let (least, what) = match constraint.kind {
                Kind::RegionSum => (1, "region"),
                Kind::BoxIndexer => (side, "region that holds every digit"),
                _ => continue,
            };
            if let Some(cell) = constraint
                .cells
                .iter()
                .find(|&&cell| block_size[cell] < least)
            {
                return Err(blame(
                    constraint,
                    format!("has {cell}, which is in no {what}"),
                ));
            }
        }
        Ok(())
    }
}

impl PuzzleError {
    pub(crate) fn too_many_constraints() -> Self {
        Self(format!(
            "found more than {MAX_CONSTRAINTS} constraints, or more than {MAX_CONSTRAINED_CELLS} cells in them, the limit"
        ))
    }
}

fn fault_of_cells(Constraint { kind, cells }: &Constraint, side: usize) -> Option<String> {
    let (&[first, ..], &[.., last]) = (&cells[..], &cells[..]) else {
        return Some("has no cells".into());
    };
    if let Some(cell) = cells.iter().find(|cell| !cell.is_within(side)) {
        return Some(format!("has {cell}, which is outside a {side}×{side} grid"));
    }
    let (count, different) = (cells.len(), each_once(cells).len());
    let is_straight = || first.line_to(last).as_ref() == Some(cells);
    let (down, across) = (
        first.row().abs_diff(last.row()),
        first.column().abs_diff(last.column()),
    );
    // Two opposite steps along a whole diagonal both leave the grid.
    let is_whole_diagonal = || {
        let leaves = |cell: Cell, down, right| cell.shifted(down, right, side).is_none();
        [(1, 1), (1, -1), (-1, 1), (-1, -1)]
            .into_iter()
            .any(|(down, right)| {
                let steps = count as isize - 1;
                first.shifted(down * steps, right * steps, side) == Some(last)
                    && leaves(first, -down, -right)
                    && leaves(last, down, right)
            })
    };
    Some(match kind.footprint() {
        Footprint::Set | Footprint::Group | Footprint::Two | Footprint::Four
            if different < count && *kind != Kind::Clone =>
        {
            "lists a cell twice".into()
        }
        footprint
            if different > side
                && (footprint == Footprint::Group
                    || matches!(kind, Kind::Renban | Kind::Nabner)) =>
        {
            format!("has {different} cells, but there are only {side} different digits")
        }
        Footprint::Two if count != 2 => format!("needs 2 cells, not {count}"),
        Footprint::Four if count != 4 => format!("needs 4 cells, not {count}"),
        Footprint::RowOrColumn if count != side || down.min(across) > 0 || !is_straight() => {
            format!("needs a whole row or column, in order from its clue, such as r1c1-r{side}c1")
        }
        Footprint::Diagonal if !(is_straight() && is_whole_diagonal()) => {
            "needs a diagonal from edge to edge, in order from its clue, such as r1c2-r2c1".into()
        }
        _ => return None,
    })
}

fn fault_of_fields(Constraint { kind, cells }: &Constraint, side: usize) -> Option<String> {
    let too_large = |digits: &[Digit]| {
        let digit = digits.iter().find(|digit| digit.index() >= side)?;
        Some(format!("has the digit {digit}, expected 1 to {side}"))
    };
    let count = cells.len();
    Some(match kind {
        Kind::Quadruple { digits } if digits.len() > 4 => {
            format!("has {} digits for 4 cells", digits.len())
        }
        Kind::PencilMarks { digits } | Kind::Quadruple { digits } => too_large(digits)?,
        Kind::Pairs { .. } if count < 2 => "needs at least 2 cells".into(),
        Kind::Pairs { allowed } => too_large(allowed.as_flattened())?,
        Kind::Clone if count % 2 == 1 => {
            format!("has {count} cells, which do not make two equal halves")
        }
        Kind::Arrow { bulb: 0 | 5.. } => "needs a bulb of 1 to 4 cells".into(),
        &Kind::Arrow { bulb } if count <= bulb.into() => "has no cells after its bulb".into(),
        Kind::Linear { weights, .. } if ![0, count].contains(&weights.len()) => {
            format!(
                "needs a weight for each of its cells, but has {} for {count}",
                weights.len()
            )
        }
        Kind::Linear { weights, .. }
            if weights
                .iter()
                .map(|weight| u64::from(weight.unsigned_abs()))
                .sum::<u64>()
                > MAX_TOTAL_WEIGHT =>
        {
            format!("has weights whose sizes add up to more than {MAX_TOTAL_WEIGHT}, the limit")
        }
        _ => return None,
    })
}

/// Each set must have cells, all on the grid, and no cell may come twice.
fn check_disjoint<'a>(
    kind: &str,
    side: usize,
    sets: impl Iterator<Item = &'a [Cell]>,
) -> Result<(), PuzzleError> {
    let mut owner = PerCell::from_fn(side, |_| None);
    for (number, cells) in (1..).zip(sets) {
        if cells.is_empty() {
            return Err(PuzzleError(format!("{kind} {number} has no cells")));
        }
        for &cell in cells {
            if !cell.is_within(side) {
                return Err(PuzzleError(format!(
                    "{kind} {number} has {cell}, which is outside a {side}×{side} grid"
                )));
            }
            match owner[cell].replace(number) {
                None => {}
                Some(other) if other == number => {
                    return Err(PuzzleError(format!("{kind} {number} lists {cell} twice")));
                }
                Some(other) => {
                    return Err(PuzzleError(format!(
                        "{kind}s {other} and {number} overlap at {cell}"
                    )));
                }
            }
        }
    }
    Ok(())
}
