//! What kind of text this has turned out to be.
//!
//! A line can mean different things in different company. `1234` is the first row of a grid at the
//! top of a file, but a damaged puzzle in the middle of a list. The formats' tests ask these facts to
//! tell which.

use super::beside::columns::Columns;
use crate::formats::text::Layout;

#[derive(Default)]
pub struct Seen {
    /// The layout of the last puzzle, good or bad.
    pub last_layout: Option<Layout>,
    /// The text is a string inside a document, and cannot be a document itself.
    pub is_nested: bool,
    /// Each line is a JSON value of its own.
    pub has_json_lines: bool,
    /// The last puzzle was an array in a program, so other lines are code.
    pub is_in_source: bool,
    /// A link has been read, so any other link is meant as a puzzle too.
    pub is_in_links: bool,
    /// The header, if the text is a CSV list.
    pub columns: Option<Columns>,
    /// The header or an earlier line shows that this list has both puzzles and solutions.
    pub has_solutions_beside: bool,
    /// The letters of the last title, by which "Grid 02" is known to follow "Grid 01".
    title_letters: Option<String>,
}

impl Seen {
    pub fn has_puzzle(&self) -> bool {
        self.last_layout.is_some()
    }

    /// Whether the last puzzle stood on one line, so that the text is a list of such lines.
    pub fn is_in_list(&self) -> bool {
        self.last_layout == Some(Layout::Line)
    }

    /// Whether the list has a column such as `diagonal`, in which any value may state a rule.
    pub fn has_rule_columns(&self) -> bool {
        self.columns
            .as_ref()
            .is_some_and(|columns| columns.may_state_rules)
    }

    /// Returns `None` if the text is no list with a header.
    pub fn column_count(&self) -> Option<usize> {
        self.columns.as_ref().map(Columns::count)
    }

    pub fn remember_title(&mut self, title: &str) {
        self.title_letters = Some(letters(title));
    }

    /// Whether this is the last title again, apart from its numbers and punctuation.
    pub fn repeats_title(&self, title: &str) -> bool {
        self.title_letters == Some(letters(title))
    }
}

fn letters(title: &str) -> String {
    title.matches(char::is_alphabetic).collect()
}
