//! Somebody else's text within ours.

/// Quotes the start of a text for a message, with control characters escaped.
pub fn quote(text: &str) -> String {
    const MOST_SHOWN: usize = 24;
    let start: String = text.chars().take(MOST_SHOWN).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

/// A text without the characters that a terminal would obey, or that XML forbids.
pub fn printable(text: &str) -> String {
    text.replace(
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}
