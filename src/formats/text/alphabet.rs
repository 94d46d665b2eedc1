//! The characters that stand for digits.

use std::fmt;
use std::str::FromStr;

use super::ReadError;
use crate::puzzle::Digit;

/// Named by the character for the first digit. At side 16 they run 1-9A-G, 0-9A-F and A-P.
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
        let (first, last) = match text.to_ascii_uppercase().as_bytes() {
            &[first, b'-', last]
            | &[
                first @ (b'0' | b'1'),
                b'-',
                b'9',
                b'A',
                b'-',
                last @ b'A'..=b'Z',
            ] => (first, last),
            _ => (0, 0),
        };
        let alphabet = [Alphabet::FromOne, Alphabet::FromZero, Alphabet::FromA]
            .into_iter()
            .find(|alphabet| alphabet.characters()[0] == first);
        let range = alphabet.and_then(|alphabet| {
            Some(Self {
                alphabet,
                side: alphabet.value(last.into())?,
            })
        });
        range.ok_or_else(|| {
            ReadError::new(format!(
                "found {text:?}, expected a range from 0, 1 or A, such as 0-F, 1-9A-G or A-P"
            ))
        })
    }
}

impl fmt::Display for AlphabetRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let characters = self.alphabet.characters();
        let (first, last) = (
            char::from(characters[0]),
            char::from(characters[self.side.min(characters.len()) - 1]),
        );
        if first == '1' && last > 'A' {
            write!(f, "1-9A-{last}")
        } else {
            write!(f, "{first}-{last}")
        }
    }
}
