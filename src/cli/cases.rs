//! The puzzles of a comparison: from files, from a sweep, or the built-in ones.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::exit::Exit;
use super::flags::{GridFlags, parse_percent};
use super::input::Inputs;
use super::output::note;
use crate::compare::{Case, printable, sweep};

const DEFAULT_SETS: [&str; 4] = ["@easy", "@medium", "@hard", "@classics"];
const DEFAULT_FILLS: &str = "20..70:10";

#[derive(clap::Args)]
pub struct CaseFlags {
    /// Puzzle files, @name for a built-in set, or - for standard input [default: @easy @medium @hard @classics]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Generate solvable grids of these sides
    #[arg(long, value_name = "N,...", value_delimiter = ',', help_heading = "Sweeps")]
    sweep_size: Vec<usize>,
    /// With these percentages of their cells given, each a number or FROM..TO:STEP [default: 20..70:10]
    #[arg(long, value_name = "PERCENT,...", value_delimiter = ',', value_parser = parse_fills, help_heading = "Sweeps")]
    sweep_fill: Vec<Fills>,
    /// How many for each side and fill
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=100_000), help_heading = "Sweeps")]
    sweep_count: u32,
    #[command(flatten)]
    grid: GridFlags,
}

#[derive(Clone)]
struct Fills(Vec<f64>);

fn parse_fills(text: &str) -> Result<Fills, String> {
    let Some((from, rest)) = text.split_once("..") else { return Ok(Fills(vec![parse_percent(text)?])) };
    let (to, step) = rest.split_once(':').unwrap_or((rest, "5"));
    let (from, to, step) = (parse_percent(from)?, parse_percent(to)?, parse_percent(step)?);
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
    pub fn load(&self, seed: u64) -> Result<(Vec<Case>, Exit)> {
        let is_sweep = !self.sweep_size.is_empty() || !self.sweep_fill.is_empty();
        let (mut cases, exit) = match &self.files[..] {
            [] if is_sweep => (Vec::new(), Exit::Success),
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
            cases.extend(self.generate(seed)?);
        }
        ensure!(!cases.is_empty(), "there is no puzzle to compare on");
        Ok((cases, exit))
    }

    fn generate(&self, seed: u64) -> Result<Vec<Case>> {
        let mut fills: Vec<f64> = self.sweep_fill.iter().flat_map(|fills| fills.0.clone()).collect();
        if fills.is_empty() {
            fills = parse_fills(DEFAULT_FILLS).map_err(anyhow::Error::msg)?.0;
        }
        fills.sort_by(f64::total_cmp);
        fills.dedup();
        let mut sizes: Vec<Option<usize>> = self.sweep_size.iter().copied().map(Some).collect();
        sizes.sort_unstable();
        sizes.dedup();
        if sizes.is_empty() {
            sizes.push(self.grid.size);
        }
        let of_size = |size| {
            Ok(sweep(&GridFlags { size, ..self.grid.clone() }.rules()?, &fills, self.sweep_count, seed)?)
        };
        Ok(sizes.into_iter().map(of_size).collect::<Result<Vec<_>>>()?.concat())
    }

    /// A file is a set; but files of one puzzle each make a set with the others of their directory.
    fn read(&self, files: &[PathBuf]) -> Result<(Vec<Case>, Exit)> {
        let inputs = Inputs::new(files, self.grid.options()?);
        let names: Vec<String> =
            inputs.names().iter().map(|name| printable(name.trim_start_matches('@'))).collect();
        let (mut entries, mut counts, mut exit) = (Vec::new(), vec![0; files.len()], Exit::Success);
        for item in inputs {
            match item.entry {
                Ok(entry) => {
                    counts[item.file] += 1;
                    entries.push((item.file, entry));
                }
                Err(invalid) => {
                    ensure!(invalid.stands_for_a_puzzle, invalid.message);
                    note(invalid.message);
                    exit = Exit::BadInput;
                }
            }
        }
        let last_part = |path: &Path| path.file_name().map(|name| name.to_string_lossy().into_owned());
        let set_of = |file: usize| {
            let path = Path::new(&names[file]);
            let directory = path
                .parent()
                .filter(|_| counts[file] == 1 && counts.iter().filter(|&&count| count == 1).nth(1).is_some());
            directory.map_or(
                path,
                |directory| if directory == "" { Path::new("single puzzles") } else { directory },
            )
        };
        let sets: Vec<&Path> = (0..files.len()).map(set_of).collect();
        // A short name does, unless two sets would share it.
        let mut paths_by_name: HashMap<Option<String>, Vec<&Path>> = HashMap::new();
        sets.iter().for_each(|&set| paths_by_name.entry(last_part(set)).or_default().push(set));
        let is_unique = |set: &Path| paths_by_name[&last_part(set)].iter().all(|&other| other == set);
        let sets: Vec<String> = sets
            .iter()
            .map(|&set| {
                last_part(set).filter(|_| is_unique(set)).unwrap_or_else(|| set.display().to_string())
            })
            .collect();
        let case = |(file, entry): (usize, crate::text::Entry)| {
            let title = entry.title.map(|title| format!(" {:.60}", printable(&title))).unwrap_or_default();
            Case {
                set: sets[file].clone(),
                name: format!("{}:{}{title}", names[file], entry.line),
                puzzle: entry.puzzle,
                fill: None,
            }
        };
        Ok((entries.into_iter().map(case).collect(), exit))
    }
}
