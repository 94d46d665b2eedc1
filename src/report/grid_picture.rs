//! A puzzle as a small SVG, with its boxes or regions and its cages.

use maud::{Markup, html};

use crate::puzzle::{Cell, PerCell, Puzzle};

const CELL: usize = 24;

pub fn view_box(side: usize) -> String {
    format!("-2 -2 {0} {0}", side * CELL + 4)
}

pub fn grid_picture(puzzle: &Puzzle) -> Markup {
    let (rules, side) = (puzzle.rules(), puzzle.rules().side());
    let size = side * CELL;
    let [_, _, blocks] = rules.tilings();
    let thin: String = (1..side).map(|line| format!("M0 {0}H{size}M{0} 0V{size}", line * CELL)).collect();
    html! {
        svg viewBox=(view_box(side)) role="img" aria-label="the puzzle's grid" font-size="14" text-anchor="middle" {
            path d=(thin) stroke="#d0d0d0" {}
            path d=(borders(side, rules.cages().iter().map(|cage| cage.cells()), 2)) stroke="#0072B2" stroke-dasharray="2 2" {}
            path d=(borders(side, rules.units()[blocks].iter().map(|unit| &unit.cells[..]), 0)) stroke="black" stroke-width="1.5" {}
            rect width=(size) height=(size) fill="none" stroke="black" stroke-width="2" {}
            @for cage in rules.cages() {
                @let first = cage.cells()[0];
                text x=(first.column() * CELL + 4) y=(first.row() * CELL + 11) font-size="8" text-anchor="start" fill="#0072B2" { (cage.sum()) }
            }
            @for (cell, digit) in puzzle.givens().filled() {
                text x=(cell.column() * CELL + CELL / 2) y=(cell.row() * CELL + 17) { (digit) }
            }
        }
    }
}

/// The path round each of some disjoint sets of cells, drawn `inset` inside their edges.
fn borders<'a>(side: usize, sets: impl Iterator<Item = &'a [Cell]>, inset: usize) -> String {
    let mut owner = PerCell::from_fn(side, |_| None);
    sets.enumerate().for_each(|(set, cells)| cells.iter().for_each(|&cell| owner[cell] = Some(set)));
    let mut path = String::new();
    for cell in Cell::all(side).filter(|&cell| owner[cell].is_some()) {
        let (row, column, x, y) = (cell.row(), cell.column(), cell.column() * CELL, cell.row() * CELL);
        let edges = [
            (row.wrapping_sub(1), column, format!("M{x} {}h{CELL}", y + inset)),
            (row + 1, column, format!("M{x} {}h{CELL}", y + CELL - inset)),
            (row, column.wrapping_sub(1), format!("M{} {y}v{CELL}", x + inset)),
            (row, column + 1, format!("M{} {y}v{CELL}", x + CELL - inset)),
        ];
        let is_border = |row: usize, column: usize| {
            row.max(column) >= side || owner[Cell::new(row, column)] != owner[cell]
        };
        path.extend(
            edges.into_iter().filter(|&(row, column, _)| is_border(row, column)).map(|(.., edge)| edge),
        );
    }
    path
}
