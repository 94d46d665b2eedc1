//! Races sudolab against the `sudoku` crate: `race SUDOLAB FILE...`, on shuffled copies of one-line puzzles.
//!
//! The two take turns, and each figure is the median of the ratios of neighbouring runs, so that a
//! change in the machine's speed falls on both.

use std::collections::HashSet;
use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use sudoku::Sudoku;
use sudolab::generate::canonical;
use sudolab::{Puzzle, Solver};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// At least this many turns each, and more until this many seconds have gone.
const TURNS: usize = 3;
const SECONDS: f64 = 2.0;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let (sudolab, files) = args.split_first().ok_or("usage: race SUDOLAB FILE...")?;
    println!("Speed-ups over the sudoku crate, with the crate's and sudolab's milliseconds.\n");
    println!("| set | first solution | uniqueness | one at a time | canonical |\n|---|---|---|---|---|");
    for file in files.iter().map(Path::new) {
        let text = std::fs::read_to_string(file)?;
        let puzzles: Vec<Sudoku> =
            text.lines().filter_map(|line| Some(Sudoku::from_str_line(line).ok()?.shuffled())).collect();
        let shuffled = std::env::current_exe()?.with_file_name("shuffled.txt");
        std::fs::write(&shuffled, puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect::<String>())?;
        let mut row = vec![file.file_stem().ok_or("no file name")?.display().to_string()];
        row.push(race_programs(sudolab, &["solve"], &shuffled)?);
        row.push(race_programs(sudolab, &["count", "--limit", "2"], &shuffled)?);
        row.push(race_libraries(&puzzles)?);
        row.push(race_classes(&puzzles)?);
        println!("| {} |", row.join(" | "));
    }
    Ok(())
}

/// Whole processes on one thread, by CPU time.
fn race_programs(sudolab: &str, command: &[&str], file: &Path) -> Result<String> {
    let mut rival = Command::new(std::env::current_exe()?.with_file_name("rival"));
    rival.arg(command[0]).arg(file);
    let mut ours = Command::new(sudolab);
    ours.args(command).args(["--threads", "1"]).arg(file);
    // Puzzles with several solutions may get different ones, but never different counts.
    let (expected, found) = (rival.output()?.stdout, ours.output()?.stdout);
    if expected.is_empty() || expected.len() != found.len() || (command[0] == "count" && expected != found) {
        return Err(format!("the two disagree on {}", file.display()).into());
    }
    race(|| cpu_seconds(&mut rival), || cpu_seconds(&mut ours))
}

fn cpu_seconds(command: &mut Command) -> Result<f64> {
    let used = || getrusage(UsageWho::RUSAGE_CHILDREN).map(|usage| usage.user_time() + usage.system_time());
    let before = used()?;
    command.stdout(Stdio::null()).status()?;
    Ok((used()? - before).num_microseconds() as f64 / 1e6)
}

/// One call for each puzzle, already parsed. sudolab's call includes its checker, and both are built alike.
fn race_libraries(puzzles: &[Sudoku]) -> Result<String> {
    let ours = as_ours(puzzles)?;
    let solver = Solver::default();
    race(
        || {
            seconds(&|| {
                puzzles.iter().for_each(|puzzle| {
                    _ = black_box(puzzle.solutions_up_to_buffer(black_box(&mut [[0; 81]]), 1))
                })
            })
        },
        || seconds(&|| ours.iter().for_each(|puzzle| _ = black_box(solver.solve(puzzle)))),
    )
}

/// One call for each puzzle's representative. The crate takes only puzzles with one solution, so only those race.
fn race_classes(puzzles: &[Sudoku]) -> Result<String> {
    let puzzles: Vec<Sudoku> = puzzles.iter().copied().filter(|puzzle| puzzle.is_uniquely_solvable()).collect();
    if puzzles.is_empty() {
        return Ok("no unique puzzle".into());
    }
    let ours = as_ours(&puzzles)?;
    // The two choose different representatives, but must find as many classes.
    let expected: HashSet<String> =
        puzzles.iter().filter_map(|puzzle| Some(puzzle.canonicalized()?.0.to_string())).collect();
    let found: HashSet<String> = ours.iter().filter_map(|puzzle| Some(canonical(puzzle).ok()?.to_string())).collect();
    if expected.len() != found.len() {
        return Err(format!("the crate finds {} classes, and sudolab {}", expected.len(), found.len()).into());
    }
    race(
        || seconds(&|| puzzles.iter().for_each(|puzzle| _ = black_box(puzzle.canonicalized()))),
        || seconds(&|| ours.iter().for_each(|puzzle| _ = black_box(canonical(puzzle)))),
    )
}

fn as_ours(puzzles: &[Sudoku]) -> Result<Vec<Puzzle>> {
    puzzles.iter().map(|puzzle| Ok(puzzle.to_string().parse()?)).collect()
}

fn seconds(work: &dyn Fn()) -> Result<f64> {
    let start = Instant::now();
    work();
    Ok(start.elapsed().as_secs_f64())
}

fn race(mut rival: impl FnMut() -> Result<f64>, mut ours: impl FnMut() -> Result<f64>) -> Result<String> {
    let (start, mut turns) = (Instant::now(), Vec::new());
    while turns.len() < TURNS || start.elapsed().as_secs_f64() < SECONDS {
        turns.push((rival()?, ours()?));
    }
    turns.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
    let (rival, ours) = turns[turns.len() / 2];
    Ok(format!("{:.1}× ({:.1} / {:.1})", rival / ours, 1e3 * rival, 1e3 * ours))
}
