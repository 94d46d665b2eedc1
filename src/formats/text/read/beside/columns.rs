//! The header of a CSV list, which makes each field the value of a key.
//!
//! ```text
//! id,puzzle,diagonal
//! 7,1..4..1..3..4..3,true        says `id: 7` and `diagonal: true`
//! ```

use super::claim;
use super::words::Words;
use crate::formats::text::read::cells::field::SHORTEST_PUZZLE;
use crate::formats::text::read::cells::split::csv_fields;

/// Words of the keys and columns that hold a puzzle.
pub const PUZZLES: &[&str] = &[
    "puzzle", "given", "board", "grid", "sudoku", "quiz", "quizze", "question", "problem", "start",
    "initial",
];

pub struct Columns {
    separator: char,
    names: Vec<String>,
    /// Some column has a name like `diagonal`, under which even a plain value such as 1 would state a rule.
    pub may_state_rules: bool,
    pub has_solutions: bool,
}

/// Whether a key is the puzzle's own, as `puzzle` and `initial_board` are.
pub fn names_a_puzzle(key: &str) -> bool {
    Words::of(key).are_made_of(PUZZLES)
}

impl Columns {
    /// Reads a header: a line of names, of which one is the puzzle's. `next` is the line below it.
    pub fn of_header(text: &str, next: &str) -> Option<Self> {
        let separator = [',', ';', '\t', '|']
            .into_iter()
            .find(|&separator| text.contains(separator))?;
        let record = csv_fields(text, separator)?;
        let names: Vec<String> = record.iter().map(|name| name.trim().into()).collect();

        // A header has a row with a puzzle below it. Without one, the line is a title that only happens
        // to have a comma, such as `Sudoku, diagonal`.
        let has_long_field = next.contains(separator)
            && next
                .split(separator)
                .any(|field| field.len() >= SHORTEST_PUZZLE);
        let is_above_a_list = next.starts_with('"') || has_long_field;
        if !is_above_a_list || !names.iter().any(|name| names_a_puzzle(name)) {
            return None;
        }
        let may_state_a_rule = |name: &String| {
            !claim::of_key(name, "true").is_empty() || claim::may_make_a_claim(name)
        };
        let names_a_solution = |name: &String| Words::of(name).are_made_of(&["solution"]);
        Some(Self {
            separator,
            may_state_rules: names.iter().any(may_state_a_rule),
            has_solutions: names.iter().any(names_a_solution),
            names,
        })
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    /// A quick test of whether some field of a line may make a claim. `rest` is the line without
    /// its grids.
    pub fn may_make_a_claim(&self, line: &str, rest: &str) -> bool {
        // A list such as "0,1,2" in a quoted field shows as too many separators.
        let has_list = line.matches(self.separator).count() >= self.names.len();
        let mut values = rest.split(self.separator);
        self.may_state_rules
            || has_list
            || claim::may_make_a_claim(rest)
            || values.any(|value| claim::has_form_of_a_rule(value.trim_matches([' ', '"'])))
    }

    /// The names and values of a line's fields, but for the puzzle's.
    pub fn fields(&self, line: &str) -> Vec<(&str, String)> {
        let record = csv_fields(line, self.separator).unwrap_or_default();
        let mut fields = Vec::new();
        for (index, value) in record.iter().enumerate() {
            // A line may have more fields than the header has names.
            let name = self.names.get(index).map_or("", String::as_str);
            if !names_a_puzzle(name) {
                fields.push((name, value.into()));
            }
        }
        fields
    }
}
