//! `sudolab convert` reads puzzles and writes them in another form. It searches nothing.

use std::path::PathBuf;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{GridFlags, To, writer};
use super::input::{Inputs, Item};
use super::output::{self, note};
use super::wording::flags;
use crate::Writer;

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
    const BUFFERED_BYTES: usize = 1 << 16;
    let mut inputs = Inputs::new(&args.files, args.grid.options()?);
    let names = inputs.names();
    let mut writer = writer(Some(args.to));
    let mut out = Vec::new();
    let mut exit = Exit::Success;
    while !output::is_abandoned()
        && let Some(item) = inputs.next()
    {
        let file = &names[item.file];
        let written = convert(item, file, &mut writer, &mut out);
        // Print before a message, so that it stands in its place, and before waiting for input.
        if written.is_err() || out.len() >= BUFFERED_BYTES || !inputs.is_ready() {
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

/// Adds one puzzle to `out`, or returns the message that says why it is left out.
fn convert(item: Item, file: &str, writer: &mut Writer, out: &mut Vec<u8>) -> Result<(), String> {
    let entry = item.entry.map_err(|invalid| invalid.message)?;
    writer
        .convert(out, &entry)
        .map_err(|error| format!("{file}:{}: {}", entry.line(), error.text(&flags())))
}
