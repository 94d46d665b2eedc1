//! Records arranged for questions: a row for each puzzle, with a column for each engine.

use std::collections::HashMap;

use super::runs::{Measure, Run, Runs};
use super::statistics::{SpeedUp, mean};
use crate::compare::{Header, Instance, Record, Results, Status};

/// No clock here resolves less, and a time of 0 has no logarithm.
const SHORTEST_TIME: f64 = 5e-8;

#[derive(Debug)]
pub struct Analysis<'a> {
    pub results: &'a Results,
    pub header: &'a Header,
    /// By row: in input order, each shuffled copy after its original.
    instances: Vec<Instance>,
    stretches: Vec<Stretch>,
    by_engine: Vec<Runs>,
}

/// A puzzle, or a shuffled copy of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row(u32);

/// What neighbouring rows have in common.
#[derive(Debug)]
pub struct Stretch {
    first: usize,
    set: String,
    pub side: usize,
    pub fill: Option<f64>,
}

/// Some of the rows, in order.
#[derive(Clone)]
pub struct Selection<'a> {
    pub name: &'a str,
    pub analysis: &'a Analysis<'a>,
    pub rows: Vec<Row>,
}

/// The two sides of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Approach {
    Sat,
    Direct,
}

impl Approach {
    /// A stored record has only its engine's name. `auto` is on neither side, as it uses both.
    fn of(engine: &str) -> Option<Self> {
        match engine.split(':').next() {
            Some("sat") => Some(Self::Sat),
            Some("auto") => None,
            _ => Some(Self::Direct),
        }
    }
}

impl<'a> Analysis<'a> {
    pub fn new(results: &'a Results) -> Self {
        let (header, mut instances, mut stretches) = (results.header(), Vec::new(), Vec::<Stretch>::new());
        let mut by_engine = vec![Runs::default(); header.options.engines.len()];
        for record in results.records() {
            if instances.last() != Some(&record.instance()) {
                let Record { ref set, side, fill, .. } = record;
                if stretches.last().is_none_or(|last| (&last.set, last.side, last.fill) != (set, side, fill))
                {
                    stretches.push(Stretch { first: instances.len(), set: set.clone(), side, fill });
                }
                instances.push(record.instance());
            }
            if let Some(engine) = header.options.engines.iter().position(|engine| *engine == record.engine) {
                by_engine[engine].push(instances.len() - 1, &record);
            }
        }
        Self { results, header, instances, stretches, by_engine }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row> + use<> {
        (0..self.instances.len() as u32).map(Row)
    }

    pub fn instance(&self, row: Row) -> Instance {
        self.instances[row.0 as usize]
    }

    pub fn stretch(&self, row: Row) -> &Stretch {
        &self.stretches[self.stretches.partition_point(|stretch| stretch.first <= row.0 as usize) - 1]
    }

    pub fn run(&self, row: Row, engine: usize) -> Option<Run<'_>> {
        self.by_engine[engine].get(row.0 as usize)
    }

    /// The whole record, for its words. It is slow to fetch.
    pub fn record(&self, row: Row, engine: usize) -> Option<Record> {
        self.results.get(self.instance(row), engine)
    }

