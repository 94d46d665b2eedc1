//! The engine `mrv`. Its algorithm is in `backtrack/mrv.rs`.

use std::sync::Arc;

use super::descriptor::{Approach, Descriptor, Method, Solutions, Traceable};
use super::engine::Engine;
use crate::backtrack::{MrvOptions, mrv};
use crate::base::error::Stop;
use crate::base::search::{Meter, Silent};
use crate::puzzle::Grid;
use crate::solve::search::Search;

pub static MRV: Descriptor = Descriptor {
    name: "mrv",
    short_for: None,
    summary: "Singles, then the cell with the fewest candidates",
    approach: Approach::Backtracking,
    step: Some("a guess"),
    solutions: Solutions::All,
    trace: Traceable::EveryStep(
        "It fills forced cells, then guesses where there are fewest candidates.",
    ),
    starts_with_fast: false,
    race_buttons: &["mrv"],
    default: || Arc::new(MrvOptions::default()),
};

impl Engine {
    /// Singles, then the cell with the fewest candidates.
    pub fn mrv(options: MrvOptions) -> Self {
        Self::new(Arc::new(options))
    }
}

impl Method for MrvOptions {
    fn descriptor(&self) -> &'static Descriptor {
        &MRV
    }

    fn search(&self, search: &mut Search, meter: &mut Meter) -> Result<(), Stop> {
        let puzzle = search.puzzle;
        let found = &mut |grid: &Grid| search.tally.take(grid);
        let end = match &mut search.observer {
            Some(observer) => mrv::search(puzzle, *self, meter, observer, found),
            None => mrv::search(puzzle, *self, meter, &mut Silent, found),
        };
        Ok(end?)
    }
}
