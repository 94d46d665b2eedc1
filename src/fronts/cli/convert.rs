use std::path::PathBuf;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{GridFlags, To, writer};
use super::input::Inputs;
use super::output::{self, note};
use super::wording::flags;

/// Write puzzles in another form, unsolved
///
/// A puzzle whose rules the form cannot carry is refused and left out. jsonl and toml carry any.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab convert @wikipedia --to rows
  sudolab convert @easy @hard --to csv")]
pub struct Args {
    /// Puzzle files, or @name for a built-in set [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The form to write
    #[arg(long, value_name = "FORM")]
    to: To,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    const BUFFERED: usize = 1 << 16;
    let mut inputs = Inputs::new(&args.files, args.grid.options()?);
    let (names, mut writer, mut out, mut exit) = (
        inputs.names(),
        writer(Some(args.to)),
        Vec::new(),
        Exit::Success,
    );
    while !output::is_abandoned()
        && let Some(item) = inputs.next()
    {
        let written = item
            .entry
            .map_err(|invalid| invalid.message)
            .and_then(|entry| {
                writer.convert(&mut out, &entry).map_err(|error| {
                    format!(
                        "{}:{}: {}",
                        names[item.file],
                        entry.line(),
                        error.text(&flags())
                    )
                })
            });
        if written.is_err() || out.len() >= BUFFERED || !inputs.is_ready() {
            output::print(&std::mem::take(&mut out))?;
        }
        if let Err(message) = written {
            note(message);
            exit = Exit::BadInput;
        }
    }
    output::print(&out)?;
    Ok(exit)
}
