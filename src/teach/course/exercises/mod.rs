//! The marking of each exercise. None stores its answer, and a wrong one gets a counterexample where there is one.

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

/// Why an answer is right, or why it is not.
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

fn verdict(is_right: bool, reason: String) -> Judgement {
    if is_right {
        Ok(reason.into())
    } else {
        Err(reason.into())
    }
}

/// Row after row: `1234/3412/2143/4321`.
fn in_rows(grid: &Grid) -> String {
    let rows = grid
        .values()
        .chunks(grid.side())
        .map(|row| String::from_iter(row.iter().map(u8::to_string)));
    Vec::from_iter(rows).join("/")
}

fn items(answer: &str) -> impl Iterator<Item = &str> {
    answer.split([',', ' ']).filter(|item| !item.is_empty())
}

fn lits(numbers: &[i32]) -> Vec<Lit> {
    numbers
        .iter()
        .filter_map(|&number| Lit::from_dimacs(number))
        .collect()
}

fn formula(clauses: &[&[i32]]) -> Formula {
    clauses.iter().map(|clause| lits(clause)).collect()
}

fn spaced(items: impl IntoIterator<Item: ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(" ")
}
