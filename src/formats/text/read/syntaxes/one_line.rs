//! A puzzle on one line, perhaps with an id, a rating, a solution or a comment beside it. A CSV list
//! of puzzles is such lines too.
//!
//! ```text
//! .413.3..4.31..4.
//! 17,.413.3..4.31..4.,2413132442313142  # easy
//! 0 4 1 3 0 3 0 0 4 0 3 1 0 0 4 0
//! ```
//!
//! The hard part is to tell a small puzzle from one row of a large one: each of these lines, but for
//! the second, could also be the first row of a 16×16.

use crate::base::wording::{Setting, plural, quote};
use crate::formats::text::lines::{Line, Lines};
use crate::formats::text::read::assembler::{Assembler, Square};
use crate::formats::text::read::beside::claim::Claim;
use crate::formats::text::read::beside::remarks::Remarks;
use crate::formats::text::read::beside::rule_names::{Named, mentioned_in};
use crate::formats::text::read::beside::words::Words;
use crate::formats::text::read::cells::digits::{KnownAlphabet, to_grid};
use crate::formats::text::read::cells::field::{
    Field, SHORTEST_PUZZLE, Wanted, fields, find_field,
};
use crate::formats::text::read::cells::map::{self, is_map};
use crate::formats::text::read::cells::row::{Kind, LONGEST_UNSPACED_ROW, classify};
use crate::formats::text::read::cells::split::{Word, is_space, uncommented};
use crate::formats::text::read::cells::symbol::Symbol;
use crate::formats::text::read::context::Context;
use crate::formats::text::read::seen::Seen;
use crate::formats::text::read::syntax::{Read, Syntax};
use crate::formats::text::read::upcoming::Upcoming;
use crate::formats::text::{Alphabet, Entry, Format, Layout, ReadError, ReadOptions};
use crate::puzzle::{Grid, Shape};

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Lines],
    layout: Layout::Line,
    starts,
    read: Read::Line(read),
};

pub const SECOND_PUZZLE: &str = "found a second puzzle on the line, expected one a line";

/// This is well past the limit on a side, so that an oversized grid is refused and not taken for a list.
const LONGEST_SPACED_ROW: usize = 1024;

/// Recognises a line that holds a whole puzzle, or the remains of one.
pub fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let is_too_long_for_a_row = matches!(&upcoming.kind, Kind::Row(row) if row.is_whole_line());
    if is_too_long_for_a_row || has_rounded_number(upcoming.text) {
        return Ok(true);
    }
    if matches!(upcoming.kind, Kind::Ornament) {
        return Ok(false);
    }
    let Some(field) = find_field(upcoming.line, Wanted::Puzzle) else {
        return Ok(false);
    };
    // In a list, only a count above the first puzzle can be mistaken for a small one.
    let is_no_count = field.cells.len() >= 9;
    let is_listed =
        upcoming.seen.is_in_list() || (upcoming.is_stated(Format::Lines) && is_no_count);
    let is_cells = matches!(&upcoming.kind, Kind::Row(row) if !row.is_all_dashes());
    let is_square = field.side().is_some_and(|side| field.fits(side));
    Ok((is_listed && is_cells && is_square) || is_whole_puzzle(&field, upcoming)?)
}

