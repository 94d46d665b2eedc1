//! What `cnf trace` and `cnf propagate` share: the file, the limits, and the ways to show a trace.

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::Lit;
use crate::cnf::{Cnf, Ending, Tracer, literals, player};
use crate::fronts::cli::exit::Exit;
use crate::fronts::cli::flags::{budget, parse_duration};
use crate::fronts::cli::output::{Stdout, write_text};
use crate::fronts::cli::{input, progress, wording};

/// A page is cut after this many steps, unless `--limit` is given.
const STEPS_ON_A_PAGE: u32 = 2000;

#[derive(clap::Args)]
pub struct TraceFlags {
    /// A formula in DIMACS CNF [default: standard input]
    file: Option<PathBuf>,
    /// Write a page that plays the steps, with the watched literals and the implication graph
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the trace as JSON
    #[arg(long)]
    json: bool,
    /// Also print a line for each watch that moves; JSON and the page always have those
    #[arg(long)]
    watches: bool,
    /// Cut the trace after this many steps [default: 2000 for a search or a page]
    #[arg(long, visible_alias = "max-steps", value_name = "N", value_parser = clap::value_parser!(u32).range(..=200_000))]
    limit: Option<u32>,
    /// Give up after this long
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,
}

impl TraceFlags {
    /// Reads the formula, and the literals that the lists name in it.
    pub fn read(&self, lists: &[String]) -> Result<(Cnf, Vec<Lit>)> {
        let path = input::or_stdin(self.file.as_ref());
        if let Some(page) = &self.html
            && input::is_same_file(path, page)
        {
            bail!("--html would overwrite the formula");
        }
        if self.html.as_ref().is_some_and(|page| page == "-") {
            bail!("--html needs a file, as standard output is for the conclusion");
        }
        let cnf = input::cnf(path)?;
        let mut lits = Vec::new();
        for list in lists {
            lits.extend(literals(&cnf, list)?);
        }
        Ok((cnf, lits))
    }

    pub fn show(&self, tracer: Tracer) -> Result<Exit> {
        let mut tracer = tracer
            .budget(budget(self.timeout, None))
            .wording(wording::terminal());
        let for_a_page = self.html.is_some().then_some(STEPS_ON_A_PAGE);
        if let Some(limit) = self.limit.or(for_a_page) {
            tracer = tracer.limit(limit as usize);
        }
        progress::start("tracing");
        let trace = tracer.run()?;
        if let Some(file) = &self.html {
            write_text(file, &player(&trace))?;
        }

        let mut out = BufWriter::new(Stdout);
        if self.json {
            serde_json::to_writer(&mut out, &trace)?;
        } else if self.html.is_some() {
            write!(out, "{}", trace.conclusion.text)?;
        } else if self.watches {
            write!(out, "{trace:#}")?;
        } else {
            write!(out, "{trace}")?;
        }
        writeln!(out)?;
        out.flush()?;
        // A trace explains the work whatever that found, so only giving up is a failure.
        Ok(match trace.conclusion.ending {
            Ending::GaveUp(reason) => reason.into(),
            _ => Exit::Success,
        })
    }
}
