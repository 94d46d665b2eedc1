//! Formats that are known and refused, so that none is ever read as some other puzzle.

use super::assembler::SAMURAI;
use super::cells::map::is_map;
use super::cells::row::{Kind, classify};
use super::cells::split::{separates_cells, words};
use super::cells::symbol::is_candidate_list;
use super::syntaxes::foreign;
use super::syntaxes::link::is_link;
use super::upcoming::Upcoming;
use crate::formats::text::ReadError;

/// Returns an error if a format that we cannot read starts at the upcoming line.
pub fn refuse(upcoming: &mut Upcoming) -> Result<(), ReadError> {
    let text = upcoming.text;
    // The reader of links has its own messages.
    let is_link = is_link(text);
    let mut refusal = match foreign::of_word(text) {
        Some(format) if !is_link => Some(foreign::refusal(format)),
        _ => refusal_of_line(text),
    };
    if refusal.is_none() && upcoming.is_at_start() && !is_link {
        refusal = refusal_of_file(upcoming)?;
    }
    match refusal {
        Some(error) => Err(error.or_at(upcoming.line.number, 1).fatal()),
        None => Ok(()),
    }
}

fn unsupported(name: &str, advice: &str) -> ReadError {
    ReadError::new(format!(
        "found {name}, a form that is not supported; {advice}"
    ))
}

/// Recognises the forms that may stand on any line.
fn refusal_of_line(text: &str) -> Option<ReadError> {
    let error = if is_pencil_marks(text) {
        unsupported(
            "pencil marks as lists of candidates",
            "give only the givens, or all 729 marks on a line",
        )
    } else if is_solo_id(text) {
        unsupported("a game ID of Simon Tatham's Solo", "give the grid itself")
    } else if text.split(separates_cells).any(has_a_map_joined_on) {
        unsupported(
            "givens with a map of jigsaw regions joined on",
            "put both in a variant file",
        )
    } else {
        return None;
    };
    Some(error)
}

/// Recognises the forms that make up a whole file, by its start.
fn refusal_of_file(upcoming: &mut Upcoming) -> Result<Option<ReadError>, ReadError> {
    let text = upcoming.text;
    let error = if text.starts_with("PK\u{3}\u{4}") {
        unsupported(
            "a zip archive, such as an .xlsx or .ods workbook",
            "save the sheet as CSV",
        )
    } else if text.contains('\0') || text.starts_with("\u{fffd}PNG") {
        unsupported(
            "binary data, or UTF-16 without a byte-order mark",
            "save it as UTF-8 text",
        )
    } else if starts_with_a_tag(text) {
        unsupported(
            "XML or HTML, such as an OpenSudoku file",
            "put each puzzle's 81 cells on a line",
        )
    } else if text.starts_with("{\\rtf") {
        unsupported("rich text (RTF)", "save it as plain text")
    } else if is_lettered_killer(upcoming)? {
        unsupported(
            "killer cages drawn as letters",
            "list the cages in a variant file",
        )
    } else if is_triples(upcoming)? {
        unsupported(
            "triples of row, column and digit",
            "give the grid itself, or unit clauses such as 176 0",
        )
    } else if is_samurai(upcoming)? {
        unsupported(SAMURAI, "give one grid at a time")
    } else {
        return Ok(None);
    };
    Ok(Some(error))
}

fn starts_with_a_tag(text: &str) -> bool {
    let starts_name = |next: char| next.is_ascii_alphabetic() || matches!(next, '?' | '!');
    text.strip_prefix('<')
        .is_some_and(|rest| rest.starts_with(starts_name))
}

/// Recognises a row, or a whole grid, like `2 679 6789 1 46789 5 469 9 3`.
fn is_pencil_marks(text: &str) -> bool {
    let words = words(text, separates_cells);
    let is_list = |word: &str| is_candidate_list(word.trim_start_matches(['u', '*', '+']));
    if ![9, 81].contains(&words.len()) || !words.iter().all(|word| is_list(word.text)) {
        return false;
    }
    // One `12` may be a slip. A list of three or more candidates counts double as evidence.
    let longer_than = |length| words.iter().filter(|word| word.text.len() > length).count();
    longer_than(1) + longer_than(2) > 2
}

