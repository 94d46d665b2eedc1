//! A field of a CSV list may hold line breaks, if it is in quotes:
//!
//! ```text
//! .413.3..4.31..4.,"first try,
//! and slow"
//! ```

use super::field::{SHORTEST_PUZZLE, Wanted, find_field};
use crate::formats::text::ReadError;
use crate::formats::text::lines::{Line, Lines};

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// If the next line ends within a quoted field, joins the lines up to the field's end onto it.
///
/// A stray quote must not swallow puzzles, so the quote has to open a field, another has to close one,
/// and no second puzzle may come between.
pub fn join_lines(lines: &mut Lines) -> Result<(), ReadError> {
    const MOST_LINES: usize = 256;
    let Some(line) = lines.peek(0)? else {
        return Ok(());
    };
    let opens_a_field = line
        .text
        .split(SEPARATORS)
        .any(|field| field.starts_with('"'));
    let mut quotes = line.text.matches('"').count();
    if quotes.is_multiple_of(2) || !opens_a_field {
        return Ok(());
    }
    let mut puzzles = usize::from(has_a_puzzle(line));
    for offset in 1..MOST_LINES {
        let Some(line) = lines.peek_at_hand(offset)? else {
            break;
        };
        puzzles += usize::from(has_a_puzzle(line));
        if puzzles > 1 {
            break;
        }
        quotes += line.text.matches('"').count();
        if quotes.is_multiple_of(2) {
            let closes_a_field = line
                .text
                .split(SEPARATORS)
                .any(|field| field.trim_end().ends_with('"'));
            if closes_a_field {
                lines.join(offset + 1);
            }
            break;
        }
    }
    Ok(())
}

fn has_a_puzzle(line: &Line) -> bool {
    find_field(line, Wanted::Puzzle)
        .is_some_and(|field| field.cells.len() >= SHORTEST_PUZZLE && !field.is_solution)
}
