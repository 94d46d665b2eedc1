//! Records arranged for questions: a row for each puzzle, with a column for each engine.

use std::collections::{BTreeMap, HashMap};

use super::statistics::{SpeedUp, mean};
use crate::compare::{Header, Record, Results, Status};

/// No clock here resolves less, and a time of 0 has no logarithm.
const SHORTEST_TIME: f64 = 5e-8;

pub struct Analysis<'a> {
    pub header: &'a Header,
    /// In input order, each shuffled copy after its original.
    pub rows: Vec<Row<'a>>,
}

pub struct Row<'a> {
    /// Any of the records, for what they have in common.
    pub case: &'a Record,
    pub by_engine: Vec<Option<&'a Record>>,
}

/// Some of the rows, in order.
#[derive(Clone)]
pub struct Selection<'a> {
    pub name: &'a str,
    pub analysis: &'a Analysis<'a>,
    pub rows: Vec<&'a Row<'a>>,
}

impl<'a> Analysis<'a> {
    pub fn new(results: &'a Results) -> Self {
        let engines = &results.header.options.engines;
        let mut rows = BTreeMap::new();
        for record in &results.records {
            let row = rows
                .entry((record.index, record.shuffle))
                .or_insert_with(|| Row { case: record, by_engine: vec![None; engines.len()] });
            if let Some(engine) = engines.iter().position(|engine| *engine == record.engine) {
                row.by_engine[engine] = Some(record);
            }
        }
        Self { header: &results.header, rows: rows.into_values().collect() }
    }

    pub fn engines(&self) -> &'a [String] {
        &self.header.options.engines
    }

    pub fn limit(&self) -> f64 {
        self.header.options.timeout_seconds.max(SHORTEST_TIME)
    }

    pub fn sat_engines(&self) -> Vec<usize> {
        (0..self.engines().len())
            .filter(|&engine| self.engines()[engine].split(':').next() == Some("sat"))
            .collect()
    }

    /// `auto` is neither direct nor SAT, as it uses both.
    pub fn direct_engines(&self) -> Vec<usize> {
        let sat = self.sat_engines();
        (0..self.engines().len())
            .filter(|engine| !sat.contains(engine) && self.engines()[*engine] != "auto")
            .collect()
    }

    /// A run's time; infinite if it did not finish, and none if the engine could not take part.
    pub fn time(record: &Record) -> Option<f64> {
        match record.status {
            Status::Unsupported => None,
            status if status.is_finished() => Some(record.seconds?.max(SHORTEST_TIME)),
            _ => Some(f64::INFINITY),
        }
    }

    /// The PAR-2 cost: an unfinished run counts as twice the time limit.
    pub fn cost(&self, row: &Row, engine: usize) -> Option<f64> {
        Self::time(row.by_engine[engine]?).map(|time| time.min(2.0 * self.limit()))
    }

    pub fn all(&'a self) -> Selection<'a> {
        Selection { name: "all puzzles", analysis: self, rows: self.rows.iter().collect() }
    }

    pub fn sets(&'a self) -> Vec<Selection<'a>> {
        let (mut sets, mut positions) = (Vec::new(), HashMap::new());
        for row in &self.rows {
            let position = *positions.entry(&row.case.set).or_insert_with(|| {
                sets.push(Selection { name: &row.case.set, analysis: self, rows: Vec::new() });
                sets.len() - 1
            });
            sets[position].rows.push(row);
        }
        sets
    }

    /// The generated puzzles, by side.
    pub fn sweeps(&'a self) -> Vec<Selection<'a>> {
        let mut sweeps: Vec<Selection> =
            self.sets().into_iter().filter(|set| set.rows[0].case.fill.is_some()).collect();
        sweeps.sort_by_key(|sweep| sweep.rows[0].case.side);
        sweeps
    }
}

impl<'a> Selection<'a> {
    pub fn records(&self, engine: usize) -> impl Iterator<Item = &'a Record> {
        self.rows.iter().filter_map(move |row| row.by_engine[engine])
    }

    pub fn times(&self, engine: usize) -> impl Iterator<Item = f64> {
        self.records(engine).filter_map(Analysis::time)
    }

    pub fn par2(&self, engine: usize) -> Option<f64> {
        mean(self.rows.iter().filter_map(|row| self.analysis.cost(row, engine)))
    }

    /// The one with the lowest PAR-2, of those that took part on every puzzle here.
    pub fn best_of(&self, engines: &[usize]) -> Option<usize> {
        let eligible = engines
            .iter()
            .filter(|&&engine| self.records(engine).all(|record| record.status != Status::Unsupported));
        eligible
            .filter_map(|&engine| Some((engine, self.par2(engine)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(engine, _)| engine)
    }

    /// The rows of each puzzle: its original and its shuffled copies.
    pub fn puzzles(&self) -> impl Iterator<Item = &[&'a Row<'a>]> {
        self.rows.chunk_by(|a, b| a.case.index == b.case.index)
    }

    /// Copies of a puzzle are not independent of it, so together they count as one observation.
    pub fn speed_up(&self, engine: usize, baseline: usize) -> Option<SpeedUp> {
        // A run that was wrong, stuck or out of steps says nothing about speed.
        let is_timed = |record: &Record| {
            record.status.is_finished()
                || (record.status == Status::GaveUp && record.seconds >= Some(self.analysis.limit()))
        };
        let cost = |row: &Row, engine: usize| {
            self.analysis.cost(row, engine).filter(|_| row.by_engine[engine].is_some_and(is_timed))
        };
        let logarithm = |row: &&Row| Some((cost(row, baseline)? / cost(row, engine)?).ln());
        let by_puzzle: Vec<f64> =
            self.puzzles().filter_map(|copies| mean(copies.iter().filter_map(logarithm))).collect();
        SpeedUp::of(&by_puzzle, self.analysis.header.options.seed)
    }

    /// A sweep's rows at each fill, ascending.
    pub fn by_fill(&self) -> Vec<(f64, Self)> {
        let fill = |row: &Row| row.case.fill.unwrap_or_default();
        let mut rows = self.rows.clone();
        rows.sort_by(|a, b| fill(a).total_cmp(&fill(b)));
        rows.chunk_by(|a, b| fill(a) == fill(b))
            .map(|rows| (fill(rows[0]), Self { rows: rows.to_vec(), ..*self }))
            .collect()
    }
}