/// `3x3k:a5_2c...`: sizes and flags, then cells with a letter for each run of blanks.
fn is_solo_id(text: &str) -> bool {
    let Some((sizes, cells)) = text.split_once(':') else {
        return false;
    };
    let is_plain = |text: &str, marks: &str| {
        text.chars().all(|character| {
            character.is_ascii_lowercase()
                || character.is_ascii_digit()
                || marks.contains(character)
        })
    };
    let has_runs =
        cells.contains(|character: char| character.is_ascii_lowercase() && character != 'x');
    let has_sizes =
        sizes.starts_with(char::is_numeric) && sizes.contains(['x', 'j']) && is_plain(sizes, "");
    // `16x16:` may also stand before an ordinary line, with letters for digits and 0 for blanks.
    let is_square = cells.len().isqrt().pow(2) == cells.len();
    let is_ordinary_line = is_square && cells.contains('0') && !cells.contains(['_', ',']);
    has_sizes && is_plain(cells, "_,") && has_runs && !is_ordinary_line
}

/// Whether a word is two grids run together, of which one is a map.
fn has_a_map_joined_on(word: &str) -> bool {
    let side = (word.len() / 2).isqrt();
    if side < 4 || word.len() != 2 * side * side {
        return false;
    }
    let (first, second) = word.as_bytes().split_at(side * side);
    is_map(first, side) || is_map(second, side)
}

/// Recognises nine rows like `AABBBCDEF`, with sums such as `A = 15` soon after them.
fn is_lettered_killer(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let letters: Vec<char> = upcoming
        .text
        .chars()
        .filter(|&character| !separates_cells(character))
        .collect();
    let is_row_of_letters = letters.len() == 9 && letters.iter().all(char::is_ascii_alphabetic);
    let has_equal_neighbours = letters.windows(2).any(|pair| pair[0] == pair[1]);
    if !is_row_of_letters || !has_equal_neighbours {
        return Ok(false);
    }
    for offset in 9..16 {
        if let Some(line) = upcoming.lines.peek_at_hand(offset)?
            && let Some((name, _)) = line.text.split_once('=')
            && name.trim().len() == 1
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Recognises lines of three small numbers, if they are too many and too large for a 3×3.
fn is_triples(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    const MOST_LINES: usize = 64;
    let mut largest = 0;
    for offset in 0..MOST_LINES {
        let line = upcoming.lines.peek_at_hand(offset)?;
        let Some(triple) = line.and_then(|line| as_triple(&line.text)) else {
            break;
        };
        largest = triple.into_iter().fold(largest, u8::max);
        if offset >= 3 && largest > 3 {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Reads a line like `1 12 7`. `53 07 00` is no triple, but a row of a 6×6 with its boxes set apart.
fn as_triple(text: &str) -> Option<[u8; 3]> {
    let [row, column, digit] = words(text, separates_cells)[..] else {
        return None;
    };
    let lengths = [row, column, digit].map(|word| word.text.len());
    if !lengths.contains(&1) || lengths.iter().any(|&length| length > 2) {
        return None;
    }
    Some([
        row.text.parse().ok()?,
        column.text.parse().ok()?,
        digit.text.parse().ok()?,
    ])
}

/// Recognises rows of two 9×9 side by side, and then three rows in which a third grid joins them.
fn is_samurai(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    if !matches!(&upcoming.kind, Kind::Row(row) if row.width() == 18) {
        return Ok(false);
    }
    let mut joined_rows = 0;
    for offset in 6..14 {
        let kind = upcoming.lines.peek_at_hand(offset)?.map(classify);
        if matches!(kind, Some(Kind::Row(row)) if row.width() == 21 && !row.is_all_dashes()) {
            joined_rows += 1;
        }
    }
    Ok(joined_rows >= 3)
}