/// Whether a line is a puzzle, rather than a row of a larger one.
fn is_whole_puzzle(field: &Field, upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let kind = &upcoming.kind;
    let length = field.cells.len();
    // 81 dashes are an empty classic puzzle.
    let is_divider = matches!(kind, Kind::Row(row) if row.is_all_dashes()) && length != 81;
    if is_divider || (field.is_spaced && field.side().is_none()) {
        return Ok(false);
    }
    let longest_row = if field.is_spaced {
        LONGEST_SPACED_ROW
    } else {
        LONGEST_UNSPACED_ROW
    };
    let is_among_words = field.has_other_fields && matches!(kind, Kind::Doubtful(_) | Kind::Prose);
    if length > longest_row || (is_among_words && length > SHORTEST_PUZZLE) {
        return Ok(true);
    }

    // The line is short enough to be a row, so it is a puzzle only if it makes a good square.
    let Some(side) = field.side().filter(|&side| field.fits(side)) else {
        return Ok(false);
    };
    let has_bars = matches!(kind, Kind::Row(row) if !row.bars.is_empty());
    let has_other_cells = matches!(kind, Kind::Row(row) if row.width() != length);
    let is_tiny_part = length < SHORTEST_PUZZLE && (has_other_cells || field.has_other_fields);
    if has_bars || is_tiny_part {
        return Ok(false);
    }
    if let Some(stated) = upcoming.options.side() {
        return Ok(stated == side);
    }
    let is_like_last = upcoming.seen.is_in_list() && upcoming.last_side == Some(side);
    if field.has_other_fields || is_like_last {
        return Ok(true);
    }
    lists_small_puzzles(field, side, upcoming)
}

/// Lines of 16 cells may be 4×4 puzzles or the rows of a 16×16, and likewise for other squares.
/// A larger digit shows that they are rows. A number of lines that makes no grid shows that they are not.
fn lists_small_puzzles(
    first: &Field,
    side: usize,
    upcoming: &mut Upcoming,
) -> Result<bool, ReadError> {
    let length = side * side;
    let alike = lines_of_length(length, upcoming.lines)?;
    let count = alike.len();
    let rows = &alike[..count.min(length)];
    if !rows.iter().all(|row| row.fits(side)) {
        return Ok(false);
    }
    // A string in a document holds only one puzzle.
    let is_nested = upcoming.seen.is_nested;
    // Rows of 4 and of 9 are so much the commoner that only a repeated digit speaks against them, or
    // being the whole of a document's string.
    if side < 4 {
        let is_no_row = (is_nested && count == 1) || rows.iter().any(repeats_a_digit);
        return Ok(is_no_row && count < length && !first.is_spaced);
    }
    if count == length && length <= Shape::MAX_SIDE && !is_nested {
        let doubt = format!(
            "these {length} lines could be {length} puzzles of {side}×{side} or one of {length}×{length}"
        );
        let error = ReadError::ambiguous(doubt, [side, length].map(|side| Setting::Size.at(side)));
        return Err(error.or_at(first.cells[0].line, 1).fatal());
    }
    Ok(count != length)
}

/// The upcoming lines that have this many cells, up to one more than would make a square.
fn lines_of_length(length: usize, lines: &mut Lines) -> Result<Vec<Field>, ReadError> {
    // A frame and empty lines may stand between the rows.
    const MOST_LINES_A_ROW: usize = 4;
    let mut found = Vec::new();
    for offset in 0..MOST_LINES_A_ROW * length {
        let Some(line) = lines.peek(offset)? else {
            break;
        };
        let ends_a_grid = || {
            matches!(
                classify(line),
                Kind::Empty | Kind::Prose | Kind::Doubtful(_)
            )
        };
        match find_field(line, Wanted::Puzzle) {
            Some(field) if field.cells.len() == length => found.push(field),
            _ if found.len() == length && ends_a_grid() => break,
            _ => {}
        }
        if found.len() > length {
            break;
        }
    }
    Ok(found)
}

fn repeats_a_digit(field: &Field) -> bool {
    let mut digits = Vec::new();
    for cell in &field.cells {
        if let Symbol::Number(digit @ 1..) = cell.symbol {
            if digits.contains(&digit) {
                return true;
            }
            digits.push(digit);
        }
    }
    false
}

