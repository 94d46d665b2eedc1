//! The plots with a line for each engine: the cactus, and the sweeps.

use std::collections::BTreeMap;

use super::axis::Axis;
use super::chart::{Chart, Point, Series};
use super::drawing::Look;
use crate::base::wording::duration;
use crate::compare::report::analysis::Analysis;
use crate::compare::report::selection::Selection;

/// With time up the side.
fn chart(
    analysis: &Analysis,
    title: String,
    x: Axis,
    y_label: &str,
    series_of: impl Fn(usize) -> Series,
) -> Chart {
    let (series, limit) = (
        Vec::from_iter((0..analysis.engines().len()).map(series_of)),
        analysis.limit(),
    );
    let y = Axis::time(
        y_label,
        series
            .iter()
            .flat_map(|series| &series.line)
            .map(|corner| corner.1)
            .chain([limit]),
    );
    Chart {
        title,
        x,
        y,
        series,
        limit,
        is_scatter: false,
    }
}

pub fn cactus(all: &Selection) -> Chart {
    let (analysis, total) = (all.analysis, all.rows.len());
    let unit = if total > all.puzzles().count() {
        "runs"
    } else {
        "puzzles"
    };
    let x = Axis::count(&format!("{unit} finished, of {total}"), total as f64);
    let title = "How many puzzles each engine finishes in a given time".into();
    let y_label = format!(
        "{} allowed for each puzzle",
        analysis.header.options.clock().noun()
    );
    chart(analysis, title, x, &y_label, |engine| {
        let mut times = Vec::from_iter(
            all.rows
                .iter()
                .filter_map(|&row| Some((all.finished_in(row, engine)?, row))),
        );
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Counted from the slowest, which matters most.
        let every = |step: usize| (0..times.len()).rev().step_by(step.max(1));
        let at = |rank: usize| ((rank + 1) as f64, times[rank].0);
        let point = |rank: usize| {
            let (time, row) = times[rank];
            let label = format!(
                "{}: {} {}",
                analysis.row_name(row),
                analysis.name(engine),
                duration(time)
            );
            Point {
                at: at(rank),
                label,
                row: Some(row),
                has_unfinished: false,
            }
        };
        Series {
            name: format!("{} ({})", analysis.name(engine), endings(all, engine)),
            look: Look(engine),
            line: every(times.len() / 400).map(at).collect(),
            points: every(if times.len() <= 20 {
                1
            } else {
                times.len() / 8
            })
            .rev()
            .map(point)
            .collect(),
        }
    })
}

/// "12 finished, 2 stuck, 3 timed out".
fn endings(selection: &Selection, engine: usize) -> String {
    let mut counts = BTreeMap::from([((false, "finished"), 0)]);
    selection.runs(engine).for_each(|run| {
        *counts
            .entry((!run.status.is_finished(), run.ending()))
            .or_default() += 1
    });
    Vec::from_iter(
        counts
            .into_iter()
            .map(|((_, ending), count)| format!("{count} {ending}")),
    )
    .join(", ")
}

/// Each part is one place on the x axis, with its name.
fn sweep(title: String, x_label: &str, parts: &[(f64, String, &Selection)]) -> Chart {
    let (analysis, x) = (
        parts[0].2.analysis,
        Axis::at(x_label, &Vec::from_iter(parts.iter().map(|part| part.0))),
    );
    chart(analysis, title, x, "mean time (PAR-2)", |engine| {
        let point = |(x, name, part): &(f64, String, &Selection)| {
            let par2 = part.par2(engine)?;
            Some(Point {
                at: (*x, par2),
                label: format!(
                    "{name}: {} {} ({})",
                    analysis.name(engine),
                    duration(par2),
                    endings(part, engine)
                ),
                row: None,
                has_unfinished: part.times(engine).any(f64::is_infinite),
            })
        };
        let points = Vec::from_iter(parts.iter().filter_map(point));
        let line = points.iter().map(|point| point.at).collect();
        Series {
            name: analysis.name(engine).into(),
            look: Look(engine),
            line,
            points,
        }
    })
}

pub fn by_fill(whole: &Selection) -> Option<Chart> {
    let fills = whole.by_fill();
    let parts = Vec::from_iter(
        fills
            .iter()
            .map(|(fill, part)| (*fill, format!("{} at {fill}%", whole.name), part)),
    );
    (parts.len() > 1).then(|| {
        sweep(
            format!("The {}, by how full the grids are", whole.name),
            "cells given (%)",
            &parts,
        )
    })
}

pub fn by_size(sweeps: &[Selection]) -> Option<Chart> {
    let parts = Vec::from_iter(
        sweeps
            .iter()
            .map(|sweep| (sweep.side() as f64, sweep.name.to_string(), sweep)),
    );
    (parts.len() > 1).then(|| {
        sweep(
            "Generated grids of every fill, by size".into(),
            "side of the grid",
            &parts,
        )
    })
}
