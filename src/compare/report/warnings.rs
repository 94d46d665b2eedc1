//! What a reader must know before trusting a report's figures.

use super::analysis::{Analysis, Row};
use super::phrases::{grouped, list};
use super::runs::Measure;
use super::selection::Selection;
use super::statistics::mean;
use crate::base::wording::{duration, plural};
use crate::compare::Status;

pub fn warnings(analysis: &Analysis) -> Vec<String> {
    let all = Selection::all(analysis);
    let engines = Vec::from_iter(0..analysis.engines().len());
    let mut warnings = about_the_run(analysis);
    warnings.extend(faults(analysis, &engines, Status::Wrong, "is wrong on"));
    warnings.extend(faults(analysis, &engines, Status::Crashed, "crashed on"));
    warnings.extend(engines.iter().filter_map(|&engine| waiting(&all, engine)));
    warnings.extend(left_out(analysis));
    warnings.extend(idle_seeds(&all));
    warnings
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
            "The shards ran on {count} different machines, so times on different puzzles are not comparable."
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

/// For each of these engines that has runs with this status: the first, and how many more.
fn faults(analysis: &Analysis, engines: &[usize], status: Status, verb: &str) -> Vec<String> {
    let of_engine = |&engine: &usize| {
        let has_status = |&row: &Row| {
            analysis
                .run(row, engine)
                .is_some_and(|run| run.status == status)
        };
        let rows: Vec<Row> = analysis.every_row().filter(has_status).collect();
        let record = analysis.record(*rows.first()?, engine)?;
        let note = match record
            .note
            .as_deref()
            .unwrap_or_default()
            .trim()
            .trim_end_matches('.')
        {
            "" => "it gives no reason",
            note => note,
        };
        Some(format!(
            "{} {verb} {}: {note}.",
            record.engine,
            puzzles(analysis, &rows)
        ))
    };
    engines.iter().filter_map(of_engine).collect()
}

/// The first row's puzzle by name, and how many other puzzles there are.
fn puzzles(analysis: &Analysis, rows: &[Row]) -> String {
    let first = analysis.puzzle_name(rows[0]);
    match rows
        .chunk_by(|&a, &b| analysis.instance(a).index == analysis.instance(b).index)
        .count()
    {
        1 => first,
        count => format!("{first} and {} more", count - 1),
    }
}

/// A contender that has its work done elsewhere, as by a server, uses almost no CPU time of its own.
fn waiting(all: &Selection, engine: usize) -> Option<String> {
    // A merely busy machine seldom holds a run up by so much.
    const LEAST_RATIO: f64 = 10.0;
    const LEAST_SECONDS: f64 = 0.05;
    let mean_of = |measure| {
        mean(
            all.runs(engine)
                .filter(|run| run.status.is_finished())
                .filter_map(|run| run.value(measure)),
        )
    };
    let wall = mean_of(Measure::Wall)?;
    let cpu = mean_of(Measure::Seconds)?;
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
    // With no other puzzle, the answer has said it.
    if !analysis.has_figures() {
        return Vec::new();
    }
    let sentence = |(reason, rows): (_, Vec<Row>)| {
        format!(
            "The figures leave out {}, where {reason}.",
            puzzles(analysis, &rows)
        )
    };
    grouped(analysis.left_out().map(|(row, reason)| (reason, row)))
        .into_iter()
        .map(sentence)
        .collect()
}

fn idle_seeds(all: &Selection) -> Option<String> {
    let analysis = all.analysis;
    let took_part = (0..analysis.engines().len()).filter(|&engine| all.finished(engine) > 0);
    let unmoved: Vec<&str> = took_part
        .filter(|&engine| !all.varies_with_seed(engine))
        .map(|engine| analysis.name(engine))
        .collect();
    (all.by_seed().len() > 1 && !unmoved.is_empty()).then(|| {
        format!(
            "The seeds made no difference to {}: those runs are only repeats.",
            list(unmoved)
        )
    })
}
