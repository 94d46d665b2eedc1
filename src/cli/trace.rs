use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::exit::Exit;
use super::flags::{GridFlags, parse_duration};
use super::grids::picture;
use super::input;
use super::output::{say, write_file};
use crate::names::NameError;
use crate::report::player;
use crate::search::Budget;
use crate::solve::Engine;
use crate::teach::trace::{Ending, Trace, trace};
use crate::text::{Entry, Form, Style};

/// Show a search step by step
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab trace @small-stuck -e naive
  sudolab trace @inkala-escargot -e mrv -e dpll --html search.html")]
pub struct Args {
    /// A file with one puzzle [default: standard input]
    file: Option<PathBuf>,
    /// singles, naive, mrv, dpll or varisat; the last two take the keys of sat. Repeat it for each
    /// [default: mrv; with --html, naive and mrv]
    #[arg(short, long = "engine", value_name = "ENGINE", value_parser = parse_engine)]
    engines: Vec<Engine>,
    /// Write a page that plays the engines side by side
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Cut the trace after this many steps
    #[arg(long, visible_alias = "max-steps", value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(..=200_000))]
    limit: u32,
    /// Give up after this long
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    grid: GridFlags,
}

fn parse_engine(text: &str) -> Result<Engine, NameError> {
    match text.split_once(':').unwrap_or((text, "")) {
        (backend @ ("dpll" | "varisat"), keys) => format!("sat:backend={backend},{keys}").parse(),
        _ => text.parse(),
    }
}

pub fn run(args: &Args) -> Result<Exit> {
    const LARGEST_SIDE: usize = 36;
    let path = input::or_stdin(args.file.as_ref());
    let entry = input::one_puzzle(path, args.grid.options()?)?;
    ensure!(
        entry.puzzle.rules().side() <= LARGEST_SIDE,
        "traces go up to side {LARGEST_SIDE}, the limit; solve --stats gives the counters at any size"
    );
    let defaults = if args.html.is_some() && entry.puzzle.rules().cages().is_empty() {
        &["naive", "mrv"][..]
    } else {
        &["mrv"]
    };
    let engines = if args.engines.is_empty() {
        defaults.iter().map(|name| name.parse()).collect::<Result<_, _>>()?
    } else {
        args.engines.clone()
    };
    let budget = Budget { timeout: args.timeout, ..Budget::default() };
    let traces: Vec<Trace> = engines
        .iter()
        .map(|engine| trace(&entry.puzzle, engine, args.limit as usize, &budget))
        .collect::<Result<_, _>>()?;
    match &args.html {
        Some(file) => {
            write_file(file, |out| {
                out.write_all(player(&entry.puzzle, &input::name_of(path), &traces).as_bytes())
            })?;
            traces.iter().try_for_each(|trace| {
                say(format_args!("{}: {}", trace.engine, trace.frames[trace.frames.len() - 1].text))
            })?;
        }
        None => say(traces.iter().map(|trace| as_text(&entry, trace)).collect::<Vec<_>>().join("\n\n"))?,
    }
    // A trace explains a search, whatever the search found.
    let ran_out = traces.iter().any(|trace| trace.ending == Ending::GaveUp(crate::search::GaveUp::Time));
    Ok(if ran_out { Exit::GaveUp } else { Exit::Success })
}

/// Each guess in force indents a step.
fn as_text(entry: &Entry, trace: &Trace) -> String {
    let [_, steps @ .., end] = &trace.frames[..] else { unreachable!("a trace has a start and an end") };
    let lines: String = (1..)
        .zip(steps)
        .map(|(number, frame)| {
            format!("{number:4}  {:depth$}{}\n", "", frame.text, depth = frame.depth.min(40))
        })
        .collect();
    format!(
        "{}\n{lines}{}\n{}",
        trace.engine,
        picture(&entry.puzzle, &trace.grid, Style::plain(Form::Grid), &[]),
        end.text
    )
}
