//! What a reader must know before trusting a report's figures.

use super::analysis::{Analysis, Row};
use super::phrases::list;
use super::runs::Measure;
use super::selection::Selection;
use super::statistics::mean;
use crate::base::wording::{duration, plural};
use crate::compare::Status;

pub fn warnings(analysis: &Analysis) -> Vec<String> {
    let all = Selection::all(analysis);
    let engines = analysis.every_engine();
    let mut warnings = about_the_run(analysis);
    warnings.extend(faults(analysis, &engines, Status::Wrong, "is wrong on"));
    warnings.extend(faults(analysis, &engines, Status::Crashed, "crashed on"));
    for (&engine, rows) in &analysis.unconfirmed {
        warnings.push(format!(
            "On {}, {} says that {}, and no built-in solver could confirm that in time.",
            puzzles(analysis, rows),
            analysis.name(engine),
            claim(analysis, rows, engine)
        ));
    }
    for &engine in &engines {
        warnings.extend(waiting(&all, engine));
    }
    warnings.extend(left_out(analysis));
    warnings.extend(idle_seeds(&all));
    warnings
}

/// What an engine says in these rows, where nothing has confirmed it.
fn claim(analysis: &Analysis, rows: &[Row], engine: usize) -> String {
    let noun = if analysis.is_of_formulas() {
        "model"
    } else {
        "solution"
    };
    let finds_none = |&row: &Row| analysis.status(row, engine) == Some(Status::Unsolvable);
    if rows.iter().all(finds_none) {
        format!("there is no {noun}")
    } else {
        format!("there is no further {noun}")
    }
}

pub fn unsupported(analysis: &Analysis, engines: &[usize]) -> Vec<String> {
    faults(analysis, engines, Status::Unsupported, "could not take")
}

fn about_the_run(analysis: &Analysis) -> Vec<String> {
    let header = analysis.header;
    let mut warnings = Vec::new();
    let records = analysis.results.len();
    if !analysis.results.is_complete() {
        let expected = header.expected_records();
        warnings.push(format!(
            "The run is unfinished: it has {records} of {expected} records."
        ));
    }
    if header.shard.of > 1 {
        warnings.push(format!("This is only shard {} of the run.", header.shard));
    }
    if !header.other_machines.is_empty() {
        let count = header.other_machines.len() + 1;
        warnings.push(format!(
            "The shards ran on {count} different machines, so times on different {}s are not comparable.",
            analysis.noun()
        ));
    }
    if analysis.disturbed_records > 0 {
        warnings.push(format!(
            "The machine was busy during {} of {}. By the wall clock their times are too long and the leads may be wrong, so run it again when the machine is quiet.",
            analysis.disturbed_records,
            plural(records, "run")
        ));
    }
    warnings
}

/// A sentence for each of these engines that has runs with this status. It quotes the first one's
/// note.
fn faults(analysis: &Analysis, engines: &[usize], status: Status, verb: &str) -> Vec<String> {
    let mut sentences = Vec::new();
    for &engine in engines {
        let mut rows: Vec<Row> = analysis.every_row().collect();
        rows.retain(|&row| analysis.status(row, engine) == Some(status));
        if let Some(&first) = rows.first()
            && let Some(record) = analysis.record(first, engine)
        {
            let note = record.note.unwrap_or_default();
            let reason = match note.trim().trim_end_matches('.') {
                "" => "it gives no reason",
                reason => reason,
            };
            let puzzles = puzzles(analysis, &rows);
            sentences.push(format!("{} {verb} {puzzles}: {reason}.", record.engine));
        }
    }
    sentences
}

/// The first row's puzzle by name, and how many other puzzles there are.
fn puzzles(analysis: &Analysis, rows: &[Row]) -> String {
    let first = analysis.puzzle_name(rows[0]);
    match analysis.by_puzzle(rows).len() {
        1 => first,
        count => format!("{first} and {} more", count - 1),
    }
}

/// A contender that has its work done elsewhere, as by a server, uses almost no CPU time of its
/// own.
fn waiting(all: &Selection, engine: usize) -> Option<String> {
    // A merely busy machine seldom holds a run up by so much.
    const LEAST_RATIO: f64 = 10.0;
    const LEAST_SECONDS: f64 = 0.05;
    let wall = mean(&all.finished_values(engine, Measure::Wall))?;
    let cpu = mean(&all.finished_values(engine, Measure::Seconds))?;
    (wall > LEAST_SECONDS.max(LEAST_RATIO * cpu)).then(|| {
        format!(
            "{} mostly waited: a run took {} by the wall clock, and {} of CPU time. If another program does its work, only the wall clock counts that.",
            all.analysis.name(engine),
            duration(wall),
            duration(cpu)
        )
    })
}

fn left_out(analysis: &Analysis) -> Vec<String> {
    // If every puzzle is left out, the answer has already said so.
    if !analysis.has_figures() {
        return Vec::new();
    }
    let mut sentences = Vec::new();
    for (reason, rows) in analysis.left_out().0 {
        let puzzles = puzzles(analysis, &rows);
        sentences.push(format!("The figures leave out {puzzles}, where {reason}."));
    }
    sentences
}

/// Names the engines that did the same under every seed.
fn idle_seeds(all: &Selection) -> Option<String> {
    let mut names = Vec::new();
    for engine in all.analysis.every_engine() {
        if all.finished(engine) > 0 && !all.varies_with_seed(engine) {
            names.push(all.analysis.name(engine).to_string());
        }
    }
    if all.by_seed().len() < 2 || names.is_empty() {
        return None;
    }
    Some(format!(
        "The seeds made no difference to {}: those runs are only repeats.",
        list(names)
    ))
}
