//! Finding the puzzle among the fields of a line.
//!
//! ```text
//! 17,.413.3..4.31..4.,2413132442313142,easy
//! ```
//!
//! The longest fields that look like cells are the grids. Of those, the one with blanks is the
//! puzzle, and the one without is its solution. The other fields make the title, here `17 easy`. A
//! puzzle never holds a separator, so no field needs unquoting.

use super::split::{Word, as_cell, characters, separates_cells, uncommented, words};
use super::symbol::{Placed, Symbol};
use crate::formats::text::lines::Line;

/// The cells of a 4×4. A shorter field is likelier to be an id or a rating than a puzzle.
pub const SHORTEST_PUZZLE: usize = 16;

/// Which grid to take from a line that has both.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Puzzle,
    Solution,
}

/// The part of a line that holds its puzzle.
#[derive(Default)]
pub struct Field {
    pub cells: Vec<Placed>,
    /// Each word of the line is one cell.
    pub is_spaced: bool,
    /// Other fields share the line.
    pub has_other_fields: bool,
    /// The column of a second puzzle, if there is one.
    pub second_puzzle: Option<usize>,
    pub title: Option<String>,
    /// How many of the line's fields are full grids.
    pub solution_count: usize,
    /// This field is one of them.
    pub is_solution: bool,
}

impl Field {
    /// The side, if the cells make a square.
    pub fn side(&self) -> Option<usize> {
        let side = self.cells.len().isqrt();
        (side > 1 && side * side == self.cells.len()).then_some(side)
    }

    /// Whether every cell could be in a grid of this side. Only those past 9 may have letters.
    pub fn fits(&self, side: usize) -> bool {
        let fits = |symbol: &Symbol| symbol.fits(side) && (side > 9 || symbol.is_numeric());
        self.cells.iter().all(|cell| fits(&cell.symbol))
    }
}

pub fn fields(line: &Line) -> Vec<Word<'_>> {
    words(uncommented(&line.text), |character| {
        separates_cells(character) || matches!(character, ':' | '/' | '=' | '#' | '&')
    })
}

/// Finds the likeliest field, however damaged, so that its damage can be reported.
pub fn find_field(line: &Line, wanted: Wanted) -> Option<Field> {
    // A cell may be as long as `16.0`.
    const LONGEST_CELL: usize = 4;
    const FEWEST_ROWS: usize = 6;
    let words = fields(line);
    let count = words.len();
    if count >= SHORTEST_PUZZLE && words.iter().all(|word| word.length() <= LONGEST_CELL) {
        with_a_word_for_each_cell(&words, line.number)
    } else if count >= FEWEST_ROWS && words.iter().all(|word| word.length() == count) {
        // There is a word for each row.
        let cells = words.iter().flat_map(|&row| characters(row, line.number));
        Some(Field {
            cells: cells.collect(),
            ..Field::default()
        })
    } else {
        with_a_word_for_the_grid(&words, line.number, wanted)
    }
}

/// Reads `5 3 0 0 7 ...`. Returns `None` unless most of the words are cells.
fn with_a_word_for_each_cell(words: &[Word], line: u64) -> Option<Field> {
    let cells = without_size(words.iter().map(|&word| as_cell(word, line)).collect());
    let is_cell = |cell: &&Placed| !matches!(cell.symbol, Symbol::Other(_));
    if 2 * cells.iter().filter(is_cell).count() <= words.len() {
        return None;
    }
    Some(Field {
        cells,
        is_spaced: true,
        ..Field::default()
    })
}

