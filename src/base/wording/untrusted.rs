//! Somebody else's text within ours.

/// Quotes the start of a text for a message, with control characters escaped.
pub fn quote(text: &str) -> String {
    quote_up_to(24, text)
}

/// As [`quote`], with room for a title.
pub fn quote_phrase(text: &str) -> String {
    quote_up_to(72, text)
}

fn quote_up_to(most_shown: usize, text: &str) -> String {
    let start: String = text.chars().take(most_shown).collect();
    format!(
        "{start:?}{}",
        if start.len() < text.len() { "..." } else { "" }
    )
}

/// A text without the characters that a terminal would obey, or that XML forbids.
pub fn printable(text: &str) -> String {
    text.replace(
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. It may split
/// at any of the usual separators, quotes or no quotes, so a cell can start after each.
pub fn spreadsheet_text(text: &str) -> String {
    let guard = |piece: &str| {
        let start = piece
            .trim_start_matches(|character: char| character.is_whitespace() || character == '"');
        format!(
            "{}{piece}",
            if start.starts_with(['=', '+', '-', '@']) {
                "'"
            } else {
                ""
            }
        )
    };
    text.split_inclusive([',', ';', '\t', '\n', '\r'])
        .map(guard)
        .collect()
}
