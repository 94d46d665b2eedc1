//! The chain of singles that forces one cell.
//!
//! Singles are placed in *rounds*: each round places all that can be seen at its start. Each single
//! is a *link*, which records the filled cells that rule out its alternatives. Where several cells
//! would do, it takes the one from the earliest round, which keeps the chain short. Once the target
//! is filled, we walk back from it, and keep only the links that it rests on.
//!
//! # Example
//!
//! Suppose that round 1 finds A from the givens alone, and B too. Round 2 finds C because of A, and
//! round 3 finds the target because of C and a given. The chain is then A, C and the target. B is
//! left out, as nothing in the chain rests on it.

use std::collections::HashMap;

use super::given::Given;
use crate::backtrack::candidates::{Candidates, Cause, Filter, Reason, Step};
use crate::base::search::Observer;
use crate::puzzle::{Cell, Digit, PerCell, Predicate, Puzzle, Rules};

/// One single, with what it rests on.
pub struct Link {
    pub cell: Cell,
    pub digit: Digit,
    pub reason: Reason,
    /// The givens and earlier links that rule out its alternatives.
    pub because: Vec<Given>,
    /// The sums and constraints that rule out the alternatives which no filled cell does.
    pub causes: Vec<Cause>,
}

/// Returns the links that `target` rests on, ending with its own. Returns `None` if singles never
/// fill it. The filter strikes out the candidates that cages and constraints do not allow.
pub fn chain(puzzle: &Puzzle, mut filter: Filter, target: Cell) -> Option<Vec<Link>> {
    let rules = puzzle.rules();
    let mut eliminations = Eliminations::by_domains(rules);
    let mut grid = puzzle.givens().clone();
    // The givens count as round 0.
    let mut round_of = PerCell::from_fn(rules.side(), |_| 0);
    let mut links = Vec::new();
    let mut round = 0;
    while grid.get(target).is_none() {
        round += 1;
        let at_start = puzzle.with_givens(grid.clone());
        let finds_hidden_singles = true;
        let mut candidates = Candidates::new(&at_start, finds_hidden_singles).ok()?;
        // The filter is used only when no single can be seen without it.
        while candidates.singles().next().is_none() {
            let before = candidates.mark();
            filter.apply(&mut candidates, &mut eliminations).ok()?;
            if candidates.mark() == before {
                return None;
            }
        }
        for (cell, digit, reason) in candidates.singles() {
            // One cell may be a single in several ways.
            if grid.get(cell).is_some() {
                continue;
            }
            let mut link = Link::new(cell, digit, reason);
            link.justify(&at_start, &round_of, &eliminations);
            links.push(link);
            grid.set(cell, Some(digit));
            round_of[cell] = round;
        }
    }
    Some(keep_needed(links, target, &round_of))
}

/// Walks back from the target, and keeps the links that it rests on.
fn keep_needed(links: Vec<Link>, target: Cell, round_of: &PerCell<usize>) -> Vec<Link> {
    let mut needed_cells = vec![target];
    // A sum or a constraint does not say which cells it used, so a link that rests on one needs
    // every link of the rounds before its own.
    let mut needs_rounds_before = 0;
    let mut kept = Vec::new();
    for link in links.into_iter().rev() {
        let round = round_of[link.cell];
        if needed_cells.contains(&link.cell) || round < needs_rounds_before {
            needed_cells.extend(link.because.iter().map(|&(cell, _)| cell));
            if !link.causes.is_empty() {
                needs_rounds_before = needs_rounds_before.max(round);
            }
            kept.push(link);
        }
    }
    kept.reverse();
    kept
}

impl Link {
    fn new(cell: Cell, digit: Digit, reason: Reason) -> Self {
        Self {
            cell,
            digit,
            reason,
            because: Vec::new(),
            causes: Vec::new(),
        }
    }

    /// Records what rules out each alternative. `state` has the cells filled so far as its givens.
    fn justify(&mut self, state: &Puzzle, round_of: &PerCell<usize>, eliminations: &Eliminations) {
        for alternative in self.alternatives(state.rules()) {
            match earliest_blocker(alternative, state, round_of) {
                Some(blocker) => self.because.push(blocker),
                None => self.causes.extend(eliminations.causes.get(&alternative)),
            }
        }
        self.because.sort_unstable();
        self.because.dedup();
        self.causes.sort_unstable();
        self.causes.dedup();
    }

    /// Returns the digit's other places in the unit for a hidden single, and the cell's other
    /// digits for a naked one.
    fn alternatives(&self, rules: &Rules) -> Vec<Given> {
        let mut alternatives: Vec<Given> = if let Reason::HiddenSingle(unit) = self.reason {
            let places = rules.groups()[unit.index()].cells.iter();
            places.map(|&place| (place, self.digit)).collect()
        } else {
            let digits = Digit::all(rules.side());
            digits.map(|digit| (self.cell, digit)).collect()
        };
        alternatives.retain(|&alternative| alternative != (self.cell, self.digit));
        alternatives
    }
}

/// Returns the filled cell from the earliest round that keeps a digit out of a place. That is the
/// place itself, if it is filled, or a peer that has the digit.
fn earliest_blocker(
    (place, digit): Given,
    state: &Puzzle,
    round_of: &PerCell<usize>,
) -> Option<Given> {
    let grid = state.givens();
    let mut blockers = Vec::new();
    if let Some(own_digit) = grid.get(place) {
        blockers.push((place, own_digit));
    }
    for peer in state.rules().peers_by_group(place) {
        if grid.get(peer) == Some(digit) {
            blockers.push((peer, digit));
        }
    }
    blockers.into_iter().min_by_key(|&(cell, _)| round_of[cell])
}

/// Records why each candidate went that was not struck out by a peer.
struct Eliminations {
    causes: HashMap<Given, Cause>,
}

impl Eliminations {
    /// Starts with the digits that a cell never had, such as the even ones of an odd cell.
    fn by_domains(rules: &Rules) -> Self {
        let mut causes = HashMap::new();
        for primitive in rules.primitives() {
            if let Predicate::Domain(cell, allowed) = primitive.predicate {
                for digit in Digit::all(rules.side()).filter(|&digit| !allowed.contains(digit)) {
                    causes.insert((cell, digit), Cause::Stated(primitive.source));
                }
            }
        }
        Self { causes }
    }
}

impl Observer<Step> for Eliminations {
    fn see(&mut self, step: impl FnOnce() -> Step) {
        if let Step::Eliminate(cell, digit, cause) = step() {
            self.causes.insert((cell, digit), cause);
        }
    }

    fn has_seen_enough(&self) -> bool {
        false
    }
}
