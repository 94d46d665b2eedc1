//! Grids as text. Whatever is written here, the reader reads back.

use std::io::Write;

use super::Alphabet;
use crate::puzzle::{Digit, Grid};

/// How the cells of a grid are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A character a cell, with `.` for a blank; numbers and spaces once the characters run out.
    Line,
    /// A row a line, cells separated by a space, with 0 for a blank.
    Grid,
}

/// How a text wrote its puzzle, so that the answer can look the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub layout: Layout,
    pub alphabet: Alphabet,
    /// Digits past 9 are letters rather than numbers, even between spaces.
    pub has_letters: bool,
    pub is_lowercase: bool,
}

impl Style {
    pub const fn plain(layout: Layout) -> Self {
        Self {
            layout,
            alphabet: Alphabet::FromOne,
            has_letters: false,
            is_lowercase: false,
        }
    }

    /// One cell, as a character if `as_character`, and otherwise as a number.
    pub(super) fn cell(&self, digit: Option<Digit>, as_character: bool) -> String {
        match digit {
            None if as_character || self.alphabet == Alphabet::FromZero => ".".into(),
            None => "0".into(),
            Some(digit) if as_character => {
                let character = char::from(self.alphabet.character(digit));
                if self.is_lowercase {
                    character.to_ascii_lowercase()
                } else {
                    character
                }
                .into()
            }
            Some(digit) if self.alphabet == Alphabet::FromZero => digit.index().to_string(),
            Some(digit) => digit.to_string(),
        }
    }
}

/// Appends a grid and its final newline.
#[inline]
pub fn write_grid(out: &mut Vec<u8>, grid: &Grid, style: Style) {
    match grid.as_classic() {
        Some(cells) if style.layout == Layout::Line && style.alphabet == Alphabet::FromOne => {
            let mut line = [b'\n'; 82];
            for i in 0..81 {
                line[i] = if cells[i] == 0 { b'.' } else { b'0' + cells[i] };
            }
            out.extend_from_slice(&line);
        }
        _ => write_any(out, grid, style),
    }
}

/// Appends a row a line, unspaced if every digit has a character.
pub fn write_rows(out: &mut Vec<u8>, grid: &Grid, style: Style) {
    if grid.side() > style.alphabet.max_side().min(35) {
        return write_any(out, grid, Style::plain(Layout::Grid));
    }
    // Beside letters, a 0 could be a digit.
    let blank = if grid.side() <= 9 && style.alphabet == Alphabet::FromOne {
        "0"
    } else {
        "."
    };
    for row in as_line(grid, style)
        .replace('.', blank)
        .as_bytes()
        .chunks(grid.side())
    {
        out.extend(row.iter().chain(b"\n"));
    }
}

fn write_any(out: &mut Vec<u8>, grid: &Grid, style: Style) {
    let is_unspaced =
        style.layout == Layout::Line && grid.side() <= style.alphabet.max_side().min(35);
    let per_line = if style.layout == Layout::Line {
        grid.values().len()
    } else {
        grid.side()
    };
    for values in grid.values().chunks(per_line) {
        let cells: Vec<String> = values
            .iter()
            .map(|&value| style.cell(Digit::new(value), is_unspaced || style.has_letters))
            .collect();
        let _ = writeln!(out, "{}", cells.join(if is_unspaced { "" } else { " " }));
    }
}

/// A grid on one line in a style's alphabet, without the newline.
pub fn as_line(grid: &Grid, style: Style) -> String {
    let mut line = Vec::new();
    write_grid(
        &mut line,
        grid,
        Style {
            layout: Layout::Line,
            ..style
        },
    );
    String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
}
