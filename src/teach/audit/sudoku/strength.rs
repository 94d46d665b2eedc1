//! Propagation strength: what does unit propagation deduce from a formula's rules?
//!
//! Formulas with the same models differ most in this. A formula is *propagation complete* if unit
//! propagation finds every literal that it entails under any assumptions. That is too much to ask
//! of Sudoku's rules, so we ask it for three kinds of deduction: naked singles, hidden singles and
//! locked candidates. Each is tried wherever it applies. Its premises are assumed on an empty grid,
//! and propagation must reach its conclusion.
//!
//! # Example
//!
//! In a 4×4, assume that 1 is not in r1c1, r1c2 or r1c3. Any right formula then entails r1c4 = 1, a
//! hidden single. The extended encoding has the clause "1 is somewhere in row 1", so propagation
//! finds it. In the minimal encoding that clause follows only by counting, and nothing propagates.

use super::findings::Strength;
use super::literals::{digits_of, holds, places_of};
use super::submission::Submission;
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Cell, Digit, Rules};
use crate::sat::cnf::Lit;
use crate::teach::audit::formula::trial::Trial;

/// Finds the strongest kind of deduction that unit propagation always makes. Returns `None` if the
/// formula's own unit clauses conflict.
pub fn measure(
    submission: &Submission,
    rules: &Rules,
    alarm: &Alarm,
) -> Result<Option<Strength>, GaveUp> {
    let propagation = Trial::new(submission.formula(), alarm)?;
    if propagation.has_conflict() {
        return Ok(None);
    }
    let mut deductions = Deductions { rules, propagation };
    let strength = if !deductions.finds_naked_singles()? {
        Strength::None
    } else if !deductions.finds_hidden_singles()? {
        Strength::NakedSingles
    } else if !deductions.finds_locked_candidates()? {
        Strength::HiddenSingles
    } else {
        Strength::Locked
    };
    Ok(Some(strength))
}

/// A formula that is loaded for unit propagation, so that deductions can be tried on it.
struct Deductions<'a> {
    rules: &'a Rules,
    propagation: Trial<'a>,
}

impl Deductions<'_> {
    /// Whether a placed digit leaves its peers, and a cell's last digit is placed.
    fn finds_naked_singles(&mut self) -> Result<bool, GaveUp> {
        let side = self.rules.side();
        for cell in Cell::all(side) {
            let peers = self.rules.peers(cell);
            for digit in Digit::all(side) {
                let placed = holds(side, cell, digit);
                if !self.strikes(&[placed], &places_of(side, digit, &peers))? {
                    return Ok(false);
                }
            }
            if !self.places_the_last(&digits_of(side, cell))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a placed digit drives the others from its cell, and a digit's last place in a unit
    /// is taken.
    fn finds_hidden_singles(&mut self) -> Result<bool, GaveUp> {
        let side = self.rules.side();
        for cell in Cell::all(side) {
            let digits = digits_of(side, cell);
            for &placed in &digits {
                if !self.strikes(&[placed], &without(&digits, &[placed]))? {
                    return Ok(false);
                }
            }
        }
        for unit in self.rules.units() {
            for digit in Digit::all(side) {
                if !self.places_the_last(&places_of(side, digit, &unit.cells))? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Whether locked candidates are found wherever a row or a column meets a box.
    fn finds_locked_candidates(&mut self) -> Result<bool, GaveUp> {
        let units = self.rules.units();
        let [rows, columns, boxes] = self.rules.tilings();
        if boxes.is_empty() {
            return Ok(false);
        }
        for line in rows.chain(columns) {
            for a_box in &units[boxes.clone()] {
                if !self.finds_locked_between(&units[line].cells, &a_box.cells)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Whether a digit that the box has only where it meets the line leaves the rest of the line,
    /// and the other way round. If the two do not meet, there is nothing to find.
    fn finds_locked_between(&mut self, line: &[Cell], a_box: &[Cell]) -> Result<bool, GaveUp> {
        let side = self.rules.side();
        if !line.iter().any(|cell| a_box.contains(cell)) {
            return Ok(true);
        }
        for digit in Digit::all(side) {
            let in_line = places_of(side, digit, line);
            let in_box = places_of(side, digit, a_box);
            let rest_of_line = without(&in_line, &in_box);
            let rest_of_box = without(&in_box, &in_line);
            if !self.strikes(&negated(&rest_of_box), &rest_of_line)?
                || !self.strikes(&negated(&rest_of_line), &rest_of_box)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether each literal of the set becomes true once all the others are false.
    fn places_the_last(&mut self, set: &[Lit]) -> Result<bool, GaveUp> {
        for &last in set {
            let others_are_false = negated(&without(set, &[last]));
            if !self.strikes(&others_are_false, &[!last])? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether propagating the premises makes all of `struck` false. A conflict counts too, as it
    /// says even more.
    fn strikes(&mut self, premises: &[Lit], struck: &[Lit]) -> Result<bool, GaveUp> {
        self.propagation.derives(premises, &negated(struck))
    }
}

fn without(lits: &[Lit], dropped: &[Lit]) -> Vec<Lit> {
    let kept = lits.iter().filter(|lit| !dropped.contains(lit));
    kept.copied().collect()
}

fn negated(lits: &[Lit]) -> Vec<Lit> {
    lits.iter().map(|&lit| !lit).collect()
}
