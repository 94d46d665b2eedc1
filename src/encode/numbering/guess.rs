//! Working out what the variables of somebody else's formula mean.
//!
//! There are two questions. The first is which numbers belong to cells, and the
//! [outline](super::outline) tells that. The second is which of a number's three places is the row,
//! which the column and which the digit. Rows, columns and cells look alike under every order, so
//! only the boxes and the givens can tell. Each order is scored on that [evidence](super::evidence).
//!
//! The thresholds here are rules of thumb. A wrong guess can fail a right formula, but it cannot pass
//! a wrong one, because what is proved afterwards is proved of the formula as it was read.

use std::fmt;

use super::evidence::{Evidence, Reading};
use super::linear::LinearNumbering;
use super::outline::{Family, Outline};
use super::renamed::may_be_renamed;
use super::scheme::Numbering;
use super::side::other_side;
use crate::base::names::NameError;
use crate::base::wording::{Message, Setting, message};
use crate::puzzle::Puzzle;
use crate::sat::cnf::Formula;

/// Which of a family's three weights goes to the row, the column and the digit. The usual order is
/// first, and the others follow from likely to unlikely.
const ORDERS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [1, 0, 2],
    [1, 2, 0],
    [2, 1, 0],
    [0, 2, 1],
    [2, 0, 1],
];

// A *misfit* is a sampled clause that, as read, is about no rule. These are the shares of misfits
// that raise a doubt. The more else is amiss, the smaller the share that it takes.
const MISFITS_WITH_OTHER_GIVENS: f64 = 0.1;
const MISFITS_WITH_TOO_FEW_VARIABLES: f64 = 0.125;
const MISFITS_IN_A_LARGE_SAMPLE: f64 = 0.4;
const MISFITS_IN_A_SMALL_SAMPLE: f64 = 0.75;

pub struct Guess {
    /// If there is doubt, this has the usual order, so that no grid is transposed on a hunch.
    pub numbering: Numbering,
    pub doubt: Option<Doubt>,
    /// The formula has enough of the usual rules to go by.
    pub is_founded: bool,
}

/// Why a guess may well be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// The formula is for a grid of another side, so no numbering could make it right.
    OtherSide { found: usize, wanted: usize },
    /// The formula has too few variables, so no numbering could make it right.
    NoSudoku { variables: usize, side: usize },
    /// The formula's numbers follow no weighted sum that we could find.
    NoUsualNumbering { side: usize },
    /// The formula may be right in this numbering, which swaps the rows and the columns.
    TurnedOver(Numbering),
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OtherSide { found, wanted } => {
                write!(
                    f,
                    "its clauses are those of a {found}×{found}, and the grid is {wanted}×{wanted}"
                )
            }
            Self::NoSudoku { variables, side } => write!(
                f,
                "it is no Sudoku formula with a variable for each cell and digit: \
                 its clauses are not the rules, and it has {variables} variables \
                 where a grid of side {side} needs {}",
                side.pow(3)
            ),
            Self::NoUsualNumbering { side } => {
                write!(
                    f,
                    "it is no Sudoku formula in any usual numbering of a {side}×{side}"
                )
            }
            Self::TurnedOver(numbering) => write!(
                f,
                "either it has the {numbering} numbering, \
                 or its boxes are the wrong way round; only givens would tell"
            ),
        }
    }
}

impl Guess {
    /// Takes the numbering that the user has named, in place of a guess.
    pub fn known(numbering: Numbering, side: usize) -> Result<Self, NameError> {
        numbering.check(side)?;
        Ok(Self {
            numbering,
            doubt: None,
            is_founded: true,
        })
    }
}

/// The advice to give where a guess may be wrong.
pub fn say_layout() -> Message {
    message!["say ", Setting::Size, " and ", Setting::Numbering]
}

/// Guesses a formula's numbering. The puzzle has the rules that the formula should state, and any
/// givens that it may state.
pub fn guess_numbering(formula: &Formula, puzzle: &Puzzle) -> Guess {
    let side = puzzle.rules().side();
    let outline = Outline::of(formula);
    let family = outline.best_family(puzzle.givens());
    let evidence = Evidence::of(formula, side, Numbering::Linear(family.numbering));
    let read_in_order = |order: [usize; 3]| {
        let weights = order.map(|place| family.numbering.weights[place]);
        let first = family.numbering.first;
        evidence.read_as(LinearNumbering { weights, first }, puzzle)
    };

    let usual = read_in_order(ORDERS[0]);
    let mut best = usual;
    for &order in &ORDERS[1..] {
        let reading = read_in_order(order);
        if reading.is_clearly_better_than(&best) {
            best = reading;
        }
    }

    let doubt = find_doubt(puzzle, &outline, &family, &evidence, &best);
    let chosen = if doubt.is_some() { usual } else { best };
    Guess {
        numbering: chosen.numbering,
        doubt,
        is_founded: family.is_founded,
    }
}

/// Looks for a reason not to trust even the best reading.
fn find_doubt(
    puzzle: &Puzzle,
    outline: &Outline,
    family: &Family,
    evidence: &Evidence,
    best: &Reading,
) -> Option<Doubt> {
    let side = puzzle.rules().side();
    if let Some(found) = other_side(outline, side) {
        return Some(Doubt::OtherSide {
            found,
            wanted: side,
        });
    }
    // A reading that finds the puzzle's givens is right.
    if best.givens > 0 {
        return None;
    }

    // A formula is strange if it is large and yet lacks the usual rules. A first attempt of a few
    // clauses is taken for what it seems.
    let rule_clauses = outline.formula.clauses().filter(|clause| clause.len() > 1);
    let is_strange = !family.is_founded && rule_clauses.count() >= side.pow(2);
    let misfit_share = evidence.share_of_sample(best.misfits);

    let variables = outline.used.len();
    let has_about_one_for_each_cell = variables <= side * (side + 1);
    let has_too_few = variables < side.pow(3) && misfit_share >= MISFITS_WITH_TOO_FEW_VARIABLES;
    if is_strange && (has_about_one_for_each_cell || has_too_few) {
        return Some(Doubt::NoSudoku { variables, side });
    }

    // Numbers that were handed out on first use, as by PySAT's `IDPool`, follow no sum. If such a
    // formula is read by a sum, much of it is about no rule, and its unit clauses are not the givens.
    let has_other_givens = puzzle.givens().filled().next().is_some() && evidence.states_givens();
    let too_many_misfits = if has_other_givens {
        MISFITS_WITH_OTHER_GIVENS
    } else {
        MISFITS_IN_A_LARGE_SAMPLE
    };
    let is_scrambled = evidence.sample_size() >= side.pow(3) && misfit_share >= too_many_misfits;
    if is_scrambled || (is_strange && misfit_share >= MISFITS_IN_A_SMALL_SAMPLE) {
        return Some(Doubt::NoUsualNumbering { side });
    }

    if best.misfits > 0 && may_be_renamed(outline, puzzle.rules(), best.numbering) {
        return Some(Doubt::NoUsualNumbering { side });
    }

    best.is_column_first
        .then_some(Doubt::TurnedOver(best.numbering))
}
