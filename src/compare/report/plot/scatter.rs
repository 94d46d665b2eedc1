//! One engine's time against another's, puzzle by puzzle.

use std::collections::BTreeMap;

use super::axis::Axis;
use super::chart::{Chart, Point, Series};
use super::drawing::Look;
use crate::compare::Approach;
use crate::compare::report::analysis::{Analysis, Row};
use crate::compare::report::selection::Selection;

/// An engine for each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub vertical: usize,
    pub horizontal: usize,
}

/// Each SAT engine against each direct one; without both kinds, the first engine against the rest.
pub fn pairs(analysis: &Analysis) -> Vec<Pair> {
    let (mut verticals, mut horizontals) = (
        analysis.engines_of(&[Approach::Sat]),
        analysis.engines_of(&[Approach::Backtracking, Approach::Neither]),
    );
    if verticals.is_empty() || horizontals.is_empty() {
        (verticals, horizontals) = ((1..analysis.engines().len()).collect(), vec![0]);
    }
    verticals
        .iter()
        .flat_map(|&vertical| {
            horizontals.iter().map(move |&horizontal| Pair {
                vertical,
                horizontal,
            })
        })
        .collect()
}

pub fn scatter(analysis: &Analysis, sets: &[Selection], pair: Pair, most_points: usize) -> Chart {
    let Pair {
        vertical,
        horizontal,
    } = pair;
    let series = Vec::from_iter(sets.iter().enumerate().map(|(look, set)| {
        let point = |(row, hidden): (Row, usize)| {
            let runs = [analysis.run(row, horizontal)?, analysis.run(row, vertical)?];
            let more = if hidden > 0 {
                format!(" (and {hidden} more near it)")
            } else {
                String::new()
            };
            let [x, y] = [(horizontal, runs[0]), (vertical, runs[1])]
                .map(|(engine, run)| format!("{} {}", analysis.name(engine), run.describe()));
            Some(Point {
                at: place(set, row, pair)?,
                label: format!("{}: {x}, {y}{more}", analysis.row_name(row)),
                row: Some(row),
                has_unfinished: runs.iter().any(|run| !run.status.is_finished()),
            })
        };
        let points = thinned(set, pair, most_points / sets.len())
            .into_iter()
            .filter_map(point)
            .collect();
        Series {
            name: set.name.clone(),
            look: Look(look),
            line: Vec::new(),
            points,
        }
    }));
    let times = || {
        series
            .iter()
            .flat_map(|series| &series.points)
            .flat_map(|point| [point.at.0, point.at.1])
    };
    let [x, y] = [horizontal, vertical].map(|engine| Axis::time(analysis.name(engine), times()));
    Chart {
        title: "Time on each puzzle".into(),
        x,
        y,
        series,
        limit: analysis.limit(),
        is_scatter: true,
    }
}

/// A run that did not finish lies on the limit.
fn place(
    set: &Selection,
    row: Row,
    Pair {
        vertical,
        horizontal,
    }: Pair,
) -> Option<(f64, f64)> {
    Some((
        set.time(row, horizontal)?.min(set.limit),
        set.time(row, vertical)?.min(set.limit),
    ))
}

/// The rows to draw, each with how many others it stands for. If there are too many, one is kept in each
/// square of a grid that is just coarse enough. So a page does not grow with its records.
fn thinned(set: &Selection, pair: Pair, most: usize) -> Vec<(Row, usize)> {
    let places = || {
        set.rows
            .iter()
            .filter_map(|&row| Some((row, place(set, row, pair)?)))
    };
    if places().count() <= most {
        return places().map(|(row, _)| (row, 0)).collect();
    }
    let mut decades = 0.01;
    loop {
        let (mut squares, square) = (BTreeMap::new(), |time: f64| {
            (time.log10() / decades).floor() as i32
        });
        let fits = places().all(|(row, (x, y))| {
            squares
                .entry((square(x), square(y)))
                .and_modify(|(_, hidden)| *hidden += 1)
                .or_insert((row, 0));
            // However coarse the grid, four of its squares can meet among the points.
            squares.len() <= most.max(4)
        });
        if fits {
            return squares.into_values().collect();
        }
        decades *= 1.3;
    }
}
