//! The sets on which engines are set against each other.
//!
//! No figure is taken over several sets. Such a mean is mostly that of the slowest set, and it shuts out an
//! engine that suits only some: on a hundred classic puzzles and one thermometer, `fast` would have no say.
//! For the same reason, a set is split if a side's best engine can take only a part of it.

use super::analysis::Analysis;
use super::duel::Duel;
use super::selection::Selection;
use crate::compare::{Approach, Status};

/// One puzzle's times move by this factor from run to run, so a smaller lead may be noise.
pub const CLEAR_LEAD: f64 = 1.25;

/// A set, or a part of one, and who won on it.
pub struct Contest<'a> {
    pub set: Selection<'a>,
    /// Absent if fewer than two engines could take the puzzles.
    pub duel: Option<Duel<'a>>,
}

impl<'a> Contest<'a> {
    pub fn each(analysis: &'a Analysis<'a>) -> Vec<Self> {
        let mut parts = Vec::new();
        for set in Selection::every_set(analysis) {
            split(&set.name.clone(), set, &mut parts);
        }
        parts
            .into_iter()
            .map(|set| Self {
                duel: Duel::on(&set),
                set,
            })
            .collect()
    }

    /// The duel, if it is one of SAT against backtracking.
    pub fn duel_of_sides(&self) -> Option<&Duel<'a>> {
        self.duel.as_ref().filter(|duel| duel.sides().is_some())
    }

    /// The engine that speaks for a side here.
    pub fn best_of(&self, side: Approach) -> Option<usize> {
        self.set.best_of(&self.set.analysis.engines_of(&[side]))
    }

    /// The best of the engines that are on neither side, if it clearly did better than both sides.
    pub fn outside_winner(&self) -> Option<usize> {
        let winner = self.duel_of_sides()?.winner;
        let outsider = self.set.best_of(
            &self
                .set
                .analysis
                .engines_of(&[Approach::Neither, Approach::Both]),
        )?;
        let lead = self.set.lead(outsider, winner)?;
        // Without an interval, a lead must be larger than the noise in one puzzle's time.
        let is_clear = lead
            .interval
            .map_or(lead.value > CLEAR_LEAD, |(low, _)| low > 1.0);
        is_clear.then_some(outsider)
    }
}

fn split<'a>(set_name: &str, part: Selection<'a>, parts: &mut Vec<Selection<'a>>) {
    let Some((specialist, taken)) = narrowest_specialist(&part) else {
        parts.push(part);
        return;
    };
    let rest = part.only(|row| taken.rows.binary_search(&row).is_err());
    let engine = part.analysis.name(specialist);
    split(
        set_name,
        taken.named(format!("{set_name} (where {engine} runs)")),
        parts,
    );
    split(
        set_name,
        rest.named(format!("{set_name} (the rest)")),
        parts,
    );
}

/// An engine that takes only some of these puzzles and is its side's best on those, with the ones it takes.
fn narrowest_specialist<'a>(set: &Selection<'a>) -> Option<(usize, Selection<'a>)> {
    let analysis = set.analysis;
    let specialists = analysis
        .engines_of(&Approach::SIDES)
        .into_iter()
        .filter_map(|engine| {
            let taken = set.only(|row| {
                analysis
                    .run(row, engine)
                    .is_none_or(|run| run.status != Status::Unsupported)
            });
            let its_side = analysis.engines_of(&[analysis.approach(engine)]);
            (taken.rows.len() < set.rows.len() && taken.best_of(&its_side) == Some(engine))
                .then_some((engine, taken))
        });
    specialists.min_by_key(|(_, taken)| taken.rows.len())
}
