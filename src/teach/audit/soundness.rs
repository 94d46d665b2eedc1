//! Does the formula accept only valid grids? It does if it implies each rule.
//!
//! Asking for every clause of the extended encoding would not do. That a cell has only one digit
//! follows from the minimal encoding by counting, and a SAT solver cannot count: it is a pigeonhole
//! problem. So the solver proves what it finds easy, under a rising allowance, and the counting is done
//! here. Whatever is proved goes back into the formula, to help with the rest.

use std::collections::{BTreeMap, HashSet};

use super::demands::Demands;
use super::findings::TooWeak;
use super::solver::{Answer, RISING_ALLOWANCES, Solver};
use super::submission::{Submission, digits_of, holds, not_both, places_of};
use crate::base::search::{GaveUp, Meter};
use crate::check::check;
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::sat::cnf::{ClauseSink, Formula, FreshVars, Lit, Model};

/// In the order in which they are tried. Groups, units and primitives are named by position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rule {
    CellsHaveDigits,
    NoRepeat(usize),
    CellsHaveOneDigit,
    Somewhere(usize),
    Givens,
    Primitive(usize),
}

struct Prover<'a> {
    puzzle: &'a Puzzle,
    /// Has the formula, and what has been proved from it.
    solver: Solver,
    /// The rules that are not yet proved, each with how many of its clauses are.
    open: BTreeMap<Rule, usize>,
    /// The clauses of each primitive that is to be proved.
    demands: BTreeMap<usize, Formula>,
}

