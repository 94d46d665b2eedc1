//! Records arranged for questions: a row for each puzzle, with a column for each engine.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::runs::{Run, Runs, SHORTEST_TIME};
use crate::compare::{Approach, Header, Instance, NoSearch, Origin, Record, Results, Status};
use crate::solve::grade::Grade;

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
    /// No figure includes these rows.
    left_out: BTreeMap<Row, NoSearch>,
    pub disturbed_records: usize,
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

impl<'a> Analysis<'a> {
    pub fn new(results: &'a Results) -> Self {
        let header = results.header();
        let mut analysis = Self {
            results,
            header,
            instances: Vec::new(),
            grades: Vec::new(),
            stretches: Vec::new(),
            by_engine: vec![Runs::default(); header.options.engines.len()],
            reseeded: BTreeSet::new(),
            left_out: BTreeMap::new(),
            disturbed_records: 0,
        };
        let mut first_seeds = HashMap::new();
        // Reading a puzzle back is slow, so only these rows are looked at.
        let mut may_need_no_search = BTreeSet::new();
        for record in results.records() {
            let Some(engine) = header
                .options
                .engines
                .iter()
                .position(|name| *name == record.engine)
            else {
                continue;
            };
            let row = analysis.row_for(&record);
            analysis.by_engine[engine].push(row.0 as usize, &record);
            analysis.disturbed_records += usize::from(record.disturbed);
            if *first_seeds.entry(engine).or_insert(record.engine_seed) != record.engine_seed {
                analysis.reseeded.insert(engine);
            }
            if record.status == Status::Unsolvable || record.fill == Some(100.0) {
                may_need_no_search.insert(row);
            }
        }
        let no_search = |row| Some((row, analysis.record(row, 0)?.no_search()?));
        analysis.left_out = may_need_no_search
            .into_iter()
            .filter_map(no_search)
            .collect();
        analysis
            .by_engine
            .push(fastest(&analysis.by_engine, analysis.instances.len()));
        analysis
    }

    /// Records come in the order of their rows, so this is the last row or a new one.
    fn row_for(&mut self, record: &Record) -> Row {
        if self.instances.last() != Some(&record.instance()) {
            let fill = record.swept_fill().map(|fill| fill.clamp(0.0, 100.0));
            let is_alike = |last: &Stretch| {
                last.set == record.set && last.side == record.side && last.fill == fill
            };
            if !self.stretches.last().is_some_and(is_alike) {
                let first = self.instances.len();
                self.stretches.push(Stretch {
                    first,
                    set: record.set.clone(),
                    side: record.side,
                    fill,
                });
            }
            self.instances.push(record.instance());
            self.grades.push(record.grade);
        }
        Row(self.instances.len() as u32 - 1)
    }

    pub fn every_row(&self) -> impl Iterator<Item = Row> + use<> {
        (0..self.instances.len() as u32).map(Row)
    }

    /// The rows on which there is something to compare.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.every_row()
            .filter(|row| !self.left_out.contains_key(row))
    }

    pub fn has_figures(&self) -> bool {
        self.rows().next().is_some()
    }

    /// The rows that are left out, each with its reason.
    pub fn left_out(&self) -> impl Iterator<Item = (Row, NoSearch)> {
        self.left_out.iter().map(|(&row, &reason)| (row, reason))
    }

    pub fn instance(&self, row: Row) -> Instance {
        self.instances[row.0 as usize]
    }

    pub fn grade(&self, row: Row) -> Option<Grade> {
        self.grades[row.0 as usize]
    }

    pub fn stretch(&self, row: Row) -> &Stretch {
        &self.stretches[self
            .stretches
            .partition_point(|stretch| stretch.first <= row.0 as usize)
            - 1]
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
        let details = [("shuffle", shuffle), ("seed", trial.into())]
            .into_iter()
            .filter(|&(_, number)| number > 0);
        details.fold(self.puzzle_name(row), |name, (what, number)| {
            format!("{name}, {what} {number}")
        })
    }

    pub fn engines(&self) -> &'a [String] {
        &self.header.options.engines
    }

    /// The *virtual best*: an engine that would know which of the others is fastest on each puzzle.
    pub fn best_of_all(&self) -> usize {
        self.engines().len()
    }

    pub fn name(&self, engine: usize) -> &'a str {
        self.engines()
            .get(engine)
            .map_or("best of all", String::as_str)
    }

    pub fn is_reseeded(&self, engine: usize) -> bool {
        self.reseeded.contains(&engine)
    }

    /// Results of an earlier release do not say, and their engines are taken as built in.
    pub fn origin(&self, engine: usize) -> Origin {
        self.header
            .contenders
            .get(engine)
            .map_or(Origin::BuiltIn, |description| description.origin)
    }

    pub fn approach(&self, engine: usize) -> Approach {
        self.header.approach(engine)
    }

    pub fn engines_of(&self, approaches: &[Approach]) -> Vec<usize> {
        (0..self.engines().len())
            .filter(|&engine| approaches.contains(&self.approach(engine)))
            .collect()
    }

    pub fn limit(&self) -> f64 {
        self.header.options.timeout_seconds.max(SHORTEST_TIME)
    }

    /// Each set's name and rows.
    pub fn sets(&self) -> Vec<(&str, Vec<Row>)> {
        let mut sets = Vec::new();
        let mut positions = HashMap::new();
        let ends = self
            .stretches
            .iter()
            .skip(1)
            .map(|next| next.first)
            .chain([self.instances.len()]);
        for (Stretch { first, set, .. }, end) in self.stretches.iter().zip(ends) {
            let position = *positions.entry(set).or_insert_with(|| {
                sets.push((set.as_str(), Vec::new()));
                sets.len() - 1
            });
            let rows = (*first as u32..end as u32).map(Row);
            sets[position]
                .1
                .extend(rows.filter(|row| !self.left_out.contains_key(row)));
        }
        sets.retain(|(_, rows)| !rows.is_empty());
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
