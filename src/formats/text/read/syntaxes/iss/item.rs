//! One item of a string, such as `Cage~12~R1C1~R1C2`, and the things that its arguments may be.

use std::str::FromStr;

use crate::base::wording::quote;
use crate::formats::text::ReadError;
use crate::formats::text::read::syntaxes::editor::outside::{cell_at, line_seen_from, ray};
use crate::puzzle::{Cell, Digit};

pub struct Item<'a> {
    /// The whole item, for messages.
    pub text: &'a str,
    pub name: &'a str,
    pub arguments: Vec<&'a str>,
    side: usize,
}

impl<'a> Item<'a> {
    pub fn new(text: &'a str, side: usize) -> Self {
        let mut parts = text.split('~');
        Self {
            text,
            name: parts.next().unwrap_or_default(),
            arguments: parts.collect(),
            side,
        }
    }

    /// The error for an argument that is not what was expected.
    pub fn found(&self, argument: &str, expected: &str) -> ReadError {
        let argument = quote(argument);
        let item = quote(self.text);
        ReadError::new(format!("found {argument} in {item}, expected {expected}"))
    }

    pub fn number<T: FromStr>(&self, text: &str) -> Result<T, ReadError> {
        text.parse()
            .map_err(|_| self.found(text, "a whole number that suits the clue"))
    }

    pub fn digits<'t>(
        &self,
        texts: impl IntoIterator<Item = &'t str>,
    ) -> Result<Vec<Digit>, ReadError> {
        let mut digits = Vec::new();
        for text in texts {
            match text.parse().ok().and_then(Digit::new) {
                Some(digit) if digit.index() < self.side => digits.push(digit),
                _ => return Err(self.found(text, &format!("a digit from 1 to {}", self.side))),
            }
        }
        Ok(digits)
    }

    /// A row and a column are one character each, so r10c16 is `RaCg`.
    pub fn cell(&self, text: &str) -> Result<Cell, ReadError> {
        const BASE: u32 = 17;
        if let [b'R' | b'r', row, b'C' | b'c', column] = *text.as_bytes()
            && let Some(row) = char::from(row).to_digit(BASE)
            && let Some(column) = char::from(column).to_digit(BASE)
            && let Some(cell) = cell_at((row as isize, column as isize), self.side)
        {
            return Ok(cell);
        }
        Err(self.found(
            text,
            &format!("a cell of a {0}×{0} grid, such as R1C2", self.side),
        ))
    }

    /// There must be at least one.
    pub fn cells(&self, texts: &[&str]) -> Result<Vec<Cell>, ReadError> {
        if texts.is_empty() {
            return Err(self.found("", "some cells"));
        }
        texts.iter().map(|text| self.cell(text)).collect()
    }

    /// Reads `R3` as row 3 from the left, and `C12` as column 12 from the top.
    pub fn row_or_column(&self, text: &str) -> Result<Vec<Cell>, ReadError> {
        let number = |prefix| Some(isize::from(text.strip_prefix(prefix)?.parse::<u8>().ok()?));
        let beside_row = number('R').map(|row| (row, 0));
        let above_column = number('C').map(|column| (0, column));
        beside_row
            .or(above_column)
            .and_then(|place| line_seen_from(place, self.side))
            .ok_or_else(|| self.found(text, "a row or a column, such as R3 or C7"))
    }

    /// A diagonal is named by its first cell. It runs down and right from the left edge, down and left
    /// from the top, up and left from the right edge, and up and right from the bottom.
    pub fn diagonal(&self, text: &str) -> Result<Vec<Cell>, ReadError> {
        let first = self.cell(text)?;
        let last = self.side - 1;
        let (down, right) = match (first.row(), first.column()) {
            (row, 0) if row < last => (1, 1),
            (0, _) => (1, -1),
            (row, column) if column == last && row < last => (-1, -1),
            (row, column) if row == last && (1..last).contains(&column) => (-1, 1),
            _ => return Err(self.found(text, "the first cell of a diagonal")),
        };
        let place = (
            first.row() as isize + 1 - down,
            first.column() as isize + 1 - right,
        );
        Ok(ray(place, (down, right), self.side))
    }
}
