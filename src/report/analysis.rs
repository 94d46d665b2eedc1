//! Records arranged for questions: a row for each puzzle, with a column for each engine.

use std::collections::{BTreeSet, HashMap};

use super::runs::{Run, Runs, SHORTEST_TIME};
use crate::compare::{Header, Instance, Record, Results, Status};
use crate::grade::Grade;

#[derive(Debug)]
pub struct Analysis<'a> {
    pub results: &'a Results,
    pub header: &'a Header,
    /// By row: in input order, each shuffled copy and further seed after its original.
    instances: Vec<Instance>,
    grades: Vec<Option<Grade>>,
    stretches: Vec<Stretch>,
    /// The engines, and then [`Self::best_of_all`].
    by_engine: Vec<Runs>,
    /// Those whose seed changes from one trial to the next.
    reseeded: BTreeSet<usize>,
}

/// A puzzle or a shuffled copy of one, under one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row(pub u32);

/// What neighbouring rows have in common.
#[derive(Debug)]
pub struct Stretch {
    first: usize,
    set: String,
    pub side: usize,
    /// Only in a sweep.
    pub fill: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Approach {
    #[strum(to_string = "SAT")]
    Sat,
    #[strum(to_string = "backtracking")]
    Backtracking,
    /// It does not backtrack, or nobody knows what it does.
    Other,
    Both,
}

impl Approach {
    /// A stored record has only its engine's name.
    pub fn of(engine: &str) -> Self {
        match engine.split(':').next() {
            Some("sat") => Self::Sat,
            Some("auto") => Self::Both,
            Some("singles" | "local" | "cmd") => Self::Other,
            _ => Self::Backtracking,
        }
    }
}

impl<'a> Analysis<'a> {
    pub fn new(results: &'a Results) -> Self {
        let (header, (mut instances, mut grades)) = (results.header(), (Vec::new(), Vec::new()));
        let (mut stretches, mut by_engine) =
            (Vec::<Stretch>::new(), vec![Runs::default(); header.options.engines.len()]);
        let mut reseeded = BTreeSet::new();
        for record in results.records() {
            if instances.last() != Some(&record.instance()) {
                let (set, side, fill) =
                    (&record.set, record.side, record.swept_fill().map(|fill| fill.clamp(0.0, 100.0)));
                if stretches.last().is_none_or(|last| (&last.set, last.side, last.fill) != (set, side, fill))
                {
                    stretches.push(Stretch { first: instances.len(), set: set.clone(), side, fill });
                }
                instances.push(record.instance());
                grades.push(record.grade);
            }
            if let Some(engine) = header.options.engines.iter().position(|engine| *engine == record.engine) {
                by_engine[engine].push(instances.len() - 1, &record);
                if record.engine_seed.is_some() && !record.engine.contains("seed=") {
                    reseeded.insert(engine);
                }
            }
        }
        by_engine.push(fastest(&by_engine, instances.len()));
        Self { results, header, instances, grades, stretches, by_engine, reseeded }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row> + use<> {
        (0..self.instances.len() as u32).map(Row)
    }

    pub fn instance(&self, row: Row) -> Instance {
        self.instances[row.0 as usize]
    }

    pub fn grade(&self, row: Row) -> Option<Grade> {
        self.grades[row.0 as usize]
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

    /// The puzzle's name, which its copies share.
    pub fn puzzle_name(&self, row: Row) -> String {
        (0..self.engines().len())
            .find_map(|engine| self.record(row, engine))
            .map(|record| record.puzzle)
            .unwrap_or_default()
    }

    /// With the copy and the seed.
    pub fn row_name(&self, row: Row) -> String {
        let Instance { shuffle, trial, .. } = self.instance(row);
        let details =
            [("shuffle", shuffle), ("seed", trial.into())].into_iter().filter(|&(_, number)| number > 0);
        details.fold(self.puzzle_name(row), |name, (what, number)| format!("{name}, {what} {number}"))
    }

    pub fn engines(&self) -> &'a [String] {
        &self.header.options.engines
    }

    /// The *virtual best*: an engine that would know which of the others is fastest on each puzzle.
    pub fn best_of_all(&self) -> usize {
        self.engines().len()
    }

    pub fn name(&self, engine: usize) -> &'a str {
        self.engines().get(engine).map_or("best of all", String::as_str)
    }

    pub fn is_reseeded(&self, engine: usize) -> bool {
        self.reseeded.contains(&engine)
    }

    pub fn approach(&self, engine: usize) -> Approach {
        Approach::of(&self.engines()[engine])
    }

    pub fn engines_of(&self, approaches: &[Approach]) -> Vec<usize> {
        (0..self.engines().len()).filter(|&engine| approaches.contains(&self.approach(engine))).collect()
    }

    pub fn limit(&self) -> f64 {
        self.header.options.timeout_seconds.max(SHORTEST_TIME)
    }

    /// Each set's name and rows.
    pub fn sets(&self) -> Vec<(&str, Vec<Row>)> {
        let (mut sets, mut positions) = (Vec::new(), HashMap::new());
        let ends = self.stretches.iter().skip(1).map(|next| next.first).chain([self.instances.len()]);
        for (Stretch { first, set, .. }, end) in self.stretches.iter().zip(ends) {
            let position = *positions.entry(set).or_insert_with(|| {
                sets.push((set.as_str(), Vec::new()));
                sets.len() - 1
            });
            sets[position].1.extend((*first as u32..end as u32).map(Row));
        }
        sets
    }
}

fn fastest(by_engine: &[Runs], rows: usize) -> Runs {
    let mut best = Runs::default();
    for row in 0..rows {
        let times = by_engine
            .iter()
            .filter_map(|runs| runs.get(row))
            .filter_map(|run| Some((run.time()?, run.status)));
        let mut record = Record::default();
        match times.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((time, status)) if time.is_finite() => {
                (record.status, record.seconds) = (status, Some(time))
            }
            Some(_) => record.status = Status::GaveUp,
            None => record.status = Status::Unsupported,
        }
        best.push(row, &record);
    }
    best
}
