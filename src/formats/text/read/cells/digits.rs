//! From the symbols in a grid's cells to digits.
//!
//! Past side 9, that needs the grid's alphabet. `A` is 10 in `1-9A-G`, 11 in `0-F` and 1 in `A-P`, and
//! `0` is a blank in the first and a digit in the second. The symbols themselves nearly always show
//! which is meant. If they do not, the grid is refused.

use super::symbol::{Placed, Symbol, is_candidate_list};
use crate::base::wording::{Setting, quote};
use crate::formats::text::{Alphabet, AlphabetRange, Layout, ReadError, Style};
use crate::puzzle::{Cell, Digit, Grid, Shape};

/// What is known of the alphabet before a grid is looked at.
#[derive(Clone, Copy, Default)]
pub struct KnownAlphabet {
    /// The alphabet that an option states.
    pub stated: Option<Alphabet>,
    /// The alphabet of an earlier grid of this side in the same text.
    pub earlier: Option<Alphabet>,
}

/// Reads `side`² symbols, in reading order.
pub fn to_grid(
    cells: &[Placed],
    side: usize,
    known: KnownAlphabet,
    layout: Layout,
) -> Result<(Grid, Style), ReadError> {
    let mut grid = Grid::blank(Shape::latin(side)?);
    let alphabet = match known.stated {
        Some(stated) => stated,
        None => detect_alphabet(cells, side, known.earlier)?,
    };
    let mut style = Style {
        alphabet,
        ..Style::plain(layout)
    };
    for (cell, placed) in Cell::all(side).zip(cells) {
        if is_blank(&placed.symbol, alphabet, side) {
            continue;
        }
        let Some(value) = value_of(&placed.symbol, alphabet, side) else {
            return Err(out_of_range(placed, cell, alphabet, side));
        };
        grid.set(cell, Digit::new(value as u8));
        if let Symbol::Letter(letter) = placed.symbol {
            style.has_letters = true;
            style.is_lowercase = letter.is_ascii_lowercase();
        }
    }
    Ok((grid, style))
}

fn is_blank(symbol: &Symbol, alphabet: Alphabet, side: usize) -> bool {
    match symbol {
        Symbol::Blank(_) => true,
        Symbol::Number(0) => alphabet != Alphabet::FromZero,
        // `x` is a blank unless the alphabet reaches that far.
        _ => symbol.is_x() && value_of(symbol, alphabet, side).is_none(),
    }
}

/// The digit that a symbol stands for, from 1 to `side`.
fn value_of(symbol: &Symbol, alphabet: Alphabet, side: usize) -> Option<usize> {
    let value = match *symbol {
        Symbol::Number(number) if alphabet == Alphabet::FromOne => number as usize,
        Symbol::Number(number) if alphabet == Alphabet::FromZero => number as usize + 1,
        Symbol::Letter(letter) if side <= alphabet.max_side() => alphabet.value(letter)?,
        _ => return None,
    };
    (value <= side).then_some(value)
}

fn out_of_range(placed: &Placed, cell: Cell, alphabet: Alphabet, side: usize) -> ReadError {
    let digits = match (&placed.symbol, alphabet) {
        (Symbol::Number(_), Alphabet::FromOne) => format!("1-{side}"),
        (Symbol::Number(_), Alphabet::FromZero) => format!("0-{}", side - 1),
        _ if side > alphabet.max_side() => format!("1-{side}"),
        _ => AlphabetRange { alphabet, side }.to_string(),
    };
    let found = match placed.symbol {
        Symbol::Number(number) => {
            let mut found = format!("{number} in {cell}, which is out of range");
            // 12 is the first number that lists two candidates.
            if side <= 9 && number >= 12 && is_candidate_list(&number.to_string()) {
                found += ", or a list of candidates; pencil marks are not supported";
            }
            found
        }
        _ => format!("{} in {cell}", quote(&placed.symbol.to_string())),
    };
    let message = format!("found {found}; expected a digit {digits} or a blank");
    ReadError::at(placed.line, placed.column, message)
}

/// How many cells of a grid hold each sort of symbol.
#[derive(Default)]
struct Census {
    /// Letters other than `x`.
    letters: usize,
    zeros: usize,
    /// Numbers from 1.
    numbers: usize,
    /// Blanks with some other mark than `0`.
    marked_blanks: usize,
    /// Cells that would hold the largest digit if the alphabet were `1-9A-Z`: `G` or `16`, at side 16.
    last_digits: usize,
    /// Letters past that one.
    late_letters: usize,
}

