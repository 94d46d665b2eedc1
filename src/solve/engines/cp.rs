//! The engine `cp`. Its algorithm is in `backtrack/cp`.

use std::sync::Arc;

use super::descriptor::{Approach, Descriptor, Method, Solutions, Traceable};
use super::engine::Engine;
use crate::backtrack::{CpOptions, cp};
use crate::base::error::Stop;
use crate::base::search::{Meter, Silent};
use crate::puzzle::Grid;
use crate::solve::search::Search;

pub static CP: Descriptor = Descriptor {
    name: "cp",
    short_for: None,
    summary: "Constraint programming, with weights and restarts",
    approach: Approach::Backtracking,
    step: Some("a guess"),
    solutions: Solutions::All,
    trace: Traceable::EveryStep("It strikes out what the rules forbid, then guesses."),
    starts_with_fast: false,
    race_buttons: &["cp"],
    default: || Arc::new(CpOptions::default()),
};

impl Engine {
    /// Constraint programming: strong propagation, failure weights and restarts.
    pub fn cp(options: CpOptions) -> Self {
        Self::new(Arc::new(options))
    }
}

impl Method for CpOptions {
    fn descriptor(&self) -> &'static Descriptor {
        &CP
    }

    fn search(&self, search: &mut Search, meter: &mut Meter) -> Result<(), Stop> {
        let puzzle = search.puzzle;
        let found = &mut |grid: &Grid| search.tally.take(grid);
        let end = match &mut search.observer {
            Some(observer) => cp::search(puzzle, *self, meter, observer, found),
            None => cp::search(puzzle, *self, meter, &mut Silent, found),
        };
        Ok(end?)
    }
}
