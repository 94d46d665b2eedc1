//! The characters that stand for digits.

use std::fmt;
use std::str::FromStr;

use super::ReadError;
use crate::puzzle::Digit;

/// An alphabet, named by the character for its first digit. At side 16 they run 1-9A-G, 0-9A-F and A-P.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Alphabet {
    #[default]
    FromOne,
    FromZero,
    FromA,
}

impl Alphabet {
    fn characters(self) -> &'static [u8] {
        let all = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
        match self {
            Self::FromZero => all,
            Self::FromOne => &all[1..],
            Self::FromA => &all[10..],
        }
    }

    /// The largest side that has a character for each digit.
    pub fn max_side(self) -> usize {
        self.characters().len()
    }

    /// The character for a digit up to [`Self::max_side`], in upper case.
    pub fn character(self, digit: Digit) -> u8 {
        self.characters()[digit.index()]
    }

    /// The one-based value of a character, in either case.
    pub fn value(self, character: char) -> Option<usize> {
        let position = self
            .characters()
            .iter()
            .position(|&known| char::from(known) == character.to_ascii_uppercase());
        position.map(|position| position + 1)
    }
}

/// An alphabet with its length, as people write it: `0-F`, `1-9A-G`, `A-P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AlphabetRange {
    pub alphabet: Alphabet,
    pub side: usize,
}

impl FromStr for AlphabetRange {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        parse_range(text).ok_or_else(|| {
            ReadError::new(format!(
                "found {text:?}, expected a range from 0, 1 or A, such as 0-F, 1-9A-G or A-P"
            ))
        })
    }
}

fn parse_range(text: &str) -> Option<AlphabetRange> {
    let text = text.to_ascii_uppercase();
    let (first, rest) = text.split_once('-')?;
    let alphabet = match first {
        "0" => Alphabet::FromZero,
        "1" => Alphabet::FromOne,
        "A" => Alphabet::FromA,
        _ => return None,
    };
    // `1-9A-G` is the long form of `1-G`.
    let last = match *rest.as_bytes() {
        [last] => last,
        [b'9', b'A', b'-', last @ b'A'..=b'Z'] if alphabet != Alphabet::FromA => last,
        _ => return None,
    };
    let side = alphabet.value(last.into())?;
    Some(AlphabetRange { alphabet, side })
}

impl fmt::Display for AlphabetRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let characters = self.alphabet.characters();
        let first = char::from(characters[0]);
        let last = char::from(characters[self.side.min(characters.len()) - 1]);
        if first == '1' && last > 'A' {
            write!(f, "1-9A-{last}")
        } else {
            write!(f, "{first}-{last}")
        }
    }
}
