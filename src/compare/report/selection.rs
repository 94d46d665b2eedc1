//! Some of the rows under some time limit, and the figures for them. Every table, finding and plot takes its
//! numbers from here, so that they agree.

use super::analysis::{Analysis, Row};
use super::runs::{Measure, Run};
use super::statistics::{Estimate, mean, sum};
use crate::base::wording::{duration, thousands};
use crate::compare::{Origin, Status};

/// With more sets than this, tables and plots take them together.
pub const MOST_SETS: usize = 12;

#[derive(Clone)]
pub struct Selection<'a> {
    pub name: String,
    pub analysis: &'a Analysis<'a>,
    /// In order.
    pub rows: Vec<Row>,
    pub limit: f64,
}

impl<'a> Selection<'a> {
    pub fn all(analysis: &'a Analysis<'a>) -> Self {
        Self {
            name: "all puzzles".into(),
            analysis,
            rows: analysis.rows().collect(),
            limit: analysis.limit(),
        }
    }

    /// The sets, or all the puzzles as one if those are too many.
    pub fn sets(analysis: &'a Analysis<'a>) -> Vec<Self> {
        Some(Self::every_set(analysis))
            .filter(|sets| sets.len() <= MOST_SETS)
            .unwrap_or_else(|| vec![Self::all(analysis)])
    }

    /// The generated puzzles, by side.
    pub fn sweeps(analysis: &'a Analysis<'a>) -> Vec<Self> {
        let mut sweeps = Self::every_set(analysis);
        sweeps.retain(|set| analysis.stretch(set.rows[0]).fill.is_some());
        sweeps.sort_by_key(Self::side);
        sweeps
    }

    pub fn every_set(analysis: &'a Analysis<'a>) -> Vec<Self> {
        analysis
            .sets()
            .into_iter()
            .map(|(name, rows)| Self {
                name: name.into(),
                analysis,
                rows,
                limit: analysis.limit(),
            })
            .collect()
    }

    pub fn only(&self, is_wanted: impl Fn(Row) -> bool) -> Self {
        self.with_rows(
            self.rows
                .iter()
                .copied()
                .filter(|&row| is_wanted(row))
                .collect(),
        )
    }

    fn with_rows(&self, rows: Vec<Row>) -> Self {
        Self {
            name: self.name.clone(),
            rows,
            ..*self
        }
    }

    pub fn named(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// "1.00 s", or "1.00 s and 500 steps".
    pub fn limits(&self) -> String {
        let steps = self.analysis.header.options.max_steps.map(|steps| {
            format!(
                " and {} step{}",
                thousands(steps as f64),
                if steps == 1 { "" } else { "s" }
            )
        });
        duration(self.limit) + &steps.unwrap_or_default()
    }

    pub fn shorter_limit(&self) -> f64 {
        self.limit / 10.0
    }

    /// The same runs under the shorter limit, if that makes a difference to one of these engines.
    pub fn sooner(&self, engines: &[usize]) -> Option<Self> {
        let limit = self.shorter_limit();
        engines
            .iter()
            .any(|&engine| self.times(engine).any(|time| time > limit))
            .then(|| Self {
                limit,
                ..self.clone()
            })
    }

    /// A sweep's rows at each fill, ascending.
    pub fn by_fill(&self) -> Vec<(f64, Self)> {
        let fill = |&row: &Row| self.analysis.stretch(row).fill.unwrap_or_default();
        let mut rows = self.rows.clone();
        rows.sort_by(|a, b| fill(a).total_cmp(&fill(b)));
        rows.chunk_by(|a, b| fill(a) == fill(b))
            .map(|rows| (fill(&rows[0]), self.with_rows(rows.to_vec())))
            .collect()
    }

    /// The rows under each seed, in a run that has several.
    pub fn by_seed(&self) -> Vec<Self> {
        let trials = Some(self.analysis.header.options.trials())
            .filter(|trials| trials.len() > 1)
            .into_iter()
            .flatten();
        let seeds = trials.map(|trial| self.only(|row| self.analysis.instance(row).trial == trial));
        seeds.filter(|seed| !seed.rows.is_empty()).collect()
    }

    /// The rows of each puzzle: its copies, under every seed.
    pub fn puzzles(&self) -> impl Iterator<Item = &[Row]> {
        self.rows
            .chunk_by(|&a, &b| self.analysis.instance(a).index == self.analysis.instance(b).index)
    }

    /// Whether the seed changed what the engine did on any of these puzzles.
    pub fn varies_with_seed(&self, engine: usize) -> bool {
        self.puzzles()
            .any(|rows| self.puzzle_varies_with_seed(rows, engine))
    }

    /// A solver may take a seed and then draw no random number. Its times would still differ a little, so
    /// this goes by its counters, and by whether it finished.
    pub fn puzzle_varies_with_seed(&self, rows: &[Row], engine: usize) -> bool {
        let analysis = self.analysis;
        if !analysis.is_reseeded(engine) {
            return false;
        }
        let work = |row| {
            let run = analysis
                .run(row, engine)
                .filter(|run| run.status.is_finished())?;
            Some(Measure::COUNTERS.map(|counter| run.value(counter)))
        };
        // Somebody's own engine that asks for a seed, and has no counter, is taken at its word.
        if analysis.origin(engine) == Origin::Own
            && work(rows[0]).is_some_and(|work| work.iter().all(Option::is_none))
        {
            return true;
        }
        let mut copies =
            rows.chunk_by(|&a, &b| analysis.instance(a).shuffle == analysis.instance(b).shuffle);
        copies.any(|seeds| seeds.iter().any(|&row| work(row) != work(seeds[0])))
    }

    /// Whether it has too few puzzles for an interval.
    pub fn is_too_small_to_judge(&self) -> bool {
        self.puzzles().count() < Estimate::FEWEST_FOR_INTERVAL
    }

    /// The side of the first puzzle.
    pub fn side(&self) -> usize {
        self.analysis.stretch(self.rows[0]).side
    }

    pub fn runs(&self, engine: usize) -> impl Iterator<Item = Run<'a>> {
        self.rows
            .iter()
            .filter_map(move |&row| self.analysis.run(row, engine))
    }

