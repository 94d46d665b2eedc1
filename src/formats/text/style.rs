//! Grids as text. Whatever is written here, the reader reads back.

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

    /// The same style in another layout.
    #[inline]
    pub(super) fn in_layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    /// Whether each digit of this side can be written as one character. The reader takes no more than the
    /// 35 of `1-9A-Z` in an unspaced row.
    fn has_characters_for(&self, side: usize) -> bool {
        side <= self.alphabet.max_side() && side <= Alphabet::FromOne.max_side()
    }

    pub(super) fn as_character(&self, cell: Option<Digit>) -> String {
        let character = cell.map_or('.', |digit| self.alphabet.character(digit).into());
        if self.is_lowercase {
            character.to_ascii_lowercase().into()
        } else {
            character.into()
        }
    }

    pub(super) fn as_number(&self, cell: Option<Digit>) -> String {
        let is_from_zero = self.alphabet == Alphabet::FromZero;
        match cell {
            Some(digit) if is_from_zero => digit.index().to_string(),
            Some(digit) => digit.to_string(),
            None if is_from_zero => ".".into(),
            None => "0".into(),
        }
    }
}

/// Appends a grid and its final newline.
#[inline]
pub fn write_grid(out: &mut Vec<u8>, grid: &Grid, style: Style) {
    match grid.as_classic() {
        Some(cells) if style.layout == Layout::Line && style.alphabet == Alphabet::FromOne => {
            // This is the fast path, for millions of classic solutions. It allocates nothing.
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
    if !style.has_characters_for(grid.side()) {
        return write_any(out, grid, Style::plain(Layout::Grid));
    }
    // Beside letters, a 0 could be a digit.
    let blank = if grid.side() <= 9 && style.alphabet == Alphabet::FromOne {
        "0"
    } else {
        "."
    };
    let line = as_line(grid, style).replace('.', blank);
    for row in line.as_bytes().chunks(grid.side()) {
        out.extend(row.iter().chain(b"\n"));
    }
}

fn write_any(out: &mut Vec<u8>, grid: &Grid, style: Style) {
    let is_unspaced = style.layout == Layout::Line && style.has_characters_for(grid.side());
    let separator = if is_unspaced { "" } else { " " };
    let cells_a_line = match style.layout {
        Layout::Line => grid.values().len(),
        Layout::Grid => grid.side(),
    };
    let as_text = |&value: &u8| {
        if is_unspaced || style.has_letters {
            style.as_character(Digit::new(value))
        } else {
            style.as_number(Digit::new(value))
        }
    };
    for values in grid.values().chunks(cells_a_line) {
        let cells: Vec<String> = values.iter().map(as_text).collect();
        write_line(out, &cells.join(separator));
    }
}

/// Appends a text and a newline.
pub fn write_line(out: &mut Vec<u8>, text: &str) {
    out.extend_from_slice(text.as_bytes());
    out.push(b'\n');
}

/// A grid on one line in a style's alphabet, without the newline.
pub fn as_line(grid: &Grid, style: Style) -> String {
    let mut line = Vec::new();
    write_grid(&mut line, grid, style.in_layout(Layout::Line));
    String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
}
