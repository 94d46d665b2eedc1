use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{GridFlags, budget, parse_duration};
use super::output::{Stdout, say, write_file};
use super::{engines, input, progress, wording};
use crate::report::player;
use crate::trace::{Ending, Tracer};
use crate::{Engine, GaveUp, MrvOptions};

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
    let (puzzle, mrv) = (entry.puzzle(), Engine::mrv(MrvOptions::default()));
    let engines = match &args.engines[..] {
        [] if args.html.is_some() && Tracer::new(puzzle, Engine::naive()).is_ok() => {
            vec![Engine::naive(), mrv]
        }
        [] => vec![mrv],
        named => named.to_vec(),
    };
    let tracer = |engine| {
        let tracer = Tracer::new(puzzle, engine)?.limit(args.limit as usize);
        Ok(tracer
            .budget(budget(args.timeout, None))
            .wording(wording::terminal()))
    };
    let tracers: Vec<Tracer> = engines.into_iter().map(tracer).collect::<Result<_>>()?;
    progress::start("tracing");
    let mut endings = Vec::new();
    if let Some(file) = &args.html {
        let traces = tracers
            .iter()
            .map(Tracer::run)
            .collect::<Result<Vec<_>, _>>()?;
        write_file(file, |out| {
            out.write_all(player(puzzle, &input::name_of(path), &traces).as_bytes())
        })?;
        for trace in traces {
            say(format_args!("{}: {}", trace.engine, trace.conclusion.text))?;
            endings.push(trace.conclusion.ending);
        }
    } else {
        let mut out = BufWriter::new(Stdout);
        for tracer in tracers {
            out.write_all(if endings.is_empty() { b"" } else { b"\n" })?;
            endings.push(tracer.write(&mut out)?.ending);
        }
        out.flush()?;
    }
    // A trace explains a search, whatever the search found.
    Ok(if endings.contains(&Ending::GaveUp(GaveUp::Time)) {
        Exit::GaveUp
    } else {
        Exit::Success
    })
}
