//! `sudolab convert` reads puzzles and writes them, or others of their class, in another form. It
//! solves nothing.

use std::io;
use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::Result;

use super::exit::Exit;
use super::flags::{GridFlags, To, writer};
use super::generate::new_seed;
use super::input::{Inputs, Item};
use super::output::{self, note};
use super::wording::flags;
use crate::generate::Equivalents;
use crate::{Entry, Error, Form, Puzzle, Writer};

/// Write puzzles in another form, unsolved
///
/// A puzzle whose rules the form cannot carry is refused and left out. jsonl and toml carry any.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab convert @wikipedia --to rows
  sudolab convert @easy @hard --to csv
  sudolab convert @wikipedia --shuffle 30 --seed 1
  sudolab convert @hard --canonical --to line")]
pub struct Args {
    /// Puzzle files, or @name for a built-in set [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The form to write. With --canonical or --shuffle, the default is that of the input
    #[arg(long, value_name = "FORM", required_unless_present_any = ["canonical", "shuffle"])]
    to: Option<To>,
    /// Write the one puzzle that stands for all of each puzzle's shuffled copies. It takes only rows,
    /// columns and boxes, up to side 16
    #[arg(long, conflicts_with_all = ["shuffle", "seed"])]
    canonical: bool,
    /// Write this many copies of each puzzle, with its digits and lines permuted as its rules allow
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    shuffle: Option<u32>,
    /// The same seed gives the same copies [default: a new one, which is printed]
    #[arg(long, requires = "shuffle")]
    seed: Option<u64>,
    /// How many threads --canonical and --shuffle use; the output is the same [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
    #[command(flatten)]
    grid: GridFlags,
}

/// Puzzles are gathered until they have this many cells, which is some thousands of 9×9s.
const CELLS_PER_BATCH: usize = 1 << 18;
const BUFFERED_BYTES: usize = 1 << 16;

pub fn run(args: &Args) -> Result<Exit> {
    let mut inputs = Inputs::new(&args.files, args.grid.options()?);
    let mut converter = Converter {
        form: args.to.map(Form::from),
        equivalents: args.equivalents()?,
        batch: Vec::new(),
        cells_in_batch: 0,
        printer: Printer {
            names: inputs.names(),
            writer: writer(args.to),
            out: Vec::new(),
            exit: Exit::Success,
        },
    };
    while !output::is_abandoned()
        && let Some(item) = inputs.next()
    {
        converter.take(item)?;
        // Print before waiting for input.
        if !inputs.is_ready() {
            converter.finish_batch()?;
        }
    }
    converter.finish_batch()?;
    Ok(converter.printer.exit)
}

impl Args {
    /// What is to be written in place of each puzzle, unless that is the puzzle itself.
    fn equivalents(&self) -> Result<Option<Equivalents>> {
        let mut equivalents = match self.shuffle {
            Some(copies) => {
                if let Some(to) = self.to
                    && copies > 1
                {
                    Form::from(to).check_holds_several()?;
                }
                Equivalents::shuffled(copies).seed(self.seed.unwrap_or_else(new_seed))
            }
            None if self.canonical => Equivalents::canonical(),
            None => return Ok(None),
        };
        if let Some(threads) = self.threads {
            equivalents = equivalents.threads(threads.into());
        }
        Ok(Some(equivalents))
    }
}

struct Converter {
    form: Option<Form>,
    equivalents: Option<Equivalents>,
    /// The puzzles whose equivalents are still to be made, each with the position of its file.
    batch: Vec<(usize, Entry)>,
    cells_in_batch: usize,
    printer: Printer,
}

impl Converter {
    fn take(&mut self, item: Item) -> Result<()> {
        let entry = match item.entry {
            Ok(entry) => entry,
            Err(invalid) => return self.leave_out(&invalid.message),
        };
        let Some(equivalents) = &self.equivalents else {
            return Ok(self.printer.write(item.file, &entry)?);
        };
        // The writer would refuse each copy. Asking first gives one message for them all.
        let puzzle = entry.puzzle();
        let is_carried = || self.form.map_or(Ok(()), |form| form.check_carries(puzzle));
        if let Err(error) = equivalents.check(puzzle).and_then(|()| is_carried()) {
            return self.leave_out(&self.printer.message(item.file, &entry, &error));
        }
        self.cells_in_batch += puzzle.rules().side().pow(2);
        self.batch.push((item.file, entry));
        if self.cells_in_batch >= CELLS_PER_BATCH {
            self.finish_batch()?;
        }
        Ok(())
    }

    fn leave_out(&mut self, message: &str) -> Result<()> {
        self.finish_batch()?;
        Ok(self.printer.complain(message)?)
    }

    /// Prints everything that is owed for the puzzles taken so far.
    fn finish_batch(&mut self) -> Result<()> {
        let mut batch = std::mem::take(&mut self.batch);
        self.cells_in_batch = 0;
        if let Some(equivalents) = &mut self.equivalents {
            let entries = batch.iter().map(|(_, entry)| entry);
            let puzzles: Vec<Puzzle> = entries.map(Entry::puzzle).cloned().collect();
            let mut printed = Ok(());
            equivalents.for_each(&puzzles, |position, equivalent| {
                // It is written with the title, the layout and the alphabet of its original.
                let (file, entry) = &mut batch[position];
                entry.puzzle = equivalent;
                printed = self.printer.write(*file, entry);
                output::stop_if(printed.is_err() || output::is_closed())
            })?;
            printed?;
        }
        Ok(self.printer.flush()?)
    }
}

struct Printer {
    /// The name by which messages call each file.
    names: Vec<String>,
    writer: Writer,
    out: Vec<u8>,
    exit: Exit,
}

impl Printer {
    fn write(&mut self, file: usize, entry: &Entry) -> io::Result<()> {
        match self.writer.convert(&mut self.out, entry) {
            Err(error) => self.complain(&self.message(file, entry, &error)),
            Ok(()) if self.out.len() >= BUFFERED_BYTES => self.flush(),
            Ok(()) => Ok(()),
        }
    }

    fn message(&self, file: usize, entry: &Entry, error: &Error) -> String {
        let name = &self.names[file];
        format!("{name}:{}: {}", entry.line(), error.text(&flags()))
    }

    /// Says why a puzzle is left out. It prints first, so that the message stands in its place.
    fn complain(&mut self, message: &str) -> io::Result<()> {
        self.flush()?;
        note(message);
        self.exit = Exit::BadInput;
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        output::print(&std::mem::take(&mut self.out))
    }
}
