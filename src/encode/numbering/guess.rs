//! Working out what the variables of somebody else's formula mean.
//!
//! There are two questions. Which numbers are the cells'? The [outline](super::outline) tells that. And which of a
//! number's three places is the row, the column and the digit? Rows, columns and cells look alike under every order, so
//! only the boxes and the givens can tell.
//!
//! A wrong guess can fail a right formula, but cannot pass a wrong one: the proof is of the formula as it is read.

use std::collections::HashSet;
use std::fmt;

use super::outline::Outline;
use super::probe::Probes;
use super::{LinearNumbering, Numbering};
use crate::base::names::NameError;
use crate::base::wording::{Message, Setting, message};
use crate::puzzle::{Cell, Digit, Puzzle, Rules};
use crate::sat::cnf::{ClauseSink, Formula, Lit, Var};

/// Which of a family's weights goes to the row, the column and the digit: the likeliest first.
const ORDERS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [1, 0, 2],
    [1, 2, 0],
    [2, 1, 0],
    [0, 2, 1],
    [2, 0, 1],
];
const MOST_SAMPLED: usize = 20_000;

pub struct Guess {
    /// If there is doubt, it has the usual order, so that no grid is turned over on a hunch.
    pub numbering: Numbering,
    pub doubt: Option<Doubt>,
    /// The formula has enough of the usual rules to go by.
    pub is_founded: bool,
}

/// Why a guess may well be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// No numbering could make it right.
    OtherSide {
        found: usize,
        wanted: usize,
    },
    /// Nor this.
    NoSudoku {
        variables: usize,
        side: usize,
    },
    NoUsualNumbering {
        side: usize,
    },
    /// It may be right in this numbering.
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
                "it is no Sudoku formula with a variable for each cell and digit: its clauses are not the rules, and it has {variables} variables where a grid of side {side} needs {}",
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
                "either it has the {numbering} numbering, or its boxes are the wrong way round; only givens would tell"
            ),
        }
    }
}

impl Guess {
    pub fn known(numbering: Numbering, side: usize) -> Result<Self, NameError> {
        numbering.check(side)?;
        Ok(Self {
            numbering,
            doubt: None,
            is_founded: true,
        })
    }
}

/// The advice where a guess may be wrong.
pub fn say_layout() -> Message {
    message!["say ", Setting::Size, " and ", Setting::Numbering]
}

/// What there is to choose an order by, in the formula's own numbers.
struct Evidence {
    /// Some clauses on cells that the formula has or implies.
    sample: Formula,
    /// The variables that it states as givens.
    stated: HashSet<Var>,
}

/// How one order reads a formula.
#[derive(Clone, Copy)]
struct Reading {
    numbering: Numbering,
    is_column_first: bool,
    /// Of the sampled clauses, those that are about no one cell, nor one digit in one group.
    misfits: usize,
    /// The puzzle's givens that it finds, if those are too many to be chance.
    givens: usize,
}

