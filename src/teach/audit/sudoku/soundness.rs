//! Soundness: does the *submission*, a formula that someone wrote for a puzzle, accept only valid
//! grids? It does if it entails each of the puzzle's rules.
//!
//! The [prover](super::rules) asks that, rule by rule. This file gives it the
//! rules as clauses, and the arguments by which some follow from others. Those all rest on the
//! *pigeonhole principle*, that n + 1 things do not fit singly into n places, which a SAT solver
//! cannot see. A countermodel is a grid that the formula accepts, and that breaks a rule.
//!
//! A *group* is a set of cells in which no digit repeats. A *unit* is a group that holds every
//! digit, such as a row. A *primitive* is any further rule in a simple form, such as a cage's sum.
//!
//! # Example
//!
//! The encoding called *minimal* says that each cell has a digit, and that no unit repeats one. It
//! has no clause against two digits in a cell. Yet that rule follows. A row of a 4×4 has sixteen
//! variables, one for each cell and digit. It holds each digit at most once, so at most four are
//! true. Each of its four cells needs one of those, so no cell has a second.

use std::collections::HashSet;

use super::demands::Demands;
use super::findings::TooWeak;
use super::literals::{digits_of, holds, places_of};
use super::rules::{Prover, Rule, RuleId, Rulebook};
use super::submission::Submission;
use crate::base::search::{GaveUp, Meter};
use crate::check::check;
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Rules};
use crate::sat::cnf::{Formula, FreshVars, Lit, Model};

/// Looks for a model of the submission that breaks a rule. `None` proves that there is none.
///
/// The primitives at the positions in `proved` are skipped. They must be known to hold in each
/// model in which no group repeats a digit. Gives up if the budget on the `meter` runs out.
pub fn find_broken_rule(
    submission: &Submission,
    puzzle: &Puzzle,
    proved: &HashSet<usize>,
    meter: &mut Meter,
) -> Result<Option<TooWeak>, GaveUp> {
    let rules = puzzle.rules();
    let mut rulebook = Rulebook::default();
    let basics = BasicRules::add_to(&mut rulebook, rules);
    basics.add_counting_arguments(&mut rulebook, rules);

    let givens = puzzle.givens().filled();
    let unit_clauses = givens.map(|(cell, digit)| [holds(rules.side(), cell, digit)]);
    rulebook.add(Rule::Clauses(Formula::from_iter(unit_clauses)));

    // A primitive's clauses may use new variables. The writer adds their definitions to the
    // formula, in a way that rules out no grid.
    let mut formula = submission.formula().clone();
    let fresh = FreshVars::after(formula.var_count().max(submission.cell_vars()));
    let mut writer = Demands::new(rules, fresh, &mut formula, meter.alarm());
    for (position, primitive) in rules.primitives().iter().enumerate() {
        if !proved.contains(&position) {
            rulebook.add(Rule::Clauses(writer.of(&primitive.predicate)?));
        }
    }

    let mut prover = Prover::new(formula, &rulebook, meter)?;
    let Some(violation) = prover.find_violation(meter)? else {
        return Ok(None);
    };
    // A grid with one digit in each cell shows a fault best.
    let one_digit = [basics.at_most_one_digit, basics.at_least_one_digit];
    let model = prover.clearest_model(violation, &one_digit, meter);
    Ok(Some(describe(puzzle, &model)))
}

/// The rules that every puzzle has. The units are the first groups, so a unit has the same position
/// in both lists.
struct BasicRules {
    at_least_one_digit: RuleId,
    no_repeat_in_group: Vec<RuleId>,
    at_most_one_digit: RuleId,
    every_digit_in_unit: Vec<RuleId>,
}

impl BasicRules {
    /// Adds them in the order in which they are tried.
    fn add_to(rulebook: &mut Rulebook, rules: &Rules) -> Self {
        let side = rules.side();
        let digits_by_cell = Vec::from_iter(Cell::all(side).map(|cell| digits_of(side, cell)));
        let places_by_digit = |cells: &[Cell]| -> Vec<Vec<Lit>> {
            let digits = Digit::all(side);
            digits.map(|digit| places_of(side, digit, cells)).collect()
        };

        let at_least_one_digit = rulebook.add(Rule::AtLeastOne(digits_by_cell.clone()));
        let mut no_repeat_in_group = Vec::new();
        for group in rules.groups() {
            no_repeat_in_group.push(rulebook.add(Rule::AtMostOne(places_by_digit(&group.cells))));
        }
        let at_most_one_digit = rulebook.add(Rule::AtMostOne(digits_by_cell));
        let mut every_digit_in_unit = Vec::new();
        for unit in rules.units() {
            every_digit_in_unit.push(rulebook.add(Rule::AtLeastOne(places_by_digit(&unit.cells))));
        }
        Self {
            at_least_one_digit,
            no_repeat_in_group,
            at_most_one_digit,
            every_digit_in_unit,
        }
    }

    fn add_counting_arguments(&self, rulebook: &mut Rulebook, rules: &Rules) {
        let at_least_one = self.at_least_one_digit;
        let at_most_one = self.at_most_one_digit;

        // A *tiling* covers every cell once: all the rows, or all the columns, or all the boxes.
        for tiling in rules.tilings() {
            if tiling.is_empty() {
                continue;
            }
            // If no row repeats a digit, there is no room for a second in any cell.
            let no_repeats = &self.no_repeat_in_group[tiling.clone()];
            rulebook.argue(&[&[at_least_one], no_repeats].concat(), at_most_one);
            // If every row has every digit, it needs all of its cells to hold them.
            let every_digit = &self.every_digit_in_unit[tiling];
            rulebook.argue(&[&[at_most_one], every_digit].concat(), at_least_one);
        }

        // Once each cell has exactly one digit, the n cells of a unit hold n digits. So if no digit
        // repeats, all n appear, and if all n appear, none repeats.
        for (unit, &every_digit) in self.every_digit_in_unit.iter().enumerate() {
            let no_repeat = self.no_repeat_in_group[unit];
            rulebook.argue(&[at_least_one, at_most_one, no_repeat], every_digit);
            rulebook.argue(&[at_least_one, at_most_one, every_digit], no_repeat);
        }
    }
}

/// Says what is wrong with a model: a cell with two digits, or else whatever the checker finds.
fn describe(puzzle: &Puzzle, model: &Model) -> TooWeak {
    let side = puzzle.rules().side();
    let digits_in =
        |cell| Digit::all(side).filter(move |&digit| model.holds(holds(side, cell, digit)));
    let mut grid = Grid::blank(puzzle.rules().shape());
    for cell in Cell::all(side) {
        grid.set(cell, digits_in(cell).next());
    }
    for cell in Cell::all(side) {
        if let [first, second, ..] = Vec::from_iter(digits_in(cell))[..] {
            return TooWeak {
                grid,
                broken_rule: format!("{cell} holds both {first} and {second}"),
                cells: vec![cell],
            };
        }
    }
    let violations =
        check(puzzle, &grid).expect_err("a model that breaks a rule's clause is no valid grid");
    TooWeak {
        grid,
        broken_rule: violations[0].to_string(),
        cells: violations[0].cells().to_vec(),
    }
}