/// Reads a line like the one at the top of this file.
fn with_a_word_for_the_grid(words: &[Word], line: u64, wanted: Wanted) -> Option<Field> {
    let candidates: Vec<Word> = words.iter().copied().filter(looks_like_cells).collect();
    let longest = candidates.iter().map(Word::length).max()?;
    let grids = candidates.iter().filter(|word| word.length() == longest);
    let (puzzles, solutions): (Vec<&Word>, Vec<&Word>) = grids.partition(|word| has_blank(word));

    // A damaged puzzle must not be passed over for the whole solution beside it.
    let damaged = || candidates.iter().find(|word| is_part_of_a_puzzle(word));
    let puzzle = puzzles.first().copied().or_else(damaged);
    let solution = solutions.first().copied();
    let chosen = match wanted {
        Wanted::Puzzle => puzzle.or(solution)?,
        Wanted::Solution => solution.or(puzzle)?,
    };

    // Past side 9 the digits may count from 0, and then a solution seems to have blanks too.
    let mut further_puzzles = puzzles.iter().skip(1);
    let second_puzzle = further_puzzles.find(|word| longest <= 81 || word.text.contains('.'));
    let others = words.iter().filter(|word| word.length() != longest);
    let title = Vec::from_iter(others.map(|word| word.text)).join(" ");
    Some(Field {
        cells: without_joins(characters(*chosen, line).collect()),
        is_spaced: false,
        has_other_fields: words.len() > 1,
        second_puzzle: second_puzzle.map(|word| word.column),
        title: (!title.is_empty()).then_some(title),
        solution_count: solutions.len(),
        is_solution: !has_blank(chosen),
    })
}

fn has_blank(word: &Word) -> bool {
    // From side 24 on, `X` is a digit of the alphabet `A-Z`.
    let is_x_a_blank = word.text.len() < 24 * 24;
    word.text.contains(Symbol::BLANK_MARKS)
        || word.text.contains(Symbol::DASHES)
        || word.text.contains('…')
        || word.text.contains('0')
        || (is_x_a_blank && word.text.contains(['x', 'X']))
}

fn is_part_of_a_puzzle(word: &Word) -> bool {
    let is_numeric = |character| Symbol::of_char(character).is_numeric();
    has_blank(word) && word.length() > SHORTEST_PUZZLE && word.text.chars().all(is_numeric)
}

/// Whether four fifths of a word are digits and blanks; or letters too, if it is long.
fn looks_like_cells(word: &Word) -> bool {
    // A shorter word with letters in it is likelier to be an id, such as a hash.
    const SHORTEST_WITH_LETTERS: usize = 72;
    const FEWEST_GIVENS: usize = 16;
    let length = characters(*word, 0).count();
    let may_have_letters = length >= SHORTEST_WITH_LETTERS;
    // A damaged grid may be a little short of its square.
    let side = length.isqrt() + 1;
    let mut fitting = 0;
    let mut digits = 0;
    for Placed { symbol, .. } in characters(*word, 0) {
        fitting += usize::from(symbol.is_numeric() || (may_have_letters && symbol.fits(side)));
        digits += usize::from(matches!(symbol, Symbol::Number(_)));
    }
    let is_classic_with_strange_blanks = length == 81 && digits >= FEWEST_GIVENS;
    5 * fitting >= 4 * length || is_classic_with_strange_blanks
}

/// Drops the grid's side, or its box's, where that stands once or twice before the cells.
fn without_size(mut cells: Vec<Placed>) -> Vec<Placed> {
    let side = cells.len().isqrt();
    let is_size = |cell: &Placed| match cell.symbol {
        Symbol::Number(size) => size as usize == side || size.saturating_mul(size) as usize == side,
        _ => false,
    };
    let extra = cells.len() - side * side;
    if extra <= 2 && cells[..extra].iter().all(is_size) {
        cells.drain(..extra);
    }
    cells
}

/// Drops the marks that join the rows, as in `53..7....+6..195...+`. The mark may also be a blank's.
fn without_joins(cells: Vec<Placed>) -> Vec<Placed> {
    const FEWEST_ROWS: usize = 6;
    let side = cells.len().isqrt();
    // The last row may have a mark after it, or not.
    let extra = cells.len() - side * side;
    if side < FEWEST_ROWS || (extra != side && extra != side - 1) {
        return cells;
    }
    let mark = &cells[side].symbol;
    let mut joins = cells.iter().skip(side).step_by(side + 1);
    if matches!(mark, Symbol::Number(_) | Symbol::Letter(_))
        || joins.any(|join| join.symbol != *mark)
    {
        return cells;
    }
    cells
        .chunks(side + 1)
        .flat_map(|row| &row[..side])
        .cloned()
        .collect()
}
