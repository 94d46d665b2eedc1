//! Formats that are known and refused, so that none is ever read as some other puzzle.

use super::row::{separates_cells, words};
use crate::text::ReadError;
use crate::text::lines::{Line, Lines};

/// `text` is the line without its comment.
pub fn refuse(line: &Line, text: &str, lines: &mut Lines, is_at_start: bool) -> Result<(), ReadError> {
    let (name, advice) = if is_pencil_marks(text) {
        ("pencil marks", "give only the givens")
    } else if !is_at_start
        && is_assignment(text)
        && ["rules", "cages", "regions", "box"].iter().any(|key| text.starts_with(key))
    {
        ("a rule after a plain grid", "put both in a variant file, with the grid under givens")
    } else if !is_at_start {
        return Ok(());
    } else if text.starts_with("PK\u{3}\u{4}") {
        ("a zip archive, such as an .xlsx or .ods workbook", "save the sheet as CSV")
    } else if text.contains('\0') || text.starts_with("\u{fffd}PNG") {
        ("binary data, or UTF-16 without a byte-order mark", "save it as UTF-8 text")
    } else if text.starts_with('<')
        && text[1..].starts_with(|next: char| next.is_ascii_alphabetic() || matches!(next, '?' | '!'))
    {
        ("XML or HTML, such as an OpenSudoku file", "put each puzzle's 81 cells on a line")
    } else if text.starts_with("{\\rtf") {
        ("rich text (RTF)", "save it as plain text")
    } else if text.contains("array2d")
        || (is_assignment(text) && (text.ends_with(';') || text.contains("[|")))
    {
        ("MiniZinc data", "keep only the rows of the grid")
    } else if is_assignment(text)
        && ["board", "grid", "puzzle", "sudoku"].iter().any(|name| text.starts_with(name))
        && text.contains('[')
    {
        ("a program's source", "keep only the part in brackets")
    } else if is_lettered_killer(text, lines)? {
        ("killer cages drawn as letters", "list the cages in a variant file")
    } else {
        return Ok(());
    };
    Err(ReadError::at(line.number, 1, format!("found {name}, a form that is not supported; {advice}"))
        .fatal())
}

/// Whether a line starts `key =`.
pub fn is_assignment(text: &str) -> bool {
    let is_key = |key: &str| {
        key.starts_with(char::is_alphabetic)
            && key.chars().all(|character| character.is_alphanumeric() || "_-.".contains(character))
    };
    text.split_once('=').is_some_and(|(key, _)| is_key(key.trim().trim_matches('"')))
}

fn is_pencil_marks(text: &str) -> bool {
    let words = words(text, separates_cells);
    // Nine places for each of 81 cells, each holding its own digit or a blank.
    let is_table = |word: &str| {
        word.len() == 729
            && word.contains('1')
            && word.bytes().zip((b'1'..=b'9').cycle()).all(|(found, own)| [own, b'.', b'0'].contains(&found))
    };
    let is_list = |word: &str| {
        let digits = word.trim_start_matches(['u', '*', '+']).as_bytes();
        digits.is_sorted_by(|a, b| a < b) && digits.iter().all(|digit| (b'1'..=b'9').contains(digit))
    };
    let has_lists = [9, 81].contains(&words.len())
        && words.iter().all(|word| is_list(word.text))
        && words.iter().filter(|word| word.text.len() > 2).count()
            + words.iter().filter(|word| word.text.len() > 1).count()
            > 2;
    has_lists || words.iter().any(|word| is_table(word.text))
}

/// A row of letters alone, and sums such as `A = 15` soon after.
fn is_lettered_killer(text: &str, lines: &mut Lines) -> Result<bool, ReadError> {
    let letters: Vec<char> = text.chars().filter(|&character| !separates_cells(character)).collect();
    if letters.len() != 9
        || !letters.iter().all(char::is_ascii_alphabetic)
        || !letters.windows(2).any(|pair| pair[0] == pair[1])
    {
        return Ok(false);
    }
    for offset in 9..16 {
        if lines.peek(offset)?.is_some_and(|line| is_assignment(&line.text)) {
            return Ok(true);
        }
    }
    Ok(false)
}