    pub fn engines(&self) -> &'a [String] {
        &self.header.options.engines
    }

    pub fn limit(&self) -> f64 {
        self.header.options.timeout_seconds.max(SHORTEST_TIME)
    }

    pub fn engines_of(&self, approach: Approach) -> Vec<usize> {
        (0..self.engines().len())
            .filter(|&engine| Approach::of(&self.engines()[engine]) == Some(approach))
            .collect()
    }

    /// A run's time; infinite if it did not finish, and none if the engine could not take part.
    pub fn time(run: Run) -> Option<f64> {
        match run.status {
            Status::Unsupported => None,
            status if status.is_finished() => Some(run.value(Measure::Seconds)?.max(SHORTEST_TIME)),
            _ => Some(f64::INFINITY),
        }
    }

    /// The PAR-2 cost: an unfinished run counts as twice the time limit.
    pub fn cost(&self, row: Row, engine: usize) -> Option<f64> {
        Self::time(self.run(row, engine)?).map(|time| time.min(2.0 * self.limit()))
    }

    pub fn all(&'a self) -> Selection<'a> {
        Selection { name: "all puzzles", analysis: self, rows: self.rows().collect() }
    }

    pub fn sets(&'a self) -> Vec<Selection<'a>> {
        let (mut sets, mut positions) = (Vec::new(), HashMap::new());
        let ends = self.stretches.iter().skip(1).map(|next| next.first).chain([self.instances.len()]);
        for (Stretch { first, set, .. }, end) in self.stretches.iter().zip(ends) {
            let position = *positions.entry(set).or_insert_with(|| {
                sets.push(Selection { name: set, analysis: self, rows: Vec::new() });
                sets.len() - 1
            });
            sets[position].rows.extend((*first as u32..end as u32).map(Row));
        }
        sets
    }

    /// The generated puzzles, by side.
    pub fn sweeps(&'a self) -> Vec<Selection<'a>> {
        let mut sweeps: Vec<Selection> =
            self.sets().into_iter().filter(|set| self.stretch(set.rows[0]).fill.is_some()).collect();
        sweeps.sort_by_key(Selection::side);
        sweeps
    }
}

impl<'a> Selection<'a> {
    /// The side of the first puzzle.
    pub fn side(&self) -> usize {
        self.analysis.stretch(self.rows[0]).side
    }

    pub fn runs(&self, engine: usize) -> impl Iterator<Item = Run<'a>> {
        self.rows.iter().filter_map(move |&row| self.analysis.run(row, engine))
    }

    pub fn times(&self, engine: usize) -> impl Iterator<Item = f64> {
        self.runs(engine).filter_map(Analysis::time)
    }

    pub fn par2(&self, engine: usize) -> Option<f64> {
        mean(self.rows.iter().filter_map(|&row| self.analysis.cost(row, engine)))
    }

    /// The one with the lowest PAR-2, of those that took part on every puzzle here.
    pub fn best_of(&self, engines: &[usize]) -> Option<usize> {
        let eligible =
            engines.iter().filter(|&&engine| self.runs(engine).all(|run| run.status != Status::Unsupported));
        eligible
            .filter_map(|&engine| Some((engine, self.par2(engine)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(engine, _)| engine)
    }

    /// The rows of each puzzle: its original and its shuffled copies.
    pub fn puzzles(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(|&a, &b| self.analysis.instance(a).index == self.analysis.instance(b).index)
    }

    /// Copies of a puzzle are not independent of it, so together they count as one observation.
    pub fn speed_up(&self, engine: usize, baseline: usize) -> Option<SpeedUp> {
        // A run that was wrong, stuck or out of steps says nothing about speed.
        let is_timed = |run: Run| {
            run.status.is_finished()
                || (run.status == Status::GaveUp
                    && run.value(Measure::Seconds) >= Some(self.analysis.limit()))
        };
        let cost = |row: Row, engine: usize| {
            self.analysis.cost(row, engine).filter(|_| self.analysis.run(row, engine).is_some_and(is_timed))
        };
        let logarithm = |&row: &Row| Some((cost(row, baseline)? / cost(row, engine)?).ln());
        let by_puzzle: Vec<f64> =
            self.puzzles().filter_map(|copies| mean(copies.iter().filter_map(logarithm))).collect();
        SpeedUp::of(&by_puzzle, self.analysis.header.options.seed)
    }

    /// A sweep's rows at each fill, ascending.
    pub fn by_fill(&self) -> Vec<(f64, Self)> {
        let fill = |&row: &Row| self.analysis.stretch(row).fill.unwrap_or_default();
        let mut rows = self.rows.clone();
        rows.sort_by(|a, b| fill(a).total_cmp(&fill(b)));
        rows.chunk_by(|a, b| fill(a) == fill(b))
            .map(|rows| (fill(&rows[0]), Self { rows: rows.to_vec(), ..*self }))
            .collect()
    }
}
