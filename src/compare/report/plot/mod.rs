//! The plots of a report.
//!
//! `lines.rs`, `scatter.rs` and `phases.rs` say what each plot shows. `chart.rs` puts lines and
//! points between axes, and `drawing.rs` adds the title and the legend.

mod axis;
mod chart;
mod drawing;
mod lines;
mod phases;
mod scatter;

use std::collections::BTreeSet;

use maud::Markup;

use self::chart::Chart;
use self::drawing::Drawing;
pub use self::scatter::Pair;
use super::analysis::{Analysis, Row};
use super::selection::Selection;

/// The most points in all the scatter plots together.
const MOST_POINTS: usize = 8000;

/// One plot of a report.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Plot {
    /// A name to save it under. It is made only of our own words and numbers, never of somebody's
    /// names.
    pub file_name: String,
    /// A whole SVG document.
    pub svg: String,
    #[serde(skip)]
    pub(super) inline: Markup,
}

impl Plot {
    fn new(name: &str, drawing: &Drawing) -> Self {
        Self {
            file_name: format!("{name}.svg"),
            svg: drawing.file().into_string(),
            inline: drawing.inline(),
        }
    }
}

#[derive(Debug)]
pub struct Plots {
    pub cactus: Plot,
    pub scatters: Vec<(Pair, Plot)>,
    pub phases: Option<Plot>,
    pub sweeps: Vec<Plot>,
    /// The rows that have a point in some plot.
    pub rows: BTreeSet<Row>,
}

/// Draws a chart, and adds the rows of its points to `rows`.
fn draw(name: &str, chart: &Chart, rows: &mut BTreeSet<Row>) -> Plot {
    for point in chart.points() {
        rows.extend(point.row);
    }
    Plot::new(name, &chart.draw())
}

impl Plots {
    pub fn new(analysis: &Analysis) -> Self {
        let all = Selection::all(analysis);
        let mut rows = BTreeSet::new();
        let cactus = draw("cactus", &lines::cactus(&all), &mut rows);

        let sets = Selection::sets(analysis);
        let pairs = scatter::pairs(analysis);
        let mut scatters = Vec::new();
        for &pair in &pairs {
            let name = format!(
                "scatter-{}-against-{}",
                pair.vertical + 1,
                pair.horizontal + 1
            );
            let chart = scatter::scatter(analysis, &sets, pair, MOST_POINTS / pairs.len());
            scatters.push((pair, draw(&name, &chart, &mut rows)));
        }

        let swept_sets = Selection::sweeps(analysis);
        let mut sweeps = Vec::new();
        for set in &swept_sets {
            if let Some(chart) = lines::by_fill(set) {
                let even = if set.name.contains("even") {
                    "-even"
                } else {
                    ""
                };
                let name = format!("sweep-fill-{}{even}", set.side());
                sweeps.push(draw(&name, &chart, &mut rows));
            }
        }
        if let Some(chart) = lines::by_size(&swept_sets) {
            sweeps.push(draw("sweep-size", &chart, &mut rows));
        }

        let phases = phases::phases(&all).map(|drawing| Plot::new("phases", &drawing));
        Self {
            cactus,
            scatters,
            phases,
            sweeps,
            rows,
        }
    }

    pub fn all(&self) -> Vec<&Plot> {
        let mut plots = vec![&self.cactus];
        for (_, scatter) in &self.scatters {
            plots.push(scatter);
        }
        plots.extend(&self.phases);
        plots.extend(&self.sweeps);
        plots
    }
}
