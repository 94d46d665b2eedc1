//! The marking of each exercise.

use strum::VariantArray;

use crate::cnf::{Amo, Formula};
use crate::encode::{EncodeOptions, Encoder, Encoding, Reduce};
use crate::names::NameError;
use crate::puzzle::{Cell, Digit, Puzzle, Rules, Shape};
use crate::search::{Budget, Counters};
use crate::sets;
use crate::solve::{Count, Goal, Solver};
use crate::teach::audit::{Finding, audit_against};
use crate::teach::propagate::Propagation;
use crate::wording::{Call, Message, message};

/// Why an answer is right, or why it is not.
pub type Judgement = Result<Message, Message>;

fn plain_rules(side: usize) -> Rules {
    Rules::new(Shape::new(side).expect("a usual side"))
}

fn built_in(name: &str) -> Puzzle {
    sets::puzzle(name).expect("a built-in puzzle")
}

fn solver(engine: &str, max_steps: u64) -> Solver {
    Solver::new(engine.parse().expect("a built-in engine")).budget(Budget::default().max_steps(max_steps))
}

fn verdict(is_right: bool, reason: String) -> Judgement {
    if is_right { Ok(reason.into()) } else { Err(reason.into()) }
}

pub fn needs_hidden_singles(puzzle: &Puzzle) -> Judgement {
    let solves = |engine| solver(engine, u64::MAX).count(puzzle, 2) == Ok(Count::Exactly(1));
    match (solves("singles"), solves("singles:hidden=true")) {
        (false, true) => Ok("naked singles stall on it, and hidden singles finish it".into()),
        (true, _) => Err("naked singles alone finish it; take a given away".into()),
        (false, false) => Err("even hidden singles do not finish it; add a given".into()),
    }
}

/// An engine's work on a classic puzzle, up to a limit.
fn work(
    puzzle: &Puzzle,
    engine: &str,
    max_steps: u64,
    counter: fn(Counters) -> Option<u64>,
) -> Result<u64, Message> {
    puzzle.as_classic().ok_or("it is not a classic 9×9")?;
    let answer = solver(engine, max_steps)
        .stats(true)
        .answer(puzzle, Goal::First)
        .map_err(|error| error.message().clone())?;
    Ok(answer.stats().and_then(|stats| counter(stats.counters)).unwrap_or(0))
}

pub fn defeats_naive(puzzle: &Puzzle) -> Judgement {
    let [naive, mrv] = [("naive", 5_000_000), ("mrv", 100_000)]
        .map(|(engine, limit)| work(puzzle, engine, limit, |counters| counters.nodes));
    let (naive, mrv) = (naive?, mrv?);
    verdict(
        naive >= 1000 * mrv.max(1),
        format!("counting to a limit, naive places {naive} digits and mrv {mrv}"),
    )
}

pub fn defeats_dpll(puzzle: &Puzzle) -> Judgement {
    let [dpll, varisat] = ["sat:encoding=minimal,backend=dpll", "sat:encoding=minimal"]
        .map(|engine| work(puzzle, engine, 100_000, |counters| counters.conflicts));
    let (dpll, varisat) = (dpll?, varisat?);
    verdict(
        dpll >= 10 * varisat.max(1),
        format!("counting to a limit, DPLL meets {dpll} conflicts and varisat {varisat}"),
    )
}

pub fn needs_triads(puzzle: &Puzzle) -> Judgement {
    let blanks_left = |encoding| {
        let deduced = Propagation::new(EncodeOptions::default().encoding(encoding))
            .run(puzzle)
            .map_err(|error| error.message().clone())?;
        Ok::<_, Message>(deduced.grid.blanks().count())
    };
    let (extended, triad) = (blanks_left(Encoding::Extended)?, blanks_left(Encoding::Triad)?);
    verdict(
        extended > 0 && triad == 0,
        format!("unit propagation leaves {extended} blanks under extended, and {triad} under triad"),
    )
}

