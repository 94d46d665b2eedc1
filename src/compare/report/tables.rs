//! The tables of a report, as rows of text for the terminal and the page alike.

use std::fmt;

use strum::VariantArray;

use super::analysis::{Analysis, Row};
use super::contest::Contest;
use super::duel::Duel;
use super::phrases::terms;
use super::runs::Measure;
use super::selection::Selection;
use super::statistics::{Estimate, median, quantile};
use crate::base::wording::{duration, plain_table, ratio, thousands};
use crate::compare::Status;
use crate::solve::grade::Grade;

/// One table of a report. It displays as plain text.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Table {
    /// What it shows.
    pub caption: String,
    /// The columns' headings.
    pub header: Vec<String>,
    /// A row for each engine, or for each set.
    pub rows: Vec<Vec<String>>,
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}\n{}",
            self.caption,
            plain_table(&self.header, self.rows.clone())
        )
    }
}

/// What an engine lacks. It is not 0.
const ABSENT: &str = "-";

/// A row for each engine, and one for the best of them all.
fn by_engine(
    selection: &Selection,
    caption: String,
    headings: &[impl AsRef<str>],
    values: impl Fn(usize) -> Vec<Option<String>>,
) -> Table {
    let rows = engines(selection)
        .into_iter()
        .map(|engine| (selection.analysis.name(engine).into(), values(engine)));
    table(caption, "engine", headings, rows.collect())
}

fn engines(selection: &Selection) -> Vec<usize> {
    let count = selection.analysis.engines().len();
    (0..count)
        .chain((count > 1).then(|| selection.analysis.best_of_all()))
        .collect()
}

/// Leaves out the rows and the columns that have no value.
pub fn table(
    caption: String,
    corner: &str,
    headings: &[impl AsRef<str>],
    mut rows: Vec<(String, Vec<Option<String>>)>,
) -> Table {
    rows.retain(|(_, values)| values.iter().any(Option::is_some));
    let shown: Vec<usize> = (0..headings.len())
        .filter(|&column| rows.iter().any(|(_, values)| values[column].is_some()))
        .collect();
    let cells = |values: &[Option<String>]| {
        Vec::from_iter(
            shown
                .iter()
                .map(|&column| values[column].clone().unwrap_or(ABSENT.into())),
        )
    };
    Table {
        caption,
        header: std::iter::once(corner)
            .chain(shown.iter().map(|&column| headings[column].as_ref()))
            .map(String::from)
            .collect(),
        rows: rows
            .iter()
            .map(|(name, values)| [vec![name.to_string()], cells(values)].concat())
            .collect(),
    }
}

pub fn time_or_no_answer(seconds: f64) -> String {
    if seconds.is_finite() {
        duration(seconds)
    } else {
        "no answer".into()
    }
}

/// The engine's PAR-2, with the number of its unfinished runs in square brackets.
pub fn mean_time(set: &Selection, engine: usize) -> Option<String> {
    let par2 = duration(set.par2(engine)?);
    Some(match set.unfinished(engine) {
        0 => par2,
        unfinished => format!("{par2} [{unfinished}]"),
    })
}

pub fn times(selection: &Selection) -> Table {
    use Status::{Crashed, GaveUp, Solved, Unsolvable, Unsupported, Wrong};
    let options = &selection.analysis.header.options;
    let caption = format!(
        "{}; PAR-2 is the mean, with an unfinished run as twice the limit",
        terms(selection)
    );
    let count = |engine, status| {
        selection
            .runs(engine)
            .filter(|run| run.status == status)
            .count()
    };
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
        "alone",
    ];
    by_engine(selection, caption, &headings, |engine| {
        let counts = statuses
            .iter()
            .zip(is_shown)
            .map(|(&status, is_shown)| is_shown.then(|| count(engine, status).to_string()));
        let times = || selection.times(engine);
        let times = [
            median(times()),
            quantile(times(), 0.95),
            quantile(times(), 1.0),
            selection.par2(engine),
        ]
        .map(|time| time.map(time_or_no_answer));
        let alone = Some(selection.alone(engine).count()).filter(|&alone| alone > 0);
        counts
            .chain(times)
            .chain([alone.map(|alone| alone.to_string())])
            .collect()
    })
}

/// The first engine that took part.
fn baseline(selection: &Selection) -> Option<usize> {
    (0..selection.analysis.engines().len()).find(|&engine| selection.times(engine).next().is_some())
}

const AGAINST_BASELINE: [&str; 2] = ["both finish", "speed-up on those (95%)"];

