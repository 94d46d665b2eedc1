//! Covering a full grid with true clues.
//!
//! The kinds take turns, so that each gets its share of the room. In its turn, a kind tries random
//! figures until it finds a clue that is
//!
//! - *true*: the checker finds that the solution keeps it, and
//! - *telling*: some other grid breaks it. A cage without a sum that lies within one row is true of
//!   every grid, and would only take up room.
//!
//! A kind that finds none drops out.
//!
//! A *negative* rule, such as `non-consecutive`, speaks of all the neighbours that have no mark between
//! them. With clues of those marks, as in full Kropki, the rule means that every true mark is shown. So the
//! grid is made without that rule, and then gets all its marks.

use std::collections::HashSet;

use rand::rngs::ChaCha8Rng;

use super::figure::{Sketcher, Spot};
use super::kind::{Clue, ClueKind, with_clues};
use super::recipe::{Site, recipe};
use super::set::Clues;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::Meter;
use crate::base::wording::{Setting, message};
use crate::check::keeps;
use crate::puzzle::{Cell, Constraint, Digit, Grid, KindName, Rules, Variant};
use crate::solve::generate::full_grid::full_grid;
use crate::solve::generate::random::random_source;

/// Each negative rule, and the marks that it says are all shown.
const NEGATIVE_RULES: [(Variant, &[KindName]); 3] = [
    (Variant::NonConsecutive, &[KindName::Difference]),
    (Variant::NegativeRatio, &[KindName::Ratio]),
    (Variant::NegativeXv, &[KindName::X, KindName::V]),
];

/// A kind tries so many figures of each size, for each cell of the grid.
const TRIES_PER_CELL: usize = 12;

/// A clue is taken to be telling if one of so many other grids breaks it.
const OTHER_GRIDS: usize = 8;

const GRIDS_TO_TRY_A_KIND_ON: usize = 50;

/// The negative rules that have a mark among these kinds.
fn shown_in_full(rules: &Rules, kinds: &[ClueKind]) -> Vec<(Variant, &'static [KindName])> {
    let is_asked_for = |&mark: &KindName| kinds.contains(&ClueKind::of(mark));
    let mut shown = NEGATIVE_RULES.to_vec();
    shown.retain(|(rule, marks)| rules.variants().contains(rule) && marks.iter().any(is_asked_for));
    shown
}

/// The rules that the full grid must keep before it has any clue.
pub fn rules_for_the_grid(rules: &Rules, kinds: &[ClueKind]) -> Result<Rules, Error> {
    let shown = shown_in_full(rules, kinds);
    if shown.is_empty() {
        return Ok(rules.clone());
    }
    let mut builder = Rules::builder(rules.shape());
    for &variant in rules.variants() {
        if shown.iter().all(|&(negative, _)| negative != variant) {
            builder = builder.variant(variant);
        }
    }
    Ok(builder.build()?)
}

