//! Does the formula accept only valid grids? It does if it implies each rule.
//!
//! Asking for every clause of the extended encoding would not do. That a cell has only one digit
//! follows from the minimal encoding by counting, and a SAT solver cannot count: it is a pigeonhole
//! problem. So the solver proves what it finds easy, under a rising budget, and the counting is done
//! here. Whatever is proved goes back into the formula, to help with the rest.

use super::demands::Demands;
use super::findings::{Finding, TooWeak};
use super::submission::Submission;
use crate::check::check as check_grid;
use crate::cnf::{ClauseSink, FreshVars, Lit, Model, Propagator};
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::sat::Oracle;
use crate::search::{Alarm, Meter};

const CONFLICT_BUDGETS: [u64; 4] = [30, 1_000, 20_000, u64::MAX];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rule {
    /// Groups and units are named by position.
    NoRepeat(usize),
    CellsHaveDigits,
    Somewhere(usize),
    CellsHaveOneDigit,
    /// A given or a primitive, which counting never proves.
    Other,
}

/// A rule, and those of its clauses that are not yet known to follow from the formula.
struct Claim {
    rule: Rule,
    unproved: Vec<Vec<Lit>>,
}

pub fn check(submission: &Submission, target: &Puzzle, meter: &mut Meter) -> Finding<TooWeak> {
    let mut propagator = match Propagator::before(meter.alarm(), &submission.formula) {
        Ok(Some(propagator)) => propagator,
        // A formula without a model accepts no broken grid either.
        Ok(None) => return Finding::Proved,
        Err(reason) => return Finding::Open(format!("{reason} before the formula was loaded")),
    };
    let mut oracle = Oracle::new(submission.formula.clone());
    let mut claims = match claims(submission, target, &mut propagator, &mut oracle, meter.alarm()) {
        Ok(claims) => claims,
        Err(reason) => return Finding::Open(reason),
    };
    'budgets: for budget in CONFLICT_BUDGETS {
        for index in 0..claims.len() {
            if claims[index].unproved.is_empty() {
                continue;
            }
            count(&mut claims, target, &mut oracle);
            while let Some(clause) = claims[index].unproved.last() {
                let broken: Vec<Lit> = clause.iter().map(|&lit| !lit).collect();
                match meter.with_allowance(budget, |meter| oracle.ask(&broken, meter)) {
                    Ok(Some(model)) => {
                        return Finding::Refuted(describe(
                            submission,
                            target,
                            &mut oracle,
                            &broken,
                            model,
                            meter,
                        ));
                    }
                    Ok(None) => oracle.add_clause(&claims[index].unproved.pop().unwrap_or_default()),
                    Err(reason) if meter.outlasts(reason) => break,
                    Err(_) => break 'budgets,
                }
            }
        }
    }
    count(&mut claims, target, &mut oracle);
    match claims.iter().filter(|claim| !claim.unproved.is_empty()).count() {
        0 => Finding::Proved,
        open => Finding::Open(format!(
            "{open} of {} rules were neither proved nor broken in {} conflicts",
            claims.len(),
            meter.steps()
        )),
    }
}

fn not_both(lits: Vec<Lit>) -> impl Iterator<Item = Vec<Lit>> {
    (0..lits.len()).flat_map(|i| (0..i).map(move |j| (i, j))).map(move |(i, j)| vec![!lits[i], !lits[j]])
}

/// Each rule, less the clauses that propagation proves; or why they cannot be listed.
fn claims(
    submission: &Submission,
    target: &Puzzle,
    propagator: &mut Propagator,
    oracle: &mut Oracle,
    alarm: &Alarm,
) -> Result<Vec<Claim>, String> {
    let (rules, side) = (target.rules(), submission.side);
    let digits_of = |cell| Vec::from_iter(Digit::all(side).map(|digit| submission.holds(cell, digit)));
    let places_in = |cells: &[Cell]| {
        Vec::from_iter(
            Digit::all(side)
                .map(|digit| Vec::from_iter(cells.iter().map(|&cell| submission.holds(cell, digit)))),
        )
    };
    let mut claims = Vec::new();
    let mut claim = |rule, clauses: &mut dyn Iterator<Item = Vec<Lit>>| {
        let mut unproved = Vec::new();
        for (position, clause) in clauses.enumerate() {
            if position % 1024 == 1023 {
                alarm.check().map_err(|reason| format!("{reason} before the rules were listed"))?;
            }
            if !propagator.refutes(clause.iter().map(|&lit| !lit)) {
                unproved.push(clause);
            }
        }
        unproved.reverse();
        claims.push(Claim { rule, unproved });
        Ok::<(), String>(())
    };
    claim(Rule::CellsHaveDigits, &mut Cell::all(side).map(digits_of))?;
    for (index, group) in rules.groups().iter().enumerate() {
        claim(Rule::NoRepeat(index), &mut places_in(&group.cells).into_iter().flat_map(not_both))?;
    }
    claim(Rule::CellsHaveOneDigit, &mut Cell::all(side).map(digits_of).flat_map(not_both))?;
    for (index, unit) in rules.units().iter().enumerate() {
        claim(Rule::Somewhere(index), &mut places_in(&unit.cells).into_iter())?;
    }
    claim(
        Rule::Other,
        &mut target.givens().filled().map(|(cell, digit)| vec![submission.holds(cell, digit)]),
    )?;
    let mut demands =
        Demands { submission, rules, fresh: FreshVars::after(submission.var_count), oracle, alarm };
    for primitive in rules.primitives() {
        let clauses =
            demands.of(&primitive.says).map_err(|reason| format!("{reason} before the rules were listed"))?;
        claim(Rule::Other, &mut clauses.into_iter())?;
    }
    Ok(claims)
}

