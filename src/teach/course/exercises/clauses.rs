//! Exercises that ask for clauses.
//!
//! A formula for the whole of the rules goes to `audit`. Clauses for one new rule are marked by
//! brute force: each of the 288 grids of side 4 is put to them, and they must accept just those
//! that keep the rule.

use std::collections::BTreeSet;
use std::time::Duration;

use super::{Judgement, built_in, in_rows, plain_rules, spaced};
use crate::base::search::{Alarm, Budget, Meter};
use crate::base::wording::{Call, Message, message};
use crate::encode::numbering::Numbering;
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::sat::Oracle;
use crate::sat::cnf::{ClauseSink, Formula, Lit, Propagator};
use crate::solve::Solver;
use crate::teach::audit::{AuditOptions, Finding, audit};

const SIDE: usize = 4;

fn budget() -> Budget {
    Budget::default().timeout(Duration::from_secs(20))
}

pub fn states_the_plain_rules(formula: &Formula) -> Judgement {
    states_the_rules(formula, Puzzle::empty(plain_rules(4)))
}

pub fn states_the_killer(formula: &Formula) -> Judgement {
    states_the_rules(formula, built_in("small-killer"))
}

fn states_the_rules(formula: &Formula, target: Puzzle) -> Judgement {
    let options = AuditOptions::default().puzzle(target);
    let found = audit(&formula.clone().into(), &options, &budget())
        .map_err(|error| error.message().clone())?;
    match (found.passes(), found.rules.soundness, found.completeness) {
        (Some(true), ..) => Ok("the formula accepts exactly the valid grids".into()),
        (_, Finding::Refuted(fault), _) => Err(message![
            "the formula accepts a broken grid, which ",
            Call("audit"),
            " draws: ",
            fault.broken_rule
        ]),
        (_, _, Finding::Refuted(fault)) => Err(message![
            "the formula rejects the valid grid ",
            in_rows(&fault.grid),
            "; ",
            Call("audit"),
            " names the clauses"
        ]),
        (Some(false), ..) => {
            Err("the formula has unit clauses that do not follow from the rules".into())
        }
        _ => Err(message![
            "the formula could not be decided; ",
            Call("audit"),
            " says why"
        ]),
    }
}

fn holds(cell: Cell, digit: Digit) -> Lit {
    Numbering::Dense.var(SIDE, cell, digit).lit(true)
}

/// A valid grid, and whether a student's clauses accept it.
struct Trial {
    grid: Grid,
    is_accepted: bool,
}

/// Puts every 4×4 grid to the clauses of one new rule, which are in the rcd numbering. They accept
/// a grid if some values of their auxiliaries suit it.
fn try_every_grid(formula: &Formula) -> Result<Vec<Trial>, Message> {
    if Numbering::Rcd.clauses_without_a_cell(SIDE, formula) == formula.len() {
        return Err("no clause names a cell; write 123 for r1c2=3".into());
    }
    let mut oracle = Oracle::new(Numbering::Rcd.to_dense(SIDE, formula).0);
    let meter = &mut Meter::start(&budget());
    let grids = Solver::default()
        .solutions(&Puzzle::empty(plain_rules(SIDE)), usize::MAX)
        .map_err(|error| error.message().clone())?;
    let mut trials = Vec::new();
    for grid in grids {
        let model = oracle.ask(&literals_of(&grid), meter);
        let is_accepted = model.map_err(|reason| reason.to_string())?.is_some();
        trials.push(Trial { grid, is_accepted });
    }
    Ok(trials)
}

/// Says that each cell has its own digit, and no other.
fn literals_of(grid: &Grid) -> Vec<Lit> {
    let mut lits = Vec::new();
    for (cell, own) in grid.filled() {
        for digit in Digit::all(SIDE) {
            let lit = holds(cell, digit);
            lits.push(if digit == own { lit } else { !lit });
        }
    }
    lits
}

/// Whether the clauses accept just the grids that keep a rule. The rule sees a grid's digits, row
/// after row.
fn states(formula: &Formula, rule: fn(&[u8]) -> bool) -> Judgement {
    let mut accepted = 0;
    for Trial { grid, is_accepted } in try_every_grid(formula)? {
        let shown = in_rows(&grid);
        match (is_accepted, rule(grid.values())) {
            (true, false) => {
                return Err(format!("the clauses accept {shown}, which breaks the rule").into());
            }
            (false, true) => {
                return Err(format!("the clauses reject {shown}, which keeps the rule").into());
            }
            (true, true) => accepted += 1,
            (false, false) => {}
        }
    }
    Ok(format!("the clauses accept just the {accepted} grids that keep the rule").into())
}

pub fn some_box_is_in_order(formula: &Formula) -> Judgement {
    const MOST_CLAUSES: usize = 24;
    let reason = states(formula, has_a_box_in_order)?;
    match formula.len() {
        ..=MOST_CLAUSES => Ok(reason),
        count => Err(message![
            reason,
            format!(", but there are {count} of them; give each box a variable")
        ]),
    }
}

fn has_a_box_in_order(digits: &[u8]) -> bool {
    const BOXES: [[usize; 4]; 4] = [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]];
    let read = |positions: [usize; 4]| positions.map(|position| digits[position]);
    BOXES.map(read).contains(&[1, 2, 3, 4])
}

pub fn at_most_two_are_even(formula: &Formula) -> Judgement {
    states(formula, |digits| {
        let diagonal = digits.iter().step_by(SIDE + 1);
        diagonal.filter(|digit| digit.is_multiple_of(2)).count() <= 2
    })
}

pub fn two_are_seen(formula: &Formula) -> Judgement {
    states(formula, |digits| skyscrapers_seen(&digits[..SIDE]) == 2)
}

