//! The one place that decides which format the next lines are in.

use super::Context;
use super::one_line::{Field, find_field};
use super::row::{Kind, LONGEST_UNSPACED_ROW, Row, classify, is_space, uncommented};
use super::sheet::separator_of;
use super::symbol::Symbol;
use super::unsupported::{is_assignment, refuse};
use crate::puzzle::Shape;
use crate::text::lines::{Line, Lines};
use crate::text::{Layout, ReadError};
use crate::wording::Setting;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    OneLine,
    Grid,
    /// With this separator.
    Sheet(u8),
    Json,
    VariantFile,
    UnitClauses,
    /// The word that `solve` prints where it has no grid.
    StandIn,
}

/// Well past the limit on a side, so that an oversized grid is refused and not taken for a list.
const LONGEST_SPACED_ROW: usize = 1024;

/// Passes over comments, titles and headers, and names the format of what follows them. `None` is
/// the end of the text.
pub fn choose(lines: &mut Lines, context: &mut Context) -> Result<Option<Format>, ReadError> {
    while let Some(line) = lines.peek(0)?.cloned() {
        if let Some(format) = format_of(&line, lines, context)? {
            return Ok(Some(format));
        }
        lines.skip(1);
    }
    Ok(None)
}

/// `None` for a line to pass over.
fn format_of(line: &Line, lines: &mut Lines, context: &mut Context) -> Result<Option<Format>, ReadError> {
    let text = uncommented(&line.text).trim_matches(is_space);
    let is_at_start = context.last_layout.is_none() && !context.is_nested;
    // A line of tabs alone is a row of a sheet. Excel's `sep=;` tells nothing that the rows do not.
    if (text.is_empty() && !line.text.contains('\t')) || (text.len() == 5 && text.starts_with("sep=")) {
        return Ok(None);
    }
    refuse(line, text, lines, is_at_start)?;
    if ["unsolvable", "gave-up", "invalid"].contains(&text) {
        return Ok(Some(Format::StandIn));
    } else if (is_at_start && is_json(text)) || (context.has_json_lines && !text.is_empty()) {
        return Ok(Some(Format::Json));
    } else if is_at_start
        && (is_assignment(text) || text.starts_with("[[cages"))
        && !text.split_once('=').is_some_and(|(_, value)| is_bare_word(value))
    {
        return Ok(Some(Format::VariantFile));
    } else if is_at_start && is_dimacs(text, lines)? {
        return Ok(Some(Format::UnitClauses));
    }
    let kind = classify(line);
    if let Some(field) = find_field(line, false)
        && !matches!(kind, Kind::Ornament)
        && is_whole_puzzle(&field, &kind, lines, context)?
    {
        return Ok(Some(Format::OneLine));
    }
    // In a list of one-line puzzles, any other line is a bad one, and is never dropped in silence.
    let is_in_list = context.last_layout == Some(Layout::Line);
    if let Some(separator) = separator_of(line).filter(|_| {
        !is_in_list
            && header_numbers(text)
                .is_none_or(|_| line.text.matches([',', ';', '\t']).count() > 2 || is_tiny_row(text))
    }) {
        return Ok(Some(Format::Sheet(separator)));
    }
    Ok(match kind {
        Kind::Empty | Kind::Ornament => None,
        Kind::Row(row) if is_in_list && row.is_all_dashes() => None,
        Kind::Title(_) if is_in_list && context.repeats_title(text) => {
            context.title = Some(text.into());
            None
        }
        _ if is_in_list => Some(Format::OneLine),
        Kind::Title(row) if starts_a_block(&row, lines)? => Some(Format::Grid),
        Kind::Title(_) => {
            context.take_title(text);
            None
        }
        Kind::Row(row) if row.is_whole_line() => Some(Format::OneLine),
        Kind::Row(_) if is_date(text) => None,
        Kind::Row(row) => match header_numbers(text) {
            Some(numbers)
                if row.width() == 1 || next_width(lines)?.is_some_and(|width| width != row.width()) =>
            {
                context.header = numbers;
                None
            }
            _ => Some(Format::Grid),
        },
    })
}

