//! The header of a CSV list, and what its columns say about each puzzle's rules.

use super::statement::Statement;
use super::vocabulary::Words;

pub struct Columns {
    separator: u8,
    names: Vec<String>,
    may_state_rules: bool,
    pub has_solutions: bool,
}

/// The fields of one line of CSV.
pub fn split(text: &str, separator: u8) -> Option<csv::StringRecord> {
    let mut options = csv::ReaderBuilder::new();
    options.has_headers(false).delimiter(separator).buffer_capacity(text.len() + 1);
    options.from_reader(text.as_bytes()).records().next()?.ok()
}

impl Columns {
    /// A header is names, of which one is the puzzle's.
    pub fn of_header(text: &str) -> Option<Self> {
        const PUZZLE: [&str; 9] =
            ["puzzle", "quiz", "quizze", "given", "grid", "board", "sudoku", "question", "problem"];
        let separator = *b",;\t|".iter().find(|&&separator| text.contains(char::from(separator)))?;
        let names = Vec::from_iter(split(text, separator)?.iter().map(|name| name.trim().to_string()));
        let has = |wanted: &[&str]| {
            names.iter().map(|name| Words::of(name)).any(|name| name.has_any(wanted) && name.are_all(wanted))
        };
        let may_state_rules = names.iter().any(|name| {
            ["diagonal", "true", "2", "[r1c1]"]
                .iter()
                .any(|value| Statement::of_key(name, value).is_binding())
        });
        has(&PUZZLE).then(|| Self {
            separator,
            may_state_rules,
            has_solutions: has(&["solution"]),
            names: names.clone(),
        })
    }

    pub fn may_state_rules(&self) -> bool {
        self.may_state_rules
    }

    /// What a line's fields state, each with its name and value. An unknown column is an id or a rating.
    pub fn statements(&self, line: &str) -> Vec<(String, Statement)> {
        let fields = split(line, self.separator).filter(|_| self.may_state_rules).unwrap_or_default();
        let statement = |(name, value): (&String, &str)| match Statement::of_key(name, value) {
            Statement::Unknown if value.len() < 64 => {
                (format!("{name}: {value}"), Statement::of_prose(value))
            }
            Statement::Unknown => (name.clone(), Statement::Harmless),
            statement => (format!("{name}: {value}"), statement),
        };
        self.names.iter().zip(&fields).map(statement).collect()
    }
}
