//! A grid drawn with its boxes.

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
    pub fn given_in(givens: &Grid) -> impl Fn(Cell) -> Self {
        |cell| {
            if givens.get(cell).is_some() {
                Self::Given
            } else {
                Self::Plain
            }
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
    mark: impl Fn(Cell) -> Mark,
) -> String {
    let side = grid.side();
    let (height, width) = shape.boxes().unwrap_or((side, side));
    let cell_width = if style.has_letters {
        1
    } else {
        side.to_string().len()
    };
    let rule = format!("+{}", "-".repeat(width * (cell_width + 2))).repeat(side / width) + "+\n";
    let mut drawing = rule.clone();
    for cell in grid.cells() {
        if cell.column() % width == 0 {
            drawing.push('|');
        }
        let text = grid.get(cell).map_or(".".into(), |digit| {
            style.cell(Some(digit), style.has_letters)
        });
        drawing += &mark(cell).enclose(&format!("{text:>cell_width$}"), has_colour);
        if cell.column() + 1 == side {
            drawing += "|\n";
            if (cell.row() + 1) % height == 0 {
                drawing += &rule;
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
            Mark::given_in(puzzle.givens())(cell)
        }
    };
    draw(
        grid,
        puzzle.rules().shape(),
        style,
        wording.has_colour,
        mark,
    )
    .trim_end()
    .into()
}
