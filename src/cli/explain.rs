use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::exit::Exit;
use super::flags::{GridFlags, parse_duration};
use super::grids::picture;
use super::input;
use super::output::say;
use crate::puzzle::{Cell, Grid};
use crate::search::{Budget, Meter};
use crate::teach::explain::{Explanation, Given, Inquiry, Link, Unexplained, chain};
use crate::teach::words::placement;
use crate::text::{Entry, Form, Style, as_line, plural};

/// Say why a puzzle is unsolvable, ambiguous or unique, or why a cell has its digit
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab explain @norvig-impossible
  sudolab explain @wikipedia --cell r4c7")]
pub struct Args {
    /// A file with one puzzle [default: standard input]
    file: Option<PathBuf>,
    /// Explain this cell's digit, as in r4c7
    #[arg(long)]
    cell: Option<Cell>,
    /// Print a JSON object instead
    #[arg(long)]
    json: bool,
    /// Give up after this long
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "60s")]
    timeout: Duration,
    /// Give up after this many guesses and conflicts in all
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let entry = input::one_puzzle(input::or_stdin(args.file.as_ref()), args.grid.options()?)?;
    let side = entry.puzzle.rules().side();
    ensure!(args.cell.is_none_or(|cell| cell.is_within(side)), "the cell is outside this {side}×{side} grid");
    let budget = Budget { max_steps: args.max_steps, ..Budget::default() }.timeout(args.timeout);
    let mut inquiry = Inquiry { puzzle: &entry.puzzle, meter: Meter::start(&budget) };
    let (text, value) = tell(&mut inquiry, &entry, args.cell).map_err(|error| match error {
        Unexplained::GaveUp(reason) => anyhow::Error::from(reason).context("gave up"),
        Unexplained::Failed(error) => error.into(),
    })?;
    say(if args.json { value.to_string() } else { text })?;
    Ok(Exit::Success)
}

/// The explanation in words, and as JSON.
fn tell(inquiry: &mut Inquiry, entry: &Entry, cell: Option<Cell>) -> Result<(String, Value), Unexplained> {
    let explanation = inquiry.explain()?;
    let (text, mut value) = of_puzzle(entry, &explanation);
    let Some(cell) = cell.filter(|_| !matches!(explanation, Explanation::Unsolvable { .. })) else {
        return Ok((text, value));
    };
    let (text, about_cell) = of_cell(inquiry, entry, cell)?;
    value["cell"] = about_cell;
    Ok((text, value))
}

fn names(givens: &[Given]) -> Vec<String> {
    givens.iter().map(|(cell, digit)| format!("{cell}={digit}")).collect()
}

fn cells(givens: &[Given]) -> Vec<Cell> {
    givens.iter().map(|&(cell, _)| cell).collect()
}

fn of_puzzle(entry: &Entry, explanation: &Explanation) -> (String, Value) {
    let puzzle = &entry.puzzle;
    let draw = |grid: &Grid, marked: &[Cell]| picture(puzzle, grid, Style::plain(Form::Grid), marked);
    let line = |grid| as_line(grid, entry.style);
    match explanation {
        Explanation::Unsolvable { conflict } => {
            let text = match &conflict[..] {
                [] => "Unsolvable: the rules have no solution, whatever the givens.".into(),
                _ => format!(
                    "Unsolvable. The givens in parentheses conflict; without any one of them, the others can be completed.\n{}\n{}",
                    names(conflict).join(" "),
                    draw(puzzle.givens(), &cells(conflict))
                ),
            };
            (text, json!({ "verdict": "unsolvable", "conflict": names(conflict) }))
        }
        Explanation::Several { solutions, settling } => {
            let [first, second] = &**solutions;
            let differing: Vec<Cell> =
                first.cells().filter(|&cell| first.get(cell) != second.get(cell)).collect();
            let text = format!(
                "Several solutions. These two differ in the {} in parentheses.\n{}\n{}\nTo make the first the only one, add: {}",
                plural(differing.len(), "cell"),
                draw(first, &differing),
                draw(second, &differing),
                names(settling).join(" ")
            );
            let differing = Vec::from_iter(differing.iter().map(Cell::to_string));
            (
                text,
                json!({ "verdict": "several", "solutions": [line(first), line(second)], "differ": differing, "add": names(settling) }),
            )
        }
        Explanation::Unique { solution, redundant } => {
            let summary = match redundant.len() {
                0 => "Unique, and minimal: every given is needed.".into(),
                count => format!(
                    "Unique, with {} in parentheses: any one of them could go, though perhaps not two.\n{}",
                    plural(count, "redundant given"),
                    names(redundant).join(" ")
                ),
            };
            (
                format!("{summary}\n{}", draw(puzzle.givens(), &cells(redundant))),
                json!({ "verdict": "unique", "solution": line(solution), "redundant": names(redundant) }),
            )
        }
    }
}

fn of_cell(inquiry: &mut Inquiry, entry: &Entry, cell: Cell) -> Result<(String, Value), Unexplained> {
    let (puzzle, style) = (&entry.puzzle, Style::plain(Form::Grid));
    if let Some(digit) = puzzle.givens().get(cell) {
        return Ok((
            format!("{cell} is given as {digit}."),
            json!({ "name": cell.to_string(), "by": "given", "digits": [digit.get()] }),
        ));
    }
    let Some(links) = chain(puzzle, cell) else {
        let digits: Vec<u8> = inquiry.possible_digits(cell)?.into_iter().map(|digit| digit.get()).collect();
        let text = match &digits[..] {
            [digit] => format!(
                "{cell} is {digit}, but singles stall before they reach it: it takes search, or a stronger rule. sudolab trace shows the search."
            ),
            several => format!("{cell} is not forced. In one solution or another it is each of {several:?}."),
        };
        return Ok((
            format!("{text}\n{}", picture(puzzle, puzzle.givens(), style, &[cell])),
            json!({ "name": cell.to_string(), "by": "search", "digits": digits }),
        ));
    };
    let step = |link: &Link| {
        let sums = link.uses_sums.then(|| "the cages' sums".to_string());
        let reasons: Vec<String> = names(&link.because).into_iter().chain(sums).collect();
        format!(
            "{}, because of {}",
            placement(puzzle.rules(), link.cell, link.digit, link.reason),
            reasons.join(", ")
        )
    };
    let mut givens: Vec<Given> = links
        .iter()
        .flat_map(|link| link.because.clone())
        .filter(|&(cell, _)| puzzle.givens().get(cell).is_some())
        .collect();
    givens.sort_unstable();
    givens.dedup();
    let mut grid = puzzle.givens().clone();
    links.iter().for_each(|link| grid.set(link.cell, Some(link.digit)));
    let (steps, digit): (Vec<String>, _) = (links.iter().map(step).collect(), links[links.len() - 1].digit);
    let numbered: String = (1..).zip(&steps).map(|(number, step)| format!("{number:3}. {step}\n")).collect();
    let text = format!(
        "{cell} is {digit}, in {} from the givens in parentheses.\n{numbered}{}",
        plural(links.len(), "step"),
        picture(puzzle, &grid, style, &cells(&givens))
    );
    Ok((
        text,
        json!({ "name": cell.to_string(), "by": "singles", "digits": [digit.get()], "givens": names(&givens), "chain": steps }),
    ))
}
