//! The short form of a report: after the answer, one table, and whatever a reader must not miss.

use super::analysis::Analysis;
use super::contest::Contest;
use super::phrases::{share, terms};
use super::selection::{MOST_SETS, Selection};
use super::statistics::median;
use super::table::{Draft, Table};
use super::{tables, warnings};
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
        let has_both_sides = contests
            .iter()
            .any(|contest| contest.duel_of_sides().is_some());
        let mut shown_engines = analysis.every_engine();
        let table = match contests.len() {
            2.. if has_both_sides => {
                let columns = Column::choose(analysis);
                shown_engines = columns.iter().filter_map(Column::engine).collect();
                by_contest(&all, &contests, &columns)
            }
            2..=MOST_SETS => engines_on_each(&all, &contests),
            sets => by_engine(&all, sets),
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
        let mut columns = Vec::from(Approach::SIDES.map(Self::BestOf));
        for engine in analysis.engines_of(&[Approach::Neither, Approach::Both]) {
            columns.push(Self::Engine(engine));
        }
        columns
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
            Self::BestOf(side) => contest.set.best_of_side(side),
        }
    }
}

const UNFINISHED: &str =
    "A number in square brackets counts unfinished runs, each taken as twice the limit (PAR-2).";

fn mean_time_caption(all: &Selection) -> String {
    format!("Mean time for a {}: {}.", all.analysis.noun(), terms(all))
}

/// A row for each set, with its winner.
fn by_contest(all: &Selection, contests: &[Contest], columns: &[Column]) -> Table {
    let shown = &contests[..contests.len().min(MOST_SETS)];
    let mut has_unfinished = false;
    let mut has_interval = false;
    let mut a_row_defeats_both = false;
    for contest in shown {
        for column in columns {
            if let Some(engine) = column.engine_in(contest) {
                has_unfinished |= contest.set.unfinished(engine) > 0;
            }
        }
        if let Some(duel) = contest.duel_of_sides() {
            has_interval |= duel.lead.interval.is_some();
            a_row_defeats_both |= duel.set.neither_finishes(duel.winner, duel.loser) > 0;
        }
    }

    let mut draft = Draft::new("set", &[&format!("{}s", all.analysis.noun())]);
    for column in columns {
        draft.add_heading(&column.heading(all.analysis));
    }
    draft.add_heading("winner");
    draft.add_heading(if has_interval {
        "lead (95% interval)"
    } else {
        "lead"
    });
    for contest in shown {
        draft.add_row(&contest.set.name, contest_values(contest, columns));
    }

    let mut caption = mean_time_caption(all);
    if has_unfinished {
        caption += &format!("\n{UNFINISHED}");
    }
    if a_row_defeats_both {
        caption += " A lead leaves out those that neither side finished.";
    }
    if shown.len() < contests.len() {
        caption += &format!(
            "\nThese are the first {} of the {} sets.",
            shown.len(),
            contests.len()
        );
    }
    draft.finish(&caption)
}

/// The number of puzzles, a time for each column, the winner and the lead.
fn contest_values(contest: &Contest, columns: &[Column]) -> Vec<Option<String>> {
    let mut values = vec![Some(contest.set.puzzles().len().to_string())];
    for column in columns {
        let engine = column.engine_in(contest);
        values.push(engine.and_then(|engine| tables::mean_time(&contest.set, engine)));
    }
    if let Some(duel) = contest.duel_of_sides() {
        let winner = match duel.sure_winner() {
            Some(side) => side.to_string(),
            None => "unclear".into(),
        };
        values.push(Some(winner));
        if !duel.neither_finishes_any() {
            values.push(Some(duel.lead.as_factor()));
        }
    }
    values
}

/// A row for each engine, and a column for each set.
fn engines_on_each(all: &Selection, contests: &[Contest]) -> Table {
    let mut caption = mean_time_caption(all);
    let mut engines = all.analysis.every_engine();
    keep_fastest(all, &mut engines, &mut caption);
    if engines.iter().any(|&engine| all.unfinished(engine) > 0) {
        caption += &format!("\n{UNFINISHED}");
    }
    let mut draft = Draft::new("engine", &[]);
    for contest in contests {
        draft.add_heading(&contest.set.name);
    }
    for engine in engines {
        let mut values = Vec::new();
        for contest in contests {
            values.push(tables::mean_time(&contest.set, engine));
        }
        draft.add_row(all.analysis.name(engine), values);
    }
    draft.finish(&caption)
}

/// A row for each engine that took part.
fn by_engine(all: &Selection, sets: usize) -> Table {
    let analysis = all.analysis;
    let pooled = if sets > 1 {
        format!(", over all {sets} sets together")
    } else {
        String::new()
    };
    let mut caption = format!("Time for a {}{pooled}: {}.", analysis.noun(), terms(all));
    let mut engines = analysis.every_engine();
    engines.retain(|&engine| all.took_part(engine));
    keep_fastest(all, &mut engines, &mut caption);
    if engines.iter().any(|&engine| all.unfinished(engine) > 0) {
        caption += "\nThe mean takes an unfinished run as twice the limit (PAR-2).";
    }
    let mut draft = Draft::new("engine", &["side", "finished", "median", "mean"]);
    for engine in engines {
        let approach = analysis.approach(engine);
        let has_side = Approach::SIDES.contains(&approach) && !analysis.is_of_formulas();
        let values = vec![
            has_side.then(|| approach.to_string()),
            Some(share(all, engine)),
            median(&all.times(engine)).map(tables::time_or_no_answer),
            all.par2(engine).map(duration),
        ];
        draft.add_row(analysis.name(engine), values);
    }
    draft.finish(&caption)
}

/// If the engines are too many for a row each, keeps the fastest and says so in the caption.
fn keep_fastest(all: &Selection, engines: &mut Vec<usize>, caption: &mut String) {
    if engines.len() <= MOST_ENGINE_ROWS {
        return;
    }
    *caption += &format!(
        "\nThese are the {MOST_ENGINE_ROWS} fastest of the {} engines.",
        engines.len()
    );
    let par2 = |&engine: &usize| all.par2(engine).unwrap_or(f64::INFINITY);
    engines.sort_by(|a, b| par2(a).total_cmp(&par2(b)));
    engines.truncate(MOST_ENGINE_ROWS);
}
