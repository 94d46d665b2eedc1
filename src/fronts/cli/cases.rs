//! The puzzles of a comparison: from files, from a sweep, or the built-in ones.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::exit::Exit;
use super::flags::{GridFlags, parse_percent};
use super::input::Inputs;
use super::output::note;
use super::progress;
use crate::base::wording::printable;
use crate::compare::{Case, Cases, Sweep};
use crate::{Budget, Entry};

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

/// Parses one percentage, or a range such as `20..60:10`.
fn parse_fills(text: &str) -> Result<Fills, String> {
    let Some((from, rest)) = text.split_once("..") else {
        return Ok(Fills(vec![parse_percent(text)?]));
    };
    let (to, step) = rest.split_once(':').unwrap_or((rest, "5"));
    let from = parse_percent(from)?;
    let to = parse_percent(to)?;
    let step = parse_percent(step)?;
    if step < 0.1 || to < from {
        return Err("expected a rising range, with a step of at least 0.1".into());
    }
    let mut fills = Vec::new();
    loop {
        // Without the rounding, three steps of 0.1 would overshoot 0.3.
        let exact = from + step * fills.len() as f64;
        let fill = (exact * 1000.0).round() / 1000.0;
        if fill > to {
            return Ok(Fills(fills));
        }
        fills.push(fill);
    }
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
            let grid = GridFlags {
                size,
                ..self.grid.clone()
            };
            sweep.add_to(cases, &grid.rules()?, &budget)?;
        }
        Ok(())
    }

    fn read(&self, files: &[PathBuf]) -> Result<(Cases, Exit)> {
        let inputs = Inputs::new(files, self.grid.options()?);
        let mut names = Vec::new();
        for name in inputs.names() {
            names.push(printable(name.trim_start_matches('@')));
        }
        let mut cases = Cases::default();
        let mut counts = vec![0; files.len()];
        let mut exit = Exit::Success;
        let mut drafts = 0;
        for item in inputs {
            let entry = match item.entry {
                Ok(entry) => entry,
                Err(invalid) => {
                    ensure!(invalid.stands_for_a_puzzle, invalid.message);
                    note(invalid.message);
                    exit = Exit::BadInput;
                    continue;
                }
            };
            counts[item.file] += 1;
            let place = format!("{}:{}", names[item.file], entry.line());
            if let Some(unread) = entry.puzzle.leftovers() {
                drafts += 1;
                if drafts <= MOST_DRAFTS_NAMED {
                    note(format_args!(
                        "{place}: compared without {}, which may state a rule",
                        unread.quoted()
                    ));
                }
            }
            cases.push(case(entry, item.file, place));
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

/// A set's name depends on what the other files hold, so for now it is its file's number.
fn case(entry: Entry, file: usize, place: String) -> Case {
    let name = match entry.title() {
        Some(title) => format!("{place} {title:.60}"),
        None => place,
    };
    Case::new(&file.to_string(), &name, entry.puzzle)
}

/// Names each file's set. A file is a set of its own, but if several files hold one puzzle each,
/// those of one directory make a set together.
fn set_names(files: &[String], puzzle_counts: &[u64]) -> Vec<String> {
    let has_singles = puzzle_counts.iter().filter(|&&count| count == 1).count() > 1;
    let mut sets = Vec::new();
    for (file, &count) in files.iter().zip(puzzle_counts) {
        let file = Path::new(file);
        let is_grouped = has_singles && count == 1;
        sets.push(match file.parent() {
            Some(directory) if is_grouped && directory == "" => Path::new("single puzzles"),
            Some(directory) if is_grouped => directory,
            _ => file,
        });
    }
    short_names(&sets)
}

/// Shortens each path to its last part, unless two different paths would then share a name.
fn short_names(paths: &[&Path]) -> Vec<String> {
    let mut paths_by_name: HashMap<_, HashSet<&Path>> = HashMap::new();
    for &path in paths {
        paths_by_name
            .entry(path.file_name())
            .or_default()
            .insert(path);
    }
    let mut names = Vec::new();
    for path in paths {
        names.push(match path.file_name() {
            Some(name) if paths_by_name[&Some(name)].len() == 1 => name.display().to_string(),
            _ => path.display().to_string(),
        });
    }
    names
}