/// How many digits of a row are higher than all those before them.
fn skyscrapers_seen(row: &[u8]) -> usize {
    let mut seen = 0;
    let mut highest = 0;
    for &digit in row {
        if digit > highest {
            seen += 1;
            highest = digit;
        }
    }
    seen
}

/// The two cells that the dot joins. Their digits must be consecutive.
fn ends_of_the_dot() -> [Cell; 2] {
    [Cell::new(0, 0), Cell::new(1, 2)]
}

/// Propagation must strike a digit from one cell whenever its partners have gone from the other.
pub fn a_dot_is_arc_consistent(formula: &Formula) -> Judgement {
    let reason = states(formula, |digits| {
        let [first, second] = ends_of_the_dot().map(|cell| digits[cell.index(SIDE)]);
        first.abs_diff(second) == 1
    })?;
    let [first, second] = ends_of_the_dot();
    let mut whole = Numbering::Rcd.to_dense(SIDE, formula).0;
    add_exactly_one_digit(&mut whole, first);
    add_exactly_one_digit(&mut whole, second);
    let Ok(Some(mut propagator)) = Propagator::before(&Alarm::default(), &whole) else {
        return Err("the clauses contradict each other".into());
    };
    for (cell, other) in [(first, second), (second, first)] {
        for digit in Digit::all(SIDE) {
            let is_partner = |partner: &Digit| partner.get().abs_diff(digit.get()) == 1;
            let partners = Vec::from_iter(Digit::all(SIDE).filter(is_partner));
            let start = propagator.trail().len();
            let mut removals = partners.iter().map(|&partner| !holds(other, partner));
            let has_no_conflict = removals.all(|lit| propagator.assume(lit).is_ok());
            if has_no_conflict && propagator.value(holds(cell, digit)).is_none() {
                let counterexample = format!(
                    "once {other} has lost {}, propagation still leaves {digit} in {cell}",
                    spaced(partners)
                );
                return Err(message![reason, ", but ", counterexample]);
            }
            propagator.undo_to(start);
        }
    }
    Ok(message![reason, ", and propagation is arc consistent"])
}

fn add_exactly_one_digit(formula: &mut Formula, cell: Cell) {
    let choices = Vec::from_iter(Digit::all(SIDE).map(|digit| holds(cell, digit)));
    formula.add_clause(&choices);
    for (position, &choice) in choices.iter().enumerate() {
        for &earlier in &choices[..position] {
            formula.add_clause(&[!choice, !earlier]);
        }
    }
}

pub fn breaks_the_mirror(formula: &Formula) -> Judgement {
    let trials = try_every_grid(formula)?;
    for trial in &trials {
        let mirrored = mirror_image(&trial.grid);
        let image = trials.iter().find(|other| other.grid.values() == mirrored);
        let image = image.expect("the mirror image of a valid grid is valid");
        let (both, and) = match (trial.is_accepted, image.is_accepted) {
            (true, true) => ("both", "and"),
            (false, false) => ("neither", "nor"),
            _ => continue,
        };
        let fault = format!(
            "the clauses accept {both} {} {and} its mirror image {}",
            in_rows(&trial.grid),
            in_rows(&image.grid)
        );
        return Err(fault.into());
    }
    Ok("the clauses accept exactly one of each grid and its mirror image".into())
}

/// The digits of a grid, with each row reversed.
fn mirror_image(grid: &Grid) -> Vec<u8> {
    let mut digits = grid.values().to_vec();
    for row in digits.chunks_mut(SIDE) {
        row.reverse();
    }
    digits
}

/// In resolution, the order of a clause's literals does not matter.
type Clause = BTreeSet<Lit>;

/// Three pigeons and two holes: variable 12 puts pigeon 1 in hole 2.
pub fn refutes_by_resolution(proof: &Formula) -> Judgement {
    const MOST_STEPS: usize = 100;
    let as_set = |lits: &[Lit]| Clause::from_iter(lits.iter().copied());
    let given = super::formula(&[
        &[11, 12],
        &[21, 22],
        &[31, 32],
        &[-11, -21],
        &[-11, -31],
        &[-21, -31],
        &[-12, -22],
        &[-12, -32],
        &[-22, -32],
    ]);
    let mut known = Vec::from_iter(given.clauses().map(as_set));
    for (step, lits) in (1..=MOST_STEPS).zip(proof.clauses()) {
        let clause = as_set(lits);
        if !known.contains(&clause) && !is_a_resolvent(&clause, &known) {
            let shown = spaced(lits.iter().map(|lit| lit.to_dimacs()).chain([0]));
            let fault =
                format!("clause {step}, {shown}, is not the resolvent of any two before it");
            return Err(fault.into());
        }
        if clause.is_empty() {
            return Ok(format!("that is a refutation, in {step} steps").into());
        }
        known.push(clause);
    }
    let fault =
        format!("every step is sound, but none of the first {MOST_STEPS} is the empty clause");
    Err(fault.into())
}

/// Whether two of the known clauses resolve to this one.
fn is_a_resolvent(clause: &Clause, known: &[Clause]) -> bool {
    for first in known {
        for second in known {
            for &pivot in first {
                if second.contains(&!pivot) && resolve(first, second, pivot) == *clause {
                    return true;
                }
            }
        }
    }
    false
}

/// From (A ∨ p) and (B ∨ ¬p), where p is the pivot, this makes (A ∨ B).
fn resolve(first: &Clause, second: &Clause, pivot: Lit) -> Clause {
    let rest_of_first = first.iter().filter(|&&lit| lit != pivot);
    let rest_of_second = second.iter().filter(|&&lit| lit != !pivot);
    rest_of_first.chain(rest_of_second).copied().collect()
}