/// Whether a text has what a spreadsheet makes of a puzzle's digits: `5.3007E+80`.
fn has_rounded_number(text: &str) -> bool {
    // A number of 16 figures, as a 4×4 is, has this exponent.
    const SMALLEST_EXPONENT: u32 = 15;
    let is_figure = |character: char| character.is_ascii_digit();
    text.match_indices('+').any(|(at, _)| {
        let mantissa = text[..at].strip_suffix(['E', 'e']).unwrap_or_default();
        let exponent = text[at + 1..]
            .split(|next| !is_figure(next))
            .next()
            .unwrap_or_default();
        mantissa.ends_with(is_figure)
            && exponent
                .parse()
                .is_ok_and(|exponent: u32| exponent >= SMALLEST_EXPONENT)
    })
}

fn read(line: &Line, context: &mut Context) -> Result<Entry, ReadError> {
    let Context {
        assembler,
        remarks,
        seen,
    } = context;
    let (field, side) = Expected::of(assembler, seen).find_puzzle(line)?;
    let has_solution = field.solution_count > 0;
    if has_solution && !field.is_solution {
        seen.has_solutions_beside = true;
    }
    let rest = without_grids(line, side, assembler.options(), remarks)?;
    remarks.add_beside(line, &rest, seen.columns.as_ref());
    let mut entry = assembler.entry(Square {
        cells: &field.cells,
        side,
        drawn: None,
        layout: Layout::Line,
    })?;
    if has_solution
        && remarks.has_leftovers()
        && let Some(stored) = find_field(line, Wanted::Solution)
        && stored.side() == Some(side)
    {
        remarks.solution = read_solution(&stored, side, entry.style.alphabet);
    }
    entry.title = field.title.map(Box::new);
    Ok(entry)
}

fn read_solution(field: &Field, side: usize, alphabet: Alphabet) -> Option<Grid> {
    let known = KnownAlphabet {
        stated: Some(alphabet),
        earlier: None,
    };
    let (grid, _) = to_grid(&field.cells, side, known, Layout::Line).ok()?;
    Some(grid)
}

/// What is wrong with a line of a list that is no puzzle.
pub fn stray(line: &Line, assembler: &Assembler, seen: &Seen) -> ReadError {
    let expected = Expected::of(assembler, seen);
    match expected.find_puzzle(line) {
        Err(error) => error,
        Ok(_) => expected.wrong_length(line, 1, &quote(line.text.trim())),
    }
}

/// What the options and the lines above lead us to expect of a line.
struct Expected {
    side: Option<usize>,
    wanted: Wanted,
    has_solutions_beside: bool,
}

impl Expected {
    fn of(assembler: &Assembler, seen: &Seen) -> Self {
        let options = assembler.options();
        Self {
            side: options.side().or(assembler.last_side()),
            wanted: if options.prefers_solutions {
                Wanted::Solution
            } else {
                Wanted::Puzzle
            },
            has_solutions_beside: seen.has_solutions_beside,
        }
    }

    /// The field that holds the line's puzzle, and that puzzle's side.
    fn find_puzzle(&self, line: &Line) -> Result<(Field, usize), ReadError> {
        let field = find_field(line, self.wanted);
        let is_unwanted = |field: &Field| field.is_solution && self.wanted == Wanted::Puzzle;
        let is_puzzle = |field: &Field| field.cells.len() >= SHORTEST_PUZZLE && !is_unwanted(field);
        if !field.as_ref().is_some_and(is_puzzle) && has_rounded_number(&line.text) {
            let message = "found a number in scientific notation: a spreadsheet has rounded the puzzle away; format its column as text";
            return Err(ReadError::at(line.number, 1, message));
        }
        let Some(field) = field else {
            return Err(self.wrong_length(line, 1, &quote(line.text.trim())));
        };
        if let Some(column) = field.second_puzzle {
            return Err(ReadError::at(line.number, column, SECOND_PUZZLE));
        }
        if self.has_solutions_beside && is_unwanted(&field) && field.solution_count == 1 {
            let message = "found a solution, but no puzzle beside it";
            return Err(ReadError::at(line.number, 1, message));
        }
        // An id must not pass for a small puzzle because the real one, beside it, cannot be read.
        if field.cells.len() <= SHORTEST_PUZZLE
            && let Some(word) = fields(line).into_iter().find(may_be_unreadable_puzzle)
        {
            return Err(self.wrong_length(line, word.column, &quote(word.text)));
        }
        match field.side() {
            Some(side) if self.is_credible(side, &field) => Ok((field, side)),
            _ => {
                let found = plural(field.cells.len(), "cell");
                Err(self.wrong_length(line, self.column_of_fault(&field), &found))
            }
        }
    }

