//! What one line is when a grid is drawn in text: a row of cells, a rule, a title, or nothing.

use super::symbol::{Placed, Symbol};
use crate::formats::text::lines::Line;

/// There are only so many characters for digits.
pub const LONGEST_UNSPACED_ROW: usize = 35;

/// A piece of a line, and the column where it starts.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub column: usize,
}

/// White space, the byte-order mark of a file pasted into another, and DOS's end of file.
#[inline]
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{1a}')
}

#[inline]
pub fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '│' | '┃' | '║' | '¦' | '‖')
}

#[inline]
pub fn separates_cells(character: char) -> bool {
    is_space(character)
        || is_bar(character)
        || matches!(
            character,
            '[' | ']' | '{' | '}' | '(' | ')' | ',' | ';' | '"' | '\'' | '“' | '”' | '‘' | '’'
        )
}

/// A line's comment, with its mark.
pub fn comment(text: &str) -> &str {
    &text[uncommented(text).len()..]
}

fn starts_with_error(text: &str) -> bool {
    [
        "#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!",
    ]
    .iter()
    .any(|error| text.starts_with(error))
}

/// A line without its comment.
pub fn uncommented(text: &str) -> &str {
    // A spreadsheet's `#REF!` in a cell is damage to report, and no comment.
    let starts_comment = |&(at, _): &(usize, &str)| {
        !starts_with_error(&text[at..])
            && text[..at]
                .chars()
                .next_back()
                .is_none_or(|before| is_space(before) && before != '\t')
    };
    let marked = if memchr::memchr2(b'#', b'/', text.as_bytes()).is_some() {
        text
    } else {
        ""
    };
    let start = marked
        .match_indices('#')
        .chain(
            marked
                .match_indices('/')
                .filter(|&(at, _)| text[at..].starts_with("//")),
        )
        .filter(starts_comment)
        .map(|(at, _)| at)
        .min();
    let text = &text[..start.unwrap_or(text.len())];
    let start = text.trim_start_matches(is_space);
    // A Markdown fence comes along when a puzzle is copied from a page.
    if start.starts_with('%')
        || (start.starts_with('#') && !starts_with_error(start))
        || start.starts_with("```")
    {
        ""
    } else {
        text
    }
}

pub fn words(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<Word<'_>> {
    let (mut words, mut start, mut start_column) = (Vec::with_capacity(16), 0, 1);
    for ((at, character), column) in text.char_indices().zip(1..) {
        if is_separator(character) {
            if start < at {
                words.push(Word {
                    text: &text[start..at],
                    column: start_column,
                });
            }
            (start, start_column) = (at + character.len_utf8(), column + 1);
        }
    }
    words.extend((start < text.len()).then(|| Word {
        text: &text[start..],
        column: start_column,
    }));
    words
}

/// Each character of a word as a cell.
pub fn characters(word: Word<'_>, line: u64) -> impl Iterator<Item = Placed> {
    let (mut rest, mut column, mut dots) = (word.text.chars(), word.column, 0);
    std::iter::from_fn(move || {
        let character = if dots > 0 {
            dots -= 1;
            '.'
        } else {
            column += usize::from(rest.as_str().len() < word.text.len());
            rest.next()?
        };
        // Word processors make one character of three dots.
        dots += 2 * usize::from(character == '…');
        Some(Placed {
            symbol: Symbol::of_char(if character == '…' { '.' } else { character }),
            line,
            column,
        })
    })
}

pub fn as_cell(word: Word<'_>, line: u64) -> Placed {
    Placed {
        symbol: Symbol::of_word(word.text),
        line,
        column: word.column,
    }
}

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

#[derive(Clone, Debug)]
pub struct Row {
    pub line: u64,
    pub cells: Vec<Placed>,
    /// For each vertical bar between cells, how many cells come before it.
    pub bars: Vec<usize>,
    pub is_spaced: bool,
    /// Words after the cells, such as `(hard)`.
    pub note: Option<String>,
}