    /// Infinite if the run did not finish within the limit, and none if the engine could not take part.
    pub fn time(&self, row: Row, engine: usize) -> Option<f64> {
        self.analysis.run(row, engine)?.time().map(|time| {
            if time > self.limit {
                f64::INFINITY
            } else {
                time
            }
        })
    }

    pub fn times(&self, engine: usize) -> impl Iterator<Item = f64> {
        self.rows
            .iter()
            .filter_map(move |&row| self.time(row, engine))
    }

    pub fn finished_in(&self, row: Row, engine: usize) -> Option<f64> {
        self.time(row, engine).filter(|time| time.is_finite())
    }

    pub fn finished(&self, engine: usize) -> usize {
        self.times(engine).filter(|time| time.is_finite()).count()
    }

    pub fn unfinished(&self, engine: usize) -> usize {
        self.times(engine).filter(|time| time.is_infinite()).count()
    }

    /// The PAR-2 cost: an unfinished run counts as twice the time limit.
    pub fn cost(&self, row: Row, engine: usize) -> Option<f64> {
        self.time(row, engine)
            .map(|time| time.min(2.0 * self.limit))
    }

    pub fn par2(&self, engine: usize) -> Option<f64> {
        mean(self.rows.iter().filter_map(|&row| self.cost(row, engine)))
    }

    pub fn par2_interval(&self, engine: usize) -> Option<(f64, f64)> {
        self.estimate(|row| Some([self.cost(row, engine)?, 1.0]))?
            .interval
    }

    /// How many times the engine's PAR-2 goes into its rival's. A time-out makes that depend on the limit. A
    /// run that defeats both is no tie, and is left out.
    pub fn lead(&self, engine: usize, rival: usize) -> Option<Estimate> {
        self.estimate(|row| {
            self.finished_in(row, engine)
                .or(self.finished_in(row, rival))?;
            Some([self.cost(row, rival)?, self.cost(row, engine)?])
        })
    }

    pub fn neither_finishes(&self, a: usize, b: usize) -> usize {
        self.rows
            .iter()
            .filter(|&&row| {
                self.finished_in(row, a)
                    .or(self.finished_in(row, b))
                    .is_none()
            })
            .count()
    }

    pub fn both_finish(&self, a: usize, b: usize) -> usize {
        self.rows
            .iter()
            .filter_map(|&row| self.finished_in(row, a).and(self.finished_in(row, b)))
            .count()
    }

    /// The geometric mean of the ratio of the times, where both finish. No time-out enters it, so it says
    /// nothing of the puzzles that defeat one of the two.
    pub fn speed_up(&self, engine: usize, rival: usize) -> Option<Estimate> {
        self.estimate(|row| {
            Some([
                (self.finished_in(row, rival)? / self.finished_in(row, engine)?).ln(),
                1.0,
            ])
        })
        .map(Estimate::exp)
    }

    pub fn wins(&self, engine: usize, rival: usize) -> usize {
        self.rows
            .iter()
            .filter(|&&row| {
                self.time(row, engine)
                    .zip(self.time(row, rival))
                    .is_some_and(|(a, b)| a < b)
            })
            .count()
    }

    /// The rows that this engine finishes and no other does, though some other tried.
    pub fn alone(&self, engine: usize) -> impl Iterator<Item = Row> {
        self.rows.iter().copied().filter(move |&row| {
            let others = (0..self.analysis.engines().len()).filter(|&other| other != engine);
            let best_other = others
                .filter_map(|other| self.time(row, other))
                .reduce(f64::min);
            self.finished_in(row, engine).is_some() && best_other == Some(f64::INFINITY)
        })
    }

    /// The mean time of each of SAT's phases, over the finished runs.
    pub fn phases(&self, engine: usize) -> Option<[f64; 3]> {
        let [encode, load, solve] =
            Measure::PHASES.map(|phase| mean(self.runs(engine).filter_map(|run| run.value(phase))));
        Some([encode?, load?, solve?]).filter(|times| times.iter().sum::<f64>() > 0.0)
    }

    /// The one with the lowest PAR-2, of those that took part on every puzzle here.
    pub fn best_of(&self, engines: &[usize]) -> Option<usize> {
        let eligible = engines.iter().filter(|&&engine| {
            self.runs(engine)
                .all(|run| run.status != Status::Unsupported)
        });
        eligible
            .filter_map(|&engine| Some((engine, self.par2(engine)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(engine, _)| engine)
    }

    /// Copies and seeds are not independent of their puzzle, so together they count as one observation.
    fn estimate(&self, pair: impl Fn(Row) -> Option<[f64; 2]>) -> Option<Estimate> {
        let puzzles = self
            .puzzles()
            .map(|copies| sum(copies.iter().filter_map(|&row| pair(row))));
        Estimate::of_ratio(
            puzzles.filter(|&[_, below]| below > 0.0),
            self.analysis.header.options.seed,
        )
    }
}

/// Each phase's share of the three: "12%".
pub fn percentages(times: [f64; 3]) -> [String; 3] {
    times.map(|time| format!("{:.0}%", 100.0 * time / times.iter().sum::<f64>()))
}
