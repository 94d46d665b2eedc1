//! Soundness: does the *submission*, a formula that someone wrote for a puzzle, accept only valid
//! grids? It does if it entails each of the puzzle's rules.
//!
//! Each rule is a few clauses, so this is a list of questions of [entailment](super::entailment).
//! A countermodel to one of them is a grid that the formula accepts, and that breaks the rule.
//!
//! A SAT solver cannot answer them all. Some rules follow from others only by the *pigeonhole
//! principle*, that n + 1 things do not fit singly into n places, and its proofs of that are
//! exponentially long. So each question has an *allowance*: how many conflicts, or dead ends, the
//! solver may meet. The rules that are left open are tried again with a larger one. Before each
//! try, this file checks whether the rule follows by counting from those that are proved. Whatever
//! is proved goes back into the formula, to help with the rest.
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

use std::collections::{BTreeMap, HashSet};

use super::demands::Demands;
use super::entailment::{Answer, Entailment, RISING_ALLOWANCES};
use super::findings::TooWeak;
use super::literals::{at_most_one, digits_of, holds, places_of};
use super::submission::Submission;
use crate::base::search::{GaveUp, Meter};
use crate::check::check;
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::sat::cnf::{ClauseSink, Formula, FreshVars, Lit, Model};

/// The conflicts that may be spent on each question of [`Prover::clearest_model`].
const CLEARER_GRID_ALLOWANCE: u64 = 5_000;

/// The rules, in the order in which they are tried. Groups, units and primitives are named by
/// position. The units are the first groups, so a unit has the same position in both lists.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rule {
    AtLeastOneDigitPerCell,
    NoRepeatIn(usize),
    AtMostOneDigitPerCell,
    EveryDigitIn(usize),
    Givens,
    Primitive(usize),
}

/// A model of the formula, and a clause of some rule that is false in it.
struct Violation {
    clause: Vec<Lit>,
    model: Model,
}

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
    let mut prover = Prover::new(submission, puzzle, proved, meter)?;
    for allowance in RISING_ALLOWANCES {
        for rule in Vec::from_iter(prover.open.keys().copied()) {
            if let Some(violation) = prover.try_to_prove(rule, allowance, meter)? {
                let model = prover.clearest_model(violation, meter);
                return Ok(Some(describe(puzzle, &model)));
            }
        }
    }
    if prover.open.is_empty() {
        Ok(None)
    } else {
        Err(GaveUp::Steps)
    }
}

/// The state of a proof that a submission entails every rule.
struct Prover<'a> {
    puzzle: &'a Puzzle,
    /// Holds the submission, and what has been proved from it.
    entailment: Entailment,
    /// The rules that are not yet proved, each with the position of its first unproved clause.
    open: BTreeMap<Rule, usize>,
    /// For each primitive that is to be proved, by position, the clauses that must be entailed.
    demands: BTreeMap<usize, Formula>,
}

impl<'a> Prover<'a> {
    fn new(
        submission: &Submission,
        puzzle: &'a Puzzle,
        proved: &HashSet<usize>,
        meter: &Meter,
    ) -> Result<Self, GaveUp> {
        let rules = puzzle.rules();
        let mut formula = submission.formula.clone();
        // A primitive's clauses may use new variables. The writer adds their definitions to the
        // formula, in a way that rules out no grid.
        let fresh = FreshVars::after(formula.var_count().max(submission.cell_vars()));
        let mut writer = Demands::new(rules, fresh, &mut formula, meter.alarm());
        let mut demands = BTreeMap::new();
        for (position, primitive) in rules.primitives().iter().enumerate() {
            if !proved.contains(&position) {
                demands.insert(position, writer.of(&primitive.predicate)?);
            }
        }

        let mut to_prove = vec![
            Rule::AtLeastOneDigitPerCell,
            Rule::AtMostOneDigitPerCell,
            Rule::Givens,
        ];
        to_prove.extend((0..rules.groups().len()).map(Rule::NoRepeatIn));
        to_prove.extend((0..rules.units().len()).map(Rule::EveryDigitIn));
        to_prove.extend(demands.keys().copied().map(Rule::Primitive));
        Ok(Self {
            puzzle,
            entailment: Entailment::new(formula, meter)?,
            open: to_prove.into_iter().map(|rule| (rule, 0)).collect(),
            demands,
        })
    }

