//! The short form of a report: after the answer, one table, and whatever a reader must not miss.

use super::analysis::Analysis;
use super::contest::Contest;
use super::duel::Duel;
use super::phrases::{share, terms};
use super::selection::{MOST_SETS, Selection};
use super::statistics::median;
use super::tables::{self, Table};
use super::warnings;
use crate::base::wording::duration;
use crate::compare::Approach;

/// Up to this many engines each get a column. Of more, each side shows only its best.
const MOST_ENGINE_COLUMNS: usize = 4;

/// Of more engines than this, the short form has rows only for the fastest.
const MOST_ENGINE_ROWS: usize = 14;

pub struct Summary {
    pub table: Table,
    pub notes: Vec<String>,
}

impl Summary {
    pub fn new(analysis: &Analysis) -> Self {
        let all = Selection::all(analysis);
        let contests = Contest::each(analysis);
        let every_engine = Vec::from_iter(0..analysis.engines().len());
        let has_both_sides = contests
            .iter()
            .any(|contest| contest.duel_of_sides().is_some());
        let (table, shown_engines) = match contests.len() {
            2.. if has_both_sides => {
                let columns = Column::choose(analysis);
                (
                    by_contest(&all, &contests, &columns),
                    columns.iter().filter_map(Column::engine).collect(),
                )
            }
            2..=MOST_SETS => (engines_on_each(&all, &contests), every_engine),
            sets => (by_engine(&all, sets), every_engine),
        };
        let mut notes = warnings::warnings(analysis);
        notes.extend(warnings::unsupported(analysis, &shown_engines));
        Self { table, notes }
    }
}

/// What a column of times is about.
enum Column {
    Engine(usize),
    BestOf(Approach),
}

impl Column {
    fn choose(analysis: &Analysis) -> Vec<Self> {
        let count = analysis.engines().len();
        if count <= MOST_ENGINE_COLUMNS {
            return (0..count).map(Self::Engine).collect();
        }
        let on_neither_side = analysis.engines_of(&[Approach::Neither, Approach::Both]);
        Approach::SIDES
            .map(Self::BestOf)
            .into_iter()
            .chain(on_neither_side.into_iter().map(Self::Engine))
            .collect()
    }

    fn engine(&self) -> Option<usize> {
        match *self {
            Self::Engine(engine) => Some(engine),
            Self::BestOf(_) => None,
        }
    }

    fn heading(&self, analysis: &Analysis) -> String {
        match *self {
            Self::Engine(engine) => analysis.name(engine).into(),
            Self::BestOf(side) => format!("best {side}"),
        }
    }

    fn engine_in(&self, contest: &Contest) -> Option<usize> {
        match *self {
            Self::Engine(engine) => Some(engine),
            Self::BestOf(side) => contest.best_of(side),
        }
    }
}

const UNFINISHED: &str =
    "A number in square brackets counts unfinished runs, each taken as twice the limit (PAR-2).";

