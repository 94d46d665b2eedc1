//! A grid drawn with its boxes.
//!
//! ```text
//! +------+------+
//! |[1] 2 | 3  4 |      [1] is a given
//! | 3 (4)|[1] 2 |      (4) is what the text round the drawing is about
//! +------+------+
//! ```

use anstyle::{AnsiColor, Style as Ink};

use super::{Layout, Style};
use crate::base::wording::Wording;
use crate::puzzle::{Cell, Grid, Puzzle, Shape};

/// How a cell stands out. Each mark has brackets of its own, so that colour is never needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Plain,
    Given,
    /// What the text round the drawing is about.
    Subject,
}

impl Mark {
    /// The mark of a cell that is no subject.
    pub fn of(cell: Cell, givens: &Grid) -> Self {
        if givens.get(cell).is_some() {
            Self::Given
        } else {
            Self::Plain
        }
    }

    fn enclose(self, text: &str, has_colour: bool) -> String {
        let (open, close, ink) = match self {
            Self::Plain => (' ', ' ', AnsiColor::Cyan.on_default()),
            Self::Given => ('[', ']', Ink::new().bold()),
            Self::Subject => ('(', ')', AnsiColor::Yellow.on_default().bold()),
        };
        let ink = if has_colour { ink } else { Ink::new() };
        format!("{ink}{open}{text}{close}{ink:#}")
    }
}

pub fn draw(
    grid: &Grid,
    shape: Shape,
    style: Style,
    has_colour: bool,
    mark: &dyn Fn(Cell) -> Mark,
) -> String {
    let side = grid.side();
    let (height, width) = shape.boxes().unwrap_or((side, side));
    let cell_width = if style.has_letters {
        1
    } else {
        side.to_string().len()
    };
    // Each cell takes two more characters, for its brackets.
    let box_top = format!("+{}", "-".repeat(width * (cell_width + 2)));
    let divider = box_top.repeat(side / width) + "+\n";
    let mut drawing = divider.clone();
    for cell in grid.cells() {
        if cell.column() % width == 0 {
            drawing.push('|');
        }
        let text = match grid.get(cell) {
            Some(digit) if style.has_letters => style.as_character(Some(digit)),
            Some(digit) => style.as_number(Some(digit)),
            None => ".".into(),
        };
        drawing += &mark(cell).enclose(&format!("{text:>cell_width$}"), has_colour);
        if cell.column() + 1 == side {
            drawing += "|\n";
            if (cell.row() + 1) % height == 0 {
                drawing += &divider;
            }
        }
    }
    drawing
}

/// A grid drawn among prose, with the puzzle's givens in brackets and some cells in parentheses.
pub fn picture(puzzle: &Puzzle, grid: &Grid, subjects: &[Cell], wording: &Wording) -> String {
    picture_in(Style::plain(Layout::Grid), puzzle, grid, subjects, wording)
}

/// As [`picture`], in a text's own alphabet.
pub fn picture_in(
    style: Style,
    puzzle: &Puzzle,
    grid: &Grid,
    subjects: &[Cell],
    wording: &Wording,
) -> String {
    let mark = |cell| {
        if subjects.contains(&cell) {
            Mark::Subject
        } else {
            Mark::of(cell, puzzle.givens())
        }
    };
    let drawing = draw(
        grid,
        puzzle.rules().shape(),
        style,
        wording.has_colour,
        &mark,
    );
    drawing.trim_end().into()
}
