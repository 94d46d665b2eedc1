//! What one line is when a grid is drawn in text: a row of cells, a rule, a title, or nothing.

use super::symbol::{Placed, Symbol};
use crate::text::lines::Line;

/// There are only so many characters for digits.
pub const LONGEST_UNSPACED_ROW: usize = 35;

/// A piece of a line, and the column where it starts.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub column: usize,
}

/// White space, the byte-order mark of a file pasted into another, and DOS's end of file.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{1a}')
}

fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '│' | '┃' | '║' | '¦' | '‖')
}

pub fn separates_cells(character: char) -> bool {
    is_space(character) || is_bar(character) || "[]{}(),;\"'".contains(character)
}

/// A line without its comment.
pub fn uncommented(text: &str) -> &str {
    // A spreadsheet's `#REF!` in a cell is damage to report, and no comment.
    let starts_comment = |&(at, _): &(usize, &str)| {
        text[..at].chars().next_back().is_none_or(|before| is_space(before) && before != '\t')
    };
    let start = text
        .match_indices('#')
        .chain(text.match_indices("//"))
        .filter(starts_comment)
        .map(|(at, _)| at)
        .min();
    let text = &text[..start.unwrap_or(text.len())];
    let start = text.trim_start_matches(is_space);
    // A Markdown fence comes along when a puzzle is copied from a page.
    if start.starts_with(['%', '#']) || start.starts_with("```") { "" } else { text }
}

pub fn words(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<Word<'_>> {
    let mut column = 1;
    let pieces = text.split(is_separator).map(|text| {
        let word = Word { text, column };
        column += text.chars().count() + 1;
        word
    });
    pieces.filter(|word| !word.text.is_empty()).collect()
}

/// Each character of a word as a cell.
pub fn characters(word: Word<'_>, line: u64) -> impl Iterator<Item = Placed> {
    word.text.chars().zip(word.column..).map(move |(character, column)| Placed {
        symbol: Symbol::of_char(character),
        line,
        column,
    })
}

pub fn as_cell(word: Word<'_>, line: u64) -> Placed {
    Placed { symbol: Symbol::of_word(word.text), line, column: word.column }
}

pub enum Kind {
    Empty,
    /// A comment, or part of a frame.
    Ornament,
    /// Words. The cells are what it would hold as a row.
    Title(Row),
    Row(Row),
}

#[derive(Clone, Debug)]
pub struct Row {
    pub line: u64,
    pub cells: Vec<Placed>,
    /// For each vertical bar between cells, how many cells come before it.
    pub bars: Vec<usize>,
    pub is_spaced: bool,
}

impl Row {
    fn new(text: &str, line: u64) -> Self {
        // Boxes set apart, as in `53. .7. ...`, are a few long words; numbers are many or short.
        const MOST_BOXES_ACROSS: usize = 7;
        let words = words(text, separates_cells);
        let length: usize = words.iter().map(|word| word.text.chars().count()).sum();
        let is_spaced = words.len() > MOST_BOXES_ACROSS
            || (words.len() > 1 && (length < 2 * words.len() || words.iter().any(|word| word.text == "-1")));
        let cells: Vec<Placed> = if is_spaced {
            words.into_iter().map(|word| as_cell(word, line)).collect()
        } else {
            words.into_iter().flat_map(|word| characters(word, line)).collect()
        };
        let bar_columns = text.chars().zip(1..).filter(|&(character, _)| is_bar(character));
        let mut bars: Vec<usize> =
            bar_columns.map(|(_, column)| cells.partition_point(|cell| cell.column < column)).collect();
        bars.retain(|&before| 0 < before && before < cells.len());
        bars.dedup();
        Self { line, cells, bars, is_spaced }
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.cells.iter().map(|cell| &cell.symbol)
    }

    /// Too long to be a row: a one-line puzzle, or the remains of one.
    pub fn is_whole_line(&self) -> bool {
        !self.is_spaced && self.width() > LONGEST_UNSPACED_ROW && !self.is_all_dashes()
    }

    /// Such a line may be a rule, or a row of blanks.
    pub fn is_all_dashes(&self) -> bool {
        self.symbols().all(|symbol| *symbol == Symbol::Blank('-'))
    }

    /// A row with a slip in it must still count as a row, so that the slip is reported.
    pub fn looks_like_cells(&self) -> bool {
        let is_letter = |symbol: &Symbol| match symbol {
            Symbol::Letter(_) => !symbol.is_x(),
            Symbol::Other(word) => word.chars().filter(|character| character.is_alphabetic()).count() >= 3,
            _ => false,
        };
        let has_word = self.symbols().any(|symbol| matches!(symbol, Symbol::Other(_)) && is_letter(symbol))
            || self.cells.windows(3).any(|three| three.iter().all(|cell| is_letter(&cell.symbol)));
        let numeric = self.symbols().filter(|symbol| symbol.is_numeric()).count();
        let letters = self.symbols().filter_map(|symbol| match *symbol {
            Symbol::Letter(letter) if !symbol.is_x() => Some(letter.is_ascii_lowercase()),
            _ => None,
        });
        let has_one_case = letters.clone().min() == letters.max();
        let gaps = self.cells.windows(2).enumerate().filter(|(_, pair)| pair[1].column > pair[0].column + 1);
        let word_ends: Vec<usize> = gaps.map(|(i, _)| i + 1).chain([self.width()]).collect();
        let has_even_words =
            self.is_spaced || word_ends.iter().zip(1..).all(|(&end, count)| end == count * word_ends[0]);
        (5 * numeric > 3 * self.width() && !has_word)
            || (has_one_case && has_even_words && self.symbols().all(|symbol| symbol.fits(self.width())))
    }
}

pub fn classify(line: &Line) -> Kind {
    if line.text.chars().all(is_space) {
        return Kind::Empty;
    }
    let text = uncommented(&line.text);
    let row = Row::new(text, line.number);
    let is_stroke = |character: char| {
        "-=+~".contains(character) || (('─'..='╿').contains(&character) && !is_bar(character))
    };
    let is_frame =
        |character: char| is_stroke(character) || separates_cells(character) || ".:*_/\\".contains(character);
    if row.cells.is_empty()
        || (text.chars().all(is_frame) && text.chars().any(is_stroke) && !row.is_all_dashes())
    {
        Kind::Ornament
    } else if row.looks_like_cells() {
        Kind::Row(row)
    } else {
        Kind::Title(row)
    }
}