/// Proves what follows by counting. If every cell has a digit and no row repeats one, there is room
/// for only one digit a cell; and so, turned round, if no cell has two and every row has them all.
/// With exactly one digit a cell, "no repeat" and "every digit somewhere" are the same for a unit.
fn count(claims: &mut [Claim], target: &Puzzle, oracle: &mut Oracle) {
    let is_proved =
        |claims: &[Claim], rule| claims.iter().any(|claim| claim.rule == rule && claim.unproved.is_empty());
    let on_a_tiling = |rule: fn(usize) -> Rule| {
        target
            .rules()
            .tilings()
            .into_iter()
            .any(|mut tiling| !tiling.is_empty() && tiling.all(|unit| is_proved(claims, rule(unit))))
    };
    let (at_least_one, at_most_one) =
        (is_proved(claims, Rule::CellsHaveDigits), is_proved(claims, Rule::CellsHaveOneDigit));
    if !((at_least_one && (at_most_one || on_a_tiling(Rule::NoRepeat)))
        || (at_most_one && on_a_tiling(Rule::Somewhere)))
    {
        return;
    }
    for index in 0..claims.len() {
        let follows = match claims[index].rule {
            _ if claims[index].unproved.is_empty() => false,
            Rule::CellsHaveDigits | Rule::CellsHaveOneDigit => true,
            Rule::NoRepeat(unit) => is_proved(claims, Rule::Somewhere(unit)),
            Rule::Somewhere(unit) => is_proved(claims, Rule::NoRepeat(unit)),
            Rule::Other => false,
        };
        if follows {
            claims[index].unproved.drain(..).for_each(|clause| oracle.add_clause(&clause));
        }
    }
}

/// A full grid shows a fault best, so this first asks for one with the same fault.
fn describe(
    submission: &Submission,
    target: &Puzzle,
    oracle: &mut Oracle,
    broken: &[Lit],
    model: Model,
    meter: &mut Meter,
) -> TooWeak {
    let (side, alarm) = (submission.side, meter.alarm().clone());
    let ask = &mut |oracle: &mut Oracle| {
        meter.with_allowance(5_000, |meter| oracle.ask(broken, meter)).ok().flatten()
    };
    let digits_of = |cell| Vec::from_iter(Digit::all(side).map(|digit| submission.holds(cell, digit)));
    let in_time = Cell::all(side).take_while(|_| alarm.check().is_ok());
    in_time.flat_map(|cell| not_both(digits_of(cell))).for_each(|clause| oracle.add_clause(&clause));
    let model = ask(oracle).unwrap_or(model);
    Cell::all(side).for_each(|cell| oracle.add_clause(&digits_of(cell)));
    let model = ask(oracle).unwrap_or(model);

    let (mut grid, mut crowded) = (Grid::blank(target.rules().shape()), None);
    for cell in Cell::all(side) {
        let mut digits = Digit::all(side).filter(|&digit| model.holds(submission.holds(cell, digit)));
        let first = digits.next();
        grid.set(cell, first);
        crowded = crowded.or(first
            .zip(digits.next())
            .map(|(a, b)| (format!("{cell} holds both {a} and {b}"), vec![cell])));
    }
    let violation =
        || check_grid(target, &grid).err().map(|broken| (broken[0].to_string(), broken[0].cells().to_vec()));
    let (broken_rule, cells) =
        crowded.or_else(violation).expect("a model that breaks a rule's clause is no valid grid");
    TooWeak { grid, broken_rule, cells }
}
