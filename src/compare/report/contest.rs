//! Dividing the puzzles into contests, each of which has its own winner.
//!
//! There are two *sides*, SAT and backtracking. In a contest, each is represented by its engine
//! with the lowest *PAR-2*: the mean time, with an unfinished run counted as twice the time limit.
//!
//! Each set of puzzles is a contest, and no winner is chosen over several sets. A mean over them
//! would be mostly that of the slowest set. It would also shut out a *specialist*, an engine that
//! is its side's best where it runs but cannot take every puzzle. For the same reason, a set is
//! split if a specialist can take only a part of it.
//!
//! For example, the set `mixed` has ten classic puzzles and five with thermometers:
//!
//! ```text
//! PAR-2        fast (backtracking)   cp (backtracking)   sat
//! 10 classic   1 µs                  100 µs              30 µs
//! 5 others     cannot take them      200 ms              100 ms
//! ```
//!
//! Over all fifteen, `cp` would represent backtracking and lose. So there are two contests: `fast`
//! beats `sat` on "mixed (where fast runs)", and `sat` beats `cp` on "mixed (the rest)".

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
    /// The contests, in the order of the sets.
    pub fn each(analysis: &'a Analysis<'a>) -> Vec<Self> {
        let mut contests = Vec::new();
        for set in Selection::every_set(analysis) {
            let name = set.name.clone();
            add_contests(&name, set, &mut contests);
        }
        contests
    }

    /// The duel, if it is one of SAT against backtracking.
    pub fn duel_of_sides(&self) -> Option<&Duel<'a>> {
        self.duel.as_ref().filter(|duel| duel.sides().is_some())
    }

    /// The best of the engines that are on neither side, if it clearly did better than both sides.
    pub fn outside_winner(&self) -> Option<usize> {
        let winner = self.duel_of_sides()?.winner;
        let outsiders = self
            .set
            .analysis
            .engines_of(&[Approach::Neither, Approach::Both]);
        let outsider = self.set.best_of(&outsiders)?;
        // The lead is the ratio of the two PAR-2s, and its interval is the range that chance
        // allows.
        let lead = self.set.lead(outsider, winner)?;
        let is_clear = match lead.interval {
            Some(interval) => interval.low > 1.0,
            None => lead.value > CLEAR_LEAD,
        };
        (is_clear && self.set.objection_to(outsider).is_none()).then_some(outsider)
    }
}

/// Adds this part of a set as one contest, or as several if it has a specialist.
fn add_contests<'a>(set_name: &str, part: Selection<'a>, contests: &mut Vec<Contest<'a>>) {
    let Some(Specialist { engine, taken }) = narrowest_specialist(&part) else {
        let duel = Duel::on(&part);
        contests.push(Contest { set: part, duel });
        return;
    };
    let rest = part.only(&|row| taken.rows.binary_search(&row).is_err());
    let engine_name = part.analysis.name(engine);
    let taken = taken.named(format!("{set_name} (where {engine_name} runs)"));
    let rest = rest.named(format!("{set_name} (the rest)"));
    add_contests(set_name, taken, contests);
    add_contests(set_name, rest, contests);
}

/// An engine that takes only some of a set's puzzles, and is its side's best on those.
struct Specialist<'a> {
    engine: usize,
    taken: Selection<'a>,
}

/// The specialist that takes the fewest of these puzzles, if there is any.
fn narrowest_specialist<'a>(set: &Selection<'a>) -> Option<Specialist<'a>> {
    let analysis = set.analysis;
    let mut narrowest = None;
    let mut fewest_rows = set.rows.len();
    for engine in analysis.engines_of(&Approach::SIDES) {
        let taken = set.only(&|row| analysis.status(row, engine) != Some(Status::Unsupported));
        let side = analysis.approach(engine);
        if taken.rows.len() < fewest_rows && taken.best_of_side(side) == Some(engine) {
            fewest_rows = taken.rows.len();
            narrowest = Some(Specialist { engine, taken });
        }
    }
    narrowest
}
