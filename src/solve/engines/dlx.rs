//! The engine `dlx`. Its algorithm is in `backtrack/dlx.rs`.

use std::sync::Arc;

use super::descriptor::{Approach, Descriptor, Method, Solutions, Traceable};
use super::engine::Engine;
use super::refusals;
use crate::backtrack::dlx::{self, MAX_NODES};
use crate::base::error::Stop;
use crate::base::keys::{Key, Keyed};
use crate::base::search::Meter;
use crate::puzzle::{Grid, Puzzle};
use crate::solve::search::Search;

pub static DLX: Descriptor = Descriptor {
    name: "dlx",
    short_for: None,
    summary: "Exact cover by dancing links",
    approach: Approach::Backtracking,
    step: Some("a guess"),
    solutions: Solutions::All,
    trace: Traceable::No,
    starts_with_fast: false,
    race_buttons: &["dlx"],
    default: || Arc::new(Dlx),
};

impl Engine {
    /// Exact cover by dancing links.
    pub fn dlx() -> Self {
        Self::new(Arc::new(Dlx))
    }
}

#[derive(Clone, Default, PartialEq)]
struct Dlx;

impl Keyed for Dlx {
    const KEYS: &[Key<Self>] = &[];
}

impl Method for Dlx {
    fn descriptor(&self) -> &'static Descriptor {
        &DLX
    }

    fn refusal(&self, puzzle: &Puzzle) -> Option<String> {
        /// Counting the links takes time, and up to this side they are not counted.
        const SMALL_SIDE: usize = 36;
        if let Some(refusal) = refusals::unless_only_groups_and_domains(puzzle) {
            return Some(refusal);
        }
        if puzzle.rules().side() > SMALL_SIDE && dlx::node_count(puzzle) > MAX_NODES {
            return Some(format!(
                "would need more than {MAX_NODES} links, its limit, for so open a grid"
            ));
        }
        None
    }

    fn search(&self, search: &mut Search, meter: &mut Meter) -> Result<(), Stop> {
        let found = &mut |grid: &Grid| search.tally.take(grid);
        Ok(dlx::search(search.puzzle, meter, found)?)
    }
}