/// A row for each set, with its winner.
fn by_contest(all: &Selection, contests: &[Contest], columns: &[Column]) -> Table {
    let shown = &contests[..contests.len().min(MOST_SETS)];
    let row = |contest: &Contest| {
        let mut cells = vec![Some(contest.set.puzzles().count().to_string())];
        cells.extend(
            columns
                .iter()
                .map(|column| tables::mean_time(&contest.set, column.engine_in(contest)?)),
        );
        let duel = contest.duel_of_sides();
        cells.push(duel.map(|duel| {
            duel.sure_winner()
                .map_or("unclear".into(), |side| side.to_string())
        }));
        cells.push(
            duel.filter(|duel| !duel.neither_finishes_any())
                .map(|duel| duel.lead.times()),
        );
        (contest.set.name.clone(), cells)
    };
    let mut headings = vec!["puzzles".to_string()];
    headings.extend(columns.iter().map(|column| column.heading(all.analysis)));
    let has_interval = |contest: &Contest| {
        contest
            .duel_of_sides()
            .is_some_and(|duel| duel.lead.interval.is_some())
    };
    let lead = if shown.iter().any(has_interval) {
        "lead (95% interval)"
    } else {
        "lead"
    };
    headings.extend(["winner".into(), lead.into()]);

    let mut caption = format!("Mean time for a puzzle: {}.", terms(all));
    let has_unfinished = |contest: &Contest| {
        let mut engines = columns
            .iter()
            .filter_map(|column| column.engine_in(contest));
        engines.any(|engine| contest.set.unfinished(engine) > 0)
    };
    if shown.iter().any(has_unfinished) {
        caption += &format!("\n{UNFINISHED}");
    }
    let defeats_both = |duel: &Duel| duel.set.neither_finishes(duel.winner, duel.loser) > 0;
    if shown
        .iter()
        .filter_map(Contest::duel_of_sides)
        .any(defeats_both)
    {
        caption += " A lead leaves out those that neither side finished.";
    }
    if shown.len() < contests.len() {
        caption += &format!(
            "\nThese are the first {} of the {} sets.",
            shown.len(),
            contests.len()
        );
    }
    tables::table(caption, "set", &headings, shown.iter().map(row).collect())
}

/// A row for each engine, and a column for each set.
fn engines_on_each(all: &Selection, contests: &[Contest]) -> Table {
    let mut caption = format!("Mean time for a puzzle: {}.", terms(all));
    let engines = fastest(
        all,
        (0..all.analysis.engines().len()).collect(),
        &mut caption,
    )
    .into_iter();
    if engines.clone().any(|engine| all.unfinished(engine) > 0) {
        caption += &format!("\n{UNFINISHED}");
    }
    let headings = Vec::from_iter(contests.iter().map(|contest| &contest.set.name));
    let row = |engine| {
        let cells = contests
            .iter()
            .map(|contest| tables::mean_time(&contest.set, engine));
        (all.analysis.name(engine).into(), cells.collect())
    };
    tables::table(caption, "engine", &headings, engines.map(row).collect())
}

/// A row for each engine that took part.
fn by_engine(all: &Selection, sets: usize) -> Table {
    let analysis = all.analysis;
    let pooled = if sets > 1 {
        format!(", over all {sets} sets together")
    } else {
        String::new()
    };
    let mut caption = format!("Time for a puzzle{pooled}: {}.", terms(all));
    let took_part =
        (0..analysis.engines().len()).filter(|&engine| all.times(engine).next().is_some());
    let engines = fastest(all, took_part.collect(), &mut caption).into_iter();
    if engines.clone().any(|engine| all.unfinished(engine) > 0) {
        caption += "\nThe mean takes an unfinished run as twice the limit (PAR-2).";
    }
    let row = |engine| {
        let approach = analysis.approach(engine);
        let cells = vec![
            Approach::SIDES
                .contains(&approach)
                .then(|| approach.to_string()),
            Some(share(all, engine)),
            median(all.times(engine)).map(tables::time_or_no_answer),
            all.par2(engine).map(duration),
        ];
        (analysis.name(engine).into(), cells)
    };
    tables::table(
        caption,
        "engine",
        &["side", "finished", "median", "mean"],
        engines.map(row).collect(),
    )
}

/// As many of the engines as get a row. If that is not all, the caption says so.
fn fastest(all: &Selection, mut engines: Vec<usize>, caption: &mut String) -> Vec<usize> {
    if engines.len() > MOST_ENGINE_ROWS {
        *caption += &format!(
            "\nThese are the {MOST_ENGINE_ROWS} fastest of the {} engines.",
            engines.len()
        );
        let mean = |&engine: &usize| all.par2(engine).unwrap_or(f64::INFINITY);
        engines.sort_by(|a, b| mean(a).total_cmp(&mean(b)));
        engines.truncate(MOST_ENGINE_ROWS);
    }
    engines
}
