use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::cnf_file::{self, CnfFile};
use super::exit::Exit;
use super::flags::GridFlags;
use super::grids::{GridPrinter, To};
use super::input::{self, name_of};
use super::output::note;
use crate::cnf::dimacs::{Parsed, Verdict, VerdictParser};
use crate::cnf::{Model, Var};
use crate::encode::{DecodeError, VariableMap};
use crate::puzzle::Puzzle;
use crate::text::{Entry, Form, Lines, ReadError};

/// Turn a SAT solver's answer into a checked grid
///
/// Reads MiniSat's result file, the competition's s and v lines, or a bare list of literals.
#[derive(clap::Args)]
#[command(after_help = "Example:
  sudolab encode @wikipedia -o puzzle.cnf && cadical puzzle.cnf | sudolab decode --cnf puzzle.cnf")]
pub struct Args {
    /// The solver's output [default: standard input]
    model: Option<PathBuf>,
    /// The formula that was solved. Without it the givens go unchecked, and the variables are taken
    /// to be as --size and --numbering say: by default 9 and dense
    #[arg(long, value_name = "FILE")]
    cnf: Option<PathBuf>,
    /// The form of the grid [default: grid]
    #[arg(long, value_name = "FORM")]
    to: Option<To>,
    #[command(flatten)]
    grid: GridFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let path = input::or_stdin(args.model.as_ref());
    // The answer comes first: in a pipe, the formula's file may be written only just before it.
    let verdict = read_verdict(path)?;
    let (parsed, header) = args
        .cnf
        .as_deref()
        .map(cnf_file::read)
        .transpose()?
        .map(|CnfFile { parsed, header }| (parsed, header))
        .unzip();
    let (entry, map) = match header.flatten().zip(args.cnf.as_ref()) {
        Some((header, cnf)) => {
            let entry = header
                .puzzle(1, &args.grid.options()?)
                .map_err(|error| anyhow!(error.in_file(&name_of(cnf))))?;
            (entry, VariableMap::Listed(header.map))
        }
        None => (
            Entry::new(Puzzle::empty(args.grid.rules()?), Form::Grid),
            VariableMap::Numbered(args.grid.numbering.unwrap_or_default()),
        ),
    };

    let (mut printer, mut out) = (GridPrinter::new(args.to), Vec::new());
    let (exit, word, reason) = match verdict {
        Verdict::Unsatisfiable => (
            Exit::No,
            "unsolvable",
            "the solver says that the formula is unsatisfiable; that is its word, and is not checked".into(),
        ),
        Verdict::Unknown => {
            (Exit::GaveUp, "gave-up", "the solver's verdict is unknown: it stopped without an answer".into())
        }
        Verdict::Satisfiable(model) => {
            check_belongs(&model, parsed.as_ref(), &map, entry.puzzle.rules().side())?;
            match map.decode(&entry.puzzle, &model) {
                Ok(grid) => {
                    printer.print(&mut out, &entry, Some(&grid));
                    (
                        Exit::Success,
                        "",
                        "the grid keeps the rules; without --cnf, the givens went unchecked".to_string(),
                    )
                }
                Err(error @ DecodeError::Rejected(_)) => (Exit::No, "invalid", error.to_string()),
                Err(error) if matches!(map, VariableMap::Listed(_)) => {
                    (Exit::No, "invalid", format!("{error}, though it satisfies the formula"))
                }
                Err(error) if parsed.is_some() => {
                    let (side, numbering) =
                        (entry.puzzle.rules().side(), args.grid.numbering.unwrap_or_default());
                    bail!(
                        "{error}, read as {side}×{side} in the {numbering} numbering; say --size and --numbering, or mark the formula with sudolab audit"
                    )
                }
                Err(error) => bail!(
                    "{error}: it is cut short, or belongs to another formula; name the formula with --cnf, or say --size and --numbering"
                ),
            }
        }
    };
    if exit != Exit::Success {
        printer.print_word(&mut out, Some(&entry), word, &reason);
    }
    io::stdout().write_all(&out)?;
    if exit != Exit::Success || parsed.is_none() {
        note(reason);
    }
    Ok(exit)
}

fn read_verdict(path: &Path) -> Result<Verdict> {
    let mut lines = Lines::new(input::open(path, "a SAT solver's output")?);
    lines.has_long_lines = true;
    let mut parser = VerdictParser::default();
    let mut read = || -> Result<(), ReadError> {
        while let Some(line) = lines.next()? {
            parser.read_line(line.number, &line.text)?;
        }
        Ok(())
    };
    read().and_then(|()| Ok(parser.finish()?)).map_err(|error| anyhow!(error.in_file(&name_of(path))))
}

fn check_belongs(model: &Model, parsed: Option<&Parsed>, map: &VariableMap, side: usize) -> Result<()> {
    let found = model.var_count();
    let expected = match (parsed, map) {
        (Some(parsed), _) => parsed.formula.var_count(),
        (None, VariableMap::Numbered(numbering)) => numbering.last_number(side),
        (None, VariableMap::Listed(_)) => found,
    };
    // A list of only the true variables may end early. One that names false ones too may not.
    let is_full_list = (0..found).any(|index| model.value(Var::from_index(index).lit(false)) == Some(true));
    if is_full_list && found < expected {
        let hint = if parsed.is_none() {
            "; name the formula with --cnf, or say --size and --numbering"
        } else {
            ""
        };
        bail!(
            "the model has {found} variables, expected {expected}: it is cut short, or belongs to another formula{hint}"
        );
    }
    let Some(parsed) = parsed else { return Ok(()) };
    if found > expected.max(parsed.declared.vars) {
        bail!("the model belongs to another formula: it has {found} variables, and this one has {expected}");
    }
    match parsed.formula.first_broken(model) {
        Some(index) => bail!(
            "the model belongs to another formula, or is cut short: it breaks the clause on line {}",
            parsed.lines[index]
        ),
        None => Ok(()),
    }
}
