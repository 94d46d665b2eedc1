//! What a reader remembers from one puzzle to the next.

use super::claim::{self, Claim};
use super::columns::Columns;
use super::map::{self, is_map};
use super::remarks::Remarks;
use super::row::comment;
use super::symbol::{Known, Placed, to_grid};
use crate::base::wording::{Setting, quote_phrase};
use crate::formats::text::lines::Line;
use crate::formats::text::{Alphabet, Entry, Layout, ReadError, ReadOptions};
use crate::puzzle::{Grid, Puzzle, Rules, Shape};

#[derive(Default)]
pub struct Context {
    pub options: ReadOptions,
    /// The layout of the last puzzle, good or bad.
    pub last_layout: Option<Layout>,
    /// The text is a string inside a document, and cannot be a document itself.
    pub is_nested: bool,
    pub has_json_lines: bool,
    /// The last puzzle was an array in a program, so other lines are code.
    pub is_in_source: bool,
    /// A link has been read, so any other is meant as a puzzle too.
    pub is_in_links: bool,
    pub remarks: Remarks,
    /// The keys above the first puzzle that state its variants, and so those of every puzzle.
    stated_above: Vec<Claim>,
    columns: Option<Columns>,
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
    title
        .chars()
        .filter(|character| character.is_alphabetic())
        .collect()
}

impl Context {
    pub fn new(options: ReadOptions) -> Self {
        Self {
            options,
            ..Self::default()
        }
    }

    pub fn last_side(&self) -> Option<usize> {
        self.last.as_ref().map(|last| last.rules.side())
    }

    pub fn expect_like(&mut self, entry: &Entry) {
        self.last = Some(Last {
            drawn: None,
            rules: entry.puzzle.rules().clone(),
            alphabet: entry.style.alphabet,
        });
    }

    /// Takes in a line of words above a puzzle: a title, the header of a list, or a rule.
    pub fn read_title(&mut self, line: u64, title: &str, next: &str) -> Result<(), ReadError> {
        match Columns::of_header(title, next) {
            Some(columns) => {
                self.has_solutions_beside |= columns.has_solutions;
                self.columns = Some(columns);
            }
            None => self.read_prose(line, title)?,
        }
        self.title_letters = Some(letters(title));
        self.title = Some(title.into());
        Ok(())
    }

    /// A key above the first puzzle states its rule for them all. Further down it could be meant for the puzzle
    /// above or the one below, so there it is only a leftover.
    pub fn read_prose(&mut self, line: u64, text: &str) -> Result<(), ReadError> {
        let mut remarks = Vec::new();
        for claim in claim::of_line(text) {
            let is_a_key = matches!(claim, Claim::Variants(_) | Claim::NotVariant(_));
            if !is_a_key || self.stated_above.contains(&claim) {
                remarks.extend(claim.left_over());
            } else if self.last_layout.is_none() {
                if let Claim::Variants(variants) = &claim {
                    self.options.variants.extend(variants);
                    self.last = None;
                }
                self.stated_above.push(claim);
            } else if self.has_variants_above() && !self.options.prefers_solutions {
                let found = quote_phrase(text);
                let fault = format!(
                    "found {found}, but other rules stand above the first puzzle; split the file, or use jsonl"
                );
                return Err(ReadError::at(line, 1, fault).fatal());
            } else {
                remarks.extend(claim.left_over());
            }
        }
        self.remarks.add_between(line, text, remarks);
        Ok(())
    }

    fn has_variants_above(&self) -> bool {
        self.stated_above
            .iter()
            .any(|claim| matches!(claim, Claim::Variants(variants) if !variants.is_empty()))
    }

    /// Takes in the comment of a line of the puzzle's own.
    pub fn read_comment(&mut self, line: &Line) {
        let comment = comment(&line.text);
        if !comment.is_empty() {
            self.remarks
                .add(line.number, comment, claim::of_comment(comment));
        }
    }

    pub fn has_columns(&self) -> bool {
        self.columns.is_some()
    }

    pub fn has_rule_columns(&self) -> bool {
        self.columns
            .as_ref()
            .is_some_and(|columns| columns.may_state_rules)
    }

    /// Takes in what shares a line with a puzzle. `rest` is that line without its grids.
    pub fn read_beside(&mut self, line: &Line, rest: &str) {
        self.read_comment(line);
        match &self.columns {
            Some(columns)
                if columns.may_state_rules
                    || claim::may_make_a_claim(rest)
                    || rest.contains('[') =>
            {
                for (name, value) in columns.fields(&line.text) {
                    self.remarks.add(
                        line.number,
                        &format!("{name}: {value}"),
                        claim::of_key(name, &value),
                    );
                }
            }
            None if rest.contains(char::is_alphabetic) => {
                let rest = rest.trim_matches([' ', ',', ';', ':', '\t']);
                self.remarks.add(line.number, rest, claim::of_line(rest));
            }
            _ => {}
        }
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
        if !self.options.prefers_solutions
            && is_map(&Vec::from_iter(cells.iter().map(|cell| &cell.symbol)), side)
        {
            return Err(locate(map::refusal()).fatal());
        }
        let last = self.last.as_ref().filter(|last| last.rules.side() == side);
        let known = Known {
            stated: self.options.alphabet.map(|range| range.alphabet),
            earlier: last.map(|last| last.alphabet),
        };
        let (givens, style) = to_grid(cells, side, known, layout)?;
        if self.options.side().is_none() && is_samurai(&givens) {
            return Err(locate(ReadError::new(format!(
                "found {SAMURAI}, a form that is not supported"
            ))));
        }
        let rules = match last {
            Some(last) if last.drawn == drawn => last.rules.clone(),
            _ => self.options.rules(side, drawn).map_err(locate)?,
        };
        self.last = Some(Last {
            drawn,
            rules: rules.clone(),
            alphabet: style.alphabet,
        });
        Ok(Entry {
            puzzle: Puzzle::new(rules, givens)?,
            line,
            style,
            title: None,
        })
    }

    /// A header such as `3 2` gives a box's sizes, but files differ on which is the height.
    fn check_header(&self, side: usize) -> Result<(), ReadError> {
        if let [.., a, b] = self.header[..]
            && a * b == side
            && a.min(b) > 1
            && !self.options.has_boxes()
            && Shape::with_boxes(a, b)? != Shape::new(side)?
        {
            let boxes =
                [format!("{a}x{b}"), format!("{b}x{a}")].map(|name| Setting::Boxes.at(name));
            return Err(ReadError::ambiguous(
                format!("the header's boxes could be {a} high or {a} wide"),
                boxes,
            ));
        }
        Ok(())
    }
}

pub const SAMURAI: &str = "a samurai, five grids that overlap";

/// Five 9×9 in a 21×21 leave four gaps.
fn is_samurai(givens: &Grid) -> bool {
    let is_gap =
        |along: usize, across: usize| (9..12).contains(&along) && !(6..15).contains(&across);
    givens.side() == 21
        && givens.filled().count() > 40
        && givens.filled().all(|(cell, digit)| {
            digit.get() <= 9
                && !is_gap(cell.row(), cell.column())
                && !is_gap(cell.column(), cell.row())
        })
}
