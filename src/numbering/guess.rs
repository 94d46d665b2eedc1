//! Working out what the variables of somebody else's formula mean.
//!
//! There are two questions. Which numbers are the cells': 1 to 729, or 111 to 999? That shows in the long clauses,
//! whatever the order. And which of a number's three places is the row, the column and the digit? Rows, columns and
//! cells look alike under every order, so only the boxes and the givens can tell.

use std::collections::{BTreeSet, HashSet};

use super::{LinearNumbering, Numbering};
use crate::cnf::{ClauseSink, Formula, Lit, Propagator, Var};
use crate::puzzle::{Cell, Digit, Puzzle, Rules};
use crate::search::Alarm;
use crate::wording::{Message, Setting, message};

/// Which of a family's weights goes to the row, the column and the digit: the likeliest first.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [1, 2, 0], [2, 1, 0], [0, 2, 1], [2, 0, 1]];
const MOST_SAMPLED: usize = 20_000;
const MOST_PROBED: usize = 200;

pub struct Guess {
    /// If there is doubt, it has the usual order, so that no grid is turned over on a hunch.
    pub numbering: Numbering,
    /// Why it may well be wrong.
    pub doubt: Option<String>,
    /// The formula has the usual rules' long clauses to go by.
    pub is_founded: bool,
}

/// What the long clauses and the variables in use have to say.
struct Outline<'a> {
    used: HashSet<Var>,
    /// The clauses without a negation.
    choices: Vec<&'a [Lit]>,
}

impl<'a> Outline<'a> {
    fn of(formula: &'a Formula) -> Self {
        let choices = formula.clauses().filter(|clause| clause.iter().all(|lit| lit.is_positive())).collect();
        Self { used: formula.clauses().flatten().map(|lit| lit.var()).collect(), choices }
    }

    /// First, how many clauses say "this cell has a digit" or "this digit is somewhere". Then, how well the
    /// variables are used.
    fn fit(&self, side: usize, numbering: Numbering) -> (usize, bool, usize) {
        let is_rule = |clause: &&&[Lit]| {
            meanings(clause, side, numbering).is_some_and(|all| {
                all.iter().all(|one| one.0 == all[0].0) || all.iter().all(|one| one.1 == all[0].1)
            })
        };
        let rules = self.choices.iter().filter(|clause| clause.len() == side).filter(is_rule).count();
        let cell_vars = self.used.iter().filter(|&&var| numbering.meaning(side, var).is_some()).count();
        (rules, cell_vars == self.used.len(), cell_vars * 100 / side.pow(3))
    }

    /// With its weights in the order row, column, digit. One without a name must earn its place by whole rules.
    fn best_family(&self, side: usize) -> ((usize, bool, usize), LinearNumbering) {
        let with_fit = |family| (self.fit(side, Numbering::Linear(family)), family);
        let [dense, rcd] =
            [Numbering::Dense, Numbering::Rcd].map(|numbering| with_fit(numbering.linear(side)));
        let named = if rcd.0 > dense.0 { rcd } else { dense };
        self.spacing(side).map(with_fit).filter(|other| other.0.0 > named.0.0).unwrap_or(named)
    }

    fn best_side(&self, numbering: Option<Numbering>) -> usize {
        // One long clause does not make a large grid.
        let is_plausible = |&side: &usize| {
            (2..=25).contains(&side) || (26..=255).contains(&side) && side.pow(3) <= 4 * self.used.len()
        };
        let lengths: BTreeSet<usize> =
            self.choices.iter().map(|clause| clause.len()).filter(is_plausible).collect();
        let fit = |&side: &usize| {
            numbering.map_or_else(|| self.best_family(side).0, |numbering| self.fit(side, numbering))
        };
        [9, 4, 16].into_iter().chain(lengths).rev().max_by_key(fit).expect("there is always a side to try")
    }

    /// The long clauses have every cell's variable. In rising order, those step by the least weight, with a jump after
    /// each n and a longer one after each n².
    fn spacing(&self, side: usize) -> Option<LinearNumbering> {
        let long = self.choices.iter().filter(|clause| clause.len() == side).flat_map(|clause| clause.iter());
        let numbers = Vec::from_iter(BTreeSet::from_iter(long.map(|lit| i64::from(lit.to_dimacs()))));
        let first = *numbers.first().filter(|_| numbers.len() >= side.pow(3))?;
        let family =
            LinearNumbering { weights: [side.pow(2), side, 1].map(|place| numbers[place] - first), first };
        family.tells_apart(side).then_some(family)
    }
}

fn meanings(clause: &[Lit], side: usize, numbering: Numbering) -> Option<Vec<(Cell, Digit)>> {
    clause.iter().map(|lit| numbering.meaning(side, lit.var())).collect()
}

pub fn guess_side(formula: &Formula, numbering: Option<Numbering>) -> usize {
    Outline::of(formula).best_side(numbering)
}

/// The advice where a guess may be wrong.
pub fn say_layout() -> Message {
    message!["say ", Setting::Size, " and ", Setting::Numbering]
}

