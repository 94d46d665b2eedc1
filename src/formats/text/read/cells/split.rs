//! Splitting a line: into its text and its comment, into words, and a word into cells.

use super::symbol::{Placed, Symbol};

/// A piece of a line, and the column where it starts.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub column: usize,
}

impl Word<'_> {
    /// Its length in characters.
    pub fn length(&self) -> usize {
        self.text.chars().count()
    }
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

/// A line without its comment.
pub fn uncommented(text: &str) -> &str {
    let text = before_comment_mark(text);
    let start = text.trim_start_matches(is_space);
    // A Markdown fence comes along when a puzzle is copied from a page.
    let is_all_comment =
        start.starts_with('%') || start.starts_with("```") || starts_with_hash_comment(start);
    if is_all_comment { "" } else { text }
}

/// The text before a `#` or `//` that starts the line or follows a space.
fn before_comment_mark(text: &str) -> &str {
    for at in memchr::memchr2_iter(b'#', b'/', text.as_bytes()) {
        let (before, rest) = text.split_at(at);
        let has_mark = starts_with_hash_comment(rest) || rest.starts_with("//");
        // The `//` of a link follows no space, and what follows a tab is a field of a sheet.
        let follows_space = before.ends_with(is_space) && !before.ends_with('\t');
        if has_mark && (before.is_empty() || follows_space) {
            return before;
        }
    }
    text
}

/// A spreadsheet's `#REF!` in a cell is damage to report, and no comment.
fn starts_with_hash_comment(text: &str) -> bool {
    const ERRORS: [&str; 7] = [
        "#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!",
    ];
    text.starts_with('#') && !ERRORS.iter().any(|error| text.starts_with(error))
}

/// The pieces of a text between its separators. None of them is empty.
pub fn words(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<Word<'_>> {
    let mut words = Vec::with_capacity(16);
    // The byte and the column at which the current word starts.
    let mut start = 0;
    let mut start_column = 1;
    for ((at, character), column) in text.char_indices().zip(1..) {
        if is_separator(character) {
            if start < at {
                words.push(Word {
                    text: &text[start..at],
                    column: start_column,
                });
            }
            start = at + character.len_utf8();
            start_column = column + 1;
        }
    }
    if start < text.len() {
        words.push(Word {
            text: &text[start..],
            column: start_column,
        });
    }
    words
}

/// The fields of one line of CSV, without their quotes. The separator is an ASCII character.
pub fn csv_fields(text: &str, separator: char) -> Option<csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(separator as u8)
        .buffer_capacity(text.len() + 1)
        .from_reader(text.as_bytes());
    reader.records().next()?.ok()
}

/// Each character of a word as a cell.
pub fn characters(word: Word<'_>, line: u64) -> impl Iterator<Item = Placed> {
    let numbered = word.text.chars().zip(word.column..);
    numbered.flat_map(move |(character, column)| {
        // Word processors make one character of three dots.
        let (character, count) = match character {
            '…' => ('.', 3),
            other => (other, 1),
        };
        (0..count).map(move |_| Placed {
            symbol: Symbol::of_char(character),
            line,
            column,
        })
    })
}

/// A whole word as one cell.
pub fn as_cell(word: Word<'_>, line: u64) -> Placed {
    Placed {
        symbol: Symbol::of_word(word.text),
        line,
        column: word.column,
    }
}
