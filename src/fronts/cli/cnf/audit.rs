//! `sudolab cnf audit` marks formulas against a reference.
//!
//! One formula gets its verdict in full. Several, or the output of programs, get a row each.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::Error;
use crate::cnf::Variables;
use crate::cnf::audit::{Audit, Reference, Row, audit, run_encoder_on};
use crate::fronts::cli::exit::Exit;
use crate::fronts::cli::flags::parse_shown;
use crate::fronts::cli::input::{self, name_of};
use crate::fronts::cli::output::{note, say};
use crate::fronts::cli::progress;
use crate::fronts::cli::submissions::{self, Class, Mark, MarkingFlags, exit_for};
use crate::fronts::cli::wording::{self, flags};

/// The most that an encoder is given to read.
const MOST_INPUT_MIB: u64 = 128;

/// Mark a formula, or a whole class's, against a reference formula
///
/// The two are compared on the shown variables, and each may have auxiliaries of its own. The first word is the mark:
/// equivalent (proved to have the reference's models), too-weak (it accepts an assignment that the reference rejects),
/// too-strict (it rejects a model of the reference), malformed (a solver would refuse the file) or undecided.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudolab cnf make queens 8 > queens.cnf
  sudolab cnf audit submissions/ --reference queens.cnf --csv
  sudolab cnf audit --encoder 'python3 queens.py 8' --reference queens.cnf")]
pub struct Args {
    /// Formulas in DIMACS, or folders of .cnf files
    #[arg(value_name = "FILE", required_unless_present = "encoder")]
    files: Vec<PathBuf>,
    /// The formula that is known to be right
    #[arg(long, value_name = "FILE")]
    reference: PathBuf,
    /// The variables that mean the same in every file, as in 1-64,70 [default: those of the reference's `c p show`
    /// lines, or else all of its variables]
    #[arg(long, value_name = "VARIABLES", value_parser = parse_shown)]
    show: Option<Variables>,
    /// Run this program, without a shell, and mark the DIMACS on its standard output. Repeat it for each student
    #[arg(long, value_name = "COMMAND", conflicts_with = "files")]
    encoder: Vec<String>,
    /// Give each encoder this file, such as a graph, on its standard input
    #[arg(
        long,
        value_name = "FILE",
        requires = "encoder",
        conflicts_with = "files"
    )]
    input: Option<PathBuf>,
    /// If the reference has no model, as for pigeonholes, leave undecided a formula that has none for another reason
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    marking: MarkingFlags,
}

pub fn run(args: &Args) -> Result<Exit> {
    let reference = args.reference()?;
    if !args.encoder.is_empty() {
        return mark_encoders(args, &reference);
    }
    let Some(path) = args.marking.single_file(&args.files) else {
        return mark_files(args, &reference);
    };
    let cnf = submissions::read(path)?;
    progress::start("auditing");
    let marked = audit(&cnf, &reference, &args.marking.budget())?;
    say(marked.text(&wording::terminal()))?;
    Ok(exit_for(marked.verdict))
}

fn mark_files(args: &Args, reference: &Reference) -> Result<Exit> {
    let paths = submissions::find(&args.files)?;
    let mut class = Class::start(&args.marking)?;
    for path in &paths {
        class.add(|budget| {
            let formula = submissions::read_for_a_row(path);
            let marked = formula.and_then(|cnf| audit(&cnf, reference, budget));
            row_for(&name_of(path), marked)
        })?;
    }
    class.finish()
}

fn mark_encoders(args: &Args, reference: &Reference) -> Result<Exit> {
    let input = match &args.input {
        Some(path) => read_input(path)?,
        None => Vec::new(),
    };
    let mut class = Class::start(&args.marking)?;
    for command in &args.encoder {
        class.add(|budget| {
            let formula = run_encoder_on(command, &input, budget);
            let marked = formula.and_then(|cnf| audit(&cnf, reference, budget));
            row_for(command, marked)
        })?;
    }
    class.finish()
}

fn row_for(file: &str, marked: Result<Audit, Error>) -> Mark {
    let row = Row::against_reference(file, marked.as_ref(), &flags());
    Mark::new(row, marked.map(|audit| audit.verdict))
}

fn read_input(path: &Path) -> Result<Vec<u8>> {
    let name = name_of(path);
    let most_bytes = MOST_INPUT_MIB << 20;
    let mut bytes = Vec::new();
    input::open(path, "the encoders' input")?
        .take(most_bytes + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(
        bytes.len() as u64 <= most_bytes,
        "{name} has over {MOST_INPUT_MIB} MiB, the limit"
    );
    Ok(bytes)
}

impl Args {
    fn reference(&self) -> Result<Reference> {
        let stdin = input::or_stdin(None);
        let mut others = self.files.iter().chain(&self.input);
        ensure!(
            self.reference != stdin || others.all(|path| path != stdin),
            "standard input can be read only once, so the reference must be in a file"
        );
        let mut cnf = input::cnf(&self.reference)?;
        if let Some(shown) = &self.show {
            cnf = cnf.showing(shown.clone());
        }
        let unused = cnf.shown_but_unused()?;
        if !unused.is_empty() {
            note(format_args!(
                "{}: note: these variables are shown but in no clause, so a formula must leave them free: {}; \
                 --show chooses the variables",
                name_of(&self.reference),
                unused.in_brief()
            ));
        }
        Ok(Reference::new(cnf)?.strict(self.strict))
    }
}
