//! A field of a CSV list may hold line breaks, if it is in quotes.

use crate::text::ReadError;
use crate::text::lines::Lines;

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// If the next line ends within a quoted field, joins the lines up to the field's end onto it.
///
/// A stray quote must not swallow puzzles, so the quote has to open a field, and another has to close one.
pub fn join_lines(lines: &mut Lines) -> Result<(), ReadError> {
    const MOST_LINES: usize = 256;
    let Some(line) = lines.peek(0)? else { return Ok(()) };
    let opens_a_field =
        line.text.starts_with('"') || line.text.split(SEPARATORS).any(|field| field.starts_with('"'));
    let mut quotes = line.text.matches('"').count();
    if quotes.is_multiple_of(2) || !opens_a_field {
        return Ok(());
    }
    for offset in 1..MOST_LINES {
        let Some(line) = lines.peek(offset)? else { break };
        quotes += line.text.matches('"').count();
        if quotes.is_multiple_of(2) {
            if line.text.split(SEPARATORS).any(|field| field.trim_end().ends_with('"')) {
                lines.join(offset + 1);
            }
            break;
        }
    }
    Ok(())
}