impl Census {
    fn of(cells: &[Placed], side: usize) -> Self {
        /// The value of `X` in `1-9A-Z`. From this side on, it is a digit.
        const X: usize = 33;
        let mut census = Self::default();
        for cell in cells {
            match cell.symbol {
                Symbol::Blank(_) => census.marked_blanks += 1,
                Symbol::Number(0) => census.zeros += 1,
                Symbol::Number(number) => {
                    census.numbers += 1;
                    census.last_digits += usize::from(number as usize == side);
                }
                Symbol::Letter(_) if cell.symbol.is_x() => {
                    census.marked_blanks += usize::from(side < X);
                    census.last_digits += usize::from(side == X);
                }
                Symbol::Letter(letter) => {
                    let value = Alphabet::FromOne.value(letter);
                    census.letters += 1;
                    census.last_digits += usize::from(value == Some(side));
                    census.late_letters += usize::from(value > Some(side));
                }
                Symbol::Other(_) => {}
            }
        }
        census
    }
}

fn detect_alphabet(
    cells: &[Placed],
    side: usize,
    earlier: Option<Alphabet>,
) -> Result<Alphabet, ReadError> {
    // Where this alphabet fits as well as `1-9A-Z`, only an earlier grid can tell which is meant.
    let in_doubt = |rival: Alphabet, reason: &str| match earlier {
        Some(earlier) if earlier == rival || earlier == Alphabet::FromOne => Ok(earlier),
        _ => Err(two_alphabets(rival, side, reason).or_at(cells[0].line, cells[0].column)),
    };
    let census = Census::of(cells, side);

    // A stray number among letters is an error in a grid of letters, and the other way round. A zero
    // counts as a number only as far as the blanks have another mark.
    let numbers = census.numbers + census.zeros.min(census.marked_blanks);
    let is_mostly_letters = census.letters > 4 * numbers;
    if is_mostly_letters && side <= Alphabet::FromA.max_side() {
        if census.late_letters > 0 {
            return Ok(Alphabet::FromA);
        } else if numbers == 0 {
            return in_doubt(Alphabet::FromA, "the grid has only early letters");
        }
    }
    if side <= 9 || side > Alphabet::FromOne.max_side() {
        return Ok(Alphabet::FromOne);
    }

    // What remains is whether the digits count from 0 or from 1.
    let has_last_digit = census.last_digits > 0;
    if census.zeros == 0 {
        let follows_from_zero = earlier == Some(Alphabet::FromZero) && !has_last_digit;
        return Ok(if follows_from_zero {
            Alphabet::FromZero
        } else {
            Alphabet::FromOne
        });
    }
    // Beside another mark for blanks, 0 should be a digit.
    if census.marked_blanks > 0 {
        return if has_last_digit {
            in_doubt(
                Alphabet::FromZero,
                "the grid has 0, another blank mark and the last digit",
            )
        } else {
            Ok(Alphabet::FromZero)
        };
    }
    if has_last_digit {
        Ok(Alphabet::FromOne)
    } else if has_one_zero_a_row(cells, side) && earlier != Some(Alphabet::FromOne) {
        // This is a solution from 0, as we print it.
        Ok(Alphabet::FromZero)
    } else if census.letters == 0 || side != 16 {
        // 0 is a blank, as we print it. Counting from 0 is a habit of hexadecimal only.
        Ok(Alphabet::FromOne)
    } else {
        in_doubt(Alphabet::FromZero, "0 could be a digit or a blank")
    }
}

fn has_one_zero_a_row(cells: &[Placed], side: usize) -> bool {
    let is_zero = |cell: &&Placed| cell.symbol == Symbol::Number(0);
    cells
        .chunks(side)
        .all(|row| row.iter().filter(is_zero).count() == 1)
}

/// The error for a grid that could be in the alphabet `rival` as well as in the usual one.
fn two_alphabets(rival: Alphabet, side: usize, reason: &str) -> ReadError {
    let ranges = [rival, Alphabet::FromOne].map(|alphabet| AlphabetRange { alphabet, side });
    let doubt = format!(
        "{reason}, so the alphabet could be {} or {}",
        ranges[0], ranges[1]
    );
    ReadError::ambiguous(doubt, ranges.map(|range| Setting::Alphabet.at(range)))
}
