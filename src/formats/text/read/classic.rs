//! The tuned reading of a line of 81 cells. What it does not accept is read the general way.

use super::claim::may_make_a_claim;
use crate::puzzle::ClassicCells;

/// Accepts `1` to `9`, and `.` or `0` for a blank. It has no branch, and compiles to vector code.
#[inline]
pub fn parse(line: &[u8; 81]) -> Option<ClassicCells> {
    if is_puzzle(line) {
        Some(cells_of(line))
    } else {
        None
    }
}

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

#[inline(always)]
fn value_of(character: u8) -> u8 {
    if character == b'.' {
        0
    } else {
        character.wrapping_sub(b'0')
    }
}

/// A puzzle with short fields and a solution beside it, as in a CSV list; and those fields as a title.
/// A line with anything that could be a rule is not accepted.
#[inline]
pub fn parse_with_fields(line: &[u8]) -> Option<(ClassicCells, Option<String>)> {
    const MOST_FIELDS: usize = 15;
    const LONGEST_FIELD: usize = 40;
    let is_separator = |byte: &u8| matches!(byte, b',' | b';' | b':' | b'|' | b' ' | b'\t' | b'"');
    let (mut puzzle, mut solution, mut title, mut count) = (None, None, String::new(), 0);
    let mut rest = line;
    while let Some(start) = rest.iter().position(|byte| !is_separator(byte)) {
        (rest, count) = (&rest[start..], count + 1);
        let grid = rest
            .split_first_chunk()
            .filter(|(_, after)| after.first().is_none_or(is_separator));
        if let Some((cells, after)) = grid.and_then(|(field, after)| Some((parse(field)?, after))) {
            let slot = if cells.contains(&0) {
                &mut puzzle
            } else {
                &mut solution
            };
            slot.replace(cells).is_none().then_some(())?;
            rest = after;
        } else {
            let field =
                rest.split_off(..rest.iter().position(is_separator).unwrap_or(rest.len()))?;
            let is_plain =
                |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'-');
            (field.len() <= LONGEST_FIELD && field.iter().all(is_plain)).then_some(())?;
            title.extend([
                if title.is_empty() { "" } else { " " },
                str::from_utf8(field).ok()?,
            ]);
        }
    }
    let cells = puzzle.filter(|_| count <= MOST_FIELDS && line.first() != Some(&b':'))?;
    // A full grid that does not keep the givens may be a map of regions.
    let keeps_givens = |solution: ClassicCells| {
        (0..81).fold(true, |keeps, i| {
            keeps & (cells[i] == 0 || cells[i] == solution[i])
        })
    };
    let has_givens = || cells.iter().filter(|&&cell| cell != 0).count() > 8;
    let is_accepted = solution.is_none_or(|solution| keeps_givens(solution) && has_givens())
        && !may_make_a_claim(&title)
        // A quoted field may go on in the next line.
        && memchr::memchr_iter(b'"', line).count().is_multiple_of(2);
    is_accepted.then(|| (cells, Some(title).filter(|title| !title.is_empty())))
}
