//! What each rule for the whole grid means.

use std::collections::HashSet;

use super::judge::Judge;
use crate::puzzle::{Cell, ConstraintKind as Kind, GroupName, Variant};

pub fn judge(variant: Variant, it: &mut Judge) {
    let (rules, side) = (it.rules, it.rules.side());
    let is_dot = |kind: &Kind| matches!(kind, Kind::Difference { .. } | Kind::Ratio { .. });
    match variant {
        Variant::Diagonal => {
            judge(Variant::FallingDiagonal, it);
            judge(Variant::RisingDiagonal, it);
        }
        Variant::FallingDiagonal => {
            it.no_repeat(GroupName::MainDiagonal, (0..side).map(|i| Cell::new(i, i)))
        }
        Variant::RisingDiagonal => it.no_repeat(
            GroupName::AntiDiagonal,
            (0..side).map(|i| Cell::new(i, side - 1 - i)),
        ),
        Variant::Windoku => {
            let size = side.isqrt();
            let starts = (1..side - size).step_by(size + 1);
            let corners = starts
                .clone()
                .flat_map(|top| starts.clone().map(move |left| (top, left)));
            for (index, (top, left)) in corners.enumerate() {
                it.no_repeat(
                    GroupName::Window(index),
                    Cell::rectangle(top, left, size, size),
                );
            }
        }
        Variant::AntiKnight => differ_after(
            &[(1, -2), (1, 2), (2, -1), (2, 1)],
            GroupName::KnightsMove,
            it,
        ),
        Variant::AntiKing => differ_after(&[(1, -1), (1, 1)], GroupName::KingsMove, it),
        Variant::DisjointGroups => {
            for place in 0..side {
                let cells = rules
                    .blocks()
                    .iter()
                    .filter_map(|block| block.get(place).copied());
                it.no_repeat(GroupName::Disjoint(place), cells);
            }
        }
        Variant::NonConsecutive => {
            let demand = "neighbours without a dot do not differ by 1";
            unless_marked(is_dot, |a, b| a != b + 1 && b != a + 1, demand, it);
        }
        Variant::NegativeXv => {
            let demand = "neighbours without an X or a V sum to neither 10 nor 5";
            unless_marked(
                |kind| [Kind::X, Kind::V].contains(kind),
                |a, b| ![5, 10].contains(&(a + b)),
                demand,
                it,
            );
        }
        Variant::NegativeRatio => {
            let mut ratios = HashSet::new();
            for constraint in rules.constraints() {
                if let Kind::Ratio { by } = *constraint.kind() {
                    ratios.insert(i64::from(by));
                }
            }
            let ratios = if ratios.is_empty() {
                HashSet::from([2])
            } else {
                ratios
            };
            let demand = "neighbours without a dot do not stand in the dots' ratio";
            unless_marked(
                is_dot,
                |a, b| ratios.iter().all(|ratio| a != ratio * b && b != ratio * a),
                demand,
                it,
            );
        }
    }
}

fn differ_after(moves: &[(isize, isize)], name: fn(Cell, Cell) -> GroupName, it: &mut Judge) {
    let side = it.rules.side();
    for from in Cell::all(side) {
        for to in moves
            .iter()
            .filter_map(|&(down, right)| from.shifted(down, right, side))
        {
            it.no_repeat(name(from, to), [from, to].into_iter());
        }
    }
}

/// Demands something of every two neighbours that no mark joins.
fn unless_marked(
    is_mark: impl Fn(&Kind) -> bool,
    holds: impl Fn(i64, i64) -> bool,
    demand: &'static str,
    it: &mut Judge,
) {
    let (side, marks) = (
        it.rules.side(),
        it.rules
            .constraints()
            .iter()
            .filter(|mark| is_mark(mark.kind())),
    );
    let marked: HashSet<_> = marks
        .map(|mark| (mark.cells()[0], mark.cells()[1]))
        .collect();
    for a in Cell::all(side) {
        for b in a
            .neighbours(side)
            .filter(|&b| a < b && !marked.contains(&(a, b)) && !marked.contains(&(b, a)))
        {
            it.two(a, b, &holds);
            it.report(demand);
        }
    }
}
