//! The key below a drawing: what its colours mean, and the rules that it cannot show.

use maud::{Markup, html};

use super::geometry::Point;

const MOST_ENTRIES: usize = 40;
const FONT_SIZE: f64 = 17.0;
const LINE_HEIGHT: f64 = FONT_SIZE + 8.0;
/// The text cannot be measured here, so this is wide enough for any usual font.
const LETTER_WIDTH: f64 = 0.58 * FONT_SIZE;
/// The room for one square of colour.
const SWATCH_WIDTH: f64 = 19.0;
/// However narrow the drawing is, a line of the key holds this many letters.
const LEAST_LETTERS: usize = 8;

#[derive(Default)]
pub struct Key {
    entries: Vec<Entry>,
    /// Whether entries were left out, as there were too many.
    is_cut_short: bool,
}

/// A text, and the colours that it explains. A note has none.
#[derive(Clone)]
pub struct Entry {
    pub text: String,
    pub colours: Vec<&'static str>,
}

impl Entry {
    fn note(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            colours: Vec::new(),
        }
    }

    /// Draws the squares of colour that stand before the text, or a bullet if there are none.
    fn swatches(&self, Point { x, y }: Point) -> Markup {
        html! {
            @if self.colours.is_empty() { circle cx=(x + 8.0) cy=(y + 10.0) r="3" {} }
            @for (position, colour) in self.colours.iter().enumerate() {
                rect x=(x + SWATCH_WIDTH * position as f64) y=(y + 2.0) width="16" height="16"
                    rx="3" fill=(colour) {}
            }
        }
    }
}

impl Key {
    /// Says what a colour means. Colours with the same meaning share an entry.
    pub fn add_colour(&mut self, colour: &'static str, meaning: &str) {
        if let Some(entry) = self.entry_for(meaning)
            && !entry.colours.contains(&colour)
        {
            entry.colours.push(colour);
        }
    }

    /// Says something that the drawing does not show.
    pub fn add_note(&mut self, text: &str) {
        self.entry_for(text);
    }

    /// Finds the entry with this text, or adds one. Returns `None` if the key is full.
    fn entry_for(&mut self, text: &str) -> Option<&mut Entry> {
        if let Some(index) = self.entries.iter().position(|entry| entry.text == text) {
            return Some(&mut self.entries[index]);
        }
        if self.entries.len() == MOST_ENTRIES {
            self.is_cut_short = true;
            return None;
        }
        self.entries.push(Entry::note(text));
        self.entries.last_mut()
    }

    pub fn entries(&self) -> Vec<Entry> {
        let mut entries = self.entries.clone();
        if self.is_cut_short {
            entries.push(Entry::note("and more"));
        }
        entries
    }

    /// Lays the entries out like words in a paragraph. Returns the paragraph and its height.
    pub fn draw(&self, corner: Point, width: f64) -> (Markup, f64) {
        let mut pieces = Vec::new();
        // Where the next piece goes, measured from `corner`.
        let mut cursor = Point::new(0.0, 0.0);
        for entry in self.entries() {
            let indent = SWATCH_WIDTH * entry.colours.len().max(1) as f64 + 3.0;
            let letters_per_line = (((width - indent) / LETTER_WIDTH) as usize).max(LEAST_LETTERS);
            // An entry that is longer than a line is cut into pieces.
            let letters: Vec<char> = entry.text.chars().collect();
            for (index, piece) in letters.chunks(letters_per_line).enumerate() {
                let is_first = index == 0;
                let length = indent + piece.len() as f64 * LETTER_WIDTH;
                let needs_new_line = !is_first || cursor.x + length > width;
                if needs_new_line && cursor.x > 0.0 {
                    cursor = Point::new(0.0, cursor.y + LINE_HEIGHT);
                }
                let at = (corner + cursor).rounded();
                pieces.push(html! {
                    @if is_first { (entry.swatches(at)) }
                    text x=(at.x + indent) y=(at.y + 16.0) { (String::from_iter(piece)) }
                });
                cursor.x = (cursor.x + length + FONT_SIZE).round();
            }
        }
        let height = if pieces.is_empty() {
            0.0
        } else {
            cursor.y + LINE_HEIGHT
        };
        let paragraph = html! {
            g font-size=(FONT_SIZE) text-anchor="start" fill="#333" {
                @for piece in pieces { (piece) }
            }
        };
        (paragraph, height)
    }
}
