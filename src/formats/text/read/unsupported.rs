//! Formats that are known and refused, so that none is ever read as some other puzzle.

use super::context::SAMURAI;
use super::foreign;
use super::link::is_link;
use super::map::is_map;
use super::row::{Kind, classify, separates_cells, words};
use super::symbol::is_candidate_list;
use super::upcoming::Upcoming;
use crate::formats::text::ReadError;

pub fn refuse(upcoming: &mut Upcoming) -> Result<(), ReadError> {
    let text = upcoming.text;
    if let Some(format) = foreign::of_word(text).filter(|_| !is_link(text)) {
        return Err(foreign::refusal(format)
            .or_at(upcoming.line.number, 1)
            .fatal());
    }
    let (name, advice) = if is_pencil_marks(text) {
        (
            "pencil marks as lists of candidates",
            "give only the givens, or all 729 marks on a line",
        )
    } else if is_solo_id(text) {
        ("a game ID of Simon Tatham's Solo", "give the grid itself")
    } else if text.split(separates_cells).any(ends_in_a_map) {
        (
            "givens with a map of jigsaw regions joined on",
            "put both in a variant file",
        )
    } else if !upcoming.is_at_start() || is_link(text) {
        return Ok(());
    } else if text.starts_with("PK\u{3}\u{4}") {
        (
            "a zip archive, such as an .xlsx or .ods workbook",
            "save the sheet as CSV",
        )
    } else if text.contains('\0') || text.starts_with("\u{fffd}PNG") {
        (
            "binary data, or UTF-16 without a byte-order mark",
            "save it as UTF-8 text",
        )
    } else if text.starts_with('<')
        && text[1..]
            .starts_with(|next: char| next.is_ascii_alphabetic() || matches!(next, '?' | '!'))
    {
        (
            "XML or HTML, such as an OpenSudoku file",
            "put each puzzle's 81 cells on a line",
        )
    } else if text.starts_with("{\\rtf") {
        ("rich text (RTF)", "save it as plain text")
    } else if is_lettered_killer(upcoming)? {
        (
            "killer cages drawn as letters",
            "list the cages in a variant file",
        )
    } else if is_triples(upcoming)? {
        (
            "triples of row, column and digit",
            "give the grid itself, or unit clauses such as 176 0",
        )
    } else if is_samurai(upcoming)? {
        (SAMURAI, "give one grid at a time")
    } else {
        return Ok(());
    };
    Err(ReadError::at(
        upcoming.line.number,
        1,
        format!("found {name}, a form that is not supported; {advice}"),
    )
    .fatal())
}

fn is_pencil_marks(text: &str) -> bool {
    let words = words(text, separates_cells);
    let is_list = |word: &str| is_candidate_list(word.trim_start_matches(['u', '*', '+']));
    [9, 81].contains(&words.len())
        && words.iter().all(|word| is_list(word.text))
        && words.iter().filter(|word| word.text.len() > 2).count()
            + words.iter().filter(|word| word.text.len() > 1).count()
            > 2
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
    sizes.starts_with(char::is_numeric)
        && sizes.contains(['x', 'j'])
        && is_plain(sizes, "")
        && is_plain(cells, "_,")
        && has_runs
        && (cells.contains(['_', ','])
            || !cells.contains('0')
            || cells.len().isqrt().pow(2) != cells.len())
}

fn ends_in_a_map(word: &str) -> bool {
    let side = (word.len() / 2).isqrt();
    side >= 4
        && word.len() == 2 * side * side
        && word
            .as_bytes()
            .chunks(side * side)
            .any(|half| is_map(half, side))
}

/// A row of letters alone, and sums such as `A = 15` soon after.
fn is_lettered_killer(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let letters: Vec<char> = upcoming
        .text
        .chars()
        .filter(|&character| !separates_cells(character))
        .collect();
    if letters.len() != 9
        || !letters.iter().all(char::is_ascii_alphabetic)
        || !letters.windows(2).any(|pair| pair[0] == pair[1])
    {
        return Ok(false);
    }
    for offset in 9..16 {
        let line = upcoming.lines.peek_at_hand(offset)?;
        if line.is_some_and(|line| {
            line.text
                .split_once('=')
                .is_some_and(|(name, _)| name.trim().len() == 1)
        }) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Lines of three small numbers, too many and too large for a 3×3.
fn is_triples(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    let mut largest = 0;
    for offset in 0..64 {
        let Some(line) = upcoming.lines.peek_at_hand(offset)? else {
            break;
        };
        let words = words(&line.text, separates_cells);
        let numbers: Option<Vec<u8>> = words
            .iter()
            .map(|word| {
                word.text
                    .parse::<u8>()
                    .ok()
                    .filter(|_| word.text.len() <= 2)
            })
            .collect();
        match numbers {
            Some(numbers)
                if numbers.len() == 3 && words.iter().any(|word| word.text.len() == 1) =>
            {
                largest = numbers.into_iter().fold(largest, u8::max);
            }
            _ => break,
        }
        if offset >= 3 && largest > 3 {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Rows of two 9×9 side by side, and then rows in which a third joins them.
fn is_samurai(upcoming: &mut Upcoming) -> Result<bool, ReadError> {
    if !matches!(&upcoming.kind, Kind::Row(row) if row.width() == 18) {
        return Ok(false);
    }
    let mut joined_rows = 0;
    for offset in 6..14 {
        let kind = upcoming.lines.peek_at_hand(offset)?.map(classify);
        joined_rows += usize::from(
            matches!(kind, Some(Kind::Row(row)) if row.width() == 21 && !row.is_all_dashes()),
        );
    }
    Ok(joined_rows >= 3)
}
