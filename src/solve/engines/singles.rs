//! The engine `singles`. Its algorithm is in `backtrack/singles.rs`.

use std::sync::Arc;

use super::descriptor::{Approach, Descriptor, Method, Solutions, Traceable};
use super::engine::Engine;
use super::refusals;
use crate::backtrack::{SinglesOptions, singles};
use crate::base::error::Stop;
use crate::base::search::{Counters, Meter, Silent};
use crate::puzzle::{Grid, Puzzle};
use crate::solve::search::Search;

pub static SINGLES: Descriptor = Descriptor {
    name: "singles",
    short_for: None,
    summary: "Fills forced cells, and never guesses",
    approach: Approach::Neither,
    step: Some("a placement"),
    solutions: Solutions::AllUnlessStuck,
    trace: Traceable::EveryStep("It fills forced cells, and never guesses."),
    starts_with_fast: false,
    race_buttons: &[],
    default: || Arc::new(SinglesOptions::default()),
};

impl Engine {
    /// Fills forced cells, and never guesses.
    pub fn singles(options: SinglesOptions) -> Self {
        Self::new(Arc::new(options))
    }
}

impl Method for SinglesOptions {
    fn descriptor(&self) -> &'static Descriptor {
        &SINGLES
    }

    fn refusal(&self, puzzle: &Puzzle) -> Option<String> {
        refusals::unless_only_groups(puzzle)
    }

    fn search(&self, search: &mut Search, meter: &mut Meter) -> Result<(), Stop> {
        let steps_before = meter.steps();
        let rules = search.puzzle.rules();
        let grid = search.reached.insert(search.puzzle.givens().clone());
        let found = &mut |grid: &Grid| search.tally.take(grid);
        let end = match &mut search.observer {
            Some(observer) => singles::search(rules, grid, *self, meter, observer, found),
            None => singles::search(rules, grid, *self, meter, &mut Silent, found),
        };
        // The search itself is kept free of counting, as its every step is a node.
        meter.count(Counters {
            nodes: Some(meter.steps() - steps_before),
            ..Counters::default()
        });
        Ok(end?)
    }
}