/// The puzzle has the rules that the formula should state, and any givens that it may.
pub fn guess_numbering(formula: &Formula, puzzle: &Puzzle) -> Guess {
    let side = puzzle.rules().side();
    let outline = Outline::of(formula);
    let family = outline.best_family(puzzle.givens());
    let evidence = Evidence::of(formula, side, Numbering::Linear(family.numbering));
    let readings = ORDERS.map(|order| {
        let weights = order.map(|place| family.numbering.weights[place]);
        evidence.read_as(
            LinearNumbering {
                weights,
                ..family.numbering
            },
            puzzle,
        )
    });
    // A later order must be clearly better, or a slip in the usual one could pass for it.
    let is_better = |other: &Reading, best: &Reading| {
        other.givens > best.givens
            || (other.givens == best.givens && 2 * other.misfits < best.misfits)
    };
    let best = readings.into_iter().fold(readings[0], |best, other| {
        if is_better(&other, &best) {
            other
        } else {
            best
        }
    });

    let variables = outline.used.len();
    let misfit_share = if evidence.sample.is_empty() {
        1.0
    } else {
        best.misfits as f64 / evidence.sample.len() as f64
    };
    // A first attempt of a few clauses is taken for what it seems.
    let is_strange = !family.is_founded
        && best.givens == 0
        && formula.clauses().filter(|clause| clause.len() > 1).count() >= side.pow(2);
    // Numbers that were handed out on first use, as by PySAT's `IDPool`, follow no sum. Read by one, much of the
    // formula is about no rule, and its unit clauses are not the givens.
    let has_other_givens = puzzle.givens().filled().next().is_some() && evidence.stated.len() > 2;
    let is_scrambled = best.givens == 0
        && evidence.sample.len() >= side.pow(3)
        && misfit_share >= if has_other_givens { 0.1 } else { 0.4 };
    let doubt = if let Some(found) = outline.other_side(side) {
        Some(Doubt::OtherSide {
            found,
            wanted: side,
        })
    } else if is_strange
        && (variables <= side * (side + 1) || variables < side.pow(3) && misfit_share >= 0.125)
    {
        Some(Doubt::NoSudoku { variables, side })
    } else if is_scrambled || (is_strange && misfit_share >= 0.75) {
        Some(Doubt::NoUsualNumbering { side })
    } else {
        (best.is_column_first && best.givens == 0).then_some(Doubt::TurnedOver(best.numbering))
    };
    let numbering = if doubt.is_some() {
        readings[0].numbering
    } else {
        best.numbering
    };
    Guess {
        numbering,
        doubt,
        is_founded: family.is_founded,
    }
}

impl Evidence {
    fn of(formula: &Formula, side: usize, family: Numbering) -> Self {
        let longer = formula.clauses().filter(|clause| clause.len() > 1);
        let on_cells = longer.filter(|clause| {
            clause
                .iter()
                .all(|lit| family.meaning(side, lit.var()).is_some())
        });
        let mut sample = Formula::from_iter(on_cells.step_by(1 + formula.len() / MOST_SAMPLED));

        let probes = Probes::of(formula, side, family);
        let own_number = |dense| {
            let (cell, digit) = Numbering::Dense
                .meaning(side, dense)
                .expect("probes are of cell variables");
            family.var(side, cell, digit)
        };
        for pair in &probes.exclusions {
            sample.add_clause(&pair.map(|var| own_number(var).lit(false)));
        }
        Self {
            sample,
            stated: probes.stated().into_iter().map(own_number).collect(),
        }
    }

    fn read_as(&self, linear: LinearNumbering, puzzle: &Puzzle) -> Reading {
        let side = puzzle.rules().side();
        let numbering = Numbering::of(linear, side);
        let fits = |clause: &[Lit]| {
            numbering
                .meanings(side, clause)
                .is_some_and(|all| is_about_a_rule(&all, puzzle.rules()))
        };
        let givens = Vec::from_iter(
            puzzle
                .givens()
                .filled()
                .map(|(cell, digit)| numbering.var(side, cell, digit)),
        );
        let found = givens
            .iter()
            .filter(|var| self.stated.contains(var))
            .count();
        let is_telling = found > 2 && 3 * found > 2 * self.stated.len().min(givens.len());
        Reading {
            numbering,
            is_column_first: linear.weights[1] > linear.weights[0],
            misfits: self.sample.clauses().filter(|clause| !fits(clause)).count(),
            givens: if is_telling { found } else { 0 },
        }
    }
}

fn is_about_a_rule(meanings: &[(Cell, Digit)], rules: &Rules) -> bool {
    let (cell, digit) = meanings[0];
    let is_in = |group| {
        meanings
            .iter()
            .all(|other| other.1 == digit && rules.groups_of(other.0).contains(group))
    };
    meanings.iter().all(|other| other.0 == cell) || rules.groups_of(cell).iter().any(is_in)
}