fn against_baseline(selection: &Selection, engine: usize) -> [Option<String>; 2] {
    match baseline(selection).filter(|_| selection.analysis.engines().len() > 1) {
        Some(baseline) if baseline == engine => [None, Some("baseline".into())],
        Some(baseline) if selection.times(engine).next().is_some() => [
            Some(selection.both_finish(engine, baseline).to_string()),
            selection.speed_up(engine, baseline).map(Estimate::times),
        ],
        _ => [None, None],
    }
}

pub fn intervals(selection: &Selection) -> Table {
    let headings = [&["PAR-2, 95% interval"], &AGAINST_BASELINE[..]].concat();
    by_engine(
        selection,
        "How sure, and how much faster than the baseline".into(),
        &headings,
        |engine| {
            let interval = selection
                .par2_interval(engine)
                .map(|(low, high)| format!("{} to {}", duration(low), duration(high)));
            [interval]
                .into_iter()
                .chain(against_baseline(selection, engine))
                .collect()
        },
    )
}

pub fn sooner(selection: &Selection) -> Option<Table> {
    let sooner = selection.sooner(&engines(selection))?;
    let headings = [["finished", "PAR-2"], AGAINST_BASELINE].concat();
    Some(by_engine(
        &sooner,
        format!("Had the limit been {}", duration(sooner.limit)),
        &headings,
        |engine| {
            let par2 = sooner.par2(engine);
            [
                par2.map(|_| sooner.finished(engine).to_string()),
                par2.map(duration),
            ]
            .into_iter()
            .chain(against_baseline(&sooner, engine))
            .collect()
        },
    ))
}

/// The figures of the answer, and of each finding on a set.
pub fn duels(analysis: &Analysis) -> Table {
    let sooner = format!("at {}", duration(Selection::all(analysis).shorter_limit()));
    let headings = [
        "finished",
        "PAR-2",
        "faster on",
        "lead by PAR-2",
        &sooner,
        "neither finishes",
        "both finish",
        "speed-up on those",
    ];
    let rows_of = |duel: Duel| {
        let Duel {
            ref set,
            winner,
            loser,
            lead,
        } = duel;
        let own = |engine, rival| {
            let figures = [
                set.finished(engine).to_string(),
                set.par2(engine).map(duration).unwrap_or_default(),
                set.wins(engine, rival).to_string(),
            ];
            (
                format!("{}: {}", set.name, analysis.name(engine)),
                Vec::from(figures.map(Some)),
            )
        };
        let [mut first, mut second] = [own(winner, loser), own(loser, winner)];
        first.1.extend([
            Some(lead.times()),
            set.sooner(&duel.engines())
                .and_then(|sooner| sooner.lead(winner, loser))
                .map(Estimate::times),
            Some(set.neither_finishes(winner, loser))
                .filter(|&count| count > 0)
                .map(|count| count.to_string()),
            Some(set.both_finish(winner, loser).to_string()),
            set.speed_up(winner, loser).map(Estimate::times),
        ]);
        second.1.resize(headings.len(), None);
        [first, second]
    };
    let rows = Contest::each(analysis)
        .into_iter()
        .filter_map(|contest| contest.duel)
        .flat_map(rows_of)
        .collect();
    table(
        "Head to head: the winner, then the loser".into(),
        "set: engine",
        &headings,
        rows,
    )
}

/// A column for each part: its PAR-2, and how many runs did not finish.
fn by_part(whole: &Selection, caption: &str, parts: &[(String, Selection)]) -> Table {
    let headings = Vec::from_iter(
        parts
            .iter()
            .map(|(name, part)| format!("{name} ({})", part.rows.len())),
    );
    by_engine(
        whole,
        format!("{caption}: PAR-2, with the unfinished runs in brackets"),
        &headings,
        |engine| {
            parts
                .iter()
                .map(|(_, part)| mean_time(part, engine))
                .collect()
        },
    )
}

pub fn by_set(analysis: &Analysis) -> Option<Table> {
    let parts = Vec::from_iter(
        Selection::sets(analysis)
            .into_iter()
            .map(|set| (set.name.clone(), set)),
    );
    (parts.len() > 1).then(|| by_part(&Selection::all(analysis), "By set", &parts))
}

pub fn by_grade(all: &Selection) -> Option<Table> {
    let grades = Grade::VARIANTS.iter().map(|&grade| {
        (
            grade.to_string(),
            all.only(|row| all.analysis.grade(row) == Some(grade)),
        )
    });
    let parts = Vec::from_iter(grades.filter(|(_, part)| !part.rows.is_empty()));
    (parts.len() > 1).then(|| by_part(all, "By grade", &parts))
}

