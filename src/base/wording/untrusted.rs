//! Putting somebody else's text into ours, so that it stays text and is never obeyed.

/// Quotes the start of a text for a message, with control characters escaped.
pub fn quote(text: &str) -> String {
    quote_up_to(24, text)
}

/// As [`quote`], with room for a title.
pub fn quote_phrase(text: &str) -> String {
    quote_up_to(72, text)
}

fn quote_up_to(max_characters: usize, text: &str) -> String {
    let start: String = text.chars().take(max_characters).collect();
    let ellipsis = if start.len() < text.len() { "..." } else { "" };
    format!("{start:?}{ellipsis}")
}

/// Puts a space in place of each character that a terminal would obey, that would reverse the text
/// after it, or that XML forbids.
pub fn printable(text: &str) -> String {
    let is_forbidden = |character: char| {
        let sets_direction = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        character.is_control() || sets_direction || matches!(character, '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_forbidden, " ")
}

/// Makes a text safe to put in a CSV file.
///
/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. It may
/// split a line at any of the usual separators, even between quotes, so a cell can start after each.
pub fn spreadsheet_text(text: &str) -> String {
    let mut safe = String::new();
    for piece in text.split_inclusive([',', ';', '\t', '\n', '\r']) {
        let start = piece
            .trim_start_matches(|character: char| character.is_whitespace() || character == '"');
        if start.starts_with(['=', '+', '-', '@']) {
            safe.push('\'');
        }
        safe.push_str(piece);
    }
    safe
}