    /// Whether a field with `side`² cells is a puzzle of that side, and not the remains of another.
    fn is_credible(&self, side: usize, field: &Field) -> bool {
        // A line cut to one of these sides' lengths is far less likely than a list that mixes them.
        const USUAL_SIDES: [usize; 6] = [4, 6, 9, 12, 16, 25];
        if self.side == Some(side) {
            return true;
        }
        let may_be_an_id = side < 4 && field.has_other_fields;
        let is_usual = side == 9 || (USUAL_SIDES.contains(&side) && field.fits(side));
        !may_be_an_id && (self.side.is_none() || is_usual || side > LONGEST_UNSPACED_ROW)
    }

    /// Where a field of the wrong length goes wrong: at a stray mark, at the first cell too many, or at
    /// its end.
    fn column_of_fault(&self, field: &Field) -> usize {
        let stray = field
            .cells
            .iter()
            .find(|cell| matches!(cell.symbol, Symbol::Other(_)));
        let extra = field.cells.get(self.side.unwrap_or(9).pow(2));
        match stray.or(extra) {
            Some(cell) => cell.column,
            None => field.cells.last().map_or(1, |last| last.column + 1),
        }
    }

    fn wrong_length(&self, line: &Line, column: usize, found: &str) -> ReadError {
        let expected = match self.side {
            Some(side) => plural(side * side, "cell"),
            None => "81 cells, or another square number,".into(),
        };
        let message = format!("found {found}, expected {expected} on the line");
        ReadError::at(line.number, column, message)
    }
}

/// Whether a word has no letters, and is longer than any id.
fn may_be_unreadable_puzzle(word: &Word) -> bool {
    const LONGEST_ID: usize = 64;
    word.text.len() > LONGEST_ID && !word.text.contains(char::is_alphabetic)
}

/// The text of a line without its grids of this side. A grid that is neither a puzzle nor a solution is
/// refused if it is a map, and otherwise becomes a remark.
fn without_grids(
    line: &Line,
    side: usize,
    options: &ReadOptions,
    remarks: &mut Remarks,
) -> Result<String, ReadError> {
    let text = uncommented(&line.text);
    let length = side * side;
    let is_cell = |symbol: Symbol| symbol.is_numeric() || (side > 9 && symbol.fits(side));
    let mut rest = text.to_string();
    let mut is_in_link = false;
    for word in fields(line) {
        if word.text.len() < length.max(SHORTEST_PUZZLE) {
            continue;
        }
        // A field with a character for each cell may draw regions, or mark some of the cells.
        if word.text.len() == length {
            if !options.prefers_solutions && is_map(word.text.as_bytes(), side) {
                return Err(map::refusal().or_at(line.number, word.column));
            }
            if side >= 9 && !word.text.chars().map(Symbol::of_char).all(is_cell) {
                remarks.add(line.number, word.text, vec![Claim::Unknown]);
            }
        }
        let is_its_link = |piece: &str| piece.contains("://") && piece.contains(word.text);
        is_in_link |= text.split(is_space).any(is_its_link);
        rest = rest.replace(word.text, "");
    }
    if is_in_link && is_address_of_jigsaw(&rest) {
        remarks.add(line.number, &rest, vec![Claim::Regions]);
    }
    Ok(rest)
}

/// A link's address says which game its digits are for, and a jigsaw's has the number of its shape.
fn is_address_of_jigsaw(address: &str) -> bool {
    address.contains("shape=") || mentioned_in(&Words::of(address)).contains(&Named::Regions)
}