pub fn by_fill(sweep: &Selection) -> Table {
    by_part(
        sweep,
        &sweep.name,
        &Vec::from_iter(
            sweep
                .by_fill()
                .into_iter()
                .map(|(fill, part)| (format!("{fill}%"), part)),
        ),
    )
}

pub fn seeds(selection: &Selection) -> Table {
    let (seeds, headings) = (
        selection.by_seed(),
        [
            "fewest finished",
            "most finished",
            "lowest PAR-2",
            "median",
            "highest",
        ],
    );
    by_engine(
        selection,
        "Seeds: the best and worst for each engine whose runs they changed".into(),
        &headings,
        |engine| {
            let seeds = if selection.varies_with_seed(engine) {
                &seeds[..]
            } else {
                &[]
            };
            let par2s = || seeds.iter().filter_map(|seed| seed.par2(engine));
            let finished = || {
                seeds
                    .iter()
                    .filter(|seed| seed.par2(engine).is_some())
                    .map(|seed| seed.finished(engine))
            };
            let counts = [finished().min(), finished().max()]
                .map(|count| count.map(|count| count.to_string()));
            let times = [
                quantile(par2s(), 0.0),
                median(par2s()),
                quantile(par2s(), 1.0),
            ]
            .map(|time| time.map(duration));
            counts.into_iter().chain(times).collect()
        },
    )
}

fn median_of(selection: &Selection, engine: usize, measure: Measure) -> Option<f64> {
    median(
        selection
            .runs(engine)
            .filter(|run| run.status.is_finished())
            .filter_map(|run| run.value(measure)),
    )
}

pub fn formulas(selection: &Selection) -> Table {
    let headings = [
        "encode",
        "load",
        "solve",
        "variables",
        "clauses",
        "settled by reduction",
    ];
    by_engine(
        selection,
        "SAT, taken apart: medians of the finished runs".into(),
        &headings,
        |engine| {
            let times =
                Measure::PHASES.map(|phase| median_of(selection, engine, phase).map(duration));
            let sizes = [Measure::Variables, Measure::Clauses]
                .map(|size| median_of(selection, engine, size).map(thousands));
            let settled = selection
                .runs(engine)
                .filter_map(|run| run.value(Measure::Settled))
                .count();
            times
                .into_iter()
                .chain(sizes)
                .chain([(settled > 0).then(|| settled.to_string())])
                .collect()
        },
    )
}

pub fn counters(selection: &Selection) -> Table {
    let names = Measure::COUNTERS.map(|counter| counter.to_string());
    by_engine(
        selection,
        "Work: medians of the finished runs".into(),
        &names,
        |engine| {
            Measure::COUNTERS
                .map(|counter| median_of(selection, engine, counter).map(thousands))
                .to_vec()
        },
    )
}

pub fn luck(selection: &Selection) -> Table {
    let caption = "Luck: the slowest shuffle or seed of a puzzle against its fastest".into();
    by_engine(selection, caption, &["median", "95%", "worst"], |engine| {
        let analysis = selection.analysis;
        let can_vary = analysis.header.options.shuffles > 0 || selection.varies_with_seed(engine);
        let spread = |rows: &[Row]| {
            // A seed that changed nothing only repeats the first.
            let first_seed = analysis.instance(rows[0]).trial;
            let seeds_count = selection.puzzle_varies_with_seed(rows, engine);
            let distinct = rows
                .iter()
                .filter(|&&row| seeds_count || analysis.instance(row).trial == first_seed);
            let costs = || {
                distinct
                    .clone()
                    .filter_map(|&row| selection.cost(row, engine))
            };
            Some(quantile(costs(), 1.0)? / quantile(costs(), 0.0)?)
                .filter(|_| rows.len() > 1 && can_vary)
        };
        let spreads = || selection.puzzles().filter_map(spread);
        [
            median(spreads()),
            quantile(spreads(), 0.95),
            quantile(spreads(), 1.0),
        ]
        .map(|spread| spread.map(|spread| format!("{}×", ratio(spread))))
        .to_vec()
    })
}

/// Those for a terminal, less any that are empty.
pub fn overall(analysis: &Analysis) -> Vec<Table> {
    let all = Selection::all(analysis);
    if all.rows.is_empty() {
        return Vec::new();
    }
    let tables = [times(&all), intervals(&all)]
        .into_iter()
        .chain(sooner(&all))
        .chain(by_set(analysis));
    tables
        .chain([seeds(&all), formulas(&all), counters(&all), luck(&all)])
        .filter(|table| !table.rows.is_empty())
        .collect()
}
