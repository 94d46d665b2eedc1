//! The chain of singles that forces one cell.

use std::collections::HashMap;

use super::Given;
use crate::backtrack::candidates::{Candidates, Cause, Filter, Reason, Step};
use crate::base::search::Observer;
use crate::puzzle::{Cell, Digit, Grid, PerCell, Predicate, Puzzle};

pub struct Link {
    pub cell: Cell,
    pub digit: Digit,
    pub reason: Reason,
    /// The givens and earlier links that rule out the alternatives.
    pub because: Vec<Given>,
    /// What rules out the others.
    pub causes: Vec<Cause>,
}

/// Why each candidate went that no peer has struck out.
#[derive(Default)]
struct Struck(HashMap<Given, Cause>);

impl Observer<Step> for Struck {
    fn see(&mut self, step: impl FnOnce() -> Step) {
        if let Step::Eliminate(cell, digit, cause) = step() {
            self.0.insert((cell, digit), cause);
        }
    }

    fn has_seen_enough(&self) -> bool {
        false
    }
}

/// The links that `target` rests on, ending with its own, or `None` if singles never fill it.
///
/// Singles are placed in rounds, each of all that can be seen at once, so that a link rests on the
/// shallowest reasons there are.
pub fn chain(puzzle: &Puzzle, mut filter: Filter, target: Cell) -> Option<Vec<Link>> {
    let (rules, mut struck) = (puzzle.rules(), Struck::default());
    for primitive in rules.primitives() {
        if let Predicate::Domain(cell, digits) = primitive.predicate {
            let outside = Digit::all(rules.side()).filter(|&digit| !digits.contains(digit));
            struck
                .0
                .extend(outside.map(|digit| ((cell, digit), Cause::Stated(primitive.source))));
        }
    }
    let (mut known, mut links) = (puzzle.givens().clone(), Vec::new());
    let mut depth = PerCell::from_fn(rules.side(), |_| 0);
    for round in 1.. {
        let state = puzzle.with_givens(known.clone());
        let mut candidates = Candidates::new(&state, true).ok()?;
        while candidates.singles().next().is_none() {
            let before = candidates.mark();
            filter.apply(&mut candidates, &mut struck).ok()?;
            (candidates.mark() != before).then_some(())?;
        }
        for (cell, digit, reason) in candidates.singles() {
            if known.get(cell).is_none() {
                links.push(link(&state, &depth, &struck, cell, digit, reason));
                known.set(cell, Some(digit));
                depth[cell] = round;
            }
        }
        if known.get(target).is_some() {
            break;
        }
    }
    // Walking back from the target keeps only what it needs. A sum or a constraint may lean on anything before it.
    let (mut needed, mut needs_all_before) = (vec![target], 0);
    links.reverse();
    links.retain(|link| {
        let is_needed = needed.contains(&link.cell) || depth[link.cell] < needs_all_before;
        if is_needed {
            needed.extend(link.because.iter().map(|&(cell, _)| cell));
            needs_all_before = needs_all_before.max(if link.causes.is_empty() {
                0
            } else {
                depth[link.cell]
            });
        }
        is_needed
    });
    links.reverse();
    Some(links)
}

fn link(
    state: &Puzzle,
    depth: &PerCell<usize>,
    struck: &Struck,
    cell: Cell,
    digit: Digit,
    reason: Reason,
) -> Link {
    let (rules, known): (_, &Grid) = (state.rules(), state.givens());
    let blocker = |cell: Cell, digit: Digit| {
        rules
            .peers_by_group(cell)
            .filter(|&peer| known.get(peer) == Some(digit))
            .min_by_key(|&peer| depth[peer])
    };
    let alternatives: Vec<Given> = match reason {
        Reason::HiddenSingle(unit) => rules.groups()[unit.index()]
            .cells
            .iter()
            .map(|&other| (other, digit))
            .collect(),
        _ => Digit::all(rules.side())
            .map(|other| (cell, other))
            .collect(),
    };
    let (mut because, mut causes) = (Vec::new(), Vec::new());
    for (place, other) in alternatives
        .into_iter()
        .filter(|&alternative| alternative != (cell, digit))
    {
        // The filled cell that rules it out may be its own.
        let filled = known
            .get(place)
            .map(|_| place)
            .into_iter()
            .chain(blocker(place, other));
        match filled.min_by_key(|&cell| depth[cell]) {
            Some(cell) => because.extend(known.get(cell).map(|digit| (cell, digit))),
            None => causes.extend(struck.0.get(&(place, other))),
        }
    }
    because.sort_unstable();
    because.dedup();
    causes.sort_unstable();
    causes.dedup();
    Link {
        cell,
        digit,
        reason,
        because,
        causes,
    }
}
