//! What unit propagation deduces from a formula's rules.
//!
//! Right formulas differ most in this. Each deduction is tried wherever it applies: its premises are assumed on an empty
//! grid, and propagation must reach its conclusion.

use super::findings::Strength;
use super::submission::{Submission, digits_of, holds, places_of};
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Cell, Digit, Rules};
use crate::sat::cnf::{Lit, Propagator};

struct Trial<'a> {
    rules: &'a Rules,
    propagator: Propagator,
    alarm: &'a Alarm,
}

/// `None` if the formula's own unit clauses conflict.
pub fn of(
    submission: &Submission,
    rules: &Rules,
    alarm: &Alarm,
) -> Result<Option<Strength>, GaveUp> {
    let Some(propagator) = Propagator::before(alarm, &submission.formula)? else {
        return Ok(None);
    };
    let mut trial = Trial {
        rules,
        propagator,
        alarm,
    };
    Ok(Some(if !trial.finds_naked_singles()? {
        Strength::None
    } else if !trial.finds_hidden_singles()? {
        Strength::NakedSingles
    } else if !trial.finds_locked_candidates()? {
        Strength::HiddenSingles
    } else {
        Strength::Locked
    }))
}

impl Trial<'_> {
    /// A placed digit leaves its peers, and a cell's last digit is placed.
    fn finds_naked_singles(&mut self) -> Result<bool, GaveUp> {
        let rules = self.rules;
        let side = rules.side();
        for cell in Cell::all(side) {
            let peers = rules.peers(cell);
            for digit in Digit::all(side) {
                if !self.strikes(&[holds(side, cell, digit)], &places_of(side, digit, &peers))? {
                    return Ok(false);
                }
            }
            if !self.places_the_last(&digits_of(side, cell))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A placed digit drives the others from its cell, and a digit's last place in a unit is taken.
    fn finds_hidden_singles(&mut self) -> Result<bool, GaveUp> {
        let side = self.rules.side();
        for digits in Cell::all(side).map(|cell| digits_of(side, cell)) {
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

    /// A digit that a box has only where it meets a line leaves the rest of the line, and the other way round.
    fn finds_locked_candidates(&mut self) -> Result<bool, GaveUp> {
        let side = self.rules.side();
        let units = self.rules.units();
        let [rows, columns, boxes] = self.rules.tilings();
        for line in rows.chain(columns) {
            for block in boxes.clone() {
                for digit in Digit::all(side) {
                    let [in_line, in_box] =
                        [line, block].map(|unit| places_of(side, digit, &units[unit].cells));
                    let only_line = without(&in_line, &in_box);
                    let only_box = without(&in_box, &in_line);
                    let do_meet = only_line.len() < side;
                    if do_meet
                        && !(self.strikes(&negated(&only_box), &only_line)?
                            && self.strikes(&negated(&only_line), &only_box)?)
                    {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(!boxes.is_empty())
    }

    fn places_the_last(&mut self, set: &[Lit]) -> Result<bool, GaveUp> {
        for &last in set {
            if !self.strikes(&negated(&without(set, &[last])), &[!last])? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the premises make all of these literals false, or lead to a conflict, which says even more.
    fn strikes(&mut self, premises: &[Lit], struck: &[Lit]) -> Result<bool, GaveUp> {
        self.alarm.check()?;
        let start = self.propagator.trail().len();
        let has_conflict = premises
            .iter()
            .any(|&lit| self.propagator.assume(lit).is_err());
        let follows = has_conflict
            || struck
                .iter()
                .all(|&lit| self.propagator.value(lit) == Some(false));
        self.propagator.undo_to(start);
        Ok(follows)
    }
}

fn without(lits: &[Lit], dropped: &[Lit]) -> Vec<Lit> {
    lits.iter()
        .copied()
        .filter(|lit| !dropped.contains(lit))
        .collect()
}

fn negated(lits: &[Lit]) -> Vec<Lit> {
    lits.iter().map(|&lit| !lit).collect()
}