/// A model of the formula that breaks a rule, if there is one. The primitives at the positions in `kept` are known to
/// hold in each model that keeps the groups.
pub fn broken_rule(
    submission: &Submission,
    puzzle: &Puzzle,
    kept: &HashSet<usize>,
    meter: &mut Meter,
) -> Result<Option<TooWeak>, GaveUp> {
    let mut prover = Prover::new(submission, puzzle, kept, meter)?;
    for allowance in RISING_ALLOWANCES {
        for rule in Vec::from_iter(prover.open.keys().copied()) {
            if let Some((clause, model)) = prover.try_to_prove(rule, allowance, meter)? {
                let model = prover.fuller_grid(&clause, meter).unwrap_or(model);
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

impl<'a> Prover<'a> {
    fn new(
        submission: &Submission,
        puzzle: &'a Puzzle,
        kept: &HashSet<usize>,
        meter: &Meter,
    ) -> Result<Self, GaveUp> {
        let rules = puzzle.rules();
        let mut definitions = submission.formula.clone();
        let fresh = FreshVars::after(definitions.var_count().max(submission.cell_vars()));
        let mut writer = Demands::new(rules, fresh, &mut definitions, meter.alarm());
        let mut demands = BTreeMap::new();
        for (position, primitive) in rules
            .primitives()
            .iter()
            .enumerate()
            .filter(|(it, _)| !kept.contains(it))
        {
            demands.insert(position, writer.of(&primitive.predicate)?);
        }
        let all = [Rule::CellsHaveDigits, Rule::CellsHaveOneDigit, Rule::Givens]
            .into_iter()
            .chain((0..rules.groups().len()).map(Rule::NoRepeat))
            .chain((0..rules.units().len()).map(Rule::Somewhere))
            .chain(demands.keys().copied().map(Rule::Primitive));
        Ok(Self {
            puzzle,
            solver: Solver::new(definitions, meter)?,
            open: all.map(|rule| (rule, 0)).collect(),
            demands,
        })
    }

    fn clauses_of(&self, rule: Rule) -> Formula {
        let rules = self.puzzle.rules();
        let side = rules.side();
        let cells = Cell::all(side).map(|cell| digits_of(side, cell));
        let places = |group: usize| {
            Digit::all(side).map(move |digit| places_of(side, digit, &rules.groups()[group].cells))
        };
        match rule {
            Rule::CellsHaveDigits => cells.collect(),
            Rule::CellsHaveOneDigit => cells.flat_map(not_both).collect(),
            Rule::Somewhere(unit) => places(unit).collect(),
            Rule::NoRepeat(group) => places(group).flat_map(not_both).collect(),
            Rule::Givens => self
                .puzzle
                .givens()
                .filled()
                .map(|(cell, digit)| [holds(side, cell, digit)])
                .collect(),
            Rule::Primitive(index) => self.demands[&index].clone(),
        }
    }

    /// Returns a clause of the rule and a model that breaks it, if it finds one.
    fn try_to_prove(
        &mut self,
        rule: Rule,
        allowance: u64,
        meter: &mut Meter,
    ) -> Result<Option<(Vec<Lit>, Model)>, GaveUp> {
        let Some(&proved) = self.open.get(&rule) else {
            return Ok(None);
        };
        let clauses = self.clauses_of(rule);
        if self.follows_by_counting(rule) {
            clauses
                .clauses()
                .for_each(|clause| self.solver.add_clause(clause));
        } else {
            for (position, clause) in clauses.clauses().enumerate().skip(proved) {
                match self.solver.try_to_break(clause, allowance, meter)? {
                    Answer::Broken(model) => return Ok(Some((clause.to_vec(), model))),
                    Answer::Implied => {}
                    Answer::Unknown => {
                        self.open.insert(rule, position);
                        return Ok(None);
                    }
                }
            }
        }
        self.open.remove(&rule);
        Ok(None)
    }

    /// If every cell has a digit and no row repeats one, there is room for only one digit a cell; and so, turned
    /// round, if no cell has two and every row has them all. With exactly one digit a cell, "no repeat" and "every
    /// digit somewhere" are the same for a unit.
    fn follows_by_counting(&self, rule: Rule) -> bool {
        let rules = self.puzzle.rules();
        let is_proved = |rule| !self.open.contains_key(&rule);
        let holds_on_a_tiling = |rule: fn(usize) -> Rule| {
            rules
                .tilings()
                .into_iter()
                .any(|mut tiling| !tiling.is_empty() && tiling.all(|unit| is_proved(rule(unit))))
        };
        let at_least_one = is_proved(Rule::CellsHaveDigits);
        let at_most_one = is_proved(Rule::CellsHaveOneDigit);
        let exactly_one = (at_least_one && (at_most_one || holds_on_a_tiling(Rule::NoRepeat)))
            || (at_most_one && holds_on_a_tiling(Rule::Somewhere));
        exactly_one
            && match rule {
                Rule::CellsHaveDigits | Rule::CellsHaveOneDigit => true,
                Rule::NoRepeat(group) => {
                    group < rules.units().len() && is_proved(Rule::Somewhere(group))
                }
                Rule::Somewhere(unit) => is_proved(Rule::NoRepeat(unit)),
                Rule::Givens | Rule::Primitive(_) => false,
            }
    }

    /// A grid with one digit in each cell shows a fault best, so this asks for one that breaks the same clause.
    fn fuller_grid(&mut self, broken: &[Lit], meter: &mut Meter) -> Option<Model> {
        let mut fullest = None;
        for rule in [Rule::CellsHaveOneDigit, Rule::CellsHaveDigits] {
            self.clauses_of(rule)
                .clauses()
                .for_each(|clause| self.solver.add_clause(clause));
            match self.solver.try_to_break(broken, 5_000, meter) {
                Ok(Answer::Broken(model)) => fullest = Some(model),
                _ => break,
            }
        }
        fullest
    }
}

fn describe(puzzle: &Puzzle, model: &Model) -> TooWeak {
    let side = puzzle.rules().side();
    let mut grid = Grid::blank(puzzle.rules().shape());
    let mut crowded = None;
    for cell in Cell::all(side) {
        let mut digits = Digit::all(side).filter(|&digit| model.holds(holds(side, cell, digit)));
        let first = digits.next();
        grid.set(cell, first);
        if let (Some(first), Some(second)) = (first, digits.next()) {
            crowded.get_or_insert_with(|| {
                (
                    format!("{cell} holds both {first} and {second}"),
                    vec![cell],
                )
            });
        }
    }
    let (broken_rule, cells) = crowded.unwrap_or_else(|| {
        let violations =
            check(puzzle, &grid).expect_err("a model that breaks a rule's clause is no valid grid");
        (violations[0].to_string(), violations[0].cells().to_vec())
    });
    TooWeak {
        grid,
        broken_rule,
        cells,
    }
}
