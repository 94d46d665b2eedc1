//! Two engines head to head: who won, how surely, and why.

use std::collections::BTreeMap;

use super::analysis::Row;
use super::runs::{Measure, Run};
use super::selection::Selection;
use super::statistics::Estimate;
use crate::base::search::GaveUp;
use crate::compare::{Approach, Origin};

pub struct Duel<'a> {
    pub set: Selection<'a>,
    /// It has the lower PAR-2.
    pub winner: usize,
    pub loser: usize,
    /// The ratio of the two PAR-2s, on the runs that either finishes.
    pub lead: Estimate,
}

/// What makes up most of the gap between the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Search,
    /// The loser's search is in an outside program, and cannot be told from the time to start that.
    Process,
    Loading,
    TimeOuts,
    /// Runs that were stuck, out of steps or wrong.
    Failures,
}

impl<'a> Duel<'a> {
    /// The best of SAT against the best of backtracking. Failing that, the best engine against the next.
    pub fn on(set: &Selection<'a>) -> Option<Self> {
        let best_of = |side| set.best_of(&set.analysis.engines_of(&[side]));
        if let (Some(sat), Some(backtracking)) =
            (best_of(Approach::Sat), best_of(Approach::Backtracking))
        {
            return Self::between(set, sat, backtracking);
        }
        let mut engines = Vec::from_iter(0..set.analysis.engines().len());
        let best = engines.remove(set.best_of(&engines)?);
        Self::between(set, best, set.best_of(&engines)?)
    }

    fn between(set: &Selection<'a>, a: usize, b: usize) -> Option<Self> {
        // An unfinished comparison may have a record of only one of them.
        let set = set.only(|row| set.time(row, a).and(set.time(row, b)).is_some());
        let (winner, loser) = if set.par2(a)? < set.par2(b)? {
            (a, b)
        } else {
            (b, a)
        };
        let lead = set.lead(winner, loser).unwrap_or(Estimate {
            value: 1.0,
            interval: None,
        });
        Some(Self {
            set,
            winner,
            loser,
            lead,
        })
    }

    pub fn engines(&self) -> [usize; 2] {
        [self.winner, self.loser]
    }

    /// The winner's side and the loser's, if it is SAT against backtracking.
    pub fn sides(&self) -> Option<[Approach; 2]> {
        let sides = self
            .engines()
            .map(|engine| self.set.analysis.approach(engine));
        (sides.contains(&Approach::Sat) && sides.contains(&Approach::Backtracking)).then_some(sides)
    }

    /// The winner's name and the loser's.
    pub fn names(&self) -> [&'a str; 2] {
        self.engines().map(|engine| self.set.analysis.name(engine))
    }

    /// What to call the winner and the loser: their sides, or else their names.
    pub fn rivals(&self) -> [String; 2] {
        self.sides()
            .map_or(self.names().map(String::from), |sides| {
                sides.map(|side| side.to_string())
            })
    }

    pub fn neither_finishes_any(&self) -> bool {
        self.set.neither_finishes(self.winner, self.loser) == self.set.rows.len()
    }

    /// Why the winner might not deserve the name, as the end of a sentence.
    pub fn doubt(&self) -> Option<&'static str> {
        match self.lead.interval {
            _ if self.rests_on().is_some() => Some("dropping one puzzle reverses that"),
            None => Some("so few puzzles prove little"),
            Some(_) => (!self.is_sure()).then_some("that could be chance"),
        }
    }

    pub fn is_decided(&self) -> bool {
        self.doubt().is_none()
    }

    pub fn is_sure(&self) -> bool {
        self.lead.interval.is_some_and(|(low, _)| low > 1.0)
    }

    /// The side that won, unless chance or one puzzle could have decided that.
    pub fn sure_winner(&self) -> Option<Approach> {
        self.sides()
            .filter(|_| self.is_decided())
            .map(|[winner, _]| winner)
    }

    /// A puzzle without which the loser would have won.
    pub fn rests_on(&self) -> Option<Row> {
        let gap = |rows: &[Row]| rows.iter().filter_map(|&row| self.gap(row)).sum::<f64>();
        let (widest, row) = self
            .set
            .puzzles()
            .map(|copies| (gap(copies), copies[0]))
            .max_by(|a, b| a.0.total_cmp(&b.0))?;
        (widest > gap(&self.set.rows) && self.lead.value > 1.0).then_some(row)
    }

    pub fn cause(&self) -> Option<Cause> {
        let mut gaps = BTreeMap::<Cause, f64>::new();
        for &row in &self.set.rows {
            for (cause, gap) in self.gap_by_cause(row) {
                *gaps.entry(cause).or_default() += gap;
            }
        }
        let can_be_blamed = |&(cause, gap): &(Cause, f64)| match cause {
            Cause::Search | Cause::Process | Cause::Loading => gap > 0.0,
            Cause::TimeOuts | Cause::Failures => {
                let [ours, theirs] = self.engines().map(|engine| {
                    self.set
                        .runs(engine)
                        .filter(|&run| why_unfinished(run) == Some(cause))
                        .count()
                });
                theirs > ours
            }
        };
        gaps.into_iter()
            .filter(can_be_blamed)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(cause, _)| cause)
    }

    fn gap_by_cause(&self, row: Row) -> Vec<(Cause, f64)> {
        let analysis = self.set.analysis;
        let Some(gap) = self.gap(row) else {
            return Vec::new();
        };
        let runs = self.engines().map(|engine| analysis.run(row, engine));
        if let Some(cause) = runs.into_iter().flatten().find_map(why_unfinished) {
            return vec![(cause, gap)];
        }
        let [our_loading, their_loading] = runs.map(|run| {
            [Measure::Encode, Measure::Load]
                .into_iter()
                .filter_map(|phase| run?.value(phase))
                .sum::<f64>()
        });
        let loading_gap = their_loading - our_loading;
        let is_outside = |engine| {
            matches!(
                analysis.origin(engine),
                Origin::OutsideSolver | Origin::Program
            )
        };
        // Where both are outside programs, being one explains nothing.
        let search = if is_outside(self.loser) && !is_outside(self.winner) {
            Cause::Process
        } else {
            Cause::Search
        };
        vec![(Cause::Loading, loading_gap), (search, gap - loading_gap)]
    }

    /// What the loser pays for a row, less what the winner does.
    fn gap(&self, row: Row) -> Option<f64> {
        Some(self.set.cost(row, self.loser)? - self.set.cost(row, self.winner)?)
    }
}

/// Returns `None` for a run that finished.
fn why_unfinished(run: Run) -> Option<Cause> {
    let cause = if run.gave_up == Some(GaveUp::Time) {
        Cause::TimeOuts
    } else {
        Cause::Failures
    };
    (!run.status.is_finished()).then_some(cause)
}