/// Lines of one width with digits in them are a grid, however strange its other marks.
fn starts_a_block(first: &Row, lines: &mut Lines) -> Result<bool, ReadError> {
    let mut has_digit = false;
    for offset in 0..first.width().clamp(4, 6) / 2 + 1 {
        match lines.peek(offset)?.map(classify) {
            Some(Kind::Row(row) | Kind::Title(row)) if row.width() == first.width() => {
                has_digit |= row.symbols().any(|symbol| matches!(symbol, Symbol::Number(_)));
            }
            _ => return Ok(false),
        }
    }
    // A title as wide as the rows below it is still a title, if they are complete without it.
    let is_complete = |lines: &mut Lines| -> Result<bool, ReadError> {
        for offset in 1..=first.width() {
            if !matches!(lines.peek(offset)?.map(classify), Some(Kind::Row(_) | Kind::Ornament)) {
                return Ok(false);
            }
        }
        Ok(true)
    };
    Ok(has_digit && !is_complete(lines)?)
}

fn is_date(text: &str) -> bool {
    let lengths: Vec<usize> = text.split(['-', '/', '.']).map(str::len).collect();
    matches!(lengths[..], [4, 2, 2] | [2, 2, 4])
        && text.contains("20")
        && text.bytes().filter(u8::is_ascii_digit).count() == 8
}

/// The row of a 2×2 or 3×3, which is short enough to be taken for a header.
fn is_tiny_row(text: &str) -> bool {
    text.len() > 1 && text.split([',', ';', '\t']).all(|field| matches!(field, "" | "0" | "1" | "2" | "3"))
}

/// Such a value is no TOML of ours: `size = 9` or `level = easy` is a title.
fn is_bare_word(value: &str) -> bool {
    !value.contains(['"', '\'', '[', '{', 'x']) && !value.trim().is_empty()
}

/// Not `[Puzzle]`, nor a row as Python or numpy prints it.
fn is_json(text: &str) -> bool {
    let Some(rest) = text.strip_prefix(['[', '{']).map(str::trim_start) else { return false };
    let commas = text.matches(',').count();
    let is_flat_row = text.starts_with('[')
        && !rest.starts_with('[')
        && text.trim_end_matches(',').ends_with(']')
        && (1..15).contains(&commas)
        && text.len() < 6 * commas + 6;
    let is_bare = rest.trim_start_matches(['[', ' ']).is_empty();
    let has_json_marks = if text.starts_with('{') {
        rest.starts_with('"')
    } else {
        commas > 0 || rest.starts_with(['"', '{'])
    };
    is_bare || (has_json_marks && !is_flat_row && !text.contains('\''))
}

/// A header, a unit clause that cannot be a row of a 2×2, or comments that lead to either.
fn is_dimacs(first: &str, lines: &mut Lines) -> Result<bool, ReadError> {
    if first.starts_with("c sudolab") {
        return Ok(true);
    }
    for offset in 0..4096 {
        let Some(line) = lines.peek(offset)? else { break };
        match line.text.split_whitespace().collect::<Vec<_>>()[..] {
            ["p", "cnf", ..] => return Ok(true),
            [] | ["c", ..] | ["1" | "2", "0"] => {}
            [number, "0"] => return Ok(number.parse::<i64>().is_ok_and(|number| number > 2)),
            _ => break,
        }
    }
    Ok(false)
}

