use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::cnf_file;
use super::exit::Exit;
use super::flags::{GridFlags, parse_duration};
use super::grids::picture;
use super::input;
use super::output::say;
use crate::cnf::dimacs::Parsed;
use crate::numbering::Numbering;
use crate::puzzle::{Cell, Puzzle};
use crate::search::Budget;
use crate::teach::audit::{Finding, Submission, TooStrict, TooWeak, audit, guess_layout};
use crate::text::{Form, Style};

/// Mark your own CNF for the rules
///
/// The first word is the verdict: equivalent (proved), too-weak (it accepts a broken grid),
/// too-strict (it rejects a valid one) or undecided. Auxiliary variables are allowed. The side and
/// the numbering are worked out from the variables, unless --size and --numbering say.
#[derive(clap::Args)]
#[command(after_help = "Example, which finds that the diagonals are missing:
  sudolab encode --rules-only --size 4 | sudolab audit - --rules diagonal")]
pub struct Args {
    /// The formula, in DIMACS
    cnf: PathBuf,
    /// Take the rules from this puzzle. Its givens count too, if the formula has them all
    #[arg(long, value_name = "FILE")]
    puzzle: Option<PathBuf>,
    /// How long to try each half of the proof
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "20s")]
    timeout: Duration,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (file, options) = (cnf_file::read(&args.cnf)?, args.grid.options()?);
    anyhow::ensure!(file.parsed.formula.len() > 0, "{} has no clauses", input::name_of(&args.cnf));
    let puzzle = args
        .puzzle
        .as_deref()
        .map(|path| input::one_puzzle(path, options.clone()))
        .transpose()?
        .map(|entry| entry.puzzle);
    anyhow::ensure!(
        file.header.as_ref().is_none_or(|header| header.has_a_variable_for_each_digit()),
        "the formula is reduced or binary; audit needs a variable for every cell and digit"
    );
    let described = file.header.and_then(|header| header.puzzle(1, &options).ok()).map(|entry| entry.puzzle);
    let known_side =
        puzzle.as_ref().or(described.as_ref()).map(|puzzle| puzzle.rules().side()).or(options.side());
    let (side, numbering) = guess_layout(&file.parsed.formula, known_side, args.grid.numbering);
    let submission = Submission::new(&file.parsed.formula, side, numbering);
    let target = match puzzle {
        Some(puzzle) if submission.states(puzzle.givens().filled()) => puzzle,
        Some(puzzle) => puzzle.without_givens(),
        None => Puzzle::empty(options.rules(side, None)?),
    };

    let found = audit(&submission, &target, &Budget::default().timeout(args.timeout))?;
    let (verdict, exit) = match (&found.soundness, &found.completeness) {
        (Finding::Proved, Finding::Proved) => ("equivalent", Exit::Success),
        (Finding::Refuted(_), _) => ("too-weak", Exit::No),
        (_, Finding::Refuted(_)) => ("too-strict", Exit::No),
        _ => ("undecided", Exit::GaveUp),
    };
    let givens = if target.givens().filled().next().is_some() { ", with the puzzle's givens" } else { "" };
    let doubt = if exit == Exit::Success { "" } else { "; if that is wrong, say --size and --numbering" };
    say(format_args!("{verdict}\nRead as {side}×{side} in the {numbering} numbering{givens}{doubt}."))?;
    let style = Style::plain(Form::Grid);
    say(match &found.soundness {
        Finding::Proved => "Proved: the formula accepts only valid grids.".into(),
        Finding::Open(tried) => {
            format!("Not settled whether it accepts only valid grids: {tried}. A longer --timeout may help.")
        }
        Finding::Refuted(TooWeak { grid, broken_rule, cells }) => {
            format!(
                "The formula accepts this grid, which breaks a rule: {broken_rule}.\n{}",
                picture(&target, grid, style, cells)
            )
        }
    })?;
    say(match &found.completeness {
        Finding::Proved => "Proved: the formula accepts every valid grid.".into(),
        Finding::Open(tried) => format!("Not settled whether it accepts every valid grid: {tried}."),
        Finding::Refuted(TooStrict { grid, blamed }) => {
            let (list, cells) = blame(&file.parsed, blamed, side, numbering);
            format!(
                "The formula rejects this valid grid.\n{}\nThe clauses to blame:{list}",
                picture(&target, grid, style, &cells)
            )
        }
    })?;
    Ok(exit)
}

/// The clauses as the file has them and in words, and the cells that they name.
fn blame(parsed: &Parsed, blamed: &[usize], side: usize, numbering: Numbering) -> (String, Vec<Cell>) {
    const MOST_LISTED: usize = 10;
    let (mut list, mut cells) = (String::new(), Vec::new());
    for &index in blamed.iter().take(MOST_LISTED) {
        let (mut numbers, mut words) = (String::new(), Vec::new());
        for lit in parsed.formula.clause(index) {
            let meaning = numbering.meaning(side, lit.var());
            cells.extend(meaning.map(|(cell, _)| cell));
            numbers += &format!("{lit} ");
            words.push(match meaning {
                Some((cell, digit)) => {
                    format!("{cell} is {}{digit}", if lit.is_positive() { "" } else { "not " })
                }
                None => format!("auxiliary {} is {}", lit.var().index() + 1, lit.is_positive()),
            });
        }
        list += &format!(
            "\n  line {}: {numbers}0    ({})",
            parsed.lines[index],
            if words.is_empty() { "never true".into() } else { words.join(", or ") }
        );
    }
    if blamed.len() > MOST_LISTED {
        list += &format!("\n  and {} more", blamed.len() - MOST_LISTED);
    }
    (list, cells)
}
