//! The marking of each exercise, and what several of them need. No exercise stores its answer, and
//! a wrong answer gets a counterexample where there is one.

pub mod clauses;
pub mod predictions;
pub mod puzzles;
pub mod sizes;

use crate::base::search::Budget;
use crate::base::wording::Message;
use crate::puzzle::{Grid, Puzzle, Rules, Shape};
use crate::sat::cnf::{Formula, Lit};
use crate::solve::Solver;
use crate::solve::sets;

/// `Ok` says why an answer is right, and `Err` why it is not.
pub type Judgement = Result<Message, Message>;

fn plain_rules(side: usize) -> Rules {
    Rules::new(Shape::new(side).expect("a usual side"))
}

fn built_in(name: &str) -> Puzzle {
    sets::puzzle(name).expect("a built-in puzzle")
}

fn solver(engine: &str, max_steps: u64) -> Solver {
    Solver::new(engine.parse().expect("a built-in engine"))
        .budget(Budget::default().max_steps(max_steps))
}

/// Judges an answer for which the reason reads the same, whether it is right or not.
fn verdict(is_right: bool, reason: String) -> Judgement {
    if is_right {
        Ok(reason.into())
    } else {
        Err(reason.into())
    }
}

/// Writes a grid row after row: `1234/3412/2143/4321`.
fn in_rows(grid: &Grid) -> String {
    let as_text = |row: &[u8]| String::from_iter(row.iter().map(u8::to_string));
    let rows = grid.values().chunks(grid.side()).map(as_text);
    Vec::from_iter(rows).join("/")
}

/// Splits a list at its commas and spaces.
fn items(answer: &str) -> impl Iterator<Item = &str> {
    answer.split([',', ' ']).filter(|item| !item.is_empty())
}

/// Reads literals from their DIMACS numbers.
fn lits(numbers: &[i32]) -> Vec<Lit> {
    numbers
        .iter()
        .filter_map(|&number| Lit::from_dimacs(number))
        .collect()
}

fn formula(clauses: &[&[i32]]) -> Formula {
    clauses.iter().map(|clause| lits(clause)).collect()
}

/// Joins the items with spaces.
fn spaced(items: impl IntoIterator<Item: ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(" ")
}
