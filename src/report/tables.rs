//! The tables of a report, as rows of text for the terminal and the page alike.

use std::fmt;

use super::analysis::{Analysis, Row, Selection};
use super::runs::Measure;
use super::statistics::{SpeedUp, median, quantile};
use crate::compare::{Mode, Status};
use crate::wording::{duration, plain_table, plural, ratio, thousands};

/// One table of a report. It displays as plain text.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Table {
    /// What it shows.
    pub caption: String,
    /// The columns' headings.
    pub header: Vec<String>,
    /// A row for each engine.
    pub rows: Vec<Vec<String>>,
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.caption, plain_table(&self.header, self.rows.clone()))
    }
}

/// What an engine lacks. It is not 0.
const ABSENT: &str = "-";

/// A row for each engine that has a value in some column, and a column for each heading that does.
fn by_engine(
    selection: &Selection,
    caption: String,
    headings: &[&str],
    values: impl Fn(usize) -> Vec<Option<String>>,
) -> Table {
    let engines = selection.analysis.engines().iter().enumerate();
    let rows: Vec<_> = engines
        .map(|(engine, name)| (name, values(engine)))
        .filter(|(_, values)| values.iter().any(Option::is_some))
        .collect();
    let shown: Vec<usize> = (0..headings.len())
        .filter(|&column| rows.iter().any(|(_, values)| values[column].is_some()))
        .collect();
    let cells = |values: &[Option<String>]| {
        Vec::from_iter(shown.iter().map(|&column| values[column].clone().unwrap_or(ABSENT.into())))
    };
    Table {
        caption,
        header: std::iter::once("engine")
            .chain(shown.iter().map(|&column| headings[column]))
            .map(String::from)
            .collect(),
        rows: rows.iter().map(|(name, values)| [vec![name.to_string()], cells(values)].concat()).collect(),
    }
}

pub fn speed_up_text(speed_up: SpeedUp) -> String {
    let interval = speed_up.interval.map(|(low, high)| format!(" ({} to {})", ratio(low), ratio(high)));
    format!("{}×{}", ratio(speed_up.factor), interval.unwrap_or_default())
}

pub fn times(selection: &Selection) -> Table {
    use Status::{Crashed, GaveUp, Solved, Unsolvable, Unsupported, Wrong};
    let (analysis, options) = (selection.analysis, &selection.analysis.header.options);
    let copies = if options.shuffles > 0 {
        format!(" and {} of each", plural(options.shuffles as usize, "shuffle"))
    } else {
        String::new()
    };
    let goal = if options.mode == Mode::Unique { "proof of uniqueness" } else { "first solution" };
    let caption = format!(
        "{}{copies}, {goal}, limit {} each",
        plural(selection.puzzles().count(), "puzzle"),
        duration(analysis.limit())
    );
    let count = |engine, status| selection.runs(engine).filter(|run| run.status == status).count();
    let statuses = [Solved, Unsolvable, GaveUp, Wrong, Crashed, Unsupported];
    let is_shown = statuses.map(|status| {
        [Solved, GaveUp].contains(&status)
            || (0..options.engines.len()).any(|engine| count(engine, status) > 0)
    });
    let headings = [
        "solved",
        "unsolvable",
        "gave up",
        "wrong",
        "crashed",
        "unsupported",
        "median",
        "95%",
        "worst",
        "PAR-2",
        "speed-up (95%)",
    ];
    let baseline = (0..options.engines.len()).find(|&engine| selection.times(engine).next().is_some());
    by_engine(selection, caption, &headings, |engine| {
        let counts = statuses
            .iter()
            .zip(is_shown)
            .map(|(&status, is_shown)| is_shown.then(|| count(engine, status).to_string()));
        let time = |share| {
            quantile(selection.times(engine), share)
                .map(|time| if time.is_finite() { duration(time) } else { "no answer".into() })
        };
        let speed_up = match baseline.filter(|_| options.engines.len() > 1) {
            Some(baseline) if baseline == engine => Some("baseline".into()),
            baseline => baseline.and_then(|baseline| selection.speed_up(engine, baseline)).map(speed_up_text),
        };
        counts
            .chain([time(0.5), time(0.95), time(1.0), selection.par2(engine).map(duration), speed_up])
            .collect()
    })
}

fn median_of(selection: &Selection, engine: usize, measure: Measure) -> Option<f64> {
    median(selection.runs(engine).filter(|run| run.status.is_finished()).filter_map(|run| run.value(measure)))
}

pub fn formulas(selection: &Selection) -> Table {
    let headings = ["encode", "load", "solve", "variables", "clauses", "settled by reduction"];
    by_engine(selection, "SAT, taken apart: medians of the finished runs".into(), &headings, |engine| {
        let times = Measure::PHASES.map(|phase| median_of(selection, engine, phase).map(duration));
        let sizes = [Measure::Variables, Measure::Clauses]
            .map(|size| median_of(selection, engine, size).map(thousands));
        let settled = selection.runs(engine).filter_map(|run| run.value(Measure::Settled)).count();
        times.into_iter().chain(sizes).chain([(settled > 0).then(|| settled.to_string())]).collect()
    })
}

pub fn counters(selection: &Selection) -> Table {
    let names = Measure::COUNTERS.map(|counter| counter.to_string());
    by_engine(
        selection,
        "Work: medians of the finished runs".into(),
        &names.each_ref().map(String::as_str),
        |engine| {
            Measure::COUNTERS.map(|counter| median_of(selection, engine, counter).map(thousands)).to_vec()
        },
    )
}

pub fn luck(selection: &Selection) -> Table {
    let caption = "Luck: the slowest shuffle of a puzzle against its fastest".into();
    by_engine(selection, caption, &["median", "95%", "worst"], |engine| {
        let spread = |copies: &[Row]| {
            let costs = || copies.iter().filter_map(|&row| selection.analysis.cost(row, engine));
            Some(quantile(costs(), 1.0)? / quantile(costs(), 0.0)?).filter(|_| copies.len() > 1)
        };
        [0.5, 0.95, 1.0]
            .map(|share| {
                quantile(selection.puzzles().filter_map(spread), share)
                    .map(|spread| format!("{}×", ratio(spread)))
            })
            .to_vec()
    })
}

/// The tables over all the puzzles, less those that are empty.
pub fn overall(analysis: &Analysis) -> Vec<Table> {
    let all = analysis.all();
    [times(&all), formulas(&all), counters(&all), luck(&all)]
        .into_iter()
        .filter(|table| !table.rows.is_empty())
        .collect()
}
