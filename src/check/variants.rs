//! What each rule for the whole grid means.
//!
//! `puzzle/lower/variants.rs` states the same rules for the engines. The two files share no helper,
//! on purpose, so that a mistake in one shows up as a disagreement with the other.

use std::collections::HashSet;

use super::judge::Judge;
use crate::puzzle::{Cell, ConstraintKind as Kind, GroupName, Rules, Variant};

pub fn check(variant: Variant, judge: &mut Judge) {
    let rules = judge.rules;
    let side = rules.side();
    match variant {
        Variant::Diagonal => {
            check(Variant::FallingDiagonal, judge);
            check(Variant::RisingDiagonal, judge);
        }
        Variant::FallingDiagonal => {
            let cells = (0..side).map(|row| Cell::new(row, row));
            judge.forbid_repeats(&GroupName::MainDiagonal, cells);
        }
        Variant::RisingDiagonal => {
            let cells = (0..side).map(|row| Cell::new(row, side - 1 - row));
            judge.forbid_repeats(&GroupName::AntiDiagonal, cells);
        }
        Variant::Windoku => {
            // A window is a square of a box's size, one cell from the edge and from the next.
            let size = side.isqrt();
            let mut index = 0;
            for top in (1..side - size).step_by(size + 1) {
                for left in (1..side - size).step_by(size + 1) {
                    let cells = Cell::rectangle(top, left, size, size);
                    judge.forbid_repeats(&GroupName::Window(index), cells);
                    index += 1;
                }
            }
        }
        // The moves up the grid are these same moves, seen from their other end.
        Variant::AntiKnight => {
            let moves_down = [(1, -2), (1, 2), (2, -1), (2, 1)];
            forbid_repeats_a_move_apart(&moves_down, GroupName::KnightsMove, judge);
        }
        // A king's other moves stay in a row or a column.
        Variant::AntiKing => {
            let moves_down = [(1, -1), (1, 1)];
            forbid_repeats_a_move_apart(&moves_down, GroupName::KingsMove, judge);
        }
        Variant::DisjointGroups => {
            for place in 0..side {
                let blocks = rules.blocks().iter();
                let cells = blocks.filter_map(|block| block.get(place).copied());
                judge.forbid_repeats(&GroupName::Disjoint(place), cells);
            }
        }
        Variant::NonConsecutive => {
            for (a, b) in neighbours_without(is_dot, rules) {
                judge.require_of_pair(a, b, |a, b| a != b + 1 && b != a + 1);
                judge.report("neighbours without a dot do not differ by 1");
            }
        }
        Variant::NegativeXv => {
            for (a, b) in neighbours_without(is_x_or_v, rules) {
                judge.require_of_pair(a, b, |a, b| a + b != 10 && a + b != 5);
                judge.report("neighbours without an X or a V sum to neither 10 nor 5");
            }
        }
        Variant::NegativeRatio => {
            let ratios = ratios_on_dots(rules);
            for (a, b) in neighbours_without(is_dot, rules) {
                for ratio in &ratios {
                    judge.require_of_pair(a, b, |a, b| a != ratio * b && b != ratio * a);
                }
                judge.report("neighbours without a dot do not stand in the dots' ratio");
            }
        }
    }
}

/// Each move is so many cells down and to the right. `name` names the move between two cells.
fn forbid_repeats_a_move_apart(
    moves: &[(isize, isize)],
    name: fn(Cell, Cell) -> GroupName,
    judge: &mut Judge,
) {
    let side = judge.rules.side();
    for from in Cell::all(side) {
        for &(down, right) in moves {
            if let Some(to) = from.shifted(down, right, side) {
                judge.forbid_repeats(&name(from, to), [from, to].into_iter());
            }
        }
    }
}

fn is_dot(kind: &Kind) -> bool {
    matches!(kind, Kind::Difference { .. } | Kind::Ratio { .. })
}

fn is_x_or_v(kind: &Kind) -> bool {
    matches!(kind, Kind::X | Kind::V)
}

/// Every two neighbours that have no such mark between them.
fn neighbours_without(is_mark: fn(&Kind) -> bool, rules: &Rules) -> Vec<(Cell, Cell)> {
    let mut marked = HashSet::new();
    for constraint in rules.constraints() {
        if is_mark(constraint.kind()) {
            marked.insert((constraint.cells()[0], constraint.cells()[1]));
        }
    }
    let mut pairs = Vec::new();
    for a in Cell::all(rules.side()) {
        for b in a.neighbours(rules.side()) {
            if a < b && !marked.contains(&(a, b)) && !marked.contains(&(b, a)) {
                pairs.push((a, b));
            }
        }
    }
    pairs
}

/// The ratios on the puzzle's dots, or the usual 2 if it has no such dot.
fn ratios_on_dots(rules: &Rules) -> HashSet<i64> {
    let mut ratios = HashSet::new();
    for constraint in rules.constraints() {
        if let Kind::Ratio { by } = *constraint.kind() {
            ratios.insert(i64::from(by));
        }
    }
    if ratios.is_empty() {
        ratios.insert(2);
    }
    ratios
}
