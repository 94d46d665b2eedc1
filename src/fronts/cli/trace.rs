//! `sudolab trace` shows each step of a search, as text, as JSON or as a page that plays it.

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{GridFlags, budget, parse_duration};
use super::output::{Stdout, say, write_text};
use super::{engines, input, progress, wording};
use crate::report::player;
use crate::trace::{Ending, Tracer};
use crate::{Engine, GaveUp, MrvOptions, Puzzle};

/// Show a search step by step
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab trace @small-stuck -e naive
  sudolab trace @inkala-escargot -e mrv -e dpll --html search.html")]
pub struct Args {
    /// A file with one puzzle [default: standard input]
    file: Option<PathBuf>,
    #[arg(short, long = "engine", value_name = "ENGINE", help = engines::traceable())]
    engines: Vec<Engine>,
    /// Write a page that plays the engines side by side
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print each engine's trace as JSON, on a line of its own
    #[arg(long)]
    json: bool,
    /// Cut the trace after this many steps
    #[arg(long, visible_alias = "max-steps", value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(..=200_000))]
    limit: u32,
    /// Give up after this long
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let path = input::or_stdin(args.file.as_ref());
    let entry = input::one_draft(path, args.grid.options()?)?;
    let puzzle = entry.puzzle();
    let mut tracers = Vec::new();
    for engine in args.engines_for(puzzle) {
        let tracer = Tracer::new(puzzle, engine)?
            .limit(args.limit as usize)
            .budget(budget(args.timeout, None))
            .wording(wording::terminal());
        tracers.push(tracer);
    }
    progress::start("tracing");
    let endings = if args.html.is_some() || args.json {
        args.show_whole(puzzle, &input::name_of(path), &tracers)?
    } else {
        print_steps(&tracers)?
    };
    // A trace explains a search whatever the search found, so only a lack of time is a failure.
    if endings.contains(&Ending::GaveUp(GaveUp::Time)) {
        return Ok(Exit::GaveUp);
    }
    Ok(Exit::Success)
}

impl Args {
    fn engines_for(&self, puzzle: &Puzzle) -> Vec<Engine> {
        if !self.engines.is_empty() {
            return self.engines.clone();
        }
        let mrv = Engine::mrv(MrvOptions::default());
        if self.html.is_some() && Tracer::new(puzzle, Engine::naive()).is_ok() {
            vec![Engine::naive(), mrv]
        } else {
            vec![mrv]
        }
    }

    /// Writes the page if there is to be one. Prints each trace as JSON, or else how it ended.
    fn show_whole(&self, puzzle: &Puzzle, title: &str, tracers: &[Tracer]) -> Result<Vec<Ending>> {
        let mut traces = Vec::new();
        for tracer in tracers {
            traces.push(tracer.run()?);
        }
        if let Some(file) = &self.html {
            write_text(file, &player(puzzle, title, &traces))?;
        }
        let mut endings = Vec::new();
        for trace in traces {
            if self.json {
                say(serde_json::to_string(&trace)?)?;
            } else {
                say(format_args!("{}: {}", trace.engine, trace.conclusion.text))?;
            }
            endings.push(trace.conclusion.ending);
        }
        Ok(endings)
    }
}

/// Prints the searches one after another, with a blank line between them.
fn print_steps(tracers: &[Tracer]) -> Result<Vec<Ending>> {
    let mut out = BufWriter::new(Stdout);
    let mut endings = Vec::new();
    for tracer in tracers {
        if !endings.is_empty() {
            out.write_all(b"\n")?;
        }
        endings.push(tracer.write(&mut out)?.ending);
    }
    out.flush()?;
    Ok(endings)
}
