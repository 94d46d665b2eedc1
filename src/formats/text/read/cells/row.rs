//! What one line is when a grid is drawn in text.
//!
//! ```text
//! An easy one for Monday      Prose
//! Grid 01                     Doubtful: a title, or a row with strange marks
//! 5 3 . | . 7 . | . . .       Row, spaced, with bars after 3 and 6 cells
//! 6..195...                   Row, unspaced
//! .98....6.  (hard)           Doubtful: a row with a note, or a title
//! ------+-------+------       Ornament
//! ```

use super::split::{as_cell, characters, is_bar, is_space, separates_cells, uncommented, words};
use super::symbol::{Placed, Symbol};
use crate::base::wording::plural;
use crate::formats::text::ReadError;
use crate::formats::text::lines::Line;

/// The characters `1` to `9` and `A` to `Z` stand for this many digits.
pub const LONGEST_UNSPACED_ROW: usize = 35;

pub enum Kind {
    Empty,
    /// A comment, or part of a frame.
    Ornament,
    /// Words that can be no row.
    Prose,
    /// A title, or else a row with strange marks in it or a note after it. Its neighbours tell which.
    Doubtful(Row),
    Row(Row),
}

pub fn classify(line: &Line) -> Kind {
    if line.text.chars().all(is_space) {
        return Kind::Empty;
    }
    let text = uncommented(&line.text);
    let row = Row::new(text, line.number);
    // A line of dashes alone may be a row of blanks, so it is left for its grid to decide.
    if row.cells.is_empty() || (is_frame(text) && !row.is_all_dashes()) {
        Kind::Ornament
    } else if let Some(row) = row_with_note(text, line.number) {
        Kind::Doubtful(row)
    } else if row.looks_like_cells() {
        Kind::Row(row)
    } else if runs_of_letters(text).filter(|run| is_a_word(run)).count() >= 2 {
        Kind::Prose
    } else {
        Kind::Doubtful(row)
    }
}

#[derive(Clone)]
pub struct Row {
    pub line: u64,
    pub cells: Vec<Placed>,
    /// For each vertical bar between cells, how many cells come before it.
    pub bars: Vec<usize>,
    /// Each word is a cell, and not each character.
    pub is_spaced: bool,
    /// Words after the cells, such as `(hard)`.
    pub note: Option<String>,
}

impl Row {
    fn new(text: &str, line: u64) -> Self {
        // Boxes set apart, as in `53. .7. ...`, are a few long words. Numbers are many, or short.
        const MOST_BOXES_ACROSS: usize = 7;
        let words = words(text, separates_cells);
        let length: usize = words.iter().map(|word| word.length()).sum();
        let are_short = length < 2 * words.len();
        let has_minus_one = words.iter().any(|word| word.text == "-1");
        let is_spaced =
            words.len() > MOST_BOXES_ACROSS || (words.len() > 1 && (are_short || has_minus_one));

        let mut cells = Vec::with_capacity(length);
        for word in words {
            if is_spaced {
                cells.push(as_cell(word, line));
            } else {
                cells.extend(characters(word, line));
            }
        }
        Self {
            line,
            bars: bars_between(&cells, text),
            cells,
            is_spaced,
            note: None,
        }
    }

    /// A row of a table.
    pub fn of_fields(line: u64, cells: Vec<Placed>) -> Self {
        Self {
            line,
            cells,
            bars: Vec::new(),
            is_spaced: true,
            note: None,
        }
    }

    /// Whether all of its fields are empty.
    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(Placed::is_empty)
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> {
        self.cells.iter().map(|cell| &cell.symbol)
    }

    /// The symbols of the fields that are not empty.
    pub fn filled(&self) -> Vec<&Symbol> {
        self.symbols()
            .filter(|&symbol| *symbol != Symbol::EMPTY)
            .collect()
    }

    /// Whether it is too long to be a row, and so is a one-line puzzle or the remains of one.
    pub fn is_whole_line(&self) -> bool {
        !self.is_spaced && self.width() > LONGEST_UNSPACED_ROW && !self.is_all_dashes()
    }

    /// Such a line may be a divider between bands, or a row of blanks.
    pub fn is_all_dashes(&self) -> bool {
        self.symbols().all(|symbol| *symbol == Symbol::Blank('-'))
    }

    /// A row with a slip in it must still count as a row, so that the slip is reported. So it is
    /// enough that over three fifths of its cells are numbers or blanks.
    fn looks_like_cells(&self) -> bool {
        let numeric = self.symbols().filter(|symbol| symbol.is_numeric()).count();
        let is_mostly_numeric = 5 * numeric > 3 * self.width();
        (is_mostly_numeric && !self.has_word()) || self.looks_like_lettered_cells()
    }

    /// Whether it has three letters together, in one cell or in three neighbours. `x` is a blank.
    fn has_word(&self) -> bool {
        let is_word = |symbol: &Symbol| matches!(symbol, Symbol::Other(text) if text.matches(char::is_alphabetic).count() >= 3);
        let is_letter =
            |cell: &Placed| matches!(cell.symbol, Symbol::Letter(_)) && !cell.symbol.is_x();
        self.symbols().any(is_word)
            || self
                .cells
                .windows(3)
                .any(|three| three.iter().all(is_letter))
    }

