//! The header of a CSV list, which makes each field the value of a key.

use super::claim;
use super::words::Words;

/// Words of the keys and columns that hold a puzzle.
pub const PUZZLES: &[&str] = &[
    "puzzle", "given", "board", "grid", "sudoku", "quiz", "quizze", "question", "problem", "start",
    "initial",
];

pub struct Columns {
    separator: u8,
    names: Vec<String>,
    /// Some column has a name like `diagonal`, under which even a plain value such as 1 would state a rule.
    pub may_state_rules: bool,
    pub has_solutions: bool,
}

/// The fields of one line of CSV.
pub fn split(text: &str, separator: u8) -> Option<csv::StringRecord> {
    let mut options = csv::ReaderBuilder::new();
    options
        .has_headers(false)
        .delimiter(separator)
        .buffer_capacity(text.len() + 1);
    options.from_reader(text.as_bytes()).records().next()?.ok()
}

/// Whether a key is the puzzle's own, as `puzzle` and `initial_board` are.
pub fn names_a_puzzle(key: &str) -> bool {
    is_made_of(key, PUZZLES)
}

/// Whether a key has at least one of these words, and no other word.
fn is_made_of(key: &str, allowed: &[&str]) -> bool {
    let words = Words::of(key);
    words.has_any(allowed) && words.are_all(allowed)
}

impl Columns {
    /// A header is names, of which one is the puzzle's. `next` is the first line below it that is not empty.
    pub fn of_header(text: &str, next: &str) -> Option<Self> {
        let separator = *b",;\t|"
            .iter()
            .find(|&&separator| text.contains(char::from(separator)))?;
        let names: Vec<String> = split(text, separator)?
            .iter()
            .map(|name| name.trim().into())
            .collect();
        // A header has a row with a puzzle below it. Without one, the line is a title that only happens to have a
        // comma, such as `Sudoku, diagonal`.
        let is_above_a_list = next.starts_with('"')
            || (next.contains(char::from(separator))
                && next
                    .split(char::from(separator))
                    .any(|field| field.len() >= 16));
        let may_state_a_rule = |name: &String| {
            !claim::of_key(name, "true").is_empty() || claim::may_make_a_claim(name)
        };
        (is_above_a_list && names.iter().any(|name| names_a_puzzle(name))).then(|| Self {
            separator,
            may_state_rules: names.iter().any(may_state_a_rule),
            has_solutions: names.iter().any(|name| is_made_of(name, &["solution"])),
            names,
        })
    }

    /// The names and values of a line's fields, but for the puzzle's.
    pub fn fields(&self, line: &str) -> Vec<(&str, String)> {
        let record = split(line, self.separator).unwrap_or_default();
        // A line may have more fields than the header has names.
        let names = self
            .names
            .iter()
            .map(String::as_str)
            .chain(std::iter::repeat(""));
        names
            .zip(record.iter().map(String::from))
            .filter(|(name, _)| !names_a_puzzle(name))
            .collect()
    }
}