/// How one order reads a formula.
#[derive(Clone, Copy)]
struct Reading {
    numbering: Numbering,
    is_column_first: bool,
    /// Of the sampled clauses on cells, those that are about no one cell, nor one digit in one group.
    misfits: usize,
    /// The puzzle's givens that it finds, if those are too many to be chance.
    givens: usize,
}

/// The puzzle has the rules that the formula should state, and any givens that it may.
pub fn guess_numbering(formula: &Formula, puzzle: &Puzzle) -> Guess {
    let (side, longer) = (puzzle.rules().side(), || formula.clauses().filter(|clause| clause.len() > 1));
    let outline = Outline::of(formula);
    let ((whole_rules, ..), family) = outline.best_family(side);
    let is_on_cells = |clause: &&[Lit]| meanings(clause, side, Numbering::Linear(family)).is_some();
    let mut sample =
        Formula::from_iter(longer().filter(is_on_cells).step_by(1 + formula.len() / MOST_SAMPLED));
    if !longer().all(|clause| is_on_cells(&clause)) {
        add_exclusions(&longer().collect(), side, Numbering::Linear(family), &mut sample);
    }
    let units = HashSet::<Var>::from_iter(
        formula
            .clauses()
            .filter(|clause| matches!(clause, [lit] if lit.is_positive()))
            .map(|unit| unit[0].var()),
    );

    let readings = ORDERS.map(|order| {
        let weights = order.map(|place| family.weights[place]);
        let numbering = Numbering::of(LinearNumbering { weights, ..family }, side);
        let fits = |clause: &[Lit]| {
            meanings(clause, side, numbering).is_some_and(|all| is_about_a_rule(&all, puzzle.rules()))
        };
        let found = puzzle
            .givens()
            .filled()
            .filter(|&(cell, digit)| units.contains(&numbering.var(side, cell, digit)))
            .count();
        let is_telling = found > 2 && 3 * found > 2 * units.len().min(puzzle.givens().filled().count());
        let misfits = sample.clauses().filter(|clause| !fits(clause)).count();
        Reading {
            numbering,
            is_column_first: weights[1] > weights[0],
            misfits,
            givens: if is_telling { found } else { 0 },
        }
    });
    // A later order must be clearly better, or a slip in the usual one could pass for it.
    let is_better = |other: &Reading, best: &Reading| {
        other.givens > best.givens || (other.givens == best.givens && 2 * other.misfits < best.misfits)
    };
    let best = readings
        .into_iter()
        .fold(readings[0], |best, other| if is_better(&other, &best) { other } else { best });

    let is_founded = 2 * whole_rules >= side.pow(2);
    let has_the_rules_of = |&other: &usize| other >= 4 && outline.best_family(other).0.0 >= other.pow(2);
    let other_side = (whole_rules == 0).then(|| outline.best_side(None)).filter(has_the_rules_of);
    let doubt = if let Some(other) = other_side {
        Some(format!("its long clauses are those of a {other}×{other}, and the grid is {side}×{side}"))
    } else if longer().count() >= side.pow(2) && !is_founded && 4 * best.misfits >= 3 * sample.len() {
        Some(format!("under no usual numbering of a {side}×{side} do its clauses look like the rules"))
    } else {
        (best.is_column_first && best.givens == 0).then(|| {
            format!("either it has the {} numbering, or its boxes are the wrong way round; only givens would tell", best.numbering)
        })
    };
    let numbering = if doubt.is_some() { readings[0].numbering } else { best.numbering };
    Guess { numbering, doubt, is_founded }
}

/// Where "not both" is said by way of auxiliaries, propagation brings it out. This adds it for some of the variables.
fn add_exclusions(formula: &Formula, side: usize, family: Numbering, sample: &mut Formula) {
    let Ok(Some(mut propagator)) = Propagator::before(&Alarm::default(), &family.to_dense(side, formula).0)
    else {
        return;
    };
    let not = |var| {
        Numbering::Dense.meaning(side, var).map(|(cell, digit)| family.var(side, cell, digit).lit(false))
    };
    let start = propagator.trail().len();
    for var in (0..side.pow(3)).step_by(1 + side.pow(3) / MOST_PROBED).map(Var::from_index) {
        if propagator.assume(var.lit(true)).is_ok() {
            let struck = propagator.trail()[start..].iter().filter(|(lit, _)| !lit.is_positive());
            struck
                .filter_map(|(lit, _)| Some([not(var)?, not(lit.var())?]))
                .for_each(|clause| sample.add_clause(&clause));
        }
        propagator.undo_to(start);
    }
}

fn is_about_a_rule(meanings: &[(Cell, Digit)], rules: &Rules) -> bool {
    let (cell, digit) = meanings[0];
    let is_in =
        |group| meanings.iter().all(|other| other.1 == digit && rules.groups_of(other.0).contains(group));
    meanings.iter().all(|other| other.0 == cell) || rules.groups_of(cell).iter().any(is_in)
}
