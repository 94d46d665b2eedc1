//! The words of a key or a title, in one spelling however the text has them.

/// Words in lower case, without a plural's `s` or a trailing number: `killerCages2` is `killer` and `cage`.
/// A number on its own is an empty word, so that `Sudoku 9 x 9` does not become `Sudoku x`.
pub struct Words(String);

impl Words {
    pub fn of(text: &str) -> Self {
        let mut spaced = String::with_capacity(text.len() + 2);
        let mut previous = ' ';
        for character in text.chars() {
            if previous.is_lowercase() && character.is_uppercase() {
                spaced.push(' ');
            }
            spaced.push(if character.is_alphanumeric() {
                character.to_ascii_lowercase()
            } else {
                ' '
            });
            previous = character;
        }
        Self(spaced)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        // A lone `s` is the end of "knight's".
        let words = self.0.split_ascii_whitespace().filter(|&word| word != "s");
        words
            .map(|word| word.trim_end_matches(char::is_numeric))
            .map(|word| word.strip_suffix('s').unwrap_or(word))
    }

    /// The words run together, so that `anti-knight` and `antiknight` are one.
    pub fn joined(&self) -> String {
        self.iter().collect()
    }

    pub fn has_any(&self, wanted: &[&str]) -> bool {
        self.iter().any(|word| wanted.contains(&word))
    }

    /// Whether there is at least one of these words, and no other word.
    pub fn are_made_of(&self, allowed: &[&str]) -> bool {
        self.has_any(allowed) && self.are_all(allowed)
    }

    /// Whether every word is among these. Numbers do not count.
    pub fn are_all(&self, allowed: &[&str]) -> bool {
        self.iter()
            .all(|word| word.is_empty() || allowed.contains(&word))
    }
}
