//! The chain of singles that forces one cell.

use super::Given;
use crate::candidates::{Candidates, Reason, SumFilter};
use crate::puzzle::{Cell, Digit, Grid, PerCell, Puzzle};
use crate::search::Silent;

pub struct Link {
    pub cell: Cell,
    pub digit: Digit,
    pub reason: Reason,
    /// The givens and earlier links that rule out the alternatives.
    pub because: Vec<Given>,
    /// Those are not enough without the cages' sums.
    pub uses_sums: bool,
}

/// The links that `target` rests on, ending with its own, or `None` if singles never fill it.
///
/// Singles are placed in rounds, each of all that can be seen at once, so that a link rests on the
/// shallowest reasons there are.
pub fn chain(puzzle: &Puzzle, target: Cell) -> Option<Vec<Link>> {
    let (rules, sums) = (puzzle.rules(), SumFilter::new(puzzle.rules()));
    let (mut known, mut links) = (puzzle.givens().clone(), Vec::new());
    let mut depth = PerCell::from_fn(rules.side(), |_| 0);
    for round in 1.. {
        let state = puzzle.with_givens(known.clone());
        let mut candidates = Candidates::new(&state, true).ok()?;
        while candidates.singles().next().is_none() {
            let before = candidates.mark();
            sums.apply(&mut candidates, &mut Silent).ok()?;
            (candidates.mark() != before).then_some(())?;
        }
        for (cell, digit, reason) in candidates.singles() {
            if known.get(cell).is_none() {
                links.push(link(&state, &depth, cell, digit, reason));
                known.set(cell, Some(digit));
                depth[cell] = round;
            }
        }
        if known.get(target).is_some() {
            break;
        }
    }
    // Walking back from the target keeps only what it needs. A sum may lean on anything before it.
    let (mut needed, mut needs_all_before) = (vec![target], 0);
    links.reverse();
    links.retain(|link| {
        let is_needed = needed.contains(&link.cell) || depth[link.cell] < needs_all_before;
        if is_needed {
            needed.extend(link.because.iter().map(|&(cell, _)| cell));
            needs_all_before = needs_all_before.max(if link.uses_sums { depth[link.cell] } else { 0 });
        }
        is_needed
    });
    links.reverse();
    Some(links)
}

fn link(state: &Puzzle, depth: &PerCell<usize>, cell: Cell, digit: Digit, reason: Reason) -> Link {
    let (rules, known): (_, &Grid) = (state.rules(), state.givens());
    let blocker = |cell: Cell, digit: Digit| {
        rules
            .peers_by_group(cell)
            .filter(|&peer| known.get(peer) == Some(digit))
            .min_by_key(|&peer| depth[peer])
    };
    // For each alternative, the filled cell that rules it out.
    let blockers: Vec<Option<Cell>> = match reason {
        Reason::HiddenSingle(unit) => {
            let others = rules.groups()[unit.index()].cells.iter().filter(|&&other| other != cell);
            others
                .map(|&other| {
                    known
                        .get(other)
                        .map(|_| other)
                        .into_iter()
                        .chain(blocker(other, digit))
                        .min_by_key(|&cell| depth[cell])
                })
                .collect()
        }
        _ => Digit::all(rules.side())
            .filter(|&other| other != digit)
            .map(|other| blocker(cell, other))
            .collect(),
    };
    let mut because: Vec<Given> =
        blockers.iter().flatten().filter_map(|&cell| Some((cell, known.get(cell)?))).collect();
    because.sort_unstable();
    because.dedup();
    Link { cell, digit, reason, because, uses_sums: blockers.contains(&None) }
}