    /// Whether it is a row of a large grid, such as `1A.F ..C2 B... 9..E`, and not a title.
    fn looks_like_lettered_cells(&self) -> bool {
        let has_letter = |in_case: fn(&char) -> bool| {
            self.symbols().any(|symbol| matches!(symbol, Symbol::Letter(letter) if in_case(letter) && !symbol.is_x()))
        };
        let mixes_cases =
            has_letter(char::is_ascii_lowercase) && has_letter(char::is_ascii_uppercase);
        let all_fit = self.symbols().all(|symbol| symbol.fits(self.width()));
        all_fit && !mixes_cases && (self.is_spaced || self.has_even_words())
    }

    /// Whether the gaps split the cells into runs of one length, as boxes would.
    fn has_even_words(&self) -> bool {
        let words = || {
            self.cells
                .chunk_by(|left, right| right.column <= left.column + 1)
        };
        words()
            .zip(words().skip(1))
            .all(|(word, next)| word.len() == next.len())
    }
}

/// For each bar of the text that stands between two cells, how many cells come before it.
fn bars_between(cells: &[Placed], text: &str) -> Vec<usize> {
    let mut bars = Vec::new();
    for (character, column) in text.chars().zip(1..) {
        if is_bar(character) {
            let before = cells.partition_point(|cell| cell.column < column);
            if 0 < before && before < cells.len() {
                bars.push(before);
            }
        }
    }
    // A double bar counts once.
    bars.dedup();
    bars
}

/// Whether a text is horizontal strokes, and the corners and spaces that go with them.
fn is_frame(text: &str) -> bool {
    let is_stroke = |character: char| {
        let draws_boxes = ('─'..='╿').contains(&character) && !is_bar(character);
        "-=+~".contains(character) || Symbol::DASHES.contains(&character) || draws_boxes
    };
    let is_part = |character: char| {
        is_stroke(character) || separates_cells(character) || ".:*_/\\".contains(character)
    };
    text.chars().all(is_part) && text.chars().any(is_stroke)
}

fn runs_of_letters(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphabetic())
        .filter(|run| !run.is_empty())
}

/// Whether letters could be a word of a language, unlike `ABC` for digits or `ooo` for blanks.
fn is_a_word(letters: &str) -> bool {
    let are_all_alike = letters.chars().min() == letters.chars().max();
    letters.len() >= 3 && letters.contains(char::is_lowercase) && !are_all_alike
}

/// The row of a line that goes on, after a space, with words: `5 3 . . 7 . . . -  <- hard`.
fn row_with_note(text: &str, line: u64) -> Option<Row> {
    const FEWEST_CELLS: usize = 4;
    const OPENINGS: [char; 5] = ['(', '[', '<', '←', '/'];
    let is_letter = |character: char| character.is_alphabetic() && !matches!(character, 'x' | 'X');
    let first_letter = text.find(is_letter)?;

    // The lead is the marks before that letter: ` -  <- ` in the example. The note starts at the first
    // opening mark, because a `-` or `*` before that is a blank.
    let is_lead = |character: char| OPENINGS.contains(&character) || "-* ".contains(character);
    let lead_start = text[..first_letter].trim_end_matches(is_lead).len();
    let opening = text[lead_start..first_letter].find(OPENINGS);
    let (cells, note) = text.split_at(opening.map_or(first_letter, |at| lead_start + at));

    let first_word = runs_of_letters(note).next()?;
    let has_words = is_a_word(first_word) || (opening.is_some() && first_word.len() > 1);
    if !has_words || !cells.ends_with(char::is_whitespace) {
        return None;
    }
    let mut row = Row::new(cells, line);
    row.note = Some(note.into());
    let is_row = row.width() >= FEWEST_CELLS
        && row.symbols().all(Symbol::is_numeric)
        && !row.is_whole_line();
    is_row.then_some(row)
}

/// The error for the first row that does not have `side` cells, if there is one.
pub fn wrong_width(rows: &[&Row], side: usize) -> Option<ReadError> {
    let (number, row) = (1..).zip(rows).find(|(_, row)| row.width() != side)?;
    // Point at the first cell too many, or just past the last.
    let column = match row.cells.get(side) {
        Some(extra) => extra.column,
        None => row.cells.last().map_or(1, |last| last.column + 1),
    };
    let cells = plural(row.width(), "cell");
    let mut message = format!("found {cells} in row {number}, expected {side}");
    let is_blank =
        |symbol: &Symbol| matches!(symbol, Symbol::Blank(_) | Symbol::Number(0)) || symbol.is_x();
    if !rows.iter().any(|row| row.symbols().any(is_blank)) {
        message += "; a blank needs a mark, such as 0, unless the grid has a frame";
    }
    Some(ReadError::at(row.line, column, message))
}
