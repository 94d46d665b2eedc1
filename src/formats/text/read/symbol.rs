//! From the symbols in a grid's cells to digits. Every format ends here.

use std::fmt;

use crate::base::wording::{Setting, quote};
use crate::formats::text::{Alphabet, AlphabetRange, Layout, ReadError, Style};
use crate::puzzle::{Cell, Digit, Grid, Shape};

/// What a cell says, before its alphabet is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// Any mark for a blank but `0` and `x`, which can be digits too.
    Blank(char),
    Number(u32),
    Letter(char),
    Other(Box<str>),
}

impl Symbol {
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
        let mut characters = word.chars();
        let Some(first) = characters.next() else {
            return Self::Blank(' ');
        };
        let whole = match word.split_once(['.', ',']) {
            Some((whole, fraction))
                if (1..=2).contains(&fraction.len())
                    && fraction.bytes().all(|byte| byte == b'0') =>
            {
                whole
            }
            _ => word,
        };
        if word.len() == first.len_utf8() {
            Self::of_char(first)
        } else if whole == "-1" {
            Self::Blank('1')
        } else if Self::BLANK_MARKS.contains(&first)
            && word.chars().count() <= 3
            && characters.all(|other| other == first)
        {
            Self::Blank(first)
        } else {
            let number = whole.parse().ok().filter(|_| first.is_ascii_digit());
            number.map_or_else(|| Self::Other(word.into()), Self::Number)
        }
    }

    pub fn is_x(&self) -> bool {
        matches!(self, Self::Letter('x' | 'X'))
    }

    /// A number or a blank: what a cell of a 9×9 can hold.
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

    fn quoted(&self) -> String {
        if matches!(self, Self::Number(_)) {
            self.to_string()
        } else {
            quote(&self.to_string())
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

/// A table in Markdown may set its givens in bold, and fill its blanks with a hard space.
fn without_markdown(word: &str) -> &str {
    let core = word.trim_matches(['*', '`']);
    match word {
        "&nbsp;" => "",
        _ if word.len() > core.len() + 1
            && word.ends_with(['*', '`'])
            && word.starts_with(['*', '`'])
            && core.parse::<u8>().is_ok() =>
        {
            core
        }
        _ => word,
    }
}

/// A symbol, and where it stands in the text.
#[derive(Clone, Debug)]
pub struct Placed {
    pub symbol: Symbol,
    pub line: u64,
    pub column: usize,
}

impl Placed {
    /// A field of a table with nothing in it.
    pub fn is_empty(&self) -> bool {
        self.symbol == Symbol::Blank(' ')
    }
}

/// What is known of the alphabet before a grid is looked at.
#[derive(Clone, Copy, Debug, Default)]
pub struct Known {
    /// Stated by an option.
    pub stated: Option<Alphabet>,
    /// Used by an earlier grid of this side in the same text.
    pub earlier: Option<Alphabet>,
}

/// Reads `side`² symbols, in reading order.
pub fn to_grid(
    cells: &[Placed],
    side: usize,
    known: Known,
    layout: Layout,
) -> Result<(Grid, Style), ReadError> {
    let mut grid = Grid::blank(Shape::latin(side)?);
    let alphabet = known
        .stated
        .map_or_else(|| detect_alphabet(cells, side, known.earlier), Ok)?;
    let mut style = Style {
        alphabet,
        ..Style::plain(layout)
    };
    for (cell, placed) in Cell::all(side).zip(cells) {
        let value = match (&placed.symbol, alphabet) {
            (Symbol::Blank(_), _) | (Symbol::Number(0), Alphabet::FromOne | Alphabet::FromA) => {
                continue;
            }
            (symbol, _) if symbol.is_x() && !is_x_a_digit(alphabet, side) => continue,
            (&Symbol::Number(number), Alphabet::FromOne) => Some(number as usize),
            (&Symbol::Number(number), Alphabet::FromZero) => Some(number as usize + 1),
            (&Symbol::Letter(letter), _) if side <= alphabet.max_side() => {
                (style.has_letters, style.is_lowercase) = (true, letter.is_ascii_lowercase());
                alphabet.value(letter)
            }
            _ => None,
        };
        let Some(value) = value.filter(|&value| value <= side) else {
            return Err(out_of_range(placed, cell, alphabet, side));
        };
        grid.set(cell, Digit::new(value as u8));
    }
    Ok((grid, style))
}

/// Rising digits, as pencil marks are written.
pub fn is_candidate_list(word: &str) -> bool {
    word.as_bytes().is_sorted_by(|a, b| a < b)
        && word.bytes().all(|digit| (b'1'..=b'9').contains(&digit))
}

fn is_x_a_digit(alphabet: Alphabet, side: usize) -> bool {
    side <= alphabet.max_side() && alphabet.value('X').is_some_and(|value| value <= side)
}

fn out_of_range(placed: &Placed, cell: Cell, alphabet: Alphabet, side: usize) -> ReadError {
    let digits = match (&placed.symbol, alphabet) {
        (Symbol::Number(_), Alphabet::FromOne) => format!("1-{side}"),
        (Symbol::Number(_), Alphabet::FromZero) => format!("0-{}", side - 1),
        _ if side > alphabet.max_side() => format!("1-{side}"),
        _ => AlphabetRange { alphabet, side }.to_string(),
    };
    let fault = match placed.symbol {
        Symbol::Number(number)
            if side <= 9 && number > 11 && is_candidate_list(&number.to_string()) =>
        {
            ", which is out of range, or a list of candidates; pencil marks are not supported"
        }
        Symbol::Number(_) => ", which is out of range",
        _ => "",
    };
    let message = format!(
        "found {} in {cell}{fault}; expected a digit {digits} or a blank",
        placed.symbol.quoted()
    );
    ReadError::at(placed.line, placed.column, message)
}

fn detect_alphabet(
    cells: &[Placed],
    side: usize,
    earlier: Option<Alphabet>,
) -> Result<Alphabet, ReadError> {
    let count =
        |test: &dyn Fn(&Symbol) -> bool| cells.iter().filter(|placed| test(&placed.symbol)).count();
    let letters = count(&|symbol| matches!(symbol, Symbol::Letter(_)) && !symbol.is_x());
    let zeros = count(&|symbol| *symbol == Symbol::Number(0));
    let other_blanks =
        count(&|symbol| matches!(symbol, Symbol::Blank(_)) || (symbol.is_x() && side < 33));
    let numbers = count(&|symbol| matches!(symbol, Symbol::Number(1..))) + zeros.min(other_blanks);
    let fits_from_one = |symbol: &Symbol| match *symbol {
        Symbol::Letter(letter) => symbol.is_x() || Alphabet::FromOne.value(letter) <= Some(side),
        _ => true,
    };
    let either = |a: Alphabet, b: Alphabet, question: &str| {
        let [first, second] = [a, b].map(|alphabet| AlphabetRange { alphabet, side });
        let doubt = format!("{question}, so the alphabet could be {first} or {second}");
        let error = ReadError::ambiguous(
            doubt,
            [first, second].map(|range| Setting::Alphabet.at(range)),
        );
        earlier
            .filter(|earlier| [a, b].contains(earlier))
            .ok_or(error.or_at(cells[0].line, cells[0].column))
    };
    // A stray number among letters is an error in a grid of letters, and the other way round.
    if side <= Alphabet::FromA.max_side() && letters > 4 * numbers {
        if count(&fits_from_one) < cells.len() {
            return Ok(Alphabet::FromA);
        } else if numbers == 0 {
            return either(
                Alphabet::FromA,
                Alphabet::FromOne,
                "the grid has only early letters",
            );
        }
    }
    if side <= 9 || side > Alphabet::FromOne.max_side() {
        return Ok(Alphabet::FromOne);
    }

    let has_last_digit = 0 < count(&|symbol| match *symbol {
        Symbol::Letter(letter) => Alphabet::FromOne.value(letter) == Some(side),
        _ => *symbol == Symbol::Number(side as u32),
    });
    let has_a_zero_a_row = cells.chunks(side).all(|row| {
        row.iter()
            .filter(|placed| placed.symbol == Symbol::Number(0))
            .count()
            == 1
    });
    match (zeros > 0, other_blanks > 0, has_last_digit) {
        (true, true, true) => either(
            Alphabet::FromZero,
            Alphabet::FromOne,
            "the grid has 0, another blank mark and the last digit",
        ),
        (_, _, true) => Ok(Alphabet::FromOne),
        (true, true, false) => Ok(Alphabet::FromZero),
        (false, _, false) => Ok(earlier
            .filter(|&earlier| earlier != Alphabet::FromA)
            .unwrap_or_default()),
        // A solution from 0, as we print it.
        (true, false, false) if has_a_zero_a_row && earlier != Some(Alphabet::FromOne) => {
            Ok(Alphabet::FromZero)
        }
        // Numbers with 0 for a blank, as we print them. Counting from 0 is a habit of hexadecimal.
        (true, false, false) if letters == 0 || side != 16 => Ok(Alphabet::FromOne),
        (true, false, false) => either(
            Alphabet::FromZero,
            Alphabet::FromOne,
            "0 could be a digit or a blank",
        ),
    }
}
