//! A puzzle on one line, perhaps with an id, a rating, a solution or a comment beside it. A CSV list
//! of puzzles is such lines too.

use super::claim::Claim;
use super::context::Context;
use super::field::{Field, fields, find_field};
use super::map::{self, is_map};
use super::row::{Kind, LONGEST_UNSPACED_ROW, classify, is_space, uncommented};
use super::rule_names::{Named, mentioned_in};
use super::symbol::{Known, Symbol, to_grid};
use super::syntax::{Read, Syntax};
use super::upcoming::Upcoming;
use super::words::Words;
use crate::base::wording::{Setting, plural, quote};
use crate::formats::text::lines::Line;
use crate::formats::text::{Entry, Format, Layout, ReadError};
use crate::puzzle::Shape;

pub const SYNTAX: Syntax = Syntax {
    stated_as: &[Format::Lines],
    layout: Layout::Line,
    starts,
    read: Read::Line(read),
};

/// Well past the limit on a side, so that an oversized grid is refused and not taken for a list.
const LONGEST_SPACED_ROW: usize = 1024;

/// A line that holds a whole puzzle, or the remains of one.
pub fn starts(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    if matches!(&upcoming.kind, Kind::Row(row) if row.is_whole_line())
        || has_rounded_number(upcoming.text)
    {
        return Ok(true);
    }
    let Some(field) =
        find_field(upcoming.line, false).filter(|_| !matches!(upcoming.kind, Kind::Ornament))
    else {
        return Ok(false);
    };
    // In a list, only a count above the first puzzle can be mistaken for a small one.
    let is_listed = upcoming.context.last_layout == Some(Layout::Line)
        || (upcoming.is_stated(Format::Lines) && field.cells.len() >= 9);
    let is_square = field.side().is_some_and(|side| field.fits(side))
        && matches!(&upcoming.kind, Kind::Row(row) if !row.is_all_dashes());
    Ok((is_listed && is_square) || is_whole_puzzle(&field, upcoming)?)
}

/// Whether a line is a puzzle, rather than a row of a larger one.
fn is_whole_puzzle(field: &Field, upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let (kind, context) = (&upcoming.kind, upcoming.context);
    let length = field.cells.len();
    let is_rule = matches!(kind, Kind::Row(row) if row.is_all_dashes()) && length != 81;
    if is_rule || (field.is_spaced && field.side().is_none()) {
        return Ok(false);
    }
    if length
        > if field.is_spaced {
            LONGEST_SPACED_ROW
        } else {
            LONGEST_UNSPACED_ROW
        }
    {
        return Ok(true);
    }
    if field.has_company && length > 16 && matches!(kind, Kind::Doubtful(_) | Kind::Prose) {
        return Ok(true);
    }
    let Some(side) = field.side().filter(|&side| field.fits(side)) else {
        return Ok(false);
    };
    let is_row = matches!(kind, Kind::Row(row) if !row.bars.is_empty() || (length < 16 && row.width() != length));
    if is_row || (length < 16 && field.has_company) {
        return Ok(false);
    }
    if let Some(stated) = context.options.side() {
        return Ok(stated == side);
    }
    if field.has_company
        || (context.last_layout == Some(Layout::Line) && context.last_side() == Some(side))
    {
        return Ok(true);
    }
    lists_small_puzzles(field, side, upcoming)
}

