//! What each rule for the whole grid comes to.

use std::collections::HashSet;

use super::lowering::Lowering;
use crate::puzzle::{Cell, ConstraintKind as Kind, GroupName, Variant};

pub fn lower(variant: Variant, out: &mut Lowering) {
    let side = out.side;
    let is_dot = |kind: &Kind| matches!(kind, Kind::Difference { .. } | Kind::Ratio { .. });
    match variant {
        Variant::Diagonal => {
            lower(Variant::FallingDiagonal, out);
            lower(Variant::RisingDiagonal, out);
        }
        Variant::FallingDiagonal => out.unit(
            GroupName::MainDiagonal,
            (0..side).map(|row| Cell::new(row, row)),
        ),
        Variant::RisingDiagonal => {
            out.unit(
                GroupName::AntiDiagonal,
                (0..side).map(|row| Cell::new(row, side - 1 - row)),
            );
        }
        // Box-sized squares, one cell from the edge and from each other.
        Variant::Windoku => {
            let (size, across) = (side.isqrt(), side.isqrt() - 1);
            let offset = |position: usize| 1 + position * (size + 1);
            for i in 0..across * across {
                out.unit(
                    GroupName::Window(i),
                    Cell::rectangle(offset(i / across), offset(i % across), size, size),
                );
            }
        }
        Variant::AntiKnight => moves(side, &[(1, -2), (1, 2), (2, -1), (2, 1)])
            .for_each(|[from, to]| out.group(GroupName::KnightsMove(from, to), vec![from, to])),
        // A king's other moves stay in a row or a column.
        Variant::AntiKing => moves(side, &[(1, -1), (1, 1)])
            .for_each(|[from, to]| out.group(GroupName::KingsMove(from, to), vec![from, to])),
        Variant::DisjointGroups => {
            for place in 0..side {
                let cells = Vec::from_iter(
                    out.blocks
                        .cells
                        .iter()
                        .filter_map(|block| block.get(place).copied()),
                );
                out.distinct(GroupName::Disjoint(place), &cells);
            }
        }
        Variant::NonConsecutive => out.pairs(unmarked(out, is_dot), |a, b| a.abs_diff(b) != 1),
        Variant::NegativeXv => {
            out.pairs(
                unmarked(out, |kind| matches!(kind, Kind::X | Kind::V)),
                |a, b| a + b != 10 && a + b != 5,
            );
        }
        Variant::NegativeRatio => {
            let on_dot = |kind: &Kind| {
                if let Kind::Ratio { by } = *kind {
                    Some(i64::from(by))
                } else {
                    None
                }
            };
            let mut ratios: HashSet<i64> = out
                .stated
                .constraints
                .iter()
                .filter_map(|dot| on_dot(&dot.kind))
                .collect();
            if ratios.is_empty() {
                ratios.insert(2);
            }
            let is_in_ratio =
                |small: i64, large: i64| large % small == 0 && ratios.contains(&(large / small));
            out.pairs(unmarked(out, is_dot), |a, b| {
                !is_in_ratio(a.min(b), a.max(b))
            });
        }
    }
}

/// Each move that stays on the grid. Those that go down or right name each pair once.
fn moves(side: usize, steps: &[(isize, isize)]) -> impl Iterator<Item = [Cell; 2]> {
    Cell::all(side).flat_map(move |from| {
        steps
            .iter()
            .filter_map(move |&(down, right)| Some([from, from.shifted(down, right, side)?]))
    })
}

/// The neighbours that no mark of some kinds joins.
fn unmarked(out: &Lowering, is_mark: impl Fn(&Kind) -> bool) -> Vec<[Cell; 2]> {
    let marks = out
        .stated
        .constraints
        .iter()
        .filter(|constraint| is_mark(&constraint.kind));
    let marked: HashSet<&[Cell]> = marks.map(|mark| &mark.cells[..]).collect();
    let is_marked =
        |[a, b]: [Cell; 2]| marked.contains(&[a, b][..]) || marked.contains(&[b, a][..]);
    moves(out.side, &[(0, 1), (1, 0)])
        .filter(|&pair| !is_marked(pair))
        .collect()
}
