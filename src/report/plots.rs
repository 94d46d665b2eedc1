//! The plots of a report. A run that did not finish stays in each, at the time limit or above it.

use maud::html;

use super::analysis::{Analysis, Approach, Selection};
use super::chart::{Axis, COLOURS, Chart, Series, WIDTH, document, round, shortened};
use super::findings::MOST_SETS;
use super::runs::Measure;
use super::statistics::mean;
use crate::wording::duration;

/// One plot of a report.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Plot {
    /// A name to save it under. It is made only of our own words and numbers, never of somebody's names.
    pub file_name: String,
    /// A whole SVG document.
    pub svg: String,
}

#[derive(Debug)]
pub struct Scatter {
    pub vertical: usize,
    pub horizontal: usize,
    pub plot: Plot,
}

#[derive(Debug)]
pub struct Plots {
    pub cactus: Plot,
    pub scatters: Vec<Scatter>,
    pub phases: Option<Plot>,
    pub sweeps: Vec<Plot>,
}

impl Plots {
    pub fn new(analysis: &Analysis) -> Self {
        let (all, sweeps) = (analysis.all(), analysis.sweeps());
        let by_fill = sweeps.iter().filter(|sweep| sweep.by_fill().len() > 1).map(fill_sweep);
        Self {
            cactus: cactus(&all),
            scatters: scatters(analysis),
            phases: phases(&all),
            sweeps: by_fill.chain(size_sweep(&sweeps)).collect(),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Plot> {
        std::iter::once(&self.cactus)
            .chain(self.scatters.iter().map(|scatter| &scatter.plot))
            .chain(&self.phases)
            .chain(&self.sweeps)
    }
}

/// A line for each engine that has points, with time up the side.
fn lines(
    analysis: &Analysis,
    file_name: &str,
    title: String,
    x: Axis,
    y_label: &str,
    line_of: impl Fn(usize) -> (String, Vec<(f64, f64)>),
) -> Plot {
    let series = analysis.engines().iter().enumerate().map(|(engine, name)| {
        let (remark, points) = line_of(engine);
        Series { name: format!("{}{remark}", shortened(name, 34)), look: engine, points }
    });
    let series: Vec<Series> = series.collect();
    let y = Axis::time(
        y_label,
        series.iter().flat_map(|series| &series.points).map(|point| point.1).chain([analysis.limit()]),
    );
    Plot {
        file_name: format!("{file_name}.svg"),
        svg: Chart { title, x, y, series, limit: analysis.limit(), is_scatter: false }
            .draw(1.0)
            .into_string(),
    }
}

fn cactus(all: &Selection) -> Plot {
    let total = all.rows.len();
    let x = Axis::count(&format!("puzzles finished, of {total}"), total as f64);
    lines(
        all.analysis,
        "cactus",
        "How many puzzles each engine finishes in a given time".into(),
        x,
        "time allowed for each puzzle",
        |engine| {
            let mut times: Vec<f64> = all.times(engine).filter(|time| time.is_finite()).collect();
            times.sort_by(f64::total_cmp);
            (
                format!(" ({})", times.len()),
                times.into_iter().enumerate().map(|(i, time)| ((i + 1) as f64, time)).collect(),
            )
        },
    )
}

const PAR2_LABEL: &str = "mean time (PAR-2)";

fn fill_sweep(sweep: &Selection) -> Plot {
    let (side, by_fill) = (sweep.side(), sweep.by_fill());
    let x = Axis::at("cells given (%)", &Vec::from_iter(by_fill.iter().map(|&(fill, _)| fill)));
    lines(
        sweep.analysis,
        &format!("sweep-fill-{side}"),
        format!("Random {side}×{side} grids, by how full they are"),
        x,
        PAR2_LABEL,
        |engine| {
            (
                String::new(),
                by_fill.iter().filter_map(|(fill, rows)| Some((*fill, rows.par2(engine)?))).collect(),
            )
        },
    )
}

fn size_sweep(sweeps: &[Selection]) -> Option<Plot> {
    let [first, _, ..] = sweeps else { return None };
    let side = |sweep: &Selection| sweep.side() as f64;
    let x = Axis::at("side of the grid", &Vec::from_iter(sweeps.iter().map(side)));
    Some(lines(
        first.analysis,
        "sweep-size",
        "Random grids of every fill, by size".into(),
        x,
        PAR2_LABEL,
        |engine| {
            (
                String::new(),
                sweeps.iter().filter_map(|sweep| Some((side(sweep), sweep.par2(engine)?))).collect(),
            )
        },
    ))
}

/// Each SAT engine against each direct one; without both kinds, the first engine against the rest.
fn scatters(analysis: &Analysis) -> Vec<Scatter> {
    let (mut verticals, mut horizontals) =
        (analysis.engines_of(Approach::Sat), analysis.engines_of(Approach::Direct));
    if verticals.is_empty() || horizontals.is_empty() {
        (verticals, horizontals) = ((1..analysis.engines().len()).collect(), vec![0]);
    }
    let sets =
        Some(analysis.sets()).filter(|sets| sets.len() <= MOST_SETS).unwrap_or_else(|| vec![analysis.all()]);
    // A coarser grain keeps the page small, however many points and pairs there are.
    let layers = (verticals.len() * horizontals.len()) as f64;
    let grain = if layers * analysis.rows().len() as f64 <= 60_000.0 {
        0.5
    } else {
        (2.0 * layers * sets.len() as f64).sqrt().max(2.0)
    };
    let pairs = verticals
        .iter()
        .flat_map(|&vertical| horizontals.iter().map(move |&horizontal| (vertical, horizontal)));
    pairs
        .map(|(vertical, horizontal)| Scatter {
            vertical,
            horizontal,
            plot: scatter(analysis, &sets, (horizontal, vertical), grain),
        })
        .collect()
}

fn scatter(
    analysis: &Analysis,
    sets: &[Selection],
    (horizontal, vertical): (usize, usize),
    grain: f64,
) -> Plot {
    let time = |row, engine| analysis.cost(row, engine).map(|cost| cost.min(analysis.limit()));
    let series = sets.iter().enumerate().map(|(look, set)| {
        let points =
            set.rows.iter().filter_map(|&row| time(row, horizontal).zip(time(row, vertical))).collect();
        Series { name: set.name.into(), look, points }
    });
    let series: Vec<Series> = series.collect();
    let axis = |engine: usize| {
        Axis::time(
            &analysis.engines()[engine],
            series.iter().flat_map(|series| &series.points).flat_map(|&(x, y)| [x, y]),
        )
    };
    let (x, y) = (axis(horizontal), axis(vertical));
    let chart = Chart {
        title: "Time on each puzzle".into(),
        x,
        y,
        series,
        limit: analysis.limit(),
        is_scatter: true,
    };
    Plot {
        file_name: format!("scatter-{}-against-{}.svg", vertical + 1, horizontal + 1),
        svg: chart.draw(grain).into_string(),
    }
}

fn phases(all: &Selection) -> Option<Plot> {
    const NAMES: [&str; 3] = ["encode and decode", "load", "solve"];
    let (left, width, colours) = (210.0, WIDTH - 350.0, [COLOURS[5], COLOURS[6], COLOURS[0]]);
    let bar = |engine: usize| {
        let [encode, load, solve] =
            Measure::PHASES.map(|phase| mean(all.runs(engine).filter_map(|run| run.value(phase))));
        Some((
            &all.analysis.engines()[engine],
            [encode?, load?, solve?],
            all.times(engine).filter(|time| time.is_infinite()).count(),
        ))
    };
    let bars: Vec<_> = all.analysis.engines_of(Approach::Sat).into_iter().filter_map(bar).collect();
    let bottom = 44.0 + 30.0 * bars.len() as f64;
    let body = html! {
        @for (row, (name, times, unfinished)) in bars.iter().enumerate() {
            @let (y, total) = (44.0 + 30.0 * row as f64, times.iter().sum::<f64>().max(f64::MIN_POSITIVE));
            text x=(left - 8.0) y=(y + 15.0) text-anchor="end" { (shortened(name, 34)) }
            @for part in 0..3 {
                @let (x, share) = (left + width * times[..part].iter().sum::<f64>() / total, times[part] / total);
                rect x=(round(x)) y=(y) width=(round(width * share)) height="22" fill=(colours[part]) stroke="white" {}
                @if share > 0.1 {
                    text x=(round(x + width * share / 2.0)) y=(y + 15.0) text-anchor="middle" fill=(if part == 2 { "white" } else { "black" }) { (format!("{:.0}%", 100.0 * share)) }
                }
            }
            text x=(left + width + 6.0) y=(y + 15.0) { (duration(total)) @if *unfinished > 0 { "; " (unfinished) " gave up" } }
        }
        @for (part, offset) in [0.0, 150.0, 230.0].into_iter().enumerate() {
            rect x=(left + offset) y=(bottom + 4.0) width="12" height="12" fill=(colours[part]) {}
            text x=(left + offset + 17.0) y=(bottom + 14.0) { (NAMES[part]) }
        }
    };
    (!bars.is_empty()).then(|| Plot {
        file_name: "phases.svg".into(),
        svg: document("Where SAT's time goes: means of the finished runs", bottom + 30.0, &body)
            .into_string(),
    })
}