pub fn states_the_plain_rules(formula: &Formula) -> Judgement {
    states_the_rules(formula, Puzzle::empty(plain_rules(4)))
}

pub fn states_the_killer(formula: &Formula) -> Judgement {
    states_the_rules(formula, built_in("small-killer"))
}

fn states_the_rules(formula: &Formula, target: Puzzle) -> Judgement {
    let budget = Budget::default().timeout(std::time::Duration::from_secs(20));
    let found =
        audit_against(&formula.clone().into(), target, &budget).map_err(|error| error.message().clone())?;
    match (found.soundness, found.completeness) {
        (Finding::Proved, Finding::Proved) => Ok("the formula accepts exactly the valid grids".into()),
        (Finding::Refuted(fault), _) => Err(message![
            "the formula accepts a broken grid, which ",
            Call("audit"),
            " draws: ",
            fault.broken_rule
        ]),
        (_, Finding::Refuted(_)) => {
            Err(message!["the formula rejects a valid grid; ", Call("audit"), " names the clauses"])
        }
        _ => Err("the formula could not be decided; try fewer auxiliary variables".into()),
    }
}

fn encoder(puzzle: &Puzzle, options: EncodeOptions) -> Encoder {
    Encoder::new(puzzle, options).expect("a small formula")
}

fn is_the_number(answer: &str, expected: u64, hint: &str) -> Judgement {
    match answer.replace([',', '_'], "").parse::<u64>().map(|number| number.cmp(&expected)) {
        Ok(std::cmp::Ordering::Equal) => Ok("the encoder counts the same".into()),
        Ok(order) => {
            Err(format!("that is too {}; {hint}", if order.is_lt() { "few" } else { "many" }).into())
        }
        Err(_) => Err("the answer is a whole number".into()),
    }
}

pub fn counts_extended_clauses(answer: &str) -> Judgement {
    let clauses = encoder(&Puzzle::empty(plain_rules(16)), EncodeOptions::default()).clause_count();
    is_the_number(answer, clauses, "count the exactly-one rules, then the clauses in one of them")
}

pub fn counts_open_variables(answer: &str) -> Judgement {
    let variables =
        encoder(&built_in("small-several"), EncodeOptions::default().reduce(Reduce::Givens)).var_count();
    is_the_number(answer, variables as u64, "there is one for each candidate of each blank")
}

pub fn names_the_smallest_scheme(answer: &str) -> Judgement {
    let clauses =
        |amo| encoder(&Puzzle::empty(plain_rules(16)), EncodeOptions::default().amo(amo)).clause_count();
    let own = clauses(answer.parse().map_err(|error: NameError| error.to_string())?);
    let smaller = Amo::VARIANTS.iter().filter(|&&amo| clauses(amo) < own).count();
    verdict(smaller == 0, format!("it takes {own} clauses, and {smaller} of the others take fewer"))
}

pub fn makes_it_unique(answer: &str) -> Judgement {
    let puzzle = built_in("small-open");
    let mut givens = puzzle.givens().clone();
    for given in answer.split([',', ' ']).filter(|given| !given.is_empty()) {
        let parsed = given
            .split_once('=')
            .and_then(|(cell, digit)| cell.parse::<Cell>().ok().zip(Digit::new(digit.parse().ok()?)));
        let is_addable = |&(cell, digit): &(Cell, Digit)| {
            cell.is_within(4) && digit.get() <= 4 && givens.get(cell).is_none()
        };
        let (cell, digit) = parsed
            .filter(is_addable)
            .ok_or("the answer is blank cells with their digits, as in r1c2=3,r4c4=2")?;
        givens.set(cell, Some(digit));
    }
    let count =
        Solver::default().count(&puzzle.with_givens(givens), 1000).map_err(|error| error.to_string())?;
    verdict(count == Count::Exactly(1), format!("with those givens, the count of solutions is {count}"))
}
