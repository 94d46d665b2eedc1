//! The engine `local`. Its algorithm is in `backtrack/local`.

use std::sync::Arc;

use super::descriptor::{Approach, Descriptor, Method, Solutions, Traceable};
use super::engine::Engine;
use super::refusals;
use crate::backtrack::local::{self, LocalOptions, MAX_TABLE_SIZE};
use crate::base::error::Stop;
use crate::base::search::{Meter, Silent};
use crate::puzzle::{Grid, Puzzle};
use crate::solve::search::Search;

pub static LOCAL: Descriptor = Descriptor {
    name: "local",
    short_for: None,
    summary: "Local search, for large grids; it cannot count",
    approach: Approach::Neither,
    step: Some("a move"),
    solutions: Solutions::OnlyOne,
    trace: Traceable::EveryStep("It places digits, and takes out those that they clash with."),
    starts_with_fast: false,
    race_buttons: &["local"],
    default: || Arc::new(LocalOptions::default()),
};

impl Engine {
    /// Local search. It finds one solution or gives up, and cannot count.
    pub fn local(options: LocalOptions) -> Self {
        Self::new(Arc::new(options))
    }
}

impl Method for LocalOptions {
    fn descriptor(&self) -> &'static Descriptor {
        &LOCAL
    }

    fn refusal(&self, puzzle: &Puzzle) -> Option<String> {
        if let Some(refusal) = refusals::unless_only_groups_and_domains(puzzle) {
            return Some(refusal);
        }
        if local::table_size(puzzle.rules()) > MAX_TABLE_SIZE {
            return Some(format!(
                "would need tables of more than {MAX_TABLE_SIZE} entries, its limit, \
                 for so many groups"
            ));
        }
        None
    }

    fn search(&self, search: &mut Search, meter: &mut Meter) -> Result<(), Stop> {
        let puzzle = search.puzzle;
        let found = &mut |grid: &Grid| search.tally.take(grid);
        let end = match &mut search.observer {
            Some(observer) => local::search(puzzle, *self, meter, observer, found),
            None => local::search(puzzle, *self, meter, &mut Silent, found),
        };
        Ok(end?)
    }
}
