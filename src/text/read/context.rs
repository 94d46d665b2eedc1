//! What a reader remembers from one puzzle to the next.

use super::Entry;
use super::symbol::{Known, Placed, to_grid};
use crate::puzzle::{Puzzle, Rules, Shape};
use crate::text::{Alphabet, Layout, ReadError, ReadOptions};
use crate::wording::Setting;

#[derive(Default)]
pub struct Context {
    pub options: ReadOptions,
    /// The layout of the last puzzle, good or bad.
    pub last_layout: Option<Layout>,
    /// The text is a string inside a document, and cannot be a document itself.
    pub is_nested: bool,
    pub has_json_lines: bool,
    /// The header or an earlier line shows that this list has both puzzles and solutions.
    pub has_solutions_beside: bool,
    /// The title and the header that wait for the next puzzle.
    pub title: Option<String>,
    pub header: Vec<usize>,
    /// The last good puzzle. Sharing its rules saves lowering them again.
    last: Option<Last>,
    /// The letters of the last title, by which "Grid 02" is known to follow "Grid 01".
    title_letters: Option<String>,
}

struct Last {
    drawn: Option<Shape>,
    rules: Rules,
    alphabet: Alphabet,
}

fn letters(title: &str) -> String {
    title.chars().filter(|character| character.is_alphabetic()).collect()
}

impl Context {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    pub fn last_side(&self) -> Option<usize> {
        self.last.as_ref().map(|last| last.rules.side())
    }

    pub fn expect_like(&mut self, entry: &Entry) {
        self.last =
            Some(Last { drawn: None, rules: entry.puzzle.rules().clone(), alphabet: entry.style.alphabet });
    }

    pub fn take_title(&mut self, title: &str) {
        let is_column = |names: &[&str]| {
            title
                .to_lowercase()
                .split([',', ';', '\t'])
                .any(|column| names.contains(&column.trim_matches([' ', '"']).trim_end_matches('s')))
        };
        self.has_solutions_beside |= is_column(&["solution"]) && is_column(&["puzzle", "quizze", "quiz"]);
        self.title_letters = Some(letters(title));
        self.title = Some(title.into());
    }

    pub fn repeats_title(&self, title: &str) -> bool {
        self.title_letters == Some(letters(title))
    }

    /// Makes a puzzle of `side`² symbols, whose text may have drawn its boxes.
    pub fn entry(
        &mut self,
        cells: &[Placed],
        side: usize,
        drawn: Option<Shape>,
        layout: Layout,
    ) -> Result<Entry, ReadError> {
        let (line, column) = (cells[0].line, cells[0].column);
        let locate = |error: ReadError| error.or_at(line, column);
        self.options.check_side(side).map_err(locate)?;
        if drawn.is_none() {
            self.check_header(side).map_err(locate)?;
        }
        let last = self.last.as_ref().filter(|last| last.rules.side() == side);
        let known = Known {
            stated: self.options.alphabet.map(|range| range.alphabet),
            earlier: last.map(|last| last.alphabet),
        };
        let (givens, style) = to_grid(cells, side, known, layout)?;
        let rules = match last {
            Some(last) if last.drawn == drawn => last.rules.clone(),
            _ => self.options.rules(side, drawn).map_err(locate)?,
        };
        self.last = Some(Last { drawn, rules: rules.clone(), alphabet: style.alphabet });
        Ok(Entry { puzzle: Puzzle::new(rules, givens)?, line, style, title: None })
    }

    /// A header such as `3 2` gives a box's sizes, but files differ on which is the height.
    fn check_header(&self, side: usize) -> Result<(), ReadError> {
        if let [.., a, b] = self.header[..]
            && a * b == side
            && a.min(b) > 1
            && !self.options.has_boxes()
            && Shape::with_boxes(a, b)? != Shape::new(side)?
        {
            let boxes = [format!("{a}x{b}"), format!("{b}x{a}")].map(|name| Setting::Boxes.at(name));
            return Err(ReadError::ambiguous(
                format!("the header's boxes could be {a} high or {a} wide"),
                boxes,
            ));
        }
        Ok(())
    }
}
