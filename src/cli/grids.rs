//! Printing a series of grids in the form that `--to` asks for.

use std::io::Write;

use super::output::has_colour;
use crate::puzzle::{Cell, Grid, Puzzle};
use crate::text::{Alphabet, Entry, Form, JsonLine, Mark, Style, draw, write_grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum To {
    /// A character a cell
    Line,
    /// A row a line, as numbers
    Grid,
    /// Drawn with its boxes, and the givens in brackets
    Pretty,
    /// A JSON object a line, with the puzzle's rules
    Jsonl,
}

pub struct GridPrinter {
    to: Option<To>,
    /// The form of the last thing printed.
    last: Option<To>,
    has_colour: bool,
}

impl GridPrinter {
    pub fn new(to: Option<To>) -> Self {
        Self { to, last: None, has_colour: to == Some(To::Pretty) && has_colour() }
    }

    /// Settles the form of the next item, and sets it apart if it or the last takes several lines.
    #[inline]
    fn begin(&mut self, out: &mut Vec<u8>, entry: Option<&Entry>) -> To {
        let of_input = entry.map(|entry| if entry.style.form == Form::Line { To::Line } else { To::Grid });
        let to = self.to.or(of_input).or(self.last).unwrap_or(To::Line);
        if self
            .last
            .replace(to)
            .is_some_and(|last| [last, to].iter().any(|to| matches!(to, To::Grid | To::Pretty)))
        {
            out.push(b'\n');
        }
        to
    }

    /// Prints a solution, or without one the puzzle itself.
    #[inline]
    pub fn print(&mut self, out: &mut Vec<u8>, entry: &Entry, solution: Option<&Grid>) {
        let grid = solution.unwrap_or(entry.puzzle.givens());
        match self.begin(out, Some(entry)) {
            To::Line => write_grid(out, grid, Style { form: Form::Line, ..entry.style }),
            // Asked for by name, a grid is numbers from 1; by default it follows its input.
            To::Grid if self.to.is_some() => {
                write_grid(out, grid, Style { alphabet: Alphabet::FromOne, ..Style::plain(Form::Grid) })
            }
            To::Grid => write_grid(out, grid, Style { form: Form::Grid, ..entry.style }),
            To::Pretty => {
                let (shape, givens) = (entry.puzzle.rules().shape(), entry.puzzle.givens());
                out.extend(draw(grid, shape, entry.style, self.has_colour, Mark::given_in(givens)).bytes());
            }
            To::Jsonl => JsonLine::new(entry, solution).write(out),
        }
    }

    pub fn print_word(&mut self, out: &mut Vec<u8>, entry: Option<&Entry>, word: &str, reason: &str) {
        match self.begin(out, entry) {
            To::Jsonl => entry
                .map_or_else(JsonLine::default, |entry| JsonLine::new(entry, None))
                .failed(word, reason)
                .write(out),
            _ => drop(writeln!(out, "{word}")),
        }
    }
}

/// A grid drawn among prose, with the puzzle's givens in brackets and some cells in parentheses.
pub fn picture(puzzle: &Puzzle, grid: &Grid, style: Style, subjects: &[Cell]) -> String {
    let mark =
        |cell| if subjects.contains(&cell) { Mark::Subject } else { Mark::given_in(puzzle.givens())(cell) };
    draw(grid, puzzle.rules().shape(), style, has_colour(), mark).trim_end().into()
}
