//! Printing a series of grids in the form that `--to` asks for.

use std::io::Write;

use crate::puzzle::Grid;
use crate::text::{Alphabet, Entry, Form, Style, write_grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum To {
    /// A character a cell
    Line,
    /// A row a line, as numbers
    Grid,
}

pub struct GridPrinter {
    to: Option<To>,
    /// The form of the last thing printed.
    last: Option<To>,
}

impl GridPrinter {
    pub fn new(to: Option<To>) -> Self {
        Self { to, last: None }
    }

    /// Settles the form of the next item, and sets it apart if it or the last takes several lines.
    #[inline]
    fn begin(&mut self, out: &mut Vec<u8>, entry: Option<&Entry>) -> To {
        let of_input = entry.map(|entry| if entry.style.form == Form::Line { To::Line } else { To::Grid });
        let to = self.to.or(of_input).or(self.last).unwrap_or(To::Line);
        if self.last.replace(to).is_some_and(|last| [last, to].iter().any(|to| matches!(to, To::Grid))) {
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
            To::Grid => write_grid(out, grid, entry.style),
        }
    }

    pub fn print_word(&mut self, out: &mut Vec<u8>, entry: Option<&Entry>, word: &str, _reason: &str) {
        self.begin(out, entry);
        let _ = writeln!(out, "{word}");
    }
}
