//! Exercises that ask for clauses.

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

/// From here on, a student writes only the clauses of one new rule, in the rcd numbering. This puts every 4×4 grid to
/// them, and gives each with whether some values of the auxiliaries suit it.
fn try_every_grid(formula: &Formula) -> Result<Vec<(Grid, bool)>, Message> {
    if Numbering::Rcd.clauses_without_a_cell(SIDE, formula) == formula.len() {
        return Err("no clause names a cell; write 123 for r1c2=3".into());
    }
    let (mut oracle, meter) = (
        Oracle::new(Numbering::Rcd.to_dense(SIDE, formula).0),
        &mut Meter::start(&budget()),
    );
    let grids = Solver::default()
        .solutions(&Puzzle::empty(plain_rules(SIDE)), usize::MAX)
        .map_err(|error| error.message().clone())?;
    let tried = grids.into_iter().map(|grid| {
        let values = |(cell, own)| {
            Digit::all(SIDE).map(move |digit| {
                if digit == own {
                    holds(cell, digit)
                } else {
                    !holds(cell, digit)
                }
            })
        };
        let model = oracle
            .ask(&Vec::from_iter(grid.filled().flat_map(values)), meter)
            .map_err(|reason| reason.to_string())?;
        Ok((grid, model.is_some()))
    });
    tried.collect()
}

/// `rule` sees a grid's digits, row after row.
fn states(formula: &Formula, rule: impl Fn(&[u8]) -> bool) -> Judgement {
    let grids = try_every_grid(formula)?;
    match grids
        .iter()
        .find(|(grid, is_accepted)| rule(grid.values()) != *is_accepted)
    {
        Some((grid, true)) => Err(format!(
            "the clauses accept {}, which breaks the rule",
            in_rows(grid)
        )
        .into()),
        Some((grid, false)) => {
            Err(format!("the clauses reject {}, which keeps the rule", in_rows(grid)).into())
        }
        None => Ok(format!(
            "the clauses accept just the {} grids that keep the rule",
            grids.iter().filter(|grid| grid.1).count()
        )
        .into()),
    }
}

pub fn some_box_is_in_order(formula: &Formula) -> Judgement {
    const MOST_CLAUSES: usize = 24;
    let is_in_order = |digits: &[u8], corner: usize| {
        [0, 1, 4, 5].map(|offset| digits[corner + offset]) == [1, 2, 3, 4]
    };
    let reason = states(formula, |digits| {
        [0, 2, 8, 10]
            .into_iter()
            .any(|corner| is_in_order(digits, corner))
    })?;
    match formula.len() {
        ..=MOST_CLAUSES => Ok(reason),
        count => Err(message![
            reason,
            format!(", but there are {count} of them; give each box a variable")
        ]),
    }
}

pub fn at_most_two_are_even(formula: &Formula) -> Judgement {
    states(formula, |digits| {
        digits
            .iter()
            .step_by(SIDE + 1)
            .filter(|digit| digit.is_multiple_of(2))
            .count()
            <= 2
    })
}

pub fn two_are_seen(formula: &Formula) -> Judgement {
    states(formula, |row| {
        (0..SIDE)
            .filter(|&at| row[..at].iter().all(|&before| before < row[at]))
            .count()
            == 2
    })
}

/// Propagation must strike a digit from one cell whenever its partners have gone from the other.
pub fn a_dot_is_arc_consistent(formula: &Formula) -> Judgement {
    let cells = [Cell::new(0, 0), Cell::new(1, 2)];
    let are_partners = |a: u8, b: u8| a.abs_diff(b) == 1;
    let reason = states(formula, |digits| {
        are_partners(digits[cells[0].index(SIDE)], digits[cells[1].index(SIDE)])
    })?;
    let mut whole = Numbering::Rcd.to_dense(SIDE, formula).0;
    for choices in
        cells.map(|cell| Vec::from_iter(Digit::all(SIDE).map(|digit| holds(cell, digit))))
    {
        whole.add_clause(&choices);
        (0..SIDE).for_each(|a| (0..a).for_each(|b| whole.add_clause(&[!choices[a], !choices[b]])));
    }
    let mut propagator = Propagator::before(&Alarm::default(), &whole)
        .ok()
        .flatten()
        .ok_or("the clauses contradict each other")?;
    for ([cell, other], digit) in [cells, [cells[1], cells[0]]]
        .into_iter()
        .flat_map(|ends| Digit::all(SIDE).map(move |digit| (ends, digit)))
    {
        let (start, partners) = (
            propagator.trail().len(),
            Digit::all(SIDE).filter(|partner| are_partners(digit.get(), partner.get())),
        );
        let partners = Vec::from_iter(partners);
        let survives = partners
            .iter()
            .all(|&partner| propagator.assume(!holds(other, partner)).is_ok());
        if survives && propagator.value(holds(cell, digit)).is_none() {
            let counterexample = format!(
                "once {other} has lost {}, propagation still leaves {digit} in {cell}",
                spaced(partners)
            );
            return Err(message![reason, ", but ", counterexample]);
        }
        propagator.undo_to(start);
    }
    Ok(message![reason, ", and propagation is arc consistent"])
}

pub fn breaks_the_mirror(formula: &Formula) -> Judgement {
    let grids = try_every_grid(formula)?;
    let is_mirror = |a: &Grid, b: &Grid| {
        a.values()
            .chunks(SIDE)
            .zip(b.values().chunks(SIDE))
            .all(|(a, b)| a.iter().eq(b.iter().rev()))
    };
    for (grid, is_accepted) in &grids {
        if let Some((image, _)) = grids
            .iter()
            .find(|(image, is_too)| is_too == is_accepted && is_mirror(grid, image))
        {
            let (fault, and) = if *is_accepted {
                ("both", "and")
            } else {
                ("neither", "nor")
            };
            return Err(format!(
                "the clauses accept {fault} {} {and} its mirror image {}",
                in_rows(grid),
                in_rows(image)
            )
            .into());
        }
    }
    Ok("the clauses accept exactly one of each grid and its mirror image".into())
}

/// Three pigeons and two holes: variable 12 puts pigeon 1 in hole 2.
pub fn refutes_by_resolution(proof: &Formula) -> Judgement {
    const MOST_STEPS: usize = 100;
    let as_set = |clause: &[Lit]| BTreeSet::from_iter(clause.iter().copied());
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
    for (step, clause) in (1..=MOST_STEPS).zip(proof.clauses()) {
        let wanted = as_set(clause);
        let is_resolvent = |a: &_, b: &BTreeSet<Lit>| {
            b.iter()
                .filter(|&&lit| BTreeSet::contains(a, &!lit))
                .any(|&lit| {
                    as_set(&Vec::from_iter(
                        a.iter()
                            .filter(|&&own| own != !lit)
                            .chain(b.iter().filter(|&&own| own != lit))
                            .copied(),
                    )) == wanted
                })
        };
        if !known.contains(&wanted)
            && !known
                .iter()
                .any(|a| known.iter().any(|b| is_resolvent(a, b)))
        {
            let shown = spaced(clause.iter().map(|lit| lit.to_dimacs()).chain([0]));
            return Err(format!(
                "clause {step}, {shown}, is not the resolvent of any two before it"
            )
            .into());
        } else if wanted.is_empty() {
            return Ok(format!("that is a refutation, in {step} steps").into());
        }
        known.push(wanted);
    }
    Err(
        format!("every step is sound, but none of the first {MOST_STEPS} is the empty clause")
            .into(),
    )
}