impl Row {
    fn new(text: &str, line: u64) -> Self {
        // Boxes set apart, as in `53. .7. ...`, are a few long words; numbers are many or short.
        const MOST_BOXES_ACROSS: usize = 7;
        let words = words(text, separates_cells);
        let length: usize = words.iter().map(|word| word.text.chars().count()).sum();
        let is_spaced = words.len() > MOST_BOXES_ACROSS
            || (words.len() > 1
                && (length < 2 * words.len() || words.iter().any(|word| word.text == "-1")));
        let cells: Vec<Placed> = if is_spaced {
            words.into_iter().map(|word| as_cell(word, line)).collect()
        } else {
            let mut cells = Vec::with_capacity(length);
            words
                .into_iter()
                .for_each(|word| cells.extend(characters(word, line)));
            cells
        };
        let bar_columns = text
            .chars()
            .zip(1..)
            .filter(|&(character, _)| is_bar(character));
        let mut bars: Vec<usize> = bar_columns
            .map(|(_, column)| cells.partition_point(|cell| cell.column < column))
            .collect();
        bars.retain(|&before| 0 < before && before < cells.len());
        bars.dedup();
        Self {
            line,
            cells,
            bars,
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

    /// Whether all of its fields are.
    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(Placed::is_empty)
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
            Symbol::Other(word) => {
                word.chars()
                    .filter(|character| character.is_alphabetic())
                    .count()
                    >= 3
            }
            _ => false,
        };
        let has_word = self
            .symbols()
            .any(|symbol| matches!(symbol, Symbol::Other(_)) && is_letter(symbol))
            || self
                .cells
                .windows(3)
                .any(|three| three.iter().all(|cell| is_letter(&cell.symbol)));
        let numeric = self.symbols().filter(|symbol| symbol.is_numeric()).count();
        let letters = self.symbols().filter_map(|symbol| match *symbol {
            Symbol::Letter(letter) if !symbol.is_x() => Some(letter.is_ascii_lowercase()),
            _ => None,
        });
        let has_one_case = letters.clone().min() == letters.max();
        let gaps = self
            .cells
            .windows(2)
            .enumerate()
            .filter(|(_, pair)| pair[1].column > pair[0].column + 1);
        let word_ends: Vec<usize> = gaps.map(|(i, _)| i + 1).chain([self.width()]).collect();
        let has_even_words = self.is_spaced
            || word_ends
                .iter()
                .zip(1..)
                .all(|(&end, count)| end == count * word_ends[0]);
        (5 * numeric > 3 * self.width() && !has_word)
            || (has_one_case
                && has_even_words
                && self.symbols().all(|symbol| symbol.fits(self.width())))
    }
}

pub fn classify(line: &Line) -> Kind {
    if line.text.chars().all(is_space) {
        return Kind::Empty;
    }
    let text = uncommented(&line.text);
    let row = Row::new(text, line.number);
    let is_stroke = |character: char| {
        "-=+~".contains(character)
            || Symbol::DASHES.contains(&character)
            || (('─'..='╿').contains(&character) && !is_bar(character))
    };
    let is_frame = |character: char| {
        is_stroke(character) || separates_cells(character) || ".:*_/\\".contains(character)
    };
    if row.cells.is_empty()
        || (text.chars().all(is_frame) && text.chars().any(is_stroke) && !row.is_all_dashes())
    {
        Kind::Ornament
    } else if let Some(row) = before_note(text, line.number) {
        Kind::Doubtful(row)
    } else if row.looks_like_cells() {
        Kind::Row(row)
    } else if text
        .split(|character: char| !character.is_alphabetic())
        .filter(|word| is_a_word(word))
        .nth(1)
        .is_some()
    {
        Kind::Prose
    } else {
        Kind::Doubtful(row)
    }
}

/// Of a language, and not `ooo` for three blanks.
fn is_a_word(word: &str) -> bool {
    word.len() >= 3 && word.contains(char::is_lowercase) && word.chars().min() != word.chars().max()
}

/// The row of a line that goes on, after a space, with words.
fn before_note(text: &str, line: u64) -> Option<Row> {
    const FEWEST_CELLS: usize = 4;
    let is_letter = |character: char| character.is_alphabetic() && !matches!(character, 'x' | 'X');
    let first_letter = text.find(is_letter)?;
    let cells = text[..first_letter].trim_end_matches(['(', '[', '<', '←', '-', '/', '*', ' ']);
    let lead = &text[cells.len()..first_letter];
    // Blank marks before the note's own space are cells.
    let end = cells.len() + lead.find(['(', '[', '<', '←', '/']).unwrap_or(lead.len());
    let (cells, note) = text.split_at(end);
    let word = note
        .split(|character: char| !character.is_alphabetic())
        .find(|word| !word.is_empty())?;
    let is_note = cells.ends_with(char::is_whitespace)
        && (is_a_word(word) || (end < first_letter && word.len() > 1));
    let row = Row {
        note: Some(note.into()),
        ..Row::new(cells, line)
    };
    (is_note
        && row.width() >= FEWEST_CELLS
        && row.symbols().all(Symbol::is_numeric)
        && !row.is_whole_line())
    .then_some(row)
}
