//! Finding the puzzle among the fields of a line. A puzzle never holds a separator, so no field needs
//! unquoting.

use super::row::{Word, as_cell, characters, separates_cells, uncommented, words};
use super::symbol::{Placed, Symbol};
use crate::formats::text::lines::Line;

/// The part of a line that holds its puzzle.
pub struct Field {
    pub cells: Vec<Placed>,
    pub is_spaced: bool,
    /// Other fields share the line.
    pub has_company: bool,
    /// The column of a second puzzle.
    pub rival: Option<usize>,
    pub title: Option<String>,
    /// How many fields are full grids, and whether this is one of them.
    pub solutions: usize,
    pub is_solution: bool,
}

impl Field {
    /// The side, if the cells make a square.
    pub fn side(&self) -> Option<usize> {
        let side = self.cells.len().isqrt();
        (side > 1 && side * side == self.cells.len()).then_some(side)
    }

    pub fn fits(&self, side: usize) -> bool {
        let fits = |symbol: &Symbol| symbol.fits(side) && (side > 9 || symbol.is_numeric());
        self.cells.iter().all(|cell| fits(&cell.symbol))
    }
}

fn has_blank(word: &Word) -> bool {
    word.text.contains(Symbol::BLANK_MARKS)
        || word.text.contains(Symbol::DASHES)
        || word.text.contains('…')
        || word.text.contains('0')
        || (word.text.len() < 24 * 24 && word.text.contains(['x', 'X']))
}

/// Mostly digits and blanks; or, in a larger grid, letters too.
fn looks_like_cells(word: &Word) -> bool {
    let symbols = || characters(*word, 0).map(|cell| cell.symbol);
    let length = symbols().count();
    let fitting = symbols()
        .filter(|symbol| symbol.is_numeric() || (length >= 72 && symbol.fits(length.isqrt() + 1)))
        .count();
    let digits = symbols()
        .filter(|symbol| matches!(symbol, Symbol::Number(_)))
        .count();
    5 * fitting >= 4 * length || (length == 81 && digits >= 16)
}

pub fn fields(line: &Line) -> Vec<Word<'_>> {
    words(uncommented(&line.text), |character| {
        separates_cells(character) || matches!(character, ':' | '/' | '=' | '#' | '&')
    })
}

/// The cells of a line that starts with the grid's side, or its box's, once or twice.
fn without_size(mut cells: Vec<Placed>) -> Vec<Placed> {
    let side = cells.len().isqrt();
    let is_size = |cell: &Placed| matches!(cell.symbol, Symbol::Number(size) if [size, size.saturating_mul(size)].contains(&(side as u32)));
    let extra = cells.len() - side * side;
    if extra <= 2 && cells[..extra].iter().all(is_size) {
        cells.drain(..extra);
    }
    cells
}

/// The cells of rows that are joined by a mark, which may be one that is also a blank.
fn without_joins(mut cells: Vec<Placed>) -> Vec<Placed> {
    let side = cells.len().isqrt();
    let joins = || {
        cells
            .iter()
            .skip(side)
            .step_by(side + 1)
            .map(|cell| &cell.symbol)
    };
    let is_joined = side >= 6
        && (side * side + side - 1..=side * side + side).contains(&cells.len())
        && joins().all(|join| {
            !matches!(join, Symbol::Number(_) | Symbol::Letter(_)) && Some(join) == joins().next()
        });
    if is_joined {
        let mut positions = (0..=side).cycle();
        cells.retain(|_| positions.next() != Some(side));
    }
    cells
}

/// Finds the likeliest field, however damaged, so that its damage can be reported.
pub fn find_field(line: &Line, prefers_solutions: bool) -> Option<Field> {
    let words = fields(line);
    let length = |word: &Word| word.text.chars().count();
    let whole_line = |cells, is_spaced| {
        Some(Field {
            cells,
            is_spaced,
            has_company: false,
            rival: None,
            title: None,
            solutions: 0,
            is_solution: false,
        })
    };
    if words.len() >= 16 && words.iter().all(|word| length(word) <= 4) {
        let cells: Vec<Placed> = words
            .iter()
            .map(|&word| as_cell(word, line.number))
            .collect();
        let is_cell = |cell: &&Placed| !matches!(cell.symbol, Symbol::Other(_));
        return whole_line(without_size(cells), true)
            .filter(|field| 2 * field.cells.iter().filter(is_cell).count() > words.len());
    }
    if words.len() >= 6 && words.iter().all(|word| length(word) == words.len()) {
        return whole_line(
            words
                .iter()
                .flat_map(|&word| characters(word, line.number))
                .collect(),
            false,
        );
    }

    let fields: Vec<&Word> = words.iter().filter(|word| looks_like_cells(word)).collect();
    let longest = fields.iter().map(|word| length(word)).max()?;
    // A damaged puzzle must not be passed over for the whole solution beside it.
    let is_damaged = |word: &Word| {
        length(word) > 16
            && word
                .text
                .chars()
                .all(|character| Symbol::of_char(character).is_numeric())
    };
    let is_grid = |word: &&&Word| length(word) == longest;
    let mut puzzles = fields.iter().filter(is_grid).filter(|word| has_blank(word));
    let solution = fields.iter().filter(is_grid).find(|word| !has_blank(word));
    let puzzle = puzzles.next().or_else(|| {
        fields
            .iter()
            .find(|word| has_blank(word) && is_damaged(word))
    });
    let chosen = if prefers_solutions {
        solution.or(puzzle)
    } else {
        puzzle.or(solution)
    }?;
    let others = words
        .iter()
        .filter(|word| length(word) != longest)
        .map(|word| word.text);
    Some(Field {
        cells: without_joins(characters(**chosen, line.number).collect()),
        is_spaced: false,
        has_company: words.len() > 1,
        solutions: fields
            .iter()
            .filter(is_grid)
            .filter(|word| !has_blank(word))
            .count(),
        is_solution: !has_blank(chosen),
        // From 0, a solution has a "blank" in every row.
        rival: puzzles
            .find(|word| word.text.contains('.') || longest <= 81)
            .map(|word| word.column),
        title: Some(others.collect::<Vec<_>>().join(" ")).filter(|title| !title.is_empty()),
    })
}