/// Lines of 16 cells may be 4×4 puzzles or the rows of a 16×16, and likewise for other squares.
/// A larger digit shows that they are rows; a number of lines that makes no grid, that they are not.
fn lists_small_puzzles(
    first: &Field,
    side: usize,
    upcoming: &mut Upcoming,
) -> Result<bool, ReadError> {
    let length = side * side;
    let (mut count, mut fitting, mut has_repeat) = (0, 0, false);
    for offset in 0..4 * length {
        let Some(line) = upcoming.lines.peek(offset)? else {
            break;
        };
        match find_field(line, false).filter(|field| field.cells.len() == length) {
            Some(field) if count < length => {
                let digits: Vec<&Symbol> = field
                    .cells
                    .iter()
                    .map(|cell| &cell.symbol)
                    .filter(|symbol| matches!(symbol, Symbol::Number(1..)))
                    .collect();
                has_repeat |=
                    side < 4 && (1..digits.len()).any(|i| digits[..i].contains(&digits[i]));
                fitting += usize::from(field.fits(side));
                count += 1;
            }
            Some(_) => count += 1,
            None if count == length
                && matches!(
                    classify(line),
                    Kind::Empty | Kind::Prose | Kind::Doubtful(_)
                ) =>
            {
                break;
            }
            None => {}
        }
        if count > length {
            break;
        }
    }
    if fitting < count.min(length) {
        return Ok(false);
    }
    // Rows of 4 and of 9 are so much the commoner that only a repeated digit speaks against them, or being
    // the whole of a document's string.
    if side < 4 {
        let is_alone = upcoming.context.is_nested && count == 1;
        return Ok((is_alone || has_repeat) && count < length && !first.is_spaced);
    }
    // A string in a document holds only one puzzle.
    if count == length && length <= Shape::MAX_SIDE && !upcoming.context.is_nested {
        let doubt = format!(
            "these {length} lines could be {length} puzzles of {side}×{side} or one of {length}×{length}"
        );
        let error = ReadError::ambiguous(doubt, [side, length].map(|side| Setting::Size.at(side)));
        return Err(error.or_at(first.cells[0].line, 1).fatal());
    }
    Ok(count != length)
}

/// What a spreadsheet makes of a puzzle's digits: `5.3007E+80`.
fn has_rounded_number(text: &str) -> bool {
    text.match_indices('+').any(|(at, _)| {
        let exponent = text[at + 1..]
            .split(|character: char| !character.is_ascii_digit())
            .next();
        text[..at]
            .strip_suffix(['E', 'e'])
            .is_some_and(|number| number.ends_with(|last: char| last.is_ascii_digit()))
            && exponent.and_then(|exponent| exponent.parse::<u32>().ok()) >= Some(15)
    })
}

/// A line cut to one of these sides' lengths is far less likely than a list that mixes them.
const USUAL_SIDES: [usize; 6] = [4, 6, 9, 12, 16, 25];

fn read(line: &Line, context: &mut Context) -> Result<Entry, ReadError> {
    let (field, side) = find_puzzle(line, context)?;
    context.has_solutions_beside |= field.solutions > 0 && !field.is_solution;
    read_beside(line, side, context)?;
    let entry = context.entry(&field.cells, side, None, Layout::Line)?;
    if field.solutions > 0
        && context.remarks.has_leftovers()
        && let Some(stored) = find_field(line, true).filter(|stored| stored.side() == Some(side))
    {
        let known = Known {
            stated: Some(entry.style.alphabet),
            earlier: None,
        };
        context.remarks.solution = to_grid(&stored.cells, side, known, Layout::Line)
            .ok()
            .map(|(grid, _)| grid);
    }
    Ok(Entry {
        title: field.title.map(Box::new),
        ..entry
    })
}

/// What is wrong with a line of a list that is no puzzle.
pub fn stray(line: &Line, context: &Context) -> ReadError {
    find_puzzle(line, context)
        .err()
        .unwrap_or_else(|| wrong_length(line, 1, quote(line.text.trim()), context))
}

fn expected_side(context: &Context) -> Option<usize> {
    context.options.side().or(context.last_side())
}

fn wrong_length(line: &Line, column: usize, found: String, context: &Context) -> ReadError {
    let expected = expected_side(context)
        .map_or("81 cells, or another square number,".into(), |side| {
            plural(side * side, "cell")
        });
    ReadError::at(
        line.number,
        column,
        format!("found {found}, expected {expected} on the line"),
    )
}