    /// Works on an open rule, and closes it if it is proved. Returns a violation if it finds one.
    fn try_to_prove(
        &mut self,
        rule: Rule,
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<Option<Violation>, GaveUp> {
        if self.follows_by_counting(rule) {
            self.add_clauses_of(rule);
            self.open.remove(&rule);
            return Ok(None);
        }
        let clauses = self.clauses_of(rule);
        for position in self.open[&rule]..clauses.len() {
            let clause = clauses.clause(position);
            match self.entailment.ask(clause, allowance, meter)? {
                // If the proof took a search, `ask` has added the clause to the formula.
                Answer::Entailed => {}
                Answer::Countermodel(model) => {
                    let clause = clause.to_vec();
                    return Ok(Some(Violation { clause, model }));
                }
                Answer::Unknown => {
                    self.open.insert(rule, position);
                    return Ok(None);
                }
            }
        }
        self.open.remove(&rule);
        Ok(None)
    }

    fn clauses_of(&self, rule: Rule) -> Formula {
        let rules = self.puzzle.rules();
        let side = rules.side();
        let digits_by_cell = Cell::all(side).map(|cell| digits_of(side, cell));
        let places_by_digit = |group: usize| {
            let cells = &rules.groups()[group].cells;
            Digit::all(side).map(move |digit| places_of(side, digit, cells))
        };
        match rule {
            Rule::AtLeastOneDigitPerCell => digits_by_cell.collect(),
            Rule::AtMostOneDigitPerCell => digits_by_cell
                .flat_map(|digits| at_most_one(&digits))
                .collect(),
            Rule::EveryDigitIn(unit) => places_by_digit(unit).collect(),
            Rule::NoRepeatIn(group) => places_by_digit(group)
                .flat_map(|places| at_most_one(&places))
                .collect(),
            Rule::Givens => {
                let givens = self.puzzle.givens().filled();
                givens
                    .map(|(cell, digit)| [holds(side, cell, digit)])
                    .collect()
            }
            Rule::Primitive(position) => self.demands[&position].clone(),
        }
    }

    fn add_clauses_of(&mut self, rule: Rule) {
        for clause in self.clauses_of(rule).clauses() {
            self.entailment.add_clause(clause);
        }
    }

    fn is_proved(&self, rule: Rule) -> bool {
        !self.open.contains_key(&rule)
    }

    /// Whether the rule follows from those already proved, by the pigeonhole principle.
    ///
    /// Once each cell has exactly one digit, the n cells of a unit hold n digits. So if no digit
    /// repeats, all n appear, and if all n appear, none repeats.
    fn follows_by_counting(&self, rule: Rule) -> bool {
        if !self.cells_have_exactly_one_digit() {
            return false;
        }
        match rule {
            Rule::AtLeastOneDigitPerCell | Rule::AtMostOneDigitPerCell => true,
            Rule::NoRepeatIn(group) => {
                let is_a_unit = group < self.puzzle.rules().units().len();
                is_a_unit && self.is_proved(Rule::EveryDigitIn(group))
            }
            Rule::EveryDigitIn(unit) => self.is_proved(Rule::NoRepeatIn(unit)),
            Rule::Givens | Rule::Primitive(_) => false,
        }
    }

    /// Whether the rules proved so far leave exactly one digit in each cell.
    fn cells_have_exactly_one_digit(&self) -> bool {
        let at_least_one = self.is_proved(Rule::AtLeastOneDigitPerCell);
        let at_most_one = self.is_proved(Rule::AtMostOneDigitPerCell);
        if at_least_one && at_most_one {
            true
        } else if at_least_one {
            // If no row repeats a digit, there is no room for a second in any cell.
            self.is_proved_on_a_tiling(Rule::NoRepeatIn)
        } else if at_most_one {
            // If every row has every digit, it needs all of its cells to hold them.
            self.is_proved_on_a_tiling(Rule::EveryDigitIn)
        } else {
            false
        }
    }

    /// Whether a rule is proved for each unit of some *tiling*, which covers every cell once: all
    /// the rows, or all the columns, or all the boxes.
    fn is_proved_on_a_tiling(&self, rule_for: fn(usize) -> Rule) -> bool {
        let mut tilings = self.puzzle.rules().tilings().into_iter();
        tilings
            .any(|mut units| !units.is_empty() && units.all(|unit| self.is_proved(rule_for(unit))))
    }

    /// A grid with one digit in each cell shows a fault best, so this looks for such a model that
    /// violates the same clause. It adds unproved rules, so it must be the last question.
    fn clearest_model(mut self, violation: Violation, meter: &mut Meter) -> Model {
        let Violation { clause, mut model } = violation;
        for rule in [Rule::AtMostOneDigitPerCell, Rule::AtLeastOneDigitPerCell] {
            self.add_clauses_of(rule);
            match self.entailment.ask(&clause, CLEARER_GRID_ALLOWANCE, meter) {
                Ok(Answer::Countermodel(clearer)) => model = clearer,
                _ => break,
            }
        }
        model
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
