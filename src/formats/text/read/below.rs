//! A rule may stand below its puzzle, and so may a map of its regions. These functions look for them now, so that
//! the puzzle is not answered in ignorance of them. They only peek: every line is left for the reader, and on a
//! pipe they never wait for a line that has not begun to arrive.

use super::beside::claim::{self, Claim};
use super::beside::remarks::Remark;
use super::cells::field::{Wanted, find_field};
use super::cells::map::{self, is_map};
use super::cells::row::{Kind, classify};
use super::cells::split::{characters, separates_cells, uncommented, words};
use super::cells::symbol::Placed;
use super::syntaxes::link::has_payload;
use crate::formats::text::ReadError;
use crate::formats::text::lines::{Line, Lines};

/// How far below a puzzle we look. It is enough for a map of the largest grid, with a frame.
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
        let lists_clues = names_a_rule && line.text.contains('[') && !is_json(line);
        if is_a_heading || lists_clues {
            found.extend(Remark::all(line.number, &line.text, claims));
        } else if starts_a_puzzle(line, side) {
            // What was found may be meant for that next puzzle.
            for remark in &mut found {
                remark.is_distant = true;
            }
            return found;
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
    let text = &line.text;
    let shortest_row = side.min(4);
    // Most lines are only digits, dots and spaces, and need no classifying.
    if text
        .bytes()
        .all(|byte| byte.is_ascii_digit() || b". ".contains(&byte))
    {
        return text.bytes().filter(|&byte| byte != b' ').count() >= shortest_row;
    }
    match classify(line) {
        Kind::Empty | Kind::Ornament => false,
        Kind::Row(row) => !row.is_all_dashes() && row.width() >= shortest_row,
        Kind::Doubtful(row) if row.note.is_some() => true,
        Kind::Doubtful(_) | Kind::Prose => {
            let is_link = text.contains(claim::PACKED) || has_payload(text);
            let is_array = text.contains('[') && text.matches(',').count() + 1 >= side * side;
            if is_json(line) || is_link || is_array {
                return true;
            }
            let field = find_field(line, Wanted::Puzzle);
            field.is_some_and(|field| field.cells.len() >= shortest_row.pow(2))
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
        labels.extend(
            cells_for_side(line, side)
                .into_iter()
                .map(|cell| cell.symbol),
        );
        if let Some(grid) = labels.get(..side * side) {
            if is_map(grid, side) {
                return Err(map::refusal().or_at(line.number, 1).fatal());
            }
            break;
        }
    }
    Ok(())
}

/// The cells of a line that is one row, or the whole, of a grid of this side. Other lines have none.
fn cells_for_side(line: &Line, side: usize) -> Vec<Placed> {
    match classify(line) {
        Kind::Row(row) if row.is_all_dashes() => Vec::new(),
        Kind::Row(row) | Kind::Doubtful(row) if row.width() == side => row.cells,
        _ => match words(uncommented(&line.text), separates_cells)[..] {
            [word] if word.text.len() == side * side => characters(word, line.number).collect(),
            _ => Vec::new(),
        },
    }
}
