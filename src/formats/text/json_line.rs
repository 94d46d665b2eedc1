//! Our `jsonl`: an object a line, which carries its puzzle's rules and so reads back whole.
//!
//! ```text
//! {"puzzle":"1.....1..1.....1","box":"2x2","status":"solved","solution":"1234341221434321"}
//! ```

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::read::is_leftover_title;
use super::variant_file::RuleKeys;
use super::{Alphabet, AlphabetRange, Entry, as_line};
use crate::puzzle::{Grid, Puzzle, Rules};

#[derive(Default, Serialize)]
pub struct JsonLine<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    alphabet: Option<String>,
    #[serde(flatten)]
    rules: RuleKeys,
    #[serde(skip_serializing_if = "Option::is_none")]
    unread: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(flatten)]
    rating: Rating,
}

/// What a data set says of a puzzle's difficulty, as far as that is known.
#[derive(Default, Serialize)]
pub struct Rating {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grade: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effort: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unique: Option<bool>,
}

impl<'a> JsonLine<'a> {
    pub fn new(entry: &'a Entry, solution: Option<&Grid>) -> Self {
        let alphabet = entry.style.alphabet;
        let side = entry.puzzle.givens().side();
        let as_line = |grid| as_line(grid, entry.style);
        // Wherever letters are used, a reader might not be able to tell the alphabet.
        let has_letters = (10..=alphabet.max_side()).contains(&side);
        let is_in_doubt = has_letters || alphabet != Alphabet::FromOne;
        let unread = entry.puzzle.leftovers();
        let stored = unread.and_then(|unread| unread.solution.as_ref());
        // An empty list tells the next reader that the title states no rule, though it may seem to.
        let has_misleading_title = entry
            .title()
            .is_some_and(|title| is_leftover_title(title, entry.puzzle.rules()));
        Self {
            unread: (unread.is_some() || has_misleading_title).then(|| entry.puzzle.unread()),
            title: entry.title(),
            puzzle: Some(as_line(entry.puzzle.givens())),
            alphabet: is_in_doubt.then(|| AlphabetRange { alphabet, side }.to_string()),
            rules: RuleKeys::of(entry.puzzle.rules()),
            status: solution.map(|_| "solved"),
            solution: solution.or(stored).map(as_line),
            reason: None,
            rating: Rating::default(),
        }
    }

    pub fn failed(self, status: &'a str, reason: &'a str) -> Self {
        Self {
            status: Some(status),
            reason: Some(reason),
            ..self
        }
    }

    #[cfg(feature = "cli")]
    pub fn rated(self, rating: Rating) -> Self {
        Self {
            rating,
            status: None,
            ..self
        }
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        serde_json::to_writer(&mut *out, self).expect("strings and numbers serialize");
        out.push(b'\n');
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        JsonLine::new(&self.into(), None).serialize(serializer)
    }
}

/// Takes a puzzle in any of its JSON forms, or as a string in any format.
impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::String(text) => text,
            value => value.to_string(),
        };
        text.parse().map_err(D::Error::custom)
    }
}

/// Rules are written as the puzzle that has these rules and no givens.
impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Puzzle::empty(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Puzzle::deserialize(deserializer).map(|puzzle| puzzle.rules().clone())
    }
}
