//! The tables of a report, as rows of text for the terminal and the page alike.

use super::analysis::{Analysis, Selection};
use super::statistics::{SpeedUp, median, quantile};
use super::units::{duration, ratio, thousands};
use crate::compare::{Record, Status};
use crate::text::plural;

pub struct Table {
    pub caption: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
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
    let goal =
        if options.mode == crate::compare::Mode::Unique { "proof of uniqueness" } else { "first solution" };
    let caption = format!(
        "{}{copies}, {goal}, limit {} each",
        plural(selection.puzzles().count(), "puzzle"),
        duration(analysis.limit())
    );
    let count = |engine, status| selection.records(engine).filter(|record| record.status == status).count();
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

fn median_of(selection: &Selection, engine: usize, value: impl Fn(&Record) -> Option<f64>) -> Option<f64> {
    median(selection.records(engine).filter(|record| record.status.is_finished()).filter_map(value))
}

pub fn formulas(selection: &Selection) -> Table {
    let headings = ["encode", "load", "solve", "variables", "clauses", "settled by reduction"];
    by_engine(selection, "SAT, taken apart: medians of the finished runs".into(), &headings, |engine| {
        let time = |value: fn(&Record) -> Option<f64>| median_of(selection, engine, value).map(duration);
        let size = |value: fn(&Record) -> Option<u64>| {
            median_of(selection, engine, |record| value(record).map(|size| size as f64)).map(thousands)
        };
        let settled = selection.records(engine).filter(|record| record.settled_by_reduction).count();
        vec![
            time(|record| record.encode_seconds),
            time(|record| record.load_seconds),
            time(|record| record.solve_seconds),
            size(|record| record.variables),
            size(|record| record.clauses),
            (settled > 0).then(|| settled.to_string()),
        ]
    })
}

pub fn counters(selection: &Selection) -> Table {
    let names = crate::search::Counters::default().named().map(|(name, _)| name);
    by_engine(selection, "Work: medians of the finished runs".into(), &names, |engine| {
        let counter = |position: usize| {
            median_of(selection, engine, |record| {
                record.counters.named()[position].1.map(|count| count as f64)
            })
        };
        (0..names.len()).map(|position| counter(position).map(thousands)).collect()
    })
}

pub fn luck(selection: &Selection) -> Table {
    let caption = "Luck: the slowest shuffle of a puzzle against its fastest".into();
    by_engine(selection, caption, &["median", "95%", "worst"], |engine| {
        let spread = |copies: &[&super::analysis::Row]| {
            let costs = || copies.iter().filter_map(|row| selection.analysis.cost(row, engine));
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

pub fn terminal_tables(analysis: &Analysis) -> String {
    let all = analysis.all();
    let tables = [times(&all), formulas(&all), counters(&all), luck(&all)]
        .into_iter()
        .filter(|table| !table.rows.is_empty());
    tables
        .map(|table| format!("{}\n{}\n", table.caption, plain_table(&table.header, table.rows)))
        .collect::<Vec<_>>()
        .join("\n")
}

/// Rows under a header: the first column to the left, and the rest, being numbers, to the right.
pub fn plain_table(header: &[impl ToString], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = comfy_table::Table::new();
    table
        .load_style(comfy_table::presets::NOTHING)
        .set_header(header.iter().map(ToString::to_string))
        .add_rows(rows);
    for (position, column) in table.column_iter_mut().enumerate() {
        if position == 0 {
            column.set_padding((0, 1));
        } else {
            column.set_cell_alignment(comfy_table::CellAlignment::Right);
        }
    }
    table.trim_fmt()
}
