//! The engine `fast`. Its algorithm is in `backtrack/fast`.

use std::sync::Arc;

use super::descriptor::{Approach, Descriptor, Method, Solutions, Traceable};
use super::engine::Engine;
use crate::backtrack::fast;
use crate::base::error::Stop;
use crate::base::keys::{Key, Keyed};
use crate::base::search::{Halt, Meter};
use crate::puzzle::{Grid, Puzzle};
use crate::solve::long_count::{self, FOUND_IN_ORDER};
use crate::solve::search::Search;

pub static FAST: Descriptor = Descriptor {
    name: "fast",
    short_for: None,
    summary: "Tuned backtracking for classic 9×9",
    approach: Approach::Backtracking,
    step: Some("a guess"),
    solutions: Solutions::All,
    trace: Traceable::No,
    starts_with_fast: true,
    race_buttons: &["fast"],
    default: || Arc::new(Fast),
};

impl Engine {
    /// Tuned backtracking for classic 9×9.
    pub fn fast() -> Self {
        Self::new(Arc::new(Fast))
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Fast;

impl Keyed for Fast {
    const KEYS: &[Key<Self>] = &[];
}

impl Method for Fast {
    fn descriptor(&self) -> &'static Descriptor {
        &FAST
    }

    fn refusal(&self, puzzle: &Puzzle) -> Option<String> {
        match puzzle.as_classic() {
            Some(_) => None,
            None => Some("takes only classic 9×9 puzzles".into()),
        }
    }

    fn search(&self, search: &mut Search, meter: &mut Meter) -> Result<(), Stop> {
        if !may_count_in_any_order(search) {
            return Ok(search_in_order(search, meter)?);
        }
        // The first solutions are found in order, and only a puzzle with more is counted afresh.
        let limit = std::mem::replace(&mut search.tally.limit, FOUND_IN_ORDER);
        let end = search_in_order(search, meter);
        search.tally.limit = limit;
        if end != Err(Halt::Enough) || search.tally.answer.count < FOUND_IN_ORDER {
            return Ok(end?);
        }
        let answer = &mut search.tally.answer;
        let idle = search.threads.idle();
        Ok(long_count::count(
            answer,
            search.puzzle,
            limit,
            &idle,
            meter.alarm(),
        )?)
    }
}

fn search_in_order(search: &mut Search, meter: &mut Meter) -> Result<(), Halt> {
    let givens = search
        .puzzle
        .as_classic()
        .expect("`fast` refuses all but classic puzzles");
    fast::search(givens, meter, &mut |cells| {
        search.tally.take(&Grid::from_classic(cells))
    })
}

/// A listing would show the order, and counters or a limit on steps would depend on it. Under a low
/// limit, counting the first solutions again would cost more than the lanes save.
fn may_count_in_any_order(search: &Search) -> bool {
    search.tally.limit > 2 * FOUND_IN_ORDER
        && search.tally.listing.is_none()
        && !search.is_timed
        && search.budget.max_steps.is_none()
}
