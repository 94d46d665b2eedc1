//! The plots of a report.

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

/// For all the scatters together.
const MOST_POINTS: usize = 8000;

/// One plot of a report.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Plot {
    /// A name to save it under. It is made only of our own words and numbers, never of somebody's names.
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
    /// Those that have a point in some plot.
    pub rows: BTreeSet<Row>,
}

impl Plots {
    pub fn new(analysis: &Analysis) -> Self {
        let (all, sets, sweeps) = (
            Selection::all(analysis),
            Selection::sets(analysis),
            Selection::sweeps(analysis),
        );
        let mut rows = BTreeSet::new();
        let mut plot = |name: &str, chart: Chart| {
            rows.extend(chart.points().filter_map(|point| point.row));
            Plot::new(name, &chart.draw())
        };
        let (cactus, pairs) = (
            plot("cactus", lines::cactus(&all)),
            scatter::pairs(analysis),
        );
        let scatters = Vec::from_iter(pairs.iter().map(|&pair| {
            let name = format!(
                "scatter-{}-against-{}",
                pair.vertical + 1,
                pair.horizontal + 1
            );
            (
                pair,
                plot(
                    &name,
                    scatter::scatter(analysis, &sets, pair, MOST_POINTS / pairs.len()),
                ),
            )
        }));
        let by_fill = sweeps.iter().filter_map(|sweep| {
            let even = if sweep.name.contains("even") {
                "-even"
            } else {
                ""
            };
            Some((
                format!("sweep-fill-{}{even}", sweep.side()),
                lines::by_fill(sweep)?,
            ))
        });
        let by_size = lines::by_size(&sweeps).map(|chart| ("sweep-size".into(), chart));
        let sweeps = by_fill
            .chain(by_size)
            .map(|(name, chart)| plot(&name, chart))
            .collect();
        Self {
            cactus,
            scatters,
            phases: phases::phases(&all).map(|drawing| Plot::new("phases", &drawing)),
            sweeps,
            rows,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Plot> {
        std::iter::once(&self.cactus)
            .chain(self.scatters.iter().map(|(_, plot)| plot))
            .chain(&self.phases)
            .chain(&self.sweeps)
    }
}
