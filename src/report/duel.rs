//! Two engines head to head: who won, how surely, and why.

use super::analysis::{Analysis, Approach, Row};
use super::runs::{Measure, Run};
use super::selection::Selection;
use super::statistics::Estimate;
use crate::search::GaveUp;

pub struct Duel<'a> {
    pub set: Selection<'a>,
    /// It has the lower PAR-2.
    pub winner: usize,
    pub loser: usize,
    /// The ratio of the two PAR-2s, on the runs that either finishes.
    pub lead: Estimate,
}

/// What makes up most of the gap between the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Search,
    Loading,
    TimeOuts,
    /// Runs that were stuck, out of steps or wrong.
    Failures,
}

impl<'a> Duel<'a> {
    /// Those for all the puzzles, and for each set.
    pub fn each(analysis: &'a Analysis<'a>) -> Vec<Self> {
        Selection::all_and_sets(analysis).iter().filter_map(Self::on).collect()
    }

    /// The best of SAT against the best of backtracking, if need be only on the puzzles that both sides took.
    /// Failing that, the best engine against the next.
    pub fn on(set: &Selection<'a>) -> Option<Self> {
        let sides =
            [Approach::Sat, Approach::Backtracking].map(|approach| set.analysis.engines_of(&[approach]));
        let of_sides =
            |set: &Selection<'a>| Self::between(set, set.best_of(&sides[0])?, set.best_of(&sides[1])?);
        let is_shared =
            |row| sides.iter().all(|side| side.iter().any(|&engine| set.time(row, engine).is_some()));
        of_sides(set).or_else(|| of_sides(&set.only(is_shared))).or_else(|| {
            let mut engines = Vec::from_iter(0..set.analysis.engines().len());
            let best = engines.remove(set.best_of(&engines)?);
            Self::between(set, best, set.best_of(&engines)?)
        })
    }

    fn between(set: &Selection<'a>, a: usize, b: usize) -> Option<Self> {
        // An unfinished comparison may have a record of only one of them.
        let set = set.only(|row| set.time(row, a).and(set.time(row, b)).is_some());
        let (winner, loser) = if set.par2(a)? < set.par2(b)? { (a, b) } else { (b, a) };
        let lead = set.lead(winner, loser).unwrap_or(Estimate { value: 1.0, interval: None });
        Some(Self { set, winner, loser, lead })
    }

    pub fn engines(&self) -> [usize; 2] {
        [self.winner, self.loser]
    }

    /// The winner's side and the loser's, if it is SAT against backtracking.
    pub fn sides(&self) -> Option<[Approach; 2]> {
        let sides = self.engines().map(|engine| self.set.analysis.approach(engine));
        (sides.contains(&Approach::Sat) && sides.contains(&Approach::Backtracking)).then_some(sides)
    }

    pub fn is_sure(&self) -> bool {
        self.lead.interval.is_some_and(|(low, _)| low > 1.0)
    }

    /// The side that won, unless chance or one puzzle could have decided that.
    pub fn sure_winner(&self) -> Option<Approach> {
        self.sides().filter(|_| self.is_sure() && self.rests_on().is_none()).map(|[winner, _]| winner)
    }

    /// A puzzle without which the loser would have won.
    pub fn rests_on(&self) -> Option<Row> {
        let gap = |rows: &[Row]| rows.iter().filter_map(|&row| self.gap(row)).sum::<f64>();
        let (widest, row) =
            self.set.puzzles().map(|copies| (gap(copies), copies[0])).max_by(|a, b| a.0.total_cmp(&b.0))?;
        (widest > gap(&self.set.rows) && self.lead.value > 1.0).then_some(row)
    }

    pub fn cause(&self) -> Option<Cause> {
        let (set, mut parts) = (
            &self.set,
            [Cause::Search, Cause::Loading, Cause::TimeOuts, Cause::Failures].map(|cause| (cause, 0.0)),
        );
        let mut add = |cause: Cause, gap: f64| parts[cause as usize].1 += gap;
        for (row, gap) in set.rows.iter().filter_map(|&row| Some((row, self.gap(row)?))) {
            let runs = self.engines().map(|engine| set.analysis.run(row, engine));
            match runs.iter().flatten().find(|run| !run.status.is_finished()) {
                Some(run) if run.gave_up == Some(GaveUp::Time) => add(Cause::TimeOuts, gap),
                Some(_) => add(Cause::Failures, gap),
                None => {
                    let [ours, theirs] = runs.map(|run| {
                        [Measure::Encode, Measure::Load]
                            .into_iter()
                            .filter_map(|phase| run?.value(phase))
                            .sum::<f64>()
                    });
                    add(Cause::Loading, theirs - ours);
                    add(Cause::Search, gap - (theirs - ours));
                }
            }
        }
        let loser_has_more = |is_time_out: bool| {
            let is_counted =
                |run: &Run| !run.status.is_finished() && (run.gave_up == Some(GaveUp::Time)) == is_time_out;
            set.runs(self.loser).filter(is_counted).count() > set.runs(self.winner).filter(is_counted).count()
        };
        let can_be_blamed = |&(cause, gap): &(Cause, f64)| match cause {
            Cause::Search | Cause::Loading => gap > 0.0,
            Cause::TimeOuts | Cause::Failures => loser_has_more(cause == Cause::TimeOuts),
        };
        parts.into_iter().filter(can_be_blamed).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cause, _)| cause)
    }

    /// What the loser pays for a row, less what the winner does.
    fn gap(&self, row: Row) -> Option<f64> {
        Some(self.set.cost(row, self.loser)? - self.set.cost(row, self.winner)?)
    }
}
