//! What one cell of a text says, before the grid's alphabet is known.

use std::fmt;

use crate::formats::text::Alphabet;

#[derive(Clone, PartialEq, Eq)]
pub enum Symbol {
    /// Any mark for a blank but `0` and `x`, which can be digits too.
    Blank(char),
    Number(u32),
    /// A letter from A to Z, in either case.
    Letter(char),
    /// Anything else. In a grid it is an error.
    Other(Box<str>),
}

impl Symbol {
    /// A field of a table with nothing in it. It may be a blank, or part of a margin.
    pub const EMPTY: Self = Self::Blank(' ');
    /// `-1`, which programs use for a blank. It is told apart from `-`, which may draw a frame.
    const MINUS_ONE: Self = Self::Blank('1');
    pub const BLANK_MARKS: [char; 6] = ['.', '_', '*', '-', '?', '·'];
    /// What word processors make of `-`.
    pub const DASHES: [char; 6] = ['‐', '‒', '–', '—', '―', '−'];

    #[inline]
    pub fn of_char(character: char) -> Self {
        match character {
            '0'..='9' => Self::Number(u32::from(character) - u32::from('0')),
            'a'..='z' | 'A'..='Z' => Self::Letter(character),
            '０'..='９' => Self::Number(u32::from(character) - u32::from('０')),
            _ if Self::BLANK_MARKS.contains(&character) => Self::Blank(character),
            _ if Self::DASHES.contains(&character) => Self::Blank('-'),
            _ => Self::Other(character.to_string().into()),
        }
    }

    /// A cell that stands between separators: `7`, `16`, `__`, `-1`, or `7.0` from a spreadsheet.
    pub fn of_word(word: &str) -> Self {
        let word = without_markdown(word);
        let Some(first) = word.chars().next() else {
            return Self::EMPTY;
        };
        if word.len() == first.len_utf8() {
            return Self::of_char(first);
        }
        let whole = without_zero_fraction(word);
        let is_short_run = word.chars().count() <= 3 && word.chars().all(|other| other == first);
        if whole == "-1" {
            Self::MINUS_ONE
        } else if is_short_run && Self::BLANK_MARKS.contains(&first) {
            Self::Blank(first)
        } else if first.is_ascii_digit()
            && let Ok(number) = whole.parse()
        {
            Self::Number(number)
        } else {
            Self::Other(word.into())
        }
    }

    pub fn is_x(&self) -> bool {
        matches!(self, Self::Letter('x' | 'X'))
    }

    /// Whether it is a number or a blank, which is all that a cell of a 9×9 can hold.
    pub fn is_numeric(&self) -> bool {
        matches!(self, Self::Blank(_) | Self::Number(_)) || self.is_x()
    }

    /// Whether some alphabet makes this a cell of a grid with this side.
    pub fn fits(&self, side: usize) -> bool {
        match *self {
            Self::Number(number) => number as usize <= side,
            Self::Letter(letter) => self.is_x() || Alphabet::FromA.value(letter) <= Some(side),
            Self::Blank(_) => true,
            Self::Other(_) => false,
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank(character) | Self::Letter(character) => character.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Other(text) => text.fmt(f),
        }
    }
}

/// Turns `7.0` or `7,00` into `7`.
fn without_zero_fraction(word: &str) -> &str {
    match word.split_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        _ => word,
    }
}

/// A table in Markdown may set its givens in bold, and fill its blanks with a hard space.
fn without_markdown(word: &str) -> &str {
    const EMPHASIS: [char; 2] = ['*', '`'];
    if word == "&nbsp;" {
        return "";
    }
    let core = word.trim_matches(EMPHASIS);
    let is_emphasised = word.starts_with(EMPHASIS) && word.ends_with(EMPHASIS);
    if is_emphasised && core.parse::<u8>().is_ok() {
        core
    } else {
        word
    }
}

/// A symbol, and where it stands in the text.
#[derive(Clone)]
pub struct Placed {
    pub symbol: Symbol,
    pub line: u64,
    pub column: usize,
}

impl Placed {
    pub fn is_empty(&self) -> bool {
        self.symbol == Symbol::EMPTY
    }
}

/// Whether a word is rising digits, such as `2679`, as pencil marks are written.
pub fn is_candidate_list(word: &str) -> bool {
    word.as_bytes().is_sorted_by(|a, b| a < b)
        && word.bytes().all(|digit| (b'1'..=b'9').contains(&digit))
}
