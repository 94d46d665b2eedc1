//! The puzzles of a comparison: from files, from a sweep, or the built-in ones.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::exit::Exit;
use super::flags::{GridFlags, parse_percent};
use super::input::Inputs;
use super::output::note;
use super::progress;
use crate::Budget;
use crate::base::wording::printable;
use crate::compare::{Case, Cases, Sweep};

const DEFAULT_SETS: [&str; 5] = ["@easy", "@medium", "@hard", "@classics", "@modern-sample"];

/// Most setters' files have some text that was not read, and a list of them all would bury the result.
const MOST_DRAFTS_NAMED: usize = 3;

#[derive(clap::Args)]
pub struct CaseFlags {
    /// Puzzle files, @name for a built-in set, or - for standard input [default: @easy @medium @hard @classics @modern-sample]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Generate solvable grids of these sides
    #[arg(
        long,
        value_name = "N,...",
        value_delimiter = ',',
        help_heading = "Sweeps"
    )]
    sweep_size: Vec<usize>,
    /// With these percentages of their cells given, each a number or FROM..TO:STEP [default: 20..70:10]
    #[arg(long, value_name = "PERCENT,...", value_delimiter = ',', value_parser = parse_fills, help_heading = "Sweeps")]
    sweep_fill: Vec<Fills>,
    /// How many for each side and fill
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=100_000), help_heading = "Sweeps")]
    sweep_count: u32,
    /// Give every row, column and box the same number of cells, which is harder than at random
    #[arg(long, help_heading = "Sweeps")]
    sweep_even: bool,
    #[command(flatten)]
    grid: GridFlags,
}

#[derive(Clone)]
struct Fills(Vec<f64>);

fn parse_fills(text: &str) -> Result<Fills, String> {
    let Some((from, rest)) = text.split_once("..") else {
        return Ok(Fills(vec![parse_percent(text)?]));
    };
    let (to, step) = rest.split_once(':').unwrap_or((rest, "5"));
    let (from, to, step) = (
        parse_percent(from)?,
        parse_percent(to)?,
        parse_percent(step)?,
    );
    if step < 0.1 || to < from {
        return Err("expected a rising range, with a step of at least 0.1".into());
    }
    Ok(Fills(
        (0..)
            .map(|i| ((from + step * f64::from(i)) * 1000.0).round() / 1000.0)
            .take_while(|&fill| fill <= to)
            .collect(),
    ))
}

impl CaseFlags {
    /// Bad puzzles are reported and left out, and show in the exit code.
    pub fn load(&self, seed: u64, timeout: Option<Duration>) -> Result<(Cases, Exit)> {
        let is_sweep =
            !self.sweep_size.is_empty() || !self.sweep_fill.is_empty() || self.sweep_even;
        let (mut cases, exit) = match &self.files[..] {
            [] if is_sweep => (Cases::default(), Exit::Success),
            [] => {
                note(format_args!(
                    "Comparing on {}. Name files, or - for standard input, to use your own.",
                    DEFAULT_SETS.join(" ")
                ));
                self.read(&DEFAULT_SETS.map(PathBuf::from))?
            }
            files => self.read(files)?,
        };
        if is_sweep {
            self.generate(&mut cases, seed, timeout)?;
        }
        Ok((cases, exit))
    }

    fn generate(&self, cases: &mut Cases, seed: u64, timeout: Option<Duration>) -> Result<()> {
        let mut sweep = Sweep::default()
            .count(self.sweep_count)
            .seed(seed)
            .even(self.sweep_even);
        if !self.sweep_fill.is_empty() {
            sweep = sweep.fills(self.sweep_fill.iter().flat_map(|fills| fills.0.clone()));
        }
        let mut sizes: Vec<Option<usize>> = self.sweep_size.iter().copied().map(Some).collect();
        sizes.sort_unstable();
        sizes.dedup();
        if sizes.is_empty() {
            sizes.push(self.grid.size);
        }
        // A short limit for the engines should not keep their puzzles from being made.
        let budget =
            Budget::default().timeout(timeout.unwrap_or_default().max(Sweep::DEFAULT_LIMIT));
        progress::start("generating");
        for size in sizes {
            sweep.add_to(
                cases,
                &GridFlags {
                    size,
                    ..self.grid.clone()
                }
                .rules()?,
                &budget,
            )?;
        }
        Ok(())
    }

    fn read(&self, files: &[PathBuf]) -> Result<(Cases, Exit)> {
        let inputs = Inputs::new(files, self.grid.options()?);
        let names: Vec<String> = inputs
            .names()
            .iter()
            .map(|name| printable(name.trim_start_matches('@')))
            .collect();
        let (mut cases, mut counts, mut exit) =
            (Cases::default(), vec![0; files.len()], Exit::Success);
        let mut drafts = 0;
        for item in inputs {
            match item.entry {
                Ok(entry) => {
                    counts[item.file] += 1;
                    if let Some(unread) = entry.puzzle.leftovers() {
                        drafts += 1;
                        if drafts <= MOST_DRAFTS_NAMED {
                            let place = format!("{}:{}", names[item.file], entry.line());
                            note(format_args!(
                                "{place}: compared without {}, which may state a rule",
                                unread.quoted()
                            ));
                        }
                    }
                    let title = entry
                        .title()
                        .map(|title| format!(" {title:.60}"))
                        .unwrap_or_default();
                    let name = format!("{}:{}{title}", names[item.file], entry.line());
                    // A set's name depends on what the other files hold, so it starts as its file's number.
                    cases.push(Case::new(&item.file.to_string(), &name, entry.puzzle));
                }
                Err(invalid) => {
                    ensure!(invalid.stands_for_a_puzzle, invalid.message);
                    note(invalid.message);
                    exit = Exit::BadInput;
                }
            }
        }
        if drafts > MOST_DRAFTS_NAMED {
            note(format_args!(
                "Likewise for {} more.",
                drafts - MOST_DRAFTS_NAMED
            ));
        }
        let sets = set_names(&names, &counts);
        cases.rename_sets(|file| sets[file.parse::<usize>().expect("a file's number")].clone());
        Ok((cases, exit))
    }
}

/// A file is a set; but files of one puzzle each make a set with the others of their directory.
fn set_names(files: &[String], puzzle_counts: &[u64]) -> Vec<String> {
    let has_singles = puzzle_counts.iter().filter(|&&count| count == 1).count() > 1;
    let paths = files
        .iter()
        .map(Path::new)
        .zip(puzzle_counts)
        .map(|(file, &count)| match file.parent() {
            Some(directory) if has_singles && count == 1 && directory == "" => {
                Path::new("single puzzles")
            }
            Some(directory) if has_singles && count == 1 => directory,
            _ => file,
        });
    // A short name does, unless two sets would share it.
    let mut owners = HashMap::new();
    for path in paths.clone() {
        owners
            .entry(path.file_name())
            .or_insert(Some(path))
            .take_if(|owner| *owner != path);
    }
    let name = |path: &Path| match path.file_name() {
        Some(name) if owners[&Some(name)].is_some() => name.display().to_string(),
        _ => path.display().to_string(),
    };
    paths.map(name).collect()
}
