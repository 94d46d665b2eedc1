//! The engine `lcg`. Its algorithm is in `solve/lcg`.

use std::sync::Arc;

use super::descriptor::{Approach, Descriptor, Method, Solutions, Traceable};
use super::engine::Engine;
use crate::base::error::Stop;
use crate::base::search::Meter;
use crate::puzzle::Grid;
use crate::solve::lcg::{self, LcgOptions};
use crate::solve::search::Search;

pub static LCG: Descriptor = Descriptor {
    name: "lcg",
    short_for: None,
    summary: "Lazy clause generation: propagators, and learning",
    approach: Approach::Neither,
    step: Some("a guess"),
    solutions: Solutions::All,
    trace: Traceable::EveryStep(
        "It strikes out what the rules forbid, and says why. At a dead end it learns a clause.",
    ),
    starts_with_fast: false,
    race_buttons: &["lcg"],
    default: || Arc::new(LcgOptions::default()),
};

impl Engine {
    /// Lazy clause generation: propagators that explain themselves to a clause learner.
    pub fn lcg(options: LcgOptions) -> Self {
        Self::new(Arc::new(options))
    }
}

impl Method for LcgOptions {
    fn descriptor(&self) -> &'static Descriptor {
        &LCG
    }

    fn search(&self, search: &mut Search, meter: &mut Meter) -> Result<(), Stop> {
        let found = &mut |grid: &Grid| search.tally.take(grid);
        Ok(lcg::search(search.puzzle, *self, meter, None, found)?)
    }
}
