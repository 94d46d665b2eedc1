//! The fast path's reading of a line of 81 cells, alone or with plain fields beside it:
//!
//! ```text
//! 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
//! 17,53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79,easy
//! ```
//!
//! These functions never report an error. A line that they do not accept is read the general way, so
//! they must accept only lines that would read the same that way.

use crate::formats::text::read::beside::claim::may_make_a_claim;
use crate::puzzle::ClassicCells;

/// Accepts `1` to `9`, and `.` or `0` for a blank.
#[inline]
pub fn parse(line: &[u8; 81]) -> Option<ClassicCells> {
    if is_puzzle(line) {
        Some(cells_of(line))
    } else {
        None
    }
}

/// Whether every character is a cell. The loop never stops early, so it compiles to vector code.
#[inline(always)]
pub fn is_puzzle(line: &[u8; 81]) -> bool {
    let mut largest = 0;
    for &character in line {
        largest = largest.max(value_of(character));
    }
    largest <= 9
}

#[inline(always)]
pub fn cells_of(line: &[u8; 81]) -> ClassicCells {
    let mut cells = [0; 81];
    for i in 0..81 {
        cells[i] = value_of(line[i]);
    }
    cells
}

/// The digit, or 0 for a blank. Any character that is no cell gives more than 9.
#[inline(always)]
fn value_of(character: u8) -> u8 {
    if character == b'.' {
        0
    } else {
        character.wrapping_sub(b'0')
    }
}

/// A puzzle with short fields and a solution beside it, as in a CSV list; and those fields as a title.
/// A line with anything that could be a rule is not accepted. That includes one with more fields
/// than its list has `columns`, since one column may then hold a list of cells.
#[inline]
pub fn parse_with_fields(
    line: &[u8],
    columns: Option<usize>,
) -> Option<(ClassicCells, Option<String>)> {
    // With more fields than this, each may be a cell.
    const MOST_FIELDS: usize = 15;
    let mut puzzle = None;
    let mut solution = None;
    let mut title = String::new();
    let mut field_count = 0;
    let mut rest = line;
    while let Some(start) = rest.iter().position(|byte| !is_separator(byte)) {
        rest = &rest[start..];
        field_count += 1;
        if let Some((field, after)) = rest.split_first_chunk()
            && after.first().is_none_or(is_separator)
            && let Some(cells) = parse(field)
        {
            let slot = if cells.contains(&0) {
                &mut puzzle
            } else {
                &mut solution
            };
            if slot.is_some() {
                return None;
            }
            *slot = Some(cells);
            rest = after;
        } else {
            let length = rest.iter().position(is_separator).unwrap_or(rest.len());
            let (field, after) = rest.split_at(length);
            if !title.is_empty() {
                title.push(' ');
            }
            title += as_plain_text(field)?;
            rest = after;
        }
    }
    let puzzle = puzzle?;
    let may_be_hodoku = line.first() == Some(&b':');
    // A quoted field may go on in the next line.
    let has_open_quote = !memchr::memchr_iter(b'"', line).count().is_multiple_of(2);
    let may_have_a_map = solution.is_some_and(|solution| !is_surely_solution(&solution, &puzzle));
    if field_count > MOST_FIELDS
        || columns.is_some_and(|columns| field_count > columns)
        || may_be_hodoku
        || has_open_quote
        || may_have_a_map
        || may_make_a_claim(&title)
    {
        return None;
    }
    Some((puzzle, (!title.is_empty()).then_some(title)))
}

#[inline]
fn is_separator(byte: &u8) -> bool {
    matches!(byte, b',' | b';' | b':' | b'|' | b' ' | b'\t' | b'"')
}

/// The text of a field that is a short id, number or word.
#[inline]
fn as_plain_text(field: &[u8]) -> Option<&str> {
    const LONGEST_FIELD: usize = 40;
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'-');
    if field.len() > LONGEST_FIELD || !field.iter().all(is_plain) {
        return None;
    }
    str::from_utf8(field).ok()
}

/// Whether a full grid agrees with so many givens that it cannot be a map of regions.
#[inline]
fn is_surely_solution(full: &ClassicCells, puzzle: &ClassicCells) -> bool {
    const FEWEST_GIVENS: usize = 9;
    // This loop never stops early either, for the sake of vector code.
    let mut keeps_givens = true;
    for i in 0..81 {
        keeps_givens &= puzzle[i] == 0 || puzzle[i] == full[i];
    }
    keeps_givens && puzzle.iter().filter(|&&cell| cell != 0).count() >= FEWEST_GIVENS
}
