//! The key below a drawing: what its colours mean, and the rules that it cannot show.

use maud::{Markup, html};

use super::geometry::Point;

const MOST_ENTRIES: usize = 40;
const SIZE: f64 = 17.0;
/// Wide enough for any usual font.
const LETTER_WIDTH: f64 = 0.58 * SIZE;
const SWATCH: f64 = 19.0;

#[derive(Default)]
pub struct Key {
    /// Each text, with the colours that it explains.
    entries: Vec<(String, Vec<&'static str>)>,
    is_cut: bool,
}

impl Key {
    pub fn add(&mut self, colour: Option<&'static str>, text: impl ToString) {
        let (text, has_room) = (text.to_string(), self.entries.len() < MOST_ENTRIES);
        match self.entries.iter_mut().find(|entry| entry.0 == text) {
            Some((_, colours)) => colours.extend(colour.filter(|colour| !colours.contains(colour))),
            None if has_room => self.entries.push((text, Vec::from_iter(colour))),
            None => self.is_cut = true,
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (String, Vec<&'static str>)> {
        self.entries
            .iter()
            .cloned()
            .chain(self.is_cut.then(|| ("and more".into(), Vec::new())))
    }

    /// Lays the entries out like words in a paragraph, and gives its height.
    pub fn draw(&self, corner: Point, width: f64) -> (Markup, f64) {
        let line = SIZE + 8.0;
        let (mut at, mut height, mut placed) = (Point(0.0, 0.0), 0.0, Vec::new());
        for (text, colours) in self.entries() {
            let indent = SWATCH * colours.len().max(1) as f64 + 3.0;
            let room = (((width - indent) / LETTER_WIDTH) as usize).max(8);
            for (part, letters) in Vec::from_iter(text.chars()).chunks(room).enumerate() {
                let length = indent + letters.len() as f64 * LETTER_WIDTH;
                if at.0 > 0.0 && (at.0 + length > width || part > 0) {
                    at = Point(0.0, at.1 + line);
                }
                let Point(x, y) = (corner + at).rounded();
                placed.push(html! {
                    @if part == 0 && colours.is_empty() { circle cx=(x + 8.0) cy=(y + 10.0) r="3" {} }
                    @for (position, colour) in colours.iter().enumerate().filter(|_| part == 0) {
                        rect x=(x + SWATCH * position as f64) y=(y + 2.0) width="16" height="16" rx="3" fill=(colour) {}
                    }
                    text x=(x + indent) y=(y + 16.0) { (String::from_iter(letters)) }
                });
                (at.0, height) = ((at.0 + length + SIZE).round(), at.1 + line);
            }
        }
        (
            html! { g font-size=(SIZE) text-anchor="start" fill="#333" { @for entry in placed { (entry) } } },
            height.ceil(),
        )
    }
}