fn find_puzzle(line: &Line, context: &Context) -> Result<(Field, usize), ReadError> {
    let (expected_side, prefers_solutions) =
        (expected_side(context), context.options.prefers_solutions);
    let field = find_field(line, prefers_solutions);
    let has_puzzle = field
        .as_ref()
        .is_some_and(|field| field.cells.len() >= 16 && (prefers_solutions || !field.is_solution));
    if !has_puzzle && has_rounded_number(&line.text) {
        let message = "found a number in scientific notation: a spreadsheet has rounded the puzzle away; format its column as text";
        return Err(ReadError::at(line.number, 1, message));
    }
    let Some(field) = field else {
        return Err(wrong_length(line, 1, quote(line.text.trim()), context));
    };
    if let Some(column) = field.rival {
        return Err(ReadError::at(
            line.number,
            column,
            "found a second puzzle on the line, expected one a line",
        ));
    } else if field.is_solution
        && field.solutions == 1
        && !prefers_solutions
        && context.has_solutions_beside
    {
        return Err(ReadError::at(
            line.number,
            1,
            "found a solution, but no puzzle beside it",
        ));
    }
    // An id must not pass for a small puzzle because the real one, beside it, cannot be read.
    let longer = fields(line).into_iter().find(|word| {
        field.cells.len() <= 16 && word.text.len() > 64 && !word.text.contains(char::is_alphabetic)
    });
    let is_credible = |&side: &usize| {
        expected_side.is_none_or(|expected| expected == side)
            || side == 9
            || side > 35
            || (USUAL_SIDES.contains(&side) && field.fits(side))
    };
    match (field.side().filter(is_credible), longer) {
        (_, Some(word)) => Err(wrong_length(line, word.column, quote(word.text), context)),
        (Some(side), None) if side >= 4 || !field.has_company || expected_side == Some(side) => {
            Ok((field, side))
        }
        _ => {
            let stray = field
                .cells
                .iter()
                .find(|cell| matches!(cell.symbol, Symbol::Other(_)));
            let end = field
                .cells
                .get(expected_side.unwrap_or(9).pow(2))
                .map(|cell| cell.column);
            let column = stray
                .map(|cell| cell.column)
                .or(end)
                .or(field.cells.last().map(|cell| cell.column + 1));
            Err(wrong_length(
                line,
                column.unwrap_or(1),
                plural(field.cells.len(), "cell"),
                context,
            ))
        }
    }
}

/// Takes in what shares the line with a puzzle of this side.
fn read_beside(line: &Line, side: usize, context: &mut Context) -> Result<(), ReadError> {
    let (text, length) = (uncommented(&line.text), side * side);
    let (mut rest, mut is_in_link) = (text.to_string(), false);
    for word in fields(line)
        .into_iter()
        .filter(|word| word.text.len() >= length.max(16))
    {
        let labels = word.text.as_bytes();
        if labels.len() == length && is_map(labels, side) && !context.options.prefers_solutions {
            return Err(map::refusal().or_at(line.number, word.column));
        } else if side >= 9
            && labels.len() == length
            && !word
                .text
                .chars()
                .map(Symbol::of_char)
                .all(|symbol| symbol.is_numeric() || (side > 9 && symbol.fits(side)))
        {
            context
                .remarks
                .add(line.number, word.text, vec![Claim::Unknown]);
        }
        is_in_link |= text
            .split(is_space)
            .any(|piece| piece.contains("://") && piece.contains(word.text));
        rest = rest.replace(word.text, "");
    }
    // A link's address says which game its digits are for, and a jigsaw's has the number of its shape.
    if is_in_link
        && (rest.contains("shape=") || mentioned_in(&Words::of(&rest)).contains(&Named::Regions))
    {
        context
            .remarks
            .add(line.number, &rest, vec![Claim::Regions]);
    }
    context.read_beside(line, &rest);
    Ok(())
}
