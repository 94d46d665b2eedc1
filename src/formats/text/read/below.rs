//! A rule may stand below its puzzle, and so may a map of its regions. These functions look for them now, so that
//! the puzzle is not answered in ignorance of them. They only peek: every line is left for the reader, and on a
//! pipe they never wait for a line that has not begun to arrive.

use super::claim::{self, Claim};
use super::field::find_field;
use super::map::{self, is_map};
use super::remarks::Remark;
use super::row::{Kind, characters, classify, separates_cells, uncommented, words};
use crate::formats::text::ReadError;
use crate::formats::text::lines::{Line, Lines};

const MOST_LINES: usize = 600;

/// The remarks between a puzzle of this side and the next one, or the end of the text.
pub fn remarks(lines: &mut Lines, side: usize) -> Vec<Remark> {
    let mut found = Vec::new();
    // The lines since the last empty one. If a puzzle follows them directly, they are its title.
    let mut paragraph = Vec::new();
    for offset in 0..MOST_LINES {
        // A fault further on is reported when the reader gets there.
        let Ok(Some(line)) = lines.peek_at_hand(offset) else {
            break;
        };
        let has_words = line.text.contains(char::is_alphabetic);
        let claims = if has_words {
            claim::of_comment(&line.text)
        } else {
            Vec::new()
        };
        // `Cages:` and `thermos = [` lead to rows of numbers too, but those are clues and no puzzle.
        let is_a_heading = line.text.trim_end().ends_with(':') && !claims.is_empty();
        let names_a_rule = claims.iter().any(|claim| matches!(claim, Claim::Name(_)));
        if is_a_heading || (names_a_rule && line.text.contains('[') && !is_json(line)) {
            found.extend(Remark::all(line.number, &line.text, claims));
        } else if starts_a_puzzle(line, side) {
            return found
                .into_iter()
                .map(|remark| Remark {
                    is_distant: true,
                    ..remark
                })
                .collect();
        } else if line.text.trim().is_empty() {
            found.append(&mut paragraph);
        } else {
            paragraph.extend(Remark::all(line.number, &line.text, claims));
        }
    }
    found.append(&mut paragraph);
    found
}

fn is_json(line: &Line) -> bool {
    line.text.starts_with("{\"")
}

/// Whether a line further down looks like the start of another puzzle. The formats' own tests cannot be used, as
/// they look only at the line that the reader is about to take, so this one is rougher.
fn starts_a_puzzle(line: &Line, side: usize) -> bool {
    // Most lines are only digits, dots and spaces, and need no classifying.
    if line
        .text
        .bytes()
        .all(|byte| byte.is_ascii_digit() || b". ".contains(&byte))
    {
        return line.text.bytes().filter(|&byte| byte != b' ').count() >= side.min(4);
    }
    let is_long = |cells: usize| cells >= 16.min(side * side);
    match classify(line) {
        Kind::Empty | Kind::Ornament => false,
        Kind::Row(row) => !row.is_all_dashes() && row.width() >= side.min(4),
        Kind::Doubtful(row) if row.note.is_some() => true,
        Kind::Doubtful(_) | Kind::Prose => {
            is_json(line)
                || line.text.contains(claim::PACKED)
                || (line.text.contains('[') && line.text.matches(',').count() + 1 >= side * side)
                || find_field(line, false).is_some_and(|field| is_long(field.cells.len()))
        }
    }
}

/// Refuses a puzzle of this side if the next grid is a map.
pub fn refuse_map(lines: &mut Lines, side: usize) -> Result<(), ReadError> {
    let mut labels = Vec::new();
    for offset in 0..MOST_LINES {
        let Ok(Some(line)) = lines.peek_at_hand(offset) else {
            break;
        };
        let cells = match (
            classify(line),
            &words(uncommented(&line.text), separates_cells)[..],
        ) {
            (Kind::Row(row), _) if row.is_all_dashes() => continue,
            (Kind::Row(row) | Kind::Doubtful(row), _) if row.width() == side => row.cells,
            (_, &[word]) if word.text.len() == side * side => {
                characters(word, line.number).collect()
            }
            _ => continue,
        };
        labels.extend(cells.into_iter().map(|cell| cell.symbol));
        match labels.get(..side * side) {
            Some(labels) if is_map(labels, side) => {
                return Err(map::refusal().or_at(line.number, 1).fatal());
            }
            Some(_) => break,
            None => {}
        }
    }
    Ok(())
}
