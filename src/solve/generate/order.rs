//! An *order*: what kind of puzzle is wanted, and the quick refusal of one that cannot exist.

use super::clues::{ClueKind, check_fits};
use super::symmetry::Symmetry;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::Meter;
use crate::base::wording::{Setting, message};
use crate::puzzle::{Cell, Rules};
use crate::solve::grade::Grade;

/// Past this side, proving a sparse puzzle unique takes hours.
const MAX_MINIMAL_SIDE: usize = 16;

/// Each pair is a side, and the fewest givens that a puzzle of that side needs in order to have one solution,
/// if its only rules are rows, columns and any boxes.
/// The figure for the 9×9 is from McGuire, Tugemann and Civario, "There Is No 16-Clue Sudoku", 2012.
const FEWEST_GIVENS: [(usize, usize); 3] = [(4, 4), (6, 8), (9, 17)];

#[derive(Clone, Debug)]
pub struct Order {
    pub rules: Rules,
    pub symmetry: Symmetry,
    /// The percentage of cells to give. Without one, a puzzle has exactly one solution.
    pub fill: Option<f64>,
    pub is_even: bool,
    /// The number of givens. Without one, a puzzle is thinned out until it is minimal.
    pub givens: Option<usize>,
    pub kinds: Vec<ClueKind>,
    pub grade: Option<Grade>,
}

impl Order {
    pub fn minimal(rules: Rules) -> Self {
        Self {
            rules,
            symmetry: Symmetry::None,
            fill: None,
            is_even: false,
            givens: None,
            kinds: Vec::new(),
            grade: None,
        }
    }

    /// Whether it asks for something that a random puzzle may lack, so that several tries may be needed.
    pub fn is_choosy(&self) -> bool {
        self.grade.is_some() || self.givens.is_some() || !self.kinds.is_empty()
    }

    /// Whether a puzzle takes only microseconds.
    pub fn is_quick(&self) -> bool {
        self.rules.is_classic() && !self.is_choosy()
    }

    /// Refuses settings that contradict each other, or that ask for more than can be made.
    pub fn check(&self, meter: &mut Meter) -> Result<(), Error> {
        let has_drawn_rules = !self.rules.regions().is_empty()
            || !self.rules.cages().is_empty()
            || !self.rules.constraints().is_empty();
        if has_drawn_rules {
            return Err(ErrorKind::Unsupported.because(
                "the rules may have no regions, cages or constraints; ask for kinds of clue instead",
            ));
        }
        if self.is_even && (self.fill.is_none() || self.symmetry != Symmetry::None) {
            return Err(ErrorKind::Invalid.because(message![
                "even givens need a ",
                Setting::Fill,
                ", and take no symmetry"
            ]));
        }
        match self.fill {
            Some(percent) => self.check_fill(percent)?,
            None => self.check_can_be_unique()?,
        }
        for &kind in &self.kinds {
            check_fits(kind, &self.rules, &self.kinds, meter)?;
        }
        Ok(())
    }

    fn check_fill(&self, percent: f64) -> Result<(), Error> {
        if self.givens.is_some() || !self.kinds.is_empty() {
            return Err(ErrorKind::Invalid.because(message![
                "clues and a number of givens are for puzzles with one solution, which ",
                Setting::Fill,
                " does not promise"
            ]));
        }
        if !(0.0..=100.0).contains(&percent) {
            let fault = format!("found {percent}, expected a percentage from 0 to 100");
            return Err(ErrorKind::Invalid.because(fault));
        }
        Ok(())
    }

    fn check_can_be_unique(&self) -> Result<(), Error> {
        if self.grade == Some(Grade::Several) {
            return Err(ErrorKind::Invalid.because(message![
                "puzzles with several solutions need a ",
                Setting::Fill
            ]));
        }
        if self.rules.side() > MAX_MINIMAL_SIDE {
            return Err(ErrorKind::Unsupported.because(message![
                format!(
                    "puzzles with one solution go up to side {MAX_MINIMAL_SIDE}, the limit; use "
                ),
                Setting::Fill,
                " for larger grids"
            ]));
        }
        match self.givens {
            Some(givens) => self.check_givens(givens),
            None => Ok(()),
        }
    }

    fn check_givens(&self, givens: usize) -> Result<(), Error> {
        let side = self.rules.side();
        let fewest = self.fewest_givens();
        let fault = if givens > side * side {
            format!("a {side}×{side} has only {} cells to give", side * side)
        } else if givens < fewest {
            format!(
                "under these rules, a {side}×{side} with one solution has at least {fewest} givens"
            )
        } else if !self.symmetry_allows(givens) {
            format!(
                "no pattern of {givens} givens has the symmetry {}",
                self.symmetry
            )
        } else {
            return Ok(());
        };
        Err(ErrorKind::Unsupported.because(fault))
    }

    /// No puzzle with fewer givens has one solution, though there may be none with so few either.
    fn fewest_givens(&self) -> usize {
        if !self.kinds.is_empty() || !self.rules.primitives().is_empty() {
            return 0;
        }
        for (side, fewest) in FEWEST_GIVENS {
            if side == self.rules.side() && self.rules.variants().is_empty() {
                return fewest;
            }
        }
        // The rules only forbid repeats, so two digits that are given nowhere could be swapped.
        self.rules.side() - 1
    }

    /// Whether some orbits of the symmetry have this many cells between them.
    fn symmetry_allows(&self, givens: usize) -> bool {
        let side = self.rules.side();
        let orbit_size = |cell| self.symmetry.orbit(cell, side).count();
        // An orbit has either one cell, such as the centre, or the same number as most others.
        // Under a quarter turn of a 9×9, 33 is eight orbits of four and the centre, but 34 cannot be made.
        let usual_size = Cell::all(side).map(orbit_size).max().unwrap_or(1);
        let lone_cells = Cell::all(side).filter(|&cell| orbit_size(cell) == 1);
        givens % usual_size <= lone_cells.count()
    }
}
