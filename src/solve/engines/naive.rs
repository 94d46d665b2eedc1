//! The engine `naive`. Its algorithm is in `backtrack/naive.rs`.

use std::sync::Arc;

use super::descriptor::{Approach, Descriptor, Method, Solutions, Traceable};
use super::engine::Engine;
use super::refusals;
use crate::backtrack::naive;
use crate::base::error::Stop;
use crate::base::keys::{Key, Keyed};
use crate::base::search::{Counters, Meter, Silent};
use crate::puzzle::{Grid, Puzzle};
use crate::solve::search::Search;

pub static NAIVE: Descriptor = Descriptor {
    name: "naive",
    short_for: None,
    summary: "Backtracking row by row",
    approach: Approach::Backtracking,
    step: Some("a placement"),
    solutions: Solutions::AllInOrder,
    trace: Traceable::EveryStep("It tries each digit in the next blank, row by row."),
    starts_with_fast: false,
    race_buttons: &["naive"],
    default: || Arc::new(Naive),
};

impl Engine {
    /// Backtracking row by row.
    pub fn naive() -> Self {
        Self::new(Arc::new(Naive))
    }
}

#[derive(Clone, Default, PartialEq)]
struct Naive;

impl Keyed for Naive {
    const KEYS: &[Key<Self>] = &[];
}

impl Method for Naive {
    fn descriptor(&self) -> &'static Descriptor {
        &NAIVE
    }

    fn refusal(&self, puzzle: &Puzzle) -> Option<String> {
        refusals::unless_only_groups(puzzle)
    }

    fn search(&self, search: &mut Search, meter: &mut Meter) -> Result<(), Stop> {
        let steps_before = meter.steps();
        let puzzle = search.puzzle;
        let found = &mut |grid: &Grid| search.tally.take(grid);
        let end = match &mut search.observer {
            Some(observer) => naive::search(puzzle, meter, observer, found),
            None => naive::search(puzzle, meter, &mut Silent, found),
        };
        // The search itself is kept free of counting, as its every step is a node.
        meter.count(Counters {
            nodes: Some(meter.steps() - steps_before),
            ..Counters::default()
        });
        Ok(end?)
    }
}
