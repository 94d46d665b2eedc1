use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::exit::Exit;
use super::output::{note, say, write_file};
use super::progress;
use crate::compare::{Gaps, Results};
use crate::report::Report;

pub const RESULTS_FILE: &str = "results.jsonl";

/// Merge the shards of a comparison, and write their report
#[derive(clap::Args)]
#[command(after_help = "Example:
  sudolab compare @hard --shard 1/2 --out part1
  sudolab compare @hard --shard 2/2 --out part2
  sudolab report part1 part2 --out whole")]
pub struct Args {
    /// The directories that compare wrote, or their results.jsonl files
    #[arg(value_name = "DIR", required = true)]
    parts: Vec<PathBuf>,
    /// A new directory for the merged results and the report
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Report even if shards are missing or unfinished
    #[arg(long)]
    partial: bool,
    /// Print every table and finding
    #[arg(long)]
    full: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let read = |part: &PathBuf| {
        let path = if part.is_dir() {
            part.join(RESULTS_FILE)
        } else {
            part.clone()
        };
        let results = File::open(&path)
            .map_err(Into::into)
            .and_then(Results::read);
        Ok((
            part.display().to_string(),
            results.with_context(|| path.display().to_string())?,
        ))
    };
    progress::start("reporting");
    let parts = args.parts.iter().map(read).collect::<Result<Vec<_>>>()?;
    let merged = Results::merge(
        parts,
        if args.partial {
            Gaps::Allow
        } else {
            Gaps::Refuse
        },
    )?;
    for machine in &merged.header().other_machines {
        note(format_args!(
            "warning: mixed machines: {} and {machine}",
            merged.header().machine
        ));
    }
    ensure_unused(&args.out, "name another")?;
    write_file(&args.out.join(RESULTS_FILE), |out| merged.write(out))?;
    present(&Report::new(&merged).full(args.full), Some(&args.out))?;
    Ok(Exit::Success)
}

/// Makes a directory, unless it is there already and empty.
pub fn ensure_unused(directory: &Path, advice: &str) -> Result<()> {
    std::fs::create_dir_all(directory)
        .with_context(|| format!("cannot create {}", directory.display()))?;
    ensure!(
        directory.read_dir()?.next().is_none(),
        "{} is not empty, and will not be overwritten; {advice}",
        directory.display()
    );
    Ok(())
}

/// Writes the report's files, if there is a directory, and prints it.
pub fn present(report: &Report, directory: Option<&Path>) -> Result<()> {
    if let Some(directory) = directory {
        write_file(&directory.join("results.csv"), |out| report.write_csv(out))?;
        for plot in report.plots() {
            write_file(&directory.join(&plot.file_name), |out| {
                out.write_all(plot.svg.as_bytes())
            })?;
        }
        write_file(&directory.join("report.html"), |out| {
            out.write_all(report.html().as_bytes())
        })?;
    }
    say(report)?;
    if let Some(directory) = directory {
        note(format_args!(
            "The report is {}",
            directory.join("report.html").display()
        ));
    }
    Ok(())
}