/// The marks that must be shown go among the fixed rules. The other clues may be thinned out.
pub fn lay_out(
    rules: &Rules,
    kinds: &[ClueKind],
    solution: &Grid,
    random: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Clues, Error> {
    if kinds.is_empty() {
        return Ok(Clues {
            fixed_rules: rules.clone(),
            optional: Vec::new(),
        });
    }
    let mut layout = Layout {
        plain: Rules::new(rules.shape()),
        solution,
        other_grids: Vec::new(),
        taken: HashSet::new(),
    };
    for _ in 0..OTHER_GRIDS {
        let other = full_grid(&layout.plain, random, meter)?;
        layout.other_grids.push(other);
    }

    let mut marks = Vec::new();
    for (_, names) in shown_in_full(rules, kinds) {
        for &name in names {
            marks.extend(layout.add_every_mark(ClueKind::of(name), random));
        }
    }

    let mut clues = Vec::new();
    let mut still_in = kinds.to_vec();
    while !still_in.is_empty() {
        meter.alarm().check()?;
        still_in.retain(|&kind| {
            let clue = layout.add_one(kind, random);
            clues.extend(clue.clone());
            clue.is_some()
        });
    }
    Ok(Clues {
        fixed_rules: with_clues(rules, &marks)?,
        optional: clues,
    })
}

/// Refuses a kind for which no grid seems to have room, such as an X where no two digits make 10.
pub fn check_fits(
    kind: ClueKind,
    rules: &Rules,
    kinds: &[ClueKind],
    meter: &mut Meter,
) -> Result<(), Error> {
    if kind == ClueKind::of(KindName::Region) && rules.shape().boxes().is_some() {
        return Err(ErrorKind::Unsupported.because(message![
            "regions stand in for boxes, so they need ",
            Setting::Boxes.at("none"),
            "; beside boxes, ask for extra-region"
        ]));
    }
    // The marks of negative rules change which grids there are, so they are laid out too.
    let mut tried = vec![kind];
    for (_, marks) in shown_in_full(rules, kinds) {
        tried.extend(marks.iter().copied().map(ClueKind::of));
    }
    let random = &mut random_source(0, 0);
    for _ in 0..GRIDS_TO_TRY_A_KIND_ON {
        let grid = full_grid(&rules_for_the_grid(rules, &tried)?, random, meter)?;
        let clues = lay_out(rules, &tried, &grid, random, meter)?;
        if kind.is_in(clues.with_givens(&grid)?.rules()) {
            return Ok(());
        }
    }
    let side = rules.side();
    let fault =
        format!("found no room for a clue of the kind {kind} on a {side}×{side} under these rules");
    Err(ErrorKind::Unsupported.because(fault))
}

struct Layout<'a> {
    /// Only the rows, columns and boxes.
    plain: Rules,
    solution: &'a Grid,
    other_grids: Vec<Grid>,
    taken: HashSet<Spot>,
}

impl Layout<'_> {
    /// Puts a mark on every free edge where it is true.
    fn add_every_mark(&mut self, kind: ClueKind, random: &mut ChaCha8Rng) -> Vec<Clue> {
        let mut marks = Vec::new();
        for cell in self.solution.cells() {
            for neighbour in cell.neighbours(self.solution.side()) {
                let clue = self.propose(kind, vec![cell, neighbour], random);
                let is_free = spots_of(&clue).all(|spot| !self.taken.contains(&spot));
                if is_free && self.is_true(&clue) {
                    self.taken.extend(spots_of(&clue));
                    marks.push(clue);
                }
            }
        }
        marks
    }

    /// Finds room for one more clue of a kind, if it can.
    fn add_one(&mut self, kind: ClueKind, random: &mut ChaCha8Rng) -> Option<Clue> {
        let side = self.solution.side();
        let figure = recipe(kind.meaning()).figure;
        for size in figure.sizes(side, random) {
            for _ in 0..TRIES_PER_CELL * side * side {
                let mut sketcher = Sketcher {
                    solution: self.solution,
                    taken: &self.taken,
                    random,
                };
                let Some(cells) = sketcher.sketch(figure, size) else {
                    continue;
                };
                let clue = self.propose(kind, cells, random);
                if self.is_true(&clue) && self.is_telling(&clue) {
                    self.taken.extend(spots_of(&clue));
                    return Some(clue);
                }
            }
        }
        None
    }

    fn propose(&self, kind: ClueKind, cells: Vec<Cell>, random: &mut ChaCha8Rng) -> Clue {
        let digit_in = |&cell: &Cell| self.solution.get(cell).expect("the grid is full");
        let digits: Vec<Digit> = cells.iter().map(digit_in).collect();
        let site = &mut Site {
            digits: &digits,
            side: self.solution.side(),
            random,
        };
        let proposed = (recipe(kind.meaning()).propose)(site);
        Clue {
            kind,
            constraint: Constraint::new(proposed, cells),
        }
    }

    fn is_true(&self, clue: &Clue) -> bool {
        keeps(self.solution, &clue.constraint, &self.plain)
    }

    fn is_telling(&self, clue: &Clue) -> bool {
        let breaks_it = |grid| !keeps(grid, &clue.constraint, &self.plain);
        self.other_grids.iter().any(breaks_it)
    }
}

fn spots_of(clue: &Clue) -> impl Iterator<Item = Spot> + use<> {
    let figure = recipe(clue.kind.meaning()).figure;
    figure.spots(clue.constraint.cells()).into_iter()
}
