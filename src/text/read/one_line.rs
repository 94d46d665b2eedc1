//! A puzzle on one line, perhaps with an id, a rating, a solution or a comment beside it. A CSV
//! list of puzzles is such lines too: a puzzle never holds a separator, so none needs unquoting.

use super::row::{Word, as_cell, characters, separates_cells, uncommented, words};
use super::symbol::{Placed, Symbol};
use super::{Context, Entry};
use crate::text::lines::Line;
use crate::text::{Layout, ReadError};
use crate::wording::{plural, quote};

/// The part of a line that holds its puzzle.
pub struct Field {
    pub cells: Vec<Placed>,
    pub is_spaced: bool,
    /// Other fields share the line.
    pub has_company: bool,
    /// The column of a second puzzle.
    rival: Option<usize>,
    title: Option<String>,
    /// How many fields are full grids, and whether this is one of them.
    solutions: usize,
    is_solution: bool,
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
        || word.text.contains('0')
        || (word.text.len() < 24 * 24 && word.text.contains(['x', 'X']))
}

/// Mostly digits and blanks; or, in a larger grid, letters too.
fn looks_like_cells(word: &Word) -> bool {
    let symbols = || word.text.chars().map(Symbol::of_char);
    let length = symbols().count();
    let fitting = symbols()
        .filter(|symbol| symbol.is_numeric() || (length >= 72 && symbol.fits(length.isqrt() + 1)))
        .count();
    let digits = symbols().filter(|symbol| matches!(symbol, Symbol::Number(_))).count();
    5 * fitting >= 4 * length || (length == 81 && digits >= 16)
}

/// Finds the likeliest field, however damaged, so that its damage can be reported.
pub fn find_field(line: &Line, prefers_solutions: bool) -> Option<Field> {
    let words =
        words(uncommented(&line.text), |character| separates_cells(character) || ":/=#".contains(character));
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
        let cells: Vec<Placed> = words.iter().map(|&word| as_cell(word, line.number)).collect();
        let is_cell = |cell: &&Placed| !matches!(cell.symbol, Symbol::Other(_));
        return whole_line(cells, true)
            .filter(|field| 2 * field.cells.iter().filter(is_cell).count() > words.len());
    }
    if words.len() >= 6 && words.iter().all(|word| length(word) == words.len()) {
        return whole_line(words.iter().flat_map(|&word| characters(word, line.number)).collect(), false);
    }

    let fields: Vec<&Word> = words.iter().filter(|word| looks_like_cells(word)).collect();
    let longest = fields.iter().map(|word| length(word)).max()?;
    // A damaged puzzle must not be passed over for the whole solution beside it.
    let is_damaged = |word: &Word| {
        length(word) > 16 && word.text.chars().all(|character| Symbol::of_char(character).is_numeric())
    };
    let is_grid = |word: &&&Word| length(word) == longest;
    let mut puzzles = fields.iter().filter(is_grid).filter(|word| has_blank(word));
    let solution = fields.iter().filter(is_grid).find(|word| !has_blank(word));
    let puzzle = puzzles.next().or_else(|| fields.iter().find(|word| has_blank(word) && is_damaged(word)));
    let chosen = if prefers_solutions { solution.or(puzzle) } else { puzzle.or(solution) }?;
    let others = words.iter().filter(|word| length(word) != longest).map(|word| word.text);
    Some(Field {
        cells: characters(**chosen, line.number).collect(),
        is_spaced: false,
        has_company: words.len() > 1,
        solutions: fields.iter().filter(is_grid).filter(|word| !has_blank(word)).count(),
        is_solution: !has_blank(chosen),
        // From 0, a solution has a "blank" in every row.
        rival: puzzles.find(|word| word.text.contains('.') || longest <= 81).map(|word| word.column),
        title: Some(others.collect::<Vec<_>>().join(" ")).filter(|title| !title.is_empty()),
    })
}

/// A line cut to one of these sides' lengths is far less likely than a list that mixes them.
const USUAL_SIDES: [usize; 6] = [4, 6, 9, 12, 16, 25];

pub fn read(line: &Line, context: &mut Context) -> Result<Entry, ReadError> {
    let expected_side = context.options.side().or(context.last_side());
    let wrong_length = |found: String, column| {
        let expected = expected_side
            .map_or("81 cells, or another square number,".into(), |side| plural(side * side, "cell"));
        ReadError::at(line.number, column, format!("found {found}, expected {expected} on the line"))
    };
    let Some(field) = find_field(line, context.options.prefers_solutions) else {
        return Err(wrong_length(quote(line.text.trim()), 1));
    };
    if let Some(column) = field.rival {
        return Err(ReadError::at(
            line.number,
            column,
            "found a second puzzle on the line, expected one a line",
        ));
    }
    // A spreadsheet turns a puzzle's digits into 5.3007E+80, or an empty field may be all that is left.
    context.has_solutions_beside |= field.solutions > 0 && !field.is_solution;
    if field.is_solution
        && field.solutions == 1
        && !context.options.prefers_solutions
        && (context.has_solutions_beside || line.text.contains("E+"))
    {
        return Err(ReadError::at(
            line.number,
            1,
            "found a solution, but no puzzle beside it; a spreadsheet may have made a number of it",
        ));
    }
    let is_credible = |&side: &usize| {
        expected_side.is_none_or(|expected| expected == side)
            || side == 9
            || side > 35
            || (USUAL_SIDES.contains(&side) && field.fits(side))
    };
    let Some(side) = field.side().filter(is_credible) else {
        let stray = field.cells.iter().find(|cell| matches!(cell.symbol, Symbol::Other(_)));
        let end = field.cells.get(expected_side.unwrap_or(9).pow(2)).map(|cell| cell.column);
        let column = stray.map(|cell| cell.column).or(end).or(field.cells.last().map(|cell| cell.column + 1));
        return Err(wrong_length(plural(field.cells.len(), "cell"), column.unwrap_or(1)));
    };
    let entry = context.entry(&field.cells, side, None, Layout::Line)?;
    Ok(Entry { title: field.title.map(Box::new), ..entry })
}