/// Whether a line is a puzzle, rather than a row of a larger one.
fn is_whole_puzzle(
    field: &Field,
    kind: &Kind,
    lines: &mut Lines,
    context: &Context,
) -> Result<bool, ReadError> {
    let length = field.cells.len();
    let is_rule = matches!(kind, Kind::Row(row) if row.is_all_dashes()) && length != 81;
    if is_rule || (field.is_spaced && field.side().is_none()) {
        return Ok(false);
    }
    if length > if field.is_spaced { LONGEST_SPACED_ROW } else { LONGEST_UNSPACED_ROW } {
        return Ok(true);
    }
    if field.has_company && length > 16 && matches!(kind, Kind::Title(_)) {
        return Ok(true);
    }
    let Some(side) = field.side().filter(|&side| field.fits(side)) else { return Ok(false) };
    let is_row =
        matches!(kind, Kind::Row(row) if !row.bars.is_empty() || (length < 16 && row.width() != length));
    if is_row || (length < 16 && field.has_company) {
        return Ok(false);
    }
    if let Some(stated) = context.options.side() {
        return Ok(stated == side);
    }
    if field.has_company || (context.last_layout == Some(Layout::Line) && context.last_side() == Some(side)) {
        return Ok(true);
    }
    lists_small_puzzles(field, side, lines)
}

/// Lines of 16 cells may be 4×4 puzzles or the rows of a 16×16, and likewise for other squares.
/// A larger digit shows that they are rows; a number of lines that makes no grid, that they are not.
fn lists_small_puzzles(first: &Field, side: usize, lines: &mut Lines) -> Result<bool, ReadError> {
    let length = side * side;
    let (mut count, mut fitting, mut has_repeat) = (0, 0, false);
    for offset in 0..4 * length {
        let Some(line) = lines.peek(offset)? else { break };
        match find_field(line, false).filter(|field| field.cells.len() == length) {
            Some(field) if count < length => {
                let digits: Vec<&Symbol> = field
                    .cells
                    .iter()
                    .map(|cell| &cell.symbol)
                    .filter(|symbol| matches!(symbol, Symbol::Number(1..)))
                    .collect();
                has_repeat |= side < 4 && (1..digits.len()).any(|i| digits[..i].contains(&digits[i]));
                fitting += usize::from(field.fits(side));
                count += 1;
            }
            Some(_) => count += 1,
            None if count == length && matches!(classify(line), Kind::Empty | Kind::Title(_)) => break,
            None => {}
        }
        if count > length {
            break;
        }
    }
    if fitting < count.min(length) {
        return Ok(false);
    }
    // Rows of 4 and of 9 are so much the commoner that only a repeated digit speaks against them.
    if side < 4 {
        return Ok(has_repeat && count < length && !first.is_spaced);
    }
    if count == length && length <= Shape::MAX_SIDE {
        let doubt = format!(
            "these {length} lines could be {length} puzzles of {side}×{side} or one of {length}×{length}"
        );
        let error = ReadError::ambiguous(doubt, [side, length].map(|side| Setting::Size.at(side)));
        return Err(error.or_at(first.cells[0].line, 1).fatal());
    }
    Ok(count != length)
}

/// The numbers of a header: a count of puzzles, a side, or two sizes as in `9 9` or `3x3`.
fn header_numbers(text: &str) -> Option<Vec<usize>> {
    let text = text.trim_end_matches(['.', ',', ';', '\t', ' ']).trim_matches('"');
    let numbers = text.split([' ', '\t', 'x', 'X', '×']).filter(|word| !word.is_empty());
    let is_plain = |word: &str| word == "0" || (!word.starts_with('0') && word.len() <= 8);
    let numbers: Vec<usize> =
        numbers.map(|word| word.parse().ok().filter(|_| is_plain(word))).collect::<Option<_>>()?;
    (1..=3).contains(&numbers.len()).then_some(numbers)
}

/// How many cells the next line has that has any.
fn next_width(lines: &mut Lines) -> Result<Option<usize>, ReadError> {
    for offset in 1..64 {
        match lines.peek(offset)?.map(classify) {
            Some(Kind::Row(row)) if !row.is_all_dashes() => return Ok(Some(row.width())),
            Some(Kind::Title(_)) => return Ok(Some(0)),
            Some(_) => {}
            None => break,
        }
    }
    Ok(None)
}
