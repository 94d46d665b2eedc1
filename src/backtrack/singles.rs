//! `singles`: fill each cell that has one candidate left, until nothing changes. Never guess.
//!
//! This is most people's first solver, and it is kept that plain. Its lesson is the way the loop
//! ends. Most puzzles reach a point where no cell is forced, so "repeat until the grid is full"
//! never ends. Repeat until a pass *changes nothing*.

use crate::backtrack::candidates::{Contradiction, Reason, Step};
use crate::base::keys::{Key, Keyed};
use crate::base::search::{Found, GaveUp, Halt, Meter, Observer};
use crate::puzzle::{Cell, Digit, Grid, GroupId, Rules};

/// The keys of [`Engine::singles`](crate::Engine::singles).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct SinglesOptions {
    pub(crate) hidden_singles: bool,
}

impl Keyed for SinglesOptions {
    #[rustfmt::skip]
    const KEYS: &[Key<Self>] = &[
        Key::new("hidden", |singles| &mut singles.hidden_singles, "Fill hidden singles too"),
    ];
}

impl SinglesOptions {
    /// Whether to fill hidden singles as well as naked ones. By default it does not.
    pub fn hidden(self, hidden_singles: bool) -> Self {
        Self { hidden_singles }
    }
}

/// Fills `grid` as far as singles go. Nothing is guessed, so a solution is the only one.
pub fn search(
    rules: &Rules,
    grid: &mut Grid,
    options: SinglesOptions,
    meter: &mut Meter,
    observer: &mut impl Observer<Step>,
    found: Found<'_, Grid>,
) -> Result<(), Halt> {
    loop {
        let before = grid.clone();
        for cell in before.blanks() {
            observer.check()?;
            // The hunt for a hidden single may scan the peers of every peer, for every digit.
            meter.work(grid.side().pow(if options.hidden_singles { 3 } else { 1 }))?;
            let (digit, reason) = match candidates(rules, grid, cell)[..] {
                [] => {
                    observer.see(|| Step::DeadEnd(Contradiction::EmptyCell(cell)));
                    return Ok(());
                }
                [only] => (only, Reason::NakedSingle),
                ref several if options.hidden_singles => {
                    match hidden_single(rules, grid, cell, several) {
                        Some((digit, unit)) => (digit, Reason::HiddenSingle(unit)),
                        None => continue,
                    }
                }
                _ => continue,
            };
            meter.step()?;
            observer.see(|| Step::Place(cell, digit, reason));
            grid.set(cell, Some(digit));
        }
        if grid.blanks().next().is_none() {
            return found(grid);
        }
        if *grid == before {
            return Err(GaveUp::Stuck.into());
        }
    }
}

/// The digits that none of a blank cell's peers holds.
fn candidates(rules: &Rules, grid: &Grid, cell: Cell) -> Vec<Digit> {
    let mut is_taken = vec![false; grid.side()];
    for group in rules.groups_of(cell) {
        for &peer in &rules.groups()[group.index()].cells {
            if let Some(digit) = grid.get(peer) {
                is_taken[digit.index()] = true;
            }
        }
    }
    let mut candidates = Vec::new();
    for digit in Digit::all(grid.side()) {
        if !is_taken[digit.index()] {
            candidates.push(digit);
        }
    }
    candidates
}

/// A candidate of this cell that fits nowhere else in one of its units.
fn hidden_single(
    rules: &Rules,
    grid: &Grid,
    cell: Cell,
    candidates: &[Digit],
) -> Option<(Digit, GroupId)> {
    let fits = |other, digit| {
        grid.get(other).is_none()
            && rules
                .peers_by_group(other)
                .all(|peer| grid.get(peer) != Some(digit))
    };
    for &id in rules.groups_of(cell) {
        // The units come first among the groups, and only a unit must hold every digit.
        let Some(unit) = rules.units().get(id.index()) else {
            continue;
        };
        for &digit in candidates {
            let mut others = unit.cells.iter().filter(|&&other| other != cell);
            if !others.any(|&other| fits(other, digit)) {
                return Some((digit, id));
            }
        }
    }
    None
}
